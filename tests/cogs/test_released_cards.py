"""The controls that release 1.0.0 posted still work, or redraw their card. Labels are the ones that it gave them."""

import shutil

import pytest

from tests.support.released import DATABASE, RECORDED, ReleasedServer, recorded_controls

ON_MESSAGES = {
    *("roll", "dice", "rest", "manage", "excuse", "cancel", "repost", "turn", "resume", "details", "gm"),
    *("log", "sheet", "yes", "no", "range", "saga-lower", "saga-reroll", "saga-calm", "zamani-cornered"),
    *("unbound-offer", "unbound-form", "unbound-point", "unbound-accept", "unbound-decline"),
}


@pytest.fixture
def database(tmp_path):
    """Put the released database where `world` opens its own."""
    shutil.copyfile(DATABASE, tmp_path / "dismay.sqlite3")


@pytest.fixture
async def server(database, world):
    server = ReleasedServer(world)
    await world.env.settle()
    return server


def fields_of(form):
    return [part["component"] for part in form.result.modal["components"] if "component" in part]


def test_every_control_that_the_release_could_post_is_recorded():
    controls = [control for card in RECORDED["messages"] for control in recorded_controls(card)]
    assert {control["custom_id"].partition(":")[0] for control in controls} == ON_MESSAGES


async def test_roll_settles_the_players_check_in_every_game(server):
    for player, card, character, check, face in [
        ("player1", "symbaroum-call", "Bartolom", "DespairTest", 1),
        ("player3", "worldsaga-call", "Cato", "OrdinaryTest", 1),
        ("player4", "zamani-recovery", "Kofi", "RecoveryCheck", 1),
        ("player1", "unbound-call", "Wren", "ComposureCheck", 20),
    ]:
        before, text = server.owed(character), server.card(card).text
        await server.press(player, card, "Roll", faces=[face])
        before.remove(check)
        assert server.owed(character) == before
        assert server.card(card).text != text


async def test_roll_for_the_rest_settles_everyones_check_on_that_call(server):
    await server.press("gm", "symbaroum-call", "Roll for the rest", faces=[1, 1])
    assert (server.owed("Bartolom"), server.owed("Karla")) == (["DismayTest"], [])


async def test_enter_my_dice_opens_a_form_that_settles_the_check(server):
    form = await server.press("player3", "worldsaga-call", "Enter my dice")
    await server.members["player3"].submit_modal(form.result, {fields_of(form)[0]["custom_id"]: "3"})
    assert "OrdinaryTest" not in server.owed("Cato")
    assert server.character("Cato")["sheet"]["latest"]["face"] == 3


async def test_next_turn_begins_one_turn(server):
    server.world.roll_freely()
    for card, channel in [("symbaroum-aura", "symbaroum"), ("worldsaga-turn", "worldsaga"), ("zamani-panic", "zamani")]:
        turn = server.turn(channel)
        await server.press("gm", card, "Next turn")
        assert server.turn(channel) == turn + 1


async def test_resume_ends_the_pause(server):
    assert server.rows("SELECT * FROM pause")
    await server.press("gm", "pause", "Resume")
    assert not server.rows("SELECT * FROM pause")


@pytest.mark.parametrize(
    ("card", "label", "picked"),
    [
        ("manage", "Excuse whom?", "Karla"),
        ("manage", "Cancel the call", None),
        ("symbaroum-call", "Excuse or cancel", None),
        ("symbaroum-aura", "Who is in range of Barrow King?", "Orlan"),
    ],
)
async def test_a_control_that_no_card_has_any_more_does_nothing_and_redraws_its_card(server, card, label, picked):
    before = await server.world.dump()
    answer = await (server.pick("gm", card, label, picked) if picked else server.press("gm", card, label))
    assert answer.refusal
    assert await server.world.dump() == before
    if card != "manage":  # which was a private message
        await server.world.env.advance_time(5)
        assert label not in server.card(card).controls
        assert {"Roll", "GM"} <= server.card(card).controls.keys()


async def test_the_controls_that_only_show_something_answer_in_private(server):
    before = await server.world.dump()
    psychosis = await server.press("gm", "unbound-psychosis", "For the GM")
    details = await server.press("player1", "unbound-crowd", "Details")
    offer = await server.press("gm", "unbound-broken", "Trauma or Insanity")
    pilgrim = "Pilgrim of the Ninth Lantern of Ys number 2"
    assert all(answer.private and not answer.refused for answer in (psychosis, details, offer))
    assert "The door is a mouth" in psychosis.text
    assert pilgrim in details.text
    assert "Sunniva" in offer.text
    assert offer.card.controls
    assert await server.world.dump() == before


