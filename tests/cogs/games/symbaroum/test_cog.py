"""The /symbaroum commands."""

import pytest

from rules.games.symbaroum import events
from rules.games.symbaroum.tables import Condition
from rules.model.events import StillOwed
from tests.support.refusals import saying


async def test_a_failure_brings_trauma_and_one_point_outlasts_the_scene(table):
    await table.players[0].does("symbaroum check", degree="hard", faces=[13, 6, 2, 5])
    sheet = await table.sheet("Bartolom")
    assert (sheet.temporary, sheet.permanent, sheet.conditions) == (6, 1, (Condition.SUSCEPTIBLE,))
    await table.gm.does("scene end")
    sheet = await table.sheet("Bartolom")
    assert (sheet.temporary, sheet.permanent, sheet.conditions, sheet.reactions) == (0, 1, (), ())


async def test_typing_the_called_test_settles_it(table):
    await table.gm.does("symbaroum call", degree="hard", modifier=-1)
    await table.players[0].does("symbaroum check", degree="hard", faces=[11])
    assert [event.target.needed for event in await table.events(events.FearTestRolled)] == [11]
    assert not (await table.character("Bartolom")).owed


async def test_orlan_meets_the_collector_of_faces(table):
    orlan = table.players[2]
    await orlan.clicks(await table.gm.does("dismay apply", level=2, creature="Collector"), "Roll", faces=[14])
    await orlan.does("symbaroum test", attribute="persuasive", modifier=-6, rolled="3 5")
    [attack] = await table.events(events.AttributeTested)
    assert (attack.target.needed, attack.dread, attack.dread_face, attack.passed) == (7, 6, 5, False)


async def test_an_ordinary_test_rolls_the_owed_dismay_test_only_once_the_player_agrees(table):
    await table.gm.does("dismay apply", level=1, who="Karla")
    before = await table.dump()
    question = await table.players[1].does("symbaroum test", attribute="strong", rolled="7")
    assert await table.dump() == before
    await table.players[1].clicks(question, "Roll both", faces=[19, 4])
    dismay, ordinary = await table.events((events.FearTestRolled, events.AttributeTested))
    assert (dismay.faces, ordinary.faces, ordinary.dread_face) == ((19,), (7,), 4)


@pytest.mark.parametrize(
    ("attribute", "modifier", "needed"),
    [("persuasive", 0, 9), ("resolute", 0, 9), ("persuasive", -4, 9), ("persuasive", 2, 11)],
)
async def test_an_ordinary_test_can_be_the_owed_one(table, attribute, modifier, needed):
    await table.gm.does("dismay apply", level=2, who="Orlan")
    question = await table.players[2].does("symbaroum test", attribute=attribute, modifier=modifier, rolled="3")
    await table.players[2].clicks(question, "Yes, that test")
    [rolled] = await table.events((events.FearTestRolled, events.AttributeTested))
    assert (rolled.level, rolled.faces, rolled.target.needed) == (2, (3,), needed)
    assert not (await table.character("Orlan")).owed


async def test_another_test_of_resolute_says_what_is_still_owed(table):
    await table.gm.does("symbaroum call", degree="hard")
    question = await table.players[0].does("symbaroum test", attribute="resolute")
    await table.players[0].clicks(question, "No, another test", faces=[5])
    assert await table.events(StillOwed) == [StillOwed((await table.character("Bartolom")).owed[0].call)]


async def test_whoever_is_lost_to_the_owed_test_keeps_their_final_action(table):
    await table.gm.does("symbaroum edit", character="Karla", temporary=12)
    await table.gm.does("dismay apply", level=2, who="Karla")
    question = await table.players[1].does("symbaroum test", attribute="strong")
    await table.players[1].clicks(question, "Roll both", faces=[20])
    assert not await table.events(events.AttributeTested)
    assert (await table.sheet("Karla")).final_action


async def lose_bartolom(table):
    await table.players[0].does("symbaroum edit", resolute=8)
    await table.players[0].does("symbaroum check", degree="hard", faces=[20, 6])


async def test_complete_despair_allows_one_ordinary_test(table):
    await lose_bartolom(table)
    assert (await table.players[0].tries("symbaroum check", degree="normal")).problem == saying("A GM can bring")
    await table.players[0].does("symbaroum test", attribute="strong", faces=[4])
    assert [event.final for event in await table.events(events.AttributeTested)] == [True]
    assert (await table.players[0].tries("symbaroum test", attribute="strong")).problem == saying("A GM can bring")


async def test_the_final_action_comes_before_a_spare_on_the_bench(table):
    await table.players[0].does("symbaroum create", name="Spare", resolute=10, cunning=10)
    await lose_bartolom(table)
    await table.players[0].does("symbaroum test", attribute="strong", faces=[4])
    assert await table.events(events.AttributeTested, of="Bartolom")


