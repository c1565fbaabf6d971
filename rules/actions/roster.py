"""The characters of a campaign, and whose they are."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.actions import calls, party, sources
from rules.model.campaign import PARTY, Campaign, Character, Ownership, Tombstone
from rules.model.edits import amend
from rules.model.events import CharacterSelected, Created, Deleted, OwnerChanged, Renamed
from rules.model.ruleset import RuleContext
from rules.model.transaction import Transaction
from rules.parsing.fields import fields_of
from rules.parsing.names import named, parse_name
from rules.refusal import N_, Refusal

NOT_YOURS = N_("{name} is not yours. /character list shows whose each character is.")


class Owner(Struct, frozen=True):
    person: int
    gm: bool


def first_sheet(campaign: Campaign, values: Mapping[str, Any]) -> Any:
    """Make a new character's sheet from the stats that were given, and any current values of a veteran."""
    ruleset = campaign.ruleset
    given = {key: value for key, value in values.items() if value is not None}
    if missing := [f.name for f in fields_of(ruleset.stats) if f.required and f.attribute not in given]:
        raise Refusal("A new character needs a value for {missing}.", missing=missing)
    stats = {key: given.pop(key) for key in ruleset.stats.__struct_fields__ if key in given}
    sheet = ruleset.new_sheet(ruleset.stats(**stats))
    if not given:
        return sheet
    sheet = ruleset.with_current_values(sheet, RuleContext(campaign.settings), given)
    return amend(sheet)[0]  # which holds it to the bounds of every field


def create(tx: Transaction, name: str, sheet: Any, owner: Owner) -> Character:
    """Add a character. A player's first joins the party. Spares go to the bench, and a GM's own are unseen there."""
    if not owner.gm:
        _take_from_unseen(tx, name)
    campaign = tx.campaign
    name = free_name(campaign, name)
    require_room(campaign)
    _require_owner_room(campaign, owner)
    first = _needs_character(campaign, owner.person)
    joins = first and not owner.gm and party.room_in(campaign, PARTY) > 0
    character = Character(id=tx.new_id(), name=name, sheet=sheet, scene=PARTY if joins else None, unseen=owner.gm)
    tx.put(character)
    _set_owner(tx, character, owner.person, active=first)
    tx.record(Created(benched=not joins), character)
    return character


def rename(tx: Transaction, character: Character, name: str) -> None:
    if not character.unseen:
        _take_from_unseen(tx, name)
    name = free_name(tx.campaign, name, character)
    tx.put(replace(character, name=name))
    tx.record(Renamed(character.name, name), character)


def delete(tx: Transaction, character: Character) -> None:
    """Delete a character. Their ownership stays, so that an undo gives the character back to the same person."""
    calls.drop(tx, character)
    tx.record(Deleted(), character)
    tx.put(Tombstone.of(character))


def give(tx: Transaction, character: Character, owner: Owner) -> None:
    if tx.campaign.owner_of(character.id) == owner.person:
        raise Refusal("{name} already belongs to them.", name=character.name)
    _require_owner_room(tx.campaign, owner)
    _set_owner(tx, character, owner.person, active=_needs_character(tx.campaign, owner.person))
    if not owner.gm:
        calls.bring_into_view(tx, character)
    tx.undoable, tx.subject = False, owner.person
    tx.record(OwnerChanged(benched=character.scene is None), character)


def choose(tx: Transaction, character: Character, owner: int) -> None:
    if tx.campaign.owner_of(character.id) != owner:
        raise Refusal(NOT_YOURS, name=character.name)
    _set_owner(tx, character, owner, active=True)
    tx.undoable = False
    tx.record(CharacterSelected(benched=character.scene is None), character)


def free_name(campaign: Campaign, text: str, keeper: Character | None = None) -> str:
    name = parse_name(text, listable=True)
    other = named(campaign.characters.values(), name)
    if other and (keeper is None or other.id != keeper.id):
        raise Refusal("This campaign already has a character called {name}. Choose another name.", name=other.name)
    return name


def require_room(campaign: Campaign) -> None:
    if len(campaign.characters) >= limits.CHARACTERS:
        raise Refusal(
            "A campaign holds {limit} characters at most. /character delete makes room.", limit=limits.CHARACTERS
        )


def _take_from_unseen(tx: Transaction, text: str) -> None:
    """Free a name that a GM's unseen character has, by numbering that one. A refusal would give them away."""
    everyone = tx.campaign.characters.values()
    other = named(everyone, parse_name(text, listable=True))
    if other and other.unseen:
        tx.put(replace(other, name=sources.numbered(other.name, everyone)))


def _require_owner_room(campaign: Campaign, owner: Owner) -> None:
    if not owner.gm and len(campaign.owned_by(owner.person)) >= limits.CHARACTERS_OF_ONE_PLAYER:
        raise Refusal(
            "A player has {limit} characters at most in a campaign. /character delete makes room.",
            limit=limits.CHARACTERS_OF_ONE_PLAYER,
        )


def _needs_character(campaign: Campaign, owner: int) -> bool:
    """Return whether they have nobody to play: no character, or only spares left on the bench after a loss."""
    living = campaign.living(campaign.owned_by(owner))
    return not any(character.scene is not None or campaign.owners[character.id].active for character in living)


def _set_owner(tx: Transaction, character: Character, owner: int, *, active: bool) -> None:
    owners = dict(tx.campaign.owners)
    for number, ownership in owners.items():
        if active and ownership == Ownership(owner, active=True):
            owners[number] = Ownership(owner)
    owners[character.id] = Ownership(owner, active)
    tx.update_campaign(owners=owners)
