"""Each kind of action redraws the cards that it changes, and few others."""

import pytest

from data.records.cards import Kind
from tests.cogs.core.delivery.helpers import buttons, check, count_drawings, let_tokens_lapse, press, row
from tests.cogs.games.unbound.helpers import MAREN, propose
from tests.support.invariants import assert_cards_are_current


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("symbaroum check", {"degree": "normal", "character": "Karla", "faces": [1]}),
        ("symbaroum despair", {"amount": "2"}),
        ("symbaroum call", {"degree": "hard"}),
        ("rest", {}),
    ],
)
async def test_an_undo_marks_the_card_and_a_redo_restores_it(table, command, options):
    card = (await table.gm.does(command, **options)).card
    standing = card.text
    notice = (await table.gm.does("undo")).card
    notice_text = notice.text
    assert (card.text != standing, buttons(card)) == (True, {})
    await table.gm.does("undo", entry=str((await table.campaign()).entries))
    assert (card.text, notice.text != notice_text) == (standing, True)
    await assert_cards_are_current(table)


async def test_a_valiant_action_corrects_the_first_card(world):
    await world.start("worldsaga", *world.bot.services.games["worldsaga"].help.sample_party)
    card = (await world.players[0].does("worldsaga test", rolled="15")).card
    failed = card.text
    await world.players[0].does("worldsaga valiant", action="lower")
    assert card.text != failed
    await assert_cards_are_current(world)


async def test_next_turn_leaves_every_card_of_the_turn_that_is_over(table):
    aura = await table.gm.does("dismay apply", level=1, who="Karla")
    await press(table.players[1], aura, "roll", 1)
    call = await table.gm.does("symbaroum call", degree="normal", who="Orlan")
    await press(table.players[2], call, "roll", 1)
    assert "turn" in buttons(aura).keys() & buttons(call).keys()
    await table.gm.does("turn")
    assert "turn" not in buttons(aura) | buttons(call)


async def test_a_settled_call_gains_next_turn_when_an_aura_comes(table):
    call = await table.gm.does("symbaroum call", degree="normal", who="Orlan")
    await press(table.players[2], call, "roll", 1)
    assert "turn" not in buttons(call)
    await table.gm.does("dismay apply", level=1, who="Karla")
    await assert_cards_are_current(table)


