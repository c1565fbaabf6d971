"""Unbound's own buttons are drawn only while they would work."""

import pytest

from tests.cogs.games.unbound.helpers import afflict, propose

OFFER = "Trauma or Insanity"


async def labels(world, answer):
    await world.env.settle()
    return set(answer.card.controls)


async def fail_mind_save(world):
    attack = await world.gm.does("unbound feel", emotion="sadness", steps=15, attack=True, who="Maren")
    await world.players[0].clicks(attack, "Roll", faces=[1])
    return attack


async def offer_trauma(world, attack):
    await propose(world, "quirk", name="Hums")


async def add_insanity(world, attack):
    await afflict(world, "psychosis", 1)


async def choose_neither(world, attack):
    await world.gm.clicks(await world.gm.clicks(attack, OFFER), "Neither")


@pytest.mark.parametrize("choose", [offer_trauma, add_insanity, choose_neither])
async def test_the_gms_choice_closes_the_offer_and_a_later_one_does_not_reopen_it(table, choose):
    first = await fail_mind_save(table)
    await choose(table, first)
    assert not (await table.sheet("Maren")).offer_open
    assert OFFER not in await labels(table, first)
    second = await fail_mind_save(table)
    assert (OFFER in await labels(table, first), OFFER in await labels(table, second)) == (False, True)


async def test_several_failed_saves_get_a_button_each(table):
    attack = await table.gm.does("unbound feel", emotion="fear", steps=20, attack=True)
    await table.gm.clicks(attack, "Roll for the rest", faces=[1, 1])
    await table.gm.clicks(await table.gm.clicks(attack, "Choose for Tobiah"), "Neither")
    assert [(await table.sheet(name)).offer_open for name in ("Maren", "Tobiah")] == [True, False]


async def test_a_pause_leaves_only_decline(table, maren):
    card = await propose(table, "quirk", name="Hums")
    await maren.does("pause")
    assert await labels(table, card) == {"Decline"}
    await table.gm.does("scene resume")
    assert await labels(table, card) == {"Accept", "Decline"}


async def test_a_proposal_pings_its_player_and_nobody_else(table, maren):
    card = await propose(table, "quirk", name="*Hums*", notes="@everyone")
    assert card.card.message.content == f"<@{maren.id}>"


async def test_an_answer_from_another_channel_shows_on_the_proposals_card(table, maren):
    card = await propose(table, "quirk", name="Hums")
    elsewhere = maren.at(await table.thread("aside"))
    await elsewhere.clicks(await elsewhere.does("sheet"), "Accept Hums")
    assert await labels(table, card) == set()
    assert [embed.title for embed in card.card.message.embeds] == ["Trauma"]
