"""What a horror GM can keep from the players: a threat's stakes, a blind roll's result, and characters' numbers."""

import re

import pytest

from rules.model.events import CheckRolled
from tests.cogs.common.test_corrections import correct
from tests.cogs.core.play_by_post.helpers import HOUR, setting, wait
from tests.cogs.games.worldsaga.steps import buttons
from tests.support.downloads import exported
from tests.support.invariants import assert_cards_are_current
from tests.support.screens import pick
from tests.support.secrets import all_they_can_see
from tests.support.world import text_of

PARTIES = {
    "symbaroum": {"resolute": 17, "cunning": 4},
    "worldsaga": {"resolve": 17, "courage": 23},
    "zamani": {"spirit": 17, "fitness": 23},
    "unbound": {"fellowship": 17, "spirit": 23},
    "sanity": {"pow": 17},
}
CALLS = {
    "symbaroum": {"degree": "absurd"},
    "worldsaga": {},
    "zamani": {"source": "Ghoul", "strength": 20},
    "unbound": {"dc": 25, "emotion": "fear", "steps": 3},
    "sanity": {"loss": "1/1d4"},
}
FAILING = {"symbaroum": [19, 3], "worldsaga": [19], "zamani": [50], "unbound": [2], "sanity": [95, 3]}
every_game = pytest.mark.parametrize("game", PARTIES)


async def start(world, game):
    await world.start(game, {"name": "Ana", **PARTIES[game]}, {"name": "Bo", **PARTIES[game]})
    return world.players[:2]


async def shown_to(world, player):
    await world.env.advance_time(5)
    seen = await all_they_can_see(world, player) + (await world.gm.tries("recap")).text
    return seen + (await exported(player, "privacy export")).decode()


async def blind_roll(world, game="symbaroum", faces=None):
    call = (await world.gm.does(f"{game} call", who="Ana", blind=True, **CALLS[game])).card
    await world.players[0].clicks(call, "Roll", faces=faces or FAILING[game])
    return call


@every_game
async def test_only_gms_learn_a_blind_roll_until_it_is_revealed(world, game):
    ana, _bo = await start(world, game)
    sheet = (await ana.does("sheet")).text
    call = await blind_roll(world, game)
    assert "Ana · rolled blind" in call.text
    assert "✗" in (await world.gm.clicks(call, "Why?")).text
    assert "✗" not in (await ana.clicks(call, "Why?")).text + await shown_to(world, ana)
    assert set(sheet.splitlines()) <= set((await ana.does("sheet")).text.splitlines())
    assert (await ana.clicks(call, "Reveal")).refused
    await world.restart()
    await world.gm.clicks(call, "Reveal")
    await world.env.advance_time(5)
    assert ("✗" in call.text, "blind" in call.text) == (True, False)
    assert "✗" in (await ana.does("log")).text
    await assert_cards_are_current(world)


async def test_a_blind_result_is_on_the_sheet_that_gms_see(world):
    await start(world, "symbaroum")
    await blind_roll(world)
    assert "3/23" in (await world.gm.does("gm")).text
    assert "3/23" not in (await world.gm.does("party show")).text


async def test_later_results_are_kept_back_with_the_blind_one(world):
    ana, _bo = await start(world, "symbaroum")
    await blind_roll(world)
    inflicted = await world.gm.does("symbaroum despair", amount="2", who="Ana")
    assert (inflicted.private, "5/23" in inflicted.text) == (True, True)
    later = await ana.does("symbaroum check", degree="absurd", faces=[19, 1])
    assert "rolled blind" in later.text
    assert "once the GM has revealed" in await ana.is_refused("symbaroum test", attribute="quick")
    assert not re.search(r"[356]/23|✗", await shown_to(world, ana))
    await world.gm.does("call reveal")
    await world.env.advance_time(5)
    assert "6/23" in later.card.text


async def test_what_follows_from_a_blind_roll_is_rolled_without_asking(world):
    ana, _bo = await start(world, "unbound")
    await world.gm.does("unbound harm", amount="22", who="Ana")
    call = await blind_roll(world, "unbound", [2, 1])
    assert (len(await world.events(CheckRolled)), (await world.character("Ana")).owed) == (2, ())
    assert call.text.count("rolled blind") == 1
    assert "Mind Save" not in call.text + (await ana.does("log")).text
    await world.gm.does("call reveal", who="Ana")
    await world.env.advance_time(5)
    assert "Mind Save" in call.text


