"""Triggers, and treating a Trauma."""

import pytest
from msgspec.structs import replace

from rules.games.unbound import edits, events
from rules.games.unbound.afflictions import trauma
from rules.games.unbound.afflictions.treatment import Attempt
from rules.games.unbound.checks import TriggerCheck, terms_of
from rules.games.unbound.sheet import Insanity, Settings, Trauma
from rules.parsing.durations import DAY
from rules.refusal import Refusal
from tests.rules.games.unbound.helpers import CONTEXT, GAME, feel, run, wait, with_traumas
from tests.support.dice import Scripted
from tests.support.refusals import saying


def test_three_failed_exposures_worsen_a_trigger_and_each_fires_it():
    sheet = with_traumas(Trauma("Water", "trigger", "", "fear", 4))
    for dc in (15, 15, 17):
        sheet = trauma.treat(sheet, CONTEXT, Scripted(11), "Water", Attempt("exposure")).sheet
        assert terms_of(sheet.traumas[0].treatment, Settings()).dc == dc
    assert (sheet.felt, sheet.health, sheet.traumas[0].treatment.failed) == ({"fear": 4}, 11, 0)


def test_treatment_starts_the_untreated_days_again():
    sheet = wait(with_traumas(Trauma("Watch", "chronic", worsens=10)), 9 * DAY)
    sheet = trauma.treat(sheet, CONTEXT, Scripted(1), "Watch", Attempt("addressing")).sheet
    assert wait(sheet, 9 * DAY).traumas[0].treatment.worse == 0


def test_fifty_traumas_are_the_limit():
    with pytest.raises(Refusal) as refused:
        with_traumas(*(Trauma(f"Mark {number}", "quirk") for number in range(51)))
    assert refused.value.message == saying("A character's Traumas are")


WATER = Trauma("Water", "trigger", "", "fear", 4, resistible=True)


@pytest.mark.parametrize("level", [4, 8])
def test_a_trigger_never_calms(level):
    sheet = feel(with_traumas(WATER), "fear", level).sheet
    for step in (
        run(trauma.fire, sheet, "Water"),
        run(GAME.roll, sheet, TriggerCheck("Water"), faces=[1]),
        run(trauma.treat, sheet, "Water", Attempt("exposure"), faces=[1]),
    ):
        assert (step.sheet.felt, step.sheet.health) == ({"fear": level}, 15)
        assert events.TriggerAlreadyFelt("fear", level) in step.events


@pytest.mark.parametrize(("mania", "fear"), [("fear", 0), ("courage", 8)])
def test_a_trigger_moves_nothing_if_the_level_is_reached_with_or_without_a_mania(mania, fear):
    sheet = replace(with_traumas(WATER), extremes=("courage", "fear"), emotional=Insanity(5), mania=mania)
    sheet = feel(sheet, "fear", fear).sheet
    assert run(trauma.fire, sheet, "Water", failed=True).sheet == sheet


def test_a_failed_trigger_costs_the_steps_from_the_opposite_emotion():
    sheet = run(GAME.roll, feel(with_traumas(WATER), "courage", 1).sheet, TriggerCheck("Water"), faces=[1]).sheet
    assert (sheet.felt, sheet.health) == ({"fear": 4}, 10)


def test_a_quirk_cannot_be_given_an_emotion():
    with pytest.raises(Refusal) as refused:
        run(edits.edit_trauma, with_traumas(Trauma("Hums", "quirk")), "Hums", "emotion", "fear")
    assert refused.value.message == saying("A Quirk has no")
