"""Unbound's Trauma, from the GM's form to its removal."""

import pytest
from msgspec.structs import replace

from cogs.core.ui.card import MESSAGE, text_card
from cogs.games.unbound.proposals import EXAMPLES, read_form
from cogs.games.unbound.renderer import UnboundRenderer
from rules.games.unbound.sheet import Care, Insanity, RuleContext, Settings, Sheet, Stats, Trauma
from rules.model.events import Audience
from tests.cogs.games.unbound.test_cog import MAREN
from tests.support.world import User

LABELS = {
    "name": "Name",
    "notes": "Notes",
    "sets": "Emotion that it sets, and its level",
    "holds": "Emotion that it holds, and its level",
    "force": "Resistible, extreme, both or neither",
    "fades": "Quiet days until it fades",
    "worsens": "Untreated days until it worsens",
    "parts": "Traumas that it grew from",
    "care": "DC, passes to remove, failures to worsen",
}


@pytest.fixture
async def table(world):
    await world.start("unbound", MAREN)
    return world


async def propose(gm: User, kind, **blanks):
    form = await gm.does("unbound trauma propose", type=kind, character="Maren")
    return await gm.fills(form, {LABELS[key]: text for key, text in blanks.items()})


async def give(world, kind, **blanks):
    card = await propose(world.gm, kind, **blanks)
    await world.players[0].clicks(card, "Accept")
    return card


async def test_only_the_player_accepts_and_an_undo_brings_the_buttons_back(table):
    maren = table.players[0]
    card = await propose(table.gm, "quirk", name="*Counts* exits", notes="@everyone")
    assert card.card.message.content == f"<@{maren.id}>"
    assert "DC 15, 0/3 passes to remove, 0/3 failed exposures to worsen (house rule)" in card.text
    assert (await table.gm.clicks(card, "Accept")).refused
    assert (await table.players[1].clicks(card, "Accept")).refused
    assert not (await table.sheet("Maren")).traumas
    await table.restart()
    await maren.clicks(card, "Accept")
    assert "takes hold" in card.card.text
    assert not card.card.controls
    assert "For roleplay, with no penalty" in (await maren.does("sheet")).text
    await table.gm.does("undo")
    await maren.clicks(card, "Decline")
    sheet = await table.sheet("Maren")
    assert (sheet.traumas, sheet.proposals) == ((), ())


async def test_a_withdrawn_proposal_cannot_be_accepted(table):
    card = await propose(table.gm, "acute", name="Grief")
    await table.gm.does("unbound trauma remove", trauma="grief")
    assert "outdated" in (await table.players[0].clicks(card, "Accept")).text


async def test_a_badly_filled_form_is_refused(table):
    for blanks, words in (
        ({"sets": "Fear"}, "with its level"),
        ({"sets": "Dread 3"}, "emotion must be"),
        ({"sets": "Fear 3", "force": "maybe"}, "resistible-or-extreme must be"),
        ({"sets": "Fear 3", "care": "0"}, "dc must be"),
        ({"sets": "Fear 3", "care": "15 3 3 3"}, "The last box"),
    ):
        answer = await propose(table.gm, "trigger", name="Water", **blanks)
        assert answer.refused
        assert words in answer.text
    assert "has none" in await table.gm.is_refused("unbound trauma propose", type="complex", character="Maren")


async def test_an_example_fills_the_form(table):
    assert len(await table.gm.completes("unbound trauma propose", "example", type="trigger")) == 3
    form = await table.gm.does("unbound trauma propose", type="trigger", character="Maren", example="deep")
    assert "Fear 4" in [label["component"].get("value") for label in form.result.modal["components"]]


def test_every_example_is_a_sound_trauma():
    sheet = Sheet(Stats(10, 10), traumas=(Trauma("Grief", "acute"),))
    for example in EXAMPLES:
        trauma = read_form(sheet, example.type, {**example.typed, "parts": "grief"})
        assert bool(trauma.emotion) == ("emotion" in example.fields)