async def test_a_player_cannot_bring_real_dice_to_a_blind_roll_but_a_gm_can(world):
    ana, _bo = await start(world, "symbaroum")
    call = await world.gm.does("symbaroum call", degree="absurd", who="Ana", blind=True)
    assert "My dice" not in call.card.controls
    assert "blind roll" in await ana.is_refused("symbaroum check", rolled="3")
    assert (await world.gm.does("symbaroum check", character="Ana", rolled="19 3")).private
    assert "real dice" not in call.card.text + (await ana.clicks(call, "Why?")).text + (await ana.does("log")).text


async def test_no_undo_reveals_a_blind_roll_and_undoing_the_reveal_hides_it_again(world):
    ana, _bo = await start(world, "symbaroum")
    call = await blind_roll(world)
    await world.gm.does("call reveal")
    await world.gm.does("undo")
    await world.env.advance_time(5)
    assert "✗" not in call.text
    await world.gm.does("undo")
    assert [owed.blind for owed in (await world.character("Ana")).owed] == [True]
    assert not re.search("3/23|✗", await shown_to(world, ana))


async def test_a_deadline_rolls_blind(world):
    ana, _bo = await start(world, "symbaroum")
    await setting(world, "deadline", "1h")
    await world.gm.does("symbaroum call", degree="absurd", who="Ana", blind=True)
    world.dice.faces += [19, 3]
    await wait(world, HOUR)
    assert (await world.sheet("Ana")).despair == 3
    assert not re.search("3/23|✗", await shown_to(world, ana))


async def test_a_blind_roll_that_loses_a_character_is_revealed_at_once(world):
    await start(world, "symbaroum")
    await world.gm.does("symbaroum edit", character="Ana", temporary=22)
    assert "lost for good" in (await blind_roll(world)).text


async def test_a_blind_result_stays_hidden_in_an_imported_campaign(world):
    await start(world, "symbaroum")
    await blind_roll(world)
    body = await exported(world.gm)
    other = world.guild.create_text_channel("again")
    await world.gm.at(other).does("campaign import", file=("campaign.json", body), name="Again")
    ana = await world.character("Ana", other)
    assert (ana.sheet.despair, ana.for_players(frozenset()).sheet.despair) == (3, 0)


@every_game
async def test_numbers_can_be_kept_from_the_other_players(world, game):
    await world.gm.does("campaign create", name="The Long Dark", ruleset=game)
    await setting(world, "show-numbers", "owner")
    ana, bo = world.players[:2]
    await ana.does(f"{game} create", name="Ana", **PARTIES[game])
    await bo.does(f"{game} create", name="Bo", **dict.fromkeys(PARTIES[game], 10))
    call = (await world.gm.does(f"{game} call", who="Ana", **CALLS[game])).card
    assert "Ana · still has to roll" in call.text
    own = await ana.clicks(call, "Roll", faces=FAILING[game])
    assert (own.private, "✗" in own.text) == (True, True)
    assert re.search(r"^Ana · \w", call.text, re.MULTILINE)
    assert re.search(r"\d", (await ana.does("sheet")).text)
    others = (await bo.clicks(call, "Why?")).text + await shown_to(world, bo)
    assert not re.search(r"\b(17|23|82|85)\b(?!%)|needed|✗", re.sub(r"<[^>]*>|\d+:\d+[\d:]*", "", others))


async def test_only_some_games_can_keep_numbers_from_their_own_player(table):
    assert "own numbers" in await table.gm.is_refused("campaign settings", setting="show-numbers", value="gms")


async def test_percentile_sanity_can_keep_numbers_from_their_own_player(world):
    ana, _bo = await start(world, "sanity")
    await setting(world, "show-numbers", "gms")
    call = (await world.gm.does("sanity call", loss="1/1d4", who="Ana")).card
    await ana.clicks(call, "Roll", faces=[95, 3])
    assert "hidden" in await ana.is_refused("odds")
    assert not re.search(r"\b82\b|✗", (await ana.clicks(call, "Why?")).text + await shown_to(world, ana))
    assert "82" in (await world.gm.does("sheet", character="Ana")).text


