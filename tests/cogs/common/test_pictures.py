"""A threat's picture."""

import pytest

from bot.games import GAMES
from tests.support.downloads import exported, move, play

LINK = "https://example.com/thing.png"
EVERY_GAME = pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)


def pictures(shown):
    return [embed.image.url for embed in shown.message.embeds if embed.image]


async def prepare(world, game, **more):
    await play(world, game, 0)
    world.roll_freely()
    options = {**game.help.sample_threats[0], "name": "Thing", "hidden": False, "image": LINK, **more}
    await world.gm.does(f"{game.ruleset.key} prepare", **options)


@EVERY_GAME
async def test_it_is_on_the_card_when_the_threat_appears(world, game):
    await prepare(world, game)
    assert pictures((await world.gm.does("frighten", threat="Thing")).card) == [LINK]


@EVERY_GAME
async def test_a_hidden_threats_picture_waits_until_it_is_revealed(world, game):
    await prepare(world, game, hidden=True)
    [card] = (await world.gm.does("frighten", threat="Thing")).public
    assert pictures(card) == []
    assert LINK.encode() not in await exported(world.players[0], "privacy export")
    [revealed] = (await world.gm.does("reveal", threat="Thing")).public
    await world.env.advance_time(10)
    assert pictures(revealed) == pictures(card) == [LINK]
    await world.gm.does("undo")
    await world.env.advance_time(10)
    assert pictures(revealed) == pictures(card) == []


async def test_it_comes_from_a_spreadsheet_and_goes_with_an_export(table):
    await table.gm.does("bestiary", file=("b.csv", f"name,level,Picture\nWraith,2,{LINK}".encode()))
    body = await exported(table.gm)
    move(table, table.guild.create_text_channel("other"))
    broken = body.replace(b"https://", b"ftp://")
    assert "image" in await table.gm.is_refused("campaign import", file=("e.json", broken), name="Copy")
    await table.gm.does("campaign import", file=("e.json", body), name="Copy")
    bestiary = (await table.gm.does("bestiary")).card
    await table.gm.picks(bestiary, "Open a threat…", "Wraith")
    assert pictures(bestiary) == [LINK]


async def test_a_bad_link_is_refused_and_none_removes_the_picture(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=2, image=LINK)
    assert "https://" in await table.gm.is_refused("symbaroum prepare", name="Wraith", image="wraith.png")
    await table.gm.does("symbaroum prepare", name="Wraith", image="none")
    assert pictures((await table.gm.does("frighten", threat="Wraith")).card) == []
