"""The engine, on systems that it was not designed around and on generated ones."""

import pickle
from contextlib import suppress
from fractions import Fraction
from itertools import product

import msgspec
import pytest

from rules.dice.base import Dice
from rules.games.system.ruleset import system_of
from rules.games.system.sheet import Held, Sheet, SystemCheck
from rules.model.ruleset import RuleContext
from rules.odds import branches, chance_to_pass, dice_needed, merged, outcome_chances
from rules.refusal import Refusal
from tests.rules.games.system.helpers import Subject
from tests.support.dice import Scripted
from tests.support.refusals import saying
from tests.support.systems import FILES, changed, random_system


class Ungrouped(Dice):
    """Hides a rule's cases from the odds, so that they go through every face."""

    def __init__(self, dice):
        self.dice = dice

    def roll(self, sides, cuts=None):
        self.dice.charge(100)
        return self.dice.roll(sides)


def test_insight_rises_when_the_die_beats_it_until_the_character_is_lost():
    subject, seen = Subject("insight"), []
    for face in (1, 2, 2, 6, 6, 6, 6):
        subject.rolls(face)
        seen.append(subject["insight"])
    assert (seen, subject.sheet.lost) == ([1, 2, 2, 3, 4, 5, 6], True)


def test_a_fumbled_save_brings_a_panic_check_whose_own_die_picks_the_row():
    subject = Subject("panic", nerve=30, stress=11)
    (owed,) = subject.rolls(44).owes
    subject.apply(subject.system.roll, owed, faces=[12, 3])
    assert (subject.held, subject["stress"]) == (["Screaming"], 15)
    subject.apply(subject.system.end_scene)
    subject.apply(subject.system.rest, 4)
    assert (subject.held, subject["stress"]) == ([], 11)


@pytest.mark.parametrize(("repeats", "times"), [("false", 1), ("true", 2)])
def test_a_threshold_fires_on_being_reached_or_with_repeats_at_every_change(repeats, times):
    rule = (
        f'[[thresholds]]\nwhen = "stress >= 3"\nrepeats = {repeats}\nthen = [{{ change = "nerve", by = -1 }}]\n[time]'
    )
    subject = Subject(changed("panic", "[time]", rule), nerve=30)
    for face in (90, 5, 90):
        subject.rolls(face)
    assert subject["nerve"] == 30 - times


def test_a_track_follows_its_bounds():
    subject = Subject("sanity", pow=18, unnatural=0)
    subject.apply(subject.system.edit, {"unnatural": 20})
    assert subject["san"] == 79


def test_a_sheet_and_a_check_from_another_file_are_played_as_far_as_they_fit():
    subject = Subject("panic", nerve=30)
    subject.sheet = Sheet((("stress", 500), ("gone", 1)), (Held("gone"), Held("panic", "Gone")), ("gone",))
    subject.apply(subject.system.roll, SystemCheck("gone"))
    assert subject.sheet == Sheet((("nerve", 1), ("stress", 20)))


def test_ten_d10_is_one_step_of_the_odds():
    subject = Subject(changed("insight", "by = 1", 'by = "10d10 - 54"'))
    assert len(list(branches(lambda d: subject.system.roll(subject.sheet, subject.context, d, subject.check())))) == 92


@pytest.mark.parametrize("count", range(5))
def test_a_pools_odds_equal_those_of_every_face(count):
    subject = Subject("stress", insight=count, prowess=0, resolve=0, stress=3)
    check, throws = subject.check(attribute="insight"), list(product(range(1, 7), repeat=count or 2))

    def sheet(dice):
        return subject.system.roll(subject.sheet, subject.context, dice, check).sheet

    assert merged(branches(sheet)) == merged((Fraction(1, len(throws)), sheet(Scripted(*faces))) for faces in throws)


def test_the_dice_form_has_a_field_for_each_die_of_a_pool():
    subject = Subject("stress", insight=3, prowess=0, resolve=0)
    needed = dice_needed(subject.system, subject.sheet, subject.context, subject.check(attribute="insight"))
    assert list(needed) == [("", 6), ("2", 6), ("3", 6)]


def test_a_system_survives_being_sent_to_another_process():
    system = system_of(FILES["sanity"])
    assert pickle.loads(pickle.dumps(system)) == system


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_system_has_sound_odds_and_storable_results(seed):
    system, dice = random_system(seed), Scripted(seed=seed)
    sheet, context = system.new_sheet(system.stats(grit=2)), RuleContext(system.new_settings())
    for _, _, check in list(system.usual_checks(sheet, context)) * 2:
        steps = list(branches(lambda d: system.roll(sheet, context, d, check)))  # noqa: B023
        assert sum(chance for chance, _ in steps) == 1
        assert all(msgspec.convert(msgspec.to_builtins(step.sheet), Sheet) == step.sheet for _, step in steps)
        passing = outcome_chances(system, sheet, context, check)
        passed = sum(passing.get(f"{outcome}:{check.key}", 0) for outcome in ("pass", "critical"))
        assert chance_to_pass(system, sheet, context, check) == passed
        with suppress(Refusal):  # too many faces to go through
            every = branches(lambda d: system.roll(sheet, context, Ungrouped(d), check))  # noqa: B023
            assert merged((c, label) for c, step in every for label in set(system.outcomes(step))) == passing
        sheet = system.turn(system.roll(sheet, context, dice, check).sheet, context, dice).sheet


OWN_DURATIONS = changed(
    "panic", "up_to = 3,", 'up_to = 3, lasts = "2d10 minutes",', "up_to = 10,", 'up_to = 10, lasts = "rest",'
)


def test_a_rows_own_duration_is_rolled():
    subject = Subject(OWN_DURATIONS, nerve=50, stress=20)
    subject.rolls(2, 3, 4, kind="panic_check")
    assert subject.sheet.held == (Held("panic", "Sharpened", 70),)


def test_a_row_with_its_own_duration_outlasts_its_tables():
    subject = Subject(OWN_DURATIONS, nerve=50, stress=20)
    subject.rolls(5, kind="panic_check")
    subject.rolls(15, 1, kind="panic_check")
    subject.apply(subject.system.end_scene)
    assert subject.held == ["Trembling"]
    subject.apply(subject.system.rest)
    assert subject.held == []


def test_the_odds_tell_a_row_that_is_kept_from_one_that_is_only_told():
    subject = Subject(
        changed("insight", '{ change = "insight", by = 1 }', '{ roll_on = "omen" }', "insight = 6", "omen = 1")
        + '[tables.omen]\nname = "Omen"\nrows = [{ name = "A", lasts = "instant" }, { name = "B" }]'
    )
    assert outcome_chances(subject.system, subject.sheet, subject.context, subject.check())["lost"] == Fraction(5, 12)


@pytest.mark.parametrize("loss", ["1-1d6", "1-3", "2-1d8", "0/-1d4"])
def test_a_loss_that_reads_as_a_subtraction_is_refused(loss):
    with pytest.raises(Refusal) as refused:
        Subject("sanity", pow=12).check(loss=loss)
    assert refused.value.message == saying("is not a pair")
