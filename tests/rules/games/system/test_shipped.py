"""The worked cases of the systems that come with the bot."""

import pytest

from rules.games.system.definition import texts_of
from rules.parsing.durations import HOUR, MINUTE
from rules.refusal import Refusal
from tests.rules.games.system.helpers import Subject
from tests.support.refusals import saying
from tests.support.systems import SHIPPED


def test_pow_12_gives_san_60_and_a_breaking_point_of_48():
    edith = Subject("sanity", pow=12)
    assert (edith["san"], edith["breaking_point"]) == (60, 48)


def test_two_bad_rolls_bring_insanity_and_then_a_disorder():
    edith = Subject("sanity", pow=12)
    edith.rolls(75, 5, loss="1/1d6")
    assert (edith["san"], edith.sheet.choices) == (55, ("insanity",))
    edith.chooses("insanity", "Flee")
    assert edith.rolls(77, loss="0/1d8").events[0].outcome == "fumble"
    assert (edith["san"], edith["breaking_point"], edith.sheet.choices) == (47, 35, ("insanity", "disorder"))


@pytest.mark.parametrize(
    ("faces", "lost"), [((1,), 1), ((55,), 1), ((60, 3), 3), ((61, 4), 4), ((66,), 20), ((100,), 20)]
)
def test_a_critical_loses_the_least_and_a_fumble_the_most(faces, lost):
    edith = Subject("sanity", pow=12)
    edith.rolls(*faces, loss="1d4/1d20")
    assert edith["san"] == 60 - lost


def test_san_0_is_lost_with_nothing_left_to_choose():
    edith = Subject("sanity", pow=12, san=5)
    edith.rolls(90, loss="0/6")
    assert (edith.sheet.lost, edith.sheet.choices) == (True, ())


def test_three_losses_to_helplessness_harden_and_cost_pow():
    edith = Subject("sanity", pow=12)
    for faces in ((90,), (90,), (90, 4)):
        edith.rolls(*faces, loss="0/1", cause="helplessness")
    assert (edith.held, edith["pow"]) == (["helpless_hardened"], 8)
    assert edith.rolls(100, loss="0/1d6", cause="helplessness").events[0].outcome == "pass"
    assert edith.rolls(90, loss="0/1", cause="violence").events[0].outcome == "fail"


@pytest.mark.parametrize(("san", "loss"), [(60, "0/5"), (49, "0/1")])
def test_insanity_or_a_disorder_wipes_the_marks(san, loss):
    edith = Subject("sanity", pow=12, san=san, violence_marks=2)
    edith.rolls(90, loss=loss, cause="violence")
    assert (edith["violence_marks"], edith.held) == (0, [])


@pytest.mark.parametrize(("kind", "san"), [("recover", 60), ("reward", 89)])
def test_recovery_stops_at_five_times_pow_and_a_reward_at_the_maximum(kind, san):
    edith = Subject("sanity", pow=12, unnatural=10, san=55)
    edith.rolls(kind=kind, amount="50")
    assert edith["san"] == san


def test_a_failed_save_frightens_and_is_rolled_again_each_turn():
    brannoc = Subject("madness", wisdom=1)
    brannoc.rolls(13, dc=15)
    for face, held in ((13, ["frightened"]), (14, [])):
        (owed,) = brannoc.apply(brannoc.system.turn).owes
        brannoc.apply(brannoc.system.roll, owed, faces=[face])
        assert brannoc.held == held
    assert not brannoc.apply(brannoc.system.turn).owes


@pytest.mark.parametrize(
    ("options", "faces", "total"),
    [
        ({"advantage": True}, (3, 17), 18),
        ({"disadvantage": True}, (3, 17), 4),
        ({"advantage": True, "disadvantage": True, "modifier": 2}, (3,), 6),
    ],
)
def test_advantage_and_disadvantage(options, faces, total):
    assert Subject("madness", wisdom=1).rolls(*faces, dc=15, **options).events[0].roll.total == total


@pytest.mark.parametrize(
    ("effect", "faces", "row", "rounds"),
    [
        ("short", (20, 4), "Locked inside", 4 * MINUTE),
        ("short", (21, 10), "Overcome", 10 * MINUTE),
        ("long", (96, 3), "Deep sleep", 30 * HOUR),
        ("indefinite", (70,), "Grandeur", None),
    ],
)
def test_madness_has_a_row_and_a_rolled_duration(effect, faces, row, rounds):
    brannoc = Subject("madness", wisdom=1)
    brannoc.rolls(2, *faces, dc=15, effect=effect)
    assert [(held.row, held.rounds) for held in brannoc.sheet.held] == [(row, rounds)]
    brannoc.apply(brannoc.system.pass_time, (rounds or 2) - 1)
    assert brannoc.held
    brannoc.apply(brannoc.system.turn)
    assert bool(brannoc.held) == (rounds is None)


def vesper(**values):
    return Subject("stress", insight=0, prowess=2, resolve=1, **values)


@pytest.mark.parametrize(
    ("attribute", "faces", "change"),
    [
        ("prowess", (2, 1), 4),
        ("prowess", (6, 5), 0),
        ("prowess", (6, 6), -1),
        ("insight", (6, 3), 3),
        ("insight", (6, 6), 0),
    ],
)
def test_resisting_costs_six_less_the_best_die(attribute, faces, change):
    subject = vesper(stress=2)
    subject.rolls(*faces, attribute=attribute)
    assert subject["stress"] == 2 + change


def test_the_last_box_brings_a_chosen_trauma_and_clears_stress():
    subject = vesper(stress=7)
    subject.rolls(kind="push")
    assert (subject["stress"], subject["traumas"]) == (0, 1)
    subject.chooses("trauma", "Cold")
    assert (subject.held, subject.sheet.choices) == (["Cold"], ())


def test_the_same_trauma_cannot_be_chosen_twice():
    subject = vesper(stress=8, add="Cold")
    subject.rolls(kind="push")
    with pytest.raises(Refusal) as refused:
        subject.chooses("trauma", "Cold")
    assert refused.value.message == saying("That choice is no")


def test_the_fourth_trauma_retires():
    subject = vesper(stress=8, traumas=3)
    subject.rolls(1, attribute="resolve")
    assert subject.sheet.lost


@pytest.mark.parametrize(("stress", "choices"), [(4, ()), (3, ("overindulgence",))])
def test_a_vice_that_clears_more_than_was_marked_is_overindulged(stress, choices):
    subject = vesper(stress=stress)
    subject.rolls(4, 6, kind="vice")
    assert (subject["stress"], subject.sheet.choices) == (0, choices)


def test_a_definitions_texts_are_listed_without_its_formulas():
    texts = set(texts_of(SHIPPED["stress"].definition))
    assert {"Stress and trauma", "Prowess", "Haunted", "resists for free"} <= texts
    assert not {"1d6", "stress", ""} & texts


def test_breaking_before_the_unnatural_teaches_five_points_of_it_and_later_one():
    edith, seen = Subject("sanity", pow=12), []
    for options in ({"loss": "0/1"}, {"loss": "0/5"}, {"loss": "0/5", "cause": "violence"}, {"loss": "0/1"}):
        edith.rolls(90, **options)
        seen.append(edith["unnatural"])
    assert seen == [0, 5, 5, 6]
