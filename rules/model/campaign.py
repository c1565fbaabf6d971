"""A campaign at one moment. Nothing here is ever changed in place, its dicts included."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Generic

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from typing_extensions import TypeVar

from rules import limits
from rules.limits import Name, Note, ShortText, Tally
from rules.model.ruleset import RuleContext, Ruleset, Source
from rules.model.secrets import hide_sources, source_of
from rules.parsing.links import ImageLink
from rules.parsing.names import normalize

S = TypeVar("S", default=Any)
T = TypeVar("T", default=Any)
Options = TypeVar("Options", default=Any)
D = TypeVar("D", default=Any)

SETUP = 0
PARTY = 1


class Entity(Struct, frozen=True, kw_only=True):
    """A part of a campaign that undo can restore. It holds no person's id."""

    id: Tally
    """Unique in the campaign, and never used again."""
    version: Tally = 0
    """The journal entry that made the entity what it is."""


class OwnRow(Struct, frozen=True):
    """A GM's own words for a row of one of the game's tables. What is empty is as the game has it."""

    key: Name
    name: Name = ""
    text: ShortText = ""


class Setup(Entity, Generic[Options], frozen=True, kw_only=True, tag="Setup"):
    settings: Options
    rows: tuple[OwnRow, ...] = ()


class PendingCheck(Struct, Generic[T], frozen=True):
    check: T = field(name="test")
    call: Tally
    """A call has the number of the journal entry that started it."""
    channel: int | None
    blind: bool = False
    """Whether only GMs are to learn how it goes."""


class Blind(Struct, Generic[S], frozen=True):
    """What players know of a character who has made a blind roll, until a GM reveals it.

    Later results would give that one away, so all of them are kept back with it.
    """

    since: Tally
    """The entry of the first blind roll."""
    sheet: S
    """The sheet as it was before that roll."""


class SheetNote(Struct, frozen=True):
    """A condition or remark that a GM has put on a sheet. No rule reads it."""

    name: Name
    text: ShortText = ""
    gms_only: bool = False
    until_scene_ends: bool = False


SheetNotes = Annotated[tuple[SheetNote, ...], Meta(max_length=limits.SHEET_NOTES)]


class Character(Entity, Generic[S, T], frozen=True, kw_only=True, dict=True, tag="Character"):
    name: Name
    sheet: S
    scene: Tally | None = None
    """None is the bench."""
    quiet_rounds: Tally = 0
    """All the rounds that have moved only the sheet's clock. They make no new version, and an undo keeps them."""
    unseen: bool = False
    """Whether it is a GM's own character who has not yet been brought into play. Players learn nothing of them."""
    owed: Annotated[tuple[PendingCheck[T], ...], Meta(max_length=limits.TESTS_OWED)] = ()
    notes: SheetNotes = ()
    away: bool = False
    """Whether their player is away. No call asks them, and no source reaches them once they owe nothing."""
    blind: Blind[S] | None = None

    @property
    def rolls_blind(self) -> bool:
        return self.blind is not None or any(owed.blind for owed in self.owed)

    def for_players(self, hidden_names: frozenset[str]) -> "Character[S, T]":
        """Return the character without GMs' own notes and blind results, and with these sources hidden."""
        # Each public card asks this of every character, so the last result is kept.
        names, view = vars(self).get("last_for_players", (None, None))
        if names != hidden_names:
            public = tuple(note for note in self.notes if not note.gms_only)
            view = self if public == self.notes else replace(self, notes=public)
            if self.blind:
                view = replace(view, sheet=self.blind.sheet)
            view = hide_sources(view, hidden_names)
            vars(self)["last_for_players"] = hidden_names, None if view is self else view
        return view or self


