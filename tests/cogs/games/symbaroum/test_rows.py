"""Choosing the rows of the Trauma table, and giving them other words."""

import json

import pytest

from cogs.core.ui.markdown import escape
from data.formats.importing import read_campaign
from rules.games.symbaroum.events import TraumaGained
from rules.games.symbaroum.sheet import ActiveReaction
from rules.games.symbaroum.tables import CONDITIONS, REACTIONS, Condition, Reaction
from rules.model.campaign import OwnRow
from rules.refusal import Refusal
from tests.support.downloads import exported, exported_json
from tests.support.refusals import saying
from tests.support.screens import use


async def traumatise(table, reaction=2, condition=5, amount="7"):
    """Bring Karla to her Threshold. The default dice give Rabbit and Susceptible."""
    return await table.gm.does("symbaroum despair", amount=amount, who="Karla", faces=[reaction, condition])


async def choose(table, **rows):
    answer = await table.gm.does("symbaroum choose", character="Karla", **rows)
    await table.env.settle()
    return answer


async def effects(table):
    sheet = await table.sheet("Karla")
    return {active.reaction: active.turns for active in sheet.reactions}, sheet.conditions


async def refusal(table, command, **options):
    await table.gm.is_refused(f"symbaroum {command}", **options)
    return table.refusal.message


async def test_chosen_rows_leave_the_sheet_as_if_they_had_been_rolled(table):
    await traumatise(table, 3, 1)
    rolled = await table.sheet("Karla")
    await table.gm.does("undo")
    await traumatise(table)
    await choose(table, reaction="dive", condition="tunnel")
    assert await table.sheet("Karla") == rolled


async def test_a_choice_rewrites_the_card_and_an_undo_puts_it_back(table, snapshot):
    call = await table.gm.does("symbaroum call", degree="hard", who="Bartolom")
    await table.players[0].clicks(call, "Roll", faces=[13, 6, 2, 5])
    before, sheet = call.card.screen, await table.sheet("Bartolom")
    answer = await table.gm.does("symbaroum choose", character="Bartolom", reaction="Dive")
    why = await table.players[0].clicks(call, "Why?")
    assert "\n===\n".join([call.card.screen, answer.screen, why.screen]) == snapshot
    await table.gm.does("undo")
    await table.env.settle()
    assert (call.card.screen, await table.sheet("Bartolom")) == (before, sheet)


async def test_a_turn_that_repeats_the_roll_tells_of_the_choice_too(table, snapshot):
    call = await table.gm.does("symbaroum call", degree="hard", who="Bartolom")
    turn = await table.gm.does("turn", faces=[13, 6, 2, 5])
    await table.gm.does("symbaroum choose", character="Bartolom", reaction="Shake")
    await table.gm.does("symbaroum choose", character="Bartolom", condition="Enfeebled")
    await table.env.settle()
    assert (await table.sheet("Bartolom")).conditions == (Condition.ENFEEBLED,)
    assert all("Enfeebled" in answer.card.text for answer in (call, turn))
    assert f"{call.card.screen}\n===\n{turn.card.screen}" == snapshot


async def test_a_second_choice_builds_on_the_first(table):
    card = (await traumatise(table)).card
    await choose(table, reaction="Dive")
    await use(table.gm, "gm", "Choose a Reaction or Condition", {"Character": "Karla", "Condition": "Enfeebled"})
    assert await effects(table) == ({Reaction.DIVE: 2}, (Condition.ENFEEBLED,))
    assert (await table.events(TraumaGained))[0].chosen == ("condition", "reaction")
    assert [row for row in (*REACTIONS, *CONDITIONS) if row in card.text] == ["Dive", "Enfeebled"]


async def test_a_chosen_reaction_has_the_time_that_the_rolled_one_had_left(table):
    await traumatise(table, 3)
    await table.gm.does("turn")
    await choose(table, reaction="Balk")
    assert (await table.sheet("Karla")).reactions == (ActiveReaction(Reaction.BALK, 1),)


