import asyncio
import json

from tests.faults.ledger import assert_whole


async def test_100_simultaneous_actions_on_one_character_lose_no_update(host):
    async with host.running():
        gm, _ = await host.found()
        # Each sets a value that no other does, so every one of them must change the sheet.
        pairs = [(quick, strong) for quick in range(11, 21) for strong in range(11, 21)]
        edits = [gm.slash("symbaroum edit", character="Karla", quick=quick, strong=strong) for quick, strong in pairs]
        await asyncio.gather(*(edit.answer(60) for edit in edits))
        await host.discord.until(lambda: all(map(host.saved, edits)))
    assert_whole(host)
    sheets = [json.loads(images)[0]["before"] for (images,) in host.rows("SELECT images FROM journal WHERE number > 3")]
    sheets += [json.loads(body) for (body,) in host.rows("SELECT body FROM entity WHERE body LIKE '%Karla%'")]
    assert sorted((each["sheet"]["stats"]["quick"], each["sheet"]["stats"]["strong"]) for each in sheets) == pairs


async def test_an_interaction_acts_once_though_it_comes_twice_at_once_later_and_after_a_restart(host):
    async with host.running() as first:
        gm, player = await host.found()
        blow = gm.slash("symbaroum despair", amount="1")
        await blow.send()
        await blow.send()
        await blow
        sheet = (await player.slash("sheet")).text
        await repeat(host, blow)
    async with host.running() as second:
        await repeat(host, blow)
        assert (await player.slash("sheet")).text == sheet
    assert host.rows("SELECT count(*) FROM journal") == [(3,)]
    assert not blow.followups
    assert "ERROR" not in first.output + second.output


async def repeat(host, interaction):
    answers = len(interaction.callbacks)
    await interaction.send()
    await host.discord.until(lambda: len(interaction.callbacks) > answers)
