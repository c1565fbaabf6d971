"""What follows a roll in a file's system: reactions, lists, and those nearby."""

import pytest

from tests.cogs.core.play_by_post.helpers import HOUR, setting, wait
from tests.cogs.games.system.helpers import start, values
from tests.support.downloads import exported
from tests.support.invariants import assert_cards_are_current
from tests.support.refusals import saying
from tests.support.screens import pick
from tests.support.systems import FILES, changed

CREW = ({"name": "Reyes"}, {"name": "Halloran"}, {"name": "Mbeki"})


def screens(*answers):
    return "\n\n===\n".join(answer if isinstance(answer, str) else answer.screen for answer in answers)


async def bonds(world):
    return {entry.name: entry.score for entry in (await world.sheet("Edith")).entries}


@pytest.fixture
async def agents(world):
    await world.start("sanity", {"name": "Edith", "pow": 12, "cha": 11}, {"name": "Tobias", "pow": 9})
    await world.players[0].does("sanity edit", bonds="Anna, The old unit 3")
    return world


@pytest.fixture
async def crew(world):
    await world.start("stressdice", *CREW)
    await world.gm.does("stressdice edit", character="Reyes", stress=2)
    return world


async def test_projecting_changes_the_result_on_its_own_card_and_can_be_undone(agents, snapshot):
    edith, call = agents.players[0], await agents.gm.does("sanity call", loss="1/1d6")
    await edith.clicks(call, "Roll", faces=[75, 6])
    before, rolled = await agents.sheet("Edith"), call.card.screen
    form = await edith.clicks(await edith.clicks(call, "Your options…"), "Edith: Project onto a Bond")
    await edith.fills(form, {"Bonds": "Anna 11"}, faces=[3])
    assert ((await values(agents, "Edith"))["san"], await bonds(agents)) == (57, {"Anna": 8, "The old unit": 3})
    assert "insanity" not in (await agents.gm.does("recap")).text
    assert screens(rolled, call.card, await edith.clicks(call, "Why?"), await edith.does("sheet")) == snapshot
    await assert_cards_are_current(agents)
    await agents.gm.does("undo")
    assert await agents.sheet("Edith") == before
    await assert_cards_are_current(agents)


async def test_a_loss_without_a_roll_can_be_projected_and_a_lost_bond_takes_a_roll(agents, snapshot):
    card = await agents.gm.does("sanity lose", amount="4", who="Edith")
    await agents.players[0].does("sanity project", bonds="the old", rolled="4")
    (owed,) = (await agents.character("Edith")).owed
    assert (await bonds(agents), dict(owed.check.arguments)["loss"]) == ({"Anna": 11}, "0/1d4")
    await agents.players[0].does("sanity check", faces=[90, 2])
    await agents.players[0].does("sanity project", faces=[1])
    assert (await values(agents, "Edith"))["san"] == 59
    assert card.card.screen == snapshot
    await assert_cards_are_current(agents)


async def test_projecting_and_then_repressing_from_the_sheet(agents):
    edith = agents.players[0]
    await edith.does("sanity check", loss="0/1d10", faces=[90, 9])
    for label, paid in (("Project onto a Bond", 2), ("Repress with a Bond", 3)):
        await edith.fills(await pick(edith, await edith.does("sheet"), label), {"Bonds": "Anna"}, faces=[paid])
    await edith.does("sanity check", faces=[53])
    sheet = await agents.sheet("Edith")
    assert (dict(sheet.values)["san"], dict(sheet.values)["wp"], sheet.choices) == (53, 7, ())
    await assert_cards_are_current(agents)


async def test_a_correction_keeps_a_reaction(agents):
    await agents.players[0].clicks(await agents.gm.does("sanity call", loss="0/4"), "Roll", faces=[90])
    await agents.players[0].does("sanity project", bonds="Anna", faces=[3])
    await agents.gm.fills(await agents.gm.tries("call correct"), {"Loss": "0/7"})
    assert ((await values(agents, "Edith"))["san"], (await bonds(agents))["Anna"]) == (56, 8)


async def test_a_reaction_outlasts_the_correction_of_a_later_call_that_still_waits(agents):
    await agents.players[0].clicks(await agents.gm.does("sanity call", loss="0/4"), "Roll", faces=[90])
    await agents.gm.does("sanity call", loss="0/1")
    await agents.gm.fills(await agents.gm.tries("call correct"), {"Loss": "0/7"})
    await agents.players[0].does("sanity project", bonds="Anna", faces=[3])
    assert ((await values(agents, "Edith"))["san"], (await bonds(agents))["Anna"]) == (59, 8)
    (owed,) = (await agents.character("Edith")).owed
    assert dict(owed.check.arguments)["loss"] == "0/7"
    await assert_cards_are_current(agents)


async def test_a_correction_refunds_a_reaction_that_is_no_longer_allowed(agents):
    await agents.players[0].clicks(await agents.gm.does("sanity call", loss="0/6"), "Roll", faces=[90])
    await agents.players[0].does("sanity repress", bonds="Anna", faces=[3])
    await agents.gm.fills(await agents.gm.tries("call correct"), {"Loss": "0/2"})
    assert ((await values(agents, "Edith"))["wp"], (await bonds(agents))["Anna"]) == (12, 11)
    assert not (await agents.character("Edith")).owed