@pytest.mark.parametrize(("face", "kept"), [(2, {Reaction.RABBIT: None}), (3, {Reaction.DIVE: 1})])
async def test_what_an_earlier_trauma_left_stays(table, face, kept):
    await table.gm.does("campaign settings", setting="trauma", value="every")
    await traumatise(table, face)
    await table.gm.does("turn")
    await traumatise(table, face, amount="1")
    await choose(table, reaction="Balk", condition="Befuddled")
    assert await effects(table) == (kept | {Reaction.BALK: 2}, (Condition.SUSCEPTIBLE, Condition.BEFUDDLED))


async def test_a_choice_in_a_secret_roll_is_secret(table):
    await table.gm.does("symbaroum call", degree="hard", who="Bartolom", secret=True, faces=[13, 6, 2, 5])
    posted = [message.id for message in table.public_messages()]
    assert (await table.gm.does("symbaroum choose", character="Bartolom", reaction="Dive")).private
    assert [message.id for message in table.public_messages()] == posted


async def test_only_a_row_that_is_in_force_can_be_replaced_and_only_by_name(table):
    async def refused(**rows):
        return await refusal(table, "choose", character="Karla", **rows)

    await traumatise(table)
    await table.gm.does("undo")
    assert await refused(reaction="Dive") == saying("has no recent result")
    await traumatise(table)
    assert await refused() == saying("Choose a `reaction`, a")
    assert await refused(reaction="3") == saying("Try {suggestions}.")
    assert await refused(reaction="Rabbit") == saying("That is the result")
    await table.gm.does("scene end")
    assert await refused(reaction="Dive") == saying("The Reaction of their")
    assert await refused(condition="Befuddled") == saying("The Condition of their")


async def test_a_roll_that_was_taken_back_has_no_row_and_undoing_a_call_takes_its_choice_too(table):
    call, fresh = await table.gm.does("symbaroum call", degree="hard", who="Bartolom"), await table.sheet("Bartolom")
    number = (await table.campaign()).entries
    await table.players[0].clicks(call, "Roll", faces=[13, 6, 2, 5])
    await table.gm.does("undo", entry=f"{number + 1}: Bartolom")
    assert await refusal(table, "choose", character="Bartolom", reaction="Dive") == saying("has no recent result")
    await table.players[0].does("symbaroum check", faces=[13, 6, 2, 5])
    await table.gm.does("symbaroum choose", character="Bartolom", reaction="Dive")
    await table.gm.does("undo", entry=str(number))
    assert await table.sheet("Bartolom") == fresh


async def test_the_recap_and_the_exported_texts_use_own_names(table):
    await traumatise(table)
    await choose(table, reaction="Dive")
    await table.gm.does("symbaroum reword", row="Dive", name="Bolt")
    text = (await table.gm.does("recap")).text
    assert [row for row in ("Rabbit", "Dive", "Bolt") if row in text] == ["Bolt"]
    assert b"chose Bolt" in await exported(table.gm, format="markdown")
    assert b"chose Bolt" in await exported(table.players[1], "privacy export")


@pytest.mark.parametrize("face", [1, 4])
async def test_own_words_replace_the_stock_names_everywhere(table, face):
    gm, karla, stock = table.gm, table.players[1], (*REACTIONS, *CONDITIONS)
    for number, row in enumerate(stock):
        await gm.does("symbaroum reword", row=row, name=f"Own{number}x", text=f"Text{number}x")
    board = (await gm.does("party pin")).card
    card = await traumatise(table, face, face)
    await table.env.settle()
    with_text = [card.text, (await karla.does("sheet")).text]
    by_name = [board.text, (await gm.does("gm")).text, (await karla.does("log", character="Karla")).text]
    table.roll_freely()
    others = [(await gm.does("turn")).text, *await gm.completes("symbaroum choose", "reaction")]
    for attribute, kind in (("discreet", "active"), ("quick", "defense"), ("resolute", "resist")):
        tested = await karla.does("symbaroum test", attribute=attribute, kind=kind)
        others += [tested.text, (await karla.clicks(tested, "Why?")).text]
    others += [(await gm.does("symbaroum edit", character="Karla", clear="trauma")).text, (await gm.does("undo")).text]
    others += [(await karla.does("help", topic=topic)).text for topic in ("Reactions", "Conditions", "Disfavor")]
    for number in (face - 1, face + 5):
        assert all(f"Own{number}x" in text for text in with_text + by_name)
        assert all(f"Text{number}x" in text for text in with_text)
        assert f"Text{number}x" in (await karla.does("help", topic=f"Own{number}x")).text
    assert not [(row, text) for text in with_text + by_name + others for row in stock if row in text]


