"""The form on which a GM proposes a Trauma."""

import pytest

from cogs.games.unbound.afflictions.trauma_form import EXAMPLES, read_form
from rules.games.unbound.sheet import Sheet, Stats, Trauma, Treatment
from tests.cogs.games.unbound.helpers import prefilled, propose, submit


@pytest.mark.parametrize(
    "fields",
    [
        {"emotion": "Fear"},
        {"emotion": "Dread 3"},
        {"care": "0"},
        {"care": "15 3 3 3"},
        {"name": "Deep, dark water"},
    ],
)
async def test_a_badly_filled_form_is_refused(table, fields):
    answer = await propose(table, "trigger", **{"name": "Water", "emotion": "Fear 3", **fields})
    assert answer.refused
    assert not (await table.sheet("Maren")).proposals


async def test_a_complex_trauma_needs_others_first(table):
    assert (await table.gm.tries("unbound trauma propose", type="complex", character="Maren")).refused


async def test_an_example_fills_the_form(table):
    assert len(await table.gm.completes("unbound trauma propose", "example", type="trigger")) == 3
    form = await table.gm.does("unbound trauma propose", type="trigger", character="Maren", example="deep")
    assert "Fear 4" in prefilled(form)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_every_example_is_a_sound_trauma(example):
    sheet = Sheet(Stats(10, 10), traumas=(Trauma("Grief", "acute"),))
    trauma = read_form(sheet, example.type, {**example.typed, "parts": "grief"})
    assert (trauma.emotion, trauma.level) == (example.emotion or (None, 1))


async def test_a_refused_form_comes_back_as_it_was_typed(table):
    refused = await propose(table, "trigger", name="Water", notes="The ferry sank.", emotion="Dread 3")
    form = await table.gm.clicks(refused, "Back to the form")
    assert prefilled(form) == ["Water", "The ferry sank.", "Dread 3", None, None]
    await submit(table.gm, form, name="Water", emotion="Fear 3")
    assert (await table.sheet("Maren")).proposals


async def test_a_refused_forms_notes_outlive_a_restart(table):
    refused = await propose(table, "trigger", name="Water", notes="The ferry sank.", emotion="Dread 3")
    await table.restart()
    assert (await table.gm.clicks(refused, "Back to the form")).refused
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
    form = {"name": "Water", "emotion": "fear 2", "force": "both", "care": typed}
    trauma = read_form(Sheet(Stats(10, 10)), "trigger", form)
    assert (trauma.treatment, trauma.resistible, trauma.extreme) == (Treatment(*terms), True, True)
