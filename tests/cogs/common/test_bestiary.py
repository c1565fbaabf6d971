"""Preparing threats, /bestiary and /frighten."""

import pytest

from bot.games import GAMES
from rules import limits
from rules.model.events import ReadAloud
from tests.support.downloads import exported
from tests.support.refusals import saying
from tests.support.screens import pick
from tests.support.secrets import all_they_can_see


async def threats(world):
    return {threat.name: threat for threat in (await world.campaign()).threats.values()}


@pytest.fixture
async def prepared(table):
    await table.gm.does("symbaroum prepare", name="Wraith", level=2, read_aloud="The candles die.", notes="Fears salt")
    return table


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_every_games_sample_threats_can_be_unleashed(world, game):
    await world.start(game.ruleset.key, *game.help.sample_party)
    world.roll_freely()
    for options in game.help.sample_threats:
        await world.gm.does(f"{game.ruleset.key} prepare", **options)
        assert (await world.gm.does("frighten", threat=options["name"])).public
    assert game.help.sample_threats


async def test_preparing_touches_no_scene_and_posts_nothing(table):
    before = await table.campaign()
    assert (await table.gm.does("symbaroum prepare", name="Wraith", level=2)).private
    after = await table.campaign()
    assert (after.scenes, after.characters, after.known) == (before.scenes, before.characters, before.known)


async def test_players_learn_nothing_of_a_prepared_threat(prepared):
    seen = await all_they_can_see(prepared, prepared.players[0])
    assert not [word for word in ("Wraith", "candles", "salt") if word in seen]


async def test_a_right_guess_and_a_wrong_one_get_the_same_answer(prepared):
    player = prepared.players[0]
    assert await player.is_refused("frighten", threat="Wraith") == await player.is_refused("frighten", threat="Troll")


async def test_frighten_reads_the_text_aloud_and_keeps_the_notes(prepared):
    answer = await prepared.gm.does("frighten", threat="wra", who="Karla")
    assert await prepared.events(ReadAloud) == [ReadAloud("The candles die.")]
    assert (await prepared.character("Karla")).owed
    assert answer.public[0].message.interaction_metadata is None
    assert "salt" not in await all_they_can_see(prepared, prepared.players[1])


async def test_the_gms_screen_unleashes_a_threat_on_those_picked(prepared):
    form = await pick(prepared.gm, await prepared.gm.does("gm"), "Unleash a threat on some characters")
    await prepared.gm.fills(form, {"Threat": "Wraith", "Who": ["Orlan"]})
    assert [c.name for c in (await prepared.campaign()).characters.values() if c.owed] == ["Orlan"]


async def test_one_pick_unleashes_a_threat_on_everyone(prepared):
    assert (await pick(prepared.gm, await prepared.gm.does("gm"), "Unleash Wraith")).public
    assert all(character.owed for character in (await prepared.campaign()).characters.values())


async def test_the_notes_are_at_hand_while_an_aura_is_in_play(prepared):
    assert "salt" not in (await prepared.gm.does("gm")).text
    answer = await prepared.gm.does("frighten", threat="Wraith")
    assert [shown.private for shown in answer.messages if "Fears salt" in shown.text] == [True]
    assert "Wraith: Fears salt" in (await prepared.gm.does("gm")).text
    await prepared.gm.does("dismay lift")
    assert "salt" not in (await prepared.gm.does("gm")).text


async def test_the_notes_on_a_single_fright_stay_until_the_scene_ends(table):
    await table.gm.does("symbaroum prepare", name="The pit", degree="hard", notes="Bottomless")
    await table.gm.does("frighten", threat="The pit", who="Karla")
    await table.gm.does("call roll", faces=[1])
    assert "Bottomless" in (await table.gm.does("gm")).text
    await table.gm.does("scene end")
    assert "Bottomless" not in (await table.gm.does("gm")).text


@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("symbaroum", {"Level of Dismay": "Dismay II"}),
        ("worldsaga", {"Spiritual damage": "1d6"}),
        ("zamani", {"Strength": "7"}),
        ("unbound", {"DC": "15"}),
        ("sanity", {"Loss": "1/1d6"}),
    ],
)
async def test_the_bestiary_adds_a_threat_and_opens_it(world, game, fields):
    await world.start(game)
    bestiary = await world.gm.does("bestiary")
    await world.gm.fills(await world.gm.clicks(bestiary, "Add a threat"), {"Name": "Choir", **fields})
    assert list(await threats(world)) == ["Choir"]
    assert "Edit text" in bestiary.card.controls
    again = await world.gm.clicks(await world.gm.does("bestiary"), "Add a threat")
    assert (await world.gm.fills(again, {"Name": "choir", **fields})).refused


