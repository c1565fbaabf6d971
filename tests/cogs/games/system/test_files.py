"""A campaign's own file: uploading, sharing a command, replacing, exporting, and `dismay check`."""

import json
import sqlite3
from argparse import Namespace
from contextlib import closing
from io import BytesIO, TextIOWrapper
from unittest.mock import AsyncMock

import pytest
from discord import AppCommandType

from bot.cli.check import check_file, taken_commands
from cogs.games.system.reading import read_system
from data.records import loading
from tests.cogs.games.system.helpers import start, upload, values
from tests.rules.games.system.test_format import with_table
from tests.support.downloads import exported
from tests.support.formats import schema_of
from tests.support.refusals import saying
from tests.support.systems import FILES, SHIPPED, changed


def elsewhere(world):
    return world.gm.at(world.guild.create_text_channel("elsewhere"))


async def test_a_downloaded_file_starts_a_campaign_that_outlives_a_restart(world):
    body = await exported(world.gm, "system download", ruleset="sanity")
    await world.gm.does("campaign create", name="Mine", file=("mine.toml", body.replace(b"pow * 5", b"pow * 4")))
    await world.restart()
    await world.players[0].does("sanity create", name="Edith", pow=12)
    assert (await values(world, "Edith"))["san"] == 48
    assert b"pow * 4" in await exported(world.players[0], "system download")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it_is_the_same_system(encoding):
    assert read_system(FILES["madness"].replace("\n", "\r\n").encode(encoding)) == SHIPPED["madness"]


async def test_create_takes_a_ruleset_or_a_file(world):
    await world.gm.is_refused("campaign create", name="A")
    await world.gm.is_refused("campaign create", name="A", ruleset="stress", file=upload(FILES["panic"]))


async def test_a_fault_is_told_with_its_key_and_cure(world, snapshot):
    faults = [
        ('"panic"', "“panic”"),
        ("at_most", "atmost"),
        ('"stress + 1"', '"stres + 1"'),
        ("{ lost = true }", '{ check = "save" }'),
    ]
    told = [await world.gm.is_refused("campaign create", name="A", file=upload(changed("panic", *f))) for f in faults]
    assert told == snapshot


@pytest.mark.parametrize("command", ["roll", "system", "symbaroum"])
async def test_a_command_that_the_bot_has_is_refused(world, command):
    text = changed("panic", '"panic"', f'"{command}"')
    answer = await world.gm.tries("campaign create", name="A", file=upload(text))
    assert answer.problem == saying("The bot already has")


async def test_a_definition_too_big_to_register_is_refused(world):
    choices = ", ".join(f'c{n} = "{"x" * 45}"' for n in range(25))
    parameters = "".join(f'p{n} = {{ name = "P", type = "choice", choices = {{ {choices} }} }}\n' for n in range(2))
    text = changed("panic", "[checks.save]", f'[parameters]\n{parameters}[checks.save]\nparameters = ["p0", "p1"]')
    answer = await world.gm.tries("campaign create", name="A", file=upload(text))
    assert answer.problem == saying("The file's command is")


async def test_two_files_share_a_command_and_each_campaign_keeps_its_own_rules(world):
    await start(world, FILES["panic"])
    other = elsewhere(world)
    text = changed("panic", "min = 1, max = 99 }", 'min = 1, max = 10 }\nluck = { name = "Luck" }')
    await other.does("campaign create", name="Second", file=upload(text))
    await world.gm.does("panic create", name="Here", nerve="50")
    await world.gm.is_refused("panic create", name="Lucky", nerve="5", luck=1)
    await other.is_refused("panic create", name="Unlucky", nerve="5")
    await other.is_refused("panic create", name="Too bold", nerve="50", luck=1)
    await other.does("panic create", name="There", nerve="5", luck=1)
    assert dict((await world.character("There", other.channel)).sheet.values) == {"nerve": 5, "luck": 1, "stress": 2}


@pytest.mark.parametrize("damage", ["'{'", "replace(body, 'credit', 'kredit')"])
async def test_an_unreadable_campaign_leaves_its_servers_other_commands(world, damage):
    await start(world, FILES["panic"])
    damaged, other = await world.campaign(), elsewhere(world)
    await other.does("campaign create", name="Second", ruleset="stress")
    with closing(sqlite3.connect(world.path)) as database, database:
        database.execute(f"UPDATE entity SET body = {damage} WHERE campaign = ?", (damaged.id,))
    await world.restart()
    assert "stress push" in world.bot.services.commands.ids(world.guild.id)
    await other.does("stress create", name="Vesper", insight=1, prowess=2, resolve=1)


async def test_starting_loads_no_campaign(world, monkeypatch):
    await start(world, FILES["panic"])
    monkeypatch.setattr(loading, "load_campaign", load := AsyncMock())
    await world.restart()
    assert "panic call" in world.bot.services.commands.ids(world.guild.id)
    load.assert_not_called()


