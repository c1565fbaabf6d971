"""A campaign at one moment. Nothing here is ever changed in place, its dicts included."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic

from msgspec import Meta, Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules import limits
from rules.limits import Name, Tally
from rules.ruleset import Around, Ruleset, Source

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
Options = TypeVar("Options", default=Any)
D = TypeVar("D", default=Any)

SETUP = 0
PARTY = 1


class Piece(Struct, frozen=True, kw_only=True):
    """A part of a campaign that undo can restore. It holds no person's id."""

    id: Tally
    """Unique in the campaign, and never used again."""
    version: Tally = 0
    """The journal entry that made the piece what it is."""


class Setup(Piece, Generic[Options], frozen=True, kw_only=True, tag="Setup"):
    settings: Options


class Owed(Struct, Generic[T], frozen=True):
    test: T
    call: Tally
    """A call has the number of the journal entry that started it."""
    channel: int | None


class Character(Piece, Generic[S, T], frozen=True, kw_only=True, tag="Character"):
    name: Name
    sheet: S
    scene: Tally | None = None
    """None is the bench."""
    owed: Annotated[tuple[Owed[T], ...], Meta(max_length=limits.TESTS_OWED)] = ()


class Scene(Piece, Generic[D], frozen=True, kw_only=True, tag="Scene"):
    channel: int | None
    parent: int | None = None
    """The channel above, if the scene is in a thread."""
    turn: Tally = 1
    beat: Tally = 0
    """The entry that began this turn. Unlike the turn's number, it never comes round again."""
    sources: Annotated[tuple[Source[D], ...], Meta(max_length=limits.SOURCES_IN_A_SCENE)] = ()


class Known(Piece, Generic[D], frozen=True, kw_only=True, tag="Known"):
    """A source that the campaign has met before."""

    name: Name
    detail: D
    hidden: bool = False


class Gone(Piece, frozen=True, kw_only=True, tag="Gone"):
    """Stands where a piece was removed, so that its id stays taken and the log can still name it."""

    name: Name = ""
    hidden: bool = False
    """A hidden source's name stays a secret, even if meeting it was undone."""

    @classmethod
    def of(cls, piece: Piece) -> "Gone":
        return cls(id=piece.id, name=getattr(piece, "name", ""), hidden=getattr(piece, "hidden", False))


class Seat(Struct, frozen=True):
    """Whose a character is."""

    person: int
    active: bool = False


class Board(Struct, frozen=True):
    """Where the message is that shows the party as it stands."""

    channel: int
    message: int
    trouble: str | None = None
    """Why it is no longer kept current, until a GM has been told."""


class Charter(Struct, frozen=True, kw_only=True):
    """What a server knows of a campaign without opening it."""

    id: int
    guild: int
    name: str
    ruleset: str
    founder: int | None
    gms: frozenset[int] = frozenset()
    gm_roles: frozenset[int] = frozenset()
    channels: frozenset[int] = frozenset()


class Campaign(Struct, frozen=True, kw_only=True):
    charter: Charter
    ruleset: Ruleset
    setup: Setup
    characters: dict[int, Character] = {}
    scenes: dict[int, Scene] = {}
    known: dict[int, Known] = {}
    gone: dict[int, Gone] = {}
    seats: dict[int, Seat] = {}
    pauses: dict[int, int] = {}
    """For each paused scene, the entry that paused it."""
    board: Board | None = None
    entries: int = 0
    last_id: int = PARTY

    @property
    def id(self) -> int:
        return self.charter.id

    @property
    def settings(self) -> Any:
        return self.setup.settings

    def piece(self, piece_id: int) -> Piece | None:
        if piece_id == SETUP:
            return self.setup
        return (
            self.characters.get(piece_id)
            or self.scenes.get(piece_id)
            or self.known.get(piece_id)
            or self.gone.get(piece_id)
        )

    def holding(self, pieces: Iterable[Piece]) -> "Campaign":
        """This campaign, with these pieces in place of any that have their ids."""
        shelves: dict[str, dict[int, Any]] = {}
        setup, last_id = self.setup, self.last_id
        for piece in pieces:
            if isinstance(piece, Setup):
                setup = piece
                continue
            old = self.piece(piece.id) if piece.id <= self.last_id else None
            for name in {_SHELVES[type(piece)], _SHELVES[type(old or piece)]} - shelves.keys():
                shelves[name] = getattr(self, name).copy()
            if old and type(old) is not type(piece):
                del shelves[_SHELVES[type(old)]][piece.id]
            shelves[_SHELVES[type(piece)]][piece.id] = piece
            last_id = max(last_id, piece.id)
        return replace(self, setup=setup, last_id=last_id, **shelves)

    def name_of(self, character: int) -> str:
        piece = self.characters.get(character) or self.gone.get(character)
        return (piece and piece.name) or "An erased character"

    def owner_of(self, character: int) -> int | None:
        seat = self.seats.get(character)
        return seat.person if seat else None

    def owned_by(self, person: int) -> list[Character]:
        characters = self.characters
        return [characters[i] for i, seat in self.seats.items() if seat.person == person and i in characters]

    def active_for(self, person: int) -> Character | None:
        """The character they chose. If that one is lost or gone, another: first those in a scene, oldest first."""
        lost = self.ruleset.lost
        owned = self.owned_by(person)
        return min(
            owned, key=lambda c: (lost(c.sheet), not self.seats[c.id].active, c.scene is None, c.id), default=None
        )

    def scene_in(self, channel: int | None) -> Scene | None:
        return next((scene for scene in self.scenes.values() if scene.channel == channel), None)

    def members(self, scene: int | None) -> list[Character]:
        """Everyone in a scene, or on the bench, oldest first."""
        return sorted((c for c in self.characters.values() if c.scene == scene), key=lambda c: c.id)

    def living(self, characters: Iterable[Character]) -> list[Character]:
        return [character for character in characters if not self.ruleset.lost(character.sheet)]

    def owing(self, call: int) -> list[Character]:
        return [c for c in self.characters.values() if c.owed and any(owed.call == call for owed in c.owed)]

    def around(self, character: Character, *, closing: bool = False) -> Around:
        present = () if character.scene is None else self.scenes[character.scene].sources
        sources = [replace(s, name="") if s.hidden else s for s in present if s.reaches(character.id)]
        return Around(self.setup.settings, tuple(sources), closing)

    def recurs(self, scene: Scene) -> bool:
        """Whether a next turn in this scene would do anything."""
        return any(self.ruleset.recurs(c.sheet, self.around(c)) for c in self.living(self.members(scene.id)))


_SHELVES: dict[type[Piece], str] = {Character: "characters", Scene: "scenes", Known: "known", Gone: "gone"}