async def test_a_roll_that_the_bot_made_at_a_deadline_can_be_projected(agents):
    await setting(agents, "deadline", "1h")
    await agents.gm.does("sanity call", loss="4/4", who="Edith")
    agents.roll_freely()
    await wait(agents, HOUR)
    await agents.players[0].does("sanity project", bonds="Anna", rolled="3")
    assert (await values(agents, "Edith"))["san"] == 59
    await assert_cards_are_current(agents)


async def test_with_automatic_rolls_a_push_is_offered_and_its_panic_is_rolled(crew):
    await setting(crew, "rolls", "automatic")
    call = await crew.gm.does("stressdice call", dice=1, who="Reyes", faces=[2, 2, 2])
    await crew.players[0].clicks(call, "Push", faces=[2, 1, 2, 2, 5])
    assert [held.row for held in (await crew.sheet("Reyes")).held] == ["Shaking hands"]
    await assert_cards_are_current(crew)


async def test_a_push_takes_real_dice_and_brings_a_panic_that_spreads(crew, snapshot):
    reyes, call = crew.players[0], await crew.gm.does("stressdice call", dice=4, who="Reyes")
    asked = call.card.screen
    await reyes.fills(await reyes.clicks(call, "My dice"), {"d6": "6 3 3 3", "d6 Stress": "6 4"})
    rolled = call.card.screen
    await reyes.fills(await reyes.clicks(call, "Push"), {"Real dice": "1 2 4 1 3"})
    panic = await reyes.does("stressdice check", faces=[4])
    menu = await pick(crew.gm, await crew.gm.does("gm"), "Who is near Reyes? 1 Stress")
    spread = await crew.gm.picks(menu, "Only these…", "Halloran")
    assert [(await values(crew, each["name"]))["stress"] for each in CREW] == [4, 1, 0]
    assert screens(asked, rolled, call.card, panic, menu, spread) == snapshot
    await assert_cards_are_current(crew)


async def test_only_a_gm_says_who_is_near_and_they_then_have_to_roll(crew):
    await crew.gm.does("stressdice edit", character="Reyes", stress=8)
    await crew.players[2].does("away")
    card = await crew.players[0].does("stressdice check", kind="panic_roll", faces=[4])
    assert (await crew.players[0].clicks(card, "Who is near? Panic roll")).refused
    await crew.gm.clicks(await crew.gm.clicks(card, "Who is near? Panic roll"), "Everyone in the scene")
    assert [len((await crew.character(each["name"])).owed) for each in CREW] == [0, 1, 0]
    await crew.gm.does("undo")
    assert not (await crew.character("Halloran")).owed
    await assert_cards_are_current(crew)


async def test_only_the_latest_roll_can_be_pushed_and_only_once(crew):
    reyes = crew.players[0]
    first = await reyes.does("stressdice check", dice=1, faces=[2, 2, 2])
    second = await reyes.does("stressdice check", dice=1, faces=[3, 3, 3])
    assert (await crew.players[1].clicks(second, "Push")).refused
    await reyes.clicks(second, "Push", faces=[6, 2, 2, 2])
    await assert_cards_are_current(crew)
    assert ["Push" in card.card.controls for card in (first, second)] == [False, False]
    assert (await reyes.tries("stressdice push")).problem == saying("cannot do that now")
    assert (await values(crew, "Reyes"))["stress"] == 3


async def test_another_call_leaves_a_push_open_and_another_scene_ends_it(crew):
    rolls = [await player.does("stressdice check", dice=1, faces=[2]) for player in crew.players[1:3]]
    await crew.gm.does("stressdice call", dice=3)
    await crew.players[1].clicks(rolls[0], "Push", faces=[6, 2])
    await crew.gm.at(await crew.thread("vents")).does("party split", who="Mbeki")
    await assert_cards_are_current(crew)
    assert (await values(crew, "Halloran"))["stress"] == 1
    assert "Push" not in rolls[1].card.controls


async def test_a_pushed_secret_roll_stays_secret_and_a_gms_cannot_be_pushed(crew):
    reyes = crew.players[0]
    secret = await reyes.does("stressdice check", dice=1, secret=True, faces=[2, 2, 2])
    assert not (await reyes.clicks(secret, "Push", faces=[6, 6, 6, 6])).public
    assert "4 successes" in (await reyes.does("log")).text
    assert "successes" not in (await crew.players[1].does("log")).text
    await crew.gm.does("stressdice call", dice=1, who="Halloran", secret=True, faces=[2])
    assert (await crew.players[1].tries("stressdice push")).problem == saying("cannot do that now")


async def test_a_roll_that_the_gm_made_for_the_rest_can_be_pushed_after_a_restart(crew):
    call = await crew.gm.does("stressdice call", dice=1)
    await crew.gm.clicks(call, "Roll for the rest", faces=[2, 2, 2, 3, 4])
    await crew.restart()
    await crew.players[1].does("stressdice push", faces=[6, 2])
    assert (await values(crew, "Halloran"))["stress"] == 1
    await assert_cards_are_current(crew)


