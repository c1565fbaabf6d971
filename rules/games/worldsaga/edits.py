"""Setting a sheet's values by hand, with none of their consequences."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.worldsaga.events import NearlyLost, TraumaEdited
from rules.games.worldsaga.sheet import Held, RuleContext, Sheet, Step
from rules.games.worldsaga.tables import MOST_TRAUMAS, TRAUMA_NAMES, Trauma
from rules.model.edits import amend
from rules.model.events import Edited, Event
from rules.refusal import Refusal, Term


def edit(sheet: Sheet, context: RuleContext, dice: Dice, stats: dict[str, object], others: dict[str, object]) -> Step:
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
            raise Refusal(
                "They do not have {trauma}. /sheet lists their Traumas.", trauma=Term(TRAUMA_NAMES[Trauma(str(remove))])
            )
        sheet = replace(sheet, traumas=sheet.replace_trauma(held))
        events.append(TraumaEdited(held.trauma, added=False))
    if add:
        if len(sheet.traumas) == MOST_TRAUMAS:
            raise Refusal("A fourth Trauma ends a character. Set `lost` for that, or remove a Trauma first.")
        trauma = Trauma(str(add))
        sheet = replace(sheet, traumas=(*sheet.traumas, Held(trauma)))
        events.append(TraumaEdited(trauma, added=True))
    return Step(sheet, tuple(events))


def _named_as_option(edit: Edited) -> Edited:
    """The sheet's `courage` is the option `current`, since the option `courage` is the maximum."""
    return replace(edit, field="current") if edit.field == "courage" else edit
