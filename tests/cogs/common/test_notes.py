"""A GM's own conditions and notes on sheets."""

import json

import pytest

from bot.games import GAMES
from cogs.core.ui.markdown import escape
from data.formats.export import write_campaign
from data.formats.importing import read_campaign
from rules import limits
from rules.model.campaign import SheetNote
from rules.refusal import Refusal
from tests.support.downloads import exported
from tests.support.refusals import saying
from tests.support.screens import use
from tests.support.world import raw_text

SECRET = {"who": "Karla", "name": "Changeling", "text": "Swapped at the ford.", "gms_only": True}


async def notes(world, name="Karla", channel=None):
    return (await world.character(name, channel)).notes


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_a_note_is_on_the_sheet_and_by_name_on_the_board_in_every_game(world, game):
    name = game.help.sample_party[0]["name"]
    await world.start(game.ruleset.key, game.help.sample_party[0])
    board = (await world.gm.does("party pin")).card
    await world.gm.does("character note", who=name, name="Cursed", text="Milk sours nearby.")
    await world.env.settle()
    assert "Milk sours nearby." in (await world.players[0].does("sheet")).text
    assert "Cursed" in board.text
    assert "Milk" not in board.text


async def test_wording(table, snapshot):
    added = await table.gm.does(
        "character note", who="Karla, Orlan", name="Soaked", text="−1 on Quick.", until_scene_ends=True
    )
    secret = await table.gm.does("character note", **SECRET)
    sheet = await table.gm.does("sheet", character="Karla")
    removed = await table.gm.does("character remove-note", name="soak")
    assert "\n===\n".join(answer.screen for answer in (added, secret, sheet, removed)) == snapshot


async def test_the_gm_adds_and_removes_one_from_the_screen(table):
    form = {"Who": ["Karla"], "Name": "Cursed", "For GMs only": "Yes", "Until the scene ends": "Yes"}
    await use(table.gm, "gm", "Add a condition or note", form)
    assert await notes(table) == (SheetNote("Cursed", "", gms_only=True, until_scene_ends=True),)
    await use(table.gm, "gm", "Remove a condition or note", {"Name": "Cursed"})
    assert await notes(table) == ()


async def test_changing_a_note_keeps_what_is_left_out(table):
    await table.gm.does("character note", **SECRET)
    assert (await table.gm.does("character note", who="Karla", name="changeling", text="Knows it.")).private
    assert await notes(table) == (SheetNote("Changeling", "Knows it.", gms_only=True),)


async def test_removing_is_from_those_named_or_else_from_all(table):
    await table.gm.does("character note", who="Karla, Orlan, Bartolom", name="Cursed")
    await table.gm.does("character remove-note", name="Cursed", who="Orlan")
    assert [bool(await notes(table, name)) for name in ("Karla", "Orlan")] == [True, False]
    await table.gm.does("character remove-note", name="Cursed")
    await table.gm.is_refused("character remove-note", name="Cursed")
    assert table.refusal.message == saying("There are none to")


async def test_a_note_for_gms_reaches_no_player(table):
    karla = table.players[1]
    await table.gm.does("party pin")
    await table.gm.does("character note", **SECRET, until_scene_ends=True)
    own = await table.gm.does("sheet", character="Karla")
    assert "Swapped" in own.text
    assert "Changeling" in (await table.gm.does("gm")).text
    await table.gm.clicks(own, "Show the table")
    await table.gm.does("party show")
    for command in ("sheet", "log", "party show", "help", "character list"):
        await karla.does(command)
    assert await karla.completes("character remove-note", "name") == []
    assert b"Changeling" not in await exported(karla, "privacy export")
    await table.gm.does("scene end")
    await table.gm.does("undo")
    await table.gm.does("character remove-note", name="Changeling")
    await table.gm.does("undo")
    await karla.does("log")
    await table.env.settle()
    seen = "".join(map(raw_text, table.channel.history(viewer=karla.member)))
    assert "Changeling" not in seen
    assert "Swapped" not in seen


@pytest.mark.parametrize(
    ("command", "options"),
    [("scene end", {}), ("rest", {}), ("rest", {"who": "Karla"}), ("party bench", {"who": "Karla"})],
)
async def test_the_end_of_their_scene_removes_only_the_notes_that_last_until_then(table, command, options):
    await table.gm.does("character note", who="Karla", name="Cursed")
    await table.gm.does("character note", who="Karla", name="Soaked", until_scene_ends=True)
    await table.gm.does("character note", **SECRET, until_scene_ends=True)
    before = await notes(table)
    await table.gm.does(command, **options)
    assert await notes(table) == (SheetNote("Cursed"),)
    await table.gm.does("undo")
    assert await notes(table) == before


async def test_past_the_limit_a_note_can_only_be_changed(table):
    for number in range(limits.SHEET_NOTES):
        await table.gm.does("character note", who="Karla", name=f"{number:*<{limits.NAME}}", text="*" * limits.REASON)
    await table.players[1].does("sheet")
    await table.gm.is_refused("character note", who="Orlan, Karla", name="One more")
    assert table.refusal.message == saying("notes, which is the")
    await table.gm.does("character note", who="Karla", name=f"{0:*<{limits.NAME}}", text="Changed")


async def test_its_text_stays_text(table):
    typed = "@everyone **x** /undo"
    answer = await table.gm.does("character note", who="Karla", name=typed, text=typed)
    for shown in (answer, await table.players[1].does("sheet"), await table.gm.does("party show")):
        assert escape(typed) in shown.raw
        assert "**x**" not in shown.raw


async def test_notes_are_exported_and_imported(table):
    await table.gm.does("character note", **SECRET)
    body = await exported(table.gm)
    other = table.guild.create_text_channel("other")
    await table.gm.at(other).does("campaign import", file=("c.json", body), name="Copy")
    assert await notes(table, channel=other) == await notes(table)


@pytest.mark.parametrize("names", [["A", "a"], [" "], list("ABCDEFGHIJK")])
async def test_a_file_is_held_to_the_same_limits(table, names):
    campaign = await table.campaign()
    export = json.loads(write_campaign(campaign, limits.FILE_BYTES))
    export["characters"][0]["notes"] = [{"name": name} for name in names]
    with pytest.raises(Refusal) as refused:
        read_campaign({"symbaroum": campaign.ruleset}, json.dumps(export).encode())
    assert "notes" in refused.value.values["place"]


async def test_notes_are_erased_with_their_character(table):
    await table.gm.does("character note", **SECRET)
    await table.gm.does("character note", who="Karla", name="Cursed")
    await table.players[1].clicks(await table.players[1].does("privacy delete"), "Delete my data")
    stored = str([await table.store.database.read(f"SELECT * FROM {name}") for name in ("entity", "journal")])
    assert "Changeling" not in stored
    assert "Cursed" not in stored
