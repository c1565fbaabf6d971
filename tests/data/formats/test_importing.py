"""Checking a campaign's export before it is imported."""

import json

import pytest
from msgspec import Struct
from msgspec.structs import replace

from bot.games import GAMES
from data.formats.errors import ExportProblem, FileProblem
from data.formats.export import VERSION, write_campaign
from data.formats.importing import read_campaign, restore_campaign
from rules.actions import bestiary, campaigns
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.unbound.errors import UnboundProblem
from rules.limits import FILE_BYTES
from rules.model.transaction import Transaction
from rules.refusal import Refusal
from tests.fixtures import FIXTURES
from tests.support.dice import Scripted

RULESETS = {cog.game.ruleset.key: cog.game.ruleset for cog in GAMES}


def edited(change):
    export = json.loads((FIXTURES / "export-1-symbaroum.json").read_bytes())
    change(export)
    return json.dumps(export).encode()


def character(**values):
    return lambda export: export["characters"][1].update(values)


def crowd(export):
    export["characters"] = [export["characters"][0] | {"id": n, "name": f"{n}", "scene": 1} for n in range(900, 926)]


def refusal_of(body):
    with pytest.raises(Refusal) as caught:
        read_campaign(RULESETS, body)
    return caught.value


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({"version": VERSION + 1}, ExportProblem.NEWER_VERSION),
        ({"ruleset": "chess"}, ExportProblem.UNKNOWN_RULESET),
        ({"format": "other"}, ExportProblem.NOT_AN_EXPORT),
    ],
)
def test_a_file_for_another_program_is_refused(values, problem):
    assert refusal_of(edited(lambda export: export.update(values))).problem is problem


@pytest.mark.parametrize(
    ("change", "place", "problem"),
    [
        (character(id=1), "characters[1].id", ExportProblem.USED_TWICE),
        (character(name="a, b"), "characters[1].name", ExportProblem.BAD_NAME),
        (character(name=" "), "characters[1].name", ExportProblem.BAD_NAME),
        (character(scene=77), "characters[1].scene", ExportProblem.UNKNOWN_SCENE),
        (character(scene=1, unseen=True), "characters[1].unseen", ExportProblem.UNSEEN_IN_SCENE),
        (character(zzz=1), "characters[1].zzz", ExportProblem.UNKNOWN_KEY),
        (
            lambda e: e["characters"][1].update(name=e["characters"][0]["name"].upper()),
            "characters[1].name",
            ExportProblem.USED_TWICE,
        ),
        (
            lambda e: e["characters"][1]["sheet"]["stats"].update(resolute=0),
            "characters[1].sheet.stats.resolute",
            FileProblem.INVALID,
        ),
        (lambda e: e["settings"].update({"table-dice": False}), "settings.table-dice", ExportProblem.MISSPELT_KEY),
        (lambda e: e.update(scenes=[]), "scenes", ExportProblem.NO_PARTY_SCENE),
        (
            lambda e: e["scenes"][0].update(sources=[{"id": 9999, "name": "", "detail": {"level": 1}}]),
            "scenes[0].sources[0].id",
            ExportProblem.ID_PAST_ENTRIES,
        ),
        (crowd, "scenes[0]", ExportProblem.SCENE_TOO_FULL),
    ],
)
def test_a_wrong_export_is_refused_with_the_place(change, place, problem):
    values = refusal_of(edited(change)).values
    assert (values["place"], values["cause"].problem) == (place, problem)


def test_a_name_of_invisible_letters_that_was_once_allowed_imports():
    assert read_campaign(RULESETS, edited(character(name="\u3164"))).characters[1].name == "\u3164"


def test_a_slip_in_an_edit_is_refused_with_its_line():
    refusal = refusal_of('{"name": "ЁЁЁЁЁЁЁЁЁЁЁЁ",\n"version": 1\n"format": 2,\n\n\n}'.encode())
    assert (refusal.problem, refusal.values) == (FileProblem.NOT_JSON, {"line": 3})


def test_a_game_says_in_its_own_words_why_a_sheet_cannot_be():
    export = json.loads((FIXTURES / "export-1-unbound.json").read_bytes())
    export["characters"][0]["sheet"].update(extremes=[], mania="fear")
    values = refusal_of(json.dumps(export).encode()).values
    assert (values["place"], values["cause"].problem) == ("characters[0].sheet", UnboundProblem.WRONG_MANIA)


class Level(Struct, frozen=True):
    level: int


class WithThreats(Symbaroum):
    threat = Level


def test_the_bestiary_is_exported_and_restored():
    ruleset = WithThreats()
    old, new = (
        Transaction(campaigns.draft((), ruleset, "A", campaign_id=n, guild=1, founder=7), Scripted(), 5) for n in (1, 2)
    )
    for tx in (old, new):
        campaigns.start(tx, None)
    bestiary.prepare(old, "Wraith", Level(2), notes="Fears salt.", read_aloud="It is cold.", hidden=True)
    body = write_campaign(replace(old.campaign, entries=1), FILE_BYTES)
    restore_campaign(new, read_campaign({ruleset.key: ruleset}, body), 7)
    assert new.campaign.threats == old.campaign.threats != {}
