"""What each result does and how long it lasts, through real commands and buttons."""

import pytest

from rules.games.zamani import events
from rules.games.zamani.sheet import RecoveryCheck
from tests.cogs.games.zamani.helpers import effects, owed, problem, rolled, strike, traits, wait
from tests.support.refusals import saying


async def test_resisting_gives_immunity_and_hardened_reaction(table, amara):
    await amara.does("zamani check", source="Ghoul", faces=[51])
    assert await traits(table) == [("hardened", "Ghoul")]
    await table.gm.does("time", amount="59m")
    await amara.does("zamani check", source=" gHOUL ")
    assert await table.events(events.RollSkipped) == [events.RollSkipped("Ghoul", "immune", 10)]


async def test_hardened_reaction_counts_after_the_hour(table, amara):
    await strike(table, "resisted")
    await table.gm.does("time", amount="61m")
    await amara.does("zamani check", source="Ghoul", faces=[40])
    roll = await rolled(table)
    assert (roll.result, roll.defence.total, roll.defence.target) == ("L", 7, 40)


async def test_x_gives_a_phobia_and_a_new_roll_each_round(table, amara):
    call = await table.gm.does("zamani call", source="Wraith", strength=10, who="Amara")
    await amara.clicks(call, "Roll", faces=[25])
    assert (await effects(table), await traits(table)) == ({"Wraith": "X"}, [("phobia", "Wraith")])
    turn = await table.gm.does("turn")
    await table.restart()
    await amara.clicks(turn, "Roll", faces=[86])
    assert (await rolled(table)).defence.target == 85
    assert (await effects(table), await traits(table)) == ({}, [("phobia", "Wraith")])


async def test_x_owes_one_roll_for_a_jump_and_ends_with_its_source(table):
    await strike(table, "X")
    await table.gm.does("time", amount="10 years")
    assert len(await owed(table)) == 1
    await table.gm.does("zamani dismiss", source="Ghoul")
    assert (await effects(table), await owed(table)) == ({}, [])


@pytest.mark.parametrize("result", ["resisted", "L"])
async def test_the_hour_ends_at_600_rounds_whatever_the_scene_does(table, result):
    await strike(table, result)
    await table.gm.does("scene end")
    await wait(table, 599)
    await table.gm.does("zamani call", source="Ghoul", who="Amara")
    assert not await owed(table)
    await table.gm.does("turn")
    await table.gm.does("zamani call", source="Ghoul", who="Amara")
    assert len(await owed(table)) == 1


@pytest.mark.parametrize("level", ["L", "M"])
async def test_l_and_m_follow_their_source(table, level):
    await strike(table, level)
    await table.gm.does("zamani dismiss", source="gho")
    assert await effects(table) == {}
    await strike(table, "C")
    await wait(table, 6000)
    assert await effects(table) == {"Ghoul": level}
    await table.gm.does("zamani dismiss", source="Ghoul")
    assert (await table.sheet("Amara")).encounters == ()


@pytest.mark.parametrize("stays", [True, False])
@pytest.mark.parametrize("level", ["H", "C"])
async def test_h_and_c_last_ten_rounds(table, level, stays):
    await strike(table, level)
    if not stays:
        await table.gm.does("zamani dismiss", source="Ghoul")
    await wait(table, 9)
    assert await effects(table) == {"Ghoul": level}
    await table.gm.does("turn")
    assert await effects(table) == ({"Ghoul": "L"} if stays and level == "H" else {})
    assert len(await owed(table)) == (stays and level == "C")


async def test_shock_costs_fitness_and_keeps_new_fear_off(table, amara):
    await strike(table, "C!")
    await amara.does("zamani check", source="Wraith")
    sheet = await table.sheet("Amara")
    assert (sheet.stats.fitness, sheet.nightmares) == (7, True)
    assert await table.events(events.RollSkipped) == [events.RollSkipped("Wraith", "shock")]


async def test_shock_owes_a_recovery_check_after_ten_rounds(table, amara):
    await strike(table, "C!")
    await wait(table, 9)
    await table.gm.does("turn")
    assert await owed(table) == [RecoveryCheck()]
    assert await problem(amara, "zamani check", result="L") == saying("The waiting roll is a recovery check")
    await amara.does("zamani check", result="recovered")
    assert not (await table.sheet("Amara")).shock


