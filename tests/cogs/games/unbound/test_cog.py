"""Unbound's Composure and emotions, through real commands and buttons."""

import pytest

from rules.games.unbound.tables import EMOTIONS

MAREN = {"name": "Maren", "fellowship": 14, "spirit": 12}
TOBIAH = {"name": "Tobiah", "fellowship": 8, "spirit": 10}


@pytest.fixture
async def table(world):
    await world.start("unbound", MAREN, TOBIAH)
    return world


async def test_a_new_character(world):
    await world.start("unbound")
    made = await world.players[0].does("unbound create", **MAREN)
    assert "Composure +3 (Fellowship +2, Spirit +1)" in made.text
    assert "15/15" in made.text
    assert "Mind Save +2 (house rule)" in made.text


async def test_a_shift_carries_through_zero_and_is_free(table):
    maren = table.players[0]
    await maren.does("unbound feel", emotion="anger", steps=2)
    assert "from Anger 2 to Anger 1" in (await maren.does("unbound feel", emotion="tranquility", steps=1)).text
    assert "from Anger 1 to Tranquility 1" in (await maren.does("unbound feel", emotion="tranquility", steps=2)).text
    sheet = (await maren.does("sheet")).text
    assert "○○○●◆○○○○ Tranquility 1 – Anger" in sheet
    assert "Strongest, to roleplay: Tranquility" in sheet
    assert "15/15" in sheet


async def test_a_failed_call_moves_the_track_and_a_long_rest_heals(table):
    call = await table.gm.does("unbound call", dc=15, emotion="fear", steps=4)
    assert "Maren to roll: needs 12+ against DC 15, with +3 Composure (45%)" in call.text
    await table.players[0].clicks(call, "Roll", faces=[11])
    await table.players[1].does("unbound check", modifier=1, faces=[15])
    for words in ("✗ Maren fails: 14 (d20: 11, +3 Composure) against DC 15", "Fear 4", "11/15", "+2 to AC", "DC 14"):
        assert words in call.card.text
    assert "✓ Tobiah holds: 15 (d20: 15, −1 Composure, +1 modifier)" in call.card.text
    assert "13/15" in (await table.gm.does("rest")).text
    assert (await table.sheet("Maren")).felt == {"fear": 4}


EFFECTS = {
    "courage": ("+2 on saves against Fear", "one Fear source", "Cannot retreat"),
    "fear": ("+2 to AC", "free Movement action", "Flees for 2 rounds"),
    "happiness": ("+2 to resist negative morale", "rush any action", "drawn to something else"),
    "sadness": ("+2 to resist Emotion and Compulsion", "Quick Action", "resists the tactical"),
    "love": ("+2 on checks that directly help", "Aid Another is 1 step faster", "infatuated"),
    "disgust": ("+2 on checks to avoid physical contact", "Withdraw", "target another creature"),
    "tranquility": ("+2 to resist Mind-Affecting", "take 10", "Stays placid"),
    "anger": ("+2 to Intimidate", "one more Immediate Action", "Lashes out"),
    "trust": ("+2 to resist doubting", "+1 more from Aid Another", "Believes"),
    "surprise": ("+2 on checks to learn", "one more Basic Action", "Will not trust"),
}


async def test_each_emotion_has_its_bonus_its_boon_and_its_urge(table):
    maren = table.players[0]
    for emotion in EMOTIONS:
        bonus, boon, compelled = EFFECTS[emotion]
        assert "no urge" in await maren.is_refused("unbound urge", emotion=emotion)
        assert "Boon" not in (await table.gm.does("unbound edit", character="Maren", field=emotion, value="3")).text
        felt = await maren.does("unbound feel", emotion=emotion, steps=1)
        assert bonus in felt.text
        assert boon in felt.text
        urge = await maren.does("unbound urge", emotion=emotion, faces=[10])
        assert f"against DC 14 (10 + {emotion.title()} 4)" in urge.text
        assert compelled in urge.text
    assert (await table.sheet("Maren")).health == 15


async def test_flight_runs_out_turn_by_turn(table):
    await table.players[0].does("unbound feel", emotion="fear", steps=5)
    await table.players[0].does("unbound urge", emotion="fear", rolled="1")
    turn = await table.gm.does("turn")
    assert "flees for 1 more round" in turn.text
    assert "stops fleeing" in (await table.gm.clicks(turn, "Next turn")).text


async def test_courage_suppresses_one_source_a_scene(table):
    maren = table.players[0]
    assert "takes Courage 4" in await maren.is_refused("unbound suppress", source="Wight", dc=18)
    await maren.does("unbound feel", emotion="courage", steps=4)
    assert "+2 Courage" in (await maren.does("unbound suppress", source="Wight", dc=18, faces=[13])).text
    assert "needs no check" in (await maren.does("unbound check", dc=30, emotion="fear", source=" wight")).text
    assert "one source a scene" in await maren.is_refused("unbound suppress", source="Ghoul", dc=5)
    await table.gm.does("scene end")
    assert "Courage 3" in (await maren.does("unbound check", dc=30, emotion="fear", source="Wight", faces=[20])).text


