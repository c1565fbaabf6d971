"""/unbound insanity."""

from typing import cast

from discord import app_commands
from msgspec.structs import replace

from cogs.games.unbound import options
from cogs.games.unbound.options import BRIEF, EMOTION_CHOICES, Days
from cogs.kit.card import Menu, Option, control_id
from cogs.kit.commands import Count, Modifier, Name, Reason, command, control
from cogs.kit.game_cog import GameGroup
from cogs.kit.visit import Visit
from rules import calls, limits
from rules.campaign import Campaign, Character
from rules.games.unbound import insanity
from rules.games.unbound.checks import ManiaCheck, PersonalityCheck
from rules.games.unbound.sheet import bounded
from rules.games.unbound.tables import INSANITIES, Emotion, InsanityTrack
from rules.names import as_name, tidy
from rules.refusal import Refusal

Notes = app_commands.Range[str, 1, limits.NOTE]
TRACKS = {"track": {track: track.title() for track in INSANITIES}}
EPISODIC = {"track": {track: track.title() for track in INSANITIES[1:]}}
OPTIONS = {**BRIEF, "track": "Which Insanity."}


def point_menu(campaign: Campaign, character: Character) -> Menu:
    """Each option holds its track and the points that it leads to, so that picking it twice adds only one."""
    points = [bounded(character.sheet.insanity(track).points + 1) for track in INSANITIES]
    choices = [
        Option(f"{insanity.name_of(track)} {points[index]}", points[index] * len(INSANITIES) + index)
        for index, track in enumerate(INSANITIES)
    ]
    return Menu("Add a point of Insanity", control_id("unbound-point", campaign.id, character.id), choices)


class Insanities(GameGroup, name="insanity", description="The four Insanity tracks."):
    under = "unbound"

    @command(
        "GM: set an Insanity track. What is left out stays as it is.",
        called="set",
        choices={**TRACKS, "first": EMOTION_CHOICES, "second": EMOTION_CHOICES},
        options={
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
        visit: Visit,
        track: str,
        points: Count,
        character: str | None = None,
        supernatural: bool | None = None,
        first: str | None = None,
        second: str | None = None,
        other_self: Name | None = None,
        notes: Notes | None = None,
    ) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(
                act.character(character),
                insanity.set_track,
                cast(InsanityTrack, track),
                points,
                supernatural=supernatural,
                notes=notes and tidy(notes),
                extremes=tuple(cast(Emotion, emotion) for emotion in (first, second) if emotion),
                other_self=other_self and as_name(other_self),
            )

    @control("unbound-point", "Add a point of Insanity")
    async def add_point(self, visit: Visit, character: int) -> None:
        async with visit.act(gm=True) as act:
            struck, (points, index) = act.clicked(character), divmod(visit.chosen[0], len(INSANITIES))
            if struck.sheet.insanity(INSANITIES[index]).points != points - 1:
                raise Refusal("That card is outdated: the track has changed since. Use /unbound insanity set.")
            act.table.play(struck, insanity.set_track, INSANITIES[index], points)

    @command(
        "Check against an Insanity. Psychosis is rolled by a GM, and only GMs see the result.",
        choices=EPISODIC,
        options={**OPTIONS, "reason": "What happened. For Psychosis, the delusion: only GMs see it."},
    )
    async def check(
        self,
        visit: Visit,
        track: str,
        character: str | None = None,
        modifier: Modifier = 0,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        veiled = track == "psychosis"
        async with visit.act(gm=veiled, reason=None if veiled else reason, secret=secret) as act:
            table, tested = act.table, act.character(character)
            insanity.require_active(tested.sheet, cast(InsanityTrack, track))
            table.require_in_play(tested)
            kind = ManiaCheck() if track == "emotional" else PersonalityCheck(tested.sheet.switched)
            check, owed = replace(kind, modifier=modifier), [o for o in tested.owed if type(o.test) is type(kind)]
            if track == "personality" and tested.sheet.switched and not (owed or act.gm):
                raise Refusal("Taking control back is one check a day, owed after /rest. A GM can allow another.")
            with act.rolled(rolled, tested):
                if veiled:
                    table.play(tested, insanity.psychosis_check, modifier, tidy(reason or ""))
                elif not (rolled or secret or act.campaign.owner_of(tested.id) == visit.person):
                    calls.call(table, [tested], check)
                elif owed:
                    calls.roll_owed(table, tested, owed[0], lambda test: test.adjusted(modifier))
                else:
                    calls.roll_new(table, tested, check)

    @command(
        "Work on removing a point of natural Insanity.",
        choices={**TRACKS, **options.TREATMENT_CHOICES},
        options={**OPTIONS, **options.TREATMENT_OPTIONS},
    )
    async def treat(
        self,
        visit: Visit,
        track: str,
        way: str,
        bonus: Modifier = 0,
        days: Days | None = None,
        result: str | None = None,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with visit.act() as act:
            treated, treatment = act.character(character), options.treatment(act, way, bonus, days, result)
            if track == "psychosis" and (rolled or result) and not act.gm:
                raise Refusal("Only a GM knows how Psychosis responds. Leave out `rolled` and `result`.")
            with act.rolled(rolled, treated):
                act.table.play(treated, insanity.treat, cast(InsanityTrack, track), treatment)

    @command("GM: end a mania, a delusion, or the other self's control.", choices=EPISODIC, options=OPTIONS)
    async def end(self, visit: Visit, track: str, character: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            act.table.apply(act.character(character), insanity.end_episode, cast(InsanityTrack, track))
