"""The /dismay commands that apply, move and lift auras."""

import pytest

from rules.games.symbaroum import events
from rules.games.symbaroum.sheet import DespairTest, DismayTest
from rules.model.campaign import PARTY
from rules.model.events import RangeChanged, TurnBegan
from tests.support.refusals import saying

EVERYONE = {"Bartolom", "Karla", "Orlan"}


async def scene(table):
    return (await table.campaign()).scenes[PARTY]


async def ranges(table):
    """The names of those whom each aura reaches."""
    members = (await table.campaign()).members(PARTY)
    return {aura.name: {c.name for c in members if aura.reaches(c.id)} for aura in (await scene(table)).sources}


async def owed(table):
    """The one check that each character owes, if any."""
    return {c.name: c.owed[0].check for c in (await table.campaign()).members(PARTY) if c.owed}


async def test_an_aura_asks_everyone_in_range_for_a_test(table):
    await table.gm.does("dismay apply", level=2, creature="Ghoul", who="Karla, Orlan")
    assert await owed(table) == dict.fromkeys(("Karla", "Orlan"), DismayTest(2, "Ghoul"))


async def test_naming_an_aura_again_keeps_its_range(table):
    await table.gm.does("dismay apply", level=2, creature="Troll")
    await table.gm.does("dismay range", who="Bartolom, Orlan")
    await table.gm.does("dismay apply", level=3, creature="troll")
    assert await ranges(table) == {"Troll": {"Bartolom", "Orlan"}}
    assert await owed(table) == dict.fromkeys(("Bartolom", "Orlan"), DismayTest(3, "Troll"))


async def test_a_weakened_aura_moves_its_tests_to_the_new_card(table):
    await table.gm.does("dismay apply", level=3, creature="Troll", who="Karla")
    await table.gm.does("dismay apply", level=1, creature="Troll")
    assert await owed(table) == {"Karla": DismayTest(1, "Troll")}


async def test_widening_an_aura_asks_no_question(table):
    await table.gm.does("dismay apply", level=1, creature="Ghoul", who="Karla")
    await table.gm.does("dismay apply", level=1, creature="Ghoul", who="Karla, Orlan")
    assert await ranges(table) == {"Ghoul": {"Karla", "Orlan"}}


async def ask_about_a_second(table, **options):
    await table.gm.does("dismay apply", level=1, who="Karla", **options)
    before = await table.dump()
    options.pop("hidden", None)
    question = await table.gm.does("dismay apply", level=1, who="Orlan", **options)
    assert question.private
    assert await table.dump() == before
    return question


@pytest.mark.parametrize(("options", "name"), [({"creature": "Ghoul"}, "Ghoul"), ({}, "Dismay I")])
async def test_the_same_name_on_others_can_be_a_second_creature(table, options, name):
    await table.gm.clicks(await ask_about_a_second(table, **options), "A second one")
    assert await ranges(table) == {name: {"Karla"}, f"{name} (2)": {"Orlan"}}
    assert set(await owed(table)) == {"Karla", "Orlan"}


async def test_the_same_name_on_others_can_be_a_change(table):
    await table.gm.clicks(await ask_about_a_second(table, creature="Ghoul"), "Change the first")
    assert await ranges(table) == {"Ghoul": {"Orlan"}}
    assert set(await owed(table)) == {"Orlan"}
    assert [event.within for event in await table.events(RangeChanged, of="Karla")] == [False]


@pytest.mark.parametrize(
    ("answer", "names"), [("The Baron", ["The Baron"]), ("A new one: the bar", ["The Baron", "the bar"])]
)
async def test_the_first_letters_of_a_creature_in_the_scene_are_asked_about(table, answer, names):
    await table.gm.does("dismay apply", level=1, creature="The Baron", hidden=True)
    question = await table.gm.does("dismay apply", level=2, creature="the bar")
    assert question.private
    await table.gm.clicks(question, answer)
    assert list(await ranges(table)) == names


