"""Checking a campaign's export before it is imported."""

import json

import pytest
from msgspec import Struct
from msgspec.structs import replace

from bot.games import GAMES
from data.formats.export import VERSION, write_campaign
from data.formats.importing import read_campaign, restore_campaign
from rules.actions import bestiary, campaigns
from rules.games.symbaroum.ruleset import Symbaroum
from rules.limits import FILE_BYTES
from rules.model.transaction import Transaction
from rules.refusal import Refusal
from tests.fixtures import FIXTURES
from tests.support.dice import Scripted
from tests.support.refusals import saying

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
        ({"version": VERSION + 1}, saying("That file is from")),
        ({"ruleset": "chess"}, saying("That file's ruleset is")),
        ({"format": "other"}, saying("That is not a campaign's")),
    ],
)
def test_a_file_for_another_program_is_refused(values, problem):
    assert refusal_of(edited(lambda export: export.update(values))).message == problem


@pytest.mark.parametrize(
    ("change", "place", "problem"),
    [
        (character(id=1), "characters[1].id", saying("It is used twice")),
        (character(name="a, b"), "characters[1].name", saying("A character's name has")),
        (character(name=" "), "characters[1].name", saying("A character's name has")),
        (character(scene=77), "characters[1].scene", saying("There is no such scene")),
        (character(scene=1, unseen=True), "characters[1].unseen", saying("Only a character on")),
        (character(zzz=1), "characters[1].zzz", saying("There is no such key.")),
        (
            lambda e: e["characters"][1].update(name=e["characters"][0]["name"].upper()),
            "characters[1].name",
            saying("It is used twice"),
        ),
        (
            lambda e: e["characters"][1]["sheet"]["stats"].update(resolute=0),
            "characters[1].sheet.stats.resolute",
            saying("The JSON reader says"),
        ),
        (
            lambda e: e["settings"].update({"table-dice": False}),
            "settings.table-dice",
            saying("There is no such key, though"),
        ),
        (lambda e: e.update(scenes=[]), "scenes", saying("The party's scene, with")),
        (
            lambda e: e["scenes"][0].update(sources=[{"id": 9999, "name": "", "detail": {"level": 1}}]),
            "scenes[0].sources[0].id",
            saying("It is higher than"),
        ),
        (crowd, "scenes[0]", saying("A scene holds {limit} characters at most.")),
    ],
)
def test_a_wrong_export_is_refused_with_the_place(change, place, problem):
    values = refusal_of(edited(change)).values
    assert (values["place"], values["cause"].message) == (place, problem)


def test_a_name_of_invisible_letters_that_was_once_allowed_imports():
    assert read_campaign(RULESETS, edited(character(name="\u3164"))).characters[1].name == "\u3164"


def test_a_slip_in_an_edit_is_refused_with_its_line():
    refusal = refusal_of('{"name": "ЁЁЁЁЁЁЁЁЁЁЁЁ",\n"version": 1\n"format": 2,\n\n\n}'.encode())
    assert (refusal.message, refusal.values) == (saying("That file's JSON is"), {"line": 3})


def test_a_game_says_in_its_own_words_why_a_sheet_cannot_be():
    export = json.loads((FIXTURES / "export-1-unbound.json").read_bytes())
    export["characters"][0]["sheet"].update(extremes=[], mania="fear")
    values = refusal_of(json.dumps(export).encode()).values
    assert (values["place"], values["cause"].message) == ("characters[0].sheet", saying("A mania must be"))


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
    bestiary.prepare(old, "Wraith", {"level": 2, "notes": "Fears salt.", "read_aloud": "It is cold.", "hidden": True})
    body = write_campaign(replace(old.campaign, entries=1), FILE_BYTES)
    restore_campaign(new, read_campaign({ruleset.key: ruleset}, body), 7)
    assert new.campaign.threats == old.campaign.threats != {}
