"""The values that a character brings along from earlier play, in `create` and in a party's spreadsheet."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.games.symbaroum.sheet import RuleContext, Sheet
from rules.limits import Count
from rules.refusal import Refusal


class Veteran(Struct):
    permanent: Annotated[Count, Meta(description="Permanent Despair that they already have.")] = 0
    temporary: Annotated[Count, Meta(description="Temporary Despair that they already have.")] = 0


def current_values(sheet: Sheet, context: RuleContext) -> dict[str, Any]:
    return {
        "despair": sheet.despair,
        "temporary": sheet.temporary,
        "permanent": sheet.permanent,
        "maximum": sheet.stats.maximum,
        "threshold": sheet.stats.threshold,
        "lost": sheet.lost,
    }


def with_current_values(sheet: Sheet, context: RuleContext, values: Mapping[str, Any]) -> Sheet:
    sheet = replace(sheet, **values)
    if sheet.at_maximum:
        raise Refusal(
            "That makes {total} Despair, and at their Maximum of {maximum} the character would be lost already.",
            total=sheet.despair,
            maximum=sheet.stats.maximum,
        )
    return sheet
