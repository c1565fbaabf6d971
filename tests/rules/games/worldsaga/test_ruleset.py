"""World Saga's rules, with scripted dice."""

from contextlib import suppress
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.games.worldsaga import courage, rolls, valiant
from rules.games.worldsaga.ruleset import WorldSaga
from rules.games.worldsaga.sheet import (
    ConfrontFear,
    HeldTrauma,
    LosingControl,
    OrdinaryCheck,
    Settings,
    Sheet,
    Stats,
    SuppressTrauma,
)
from rules.games.worldsaga.tables import STATES, TRAUMAS, Trauma
from rules.model.ruleset import RuleContext
from rules.odds import outcome_chances
from rules.refusal import Refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying

GAME, HOUSE = WorldSaga(), Settings()
CONTEXT = RuleContext(HOUSE)
SUPPRESSED = HeldTrauma(Trauma.JADED, suppressed=True)


def hero(courage=5, **values):
    return Sheet(Stats(12, 5), courage, **values)


def play(rule, sheet, *arguments, faces=(), context=CONTEXT):
    dice = Scripted(*faces)
    step = rule(sheet, context, dice, *arguments)
    assert not dice.faces
    return step


@pytest.mark.parametrize(("left", "amount", "after", "fear"), [(5, 4, 1, 0), (5, 5, 0, 1), (0, 1, 0, 1), (0, 0, 0, 0)])
def test_a_hit_that_leaves_no_courage_gives_one_fear(left, amount, after, fear):
    step = play(courage.damage, hero(left), amount)
    assert (step.sheet.courage, step.sheet.fear, step.owes) == (after, fear, (ConfrontFear(),) * fear)


def test_the_unconscious_take_no_damage():
    assert play(courage.damage, hero(state="unconscious"), 9).sheet == hero(state="unconscious")


@pytest.mark.parametrize(
    ("test", "needed"),
    [
        (OrdinaryCheck(), 10),
        (LosingControl(), 10),
        (ConfrontFear(earlier=2), 8),
        (ConfrontFear(), 12),
        (OrdinaryCheck(banes=1, boons=2), 12),
        (OrdinaryCheck(boons=2), 14),
        (OrdinaryCheck(target=40), 19),
        (OrdinaryCheck(banes=9), 1),
    ],
)
def test_targets_with_three_fear(test, needed):
    assert rolls.target(hero(fear=3), HOUSE, test).needed == needed


@pytest.mark.parametrize(("target", "face", "outcome"), [(1, 1, "success"), (30, 20, "critical failure")])
def test_the_ends_of_the_die(target, face, outcome):
    assert rolls.roll_d20(hero(), HOUSE, Scripted(face), OrdinaryCheck(target=target)).outcome == outcome


@pytest.mark.parametrize(
    ("faces", "left", "traumas", "state"),
    [
        ([11], 0, 0, "steady"),
        ([12, 4], 4, 0, "steady"),
        ([13, 1], 0, 1, "losing-control"),
        ([20, 1], 0, 1, "uncontrolled"),
    ],
)
def test_confront_fear(faces, left, traumas, state):
    sheet = play(GAME.roll, hero(0, fear=1), ConfrontFear(), faces=faces).sheet
    assert (sheet.courage, len(sheet.traumas), sheet.state, sheet.fear) == (left, traumas, state, 1)


@pytest.mark.parametrize(
    ("face", "state"), [(11, "losing-control"), (12, "steady"), (13, "uncontrolled"), (20, "unconscious")]
)
def test_losing_control(face, state):
    assert play(GAME.roll, hero(state="losing-control"), LosingControl(), faces=[face]).sheet.state == state


@pytest.mark.parametrize(("face", "suppressed", "left"), [(11, True, 5), (12, True, 5), (13, False, 4), (20, False, 4)])
def test_suppress_trauma(face, suppressed, left):
    sheet = play(GAME.roll, hero(traumas=(SUPPRESSED,)), SuppressTrauma(trauma=Trauma.JADED), faces=[face]).sheet
    assert (sheet.traumas, sheet.courage) == ((HeldTrauma(Trauma.JADED, suppressed),), left)


@pytest.mark.parametrize(
    ("face", "name", "attribute", "resolve", "maximum"),
    [
        (1, "Shaken", "cor", 0, 5),
        (2, "Absentminded", "int", 0, 5),
        (3, "Apathetic", "wil", 1, 5),
        (4, "Jaded", "cha", 0, 4),
        (5, "Oblivious", "per", 0, 4),
        (6, "Withdrawn", "emp", 1, 4),
    ],
)
def test_the_trauma_table(face, name, attribute, resolve, maximum):
    sheet = play(GAME.roll, hero(3), ConfrontFear(), faces=[19, face]).sheet
    assert (sheet.traumas[0].trauma, sheet.lowered(attribute), sheet.resolve_lost(HOUSE)) == (name, 1, resolve)
    assert (sheet.maximum(HOUSE), sheet.courage) == (maximum, maximum - 2)
    note = Settings(trauma_effects="note")
    sheet = play(GAME.roll, hero(3), ConfrontFear(), faces=[19, face], context=RuleContext(note)).sheet
    assert (sheet.lowered(attribute), sheet.resolve_lost(note), sheet.maximum(note), sheet.courage) == (1, 0, 5, 3)