async def test_the_final_action_ends_with_the_scene(table):
    await lose_bartolom(table)
    await table.gm.does("scene end")
    assert (await table.players[0].tries("symbaroum test", attribute="strong")).problem == saying("A GM can bring")


async def test_the_final_action_waits_in_a_pause(table):
    await lose_bartolom(table)
    await table.players[1].does("pause")
    assert (await table.players[0].tries("symbaroum test", attribute="strong")).problem == saying("The scene is paused")


async def test_a_lost_character_is_left_out_of_calls(table):
    await lose_bartolom(table)
    await table.gm.does("symbaroum call", degree="normal")
    assert not (await table.character("Bartolom")).owed


async def test_despair_rolls_its_dice_for_each_character_and_keeps_its_reason(table):
    await table.gm.does("symbaroum despair", amount="1d4+1", who="Bartolom, Karla", reason="The pit", faces=[1, 3])
    assert [(event.amount, event.roll.faces) for event in await table.events()] == [(2, (1,)), (4, (3,))]
    campaign = await table.campaign()
    assert (await table.store.journal.entry(campaign, campaign.entries)).reason == "The pit"


async def test_despair_that_cannot_reach_one_is_refused(table):
    assert (await table.gm.tries("symbaroum despair", amount="0")).problem == saying("The amount must be")


async def test_players_edit_attributes_but_not_despair(table):
    await table.players[0].does("symbaroum edit", resolute=16)
    assert (await table.sheet("Bartolom")).stats.resolute == 16
    await table.players[0].is_refused("symbaroum edit", temporary=0)


async def test_an_edit_cannot_add_despair_past_the_maximum(table):
    answer = await table.gm.tries("symbaroum edit", character="Bartolom", permanent=13)
    assert answer.problem == saying("Despair, and the Maximum")


async def test_an_edit_that_lowers_the_maximum_under_the_despair_says_so(table):
    await table.gm.does("symbaroum edit", character="Bartolom", temporary=10)
    assert not await table.events(events.LeftAtMaximum)
    await table.players[0].does("symbaroum edit", resolute=8)
    assert await table.events(events.LeftAtMaximum) == [events.LeftAtMaximum(10, 5)]


async def test_bringing_someone_back_at_the_maximum_says_so(table):
    await lose_bartolom(table)
    await table.gm.does("symbaroum edit", character="Bartolom", lost=False)
    assert await table.events(events.LeftAtMaximum) == [events.LeftAtMaximum(5, 5)]
    assert not (await table.sheet("Bartolom")).final_action


async def test_a_gm_clears_what_trauma_left(table):
    await table.players[0].does("symbaroum check", degree="hard", faces=[13, 6, 2, 5])
    await table.gm.does("symbaroum edit", character="Bartolom", clear="trauma")
    sheet = await table.sheet("Bartolom")
    assert (sheet.conditions, sheet.reactions, sheet.traumatised, sheet.permanent) == ((), (), False, 1)


@pytest.mark.parametrize(("permanent", "left"), [(False, (2, 2)), (True, (5, 0))])
async def test_healing_takes_one_kind_of_despair_from_those_who_have_it(table, permanent, left):
    await table.gm.does("symbaroum edit", character="Karla", temporary=5, permanent=2)
    await table.gm.does("symbaroum heal", amount="1d4", permanent=permanent, faces=[3])
    sheet = await table.sheet("Karla")
    assert (sheet.temporary, sheet.permanent) == left


async def test_healing_nothing_is_refused(table):
    assert (await table.gm.tries("symbaroum heal", amount="2")).problem == saying("There is no temporary")


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({}, saying("A threat has either")),
        ({"level": 1, "degree": "hard"}, saying("A threat has either")),
        ({"level": 1, "modifier": -1}, saying("Only a threat with a `degree`")),
    ],
)
async def test_a_threat_is_an_aura_or_a_despair_test(table, options, problem):
    assert (await table.gm.tries("symbaroum prepare", name="Wraith", **options)).problem == problem


@pytest.mark.parametrize(("command", "options"), [("check", {"degree": "hard"}), ("test", {"attribute": "quick"})])
async def test_table_dice_keeps_a_large_bonus_to_gms(table, command, options):
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    await table.players[0].is_refused(f"symbaroum {command}", modifier=6, **options)
    assert table.refusal.message == saying("In this campaign a")
    await table.players[0].does(f"symbaroum {command}", modifier=5, faces=[2], **options)
    await table.gm.does(f"symbaroum {command}", character="Karla", modifier=6, faces=[2], **options)
