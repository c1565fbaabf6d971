"""Setting values by hand, with none of their consequences."""

from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound import emotions
from rules.games.unbound.sheet import Care, RuleContext, Sheet, Step, Trauma
from rules.games.unbound.tables import EMOTIONS
from rules.games.unbound.trauma import trauma_called, with_trauma
from rules.limits import Count
from rules.model.edits import amend
from rules.model.events import Edited
from rules.parsing.fields import Field, fields_of
from rules.parsing.names import find, normalize
from rules.refusal import Refusal

_VALUES: type[Struct] = defstruct(
    "Values",
    [
        ("health", Annotated[Count, Meta(description="Emotional Health")]),
        ("fleeing", Annotated[Count, Meta(description="rounds of flight left")]),
        *((emotion, Annotated[Count, Meta(description="its level, before any mania")]) for emotion in EMOTIONS),
    ],
)
SHEET_FIELDS = fields_of(_VALUES)
CARE_FIELDS = tuple(field for field in fields_of(Care) if field.name not in ("worse", "addressed"))
TRAUMA_FIELDS = tuple(f for f in fields_of(Trauma) if f.name not in ("name", "type", "parts", "care")) + CARE_FIELDS


def edit(sheet: Sheet, context: RuleContext, dice: Dice, stats: dict[str, object], other: dict[str, object]) -> Step:
    """`other` holds a `field` and its `value`, as they were typed."""
    new_stats, edits = amend(sheet.stats, **stats)
    step = Step(replace(sheet, stats=new_stats), edits)
    if other["field"] is None and other["value"] is None:
        return step
    if other["field"] is None or other["value"] is None:
        raise Refusal("`field` and `value` go together, such as `health` and `7`.")
    field = find(SHEET_FIELDS, str(other["field"]), "field")
    return step.then(_set(step.sheet, context, field.name, field.parse(str(other["value"]))))


def edit_trauma(sheet: Sheet, context: RuleContext, dice: Dice, name: str, field_name: str, text: str) -> Step:
    trauma, field = trauma_called(sheet, name), find(TRAUMA_FIELDS, field_name, "field")
    if field in CARE_FIELDS:
        care, edits = amend_care(trauma.care, field, text)
        trauma = replace(trauma, care=care)
    elif field.name == "emotion" and normalize(text) == "none" and trauma.emotion and trauma.type != "trigger":
        edits = (Edited(field.name, trauma.emotion, "none"),)
        trauma = replace(trauma, emotion=None)
    else:
        trauma, edits = amend(trauma, **{field.attribute: field.parse(text)})
    told = tuple(replace(edit, field=f"{trauma.name}'s {edit.field}") for edit in edits)
    return Step(sheet, told).then(emotions.settle(sheet, with_trauma(sheet, trauma)))


def amend_care(care: Care, field: Field, text: str) -> tuple[Care, tuple[Edited, ...]]:
    """A DC that is set by hand is the whole DC, so it drops what worsening had added."""
    value: Any = field.parse(text)
    if field.name == "dc" and care.worse:
        care = replace(care, dc=None, worse=0)
    return amend(care, **{field.attribute: value})


def _set(sheet: Sheet, context: RuleContext, name: str, value: int) -> Step:
    if name in EMOTIONS:
        return emotions.move_to(sheet, context, EMOTIONS[EMOTIONS.index(name)], value, harmful=False)
    if name == "fleeing":
        return Step(*amend(sheet, fleeing=value))
    full = sheet.stats.full_health
    if value > full:
        raise Refusal("Their Emotional Health is {} at most. `health-bonus` raises that.", full)
    edits = (Edited(name, str(sheet.health), str(value)),) if value != sheet.health else ()
    return Step(replace(sheet, strain=full - value), edits)
