"""The wording of Zamani's cards, sheets and forms. Review a change in the snapshot file."""

import pytest

from tests.cogs.games.zamani.helpers import strike, wait


@pytest.fixture
async def party(world):
    names = ("Amara", "Jabari", "Nuru", "Tendaji", "Zawadi")
    await world.start("zamani", *({"name": name, "spirit": 5, "fitness": 8} for name in names))
    return world


async def roll_all(party, faces, **options):
    call = await party.gm.does("zamani call", source="Barrow Wraith", strength=10, **options)
    await party.gm.clicks(call, "Roll for the rest", faces=faces)
    return call.card


async def test_a_call_and_its_results(party, snapshot):
    call = await party.gm.does("zamani call", source="Wraith", strength=10, like="undead")
    assert call.screen == snapshot
    await party.gm.clicks(call, "Roll for the rest", faces=[81, 70, 50, 25, 3])
    assert call.card.screen == snapshot
    assert (await party.players[1].clicks(call, "Why?")).screen == snapshot


@pytest.mark.parametrize("faces", [[70] * 5, [70, 50, 35, 25, 12], [50, 35, 25, 12, 3]])
async def test_five_failures_fit_a_phone(party, faces):
    embed = (await roll_all(party, faces)).message.embeds[0]
    assert len(f"{embed.title}\n{embed.description}\n{embed.footer.text}".replace("**", "")) <= 600


async def test_the_board_and_a_scenes_end(party, snapshot):
    await roll_all(party, [81, 70, 50, 35, 3])
    assert (await party.gm.does("turn")).screen == snapshot
    assert (await party.gm.does("party show")).screen == snapshot
    assert (await party.gm.does("scene end")).screen == snapshot
    assert (await party.gm.does("rest", faces=[90, 4])).screen == snapshot


async def test_a_sheet(table, amara, snapshot):
    await amara.does("zamani trait", trait="phobia", like="spiders")
    await strike(table, "resisted", "Ghoul")
    await strike(table, "L", "Hag")
    await table.gm.does("zamani dismiss", source="Hag")
    await strike(table, "M", "Terror", duration="5 rounds")
    await amara.does("zamani cornered")
    await strike(table, "H", "Kesi", hidden=True)
    assert (await amara.does("sheet")).screen == snapshot


async def test_one_characters_check_shows_its_sum(table, amara, snapshot):
    assert (await amara.does("zamani trait", trait="phobia", like="spiders")).screen == snapshot
    assert (await amara.does("zamani check", source="Giant spider", modifier=1, rolled="30")).screen == snapshot


async def test_a_spell_cast_again_shows_its_duration(table, snapshot):
    await strike(table, "L", "Terror", duration="3 rounds")
    await wait(table, 3)
    assert (await table.gm.does("zamani call", source="Terror")).screen == snapshot


async def test_hidden_and_secret_calls(table, snapshot):
    assert (await table.gm.does("zamani call", source="Kesi", hidden=True, who="Jabari")).card.screen == snapshot
    assert (await strike(table, "X", "Lurker", secret=True)).screen == snapshot


async def test_recovery_from_shock(table, amara, snapshot):
    await strike(table, "C!")
    await wait(table, 9)
    turn = await table.gm.does("turn")
    assert turn.screen == snapshot
    await amara.clicks(turn, "Roll", faces=[40])
    assert turn.card.screen == snapshot


async def test_edits_and_calming(table, snapshot):
    await strike(table, "H")
    assert (await table.gm.does("zamani calm", who="Amara", reason="A song of home")).screen == snapshot
    assert (await table.gm.does("zamani edit", character="Amara", spirit=6, shock=True, forget="G")).screen == snapshot


async def test_odds(table, amara, snapshot):
    assert (await amara.does("odds")).screen == snapshot


async def test_the_end_of_several_hours_is_told_once(world, snapshot):
    await world.start("zamani", {"name": "Amara", "spirit": 5, "fitness": 8})
    for source in ("Wolf", "Wraith"):
        await world.gm.does("zamani call", source=source, result="L")
    await world.gm.does("zamani dismiss", source="Wolf")
    assert (await world.gm.does("time", amount="1h")).card.screen == snapshot
