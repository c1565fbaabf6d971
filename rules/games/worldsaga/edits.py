"""Setting a sheet's values by hand, with none of their consequences."""

from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.worldsaga.sheet import Held, RuleContext, Sheet, Step
from rules.games.worldsaga.tables import MOST_TRAUMAS, Trauma
from rules.model.edits import amend
from rules.model.events import Edited
from rules.refusal import Refusal


def edit(sheet: Sheet, context: RuleContext, dice: Dice, stats: dict[str, object], others: dict[str, object]) -> Step:
    """`others` holds fields of the sheet, and the name of a Trauma under `add` or `remove`."""
    values, settings = dict(others), context.settings
    new_stats, edits = amend(sheet.stats, **stats)
    edited = _with_traumas(replace(sheet, stats=new_stats), values.pop("add", None), values.pop("remove", None))
    if edited.traumas != sheet.traumas:
        edits += (Edited("traumas", _named(sheet), _named(edited)),)
    courage = min(sheet.courage_left(settings), edited.maximum(settings))
    edited, own_edits = amend(replace(edited, courage=courage), **values)
    if edited.courage > (maximum := edited.maximum(settings)):
        raise Refusal("Their maximum Courage is {}. The `courage` option raises it.", maximum)
    edits += tuple(replace(e, field="current") if e.field == "courage" else e for e in own_edits)
    return Step(replace(edited, latest=None), edits) if edits else Step(sheet)


def _with_traumas(sheet: Sheet, add: object, remove: object) -> Sheet:
    if remove:
        held = next((held for held in sheet.traumas if held.trauma == remove), None)
        if held is None:
            raise Refusal("They do not have {}. /sheet lists their Traumas.", remove)
        sheet = replace(sheet, traumas=sheet.changing(held))
    if add:
        if len(sheet.traumas) == MOST_TRAUMAS:
            raise Refusal("A fourth Trauma ends a character. Set `lost` for that, or remove a Trauma first.")
        sheet = replace(sheet, traumas=(*sheet.traumas, Held(Trauma(str(add)))))
    return sheet


def _named(sheet: Sheet) -> str:
    return ", ".join(map(str, sheet.traumas)) or "none"
