"""Reading each character's story from the journal. This runs in the worker process."""

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct, field

from data.records.history import entries_of
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience, CheckRolled, CommonEvent, Event, StillOwed
from rules.model.journal import Entry, Fact, Viewer

MOST_TURNING_POINTS = 4


class Story(Struct, frozen=True):
    """What happened to one character."""

    name: str
    character: int
    turning_points: list[Event]
    """The last few, oldest first."""
    earlier: int
    """How many more came before those."""
    strain: dict[int, float]
    """After each entry that changed it. Entry 0 stands for the start."""
    turned_at: set[int]
    """The entries with a turning point."""

    @property
    def last_strain(self) -> float:
        return self.strain[max(self.strain)]


class _Step(Struct):
    """An entry that changed a character, and their strain before it."""

    entry: int
    before: float
    public: bool


class _Notes(Struct):
    """What has been read about one character so far."""

    events: list[Event] = field(default_factory=list)
    public: dict[int, int] = field(default_factory=dict)
    """The entry of each event that everyone may know, by the event's `id`."""
    steps: list[_Step] = field(default_factory=list)
    replaced: bool = False
    """Whether the last step is a roll that a later entry corrects or takes back."""


def read_stories(path: Path, campaign: Campaign, after: int, channels: Collection[int]) -> list[Story]:
    """Return the story of each character since an entry, as everyone in these channels saw it, hardest hit first."""
    notes: dict[int, _Notes] = defaultdict(_Notes)
    for entry in entries_of(path, campaign, snapshots=True, after=after):
        if not entry.undone and entry.undoes is None:
            _read(campaign, entry, channels, notes)
    characters = (c for c in campaign.characters.values() if c.id in notes and not c.unseen)
    stories = [story for character in characters if (story := _story(campaign, character, notes[character.id]))]
    return sorted(stories, key=lambda story: (-max(story.strain.values()), -story.last_strain, story.character))


def _read(campaign: Campaign, entry: Entry, channels: Collection[int], notes: dict[int, _Notes]) -> None:
    def seen(fact: Fact) -> Fact | None:
        channel = fact.channel or entry.channel
        alone = Entry(number=entry.number, action=entry.action, channel=entry.channel, facts=(fact,))
        return next(iter(Viewer(channel).sees(campaign, alone)), None) if channel in channels else None

    for fact in entry.standing:
        if fact.character and not isinstance(fact.event, CommonEvent):
            own, public = notes[fact.character], seen(fact)
            own.events.append((public or fact).event)
            if public:
                own.public[id(public.event)] = entry.number
    # An event that is private by its kind, such as a note for the GM, does not make the whole action a secret.
    open_kinds = [
        f for f in entry.facts if f.event.audience is Audience.EVERYONE and not isinstance(f.event, StillOwed)
    ]
    hidden = {fact.character for fact in open_kinds if not seen(fact)}
    replaced = {f.character for f in entry.facts if isinstance(f.event, CheckRolled) and f.replaced_by}
    for before in (snapshot.before for snapshot in entry.snapshots if isinstance(snapshot.before, Character)):
        own = notes[before.id]
        named = any(fact.character == before.id for fact in open_kinds)
        is_public = before.id not in hidden if named else bool(open_kinds) and not hidden and not before.unseen
        if own.replaced:  # the old result never shows: its step runs on to the end of the correction
            own.steps[-1].public &= is_public
        else:
            own.steps.append(_Step(entry.number, campaign.strain(before), is_public))
        own.replaced = before.id in replaced


def _story(campaign: Campaign, character: Character, notes: _Notes) -> Story | None:
    """Return None for a character of whom nothing was seen."""
    if not notes.public and not any(step.public for step in notes.steps):
        return None
    standing = campaign.ruleset.still_standing(notes.events)
    points = [event for event in standing if event.is_turning_point and id(event) in notes.public]
    levels = [*(step.before for step in notes.steps), campaign.strain(character)]
    level = levels[0]
    strain = {0: level}
    for step, after in zip(notes.steps, levels[1:], strict=True):
        # Public changes are added up, so that a secret one does not show in the next point either.
        if step.public and after != step.before:
            strain[step.entry] = level = after if after in (0, 1) else min(1, max(0, level + after - step.before))
    earlier = max(0, len(points) - MOST_TURNING_POINTS)
    turned_at = {notes.public[id(event)] for event in points}
    return Story(character.name, character.id, points[earlier:], earlier, strain, turned_at)
