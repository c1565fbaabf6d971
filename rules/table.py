"""One action in progress: the campaign as it is becoming, and a record of how."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec

from msgspec.structs import replace

from rules import limits
from rules.campaign import Campaign, Character, Gone, Owed, Piece
from rules.dice import Dice, TableDice
from rules.events import Asked, Audience, Dropped, Event, RolledAtTable, Superseded
from rules.journal import Entry, Fact, Image
from rules.refusal import Refusal
from rules.ruleset import Around, Step, Test

P = ParamSpec("P")
Rule = Callable[Concatenate[Any, Around, Dice, P], Step]


class Table:
    """Moves change a table, never the campaign it began from, so a refusal has nothing to clean up."""

    def __init__(self, campaign: Campaign, dice: Dice, channel: int | None = None) -> None:
        self.before = campaign
        self.number = campaign.entries + 1
        self.campaign = replace(campaign, entries=self.number)
        self.ruleset = campaign.ruleset
        self.dice = dice
        self.channel = channel
        self.call = self.number
        """The call that newly owed tests join."""
        self.secret = False
        self.undoable = True
        self.undoes: int | None = None
        self.flipped: tuple[int, ...] = ()
        """Entries that this action marks as undone, or as standing again."""
        self.subject: int | None = None
        self.facts: list[Fact] = []
        self.changed: dict[int, Piece] = {}

    def entry(self, action: str, **circumstances: Any) -> Entry:
        """The journal's record of this action. The caller knows who did it, when and why."""
        return Entry(
            number=self.number,
            action=action,
            channel=self.channel,
            subject=self.subject,
            facts=tuple(self.facts),
            images=tuple(map(self._image, self.changed.values())),
            undoable=self.undoable,
            undoes=self.undoes,
            **circumstances,
        )

    def new_id(self) -> int:
        return self.campaign.last_id + 1

    def put(self, piece: Piece) -> None:
        self.restore(replace(piece, version=self.number))

    def restore(self, piece: Piece) -> None:
        """Put a piece back with the version that it had."""
        self.changed[piece.id] = piece
        self.campaign = self.campaign.holding((piece,))

    def set_rights(self, **changes: Any) -> None:
        """Change the charter, the seats or the pauses, which no undo reaches."""
        self.campaign = replace(self.campaign, **changes)

    def end_pause(self, scene: int) -> None:
        if scene in self.campaign.pauses:
            self.set_rights(pauses={other: entry for other, entry in self.campaign.pauses.items() if other != scene})

    def join_call(self, call: int) -> None:
        """Let all that this action does stand on an earlier call's card, in this channel."""
        self.call = call

    def now(self, character: Character) -> Character:
        return self.campaign.characters[character.id]

    def note(self, event: Event, character: Character | None = None, on: Owed | None = None) -> None:
        """Record an event. With `on`, it stands on the card of that owed test."""
        hushed = self.secret and not event.overt and event.audience is not Audience.GMS
        self._record(event, character, on, Audience.ROLLER if hushed else event.audience)

    def play(self, character: Character, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a game's rule to a character who is in play."""
        self.require_in_play(character)
        self.apply(character, rule, *args, **kwargs)

    def apply(self, character: Character, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a rule even to a lost character, or in a pause: an edit, or the end of a scene."""
        character = self.now(character)
        self.take(character, rule(character.sheet, self.campaign.around(character), self.dice, *args, **kwargs))

    def take(self, character: Character, step: Step, rolled: Owed | None = None) -> None:
        """Keep what a rule returned. `rolled` is the owed test that it settles."""
        character = self.now(character)
        for event in step.events:
            self.note(event, character, rolled)
        owed = list(character.owed)
        if rolled:
            owed.remove(rolled)
        if owed or step.owes:
            around, lost = self.campaign.around(character), self.ruleset.lost(step.sheet)
            for stale in [o for o in owed if lost or not self.ruleset.due(step.sheet, around, o.test)]:
                owed.remove(stale)
                self.note(Dropped(), character, stale)
            for test in () if lost else step.owes:
                self._ask(character, owed, test)
        if step.sheet != character.sheet or tuple(owed) != character.owed:
            self.put(replace(character, sheet=step.sheet, owed=tuple(owed)))

    @contextmanager
    def thrown(self, faces: Sequence[int], character: Character | None = None) -> Iterator[None]:
        """Use faces from the table for the rolls inside, and mark the card."""
        if not faces:
            yield
            return
        own, first = self.dice, len(self.facts)
        self.dice = dice = TableDice(faces, own)
        yield
        self.dice = own
        about = [f for f in self.facts[first:] if character and f.character == character.id]
        told = [f for f in about if not isinstance(f.event, Asked | Dropped | Superseded)]
        on = Owed(None, told[-1].call, told[-1].channel or self.channel) if told and told[-1].call else None
        self.note(RolledAtTable(dice.used, dice.missing, dice.unused), character, on)

    @contextmanager
    def happening_in(self, channel: int | None) -> Iterator[None]:
        """What is recorded inside belongs to that channel, and is not told in this one."""
        first = len(self.facts)
        yield
        if channel != self.channel:
            self.facts[first:] = [fact if fact.call else replace(fact, channel=channel) for fact in self.facts[first:]]

    def require_in_play(self, character: Character) -> None:
        if self.ruleset.lost(self.now(character).sheet):
            raise Refusal(
                f"{{}} is lost. A GM can bring them back with /undo or /{self.ruleset.key} edit, "
                f"or you can make someone new with /{self.ruleset.key} create.",
                character.name,
            )
        if self.campaign.pauses:
            self.require_running(character.scene)
            if here := self.campaign.scene_in(self.channel):
                self.require_running(here.id)

    def require_running(self, scene: int | None) -> None:
        if scene in self.campaign.pauses:
            raise Refusal("The scene is paused. A GM can press Resume on its card, or use /scene resume.")

    def _image(self, piece: Piece) -> Image:
        before = self.before.piece(piece.id) or Gone.of(piece)
        return Image(before, piece.version)

    def _ask(self, character: Character, owed: list[Owed], test: Test) -> None:
        for old in [o for o in owed if test.single and type(o.test) is type(test)]:
            owed.remove(old)
            if old.call != self.call:
                self.note(Superseded(), character, old)
        if len(owed) >= limits.TESTS_OWED:
            raise Refusal("{} already owes {} tests, which is the limit.", character.name, limits.TESTS_OWED)
        owed.append(Owed(test, self.call, self.channel))
        # Whoever owes a test must know of it, whatever secret roll it came from.
        self._record(Asked(test), character, owed[-1], Audience.EVERYONE)

    def _record(self, event: Event, character: Character | None, on: Owed | None, audience: Audience) -> None:
        elsewhere = on.channel if on and on.channel != self.channel else None
        joined = None if self.call == self.number else self.call
        self.facts.append(
            Fact(event, character.id if character else None, on.call if on else joined, elsewhere, audience)
        )