@pytest.mark.parametrize(
    ("game", "threat", "faces", "stakes"),
    [
        ("symbaroum", {"level": 3}, [19], r"d8|4 Despair|[Tt]rauma \d"),
        ("unbound", {"dc": 25, "emotion": "anger", "steps": 7}, [2], r"by 7|Mind.Save \d+%"),
        ("zamani", {"strength": 21}, [50], r"strength 21|needs|\d%"),
        ("sanity", {"loss": "2/1d4+1"}, [95, 2], r"1d4|d4"),
    ],
)
async def test_a_hidden_threat_keeps_its_stakes_from_whoever_has_yet_to_roll(world, game, threat, faces, stakes):
    ana, bo = await start(world, game)
    await world.gm.does(f"{game} prepare", name="Thing", hidden=True, **threat)
    call = (await world.gm.does("frighten", threat="Thing")).card

    async def told(player):
        answers = [await player.clicks(call, "Why?"), await player.does("odds"), await player.does("sheet")]
        return "\n".join([*(answer.text for answer in answers), str((await player.clicks(call, "My dice")).fields)])

    assert not re.search(stakes, call.text + await told(ana))
    assert re.search(stakes, (await world.gm.clicks(call, "Why?")).text)
    await bo.clicks(call, "Roll", faces=faces)
    assert not re.search(stakes, await told(ana) + (await ana.does("log")).text)
    assert "✗" in (await bo.clicks(call, "Why?")).text


async def test_a_blind_call_can_be_corrected_before_and_after_it_is_revealed(world):
    ana, _bo = await start(world, "symbaroum")
    call = await blind_roll(world, faces=[12, 3])
    await correct(world, modifier=3)
    assert (await world.sheet("Ana")).despair == 0
    assert not re.search("[✓✗]", await shown_to(world, ana))
    await world.gm.does("call reveal")
    await correct(world, modifier=0)
    await world.env.advance_time(5)
    assert "3/23" in call.text


async def test_correcting_a_hidden_threats_call_does_not_tell_its_stakes(world):
    ana, _bo = await start(world, "sanity")
    await world.gm.does("sanity prepare", name="Thing", loss="1/1d7", hidden=True)
    await world.gm.does("frighten", threat="Thing")
    await correct(world, loss="1/1d13")
    assert not re.search("1d7|1d13", await shown_to(world, ana))


async def test_a_player_who_may_not_know_their_numbers_is_offered_bonds_without_scores(world):
    await world.start("sanity", {"name": "Ana", "pow": 12})
    await world.gm.does("sanity edit", character="Ana", bonds="Sister 7; Brother 9")
    await setting(world, "show-numbers", "gms")
    call = await world.gm.does("sanity call", loss="1/1d4")
    await world.players[0].clicks(call, "Roll", faces=[95, 3])
    form = await world.players[0].clicks(call.card, "Project onto a Bond")
    assert "Sister" in str(form.fields)
    assert "Sister 7" not in str(form.fields)


async def test_a_secret_call_on_someone_whose_blind_roll_is_hidden_posts_nothing(world):
    await start(world, "unbound")
    await world.gm.does("unbound harm", amount="19", who="Ana")
    await blind_roll(world, "unbound")
    secret = await world.gm.does("unbound call", who="Ana", secret=True, faces=[2, 1], **CALLS["unbound"])
    assert (secret.private, "Mind Save" in secret.text) == (True, True)


async def test_a_roll_that_a_blind_result_made_needless_seems_to_wait(world):
    ana, _bo = await start(world, "zamani")
    other = await world.gm.does("zamani call", source="Wolf", strength=20, who="Ana")
    third = await world.gm.does("zamani call", source="Bat", strength=20, who="Ana")
    blind = await world.gm.does("zamani call", source="Ghoul", strength=25, who="Ana", blind=True)
    await ana.clicks(blind, "Roll", faces=[1])
    shocked = await world.sheet("Ana")
    assert shocked.shock
    assert "Roll" in other.card.controls
    assert "Wolf" not in (await world.gm.does("odds", character="Ana")).text
    await ana.clicks(other, "Roll")
    assert (await world.sheet("Ana"), "Ana · rolled blind" in other.card.text) == (shocked, True)
    assert "no longer" not in await shown_to(world, ana)
    await world.gm.does("call reveal")
    await world.env.advance_time(5)
    assert ["no longer has to roll" in call.card.text for call in (other, third)] == [True, True]
    await assert_cards_are_current(world)


async def test_someone_whom_a_blind_result_stops_from_acting_is_still_called_on(world):
    ana, _bo = await start(world, "worldsaga")
    await blind_roll(world, "worldsaga")
    await world.gm.does("worldsaga edit", character="Ana", state="unconscious")
    sheet = await world.sheet("Ana")
    call = (await world.gm.does("worldsaga call")).card
    assert "Ana · needs" in call.text
    await ana.clicks(call, "Roll")
    assert (await world.sheet("Ana"), "Ana · rolled blind" in call.text) == (sheet, True)


