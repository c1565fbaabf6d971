"""Playing a system through its commands, cards and screens."""

import pytest

from cogs.core.request.decorators import declaration_of
from cogs.games.system.cog import game_of
from rules.games.system.ruleset import system_of
from rules.games.system.sheet import Rolled
from rules.model.events import TurnBegan
from tests.cogs.games.system.helpers import start, values
from tests.support.downloads import exported
from tests.support.invariants import assert_cards_are_current
from tests.support.screens import pick
from tests.support.systems import FILES, SHIPPED, changed

VESPER = {"name": "Vesper", "insight": 1, "prowess": 2, "resolve": 1}


async def shipped(world, key):
    await world.start(key, *game_of(SHIPPED[key]).help.sample_party)


async def test_a_sanity_call_and_its_choices(world, snapshot):
    await shipped(world, "sanity")
    call = await world.gm.does("sanity call", loss="1/1d6")
    asked = call.card.screen
    await world.players[0].clicks(call, "Roll", faces=[75, 5])
    await world.gm.does("call roll", faces=[11, 100])
    rolled = call.card.screen
    assert "Struggle" in (await world.players[0].does("sheet")).card.controls
    assert [button.label for button in call.card.message.components[1].children] == [
        "Edith: Flee",
        "Edith: Struggle",
        "Edith: Submit",
    ]
    assert (await world.players[1].clicks(call, "Edith: Flee")).refused
    chosen = await world.players[0].clicks(call, "Edith: Flee")
    assert (await world.sheet("Edith")).held[0].row == "Flee"
    later = [await world.players[0].does(command) for command in ("sheet", "odds", "party show")]
    assert "\n\n===\n".join([asked, rolled, chosen.screen, *(answer.screen for answer in later)]) == snapshot
    await assert_cards_are_current(world)


async def test_fear_is_saved_against_each_turn_and_madness_is_rolled(world, snapshot):
    await shipped(world, "madness")
    fear = await world.players[0].does("madness check", dc=15, faces=[13])
    turn = await world.gm.does("turn")
    saved = await world.players[0].does("madness check", advantage=True, faces=[2, 14])
    assert (await world.sheet("Brannoc")).held == ()
    mad = await world.players[2].does("madness check", dc=10, effect="long", faces=[4, 50, 3])
    assert "\n\n===\n".join([fear.screen, turn.screen, saved.screen, mad.screen]) == snapshot


async def test_an_old_card_does_not_offer_a_newer_choice(world):
    await world.start("stress", VESPER)
    player, cards = world.players[0], []
    for _ in range(2):
        if cards:
            await player.picks(await player.clicks(cards[0], "Choose: Trauma"), "Trauma", "Haunted")
        await world.gm.does("stress edit", character="Vesper", stress=8)
        cards.append(await player.does("stress push", benefits=1))
    await assert_cards_are_current(world)
    assert ["Choose: Trauma" in card.card.controls for card in cards] == [False, True]


async def test_a_trauma_is_chosen_by_its_player_only(world, snapshot):
    await world.start("stress", VESPER)
    first = await world.players[0].does("stress check", attribute="prowess", faces=[2, 1])
    card = await world.players[0].does("stress push", benefits=3)
    assert (await world.players[1].clicks(card, "Choose: Trauma")).refused
    menu = await world.players[0].clicks(card, "Choose: Trauma")
    chosen = await world.players[0].picks(menu, "Trauma", "Haunted")
    assert not (await world.sheet("Vesper")).choices
    await assert_cards_are_current(world)
    assert "\n\n===\n".join([first.screen, card.screen, menu.screen, chosen.screen]) == snapshot


async def test_a_gms_choice_is_refused_to_the_player_and_can_be_dismissed(world):
    await shipped(world, "sanity")
    await world.gm.does("sanity edit", character="Edith", san=49)
    card = await world.players[0].does("sanity check", loss="0/1", faces=[90])
    assert (await world.players[0].clicks(card, "Choose: Disorder")).refused
    await world.gm.does("sanity edit", character="Edith", remove="Disorder")
    assert not (await world.sheet("Edith")).choices


