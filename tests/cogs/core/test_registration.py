"""Which commands each server is offered, and when Discord is told."""

import asyncio

import pytest
from discord import Locale, app_commands

from bot.games import GAMES
from cogs.core.registration import api, server_commands
from cogs.core.request.decorators import build_command
from cogs.core.request.options import CommandOption
from cogs.core.ui.card import text_card
from data.db.writer import Statement

KEYS = {cog.game.ruleset.key for cog in GAMES}
SERVER_ROUTE = "/applications/*/guilds/*/commands"


@pytest.fixture(autouse=True)
def no_pacing(monkeypatch):
    monkeypatch.setattr(server_commands, "PACE_SECONDS", 0)


def registered(world, guild=None):
    """What Discord has for one server, or globally."""
    return {name: command for (name, _), command in world.env.backend.commands.get(guild and guild.id, {}).items()}


def registrations(world):
    """The scope of each registration so far: a server's id, or None."""
    paths = [r.path.split("/") for r in world.env.http_requests if r.method == "PUT" and r.path.endswith("/commands")]
    return [int(path[-2]) if "guilds" in path else None for path in paths]


async def another_server(world, ruleset):
    gm = world.join("gm", channel=world.env.create_guild().create_text_channel("table"))
    await gm.does("campaign create", name="Elsewhere", ruleset=ruleset)
    return gm


async def as_released(world):
    """Leave Discord and the database as 1.0.0 did: every command global, and nothing stored."""
    tree = world.bot.tree
    world.env.backend.commands.clear()
    await api.replace(world.bot, None, [command.to_dict(tree) for command in tree.get_commands()])
    await world.store.database.write([(Statement("DELETE FROM registration"), ())])


@pytest.mark.parametrize("key", sorted(KEYS))
async def test_a_server_gets_only_the_game_that_it_plays(world, key):
    await world.start(key)
    assert registered(world, world.guild).keys() & KEYS == {key}
    assert not registered(world).keys() & (KEYS | registered(world, world.guild).keys())


async def test_the_first_card_mentions_the_commands_by_that_servers_ids(world):
    await another_server(world, "symbaroum")
    created = await world.gm.does("campaign create", name="Davokar", ruleset="symbaroum")
    assert f"</symbaroum create:{registered(world, world.guild)['symbaroum']['id']}>" in created.raw


async def test_a_games_commands_go_with_its_last_campaign(table):
    second, third = (table.gm.at(table.guild.create_text_channel(name)) for name in ("second", "third"))
    await second.does("campaign create", name="Second", ruleset="symbaroum")
    await third.does("campaign create", name="Third", ruleset="zamani")
    left = []
    for gm in (table.gm, second, third):
        await gm.clicks(await gm.does("campaign delete"), "Delete it")
        left.append(registered(table, table.guild).keys() & KEYS)
    assert left == [{"symbaroum", "zamani"}, {"zamani"}, set()]
    assert await table.store.database.read("SELECT * FROM registration") == []


async def test_a_restart_registers_nothing_and_keeps_the_mentions(table):
    before, ids = registrations(table), dict(table.bot.services.commands.ids(table.guild.id))
    await table.restart()
    await table.gm.does("help")
    assert registrations(table) == before
    assert dict(table.bot.services.commands.ids(table.guild.id)) == ids


async def test_an_upgrade_serves_those_who_played_last_first_and_drops_the_global_games(table):
    idle, active = await another_server(table, "zamani"), await another_server(table, "unbound")
    for gm in (idle, table.gm, active):
        await table.env.advance_time(5)
        await gm.does("campaign rename", name="Renamed")
    await as_released(table)
    await table.restart()
    await table.env.settle()
    assert list(filter(None, registrations(table)))[-3:] == [
        active.channel.guild.id,
        table.guild.id,
        idle.channel.guild.id,
    ]
    assert not registered(table).keys() & KEYS


