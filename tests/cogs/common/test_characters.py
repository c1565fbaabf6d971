"""Characters: whose they are, how they are named, and that names stay text."""

import pytest

from rules import limits
from tests.support.refusals import saying

ANYONE = {"resolute": 10, "cunning": 10}


@pytest.mark.parametrize("typed", ["Éowyn of Dale", "  eowyn   OF dale ", "eo"])
async def test_case_accents_spaces_and_the_rest_of_a_name_do_not_matter(table, typed):
    await table.players[3].does("symbaroum create", name="Éowyn  of Dale", **ANYONE)
    assert "Éowyn of Dale" in (await table.gm.does("sheet", character=typed)).text


async def test_an_unknown_name_gets_the_nearest(table):
    assert (await table.gm.tries("sheet", character="Bartholomew")).refusal.values["suggestions"] == ("Bartolom",)


async def test_an_unclear_name_gets_its_choices_and_a_whole_one_wins(table):
    await table.players[3].does("symbaroum create", name="Karl", **ANYONE)
    assert (await table.gm.tries("sheet", character="ka")).problem == saying("could be")
    assert (await table.gm.does("sheet", character="karl")).text.startswith("Karl\n")


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("A, B", saying("A character's name cannot")),
        (" \u200b\u3164 ", saying("A name needs at")),
        ("KÄRLA", saying("This campaign already has")),
    ],
)
async def test_a_bad_name_is_refused_with_its_cause(table, name, problem):
    assert (await table.players[3].tries("symbaroum create", name=name, **ANYONE)).problem == problem


async def test_a_name_stays_text(table):
    player, name = table.players[3], "@everyone **x** <@1> /undo [a](b) {0}"
    escaped = r"\@everyone \*\*x\*\* \<\@1\> \/undo \[a\](b) {0}"
    answers = [await player.does("symbaroum create", name=name, **ANYONE)]
    answers.append(await player.does("symbaroum check", degree="hard", reason="# ||hush|| @here", faces=[1]))
    answers += [await player.does(command) for command in ("sheet", "party show", "character list", "log")]
    answers += [await table.players[0].tries("sheet", character=name), await table.gm.does("undo")]
    assert [answer for answer in answers if escaped not in answer.raw or name in answer.raw] == []
    assert r"\# \|\|hush\|\| \@here" in answers[1].raw
    bodies = [request.json.get("data") for request in table.env.http_requests if request.path.endswith("callback")]
    assert all(body["allowed_mentions"]["parse"] == [] for body in bodies)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("symbaroum check", {"degree": "hard"}),
        ("symbaroum test", {"attribute": "quick"}),
        ("symbaroum edit", {"resolute": 1}),
        ("character rename", {"name": "Mine"}),
        ("character use", {}),
        ("character delete", {}),
        ("sheet", {}),
        ("log", {}),
    ],
)
async def test_a_player_cannot_touch_anothers_character(table, command, options):
    assert (await table.players[0].tries(command, character="Karla", **options)).problem == saying(
        "/character list shows whose"
    )


async def test_only_a_gm_makes_or_takes_characters_for_others(table):
    await table.players[0].is_refused("symbaroum create", name="Gift", player=table.players[3], **ANYONE)
    await table.players[0].is_refused("character give", character="Karla", player=table.players[0])
    await table.gm.does("symbaroum create", name="Gift", player=table.players[3], **ANYONE)
    assert "Gift" in (await table.players[3].does("sheet")).text


async def test_spares_and_a_gms_own_start_on_the_bench(table):
    await table.players[0].does("symbaroum create", name="Spare", **ANYONE)
    await table.gm.does("symbaroum create", name="Guide", **ANYONE)
    assert [character.name for character in (await table.campaign()).members(None)] == ["Spare", "Guide"]


async def test_the_first_character_is_the_default_until_another_is_chosen(table):
    await table.players[0].does("symbaroum create", name="Spare", **ANYONE)
    assert "Bartolom" in (await table.players[0].does("sheet")).text
    await table.players[0].does("character use", character="spa")
    await table.restart()
    assert "Spare" in (await table.players[0].does("sheet")).text


async def test_the_heir_of_a_lost_character_joins_the_party(table):
    await table.gm.does("symbaroum despair", amount="99", who="Karla")
    await table.players[1].does("symbaroum create", name="Heir", **ANYONE)
    assert (await table.character("Heir")).scene
    assert "Heir" in (await table.players[1].does("sheet")).text


async def test_give_rename_and_delete(table):
    await table.players[0].does("character give", player=table.players[3])
    await table.players[0].is_refused("sheet")
    await table.players[3].does("character rename", name="Bart")
    question = await table.players[3].does("character delete")
    assert await table.character("Bart")
    await table.players[3].clicks(question, "Delete")
    assert "Bart" not in (await table.gm.does("character list")).text


async def test_a_yes_counts_only_for_what_was_asked(table):
    await table.players[0].does("symbaroum create", name="Spare", **ANYONE)
    question = await table.players[0].does("character delete")
    await table.players[0].does("character use", character="Spare")
    assert "Spare" in (await table.players[0].clicks(question, "Delete")).text
    assert len((await table.campaign()).characters) == 4


async def test_a_sheet_is_private_until_shown(table):
    sheet = await table.players[0].does("sheet")
    assert sheet.private
    assert "Bartolom" in (await table.players[0].clicks(sheet, "Show the table")).public[0].text


async def test_autocomplete_offers_whom_the_caller_may_name(table):
    assert await table.players[1].completes("sheet", "character") == ["Karla"]
    assert await table.gm.completes("sheet", "character", "la") == ["Karla", "Orlan"]
    assert await table.gm.completes("symbaroum call", "who", "karla,o") == ["karla, Orlan", "karla, Bartolom"]


async def test_limits_on_a_player_and_on_a_scene(table):
    for number in range(limits.CHARACTERS_OF_ONE_PLAYER - 1):
        await table.players[0].does("symbaroum create", name=f"P{number:02}", **ANYONE)
    assert (await table.players[0].tries("symbaroum create", name="More", **ANYONE)).problem == saying(
        "characters at most in"
    )
    for number in range(4):
        await table.gm.does("symbaroum create", name=f"G{number}", **ANYONE)
    bench = [character.name for character in (await table.campaign()).members(None)]
    assert (await table.gm.tries("party unbench", who=",".join(bench))).problem == saying(
        "A scene holds {limit} characters at most. Make room with /party bench."
    )
    await table.gm.does("party unbench", who=",".join(bench[:22]))
    await table.players[4].does("symbaroum create", name="Late", **ANYONE)
    assert (await table.character("Late")).scene is None
