"""Symbaroum through real commands and buttons."""

import pytest

from rules.games.symbaroum.tables import Condition


@pytest.mark.parametrize(
    ("resolute", "cunning", "maximum", "threshold"), [(15, 13, 12, 6), (10, 7, 13, 7), (5, 12, 5, 2)]
)
async def test_maximum_and_threshold(world, resolute, cunning, maximum, threshold):
    await world.start("symbaroum")
    made = await world.players[0].does("symbaroum create", name="Ada", resolute=resolute, cunning=cunning)
    assert f"Maximum {maximum} " in made.text
    assert f"Threshold {threshold}:" in made.text


async def test_a_hard_test_passes_on_its_target(table):
    answer = await table.players[0].does("symbaroum check", degree="hard", faces=[12])
    assert "✓ Bartolom holds: 12, needed 12 (Resolute 15, −3)" in answer.text
    assert answer.public


async def test_a_failure_brings_trauma_and_one_point_outlasts_the_scene(table):
    answer = await table.players[0].does("symbaroum check", degree="hard", faces=[13, 6, 2, 5])
    assert [embed.title for embed in answer.card.message.embeds] == ["Despair test: Hard", "Trauma"]
    assert all(words in answer.text for words in ("+6 Despair", "7/12", "(d6: 2) Rabbit", "(d6: 5) Susceptible"))
    sheet = await table.sheet("Bartolom")
    assert (sheet.temporary, sheet.permanent, sheet.conditions) == (6, 1, (Condition.SUSCEPTIBLE,))

    later = await table.players[0].does("symbaroum check", degree="normal", faces=[12])
    assert "needed 12 (Resolute 15, −3 Susceptible)" in later.text
    defense = await table.players[0].does("symbaroum test", attribute="quick", kind="defense", faces=[2, 11])
    assert "fails a Defense test: 11 (the higher of 2 and 11: Rabbit)" in defense.text

    recap = await table.gm.does("scene end")
    assert "Bartolom sheds 6 temporary Despair, and keeps 1 permanent" in recap.text
    sheet = await table.sheet("Bartolom")
    assert (sheet.temporary, sheet.permanent, sheet.conditions, sheet.reactions) == (0, 1, (), ())


async def test_orlan_meets_the_collector_of_faces(table):
    orlan = table.players[2]
    call = await table.gm.does("dismay apply", level=2, creature="Collector of Faces")
    assert "Collector of Faces: Dismay II" in call.text
    assert "Orlan to roll: needs 9 as Leader (45%)" in call.text
    await orlan.clicks(call, "Roll", faces=[14])
    assert "✗ Orlan fails: 14, needed 9 (Persuasive 13 as Leader, −4)" in call.card.text
    sheet = await table.sheet("Orlan")
    assert (sheet.temporary, sheet.dread) == (2, 6)

    attack = await orlan.does("symbaroum test", attribute="persuasive", modifier=-6, rolled="3 5")
    assert "fails an active test: 3 + 5 (dread d6) = 8, needed 7" in attack.text


async def test_an_ordinary_test_rolls_the_owed_dismay_test_first(table):
    call = await table.gm.does("dismay apply", level=1, who="Karla")
    answer = await table.players[1].does("symbaroum test", attribute="strong", rolled="7", faces=[19, 4])
    assert "7 + 4 (dread d4) = 11" in answer.text
    assert "Karla fails: 19" in call.card.text


async def test_complete_despair_offers_last_words_and_leaves_the_character_out(table):
    answer = await table.gm.does("symbaroum despair", amount=12, who="bart")
    assert "last words" in answer.text
    assert "Trauma" not in answer.text
    assert "is lost" in await table.players[0].is_refused("symbaroum check", degree="normal")
    assert "Bartolom" not in (await table.gm.does("symbaroum call", degree="normal")).text
    await table.gm.does("symbaroum edit", character="Bartolom", lost=False, temporary=0)
    assert "holds" in (await table.players[0].does("symbaroum check", degree="normal", faces=[2])).text


