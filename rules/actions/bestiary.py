"""Threats that a GM has prepared. They touch no scene until they are unleashed, and only GMs know of them."""

from contextlib import suppress
from typing import Any

from msgspec.structs import fields, replace

from rules import limits
from rules.model.campaign import Campaign, Threat, Tombstone
from rules.model.edits import amend
from rules.model.events import ThreatPrepared, ThreatRemoved
from rules.model.transaction import Transaction
from rules.parsing.names import clean_text, named, parse_name
from rules.refusal import Refusal


def prepare(
    tx: Transaction,
    name: str,
    options: Any,
    *,
    notes: str | None = None,
    read_aloud: str | None = None,
    hidden: bool | None = None,
) -> None:
    """Add a threat, or give the one of that name these options. Texts and `hidden` that are None stay as they were."""
    name, options = parse_name(name), tx.ruleset.pack(options)
    threat = named(tx.campaign.threats.values(), name)
    if threat is None and len(tx.campaign.threats) >= limits.THREATS:
        raise Refusal("The bestiary holds {limit} threats at most. Remove one in /bestiary.", limit=limits.THREATS)
    threat = threat or Threat(id=tx.new_id(), name=name, options=options)
    tx.put(
        replace(
            threat,
            options=options,
            notes=threat.notes if notes is None else clean_text(notes),
            read_aloud=threat.read_aloud if read_aloud is None else clean_text(read_aloud),
            keep_hidden=threat.keep_hidden if hidden is None else hidden,
        )
    )
    tx.record(ThreatPrepared(threat.name))


def remove(tx: Transaction, threat: Threat) -> None:
    tx.put(Tombstone(id=threat.id))
    tx.record(ThreatRemoved(threat.name))


def merged_options(campaign: Campaign, name: str, options: Any) -> Any:
    """For a name that is prepared already, keep each old option that is left out here, if they go together."""
    if threat := named(campaign.threats.values(), name):
        given = {f.name: value for f in fields(options) if (value := getattr(options, f.name)) != f.default}
        with suppress(Refusal):
            return amend(campaign.ruleset.unpack(threat.options), **given)[0]
    return options
