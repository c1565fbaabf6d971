"""What still counts after an undo, a correction, a choice or a Valiant Action, on cards and in the log."""

import pytest
from msgspec.structs import replace

from cogs.core.text_exports import write_markdown_log
from cogs.games.symbaroum.renderer import SymbaroumRenderer
from rules.actions import corrections
from rules.model.events import CheckRolled, Undone
from rules.model.standing import mark_replaced
from rules.model.transaction import Transaction
from tests.cogs.common.test_corrections import correct, despair, state
from tests.cogs.core.delivery.helpers import buttons, press
from tests.cogs.games.worldsaga import steps
from tests.support.invariants import assert_cards_are_current
from tests.support.refusals import saying


async def log_of(user, number):
    """One entry of the log's first page."""
    page = (await user.does("log")).text
    return page.partition(f"#{number} `")[2].partition("\n\n")[0].partition("\n")[2]


async def owed_on(world, name):
    return [owed.call for owed in (await world.character(name)).owed]


@pytest.fixture
async def mind_save(world):
    """Call #4, which the GM rolled in #5. That brought Tobiah a Mind Save, which he failed in #6."""
    party = [{"name": name, "fellowship": 8, "spirit": 10} for name in ("Tobiah", "Maren")]
    await world.start("unbound", *party)
    world.call = await world.gm.does("unbound call", dc=18, emotion="fear", steps=20)
    world.follow_up = await press(world.gm, world.call, "rest", 5, 20)
    world.roll_freely()
    await press(world.players[0], world.follow_up, "roll", 2)
    yield world
    await assert_cards_are_current(world)


async def test_an_undone_roll_and_its_follow_up_are_marked_everywhere(mind_save, snapshot):
    world = mind_save
    await world.gm.does("undo", entry="#5: Tobiah")
    await world.bot.services.redraws.wait()
    entries = [await log_of(world.gm, number) for number in (5, 6, 7)]
    assert ["No longer counts, since #7" in text for text in entries] == [True, True, False]
    assert entries[0].index("Maren") < entries[0].index("No longer counts") < entries[0].rindex("Tobiah")
    assert [world.call.card.screen, world.follow_up.card.screen] == snapshot


async def test_a_corrections_new_roll_bears_no_mark(mind_save):
    await correct(mind_save, 4, dc=17)
    assert "counts" not in await log_of(mind_save.gm, 7)
    assert "No longer counts, since #7" in await log_of(mind_save.gm, 6)


async def test_undoing_the_undo_of_a_roll_lifts_the_marks(mind_save):
    await mind_save.gm.does("undo", entry="#5: Tobiah")
    await mind_save.gm.does("undo", entry="7")
    assert "counts" not in await log_of(mind_save.gm, 5)


async def test_a_plain_undo_goes_further_back_than_an_undone_roll(mind_save):
    await mind_save.gm.does("undo", entry="#5: Tobiah")
    await mind_save.gm.does("undo")
    assert await mind_save.events(Undone) == [Undone(5, None, (6, 7))]
    assert (await owed_on(mind_save, "Tobiah"), await owed_on(mind_save, "Maren")) == ([4], [4])
    await mind_save.gm.does("undo")
    assert await owed_on(mind_save, "Tobiah") == []