async def test_someone_whom_a_blind_result_made_immune_is_still_called_on(world):
    ana, _bo = await start(world, "zamani")
    await blind_roll(world, "zamani", [100])
    sheet = await world.sheet("Ana")
    call = (await world.gm.does("zamani call", source="Ghoul", who="Ana")).card
    await ana.clicks(call, "Roll")
    assert (await world.sheet("Ana"), "Ana · rolled blind" in call.text) == (sheet, True)


async def test_a_valiant_pass_brings_back_a_roll_that_a_reveal_dropped(world):
    ana, _bo = await start(world, "worldsaga")
    hit = await world.gm.does("worldsaga damage", amount="30", who="Ana")
    await world.gm.does("worldsaga edit", character="Ana", current=20)
    await blind_roll(world, "worldsaga", [2])
    await world.gm.does("worldsaga call", who="Ana")
    await ana.clicks(hit, "Roll", faces=[19, 1])
    assert len((await world.character("Ana")).owed) == 1
    await world.gm.does("call reveal")
    assert not (await world.character("Ana")).owed
    await ana.does("worldsaga valiant", action="lower")
    assert len((await world.character("Ana")).owed) == 1


async def test_a_new_turn_asks_for_the_roll_that_players_expect_after_a_blind_one(world):
    await world.start("madness", {"name": "Ana", "wisdom": 0})
    ana = world.players[0]
    await world.gm.does("madness call", dc=15)
    await world.gm.does("call roll", faces=[2])
    await world.gm.does("madness call", dc=5, blind=True)
    await world.gm.does("call roll", faces=[18])
    await world.gm.does("madness edit", character="Ana", remove="Frightened")
    turn = (await world.gm.does("turn")).card
    assert "Ana · needs" in turn.text
    await ana.clicks(turn, "Roll")
    assert "Ana · rolled blind" in turn.text


async def test_a_deadline_does_not_tell_whether_a_blind_result_put_someone_at_risk(world):
    await start(world, "symbaroum")
    await setting(world, "deadline", "1h")
    await world.gm.does("symbaroum edit", character="Ana", permanent=14)
    await world.gm.does("scene end")
    await world.gm.does("symbaroum call", degree="absurd", blind=True)
    await world.gm.does("call roll", faces=[19, 4, 1, 1, 1])
    assert [(await world.sheet(name)).despair for name in ("Ana", "Bo")] == [19, 0]
    await world.gm.does("symbaroum call", degree="absurd")
    await wait(world, HOUR)
    notice = text_of(world.public_messages()[-1])
    assert (notice.count("has a blind roll"), "out of the game" in notice) == (2, False)


@every_game
async def test_the_gms_screen_calls_a_blind_roll(world, game):
    ana, _bo = await start(world, game)
    form = await pick(world.gm, await world.gm.does("gm"), "Call a blind roll")
    labels = {field["custom_id"].partition("#")[0]: label for label, field in form.fields.items()}
    typed = {labels[key]: str(value).capitalize() for key, value in CALLS[game].items()}
    call = (await world.gm.fills(form, typed)).card
    await ana.clicks(call, "Roll", faces=FAILING[game])
    assert "Ana · rolled blind" in call.text


async def test_no_refusal_form_or_question_gives_a_player_their_hidden_numbers(world):
    await world.start("sanity", {"name": "Ana", "pow": 17, "cha": 23, "bonds": "Sister 19"})
    await setting(world, "show-numbers", "gms")
    ana = world.players[0]
    told = [
        await ana.is_refused("sanity edit", bonds="Sister 40"),
        await ana.is_refused("sanity edit", san=100),
        await ana.is_refused("sanity project"),
        await ana.is_refused("sanity repress"),
        await ana.is_refused("odds"),
        (await ana.does("character import", file=("ana.csv", b"name,pow,cha\nAna,5,5"))).text,
    ]
    for entry in ("Bonds", "Change a stat"):
        form = await pick(ana, await ana.does("sheet"), entry)
        told += [field.get("value") or "" for field in form.fields.values()]
    assert not re.search(r"\b(17|19|23|68|85)\b", "\n".join(told))


async def test_with_numbers_hidden_only_the_roller_gets_the_valiant_buttons(world):
    ana, bo = await start(world, "worldsaga")
    await setting(world, "show-numbers", "owner")
    call = (await world.gm.does("worldsaga call", who="Ana")).card
    own = await ana.clicks(call, "Roll", faces=[19])
    assert not [label for label in call.controls if "Courage" in label]
    await ana.clicks(own, buttons(own.card)["lower"])
    assert (await world.sheet("Ana")).courage == 21
    assert "21/23" not in await shown_to(world, bo)
    assert ("passes" in call.text, "fails" in call.text) == (True, False)


