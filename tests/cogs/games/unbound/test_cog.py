"""Unbound's Composure and emotions, through real commands and buttons."""

import pytest

from rules.games.unbound import events
from rules.games.unbound.checks import ComposureCheck, MindSave
from rules.model.events import CheckDropped, StillOwed
from tests.cogs.games.unbound.helpers import owed, problem
from tests.support.refusals import saying


async def last_roll(world):
    return (await world.events(events.D20Rolled))[-1].roll


async def test_the_commands_leave_room_under_discords_limit(world):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, part.get("options", []) + part.get("choices", [])))

    assert size(world.bot.get_cog("UnboundCog").unbound.to_dict(world.bot.tree)) < 6500


async def test_a_shift_carries_through_zero_and_is_free(table, maren):
    await maren.does("unbound feel", emotion="anger", steps=2)
    await maren.does("unbound feel", emotion="tranquility", steps=3)
    sheet = await table.sheet("Maren")
    assert (sheet.felt, sheet.health) == ({"tranquility": 1}, 15)


async def test_a_failed_call_moves_the_track_and_costs_health(table, maren):
    call = await table.gm.does("unbound call", dc=15, emotion="fear", steps=4)
    await maren.clicks(call, "Roll", faces=[11])
    await table.players[1].does("unbound check", modifier=1, faces=[15])
    sheets = [await table.sheet(name) for name in ("Maren", "Tobiah")]
    assert [(sheet.felt, sheet.health) for sheet in sheets] == [({"fear": 4}, 11), ({}, 8)]


@pytest.mark.parametrize(("options", "health"), [({}, 7), ({"nights": 3}, 11), ({"nights": 14}, 15)])
async def test_each_night_of_rest_heals_and_leaves_the_tracks(table, options, health):
    await table.gm.does("unbound feel", emotion="fear", steps=10, attack=True, who="Maren")
    await table.gm.does("rest", **options)
    sheet = await table.sheet("Maren")
    assert (sheet.felt, sheet.health) == ({"fear": 10}, health)


@pytest.mark.parametrize("typed", [{}, {"emotion": "fear"}, {"emotion": "fear", "steps": 4}])
async def test_typing_the_options_of_an_owed_check_settles_it(table, maren, typed):
    await table.gm.does("unbound call", dc=15, emotion="fear", steps=4, modifier=-2, who="Maren")
    await maren.does("unbound check", dc=15, faces=[5], **typed)
    assert (await last_roll(table)).total == 6
    assert ((await table.sheet("Maren")).health, await owed(table)) == (11, [])


async def test_typing_fear_does_not_make_a_called_check_a_fear_effect(table, maren):
    await maren.does("unbound feel", emotion="courage", steps=4)
    await table.gm.does("unbound call", dc=15, emotion="fear", against="morale", who="Maren")
    await maren.does("unbound check", dc=15, emotion="fear", faces=[12])
    assert (await last_roll(table)).bonuses == (("composure", 3),)


async def test_another_check_says_what_is_still_owed(table, maren):
    await table.gm.does("unbound call", dc=15, emotion="fear", steps=4, who="Maren")
    await maren.does("unbound check", dc=10, faces=[15])
    assert len(await table.events(StillOwed)) == len(await owed(table)) == 1


async def test_a_failed_urge_costs_no_health(table, maren):
    await maren.does("unbound feel", emotion="love", steps=4)
    await maren.does("unbound urge", emotion="love", faces=[10])
    assert await table.events(events.UrgeFailed) == [events.UrgeFailed("love", 4)]
    assert (await table.sheet("Maren")).health == 15


async def test_flight_runs_out_turn_by_turn(table, maren):
    await maren.does("unbound feel", emotion="fear", steps=5)
    await maren.does("unbound urge", emotion="fear", rolled="1")
    for left in (1, 0):
        await table.gm.does("turn")
        assert await table.events(events.RoundsFled) == [events.RoundsFled(left)]


