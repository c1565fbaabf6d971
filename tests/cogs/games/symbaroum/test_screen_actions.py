"""Symbaroum played from /gm, /frighten and /sheet."""

import pytest

from cogs.games.symbaroum.help import HELP
from cogs.games.symbaroum.terms import level_name
from rules.games.symbaroum import events
from rules.games.symbaroum.sheet import DespairTest, DismayTest
from rules.games.symbaroum.tables import DEGREES
from rules.model.campaign import PARTY
from tests.support.screens import pick, use


async def auras(table):
    return (await table.campaign()).scenes[PARTY].sources


async def test_the_gm_calls_a_despair_test(table):
    await use(table.gm, "gm", "Call a Despair test", {"Degree": "Hard", "Who": ["Karla"], "Modifier": "-1"})
    assert [owed.check for owed in (await table.character("Karla")).owed] == [DespairTest("hard", -1)]


async def test_the_gm_adds_moves_reveals_and_lifts_an_aura(table):
    await use(
        table.gm, "gm", "Add or change an aura", {"Level of Dismay": "Dismay I ", "Creature": "Kesi", "Hidden": "Yes"}
    )
    ranges = await pick(table.gm, await table.gm.does("gm"), "Change who is in range of Kesi")
    for name in ("Bartolom", "Karla", "Orlan"):
        await table.gm.clicks(ranges, f"Take {name} out")
    assert "nobody in range" in ranges.card.text
    await table.gm.clicks(ranges, "Bring Karla in")
    (aura,) = await auras(table)
    assert [c.name for c in (await table.campaign()).characters.values() if aura.reaches(c.id)] == ["Karla"]
    assert aura.hidden
    await pick(table.gm, await table.gm.does("gm"), "Reveal Kesi")
    assert not (await auras(table))[0].hidden
    await pick(table.gm, await table.gm.does("gm"), "Lift the aura: Kesi")
    assert not await auras(table)


async def test_the_gm_inflicts_heals_and_corrects(table):
    await use(table.gm, "gm", "Inflict Despair", {"Amount": "1d6", "Who": ["Karla"]}, [5])
    await use(table.gm, "gm", "Heal Despair", {"Amount": "2"})
    await use(table.gm, "gm", "Correct a sheet", {"Character": "Karla", "Permanent Despair": "1"})
    sheet = await table.sheet("Karla")
    assert (sheet.temporary, sheet.permanent) == (3, 1)


async def test_a_player_makes_tests_up_to_the_final_action(table):
    orlan = table.players[2]
    await use(
        orlan, "sheet", "Make a test", {"Attribute to test": "Quick", "Kind of test": "Defense", "Real dice": "4"}
    )
    assert [(event.kind, event.faces) for event in await table.events(events.AttributeTested)] == [("defense", (4,))]
    await use(orlan, "sheet", "Test against Despair", {"Degree": "Normal"}, [20, 4])
    await table.gm.does("symbaroum despair", amount="6", who="Orlan")
    await use(orlan, "sheet", "Take the final action", {"Attribute to test": "Strong"}, [1])
    assert not (await table.sheet("Orlan")).final_action


@pytest.mark.parametrize(
    ("threat", "check"),
    list(
        zip(
            HELP.sample_threats,
            (DismayTest(2, "Blight Beast"), DespairTest("hard", threat="Hanging grove"), DismayTest(3, "Wraith")),
            strict=True,
        )
    ),
)
async def test_each_sample_threat_can_be_unleashed(table, threat, check):
    await table.gm.does("symbaroum prepare", **threat)
    call = await table.gm.does("frighten", threat=threat["name"], who="Karla")
    assert [owed.check for owed in (await table.character("Karla")).owed] == [check]
    assert threat["read_aloud"] in call.card.text
    assert (threat["name"] in call.card.text) != threat.get("hidden", False)


async def test_a_hidden_horror_gives_no_name(table):
    await table.gm.does("symbaroum prepare", name="Kesi", degree="hard", hidden=True)
    assert "Kesi" not in (await table.gm.does("frighten", threat="Kesi")).card.text


async def test_a_deadly_threat_warns_the_gm(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=3)
    messages = (await table.gm.does("frighten", threat="Wraith")).messages
    assert sorted((shown.private, "deadly" in shown.text) for shown in messages) == [(False, False), (True, True)]


async def test_a_correction_offers_the_degrees_from_mild_to_worst(table):
    await table.gm.does("symbaroum call", degree="hard")
    degrees = next(iter((await table.gm.does("call correct")).fields.values()))
    assert [option["value"] for option in degrees["options"]] == list(DEGREES)


async def test_the_bestiary_names_a_level_as_the_cards_do(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=2)
    assert f"Wraith · {level_name(2)}" in (await table.gm.does("bestiary")).text
