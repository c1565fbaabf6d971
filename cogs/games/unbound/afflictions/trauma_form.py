"""The form on which a GM proposes a Trauma, and some starting points for it."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cogs.core.ui.card import control_id
from cogs.core.ui.i18n import N_, _, or_list
from cogs.core.ui.modal import Form, SelectField, TextField
from cogs.games.unbound.terms import NAMES, at_level, name_of
from rules import limits
from rules.games.unbound.edits import TRAUMA_FIELDS
from rules.games.unbound.sheet import Sheet, Trauma, Treatment
from rules.games.unbound.tables import EMOTIONS, TRAUMA_TYPES, Emotion, TraumaType
from rules.model.campaign import Campaign, Character
from rules.parsing.durations import DAY, parse_duration
from rules.parsing.names import clean_text, find, find_all, normalize, parse_name
from rules.refusal import Refusal


class Example(Struct, frozen=True):
    type: TraumaType
    name: str
    notes: str
    emotion: tuple[Emotion, int] | None = None
    fields: Mapping[str, str] = {}

    @property
    def typed(self) -> dict[str, str]:
        """What a GM would type into the form for it."""
        typed = {"name": _(self.name), "notes": _(self.notes), **self.fields}
        if self.emotion:
            typed["emotion"] = at_level(*self.emotion)
        return typed


EXAMPLES = (
    Example("quirk", N_("Counts the exits"), N_("Finds every way out of a room before sitting down.")),
    Example("quirk", N_("Keeps a light"), N_("Will not sleep without a candle burning."), None, {"fades": "30"}),
    Example("quirk", N_("Hoards bread"), N_("Pockets a little of every meal, just in case.")),
    Example("trigger", N_("Deep water"), N_("Water too dark to see through."), ("fear", 4), {"force": "resistible"}),
    Example("trigger", N_("The old banner"), N_("The colours of those who burned their home."), ("anger", 3)),
    Example("trigger", N_("Shut in"), N_("A lid or door closing in the dark."), ("fear", 6), {"force": "both"}),
    Example("acute", N_("Fresh grief"), N_("A friend died within reach."), ("sadness", 3), {"fades": "14"}),
    Example("acute", N_("Betrayed"), N_("Someone trusted sold them out."), ("surprise", 2), {"fades": "30"}),
    Example("acute", N_("The charnel pit"), N_("The smell will not wash out."), ("disgust", 2), {"fades": "7"}),
    Example("chronic", N_("Always on watch"), N_("The siege ended, but not for them."), ("fear", 2), {"worsens": "30"}),
    Example("chronic", N_("The one who lived"), N_("Guilt for coming home."), ("sadness", 2), {"worsens": "60"}),
    Example("chronic", N_("Banked fire"), N_("Years of insults, none forgotten."), ("anger", 2)),
    Example("complex", N_("Nobody stays"), N_("Loss upon loss: they leave before they can be left."), ("sadness", 4)),
    Example("complex", N_("Nowhere is safe"), N_("Each refuge failed, so no place feels like one."), ("fear", 3)),
    Example("complex", N_("Hollowed out"), N_("So much has happened that little reaches them.")),
)

_HOLDS = TextField("emotion", N_("Lasting emotion, and its level"), N_("Such as Sadness 2. Or leave it empty."))
_FADES = TextField(
    "fades",
    N_("Quiet days until it fades"),
    N_("Days with no related failure. Leave empty if time alone won't heal it."),
)
_TYPE_FIELDS: dict[TraumaType, tuple[TextField, ...]] = {
    "quirk": (_FADES,),
    "trigger": (
        TextField("emotion", N_("Emotion that it brings on, and its level"), N_("Such as Fear 4"), required=True),
    ),
    "acute": (_HOLDS, _FADES),
    "chronic": (
        _HOLDS,
        TextField("worsens", N_("Untreated days until it worsens"), N_("Leave it empty if it never does.")),
    ),
    "complex": (
        _HOLDS,
        TextField(
            "parts", N_("Traumas that it grew from"), N_("Names, with commas between"), required=True, longest=3000
        ),
    ),
}


_FIELDS = {field.name: field for field in TRAUMA_FIELDS}
_FORCES = {"resistible": N_("resistible"), "extreme": N_("extreme"), "both": N_("both"), "neither": N_("neither")}
_TERMS = {"d": "dc", "p": "passes", "f": "failures"}
_TERM = re.compile(r"dc|pass(?:es)?|fail(?:ures?|s)?", re.IGNORECASE | re.ASCII)


def example_fields(kind: TraumaType, name: str) -> dict[str, str]:
    """Find an example by its name in the reader's language, and return its fields."""
    examples = [example for example in EXAMPLES if example.type == kind]
    shown = [replace(example, name=_(example.name)) for example in examples]
    return examples[shown.index(find(shown, name, N_("There is no example of that type called “{name}”.")))].typed