async def test_a_plain_undo_reaches_what_came_just_before_an_undone_roll(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    await press(table.players[1], call, "roll", 11, 3)
    await table.gm.does("undo", entry="#7: Karla")
    assert (await table.gm.tries("undo", entry="7")).problem == saying("already been undone")
    await table.gm.does("undo")
    assert (await despair(table, "Karla"), await owed_on(table, "Karla")) == (0, [5])
    await table.gm.does("undo")
    assert await owed_on(table, "Karla") == []


async def test_the_export_marks_a_trauma_that_a_choice_replaced(table):
    await table.players[0].does("symbaroum check", degree="normal", faces=[20, 6, 1, 1])
    await table.gm.does("symbaroum choose", character="Bartolom", reaction="Scream")
    (log,) = write_markdown_log(table.store.path, await table.campaign(), SymbaroumRenderer(), 10**6)
    counts, _mark, replaced = log.decode().partition("**#6**")[0].partition("No longer counts, since #6")
    assert ("fails" in counts, "Trauma" in counts, "Trauma" in replaced) == (True, False, True)
    assert "No longer counts, since #6" in await log_of(table.players[1], 5)


async def roll_all(world, command, *faces):
    """Roll what is owed. A turn first asks, as someone could be lost."""
    if command == "turn":
        return await world.gm.clicks(await world.gm.does(command), "Roll for them", faces=faces)
    return await world.gm.does(command, faces=faces)


@pytest.fixture
async def two_calls(table):
    """#5 and #6 ask Karla and Orlan."""
    table.calls = [
        await table.gm.does("symbaroum call", degree=degree, who="Karla, Orlan") for degree in ("normal", "hard")
    ]
    yield table
    await assert_cards_are_current(table)


@pytest.mark.parametrize("command", ["call roll", "turn"])
async def test_one_characters_rolls_on_two_calls_are_undone(two_calls, command):
    world = two_calls
    card = await roll_all(world, command, 20, 2, 20, 5, 1, 1, 20, 2, 1)
    assert any(label.startswith("#7: Karla") for label in await world.gm.completes("undo", "entry"))
    await world.gm.does("undo", entry="#7: Karla")
    assert (await world.sheet("Karla")).despair == 0
    assert (await owed_on(world, "Karla"), await despair(world, "Orlan")) == ([5, 6], 2)
    await world.bot.services.redraws.wait()
    assert "Trauma" in card.text
    assert "Trauma" not in card.card.text + world.calls[1].card.text
    await world.gm.does("undo")
    assert (await owed_on(world, "Orlan"), await despair(world, "Orlan")) == ([5, 6], 0)


@pytest.mark.parametrize("command", ["call roll", "turn"])
async def test_one_of_two_calls_that_were_rolled_together_is_corrected(two_calls, command):
    await roll_all(two_calls, command, 11, 1, 20, 2, 1, 1)
    await correct(two_calls, 5, modifier=1)
    assert (await despair(two_calls, "Karla"), await owed_on(two_calls, "Karla")) == (2, [])
    await correct(two_calls, 5, modifier=0)
    assert await despair(two_calls, "Karla") == 3


async def test_rolls_made_before_a_turn_stand_under_their_own_titles(two_calls, snapshot):
    await two_calls.gm.does("call excuse", who="Orlan")
    await two_calls.gm.does("dismay apply", level=1, who="Orlan")
    turn = await roll_all(two_calls, "turn", 1, 20, 1, 1)
    assert [turn.screen, await log_of(two_calls.gm, 9)] == snapshot


async def test_each_suggestion_of_undo_works(two_calls):
    world = two_calls
    await world.gm.does("call roll", faces=[11, 1, 20, 2, 1, 1])
    await world.gm.does("symbaroum despair", amount="1", who="Karla")
    values = [choice["value"] for choice in await world.gm.member.autocomplete(world.channel, "undo", "entry", "")]
    assert values == ["8", "#7: Orlan", "2"]
    for value in values:
        await world.gm.does("undo", entry=value)
        await world.gm.does("undo", entry=str((await world.campaign()).entries))


async def test_changes_that_no_roll_reads_block_no_correction(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await press(table.players[1], call, "roll", 11, 3)
    await table.gm.does("symbaroum call", degree="hard")
    await table.players[1].does("away")
    await table.gm.does("character note", who="Karla", name="Bleeding")
    await correct(table, 5, modifier=1)
    karla = await table.character("Karla")
    assert (karla.sheet.temporary, karla.away, len(karla.notes), await owed_on(table, "Karla")) == (0, True, 1, [7])


async def test_a_correction_pings_those_whose_result_changed(table):
    await table.gm.does("symbaroum despair", amount="3", who="Karla, Orlan")
    call = await table.gm.does("symbaroum call", degree="normal")
    await press(table.gm, call, "rest", 1, 11, 5, 1, 1, 20, 5, 1, 1)
    answer = await correct(table, modifier=1)
    pinged = {user.id for shown in answer.public for user in shown.message.mentions}
    assert pinged == {table.players[1].id}
    assert f"/{call.card.id})" in answer.raw


async def test_an_undo_does_not_end_a_pause(table):
    aside = await table.thread("cellar")
    await table.gm.at(aside).does("party split", who="Karla")
    await table.players[1].at(aside).does("pause")
    assert (await table.gm.tries("undo", entry="5")).problem == saying("while play is paused")
    await table.gm.at(aside).does("scene resume")
    await table.gm.does("undo", entry="5")


async def test_a_valiant_reroll_of_a_real_die_waits_for_the_new_one(world):
    await world.start("worldsaga", {"name": "Maren", "resolve": 14, "courage": 8})
    maren = world.players[0]
    card = (await maren.does("worldsaga test", rolled="19")).card
    await steps.press(maren, card, "reroll")
    assert ("real dice" in card.text, {"roll", "dice"} <= buttons(card).keys()) == (False, True)
    await maren.fills(await press(maren, card, "dice"), {"d20": "2"})
    assert ("passes · 2" in card.text, card.text.count("real dice"), "fails" in card.text) == (True, 1, False)
    assert "No longer counts, since #4" in await log_of(maren, 3)
    await assert_cards_are_current(world)


async def test_a_card_that_repeats_a_roll_follows_a_valiant_action(world):
    await world.start("worldsaga", {"name": "Maren", "resolve": 14, "courage": 8})
    await world.gm.does("worldsaga call")
    repeated = await world.gm.does("call roll", faces=[16])
    await world.players[0].does("worldsaga valiant", action="lower")
    await world.bot.services.redraws.wait()
    assert ("fails" in repeated.card.text, "Valiant pass" in repeated.card.text) == (False, True)


@pytest.mark.parametrize("called", [False, True])
async def test_a_roll_is_made_again_as_another_check_twice_over(table, called):
    if called:
        await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await table.players[1].does("symbaroum check", degree="normal", faces=[12, 3])
    before = await state(table)
    for modifier, points in [(1, 3), (2, 0)]:
        campaign, journal = await table.campaign(), table.store.journal
        history = await journal.history(campaign, await journal.with_snapshots(campaign, 5))
        karla, tx = await table.character("Karla"), Transaction(campaign, table.dice, table.channel.id)
        (roll,) = history.rolls(karla.id)
        corrections.roll_again(tx, history, karla, roll, replace(roll.check, modifier=modifier), roll.dice)
        await table.store.save(tx, tx.entry("Push"))
        assert await despair(table, "Karla") == points
    entries = mark_replaced(campaign.ruleset, await journal.call(await table.campaign(), 5))
    rolls = [fact.event for entry in entries for fact in entry.standing if isinstance(fact.event, CheckRolled)]
    assert [roll.check.modifier for roll in rolls] == [2]
    await table.gm.does("undo")
    await table.gm.does("undo")
    assert await state(table) == before
