"""World Saga through real commands and buttons."""

import pytest


@pytest.fixture
async def saga(world):
    ilsa = {"name": "Ilsa", "resolve": 12, "courage": 3, "cor": 2, "int": 1}
    await world.start("worldsaga", ilsa, {"name": "Maren", "resolve": 14, "courage": 8})
    world.ilsa, world.maren, world.stranger = world.players[:3]
    return world


async def confront(saga, *faces):
    call = await saga.gm.does("worldsaga damage", amount="3", who="Ilsa")
    await saga.ilsa.clicks(call, "Roll", faces=faces)
    return call.card


async def test_from_a_first_fear_to_unconscious(saga):
    call = await saga.gm.does("worldsaga damage", amount="5", who="Ilsa")
    assert all(words in call.text for words in ("Confront Fear", "0/3", "+1 Fear", "needs 12 (60%)"))
    await saga.ilsa.clicks(call, "Roll", faces=[12, 4])
    sheet = await saga.sheet("Ilsa")
    assert (sheet.courage, sheet.fear) == (3, 1)

    card = await confront(saga, 11, 1)
    assert "11, needed 10 (Resolve 12, −2 for 1 Fear Bane by house rule)" in card.text
    assert all(words in card.text for words in ("Shaken (−1 COR)", "Now Losing Control"))
    assert "COR 1 (was 2) · INT 1" in (await saga.ilsa.does("sheet")).text
    assert "Losing Control" in await saga.ilsa.is_refused("worldsaga test")
    assert "cannot take this test" in (await saga.gm.does("worldsaga call", secret=True, faces=[2])).text

    turn = await saga.gm.clicks(card, "Next turn")
    await saga.ilsa.clicks(turn, "Roll", faces=[20])
    assert "Now Unconscious" in turn.card.text
    assert "Unconscious" in (await saga.gm.does("party show")).text
    assert "no longer Unconscious" in (await saga.gm.does("scene end")).text


async def test_a_fourth_trauma_ends_the_character_until_a_gm_edits(saga):
    for _ in range(3):
        card = await confront(saga, 19, 1)
    assert "One more failed Confront Fear" in card.text
    assert "is lost to madness" in (await confront(saga, 19)).text
    assert "is lost" in await saga.ilsa.is_refused("worldsaga valiant", action="reroll")
    await saga.gm.does("worldsaga edit", character="Ilsa", lost=False, remove_trauma="Shaken", fear=0, current=2)
    sheet = await saga.sheet("Ilsa")
    assert (sheet.lost, len(sheet.traumas), sheet.fear, sheet.courage) == (False, 2, 0, 2)


async def test_the_way_back_and_a_trauma_that_resurfaces(saga):
    await confront(saga, 15, 6)
    await saga.gm.does("scene end")
    comfort = await saga.maren.does("worldsaga recover", action="comfort-fears", who="Ilsa")
    assert all(
        words in comfort.text for words in ("Maren takes the Comfort Fears", "house rule", "no longer Frightened")
    )
    assert (
        "stays active"
        in (await saga.gm.does("worldsaga treat", trauma="Withdrawn", character="Ilsa", failed=True)).text
    )
    await saga.ilsa.does("worldsaga treat", trauma="Withdrawn")
    assert "1/3" in (await saga.maren.does("worldsaga recover", action="share-spirit", who="Ilsa", amount="1")).text
    assert "3/3" in (await saga.ilsa.does("worldsaga recover", action="assess-conviction", faces=[5])).text

    await saga.gm.does("worldsaga damage", amount="3", who="Ilsa")
    rest = await saga.gm.does("rest", faces=[15, 1, 11])
    assert "cannot suppress Withdrawn: 11, needed 10" in rest.text
    sheet = await saga.sheet("Ilsa")
    assert (sheet.fear, sheet.courage, sheet.lowered("emp", "cor")) == (0, 0, 2)