async def test_a_trigger_sets_its_emotion_unless_it_is_resisted(table):
    maren = table.players[0]
    await give(table, "trigger", name="Banner", sets="anger 3")
    await give(table, "trigger", name="Shut in", sets="6 Fear", force="Both", care="DC 18")
    assert "Anger 3" in (await table.gm.does("unbound trauma trigger", trauma="Banner")).text
    assert "resists" in (await maren.does("unbound trauma trigger", trauma="Shut", faces=[15])).text
    call = await table.gm.does("unbound trauma trigger", trauma="Shut in")
    await maren.clicks(call, "Roll", faces=[14])
    assert "Trauma or Insanity" in call.card.controls
    sheet = await table.sheet("Maren")
    assert (sheet.felt, sheet.health) == ({"fear": 6, "anger": 3}, 9)
    assert await maren.completes("unbound trauma trigger", "trauma", "b") == ["Banner ‹Trigger›"]
    assert await table.players[1].completes("unbound trauma trigger", "trauma", character="Maren") == []


async def test_an_acute_trauma_holds_until_time_removes_it(table):
    maren = table.players[0]
    await give(table, "acute", name="Grief", holds="Sadness 3", fades="1 week")
    assert "held at Sadness 3" in (await maren.does("unbound feel", emotion="happiness", steps=5)).text
    await table.gm.does("time", amount="6 days")
    assert "starts again" in (await maren.does("unbound check", dc=20, trauma="grief", faces=[1])).text
    await table.gm.does("time", amount="6 days")
    assert "6/7 quiet days" in (await maren.does("sheet")).text
    assert "free of Grief" in (await table.gm.does("rest")).text


async def test_a_chronic_trauma_worsens_and_is_eased_before_it_goes(table):
    maren = table.players[0]
    await give(table, "chronic", name="Watch", worsens="30")
    assert "DC 15 becomes DC 19" in (await table.gm.does("time", amount="65 days")).text
    assert "ease to Acute" in (await maren.does("unbound trauma treat", trauma="Watch", way="remedy", faces=[19])).text
    assert "becomes DC 17" in (await table.gm.does("unbound trauma ease", trauma="Watch")).text
    assert "becomes DC 19" in (await table.gm.does("unbound trauma worsen", trauma="Watch")).text
    assert "Chronic" in (await table.gm.does("unbound trauma worsen", trauma="Watch", chronic=True)).text
    await table.gm.does("unbound trauma edit", trauma="Watch", field="dc", value="12")
    assert "DC 12, 0/3" in (await maren.does("sheet")).text


async def test_a_complex_trauma_waits_for_its_parts(table):
    maren = table.players[0]
    await give(table, "acute", name="Grief", care="10, 2")
    card = await give(table, "complex", name="Hollow", parts="grief")
    assert "Insanity can now come naturally" in card.card.text
    assert "Treat Grief first" in await maren.is_refused("unbound trauma treat", trauma="Hollow", way="addressing")
    assert "1/2" in (await maren.does("unbound trauma treat", trauma="Grief", way="addressing", faces=[7])).text
    await table.gm.does("rest")
    assert "free of" in (await maren.does("unbound trauma treat", trauma="Grief", way="addressing", result="pass")).text
    assert "1/3" in (await maren.does("unbound trauma treat", trauma="Hollow", way="exposure", faces=[12])).text


async def test_a_remedy_suppresses_for_its_days(table):
    maren = table.players[0]
    await give(table, "acute", name="Grief", holds="Sadness 3")
    tonic = await maren.does("unbound trauma treat", trauma="Grief", way="remedy", bonus=5, days=2, faces=[10])
    assert "15 (d20: 10, +5 remedy) against DC 15 (house rule)" in tonic.text
    assert "Happiness 1" in (await maren.does("unbound feel", emotion="happiness", steps=4)).text
    assert "from Happiness 1 to Sadness 3" in (await table.gm.does("time", amount="2 days")).text
    assert "Only a GM" in await maren.is_refused("unbound trauma treat", trauma="Grief", way="time", days=1)


def test_a_sheet_with_everything_at_once_fits_one_message():
    parts = {"parts": "a"}
    sheet = Sheet(Stats(14, 12), (-5, 4, 4, -6, 9), traumas=(Trauma("a", "quirk"),), extremes=("fear", "love"))
    traumas = [read_form(sheet, e.type, e.typed | parts) for e in EXAMPLES[::3]]
    mad = Insanity(3, notes="From the pit.", care=Care(fades=9))
    sheet = replace(sheet, corruptive=mad, emotional=mad, personality=mad, psychosis=mad)
    sheet = replace(sheet, traumas=(*sheet.traumas, *traumas), mania="fear", switched=True, deluded=True, fleeing=2)
    assert text_card(*UnboundRenderer().sheet(sheet, RuleContext(Settings()), Audience.GMS)).size < MESSAGE


