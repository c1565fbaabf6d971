"""Paging through /log."""

import re


def numbers(log):
    return [int(number) for number in re.findall(r"step (\d+)", log.card.text)]


async def test_the_log_pages_both_ways(table):
    for face in range(1, 11):
        await table.players[0].does("symbaroum check", degree="normal", reason=f"step {face}", faces=[face])
    log = await table.players[1].does("log")
    newest = numbers(log)
    await table.players[1].clicks(log, "Older")
    assert max(numbers(log)) == min(newest) - 1
    await table.players[1].clicks(log, "Newer")
    assert (numbers(log), max(newest), log.private) == (newest, 10, True)


async def test_the_log_of_one_character_leaves_out_the_others(table):
    await table.players[0].does("symbaroum check", degree="normal", faces=[1])
    assert "Bartolom" not in (await table.gm.does("log", character="Karla")).text


async def test_a_roll_from_elsewhere_is_in_the_log_of_its_cards_channel(table):
    await table.gm.does("symbaroum call", degree="normal")
    await table.players[2].at(await table.thread("side")).does("symbaroum check", faces=[3])
    assert "#6" in (await table.players[0].does("log")).text