async def test_only_an_able_ally_in_the_scene_can_help(saga):
    await confront(saga, 15, 1)
    turn = await saga.gm.does("turn")
    assert await saga.maren.completes("worldsaga recover", "who") == ["Ilsa", "Maren"]
    assert (await saga.stranger.clicks(turn, "Calm Ally")).refused
    assert "cannot calm themselves" in (await saga.ilsa.clicks(turn, "Calm Ally")).text
    assert "not yours" in await saga.maren.is_refused("worldsaga recover", action="assess-conviction", who="Ilsa")
    await saga.gm.does("worldsaga edit", character="Maren", state="uncontrolled")
    assert "in control" in await saga.maren.is_refused("worldsaga recover", action="calm-ally", who="Ilsa")
    assert "past the reach" in await saga.gm.is_refused("worldsaga recover", action="calm-ally", who="Maren")
    assert "the GM rolls" in await saga.maren.is_refused("worldsaga test")
    await saga.gm.does("worldsaga edit", character="Maren", state="steady")
    assert "is calmed" in (await saga.maren.clicks(turn, "Calm Ally")).text
    assert not (await saga.character("Ilsa")).owed
    assert not turn.card.controls


async def test_valiant_buttons_offer_what_can_be_paid_for(saga):
    assert list((await saga.ilsa.does("worldsaga test", faces=[16])).card.controls) == ["Valiant reroll (3 Courage)"]
    old = await saga.maren.does("worldsaga test", target=9, faces=[12])
    failed = await saga.maren.does("worldsaga test", faces=[20])
    assert "outdated" in (await saga.maren.clicks(old, "Valiant pass (3 Courage)")).text
    assert "A 20 cannot" in await saga.maren.is_refused("worldsaga valiant", action="lower")
    assert (await saga.ilsa.clicks(failed, "Valiant reroll (3 Courage)")).refused
    again = await saga.maren.clicks(failed, "Valiant reroll (3 Courage)", faces=[16])
    assert not failed.card.controls
    assert "takes 2" in await saga.maren.is_refused("worldsaga valiant", action="lower", courage=1)
    assert "16 lowered to 14" in (await saga.maren.clicks(again, "Valiant pass (2 Courage)")).text
    assert (await saga.sheet("Maren")).courage == 3


@pytest.mark.parametrize("rerolls", [[], [15], [5, 5, 15]])
async def test_a_valiant_action_brings_back_once_the_test_that_a_failure_dropped(saga, rerolls):
    await saga.gm.does("worldsaga damage", amount="8", who="Maren")
    await saga.gm.does("worldsaga call", who="Maren", banes=1)
    await saga.gm.does("worldsaga edit", character="Maren", courage=20, current=20)
    await saga.maren.does("worldsaga check", faces=[15, 1])
    assert not (await saga.character("Maren")).owed
    for face in rerolls:
        await saga.maren.does("worldsaga valiant", action="reroll", faces=[face, 1] if face > 14 else [face])
        assert len((await saga.character("Maren")).owed) == (face <= 14)
    valiant = await saga.maren.does("worldsaga valiant", action="lower")
    assert "Maren to roll: needs 10" in valiant.text
    await saga.maren.clicks(valiant, "Roll", faces=[3])
    assert not (await saga.character("Maren")).owed


async def test_a_valiant_action_brings_back_losing_control(saga):
    await saga.gm.does("worldsaga edit", character="Maren", state="losing-control")
    await saga.gm.does("turn")
    hit = await saga.gm.does("worldsaga damage", amount="8", who="Maren")
    await saga.gm.does("worldsaga edit", character="Maren", current=8)
    await saga.maren.clicks(hit, "Roll", faces=[20, 1])
    reroll = await saga.maren.clicks(hit, "Valiant reroll (3 Courage)", faces=[2])
    await saga.maren.clicks(reroll, "Roll", faces=[12])
    assert "Maren regains control: 12, needed 12" in reroll.card.text


async def test_the_cards_give_what_the_table_must_apply_itself(saga):
    card = await confront(saga, 20, 2)
    assert "gains a first Trauma (d6: 2)" in card.text
    assert "Skills, Resistances and Reserves (current and maximum) that rest on INT" in card.text
    assert "the GM plays them, fighting heedless of harm or fleeing" in card.text
    assert "Sleep restores no Courage" in (await saga.gm.does("rest")).text