async def test_a_pause_takes_the_buttons_away_until_the_scene_resumes(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    pause = (await table.players[0].does("pause")).card
    paused = pause.text
    assert "roll" not in buttons(call)
    await table.gm.does("scene resume")
    assert ("roll" in buttons(call), buttons(pause), pause.text != paused) == (True, {}, True)


async def test_a_rename_reaches_old_cards_and_undo_notices_and_draws_no_others(table, monkeypatch):
    old = await check(table)
    await table.gm.does("symbaroum despair", amount="1", who="Bartolom")
    notice = (await table.gm.does("undo")).card
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    unrelated, drawn = (await table.campaign()).entries, count_drawings(table, monkeypatch)
    await table.players[0].does("character rename", name="Edvin")
    assert "Bartolom" not in old.text + notice.text
    assert unrelated not in drawn
    await assert_cards_are_current(table)


async def test_revealing_a_blind_roll_reaches_the_cards_since_and_draws_no_earlier_one(table, monkeypatch):
    await check(table)
    earlier = (await table.campaign()).entries
    call = await table.gm.does("symbaroum call", degree="normal", who="Bartolom", blind=True)
    await press(table.players[0], call, "roll", 1)
    later = await check(table)
    assert "holds" not in call.card.text + later.text
    drawn = count_drawings(table, monkeypatch)
    await table.gm.does("call reveal")
    assert ("holds" in call.card.text, "holds" in later.text, earlier in drawn) == (True, True, False)
    await assert_cards_are_current(table)


async def test_renaming_the_campaign_reaches_its_first_card(table):
    await table.gm.does("campaign rename", name="Dawn")
    await assert_cards_are_current(table)


async def test_a_setting_changes_what_an_open_call_needs(table):
    await table.gm.does("symbaroum call", degree="normal")
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    await assert_cards_are_current(table)


async def test_an_erasure_takes_the_character_off_every_public_message(table):
    await table.players[1].does("symbaroum check", degree="normal", faces=[1])
    await table.gm.does("symbaroum call", degree="normal")
    await table.gm.does("party show")
    await table.gm.does("party pin")
    question = await table.players[1].does("privacy delete")
    await press(table.players[1], question, "yes")
    await assert_cards_are_current(table)
    assert not [m for m in table.public_messages() for embed in m.embeds if "Karla" in str(embed.to_dict())]


async def test_revealing_a_source_names_it_on_its_old_cards(world):
    await world.start("zamani", *world.bot.services.games["zamani"].help.sample_party)
    world.roll_freely()
    call = await world.gm.does("zamani call", source="Kesi", strength=5, hidden=True)
    await press(world.gm, call, "rest")
    await world.gm.does("scene end")
    assert "Kesi" not in call.card.text
    await world.gm.does("zamani call", source="Kesi", hidden=False)
    assert "Kesi" in call.card.text
    await assert_cards_are_current(world)


async def test_deleting_the_campaign_takes_the_buttons_off_its_cards(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await press(table.gm, await table.gm.does("campaign delete"), "yes")
    assert buttons(call) == {}


async def test_a_snapshot_is_left_alone_by_play_and_by_the_undo_of_later_play(table):
    await table.gm.does("symbaroum despair", amount="1")
    shown = (await table.gm.does("party show")).card
    text = shown.text
    await table.gm.does("symbaroum despair", amount="1")
    await table.gm.does("undo")
    assert shown.text == text


async def test_a_snapshot_is_withdrawn_when_what_it_shows_is_undone(table):
    await table.gm.does("symbaroum despair", amount="1")
    shown = (await table.gm.does("party show")).card
    await table.gm.does("undo")
    assert ((await row(table, shown)).kind, "Karla" in shown.text) == (Kind.WITHDRAWN, False)


async def test_many_open_calls_cost_no_edit(table):
    names = ["Bartolom", "Karla", "Orlan", "Ylva", "Zed"]
    for player, name in zip(table.players[3:], names[3:], strict=True):
        await player.does("symbaroum create", name=name, resolute=10, cunning=10)
    await let_tokens_lapse(table)
    for name in names * 5:
        await table.gm.does("symbaroum call", degree="normal", who=name)
    assert [request for request in table.env.http_requests if request.method == "PATCH"] == []


async def test_a_plain_check_draws_only_its_own_card(table, monkeypatch):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    await let_tokens_lapse(table)
    drawn = count_drawings(table, monkeypatch)
    await check(table)
    assert drawn == [(await table.campaign()).entries]


async def test_a_check_that_changes_nothing_draws_the_gms_screen_and_no_sheet(table, monkeypatch):
    screen = await table.gm.does("gm")
    drawn = []
    monkeypatch.setattr("cogs.common.screens.cog.player_screen", lambda *arguments: drawn.append(arguments))
    await table.players[0].does("symbaroum check", degree="normal", rolled="1")
    assert not drawn
    assert f"Undo #{(await table.campaign()).entries}" in screen.card.screen


async def test_a_click_reads_no_entry_of_its_call_again(table, monkeypatch):
    call = await table.gm.does("symbaroum call", degree="normal")
    with monkeypatch.context() as unreadable:
        unreadable.setattr(table.store.journal, "call", None)
        for player in table.players[:2]:
            await press(player, call, "roll", 1)
    await assert_cards_are_current(table)


async def test_a_proposals_buttons_follow_its_answer_and_the_undo_of_that(world):
    await world.start("unbound", MAREN)
    card = await propose(world, "quirk", name="Hums")
    await press(world.players[0], card, "unbound-accept")
    assert "unbound-accept" not in buttons(card)
    await world.gm.does("undo")
    assert "unbound-accept" in buttons(card)


async def test_a_decision_from_a_roll_that_a_rest_made_is_offered_on_the_newest_card(world):
    await world.start("unbound", MAREN)
    await world.gm.does("unbound feel", emotion="sadness", steps=15, attack=True, who="Maren")
    world.roll_freely()
    question = await world.gm.does("rest")
    answer = await world.gm.clicks(question, "Roll for them", faces=[1])
    assert "unbound-offer" in buttons(answer.public[0])
