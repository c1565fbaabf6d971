"""/unbound: characters, Composure and emotions."""

from typing import cast

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command
from cogs.core.request.options import Amount, Modifier, Name, Reason, User
from cogs.core.ui.renderer import Game
from cogs.games.unbound.asking import ask
from cogs.games.unbound.help import HELP
from cogs.games.unbound.insanities import Insanities
from cogs.games.unbound.options import BRIEF, EMOTION_CHOICES, effect_lists, effects, fields, traumas
from cogs.games.unbound.renderer import UnboundRenderer
from cogs.games.unbound.traumas import Traumas
from rules.actions import calls
from rules.games.unbound import composure, edits, emotions
from rules.games.unbound.checks import AnyCheck, ComposureCheck, SuppressCheck, UrgeCheck, is_braved
from rules.games.unbound.ruleset import Unbound
from rules.games.unbound.sheet import Stats
from rules.games.unbound.tables import Emotion
from rules.model.campaign import Character
from rules.parsing.names import find, parse_name
from rules.refusal import Refusal

STAKES = {
    **BRIEF,
    "emotion": "What a failure moves towards.",
    "steps": "How far. 1, if left out.",
    "source": "What causes it, in case that is suppressed.",
    "trauma": "A Trauma that it relates to.",
}
STAKE_SUGGESTIONS = {"against": effect_lists, "trauma": traumas()}
EMOTION = {"emotion": EMOTION_CHOICES}


class UnboundCog(GameCog):
    game = Game(Unbound(), UnboundRenderer(), HELP)
    unbound = app_commands.Group(name="unbound", description="Unbound: Composure, emotions, Trauma and Insanity.")
    groups = (Traumas, Insanities)

    @command("Make a character. Scores left out are 10.", group=unbound, describe={"name": "The character's name."})
    async def create(self, ctx: Context, name: Name, stats: Stats, player: User | None = None) -> None:
        await self.create_character(ctx, name, stats, player)

    @command(
        "Change a value, without its consequences.",
        group=unbound,
        autocomplete={"field": fields(edits.SHEET_FIELDS)},
        describe={**BRIEF, "field": "GM: Health, flight or an emotion.", "value": "GM: its new value."},
    )
    async def edit(
        self,
        ctx: Context,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        field: str | None = None,
        value: str | None = None,
    ) -> None:
        await self.edit_character(ctx, character, edits.edit, stats, {"field": field, "value": value})

    @command(
        "Roll the check that you owe or, with a DC, a new Composure check.",
        group=unbound,
        choices=EMOTION,
        autocomplete=STAKE_SUGGESTIONS,
        describe={**STAKES, "dc": "The total to reach. Leave it out to roll what is owed."},
    )
    async def check(
        self,
        ctx: Context,
        dc: Amount | None = None,
        emotion: str | None = None,
        steps: Amount | None = None,
        modifier: Modifier = 0,
        against: str | None = None,
        source: Name | None = None,
        trauma: str | None = None,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        if dc is None and (emotion or steps or source or trauma):
            raise Refusal("A new check needs a `dc`. To roll one that is owed, give only `modifier` or `against`.")
        kinds = effects(against)

        def new(action: ActionContext, tested: Character) -> None:
            check = _check(dc or 0, emotion, steps, modifier, against, source)
            calls.roll_new(action.tx, tested, _related(check, trauma, [tested]))

        def adjust(owed: AnyCheck) -> AnyCheck:
            return owed.adjusted(modifier, kinds)

        await self.check_character(
            ctx, character, new=new if dc else None, adjust=adjust, reason=reason, rolled=rolled, secret=secret
        )

    @command(
        "GM: call for a Composure check, from the whole scene or some of it.",
        group=unbound,
        choices=EMOTION,
        autocomplete=STAKE_SUGGESTIONS,
        describe={**STAKES, "dc": "The total to reach."},
    )
    async def call(
        self,
        ctx: Context,
        dc: Amount,
        emotion: str | None = None,
        steps: Amount | None = None,
        modifier: Modifier = 0,
        against: str | None = None,
        source: Name | None = None,
        trauma: str | None = None,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        check = _check(dc, emotion, steps, modifier, against, source)
        async with ctx.transaction(gm=True, reason=reason, secret=secret) as action:
            called = action.who(who)
            check = _related(check, trauma, called)
            for tested in called:
                if is_braved(tested.sheet, check):
                    calls.roll_new(action.tx, tested, check)
                else:
                    calls.call(action.tx, [tested], check)

    @command(
        "Move along an emotion's track, with no check. For a GM, the whole scene by default.",
        group=unbound,
        choices=EMOTION,
        autocomplete={"against": effect_lists},
        describe={
            **BRIEF,
            "emotion": "What to move towards.",
            "steps": "How far.",
            "attack": "A direct attack, which costs Emotional Health.",
        },
    )
    async def feel(
        self,
        ctx: Context,
        emotion: str,
        steps: Amount,
        attack: bool = False,
        who: str | None = None,
        against: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        felt, kinds = cast(Emotion, emotion), effects(against, emotion)
        async with ctx.transaction(reason=reason) as action:
            for character in action.who(who):
                action.tx.run_rule(character, emotions.feel, felt, steps, harmful=attack, against=kinds)

    @command(
        "Roll against an emotion's urge, at DC 10 + its level.",
        group=unbound,
        choices=EMOTION,
        describe={**BRIEF, "emotion": "Whose urge it is."},
    )
    async def urge(
        self,
        ctx: Context,
        emotion: str,
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        async with ctx.transaction(reason=reason, secret=secret) as action:
            tested, check = action.character(character), UrgeCheck(cast(Emotion, emotion), modifier=modifier)
            composure.require_urge(tested.sheet, check.emotion)
            ask(action, tested, check, rolled)

    @command(
        "At Courage 4 or more, roll to shut out one Fear source for the scene.",
        group=unbound,
        describe={**BRIEF, "source": "What causes the Fear.", "dc": "The DC of its effect."},
    )
    async def suppress(
        self,
        ctx: Context,
        source: Name,
        dc: Amount,
        modifier: Modifier = 0,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        def new(action: ActionContext, tested: Character) -> None:
            composure.require_courage(tested.sheet)
            calls.roll_new(
                action.tx, tested, SuppressCheck(dc, parse_name(source), modifier=modifier, against=("fear",))
            )

        await self.check_character(ctx, character, new=new, reason=None, rolled=rolled, secret=False)


def _check(
    dc: int, emotion: str | None, steps: int | None, modifier: int, against: str | None, source: str | None
) -> ComposureCheck:
    if steps and not emotion:
        raise Refusal("`steps` needs an `emotion` to move towards.")
    felt, name = cast(Emotion | None, emotion), parse_name(source) if source else ""
    moved, kinds = (steps or 1) if felt else 0, effects(against, emotion)
    return ComposureCheck(dc, felt, moved, name, modifier=modifier, against=kinds)


def _related(check: ComposureCheck, trauma: str | None, characters: list[Character]) -> ComposureCheck:
    """The check counts as related for whichever of them has the Trauma."""
    if trauma is None:
        return check
    return replace(check, trauma=find((t for c in characters for t in c.sheet.traumas), trauma, "Trauma").name)
