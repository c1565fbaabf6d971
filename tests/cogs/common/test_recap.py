"""/recap."""

import re
from datetime import UTC, datetime

import pytest

from cogs.common.recap import cog
from cogs.common.recap.dates import parse_since
from cogs.common.recap.story import read_stories
from rules.actions import calls
from rules.games.symbaroum.sheet import DespairTest
from rules.model.events import RecapPosted
from rules.model.transaction import Transaction
from rules.refusal import Refusal
from tests.cogs.common.test_corrections import correct
from tests.cogs.core.delivery.helpers import press
from tests.support.invariants import assert_cards_are_current


async def stories(world, after=0):
    campaign = await world.campaign()
    renderer = world.bot.services.cards.drawer.renderer(campaign)
    found = read_stories(world.path, campaign, renderer, after, {world.channel.id})
    return {story.name: story for story in found}


def course(story):
    return [gauge.value for gauge in story.course]


async def recap(world):
    return (await world.gm.does("recap")).screen


async def inflict(gm, amount, who="Karla", **options):
    gm.world.roll_freely()
    await gm.does("symbaroum despair", amount=str(amount), who=who, **options)


async def test_the_gm_sees_it_first_and_posting_marks_the_last_recap(table, snapshot):
    await inflict(table.gm, 8)
    await inflict(table.gm, 2, "Orlan")
    preview = await table.gm.does("recap")
    second = await table.gm.does("recap")
    assert preview.private
    posted = await press(table.gm, preview, "recap")
    assert [posted.screen, preview.card.screen] == snapshot
    assert len(posted.card.message.attachments) == 2
    assert await table.events() == [RecapPosted()]
    assert (await press(table.gm, second, "recap")).refused
    await table.gm.is_refused("recap")
    await table.gm.does("recap", since="start")
    await table.gm.does("recap", since="yesterday")

    await table.gm.does("undo")
    await assert_cards_are_current(table)
    assert not posted.card.message.attachments
    assert "Karla" not in posted.card.text
    await table.gm.does("recap")


async def test_a_game_without_tracks_names_its_conditions_and_does_not_count_them(world):
    await world.start("madness", {"name": "Pim", "wisdom": 0})
    await world.gm.does("madness prepare", name="Barrow King", dc=15)
    call = await world.gm.does("frighten", threat="Barrow King")
    await world.players[0].clicks(call, "Roll", faces=[2])
    assert "\n1. *Barrow King*: Frightened.\n" in await recap(world)


async def test_a_fear_that_only_returns_leaves_no_empty_line(world):
    await world.start("zamani", {"name": "Kofi", "spirit": 5, "fitness": 8})
    await world.gm.does("zamani call", source="Ghoul", strength=7, result="M")
    await world.gm.does("zamani dismiss", source="Ghoul")
    await world.gm.does("zamani call", source="Ghoul", strength=7)
    assert course((await stories(world))["Kofi"]) == [0, 2, 0, 2]
    assert re.findall(r"^\d\..*", await recap(world), re.MULTILINE) == ["1. *Ghoul*: Panicked."]


async def test_a_player_cannot_ask_for_one(table):
    await inflict(table.gm, 8)
    await table.players[0].is_refused("recap")


async def test_an_evening_of_symbaroum(table, snapshot):
    await table.gm.does("symbaroum prepare", name="Hanging grove", degree="hard")
    await table.gm.does("symbaroum prepare", name="Wraith", degree="normal", hidden=True)
    await press(table.gm, await table.gm.does("frighten", threat="Hanging grove"), "rest", 18, 6, 2, 5, 18, 2, 1)
    await table.gm.does("symbaroum choose", character="Bartolom", reaction="Dive")
    await press(table.gm, await table.gm.does("frighten", threat="Wraith"), "rest", 1, 18, 3, 1)
    await inflict(table.gm, 20, reason="Reading the black book")
    await table.gm.does("scene end")
    assert await recap(table) == snapshot
    assert course((await stories(table))["Bartolom"]) == [0, 6, 7, 1]


async def test_an_evening_of_percentile_sanity(world, snapshot):
    await world.start("sanity", {"name": "Edith", "pow": 13}, {"name": "李小龍", "pow": 9})
    await world.gm.does("sanity prepare", name="Thing in the Well", loss="1/1d10")
    call = await world.gm.does("frighten", threat="Thing in the Well", who="Edith")
    await world.players[0].clicks(call, "Roll", faces=[90, 6])
    sheet = await world.players[0].does("sheet")
    await choose(world.players[0], sheet, "Temporary insanity", "Flee")
    await world.gm.does("sanity call", loss="1/1d6", who="李小龍", reason="a body in the cellar")
    await world.gm.does("call roll", faces=[90, 5])
    await world.gm.does("sanity edit", character="李小龍", remove="Temporary insanity")
    await world.gm.does("sanity reward", amount="2", who="Edith")
    assert await recap(world) == snapshot


