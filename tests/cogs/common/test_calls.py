"""A call's card and its buttons, and that each owed check is rolled once."""

import pytest

from bot.demo.simulator import locales
from rules.games.symbaroum.events import FearTestRolled
from rules.model.events import CheckDropped, RolledFirst, StillOwed
from tests.cogs.core.delivery.helpers import fail_edits
from tests.support.refusals import saying


async def owing(world):
    return {character.name for character in (await world.campaign()).characters.values() if character.owed}


async def test_a_call_pings_those_who_owe(table):
    call = await table.gm.does("symbaroum call", degree="normal", who="Karla, Orlan")
    assert {user.id for user in call.card.message.mentions} == {table.players[1].id, table.players[2].id}


async def test_a_turn_of_five_players_is_one_message(world):
    await world.start("symbaroum", *({"name": name, "resolute": 25, "cunning": 1} for name in "ABCDE"))
    before = len(world.public_messages())
    call = await world.gm.does("dismay apply", level=1)
    await world.restart()
    for player in world.players:
        assert not (await player.clicks(call, "Roll", faces=[5])).messages
    assert len(world.public_messages()) == before + 1


async def test_a_call_has_one_row_of_buttons(table):
    call = await table.gm.does("dismay apply", level=2)
    assert len(call.card.message.components) == 1
    assert list(call.card.controls) == ["Roll", "My dice", "Why?", "Roll for the rest", "GM"]


async def test_next_turn_takes_the_place_of_the_rolls_and_then_moves_to_the_new_card(table):
    call = await table.gm.does("dismay apply", level=1)
    await table.gm.clicks(call, "Roll for the rest", faces=[1, 1, 1])
    assert list(call.card.controls) == ["Why?", "Next turn", "GM"]
    await table.gm.clicks(call, "Next turn")
    assert list(call.card.controls) == ["Why?", "GM"]


