"""Zamani through real commands and buttons."""

import pytest

from rules.games.zamani.sheet import Trait
from tests.support.world import text_of


@pytest.fixture
async def table(world):
    await world.start("zamani", *({"name": name, "spirit": 5, "fitness": 8} for name in ("Amara", "Jabari")))
    return world


async def strike(table, result, source="Ghoul", **options):
    return await table.gm.does("zamani call", source=source, result=result, who="Amara", **options)


async def wait(table, rounds, faces=()):
    return await table.gm.does("time", amount=f"{rounds} rounds", faces=faces)


async def status(table, name="Amara"):
    lines = (await table.gm.does("party show")).text.splitlines()
    return next(line for line in lines if line.startswith(name))


async def owed(table):
    return (await table.character("Amara")).owed


async def test_the_ghoul_is_resisted_and_met_again(table):
    amara = table.players[0]
    first = await amara.does("zamani check", source="Ghoul", kind="creature", strength=5, faces=[51])
    assert "✓ Amara resists: the fear rolled 51, target 50, margin −1" in first.text
    assert all(words in first.text for words in ("house rule", "for an hour", "Hardened Reaction (Ghoul)"))
    await table.gm.does("time", amount="59m")
    assert "immune to Ghoul for 1 minute more" in (await amara.does("zamani check", source=" gHOUL ")).text
    await table.gm.does("time", amount="2m")
    again = await amara.does("zamani check", source="Ghoul", faces=[40])
    assert "suffers L: the fear rolled 40, target 40" in again.text
    assert "Spirit: 5, +2 Hardened = 7" in again.text


async def test_the_wraith_paralyses_and_asks_again_each_round(table):
    amara = table.players[0]
    call = await table.gm.does("zamani call", source="Wraith", strength=10, who="Amara")
    assert "Amara to roll: resists Wraith on 76 or more (25%)" in call.text
    await amara.clicks(call, "Roll", faces=[25])
    assert "suffers X: the fear rolled 25, target 75, margin 50" in call.card.text
    assert (await table.sheet("Amara")).traits == (Trait("phobia", "Wraith"),)
    turn = await table.gm.clicks(call, "Next turn")
    await table.restart()
    await amara.clicks(turn, "Roll", faces=[30])
    assert "suffers X: the fear rolled 30, target 85" in turn.card.text
    await table.gm.does("turn")
    await amara.does("zamani check", rolled="86")
    assert (await status(table)).endswith("Fitness 8 · immune for 1 hour")
    assert (await table.sheet("Amara")).traits == (Trait("phobia", "Wraith"),)


@pytest.mark.parametrize("result", ["resisted", "L"])
async def test_the_hour_ends_at_600_rounds_whatever_the_scene_does(table, result):
    await strike(table, result)
    await table.gm.does("scene end")
    await wait(table, 599)
    assert "for 1 round more" in (await table.gm.does("zamani call", source="Ghoul", who="Amara")).text
    assert not await owed(table)
    await table.gm.does("turn")
    await table.gm.does("zamani call", source="Ghoul", who="Amara")
    assert len(await owed(table)) == 1


@pytest.mark.parametrize("level", ["L", "M"])
async def test_l_and_m_follow_their_source(table, level):
    await strike(table, level)
    assert f"{level} ends" in (await table.gm.does("zamani dismiss", source="gho")).text
    assert "penalty" not in await status(table)
    assert f"again within the hour, and is {level}" in (await strike(table, "C")).text
    await wait(table, 6000)
    assert f"{level}, " in await status(table)
    await table.gm.does("zamani dismiss", source="Ghoul")
    assert (await table.sheet("Amara")).encounters == ()


async def test_m_is_minus_four_only_while_cornered(table):
    amara = table.players[0]
    assert "only in the panic" in await amara.is_refused("zamani cornered")
    card = await strike(table, "M")
    assert "penalty" not in await status(table)
    assert (await table.players[1].clicks(card, "Amara is cornered")).refused
    cornered = await amara.clicks(card, "Amara is cornered")
    assert "Amara is cornered" not in card.card.controls
    assert "penalty −4" in await status(table)
    free = await amara.clicks(cornered, "Amara has a way out")
    assert not cornered.card.controls
    assert "penalty" not in await status(table)
    await amara.does("zamani cornered")
    assert "outdated" in (await amara.clicks(free, "Amara is cornered")).text
    await table.gm.does("zamani dismiss", source="Ghoul")
    assert not (await table.sheet("Amara")).cornered


@pytest.mark.parametrize("stays", [True, False])
@pytest.mark.parametrize("level", ["H", "C"])
async def test_h_and_c_last_ten_rounds(table, level, stays):
    await strike(table, level)
    if not stays:
        await table.gm.does("zamani dismiss", source="Ghoul")
    await wait(table, 9)
    assert "(1 round left" in await status(table)
    await table.gm.does("turn")
    assert f"{level}, " not in await status(table)
    assert ("penalty −2" in await status(table)) == (stays and level == "H")
    assert len(await owed(table)) == (stays and level == "C")
    if await owed(table):
        assert "suffers L" in (await table.players[0].does("zamani check", faces=[45], secret=True)).text


