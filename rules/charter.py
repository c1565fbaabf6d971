"""Founding a campaign, and changing its name, its GMs, its channels and its settings."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from rules import limits, party
from rules.campaign import PARTY, SETUP, Campaign, Charter, Scene, Setup
from rules.events import ChannelChanged, Founded, GmChanged, Renamed
from rules.fields import amend, fields_of
from rules.names import as_name, find, named
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.table import Table


def draft(
    others: Collection[Charter], ruleset: Ruleset, name: str, *, campaign_id: int, guild: int, founder: int
) -> Campaign:
    """An empty campaign beside the server's others, for `found` to fill."""
    if len(others) >= limits.CAMPAIGNS:
        raise Refusal("A server holds {} campaigns at most. /campaign delete makes room.", limits.CAMPAIGNS)
    if sum(other.founder == founder for other in others) >= limits.CAMPAIGNS_BY_ONE_PERSON:
        raise Refusal(
            "One person can make {} campaigns at most on a server. /campaign delete makes room.",
            limits.CAMPAIGNS_BY_ONE_PERSON,
        )
    name = _free_name(others, name)
    charter = Charter(id=campaign_id, guild=guild, name=name, ruleset=ruleset.key, founder=founder)
    return Campaign(charter=charter, ruleset=ruleset, setup=Setup(id=SETUP, settings=ruleset.settings()))


def found(table: Table, parent: int | None) -> None:
    """Make the founder the GM, and start the party's scene in the table's channel."""
    charter = table.campaign.charter
    _amend(table, gms=frozenset({charter.founder}), channels=frozenset({table.channel}))
    table.put(table.campaign.setup)
    table.put(Scene(id=PARTY, channel=table.channel, parent=parent, beat=table.number))
    table.note(Founded(charter.name, imported=table.before.entries > 0))


def rename(table: Table, others: Collection[Charter], name: str) -> None:
    charter = table.campaign.charter
    name = _free_name([other for other in others if other.id != charter.id], name)
    _amend(table, name=name)
    table.note(Renamed(charter.name, name))


def add_channel(table: Table) -> None:
    _amend(table, channels=table.campaign.charter.channels | {table.channel})
    table.note(ChannelChanged(added=True))


def drop_channel(table: Table, channel: int) -> None:
    """Groups that were playing there, or in its threads, return to the party."""
    _amend(table, channels=table.campaign.charter.channels - {channel})
    table.note(ChannelChanged(added=False))
    groups = party.groups_under(table.campaign, channel)
    # Losing its channel does not end a group's pause: the pause goes with them.
    returning = {group.id for group in groups}
    table.set_rights(pauses={PARTY if s in returning else s: entry for s, entry in table.campaign.pauses.items()})
    party.rejoin(table, groups)


def set_gm(table: Table, holder: int, *, role: bool, add: bool) -> None:
    charter = table.campaign.charter
    holders = charter.gm_roles if role else charter.gms
    if (holder in holders) == add:
        raise Refusal("They are already a GM of {}." if add else "They are not a GM of {}.", charter.name)
    count = len(charter.gms) + len(charter.gm_roles)
    if add and count >= limits.GMS:
        raise Refusal("A campaign has {} GMs at most. Name a role to have more.", limits.GMS)
    if not add and count == 1:
        raise Refusal("A campaign needs a GM. Add another with /campaign gm first.")
    _amend(table, **{"gm_roles" if role else "gms": holders ^ {holder}})
    table.subject = None if role else holder
    table.note(GmChanged(add, holder if role else None))


def change_setting(table: Table, name: str, text: str) -> None:
    setup = table.campaign.setup
    field = find(fields_of(table.ruleset.settings), name.strip().replace("_", "-").replace(" ", "-"), "setting")
    value = field.default if text.strip().lower() == "default" else field.parse(text)
    settings, edits = amend(setup.settings, **{field.attribute: value})
    if not edits:
        raise Refusal("{} is already set to that.", field.name)
    table.put(replace(setup, settings=settings))
    table.note(edits[0])


def _free_name(others: Collection[Charter], text: str) -> str:
    name = as_name(text)
    if named(others, name):
        raise Refusal("This server already has a campaign called {}. Choose another name.", name)
    return name


def _amend(table: Table, **changes: Any) -> None:
    table.undoable = False
    table.set_rights(charter=replace(table.campaign.charter, **changes))
