"""Starting a campaign, and changing its name, its GMs, its channels and its settings."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from rules import limits
from rules.actions import party
from rules.model.campaign import PARTY, SETUP, Campaign, CampaignInfo, Scene, Setup
from rules.model.edits import amend
from rules.model.events import CampaignCreated, ChannelChanged, GmChanged, Renamed
from rules.model.ruleset import Ruleset, Step
from rules.model.transaction import Transaction
from rules.parsing.durations import parse_deadline
from rules.parsing.fields import Field, fields_of
from rules.parsing.names import find, named, parse_name
from rules.refusal import N_, Refusal


def draft(
    others: Collection[CampaignInfo], ruleset: Ruleset, name: str, *, campaign_id: int, guild: int, founder: int
) -> Campaign:
    """Return an empty campaign beside the server's others, for `start` to fill."""
    if len(others) >= limits.CAMPAIGNS:
        raise Refusal("A server holds {limit} campaigns at most. /campaign delete makes room.", limit=limits.CAMPAIGNS)
    if sum(other.founder == founder for other in others) >= limits.CAMPAIGNS_BY_ONE_PERSON:
        raise Refusal(
            "One person can make {limit} campaigns at most on a server. /campaign delete makes room.",
            limit=limits.CAMPAIGNS_BY_ONE_PERSON,
        )
    name = _free_name(others, name)
    info = CampaignInfo(id=campaign_id, guild=guild, name=name, ruleset=ruleset.stored_key, founder=founder)
    return Campaign(info=info, ruleset=ruleset, setup=Setup(id=SETUP, settings=ruleset.new_settings()))


def start(tx: Transaction, parent: int | None) -> None:
    """Make the founder the GM, and start the party's scene in the transaction's channel."""
    info = tx.campaign.info
    _change_info(tx, gms=frozenset({info.founder}), channels=frozenset({tx.channel}))
    tx.put(tx.campaign.setup)
    tx.put(Scene(id=PARTY, channel=tx.channel, parent=parent, turn_entry=tx.number))
    tx.record(CampaignCreated(info.name, imported=tx.before.entries > 0))


def rename(tx: Transaction, others: Collection[CampaignInfo], name: str) -> None:
    info = tx.campaign.info
    name = _free_name([other for other in others if other.id != info.id], name)
    _change_info(tx, name=name)
    tx.record(Renamed(info.name, name))


def add_channel(tx: Transaction) -> None:
    _change_info(tx, channels=tx.campaign.info.channels | {tx.channel})
    tx.record(ChannelChanged(added=True))


def add_forum(tx: Transaction, forum: int) -> None:
    """Play in every post of a forum. The transaction's own post then needs no binding of its own."""
    _change_info(tx, channels=tx.campaign.info.channels - {tx.channel} | {forum})
    tx.record(ChannelChanged(added=True, forum=True))


def drop_channel(tx: Transaction, channel: int, *, forum: bool = False) -> None:
    """Stop playing in a channel. Groups that were there, or in its threads, return to the party."""
    _change_info(tx, channels=tx.campaign.info.channels - {channel})
    tx.record(ChannelChanged(added=False, forum=forum))
    groups = party.groups_under(tx.campaign, channel)
    # Losing its channel does not end a group's pause: the pause goes with them.
    returning = {group.id for group in groups}
    tx.update_campaign(pauses={PARTY if s in returning else s: entry for s, entry in tx.campaign.pauses.items()})
    party.rejoin(tx, groups)


def set_gm(tx: Transaction, holder: int, *, role: bool, add: bool) -> None:
    info = tx.campaign.info
    holders = info.gm_roles if role else info.gms
    if (holder in holders) == add:
        raise Refusal(
            N_("They are already a GM of {campaign}.") if add else N_("They are not a GM of {campaign}."),
            campaign=info.name,
        )
    count = len(info.gms) + len(info.gm_roles)
    if add and count >= limits.GMS:
        raise Refusal("A campaign has {limit} GMs at most. To have more, make a Discord role the GM.", limit=limits.GMS)
    if not add and count == 1:
        raise Refusal("A campaign needs a GM. Add another with /campaign gm first.")
    _change_info(tx, **{"gm_roles" if role else "gms": holders ^ {holder}})
    tx.subject = None if role else holder
    tx.record(GmChanged(add, holder if role else None))


def drop_gm_roles(tx: Transaction, deleted: Collection[int]) -> None:
    """Forget roles that the server has deleted, even if that leaves no GM."""
    for role in sorted(tx.campaign.info.gm_roles.intersection(deleted)):
        _change_info(tx, gm_roles=tx.campaign.info.gm_roles - {role})
        tx.record(GmChanged(added=False, role=role))


def find_setting(campaign: Campaign, typed: str) -> Field:
    name = typed.strip().replace("_", "-").replace(" ", "-")
    return find(fields_of(campaign.ruleset.setting_fields), name, N_("There is no setting called “{name}”."))


def change_setting(tx: Transaction, name: str, text: str) -> None:
    setup = tx.campaign.setup
    field = find_setting(tx.campaign, name)
    parse = parse_deadline if field.attribute == "deadline" else field.parse
    value = field.default if text.strip().lower() == "default" else parse(text)
    settings, edits = amend(tx.ruleset.unpack(setup.settings), **{field.attribute: value})
    if not edits:
        raise Refusal("The setting {setting} already has that value.", setting=field.name)
    if settings.show_numbers == "gms" and not tx.ruleset.can_hide_own_numbers:
        raise Refusal(
            "In this game players need to know their own numbers. Choose `owner` to hide them from the other players."
        )
    tx.put(replace(setup, settings=tx.ruleset.pack(settings)))
    tx.record(edits[0])
    for character in tx.before.characters.values():
        tx.apply_step(character, Step(character.sheet))  # drops the owed checks whose cause the setting has removed


def _free_name(others: Collection[CampaignInfo], text: str) -> str:
    name = parse_name(text)
    if named(others, name):
        raise Refusal("This server already has a campaign called {name}. Choose another name.", name=name)
    return name


def _change_info(tx: Transaction, **changes: Any) -> None:
    tx.undoable = False
    tx.update_campaign(info=replace(tx.campaign.info, **changes))
