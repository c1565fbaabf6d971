"""The four ways of removal, which work alike on a Trauma and on a point of natural Insanity."""

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.unbound.checks import UnboundCheck, care_roll, terms_of
from rules.games.unbound.events import CareEvent, Dulled, Fading, Progressed, Regraded, Treated
from rules.games.unbound.sheet import Care, Settings, Sheet, bounded
from rules.games.unbound.tables import Way
from rules.refusal import Refusal


class Treatment(Struct, frozen=True):
    way: Way
    bonus: int = 0
    days: int | None = None
    """How long time takes, or how long a remedy suppresses. A remedy with none removes."""
    passed: bool | None = None
    """A result from the table's own book, in place of the roll."""
    by_gm: bool = False


class Course(Struct, frozen=True):
    """What became of some care."""

    care: Care
    events: tuple[CareEvent, ...] = ()
    cured: bool = False
    gave_way: bool = False
    """Whether an exposure failed."""

    def then(self, later: "Course") -> "Course":
        return replace(self, care=later.care, events=self.events + later.events)


def treat(name: str, care: Care, sheet: Sheet, settings: Settings, dice: Dice, treatment: Treatment) -> Course:
    way, days = treatment.way, treatment.days
    if way == "time":
        if days is None:
            raise Refusal("Say with `days` how many quiet days remove it, or 0 for never. /time and /rest count them.")
        return Course(replace(care, fades=days, quiet=min(care.quiet, max(0, days - 1))), (Fading(name, days),))
    if days is not None and way != "remedy":
        raise Refusal("`days` goes with time or a remedy. Leave it out, and let the GM move /time for the days spent.")
    if way == "addressing":
        if care.addressed and not treatment.by_gm:
            raise Refusal(
                "Addressing is one check for each stretch of time, and no day has passed since the last. "
                "Wait for /rest or /time, or ask a GM to roll it."
            )
        care = replace(care, addressed=True)
    treated = _attempt(name, care, sheet, settings, dice, treatment)
    course = Course(care, (treated,), gave_way=way == "exposure" and not treated.passed)
    if way != "remedy":
        return _count(name, course, settings, passed=treated.passed)
    if treated.passed and days:
        lasts = max(days, care.suppressed)
        return course.then(Course(replace(care, suppressed=lasts), (Dulled(name, lasts),)))
    return replace(course, care=afresh(care), cured=True) if treated.passed else course


def stir(name: str, care: Care) -> Course:
    """A related failure starts the quiet days again."""
    return Course(replace(care, quiet=0), (Fading(name, care.fades, reset=True),) if care.fades else ())


def regrade(name: str, care: Care, settings: Settings, times: int) -> Course:
    """Worsen so many times or, if that is negative, ease."""
    before = terms_of(care, settings).dc
    after = bounded(before + times * settings.worsening, 1)
    return Course(replace(care, worse=after - (care.dc or settings.trauma_dc)), (Regraded(name, before, after),))


def elapse(name: str, care: Care, days: int) -> tuple[Course, int]:
    """Let days go by. Also says how many times time has done its work."""
    cures, quiet = divmod(care.quiet + days, care.fades) if care.fades else (0, 0)
    suppressed = max(0, care.suppressed - days)
    later = replace(afresh(care) if cures else care, quiet=quiet, suppressed=suppressed, addressed=False)
    return Course(later, (Dulled(name, 0),) if 0 < care.suppressed <= days else ()), cures


def afresh(care: Care) -> Care:
    """The same terms with no progress, for what is left after a cure."""
    return replace(care, passed=0, failed=0, quiet=0)


def _attempt(name: str, care: Care, sheet: Sheet, settings: Settings, dice: Dice, treatment: Treatment) -> Treated:
    if treatment.passed is not None:
        return Treated(name, treatment.way, treatment.passed, None)
    roll = care_roll(sheet, settings, care, UnboundCheck(modifier=treatment.bonus))
    if treatment.way == "remedy":
        roll = replace(roll, bonuses=(("remedy", treatment.bonus),))
    roll = roll.thrown(dice)
    return Treated(name, treatment.way, roll.passed, roll)


def _count(name: str, course: Course, settings: Settings, *, passed: bool) -> Course:
    care, terms = course.care, terms_of(course.care, settings)
    care = replace(care, passed=bounded(care.passed + passed), failed=bounded(care.failed + course.gave_way))
    course = course.then(Course(care, (Progressed(care.passed, care.failed, terms),)))
    if passed:
        return replace(course, care=afresh(care), cured=True) if care.passed >= terms.passes else course
    if course.gave_way and care.failed >= terms.failures:
        course = course.then(regrade(name, replace(care, failed=0), settings, 1))
    return course.then(stir(name, course.care))