async def test_a_second_creature_with_the_longest_name_still_fits(table):
    await table.gm.clicks(await ask_about_a_second(table, creature="G" * 50), "A second one")
    assert [len(name) for name in await ranges(table)] == [50, 50]


async def test_the_second_of_a_hidden_creature_is_hidden_for_good(table):
    await table.gm.clicks(await ask_about_a_second(table, creature="Kesi", hidden=True), "A second one")
    await table.gm.does("dismay lift")
    assert "Kesi" not in (await table.players[2].does("log")).raw
    assert not any("Kesi" in str(embed.to_dict()) for message in table.public_messages() for embed in message.embeds)


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ({"level": 2, "creature": "Necromage"}, {"level": 1, "creature": "Wraith"}),
        ({"level": 2, "creature": "Necromage"}, {"level": 2, "creature": "Wraith"}),
        ({"level": 3}, {"level": 1}),
    ],
)
async def test_an_aura_that_is_no_stronger_leaves_tests_on_the_first_card(table, first, later):
    call = await table.gm.does("dismay apply", **first)
    before = (await table.character("Karla")).owed
    await table.gm.does("dismay apply", who="Karla, Orlan", **later)
    assert (await table.character("Karla")).owed == before
    assert await table.events(of="Karla") == [events.AlreadyOwed()]
    await table.players[1].clicks(call, "Roll", faces=[1])
    assert [event.level for event in await table.events(events.FearTestRolled)] == [first["level"]]


async def test_coming_into_range_of_a_weaker_aura_leaves_the_test_too(table):
    await table.gm.does("dismay apply", level=1, creature="Rat", who="Orlan")
    await table.gm.does("dismay apply", level=2, creature="Ghoul", who="Karla")
    before = (await table.character("Karla")).owed
    await table.gm.does("dismay range", creature="Rat", who="everyone")
    assert (await table.character("Karla")).owed == before


async def test_a_stronger_aura_takes_over_the_test(table):
    await table.gm.does("dismay apply", level=1, creature="Wisp", who="Karla")
    await table.gm.does("dismay apply", level=3, creature="Wraith", who="Karla")
    assert [o.check for o in (await table.character("Karla")).owed] == [DismayTest(3, "Wraith")]


async def test_whoever_has_tested_meets_a_further_aura_next_turn(table):
    call = await table.gm.does("dismay apply", level=1, creature="Wisp", who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[1])
    await table.gm.does("dismay apply", level=2, creature="Shade", who="Karla")
    assert await table.events(of="Karla") == [events.AlreadyTested()]


async def test_an_aura_that_arrives_when_none_is_present_begins_a_new_turn(table):
    call = await table.gm.does("dismay apply", level=2, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[20])
    await table.gm.does("dismay lift")
    await table.gm.does("dismay apply", level=3)
    assert await table.events(TurnBegan) == [TurnBegan(2)]
    assert set(await owed(table)) == EVERYONE
    assert (await table.sheet("Karla")).dread == 4


