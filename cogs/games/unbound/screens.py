"""Unbound's entries on the GM's screen and on a player's sheet, the most used first."""

from collections.abc import Callable

from cogs.core.ui.i18n import N_
from cogs.core.ui.renderer import ScreenAction
from rules.games.unbound.sheet import Sheet
from rules.games.unbound.tables import BOON_LEVEL, INSANITIES
from rules.model.campaign import Campaign, Character


def _if(condition: Callable[[Sheet], object]) -> Callable[[Campaign, Character], bool]:
    """Offer an action by the sheet as players know it, so that the menu gives nothing away."""
    return lambda campaign, character: bool(condition(character.sheet.public))


def _keeps_health(campaign: Campaign, character: Character) -> bool:
    return bool(campaign.settings.emotional_health)


def _insanities(character: Character) -> list[str]:
    return [track for track in INSANITIES if character.sheet.public.insanity(track).points]


FEELS = _if(lambda sheet: sheet.felt)
TRAUMA = _if(lambda sheet: sheet.traumas)
TRIGGER = _if(lambda sheet: any(t.type == "trigger" and not t.treatment.suppressed for t in sheet.traumas))
INSANITY = _if(lambda sheet: sheet.corruption)

GM_ACTIONS = (
    ScreenAction(N_("Call a Composure check"), "unbound call", ("dc", "emotion", "steps", "source", "who")),
    ScreenAction(N_("Move an emotion"), "unbound feel", ("emotion", "steps", "attack", "who", "reason")),
    ScreenAction(N_("Harm Emotional Health"), "unbound harm", ("amount", "who", "reason"), offered=_keeps_health),
    ScreenAction(N_("Heal Emotional Health"), "unbound heal", ("amount", "who", "reason"), offered=_keeps_health),
    ScreenAction(N_("Test an urge"), "unbound urge", ("character", "emotion", "reason"), offered=FEELS),
    ScreenAction(N_("Offer a Trauma"), "unbound trauma propose", ("character", "type_")),
    ScreenAction(N_("Fire a Trigger"), "unbound trauma trigger", ("character", "trauma"), offered=TRIGGER),
    ScreenAction(
        N_("Set an Insanity"), "unbound insanity set", ("character", "track", "points", "supernatural", "notes")
    ),
    ScreenAction(
        N_("Set Emotional Insanity"),
        "unbound insanity set",
        ("character", "points", "first", "second", "supernatural"),
        {"track": "emotional"},
    ),
    ScreenAction(N_("Test an Insanity"), "unbound insanity check", ("character", "track", "reason"), offered=INSANITY),
    ScreenAction(N_("End an episode of Insanity"), "unbound insanity end", ("character", "track"), offered=INSANITY),
    ScreenAction(
        N_("Treat a Trauma"), "unbound trauma treat", ("character", "trauma", "way", "bonus", "days"), offered=TRAUMA
    ),
    ScreenAction(
        N_("Treat an Insanity"),
        "unbound insanity treat",
        ("character", "track", "way", "bonus", "days"),
        offered=INSANITY,
    ),
    ScreenAction(N_("Remove a Trauma"), "unbound trauma remove", ("character", "trauma"), offered=TRAUMA),
    ScreenAction(N_("Prepare a threat"), "unbound prepare", ("name", "dc", "emotion", "steps", "read_aloud")),
)

PLAYER_ACTIONS = (
    ScreenAction(N_("Make a Composure check"), "unbound check", ("dc", "emotion", "steps", "modifier", "rolled")),
    ScreenAction(
        N_("Resist an urge"),
        "unbound urge",
        ("emotion", "modifier", "rolled"),
        offered=FEELS,
        choices={"emotion": lambda character: character.sheet.public.felt},
    ),
    ScreenAction(N_("Move an emotion"), "unbound feel", ("emotion", "steps", "reason")),
    ScreenAction(
        N_("Suppress a Fear source"),
        "unbound suppress",
        ("source", "dc", "modifier", "rolled"),
        offered=_if(lambda sheet: sheet.felt.get("courage", 0) >= BOON_LEVEL and not sheet.suppressing),
    ),
    ScreenAction(
        N_("Fight a mania"),
        "unbound insanity check",
        ("modifier", "rolled"),
        {"track": "emotional"},
        _if(lambda sheet: sheet.mania),
    ),
    ScreenAction(
        N_("Hold off the other self"),
        "unbound insanity check",
        ("modifier", "rolled"),
        {"track": "personality"},
        _if(lambda sheet: sheet.personality.active and not sheet.switched),
    ),
    ScreenAction(N_("Meet a Trigger"), "unbound trauma trigger", ("trauma", "rolled"), offered=TRIGGER),
    ScreenAction(
        N_("Treat a Trauma"), "unbound trauma treat", ("trauma", "way", "bonus", "days", "rolled"), offered=TRAUMA
    ),
    ScreenAction(
        N_("Treat an Insanity"),
        "unbound insanity treat",
        ("track", "way", "bonus", "days", "rolled"),
        offered=INSANITY,
        choices={"track": _insanities},
    ),
    ScreenAction(N_("Read a Trauma in full"), "unbound trauma show", ("trauma",), offered=TRAUMA),
)
