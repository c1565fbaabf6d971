"""The wording of Unbound's cards. Each test plays a little, and pins what the channel then shows."""

import re

import pytest
from msgspec.structs import replace

from cogs.core.ui.card import MESSAGE, text_card
from cogs.games.unbound.event_text import render_events
from cogs.games.unbound.help import topics
from cogs.games.unbound.sheet_text import sheet_lines
from rules.games.unbound import events
from rules.games.unbound.sheet import Insanity, Settings, Sheet, Stats, Trauma, Treatment
from rules.model.events import Audience
from tests.cogs.games.unbound.helpers import MAREN, afflict, give, propose
from tests.support.world import screen_of


async def channel(world):
    """Every public message since the characters were made."""
    await world.env.settle()
    return "\n\n---\n".join(map(screen_of, world.public_messages()[3:]))


@pytest.mark.parametrize("fellowship", [14, 4])
async def test_five_failures_fit_a_phone(world, fellowship):
    """At Fellowship 4 they all reach 0 Health as well."""
    names = ("Maren", "Tobiah", "Isaude", "Corvin", "Yael")
    await world.start("unbound", *({"name": name, "fellowship": fellowship, "spirit": 10} for name in names))
    call = await world.gm.does("unbound call", dc=15, emotion="fear", steps=4, source="Wight")
    for player in world.players:
        await player.does("unbound check", faces=[7])
    await world.env.settle()
    assert len(call.card.text.removeprefix(call.card.message.content)) <= 600


async def test_a_call(table, maren, snapshot):
    call = await table.gm.does("unbound call", dc=15, emotion="fear", steps=8, source="Wight")
    screens = [call.card.screen]
    await maren.clicks(call, "Roll", faces=[12])
    save = await table.players[1].clicks(call, "Roll", faces=[2])
    screens += [call.card.screen, (await maren.clicks(call, "Why?")).screen, save.screen]
    await table.players[1].clicks(save, "Roll", faces=[3])
    screens += [save.card.screen, (await table.gm.clicks(save, "Trauma or Insanity")).screen]
    assert "\n\n---\n".join(screens) == snapshot


async def test_emotions_and_rest(table, maren, snapshot):
    await maren.does("unbound feel", emotion="courage", steps=4)
    await maren.does("unbound suppress", source="Wight", dc=15, faces=[10])
    await maren.does("unbound check", dc=15, emotion="fear", source="Wight")
    await maren.does("unbound check", dc=15, emotion="fear", steps=9, faces=[3])
    await maren.does("unbound urge", emotion="fear", faces=[1])
    await table.gm.does("turn")
    await table.gm.does("unbound heal", amount="1d4", who="Maren", reason="A warm fire", faces=[2])
    await table.gm.does("rest")
    await maren.does("unbound edit", composure_bonus=1)
    assert await channel(table) == snapshot


async def test_trauma(table, maren, snapshot):
    await give(table, "trigger", name="Deep water", notes="The ferry sank.", emotion="Fear 4", force="both")
    await give(table, "chronic", name="Watch", emotion="Anger 2", worsens="30")
    await maren.clicks(await propose(table, "quirk", name="Hums"), "Decline")
    await propose(table, "acute", name="Grief", emotion="Sadness 3", fades="14")
    await maren.does("unbound trauma trigger", trauma="Deep", faces=[2])
    await maren.does("unbound trauma treat", trauma="Deep", way="exposure", faces=[2])
    await maren.does("unbound trauma treat", trauma="Deep", way="remedy", bonus=5, days=3, faces=[12])
    await table.gm.does("time", amount="30 days")
    await maren.does("unbound trauma treat", trauma="Watch", way="remedy", result="pass")
    await table.gm.does("unbound trauma edit", trauma="Watch", field="passes", value="2")
    await table.gm.does("unbound trauma remove", trauma="Watch")
    assert await channel(table) == snapshot


async def test_insanity(table, maren, snapshot):
    await afflict(table, "emotional", 2, first="happiness", second="anger")
    await maren.clicks(await table.gm.does("rest"), "Roll", faces=[3, 2])
    await maren.does("unbound insanity check", track="emotional", faces=[20, 20])
    await afflict(table, "personality", 1, other_self="The Warden")
    await maren.does("unbound insanity check", track="personality", faces=[3])
    await afflict(table, "psychosis", 2, supernatural=True)
    secret = await table.gm.does(
        "unbound insanity check", track="psychosis", character="Maren", reason="Bells", faces=[3]
    )
    assert f"{await channel(table)}\n\n---\n{secret.screen}" == snapshot


async def test_the_sheet_the_party_and_the_odds(table, maren, snapshot):
    await give(table, "acute", name="Grief", notes="A friend died.", emotion="Sadness 3", fades="14")
    await propose(table, "quirk", name="Hums")
    await afflict(table, "psychosis", 2, notes="Bells")
    await table.gm.does("unbound insanity treat", track="psychosis", way="remedy", result="pass", character="Maren")
    await table.gm.does("unbound feel", emotion="fear", steps=5, attack=True)
    answers = [await maren.does(command) for command in ("sheet", "party show", "odds")]
    answers.append(await table.gm.does("sheet", character=MAREN["name"]))
    assert re.sub(r"\(https:[^)]*\)", "", "\n\n---\n".join(answer.screen for answer in answers)) == snapshot


def test_help(snapshot):
    assert topics() == snapshot


def test_events_that_release_1_stored_with_names(snapshot):
    roll = events.Roll(17, (("Composure", 3), ("Courage", 1)), (15, "Emotional"), face=4)
    old = [events.D20Rolled("mania", roll), events.QuietDaysSet(3, name="Emotional Insanity")]
    assert [(line.text, line.arithmetic) for line in render_events(old, "Maren")] == snapshot


@pytest.mark.parametrize("traumas", [4, 50])
def test_a_crowded_sheet_fits_one_message_and_names_every_trauma(traumas):
    mad = Insanity(3, notes="From the pit.", treatment=Treatment(fades=9))
    marks = tuple(Trauma(f"Mark {n}", "acute", "The river took the bridge. " * 9, "sadness", 2) for n in range(traumas))
    sheet = Sheet(Stats(14, 12), (-5, 4, 4, -6, 9), traumas=marks, extremes=("fear", "love"), mania="fear")
    sheet = replace(sheet, corruptive=mad, emotional=mad, personality=mad, psychosis=mad, switched=True, fleeing=2)
    lines = sheet_lines(sheet, Settings(), Audience.GMS)
    assert text_card(*lines).size < MESSAGE
    assert sum("Mark" in line for line in lines) == traumas


async def test_each_turning_point_of_a_recap_reads_alone(table, maren, snapshot):
    await table.players[1].clicks(await table.gm.does("unbound harm", amount="8", who="Tobiah"), "Roll", faces=[1])
    await afflict(table, "emotional", 1, first="love", second="anger")
    await maren.does("unbound insanity check", track="emotional", faces=[1, 1])
    await afflict(table, "personality", 1, other_self="The Widow")
    await maren.does("unbound insanity check", track="personality", faces=[1])
    assert (await table.gm.does("recap")).screen == snapshot
