"""Backup, restore, doctor, shards and maintenance, through the real process."""

import shutil
import sqlite3
from contextlib import closing

from data.cleanup.retention import KEPT_SECONDS
from tests.fixtures import FIXTURES

HURRIED = "tests.support.loopback.rigged:hurried"


def guilds_in(host, table="campaign", path=None):
    return {str(guild) for (guild,) in host.rows(f"SELECT guild FROM {table}", path=path)}


def change(host, sql):
    with closing(sqlite3.connect(host.database)) as connection:
        connection.executescript(sql)


async def reviewed(host, bot):
    """Wait for a whole review that began after now."""
    seen = bot.output.count("Reviewed.")
    await host.discord.until(lambda: bot.output.count("Reviewed.") >= seen + 2)


async def back_up(host):
    assert (await host.runs("backup"))[0] == 0
    (backup,) = host.folder.glob("*.backups/manual-*")
    return backup


async def test_a_backup_of_the_running_bot_is_restored_and_what_it_replaces_is_kept(host):
    async with host.running():
        _, player = await host.found()
        backup = await back_up(host)
        await player.slash("character rename", name="Karolina")
    code, output = await host.runs("restore", backup.name)
    (kept,) = host.folder.glob("*.backups/before-restore-*")
    assert (code, str(kept) in output) == (0, True)
    assert "Karolina" in str(host.rows("SELECT body FROM entity", path=kept))
    assert "Karla" in str(host.rows("SELECT body FROM entity"))


async def test_only_doctor_and_backup_may_use_the_running_bots_database(host):
    async with host.running():
        await host.found()
        backup = await back_up(host)
        for argv in (["restore", backup], []):
            code, output = await host.runs(*argv)
            assert (code, "Another Dismay process" in output) == (1, True)
        code, output = await host.runs("doctor")
        assert (code, "Campaigns: 1." in output, str(backup) in output) == (0, True, True)
        assert "The bot is running." in output


async def test_doctor_names_each_problem_with_its_remedy(host):
    async with host.running():
        await host.found()
    change(host, "UPDATE entity SET body = '{}'")
    host.database.chmod(0o644)
    code, output = await host.runs("doctor", env={"DISCORD_TOKEN": None, "DISMAY_SHARD_ID": 1})
    problems = [line for line in output.splitlines() if line.startswith("PROBLEM")]
    assert code == 1
    remedies = ("`dismay token`", "did you mean DISMAY_SHARD_IDS?", "chmod 600", "`dismay restore`")
    for problem, remedy in zip(problems, remedies, strict=True):
        assert remedy in problem
    assert "Start it with `dismay`" in output


async def test_a_restore_deletes_a_campaign_again_unless_told_to_undelete(host):
    async with host.running():
        gm, _ = await host.found()
        backup = await back_up(host)
        question = await gm.slash("campaign delete")
        await gm.click(question, question.components[0]["label"])
    for options, campaigns in (([], 0), (["--undelete"], 1)):
        assert (await host.runs("restore", backup, *options))[0] == 0
        assert len(guilds_in(host)) == campaigns


async def test_a_start_repeats_a_deletion_in_a_backup_that_was_copied_into_place(host):
    async with host.running():
        _, player = await host.found()
        backup = await back_up(host)
        await player.click(await player.slash("privacy delete").answer(30), "Delete my data").send()
        await host.discord.until(lambda: not host.rows("SELECT 1 FROM seat"), 30)
    shutil.copy(backup, host.database)
    async with host.running():
        assert not host.rows("SELECT 1 FROM seat")


async def test_a_server_that_installed_only_the_commands_has_not_left(host):
    discord = host.discord
    async with host.running():
        for number in range(2):
            await host.found(number)
    discord.commands_only.append(discord.guilds.pop(0))
    gone = discord.guilds.pop(0)
    async with host.running(entry=HURRIED) as bot:
        await discord.until(lambda: guilds_in(host, "departure"), 30)
        await reviewed(host, bot)
    assert guilds_in(host, "departure") == {gone.id}


