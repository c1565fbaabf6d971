import pytest

from rules.limits import CHARACTERS_IN_A_SCENE
from tests.support.large import add_characters, large_sheet, stored_bytes


@pytest.fixture
async def party(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 12, "spirit": 12})
    await add_characters(world, 2, large_sheet(), world.players[1])
    return world


async def clock_of(world):
    return (await world.sheet("Extra 1")).clock


async def test_large_sheets_are_undone_step_by_step_after_a_restart(party):
    party.roll_freely()
    states = []
    for amount in ("1 day", "2 days", "30 days", "1 day"):
        states.append((await party.campaign()).characters)
        await party.gm.does("time", amount=amount)
    await party.restart()
    while states:
        await party.gm.does("undo")
        assert (await party.campaign()).characters == states.pop()


async def test_erasing_a_player_deletes_their_snapshots(party):
    await party.gm.does("time", amount="1 day")
    player = party.players[1]
    await player.clicks(await player.does("privacy delete"), "Delete my data")
    assert b"Trauma 49" not in party.path.read_bytes()


async def test_erasing_a_gm_keeps_the_snapshots_whole(party):
    await party.gm.does("time", amount="1 day")
    before = await stored_bytes(party)
    snapshots = (
        await party.store.journal.with_snapshots(campaign := await party.campaign(), campaign.entries)
    ).snapshots
    await party.gm.clicks(await party.gm.does("privacy delete"), "Delete my data")
    assert (await party.store.journal.with_snapshots(await party.campaign(), campaign.entries)).snapshots == snapshots
    assert await stored_bytes(party) - before < 1000


async def test_a_quiet_round_of_the_largest_party_stores_under_a_kilobyte(world):
    await world.start("unbound")
    await add_characters(world, 200, large_sheet(traumas=2))
    before = await stored_bytes(world)
    await world.gm.does("time", amount="1 round")
    assert await stored_bytes(world) - before < 700
    await world.restart()
    assert await clock_of(world) == 1


async def test_a_quiet_round_blocks_no_undo_and_outlasts_it(party):
    await party.gm.does("unbound edit", character="Extra 1", spirit=14)
    edit = (await party.campaign()).entries
    await party.gm.does("time", amount="3 rounds")
    await party.gm.does("undo", entry=str(edit))
    sheet = await party.sheet("Extra 1")
    assert (sheet.stats.spirit, sheet.clock) == (12, 3)


async def test_quiet_rounds_are_undone_and_redone_in_any_order(party):
    await party.gm.does("time", amount="3 rounds")
    first = (await party.campaign()).entries
    await party.gm.does("time", amount="5 rounds")
    await party.gm.does("undo", entry=str(first))
    assert await clock_of(party) == 5
    await party.gm.does("undo", entry=str(first + 2))
    assert await clock_of(party) == 8


async def test_quiet_hours_add_up_to_a_day(party):
    for _ in range(2):
        await party.gm.does("time", amount="12h")
    assert (await party.sheet("Extra 1")).traumas[0].untreated == 1


async def test_an_undo_of_more_characters_than_a_scene_lists_none_of_them(world):
    await world.start("unbound")
    await add_characters(world, CHARACTERS_IN_A_SCENE + 1, large_sheet(1, 10))
    await world.gm.does("time", amount="30 days")
    text = (await world.gm.does("undo")).text
    assert ("Extra 1" in text, "Right after this undo" in text) == (True, False)