async def test_the_first_aura_of_a_scene_is_in_turn_one_and_rolls_nothing_that_is_owed(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    await table.gm.does("dismay apply", level=1)
    assert (await scene(table)).turn == 1
    assert (await owed(table))["Karla"] == DespairTest("hard")


@pytest.mark.parametrize(("creature", "hidden"), [("troll king", True), ("Troll", False)])
async def test_only_the_same_creature_stays_hidden(table, creature, hidden):
    await table.gm.does("dismay apply", level=1, creature="Troll King", hidden=True)
    await table.gm.does("dismay lift")
    answer = await table.gm.does("dismay apply", level=1, creature=creature)
    if not hidden:
        await table.gm.clicks(answer, "A new one: Troll")
    assert [aura.hidden for aura in (await scene(table)).sources] == [hidden]


@pytest.mark.parametrize(
    ("who", "reached"), [("everyone", EVERYONE), ("Karla, @Everyone", EVERYONE), (" Nobody", set()), ("orl", {"Orlan"})]
)
async def test_range_takes_names_everyone_and_nobody(table, who, reached):
    await table.gm.does("dismay apply", level=1, creature="Rat", who="Karla")
    await table.gm.does("dismay range", who=who)
    assert await ranges(table) == {"Rat": reached}
    assert set(await owed(table)) == reached


async def test_a_character_called_nobody_is_still_meant(table):
    await table.players[3].does("symbaroum create", name="Nobody", resolute=10, cunning=10)
    await table.gm.does("dismay apply", level=1, creature="Rat", who="nobody")
    assert await ranges(table) == {"Rat": {"Nobody"}}


@pytest.mark.parametrize(
    ("applied", "ranged", "reached"),
    [(None, None, True), ("Karla", None, False), ("Karla", "everyone", True), (None, "nobody", False)],
)
async def test_late_arrivals_are_in_range_only_of_an_aura_on_everyone(table, applied, ranged, reached):
    await table.gm.does("dismay apply", level=1, creature="Rat", **({"who": applied} if applied else {}))
    if ranged:
        await table.gm.does("dismay range", who=ranged)
    await table.players[3].does("symbaroum create", name="Late", resolute=10, cunning=10)
    assert ("Late" in (await ranges(table))["Rat"]) == reached


async def test_range_needs_to_know_which_aura(table):
    assert (await table.gm.tries("dismay range", who="Karla")).problem == saying("There is no aura")
    await table.gm.does("dismay apply", level=1, creature="Rat")
    await table.gm.does("dismay apply", level=1, creature="Bat")
    assert (await table.gm.tries("dismay range", who="Karla")).problem == saying("There are several auras")


async def test_the_dread_die_steps_down_after_the_aura_is_lifted(table):
    call = await table.gm.does("dismay apply", level=3, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[15])
    await table.gm.does("dismay lift")
    dice = []
    for _ in range(3):
        await table.gm.does("turn")
        dice.append((await table.sheet("Karla")).dread)
    assert dice == [6, 4, 0]


async def test_a_test_is_rolled_against_the_aura_that_remains(table):
    await table.gm.does("dismay apply", level=1, creature="Rat")
    call = await table.gm.does("dismay apply", level=3, creature="Dragon", who="Karla")
    await table.gm.does("dismay lift", creature="Dragon")
    await table.players[1].clicks(call, "Roll", faces=[8])
    assert [(event.level, event.passed) for event in await table.events(events.FearTestRolled)] == [(1, True)]


async def test_creatures_met_before_are_suggested_to_the_gm_alone(table):
    await table.gm.does("dismay apply", level=3, creature="Wraith")
    await table.gm.does("dismay lift")
    assert await table.gm.completes("dismay apply", "creature", "wr") == ["Wraith ‹Dismay III›"]
    assert await table.players[0].completes("dismay apply", "creature") == []


async def test_everyone_and_nobody_are_suggested_with_the_names(table):
    assert await table.gm.completes("dismay range", "who") == ["everyone", "nobody", "Bartolom", "Karla", "Orlan"]


async def test_a_hidden_creature_can_be_revealed_after_it_has_gone(table):
    call = await table.gm.does("dismay apply", level=1, creature="Kesi", hidden=True)
    await table.gm.does("dismay lift")
    assert "Kesi" not in call.text
    assert "Kesi" in (await table.gm.does("dismay reveal", creature="ke")).card.text
    assert (await table.gm.tries("dismay reveal", creature="Kesi")).problem == saying("Nothing is hidden")


async def test_the_warning_names_the_deadly_aura_when_a_mild_one_is_added(table):
    assert "This aura is deadly" in (await table.gm.does("dismay apply", level=3, creature="Dragon")).text
    assert "The aura of Dragon is deadly" in (await table.gm.does("dismay apply", level=1, creature="Rat")).text


async def test_a_reaction_gained_as_the_turn_closes_ends_with_the_new_turn(table):
    await table.gm.does("symbaroum edit", character="Bartolom", temporary=4)
    await table.gm.does("symbaroum call", degree="hard", who="Bartolom")
    turn = await table.gm.does("turn", faces=[19, 2, 5, 1])
    assert "Blackout until the end of this turn" in turn.text
    assert "next turn" not in turn.text
