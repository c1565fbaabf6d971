"""Unbound's Trauma, from its proposal to its removal."""

import pytest

from rules.games.unbound import events
from tests.cogs.games.unbound.helpers import give, owed, problem, propose
from tests.support.refusals import saying


async def traumas(world):
    return {trauma.name: trauma for trauma in (await world.sheet("Maren")).traumas}


async def test_only_the_player_accepts(table):
    card = await propose(table, "quirk", name="Hums")
    assert (await table.gm.clicks(card, "Accept")).problem == saying("Only the player of")
    assert (await table.players[1].clicks(card, "Accept")).refused
    assert not await traumas(table)


async def test_a_proposal_is_accepted_after_a_restart(table, maren):
    card = await propose(table, "quirk", name="Hums")
    await table.restart()
    await maren.clicks(card, "Accept")
    assert list(await traumas(table)) == ["Hums"]


async def accept_on_card(world, card):
    await world.players[0].clicks(card, "Accept")


async def accept_on_sheet(world, card):
    await world.players[0].clicks(await world.players[0].does("sheet"), "Accept Hums")


async def decline(world, card):
    await world.players[0].clicks(card, "Decline")


async def withdraw(world, card):
    await world.gm.does("unbound trauma remove", trauma="hums")


async def propose_again(world, card):
    await propose(world, "quirk", name="hums")


@pytest.mark.parametrize("answer", [accept_on_card, accept_on_sheet, decline, withdraw, propose_again])
async def test_every_answer_goes_on_the_proposals_card_and_an_undo_reopens_it(table, answer):
    card = await propose(table, "quirk", name="Hums")
    before = card.card.text
    await answer(table, card)
    await table.env.settle()
    assert card.card.text != before
    assert not {"Accept", "Decline"} & card.card.controls.keys()
    await table.gm.does("undo")
    await table.env.settle()
    assert {"Accept", "Decline"} <= card.card.controls.keys()


async def test_a_trigger_that_allows_no_check_fires_for_free(table):
    await give(table, "trigger", name="Banner", emotion="anger 3")
    await table.gm.does("unbound trauma trigger", trauma="Banner")
    sheet = await table.sheet("Maren")
    assert (sheet.felt, sheet.health) == ({"anger": 3}, 15)


async def test_a_failed_extreme_trigger_costs_health_and_offers_the_gm_a_trauma(table, maren):
    await give(table, "trigger", name="Shut in", emotion="6 Fear", force="both", care="DC 18")
    call = await table.gm.does("unbound trauma trigger", trauma="Shut")
    await maren.clicks(call, "Roll", faces=[14])
    sheet = await table.sheet("Maren")
    assert (sheet.felt, sheet.health) == ({"fear": 6}, 9)
    assert "Trauma or Insanity" in call.card.controls


async def test_a_players_trigger_command_settles_the_check_that_they_owe(table, maren):
    await give(table, "trigger", name="Water", emotion="Fear 4", force="resistible")
    await table.gm.does("unbound trauma trigger", trauma="Water")
    await maren.does("unbound trauma trigger", trauma="Water", faces=[12])
    assert ((await table.sheet("Maren")).felt, await owed(table)) == ({}, [])


async def test_only_its_player_and_gms_can_look_a_trauma_up(table, maren):
    await give(table, "trigger", name="Banner", emotion="anger 3", notes="Red and gold")
    shown = await maren.does("unbound trauma show", trauma="ban")
    assert shown.private
    assert "Red and gold" in shown.text
    assert len(await maren.completes("unbound trauma trigger", "trauma", "b")) == 1
    assert await table.players[1].completes("unbound trauma trigger", "trauma", character="Maren") == []
    assert (await table.players[1].tries("unbound trauma show", trauma="Banner", character="Maren")).refused


async def test_an_acute_trauma_holds_its_emotion(table, maren):
    await give(table, "acute", name="Grief", emotion="Sadness 3")
    await maren.does("unbound feel", emotion="happiness", steps=5)
    assert await table.events() == [events.EmotionHeld("Grief", "sadness", 3)]


