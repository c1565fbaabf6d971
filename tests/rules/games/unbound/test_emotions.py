"""Moving the emotion tracks, and what it costs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.games.unbound import events
from rules.games.unbound.afflictions import trauma
from rules.games.unbound.checks import ComposureCheck, MindSave, roll_for
from rules.games.unbound.sheet import Settings, Trauma
from rules.games.unbound.tables import EMOTIONS, TRACKS
from tests.rules.games.unbound.helpers import CONTEXT, MAREN, feel, with_traumas
from tests.support.dice import Scripted


@given(st.lists(st.tuples(st.sampled_from(EMOTIONS), st.integers(1, 12), st.booleans()), max_size=20))
def test_a_track_is_the_net_of_its_two_emotions_and_only_harm_costs_health(shifts):
    sheet, totals, health = MAREN, dict.fromkeys(EMOTIONS, 0), 15
    for emotion, steps, harmful in shifts:
        step = feel(sheet, emotion, steps, harmful=harmful)
        sheet, health = step.sheet, max(0, health - steps * harmful)
        totals[emotion] += steps
        nets = {a: totals[a] - totals[b] for pair in TRACKS for a, b in (pair, pair[::-1]) if totals[a] > totals[b]}
        assert (sheet.felt, sheet.health) == (nets, health)
        assert [save.dc for save in step.owes] == ([10 + sum(nets.values())] if harmful and not health else [])


@pytest.mark.parametrize(
    ("emotion", "effect"),
    [
        ("courage", "fear"),
        ("happiness", "morale"),
        ("happiness", "fellowship"),
        ("sadness", "emotion"),
        ("sadness", "compulsion"),
        ("tranquility", "mind-affecting"),
        ("trust", "turning-on-an-ally"),
    ],
)
def test_an_emotion_helps_checks_and_saves_against_its_kind(emotion, effect):
    sheet = feel(MAREN, emotion, 5).sheet
    assert roll_for(sheet, Settings(), ComposureCheck(15)).needed == 12
    assert roll_for(sheet, Settings(), ComposureCheck(15, against=(effect,))).needed == 10
    (save,) = feel(sheet, "love", 15, harmful=True, against=(effect,)).owes
    assert roll_for(sheet, Settings(), save).needed == 30 - 2 - 2


def test_of_opposed_holds_the_newer_wins_and_only_steps_moved_cost_health():
    sheet = with_traumas(Trauma("Dread", "acute", "", "fear", 4), Trauma("Reckless", "chronic", "", "courage", 2))
    assert sheet.felt == {"courage": 2}
    assert feel(feel(sheet, "courage", 1).sheet, "fear", 9, harmful=True).sheet.health == 14
    assert trauma.remove(sheet, CONTEXT, Scripted(), "Reckless").sheet.felt == {"fear": 4}


@pytest.mark.parametrize(("strain", "lost"), [(10, 5), (15, 0)])
def test_no_more_health_is_lost_than_was_left(strain, lost):
    step = feel(replace(MAREN, strain=strain), "anger", 20, harmful=True)
    assert events.HealthChanged(-lost, 0, 15) in step.events
    assert step.owes == (MindSave(30),)


def test_a_move_towards_fear_is_a_fear_effect_unless_its_kinds_are_named():
    assert feel(MAREN, "fear", 15, harmful=True).owes[0].against == ("fear",)
    assert feel(MAREN, "fear", 15, harmful=True, against=("morale",)).owes[0].against == ("morale",)
