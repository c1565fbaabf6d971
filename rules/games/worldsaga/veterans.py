"""The values that a character brings along from earlier play, in `create` and in a party's spreadsheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.games.worldsaga.sheet import Held, RuleContext, Sheet
from rules.games.worldsaga.tables import MOST_TRAUMAS
from rules.limits import Count
from rules.parsing.entries import read_entries, write_entries
from rules.refusal import Refusal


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
    traumas = read_entries(Held, values.get("traumas", ""))
    if len(traumas) > MOST_TRAUMAS:
        raise Refusal("A character has {limit} Traumas at most.", limit=MOST_TRAUMAS)
    sheet = replace(sheet, traumas=traumas, fear=values.get("fear", 0), lost=values.get("lost", False))
    maximum = sheet.maximum(context.settings)
    courage = values.get("current_courage", maximum)
    if courage > maximum:
        raise Refusal("With their Traumas, they can have {maximum} Courage at most.", maximum=maximum)
    return replace(sheet, courage=courage)
