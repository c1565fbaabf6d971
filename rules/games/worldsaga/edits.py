"""Setting values by hand, with none of their consequences: in `edit`, in `create` and from a spreadsheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.worldsaga.events import NearlyLost, TraumaEdited
from rules.games.worldsaga.sheet import HeldTrauma, RuleContext, Sheet, Step
from rules.games.worldsaga.tables import MOST_TRAUMAS, Trauma
from rules.limits import Count
from rules.model.edits import amend
from rules.model.events import Edited, Event
from rules.parsing.entries import read_entries, write_entries
from rules.refusal import Refusal, Term


def edit(
    sheet: Sheet, context: RuleContext, dice: Dice, stats: Mapping[str, object], others: Mapping[str, object] = {}
) -> Step:
    """Set stats and other values. `others` holds fields of the sheet, and a Trauma's name under `add` or `remove`."""
    values, settings = dict(others), context.settings
    new_stats, stat_edits = amend(sheet.stats, **stats)
    step = _edit_traumas(replace(sheet, stats=new_stats), values.pop("add", None), values.pop("remove", None))
    left, maximum = sheet.courage_left(settings), step.sheet.maximum(settings)
    if values.get("courage") is None:
        values["courage"] = min(left, maximum)
    edited, edits = amend(replace(step.sheet, courage=left), **values)
    if edited.courage > maximum:
        raise Refusal("Their maximum Courage is {maximum}. The `courage` option raises it.", maximum=maximum)
    events: list[Event] = [*stat_edits, *step.events, *map(_named_as_option, edits)]
    if len(edited.traumas) == MOST_TRAUMAS and not edited.lost and (sheet.lost or step.events):
        events.append(NearlyLost())
    return Step(replace(edited, latest=None), tuple(events)) if events else Step(sheet)


def _edit_traumas(sheet: Sheet, add: object, remove: object) -> Step:
    events = []
    if remove:
        held = next((held for held in sheet.traumas if held.trauma == remove), None)
        if held is None:
            raise Refusal("They do not have {trauma}. /sheet lists their Traumas.", trauma=Term(remove))
        sheet = replace(sheet, traumas=sheet.replace_trauma(held))
        events.append(TraumaEdited(held.trauma, added=False))
    if add:
        if len(sheet.traumas) == MOST_TRAUMAS:
            raise Refusal("A fourth Trauma ends a character. Set `lost` for that, or remove a Trauma first.")
        trauma = Trauma(str(add))
        sheet = replace(sheet, traumas=(*sheet.traumas, HeldTrauma(trauma)))
        events.append(TraumaEdited(trauma, added=True))
    return Step(sheet, tuple(events))


def _named_as_option(edit: Edited) -> Edited:
    """The sheet's `courage` is the option `current`, since the option `courage` is the maximum."""
    return replace(edit, field="current") if edit.field == "courage" else edit


class Veteran(Struct):
    current_courage: Annotated[
        Count, Meta(description="The Courage that they have left. Leave empty for full Courage.")
    ] = 0
    fear: Annotated[Count, Meta(description="Fear that they already have.")] = 0
    traumas: Annotated[str, Meta(description="Traumas that they already have, such as: Jaded, Shaken (suppressed)")] = (
        ""
    )


def current_values(sheet: Sheet, context: RuleContext) -> dict[str, Any]:
    return {
        "current_courage": sheet.courage_left(context.settings),
        "maximum_courage": sheet.maximum(context.settings),
        "current_resolve": sheet.stats.resolve - sheet.resolve_lost(context.settings),
        "fear": sheet.fear,
        "traumas": write_entries(sheet.traumas),
        "lost": sheet.lost,
    }


def with_current_values(sheet: Sheet, context: RuleContext, values: Mapping[str, Any]) -> Sheet:
    traumas = read_entries(HeldTrauma, values.get("traumas", ""))
    if len(traumas) > MOST_TRAUMAS:
        raise Refusal("A character has {limit} Traumas at most.", limit=MOST_TRAUMAS)
    sheet = replace(sheet, traumas=traumas, fear=values.get("fear", 0), lost=values.get("lost", False))
    maximum = sheet.maximum(context.settings)
    courage = values.get("current_courage", maximum)
    if courage > maximum:
        raise Refusal("With their Traumas, they can have {maximum} Courage at most.", maximum=maximum)
    return replace(sheet, courage=courage)