async def test_with_numbers_hidden_a_player_can_still_say_that_they_are_cornered(world):
    ana, _bo = await start(world, "zamani")
    await setting(world, "show-numbers", "owner")
    call = (await world.gm.does("zamani call", who="Ana", **CALLS["zamani"])).card
    own = await ana.clicks(call, "Roll", faces=[40])
    cornered = await ana.clicks(own, "Ana is cornered")
    assert (await world.sheet("Ana")).cornered
    await ana.clicks(cornered.messages[0], "Ana has a way out")
    assert not (await world.sheet("Ana")).cornered


async def test_a_players_options_leave_out_the_choice_that_is_the_gms(world):
    await world.start("sanity", {"name": "Ana", "pow": 9, "bonds": "Sister"}, {"name": "Bo", "pow": 9})
    call = await world.gm.does("sanity call", loss="1/1d10")
    await world.players[0].clicks(call, "Roll", faces=[91, 9])
    for user, is_offered in ((world.players[0], False), (world.gm, True)):
        options = (await user.clicks(call, "Your options…")).card.controls
        assert any("Disorder" in label for label in options) == is_offered


@pytest.mark.parametrize("face", [1, 6])
@pytest.mark.parametrize(("moment", "command"), [("turn", "turn"), ("scene_end", "scene end"), ("rest", "rest")])
async def test_passing_time_does_not_tell_where_a_blind_result_left_a_track(world, moment, command, face):
    text = f"""
        name = "Lantern"
        command = "lantern"
        credit = "For tests."
        tracks.dread = {{ name = "Dread", max = 10 }}
        checks.steady = {{ name = "Steady", roll = "1d6", at_least = 4, on_fail = [{{ change = "dread", by = 2 }}] }}
        checks.snap = {{ name = "Snap", roll = "1d6", at_least = 4, follow_up = true }}
        time.{moment} = [{{ if = "dread = 0", check = "snap" }}]
    """
    await world.gm.does("campaign create", name="The Long Dark", file=("system.toml", text.encode()))
    await world.players[0].does("lantern create", name="Ana")
    await world.gm.does("lantern call", blind=True)
    await world.gm.does("call roll", faces=[face])
    world.roll_freely()
    card = (await world.gm.does(command)).card
    assert ("Snap" in card.text, "Roll" in card.controls) == (False, False)
    assert bool(await world.events(CheckRolled)) == (face == 6)


async def test_harm_does_not_tell_whether_a_blind_result_brings_a_roll(world):
    ana, _bo = await start(world, "unbound")
    await world.gm.does("unbound harm", amount="23", who="Ana")
    await world.gm.does("call excuse", who="Ana")
    world.roll_freely()
    await blind_roll(world, "unbound", [20])
    await world.gm.does("unbound heal", amount="5", who="Ana")
    log = (await ana.does("log")).text
    assert (await world.gm.does("unbound harm", amount="5", who="Ana")).private
    assert await world.events(CheckRolled)
    assert (await ana.does("log")).text == log


async def test_being_away_does_not_tell_whether_a_blind_result_brings_a_roll(world):
    ana, _bo = await start(world, "unbound")
    await blind_roll(world, "unbound")
    await ana.does("away")
    await world.gm.does("unbound harm", amount="21", who="Ana")
    assert "away, so no roll" in (await world.gm.does("log")).text
    assert "away, so no roll" not in await shown_to(world, ana)


async def test_an_automatic_roll_does_not_tell_whether_a_blind_result_put_someone_at_risk(world):
    await start(world, "symbaroum")
    await world.gm.does("symbaroum edit", character="Ana", permanent=14)
    await world.gm.does("scene end")
    await world.gm.does("symbaroum call", degree="absurd", blind=True)
    await world.gm.does("call roll", faces=[19, 4, 1, 1, 1])
    await setting(world, "rolls", "automatic")
    world.roll_freely()
    call = await world.gm.does("symbaroum call", degree="absurd")
    assert ["Ana · needs" in call.card.text, "Bo · needs" in call.card.text] == [True, True]


async def test_odds_that_hide_the_stakes_do_not_promise_a_list_of_results(world):
    ana, _bo = await start(world, "symbaroum")
    await world.gm.does("symbaroum prepare", name="Thing", level=3, hidden=True)
    await world.gm.does("frighten", threat="Thing")
    assert "what may follow" not in (await ana.does("odds")).text
    assert "what may follow" in (await world.gm.does("odds", character="Ana")).text