async def test_a_related_failure_starts_the_quiet_days_again(table, maren):
    await give(table, "acute", name="Grief", fades="1 week")
    await table.gm.does("time", amount="6 days")
    await maren.does("unbound check", dc=20, trauma="gri", faces=[1])
    await table.gm.does("time", amount="6 days")
    assert (await traumas(table))["Grief"].treatment.quiet == 6
    await table.gm.does("rest")
    assert await table.events(events.TraumaRemoved) == [events.TraumaRemoved("Grief", "time")]


async def test_a_chronic_trauma_worsens_untreated(table):
    await give(table, "chronic", name="Watch", worsens="30")
    await table.gm.does("time", amount="65 days")
    assert await table.events(events.DcChanged) == [events.DcChanged(15, 19, name="Watch")]


async def test_a_cure_eases_a_chronic_trauma_to_acute(table, maren):
    await give(table, "chronic", name="Watch")
    await maren.does("unbound trauma treat", trauma="Watch", way="remedy", faces=[15])
    assert (await traumas(table))["Watch"].type == "acute"


@pytest.mark.parametrize(
    ("command", "options", "event"),
    [
        ("ease", {}, events.DcChanged(15, 13, name="Grief")),
        ("worsen", {}, events.DcChanged(15, 17, name="Grief")),
        ("worsen", {"chronic": True}, events.TraumaTypeChanged("Grief", chronic=True)),
        ("edit", {"field": "dc", "value": "12"}, events.TraumaEdited("Grief", "dc", "none", "12")),
        ("remove", {}, events.TraumaRemoved("Grief", None)),
    ],
)
async def test_a_gm_changes_a_trauma(table, command, options, event):
    await give(table, "acute", name="Grief")
    await table.gm.does(f"unbound trauma {command}", trauma="Grief", **options)
    assert await table.events() == [event]


async def test_a_complex_trauma_waits_for_its_parts(table, maren):
    await give(table, "acute", name="Grief")
    await give(table, "complex", name="Hollow", parts="grief")
    assert await problem(maren, "unbound trauma treat", trauma="Hollow", way="remedy") == saying(
        "cannot be treated until"
    )
    for name in ("Grief", "Hollow"):
        await maren.does("unbound trauma treat", trauma=name, way="remedy", result="pass")
    assert not await traumas(table)


async def test_a_remedy_suppresses_for_its_days(table, maren):
    await give(table, "acute", name="Grief", emotion="Sadness 3")
    await maren.does("unbound trauma treat", trauma="Grief", way="remedy", bonus=5, days=2, faces=[10])
    await maren.does("unbound feel", emotion="happiness", steps=4)
    assert (await table.sheet("Maren")).felt == {"happiness": 1}
    await table.gm.does("time", amount="2 days")
    assert (await table.sheet("Maren")).felt == {"sadness": 3}


async def test_a_player_addresses_a_trauma_once_for_each_stretch_of_time(table, maren):
    addressing = {"trauma": "Grief", "way": "addressing"}
    await give(table, "acute", name="Grief")
    await maren.does("unbound trauma treat", faces=[12], **addressing)
    assert await problem(maren, "unbound trauma treat", **addressing) == saying("already addressed it today")
    await table.gm.does("unbound trauma treat", faces=[12], **addressing)
    await table.gm.does("time", amount="1 week")
    await maren.does("unbound trauma treat", faces=[12], **addressing)
    assert not await traumas(table)


async def test_only_a_gm_sets_the_days_that_time_takes(table, maren):
    await give(table, "acute", name="Grief")
    refused = await problem(maren, "unbound trauma treat", trauma="Grief", way="time", days=1)
    assert refused == saying("Only a GM says")


@pytest.mark.parametrize("way", ["remedy", "addressing", "exposure"])
async def test_where_only_gms_enter_dice_a_player_cannot_dictate_a_treatment(table, maren, way):
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    await give(table, "acute", name="Grief")
    for dictated in ({"bonus": 99}, {"result": "pass"}):
        refused = await problem(maren, "unbound trauma treat", trauma="Grief", way=way, **dictated)
        assert refused == saying("In this campaign only")
    await table.gm.does("unbound trauma treat", trauma="Grief", way=way, bonus=99, faces=[1])
    assert (await table.events(events.TreatmentAttempted))[0].passed