async def test_five_who_fail_fit_on_a_phone(world):
    await world.start("sanity", *({"name": f"Investigator {n}", "pow": 12} for n in range(5)))
    call = await world.gm.does("sanity call", loss="1/1d6")
    await world.gm.clicks(call, "Roll for the rest", faces=[90, 4] * 5)
    assert len(call.card.text) <= 600


async def test_typing_the_called_check_settles_it_with_the_rollers_adjustments(world):
    await shipped(world, "madness")
    await world.gm.does("madness call", dc=15, effect="short", modifier=-2, who="Brannoc")
    await world.players[0].does("madness check", dc=15, modifier=5, faces=[11])
    assert [event.roll.total for event in await world.events(Rolled)] == [15]
    assert not (await world.character("Brannoc")).owed


async def test_a_bare_check_with_nothing_owed_rolls_nothing(world):
    await start(world, FILES["insight"])
    before = await world.dump()
    await world.players[0].does("insight check")
    assert await world.dump() == before


async def test_real_dice_by_form(world):
    await shipped(world, "sanity")
    form = await world.players[0].clicks(await world.gm.does("sanity call", loss="1/1d6"), "My dice")
    await world.players[0].fills(form, {"d100": "75", "d6 Loss": "3"})
    assert (await values(world, "Edith"))["san"] == 57


async def test_correcting_the_dc_judges_the_same_dice_again_with_the_rollers_adjustments(world):
    await shipped(world, "madness")
    await world.gm.does("madness call", dc=20)
    await world.players[0].does("madness check", advantage=True, faces=[3, 14])
    await world.gm.fills(await world.gm.tries("call correct"), {"DC": "15", "Effect": "Fear"})
    assert (await world.sheet("Brannoc")).held == ()
    assert dict((await world.character("Pim")).owed[0].check.arguments)["dc"] == 15
    await assert_cards_are_current(world)


async def test_correcting_a_loss_keeps_the_d100_and_rolls_the_new_dice(world):
    await shipped(world, "sanity")
    await world.players[0].clicks(await world.gm.does("sanity call", loss="0/2d6"), "Roll", faces=[90, 6, 6])
    form = await world.gm.tries("call correct")
    await world.gm.fills(form, {"Loss": "0/2d4", "Cause": "The unnatural"}, faces=[1, 2])
    assert (await values(world, "Edith"))["san"] == 57


async def test_a_setting_of_the_file_changes_play(world):
    await world.start("stress", VESPER)
    await world.gm.does("campaign settings", setting="boxes", value="4")
    assert (await world.gm.does("campaign settings")).private
    await world.players[0].does("stress push", benefits=2)
    assert (await values(world, "Vesper"))["traumas"] == 1


@pytest.mark.parametrize(
    ("command", "options"),
    [("sanity reward", {"amount": "5"}), ("sanity edit", {"san": 99}), ("sanity call", {"loss": "1/2"})],
)
async def test_what_is_the_gms_is_refused_to_players(world, command, options):
    await shipped(world, "sanity")
    await world.players[0].is_refused(command, **options)


@pytest.mark.parametrize("loss", ["1/2/3", "1/", "1/1d1000", "1d100/1", "much", "1/1d6 [@everyone]"])
async def test_a_loss_that_is_none_or_too_big_is_refused(world, loss):
    await shipped(world, "sanity")
    await world.gm.is_refused("sanity call", loss=loss)


@pytest.mark.parametrize("key", FILES)
async def test_the_screens_bestiary_help_and_spreadsheets_work(world, key):
    game = await start(world, FILES[key])
    campaign, gm = await world.campaign(), world.gm
    world.roll_freely()
    for command in world.bot.dispatcher.game_cog(campaign.ruleset).walk_game_commands():
        for entry in declaration_of(command).menus:
            given, parameters = set(entry.fields.split()), command.parameters
            assert {p.name for p in parameters if p.required} <= given <= {p.name for p in parameters}
    for options in game.help.sample_threats:
        await gm.does(f"{game.ruleset.key} prepare", **options)
        assert (await gm.does("frighten", threat=options["name"])).public
    await gm.picks(await gm.does("bestiary"), "Open a threat…", options["name"])
    for topic in (None, f"/{game.ruleset.key} check", *game.renderer.topics()):
        assert (await gm.does("help", **({"topic": topic} if topic else {}))).private
    party = await exported(gm, format="csv")
    other = gm.at(world.guild.create_text_channel("second"))
    await other.does("campaign create", name="Second", file=("a.toml", FILES[key].encode()))
    await other.does("character import", file=("party.csv", party))
    assert len((await world.campaign(other.channel)).characters) == len(campaign.characters)
    assert await exported(gm, format="markdown")