class Scene(Entity, Generic[D], frozen=True, kw_only=True, tag="Scene"):
    channel: int | None
    parent: int | None = None
    """The channel above, if the scene is in a thread."""
    turn: Tally = 1
    turn_entry: Tally = field(default=0, name="beat")
    """The entry that began this turn. Unlike the turn's number, it never comes round again."""
    first_entry: Tally = 0
    """The entry with which the scene began."""
    sources: Annotated[tuple[Source[D], ...], Meta(max_length=limits.SOURCES_IN_A_SCENE)] = ()


class KnownSource(Entity, Generic[D], frozen=True, kw_only=True, tag="Known"):
    """A source that the campaign has met before, or a threat that was unleashed hidden."""

    source_field: ClassVar = "name"
    secret_fields: ClassVar = ("name",)

    name: Name
    detail: D | None
    """None for a threat that is only a roll, and does not stay in a scene."""
    hidden: bool = False


class Threat(Entity, Generic[Options], frozen=True, kw_only=True, tag="Threat"):
    """A creature, place or event in the GM's bestiary."""

    name: Name
    options: Options
    """The game's own part: the options of the call or aura that it becomes."""
    notes: Note = ""
    read_aloud: Note = ""
    keep_hidden: bool = False
    """Whether its name is kept from the players when it is unleashed."""
    image: ImageLink = ""


class Tombstone(Entity, frozen=True, kw_only=True, tag="Gone"):
    """Marks a removed entity, so that its id stays taken and the log can still name it."""

    name: Name = ""
    hidden: bool = False
    """A hidden source's name stays a secret, even if meeting it was undone."""

    @classmethod
    def of(cls, entity: Entity) -> "Tombstone":
        return cls(id=entity.id, name=getattr(entity, "name", ""), hidden=getattr(entity, "hidden", False))


class Ownership(Struct, frozen=True):
    """The user who owns a character, and whether it is their default one."""

    person: int
    active: bool = False


class Board(Struct, frozen=True):
    """Where the message is that shows the party as it stands."""

    channel: int
    message: int
    trouble: str | None = None
    """Why it is no longer kept current, until a GM has been told."""


class Deadline(Struct, frozen=True):
    """The real time by which a call's rolls are due. Times are Unix seconds."""

    due: int
    remind_at: int | None
    """None once the reminder is sent."""
    paused_at: int | None = None

    @property
    def wake(self) -> int | None:
        """When something is next to be done."""
        return None if self.paused_at else self.remind_at or self.due


class CampaignInfo(Struct, frozen=True, kw_only=True):
    """A campaign's name, game, GMs and channels, which can be read without loading the rest."""

    id: int
    guild: int
    name: str
    ruleset: str
    founder: int | None
    gms: frozenset[int] = frozenset()
    gm_roles: frozenset[int] = frozenset()
    channels: frozenset[int] = frozenset()


