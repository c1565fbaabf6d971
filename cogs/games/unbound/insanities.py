"""/unbound insanity."""

from typing import cast

from discord import app_commands

from cogs.core.game_cog import GameGroup
from cogs.core.request.context import Context
from cogs.core.request.decorators import command, control
from cogs.core.request.options import Count, Modifier, Name, Reason
from cogs.core.ui.card import Menu, Option, control_id
from cogs.games.unbound import options
from cogs.games.unbound.asking import already_owed, ask
from cogs.games.unbound.options import BRIEF, EMOTION_CHOICES, Days
from rules import limits
from rules.games.unbound import insanity
from rules.games.unbound.checks import ManiaCheck, ReturnCheck, contest_of
from rules.games.unbound.sheet import bounded
from rules.games.unbound.tables import INSANITIES, Emotion, InsanityTrack
from rules.model.campaign import Campaign, Character
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text, parse_name
from rules.refusal import Refusal

Notes = app_commands.Range[str, 1, limits.NOTE]
TRACKS = {"track": {track: track.title() for track in INSANITIES}}
EPISODIC = {"track": {track: track.title() for track in INSANITIES[1:]}}
OPTIONS = {**BRIEF, "track": "Which Insanity."}


def point_menu(campaign: Campaign, character: Character) -> Menu:
    """Each option holds its track and the points that it leads to, so that picking it twice adds only one."""
    points = [bounded(character.sheet.as_known.insanity(track).points + 1) for track in INSANITIES]
    choices = [
        Option(f"{insanity.name_of(track)} {points[index]}", points[index] * len(INSANITIES) + index)
        for index, track in enumerate(INSANITIES)
    ]
    return Menu("Add a point of Insanity", control_id("unbound-point", campaign.id, character.id), choices)


class Insanities(GameGroup, name="insanity", description="The four Insanity tracks."):
    under = "unbound"

    @command(
        "GM: set an Insanity track. What is left out stays as it is.",
        name="set",
        choices={**TRACKS, "first": EMOTION_CHOICES, "second": EMOTION_CHOICES},
        describe={
            **OPTIONS,
            "points": "Its new level. 0 removes it.",
            "supernatural": "Whether only a GM can remove it.",
            "first": "Emotional: one of its two emotions.",
            "second": "Emotional: the other.",
            "other_self": "Personality: the other self's name.",
            "notes": "Its cause and form. Those of Psychosis are for GMs only.",
        },
    )
    async def set_(
        self,
        ctx: Context,
        track: str,
        points: Count | None = None,
        character: str | None = None,
        supernatural: bool | None = None,
        first: str | None = None,
        second: str | None = None,
        other_self: Name | None = None,
        notes: Notes | None = None,
    ) -> None:
        async with ctx.transaction(gm=True) as action:
            action.tx.force_rule(
                action.character(character),
                insanity.set_track,
                cast(InsanityTrack, track),
                points,
                supernatural=supernatural,
                notes=notes and clean_text(notes),
                extremes=tuple(cast(Emotion, emotion) for emotion in (first, second) if emotion),
                other_self=other_self and parse_name(other_self),
            )

    @control("unbound-point", "Add a point of Insanity")
    async def add_point(self, ctx: Context, character: int) -> None:
        async with ctx.transaction(gm=True) as action:
            struck, (points, index) = action.clicked(character), divmod(ctx.chosen[0], len(INSANITIES))
            if struck.sheet.as_known.insanity(INSANITIES[index]).points != points - 1:
                raise Refusal("That card is outdated: the track has changed since. Use /unbound insanity set.")
            action.tx.run_rule(struck, insanity.set_track, INSANITIES[index], None, gain=1)

    @command(
        "Check against an Insanity. Psychosis is rolled by a GM, and only GMs see the result.",
        choices=EPISODIC,
        describe={**OPTIONS, "reason": "What happened. For Psychosis, the delusion: only GMs see it."},
    )
    async def check(
        self,
        ctx: Context,
        track: str,
        character: str | None = None,
        modifier: Modifier = 0,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        veiled = track == "psychosis"
        async with ctx.transaction(gm=veiled, reason=None if veiled else reason, secret=secret) as action:
            tested = action.character(character)
            if veiled:
                with action.manual_dice(rolled, tested):
                    action.tx.run_rule(tested, insanity.psychosis_check, modifier, clean_text(reason or ""))
                _touch(action.tx, tested)
                return
            insanity.require_active(tested.sheet, cast(InsanityTrack, track))
            check = ManiaCheck() if track == "emotional" else contest_of(tested.sheet)
            if isinstance(check, ReturnCheck) and not (action.gm or already_owed(tested, check)):
                raise Refusal("Taking control back is one check a day, owed after /rest. A GM can allow another.")
            ask(action, tested, check.adjusted(modifier), rolled)

    @command(
        "Work on removing a point of natural Insanity.",
        choices={**TRACKS, **options.TREATMENT_CHOICES},
        describe={**OPTIONS, **options.TREATMENT_OPTIONS},
    )
    async def treat(
        self,
        ctx: Context,
        track: str,
        way: str,
        bonus: Modifier = 0,
        days: Days | None = None,
        result: str | None = None,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with ctx.transaction() as action:
            treated, treatment = action.character(character), options.treatment(action, way, bonus, days, result)
            if track == "psychosis" and (rolled or result or bonus) and not action.gm:
                raise Refusal(
                    "Only a GM knows how Psychosis responds, so only a GM gives `bonus`, `rolled` or `result` for it."
                )
            with action.manual_dice(rolled, treated):
                action.tx.run_rule(treated, insanity.treat, cast(InsanityTrack, track), treatment)
            _touch(action.tx, treated)

    @command("GM: end a mania, a delusion, or the other self's control.", choices=EPISODIC, describe=OPTIONS)
    async def end(self, ctx: Context, track: str, character: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            calmed = action.character(character)
            action.tx.force_rule(calmed, insanity.end_episode, cast(InsanityTrack, track))
            _touch(action.tx, calmed)


def _touch(tx: Transaction, character: Character) -> None:
    """Count the character as changed whatever came of it, or an undo that reaches past this entry would tell."""
    tx.put(tx.current(character))