async def test_a_second_click_rolls_nothing(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.players[0].clicks(call, "Roll", faces=[3])
    assert (await table.players[0].clicks(call, "Roll")).refused


async def test_an_outdated_next_turn_is_refused(table):
    call = await table.gm.does("dismay apply", level=1, who="Karla")
    await table.players[1].clicks(call, "Roll", faces=[3])
    await fail_edits(table, 403, 50013)
    await table.gm.does("turn")
    assert (await table.gm.clicks(call, "Next turn")).refused


@pytest.mark.parametrize("label", ["Roll for the rest", "GM"])
async def test_players_cannot_press_the_gms_buttons(table, label):
    call = await table.gm.does("dismay apply", level=1)
    assert (await table.players[0].clicks(call, label)).refused


async def test_each_face_in_the_form_keeps_its_role(world):
    await world.start("symbaroum", {"name": "Karla", "resolute": 10, "cunning": 7, "steadfast": True})
    form = await world.players[0].clicks(await world.gm.does("symbaroum call", degree="normal"), "My dice")
    d20, _second_d20, despair, *_ = form.fields
    await world.restart()
    await world.players[0].fills(form, {d20: "14", despair: "3"}, faces=[15])
    assert (await world.events(FearTestRolled))[0].faces == (14, 15)
    assert (await world.sheet("Karla")).temporary == 3


@pytest.mark.parametrize("typed", ["21", "0", "14 3", "many"])
async def test_a_field_of_the_form_takes_one_face_of_its_die(table, typed):
    form = await table.players[1].clicks(await table.gm.does("symbaroum call", degree="normal"), "My dice")
    assert (await table.players[1].fills(form, {next(iter(form.fields)): typed})).refused
    assert "Karla" in await owing(table)


async def test_a_gm_picks_whose_dice_they_enter(table):
    menu = await table.gm.clicks(await table.gm.does("symbaroum call", degree="normal"), "My dice")
    form = await table.gm.clicks(menu, "Orlan")
    await table.gm.fills(form, {next(iter(form.fields)): "2"})
    assert await owing(table) == {"Bartolom", "Karla"}


async def test_a_face_that_the_die_lacks_changes_nothing(table):
    await table.players[0].is_refused("symbaroum check", degree="hard", rolled="14,7")


async def test_real_dice_can_be_kept_to_gms(table):
    await table.gm.does("campaign settings", setting="table-dice", value="GMs")
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.players[0].is_refused("symbaroum check", rolled="1")
    assert (await table.players[0].clicks(call, "My dice")).refused
    await table.gm.does("symbaroum check", character="Karla", rolled="1")


async def test_check_rolls_the_oldest_owed_test_with_its_modifier(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    await table.gm.does("symbaroum call", degree="absurd", who="Karla")
    await table.players[1].does("symbaroum check", modifier=2, faces=[9])
    assert (await table.events(FearTestRolled))[0].target.needed == 9


@pytest.mark.parametrize(("typed", "needed"), [(0, 5), (1, 6)])
async def test_a_typed_check_settles_the_same_owed_one_and_keeps_the_calls_modifier(table, typed, needed):
    await table.gm.does("symbaroum call", degree="hard", modifier=-2, who="Karla")
    await table.players[1].does("symbaroum check", degree="hard", modifier=typed, faces=[1])
    assert (await table.events(FearTestRolled))[0].target.needed == needed
    assert not await owing(table)


@pytest.mark.parametrize(("answer", "needed"), [("Yes, add mine", 11), ("No, it is the same one", 9)])
async def test_a_typed_modifier_that_equals_the_calls_is_asked_about(table, answer, needed):
    await table.gm.does("symbaroum call", degree="hard", modifier=2, who="Karla")
    question = await table.players[1].does("symbaroum check", degree="hard", modifier=2)
    await table.players[1].clicks(question, answer, faces=[1])
    assert (await table.events(FearTestRolled))[0].target.needed == needed


async def test_another_check_says_what_is_still_owed(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    call = (await table.campaign()).entries
    await table.players[1].does("symbaroum check", degree="normal", faces=[1])
    assert await table.events(StillOwed) == [StillOwed(call)]
    assert await owing(table) == {"Karla"}


async def test_check_with_nothing_owed_changes_nothing(table):
    await table.players[0].does("symbaroum check", degree="hard", faces=[7])
    before = await table.dump()
    assert (await table.players[0].does("symbaroum check")).private
    assert await table.dump() == before


async def test_a_bare_check_finds_the_character_who_owes(table):
    await table.players[1].does("symbaroum create", name="Spare", resolute=9, cunning=9)
    await table.gm.does("symbaroum call", degree="normal", who="Spare")
    await table.players[1].does("symbaroum check", faces=[1])
    assert not await owing(table)


async def test_automatic_rolls_fill_the_card_at_once_and_ping_nobody(table):
    await table.gm.does("campaign settings", setting="rolls", value="auto")
    call = await table.gm.does("dismay apply", level=1, faces=[1, 2, 3])
    assert len(await table.events(FearTestRolled)) == 3
    assert not call.card.message.content


async def test_a_new_turn_rolls_what_is_owed_and_says_so(table):
    await table.gm.does("dismay apply", level=2, who="Karla")
    await table.gm.does("turn", faces=[19])
    assert await table.events(RolledFirst) == [RolledFirst(1)]
    assert (await table.sheet("Karla")).dread == 6


async def test_a_check_whose_cause_has_gone_is_dropped(table):
    call = await table.gm.does("dismay apply", level=2)
    await table.gm.does("dismay lift")
    assert await table.events(CheckDropped) == [CheckDropped(excused=False)] * 3
    assert "Roll" not in call.card.controls


ENDINGS = [("scene end", {}), ("rest", {}), ("rest", {"who": "Karla"}), ("party bench", {"who": "Karla"})]


@pytest.mark.parametrize(("command", "options"), ENDINGS)
async def test_an_ending_asks_the_gm_who_can_have_the_owed_check_rolled(table, command, options):
    await table.gm.does("symbaroum call", degree="normal", who="Karla")
    question = await table.gm.does(command, **options)
    assert await owing(table) == {"Karla"}
    await table.gm.clicks(question, "Roll for them", faces=[2])
    assert len(await table.events(FearTestRolled)) == 1


@pytest.mark.parametrize(("command", "options"), ENDINGS)
async def test_an_ending_asks_the_gm_who_can_excuse_the_owed_check(table, command, options):
    await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await table.gm.clicks(await table.gm.does(command, **options), "Excuse them")
    assert await table.events(CheckDropped) == [CheckDropped(excused=True)]


@pytest.mark.parametrize(("command", "options"), [ENDINGS[0], ENDINGS[3]])
async def test_an_ending_in_a_pause_rolls_nothing(table, command, options):
    await table.gm.does("symbaroum call", degree="normal", who="Karla")
    await table.players[1].does("pause")
    question = await table.gm.does(command, **options)
    assert "Roll for them" not in question.card.controls
    await table.gm.clicks(question, "Let the roll wait")
    assert await owing(table) == {"Karla"}


async def test_a_pause_takes_the_rolls_off_the_card_and_refuses_an_open_form(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    form = await table.players[0].clicks(call, "My dice")
    await table.players[1].does("pause")
    assert not {"Roll", "My dice", "Roll for the rest"} & set(call.card.controls)
    assert (await table.players[0].fills(form, {next(iter(form.fields)): "2"})).problem == saying("The scene is paused")


async def test_a_pause_reaches_the_bench_in_a_channel_that_has_no_scene(table):
    karla = table.players[1].at(await table.thread("aside"))
    await table.gm.does("party bench", who="Karla")
    await table.players[0].does("pause")
    assert await karla.is_refused("symbaroum check", degree="normal") == saying("The scene is paused")
    await table.gm.does("scene resume")
    await karla.does("symbaroum check", degree="normal", faces=[1])


async def test_the_end_of_the_partys_scene_reaches_the_bench(table):
    await table.gm.does("party bench", who="Karla")
    await table.gm.does("symbaroum despair", amount="3", who="Karla")
    await table.gm.does("scene end")
    assert (await table.sheet("Karla")).temporary == 0
    assert await table.events(of="Karla")


async def test_the_gm_rolls_for_some_excuses_and_cancels(table):
    await table.gm.does("symbaroum call", degree="hard")
    await table.gm.does("call roll", who="Karla", faces=[1])
    await table.gm.does("call excuse", who="orl")
    assert await owing(table) == {"Bartolom"}
    await table.gm.does("call cancel")
    await table.gm.is_refused("call cancel")


async def test_who_takes_a_mention_for_that_players_character(table):
    await table.gm.does("symbaroum call", degree="hard", who=f"<@{table.players[1].id}> <@!{table.players[2].id}>")
    assert await owing(table) == {"Karla", "Orlan"}
    await table.gm.is_refused("symbaroum call", degree="hard", who=f"<@{table.players[4].id}>")


async def test_a_repost_reminds_those_who_owe_and_takes_over(table):
    old = await table.gm.does("symbaroum call", degree="normal")
    await table.players[0].clicks(old, "Roll", faces=[3])
    new = await table.gm.does("call repost")
    assert {user.id for user in new.card.message.mentions} == {table.players[1].id, table.players[2].id}
    assert not old.card.controls


async def test_a_call_follows_its_party_out_of_a_released_channel(table):
    gm = table.gm.at(table.guild.create_text_channel("side"))
    await gm.does("campaign use", name="The Long Dark")
    await table.gm.does("symbaroum call", degree="normal")
    await table.gm.does("campaign release")
    await table.players[1].at(gm.channel).clicks(await gm.does("call repost"), "Roll", faces=[2])
    assert not (await table.character("Karla", gm.channel)).owed


async def test_the_fullest_card_is_one_message_and_why_has_everyone(world):
    await world.start("symbaroum")
    for number in range(25):
        await world.players[number % 5].does(
            "symbaroum create", name=f"{number:02} " + "*🕯" * 23, resolute=8, cunning=10
        )
    await world.gm.does("party unbench", who=", ".join(f"{number:02}" for number in range(5, 25)))
    call = await world.gm.does("dismay apply", level=3, creature="_" * 50)
    await world.gm.clicks(call, "Roll for the rest", faces=[20, 6, 1] * 25)
    assert sum(map(len, call.card.message.embeds)) <= 6000
    why = await world.players[0].clicks(call, "Why?")
    assert why.private
    assert all(f"{number:02} " in why.text for number in range(25))


async def test_why_starts_with_the_readers_own_character(table):
    call = await table.gm.does("symbaroum call", degree="normal")
    await table.gm.clicks(call, "Roll for the rest", faces=[1, 1, 1])
    why = (await table.players[2].clicks(call, "Why?")).text
    assert why.index("Orlan") < why.index("Bartolom")


@pytest.mark.parametrize(
    ("locale", "who", "names"),
    [
        ("en-US", "Karla and Orlan", {"Karla", "Orlan"}),
        ("sv-SE", "Karla och Orlan", {"Karla", "Orlan"}),
        ("en-US", "Everyone", {"Bartolom", "Karla", "Orlan"}),
        ("sv-SE", "alla", {"Bartolom", "Karla", "Orlan"}),
    ],
)
async def test_who_is_read_as_people_write_it(table, locale, who, names):
    locales[table.gm.id] = locale
    await table.gm.does("symbaroum call", degree="hard", who=who)
    assert {c.name for c in (await table.campaign()).characters.values() if c.owed} == names


async def test_a_name_that_begins_like_the_word_for_everyone_comes_first(table):
    await table.players[3].does("symbaroum create", name="Allan", resolute=10, cunning=10)
    locales[table.gm.id] = "sv-SE"
    await table.gm.does("symbaroum call", degree="hard", who="alla")
    assert [c.name for c in (await table.campaign()).characters.values() if c.owed] == ["Allan"]


@pytest.mark.parametrize(
    ("game", "stats", "options"),
    [
        ("symbaroum", {"resolute": 10, "cunning": 10}, {"degree": "hard"}),
        ("zamani", {"spirit": 10, "fitness": 10}, {"source": "Wraith"}),
        ("unbound", {"fellowship": 8, "spirit": 10}, {"dc": 12}),
    ],
)
async def test_a_calls_modifier_is_shown_before_the_roll(world, game, stats, options):
    await world.start(game, {"name": "Karla", **stats})
    call = await world.gm.does(f"{game} call", modifier=-2, **options)
    assert "modifier −2" in call.text
    assert "modifier −2" in (await world.players[0].clicks(call, "Why?")).text
