"""/whisper."""

import pytest

from tests.support.downloads import exported
from tests.support.screens import pick

WORDS = "The *priest* has no shadow, @everyone"
SECRET = "no shadow"


@pytest.fixture
async def party(world):
    await world.start("symbaroum")
    for player, name in zip(world.players, ("Karla", "Orlan", "Ylva"), strict=False):
        await player.does("symbaroum create", name=name, resolute=12, cunning=9)
    return world


async def whisper(party, who="Karla, Orlan"):
    answer = await party.gm.does("whisper", who=who, text=WORDS)
    assert answer.messages[0].private  # or Discord would show everyone the command's options
    [card] = answer.public
    return card


async def can_read(user):
    """Whether the words are in this user's log, and in their export."""
    return SECRET in (await user.does("log")).raw, SECRET.encode() in await exported(user, "privacy export")


async def test_the_card_is_sealed_and_pings_those_it_is_for(party, snapshot):
    card = await whisper(party)
    assert card.screen == snapshot
    assert SECRET not in card.text
    assert card.message.content.split() == [f"<@{player.id}>" for player in party.players[:2]]


async def test_only_they_and_gms_open_it_also_after_a_restart(party, snapshot):
    card = await whisper(party)
    await party.restart()
    opened = [await user.clicks(card, "Open") for user in (party.gm, *party.players[:4])]
    assert all(answer.private for answer in opened)
    assert [answer.raw.count(SECRET) for answer in opened] == [1, 1, 1, 0, 0]
    assert opened[1].screen == snapshot


async def test_it_is_in_nobody_elses_log_export_or_recap(party):
    await whisper(party, "Karla")
    await party.gm.does("symbaroum despair", amount="2")
    assert await can_read(party.players[0]) == (True, True)
    assert await can_read(party.players[1]) == (False, False)
    assert SECRET not in (await party.gm.does("recap")).raw


async def test_an_undo_seals_it_for_good(party):
    card = await whisper(party)
    assert not any(SECRET in notice.text for notice in (await party.gm.does("undo")).public)
    assert await can_read(party.players[0]) == (False, False)
    assert "Open" not in card.screen


@pytest.mark.parametrize("who", ["gm", "player"])
async def test_it_is_erased_with_whoever_sent_or_got_it(party, who):
    await whisper(party, "Karla")
    user = party.gm if who == "gm" else party.players[0]
    await user.clicks(await user.does("privacy delete"), "Delete my data")
    assert SECRET not in str(await party.dump())


async def test_it_is_on_the_gms_screen_and_not_for_players(party):
    await party.players[0].is_refused("whisper", who="Karla", text=WORDS)
    form = await pick(party.gm, await party.gm.does("gm"), "Whisper to someone")
    await party.gm.fills(form, {"Who": ["Ylva"], "Text": WORDS})
    assert await can_read(party.players[2]) == (True, True)
