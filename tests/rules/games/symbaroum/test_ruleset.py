"""Symbaroum's rules, with scripted dice."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.dice.formula import parse_amount
from rules.games.symbaroum import despair, dismay
from rules.games.symbaroum.events import ReactionsApply, ReactionsEnded
from rules.games.symbaroum.rolls import fear_target, ordinary_test
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import ActiveReaction, Aura, DespairTest, DismayTest, Settings, Sheet, Stats
from rules.games.symbaroum.tables import DEGREES, Condition, Reaction
from rules.model.ruleset import RuleContext, Source
from tests.support.dice import Scripted

GAME = Symbaroum()
BARTOLOM = Sheet(Stats(15, 13))
ORLAN = Sheet(Stats(10, 10, persuasive=13, leader=True))
HARD = DespairTest("hard")


def rule_context(*levels, closing=False, **settings):
    return RuleContext(Settings(**settings), tuple(Source(id=n, name="", detail=Aura(n)) for n in levels), closing)


def run(rule, sheet, faces, *arguments, where=None, **keywords):
    dice = Scripted(*faces)
    step = rule(sheet, where or rule_context(), dice, *arguments, **keywords)
    assert not dice.faces
    return step


@pytest.mark.parametrize(
    ("resolute", "cunning", "maximum", "threshold"), [(15, 13, 12, 6), (10, 7, 13, 7), (5, 12, 5, 2), (1, 25, 5, 1)]
)
def test_maximum_and_threshold(resolute, cunning, maximum, threshold):
    assert (Stats(resolute, cunning).maximum, Stats(resolute, cunning).threshold) == (maximum, threshold)


def test_the_five_degrees():
    assert [fear_target(BARTOLOM, rule_context(), DespairTest(degree)).needed for degree in DEGREES] == [
        15,
        14,
        12,
        10,
        7,
    ]


def test_a_pass_changes_nothing():
    assert run(GAME.roll, BARTOLOM, [12], HARD).sheet == BARTOLOM


def test_a_failure_with_trauma_and_the_end_of_the_scene():
    sheet = run(GAME.roll, BARTOLOM, [13, 6, 2, 5], HARD).sheet
    assert (sheet.temporary, sheet.permanent) == (6, 1)
    assert (sheet.has_reaction(Reaction.RABBIT), sheet.conditions) == (True, (Condition.SUSCEPTIBLE,))
    assert run(GAME.end_scene, sheet, []).sheet == replace(BARTOLOM, permanent=1)


@pytest.mark.parametrize(
    ("face", "reaction", "attribute"),
    [
        (1, "Shake", "accurate"),
        (2, "Rabbit", "vigilant"),
        (3, "Dive", "quick"),
        (4, "Scream", "strong"),
        (5, "Blackout", "resolute"),
        (6, "Balk", "cunning"),
    ],
)
def test_each_row_of_the_trauma_table(face, reaction, attribute):
    sheet = run(despair.gain, BARTOLOM, [face, face], 6).sheet
    assert sheet.has_reaction(Reaction(reaction))
    target = run(ordinary_test, sheet, [1], attribute, 0, "resist").events[0].target
    assert target.needed == target.score - 3


def test_trauma_strikes_once_a_scene_or_on_every_gain_and_a_condition_does_not_stack():
    struck = run(despair.gain, BARTOLOM, [3, 5], 6).sheet
    assert run(despair.gain, struck, [], 1).sheet.permanent == 1
    again = run(despair.gain, struck, [3, 5], 1, where=rule_context(trauma="every")).sheet
    assert (again.permanent, len(again.conditions), len(again.reactions)) == (2, 1, 1)


def test_traumas_point_can_bring_complete_despair_and_a_gain_to_the_maximum_skips_the_table():
    assert run(despair.gain, BARTOLOM, [1, 1], 11).sheet.lost
    straight = run(despair.gain, BARTOLOM, [], 40).sheet
    assert (straight.lost, straight.despair, straight.permanent) == (True, 12, 0)


def test_permanent_despair_counts_toward_the_threshold():
    assert run(despair.gain, replace(BARTOLOM, permanent=5), [1, 1], 1).sheet.permanent == 6


@pytest.mark.parametrize(("naturals", "one", "twenty"), [(True, True, False), (False, False, True)])
def test_naturals(naturals, one, twenty):
    where = rule_context(naturals=naturals)
    assert run(GAME.passes, BARTOLOM, [1], DespairTest("absurd", -20), where=where) == one
    assert run(GAME.passes, BARTOLOM, [20], DespairTest("normal", 20), where=where) == twenty


def test_steadfast_gives_one_second_try():
    steadfast = Sheet(Stats(15, 13, steadfast=True))
    assert [run(GAME.passes, steadfast, faces, HARD) for faces in ([12], [13, 12], [13, 13])] == [True, True, False]
    assert run(GAME.passes, steadfast, [20, 2], DismayTest(1))


def test_a_leader_takes_the_better_target_where_allowed():
    assert fear_target(ORLAN, rule_context(), HARD).attribute == "resolute"
    assert fear_target(ORLAN, rule_context(leader="despair"), HARD).attribute == "persuasive"
    close = Sheet(Stats(12, 10, persuasive=11, leader=True))
    assert fear_target(close, rule_context(1), DismayTest(1)).needed == 10
    assert fear_target(replace(close, conditions=(Condition.SUSCEPTIBLE,)), rule_context(1), DismayTest(1)).needed == 9


def test_orlan_fails_against_dismay_and_then_misses():
    step = run(GAME.roll, ORLAN, [14], DismayTest(2), where=rule_context(2))
    assert (step.events[0].target.needed, step.sheet.temporary, step.sheet.dread) == (9, 2, 6)
    attack = run(ordinary_test, step.sheet, [3, 5], "persuasive", -6, "active").events[0]
    assert (attack.target.needed, attack.passed) == (7, False)


@pytest.mark.parametrize(
    ("level", "needed", "gained", "dice"), [(1, 13, 0, [4]), (2, 11, 2, [6, 4]), (3, 7, 4, [8, 6, 4])]
)
def test_each_level_of_dismay(level, needed, gained, dice):
    step = run(GAME.roll, BARTOLOM, [needed + 1], DismayTest(level), where=rule_context(level))
    assert (step.events[0].target.needed, step.sheet.temporary) == (needed, gained)
    sheet, seen = step.sheet, []
    while sheet.dread:
        seen.append(sheet.dread)
        sheet = run(GAME.turn, sheet, []).sheet
    assert seen == dice


def test_the_larger_dread_die_is_kept():
    assert run(GAME.roll, replace(BARTOLOM, dread=8), [19], DismayTest(1), where=rule_context(1)).sheet.dread == 8
    assert run(GAME.roll, replace(BARTOLOM, dread=4), [19], DismayTest(2), where=rule_context(2)).sheet.dread == 6


def test_a_die_gained_as_the_turn_closes_waits_a_turn_longer():
    sheet = run(GAME.roll, BARTOLOM, [19], DismayTest(2), where=rule_context(2, closing=True)).sheet
    sheet = run(GAME.turn, sheet, []).sheet
    assert (sheet.dread, run(GAME.turn, sheet, []).sheet.dread) == (6, 4)


def test_the_strongest_aura_is_faced_once_a_turn():
    assert run(dismay.request_test, BARTOLOM, [], where=rule_context(1, 3)).owes == (DismayTest(3),)
    faced = run(GAME.roll, BARTOLOM, [1], DismayTest(3), where=rule_context(1, 3)).sheet
    assert run(dismay.request_test, faced, [], where=rule_context(3)).owes == ()
    assert run(GAME.turn, faced, [], where=rule_context(3)).owes == (DismayTest(3),)


def test_shake_and_dread_touch_only_active_tests():
    shaken = replace(BARTOLOM, dread=4, reactions=(ActiveReaction(Reaction.SHAKE, None),))
    for kind in ("defense", "resist"):
        assert run(ordinary_test, shaken, [5], "quick", 0, kind).sheet == shaken
    assert run(GAME.roll, shaken, [5], HARD).sheet == shaken
    assert run(GAME.turn, run(GAME.turn, shaken, []).sheet, []).sheet.has_reaction(Reaction.SHAKE)
    step = run(ordinary_test, shaken, [1, 9, 2], "quick", 0, "active")
    assert (step.events[0].passed, step.sheet.reactions) == (False, ())


def test_other_reactions_last_until_the_end_of_the_next_turn():
    sheet = run(despair.gain, BARTOLOM, [4, 1], 6).sheet
    assert not run(ordinary_test, sheet, [1], "discreet", 0, "active").events[0].passed
    sheet = run(GAME.turn, sheet, []).sheet
    assert sheet.has_reaction(Reaction.SCREAM)
    assert not run(GAME.turn, sheet, []).sheet.reactions


def test_time_ends_dread_and_reactions_and_asks_no_test():
    sheet = replace(run(despair.gain, BARTOLOM, [1, 1], 6).sheet, dread=8)
    step = run(GAME.pass_time, sheet, [], 10, where=rule_context(3))
    assert (step.sheet.dread, step.sheet.reactions, step.owes, step.sheet.temporary) == (0, (), (), 6)


@given(
    st.builds(Stats, st.integers(1, 25), st.integers(1, 25), steadfast=st.booleans()),
    st.lists(st.sampled_from([*map(DespairTest, DEGREES), *map(DismayTest, (1, 2, 3)), "turn", "end"]), max_size=30),
    st.sampled_from(["once", "every"]),
    st.integers(),
)
def test_despair_stays_in_range_over_random_play(stats, moves, trauma, seed):
    sheet, dice, where = Sheet(stats), Scripted(seed=seed), rule_context(trauma=trauma)
    for move in moves:
        before = sheet
        rule = {"turn": GAME.turn, "end": GAME.end_scene}.get(move)
        sheet = (rule(sheet, where, dice) if rule else GAME.roll(sheet, where, dice, move)).sheet
        assert before.permanent <= sheet.permanent <= sheet.despair <= stats.maximum
        assert sheet.lost == (sheet.despair == stats.maximum)
        if sheet.lost:
            break


def test_the_turn_in_which_a_reaction_applies_says_so():
    screaming = run(despair.gain, BARTOLOM, [4, 1], 6).sheet
    next_turn = run(GAME.turn, screaming, [])
    assert next_turn.events == (ReactionsApply((Reaction.SCREAM,)),)
    assert run(ordinary_test, next_turn.sheet, [1], "discreet", 0, "active").events[0].screaming
    assert run(GAME.turn, next_turn.sheet, []).events == (ReactionsEnded((Reaction.SCREAM,)),)


def test_the_next_point_loses_someone_who_was_left_past_the_maximum():
    assert run(despair.gain, Sheet(Stats(8, 13), temporary=10), [], 1).sheet.lost


def test_dice_that_come_to_nothing_bring_neither_trauma_nor_loss():
    for sheet in (replace(BARTOLOM, temporary=6), replace(BARTOLOM, temporary=12)):
        assert run(despair.inflict, sheet, [1], parse_amount("1d6-3")).sheet == sheet
