"""The Dismay forecast, against icepool, against whole sheets with nothing merged, and against seeded play."""

from fractions import Fraction
from functools import cache, partial

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.actions import calls, scenes
from rules.games.symbaroum import actions
from rules.games.symbaroum.events import TraumaGained
from rules.games.symbaroum.forecast import Subject, forecast, under_new_aura, under_present_auras
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import Aura, DespairTest, DismayTest, Settings, Sheet, Stats
from rules.games.symbaroum.tables import Condition
from rules.model.campaign import PARTY
from rules.model.ruleset import RuleContext, Source
from rules.odds import advanced, branches, merged
from tests.support.sampling import agrees, campaign_of, tables

GAME = Symbaroum()
BARTOLOM = Sheet(Stats(15, 13))
KARLA = Sheet(Stats(10, 7, steadfast=True), temporary=3, permanent=1)
ORLAN = Sheet(Stats(10, 10, persuasive=11, leader=True))

scores = st.integers(1, 25)
stats = st.builds(Stats, scores, scores, persuasive=scores, leader=st.booleans(), steadfast=st.booleans())
rulings = st.fixed_dictionaries({"naturals": st.booleans(), "trauma": st.sampled_from(["once", "every"])})


def under(level, sheet, *owed, **options):
    return Subject("Ada", sheet, RuleContext(Settings(**options), (Source(id=1, name="", detail=Aura(level)),)), owed)


def forecast_one(subject, turns):
    return forecast([subject], turns).characters[0]


def test_bartolom_under_dismay_three():
    lost = forecast_one(under(3, BARTOLOM), 10).lost
    fails = Fraction(13, 20)
    assert lost[:3] == (0, 0, fails**2 * (fails * 5 / 6 + Fraction(16, 20) / 6))
    assert (f"{float(lost[2]):.2%}", f"{float(lost[9]):.2%}") == ("28.52%", "99.56%")