@pytest.mark.parametrize("status", [400, 403])
async def test_the_gm_is_told_once_of_a_failure(world, status, snapshot):
    world.env.inject_error("PUT", SERVER_ROUTE, status=status, times=None)
    created = await world.gm.does("campaign create", name="Davokar", ruleset="symbaroum")
    assert created.public
    assert created.messages[-1].screen == snapshot
    assert len((await world.gm.does("campaign settings")).messages) == 1


async def test_a_failure_is_retried(world):
    world.env.inject_error("PUT", SERVER_ROUTE, status=400)
    await world.start("symbaroum")
    assert not registered(world, world.guild)
    await world.env.advance_time(server_commands.RETRY_SECONDS + 1)
    assert "symbaroum" in registered(world, world.guild)


async def test_a_server_that_is_behind_skips_the_queue_when_someone_plays(world):
    world.env.inject_error("PUT", SERVER_ROUTE, status=400)
    await world.start("symbaroum")
    await world.players[0].does("party show")
    assert "symbaroum" in registered(world, world.guild)


async def test_help_restores_commands_that_discord_has_lost(table):
    del table.env.backend.commands[table.guild.id]
    await table.players[0].does("help")
    assert "symbaroum" in registered(table, table.guild)


async def test_a_command_built_from_data_is_registered_run_and_replaced(table):
    received, stat = [], "grit"

    async def handler(ctx, **values):
        received.append(values)
        await ctx.send_private(text_card("Done."))

    async def supply(guild):
        group = app_commands.Group(name="own", description="A game of our own.")
        option = CommandOption(stat, int, description="A stat.", required=True)
        group.add_command(build_command("create", "Make a character.", [option], handler))
        return [group]

    commands = table.bot.services.commands
    commands.definitions.suppliers["symbaroum"] = supply
    for stat in ("grit", "grit", "wits"):
        await commands.update(table.guild.id)
        await table.gm.does("own create", **{stat: 3})
    assert received == [{"grit": 3}, {"grit": 3}, {"wits": 3}]
    assert registrations(table).count(table.guild.id) == 3  # the campaign, and then each definition


async def test_a_changed_translation_is_registered(table, monkeypatch):
    word = "ett"

    class Swedish(app_commands.Translator):
        async def translate(self, string, locale, context):
            return word if locale is Locale.swedish and context.location.name.endswith("description") else None

    monkeypatch.setattr(app_commands.CommandTree, "translator", Swedish())
    counts = []
    for word in ("ett", "ett", "två"):  # noqa: B007 - the translator reads it
        before = len(registrations(table))
        await table.restart()
        await table.env.settle()
        counts.append(len(registrations(table)) - before)
    assert counts == [2, 0, 2]
    assert registered(table, table.guild)["symbaroum"]["description_localizations"] == {"sv-SE": "två"}


async def test_roll_is_offered_to_user_installs_only_if_the_application_has_them(world, monkeypatch):
    assert registered(world)["roll"]["integration_types"] == [0]
    monkeypatch.setattr("discord.AppInfo.user_integration_config", object())
    await world.restart()
    assert [name for name, command in registered(world).items() if 1 in command["integration_types"]] == ["roll"]


async def test_a_request_that_is_held_up_for_long_leaves_a_warning_and_goes_on(table, monkeypatch):
    commands, released, replace = table.bot.services.commands, asyncio.Event(), api.replace

    async def held_up(*arguments):
        await released.wait()
        return await replace(*arguments)

    monkeypatch.setattr(api, "replace", held_up)
    monkeypatch.setattr(server_commands, "SLOW_SECONDS", 0)
    monkeypatch.setattr(server_commands, "WAIT_SECONDS", 0.05)
    commands.definitions.suppliers["symbaroum"] = commands.definitions.suppliers["zamani"]
    await commands.update(table.guild.id)
    assert "not yet accepted" in commands.take_warning(table.guild.id)
    released.set()
    monkeypatch.setattr(server_commands, "WAIT_SECONDS", 10)
    await commands.update(table.guild.id)
    assert "zamani" in registered(table, table.guild)
