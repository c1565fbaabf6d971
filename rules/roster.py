"""The characters of a campaign, and whose they are."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules import calls, limits, party
from rules.campaign import PARTY, Campaign, Character, Gone, Seat
from rules.events import Chosen, Created, Deleted, Given, Renamed
from rules.names import as_name, named
from rules.refusal import Refusal
from rules.table import Table


class Owner(Struct, frozen=True):
    person: int
    gm: bool


def create(table: Table, name: str, sheet: Any, owner: Owner) -> Character:
    """A player's first character in play starts in the party. Spares and a GM's own start on the bench."""
    campaign = table.campaign
    name = free_name(campaign, name)
    require_room(campaign)
    _require_seat(campaign, owner)
    first = _needs_character(campaign, owner.person)
    joins = first and not owner.gm and party.room_in(campaign, PARTY) > 0
    character = Character(id=table.new_id(), name=name, sheet=sheet, scene=PARTY if joins else None)
    table.put(character)
    _seat(table, character, owner.person, active=first)
    table.note(Created(benched=not joins), character)
    return character


def rename(table: Table, character: Character, name: str) -> None:
    name = free_name(table.campaign, name, character)
    table.put(replace(character, name=name))
    table.note(Renamed(character.name, name), character)


def delete(table: Table, character: Character) -> None:
    """The seat stays, so that an undo gives the character back to the same person."""
    calls.drop(table, character, lambda owed: True)
    table.note(Deleted(), character)
    table.put(Gone.of(character))


def give(table: Table, character: Character, owner: Owner) -> None:
    if table.campaign.owner_of(character.id) == owner.person:
        raise Refusal("{} already belongs to them.", character.name)
    _require_seat(table.campaign, owner)
    _seat(table, character, owner.person, active=_needs_character(table.campaign, owner.person))
    table.undoable, table.subject = False, owner.person
    table.note(Given(benched=character.scene is None), character)


def choose(table: Table, character: Character, owner: int) -> None:
    if table.campaign.owner_of(character.id) != owner:
        raise Refusal("{} is not yours. /character give changes whose a character is.", character.name)
    _seat(table, character, owner, active=True)
    table.undoable = False
    table.note(Chosen(benched=character.scene is None), character)


def free_name(campaign: Campaign, text: str, keeper: Character | None = None) -> str:
    name = as_name(text, listable=True)
    other = named(campaign.characters.values(), name)
    if other and (keeper is None or other.id != keeper.id):
        raise Refusal("This campaign already has a character called {}. Choose another name.", other.name)
    return name


def require_room(campaign: Campaign) -> None:
    if len(campaign.characters) >= limits.CHARACTERS:
        raise Refusal("A campaign holds {} characters at most. /character delete makes room.", limits.CHARACTERS)


def _require_seat(campaign: Campaign, owner: Owner) -> None:
    if not owner.gm and len(campaign.owned_by(owner.person)) >= limits.CHARACTERS_OF_ONE_PLAYER:
        raise Refusal(
            "A player has {} characters at most in a campaign. /character delete makes room.",
            limits.CHARACTERS_OF_ONE_PLAYER,
        )


def _needs_character(campaign: Campaign, owner: int) -> bool:
    """Whether they have nobody to play: no character, or only spares left on the bench after a loss."""
    living = campaign.living(campaign.owned_by(owner))
    return not any(character.scene is not None or campaign.seats[character.id].active for character in living)


def _seat(table: Table, character: Character, owner: int, *, active: bool) -> None:
    seats = dict(table.campaign.seats)
    if active:
        seats.update({i: Seat(owner) for i, seat in seats.items() if seat.person == owner and seat.active})
    seats[character.id] = Seat(owner, active)
    table.set_rights(seats=seats)