async def choose(user, card, table, row):
    label = next(label for label in card.card.controls if table in label or row in label)
    answer = await user.clicks(card, label)
    if row not in label:
        await user.picks(answer, next(iter(answer.card.controls)), row)


async def test_rolls_that_are_made_as_a_scene_ends_are_in_the_chart(table):
    await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await table.gm.clicks(await table.gm.does("scene end"), "Roll for them", faces=[19, 4])
    assert course((await stories(table))["Karla"]) == [0, 4, 0]


async def test_the_story_of_a_lost_character_ends_where_they_were_lost(table):
    await inflict(table.gm, 13)
    await table.gm.does("scene end")
    assert "Despair 0 → 13" in await recap(table)


async def test_what_follows_from_a_roll_that_the_gm_made_keeps_its_cause(world):
    await world.start("unbound", {"name": "Ana", "fellowship": 17, "spirit": 23})
    await world.gm.does("unbound harm", amount="22", who="Ana")
    await world.gm.does("unbound call", dc=25, emotion="fear", steps=3, source="Ghoul")
    await world.gm.does("call roll", faces=[2])
    await world.gm.does("call roll", faces=[1])
    assert re.search("Ghoul.*Mind Save", await recap(world))


async def test_the_chart_moves_a_breaking_point_at_the_loss_that_crossed_it(world):
    await world.start("sanity", {"name": "Edith", "pow": 9})
    await world.gm.does("sanity lose", amount="9")
    await world.gm.does("sanity lose", amount="1")
    points = (await stories(world))["Edith"].course
    assert [(point.value, point.thresholds[0][1]) for point in points] == [(45, 36), (36, 27), (35, 27)]


async def test_a_long_recap_loses_its_least_important_lines(world):
    await world.start("worldsaga")
    names = [f"{'Wanderer ' * 3}{letter}" for letter in "ABCDEFGHIJKL"]
    for name in names:
        await world.gm.does(
            "worldsaga create", name=name, resolve=12, courage=3, player=world.players[names.index(name) % 5]
        )
    await world.gm.does("party unbench", who=", ".join(names[5:]))
    for trauma in (1, 2, 3):
        await world.gm.does("worldsaga damage", amount="9", reason="A long and winding tale of woe. " * 3)
        await world.gm.does("call roll", faces=[19, trauma] * 12)
    await world.gm.does("worldsaga damage", amount="9", who=names[-1])
    await world.gm.does("call roll", faces=[19])
    answer = await world.gm.does("recap")
    assert len(answer.messages) == 1
    assert "Was lost to madness" in answer.text
    assert all(name in answer.text for name in names)
    assert answer.text.count("Suffered a Trauma") < 36


async def test_what_was_undone_is_left_out(table):
    await inflict(table.gm, 8)
    await table.gm.does("undo")
    assert await stories(table) == {}


async def test_a_result_that_was_corrected_away_is_left_out(table):
    await inflict(table.gm, 4)
    table.roll_freely()
    await press(table.players[1], await table.gm.does("symbaroum call", degree="normal"), "roll", 11, 5)
    await correct(table, modifier=2)
    karla = (await stories(table))["Karla"]
    assert ([moment.turning_points for moment in karla.moments], course(karla)) == ([[]], [0, 4])


@pytest.mark.parametrize("how", ["secret call", "secret roll", "private channel"])
async def test_a_secret_is_no_line_and_no_point_of_the_chart(table, how):
    await inflict(table.gm, 4)
    if how == "secret call":
        await table.gm.does("symbaroum call", degree="normal", who="Karla", secret=True, faces=[19, 4])
    elif how == "secret roll":
        await table.gm.does("symbaroum call", degree="normal", who="Karla")
        await table.players[1].does("symbaroum check", secret=True, faces=[19, 4])
    else:
        gm = table.gm.at(table.private_channel("gm", table.gm))
        await gm.does("campaign use", name="The Long Dark")
        await inflict(gm, 4)
    assert (await table.sheet("Karla")).temporary == 8
    karla = (await stories(table))["Karla"]
    assert ([moment.turning_points for moment in karla.moments], course(karla)) == ([[]], [0, 4])
    assert [gauge.value for gauge in karla.end.values()] == [4, 0]