def form_for(campaign: Campaign, character: Character, kind: TraumaType, typed: Mapping[str, str]) -> Form:
    if kind == "complex" and not character.sheet.traumas:
        raise Refusal(
            "A Complex Trauma grows from other Traumas, and {name} has none. Choose another type.", name=character.name
        )
    settings = campaign.settings
    house = f"{settings.trauma_dc} {settings.trauma_passes} {settings.trauma_failures}"
    names = or_list(_(example.name) for example in EXAMPLES if example.type == kind)
    force = SelectField(
        "force",
        _("Resistible, extreme, both or neither"),
        {key: _(name) for key, name in _FORCES.items()},
        description=_("Resistible: they get a check first. Extreme: it may cause another Trauma."),
    )
    fields: list[TextField | SelectField] = [
        TextField("name", _("Name"), _("Such as {names}", names=names), required=True, longest=limits.NAME),
        TextField("notes", _("Notes"), _("What caused it and how it shows. Everyone sees this."), longest=limits.NOTE),
        *(replace(field, label=_(field.label), hint=_(field.hint)) for field in _TYPE_FIELDS[kind]),
        TextField(
            "care",
            _("DC, passes to remove, failures to worsen"),
            _("Three numbers. Leave empty for the house rule: {numbers}", numbers=house),
        ),
    ]
    if kind == "trigger":
        fields.insert(-1, force)
    values = {"parts": ", ".join(trauma.name for trauma in character.sheet.traumas), **typed}
    return Form(
        _("{type} Trauma for {name}", type=name_of(kind), name=character.name),
        control_id("unbound-propose", campaign.id, character.id, TRAUMA_TYPES.index(kind)),
        [replace(field, value=values.get(field.key, "")) for field in fields],
    )


def read_form(sheet: Sheet, kind: TraumaType, form: Mapping[str, str]) -> Trauma:
    typed = {key: clean_text(text) for key, text in form.items() if clean_text(text)}
    own: dict[str, Any] = {}
    if "emotion" in typed or kind == "trigger":
        own = _emotion_and_level(typed.get("emotion", ""))
    if "force" in typed:
        own |= {force: typed["force"] in (force, "both") for force in ("resistible", "extreme")}
    if kind == "complex":
        own["parts"] = tuple(
            part.name
            for part in find_all(sheet.traumas, typed.get("parts", ""), N_("There is no Trauma called “{name}”."))
        )
    care, name = Treatment(**_terms(typed.get("care", "")), fades=_days(typed, "fades")), typed.get("name", "")
    return Trauma(
        parse_name(name), kind, typed.get("notes", ""), worsens=_days(typed, "worsens"), treatment=care, **own
    )


def _key(word: str, names: Mapping[str, str]) -> str:
    """Return the key of a word that was typed in the reader's language, or else the word."""
    return next((key for key, name in names.items() if normalize(_(name)) == normalize(word)), word)


def _emotion_and_level(text: str) -> dict[str, Any]:
    level = re.search(r"[-−]?[0-9]+", text)
    if level is None:
        raise Refusal("Give the emotion with its level, such as `Fear 4`.")
    emotion = text.replace(level[0], "", 1).strip(" ,:+")
    return {
        "emotion": _FIELDS["emotion"].parse(_key(emotion, {key: NAMES[key] for key in EMOTIONS})),
        "level": _FIELDS["level"].parse(level[0]),
    }


def _terms(text: str) -> dict[str, Any]:
    """Read the DC, passes and failures. Bare numbers come in that order, and named ones (`2 passes`) in any."""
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
    """Read a number of days, or a duration such as `2 weeks`."""
    text = typed.get(key, "0")
    if text[-1].isalpha():
        days, rest = divmod(parse_duration(text), DAY)
        if rest:
            raise Refusal("Trauma counts whole days, such as `10` or `2 weeks`.")
        return days
    return int(_FIELDS[key].parse(text))
