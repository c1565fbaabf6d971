"""Preparing World Saga's threats, and unleashing them."""

import pytest

from rules.games.worldsaga.sheet import ConfrontFear, OrdinaryCheck
from tests.cogs.games.worldsaga.steps import owed, refusal
from tests.support.refusals import saying


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"damage": "2d"}, saying("That damage cannot be")),
        ({"damage": "0"}, saying("That damage cannot be")),
        ({"damage": "2", "banes": 1}, saying("A threat either deals")),
    ],
)
async def test_a_threat_that_cannot_be_unleashed_is_refused(saga, options, problem):
    assert await refusal(saga.gm, "prepare", name="Bell", **options) == problem


async def test_a_threat_with_damage_deals_it(saga):
    await saga.gm.does("worldsaga prepare", name="Bell", damage="1d6")
    await saga.gm.does("frighten", threat="Bell", faces=[4])
    assert (await owed(saga, "Ilsa"), (await saga.sheet("Maren")).courage) == ([ConfrontFear()], 4)


async def test_a_threat_without_damage_calls_for_resolve(saga):
    await saga.gm.does("worldsaga prepare", name="Stair", banes=2)
    await saga.gm.does("frighten", threat="Stair", who="Maren")
    assert (await owed(saga, "Ilsa"), await owed(saga, "Maren")) == ([], [OrdinaryCheck(banes=2)])


@pytest.mark.parametrize("hidden", [False, True])
async def test_players_learn_a_threats_name_unless_it_is_hidden(saga, hidden):
    await saga.gm.does("worldsaga prepare", name="Xyzzy", damage="5", hidden=hidden)
    card = (await saga.gm.does("frighten", threat="Xyzzy")).card
    texts = [card.text, (await saga.ilsa.clicks(card, "Why?")).text, (await saga.ilsa.does("log")).text]
    assert ["Xyzzy" in text for text in texts] == [not hidden] * 3
