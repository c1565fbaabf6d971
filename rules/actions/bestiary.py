"""Threats that a GM has prepared. They touch no scene until they are unleashed, and only GMs know of them."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from rules import limits
from rules.actions import sources
from rules.model.campaign import Threat, Tombstone
from rules.model.events import Audience, ReadAloud, ThreatAppeared, ThreatPrepared, ThreatRemoved, ThreatValues
from rules.model.ruleset import Ruleset
from rules.model.transaction import Transaction
from rules.parsing.fields import fields_of
from rules.parsing.links import parse_image_link
from rules.parsing.names import clean_text, named, parse_name
from rules.refusal import Refusal


class CommonOptions(Struct):
    """The options of `prepare` that every game has, which are also columns of a bestiary spreadsheet."""

    read_aloud: limits.Note = ""
    notes: limits.Note = ""
    hidden: bool = False
    image: Annotated[limits.Note, Meta(extra={"titles": ("picture", "image url", "image link")})] = ""


def prepare(tx: Transaction, name: str, given: Mapping[str, Any]) -> None:
    """Add a threat, or change the one of that name.

    `given` has only the options of `prepare` that were given, so a zero counts and the rest stay as they were.
    None empties an option.
    """
    name = parse_name(name)
    threat = named(tx.campaign.threats.values(), name)
    if threat is None and len(tx.campaign.threats) >= limits.THREATS:
        raise Refusal("The bestiary holds {limit} threats at most. Remove one in /bestiary.", limit=limits.THREATS)
    own = {key: value for key, value in given.items() if key in tx.ruleset.threat_fields.__struct_fields__}
    options = _changed_options(tx.ruleset, threat, own) if threat else _new_options(tx.ruleset, own)
    threat = replace(threat, options=options) if threat else Threat(id=tx.new_id(), name=name, options=options)
    for text in given.keys() & {"read_aloud", "notes"}:
        threat = replace(threat, **{text: clean_text(given[text] or "")})
    if "image" in given and "image" not in own:  # a system's file may have a parameter of that name
        threat = replace(threat, image=parse_image_link(given["image"] or ""))
    if "hidden" in given:
        threat = replace(threat, keep_hidden=bool(given["hidden"]))
    tx.put(threat)
    tx.record(ThreatPrepared(threat.name, options_in_use(tx.ruleset, threat, own)))


def remove(tx: Transaction, threat: Threat) -> None:
    tx.put(Tombstone(id=threat.id))
    tx.record(ThreatRemoved(threat.name))


@contextmanager
def bringing_in(tx: Transaction, threat: Threat, *, hidden: bool | None = None) -> Iterator[Threat]:
    """Bring a threat into play, whichever command named it. Inside the block, the game makes its call or aura.

    `hidden` overrules how it was prepared. If only GMs learn what it did, only they learn that it appeared.
    """
    if hidden or (hidden is None and threat.keep_hidden):
        sources.hide(tx, threat.name)
    elif threat.keep_hidden:
        tx.put(replace(threat, keep_hidden=False))
    first = len(tx.facts)
    tx.record(ThreatAppeared(threat.name, threat.image))
    if threat.read_aloud:
        tx.record(ReadAloud(threat.read_aloud))
    last = len(tx.facts)
    yield threat
    if all(fact.audience is Audience.GMS for fact in tx.facts[last:]):
        tx.facts[first:last] = [replace(fact, audience=Audience.GMS) for fact in tx.facts[first:last]]


def options_in_use(ruleset: Ruleset, threat: Threat, also: Collection[str] = ()) -> ThreatValues:
    """Return the name and value of each option that differs from its default, and of those in `also`."""
    values = asdict(ruleset.unpack(threat.options))
    in_use = [
        (field.name, values[field.attribute])
        for field in fields_of(ruleset.threat_fields)
        if values[field.attribute] not in (None, "")
        and (values[field.attribute] != field.default or field.attribute in also)
    ]
    if threat.keep_hidden:
        in_use.append(("hidden", True))
    return tuple(in_use)


def _new_options(ruleset: Ruleset, given: Mapping[str, Any]) -> Any:
    values = {key: value for key, value in given.items() if value is not None}
    for field in fields_of(ruleset.threat_fields):
        if field.required and field.attribute not in values:
            raise Refusal("A threat needs `{option}`.", option=field.name)
    return ruleset.pack(ruleset.threat_fields(**values))


def _changed_options(ruleset: Ruleset, threat: Threat, given: Mapping[str, Any]) -> Any:
    """Keep the options that are not given, unless the given ones make another kind of threat by themselves."""
    try:
        return _new_options(ruleset, {**asdict(ruleset.unpack(threat.options)), **given})
    except Refusal:
        with suppress(Refusal):
            if any(value is not None for value in given.values()):
                return _new_options(ruleset, given)
        raise