async def test_a_command_is_refused_in_a_campaign_of_another_game(table):
    other = elsewhere(table)
    await other.does("campaign create", name="Second", ruleset="stress")
    await table.gm.is_refused("stress push")
    assert "/stress check" in await other.is_refused("symbaroum create", name="A", resolute=10, cunning=10)


async def test_an_export_carries_the_file_to_another_server(world):
    await start(world, FILES["panic"])
    await world.gm.does("panic prepare", name="Thing", kind="panic_check")
    await world.gm.does("panic call")
    stranger = world.join("stranger", channel=world.env.create_guild().create_text_channel("far"))
    await stranger.does("campaign import", file=("a.json", await exported(world.gm)))
    assert (await world.campaign(stranger.channel)).ruleset.text == FILES["panic"]
    await stranger.does("panic check", character="Sample", faces=[90])
    assert dict((await world.character("Sample", stranger.channel)).sheet.values)["stress"] == 3


@pytest.mark.parametrize(
    "text",
    ["", changed("panic", '"panic"', '"roll"'), changed("panic", "1d100", "999d99")],
    ids=["empty", "taken", "costly"],
)
async def test_the_file_in_an_export_is_checked_like_any_other(world, text):
    await start(world, FILES["panic"])
    export = json.loads(await exported(world.gm))
    export["settings"]["definition"] = text
    await elsewhere(world).is_refused("campaign import", name="Again", file=("a.json", json.dumps(export).encode()))


def test_the_stored_format(snapshot):
    assert json.dumps(schema_of(SHIPPED["stress"]), indent=1, sort_keys=True) == snapshot


def test_dismay_check_prints_the_odds(tmp_path, capsys, monkeypatch, snapshot):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path.relative_to(tmp_path) / "panic.toml").write_text(FILES["panic"])
    check_file(Namespace(file=path))
    assert capsys.readouterr().out == snapshot


@pytest.mark.parametrize(("old", "new", "named"), [("1d100", "1d", "checks.save.roll"), ('"panic"', '"help"', "help")])
def test_dismay_check_fails_and_names_the_fault(tmp_path, old, new, named):
    (path := tmp_path / "a.toml").write_text(changed("panic", old, new))
    with pytest.raises(SystemExit, match=named):
        check_file(Namespace(file=path))


def test_dismay_check_says_how_to_get_the_file_of_a_shipped_system(tmp_path):
    with pytest.raises(SystemExit, match=r"no file called .*mythos.*TOML file.*/system download"):
        check_file(Namespace(file=tmp_path / "mythos"))


def test_dismay_check_prints_to_a_console_that_lacks_a_letter(tmp_path, monkeypatch):
    (path := tmp_path / "a.toml").write_text(changed("panic", "Fear save", "Skräck"), encoding="utf-8")
    monkeypatch.setattr("sys.stdout", console := TextIOWrapper(BytesIO(), "ascii", write_through=True))
    check_file(Namespace(file=path))
    assert b"Skr?ck" in console.buffer.getvalue()


async def test_dismay_check_knows_every_command_of_the_bot(world):
    assert taken_commands() == {command.name for command in world.bot.tree.get_commands(type=AppCommandType.chat_input)}


async def test_a_file_may_have_a_setting_with_the_name_of_a_newer_one_of_the_bots(world):
    text = FILES["panic"] + '\n[settings]\nshow_numbers = { name = "Numbers", min = 0, max = 5, default = 1 }\n'
    await start(world, text)
    await world.gm.does("campaign settings", setting="show-numbers", value="3")
    settings = (await world.campaign()).settings
    assert (dict(settings.values), settings.show_numbers) == ({"show_numbers": 3}, "everyone")
    assert "show-numbers: 3" in (await world.gm.does("campaign settings")).text


@pytest.mark.parametrize("key", ["blind", "image", "conditions"])
async def test_a_file_may_have_a_parameter_with_the_name_of_a_newer_option(world, key):
    text = FILES["panic"].replace('at_most = "nerve"', f'parameters = ["{key}"]\nat_most = "nerve + {key}"', 1)
    await start(world, text + f'\n[parameters.{key}]\nname = "Edge"\nmin = 0\nmax = 9\ndefault = 0\n')
    await world.gm.does("panic prepare", name="Rat", **{key: 3})
    await world.gm.does("frighten", threat="Rat")
    await world.gm.does("panic call", **{key: 2})
    owed = (await world.campaign()).members(1)[0].owed
    assert [(dict(each.check.arguments)[key], each.blind) for each in owed] == [(3, False), (2, False)]


async def test_a_table_with_66_rows_takes_1d66_in_a_sum(world):
    def file(roll):
        return upload(with_table(roll, 66))

    assert "36 results" in await world.gm.is_refused("campaign create", name="Fate", file=file("d66-1"))
    await world.gm.does("campaign create", name="Fate", file=file("1d66-1"))