async def test_x_owes_one_roll_for_a_jump_and_ends_with_its_source(table):
    await strike(table, "X")
    await table.gm.does("time", amount="10 years")
    await table.gm.does("zamani call", source="Ghoul", who="Amara")
    assert len(await owed(table)) == 1
    assert "X ends" in (await table.gm.does("zamani dismiss", source="Ghoul")).text
    assert not await owed(table)


@pytest.mark.parametrize("stays", [True, False])
async def test_shock_from_onset_to_recovery(table, stays):
    amara = table.players[0]
    onset = await strike(table, "C!")
    assert "loses 1 Fitness for good (8 to 7), and wounds fall with it. They have Nightmares" in onset.text
    if not stays:
        await table.gm.does("scene end")
    assert "no new fear touches them" in (await amara.does("zamani check", source="Wraith")).text
    await wait(table, 9)
    turn = await table.gm.does("turn")
    assert "recovers on 15 or less, by house rule (15%)" in turn.text
    assert "recovered or not recovered" in await amara.is_refused("zamani check", result="L")
    await amara.does("zamani check", result="not recovered")
    assert "Next check in 5 rounds" in (await wait(table, 25, faces=[16, 99])).text
    jump = await table.gm.does("time", amount="10 years", faces=[50, 15])
    assert "recovers from shock: 50, 15 (one check a minute)" in jump.text
    assert (await status(table)).endswith("Fitness 7 · unafraid")
    assert "Nightmares" in (await amara.does("sheet")).text


async def test_two_sources_keep_their_own_timers_and_only_the_worst_penalty(table):
    amara = table.players[0]
    await strike(table, "L")
    await wait(table, 300)
    second = await amara.does("zamani check", source="Wraith", faces=[40])
    assert "suffers M" in second.text
    assert "Spirit: 5, −2 other fear = 3" in second.text
    await amara.does("zamani cornered")
    assert "penalty −4" in await status(table)
    await table.gm.does("zamani dismiss", source="Wraith")
    assert "penalty −2" in await status(table)
    await table.gm.does("scene end")
    await wait(table, 299)
    sheet = (await amara.does("sheet")).text
    assert "Ghoul: L resumes on a return within 1 round" in sheet
    assert "Wraith: M resumes on a return within 30 minutes 1 round" in sheet
    await table.gm.does("turn")
    assert [met.name for met in (await table.sheet("Amara")).encounters] == ["Wraith"]


@pytest.mark.parametrize("ending", ["time", "dismiss", "scene end"])
async def test_a_spell_follows_its_victim_until_it_ends(table, ending):
    await strike(table, "L", "Terror", kind="spell", duration="5 rounds")
    cellar = table.gm.at(await table.thread("cellar"))
    await cellar.does("party split", who="Amara")
    await cellar.does("time", amount="4 rounds")
    assert "1 round of the spell left" in await status(table)
    command, options = {"time": ("turn", {}), "dismiss": ("zamani dismiss", {"source": "Terror"})}.get(
        ending, (ending, {})
    )
    assert "L ends" in (await cellar.does(command, **options)).text


async def test_a_spell_that_runs_out_asks_for_no_new_roll(table):
    await strike(table, "C", "Terror", duration="1m")
    assert "wakes, and the source is gone" in (await wait(table, 10)).text
    assert not await owed(table)


async def test_a_second_call_keeps_those_already_reached_and_dismiss_frees_just_some(table):
    await strike(table, "L", strength=7, like="undead")
    await table.gm.does("zamani call", source="ghoul", who="Jabari", result="L", strength=8)
    assert all(["penalty −2" in await status(table, name) for name in ("Amara", "Jabari")])
    await table.gm.does("zamani dismiss", source="Ghoul", who="Amara")
    assert ["penalty" in await status(table, name) for name in ("Amara", "Jabari")] == [False, True]
    await table.gm.does("rest")
    assert "Ghoul (creature, strength 8, like undead)" in (await table.gm.does("zamani call", source="GHOUL")).text


async def test_a_changed_source_still_spares_who_escaped_and_reaches_late_arrivals(table):
    await table.gm.does("zamani call", source="Ghoul", result="L")
    await table.gm.does("zamani dismiss", source="Ghoul", who="Jabari")
    await strike(table, "L", strength=9)
    await table.players[2].does("zamani create", name="Nuru", spirit=5, fitness=8)
    assert "In range of Ghoul (creature, strength 9)" in (await table.players[2].does("sheet")).text
    assert "In range" not in (await table.players[1].does("sheet")).text
    assert "Jabari meets Ghoul again" in (await table.gm.does("zamani call", source="Ghoul")).text
    assert "Now in the scene" not in (await table.gm.does("zamani call", source="Ghoul")).text