async def test_a_shard_moves_out_and_neither_process_takes_the_others_servers_for_gone(host):
    guilds, extract = host.discord.guilds, host.folder / "odd.sqlite3"
    async with host.running():
        players = [(await host.found(number))[1] for number in range(4)]
    assert (await host.runs("backup", extract, "--shard-count", 2, "--shard-ids", 1))[0] == 0
    assert guilds_in(host, path=extract) == {guilds[1].id, guilds[3].id}
    change(host, f"INSERT INTO departure VALUES ({guilds[1].id}, 0)")

    even = {"DISMAY_SHARD_COUNT": 2, "DISMAY_SHARD_IDS": 0}
    odd = {"DISMAY_SHARD_COUNT": 2, "DISMAY_SHARD_IDS": 1, "DISMAY_DATABASE": extract}
    async with host.running([0], entry=HURRIED, env=even) as bot, host.running([1], env=odd):
        for number, player in enumerate(players):
            roll = await player.slash("symbaroum test", attribute="quick")
            assert "Karla" in roll.text
            assert host.saved(roll.interaction) == (number % 2 == 0)
        await reviewed(host, bot)
    assert len(guilds_in(host)) == 4
    assert guilds_in(host, "departure") == {guilds[1].id}


async def test_only_the_servers_that_the_bot_has_left_for_30_days_lose_their_data(host):
    discord = host.discord
    kicked, returning, down, unseen = discord.guilds
    async with host.running(entry=HURRIED) as bot:
        for number in range(4):
            await host.found(number)
        await discord.outage(down)
        await discord.kick(kicked)
        await discord.kick(returning)
        await discord.until(lambda: guilds_in(host, "departure") == {kicked.id, returning.id})
        await discord.invite(returning)
        await discord.until(lambda: guilds_in(host, "departure") == {kicked.id})
        await discord.kick(returning)
        await discord.until(lambda: len(guilds_in(host, "departure")) == 2)
        await discord.until(lambda: "Made the daily backup" in bot.output)
    assert len(guilds_in(host)) == 4

    # While the bot is off, the 30 days run out, one server has it back, and another removes it.
    change(host, f"UPDATE departure SET at = at - {KEPT_SECONDS}; UPDATE journal SET at = 0")
    discord.guilds.append(returning)
    discord.guilds.remove(unseen)
    async with host.running(entry=HURRIED) as bot:
        await discord.until(lambda: guilds_in(host, "departure") == {unseen.id})
        assert guilds_in(host) == {returning.id, down.id, unseen.id}

        # The same between two sessions of one process, where discord.py's cache is wrong.
        discord.guilds.remove(returning)
        discord.gateway.sessions.clear()
        await discord.gateway.drop()
        await discord.until(lambda: guilds_in(host, "departure") == {unseen.id, returning.id}, 30)
    assert len(list(host.folder.glob("*.backups/daily-*"))) == 1
    assert "ERROR" not in bot.output


async def test_a_hosts_slips_are_named(host):
    shutil.copy(FIXTURES / "database-1.sqlite3", host.database)
    (loop := host.folder / "loop").symlink_to(loop)
    for argv, env, words in (
        (["backup", "--shard-count", 2, "--shard-ids", 1], {}, "pass for a whole one"),
        (["backup", "x" * 300], {}, "cannot be written"),
        (["backup", f"{host.database}-journal"], {}, "database itself needs"),
        (["doctor"], {"DISMAY_DATABASE": loop}, "Check DISMAY_DATABASE"),
    ):
        code, output = await host.runs(*argv, env=env)
        assert (code, words in output, "Traceback" in output) == (1, True, False)


async def test_a_restore_names_a_campaign_that_cannot_be_read(host):
    shutil.copy(FIXTURES / "database-1.sqlite3", host.database)
    change(host, "UPDATE piece SET body = '{' WHERE campaign = (SELECT min(id) FROM campaign)")
    assert (await host.runs("backup", f"{host.folder}/new folder/"))[0] == 0
    (backup,) = host.folder.glob("new folder/manual-*")
    code, output = await host.runs("restore", backup)
    assert (code, "Restored" in output, output.count("cannot be read")) == (1, True, 1)


async def test_the_hosts_rate_limit_reaches_the_bot(host):
    async with host.running(env={"DISMAY_ACTIONS_PER_MINUTE": 1}):
        gm, _ = await host.found()
        await (second := gm.slash("symbaroum despair", amount="1"))
        assert not host.saved(second)
