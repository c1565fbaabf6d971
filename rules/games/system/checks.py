"""Rolling a file's check: its dice, its outcome, and what the roller chose to do after seeing them."""

from collections.abc import Collection, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from rules.dice.base import Cases, Dice
from rules.dice.nodes import Pool
from rules.games.system import sheet as stored
from rules.games.system.definition import BEST_OF, CheckRules
from rules.games.system.formulas import expression
from rules.games.system.play import PASSING, Play, Throws
from rules.games.system.sheet import Outcome, Step, SystemCheck
from rules.games.system.throws import grouped, last_of, role_of, size_of, throw

_WORST_FIRST: tuple[Outcome, ...] = ("fumble", "fail", "done", "pass", "critical")


def play_check(play: Play, check: SystemCheck, uses: Collection[str]) -> Step:
    """Roll a check, apply the reactions that were taken, and then the effects of the final result."""
    rules = play.take_arguments(check)
    if rules is None:
        return play.finish()
    play.depth = check.depth
    roll = CheckRoll(play, check.key, rules, uses)
    for taken in check.taken:
        if reaction := play.system.reactions.get(taken.key):
            play.numbers[taken.key] = times = play.value(taken.key) + 1
            play.events.append(stored.Reacted(taken.key, roll.result if reaction.reroll else None))
            if reaction.pick:
                play.picked[reaction.pick] = taken.entry
            play.apply(reaction.then)
            play.picked.pop(reaction.pick or "", None)
            if reaction.reroll and rules.roll:
                roll.again(reaction.reroll, taken.key if times == 1 else f"{taken.key}:{times}")
    if roll.result:
        play.events.insert(0, roll.result)
    play.apply(rules.effects(play.outcome))
    _offer_reactions(play, rules)
    return play.finish()


def _offer_reactions(play: Play, rules: CheckRules) -> None:
    offered = []
    for key in rules.reactions:
        reaction = play.system.reactions[key]
        can_pick = not reaction.pick or play.entries[reaction.pick]
        if can_pick and play.value(key) < reaction.times and play.holds(reaction.when):
            offered.append(key)
    if offered:
        play.reactions = tuple(offered)
        play.offers["roll"] = play.offers.get("roll", 0) + 1
        play.events.append(stored.ReactionsOffered(play.offers["roll"]))


@lru_cache(maxsize=1024)
def _known_cases(*circumstances: Hashable) -> list[tuple[tuple[Throws, ...], Fraction]]:
    """Return the list that keeps the cases of a roll in these circumstances. It is empty at first."""
    return []


