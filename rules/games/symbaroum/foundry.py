"""Reading a character from an actor that Foundry VTT's Symbaroum system has exported."""

import re
from typing import Any, get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from rules import limits
from rules.games.symbaroum.sheet import HIGHEST_SCORE, LOWEST_SCORE, Stats
from rules.games.symbaroum.tables import Attribute
from rules.parsing.fields import Field, fields_of
from rules.parsing.names import clean_text, truncate
from rules.refusal import N_, Refusal

GEAR = ("weapon", "armor", "equipment", "artifact")
ABILITIES = ("leader", "steadfast")

Typed = int | float | str | None
"""Foundry keeps what was typed into a box, which can be a number's text or nothing."""


class Score(Struct):
    """One attribute. Only `value` is read: the stored `total` can be stale, and `temporaryMod` does not last."""

    value: Typed = None


class Rank(Struct, rename="camel"):
    is_active: Any = None


class Scores(Struct):
    """The eight attributes. Any others, as in another game's actor, are ignored."""

    accurate: Score | UnsetType | None = UNSET
    cunning: Score | UnsetType | None = UNSET
    discreet: Score | UnsetType | None = UNSET
    persuasive: Score | UnsetType | None = UNSET
    quick: Score | UnsetType | None = UNSET
    resolute: Score | UnsetType | None = UNSET
    strong: Score | UnsetType | None = UNSET
    vigilant: Score | UnsetType | None = UNSET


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
    """Return an actor's name and stats. Commas are left out of the name, because they separate names in lists."""
    actor = msgspec.json.decode(text, type=Actor)
    items, scores = actor.items or [], actor.properties.attributes or Scores()
    values: dict[str, Any] = {ability: any(_grants(item, ability) for item in items) for ability in ABILITIES}
    for field in fields_of(Stats):
        if field.name in get_args(Attribute):
            values[field.name] = _attribute(field, getattr(scores, field.name), items)
    return clean_text(re.sub("[,，]", " ", actor.name or "")), Stats(**values)


def _attribute(field: Field, score: Score | UnsetType | None, items: list[Document]) -> int:
    """Add up an attribute and its bonuses. One that the file does not list has its default; an empty one is refused."""
    if score is UNSET:
        if field.required:
            raise Refusal(
                "That file has no `system.attributes.{attribute}`. In Foundry, right-click a Symbaroum actor and "
                "choose Export Data.",
                attribute=field.name,
            )
        total: int = field.default
    elif score is None or _is_blank(score.value):
        raise Refusal(
            "The actor's `{attribute}` is empty. Fill it in on the sheet in Foundry, and export the actor again.",
            attribute=field.name,
        )
    else:
        total = _number(field, score.value, N_("The actor's `{attribute}` must be a whole number, not “{value}”."))
    for item in filter(_in_use, items):
        bonus = (item.properties.bonus or {}).get(field.name)
        if not _is_blank(bonus):
            name = truncate(clean_text(item.name or "?"), limits.NAME)
            total += _number(
                field,
                bonus,
                N_("The `{attribute}` bonus of the item “{item}” must be a whole number, not “{value}”."),
                item=name,
            )
    if not LOWEST_SCORE <= total <= HIGHEST_SCORE:
        problem = N_("With its items' bonuses, the actor's `{attribute}` is {value}. It must be from {low} to {high}.")
        raise Refusal(problem, attribute=field.name, value=total, low=LOWEST_SCORE, high=HIGHEST_SCORE)
    return total


def _is_blank(typed: object) -> bool:
    return typed is None or not str(typed).strip()


def _number(field: Field, typed: object, problem: str, **values: str) -> int:
    any_number = replace(field, kind=msgspec.inspect.IntType(ge=-limits.NUMBER, le=limits.NUMBER))
    try:
        return int(any_number.parse(str(typed)))
    except Refusal:
        value = truncate(clean_text(str(typed)), limits.NAME)
        raise Refusal(problem, attribute=field.name, value=value, **values) from None


def _in_use(item: Document) -> bool:
    gear = item.type in GEAR if item.type else item.properties.state is not None
    return not gear or item.properties.state == "active"


def _grants(item: Document, ability: str) -> bool:
    """Whether an item gives an ability. It goes by the item's reference, because names are translated."""
    held = item.properties
    ranks = (held.novice, held.adept, held.master)
    return held.reference == ability and any(rank and rank.is_active for rank in ranks)