def test_a_further_failure_is_never_milder():
    assert play(GAME.roll, hero(state="uncontrolled"), ConfrontFear(), faces=[13, 1]).sheet.state == "uncontrolled"


def test_suppressed_traumas_count_and_courage_cannot_undo_the_fourth():
    sheet = play(GAME.roll, hero(traumas=(SUPPRESSED,) * 3), ConfrontFear(), faces=[13]).sheet
    assert sheet.lost
    with pytest.raises(Refusal) as refused:
        play(valiant.lower, sheet)
    assert refused.value.message == saying("There is no test")


def test_only_a_failed_confront_fear_tests_each_suppressed_trauma():
    traumas = (SUPPRESSED, HeldTrauma(Trauma.SHAKEN), SUPPRESSED)
    assert play(GAME.end_scene, hero(traumas=traumas)).owes == ()
    assert play(GAME.end_scene, hero(traumas=traumas, faltered=True)).owes == (SuppressTrauma(trauma=Trauma.JADED),) * 2


def test_a_valiant_action_takes_the_consequences_back_and_gives_a_plain_success():
    failed = play(GAME.roll, hero(2), ConfrontFear(), faces=[14, 6]).sheet
    assert failed.courage == 1
    assert play(valiant.lower, failed).sheet == hero(0, tests=1)


def test_a_valiant_action_leaves_an_earlier_test_on_the_card_standing():
    first = play(GAME.roll, hero(), ConfrontFear(), faces=[13, 1])
    second = play(GAME.roll, first.sheet, ConfrontFear(), faces=[20, 2])
    reroll = play(valiant.reroll, second.sheet, faces=[13, 3])
    lower = play(valiant.lower, reroll.sheet)
    assert valiant.replaced_events(first.then(second).events, reroll.events[0]) == list(second.events)
    assert valiant.replaced_events(first.then(reroll).events, lower.events[0]) == list(reroll.events[1:])


def test_current_values_count_traumas():
    values = GAME.current_values(hero(fear=2, traumas=(HeldTrauma(Trauma.WITHDRAWN), SUPPRESSED)), CONTEXT)
    assert (values["current_courage"], values["maximum_courage"], values["current_resolve"]) == (4, 4, 11)


def test_editing_stats_keeps_courage_within_its_maximum():
    assert play(GAME.edit, hero(fear=1), {"courage": 2}).sheet == Sheet(Stats(12, 2), 2, fear=1)


def test_odds_of_confront_fear():
    chances = outcome_chances(GAME, hero(), CONTEXT, ConfrontFear())
    twentieths = {"passes": 12, "fails": 8, "trauma": 8, "losing-control": 7, "uncontrolled": 1}
    assert chances == {label: Fraction(ways, 20) for label, ways in twentieths.items()}


RULES = [
    *((GAME.roll, test) for test in (ConfrontFear(), LosingControl(), SuppressTrauma(trauma=Trauma.JADED))),
    *((courage.recover, action) for action in ("share-spirit", "comfort-fears", "calm-ally")),
    *((rule,) for rule in (valiant.lower, valiant.reroll, GAME.end_scene, GAME.rest)),
    (courage.damage, 3),
    (courage.treat, Trauma.JADED),
]
SHEETS = st.builds(
    Sheet,
    st.builds(Stats, st.integers(1, 25), st.integers(0, 9)),
    st.integers(0, 9),
    st.sampled_from([0, 1, 999]),
    st.lists(st.builds(HeldTrauma, st.sampled_from(TRAUMAS), st.booleans()), max_size=3).map(tuple),
    st.sampled_from(STATES),
)


@given(SHEETS, st.lists(st.sampled_from(RULES), max_size=25), st.integers())
def test_any_play_leaves_a_sheet_that_can_be_read_back(sheet, rules, seed):
    dice, sheet = Scripted(seed=seed), replace(sheet, courage=sheet.courage_left(HOUSE))
    for rule, *arguments in rules:
        with suppress(Refusal):
            sheet = rule(sheet, CONTEXT, dice, *arguments).sheet
        assert sheet.courage <= sheet.maximum(HOUSE)
        assert msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet) == sheet


@given(SHEETS)
def test_strain_rises_with_damage_and_reaches_1_only_when_lost(sheet):
    hurt = play(courage.damage, sheet, 2).sheet
    assert (
        0 <= GAME.strain(sheet, HOUSE) <= GAME.strain(hurt, HOUSE) < GAME.strain(replace(sheet, lost=True), HOUSE) == 1
    )