async def test_numbers_that_are_kept_from_the_group_stay_out(world):
    await world.start("sanity", {"name": "Edith", "pow": 13})
    await world.gm.does("campaign settings", setting="show-numbers", value="owner")
    await world.gm.does("sanity call", loss="1/1d10", reason="The well")
    await world.gm.does("call roll", faces=[90, 6])
    answer = await world.gm.does("recap")
    assert answer.text.endswith("Edith\n1. *The well*: Temporary insanity.")
    assert not answer.card.message.attachments
    await world.gm.does("sanity edit", character="Edith", remove="Temporary insanity")
    await world.gm.is_refused("recap")


async def test_a_blind_roll_is_told_once_it_is_revealed(table):
    await inflict(table.gm, 1)
    tx = Transaction(await table.campaign(), table.dice, table.channel.id, blind=True)
    calls.call(tx, [await table.character("Karla")], DespairTest("normal"))
    await table.store.save(tx, tx.entry("A blind call"))
    await table.gm.does("call roll", faces=[19, 4])
    await table.players[1].does("away")
    assert course((await stories(table))["Karla"]) == [0, 1]
    await table.gm.does("call reveal", who="Karla")
    assert course((await stories(table))["Karla"]) == [0, 1, 5]


async def test_a_public_thread_counts_and_a_private_channel_or_an_unseen_character_does_not(table):
    await table.gm.does("symbaroum create", name="Traitor", resolute=10, cunning=10)
    await inflict(table.gm, 6, "Traitor")
    await inflict(table.gm.at(await table.thread("side")), 2, "Orlan")
    gm = table.gm.at(table.private_channel("gm", table.gm))
    await gm.does("campaign use", name="The Long Dark")
    await inflict(gm, 8)
    text = (await table.gm.does("recap")).text
    assert [name in text for name in ("Orlan", "Karla", "Traitor")] == [True, False, False]


async def test_it_reads_no_further_back_than_its_limit(table, monkeypatch):
    monkeypatch.setattr(cog, "MOST_ENTRIES", 1)
    await inflict(table.gm, 1)
    await inflict(table.gm, 1, "Orlan")
    text = (await table.gm.does("recap", since="start")).text
    assert "Orlan" in text
    assert "Karla" not in text


NOW = datetime(2027, 1, 13, 21, tzinfo=UTC)  # a Wednesday


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("today", "2027-01-13"),
        ("Yesterday", "2027-01-12"),
        ("last friday", "2027-01-08"),
        ("mon", "2027-01-11"),
        ("2027-01-03", "2027-01-03"),
        ("3 jan", "2027-01-03"),
        ("December 28th", "2026-12-28"),
        ("14 January", "2026-01-14"),
        ("28.12.2026", "2026-12-28"),
        ("12/28/26", "2026-12-28"),
        ("19:30", "2027-01-13 19:30"),
        ("11pm", "2027-01-12 23:00"),
        ("5 hours ago", "2027-01-13 16:00"),
        ("för 5 timmar sedan", "2027-01-13 16:00"),
        ("há 90 minutos", "2027-01-13 19:30"),
        ("Igår", "2027-01-12"),
        ("a week ago", "2027-01-06 21:00"),
        ("fredag", "2027-01-08"),
        ("i fredags", "2027-01-08"),
        ("förra lördagen", "2027-01-09"),
        ("3 maj", "2026-05-03"),
        ("den 3:e okt.", "2026-10-03"),
        ("sexta", "2027-01-08"),
        ("desde terça-feira passada", "2027-01-12"),
        ("3 de março de 2026", "2026-03-03"),
        ("start", "1970-01-01"),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, meant):
    assert parse_since(typed, NOW) == datetime.fromisoformat(meant).replace(tzinfo=UTC)


@pytest.mark.parametrize("typed", ["3/4/2026", "2028-01-01", "soon", "31 February", "9" * 40, " ", "10:00 +9999"])
def test_an_unclear_or_future_date_is_refused(typed):
    with pytest.raises(Refusal):
        parse_since(typed, NOW)


async def test_a_number_that_ended_where_it_began_has_no_arrow(world):
    await world.start("madness", {"name": "Ana", "wisdom": 0}, {"name": "Bo", "wisdom": 0})
    await world.gm.does("madness call", dc=15)
    await world.gm.does("call roll", faces=[2, 19])
    await world.gm.does("scene end")
    assert {"Conditions now 0, at worst 1", "Bo · Conditions now 0"} <= set((await recap(world)).splitlines())