async def test_preparing_a_name_again_keeps_its_texts(prepared):
    await prepared.gm.does("symbaroum prepare", name="wraith", level=3)
    wraith = (await threats(prepared))["Wraith"]
    assert (wraith.options.level, wraith.notes) == (3, "Fears salt")


async def test_a_threats_texts_are_edited_in_a_form(prepared):
    bestiary = await prepared.gm.does("bestiary")
    await prepared.gm.picks(bestiary, "Open a threat…", "Wraith")
    form = await prepared.gm.clicks(bestiary, "Edit text")
    await prepared.gm.fills(form, {"Read aloud": "", "Notes": "Fears iron", "Hidden": "Yes"})
    wraith = (await threats(prepared))["Wraith"]
    assert (wraith.read_aloud, wraith.notes, wraith.keep_hidden, wraith.options.level) == ("", "Fears iron", True, 2)


async def test_a_removed_threat_comes_back_with_undo(prepared):
    bestiary = await prepared.gm.does("bestiary")
    await prepared.gm.picks(bestiary, "Open a threat…", "Wraith")
    await prepared.gm.clicks(bestiary, "Remove")
    assert not await threats(prepared)
    assert (await prepared.gm.does("undo")).private
    assert list(await threats(prepared)) == ["Wraith"]


async def test_a_spreadsheet_fills_the_bestiary(table):
    rows = "Monsters\n\nCreature;Level;Degree;Read aloud;Hidden\nWraith;2;;Cold.;yes\nThe pit;;Hard;;\n"
    await table.gm.does("bestiary", file=("monsters.csv", rows.encode()))
    wraith, pit = (await threats(table)).values()
    assert (wraith.options.level, wraith.read_aloud, wraith.keep_hidden) == (2, "Cold.", True)
    assert pit.options.degree == "hard"


async def test_an_import_asks_before_it_changes_a_threat(prepared):
    question = await prepared.gm.does("bestiary", file=("monsters.csv", b"name,level\nWraith,3\n"))
    assert (await threats(prepared))["Wraith"].options.level == 2
    await prepared.gm.clicks(question, "Update")
    wraith = (await threats(prepared))["Wraith"]
    assert (wraith.options.level, wraith.notes) == (3, "Fears salt")


async def test_a_full_bestiary_refuses_and_evicts_nothing(table):
    rows = "name,level\n" + "".join(f"Beast {number},1\n" for number in range(limits.THREATS))
    await table.gm.does("bestiary", file=("monsters.csv", rows.encode()))
    assert (await table.gm.tries("symbaroum prepare", name="One more", level=1)).problem == saying("The bestiary holds")
    assert len(await threats(table)) == limits.THREATS
    assert len((await table.gm.does("bestiary")).messages) == 1


async def test_the_bestiary_moves_with_an_export(prepared):
    gm = prepared.gm.at(prepared.guild.create_text_channel("copy"))
    await gm.does("campaign import", file=("export.json", await exported(prepared.gm)), name="Copy")
    (wraith,) = (await prepared.campaign(gm.channel)).threats.values()
    assert (wraith.name, wraith.notes, wraith.options.level) == ("Wraith", "Fears salt", 2)


async def test_a_kind_called_creature_is_no_header_and_a_book_is_no_name(world):
    await world.start("zamani")
    rows = b"name,source,kind,strength,type\nWail,A,Spell,9,Undead\nGhoul,A,Creature,7,Creature\nBell,A,Object,3,"
    answer = await world.gm.does("bestiary", file=("monsters.csv", rows))
    found = {name: (threat.options.kind, threat.options.strength) for name, threat in (await threats(world)).items()}
    assert found == {"Wail": ("spell", 9), "Ghoul": ("creature", 7), "Bell": ("object", 3)}
    assert "source and type" in answer.text


async def test_empty_cells_keep_their_values_and_the_question_lists_the_changes(world):
    await world.start("zamani")
    await world.gm.does("zamani prepare", name="Wail", kind="spell", strength=9, like="undead", duration="5 rounds")
    await world.gm.does("zamani prepare", name="Ghoul", strength=7)
    before = (await threats(world))["Wail"].options
    rows = b"name,strength,notes\nWail,,Only at night\nGhoul,0,"
    question = await world.gm.does("bestiary", file=("monsters.csv", rows))
    assert "**Wail**: new notes\n**Ghoul**: strength 7 → strength 0" in question.raw.replace("Strength", "strength")
    await world.gm.clicks(question, "Update")
    wail, ghoul = (await threats(world)).values()
    assert (wail.options, wail.notes, ghoul.options.strength) == (before, "Only at night", 0)
