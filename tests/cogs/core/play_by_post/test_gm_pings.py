"""The ping that tells a GM that it is their move."""

import pytest

from tests.cogs.core.play_by_post.helpers import HOUR, pinged, wait
from tests.cogs.games.unbound.helpers import MAREN
from tests.support.invariants import assert_cards_are_current


def gm_pings(world, gm=None):
    return pinged(*world.public_messages()).count((gm or world.gm).id)


@pytest.fixture
async def call(table):
    return (await table.gm.does("symbaroum call", degree="hard", who="Bartolom, Karla")).card


async def test_the_last_roll_of_a_slow_call_pings_the_gm_once(table, call, snapshot):
    await wait(table, HOUR)
    await table.players[0].clicks(call, "Roll", faces=[1])
    assert gm_pings(table) == 0
    last = await table.players[1].clicks(call, "Roll", faces=[1])
    assert gm_pings(table) == 1
    assert last.screen == snapshot
    await assert_cards_are_current(table)


async def test_a_live_table_gets_no_ping(table, call):
    await wait(table, 240)
    for player in table.players[:2]:
        await player.clicks(call, "Roll", faces=[1])
    assert gm_pings(table) == 0


async def test_a_gm_who_finishes_the_call_is_not_pinged(table, call):
    await wait(table, HOUR)
    await table.gm.clicks(call, "Roll for the rest", faces=[1, 1])
    assert gm_pings(table) == 0


async def test_a_gm_by_role_is_pinged_for_their_own_call(table):
    role = table.guild.create_role("Keepers")
    keeper = table.join("keeper", roles=[role])
    await table.gm.does("campaign gm", action="add", role=role)
    call = await keeper.does("symbaroum call", degree="hard", who="Karla")
    await wait(table, HOUR)
    await table.players[1].clicks(call, "Roll", faces=[1])
    assert (gm_pings(table, keeper), gm_pings(table)) == (1, 0)


@pytest.mark.parametrize(("seconds", "pings"), [(60, 0), (HOUR, 1)])
async def test_a_decision_pings_only_a_gm_who_is_not_there(world, seconds, pings):
    await world.start("unbound", MAREN)
    await world.gm.does("unbound feel", emotion="fear", steps=20, attack=True)
    await world.gm.does("unbound call", dc=10)
    await wait(world, seconds)
    await world.players[0].does("unbound check", faces=[1])
    assert (await world.character("Maren")).owed
    assert (await world.sheet("Maren")).offer_open
    assert gm_pings(world) == pings