async def test_an_evening_of_mythos(world, snapshot):
    game = await start(world, FILES["mythos"])
    winifred = world.players[0]
    await world.gm.does("mythos prepare", **game.help.sample_threats[0])
    call = await world.gm.does("frighten", threat="Grave Eater", who="Winifred")
    await winifred.clicks(call, "Roll", faces=[85, 5])
    await winifred.does("mythos check", faces=[60, 4, 9, 3])
    form = await winifred.clicks(await winifred.does("sheet"), "Add to Phobias")
    named = await winifred.fills(form, {"Phobias": "Open graves, @everyone"})
    await world.gm.does("time", amount="1 minute")
    again = await winifred.does("mythos check", loss="0/1d6", creature="grave eater", faces=[90, 6, 1, 2])
    assert (await values(world, "Winifred"))["san"] == 59
    shown = [
        await world.gm.does("log"),
        await world.gm.does("sheet", character="Winifred"),
        await winifred.does("odds"),
    ]
    assert screens(call.card, named, again, *shown) == snapshot


async def test_a_hidden_creature_is_remembered_and_never_named(world):
    await start(world, FILES["mythos"])
    winifred = world.players[0]
    await world.gm.does("mythos prepare", name="Pale Bishop", loss="0/1d4", cause="mundane", hidden=True)
    cards = [await world.gm.does("frighten", threat="Pale Bishop", who="Winifred")]
    await winifred.clicks(cards[0], "Roll", faces=[90, 3])
    cards.append(await world.gm.does("mythos call", loss="0/1d4", creature="pale bishop", who="Winifred"))
    await winifred.clicks(cards[1], "Roll", faces=[90, 3])
    assert (await values(world, "Winifred"))["san"] == 61
    seen = [await winifred.clicks(cards[1], "Why?"), await winifred.does("sheet"), await winifred.does("log")]
    assert "bishop" not in screens(*(each.card for each in cards), *seen).lower()
    assert "Pale Bishop" in (await world.gm.does("sheet", character="Winifred")).text


async def test_an_evening_of_panic(world, snapshot):
    await start(world, FILES["shipped panic"])
    call = await world.gm.does("panic call", save="fear")
    asked = call.card.screen
    await world.players[0].clicks(call, "Roll", faces=[44])
    await world.players[1].does("panic check", advantage=True, faces=[55, 78])
    await world.players[2].clicks(call, "Roll", faces=[100])
    await world.players[0].does("panic check", faces=[3])
    rest = await world.players[1].does("panic rest", faces=[17])
    shown = [await world.gm.does("log"), await world.gm.does("gm"), await world.players[0].does("sheet")]
    assert screens(asked, call.card, rest, *shown) == snapshot


async def test_an_export_keeps_lists_and_what_is_open(agents):
    await agents.players[0].does("sanity check", loss="0/5", faces=[90])
    other = agents.gm.at(agents.guild.create_text_channel("second"))
    await other.does("campaign import", name="Again", file=("a.json", await exported(agents.gm)))
    assert (await agents.character("Edith", other.channel)).sheet == await agents.sheet("Edith")


async def test_a_file_whose_command_is_now_a_shipped_one_plays_beside_it(world):
    await start(world, FILES["panic"])
    other = world.gm.at(world.guild.create_text_channel("second"))
    await other.does("campaign create", name="Second", ruleset="panic")
    await other.does("panic create", name="Dace", sanity=30, fear=30, body=30)
    await other.does("panic check", character="Dace", save="fear", faces=[50])
    await world.players[0].does("panic check", kind="save", faces=[90])
    assert (await values(world, "Sample"))["stress"] == 3
    assert dict((await world.character("Dace", other.channel)).sheet.values)["stress"] == 3


async def test_a_gms_own_words_are_not_translated(world):
    await start(world, changed("panic", '"Fear save"', '"Call"', '"Trembling"', '"Rabbit"', '"Panic"', '"Trauma"'))
    await world.gm.does("campaign settings", setting="language", value="sv-SE")
    assert (await world.gm.does("panic call")).card.message.embeds[0].title == "Call"
    assert "Rabbit" in (await world.gm.does("panic edit", character="Sample", add="Rabbit")).text


async def test_the_gm_is_shown_a_waiting_roll_that_the_public_card_leaves_out(agents):
    await agents.gm.does("sanity create", name="Kurtz", pow=13)
    call = await agents.gm.does("sanity call", loss="1/1d6", who="Tobias, Kurtz")
    assert "Kurtz" not in call.card.screen
    assert "Kurtz · needs 65 or less" in call.screen


@pytest.mark.parametrize(("faces", "result"), [([70, 4, 6, 3], "✗ Winifred understands"), ([71], "✓ Winifred shuts")])
async def test_the_int_roll_has_its_tick_on_the_result_that_spares_the_character(world, faces, result):
    await start(world, FILES["mythos"])
    asked = await world.gm.does("mythos lose", amount="5", who="Winifred")
    await world.players[0].clicks(asked.card, "Roll", faces=faces)
    assert result in asked.card.text
