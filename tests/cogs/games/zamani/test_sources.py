"""Naming a source, calling it again, and typing a roll that is owed to it."""

import pytest

from rules.games.zamani.sheet import Fear
from rules.model.events import CheckMoved, StillOwed
from tests.cogs.games.zamani.helpers import effects, owed, present, problem, rolled, strike, wait
from tests.support.refusals import saying


@pytest.mark.parametrize("typed", ["Barrow", "ghoul", "barrow g", "BARROW GHOUL"])
async def test_part_of_a_name_settles_the_roll_owed_to_that_source(table, amara, typed):
    await table.gm.does("zamani call", source="Barrow Ghoul", strength=11)
    await amara.does("zamani check", source=typed, rolled="60")
    assert await effects(table) == {"Barrow Ghoul": "M"}
    assert (await owed(table), list(await present(table))) == ([], ["Barrow Ghoul"])


@pytest.mark.parametrize(("label", "name"), [("Barrow Ghoul", "Barrow Ghoul"), ("A new one: Barrow", "Barrow")])
async def test_the_gm_is_asked_when_a_name_could_be_an_old_source_or_a_new_one(table, label, name):
    await strike(table, "resisted", "Barrow Ghoul", strength=11)
    await table.gm.does("scene end")
    question = await table.gm.does("zamani call", source="Barrow")
    assert not await present(table)
    await table.gm.clicks(question, label)
    assert list(await present(table)) == [name]


async def test_a_player_is_not_asked_about_a_source_that_does_not_reach_them(table, jabari):
    await strike(table, "L", "Barrow Ghoul")
    await jabari.does("zamani check", source="Barrow", faces=[50])
    assert await effects(table, "Jabari") == {"Barrow": "L"}


@pytest.mark.parametrize(("typed", "spirit"), [(0, 6), (2, 8)])
async def test_a_typed_roll_keeps_the_calls_modifier_and_adds_its_own(table, amara, typed, spirit):
    await table.gm.does("zamani call", source="Ghoul", modifier=1)
    await amara.does("zamani check", source="Ghoul", modifier=typed, faces=[46])
    assert ((await rolled(table)).defence.total, await owed(table)) == (spirit, [])


async def test_a_roll_against_another_source_says_what_is_still_owed(table, amara):
    await table.gm.does("zamani call", source="Ghoul")
    await amara.does("zamani check", source="Wraith", faces=[99])
    assert len(await table.events(StillOwed)) == len(await owed(table)) == 1


async def test_a_player_cannot_change_a_source_that_is_present(table, amara):
    await table.gm.does("zamani call", source="Ghoul")
    assert await problem(amara, "zamani check", source="Ghoul", strength=0) == saying("That source is already")


async def test_a_gm_can_change_a_source_while_rolling_what_is_owed_to_it(table):
    await table.gm.does("zamani call", source="Ghoul")
    await table.gm.does("zamani check", source="Ghoul", strength=9, character="Amara", faces=[99])
    assert ((await rolled(table)).defence.strength, await owed(table)) == (9, [])


async def test_a_second_call_takes_over_the_owed_roll_and_its_modifier(table):
    await table.gm.does("zamani call", source="Ghoul", modifier=2)
    await table.gm.does("zamani call", source="Ghoul", strength=9)
    assert await table.events(CheckMoved, of="Amara")
    assert [(check.fear.strength, check.modifier) for check in await owed(table)] == [(9, 2)]


async def test_a_result_from_the_book_settles_the_owed_roll(table):
    await table.gm.does("zamani call", source="Ghoul")
    await strike(table, "H")
    assert (await effects(table), await owed(table)) == ({"Ghoul": "H"}, [])


@pytest.mark.parametrize("between", [None, "scene end"])
async def test_a_source_called_again_keeps_what_is_not_named(table, between):
    await strike(table, "L", strength=7, like="undead", kind="object")
    if between:
        await table.gm.does(between)
    await table.gm.does("zamani call", source="GHOUL", who="Jabari")
    assert (await present(table))["Ghoul"].detail == Fear("object", 7, "undead")


async def test_a_source_called_again_keeps_its_range(table):
    await table.gm.does("zamani call", source="Ghoul", result="L")
    await table.gm.does("zamani dismiss", source="Ghoul", who="Jabari")
    await table.players[2].does("zamani create", name="Nuru", spirit=5, fitness=8)
    await table.gm.does("zamani call", source="Ghoul", strength=9)
    assert (await effects(table, "Jabari"), await owed(table, "Jabari")) == ({}, [])
    assert len(await owed(table, "Nuru")) == 1


async def test_who_adds_to_a_sources_range(table):
    await strike(table, "L")
    await table.gm.does("zamani call", source="Ghoul", who="Jabari", result="L", strength=8)
    assert await effects(table) == await effects(table, "Jabari") == {"Ghoul": "L"}


async def test_a_source_that_reaches_nobody_needs_who(table):
    await strike(table, "L")
    await table.gm.does("zamani dismiss", source="Ghoul", who="Amara")
    assert await problem(table.gm, "zamani call", source="Ghoul") == saying("Everyone has got away")


@pytest.mark.parametrize(
    ("waited", "duration", "left"), [(3, None, 3), (1, None, 2), (1, "5 rounds", 5), (1, "0", None), (3, "0", None)]
)
async def test_a_spell_cast_again_keeps_its_duration_unless_one_is_given(table, waited, duration, left):
    await strike(table, "L", "Terror", duration="3 rounds")
    await wait(table, waited)
    await table.gm.does("zamani call", source="Terror", who="Jabari", **({"duration": duration} if duration else {}))
    assert (await present(table))["Terror"].rounds == left


async def test_autocomplete_offers_a_player_no_source_met_elsewhere(table, jabari):
    await strike(table, "L", "Lurker")
    assert len(await table.gm.completes("zamani call", "source")) == 1
    for command, option in [("check", "source"), ("check", "like"), ("dismiss", "source"), ("edit", "forget")]:
        assert await jabari.completes(f"zamani {command}", option) == []


async def test_a_prepared_threat_touches_no_scene_until_it_is_unleashed(table, amara):
    await table.gm.does("zamani prepare", name="Dirge", strength=9, like="songs", duration="3 rounds", hidden=True)
    assert (await present(table), await amara.completes("zamani check", "source")) == ({}, [])
    await table.gm.does("frighten", threat="Dirge", who="Amara")
    source = (await present(table))["Dirge"]
    assert (source.detail, source.rounds, source.hidden) == (Fear("spell", 9, "songs", 3), 3, True)
    assert (len(await owed(table)), await owed(table, "Jabari")) == (1, [])


async def test_a_threat_with_a_duration_that_cannot_be_read_is_refused(table):
    assert await problem(table.gm, "zamani prepare", name="Dirge", duration="a while") == saying("is not an amount of")


async def test_naming_a_spell_that_followed_them_settles_its_roll_without_casting_it_anew(table, amara):
    await strike(table, "X", "Terror", duration="5 rounds")
    cellar = await table.thread("cellar")
    await table.gm.at(cellar).does("party split", who="Amara")
    await table.gm.at(cellar).does("turn")
    await amara.at(cellar).does("zamani check", source="Terror", faces=[50])
    assert [(met.state, met.spell) for met in (await table.sheet("Amara")).encounters] == [("L", 4)]
    assert await owed(table) == []
