"""The /zamani commands, and the button that marks a character as cornered."""

from typing import Any, cast

from discord import app_commands

from cogs.core.game_cog import GameCog, hidden_sources, reveal_source
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command, control
from cogs.core.request.options import Modifier, Name, Note, Reason, User
from cogs.core.ui.renderer import Game
from cogs.games.zamani import options
from cogs.games.zamani.help import HELP
from cogs.games.zamani.options import AUTOCOMPLETE, DESCRIPTIONS, KINDS, RECOVERIES, RESULTS, TRAITS, Duration, Strength
from cogs.games.zamani.renderer import ZamaniRenderer
from cogs.games.zamani.screens import GM_ACTIONS, PLAYER_ACTIONS
from rules.games.zamani import actions, edits
from rules.games.zamani.lookup import options_of, with_prepared
from rules.games.zamani.ruleset import Zamani
from rules.games.zamani.sheet import Stats, ThreatOptions
from rules.games.zamani.veterans import Veteran
from rules.model.campaign import Character, Threat
from rules.refusal import Refusal


class ZamaniCog(GameCog):
    game = Game(Zamani(), ZamaniRenderer(), HELP, GM_ACTIONS, PLAYER_ACTIONS)
    zamani = app_commands.Group(name="zamani", description="Zamani: characters, sources of fear and their effects.")

    @command("Make a character.", group=zamani, describe={"name": "The character's name."})
    async def create(
        self, ctx: Context, name: Name, stats: Stats, current: Changes[Veteran], player: User | None = None
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command(
        "Change a value, without setting off its consequences.",
        group=zamani,
        autocomplete={"forget": options.on_sheets},
        describe={
            "shock": "GM: whether they are in the shock of C!.",
            "forget": "GM: a source whose effect, hour or immunity is wiped from their sheet.",
        },
    )
    async def edit(
        self,
        ctx: Context,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        shock: bool | None = None,
        forget: Name | None = None,
    ) -> None:
        await self.edit_character(ctx, character, edits.edit, stats, {"shock": shock, "forget": forget})

    @command(
        "Give a character a lasting trait. A GM can also remove one.",
        group=zamani,
        choices={"trait": TRAITS},
        autocomplete=AUTOCOMPLETE,
        describe={
            "trait": "Which trait.",
            "like": "What it is about, such as: spiders. A special trait without this counts against every fear.",
            "modifier": "For a special trait: what it adds to Spirit or, if negative, takes off.",
            "remove": "GM: take the trait away.",
        },
    )
    async def trait(
        self,
        ctx: Context,
        trait: str,
        like: Name | None = None,
        modifier: Modifier = 0,
        remove: bool = False,
        character: str | None = None,
    ) -> None:
        async with ctx.transaction(gm=remove) as action:
            action.require_bonus_allowed(modifier)
            holder = action.character(character)
            actions.set_trait(action.tx, holder, cast(Any, trait), like, modifier, remove=remove, gm=action.gm)

    @command(
        "Roll what you owe or, with a source, face a new fear.",
        group=zamani,
        choices={"kind": KINDS, "result": RESULTS | RECOVERIES},
        autocomplete=AUTOCOMPLETE,
        describe={"source": "What frightens them. Leave this out to roll what is owed.", **DESCRIPTIONS},
    )
    async def check(
        self,
        ctx: Context,
        source: Name | None = None,
        kind: str | None = None,
        strength: Strength | None = None,
        like: Name | None = None,
        duration: Duration | None = None,
        result: str | None = None,
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        if source is None and (kind, strength, like, duration) != (None,) * 4:
            raise Refusal("Name the `source` that those options describe, or leave them out to roll what is owed.")
        await ctx.require_bonus_allowed(modifier)
        from_book = cast(actions.BookResult | None, result)

        def face(action: ActionContext, tested: Character) -> None:
            typed = options.read_source(action.choose_source(source or "", tested), kind, strength, like, duration)
            action.require_bonus_allowed(actions.whole_bonus(action.campaign, modifier, typed))
            with action.bringing_in(typed.name) as threat:
                described = with_prepared(action.nearest_scene, typed, threat)
                actions.face(action.tx, tested, described, modifier, from_book, gm=action.gm)

        await self.check_character(
            ctx,
            character,
            new=None if source is None else face,
            adjust=lambda owed: actions.adjust(owed, modifier, from_book),
            from_book=result is not None,
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    @command(
        "GM: bring a source of fear into the scene, and call for the roll against it.",
        group=zamani,
        choices={"kind": KINDS, "result": RESULTS},
        autocomplete=AUTOCOMPLETE,
        describe={
            "source": "What frightens them. One met before keeps whatever you leave out.",
            "who": "Names, with commas between. If left out: everyone, or whom it reaches if it is here already.",
            "secret": "Roll at once, out of sight. The table learns only the effects, and the source is hidden.",
            "hidden": "Players get the effect, but not the name or likeness. /zamani reveal ends that.",
            **DESCRIPTIONS,
        },
    )
    async def call(
        self,
        ctx: Context,
        source: Name,
        kind: str | None = None,
        strength: Strength | None = None,
        like: Name | None = None,
        duration: Duration | None = None,
        result: str | None = None,
        modifier: Modifier | None = None,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
        hidden: bool | None = None,
    ) -> None:
        async with ctx.transaction(gm=True, reason=reason, secret=secret) as action:
            typed = options.read_source(action.choose_source(source), kind, strength, like, duration, hidden)
            called, scene = action.who(who), action.scene()
            with action.bringing_in(typed.name, hidden=hidden) as threat:
                described = with_prepared(scene, typed, threat)
                actions.call(action.tx, scene, described, called if who else None, modifier, cast(Any, result))

    @command(
        "GM: store a source of fear in the bestiary, for /frighten. Players learn nothing of it.",
        group=zamani,
        choices={"kind": KINDS},
        describe={
            "name": "What it is called.",
            "read_aloud": "Text for its card, when it is unleashed.",
            "notes": "Your own notes, which players never see.",
            "hidden": "When it is unleashed, players get the effect but not the name or likeness.",
        },
    )
    async def prepare(
        self,
        ctx: Context,
        name: Name,
        threat: Changes[ThreatOptions],
        read_aloud: Note | None = None,
        notes: Note | None = None,
        hidden: bool | None = None,
    ) -> None:
        await self.prepare_threat(ctx, name, **threat, read_aloud=read_aloud, notes=notes, hidden=hidden)

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        called = action.who(who)
        actions.call(action.tx, action.scene(), options_of(threat), called if who else None)

    @command("GM: end every effect of fear on someone, shock too. Traits stay.", group=zamani)
    async def calm(self, ctx: Context, who: str | None = None, reason: Reason | None = None) -> None:
        async with ctx.transaction(gm=True, reason=reason) as action:
            actions.calm(action.tx, action.who(who))

    @command(
        "GM: let the players know a hidden source's name and likeness.",
        group=zamani,
        autocomplete={"source": hidden_sources},
        describe={"source": "Which source."},
    )
    async def reveal(self, ctx: Context, source: Name) -> None:
        await reveal_source(ctx, source)

    @command(
        "GM: a source of fear leaves the scene, or its spell ends.",
        group=zamani,
        autocomplete={"source": options.present},
        describe={
            "source": "Which source.",
            "who": "Only these get away, and it stays for the others. Commas between.",
        },
    )
    async def dismiss(self, ctx: Context, source: Name, who: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            actions.dismiss(action.tx, action.scene(), source, None if who is None else action.who(who))

    @command(
        "Say that a panicking character cannot flee, or that they can again.",
        group=zamani,
        describe={"cornered": "Whether they have no way out. The opposite of now, if left out."},
    )
    async def cornered(self, ctx: Context, character: str | None = None, cornered: bool | None = None) -> None:
        async with ctx.transaction() as action:
            actions.set_cornered(action.tx, action.character(character), cornered)

    @control("zamani-cornered", "Cornered")
    async def cornered_by_button(self, ctx: Context, card: int, character: int, cornered: int) -> None:
        async with ctx.transaction(card=card) as action:
            actions.set_cornered(action.tx, action.clicked(character), bool(cornered))
