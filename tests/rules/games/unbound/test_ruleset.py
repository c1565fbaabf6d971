"""Unbound's rules, with scripted dice and as properties."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.games.unbound.checks import ComposureCheck, ManiaCheck, MindSave, UrgeCheck, roll_for
from rules.games.unbound.events import CheckNotNeeded, MindSaveFailed
from rules.games.unbound.sheet import Insanity, RuleContext, Settings, Sheet, Stats, Treatment
from rules.odds import chance_to_pass
from tests.rules.games.unbound.helpers import CONTEXT, GAME, MAREN, feel
from tests.support.dice import Scripted

SCORES = st.integers(1, 99)


@given(SCORES, SCORES, st.integers(1, 60), st.integers(-30, 30))
def test_negative_modifiers_round_down_and_no_face_is_automatic(fellowship, spirit, dc, modifier):
    sheet = Sheet(Stats(fellowship, spirit))
    composure = fellowship // 2 + spirit // 2 - 10
    passing = sum(face + composure + modifier >= dc for face in range(1, 21))
    assert chance_to_pass(GAME, sheet, CONTEXT, ComposureCheck(dc, modifier=modifier)) * 20 == passing
    assert sheet.health == max(1, fellowship + spirit // 2 - 5)
    rested = GAME.rest(replace(sheet, strain=999), CONTEXT, Scripted()).sheet
    assert rested.health == min(sheet.health, max(1, fellowship // 2 - 5))


def test_the_mind_save_bonus_and_the_breaking_point():
    sheet, save = Sheet(Stats(8, 10, thaumaturgy=16), strain=8), MindSave(20)
    assert roll_for(sheet, Settings(), save).needed == 17
    assert roll_for(sheet, Settings(mind_save="zero"), save).needed == 20
    assert roll_for(Sheet(Stats(8, 10, mind_save=-1)), Settings(), save).needed == 21
    assert GAME.roll(sheet, CONTEXT, Scripted(16), save).events[-1] == MindSaveFailed(0, 3, offer=1)
    assert GAME.roll(sheet, RuleContext(Settings(emotional_health=False)), Scripted(), save).events == (
        CheckNotNeeded(),
    )


def test_mania_counts_in_every_dc_and_a_suppressed_insanity_asks_no_check():
    sheet = replace(MAREN, extremes=("fear", "love"), emotional=Insanity(3))
    manic = GAME.roll(sheet, CONTEXT, Scripted(1, 1), ManiaCheck()).sheet
    assert roll_for(manic, Settings(), UrgeCheck("fear")).dc == 13
    assert feel(manic, "anger", 15, harmful=True).owes == (MindSave(28),)
    assert not GAME.rest(
        replace(sheet, emotional=Insanity(3, treatment=Treatment(suppressed=2))), CONTEXT, Scripted()
    ).owes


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


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        (ComposureCheck(15), True),
        (ComposureCheck(15, "fear"), True),
        (ComposureCheck(15, "fear", 4, "barrow", modifier=2, against=("morale",)), True),
        (ComposureCheck(16, "fear", 4), False),
        (ComposureCheck(15, "anger", 4), False),
        (ComposureCheck(15, "fear", 1), False),
        (ComposureCheck(15, source="Ghoul"), False),
        (ComposureCheck(15, trauma="Grief"), False),
        (MindSave(15), False),
    ],
)
def test_a_typed_check_matches_an_owed_one_unless_it_gives_something_else(typed, matches):
    assert ComposureCheck(15, "fear", 4, "Barrow Wight", against=("fear",)).matches(typed) == matches


def test_a_mind_save_is_due_only_at_no_health():
    assert [GAME.due(replace(MAREN, strain=strain), CONTEXT, MindSave(20)) for strain in (15, 14)] == [True, False]