async def test_a_suppressed_source_asks_for_no_click_and_can_still_stir_other_emotions(table):
    maren = table.players[0]
    await maren.does("unbound feel", emotion="courage", steps=4)
    await maren.does("unbound suppress", source="Wight", dc=5, faces=[10])
    call = await table.gm.does("unbound call", dc=15, emotion="fear", source="Wight")
    assert "✓ Maren needs no check" in call.text
    assert "Tobiah to roll" in call.text
    assert not (await table.character("Maren")).owed
    assert "Maren to roll" in (await table.gm.does("unbound call", dc=15, emotion="disgust", source="Wight")).text


async def test_courage_helps_against_fear_unless_another_kind_is_named(table):
    maren = table.players[0]
    await maren.does("unbound feel", emotion="courage", steps=5)
    check = await maren.does("unbound check", dc=15, emotion="fear", faces=[10])
    assert "holds: 15 (d20: 10, +3 Composure, +2 Courage)" in check.text
    assert "fails: 13" in (await maren.does("unbound check", dc=15, emotion="fear", against="morale", faces=[10])).text


async def test_a_gm_calls_for_an_urge_and_it_goes_with_its_emotion(table):
    maren = table.players[0]
    await maren.does("unbound feel", emotion="anger", steps=2)
    call = await table.gm.does("unbound urge", emotion="anger", character="Maren")
    await maren.clicks(call, "Roll", faces=[8])
    assert "Lashes out" in call.card.text
    await table.gm.does("unbound urge", emotion="anger", character="Maren")
    await maren.does("unbound feel", emotion="tranquility", steps=2)
    assert not (await table.character("Maren")).owed


async def test_several_kinds_of_effect_as_people_type_them(table):
    maren = table.players[0]
    await maren.does("unbound feel", emotion="courage", steps=2)
    await maren.does("unbound feel", emotion="tranquility", steps=4)
    check = await maren.does("unbound check", dc=15, against="Fear, mind affecting", faces=[9])
    assert "holds: 15 (d20: 9, +3 Composure, +1 Courage, +2 Tranquility)" in check.text
    assert await maren.completes("unbound check", "against", "fear, mi") == ["fear, mind-affecting ‹Tranquility helps›"]


async def test_a_failed_mind_save_offers_the_gm_trauma_and_insanity(table):
    attack = await table.gm.does("unbound feel", emotion="sadness", steps=8, attack=True, who="Tobiah")
    assert "0/8" in attack.text
    assert "against DC 18 (10 + tracks 8), with +0 Mind Save by house rule" in attack.text
    before = await table.sheet("Tobiah")
    await table.players[1].clicks(attack, "Roll", faces=[17])
    assert await table.sheet("Tobiah") == before
    assert (await table.players[1].clicks(attack, "Trauma or Insanity")).refused
    offer = await table.gm.clicks(attack, "Trauma or Insanity")
    assert (await table.gm.clicks(offer, "Acute")).result.modal["title"] == "Acute Trauma for Tobiah"
    await table.gm.picks(offer, "Add a point of Insanity", "Psychosis 1")
    assert (await table.gm.picks(offer, "Add a point of Insanity", "Psychosis 1")).refused
    assert (await table.sheet("Tobiah")).psychosis.points == 1


async def test_several_failed_saves_share_a_menu(table):
    attack = await table.gm.does("unbound feel", emotion="fear", steps=20, attack=True)
    await table.gm.clicks(attack, "Roll for the rest", faces=[1, 1])
    assert "For Tobiah" in (await table.gm.picks(attack, "Trauma or Insanity for whom?", "Tobiah")).text


async def test_playing_without_emotional_health(table):
    await table.gm.does("campaign settings", setting="emotional-health", value="off")
    answers = [await table.gm.does("unbound feel", emotion="fear", steps=30, attack=True)]
    answers += [await table.players[0].does("sheet"), await table.gm.does("rest")]
    assert not any("Health" in answer.text or "Mind Save" in answer.text for answer in answers)


async def test_edits_have_no_consequences_and_bad_input_is_refused(table):
    maren = table.players[0]
    await maren.does("unbound edit", spirit=7, mind_save=5)
    await table.gm.does("unbound edit", character="Maren", field="health", value="0")
    character = await table.character("Maren")
    assert (character.sheet.stats.composure, character.sheet.health, character.owed) == (0, 0, ())
    assert "for a GM" in await maren.is_refused("unbound edit", field="health", value="5")
    assert "12 at most" in await table.gm.is_refused("unbound edit", character="Maren", field="health", value="13")
    assert "go together" in await table.gm.is_refused("unbound edit", character="Maren", field="fear")
    assert "needs a `dc`" in await maren.is_refused("unbound check", emotion="fear")
    assert "needs an `emotion`" in await maren.is_refused("unbound check", dc=10, steps=2)
    assert "not yours" in await maren.is_refused("unbound feel", emotion="fear", steps=1, who="Tobiah")
