"""Zamani's entries on the GM's screen and on a player's sheet."""

import pytest

from tests.cogs.games.zamani.helpers import effects, owed, present, rolled, strike, traits
from tests.support.screens import use


async def test_the_gm_frightens_with_something_hidden_and_reveals_it(table):
    await use(
        table.gm, "gm", "Frighten with something new", {"Source of fear": "Kesi", "Strength": "9", "Hidden": "Yes"}
    )
    assert [check.fear.strength for check in await owed(table)] == [9]
    assert (await present(table))["Kesi"].hidden
    await use(table.gm, "gm", "Reveal Kesi")
    assert not (await present(table))["Kesi"].hidden


async def test_the_gm_casts_a_spell(table):
    await use(table.gm, "gm", "Cast a spell of fear", {"Source of fear": "Terror", "Duration": "1m"})
    source = (await present(table))["Terror"]
    assert (source.detail.kind, source.rounds) == ("spell", 10)


async def test_the_gm_sets_a_sources_range(table):
    await strike(table, "L")
    await use(table.gm, "gm", "Let some get away from Ghoul", {"Who": "Amara"})
    assert await effects(table) == {}
    await use(table.gm, "gm", "Bring someone near Ghoul", {"Who": "Amara"})
    assert await effects(table) == {"Ghoul": "L"}


async def test_the_gm_inflicts_and_calms(table):
    await use(
        table.gm, "gm", "Apply a result from the book", {"Source of fear": "Ghoul", "Result": "H", "Who": "Amara"}
    )
    assert await effects(table) == {"Ghoul": "H"}
    await use(table.gm, "gm", "Calm someone", {"Who": "Amara", "Reason": "A song of home"})
    assert await effects(table) == {}


async def test_the_gm_rolls_in_secret(table):
    await use(table.gm, "gm", "Roll a fear in secret", {"Source of fear": "Kesi"}, faces=[50, 99])
    assert (await effects(table), (await present(table))["Kesi"].hidden) == ({"Kesi": "L"}, True)


async def test_the_gm_gives_and_takes_a_trait(table):
    fields = {"Character": "Amara", "Trait": "Phobia", "Likeness": "bats"}
    await use(table.gm, "gm", "Give a trait", fields)
    assert await traits(table) == [("phobia", "bats")]
    await use(table.gm, "gm", "Take a trait away", fields)
    assert await traits(table) == []


async def test_a_player_faces_a_fear_with_real_dice(table, amara):
    await use(amara, "sheet", "Face a fear", {"Source of fear": "Ghoul", "Real dice": "25"})
    assert await effects(table) == {"Ghoul": "M"}


async def test_a_player_is_cornered_and_finds_a_way_out(table, amara):
    await strike(table, "M")
    await use(amara, "sheet", "I am cornered")
    assert (await table.sheet("Amara")).cornered
    await use(amara, "sheet", "I have a way out")
    assert not (await table.sheet("Amara")).cornered


async def test_a_player_keeps_their_own_sheet(table, amara):
    await use(amara, "sheet", "Add a Phobia or other trait", {"Trait": "Phobia", "Likeness": "bats"})
    await use(amara, "sheet", "Change Spirit or Fitness", {"Spirit": "6"})
    assert (await traits(table), (await table.sheet("Amara")).stats.spirit) == ([("phobia", "bats")], 6)


@pytest.mark.parametrize(("table_dice", "refused"), [("everyone", False), ("gms", True)])
async def test_table_dice_holds_for_the_sheets_modifier_too(table, amara, table_dice, refused):
    await table.gm.tries("campaign settings", setting="table-dice", value=table_dice)
    await table.gm.does("zamani call", source="Ghoul")
    form = await amara.clicks(await amara.does("sheet"), "Roll with a modifier")
    assert (await amara.fills(form, {"Modifier": "99"}, faces=[1] * (not refused))).refused == refused
    assert refused or (await rolled(table)).result == "resisted"