def by_icepool(stats, level, turns, naturals, trauma):
    """The rules of Dismay, written again from their text."""
    penalty, cost = {1: (2, 0), 2: (4, 2), 3: (8, 4)}[level]
    reserve = stats.resolute + 10 - stats.cunning
    maximum, threshold = max(5, reserve), max(1, -(-reserve // 2))

    def turn(despair, struck, susceptible):
        needed = max(stats.resolute - 3 * susceptible, stats.persuasive if stats.leader else -99) - penalty
        die = icepool.d20.lowest(2) if stats.steadfast else icepool.d20
        holds = die.map(lambda face: face == 1 if naturals and face in (1, 20) else face <= needed)
        failed = (despair + cost, struck, susceptible)
        if cost and threshold <= despair + cost < maximum and (trauma == "every" or not struck):
            failed = icepool.d6.map(lambda face: (despair + cost + 1, True, susceptible or face == 5))
        unchanged = (despair, struck, susceptible)
        return unchanged if despair >= maximum else holds.if_else(unchanged, failed)

    end = icepool.Die([(0, False, False)]).map(turn, repeat=turns, star=True)
    return end.marginals[1].probability(True), end.marginals[0].probability(">=", maximum)


@given(stats, st.sampled_from([1, 2, 3]), st.integers(1, 8), rulings)
def test_the_forecast_agrees_with_icepool(stats, level, turns, options):
    ours = forecast_one(under(level, Sheet(stats), **options), turns)
    assert (ours.trauma[-1], ours.lost[-1]) == by_icepool(stats, level, turns, **options)


def with_nothing_merged(subject, turns):
    """Whole sheets, and every row of the Trauma table."""

    def roll(state, test, dice):
        sheet, struck = state
        if sheet.lost:
            return state
        sheet = sheet if test else GAME.turn(sheet, subject.context, dice).sheet
        step = GAME.roll(sheet, subject.context, dice, test or DismayTest(1))
        return step.sheet, struck or any(isinstance(event, TraumaGained) for event in step.events)

    follow = cache(lambda test, state: merged(branches(partial(roll, state, test))))
    states = {(subject.sheet, False): Fraction(1)}
    for test in (*subject.owed, *[None] * (turns - 1)):
        states = advanced(states, partial(follow, test))
    trauma = sum(chance for (_, struck), chance in states.items() if struck)
    return trauma, sum(chance for (sheet, _), chance in states.items() if sheet.lost)


@settings(max_examples=20)
@given(
    st.builds(
        Sheet,
        stats,
        temporary=st.integers(0, 3),
        permanent=st.integers(0, 1),
        traumatised=st.booleans(),
        conditions=st.lists(st.sampled_from(Condition), max_size=2, unique=True).map(tuple),
        dread=st.sampled_from([0, 8]),
    ),
    st.sampled_from([2, 3]),
    rulings,
)
def test_merging_changes_no_figure(sheet, level, options):
    subject = under(level, sheet, DismayTest(level), **options)
    ours = forecast_one(subject, 3)
    assert (ours.trauma[-1], ours.lost[-1]) == with_nothing_merged(subject, 3)


@pytest.mark.parametrize("trauma", ["once", "every"])
def test_merging_changes_no_figure_after_an_owed_despair_test(trauma):
    subject = under(2, ORLAN, DespairTest("hard"), DismayTest(2), trauma=trauma, leader="despair")
    ours = forecast_one(subject, 2)
    assert 0 < ours.lost[-1] < 1
    assert (ours.trauma[-1], ours.lost[-1]) == with_nothing_merged(subject, 2)


@pytest.mark.parametrize("trauma", ["once", "every"])
def test_the_forecast_agrees_with_seeded_play(trauma):
    tx = next(tables(campaign_of(GAME, BARTOLOM, KARLA, ORLAN, trauma=trauma)))
    party = tx.campaign.members(PARTY)
    calls.call(tx, party[:1], DespairTest("absurd"))
    foretold = forecast(under_new_aura(tx.campaign, tx.campaign.members(PARTY), 2), 4)
    actions.apply_aura(tx, tx.campaign.scenes[PARTY], 2, "Ghoul")
    assert forecast(under_present_auras(tx.campaign, PARTY), 4) == foretold

    ends = []
    for run in tables(tx.campaign, 600):
        for _ in range(4):
            scenes.next_turn(run, run.campaign.scenes[PARTY])
        ends.append([character.sheet for character in run.campaign.members(PARTY)])
    assert agrees((any(sheet.lost for sheet in end) for end in ends), foretold.anyone_lost[-1])
    for sheets, own in zip(zip(*ends, strict=True), foretold.characters, strict=True):
        assert agrees((sheet.lost for sheet in sheets), own.lost[-1])
        assert agrees((sheet.traumatised for sheet in sheets), own.trauma[-1])


def test_an_owed_dismay_test_is_the_first_turns_and_takes_the_forecasts_level():
    assert forecast_one(under(3, BARTOLOM, DismayTest(1)), 5) == forecast_one(under(3, BARTOLOM), 5)


def test_whoever_has_faced_this_turns_test_is_a_turn_behind():
    faced = Sheet(BARTOLOM.stats, faced_dismay=True)
    assert forecast_one(under(3, faced), 6).lost == (0, *forecast_one(under(3, BARTOLOM), 5).lost)


def test_a_trauma_that_has_struck_is_not_foretold():
    sheet = Sheet(BARTOLOM.stats, temporary=6, permanent=1, traumatised=True)
    assert forecast_one(under(2, sheet), 3).trauma == (0, 0, 0)
    assert forecast_one(under(2, sheet, trauma="every"), 1).trauma == (Fraction(9, 20),)


def test_the_party_loses_someone_unless_all_are_spared():
    frail = Sheet(BARTOLOM.stats, temporary=11)
    assert forecast([under(3, frail), under(2, frail)], 1).anyone_lost == (1 - Fraction(7, 20) * Fraction(11, 20),)
    assert forecast([], 2).anyone_lost == (0, 0)


def test_the_forecast_of_a_first_aura_begins_a_new_turn():
    campaign = campaign_of(GAME, Sheet(BARTOLOM.stats, faced_dismay=True))
    subjects = under_new_aura(campaign, campaign.members(PARTY), 3)
    assert forecast(subjects, 3).anyone_lost == forecast_one(under(3, BARTOLOM), 3).lost
