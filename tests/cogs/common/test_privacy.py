"""/privacy export and /privacy delete."""

import json
import re

import discord
import pytest

from bot.games import GAMES
from cogs.common.privacy.cog import INTERRUPTED
from data.cleanup import erasure
from data.records.loading import load_campaign
from rules import limits
from rules.model.events import Erased
from rules.model.transaction import Transaction
from tests.support.commits import fail_commits
from tests.support.downloads import exported, exported_json, files_of, play


@pytest.fixture
async def zamani(world):
    await world.start("zamani", *({"name": name, "spirit": 8, "fitness": 8} for name in ("Amara", "Bako")))
    return world


async def erase(user):
    answer = await user.clicks(await user.does("privacy delete"), "Delete my data")
    assert not answer.refusal
    return answer


def traces(world, *secrets):
    """Return those that are anywhere in the database's files, free pages and write-ahead log included."""
    raw = b"".join(path.read_bytes() for path in world.path.parent.glob(f"{world.path.name}*") if path.is_file())
    forms = {s: [str(s).encode(), *([s.to_bytes(8)] if isinstance(s, int) else [])] for s in secrets}
    return [secret for secret in secrets if any(form in raw for form in forms[secret])]


async def records_of(user):
    return (await exported_json(user, "privacy export"))["records"]


async def test_an_export_has_their_characters_and_deleted_ones_too(table):
    player = table.players[0]
    await player.does("symbaroum create", name="Spare", resolute=21, cunning=9)
    await player.clicks(await player.does("character delete", character="Spare"), "Delete")
    characters = [r for r in await records_of(player) if r["kind"] == "character"]
    assert {r["name"]: (r["deleted"], r["stats"]["resolute"]) for r in characters} == {
        "Bartolom": (False, 15),
        "Spare": (True, 21),
    }


async def test_an_export_has_each_of_their_actions(table):
    player = table.players[0]
    await player.does("symbaroum check", degree="hard", reason="my *own* secret", secret=True, faces=[2])
    own = [r for r in await records_of(player) if r.get("by_you")]
    stored = await table.store.database.read("SELECT interaction FROM journal WHERE actor = ?", (player.id,))
    assert [(int(r["interaction"]),) for r in own] == stored
    assert own[-1]["reason"] == "my *own* secret"


async def test_an_export_has_nothing_of_other_peoples(table):
    player, other, gm = table.players[0], table.players[1], table.gm
    await other.does("symbaroum check", degree="hard", reason="Whispers", faces=[3])
    await gm.does("symbaroum check", character="Bartolom", degree="hard", reason="Murmurs", secret=True, faces=[7])
    text = json.dumps(await records_of(player))
    assert [kept for kept in ("Whispers", "Murmurs", "Karla", gm.id, other.id) if str(kept) in text] == []


async def test_an_export_hides_a_hidden_aura_from_players_alone(table):
    await table.gm.does("dismay apply", level=1, creature="Collector", hidden=True)
    assert b"Collector" not in await exported(table.players[0], "privacy export")
    assert b"Collector" in await exported(table.gm, "privacy export")


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_export_hides_a_hidden_source_on_their_sheet(zamani, deleted):
    player = zamani.players[0]
    await zamani.gm.does("zamani call", source="Kesi", like="marshlings", strength=13, result="X", secret=True)
    assert (await zamani.sheet("Amara")).encounters
    if deleted:
        await player.clicks(await player.does("character delete", character="Amara"), "Delete")
    assert not re.search(b"Kesi|marshlings", await exported(player, "privacy export"))


async def test_a_large_export_comes_in_parts_that_are_each_whole(table, monkeypatch):
    player = table.players[0]
    records = await records_of(player)
    monkeypatch.setattr(limits, "FILE_BYTES", 1500)
    parts = (await files_of(await player.does("privacy export"))).values()
    assert len(parts) > 1
    assert [record for part in parts for record in json.loads(part)["records"]] == records


async def test_an_export_is_deferred_before_its_upload(table):
    await table.players[0].does("privacy export")
    *_, first_answer = (request for request in table.env.http_requests if request.path.endswith("/callback"))
    assert first_answer.json["type"] == discord.InteractionResponseType.deferred_channel_message.value


@pytest.mark.parametrize("shard_ids", [[0, 1], [0]], ids=["all shards", "some shards"])
async def test_each_answer_says_what_it_reached(table, monkeypatch, shard_ids, snapshot):
    monkeypatch.setattr(table.bot, "shard_count", 2)
    monkeypatch.setattr(table.bot, "shard_ids", shard_ids)
    player = table.players[0]
    screens = [(await player.does(f"privacy {name}")).screen for name in ("export", "delete")]
    screens += [(await erase(player)).screen, (await player.does("privacy delete")).screen]
    assert "\n===\n".join(screens) == snapshot


async def face_typed_source(world):
    """The first player types a source, and then the second meets it too."""
    typed = {"source": "Uncle Ruben", "kind": "creature", "like": "drunkards", "result": "resisted"}
    await world.players[0].does("zamani check", **typed)
    await world.gm.does("zamani check", character="Bako", source="Uncle Ruben", result="resisted")
    assert traces(world, "Uncle Ruben", "drunkards") == ["Uncle Ruben", "drunkards"]


async def test_a_source_that_a_player_typed_goes_with_them(zamani):
    await face_typed_source(zamani)
    await erase(zamani.players[0])
    assert traces(zamani, "Ruben", "drunkards") == []
    exports = [await exported(zamani.gm, format=kind) for kind in ("json", "markdown")]
    assert not re.search(b"Ruben|drunkards", b"".join(exports))


