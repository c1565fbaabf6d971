"""A command or a form changes only what was given, and a zero counts."""

import pytest

from tests.cogs.common.test_bestiary import threats
from tests.cogs.common.test_corrections import submit


@pytest.mark.parametrize(
    ("game", "first", "option"),
    [
        ("symbaroum", {"degree": "hard", "modifier": -2}, "modifier"),
        ("worldsaga", {"banes": 2, "boons": 1}, "banes"),
        ("unbound", {"dc": 12, "modifier": -2}, "modifier"),
        ("zamani", {"strength": 9, "like": "undead"}, "strength"),
    ],
)
async def test_preparing_again_changes_only_what_is_given(world, game, first, option):
    await world.start(game)
    await world.gm.does(f"{game} prepare", name="Wraith", **first)
    answer = await world.gm.does(f"{game} prepare", name="Wraith", **{option: 0})
    assert f"{option} 0" in answer.text.lower()
    await world.gm.does(f"{game} prepare", name="Wraith", hidden=True)
    await world.gm.does(f"{game} prepare", name="Wraith", notes="Fears salt")
    wraith = (await threats(world))["Wraith"]
    assert {name: getattr(wraith.options, name) for name in first} == first | {option: 0}
    assert (wraith.keep_hidden, wraith.notes) == (True, "Fears salt")


async def test_a_threat_can_become_another_kind(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=2)
    await table.gm.is_refused("symbaroum prepare", name="Wraith", modifier=-1)
    await table.gm.does("symbaroum prepare", name="Wraith", degree="hard")
    options = (await threats(table))["Wraith"].options
    assert (options.level, options.degree) == (None, "hard")


async def test_a_new_threat_is_refused_without_what_it_needs(world):
    await world.start("unbound")
    assert "`dc`" in await world.gm.is_refused("unbound prepare", name="Wraith", hidden=True)


async def test_a_threats_form_leaves_alone_what_was_changed_while_it_was_open(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=2, read_aloud="Cold.", notes="Fears salt")
    bestiary = await table.gm.does("bestiary")
    await table.gm.picks(bestiary, "Open a threat…", "Wraith")
    form = await table.gm.clicks(bestiary, "Edit text")
    await table.gm.does("symbaroum prepare", name="Wraith", notes="Fears iron", hidden=True)
    await table.gm.fills(form, {"Read aloud": ""})
    wraith = (await threats(table))["Wraith"]
    assert (wraith.read_aloud, wraith.notes, wraith.keep_hidden) == ("", "Fears iron", True)


async def test_two_corrections_that_were_open_together_both_count(table):
    await table.gm.does("symbaroum call", degree="normal", who="Karla")
    first, second = await table.gm.does("call correct"), await table.gm.does("call correct")
    await submit(table.gm, first, (), {"modifier": -2})
    await submit(table.gm, second, (), {"degree": "hard"})
    check = (await table.character("Karla")).owed[0].check
    assert (check.degree, check.modifier) == ("hard", -2)
