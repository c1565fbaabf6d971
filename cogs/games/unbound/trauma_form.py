"""The form on which a GM proposes a Trauma, and some starting points for it."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from cogs.core.ui.card import control_id
from cogs.core.ui.modal import Form, TextField
from rules import limits
from rules.games.unbound.edits import TRAUMA_FIELDS
from rules.games.unbound.sheet import Sheet, Trauma, Treatment
from rules.games.unbound.tables import TRAUMA_TYPES, TraumaType
from rules.model.campaign import Campaign, Character
from rules.parsing.durations import DAY, parse_duration
from rules.parsing.fields import fields_of
from rules.parsing.names import clean_text, find_all, listed, parse_name
from rules.refusal import Refusal


class Example(Struct, frozen=True):
    type: TraumaType
    name: str
    notes: str
    fields: Mapping[str, str] = {}

    @property
    def typed(self) -> dict[str, str]:
        return {"name": self.name, "notes": self.notes, **self.fields}


EXAMPLES = (
    Example("quirk", "Counts the exits", "Finds every way out of a room before sitting down."),
    Example("quirk", "Keeps a light", "Will not sleep without a candle burning.", {"fades": "30"}),
    Example("quirk", "Hoards bread", "Pockets a little of every meal, just in case."),
    Example("trigger", "Deep water", "Water too dark to see through.", {"emotion": "Fear 4", "force": "resistible"}),
    Example("trigger", "The old banner", "The colours of those who burned their home.", {"emotion": "Anger 3"}),
    Example("trigger", "Shut in", "A lid or door closing in the dark.", {"emotion": "Fear 6", "force": "both"}),
    Example("acute", "Fresh grief", "A friend died within reach.", {"emotion": "Sadness 3", "fades": "14"}),
    Example("acute", "Betrayed", "Someone trusted sold them out.", {"emotion": "Surprise 2", "fades": "30"}),
    Example("acute", "The charnel pit", "The smell will not wash out.", {"emotion": "Disgust 2", "fades": "7"}),
    Example("chronic", "Always on watch", "The siege ended, but not for them.", {"emotion": "Fear 2", "worsens": "30"}),
    Example("chronic", "The one who lived", "Guilt for coming home.", {"emotion": "Sadness 2", "worsens": "60"}),
    Example("chronic", "Banked fire", "Years of insults, none forgotten.", {"emotion": "Anger 2"}),
    Example("complex", "Nobody stays", "Loss upon loss: they leave before they can be left.", {"emotion": "Sadness 4"}),
    Example("complex", "Nowhere is safe", "Each refuge failed, so no place feels like one.", {"emotion": "Fear 3"}),
    Example("complex", "Hollowed out", "So much has happened that little reaches them."),
)

_HOLDS = TextField("emotion", "Emotion that it holds, and its level", "Such as Sadness 2. Or leave it empty.")
_FADES = TextField("fades", "Quiet days until it fades", "Leave it empty if time alone does not heal it.")
_OWN_BLANKS: dict[TraumaType, tuple[TextField, ...]] = {
    "quirk": (_FADES,),
    "trigger": (
        TextField("emotion", "Emotion that it sets, and its level", "Such as Fear 4", required=True),
        TextField(
            "force", "Resistible, extreme, both or neither", "Resistible allows a check. Extreme risks more Trauma."
        ),
    ),
    "acute": (_HOLDS, _FADES),
    "chronic": (_HOLDS, TextField("worsens", "Untreated days until it worsens", "Leave it empty if it never does.")),
    "complex": (
        _HOLDS,
        TextField("parts", "Traumas that it grew from", "Names, with commas between", required=True, longest=3000),
    ),
}


class _Force(Struct):
    resistible_or_extreme: Literal["resistible", "extreme", "both", "neither"]


_FIELDS = {field.name: field for field in (*TRAUMA_FIELDS, *fields_of(_Force))}
_TERMS = {"d": "dc", "p": "passes", "f": "failures"}
_TERM = re.compile(r"dc|pass(?:es)?|fail(?:ures?|s)?", re.IGNORECASE | re.ASCII)


def form_for(campaign: Campaign, character: Character, kind: TraumaType, typed: Mapping[str, str]) -> Form:
    if kind == "complex" and not character.sheet.traumas:
        raise Refusal("A Complex Trauma grows from others, and {} has none. Propose another type.", character.name)
    settings = campaign.settings
    house = f"House rule, if left empty: {settings.trauma_dc} {settings.trauma_passes} {settings.trauma_failures}"
    fields = [
        TextField(
            "name", "Name", "Such as " + listed((e.name for e in EXAMPLES if e.type == kind), "or"), "", True, 50
        ),
        TextField("notes", "Notes", "What caused it and how it shows. The table sees this.", longest=limits.NOTE),
        *_OWN_BLANKS[kind],
        TextField("care", "DC, passes to remove, failures to worsen", house),
    ]
    values = {"parts": ", ".join(trauma.name for trauma in character.sheet.traumas), **typed}
    return Form(
        f"{kind.title()} Trauma for {character.name}",
        control_id("unbound-propose", campaign.id, character.id, TRAUMA_TYPES.index(kind)),
        [replace(text_field, value=values.get(text_field.key, "")) for text_field in fields],
    )


def read_form(sheet: Sheet, kind: TraumaType, form: Mapping[str, str]) -> Trauma:
    typed = {key: clean_text(text) for key, text in form.items() if clean_text(text)}
    own: dict[str, Any] = {}
    if "emotion" in typed or kind == "trigger":
        own = _emotion_and_level(typed.get("emotion", ""))
    if "force" in typed:
        own |= _force(typed["force"])
    if kind == "complex":
        own["parts"] = tuple(part.name for part in find_all(sheet.traumas, typed.get("parts", ""), "Trauma"))
    care, name = Treatment(**_terms(typed.get("care", "")), fades=_days(typed, "fades")), typed.get("name", "")
    return Trauma(
        parse_name(name), kind, typed.get("notes", ""), worsens=_days(typed, "worsens"), treatment=care, **own
    )


def _emotion_and_level(text: str) -> dict[str, Any]:
    level = re.search(r"[-−]?[0-9]+", text)
    if level is None:
        raise Refusal("Give the emotion with its level, such as `Fear 4`.")
    emotion = text.replace(level[0], "", 1).strip(" ,:+")
    return {"emotion": _FIELDS["emotion"].parse(emotion), "level": _FIELDS["level"].parse(level[0])}


def _force(text: str) -> dict[str, bool]:
    words = re.sub(r"(?i)\band\b|[,;/+&]", " ", text).split()
    forces = {_FIELDS["resistible-or-extreme"].parse(word) for word in words}
    return {force: not forces.isdisjoint((force, "both")) for force in ("resistible", "extreme")}


def _terms(text: str) -> dict[str, Any]:
    """Bare numbers come in the label's order. Named ones, as in `2 passes, DC 18`, come in any."""
    named = [_TERMS[word[0].lower()] for word in _TERM.findall(text)]
    numbers = re.sub(r"[,;/:=]", " ", _TERM.sub(" ", text)).split()
    bare = len(numbers) - len(named)
    if not 0 <= bare <= len(_TERMS) - len(named) or len(set(named)) < len(named):
        raise Refusal("The last box takes a DC, passes and failures, such as `15 3 3` or `2 passes`.")
    if bare:
        unnamed = [name for name in _TERMS.values() if name not in named][:bare]
        named = [name for name in _TERMS.values() if name in named + unnamed]
    return {name: _FIELDS[name].parse(number) for name, number in zip(named, numbers, strict=True)}


def _days(typed: Mapping[str, str], key: str) -> int:
    """A bare number is days. `2 weeks` and `1 year` work too."""
    text = typed.get(key, "0")
    if text[-1].isalpha():
        days, rest = divmod(parse_duration(text), DAY)
        if rest:
            raise Refusal("Trauma counts whole days, such as `10` or `2 weeks`.")
        return days
    return int(_FIELDS[key].parse(text))