@pytest.mark.parametrize(
    ("card", "label"),
    [
        ("unbound-psychosis", "For the GM"),
        ("unbound-broken", "Trauma or Insanity"),
        ("symbaroum-call", "Roll for the rest"),
        ("symbaroum-call", "Excuse or cancel"),
        ("symbaroum-aura", "Next turn"),
        ("pause", "Resume"),
    ],
)
async def test_a_player_is_refused_the_gms_controls(server, card, label):
    before = await server.world.dump()
    answer = await server.press("player3", card, label)
    assert answer.refusal
    assert answer.messages[0].private
    assert await server.world.dump() == before


async def test_show_the_table_posts_the_sheet(server):
    answer = await server.press("player1", "sheet", "Show the table")
    assert "Bartolom" in answer.public[0].text


@pytest.mark.parametrize(("label", "name"), [("Older", "Crow"), ("Newer", "The well whispers")])
async def test_the_log_turns_its_page(server, label, name):
    assert name not in server.card("log").text
    await server.press("gm", "log", label)
    assert name in server.card("log").text


async def test_what_was_kept_only_in_memory_is_refused(server):
    before = await server.world.dump()
    assert (await server.press("player1", "confirmation", "Delete")).refused
    assert (await server.press("player1", "confirmation", "Cancel")).refused
    assert (await server.press("gm", "unbound-refused-form", "Back to the form")).refused
    assert await server.world.dump() == before


@pytest.mark.parametrize(("label", "faces"), [("Valiant pass (2 Courage)", []), ("Valiant reroll (2 Courage)", [3])])
async def test_a_valiant_action_costs_its_courage(server, label, faces):
    courage = server.character("Ilse")["sheet"]["courage"]
    await server.press("player1", "worldsaga-failure", label, faces=faces)
    assert server.character("Ilse")["sheet"]["courage"] == courage - 2


async def test_calm_ally_restores_control(server):
    assert server.character("Bram")["sheet"]["state"] == "losing-control"
    await server.press("player1", "worldsaga-turn", "Calm Ally")
    assert server.character("Bram")["sheet"]["state"] == "steady"


async def test_the_cornered_buttons_set_and_clear_it(server):
    await server.press("player2", "zamani-panic", "Jabari is cornered")
    await server.press("player1", "zamani-cornered", "Amara has a way out")
    assert [server.character(name)["sheet"]["cornered"] for name in ("Jabari", "Amara")] == [True, False]


async def test_a_trauma_type_opens_a_form_that_proposes_one(server):
    form = await server.press("gm", "unbound-offer", "Quirk")
    await server.members["gm"].submit_modal(form.result, {fields_of(form)[0]["custom_id"]: "Hums"})
    trauma = server.character("Sunniva")["sheet"]["proposals"][-1]["trauma"]
    assert (trauma["name"], trauma["type"]) == ("Hums", "quirk")


async def test_the_insanity_menu_adds_a_point(server):
    await server.pick("gm", "unbound-offer", "Add a point of Insanity", "Personality Insanity 1")
    assert server.character("Sunniva")["sheet"]["personality"]["points"] == 1


@pytest.mark.parametrize(
    ("card", "label", "traumas"),
    [
        ("unbound-proposal", "Accept", ["The charnel pit"]),
        ("unbound-proposal", "Decline", []),
        ("unbound-sheet", "Accept The charnel pit", ["The charnel pit"]),
    ],
)
async def test_a_proposal_can_be_answered(server, card, label, traumas):
    await server.press("player4", card, label)
    sheet = server.character("Sunniva")["sheet"]
    assert ([trauma["name"] for trauma in sheet["traumas"]], sheet["proposals"]) == (traumas, [])
    assert not server.card("unbound-proposal").controls


async def test_a_board_is_still_kept_current(server):
    await server.user("player1", "zamani").does("character rename", name="Zuri")
    await server.world.env.advance_time(5)
    assert "Zuri" in server.card("zamani-board").text


async def test_a_gm_is_told_once_of_a_board_that_had_stopped(server):
    gm = server.user("gm", "worldsaga")
    first, second = await gm.does("party show"), await gm.does("party show")
    assert sum(message.private for message in first.messages) == 1
    assert [message.private for message in second.messages] == [False]
