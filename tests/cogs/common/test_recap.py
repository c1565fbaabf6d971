"""/recap."""

from datetime import UTC, datetime

import pytest

from cogs.common.recap import cog
from cogs.common.recap.dates import parse_since
from cogs.common.recap.story import read_stories
from rules.model.events import RecapPosted
from rules.refusal import Refusal
from tests.cogs.common.test_corrections import correct
from tests.cogs.core.delivery.helpers import press
from tests.support.invariants import assert_cards_are_current


async def stories(world, after=0):
    found = read_stories(world.path, await world.campaign(), after, {world.channel.id})
    return {story.name: story for story in found}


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
    assert len(posted.card.message.attachments) == 1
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


async def test_a_player_cannot_ask_for_one(table):
    await inflict(table.gm, 8)
    await table.players[0].is_refused("recap")


async def test_a_story_has_its_turning_points_and_each_change_of_strain(table):
    await inflict(table.gm, 2)
    await inflict(table.gm, 6)
    karla = (await stories(table))["Karla"]
    assert karla.strain == pytest.approx(
        {0: 0, 5: 2 / 13, 6: (await table.campaign()).strain(await table.character("Karla"))}
    )
    assert karla.turning_points
    assert karla.turned_at == {6}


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
    assert (karla.turning_points, list(karla.strain)) == ([], [0, 5])


@pytest.mark.parametrize("how", ["secret call", "secret roll", "private channel"])
async def test_a_secret_shows_in_no_later_point_of_the_chart(table, how):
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
    await inflict(table.gm, 1)
    karla = (await stories(table))["Karla"]
    assert (karla.turning_points, list(karla.strain.values())) == ([], pytest.approx([0, 4 / 13, 5 / 13]))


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
        ("start", "1970-01-01"),
    ],
)
def test_a_date_is_read_as_people_type_it(typed, meant):
    assert parse_since(typed, NOW) == datetime.fromisoformat(meant).replace(tzinfo=UTC)


@pytest.mark.parametrize("typed", ["3/4/2026", "2028-01-01", "soon", "31 February", "9" * 40, " ", "10:00 +9999"])
def test_an_unclear_or_future_date_is_refused(typed):
    with pytest.raises(Refusal):
        parse_since(typed, NOW)