async def test_a_gms_urge_is_owed_until_its_emotion_goes(table, maren):
    await maren.does("unbound feel", emotion="anger", steps=2)
    await table.gm.does("unbound urge", emotion="anger", character="Maren")
    assert await owed(table)
    await maren.does("unbound feel", emotion="tranquility", steps=2)
    assert not await owed(table)


async def test_courage_suppresses_one_source_until_the_scene_ends(table, maren):
    await maren.does("unbound feel", emotion="courage", steps=4)
    await maren.does("unbound suppress", source="Wight", dc=18, faces=[13])
    await maren.does("unbound check", dc=30, emotion="fear", source=" wight")
    assert await table.events(events.FearSuppressed) == [events.FearSuppressed("wight", already=True)]
    assert await problem(maren, "unbound suppress", source="Ghoul", dc=5) == saying("They already suppress")
    await table.gm.does("scene end")
    assert not (await table.sheet("Maren")).suppressing


@pytest.mark.parametrize(("emotion", "checks"), [("fear", 0), ("disgust", 1)])
async def test_a_suppressed_source_asks_only_for_its_other_effects(table, maren, emotion, checks):
    await maren.does("unbound feel", emotion="courage", steps=4)
    await maren.does("unbound suppress", source="Wight", dc=5, faces=[10])
    await table.gm.does("unbound call", dc=15, emotion=emotion, source="Wight")
    assert (len(await owed(table)), len(await owed(table, "Tobiah"))) == (checks, 1)


async def test_suppressing_a_source_drops_the_check_owed_against_it(table, maren):
    await maren.does("unbound feel", emotion="courage", steps=4)
    await table.gm.does("unbound call", dc=15, emotion="fear", source="Wight", who="Maren")
    await maren.does("unbound suppress", source="Wight", dc=15, faces=[10])
    assert (await table.events(CheckDropped), await owed(table)) == ([CheckDropped()], [])


@pytest.mark.parametrize(
    ("against", "bonuses"),
    [
        ({}, [("courage", 1)]),
        ({"against": "morale"}, []),
        ({"against": "Fear, mind affecting"}, [("courage", 1), ("tranquility", 2)]),
    ],
)
async def test_emotions_help_against_their_kinds_of_effect(table, maren, against, bonuses):
    await maren.does("unbound feel", emotion="courage", steps=2)
    await maren.does("unbound feel", emotion="tranquility", steps=4)
    await maren.does("unbound check", dc=15, emotion="fear", faces=[20], **against)
    assert (await last_roll(table)).bonuses == (("composure", 3), *bonuses)


async def test_kinds_of_effect_are_completed_one_by_one(maren):
    (suggestion,) = await maren.completes("unbound check", "against", "fear, mi")
    assert suggestion.startswith("fear, mind-affecting")


async def test_a_mind_save_is_dropped_when_health_returns(table):
    await table.gm.does("unbound feel", emotion="anger", steps=20, attack=True, who="Maren")
    assert await owed(table) == [MindSave(30)]
    await table.gm.does("unbound edit", character="Maren", field="health", value="15")
    assert (await table.events(CheckDropped), await owed(table)) == ([CheckDropped()], [])


async def test_a_failed_mind_save_changes_nothing_and_only_a_gm_takes_it_up(table, maren):
    attack = await table.gm.does("unbound feel", emotion="sadness", steps=15, attack=True, who="Maren")
    before = await table.sheet("Maren")
    await maren.clicks(attack, "Roll", faces=[17])
    assert await table.sheet("Maren") == before.with_offer()
    assert (await maren.clicks(attack, "Trauma or Insanity")).refused
    offer = await table.gm.clicks(attack, "Trauma or Insanity")
    assert (await table.gm.clicks(offer, "Acute")).result.modal


async def test_a_point_of_insanity_picked_twice_is_added_once(table, maren):
    attack = await table.gm.does("unbound feel", emotion="sadness", steps=15, attack=True, who="Maren")
    await maren.clicks(attack, "Roll", faces=[1])
    offer = await table.gm.clicks(attack, "Trauma or Insanity")
    for _ in range(2):
        answer = await table.gm.picks(offer, "Add a point of Insanity", "Psychosis 1")
    assert (answer.problem, (await table.sheet("Maren")).psychosis.points) == (saying("That card is outdated: the"), 1)


