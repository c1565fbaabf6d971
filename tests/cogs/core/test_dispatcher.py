"""What can go wrong in handling a request, and what the user is told."""

import asyncio

import pytest
from discord.app_commands import CommandNotFound
from msgspec.structs import replace

from cogs.core.delivery import responder
from cogs.core.ui.markdown import PASS
from cogs.games.symbaroum.renderer import SymbaroumRenderer
from rules.games.symbaroum.ruleset import Symbaroum
from rules.model.ruleset import Step


def broken(*arguments):
    raise RuntimeError("a fault")


@pytest.mark.logs_errors
async def test_a_fault_before_the_save_says_that_nothing_was_saved(table, monkeypatch, snapshot):
    monkeypatch.setattr(Symbaroum, "roll", broken)
    assert await table.players[0].is_refused("symbaroum check", degree="hard") == snapshot


@pytest.mark.logs_errors
async def test_a_fault_after_the_save_says_that_it_was_saved(table, monkeypatch, snapshot):
    monkeypatch.setattr(SymbaroumRenderer, "render_events", broken)
    assert (await table.gm.tries("symbaroum despair", amount="2", who="Karla")).text == snapshot
    assert (await table.sheet("Karla")).temporary == 2


async def test_a_slow_action_is_deferred_privately_and_still_answered_in_public(table, monkeypatch):
    load = table.store.load

    async def slow_load(info):
        await asyncio.sleep(0.05)
        return await load(info)

    monkeypatch.setattr(responder, "DEFER_AFTER_SECONDS", 0.01)
    monkeypatch.setattr(table.store, "load", slow_load)
    answer = await table.players[0].does("symbaroum check", degree="hard", faces=[1])
    assert answer.result.ephemeral
    assert answer.public
    await table.players[0].is_refused("turn")
    call = await table.gm.does("symbaroum call", degree="hard")
    await table.players[0].clicks(call, "Roll", faces=[2])
    assert PASS in call.card.text


async def test_a_card_that_cannot_be_posted_is_explained(table, snapshot):
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert (await table.gm.tries("dismay apply", level=1, creature="It", hidden=True)).text == snapshot


async def test_a_form_keeps_what_was_typed_through_a_question(world):
    await world.start("unbound", {"name": "Ada", "fellowship": 10, "spirit": 10})
    gm = world.gm.at(world.private_channel("backstage", world.gm))
    await gm.does("campaign use", name="The Long Dark")
    asked = await gm.does("unbound call", dc=15, emotion="fear", steps=20, who="Ada")
    form = await gm.clicks(await gm.clicks(asked, "Call here"), "My dice")
    question = await gm.fills(form, {next(iter(form.fields)): "2"})
    await gm.clicks(question, "Call here")
    assert (await world.sheet("Ada")).health == 0


async def test_a_sheet_outside_its_bounds_is_refused_before_the_commit(table, monkeypatch):
    monkeypatch.setattr(Symbaroum, "end_scene", lambda self, sheet, *_: Step(replace(sheet, permanent=1000)))
    await table.gm.is_refused("scene end")
    await table.restart()
    assert (await table.sheet("Karla")).permanent == 0


@pytest.mark.logs_errors
async def test_a_command_that_only_discord_still_knows_is_answered(table, monkeypatch):
    monkeypatch.setattr(table.env, "raise_errors", lambda: None)  # the simulator counts a handled error too
    table.bot.tree.get_command("party").remove_command("show")
    assert (await table.gm.tries("party show")).refused
    assert [type(error) for error in table.env.errors] == [CommandNotFound]