async def test_suppress_trauma_waits_for_the_end_of_the_danger(saga):
    await saga.gm.does("worldsaga edit", character="Ilsa", add_trauma="Jaded")
    await saga.ilsa.does("worldsaga treat", trauma="Jaded")
    await confront(saga, 15, 1)
    assert not (await saga.character("Ilsa")).owed
    end = await saga.gm.does("scene end")
    await saga.ilsa.clicks(end, "Roll", faces=[10])
    assert "keeps Jaded suppressed: 10, needed 10" in end.card.text


async def test_a_valiant_action_on_a_secret_test_is_secret(saga):
    seen = len(saga.public_messages())
    secret = await saga.maren.does("worldsaga test", secret=True, faces=[19])
    assert (await saga.maren.clicks(secret, "Valiant reroll (3 Courage)", faces=[17])).private
    assert "17 lowered to 14" in (await saga.maren.does("worldsaga valiant", action="lower")).text
    await saga.gm.does("worldsaga call", who="Ilsa", secret=True, faces=[13])
    assert "in secret" in await saga.ilsa.is_refused("worldsaga valiant", action="lower")
    assert (await saga.gm.does("worldsaga valiant", action="lower", character="Ilsa")).private
    assert len(saga.public_messages()) == seen
    assert "Valiant" not in (await saga.ilsa.does("log")).text


async def test_a_result_from_the_book_and_house_numbers(saga):
    await saga.gm.does("campaign settings", setting="bane", value="3")
    hit = await saga.gm.does("worldsaga damage", amount="2d4", rolled="2 3")
    assert all(words in hit.text for words in ("[2] + [3] = 5", "0/3", "3/8"))
    assert "Confront Fear first" in await saga.ilsa.is_refused("worldsaga test")
    await saga.ilsa.does("worldsaga check", result="critical success", faces=[2])
    assert "from the table's book" in hit.card.text
    test = await saga.ilsa.does("worldsaga test", faces=[1])
    assert all(words in test.text for words in ("needed 9", "Frightened Bane", "complication"))
    await saga.ilsa.does("worldsaga spend", amount=2)
    assert (await saga.sheet("Ilsa")).fear == 1


async def test_impossible_requests_change_nothing(saga):
    for command, options, words in [
        ("spend", {"amount": 4}, "they have 3"),
        ("treat", {"trauma": "Jaded"}, "do not have Jaded"),
        ("damage", {"amount": "2d"}, "cannot be read"),
        ("damage", {"amount": "-3"}, "reach 1"),
        ("valiant", {"action": "reroll"}, "there is none"),
        ("recover", {"action": "share-spirit"}, "full Courage"),
        ("edit", {"fear": 2}, "for a GM"),
    ]:
        assert words in await saga.ilsa.is_refused(f"worldsaga {command}", **options)
    assert "maximum Courage is 3" in await saga.gm.is_refused("worldsaga edit", character="Ilsa", current=4)


async def test_a_players_own_data_holds_no_die_of_a_secret_call(saga):
    await saga.gm.does("worldsaga call", who="Ilsa", secret=True, faces=[17])
    answer = await saga.ilsa.does("privacy export")
    body = await answer.card.message.attachments[0].read()
    assert b"Ilsa" in body
    assert b'"face"' not in body


async def test_a_rest_on_the_bench_ends_the_danger_too(saga):
    await saga.gm.does("party bench", who="Ilsa")
    await saga.gm.does("worldsaga edit", character="Ilsa", add_trauma="Jaded")
    await saga.gm.does("worldsaga treat", character="Ilsa", trauma="Jaded")
    await confront(saga, 19, 1)
    await saga.gm.does("rest", faces=[19])
    sheet = await saga.sheet("Ilsa")
    assert (sheet.state, sheet.fear, [held.suppressed for held in sheet.traumas]) == ("steady", 0, [False, False])