class CheckRoll:
    """A check's own dice. Making one rolls them, and gives the play its outcome and the roll's names.

    `uses` are those of the roll's names that anything reads afterwards. The odds tell only those apart.
    """

    def __init__(self, play: Play, key: str, rules: CheckRules, uses: Collection[str] = ()) -> None:
        self.play, self.key, self.rules, self.uses = play, key, rules, uses
        self.formula = rules.roll or ""
        self.result: stored.Rolled | None = None
        self._pools: list[Pool] = []
        if rules.roll:
            self._take_aim()
            self._settle(play.dice.by_cases(self._cases, partial(self._throw, role="")))

    def again(self, which: str, role: str) -> None:
        """Roll again each die for which a formula holds, with any that the pool has gained. It never loses any."""

        def stays(face: int) -> bool:
            self.play.numbers["die"] = face
            return not self.play.holds(which)

        earlier = self._pools
        self._take_aim()
        self._pools = [max(pair, key=size_of) for pair in zip(earlier, self._pools, strict=True)]
        kept = [[list(filter(stays, each.faces)) for each in throws] for throws in self._rolls]
        self._settle(self._throw(self.play.dice, role, kept))

    def _take_aim(self) -> None:
        play, rules = self.play, self.rules
        self._pools = play.pools(self.formula)
        self._best_of = min(BEST_OF, play.evaluate(rules.best_of))
        self._target = play.sum_of(rules.target, ()) if rules.target else None
        self._certain = play.holds(rules.certain)
        self._impossible = not self._certain and play.holds(rules.impossible)

    @property
    def _times(self) -> int:
        return self._best_of if self._best_of > 0 else 2

    def _throw(self, dice: Dice, role: str, kept: Sequence[list[list[int]]] = ()) -> tuple[Throws, ...]:
        rolls = []
        for index in range(self._times):
            throws = []
            for place, (term, pool) in enumerate(zip(expression(self.formula).terms, self._pools, strict=True)):
                own_role = role_of(role, str(index + 1) if index else "", term.label)
                throws.append(throw(dice, pool, own_role, kept[index][place] if index < len(kept) else ()))
            rolls.append(tuple(throws))
        return tuple(rolls)

    def _cases(self) -> Cases[tuple[Throws, ...]]:
        """List how the dice can fall. If only the outcome matters, all who roll the same numbers share a list."""
        if self.uses:
            return self._list_cases()
        play, rules = self.play, self.rules
        formulas = (rules.roll, rules.critical, rules.fumble)
        names = [name for formula in formulas if formula for name in expression(formula).names]
        dice = (formulas, tuple(rules.counts.items()), tuple(self._pools), self._best_of)
        aim = (self._target and self._target.total, rules.at_most, self._certain, self._impossible)
        known = _known_cases(dice, aim, tuple((play.arguments.get(name), play.value(name)) for name in names))
        if not known:
            known += self._list_cases()
        return known

    def _list_cases(self) -> Cases[tuple[Throws, ...]]:
        rules = self.rules
        judging = {name for formula in (rules.critical, rules.fumble) if formula for name in expression(formula).names}
        counts = [count for key, count in rules.counts.items() if key in judging or key in self.uses]
        terms = expression(self.formula).terms
        counted = [frozenset(count.face for count in counts if count.of in (None, term.label)) for term in terms]
        cases = self.play.cases(self.formula, counted)
        if self._times > 1:
            cases = sorted(cases, key=lambda case: self._rank(case[0]), reverse=self._best_of <= 0)

        def kind_of(rolls: tuple[Throws, ...]) -> object:
            self._judge(rolls[0], tied=self._is_tied(rolls[0], rolls))
            return self.play.outcome, *(self.play.numbers[name] for name in self.uses)

        kinds = list(grouped(last_of(cases, self._times), kind_of))
        # The odds list results from the lowest dice up.
        return sorted(kinds, key=lambda case: self.play.evaluate(self.formula, case[0][0]))

    def _settle(self, rolls: tuple[Throws, ...]) -> None:
        self._rolls = rolls
        keep = max if self._best_of > 0 else min
        kept = rolls[0] if len(rolls) == 1 else keep(rolls, key=self._rank)
        self._judge(kept, tied=self._is_tied(kept, rolls))
        play = self.play
        self.result = stored.Rolled(
            self.key,
            play.outcome,
            play.sum_of(self.formula, kept),
            self._target,
            at_most=self.rules.at_most is not None,
            certain=self._certain,
            impossible=self._impossible,
            totals=tuple(play.evaluate(self.formula, throws) for throws in rolls) if len(rolls) > 1 else (),
        )

    def _is_tied(self, kept: Throws, rolls: Sequence[Throws]) -> bool:
        if self._best_of < 2:
            return False
        totals = [[each.total for each in throws] for throws in rolls]
        return totals.count([each.total for each in kept]) > 1

    def _rank(self, throws: Throws) -> tuple[int, ...]:
        """Order rolls from the worst to the best: by their outcome, and then by their total."""
        self._judge(throws, tied=False)
        numbers, sign = self.play.numbers, -1 if self.rules.at_most else 1
        ties = (numbers[name] for name in self.rules.counts if name in self.uses)
        return _WORST_FIRST.index(self.play.outcome), sign * numbers["roll"], sign * numbers["die"], *ties

    def _judge(self, throws: Throws, *, tied: bool) -> None:
        play, rules, target = self.play, self.rules, self._target
        total = play.evaluate(self.formula, throws)
        if target is None or self._certain or self._impossible:
            passed = not self._impossible
        else:
            passed = total <= target.total if rules.at_most else total >= target.total
        play.numbers.update(roll=total, die=throws[0].total, tied=int(tied), passed=int(passed))
        for key, count in rules.counts.items():
            pairs = zip(expression(self.formula).terms, throws, strict=True)
            play.numbers[key] = sum(
                each.faces.count(count.face) for term, each in pairs if count.of in (None, term.label)
            )
        if target is None:
            play.outcome = "done"
        elif not self._impossible and play.holds(rules.critical):
            play.outcome = "critical"
        elif not self._certain and play.holds(rules.fumble):
            play.outcome = "fumble"
        else:
            play.outcome = "pass" if passed else "fail"
        play.numbers["passed"] = int(play.outcome in PASSING)
