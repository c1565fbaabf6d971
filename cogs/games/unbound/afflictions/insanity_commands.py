"""The /unbound insanity commands."""

from typing import cast

from discord import app_commands

from cogs.core.game_cog import GameGroup
from cogs.core.request.context import Context
from cogs.core.request.decorators import command, control
from cogs.core.request.options import Count, Modifier, Name, Reason
from cogs.core.ui.card import Menu, Option, control_id
from cogs.core.ui.i18n import _
from cogs.games.unbound import options
from cogs.games.unbound.options import BRIEF, EMOTION_CHOICES, Days
from cogs.games.unbound.terms import at_level
from rules import limits
from rules.games.unbound import actions
from rules.games.unbound.afflictions import insanity
from rules.games.unbound.sheet import clamp
from rules.games.unbound.tables import INSANITIES, Emotion, InsanityTrack
from rules.model.campaign import Campaign, Character
from rules.parsing.names import clean_text, parse_name

Notes = app_commands.Range[str, 1, limits.NOTE]
EPISODIC = {"track": {"emotional": "Emotional", "personality": "Personality", "psychosis": "Psychosis"}}
TRACKS = {"track": {"corruptive": "Corruptive", **EPISODIC["track"]}}
OPTIONS = {**BRIEF, "track": "Which Insanity"}


def point_menu(campaign: Campaign, character: Character) -> Menu:
    """Make the menu that adds a point. An option holds the level that it leads to, so picking it twice adds one."""
    points = [clamp(character.sheet.public.insanity(track).points + 1) for track in INSANITIES]
    choices = [
        Option(at_level(track, points[index]), points[index] * len(INSANITIES) + index)
        for index, track in enumerate(INSANITIES)
    ]
    return Menu(_("Add a point of Insanity"), control_id("unbound-point", campaign.id, character.id), choices)


class Insanities(GameGroup, name="insanity", description="The four Insanities"):
    under = "unbound"

    @command(
        "GM: give or change an Insanity",
        name="set",
        choices={**TRACKS, "first": EMOTION_CHOICES, "second": EMOTION_CHOICES},
        describe={
            **OPTIONS,
            "points": "Its level. 0 removes it",
            "supernatural": "Only a GM can remove it",
            "first": "Emotional: one emotion",
            "second": "Emotional: the other",
            "other_self": "Personality: its name",
            "notes": "Cause and form. Secret for Psychosis",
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
            points, index = divmod(ctx.chosen[0], len(INSANITIES))
            actions.add_insanity_point(action.tx, action.clicked(character), INSANITIES[index], points)

    @command(
        "Resist an Insanity. A GM rolls Psychosis in secret",
        choices=EPISODIC,
        describe={**OPTIONS, "reason": "What happened, or the secret delusion"},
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
        psychosis = track == "psychosis"
        await ctx.require_bonus_allowed(modifier)
        async with ctx.transaction(gm=psychosis, reason=None if psychosis else reason, secret=secret) as action:
            tested, key = action.character(character), cast(InsanityTrack, track)
            now = options.rolls_now(action, tested, rolled)
            with action.manual_dice(rolled, tested):
                if psychosis:
                    actions.check_psychosis(action.tx, tested, modifier, clean_text(reason or ""))
                else:
                    actions.check_insanity(action.tx, tested, key, modifier, by_gm=action.gm, roll_now=now)

    @command(
        "Treat a point of Insanity",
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
            treated, attempt = action.character(character), options.attempt(action, way, bonus, days, result, rolled)
            with action.manual_dice(rolled, treated):
                actions.treat_insanity(action.tx, treated, cast(InsanityTrack, track), attempt)

    @command("GM: end a mania, delusion or other self's turn", choices=EPISODIC, describe=OPTIONS)
    async def end(self, ctx: Context, track: str, character: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            actions.end_episode(action.tx, action.character(character), cast(InsanityTrack, track))
