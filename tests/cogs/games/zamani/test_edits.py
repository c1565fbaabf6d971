"""Traits and edits by hand, and the settings."""

import pytest

from tests.cogs.games.zamani.helpers import owed, problem, rolled, strike, traits
from tests.support.refusals import saying


@pytest.mark.parametrize("source", ["Spider", "Giant spiders"])
async def test_a_phobia_counts_against_a_similar_name(table, amara, source):
    await amara.does("zamani trait", trait="phobia", like="spiders")
    await amara.does("zamani check", source=source, faces=[99])
    assert (await rolled(table)).defence.changes == (("phobia", -2),)
    assert await traits(table) == [("phobia", "spiders")]


@pytest.mark.parametrize(
    ("options", "refused"),
    [
        ({"trait": "phobia", "like": "Bat"}, saying("They already have that")),
        ({"trait": "hardened", "like": "BATS"}, saying("Nobody can be both Hardened")),
        ({"trait": "phobia"}, saying("Say what the trait")),
        ({"trait": "special"}, saying("A special trait needs")),
        ({"trait": "phobia", "like": "rats", "modifier": 1}, saying("A special trait needs")),
        ({"trait": "hardened", "like": "bats", "remove": True}, saying("They have no such")),
    ],
)
async def test_a_trait_that_makes_no_sense_is_refused(table, amara, options, refused):
    await amara.does("zamani trait", trait="phobia", like="bats")
    assert await problem(table.gm, "zamani trait", character="Amara", **options) == saying(refused)


async def test_only_a_gm_removes_a_trait(table, amara):
    await amara.does("zamani trait", trait="special", modifier=3)
    await amara.is_refused("zamani trait", trait="special", remove=True)
    await table.gm.does("zamani trait", trait="special", remove=True, character="Amara")
    assert await traits(table) == []


async def test_a_likeness_neither_pings_nor_formats(amara):
    answer = await amara.does("zamani trait", trait="phobia", like="@everyone *bats*")
    assert r"\@everyone \*bats\*" in answer.raw


async def test_an_edit_sets_off_no_consequences(table):
    await strike(table, "L")
    await table.gm.does("zamani edit", character="Amara", forget="gho", shock=True, fitness=9)
    sheet = await table.sheet("Amara")
    assert (sheet.encounters, sheet.shock, sheet.stats.fitness, sheet.nightmares) == ((), 10, 9, False)


async def test_the_margins_can_be_set(table, amara):
    assert await problem(table.gm, "campaign settings", setting="margins", value="0 30 20") == saying(
        "`margins` takes six rising"
    )
    await table.gm.does("campaign settings", setting="margins", value="5, 10, 15, 20, 25")
    await amara.does("zamani check", source="Ghoul", faces=[40])
    assert (await rolled(table)).result == "H"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"result": "resisted"}),
        ("check", {"rolled": "99"}),
        ("check", {"modifier": 99}),
        ("check", {"source": "Ghoul", "modifier": 6}),
        ("check", {"source": "Wraith", "strength": 0}),
        ("trait", {"trait": "special", "modifier": 99}),
    ],
)
async def test_table_dice_keeps_whatever_dictates_a_result_to_gms(table, amara, command, options):
    await table.gm.does("zamani call", source="Wraith", strength=11, who="Jabari")
    await table.gm.does("zamani dismiss", source="Wraith")
    await table.gm.does("zamani call", source="Ghoul")
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    await amara.is_refused(f"zamani {command}", **options)
    table.roll_freely()
    await table.gm.does(f"zamani {command}", character="Amara", **options)


async def test_table_dice_leaves_players_an_ordinary_bonus(table, amara):
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    await table.gm.does("zamani call", source="Ghoul")
    await amara.does("zamani check", modifier=5, faces=[26])
    assert ((await rolled(table)).result, await owed(table)) == ("resisted", [])
