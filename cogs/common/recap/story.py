"""Reading each character's story from the journal. This runs in the worker process."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from cogs.core.ui.recap_text import Gauge, TurningPoint
from cogs.core.ui.renderer import Renderer
from data.records.journal import entries_of
from rules.model import events
from rules.model.call_history import only_settles
from rules.model.campaign import Campaign, Character
from rules.model.journal import Entry, Fact, Viewer
from rules.model.secrets import source_of

Gauges = Mapping[str, Gauge]


class Moment(Struct):
    """What one cause did to a character. It is one line of a recap."""

    call: int
    cause: str
    """A threat's name, a GM's reason, or nothing."""
    place: int
    """Its index in the story's `course`."""
    harm: int = 0
    relief: int = 0
    """How far the charted gauge moved toward its worst, and back."""
    turning_points: list[TurningPoint] = field(default_factory=list)

    @property
    def weight(self) -> int:
        return max((point.weight for point in self.turning_points), default=0)


class Story(Struct):
    """What happened to one character, as far as everyone knows."""

    character: int
    name: str
    start: Gauges = field(default_factory=dict)
    end: dict[str, Gauge] = field(default_factory=dict)
    course: list[Gauge] = field(default_factory=list)
    """The charted gauge at the start, and after each change."""
    moments: list[Moment] = field(default_factory=list)


class _Happening(Struct, frozen=True):
    """An event that everyone saw, and what the game makes of it."""

    reading: tuple[str, int] | None
    turning_point: TurningPoint | None
    is_edit: bool
    call: int
    """The call or action with which it all began."""
    cause: str


class _Chapter(Struct):
    """What one entry did to one character."""

    entry: int
    before: Gauges | None
    """None if it left the sheet as it was."""
    public: bool
    """Whether everyone saw all of it, so that they may know the numbers."""
    happenings: list[_Happening]
    replaced_in: int = 0
    """The entry that judged its roll again, or took it back."""


def read_stories(
    path: Path, campaign: Campaign, renderer: Renderer, after: int, channels: Collection[int]
) -> list[Story]:
    """Return the story of each character since an entry, as everyone in these channels saw it, hardest hit first."""
    reader = _JournalReader(campaign, renderer, channels)
    for entry in entries_of(path, campaign, snapshots=True, after=after):
        if not entry.undone and entry.undoes is None:
            reader.read(entry)
    stories = []
    for character in campaign.for_players().characters.values():
        now = reader.when_lost.get(character.id) or renderer.recap_text().gauges(character.sheet, campaign.settings)
        story = _Teller(Story(character.id, character.name)).tell(reader.chapters[character.id], now)
        if story.start or story.moments:
            stories.append(story)
    return sorted(stories, key=_how_hard_hit, reverse=True)


def _how_hard_hit(story: Story) -> tuple[int, int, int]:
    weight = max((moment.weight for moment in story.moments), default=0)
    return weight, sum(moment.harm for moment in story.moments), -story.character