async def test_without_emotional_health_an_attack_only_moves_the_track(table):
    await table.gm.does("campaign settings", setting="emotional-health", value="off")
    await table.gm.does("unbound feel", emotion="fear", steps=30, attack=True)
    assert await table.events(of="Maren") == [events.EmotionMoved(0, 0, 30)]


async def test_edits_have_no_consequences(table, maren):
    await maren.does("unbound edit", spirit=7, mind_save=5)
    await table.gm.does("unbound edit", character="Maren", field="health", value="0")
    sheet = await table.sheet("Maren")
    assert (sheet.stats.composure, sheet.health, await owed(table)) == (0, 0, [])


async def test_a_round_in_which_nothing_happens_saves_no_sheet(table):
    before = (await table.campaign()).characters
    await table.gm.does("time", amount="1 round")
    assert (await table.campaign()).characters == before


@pytest.mark.parametrize(
    ("command", "options", "expected"),
    [
        ("edit", {"field": "health", "value": "5"}, saying("Players can edit their")),
        ("check", {"emotion": "fear"}, saying("A new check needs")),
        ("check", {"dc": 10, "steps": 2}, saying("You gave `steps`")),
        ("urge", {"emotion": "fear"}, saying("so it has no")),
        ("suppress", {"source": "Wight", "dc": 5}, saying("Suppressing a Fear source")),
    ],
)
async def test_a_players_bad_input_is_refused(maren, command, options, expected):
    assert await problem(maren, f"unbound {command}", **options) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [({"value": "16"}, saying("Their Emotional Health is")), ({}, saying("`field` and `value` go"))],
)
async def test_a_gms_bad_edit_is_refused(table, options, expected):
    assert await problem(table.gm, "unbound edit", character="Maren", field="health", **options) == expected


async def test_where_only_gms_enter_dice_a_player_cannot_dictate_a_check(table, maren):
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    await maren.does("unbound feel", emotion="courage", steps=4)
    await table.gm.does("unbound call", dc=15, who="Maren")
    for command, options in (
        ("check", {}),
        ("urge", {"emotion": "courage"}),
        ("suppress", {"source": "Wight", "dc": 15}),
        ("insanity check", {"track": "emotional"}),
    ):
        assert await problem(maren, f"unbound {command}", modifier=1, **options) == saying("In this campaign a")
    assert await problem(maren, "unbound suppress", source="Wight", dc=1) == saying("That check cannot fail")


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_prepared_threat_becomes_a_call(table, hidden):
    options = {"dc": 15, "emotion": "fear", "steps": 4, "against": "fear, mind affecting"}
    await table.gm.does("unbound prepare", name="Wight", hidden=hidden, **options)
    await table.gm.does("frighten", threat="Wight", who="Maren")
    assert await owed(table) == [ComposureCheck(15, "fear", 4, "Wight", against=("fear", "mind-affecting"))]


@pytest.mark.parametrize("options", [{"steps": 2}, {"against": "gravity"}])
async def test_a_threat_that_could_not_be_called_is_refused(table, options):
    assert (await table.gm.tries("unbound prepare", name="Wight", dc=15, **options)).refused


async def test_harm_rolls_for_each_and_can_bring_a_mind_save(table):
    await table.gm.does("unbound harm", amount="1d6+4", faces=[6, 4])
    assert [(await table.sheet(name)).health for name in ("Maren", "Tobiah")] == [5, 0]
    assert (await owed(table), await owed(table, "Tobiah")) == ([], [MindSave(10)])


async def test_healing_stops_at_full_health(table):
    await table.gm.does("unbound harm", amount="3", who="Maren")
    await table.gm.does("unbound heal", amount="10", who="Maren")
    assert await table.events() == [events.HealthChanged(3, 15, 15)]
