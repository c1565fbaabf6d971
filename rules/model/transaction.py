"""The changes that one action makes to a campaign, collected until they are saved."""

from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Concatenate, Final, ParamSpec

from msgspec.structs import replace

from rules import limits
from rules.dice.base import Dice, Die, ManualDice, Ones
from rules.model.campaign import Campaign, Character, Entity, PendingCheck, Tombstone
from rules.model.events import (
    Audience,
    CheckDropped,
    CheckMoved,
    CheckRequested,
    Event,
    ManualDiceUsed,
    ResultsRevealed,
    SkippedAsAway,
    narrowest,
    tells_of_sheet,
)
from rules.model.journal import ClocksMoved, Entry, Fact, UndoSnapshot
from rules.model.ruleset import Check, RuleContext, Ruleset, Step
from rules.refusal import N_, Refusal

PAUSED = N_("The scene is paused. A GM can press **Resume** on its card, or use /scene resume.")

P = ParamSpec("P")
Rule = Callable[Concatenate[Any, RuleContext, Dice, P], Step]


class Transaction:
    """Collects an action's new state and events. The original never changes, so a refusal needs no rollback."""

    def __init__(
        self, campaign: Campaign, dice: Dice, channel: int | None = None, *, secret: bool = False, blind: bool = False
    ) -> None:
        self.before = campaign
        self.number = campaign.entries + 1
        self.campaign = replace(campaign, entries=self.number)
        self.dice = dice
        self._unrecorded_dice: list[Die] = []
        """While real dice are in use, the dice thrown since the last step was recorded."""
        self.channel = channel
        self.call = self.number
        """The call on whose card all that this action does stands, and which newly owed checks join."""
        self.secret: Final = secret
        """Whether the user asked for a secret roll, of which only they and the GMs learn."""
        self.blind: Final = blind
        """Whether the checks that this action asks for are blind."""
        self.unannounced: dict[tuple[int, PendingCheck], Audience] = {}
        """Checks that follow from a blind result, with their audience. Asking would tell, so the bot rolls them."""
        self.adds_repeated_modifier: Callable[[], bool] = lambda: True
        """Asks whether a typed modifier that equals the call's is the roller's own, or only repeats it."""
        self.undoable = True
        self.undoes: int | None = None
        self.flipped: tuple[int, ...] = ()
        """Entries that this action marks as undone, or as standing again."""
        self.subject: int | None = None
        self.facts: list[Fact] = []
        self.changed: dict[int, Entity] = {}
        self.clocks: ClocksMoved | None = None
        self.before_roll: dict[int, Character] = {}
        """Each character as they were before their first roll on this action's own call."""

    @property
    def ruleset(self) -> Ruleset:
        return self.campaign.ruleset

    @property
    def changes_campaign(self) -> bool:
        """Whether the action does more than add an entry to the journal."""
        return replace(self.before, entries=self.number) != self.campaign

    def entry(self, action: str, **circumstances: Any) -> Entry:
        """Make the journal entry of this action. The caller knows who did it, when and why."""
        return Entry(
            number=self.number,
            action=action,
            channel=self.channel,
            subject=self.subject,
            facts=tuple(self.facts),
            snapshots=tuple(map(self._snapshot, self.new_versions())),
            clocks=self.clocks,
            undoable=self.undoable,
            undoes=self.undoes,
            **circumstances,
        )

    def new_id(self) -> int:
        return self.campaign.last_id + 1

    def put(self, entity: Entity) -> None:
        self.restore(replace(entity, version=self.number))

    def restore(self, entity: Entity) -> None:
        """Put an entity back with the version that it had."""
        self.changed[entity.id] = entity
        self.campaign = self.campaign.with_entities((entity,))

    def with_current_clock(self, old: Character) -> Character:
        """Return a character from an undo snapshot, with the quiet rounds that have passed since."""
        passed = self.campaign.characters.get(old.id, old).quiet_rounds - old.quiet_rounds
        return self._with_quiet_rounds(old, passed) if passed else old

    def move_clocks(self, characters: Sequence[int], rounds: int) -> None:
        """Move nothing but these characters' clocks. Their versions stay, so this blocks no undo."""
        if present := sorted(self.campaign.characters.keys() & characters):
            self.clocks = ClocksMoved(rounds, tuple(present))
            for character in present:
                self.restore(self._with_quiet_rounds(self.campaign.characters[character], rounds))

    def new_versions(self) -> list[Entity]:
        """Return the entities that have changed in more than their clock."""
        moved = set(self.clocks.characters if self.clocks else ())
        old = self.before.characters
        return [e for i, e in self.changed.items() if not (i in moved and i in old and old[i].version == e.version)]

    def update_campaign(self, **changes: Any) -> None:
        """Change the info, the owners, the pauses or the deadlines, which no undo reaches."""
        self.campaign = replace(self.campaign, **changes)

    def current(self, character: Character) -> Character:
        return self.campaign.characters[character.id]

    def record(
        self,
        event: Event,
        character: Character | None = None,
        on: PendingCheck | None = None,
        *,
        audience: Audience = Audience.EVERYONE,
        blind: bool = False,
    ) -> None:
        """Record an event. With `on`, it goes on that owed check's card.

        `audience` can narrow who learns of it, and `blind` keeps it back with the character's blind roll.
        """
        if event.always_public:
            audience = Audience.EVERYONE
        elif self.secret:
            audience = Audience.ROLLER
        self._add_fact(event, character, on, narrowest(audience, event.audience))
        if blind:
            self.facts[-1] = replace(self.facts[-1], blind=True)

    def run_rule(self, character: Character, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a game's rule to a character who is in play."""
        self.require_in_play(character)
        self.force_rule(character, rule, *args, **kwargs)

    def force_rule(self, character: Character, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a rule even to a lost character, or in a pause: an edit, or the end of a scene."""
        character = self.current(character)
        step = rule(character.sheet, self.campaign.rule_context(character), self.dice, *args, **kwargs)
        self.apply_step(character, _unless_away(character, step))

    def ask_by_rule(self, character: Character, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a rule whose purpose is to ask for rolls, such as that of a call or of a new turn.

        After a blind roll, the players see the requests that the sheet which they know would have brought.
        """
        character = self.current(character)
        if character.blind is None:
            self.force_rule(character, rule, *args, **kwargs)
            return
        context = self.campaign.rule_context(character)
        step = rule(character.sheet, context, self.dice, *args, **kwargs)
        expected = [c for c in rule(character.blind.sheet, context, Ones(), *args, **kwargs).owes if not c.from_effect]
        for_show = [c for c in expected if c not in step.owes and not self.ruleset.due(step.sheet, context, c)]
        step = Step(step.sheet, step.events, (*step.owes, *for_show))
        self.apply_step(character, _unless_away(character, step), announced=expected)

    def apply_step(
        self,
        character: Character,
        step: Step,
        rolled: PendingCheck | None = None,
        *,
        audience: Audience = Audience.EVERYONE,
        announced: Container[Check] = (),
    ) -> None:
        """Keep what a rule returned. `rolled` is the owed check that it settles.

        Any real dice that the rule used are recorded with it, and are as secret as its most secret event.
        After a blind roll, only the `announced` checks are asked for openly, and the bot rolls the others.
        """
        character = self.current(character)
        for event in step.events:
            self.record(event, character, rolled, audience=audience)
        if dice := tuple(self._unrecorded_dice):
            self._unrecorded_dice.clear()
            audience = narrowest(audience, *(event.audience for event in step.events))
            self.record(ManualDiceUsed(dice), character, rolled, audience=audience)
        owed = list(character.owed)
        if rolled:
            owed.remove(rolled)
        if owed or step.owes:
            context, lost = self.campaign.rule_context(character), self.ruleset.lost(step.sheet)
            for stale in [o for o in owed if lost or not self.ruleset.due(step.sheet, context, o.check)]:
                is_unannounced = (character.id, stale) in self.unannounced
                if lost or is_unannounced or not self.seems_due(character, stale.check):
                    owed.remove(stale)
                    self.record(CheckDropped(), character, stale, blind=is_unannounced)
            for check in () if lost else step.owes:
                if character.blind and not (check in announced and self.seems_due(character, check)):
                    self._owe_unannounced(character, owed, check, rolled, audience)
                else:
                    self._ask(character, owed, check)
        if step.sheet != character.sheet or tuple(owed) != character.owed:
            self.put(replace(character, sheet=step.sheet, owed=tuple(owed)))
        if character.blind and self.ruleset.lost(step.sheet):  # nobody can play on without knowing that
            self.reveal_results(character)

    def seems_due(self, character: Character, check: Check) -> bool:
        """Whether a check is due on the sheet from before a blind roll. If so it waits: to drop it would tell."""
        context = self.campaign.rule_context(character)
        return character.blind is not None and self.ruleset.due(character.blind.sheet, context, check)

    def reveal_results(self, character: Character) -> None:
        """Let the players know a character's blind roll, and all that has happened to them since."""
        self.put(replace(self.current(character), blind=None))
        self.record(ResultsRevealed(), character)
        self.apply_step(character, Step(self.current(character).sheet))  # drops the checks that only seemed due

    @contextmanager
    def manual_dice(self, faces: Sequence[int], character: Character | None = None) -> Iterator[None]:
        """Use typed faces, in order, for the rolls inside this block. The last roll tells of any left over."""
        if not faces:
            yield
            return
        own, first = self.dice, len(self.facts)
        self.dice = dice = ManualDice(faces, own, self._unrecorded_dice)
        yield
        self.dice = own
        if not dice.unused:
            return
        rolls = [i for i in range(first, len(self.facts)) if isinstance(self.facts[i].event, ManualDiceUsed)]
        if rolls:
            last = self.facts[rolls[-1]]
            self.facts[rolls[-1]] = replace(last, event=replace(last.event, unused=dice.unused))
        else:
            audience = narrowest(*(fact.audience for fact in self.facts[first:]))
            self.record(ManualDiceUsed(unused=dice.unused), character, audience=audience)

    @contextmanager
    def in_channel(self, channel: int | None) -> Iterator[None]:
        """Record the events inside this block as happening in another channel."""
        first = len(self.facts)
        yield
        if channel != self.channel:
            self.facts[first:] = [fact if fact.call else replace(fact, channel=channel) for fact in self.facts[first:]]

    def require_in_play(self, character: Character) -> None:
        """Refuse if the character is lost, or a pause stops them."""
        if self.ruleset.lost(self.current(character).sheet):
            raise Refusal(
                "{name} is lost. A GM can bring them back with /undo or /{game} edit, or you can make someone new "
                "with /{game} create.",
                name=character.name,
                game=self.ruleset.key,
            )
        if self.is_paused(character):
            raise Refusal(PAUSED)

    def is_paused(self, character: Character) -> bool:
        return self.campaign.is_paused(self.current(character), self.channel)

    def require_running(self, scene: int | None) -> None:
        if scene in self.campaign.pauses:
            raise Refusal(PAUSED)

    def _with_quiet_rounds(self, character: Character, rounds: int) -> Character:
        sheet = self.ruleset.move_clock(character.sheet, rounds)
        return replace(character, sheet=sheet, quiet_rounds=max(0, character.quiet_rounds + rounds))

    def _snapshot(self, entity: Entity) -> UndoSnapshot:
        before = self.before.entity(entity.id) or Tombstone.of(entity)
        if rolling := self.before_roll.get(entity.id):
            owed = tuple(owed for owed in rolling.owed if owed.call != self.call)
            if replace(rolling, owed=owed, version=before.version) != before:
                return UndoSnapshot(before, entity.version, rolling)
        return UndoSnapshot(before, entity.version)

    def _ask(self, character: Character, owed: list[PendingCheck], check: Check) -> None:
        for old in [o for o in owed if check.single and type(o.check) is type(check)]:
            owed.remove(old)
            if old.call != self.call:
                self.record(CheckMoved(), character, old)
        if len(owed) >= limits.TESTS_OWED:
            raise Refusal(
                "{name} already has {limit} waiting rolls, which is the limit.",
                name=character.name,
                limit=limits.TESTS_OWED,
            )
        owed.append(PendingCheck(check, self.call, self.channel, self.blind))
        # Whoever owes a check must know of it, whatever secret roll it came from.
        self._add_fact(CheckRequested(check, self.blind), character, owed[-1], Audience.EVERYONE)

    def _owe_unannounced(
        self,
        character: Character,
        owed: list[PendingCheck],
        check: Check,
        after: PendingCheck | None,
        audience: Audience,
    ) -> None:
        """Have a check owed on the card of the roll that it follows, without the players learning of it."""
        owed.append(replace(after, check=check) if after else PendingCheck(check, self.call, self.channel))
        self.unannounced[character.id, owed[-1]] = audience
        self.record(CheckRequested(check), character, owed[-1], audience=audience, blind=True)

    def _add_fact(self, event: Event, character: Character | None, on: PendingCheck | None, audience: Audience) -> None:
        character = character and self.campaign.characters.get(character.id, character)
        if character and character.unseen:
            audience = Audience.GMS
        tells = tells_of_sheet(event) or isinstance(event, SkippedAsAway)  # a skipped roll tells that one was due
        blind = character is not None and character.blind is not None and tells
        elsewhere = on.channel if on and on.channel != self.channel else None
        joined = None if self.call == self.number else self.call
        self.facts.append(
            Fact(event, character.id if character else None, on.call if on else joined, elsewhere, audience, blind)
        )


def _unless_away(character: Character, step: Step) -> Step:
    """Ask no checks of a character whose player is away."""
    return Step(step.sheet, (*step.events, SkippedAsAway())) if character.away and step.owes else step
