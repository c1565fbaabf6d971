"""/unbound: characters, Composure and emotions."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog, prepare_threat, roll_check
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Changes, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Amount, Modifier, Name, Reason, User, by_field, option
from cogs.core.ui.renderer import Game
from cogs.games.unbound import options
from cogs.games.unbound.afflictions.insanity_commands import Insanities
from cogs.games.unbound.afflictions.trauma_commands import Traumas
from cogs.games.unbound.help import HELP
from cogs.games.unbound.renderer import UnboundRenderer
from rules.actions import calls, sources
from rules.actions.bestiary import CommonOptions
from rules.dice.formula import parse_amount
from rules.games.unbound import actions, edits, emotions
from rules.games.unbound.checks import ComposureCheck, UnboundThreat, parse_effects
from rules.games.unbound.edits import Veteran
from rules.games.unbound.ruleset import Unbound
from rules.games.unbound.sheet import Stats
from rules.games.unbound.tables import BOON_LEVEL, Emotion
from rules.model.campaign import Character, Threat
from rules.parsing.names import parse_name
from rules.refusal import Refusal


class UnboundCog(GameCog):
    game = Game(Unbound(), UnboundRenderer(), HELP)
    unbound = app_commands.Group(name="unbound", description="Emotions, Trauma and Insanity")
    groups = (Traumas, Insanities)

    @command("Make a character", group=unbound)
    async def create(
        self,
        ctx: Context,
        *,
        name: Name = option("The character's name"),
        stats: Stats,
        current: Changes[Veteran],
        player: User | None = option("GM: who plays them"),
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command("Correct a character's numbers", group=unbound)
    async def edit(
        self,
        action: ActionContext,
        *,
        character: str | None = options.CHARACTER,
        stats: Changes[Stats],
        field: str | None = option(
            "GM: Health, rounds of fleeing or an emotion", autocomplete=options.fields(edits.SHEET_FIELDS)
        ),
        value: str | None = option("Its new value"),
    ) -> None:
        action.tx.force_rule(action.character(character), edits.edit, stats, field, value, by_gm=action.gm)

    @command(
        "Make your waiting roll, or a Composure check",
        group=unbound,
        menus=[MenuEntry(Place.SHEET, "Make a Composure check", "dc emotion steps modifier rolled", required="dc")],
    )
    async def check(
        self,
        action: ActionContext,
        dc: Amount | None = option("Leave empty for your waiting roll"),
        emotion: Emotion | None = options.EMOTION,
        steps: Amount | None = option("Steps it rises by. Default: 1"),
        modifier: Modifier = options.MODIFIER,
        against: str | None = options.AGAINST,
        source: Name | None = option("The creature or event"),
        trauma: str | None = options.RELATED_TRAUMA,
        character: str | None = options.CHARACTER,
        reason: Reason | None = options.REASON,
        rolled: str | None = options.ROLLED,
        secret: bool = options.SECRET,
    ) -> None:
        if dc is None and (emotion or steps or source or trauma):
            raise Refusal(
                "A new check needs a `dc`. To make your waiting roll instead, give only `modifier` or `against`."
            )
        check = options.composure_check(dc or 0, emotion, steps, modifier, against, source, trauma)
        action.require_bonus_allowed(modifier)

        def roll_new(tested: Character) -> None:
            with _against_source(action, check, tested) as whole:
                actions.roll_composure(action.tx, tested, whole)

        await roll_check(action, character, rolled, roll_new if dc else None, lambda owed: owed.adjusted_like(check))

    @command(
        "GM: call for a Composure check",
        group=unbound,
        gm=True,
        menus=[
            MenuEntry(Place.FRIGHTEN, "Call a Composure check", "dc emotion steps source who"),
            MenuEntry(Place.FRIGHTEN, "Call a blind roll", "dc emotion steps source who", values={"blind": True}),
        ],
    )
    async def call(
        self,
        action: ActionContext,
        dc: Amount = option("The total to reach"),
        emotion: Emotion | None = options.EMOTION,
        steps: Amount | None = option("Steps it rises by. Default: 1"),
        modifier: Modifier = options.MODIFIER,
        against: str | None = options.AGAINST,
        source: Name | None = option("The creature or event"),
        trauma: str | None = options.RELATED_TRAUMA,
        who: str | None = options.WHO,
        reason: Reason | None = options.REASON,
        secret: bool = options.SECRET,
        blind: bool = option("Only GMs see the result", default=False),
    ) -> None:
        typed = options.composure_check(dc, emotion, steps, modifier, against, source, trauma)
        with _against_source(action, typed) as check:
            actions.call_composure(action.tx, action.who(who), check)

    @command("GM: store a threat for /frighten", group=unbound, gm=True)
    async def prepare(
        self,
        action: ActionContext,
        *,
        name: Name = option("The threat's name"),
        threat: Changes[UnboundThreat] = by_field(
            emotion=option(choices=options.EMOTION_CHOICES), against=option(autocomplete=options.effect_lists)
        ),
        common: Changes[CommonOptions] = by_field(
            read_aloud=option("Text for the players"),
            notes=option("Notes for GMs only"),
            hidden=option("Hide its name from players"),
            image=option("A picture's https link"),
        ),
    ) -> None:
        prepare_threat(action, name, threat | common)

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        actions.call_composure(action.tx, action.who(who), threat.options.check(threat.name))

    @command(
        "Raise an emotion without a check",
        group=unbound,
        menus=[
            MenuEntry(Place.FRIGHTEN, "Raise an emotion", "emotion steps attack who reason"),
            MenuEntry(Place.SHEET, "Raise an emotion", "emotion steps reason"),
        ],
    )
    async def feel(
        self,
        action: ActionContext,
        emotion: Emotion = option("Which emotion", choices=options.EMOTION_CHOICES),
        steps: Amount = option("Steps it rises by"),
        attack: bool = option("It's an attack, and costs Health", default=False),
        who: str | None = options.WHO,
        against: str | None = options.AGAINST,
        reason: Reason | None = options.REASON,
    ) -> None:
        kinds = parse_effects(against)
        for character in action.who(who):
            action.tx.run_rule(character, emotions.feel, emotion, steps, harmful=attack, against=kinds)

    @command(
        "Resist an emotion's urge",
        group=unbound,
        menus=[
            MenuEntry(
                Place.FRIGHTEN, "Call for a check against an urge", "character emotion reason", offered=options.feels
            ),
            MenuEntry(
                Place.SHEET,
                "Resist an urge",
                "emotion modifier rolled",
                offered=options.feels,
                choices={"emotion": lambda character: character.sheet.public.felt},
            ),
        ],
    )
    async def urge(
        self,
        action: ActionContext,
        emotion: Emotion = option("Which emotion", choices=options.EMOTION_CHOICES),
        modifier: Modifier = options.MODIFIER,
        character: str | None = options.CHARACTER,
        reason: Reason | None = options.REASON,
        rolled: str | None = options.ROLLED,
        secret: bool = options.SECRET,
    ) -> None:
        action.require_bonus_allowed(modifier)
        tested = action.character(character)
        with action.manual_dice(rolled, tested):
            actions.resist_urge(
                action.tx, tested, emotion, modifier, roll_now=options.rolls_now(action, tested, rolled)
            )

    @command(
        "With Courage 4 or more, ignore one source of Fear",
        group=unbound,
        menus=[
            MenuEntry(
                Place.SHEET,
                "Suppress a Fear source",
                "source dc modifier rolled",
                offered=options.when(
                    lambda sheet: sheet.felt.get("courage", 0) >= BOON_LEVEL and not sheet.suppressing
                ),
            )
        ],
    )
    async def suppress(
        self,
        action: ActionContext,
        source: Name = option("What causes the Fear"),
        dc: Amount = option("Its DC"),
        modifier: Modifier = options.MODIFIER,
        character: str | None = options.CHARACTER,
        rolled: str | None = options.ROLLED,
    ) -> None:
        action.require_bonus_allowed(modifier)
        tested = action.character(character)
        name = parse_name(source) if action.gm else sources.name_for_player(action.campaign, source)
        with action.bringing_in(name), action.manual_dice(rolled, tested):
            actions.suppress_fear(action.tx, tested, name, dc, modifier, by_gm=action.gm)

    @command(
        "GM: damage Emotional Health",
        group=unbound,
        gm=True,
        menus=[MenuEntry(Place.FRIGHTEN, "Damage Emotional Health", "amount who reason", offered=options.keeps_health)],
    )
    async def harm(
        self,
        action: ActionContext,
        amount: str = option("A number, or dice like 1d6"),
        who: str | None = options.WHO,
        reason: Reason | None = options.REASON,
    ) -> None:
        _change_health(action, who, amount, heal=False)

    @command(
        "GM: restore Emotional Health",
        group=unbound,
        gm=True,
        menus=[MenuEntry(Place.CHARACTERS, "Heal Emotional Health", "amount who reason", offered=options.keeps_health)],
    )
    async def heal(
        self,
        action: ActionContext,
        amount: str = option("A number, or dice like 1d6"),
        who: str | None = options.WHO,
        reason: Reason | None = options.REASON,
    ) -> None:
        _change_health(action, who, amount, heal=True)


def _change_health(action: ActionContext, who: str | None, amount: str, *, heal: bool) -> None:
    characters, formula = action.who(who), parse_amount(amount)
    for character in characters:
        action.tx.run_rule(character, emotions.change_health, formula, heal=heal)


@contextmanager
def _against_source(
    action: ActionContext, typed: ComposureCheck, roller: Character | None = None
) -> Iterator[ComposureCheck]:
    """Complete the name of a check's source. If that is a prepared threat, it gives whatever was left out."""
    check = replace(typed, source=action.choose_source(typed.source, roller)) if typed.source else typed
    with action.bringing_in(check.source) as threat:
        settles = roller and calls.owed_like(roller, check)
        yield threat.options.complete(check) if threat and not settles else check
