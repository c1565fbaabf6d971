"""Neither the token nor what people typed reaches the log."""

import logging
import sqlite3

import discord
import pytest

from bot.logs import RedactingFormatter
from data.db.database import NotSaved
from tests.support.loopback.world import TOKEN

TYPED = "my private words"


def log_lines(name, message, *arguments, error=None):
    exc_info = error and (type(error), error, error.__traceback__)
    return RedactingFormatter(TOKEN).format(logging.LogRecord(name, logging.ERROR, "", 0, message, arguments, exc_info))


@pytest.mark.parametrize(
    ("name", "message", "arguments", "expected"),
    [
        ("bot.runner", "sent %s", [TOKEN], "sent <token>"),
        ("cogs.core.request.dispatcher", "failed: %s", [KeyError(TYPED)], "failed: KeyError"),
        ("cogs.core.request.dispatcher", "%s", [OSError(28, TYPED, TYPED)], "OSError (No space left on device)"),
        ("discord.ui.view", "in %r after %.1f", [discord.ui.Button(label=TYPED), 2], "in '<Button>' after 2.0"),
        ("asyncio", f"Task exception was never retrieved\nfuture: {TYPED}", [], "never retrieved"),
        ("asyncio", f"Exception in callback greet({TYPED})", [], "in callback greet"),
        ("some.library", "cannot read %s", [TYPED], "cannot read %s"),
        ("py.warnings", "%s", [f"chart.py:3: UserWarning: {TYPED}"], "chart.py:3: UserWarning"),
    ],
)
def test_a_line_keeps_its_meaning_and_loses_the_text(name, message, arguments, expected):
    line = log_lines(name, message, *arguments)
    assert line.endswith(expected)
    assert TYPED not in line


def test_a_traceback_keeps_frames_types_and_codes_through_causes_and_groups():
    try:
        try:
            sqlite3.connect(":memory:").execute(f"SELECT [{TYPED}]")
        except sqlite3.Error as error:
            error.add_note(TYPED)
            raise ExceptionGroup(TYPED, [NotSaved(error), ValueError(TYPED)]) from error
    except ExceptionGroup as group:
        text = log_lines("discord.client", "Ignoring exception in %s", "on_interaction", error=group)
    assert TYPED not in text
    for kept in ("on_interaction", "test_logs.py", "NotSaved (OperationalError (SQLITE_ERROR))", "ValueError"):
        assert kept in text


async def test_a_bug_in_the_real_process_is_logged_without_what_it_quotes(host):
    (host.folder / "quoted.txt").write_text(f"{TYPED} {TOKEN}")
    async with host.running(entry="tests.support.loopback.rigged:buggy") as bot:
        gm, _ = await host.found()
        failed = await gm.slash("symbaroum despair", amount="1")
        assert "nothing was saved" in failed.text
    assert "/symbaroum despair failed" in bot.output
    assert "in gain\n" in bot.output
    for secret in (TYPED, TOKEN, "Karla", "Davokar", failed.interaction.token):
        assert secret not in bot.output
