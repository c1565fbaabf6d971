"""Preparing World Saga's threats, and unleashing them."""

import pytest

from rules.games.worldsaga.errors import WorldSagaProblem as Problem
from tests.cogs.games.worldsaga.steps import refusal


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"damage": "2d"}, Problem.BAD_DAMAGE),
        ({"damage": "0"}, Problem.BAD_DAMAGE),
        ({"damage": "2", "banes": 1}, Problem.DAMAGE_WITH_BANES),
    ],
)
async def test_a_threat_that_cannot_be_unleashed_is_refused(saga, options, problem):
    assert await refusal(saga.gm, "prepare", name="Bell", **options) is problem
