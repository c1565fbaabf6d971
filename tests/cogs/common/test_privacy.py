"""/privacy export and /privacy delete."""

import json

import discord
import pytest

from bot.games import GAMES
from data.cleanup import erasure
from data.db.database import NotSaved
from data.records import saving
from data.records.loading import load_campaign
from rules import limits
from tests.support.downloads import exported, exported_json, files_of, play


async def erase(user):
    answer = await user.clicks(await user.does("privacy delete"), "Delete my data")
    assert "Your data has been deleted" in answer.text


def traces(world, *secrets):
    """Those that are anywhere in the database's files, free pages and write-ahead log included."""
    raw = b"".join(path.read_bytes() for path in world.path.parent.glob(f"{world.path.name}*") if path.is_file())
    forms = {s: [str(s).encode(), *([s.to_bytes(8)] if isinstance(s, int) else [])] for s in secrets}
    return [secret for secret in secrets if any(form in raw for form in forms[secret])]


async def test_an_export_has_what_is_theirs_and_nothing_that_is_kept_from_them(table, monkeypatch):
    player, other, gm = table.players[0], table.players[1], table.gm
    await player.does("symbaroum check", degree="hard", reason="my *own* secret", secret=True, faces=[2])
    await other.does("symbaroum check", degree="hard", reason="another's reason", faces=[3])
    await gm.does("symbaroum check", character="Bartolom", degree="hard", reason="GM's secret", secret=True, faces=[7])
    await gm.does("dismay apply", level=1, creature="Collector", hidden=True)
    await player.does("symbaroum create", name="Spare", resolute=21, cunning=9)
    await player.clicks(await player.does("character delete", character="Spare"), "Delete")
    body = await exported(player, "privacy export")
    records = json.loads(body)["records"]
    characters = {r["name"]: (r["deleted"], r["stats"]["resolute"]) for r in records if r["kind"] == "character"}
    assert characters == {"Bartolom": (False, 15), "Spare": (True, 21)}
    assert [r["reason"] for r in records if r.get("reason")] == ["my *own* secret"]
    assert b"holds: 2" in body
    stored = await table.store.database.read("SELECT interaction FROM journal WHERE actor = ?", (player.id,))
    assert [(int(r["interaction"]),) for r in records if r.get("by_you")] == stored
    for kept in ("holds: 7", "holds: 3", "Collector", "Karla", gm.id, other.id):
        assert str(kept).encode() not in body
    assert b"Collector" in await exported(gm, "privacy export")

    monkeypatch.setattr(limits, "FILE_BYTES", 2500)
    parts = (await files_of(await player.does("privacy export"))).values()
    assert len(parts) > 1
    assert [record for part in parts for record in json.loads(part)["records"]] == records


async def test_someone_unknown_is_told_so(table):
    for command in ("privacy export", "privacy delete"):
        assert "holds nothing on you" in (await table.players[4].does(command)).text


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_after_random_play_no_trace_is_left_and_the_others_play_on(world, game):
    random_player, player = await play(world, game, 0), world.players[0]
    key, sample = game.ruleset.key, game.help.sample_party[0]
    await player.does("character rename", name="Quillon")
    await player.does(f"{key} create", **{**sample, "name": "Xanthe"})
    await player.clicks(await player.does("character delete", character="Xanthe"), "Delete")
    for _ in range(60):
        await random_player.step()
    rows = await world.store.database.read("SELECT interaction FROM journal WHERE actor = ?", (player.id,))
    secrets = [player.id, sample["name"], "Quillon", "Xanthe", *(interaction for (interaction,) in rows)]
    assert traces(world, *secrets) == secrets
    before = await world.campaign()
    assert (await exported_json(player, "privacy export"))["records"]

    await erase(player)
    assert traces(world, *secrets) == []
    after = await world.campaign()
    assert after == await load_campaign(world.store.database, world.store.rulesets, after.id)
    assert after.characters == {i: c for i, c in before.characters.items() if before.owner_of(i) != player.id}
    assert "Someone had their data deleted" in (await world.gm.does("log")).text
    assert b"An erased character" not in await exported(world.gm, format="markdown")
    for entry in range(after.entries, 0, -1):
        await world.gm.tries("undo", entry=str(entry))
        assert set((await world.campaign()).characters) <= set(after.owners)
    for _ in range(15):
        await random_player.step()