async def test_many_past_sources_take_few_words(table):
    for source in ("Ghoul", "Wraith", "Hag"):
        await strike(table, "resisted", source)
        await wait(table, 10)
    assert (await status(table)).endswith("immune for 57 minutes, 58 minutes and 59 minutes (3 sources)")
    rest = (await table.gm.does("rest")).text
    assert "Amara keeps: Hardened Reaction ×3 · no new roll against 3 sources" in rest
    assert rest.count("frightened anew") == rest.count("by 3 earlier sources") == 1


@pytest.mark.parametrize(
    ("level", "words"),
    [
        ("L", ["−2 on every skill roll, attribute roll and defence"]),
        ("M", ["must flee", "−4 on every skill roll and defence"]),
        ("H", ["bladder", "only in self-defence", "After 10 rounds it becomes L"]),
        ("X", ["cannot move or act", "each round", "gains Phobia (Ghoul)"]),
        ("C", ["fainted", "wake after 10 rounds, to a new roll"]),
        ("C!", ["stays standing", "no memory", "Fitness check to recover is owed every 10 rounds"]),
    ],
)
async def test_each_level_says_what_it_does(table, level, words):
    card = (await strike(table, level)).text
    assert [phrase for phrase in words if phrase not in card] == []


async def test_naming_the_source_rolls_what_is_owed_to_it(table):
    call = await table.gm.does("zamani call", source="Ghoul", modifier=1)
    assert "only a GM can change it" in await table.players[0].is_refused("zamani check", source="Ghoul", strength=0)
    await table.players[0].does("zamani check", source="Ghoul", faces=[46])
    assert "Amara resists: the fear rolled 46, target 45" in call.card.text
    assert not await owed(table)


async def test_players_learn_nothing_of_sources_met_elsewhere(table):
    await strike(table, "L", "Lurker")
    jabari = table.players[1]
    assert await table.gm.completes("zamani call", "source") == ["Lurker ‹creature, strength 5›"]
    for command, option in [("check", "source"), ("check", "like"), ("dismiss", "source"), ("edit", "forget")]:
        assert await jabari.completes(f"zamani {command}", option) == []
    assert "Lurker" not in await status(table)


async def test_a_secret_call_shows_the_table_no_dice(table):
    answer = await table.gm.does("zamani call", source="Ghoul", secret=True, faces=[43, 87])
    assert answer.private
    assert "rolled 43" in answer.text
    assert not any("rolled" in text_of(message) for message in table.public_messages())
    assert "penalty −2" in await status(table)


async def test_a_benched_character_can_roll(table):
    await table.gm.does("zamani create", name="Porter", spirit=5, fitness=8)
    answer = await table.gm.does("zamani check", source="Ghoul", faces=[10])
    assert "Porter suffers H" in answer.text
    assert "/party unbench" in answer.text


async def test_traits_and_edits_by_hand(table):
    amara = table.players[0]
    phobia = await amara.does("zamani trait", trait="phobia", like="@everyone *bats*")
    assert "whose `like` option is" in phobia.text
    await amara.does("zamani trait", trait="special", modifier=3)
    assert "both Hardened and phobic" in await amara.is_refused(
        "zamani trait", trait="hardened", like="@everyone *BATS*"
    )
    assert "`like`" in await amara.is_refused("zamani trait", trait="phobia")
    assert "Only a GM" in await amara.is_refused("zamani trait", trait="special", remove=True)
    answer = await amara.does("zamani check", source="Swarm", like="@everyone *bats*", faces=[45])
    assert "Spirit: 5, −2 Phobia, +3 trait = 6" in answer.text
    assert r"\@everyone \*bats\*" in answer.raw
    await table.gm.does("zamani trait", trait="special", remove=True, character="Amara")
    await table.gm.does("zamani edit", character="Amara", forget="swarm", shock=True, fitness=9)
    sheet = await table.sheet("Amara")
    assert (len(sheet.traits), sheet.encounters, sheet.shock, sheet.stats.fitness) == (1, (), 10, 9)


async def test_the_margins_can_be_set_and_results_kept_to_gms(table):
    assert "six rising numbers" in await table.gm.is_refused("campaign settings", setting="margins", value="0 30 20")
    await table.gm.does("campaign settings", setting="margins", value="5, 10, 15, 20, 25")
    await table.gm.does("campaign settings", setting="table-dice", value="gms")
    assert "only a GM enters" in await table.players[0].is_refused("zamani check", source="Ghoul", result="resisted")
    assert "suffers H" in (await table.players[0].does("zamani check", source="Ghoul", faces=[40])).text
