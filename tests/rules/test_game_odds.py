"""What /odds tells in each game, against icepool and against seeded play."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st
from icepool import d6, d20, d100

from rules.actions import calls
from rules.games.symbaroum import sheet as symbaroum
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.tables import DEGREES
from rules.games.unbound import checks
from rules.games.unbound import sheet as unbound
from rules.games.unbound.ruleset import Unbound
from rules.games.worldsaga import sheet as worldsaga
from rules.games.worldsaga.ruleset import WorldSaga
from rules.games.worldsaga.tables import Trauma
from rules.games.zamani import sheet as zamani
from rules.games.zamani.ruleset import Zamani
from rules.model.campaign import PARTY
from rules.model.ruleset import RuleContext
from rules.odds import chance_to_pass, outcome_chances
from tests.support.sampling import agrees, campaign_of, tables


def odds(game, sheet, test, **settings):
    """Each outcome's chance, having checked that a call's card would show the chance of the good one."""
    context = RuleContext(game.settings(**settings))
    chances = outcome_chances(game, sheet, context, test)
    passing = chance_to_pass(game, sheet, context, test)
    assert not passing or next(iter(chances.values())) == passing
    return chances


def chances_of(die):
    """`die` falls on labels with commas between."""
    ways = [(label, die.probability(outcome)) for outcome in die.outcomes() for label in outcome.split(", ")]
    return {label: sum(chance for other, chance in ways if other == label) for label, _ in ways}


def assert_play_agrees(game, sheet, test, signs):
    """`signs` tells of each outcome whether it came about, from the character as the roll left them."""
    chances, after = odds(game, sheet, test), []
    for tx in tables(campaign_of(game, sheet)):
        [character] = tx.campaign.members(PARTY)
        calls.roll_new(tx, character, test)
        after.append(tx.current(character))
    for label, sign in signs.items():
        assert 0 < chances[label] < 1
        assert agrees(map(sign, after), chances[label]), label


@given(st.integers(5, 18), st.integers(0, 4), st.sampled_from(list(DEGREES)))
def test_symbaroum_against_icepool(resolute, despair, degree):
    needed = resolute - {"normal": 0, "grueling": 1, "hard": 3, "difficult": 5, "absurd": 8}[degree]

    def failure(gain):
        total = despair + gain
        trauma = resolute / 2 <= total < resolute
        return "fails" + ", trauma" * trauma + ", lost" * (total + trauma >= resolute)

    expected = d20.map(lambda face: "holds" if face == 1 or face <= needed else d6.map(failure))
    sheet = symbaroum.Sheet(symbaroum.Stats(resolute, 10), temporary=despair)
    assert odds(Symbaroum(), sheet, symbaroum.DespairTest(degree)) == chances_of(expected)


def test_symbaroum_against_play():
    signs = {
        "holds": lambda c: c.sheet.despair == 5,
        "trauma": lambda c: c.sheet.traumatised,
        "lost": lambda c: c.sheet.lost,
    }
    sheet = symbaroum.Sheet(symbaroum.Stats(10, 10, steadfast=True), temporary=5)
    assert_play_agrees(Symbaroum(), sheet, symbaroum.DespairTest("hard"), signs)


@given(st.integers(1, 25), st.integers(0, 4), st.integers(0, 3), st.integers(1, 4))
def test_world_saga_against_icepool(resolve, earlier, traumas, bane):
    needed = min(19, max(1, resolve - bane * earlier))

    def confront(face):
        if face <= needed:
            return "passes"
        return "fails, lost" if traumas == 3 else f"fails, trauma, {'uncontrolled' if face == 20 else 'losing-control'}"

    held = (worldsaga.HeldTrauma(Trauma.SHAKEN),) * traumas
    sheet = worldsaga.Sheet(worldsaga.Stats(resolve, 3), 0, fear=earlier + 1, traumas=held)
    test = worldsaga.ConfrontFear(earlier=earlier)
    assert odds(WorldSaga(), sheet, test, bane=-bane) == chances_of(d20.map(confront))


def test_world_saga_against_play():
    signs = {
        "passes": lambda c: c.sheet.state == "steady",
        "trauma": lambda c: bool(c.sheet.traumas),
        "losing-control": lambda c: c.sheet.state == "losing-control",
        "uncontrolled": lambda c: c.sheet.state == "uncontrolled",
    }
    sheet = worldsaga.Sheet(worldsaga.Stats(12, 3), 0, fear=2)
    assert_play_agrees(WorldSaga(), sheet, worldsaga.ConfrontFear(earlier=1), signs)


def ghoul(strength):
    return zamani.FearRoll("Ghoul", zamani.Fear("creature", strength, "Ghoul"))


@given(st.integers(1, 15), st.integers(0, 25), st.booleans())
def test_zamani_against_icepool(spirit, strength, hardened):
    floors = {"C!": 70, "C": 60, "X, Phobia" if not hardened else "X": 50, "H": 35, "M": 20, "L": 0}
    margin = 50 + 5 * (strength - spirit - 2 * hardened) - d100
    expected = margin.map(lambda margin: next((level for level in floors if margin >= floors[level]), "resists"))
    sheet = zamani.Sheet(zamani.Stats(spirit, 8), traits=(zamani.Trait("hardened", "Ghoul"),) * hardened)
    assert odds(Zamani(), sheet, ghoul(strength)) == chances_of(expected)


def test_zamanis_levels_run_from_the_best_to_the_worst():
    chances = odds(Zamani(), zamani.Sheet(zamani.Stats(5, 8)), ghoul(10))
    assert list(chances) == ["resists", "L", "M", "H", "X", "C", "C!", "Phobia"]


def test_zamani_against_play():
    signs = {
        "resists": lambda c: c.sheet.encounters[0].state == "immune",
        **{level: lambda c, level=level: c.sheet.encounters[0].state == level for level in "LMHC"},
        "C!": lambda c: c.sheet.nightmares,
        "Phobia": lambda c: any(trait.kind == "phobia" for trait in c.sheet.traits),
    }
    assert_play_agrees(Zamani(), zamani.Sheet(zamani.Stats(5, 8)), ghoul(10), signs)


@given(st.integers(8, 20), st.integers(8, 20), st.integers(1, 30), st.integers(1, 25))
def test_unbound_against_icepool(fellowship, spirit, dc, steps):
    composure, health = (fellowship - 10) // 2 + (spirit - 10) // 2, fellowship + (spirit - 10) // 2
    expected = (d20 + composure >= dc).if_else("passes", "fails" + ", mind-save" * (steps >= health))
    sheet = unbound.Sheet(unbound.Stats(fellowship, spirit))
    assert odds(Unbound(), sheet, checks.ComposureCheck(dc, "fear", steps)) == chances_of(expected)


def test_unbounds_mania_takes_two_checks_to_end():
    sheet = unbound.Sheet(
        unbound.Stats(14, 12), emotional=unbound.Insanity(1), extremes=("anger", "fear"), mania="anger"
    )
    passes = Fraction(8, 20)
    assert odds(Unbound(), sheet, checks.ManiaCheck()) == {
        "passes": passes,
        "fails": 1 - passes,
        "mania-ends": passes**2,
        "manic:fear": passes * (1 - passes),
    }


def test_unbound_against_play():
    signs = {"passes": lambda c: not c.sheet.felt, "mind-save": lambda c: bool(c.owed)}
    sheet = unbound.Sheet(unbound.Stats(14, 12), strain=12)
    assert_play_agrees(Unbound(), sheet, checks.ComposureCheck(15, "fear", 4), signs)