async def test_wording_of_own_words(table, snapshot):
    shown = [await table.gm.does("symbaroum reword", row="Dive", name="Bolt", text="They drop everything and run.")]
    shown += [await table.gm.does("symbaroum reword", row="Susceptible", name="Hollow"), await traumatise(table, 3)]
    shown += [await table.gm.does("symbaroum reword", row="bolt", reset=True)]
    assert "\n===\n".join(answer.screen for answer in shown) == snapshot


async def test_rewording_keeps_what_is_left_out_and_is_reset_and_undone(table):
    card = (await traumatise(table)).card
    await use(table.gm, "gm", "Reword a Reaction or Condition", {"Reaction or Condition": "Rabbit", "Name": "Freeze"})
    await table.gm.does("symbaroum reword", row="Freeze", text="Not a muscle.")
    await table.gm.does("symbaroum reword", row="Rabbit", reset=True)
    assert (await table.campaign()).setup.rows == ()
    await table.gm.does("undo")
    await table.env.settle()
    assert (await table.campaign()).setup.rows == (OwnRow("Rabbit", "Freeze", "Not a muscle."),)
    assert "Freeze" in card.text


async def test_two_rows_never_share_a_name(table):
    await table.gm.does("symbaroum reword", row="Rabbit", name="Freeze")
    for name in ("freeze", "Rabbit", "Befuddled"):
        assert await refusal(table, "reword", row="Dive", name=name) == saying("is the name of")


async def test_own_words_stay_text(table):
    typed = "@everyone **x** {name} /undo"
    shown = [await table.gm.does("symbaroum reword", row="Rabbit", name=typed, text=typed), await traumatise(table)]
    shown += [await table.gm.does("party show"), await table.gm.does("help", topic="Reactions")]
    assert all(escape(typed) in answer.raw and "**x**" not in answer.raw for answer in shown)


async def test_own_words_belong_to_one_campaign_and_go_with_its_export(table):
    await table.gm.does("symbaroum reword", row="Rabbit", name="Freeze", text="Not a muscle.")
    copy, fresh = (table.gm.at(table.guild.create_text_channel(name)) for name in ("copy", "fresh"))
    await copy.does("campaign import", file=("c.json", await exported(table.gm)), name="Copy")
    await fresh.does("campaign create", name="Fresh", ruleset="symbaroum")
    assert (await table.campaign(copy.channel)).setup.rows == (await table.campaign()).setup.rows
    assert "Freeze" not in (await fresh.does("help", topic="Reactions")).text


@pytest.mark.parametrize(
    "rows",
    [
        [{"key": "Sneeze"}],
        [{"key": "Dive"}, {"key": "Dive"}],
        [{"key": "Dive", "name": "Balk"}],
        [{"key": "Dive", "name": "Run"}, {"key": "Balk", "name": "run"}],
    ],
)
async def test_a_file_is_held_to_the_same_rules(table, rows):
    body = json.dumps(await exported_json(table.gm) | {"rows": rows}).encode()
    with pytest.raises(Refusal) as refused:
        read_campaign({"symbaroum": (await table.campaign()).ruleset}, body)
    assert refused.value.values["place"].startswith("rows[")
