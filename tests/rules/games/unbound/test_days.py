"""Passing time, and nights of rest."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.games.unbound import events
from rules.games.unbound.checks import ManiaCheck, UrgeCheck, terms_of
from rules.games.unbound.sheet import Insanity, Settings, Sheet, Trauma, Treatment
from rules.games.unbound.tables import EMOTIONS
from rules.parsing.durations import DAY, HOUR
from tests.rules.games.unbound.helpers import CONTEXT, GAME, MAREN, feel, run, wait, with_traumas
from tests.support.dice import Scripted


def test_the_largest_numbers_stay_storable():
    sheet = with_traumas(Trauma("Watch", "chronic", worsens=1))
    for emotion in (*EMOTIONS[1::2], "fear"):
        sheet = feel(sheet, emotion, 999, harmful=True).sheet
    sheet = GAME.roll(wait(sheet, 3650 * DAY), CONTEXT, Scripted(1), UrgeCheck("fear")).sheet
    assert msgspec.convert(msgspec.to_builtins(sheet), Sheet) == sheet
    assert terms_of(sheet.traumas[0].treatment, Settings()).dc == 999


TREATMENTS = st.builds(Treatment, fades=st.integers(0, 12), suppressed=st.integers(0, 12))
HOLDS = st.tuples(st.sampled_from(["courage", "fear"]), st.integers(1, 6))


@st.composite
def afflicted(draw):
    sheet = with_traumas(
        Trauma("Watch", "chronic", "", *draw(HOLDS), worsens=draw(st.integers(0, 9)), treatment=draw(TREATMENTS)),
        Trauma("Grief", "acute", "", *draw(HOLDS), treatment=draw(TREATMENTS)),
        Trauma("Hollow", "complex", "", *draw(HOLDS), parts=("Watch", "Grief"), treatment=draw(TREATMENTS)),
        Trauma("Dread", "acute", "", *draw(HOLDS), treatment=draw(TREATMENTS)),
    )
    return replace(sheet, strain=15, psychosis=Insanity(4, treatment=draw(TREATMENTS)))


@given(afflicted(), st.lists(st.integers(1, 15 * 24), min_size=1, max_size=6))
def test_one_jump_in_time_equals_many(sheet, hours):
    stepwise = sheet
    for span in hours:
        stepwise = wait(stepwise, span * HOUR)
    assert stepwise == wait(sheet, sum(hours) * HOUR)


@given(afflicted(), st.integers(1, 30))
def test_many_nights_in_one_step_equal_as_many_rests(sheet, nights):
    stepwise = sheet
    for _ in range(nights):
        stepwise = run(GAME.rest, stepwise).sheet
    assert run(GAME.rest, sheet, nights).sheet == stepwise


def test_many_nights_ask_only_for_the_last_mornings_check():
    sheet = replace(MAREN, strain=9, extremes=("fear", "love"), emotional=Insanity(1))
    step = run(GAME.rest, sheet, 3650)
    assert (step.events, step.owes) == ((events.HealthChanged(9, 15, 15),), (ManiaCheck(waking=True),))


@pytest.mark.parametrize("rounds", [1, DAY + 1])
def test_time_leaves_a_sheet_alone_if_nothing_on_it_counts_days(rounds):
    sheet = with_traumas(Trauma("Grief", "acute", "", "sadness", 3))
    assert wait(sheet, rounds) is sheet


def test_hours_add_up_to_a_day():
    sheet = with_traumas(Trauma("Grief", "acute", treatment=Treatment(fades=1)))
    assert wait(sheet, 23 * HOUR).traumas
    assert not wait(wait(sheet, 23 * HOUR), HOUR).traumas