async def test_it_asks_first_and_works_on_every_server_from_a_direct_message(table):
    player = table.players[0]
    far = table.env.create_guild().create_text_channel("far")
    await table.join("far gm", channel=far).does("campaign create", name="Far", ruleset="symbaroum")
    await far.guild.add_member(player.member.user).slash(far, "symbaroum create", name="Ylva", resolute=9, cunning=9)
    await player.does("symbaroum check", degree="hard", reason="Whispers", faces=[2])
    await table.gm.does("symbaroum check", character="Bartolom", degree="hard", reason="Murmurs", faces=[2])
    before = await table.dump()
    await player.clicks(await player.does("privacy delete"), "Cancel")
    assert await table.dump() == before

    user = player.member.user
    question = (await user.slash("privacy delete")).response.message
    assert "In **Far**: **Ylva** and your part in the log" in question.embeds[0].description
    await user.click(question, label="Delete my data")
    assert traces(table, player.id, "Bartolom", "Ylva", "Whispers", "Murmurs") == []
    assert "holds nothing on you" in (await player.does("privacy export")).text


async def test_a_shared_roll_can_still_be_undone_for_the_others(table):
    board, call = await table.gm.does("party pin"), await table.gm.does("symbaroum call", degree="hard")
    await table.players[2].clicks(call, "Roll", faces=[1])
    await table.gm.does("symbaroum despair", amount="1")
    await erase(table.players[0])
    assert "Bartolom" not in call.card.text + "".join(shown.text for shown in board.public)
    await table.gm.does("undo")
    assert {c.name: c.sheet.temporary for c in (await table.campaign()).characters.values()} == {"Karla": 0, "Orlan": 0}
    await table.players[1].clicks(call, "Roll", faces=[1])


async def test_a_gm_leaves_a_campaign_that_can_be_given_another_and_takes_an_unshared_one_along(table):
    await table.gm.at(table.guild.create_text_channel("own")).does("campaign create", name="Diary", ruleset="symbaroum")
    question = await table.gm.does("privacy delete")
    assert "Diary: the whole campaign" in question.text
    assert "left with no GM" in question.text
    await table.gm.clicks(question, "Delete my data")
    assert traces(table, table.gm.id, "Diary") == []
    await table.players[0].does("symbaroum check", degree="hard", faces=[2])
    admin = table.join(
        "admin", roles=[table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))]
    )
    await admin.does("campaign gm", action="add", person=table.players[0])
    await table.players[0].does("scene end")


async def test_an_erasure_that_is_cut_short_says_so_and_is_finished_by_asking_again(table, monkeypatch):
    player, write, commits = table.players[0], table.store.database.write, []
    await player.does("symbaroum check", degree="hard", reason="Whispers", faces=[2])

    async def fail_the_second(writes):
        commits.append(writes[0][0])
        if commits == [saving.REWRITE] * 2:
            raise NotSaved("the disk is full")
        await write(writes)

    monkeypatch.setattr(erasure, "ROWS_PER_COMMIT", 1)
    monkeypatch.setattr(table.store.database, "write", fail_the_second)
    assert "still held" in (await player.clicks(await player.does("privacy delete"), "Delete my data")).text
    await erase(player)
    assert traces(table, player.id, "Bartolom", "Whispers") == []


async def test_an_export_keeps_a_psychosis_result_for_the_gm(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 14, "spirit": 12})
    about = {"track": "psychosis", "character": "Maren"}
    await world.gm.does("unbound insanity set", points=2, notes="Bells under the floor", **about)
    await world.gm.does("unbound insanity check", reason="The door breathes", faces=[1], **about)
    own, gms = [await exported(user, "privacy export") for user in (world.players[0], world.gm)]
    for secret in (b"Bells", b"breathes", b"deluded", b"fails against"):
        assert secret in gms
        assert secret not in own


async def test_a_group_closes_when_its_last_character_is_erased(table):
    gm = table.gm.at(await table.thread("cellar"))
    await gm.does("party split", who="Karla")
    await gm.does("dismay apply", level=1, creature="Rat")
    await table.players[1].at(gm.channel).does("pause")
    await erase(table.players[1])
    campaign = await table.campaign()
    assert (list(campaign.scenes), campaign.pauses) == ([1], {})
    assert campaign == await load_campaign(table.store.database, table.store.rulesets, campaign.id)
    assert "Rat" not in (await table.players[0].does("log")).text