async def test_the_dread_die_steps_down_after_the_aura_is_lifted(table):
    call = await table.gm.does("dismay apply", level=3, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[15])
    await table.gm.does("dismay lift")
    dice = []
    for _ in range(3):
        await table.gm.does("turn")
        dice.append((await table.sheet("Karla")).dread)
    assert dice == [6, 4, 0]


async def test_several_auras_ask_one_test_against_the_strongest(table):
    weak = await table.gm.does("dismay apply", level=1, creature="Wisp", who="Karla")
    strong = await table.gm.does("dismay apply", level=3, creature="Wraith", who="Karla")
    assert "newer card" in weak.card.text
    assert "Roll" not in weak.card.controls
    await table.players[1].clicks(strong, "Roll", faces=[2])
    assert "needed 2 (Resolute 10, −8)" in strong.card.text
    again = await table.gm.does("dismay apply", level=2, creature="Shade", who="Karla")
    assert "tests again next turn" in again.text
    assert "Next turn" in again.card.controls
    await table.gm.picks(again, "Who is in range of Shade?", "Karla", "Orlan")
    await table.players[2].clicks(again, "Roll", faces=[1])


async def test_range_is_picked_on_the_card(table):
    call = await table.gm.does("dismay apply", level=2, who="Karla, Orlan")
    picked = await table.gm.picks(call, "Who is in range?", "Bartolom", "Karla")
    assert not picked.messages
    assert "Bartolom to roll" in call.card.text
    assert "Orlan to roll" not in call.card.text
    assert (await table.players[1].picks(call, "Who is in range?", "Bartolom")).refused
    await table.gm.does("dismay range", who="Orlan")
    assert "reaches Orlan" in (await table.players[0].does("dismay list")).text


@pytest.mark.parametrize(("who", "reached"), [(None, True), ("Karla", False)])
async def test_late_arrivals_are_in_range_unless_the_gm_named_people(table, who, reached):
    table.roll_freely()
    await table.gm.does("dismay apply", level=1, **({"who": who} if who else {}))
    await table.players[3].does("symbaroum create", name="Late", resolute=10, cunning=10)
    assert ("Late to roll" in (await table.gm.does("turn")).text) == reached


async def test_creatures_used_before_are_suggested_to_the_gm_alone(table):
    await table.gm.does("dismay apply", level=3, creature="Wraith")
    await table.gm.does("scene end")
    assert await table.gm.completes("dismay apply", "creature", "wr") == ["Wraith ‹Dismay III›"]
    assert await table.players[0].completes("dismay apply", "creature") == []


async def test_players_edit_attributes_but_not_despair(table):
    assert "resolute changed from 15 to 16" in (await table.players[0].does("symbaroum edit", resolute=16)).text
    assert "for a GM" in await table.players[0].is_refused("symbaroum edit", temporary=0)
    assert "Maximum is 13" in await table.gm.is_refused("symbaroum edit", character="Bartolom", permanent=14)
    assert "change nothing" in await table.players[0].is_refused("symbaroum edit")
    assert "Trauma" not in (await table.gm.does("symbaroum edit", character="Bartolom", temporary=9)).text


async def test_a_card_names_each_aura_that_is_faced_and_ticks_who_is_in_range(table):
    await table.gm.does("dismay apply", level=1, creature="Rat")
    await table.gm.does("dismay apply", level=3, creature="Dragon", who="Karla")
    turn = await table.gm.does("turn", faces=[1, 1, 1])
    assert "Dragon: Dismay III. All within line of sight" in turn.text
    assert "Rat: Dismay I. All within melee" in turn.text
    assert [option.default for option in turn.card.controls["Who is in range of Dragon?"].options] == [
        False,
        True,
        False,
    ]
    await table.gm.does("dismay lift", creature="Dragon")
    assert "Karla to roll: needs 8 against Dismay I " in turn.card.text


async def test_a_gm_clears_what_trauma_left(table):
    await table.gm.does("symbaroum despair", amount=6, who="Bartolom", faces=[2, 5])
    answer = await table.gm.does("symbaroum edit", character="Bartolom", clear="trauma")
    assert "conditions changed from Susceptible to none" in answer.text
    assert "reactions changed from Rabbit to none" in answer.text