class Campaign(Struct, frozen=True, kw_only=True):
    info: CampaignInfo
    ruleset: Ruleset
    setup: Setup
    characters: dict[int, Character] = {}
    scenes: dict[int, Scene] = {}
    known: dict[int, KnownSource] = {}
    threats: dict[int, Threat] = {}
    tombstones: dict[int, Tombstone] = {}
    owners: dict[int, Ownership] = {}
    pauses: dict[int, int] = {}
    """For each paused scene, the entry that paused it."""
    deadlines: dict[int, Deadline] = {}
    """By call."""
    board: Board | None = None
    entries: int = 0
    last_id: int = PARTY
    card_urls: dict[int, str] = {}
    """A link to each card on which something waits, by entry. It is filled in only to draw those links."""
    hidden_names: frozenset[str] = frozenset()
    """The normalized names of the sources that are hidden from players. `with_entities` keeps it current."""
    secrets_hidden: bool = False
    """Whether this is what `for_players` returned."""
    reader: int | None = None
    """The one player for whom it did, if it was not for all of them."""

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def settings(self) -> Any:
        return self.setup.settings

    def entity(self, entity_id: int) -> Entity | None:
        if entity_id == SETUP:
            return self.setup
        return (
            self.characters.get(entity_id)
            or self.scenes.get(entity_id)
            or self.known.get(entity_id)
            or self.threats.get(entity_id)
            or self.tombstones.get(entity_id)
        )

    def with_entities(self, entities: Iterable[Entity]) -> "Campaign":
        """Return this campaign with these entities in place of any that have their ids."""
        collections: dict[str, dict[int, Any]] = {}
        setup, last_id = self.setup, self.last_id
        for entity in entities:
            if isinstance(entity, Setup):
                setup = entity
                continue
            old = self.entity(entity.id) if entity.id <= self.last_id else None
            for name in {_COLLECTIONS[type(entity)], _COLLECTIONS[type(old or entity)]} - collections.keys():
                collections[name] = getattr(self, name).copy()
            if old and type(old) is not type(entity):
                del collections[_COLLECTIONS[type(old)]][entity.id]
            collections[_COLLECTIONS[type(entity)]][entity.id] = entity
            last_id = max(last_id, entity.id)
        ruleset = self.ruleset.configured(setup.settings)
        campaign = replace(self, ruleset=ruleset, setup=setup, last_id=last_id, **collections)
        if collections.keys() <= {"characters"}:
            return campaign
        return replace(campaign, hidden_names=campaign._find_hidden())

    def for_players(self, reader: int | None = None) -> "Campaign":
        """Return the campaign as players may know it: without unseen characters, and with hidden sources hidden."""
        if self.secrets_hidden:
            return replace(self, reader=reader)
        names = self.hidden_names
        if not names and not any(c.unseen or c.notes or c.blind for c in self.characters.values()):
            return replace(self, known={}, threats={}, secrets_hidden=True, reader=reader)
        characters = {i: c.for_players(names) for i, c in self.characters.items() if not c.unseen}
        scenes = {i: hide_sources(scene, names) for i, scene in self.scenes.items()}
        # An undo can make someone unseen again, and the cards that told of them still need their name.
        tombstones = self.tombstones | {i: Tombstone.of(c) for i, c in self.characters.items() if c.unseen}
        return replace(
            self,
            characters=characters,
            scenes=scenes,
            known={},
            threats={},
            tombstones=tombstones,
            secrets_hidden=True,
            reader=reader,
        )

    def shows_numbers(self, character: int) -> bool:
        """Whether the reader of this view of the campaign may be shown a character's numbers."""
        return not self.secrets_hidden or self.player_knows_numbers(self.reader, character)

    def player_knows_numbers(self, player: int | None, character: int) -> bool:
        """Whether the settings let a player, or with None all of them, know a character's numbers."""
        shown: str = self.settings.show_numbers
        return shown == "everyone" or (shown == "owner" and player is not None and self.owner_of(character) == player)

    def is_blind(self, character: int, entry: int) -> bool:
        """Whether a character's results in an entry are still waiting for a GM to reveal them."""
        found = self.characters.get(character)
        return found is not None and found.blind is not None and found.blind.since <= entry

    def due_checks(self, character: Character) -> list[PendingCheck]:
        """Return a character's waiting checks, without those that wait only to keep a blind result from the players."""
        context = self.rule_context(character)
        return [owed for owed in character.owed if self.ruleset.due(character.sheet, context, owed.check)]

    def hides_stakes(self, check: object) -> bool:
        """Whether a check is against a hidden threat, so that players are not told what failing it could cost."""
        return normalize(source_of(check)) in self.hidden_names

    def shows_target(self, character: int, check: object) -> bool:
        """Whether the reader of this view may be shown what a character needs for a check, and the chance of it."""
        if self.secrets_hidden and self.ruleset.target_tells_of_source and self.hides_stakes(check):
            return False
        return self.shows_numbers(character)

    def name_of(self, character: int) -> str:
        """Return a character's name, also after their deletion. It is empty once they have been erased."""
        entity = self.characters.get(character) or self.tombstones.get(character)
        return entity.name if entity else ""

    def owner_of(self, character: int) -> int | None:
        ownership = self.owners.get(character)
        return ownership.person if ownership else None

    def owned_by(self, person: int) -> list[Character]:
        characters = self.characters
        return [characters[i] for i, ownership in self.owners.items() if ownership.person == person and i in characters]

    def active_for(self, person: int) -> Character | None:
        """The character they chose. If that one is lost or gone, another: first those in a scene, oldest first."""
        lost = self.ruleset.lost
        owned = self.owned_by(person)
        return min(
            owned, key=lambda c: (lost(c.sheet), not self.owners[c.id].active, c.scene is None, c.id), default=None
        )

    @property
    def groups(self) -> list[Scene]:
        """The scenes that have split off from the party's."""
        return [scene for scene in self.scenes.values() if scene.id != PARTY]

    def scene_in(self, channel: int | None) -> Scene | None:
        return next((scene for scene in self.scenes.values() if scene.channel == channel), None)

    def nearest_scene(self, channel: int | None) -> Scene:
        """Return the channel's scene, or else the party's."""
        return self.scene_in(channel) or self.scenes[PARTY]

    def turn_in(self, channel: int | None) -> tuple[int, int]:
        """Return a value that changes whenever a turn or a scene ends in the channel's nearest scene."""
        scene = self.nearest_scene(channel)
        return scene.id, scene.turn_entry

    def members(self, scene: int | None) -> list[Character]:
        """Everyone in a scene, or on the bench, oldest first."""
        return sorted((c for c in self.characters.values() if c.scene == scene), key=lambda c: c.id)

    def is_paused(self, character: Character, channel: int | None) -> bool:
        """Return whether the character's scene is paused, or the scene in the channel where they would act.

        The bench stops with the party.
        """
        return any(
            scene == (character.scene or PARTY) or self.scenes[scene].channel == channel
            for scene in self.pauses
            if scene in self.scenes
        )

    def living(self, characters: Iterable[Character]) -> list[Character]:
        return [character for character in characters if not self.ruleset.lost(character.sheet)]

    def present(self, scene: int) -> list[Character]:
        """Return those in a scene who are neither lost nor away."""
        return [character for character in self.living(self.members(scene)) if not character.away]

    def open_calls(self) -> dict[int, int | None]:
        """Return the channel of each call on which someone still has to roll."""
        return {owed.call: owed.channel for character in self.characters.values() for owed in character.owed}

    def owing(self, call: int) -> list[Character]:
        return [c for c in self.characters.values() if c.owed and any(owed.call == call for owed in c.owed)]

    def rule_context(self, character: Character, *, closing: bool = False) -> RuleContext:
        out_of_reach = character.away and not character.owed
        present = () if character.scene is None or out_of_reach else self.scenes[character.scene].sources
        return RuleContext(self.setup.settings, tuple(s for s in present if s.reaches(character.id)), closing)

    def strain(self, character: Character) -> float:
        return self.ruleset.strain(character.sheet, self.settings)

    def has_turn_effects(self, scene: Scene) -> bool:
        """Whether a next turn in this scene would do anything."""
        return bool(scene.sources) or any(
            self.ruleset.has_turn_effects(c.sheet, self.rule_context(c)) for c in self.living(self.members(scene.id))
        )

    def _find_hidden(self) -> frozenset[str]:
        undone = {normalize(tombstone.name) for tombstone in self.tombstones.values() if tombstone.hidden}
        if undone:
            undone -= {normalize(known.name) for known in self.known.values()}
        present = (source for scene in self.scenes.values() for source in scene.sources)
        sources: list[Source | KnownSource] = [*present, *self.known.values()]
        return frozenset(undone.union(normalize(source.name) for source in sources if source.hidden))


_COLLECTIONS: dict[type[Entity], str] = {
    Character: "characters",
    Scene: "scenes",
    KnownSource: "known",
    Threat: "threats",
    Tombstone: "tombstones",
}