class _JournalReader:
    """Sorts the entries, oldest first, into each character's chapters."""

    def __init__(self, campaign: Campaign, renderer: Renderer, channels: Collection[int]) -> None:
        self._campaign, self._renderer, self._channels = campaign, renderer, channels
        self._text = renderer.recap_text()
        self.chapters: dict[int, list[_Chapter]] = defaultdict(list)
        self.when_lost: dict[int, Gauges] = {}
        """Where the story of a lost character ends, if a scene's end or a rest has changed their sheet since."""
        self._causes: dict[int, str] = {}
        """By entry."""
        self._origins: dict[tuple[int, int], tuple[int, str]] = {}
        """The call and the cause behind what a card tells of a character, by card and character."""

    def read(self, entry: Entry) -> None:
        seen = [self._as_seen(entry, fact) for fact in entry.facts]
        self._note_cause(entry, [fact for fact in seen if fact])
        # An event that is private by its kind, such as a note for the GM, does not make the whole action a secret.
        open_kinds = [pair for pair in zip(entry.facts, seen, strict=True) if not _is_private_by_kind(pair[0].event)]
        named = {fact.character for fact, _public in open_kinds}
        hidden = {fact.character for fact, public in open_kinds if public is None}
        happenings: dict[int, list[_Happening]] = defaultdict(list)
        # What a new character brings with them is no part of this story.
        created = {fact.character for fact in entry.facts if isinstance(fact.event, events.Created)}
        for whole, fact in zip(entry.facts, seen, strict=True):
            if fact and fact.character and fact.character not in created and not fact.replaced_by:
                own = happenings[fact.character]
                call, cause = self._origin(entry, fact, own)
                is_edit = isinstance(whole.event, events.Edited)
                if is_edit or not isinstance(whole.event, events.CommonEvent):
                    point = self._turning_point(whole.event, fact.event)
                    own.append(_Happening(self._text.reading(fact.event), point, is_edit, call, cause))
        changed = {s.before.id: s.before for s in entry.snapshots if isinstance(s.before, Character)}
        for character in changed.keys() | {character for character, own in happenings.items() if own}:
            before = changed.get(character)
            if before and self._is_upkeep_after_loss(before, entry):
                self.when_lost.setdefault(character, self._gauges(before, entry))
                continue
            self.when_lost.pop(character, None)
            if character in named:
                public = character not in hidden
            else:
                public = bool(named) and not hidden and not (before and before.unseen)
            public &= self._campaign.player_knows_numbers(None, character)
            gauges = self._gauges(before, entry) if before else None
            chapter = _Chapter(entry.number, gauges, public, happenings[character], self._replaced_in(entry, character))
            self.chapters[character].append(chapter)

    def _is_upkeep_after_loss(self, before: Character, entry: Entry) -> bool:
        ends_scene = any(isinstance(fact.event, events.SceneEnded | events.Rested) for fact in entry.facts)
        return ends_scene and self._campaign.ruleset.lost(before.sheet)

    def _as_seen(self, entry: Entry, fact: Fact) -> Fact | None:
        channel = fact.channel or entry.channel
        if channel not in self._channels:
            return None
        return next(iter(Viewer(channel).sees(self._campaign, replace(entry, facts=(fact,)))), None)

    def _gauges(self, character: Character, entry: Entry) -> Gauges:
        if not self._campaign.is_blind(character.id, entry.number):  # it has been revealed since
            character = replace(character, blind=None)
        sheet = character.for_players(self._campaign.hidden_names).sheet
        return self._text.gauges(sheet, self._campaign.settings)

    def _note_cause(self, entry: Entry, seen: list[Fact]) -> None:
        if entry.reason and entry.channel in self._channels and Viewer(entry.channel).sees_reason(entry):
            self._causes[entry.number] = entry.reason
        for fact in seen:
            if isinstance(fact.event, events.ThreatAppeared):
                self._causes[entry.number] = fact.event.name

    def _turning_point(self, whole: events.Event, seen: events.Event) -> TurningPoint | None:
        """Tell an event as everyone saw it. Where numbers are kept from them, that is only a grave outcome's name."""
        if not isinstance(seen, events.Outcome):
            return self._text.turning_point(seen)
        point = self._text.turning_point(whole)
        if seen.major:
            return replace(point or TurningPoint(), text=f"**{self._renderer.term(seen.key)}**.")
        return None if point and point.text else point

    def _origin(self, entry: Entry, fact: Fact, earlier: list[_Happening]) -> tuple[int, str]:
        """Return the call and the cause behind a fact. `earlier` is what the entry has done to its character so far."""
        card, character, event = fact.call or entry.number, fact.character or 0, fact.event
        if isinstance(event, events.CheckRequested | events.CheckRolled):
            if source := source_of(event.check):
                self._origins[card, character] = card, source
            elif earlier and card == entry.number and _is_only_rolls(entry):  # it follows from the roll just made
                self._origins.setdefault((card, character), (earlier[-1].call, earlier[-1].cause))
        call, cause = self._origins.get((card, character)) or (card, self._causes.get(card, ""))
        return call, cause or self._causes.get(entry.number, "")

    def _replaced_in(self, entry: Entry, character: int) -> int:
        chapters = self.chapters[character]
        is_second_try = bool(chapters) and chapters[-1].replaced_in == entry.number
        own = (fact for fact in entry.facts if fact.character == character)
        rolls = (fact for fact in own if is_second_try or isinstance(fact.event, events.CheckRolled))
        return max((fact.replaced_by or 0 for fact in rolls), default=0)