async def test_fifty_traumas_get_a_line_each_and_can_be_read_in_full(table):
    notes = "The river took the bridge. " * 37
    for number in range(1, 4):
        await give(table, "acute", name=f"Mark {number}", notes=notes, holds="Sadness 2", fades="9")
    sheet = (await table.players[0].does("sheet")).text
    assert "• Mark 3 Acute · Sadness 2 · 0/9 days" in sheet
    assert "/unbound trauma show" in sheet
    shown = await table.players[0].does("unbound trauma show", trauma="mark 3")
    assert shown.private
    assert notes.strip() in shown.text
    assert "not yours" in await table.players[1].is_refused("unbound trauma show", trauma="Mark 3", character="Maren")
    three = await table.sheet("Maren")
    fifty = replace(three, traumas=tuple(replace(three.traumas[0], name=f"The mark of night {n}") for n in range(50)))
    card = text_card(*UnboundRenderer().sheet(fifty, RuleContext(Settings()), Audience.OWNER))
    assert card.size < MESSAGE
    assert sum("The mark" in line for line in card.panels[0].lines) == 50


async def test_a_refused_form_comes_back_as_it_was_typed(table):
    refused = await propose(table.gm, "trigger", name="Water", notes="The ferry sank.", sets="Dread 3")
    form = await table.gm.clicks(refused, "Back to the form")
    values = [label["component"].get("value") for label in form.result.modal["components"]]
    assert values == ["Water", "The ferry sank.", "Dread 3", None, None]
    assert "is offered" in (await table.gm.fills(form, {"Name": "Water", LABELS["sets"]: "Fear 3"})).text
    await table.restart()
    assert "no longer kept" in (await table.gm.clicks(refused, "Back to the form")).text
    assert "The ferry sank." in refused.text


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("18", (18, None, None)),
        ("18/2/4", (18, 2, 4)),
        ("DC 18 2 4", (18, 2, 4)),
        ("2 passes", (None, 2, None)),
        ("18, 4 failures", (18, None, 4)),
        ("fails: 4, DC18", (18, None, 4)),
    ],
)
def test_the_terms_of_treatment_as_people_type_them(typed, terms):
    form = {"name": "Water", "emotion": "fear 2", "force": "Resistible, and extreme", "care": typed}
    trauma = read_form(Sheet(Stats(10, 10)), "trigger", form)
    assert (trauma.care, trauma.resistible, trauma.extreme) == (Care(*terms), True, True)


async def test_a_player_addresses_a_trauma_once_for_each_stretch_of_time(table):
    maren, addressing = table.players[0], {"trauma": "Grief", "way": "addressing"}
    await give(table, "acute", name="Grief")
    await maren.does("unbound trauma treat", faces=[12], **addressing)
    assert "no day has passed" in await maren.is_refused("unbound trauma treat", **addressing)
    assert "2/3 passes" in (await table.gm.does("unbound trauma treat", faces=[12], **addressing)).text
    await table.gm.does("time", amount="1 week")
    assert "free of Grief" in (await maren.does("unbound trauma treat", faces=[12], **addressing)).text


async def test_a_players_trigger_command_settles_the_check_that_they_owe(table):
    await give(table, "trigger", name="Water", sets="Fear 4", force="resistible")
    call = await table.gm.does("unbound trauma trigger", trauma="Water")
    await table.players[0].does("unbound trauma trigger", trauma="Water", faces=[12])
    assert "resists Water" in call.card.text
    assert not (await table.character("Maren")).owed


async def test_a_proposal_can_be_answered_from_the_sheet(table):
    card = await propose(table.gm, "quirk", name="Hums")
    answer = await table.players[0].clicks(await table.players[0].does("sheet"), "Accept Hums")
    assert "Hums" in answer.public[0].text
    assert [trauma.name for trauma in (await table.sheet("Maren")).traumas] == ["Hums"]
    assert not card.card.controls
