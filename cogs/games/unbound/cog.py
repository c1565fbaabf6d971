"""/unbound: characters, Composure and emotions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command
from cogs.core.request.options import Amount, Modifier, Name, Note, Reason, User
from cogs.core.ui.renderer import Game
from cogs.games.unbound import options
from cogs.games.unbound.afflictions.insanity_commands import Insanities
from cogs.games.unbound.afflictions.trauma_commands import Traumas
from cogs.games.unbound.help import HELP
from cogs.games.unbound.options import BRIEF, EMOTION_CHOICES, effect_lists, fields, traumas
from cogs.games.unbound.renderer import UnboundRenderer
from cogs.games.unbound.screens import GM_ACTIONS, PLAYER_ACTIONS
from rules.actions import calls, sources
from rules.dice.formula import parse_amount
from rules.games.unbound import actions, edits, emotions
from rules.games.unbound.checks import ComposureCheck, parse_effects
from rules.games.unbound.ruleset import Unbound
from rules.games.unbound.sheet import Stats
from rules.games.unbound.tables import Emotion
from rules.games.unbound.threat import UnboundThreat
from rules.games.unbound.veterans import Veteran
from rules.model.campaign import Character, Threat
from rules.parsing.names import parse_name
from rules.refusal import Refusal

STAKES = {
    **BRIEF,
    "dc": "The total to reach",
    "emotion": "What a failure stirs",
    "steps": "How far. Default: 1",
    "source": "What causes it",
    "trauma": "A related Trauma",
}
STAKE_SUGGESTIONS = {"against": effect_lists, "trauma": traumas()}
AMOUNT = {**BRIEF, "amount": "A number, or dice"}
EMOTION = {"emotion": EMOTION_CHOICES}


class UnboundCog(GameCog):
    game = Game(Unbound(), UnboundRenderer(), HELP, GM_ACTIONS, PLAYER_ACTIONS)
    unbound = app_commands.Group(name="unbound", description="Emotions, Trauma and Insanity")
    groups = (Traumas, Insanities)

    @command(
        "Make a character. Scores default to 10",
        group=unbound,
        describe={"name": "Their name", "player": "GM: whose it is"},
    )
    async def create(
        self, ctx: Context, name: Name, stats: Stats, current: Changes[Veteran], player: User | None = None
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command(
        "Correct a value",
        group=unbound,
        autocomplete={"field": fields(edits.SHEET_FIELDS)},
        describe={**BRIEF, "field": "GM: Health, flight or an emotion"},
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
        async with ctx.transaction() as action:
            action.tx.force_rule(action.character(character), edits.edit, stats, field, value, by_gm=action.gm)

    @command(
        "Roll what you owe, or a Composure check",
        group=unbound,
        choices=EMOTION,
        autocomplete=STAKE_SUGGESTIONS,
        describe={**STAKES, "dc": "Leave out to roll what you owe"},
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
        check = options.composure_check(dc or 0, emotion, steps, modifier, against, source, trauma)
        await ctx.require_bonus_allowed(modifier)

        def roll_new(action: ActionContext, tested: Character) -> None:
            with _against_source(action, check, tested) as whole:
                actions.roll_composure(action.tx, tested, whole)

        await self.check_character(
            ctx,
            character,
            new=roll_new if dc else None,
            adjust=lambda owed: owed.adjusted(modifier, check.against),
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    @command(
        "GM: call for a Composure check",
        group=unbound,
        choices=EMOTION,
        autocomplete=STAKE_SUGGESTIONS,
        describe=STAKES,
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
        check = options.composure_check(dc, emotion, steps, modifier, against, source, trauma)
        async with ctx.transaction(gm=True, reason=reason, secret=secret) as action:
            with _against_source(action, check) as whole:
                actions.call_composure(action.tx, action.who(who), whole)

    @command(
        "GM: store a threat for /frighten",
        group=unbound,
        choices=EMOTION,
        autocomplete={"against": effect_lists},
        describe={"name": "What it is", "read_aloud": "For the players", "notes": "For you", "hidden": "Hide its name"},
    )
    async def prepare(
        self,
        ctx: Context,
        name: Name,
        threat: Changes[UnboundThreat],
        read_aloud: Note | None = None,
        notes: Note | None = None,
        hidden: bool | None = None,
    ) -> None:
        await self.prepare_threat(ctx, name, **threat, read_aloud=read_aloud, notes=notes, hidden=hidden)

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        actions.call_composure(action.tx, action.who(who), threat.options.check(threat.name))

    @command(
        "Move an emotion with no check. A GM moves everyone's by default",
        group=unbound,
        choices=EMOTION,
        autocomplete={"against": effect_lists},
        describe={
            **BRIEF,
            "emotion": "What to feel",
            "steps": "How far",
            "attack": "It costs Emotional Health",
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
        felt, kinds = cast(Emotion, emotion), parse_effects(against)
        async with ctx.transaction(reason=reason) as action:
            for character in action.who(who):
                action.tx.run_rule(character, emotions.feel, felt, steps, harmful=attack, against=kinds)

    @command(
        "Resist an emotion's urge",
        group=unbound,
        choices=EMOTION,
        describe={**BRIEF, "emotion": "Which emotion"},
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
        await ctx.require_bonus_allowed(modifier)
        async with ctx.transaction(reason=reason, secret=secret) as action:
            tested = action.character(character)
            now = options.rolls_now(action, tested, rolled)
            with action.manual_dice(rolled, tested):
                actions.resist_urge(action.tx, tested, cast(Emotion, emotion), modifier, roll_now=now)

    @command(
        "From Courage 4, shut out a Fear source",
        group=unbound,
        describe={**BRIEF, "source": "What causes the Fear", "dc": "Its DC"},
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
        await ctx.require_bonus_allowed(modifier)
        async with ctx.transaction() as action:
            tested = action.character(character)
            name = parse_name(source) if action.gm else sources.name_for_player(action.campaign, source)
            with action.bringing_in(name), action.manual_dice(rolled, tested):
                actions.suppress_fear(action.tx, tested, name, dc, modifier, by_gm=action.gm)

    @command("GM: take Emotional Health", group=unbound, describe=AMOUNT)
    async def harm(self, ctx: Context, amount: str, who: str | None = None, reason: Reason | None = None) -> None:
        await _change_health(ctx, amount, who, reason, heal=False)

    @command("GM: restore Emotional Health", group=unbound, describe=AMOUNT)
    async def heal(self, ctx: Context, amount: str, who: str | None = None, reason: Reason | None = None) -> None:
        await _change_health(ctx, amount, who, reason, heal=True)


@contextmanager
def _against_source(
    action: ActionContext, typed: ComposureCheck, roller: Character | None = None
) -> Iterator[ComposureCheck]:
    """Complete the name of a check's source. If that is a prepared threat, it gives whatever was left out."""
    check = replace(typed, source=action.choose_source(typed.source, roller)) if typed.source else typed
    with action.bringing_in(check.source) as threat:
        settles = roller and calls.owed_like(roller, check)
        yield threat.options.complete(check) if threat and not settles else check


async def _change_health(ctx: Context, amount: str, who: str | None, reason: str | None, *, heal: bool) -> None:
    async with ctx.transaction(gm=True, reason=reason) as action:
        for character in action.who(who):
            action.tx.run_rule(character, emotions.change_health, parse_amount(amount), heal=heal)