async def test_a_jump_rolls_recovery_for_each_minute_until_one_passes(table):
    await strike(table, "C!")
    await table.gm.does("scene end")
    await wait(table, 25, faces=[16, 99])
    assert (await table.sheet("Amara")).shock == 5
    await table.gm.does("time", amount="10 years", faces=[50, 15])
    assert not (await table.sheet("Amara")).shock


async def test_one_sources_penalty_lowers_spirit_against_another(table, amara):
    await strike(table, "L")
    await amara.does("zamani check", source="Wraith", faces=[40])
    assert (await rolled(table)).defence.changes == (("fear", -2),)


async def test_only_the_worst_penalty_applies(table, amara):
    await strike(table, "L")
    await strike(table, "M", "Wraith")
    await amara.does("zamani cornered")
    assert (await table.sheet("Amara")).penalty == -4
    await table.gm.does("zamani dismiss", source="Wraith")
    sheet = await table.sheet("Amara")
    assert (sheet.penalty, sheet.cornered) == (-2, False)


async def test_only_someone_in_a_panic_can_be_cornered(table, amara):
    assert await problem(amara, "zamani cornered") == saying("They are not panicking")


async def test_the_cornered_button_marks_and_unmarks(table, amara, jabari):
    card = await strike(table, "M")
    assert (await jabari.clicks(card, "Amara is cornered")).refused
    cornered = await amara.clicks(card, "Amara is cornered")
    assert (await table.sheet("Amara")).penalty == -4
    await amara.clicks(cornered, "Amara has a way out")
    assert (await table.sheet("Amara")).penalty == 0


@pytest.mark.parametrize("ending", ["turn", "zamani dismiss", "scene end"])
async def test_a_spell_follows_its_victim_until_it_ends(table, ending):
    await strike(table, "L", "Terror", kind="spell", duration="5 rounds")
    cellar = table.gm.at(await table.thread("cellar"))
    await cellar.does("party split", who="Amara")
    await cellar.does("time", amount="4 rounds")
    assert await effects(table) == {"Terror": "L"}
    await cellar.does(ending, **({"source": "Terror"} if "dismiss" in ending else {}))
    assert await effects(table) == {}


async def test_a_spell_that_runs_out_asks_for_no_new_roll(table):
    await strike(table, "C", "Terror", duration="1m")
    await wait(table, 10)
    assert (await effects(table), await owed(table)) == ({}, [])


async def test_a_benched_character_can_roll(table):
    await table.gm.does("zamani create", name="Porter", spirit=5, fitness=8)
    await table.gm.does("zamani check", source="Ghoul", faces=[10])
    assert await table.events(events.RolledOnBench)
    assert await effects(table, "Porter") == {"Ghoul": "H"}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("zamani dismiss", {"source": "Ghoul"}),
        ("zamani calm", {}),
        ("zamani cornered", {"character": "Amara"}),
        ("pause", {}),
    ],
)
async def test_the_cornered_button_goes_when_it_would_not_work(table, command, options):
    card = (await strike(table, "M")).card
    await table.gm.does(command, **options)
    assert "Amara is cornered" not in card.controls


async def test_only_the_latest_card_about_a_panic_has_the_button(table):
    first = await strike(table, "M")
    await table.gm.does("zamani dismiss", source="Ghoul")
    again = await table.gm.does("zamani call", source="Ghoul", who="Amara")
    assert ["Amara is cornered" in answer.card.controls for answer in (first, again)] == [False, True]


@pytest.mark.parametrize("level", ["L", "M", "H", "X", "C", "C!"])
async def test_calming_ends_any_effect_and_leaves_the_hour(table, level):
    await strike(table, level)
    await table.gm.does("turn")
    await table.gm.does("zamani calm", who="Amara")
    await table.gm.does("zamani call", source="Ghoul", who="Amara")
    assert (await effects(table), await owed(table), (await table.sheet("Amara")).shock) == ({}, [], 0)


async def test_the_roll_that_x_asks_for_goes_when_x_is_edited_away(table):
    await strike(table, "X")
    await table.gm.does("turn")
    await table.gm.does("zamani edit", character="Amara", forget="Ghoul")
    assert await owed(table) == []
