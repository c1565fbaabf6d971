"""The /zamani commands, and the button that marks a character as cornered."""

from functools import partial
from typing import Literal

from discord import app_commands

from cogs.core.game_cog import GameCog, edit_character, hidden_sources, prepare_threat, roll_check
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Changes, command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Modifier, Name, Reason, User, by_field, option
from cogs.core.ui.renderer import Game
from cogs.games.zamani import options
from cogs.games.zamani.help import HELP
from cogs.games.zamani.options import Duration, Strength
from cogs.games.zamani.renderer import ZamaniRenderer
from rules.actions import sources
from rules.actions.bestiary import CommonOptions
from rules.games.zamani import actions, fear
from rules.games.zamani.edits import Veteran
from rules.games.zamani.lookup import SourceOptions, options_of, with_prepared
from rules.games.zamani.ruleset import Zamani
from rules.games.zamani.sheet import Kind, Result, Stats, ThreatOptions, TraitKind, parse_rounds
from rules.model.campaign import Character, Threat
from rules.refusal import Refusal


class ZamaniCog(GameCog):
    game = Game(Zamani(), ZamaniRenderer(), HELP)
    zamani = app_commands.Group(name="zamani", description="Zamani: characters, sources of fear and their effects.")

    @command("Make a character.", group=zamani)
    async def create(
        self,
        ctx: Context,
        *,
        name: Name = option("The character's name."),
        stats: Stats,
        current: Changes[Veteran],
        player: User | None = None,
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command(
        "Correct a character's sheet. Nothing is rolled.",
        group=zamani,
        menus=[MenuEntry(Place.SHEET, "Change Spirit or Fitness", "spirit fitness")],
    )
    async def edit(
        self,
        action: ActionContext,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        shock: bool | None = option("GM: whether they are in complete shock."),
        forget: Name | None = option(
            "GM: a source of fear. Its effect or immunity ends, and it can frighten them again.",
            autocomplete=options.on_sheets,
        ),
    ) -> None:
        edit_character(action, character, stats, {"shock": shock, "forget": forget})

    @command(
        "Give a character a lasting trait. A GM can also remove one.",
        group=zamani,
        menus=[
            MenuEntry(Place.CHARACTERS, "Give a trait", "character trait like modifier"),
            MenuEntry(
                Place.CHARACTERS,
                "Take a trait away",
                "character trait like",
                values={"remove": True},
                offered=lambda campaign, character: bool(character.sheet.traits or character.sheet.nightmares),
            ),
            MenuEntry(Place.SHEET, "Add a Phobia or other trait", "trait like modifier"),
        ],
    )
    async def trait(
        self,
        ctx: Context,
        trait: Literal[TraitKind, "nightmares"] = option("Which trait.", choices=options.TRAITS),
        like: Name | None = option(
            "What it applies to, such as: spiders. For a special trait, leave empty for every fear.",
            autocomplete=options.likenesses,
        ),
        modifier: Modifier = option("For a special trait: its bonus or penalty to Spirit, such as 2 or -2.", default=0),
        remove: bool = option("GM: take the trait away.", default=False),
        character: str | None = None,
    ) -> None:
        async with ctx.transaction(gm=remove) as action:
            action.require_bonus_allowed(modifier)
            holder = action.character(character)
            actions.set_trait(action.tx, holder, trait, like, modifier, remove=remove, gm=action.gm)

    @command(
        "Make your waiting roll, or name a source to face a new fear.",
        group=zamani,
        menus=[MenuEntry(Place.SHEET, "Face a fear", "source strength like modifier rolled", required="source")],
    )
    async def check(
        self,
        action: ActionContext,
        source: Name | None = option(
            "What frightens them. Leave empty to make your waiting roll.", autocomplete=options.sources
        ),
        kind: Kind | None = options.KIND,
        strength: Strength | None = options.STRENGTH,
        like: Name | None = options.LIKE,
        duration: Duration | None = options.DURATION,
        result: actions.BookResult | None = option(
            "Rolled on the table in your Zamani book? Give the result, and the bot applies it.",
            choices=options.RESULTS | options.RECOVERIES,
        ),
        modifier: Modifier = option("A bonus or penalty to the attribute for this roll, such as 2 or -2.", default=0),
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        if source is None and (kind, strength, like, duration) != (None,) * 4:
            raise Refusal(
                "Name the `source` that those options describe, or leave them empty to make your waiting roll."
            )
        action.require_bonus_allowed(modifier)

        def face(tested: Character) -> None:
            name = action.choose_source(source or "", tested)
            typed = SourceOptions(name, kind, strength, like, parse_rounds(duration))
            action.require_bonus_allowed(actions.whole_bonus(action.campaign, modifier, typed))
            with action.bringing_in(typed.name) as threat:
                described = with_prepared(action.nearest_scene, typed, threat)
                actions.face(action.tx, tested, described, modifier, result, gm=action.gm)

        adjust = partial(actions.adjust, modifier=modifier, result=result)
        await roll_check(
            action, character, rolled, None if source is None else face, adjust, from_book=result is not None
        )

    @command(
        "GM: bring a source of fear into the scene, and ask the players to roll.",
        group=zamani,
        gm=True,
        menus=[
            MenuEntry(Place.FRIGHTEN, "Frighten with something new", "source strength like who hidden"),
            MenuEntry(
                Place.FRIGHTEN, "Cast a spell of fear", "source strength duration who hidden", values={"kind": "spell"}
            ),
            MenuEntry(Place.FRIGHTEN, "Apply a result from the book", "source result who reason", required="result"),
            MenuEntry(Place.FRIGHTEN, "Call a blind roll", "source strength like who hidden", values={"blind": True}),
            MenuEntry(Place.FRIGHTEN, "Roll a fear in secret", "source strength like who", values={"secret": True}),
            MenuEntry(
                Place.IN_PLAY, "Bring someone near {name}", "who", each=("source", options.dismissible), required="who"
            ),
        ],
    )
    async def call(
        self,
        action: ActionContext,
        source: Name = option(
            "What frightens them. A source that you have used before keeps its values unless you change them.",
            autocomplete=options.sources,
        ),
        kind: Kind | None = options.KIND,
        strength: Strength | None = options.STRENGTH,
        like: Name | None = options.LIKE,
        duration: Duration | None = options.DURATION,
        result: Result | None = option(
            "Rolled on the table in your Zamani book? Give the result, and the bot applies it.", choices=options.RESULTS
        ),
        modifier: Modifier | None = option("A bonus or penalty to the attribute for this roll, such as 2 or -2."),
        who: str | None = option(
            "Who faces it. Leave empty for everyone or, if it is already here, for those near it."
        ),
        reason: Reason | None = None,
        secret: bool = option(
            "Roll for them in secret. Players learn the effects, but not the dice or the source.", default=False
        ),
        hidden: bool | None = option("Hide its name and likeness from the players until you reveal it."),
        blind: bool = False,
    ) -> None:
        if blind and result:
            raise Refusal("A `result` leaves nothing to roll, so it cannot be `blind`.")
        typed = SourceOptions(action.choose_source(source), kind, strength, like, parse_rounds(duration), hidden)
        called, scene = action.who(who), action.scene()
        with action.bringing_in(typed.name, hidden=hidden) as threat:
            described = with_prepared(scene, typed, threat)
            actions.call(action.tx, scene, described, called if who else None, modifier, result)

    @command("GM: save a source of fear in the bestiary, to use later with /frighten.", group=zamani, gm=True)
    async def prepare(
        self,
        action: ActionContext,
        *,
        name: Name = option("The threat's name. To change a saved threat, use its name."),
        threat: Changes[ThreatOptions] = by_field(kind=option(choices=options.KINDS)),
        common: Changes[CommonOptions] = by_field(
            hidden=option("Hide its name and likeness from the players until you reveal it.")
        ),
    ) -> None:
        prepare_threat(action, name, threat | common)

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        called = action.who(who)
        actions.call(action.tx, action.scene(), options_of(threat), called if who else None)

    @command(
        "GM: end every effect of fear on someone, even shock. They keep their traits.",
        group=zamani,
        gm=True,
        menus=[
            MenuEntry(
                Place.CHARACTERS,
                "Calm someone",
                "who reason",
                offered=lambda campaign, character: bool(character.sheet.shock or character.sheet.effects),
            )
        ],
    )
    async def calm(self, action: ActionContext, who: str | None = None, reason: Reason | None = None) -> None:
        actions.calm(action.tx, action.who(who))

    @command("GM: let the players know a hidden source's name and likeness.", group=zamani, gm=True)
    async def reveal(
        self, action: ActionContext, source: Name = option("Which source.", autocomplete=hidden_sources)
    ) -> None:
        sources.reveal_typed(action.tx, source)

    @command(
        "GM: a source of fear leaves the scene, or its spell ends.",
        group=zamani,
        gm=True,
        menus=[
            MenuEntry(Place.IN_PLAY, "Dismiss {name}", each=("source", options.dismissible)),
            MenuEntry(
                Place.IN_PLAY,
                "Let some get away from {name}",
                "who",
                each=("source", options.dismissible),
                required="who",
            ),
        ],
    )
    async def dismiss(
        self,
        action: ActionContext,
        source: Name = option("Which source.", autocomplete=options.present),
        who: str | None = option("Who gets away, if it stays for the others. Leave empty to dismiss it for everyone."),
    ) -> None:
        actions.dismiss(action.tx, action.scene(), source, None if who is None else action.who(who))

    @command(
        "Say that a panicking character cannot flee, or that they can again.",
        group=zamani,
        menus=[
            MenuEntry(
                Place.IN_PLAY,
                "Mark or unmark someone as cornered",
                "character",
                offered=lambda campaign, character: character.sheet.panicking,
            ),
            MenuEntry(
                Place.SHEET,
                "I am cornered",
                values={"cornered": True},
                offered=lambda campaign, character: character.sheet.panicking and not character.sheet.cornered,
            ),
            MenuEntry(
                Place.SHEET,
                "I have a way out",
                values={"cornered": False},
                offered=lambda campaign, character: character.sheet.cornered,
            ),
        ],
    )
    async def cornered(
        self,
        action: ActionContext,
        character: str | None = None,
        cornered: bool | None = option("Whether they have no way out. Leave empty to switch."),
    ) -> None:
        action.tx.run_rule(action.character(character), fear.set_cornered, cornered)

    @control("zamani-cornered", "Cornered")
    async def cornered_by_button(self, ctx: Context, card: int, character: int, cornered: int) -> None:
        async with ctx.transaction(card=card) as action:
            action.tx.run_rule(action.clicked(character), fear.set_cornered, bool(cornered))
