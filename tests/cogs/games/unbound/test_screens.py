"""Unbound's entries on the GM's screen and on a player's sheet."""

import pytest

from rules.games.unbound import events
from rules.games.unbound.checks import ComposureCheck, UrgeCheck
from tests.cogs.games.unbound.helpers import afflict, give, owed, submit
from tests.support.screens import use

MAREN = {"Character": "Maren"}


@pytest.fixture
async def troubled(table, maren):
    await give(table, "trigger", name="Water", emotion="Fear 6")
    await maren.does("unbound feel", emotion="courage", steps=4)
    await afflict(table, "emotional", 1, first="love", second="anger")
    await maren.does("unbound insanity check", track="emotional", faces=[1, 1])
    await afflict(table, "personality", 1)
    await table.gm.does("unbound harm", amount="5", who="Maren")
    return table


@pytest.mark.parametrize(
    ("label", "fields", "event"),
    [
        ("Raise an emotion", {"Emotion": "Anger", "Steps": "2", "Who": "Maren"}, events.EmotionMoved(3, 0, 2)),
        ("Damage Emotional Health", {"Amount": "2", "Who": "Maren"}, events.HealthChanged(-2, 8, 15)),
        ("Heal Emotional Health", {"Amount": "2", "Who": "Maren"}, events.HealthChanged(2, 12, 15)),
        ("Set off a Trigger", {**MAREN, "Trauma": "Water"}, events.EmotionMoved(0, -4, 6)),
        ("Remove a Trauma", {**MAREN, "Trauma": "Water"}, events.TraumaRemoved("Water", None)),
        ("End an episode of Insanity", {**MAREN, "Insanity": "Emotional"}, events.ManiaChanged(None, 1)),
        (
            "Set an Insanity",
            {**MAREN, "Insanity": "Psychosis", "Points": "2"},
            events.InsanityChanged("psychosis", 0, 2, False, 2, ("love", "anger"), ""),
        ),
        ("Set Emotional Insanity", {**MAREN, "Points": "3"}, events.EmotionMoved(2, -1, -3)),
        (
            "Treat a Trauma",
            {**MAREN, "Trauma": "Water", "Treatment": "Time (GM)", "Days": "3"},
            events.QuietDaysSet(3, name="Water"),
        ),
    ],
)
async def test_the_gms_entries(troubled, label, fields, event):
    await use(troubled.gm, "gm", label, fields)
    assert event in await troubled.events()


@pytest.mark.parametrize(
    ("label", "fields", "check"),
    [
        ("Call a Composure check", {"DC": "15", "Emotion": "Anger", "Steps": "2"}, ComposureCheck(15, "anger", 2)),
        ("Call for a check against an urge", {**MAREN, "Emotion": "Courage"}, UrgeCheck("courage")),
    ],
)
async def test_the_gm_asks_for_a_check(troubled, label, fields, check):
    await use(troubled.gm, "gm", label, fields)
    assert await owed(troubled) == [check]


async def test_the_gm_offers_a_trauma(table):
    step = await use(table.gm, "gm", "Offer a Trauma", MAREN)
    await submit(table.gm, await table.gm.clicks(step, "Quirk"), name="Hums")
    assert [proposal.trauma.name for proposal in (await table.sheet("Maren")).proposals] == ["Hums"]


async def test_an_example_needs_its_type(table):
    assert "`type`" in await table.gm.is_refused("unbound trauma propose", character="Maren", example="Hums")


@pytest.mark.parametrize(
    ("label", "fields", "purpose"),
    [
        ("Make a Composure check", {"DC": "15"}, "composure"),
        ("Resist an urge", {"Emotion": "Courage"}, "urge"),
        ("Suppress a Fear source", {"Source": "Wight", "DC": "15"}, "suppress"),
        ("Fight a mania", {}, "calm"),
        ("Hold off the other self", {}, "switch"),
    ],
)
async def test_a_player_rolls_from_their_sheet(troubled, maren, label, fields, purpose):
    await use(maren, "sheet", label, {**fields, "Real dice": "2"})
    assert [(event.purpose, event.roll.face) for event in await troubled.events(events.D20Rolled)] == [(purpose, 2)]


@pytest.mark.parametrize(
    ("label", "fields"), [("Treat a Trauma", {"Trauma": "Water"}), ("Treat an Insanity", {"Insanity": "Personality"})]
)
async def test_a_player_treats_from_their_sheet(troubled, maren, label, fields):
    await use(maren, "sheet", label, {**fields, "Treatment": "Remedy"}, faces=[15])
    assert [event.passed for event in await troubled.events(events.TreatmentAttempted)] == [True]


@pytest.mark.parametrize(
    ("label", "field", "values"),
    [
        ("Resist an urge", "Emotion", ["courage", "love"]),
        ("Treat an Insanity", "Insanity", ["emotional", "personality"]),
    ],
)
async def test_a_sheets_form_offers_only_what_the_character_has(troubled, maren, label, field, values):
    form = await maren.picks(await maren.does("sheet"), "Do something…", label)
    assert [option["value"] for option in form.fields[field]["options"]] == values


async def test_only_the_gm_is_told_which_hidden_threat_struck(table, maren):
    await table.gm.does("unbound prepare", name="Choir", dc=15, hidden=True)
    answer = await table.gm.does("frighten", threat="Choir")
    assert "Choir" in (await table.gm.does("log")).text
    assert "Choir" not in answer.card.text + (await maren.does("log")).text


async def test_the_coin_of_a_mania_can_be_entered(table, maren):
    await afflict(table, "emotional", 1, first="love", second="anger")
    await maren.fills(await maren.clicks(await table.gm.does("rest"), "My dice"), {"d20": "1", "coin": "2"})
    assert (await table.sheet("Maren")).mania == "anger"
