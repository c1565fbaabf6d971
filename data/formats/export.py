"""A campaign as a JSON file. It holds no id of a person, a role, a channel or a server, and no journal."""

from typing import Annotated, Any, Generic

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules import limits
from rules.limits import Name, Note
from rules.model.campaign import PARTY, Campaign, Character, OwnRow, SheetNotes
from rules.model.ruleset import Ruleset, Source
from rules.parsing.links import ImageLink
from rules.refusal import Refusal

FORMAT = "dismay-campaign"
VERSION = 3

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
Options = TypeVar("Options", default=Any)
D = TypeVar("D", default=Any)
ThreatOptions = TypeVar("ThreatOptions", default=Any)

Serial = Annotated[int, Meta(ge=1, le=10**9)]
"""A number that play goes on counting up from, so it stays far below what can be stored."""


class Preamble(Struct):
    """The keys that every version of the format has, for telling what a file is."""

    format: Any = None
    version: Any = None
    ruleset: Any = None


class SavedCharacter(Struct, Generic[S, T], frozen=True):
    id: Serial
    name: str
    scene: Serial | None
    sheet: S
    owed: Annotated[tuple[T, ...], Meta(max_length=limits.TESTS_OWED)] = ()
    unseen: bool = False
    notes: SheetNotes = ()
    away: bool = False
    known_sheet: S | None = None
    """The sheet as players know it, while a blind roll is waiting to be made or revealed."""


class SavedScene(Struct, Generic[D], frozen=True):
    id: Serial
    turn: Serial = 1
    sources: Annotated[tuple[Source[D], ...], Meta(max_length=limits.SOURCES_IN_A_SCENE)] = ()


class SavedSource(Struct, Generic[D], frozen=True):
    id: Serial
    name: Name
    detail: D | None
    hidden: bool = False


class SavedThreat(Struct, Generic[ThreatOptions], frozen=True):
    id: Serial
    name: Name
    options: ThreatOptions
    notes: Note = ""
    read_aloud: Note = ""
    hidden: bool = False
    image: ImageLink = ""


class Export(Struct, Generic[S, T, Options, D, ThreatOptions], frozen=True):
    format: str
    version: int
    ruleset: str
    name: str
    entries: Serial
    """How long the journal was. Sources and parts of sheets are known by entry numbers, which must not recur."""
    settings: Options
    characters: Annotated[tuple[SavedCharacter[S, T], ...], Meta(max_length=limits.CHARACTERS)]
    scenes: Annotated[tuple[SavedScene[D], ...], Meta(max_length=limits.CHARACTERS + 1)]
    known: Annotated[tuple[SavedSource[D], ...], Meta(max_length=limits.SOURCES_REMEMBERED)] = ()
    threats: Annotated[tuple[SavedThreat[ThreatOptions], ...], Meta(max_length=limits.THREATS)] = ()
    rows: tuple[OwnRow, ...] = ()


def export_type(ruleset: Ruleset) -> Any:
    """Return the type that a game's export is decoded as."""
    generic: Any = Export
    return generic[ruleset.sheet, ruleset.checks, ruleset.settings, ruleset.detail, ruleset.threat]


def export_of(campaign: Campaign) -> Export:
    """Return what a campaign exports. Empty groups are left out, and so are deleted characters in a source's reach."""
    present = frozenset(campaign.characters)
    occupied = {PARTY, *(character.scene for character in campaign.characters.values())}
    return Export(
        format=FORMAT,
        version=VERSION,
        ruleset=campaign.ruleset.stored_key,
        name=campaign.info.name,
        entries=campaign.entries,
        settings=campaign.settings,
        characters=tuple(_saved(character) for _, character in sorted(campaign.characters.items())),
        scenes=tuple(
            SavedScene(scene.id, scene.turn, tuple(_limit_reach(source, present) for source in scene.sources))
            for _, scene in sorted(campaign.scenes.items())
            if scene.id in occupied
        ),
        rows=campaign.setup.rows,
        known=tuple(SavedSource(k.id, k.name, k.detail, k.hidden) for _, k in sorted(campaign.known.items())),
        threats=tuple(
            SavedThreat(t.id, t.name, t.options, t.notes, t.read_aloud, t.keep_hidden, t.image)
            for _, t in sorted(campaign.threats.items())
        ),
    )


def write_campaign(campaign: Campaign, size: int) -> bytes:
    """Return the campaign as JSON, indented if that fits in `size` bytes."""
    compact = msgspec.json.encode(export_of(campaign), order="deterministic")
    for body in (msgspec.json.format(compact) + b"\n", compact):
        if len(body) <= size:
            return body
    raise Refusal(
        "This campaign comes to over {megabytes} MB, which is the limit for a file. Delete some characters with "
        "/character delete, export, and bring them back with /undo.",
        megabytes=size // 2**20,
    )


def _saved(character: Character) -> SavedCharacter:
    known = character.blind.sheet if character.blind else character.sheet
    return SavedCharacter(
        id=character.id,
        name=character.name,
        scene=character.scene,
        sheet=character.sheet,
        owed=tuple(owed.check for owed in character.owed),
        unseen=character.unseen,
        notes=character.notes,
        away=character.away,
        known_sheet=known if character.rolls_blind else None,
    )


def _limit_reach(source: Source, present: frozenset[int]) -> Source:
    return replace(source, only=None if source.only is None else source.only & present, spared=source.spared & present)
