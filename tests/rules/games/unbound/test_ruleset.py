"""Unbound's rules, with scripted dice and as properties."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.games.unbound import emotions, trauma
from rules.games.unbound.care import Treatment
from rules.games.unbound.checks import ComposureCheck, ManiaCheck, MindSave, UrgeCheck, roll_for, terms_of
from rules.games.unbound.events import Broke, Lapsed
from rules.games.unbound.ruleset import Unbound
from rules.games.unbound.sheet import Care, Insanity, Proposal, RuleContext, Settings, Sheet, Stats, Trauma
from rules.games.unbound.tables import EMOTIONS, TRACKS
from rules.odds import chance_to_pass
from rules.parsing.durations import DAY, HOUR
from rules.refusal import Refusal
from tests.support.dice import Scripted

GAME, AROUND = Unbound(), RuleContext(Settings())
MAREN = Sheet(Stats(14, 12))
SCORES = st.integers(1, 99)


def feel(sheet, emotion, steps, **how):
    return emotions.feel(sheet, AROUND, Scripted(), emotion, steps, **how)


def marked(*traumas):
    sheet = MAREN
    for each in traumas:
        sheet = trauma.propose(sheet, AROUND, Scripted(), Proposal(1, each)).sheet
        sheet = trauma.accept(sheet, AROUND, Scripted(), 1).sheet
    return sheet


def wait(sheet, rounds):
    return GAME.pass_time(sheet, AROUND, Scripted(), rounds).sheet


@given(st.lists(st.tuples(st.sampled_from(EMOTIONS), st.integers(1, 12), st.booleans()), max_size=20))
def test_a_track_is_the_net_of_its_two_emotions_and_only_harm_costs_health(shifts):
    sheet, totals, health = MAREN, dict.fromkeys(EMOTIONS, 0), 15
    for emotion, steps, harmful in shifts:
        step = feel(sheet, emotion, steps, harmful=harmful)
        sheet, health = step.sheet, max(0, health - steps * harmful)
        totals[emotion] += steps
        nets = {a: totals[a] - totals[b] for pair in TRACKS for a, b in (pair, pair[::-1]) if totals[a] > totals[b]}
        assert (sheet.felt, sheet.health) == (nets, health)
        assert step.owes == ((MindSave(10 + sum(nets.values())),) if harmful and not health else ())


@given(SCORES, SCORES, st.integers(1, 60), st.integers(-30, 30))
def test_negative_modifiers_round_down_and_no_face_is_automatic(fellowship, spirit, dc, modifier):
    sheet = Sheet(Stats(fellowship, spirit))
    composure = fellowship // 2 + spirit // 2 - 10
    passing = sum(face + composure + modifier >= dc for face in range(1, 21))
    assert chance_to_pass(GAME, sheet, AROUND, ComposureCheck(dc, modifier=modifier)) * 20 == passing
    assert sheet.health == max(1, fellowship + spirit // 2 - 5)
    rested = GAME.rest(replace(sheet, strain=999), AROUND, Scripted()).sheet
    assert rested.health == min(sheet.health, max(1, fellowship // 2 - 5))


@given(st.lists(st.integers(1, 40 * 24), min_size=1, max_size=6), st.integers(0, 30), st.integers(1, 20))
def test_one_jump_in_time_equals_many(hours, fades, worsens):
    sheet = marked(
        Trauma("Watch", "chronic", worsens=worsens, care=Care(fades=fades, suppressed=3)),
        Trauma("Grief", "acute", care=Care(fades=5)),
        Trauma("Hollow", "complex", parts=("Watch", "Grief"), care=Care(fades=9)),
    )
    stepwise = sheet = replace(sheet, psychosis=Insanity(4, care=Care(fades=fades)))
    for span in hours:
        stepwise = wait(stepwise, span * HOUR)
    assert stepwise == wait(sheet, sum(hours) * HOUR)


def test_the_largest_numbers_stay_storable():
    sheet = marked(Trauma("Watch", "chronic", worsens=1))
    for emotion in (*EMOTIONS[1::2], "fear"):
        sheet = feel(sheet, emotion, 999, harmful=True).sheet
    sheet = GAME.roll(wait(sheet, 3650 * DAY), AROUND, Scripted(1), UrgeCheck("fear")).sheet
    assert msgspec.convert(msgspec.to_builtins(sheet), Sheet) == sheet
    assert terms_of(sheet.traumas[0].care, Settings()).dc == 999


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


def test_the_mind_save_bonus_and_the_breaking_point():
    sheet, save = Sheet(Stats(8, 10, thaumaturgy=16)), MindSave(20)
    assert roll_for(sheet, Settings(), save).needed == 17
    assert roll_for(sheet, Settings(mind_save="zero"), save).needed == 20
    assert roll_for(Sheet(Stats(8, 10, mind_save=-1)), Settings(), save).needed == 21
    assert GAME.roll(sheet, AROUND, Scripted(16), save).events[-1] == Broke(0, 3)
    assert GAME.roll(sheet, RuleContext(Settings(emotional_health=False)), Scripted(), save).events == (Lapsed(),)


def test_of_opposed_holds_the_newer_wins_and_only_steps_moved_cost_health():
    sheet = marked(Trauma("Dread", "acute", "", "fear", 4), Trauma("Reckless", "chronic", "", "courage", 2))
    assert sheet.felt == {"courage": 2}
    assert feel(feel(sheet, "courage", 1).sheet, "fear", 9, harmful=True).sheet.health == 14
    assert trauma.remove(sheet, AROUND, Scripted(), "Reckless").sheet.felt == {"fear": 4}


def test_three_failed_exposures_worsen_a_trigger_and_each_fires_it():
    sheet = marked(Trauma("Water", "trigger", "", "fear", 4))
    for dc in (15, 15, 17):
        sheet = trauma.treat(sheet, AROUND, Scripted(11), "Water", Treatment("exposure")).sheet
        assert terms_of(sheet.traumas[0].care, Settings()).dc == dc
    assert (sheet.felt, sheet.health, sheet.traumas[0].care.failed) == ({"fear": 4}, 11, 0)


def test_treatment_starts_the_untreated_days_again():
    sheet = wait(marked(Trauma("Watch", "chronic", worsens=10)), 9 * DAY)
    sheet = trauma.treat(sheet, AROUND, Scripted(1), "Watch", Treatment("addressing")).sheet
    assert wait(sheet, 9 * DAY).traumas[0].care.worse == 0


def test_mania_counts_in_every_dc_and_a_suppressed_insanity_asks_no_check():
    sheet = replace(MAREN, extremes=("fear", "love"), emotional=Insanity(3))
    manic = GAME.roll(sheet, AROUND, Scripted(1, 1), ManiaCheck()).sheet
    assert roll_for(manic, Settings(), UrgeCheck("fear")).dc == 13
    assert feel(manic, "anger", 15, harmful=True).owes == (MindSave(28),)
    assert not GAME.rest(replace(sheet, emotional=Insanity(3, care=Care(suppressed=2))), AROUND, Scripted()).owes


def test_fifty_traumas_are_the_limit():
    with pytest.raises(Refusal, match="50 Traumas"):
        marked(*(Trauma(f"Mark {number}", "quirk") for number in range(51)))


@pytest.mark.parametrize(
    "unsound",
    [
        {"emotional": {"points": 1}},
        {"mania": "fear"},
        {"tracks": [1, 2]},
        {"traumas": [{"name": "Water", "type": "trigger"}]},
        {"traumas": [{"name": "Hollow", "type": "complex", "parts": ["Hollow"]}]},
        {"traumas": [{"name": "a", "type": "quirk"}, {"name": "A", "type": "quirk"}]},
    ],
)
def test_an_unsound_sheet_is_not_read(unsound):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"stats": {"fellowship": 10, "spirit": 10}, **unsound}, Sheet)