def _is_only_rolls(entry: Entry) -> bool:
    """Whether an entry is other than a new turn or the like, which makes waiting rolls and then asks for its own."""
    return not entry.repeats_rolls or only_settles(entry, entry.earlier_calls)


def _is_private_by_kind(event: events.Event) -> bool:
    return event.audience is not events.Audience.EVERYONE or isinstance(event, events.StillOwed)


class _Teller:
    """Turns one character's chapters into their story."""

    def __init__(self, story: Story) -> None:
        self._story = story
        self._key = ""
        self._value = 0
        """The charted gauge's key, and its real value just now. The course leaves out what was secret."""

    def tell(self, chapters: list[_Chapter], now: Gauges) -> Story:
        states = [now]
        for chapter in reversed(chapters):
            states.append(chapter.before or states[-1])
        states.reverse()
        self._key = next(iter(now), "")
        first = 0
        while first < len(chapters):
            # A result that was replaced never shows: it is told as one with all up to its correction.
            last, until = first, chapters[first].replaced_in
            while last + 1 < len(chapters) and chapters[last + 1].entry <= until:
                last += 1
                until = max(until, chapters[last].replaced_in)
            self._tell_part(chapters[first : last + 1], states[first], states[last + 1])
            first = last + 1
        story = self._story
        has_amounts = bool(story.course) and story.course[0].has_amounts
        story.moments = [
            moment
            for moment in story.moments
            if moment.turning_points or (has_amounts and (moment.harm or moment.relief))
        ]
        return story

    def _tell_part(self, chapters: list[_Chapter], before: Gauges, after: Gauges) -> None:
        story, key = self._story, self._key
        with_numbers = key in before and all(chapter.public for chapter in chapters)
        if with_numbers:
            self._value = before[key].value
            if not story.start:
                story.start, story.end, story.course = before, dict(before), [before[key]]
        moment, drawn = None, len(story.course)
        for happening in (happening for chapter in chapters for happening in chapter.happenings):
            if happening.turning_point:
                self._add_turning_point(happening.turning_point, happening)
            if with_numbers and not happening.is_edit:
                moment, reading = self._moment_of(happening), happening.reading
                if reading and reading[0] == key:
                    self._move(replace(before[key], value=reading[1]), moment)
        if not with_numbers:
            return
        story.end |= {name: gauge for name, gauge in after.items() if gauge != before.get(name)}
        self._move(after[key], moment if self._worsening(after[key]) > 0 else None)
        if len(story.course) > drawn:  # a threshold moves with the result that moved it
            story.course[-1] = after[key]

    def _worsening(self, gauge: Gauge) -> int:
        change = gauge.value - self._value
        return change if gauge.worst >= gauge.best else -change

    def _move(self, gauge: Gauge, moment: Moment | None) -> None:
        """Take the charted gauge to a new value, and put that down to a moment."""
        story, worsening = self._story, self._worsening(gauge)
        if not worsening:
            return
        self._value = gauge.value
        story.course.append(gauge)
        story.end[self._key] = gauge
        if moment and worsening > 0:
            moment.harm += worsening
            moment.place = len(story.course) - 1
        elif moment:
            moment.relief -= worsening
            if not moment.harm:
                moment.place = len(story.course) - 1

    def _moment_of(self, happening: _Happening) -> Moment:
        """Return the moment of the same call, or the last if its cause is the same and has led to nothing yet."""
        moments = self._story.moments
        for moment in reversed(moments[-10:]):
            if moment.call == happening.call:
                return moment
        last = moments[-1] if moments else None
        if last and happening.cause and last.cause == happening.cause and not last.turning_points:
            last.call = happening.call
            return last
        moments.append(Moment(happening.call, happening.cause, max(0, len(self._story.course) - 1)))
        return moments[-1]

    def _add_turning_point(self, point: TurningPoint, happening: _Happening) -> None:
        for moment in reversed(self._story.moments) if point.replaces else ():
            for index, earlier in enumerate(moment.turning_points):
                if earlier.key == point.replaces:
                    moment.turning_points[index : index + 1] = [point] if point.text else []
                    return
        if point.text:
            self._moment_of(happening).turning_points.append(point)
