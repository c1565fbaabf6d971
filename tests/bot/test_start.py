"""Starting and stopping the real process."""

import os
import pty
import re
import signal
import ssl
import termios
from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Permissions

from bot.runner import trusted_certificates
from tests.support.loopback.world import APPLICATION_ID, TOKEN

NO_TOKEN = {"DISCORD_TOKEN": None}


@asynccontextmanager
async def at_the_prompt(host, *argv):
    """The bot with no token on a terminal. Yields it and the terminal's keyboard."""
    keyboard, terminal = pty.openpty()
    try:
        async with host.launch(*argv, env=NO_TOKEN | {"BROWSER": "true"}, stdin=terminal) as bot:
            await host.discord.until(lambda: "Paste it here" in bot.output, 60)
            assert not termios.tcgetattr(terminal)[3] & termios.ECHO
            yield bot, keyboard
        assert termios.tcgetattr(terminal)[3] & termios.ECHO
        assert "Traceback" not in bot.output
    finally:
        os.close(keyboard)
        os.close(terminal)


async def test_with_no_token_and_no_terminal_it_says_how_to_get_one(host):
    code, output = await host.runs(env=NO_TOKEN)
    assert code == 1
    assert "Reset Token" in output
    assert "dismay demo" in output
    assert not list(host.folder.iterdir())


async def test_a_pasted_token_goes_unseen_into_a_private_file_and_serves_a_start_from_any_folder(host):
    async with at_the_prompt(host) as (bot, keyboard):
        os.write(keyboard, f"{APPLICATION_ID}\n".encode())
        await host.discord.until(lambda: bot.output.count("Paste it here") == 2)
        assert "That is not a token" in bot.output
        os.write(keyboard, f' "Bot {TOKEN}" \n'.encode())
        await host.discord.ready(bot)
    assert TOKEN not in bot.output
    async with host.running(env=NO_TOKEN, cwd=host.folder.parent):
        await host.found()
        files = [path for path in host.folder.rglob("*") if path.is_file()]
        assert host.folder / "dismay" / "settings.env" in files
        assert {path.stat().st_mode & 0o777 for path in files} == {0o600}


async def test_a_new_token_replaces_the_old_one_where_that_is_kept(host):
    env = host.folder / ".env"
    env.write_text("OTHER=kept\nDISCORD_TOKEN=spoilt by a space\n")
    async with at_the_prompt(host, "token") as (command, keyboard):
        os.write(keyboard, f"{TOKEN}\n".encode())
        assert await command.wait() == 0
    assert env.read_text() == f"OTHER=kept\nDISCORD_TOKEN='{TOKEN}'\n"
    assert env.stat().st_mode & 0o777 == 0o600


def test_discord_can_be_verified_where_python_comes_with_no_certificates(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    assert not ssl.create_default_context().get_ca_certs()
    assert len(trusted_certificates().get_ca_certs()) > 50


async def test_enter_at_the_prompt_opens_the_demo(host):
    async with at_the_prompt(host) as (bot, keyboard):
        os.write(keyboard, b"\n")
        await host.discord.until(lambda: "The demo is at http://" in bot.output or not bot.alive, 60)
        assert await bot.stop(30) == 0
    assert not list(host.folder.iterdir())


async def test_ctrl_c_at_the_prompt_leaves_nothing(host):
    async with at_the_prompt(host) as (bot, _):
        bot.signal(signal.SIGINT)
        assert await bot.wait() == 0
    assert not list(host.folder.iterdir())


async def test_a_rejected_token_ends_it_with_a_plain_message(host):
    code, output = await host.runs(env={"DISCORD_TOKEN": "not.the.right-one"})
    assert code == 1
    assert "Discord rejected the token" in output
    assert "not.the.right-one" not in output


@pytest.mark.parametrize(("closing", "advice"), [(4004, "rejected the token"), (4011, "Raise DISMAY_SHARD_COUNT")])
async def test_a_gateway_that_closes_for_good_ends_it_with_advice(host, closing, advice):
    async with host.running() as bot:
        await host.discord.gateway.drop(closing)
        assert await bot.wait(30) == 1
        assert advice in bot.output
        assert "Traceback" not in bot.output


async def test_it_logs_an_invite_and_registers_commands_only_when_they_differ(host):
    commands = host.discord.commands
    async with host.running() as bot:
        query = parse_qs(urlsplit(re.search(r"https://discord.com/oauth2\S+", bot.output)[0]).query)
    assert query["client_id"] == [APPLICATION_ID]
    assert set(query["scope"][0].split()) == {"bot", "applications.commands"}
    assert {name for name, asked in Permissions(int(query["permissions"][0])) if asked} == {
        *("read_messages", "send_messages", "send_messages_in_threads", "embed_links", "attach_files", "pin_messages"),
        "read_message_history",
    }
    commands.registered.reverse()
    async with host.running():
        assert commands.syncs == 1
    next(c for c in commands.registered if c["name"] == "campaign")["options"][0]["options"].pop()
    async with host.running():
        assert commands.syncs == 2


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_lets_actions_finish_and_closes_the_database(host, number):
    async with host.running() as bot:
        _, player = await host.found()
        slowed = host.discord.faults.rate_limit(retry_after=0.5)
        roll = player.slash("symbaroum test", attribute="quick")
        await roll.send()
        await slowed.spent.wait()
        bot.signal(number)
        assert not (await roll).ephemeral
        assert await bot.wait(30) == 0
    assert bot.output.endswith("Stopped.\n")
    assert not re.search("Traceback|ERROR", bot.output)
    assert not list(host.folder.glob("*-wal"))


@pytest.mark.parametrize(
    ("stalled", "number"),
    [("/users/@me", signal.SIGINT), ("PUT .*/commands", signal.SIGTERM), ("/gateway/bot", signal.SIGINT)],
)
async def test_a_signal_stops_it_while_discord_keeps_it_waiting(host, stalled, number):
    host.discord.faults.stalled = stalled
    async with host.launch() as bot:
        await host.discord.until(host.discord.faults.stalling.is_set, 60)
        bot.signal(number)
        assert await bot.wait(30) == 0
    assert not re.search("Traceback|ERROR", bot.output)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_while_it_is_still_importing(host, number):
    async with host.launch(env={"PYTHONPROFILEIMPORTTIME": 1}) as bot:
        await host.discord.until(lambda: re.search(r"\| +rules$", bot.output, re.MULTILINE), 60)
        bot.signal(number)
        assert await bot.wait(30) == 0
    assert "Traceback" not in bot.output
