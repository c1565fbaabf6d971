"""Reading an actor that Foundry VTT has exported."""

import json

import pytest

from rules.games.symbaroum.foundry import read_actor
from rules.games.symbaroum.sheet import Stats
from rules.refusal import Refusal
from tests.support.refusals import saying


def actor(name="Karla", items=(), **attributes):
    scores = {"resolute": {"value": 9}, "cunning": {"value": 7}} | attributes
    return json.dumps({"name": name, "system": {"attributes": scores}, "items": items})


def refusal_of(text):
    with pytest.raises(Refusal) as raised:
        read_actor(text)
    return raised.value.message, raised.value.values["attribute"]


@pytest.mark.parametrize("name", ["Karla, the Bold", "Karla,the Bold,", "Karla，the Bold"])
def test_commas_are_left_out_of_the_name(name):
    assert read_actor(actor(name)) == ("Karla the Bold", Stats(9, 7))


@pytest.mark.parametrize("attribute", ["quick", "resolute"])
@pytest.mark.parametrize("score", [None, {}, {"value": None}, {"value": " "}])
def test_an_empty_attribute_is_refused_by_name(attribute, score):
    assert refusal_of(actor(**{attribute: score})) == (saying("Fill it in on"), attribute)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('{"name": "A", "data": {"attributes": {"exhaustion": 0}}}', saying("That file has no `system.attributes")),
        (actor(resolute={"value": "many"}), saying("` must be a")),
        (actor(items=[{"system": {"bonus": {"resolute": "two"}}}]), saying("` bonus of the")),
        (actor(items=[{"system": {"bonus": {"resolute": 17}}}]), saying("With its items' bonuses")),
    ],
    ids=range(4),
)
def test_a_value_that_cannot_be_used_is_refused_by_name(text, problem):
    assert refusal_of(text) == (problem, "resolute")


@pytest.mark.parametrize(("state", "resolute"), [("active", 11), ("equipped", 9)])
def test_only_gear_in_use_adds_its_bonus(state, resolute):
    amulet = {"type": "artifact", "system": {"state": state, "bonus": {"resolute": "2", "quick": None}}}
    assert read_actor(actor(items=[amulet]))[1] == Stats(resolute, 7)
