"""The /unbound insanity commands."""

from cogs.core.game_cog import GameGroup
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Count, Modifier, Name, Note, Reason, option
from cogs.core.ui.card import Menu, Option, control_id
from cogs.core.ui.i18n import _
from cogs.games.unbound import options
from cogs.games.unbound.terms import at_level
from rules.games.unbound import actions
from rules.games.unbound.afflictions import insanity
from rules.games.unbound.sheet import clamp
from rules.games.unbound.tables import INSANITIES, Emotion, InsanityTrack, Way
from rules.model.campaign import Campaign, Character
from rules.parsing.names import clean_text, parse_name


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
        gm=True,
        menus=[
            MenuEntry(Place.CHARACTERS, "Set an Insanity", "character track points supernatural notes"),
            MenuEntry(
                Place.CHARACTERS,
                "Set Emotional Insanity",
                "character points first second supernatural",
                values={"track": "emotional"},
            ),
        ],
    )
    async def set_(
        self,
        action: ActionContext,
        track: InsanityTrack = options.ANY_TRACK,
        points: Count | None = option("How many points. 0 removes it"),
        character: str | None = options.CHARACTER,
        supernatural: bool | None = option("Only a GM can remove it"),
        first: Emotion | None = option("For Emotional: one emotion", choices=options.EMOTION_CHOICES),
        second: Emotion | None = option("For Emotional: the other emotion", choices=options.EMOTION_CHOICES),
        other_self: Name | None = option("For Personality: the other self's name"),
        notes: Note | None = option("Its cause and signs. Secret for Psychosis"),
    ) -> None:
        action.tx.force_rule(
            action.character(character),
            insanity.set_track,
            track,
            points,
            supernatural=supernatural,
            notes=notes and clean_text(notes),
            extremes=tuple(emotion for emotion in (first, second) if emotion),
            other_self=other_self and parse_name(other_self),
        )

    @control("unbound-point", "Add a point of Insanity")
    async def add_point(self, ctx: Context, character: int) -> None:
        async with ctx.transaction(gm=True) as action:
            points, index = divmod(ctx.chosen[0], len(INSANITIES))
            actions.add_insanity_point(action.tx, action.clicked(character), INSANITIES[index], points)

    @command(
        "Resist an Insanity. A GM rolls Psychosis in secret",
        menus=[
            MenuEntry(
                Place.FRIGHTEN, "Call for an Insanity check", "character track reason", offered=options.has_insanity
            ),
            MenuEntry(
                Place.SHEET,
                "Fight a mania",
                "modifier rolled",
                values={"track": "emotional"},
                offered=options.when(lambda sheet: sheet.mania),
            ),
            MenuEntry(
                Place.SHEET,
                "Hold off the other self",
                "modifier rolled",
                values={"track": "personality"},
                offered=options.when(lambda sheet: sheet.personality.active and not sheet.switched),
            ),
        ],
    )
    async def check(
        self,
        ctx: Context,
        track: InsanityTrack = options.EPISODIC_TRACK,
        character: str | None = options.CHARACTER,
        modifier: Modifier = options.MODIFIER,
        reason: Reason | None = option("What happened. For Psychosis: the secret delusion"),
        rolled: str | None = options.ROLLED,
        secret: bool = options.SECRET,
    ) -> None:
        psychosis = track == "psychosis"
        async with ctx.transaction(gm=psychosis, reason=None if psychosis else reason, secret=secret) as action:
            action.require_bonus_allowed(modifier)
            tested = action.character(character)
            now = options.rolls_now(action, tested, rolled)
            with action.manual_dice(rolled, tested):
                if psychosis:
                    actions.check_psychosis(action.tx, tested, modifier, clean_text(reason or ""))
                else:
                    actions.check_insanity(action.tx, tested, track, modifier, by_gm=action.gm, roll_now=now)

    @command(
        "Treat a point of Insanity",
        menus=[
            MenuEntry(
                Place.CHARACTERS, "Treat an Insanity", "character track way bonus days", offered=options.has_insanity
            ),
            MenuEntry(
                Place.SHEET,
                "Treat an Insanity",
                "track way bonus days rolled",
                offered=options.has_insanity,
                choices={"track": options.insanities},
            ),
        ],
    )
    async def treat(
        self,
        action: ActionContext,
        track: InsanityTrack = options.ANY_TRACK,
        way: Way = options.WAY,
        bonus: Modifier = options.BONUS,
        days: options.Days | None = options.DAYS,
        result: str | None = options.RESULT,
        character: str | None = options.CHARACTER,
        rolled: str | None = options.ROLLED,
    ) -> None:
        treated, attempt = action.character(character), options.attempt(action, way, bonus, days, result, rolled)
        with action.manual_dice(rolled, treated):
            actions.treat_insanity(action.tx, treated, track, attempt)

    @command(
        "GM: end a mania or delusion, or give back control",
        gm=True,
        menus=[MenuEntry(Place.IN_PLAY, "End an episode of Insanity", "character track", offered=options.has_insanity)],
    )
    async def end(
        self,
        action: ActionContext,
        track: InsanityTrack = options.EPISODIC_TRACK,
        character: str | None = options.CHARACTER,
    ) -> None:
        actions.end_episode(action.tx, action.character(character), track)
