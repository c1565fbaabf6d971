"""Characters from a file, and a party as CSV."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.formats.cells import write_csv
from data.formats.spreadsheets import read_characters
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import Stats
from rules.games.zamani.ruleset import Zamani
from rules.parsing.names import parse_name
from rules.refusal import Refusal
from tests.fixtures import FIXTURES
from tests.support.refusals import saying

PARTY = (FIXTURES / "party.csv").read_text("utf-8")
ACTOR = (FIXTURES / "foundry-actor.json").read_text("utf-8")


def read(body):
    return {row.name: Stats(**row.values) for row in read_characters(Symbaroum(), body).rows}


@pytest.mark.parametrize("title", ["name", "Character", "Character Name"])
def test_the_sample_party(title):
    assert read(PARTY.replace("name", title).encode()) == {
        "Bartolom": Stats(15, 13, persuasive=9),
        "Märta Öberg": Stats(10, 7, persuasive=11, steadfast=True),
        "Orlan": Stats(10, 10, persuasive=13, leader=True),
    }


@pytest.mark.parametrize(
    "text", [ACTOR, ACTOR.replace('"system"', '"data"'), ACTOR.replace(": 15,", ': "15",')], ids=range(3)
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_foundry_actor(text, encoding):
    assert read(text.encode(encoding)) == {"Märta": Stats(18, 11, 5, 9, 13, 9, 7, 10, leader=True)}


def test_an_old_actor_needs_only_resolute_and_cunning():
    actor = {"name": "Karla", "data": {"attributes": {"resolute": {"value": 9}, "cunning": {"value": 7}}}}
    assert read(json.dumps(actor).encode()) == {"Karla": Stats(9, 7)}


@pytest.mark.parametrize(
    ("ruleset", "text", "problem"),
    [
        (Symbaroum(), ACTOR[:300], saying("That file's JSON is")),
        (Symbaroum(), '{"format": "dismay-campaign"}', saying("That file is a")),
        (Zamani(), ACTOR, saying("characters come from a")),
    ],
    ids=range(3),
)
def test_other_json_is_refused(ruleset, text, problem):
    with pytest.raises(Refusal) as caught:
        read_characters(ruleset, text.encode())
    assert caught.value.message == problem


@given(st.text("=+-@'\",;\\ a＝é1", min_size=1, max_size=8).filter(lambda name: name.strip()))
def test_no_name_runs_as_a_formula_and_each_comes_back(name):
    name = parse_name(name)
    body = write_csv([["name", "resolute", "cunning"], [name, 9, 7]])
    row = body.decode().splitlines()[1]
    assert row[0] == '"'
    assert row[1] not in "=+-@＝"
    assert read(body) == {name: Stats(9, 7)}
