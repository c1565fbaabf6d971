"""A character from an actor that Foundry VTT's Symbaroum system has exported."""

from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.games.symbaroum.sheet import Stats
from rules.games.symbaroum.tables import Attribute
from rules.parsing.fields import Field, fields_of
from rules.refusal import Refusal

GEAR = ("weapon", "armor", "equipment", "artifact")
ABILITIES = ("leader", "steadfast")

Typed = int | float | str | None
"""Foundry keeps what was typed into a box, which can be a number's text or nothing."""


class Score(Struct):
    """The stored `total` can be stale, and `temporaryMod` does not last."""

    value: Typed = None


class Rank(Struct, rename="camel"):
    is_active: Any = None


class Scores(Struct):
    """Whatever else is among the attributes, as in another game's actor, is passed over."""

    accurate: Score | None = None
    cunning: Score | None = None
    discreet: Score | None = None
    persuasive: Score | None = None
    quick: Score | None = None
    resolute: Score | None = None
    strong: Score | None = None
    vigilant: Score | None = None


class Properties(Struct):
    attributes: Scores | None = None
    bonus: dict[str, Any] | None = None
    state: str | None = None
    reference: str | None = None
    novice: Rank | None = None
    adept: Rank | None = None
    master: Rank | None = None


class Document(Struct):
    """An actor or one of its items."""

    name: str | None = None
    type: str | None = None
    system: Properties | None = None
    data: Properties | None = None
    """What `system` is called in older exports."""

    @property
    def properties(self) -> Properties:
        return self.system or self.data or Properties()


class Actor(Document):
    items: list[Document] | None = None


def read_actor(text: str) -> tuple[str, Stats]:
    actor = msgspec.json.decode(text, type=Actor)
    items, scores = actor.items or [], actor.properties.attributes or Scores()
    values: dict[str, Any] = {ability: any(_grants(item, ability) for item in items) for ability in ABILITIES}
    for field in fields_of(Stats):
        if field.name in get_args(Attribute):
            values[field.name] = _attribute(field, getattr(scores, field.name) or Score(), items)
    return actor.name or "", Stats(**values)


def _attribute(field: Field, score: Score, items: list[Document]) -> int:
    place = f"system.attributes.{field.name}.value"
    base = _number(field, score.value, place)
    if base is None and field.required:
        raise Refusal("That file has no {}. In Foundry, right-click a Symbaroum actor and choose Export Data.", place)
    total: int = field.default if base is None else base
    for item in filter(_in_use, items):
        bonus = (item.properties.bonus or {}).get(field.name)
        total += _number(field, bonus, f"The {field.name} bonus of {(item.name or 'an item')[: limits.NAME]}") or 0
    try:
        return int(field.parse(str(total)))
    except Refusal as refusal:
        raise refusal.within("With its items' bonuses, ") from None


def _number(field: Field, typed: object, place: str) -> int | None:
    if typed is None or not str(typed).strip():
        return None
    any_number = replace(field, name=place, kind=msgspec.inspect.IntType(ge=-limits.NUMBER, le=limits.NUMBER))
    return int(any_number.parse(str(typed)))


def _in_use(item: Document) -> bool:
    gear = item.type in GEAR if item.type else item.properties.state is not None
    return not gear or item.properties.state == "active"


def _grants(item: Document, ability: str) -> bool:
    """By its reference, because names are translated."""
    held = item.properties
    ranks = (held.novice, held.adept, held.master)
    return held.reference == ability and any(rank and rank.is_active for rank in ranks)
