"""The options that several of Unbound's commands share."""

from collections.abc import Sequence
from typing import cast

from discord import app_commands
from msgspec import Struct

from cogs.kit import completion
from cogs.kit.caller import Caller
from cogs.kit.look import Look
from rules.campaign import Character
from rules.fields import Field
from rules.games.unbound.care import Treatment
from rules.games.unbound.sheet import MOST_DAYS, Sheet, Trauma
from rules.games.unbound.tables import EFFECTS, EMOTIONS, RESISTS, Effect, Way
from rules.names import find_all, fold

Days = app_commands.Range[int, 0, MOST_DAYS]

EMOTION_CHOICES = {emotion: emotion.title() for emotion in EMOTIONS}
# Discord allows 8,000 characters for all of /unbound, so the common options are described more briefly here.
BRIEF = {
    "character": "For whom. Yours, if left out.",
    "who": "Names, with commas between.",
    "reason": "What happened.",
    "rolled": "Faces you threw, such as: 14 3",
    "secret": "Show the roll only to you and GMs.",
    "modifier": "A bonus or penalty.",
    "against": "The kinds of effect, for emotions' bonuses.",
    "trauma": "Which Trauma.",
}
TREATMENT_OPTIONS = {
    **BRIEF,
    "way": "How it is treated.",
    "bonus": "The remedy's own bonus, or any help with the check.",
    "days": "How long time takes, or a remedy suppresses. Without days, a remedy removes.",
    "result": "The outcome by your own book, in place of the roll.",
}
TREATMENT_CHOICES = {
    "way": {
        "time": "Time (GM): quiet days remove it",
        "remedy": "Remedy: magic or a tonic",
        "addressing": "Addressing: one check for a stretch of time",
        "exposure": "Exposure: face it",
    },
    "result": {"pass": "Pass", "fail": "Fail"},
}


class _Kind(Struct, frozen=True):
    name: Effect


def effects(typed: str | None, emotion: str | None = None) -> tuple[Effect, ...]:
    """What moves towards Fear is a Fear effect, unless its kinds are named."""
    if typed is None:
        return ("fear",) if emotion == "fear" else ()
    hyphenated = ",".join("-".join(part.split()) for part in typed.split(","))
    return tuple(kind.name for kind in find_all(map(_Kind, EFFECTS), hyphenated, "kind of effect"))


async def effect_lists(caller: Caller, typed: str) -> list[completion.Suggestion]:
    start, comma, last = typed.rpartition(",")
    lead = f"{start}, " if comma else ""
    return [
        completion.hinted(f"{lead}{effect}", f"{emotion.title()} helps")
        for emotion, resisted in RESISTS.items()
        for effect in sorted(resisted)
        if fold(last) in effect and effect not in fold(start)
    ]


def treatment(look: Look, way: str, bonus: int, days: int | None, result: str | None) -> Treatment:
    if way == "time":
        look.require_gm()
    if result:
        look.require_table_dice()
    return Treatment(cast(Way, way), bonus, days, result == "pass" if result else None, look.gm)


def fields(editable: Sequence[Field]) -> completion.Suggest:
    return completion.from_campaign(lambda look: [completion.hinted(f.name, f.meaning) for f in editable])


def bearer(look: Look, character: str | None, trauma: str, *, proposed: bool = False) -> Character:
    """A GM need not name the character, if only one has this Trauma."""
    bearers = [c for c in look.theirs if any(fold(t.name).startswith(fold(trauma)) for t in _of(c.sheet, proposed))]
    return bearers[0] if character is None and look.gm and len(bearers) == 1 else look.character(character)


def traumas(*, only: str | None = None, proposed: bool = False) -> completion.Suggest:
    def suggest(look: Look) -> list[completion.Suggestion]:
        name = look.caller.interaction.namespace.character
        sheets = [c.sheet for c in (look.theirs if look.gm and not name else [look.character(name or None)])]
        found = [trauma for sheet in sheets for trauma in _of(sheet, proposed) if only in (None, trauma.type)]
        return list(dict.fromkeys(completion.hinted(trauma.name, trauma.type.title()) for trauma in found))

    return completion.from_campaign(suggest)


def _of(sheet: Sheet, proposed: bool) -> list[Trauma]:
    return [*sheet.traumas, *(proposal.trauma for proposal in sheet.proposals if proposed)]
