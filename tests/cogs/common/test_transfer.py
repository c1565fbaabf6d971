"""/campaign export, /campaign import and /character import."""

import json
import re

import discord
import pytest

from bot.games import GAMES
from data.records.loading import load_campaign
from rules import limits
from tests.fixtures import FIXTURES
from tests.support.downloads import exported, exported_json, files_of, play

PARTY = (FIXTURES / "party.csv").read_text("utf-8")
AN_ID = re.compile(rb"\d{15}")


def elsewhere(world):
    return world.join("stranger", channel=world.env.create_guild().create_text_channel("table"))


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_a_campaign_moves_to_another_server_and_its_party_to_another_campaign(world, game):
    await play(world, game, 40)
    before, stranger = await world.campaign(), elsewhere(world)
    body, chronicle, sheet = [await exported(world.gm, format=kind) for kind in ("json", "markdown", "csv")]
    assert not AN_ID.search(body + chronicle + sheet)
    assert re.findall(rb"^\*\*#(\d+)", chronicle, re.M) == [b"%d" % n for n in range(1, before.entries + 1)]

    await stranger.does("campaign import", file=("any.json", body))
    after = await world.campaign(stranger.channel)
    assert await load_campaign(world.store.database, world.store.rulesets, after.id) == after
    assert (after.info.gms, after.info.gm_roles) == ({stranger.id}, frozenset())
    assert {user.person for user in after.owners.values()} == {stranger.id}
    assert await exported(stranger) == body.replace(b'"entries": %d' % before.entries, b'"entries": %d' % after.entries)
    assert "undo does not reach" in await stranger.is_refused("undo", entry=str(after.entries))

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
    assert "Again goes on here from a file" in card.text
    assert "Karla to roll" in card.text
    assert "Collector" not in card.text
    assert card.result.response.ephemeral, "a public answer would show everyone the file"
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
    assert "Karla joins the party" in (await stranger.clicks(question, "Import it")).text
    campaign = await table.campaign(stranger.channel)
    assert [(c.scene, c.owed) for c in campaign.characters.values()] == [(1, ())] * 3


async def test_more_owed_tests_than_a_card_takes_are_excused_after_a_question(table):
    await table.gm.does("symbaroum call", degree="hard")
    export, stranger = await exported_json(table.gm), elsewhere(table)
    first = export["characters"][0]
    export["characters"] = [first | {"id": n, "name": f"{n}", "owed": first["owed"] * 100} for n in range(2, 8)]
    question = await stranger.does("campaign import", file=("a.json", json.dumps(export).encode()))
    assert "over 500 tests" in question.text
    await stranger.clicks(question, "Import it")
    assert [c.owed for c in (await table.campaign(stranger.channel)).characters.values()] == [()] * 6


async def test_a_campaign_import_that_cannot_be_done_changes_nothing(table):
    body, gm = await exported(table.gm), table.gm.at(table.guild.create_text_channel("other"))
    assert "already played" in await table.gm.is_refused("campaign import", file=("a.json", body))
    assert "Choose another name" in await gm.is_refused("campaign import", file=("a.json", body))
    assert "damaged" in await gm.is_refused("campaign import", file=("a.json", body[:-9]))
    assert "/character import" in await gm.is_refused("campaign import", file=("a.csv", PARTY.encode()))
    assert "/campaign import" in await table.gm.is_refused("character import", file=("a.json", body))


async def test_an_oversized_file_is_not_even_downloaded(table, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    file = ("big.json", b" " * (limits.FILE_BYTES + 1))
    assert "10 MB" in await table.gm.is_refused("character import", file=file)
    assert "10 MB" in await elsewhere(table).is_refused("campaign import", file=file)


async def test_a_long_chronicle_comes_in_parts_with_its_secrets_and_no_ids(table, monkeypatch):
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


async def test_a_party_is_imported_whole_or_not_at_all(table):
    player, text = table.players[3], PARTY.replace("Bartolom", "Ylva")
    assert "Row 4, name: This campaign already has" in await player.is_refused(
        "character import", file=("p", text.encode())
    )
    file = ("p.csv", text.replace("Orlan", "@everyone").replace("persuasive", "persuasiv").encode() + b"Sum,9,9")
    assert "Only a GM" in await player.is_refused("character import", file=file, player=table.players[4])
    assert "one character" in await player.is_refused("character import", file=file, name="A")
    card = await table.gm.does("character import", file=file, player=player)
    assert "Ylva joins the party" in card.text
    assert "2 characters on the bench" in card.text
    assert "Columns not read: persuasiv." in card.text
    assert "totals, and not read: 5 (Sum)." in card.text
    assert len((await table.campaign()).owned_by(player.id)) == 3
    await table.gm.does("undo")
    assert len((await exported_json(table.gm))["characters"]) == 3


async def test_the_most_characters_fit_and_a_player_keeps_their_limit(world):
    await world.start("symbaroum")
    file = ("p.csv", "\n".join(["name,resolute,cunning", *(f"{n:*>50},9,9" for n in range(200))]).encode())
    assert "Row 22" in await world.players[0].is_refused("character import", file=file)
    assert "Imported 200 characters" in (await world.gm.does("character import", file=file)).text
    await elsewhere(world).does("campaign import", file=("a.json", await exported(world.gm)))


async def test_names_from_a_code_page_are_shown_before_they_are_kept(world):
    await world.start("symbaroum")
    question = await world.gm.does("character import", file=("p.csv", PARTY.encode("cp1252")))
    assert question.private
    assert "Märta Öberg" in question.text
    assert not (await world.campaign()).characters
    await world.gm.clicks(question, "The names are right")
    assert (await world.sheet("Märta Öberg")).stats.steadfast
    await world.gm.does("character import", file=("p.csv", b"name;resolute;cunning\nI\xf1igo;9;9"), encoding="cp1252")
    assert await world.character("Iñigo")


async def test_a_foundry_actor_can_take_another_name(table):
    file = ("actor.json", (FIXTURES / "foundry-actor.json").read_bytes().replace(b"rta", b"rta, the Bold"))
    assert "`name` option" in await table.players[3].is_refused("character import", file=file)
    await table.players[3].does("character import", file=file, name="Märta")
    assert "needed 18" in (await table.players[3].does("symbaroum check", degree="normal", faces=[3])).text