async def test_the_gm_calls_from_the_screen(world):
    await shipped(world, "sanity")
    form = await pick(world.gm, await world.gm.does("gm"), "Sanity roll")
    await world.gm.fills(form, {"Loss": "0/1d4", "Cause": "Violence"})
    assert dict((await world.character("Edith")).owed[0].check.arguments) == {"loss": "0/1d4", "cause": "violence"}


async def test_a_bestiary_spreadsheet_has_the_files_parameters_as_columns(world):
    await shipped(world, "madness")
    await world.gm.does("bestiary", file=("b.csv", b"name,dc,effect\nWraith,15,short\n"))
    await world.gm.does("madness prepare", name="Wraith", dc=18)
    (threat,) = (await world.campaign()).threats.values()
    assert dict(threat.options.arguments) == {"dc": 18, "effect": "short"}


async def test_a_files_texts_stay_text(world):
    text = "**@everyone** {0} {name} <@1> [a](https://example.org)"
    await start(world, changed("panic", "You drop what you hold.", text))
    await world.gm.does("panic edit", character="Sample", stress=10)
    card = await world.players[0].does("panic check", kind="panic_check", faces=[5])
    for answer in (card, await world.players[0].does("sheet"), await world.gm.does("help", topic="Panic")):
        assert r"\*\*\@everyone\*\* {0} {name} \<\@1\> \[a\]" in answer.raw


async def test_the_recap_tells_a_systems_turning_points(world):
    await shipped(world, "madness")
    await world.players[0].does("madness check", dc=10, effect="indefinite", faces=[2, 70])
    assert "Grandeur" in (await world.gm.does("recap")).text


async def test_a_check_keeps_its_name_beside_a_track_with_its_key(world):
    await start(world, changed("insight", "checks.glimpse", "checks.insight"))
    assert (await world.gm.does("insight call")).card.message.embeds[0].title == "Insight roll"


async def test_a_card_names_a_check_and_the_one_that_follows_from_it(world):
    await start(world, FILES["panic"])
    fumble = await world.players[0].does("panic check", kind="save", faces=[99])
    assert fumble.card.message.embeds[0].title == "Fear save → Panic check"


async def test_the_recap_tells_an_open_choice_until_its_row_is_chosen(world, snapshot):
    await shipped(world, "sanity")
    roll = await world.players[0].does("sanity check", loss="1/1d6", faces=[75, 5])
    before = await world.gm.does("recap")
    await world.players[0].clicks(roll, "Flee")
    assert "\n===\n".join([before.screen, (await world.gm.does("recap")).screen]) == snapshot


async def test_a_files_action_may_have_the_name_of_a_common_one(world):
    await start(world, changed("sanity", '"Award SAN"', '"Next turn"'))
    await world.gm.clicks(await world.gm.does("gm"), "Next turn")
    assert await world.events(TurnBegan)


async def test_forms_and_suggestions_show_no_escapes(world):
    await start(world, changed("sanity", 'name = "Loss"', 'name = "Pass/fail"', 'name = "SAN"', 'name = "SAN/WP"'))
    form = await pick(world.gm, await world.gm.does("gm"), "Sanity roll")
    assert "Pass/fail" in form.fields
    await world.gm.fills(form, {"Pass/fail": "1/1d6"})
    assert "Pass/fail" in (await world.gm.does("call correct")).fields
    for command in ("call correct", "call deadline"):
        [label] = await world.gm.completes(command, "number")
        assert label.endswith("Pass/fail 1/1d6")


def test_a_dies_field_shows_no_escapes():
    system = system_of(changed("sanity", 'name = "Loss"', 'name = "Pass/fail"'))
    assert game_of(system).renderer.die_label("loss", 6).name == "d6 Pass/fail"
