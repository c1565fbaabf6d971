"""The wording of World Saga's cards."""

import re

import pytest

from cogs.games.worldsaga.renderer import WorldSagaRenderer
from tests.cogs.games.worldsaga.steps import confront, edit, frighten, press, suppressed


async def test_a_fright_from_its_call_to_the_next_turn(saga, snapshot):
    call = (await saga.gm.does("worldsaga damage", amount="2d6", reason="The bell tolls", faces=[3, 5])).card
    screens = [call.screen]
    await saga.gm.clicks(call, "Roll for the rest", faces=[15, 6, 14, 4])
    screens += [call.screen, (await saga.ilsa.clicks(call, "Why?")).screen]
    turn = (await saga.gm.does("turn")).card
    screens.append(turn.screen)
    await saga.ilsa.clicks(turn, "Roll", faces=[1])
    screens += [turn.screen, (await press(saga.maren, turn, "calm")).screen]
    assert "\n\n====\n".join(screens) == snapshot


async def test_a_valiant_action_corrects_its_card(saga, snapshot):
    call = (await frighten(saga, "Maren")).card
    await edit(saga, "Maren", current=8)
    await saga.maren.clicks(call, "Roll", faces=[20, 1])
    screens = [call.screen]
    await press(saga.maren, call, "reroll", 15, 2)
    screens.append(call.screen)
    await press(saga.maren, call, "lower")
    assert len(call.message.embeds) == 1
    assert "\n\n====\n".join([*screens, call.screen]) == snapshot


async def test_ordinary_tests(saga, snapshot):
    await edit(saga, "Ilsa", fear=1)
    screens = [(await saga.ilsa.does("worldsaga test", target=30, banes=1, boons=3, faces=[19])).screen]
    screens.append((await saga.maren.does("worldsaga test", faces=[16])).screen)
    await edit(saga, "Ilsa", state="unconscious")
    call = (await saga.gm.does("worldsaga call", banes=2)).card
    await saga.maren.does("worldsaga check", result="failure")
    screens += [call.screen, (await saga.gm.does("worldsaga damage", amount="2")).screen]
    assert "\n\n====\n".join(screens) == snapshot


async def test_rest_and_recovery(saga, snapshot):
    await suppressed(saga, "Ilsa", "Jaded")
    await confront(saga, 15, 1)
    rest = (await saga.gm.does("rest")).card
    screens = [rest.screen]
    await saga.ilsa.clicks(rest, "Roll", faces=[15])
    screens.append(rest.screen)
    await edit(saga, "Ilsa", fear=2)
    answers = [
        await saga.gm.does("worldsaga recover", action="assess-conviction", faces=[1]),
        await saga.gm.does("worldsaga recover", action="restore", who="Ilsa", amount="4", reason="Dawn"),
        await saga.maren.does("worldsaga recover", action="comfort-fears", who="Ilsa"),
        await saga.ilsa.does("worldsaga treat", trauma="Shaken", failed=True),
        await saga.ilsa.does("worldsaga treat", trauma="Shaken"),
        await saga.ilsa.does("worldsaga spend", amount=1),
        await saga.gm.does("scene end"),
    ]
    assert "\n\n====\n".join([*screens, *(answer.screen for answer in answers)]) == snapshot


async def test_the_last_two_traumas(saga, snapshot):
    await suppressed(saga, "Ilsa", "Jaded")
    await confront(saga, 19, 3)
    screens = [(await confront(saga, 20, 6)).screen]
    call = (await frighten(saga)).card
    screens.append(call.screen)
    await saga.ilsa.clicks(call, "Roll", faces=[19])
    screens += [call.screen, (await edit(saga, "Ilsa", lost=False, fear=0)).screen]
    assert "\n\n====\n".join(screens) == snapshot


async def test_the_sheet_and_the_board(saga, snapshot):
    await suppressed(saga, "Ilsa", "Jaded")
    await edit(saga, "Ilsa", add_trauma="Shaken")
    await confront(saga, 19, 6)
    campaign, renderer, lines = await saga.campaign(), WorldSagaRenderer(), []
    for character in campaign.characters.values():
        context = campaign.rule_context(character)
        lines += [
            renderer.status(character.sheet, context),
            "--",
            *renderer.sheet(character.sheet, context, None),
            "====",
        ]
    assert "\n".join(lines) == snapshot


@pytest.mark.parametrize("fear", [0, 1])
async def test_five_failures_fit_on_a_phone(world, fear):
    names = ["Bartolom", "Karla", "Orlan", "Ilsa", "Corvin"]
    await world.start("worldsaga", *({"name": name, "resolve": 12, "courage": 3} for name in names))
    for name in names * fear:
        await edit(world, name, fear=fear)
    call = (await world.gm.does("worldsaga damage", amount="5")).card
    await world.gm.clicks(call, "Roll for the rest", faces=[15, 1] * 5)
    results = call.message.embeds[0]
    assert len(re.sub(r"[*\\]", "", f"{results.title}\n{results.description}\n{results.footer.text}")) <= 600


async def test_each_turning_point_of_a_recap_reads_alone(saga, snapshot):
    for faces in ([12, 1], [20, 1]):
        await saga.ilsa.clicks(await saga.gm.does("worldsaga damage", amount="5", who="Ilsa"), "Roll", faces=faces)
    await saga.maren.clicks(await saga.gm.does("worldsaga damage", amount="8", who="Maren"), "Roll", faces=[15, 1])
    await edit(saga, "Maren", current=3)
    await saga.maren.clicks(await saga.gm.does("turn"), "Roll", faces=[13])
    await saga.maren.does("worldsaga valiant", action="reroll", faces=[12])
    assert (await saga.gm.does("recap")).screen == snapshot
