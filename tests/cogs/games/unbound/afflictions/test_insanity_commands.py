"""Corruptive, Emotional and Personality Insanity."""

import pytest

from rules.games.unbound.checks import ManiaCheck, ReturnCheck
from tests.cogs.games.unbound.helpers import afflict, owed, problem
from tests.support.refusals import saying

PERSONALITY = {"track": "personality", "character": "Maren"}


async def test_corruptive_counts_the_highest_other_track(table):
    for track, points in (("personality", 2), ("psychosis", 3), ("corruptive", 1)):
        await afflict(table, track, points)
    assert (await table.sheet("Maren")).corruption == 4


async def test_supernatural_insanity_cannot_be_treated(table, maren):
    await afflict(table, "corruptive", 1, supernatural=True)
    refused = await problem(maren, "unbound insanity treat", track="corruptive", way="remedy")
    assert refused == saying("is supernatural, so only")


async def test_emotional_insanity_needs_two_emotions(table):
    refused = await problem(table.gm, "unbound insanity set", track="emotional", points=2, character="Maren")
    assert refused == saying("Emotional Insanity swings between")


async def test_a_mania_comes_on_waking_and_nets_against_its_opposite(table, maren):
    await afflict(table, "emotional", 2, first="happiness", second="anger")
    await maren.does("unbound feel", emotion="tranquility", steps=1)
    waking = await table.gm.does("rest")
    assert await owed(table) == [ManiaCheck(waking=True)]
    await maren.clicks(waking, "Roll", faces=[13, 2])
    sheet = await table.sheet("Maren")
    assert (sheet.mania, sheet.felt, sheet.health) == ("anger", {"anger": 1}, 15)


@pytest.mark.parametrize(("rolled", "mania"), [("13", "anger"), ("14 13", "happiness"), ("14 14", None)])
async def test_a_mania_stays_flips_or_ends(table, maren, rolled, mania):
    await afflict(table, "emotional", 2, first="happiness", second="anger")
    await maren.does("unbound insanity check", track="emotional", faces=[1, 2])
    await maren.does("unbound insanity check", track="emotional", rolled=rolled)
    assert (await table.sheet("Maren")).mania == mania


@pytest.fixture
async def switched(table, maren):
    await afflict(table, "personality", 1, other_self="The Warden")
    await maren.clicks(await table.gm.does("unbound insanity check", **PERSONALITY), "Roll", faces=[12])
    assert (await table.sheet("Maren")).switched
    return table


async def test_control_is_regained_by_one_check_a_day(switched, maren):
    assert await problem(maren, "unbound insanity check", **PERSONALITY) == saying("one check a day")
    await switched.gm.does("rest")
    assert await owed(switched) == [ReturnCheck()]
    await maren.does("unbound insanity check", faces=[13], **PERSONALITY)
    assert ((await switched.sheet("Maren")).switched, await owed(switched)) == (False, [])


async def test_the_gm_ends_the_other_selfs_control_and_its_check(switched):
    await switched.gm.does("rest")
    await switched.gm.does("unbound insanity end", **PERSONALITY)
    assert ((await switched.sheet("Maren")).switched, await owed(switched)) == (False, [])


@pytest.mark.parametrize(("way", "passes"), [("remedy", 1), ("addressing", 3), ("exposure", 3)])
async def test_treatment_removes_one_point(table, way, passes):
    await afflict(table, "personality", 5)
    for _ in range(passes):
        await table.gm.does("unbound insanity treat", way=way, faces=[15], **PERSONALITY)
    assert (await table.sheet("Maren")).personality.points == 4


async def test_time_removes_a_point_for_each_stretch_of_quiet_days(table):
    await afflict(table, "personality", 5)
    await table.gm.does("unbound insanity treat", way="time", days=10, **PERSONALITY)
    await table.gm.does("time", amount="29 days")
    assert (await table.sheet("Maren")).personality.points == 3