async def test_an_erased_source_still_matches_on_other_sheets(zamani):
    await face_typed_source(zamani)
    await erase(zamani.players[0])
    (known,), sheet = (await zamani.campaign()).known.values(), await zamani.sheet("Bako")
    assert ([e.name for e in sheet.encounters], [t.like for t in sheet.traits]) == ([known.name], [known.detail.like])


async def test_undo_still_works_and_brings_no_erased_source_back(zamani):
    await face_typed_source(zamani)
    await erase(zamani.players[0])
    await zamani.gm.does("undo")
    assert not (await zamani.sheet("Bako")).encounters
    assert traces(zamani, "Ruben", "drunkards") == []


async def test_a_gms_source_stays_though_the_player_named_it_too(zamani):
    await zamani.gm.does("zamani check", character="Bako", source="Ghoul", like="undead", result="resisted")
    await zamani.players[0].does("zamani check", source="Ghoul", result="resisted")
    await erase(zamani.players[0])
    assert [(k.name, k.detail.like) for k in (await zamani.campaign()).known.values()] == [("Ghoul", "undead")]


@pytest.mark.parametrize("failing", range(5))
async def test_a_typed_source_goes_whichever_commit_fails_first(zamani, monkeypatch, failing):
    await face_typed_source(zamani)
    player = zamani.players[0]
    question = await player.does("privacy delete")
    monkeypatch.setattr("data.db.database.ROWS_PER_PART", 1)
    fail_commits(zamani, monkeypatch, [failing])
    assert (await player.clicks(question, "Delete my data")).problem == INTERRUPTED
    await erase(player)
    assert traces(zamani, player.id, "Amara", "Ruben", "drunkards") == []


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
    assert after == (await load_campaign(world.store.database, world.store.rulesets, after.id)).campaign
    assert after.characters == {i: c for i, c in before.characters.items() if before.owner_of(i) != player.id}
    assert await world.events(Erased) == [Erased(len(before.owned_by(player.id)))]
    async with world.in_quick_succession():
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
    assert "Ylva" in question.embeds[0].description
    await user.click(question, label="Delete my data")
    assert traces(table, player.id, "Bartolom", "Ylva", "Whispers", "Murmurs") == []
    assert not await files_of(await player.does("privacy export"))


async def test_a_shared_roll_can_still_be_undone_for_the_others(table):
    board, call = await table.gm.does("party pin"), await table.gm.does("symbaroum call", degree="hard")
    await table.players[2].clicks(call, "Roll", faces=[1])
    await table.gm.does("symbaroum despair", amount="1")
    await erase(table.players[0])
    assert "Bartolom" not in call.card.text + "".join(shown.text for shown in board.public)
    await table.gm.does("undo")
    assert {c.name: c.sheet.temporary for c in (await table.campaign()).characters.values()} == {"Karla": 0, "Orlan": 0}
    await table.players[1].clicks(call, "Roll", faces=[1])


async def test_a_gm_leaves_a_campaign_that_can_be_given_another_and_takes_an_unshared_one_along(table, snapshot):
    await table.gm.at(table.guild.create_text_channel("own")).does("campaign create", name="Diary", ruleset="symbaroum")
    question = await table.gm.does("privacy delete")
    assert question.screen == snapshot
    await table.gm.clicks(question, "Delete my data")
    assert traces(table, table.gm.id, "Diary") == []
    await table.players[0].does("symbaroum check", degree="hard", faces=[2])
    admin = table.join(
        "admin", roles=[table.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))]
    )
    await admin.does("campaign gm", action="add", person=table.players[0])
    await table.players[0].does("scene end")


async def test_an_export_keeps_a_psychosis_result_for_the_gm(world):
    await world.start("unbound", {"name": "Maren", "fellowship": 14, "spirit": 12})
    about = {"track": "psychosis", "character": "Maren"}
    await world.gm.does("unbound insanity set", points=2, notes="Bells under the floor", **about)
    await world.gm.does("unbound insanity check", reason="The door breathes", faces=[1], **about)
    own, gms = [await exported(user, "privacy export") for user in (world.players[0], world.gm)]
    for secret in (b"Bells", b"breathes"):
        assert secret in gms
        assert secret not in own


async def test_a_group_closes_when_its_last_character_is_erased(table):
    gm = table.gm.at(await table.thread("cellar"))
    await gm.does("party split", who="Karla")
    await gm.does("dismay apply", level=1, creature="Rat")
    await table.players[1].at(gm.channel).does("pause")
    await erase(table.players[1])
    campaign = await table.campaign()
    assert (list(campaign.scenes), list(campaign.pauses)) == ([1], [1])
    assert campaign == (await load_campaign(table.store.database, table.store.rulesets, campaign.id)).campaign
    assert "Rat" not in (await table.players[0].does("log")).text


@pytest.mark.parametrize("who", ["the GM", "the player"])
async def test_play_goes_on_while_a_deletion_is_planned_and_is_erased_too(table, monkeypatch, who):
    player, store, info = table.players[0], table.store, (await table.campaign()).info
    bartolom, actors = await table.character("Bartolom"), [player.id if who == "the player" else table.gm.id]

    async def run(job, *arguments):
        if job is erasure.plan_erasure and actors:
            assert not store.lock(info.id).locked()
            tx = Transaction(await store.campaign(info), table.dice)
            tx.put(bartolom)
            await store.save(tx, tx.entry("/edit", actor=actors.pop()))
        return job(*arguments)

    monkeypatch.setattr(table.bot.services.worker, "run", run)
    await player.clicks(await player.does("privacy delete"), "Delete my data")
    left = await store.database.read("SELECT 1 FROM journal WHERE actor = ? OR instr(images, 'Bartolom')", (player.id,))
    assert (actors, left) == ([], [])
