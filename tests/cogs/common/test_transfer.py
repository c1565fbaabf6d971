"""/campaign export and /campaign import."""

import json
import re
from csv import DictReader

import discord
import pytest

from bot.games import GAMES
from data.records.loading import load_campaign
from rules import limits
from tests.fixtures import FIXTURES
from tests.support.downloads import exported, exported_json, files_of, play
from tests.support.refusals import saying
from tests.support.world import text_of

PARTY = (FIXTURES / "party.csv").read_text("utf-8")
AN_ID = re.compile(rb"\d{15}")


def elsewhere(world):
    return world.join("stranger", channel=world.env.create_guild().create_text_channel("table"))


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_a_campaign_moves_to_another_server_and_its_party_to_another_campaign(world, game):
    await play(world, game, 40)
    before, stranger = await world.campaign(), elsewhere(world)
    body, log, sheet = [await exported(world.gm, format=kind) for kind in ("json", "markdown", "csv")]
    assert not AN_ID.search(body + log + sheet)
    assert not re.search("[\\u2580-\\u25ff]", sheet.decode()), "a bar's glyphs"
    assert re.findall(rb"^\*\*#(\d+)", log, re.M) == [b"%d" % n for n in range(1, before.entries + 1)]

    await stranger.does("campaign import", file=("any.json", body))
    after = await world.campaign(stranger.channel)
    assert (await load_campaign(world.store.database, world.store.rulesets, after.id)).campaign == after
    assert (after.info.gms, after.info.gm_roles) == ({stranger.id}, frozenset())
    assert {user.person for user in after.owners.values()} == {stranger.id}
    assert await exported(stranger) == body.replace(b'"entries": %d' % before.entries, b'"entries": %d' % after.entries)
    assert await stranger.is_refused("undo", entry=str(after.entries))

    gm = world.gm.at(world.guild.create_text_channel("second"))
    await gm.does("campaign create", name="Second", ruleset=game.ruleset.key)
    await gm.does("character import", file=("party.csv", sheet))
    fresh = await world.campaign(gm.channel)
    assert {c.name: c.sheet.stats for c in fresh.characters.values()} == {
        c.name: c.sheet.stats for c in before.characters.values()
    }


async def test_an_import_keeps_auras_secrets_and_owed_tests(table):
    await table.gm.does("dismay apply", level=2, creature="Collector", hidden=True, who="Karla")
    stranger = elsewhere(table)
    card = await stranger.does("campaign import", file=("a.json", await exported(table.gm)), name="Again")
    assert "Collector" not in card.text
    assert card.card.message.interaction_metadata is None, "a public answer would show everyone the file"
    player = table.join("newcomer", channel=stranger.channel)
    await stranger.does("character give", character="Karla", player=player)
    await player.clicks(card, "Roll", faces=[20])
    assert (await table.character("Karla", stranger.channel)).sheet.temporary == 2
    assert (await table.sheet("Karla")).temporary == 0
    await stranger.does("undo")
    assert "Older" not in (await stranger.does("log")).card.controls
    for number in range(6):
        await stranger.does("dismay apply", level=1, creature=f"Ghoul {number}")
    assert len({source.id for source in (await table.campaign(stranger.channel)).scenes[1].sources}) == 7


async def test_a_split_party_is_joined_after_a_question(table):
    gm = table.gm.at(await table.thread("cellar"))
    await gm.does("party split", who="Karla")
    await gm.does("dismay apply", level=1, creature="Rat")
    stranger = elsewhere(table)
    question = await stranger.does("campaign import", file=("a.json", await exported(gm)))
    await stranger.clicks(question, "Import it")
    campaign = await table.campaign(stranger.channel)
    assert [(c.scene, c.owed) for c in campaign.characters.values()] == [(1, ())] * 3


async def test_more_owed_tests_than_a_card_takes_are_excused_after_a_question(table):
    await table.gm.does("symbaroum call", degree="hard")
    export, stranger = await exported_json(table.gm), elsewhere(table)
    first = export["characters"][0]
    export["characters"] = [first | {"id": n, "name": f"{n}", "owed": first["owed"] * 100} for n in range(2, 8)]
    question = await stranger.does("campaign import", file=("a.json", json.dumps(export).encode()))
    await stranger.clicks(question, "Import it")
    assert [c.owed for c in (await table.campaign(stranger.channel)).characters.values()] == [()] * 6


async def test_a_campaign_import_that_cannot_be_done_changes_nothing(table):
    body, gm = await exported(table.gm), table.gm.at(table.guild.create_text_channel("other"))
    assert await table.gm.is_refused("campaign import", file=("a.json", body))
    assert await gm.is_refused("campaign import", file=("a.json", body))
    assert (await gm.tries("campaign import", file=("a.json", body[:-9]))).problem == saying("That file's JSON is")
    assert (await gm.tries("campaign import", file=("a.csv", PARTY.encode()))).problem == saying(
        "That is not a campaign's"
    )
    assert (await table.gm.tries("character import", file=("a.json", body))).problem == saying("That file is a")


async def test_an_oversized_file_is_not_even_downloaded(table, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    file = ("big.json", b" " * (limits.FILE_BYTES + 1))
    assert await table.gm.is_refused("character import", file=file)
    assert await elsewhere(table).is_refused("campaign import", file=file)


async def test_a_long_log_comes_in_parts_with_its_secrets_and_no_ids(table, monkeypatch):
    await table.gm.does("campaign gm", action="add", role=table.guild.create_role("Keepers"))
    for _ in range(12):
        await table.players[0].does("symbaroum check", degree="hard", reason="*Look* <b>", secret=True, faces=[2])
    whole = await exported(table.gm, format="markdown")
    assert whole.count(rb"\*Look\* \<b\>") == 12
    assert not AN_ID.search(whole)
    monkeypatch.setattr(limits, "FILE_BYTES", 2000)
    parts = await files_of(await table.gm.does("campaign export", format="markdown"))
    assert list(parts)[:2] == ["the-long-dark-1.md", "the-long-dark-2.md"]
    assert max(map(len, parts.values())) <= 2000
    assert b"".join(part.split(b"\n", 3)[3] for part in parts.values()) == whole.split(b"\n", 3)[3]


async def test_an_unseen_character_stays_unseen(table):
    await table.gm.does("symbaroum create", name="Traitor", resolute=9, cunning=9)
    stranger = elsewhere(table)
    await stranger.does("campaign import", file=("a.json", await exported(table.gm)))
    assert [c.name for c in (await table.campaign(stranger.channel)).characters.values() if c.unseen] == ["Traitor"]
    assert "Traitor" not in "".join(map(text_of, table.public_messages(stranger.channel)))


async def test_the_exported_party_has_its_numbers_in_columns(table):
    await table.gm.does("symbaroum edit", character="Karla", temporary=2, permanent=1)
    rows = DictReader((await exported(table.gm, format="csv")).decode("utf-8-sig").splitlines())
    karla = next(row for row in rows if row["name"] == "Karla")
    assert (karla["despair"], karla["temporary"], karla["permanent"]) == ("3", "2", "1")


async def test_the_title_says_that_a_campaign_with_a_waiting_roll_was_imported(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    imported = await elsewhere(table).does("campaign import", file=("campaign.json", await exported(table.gm)))
    assert imported.card.message.embeds[0].title == "Campaign imported · Despair test · Hard"
    assert "Roll" in imported.card.controls
