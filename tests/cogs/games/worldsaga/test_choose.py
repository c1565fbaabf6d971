"""A GM's choice of a Trauma, in place of the rolled one."""

from itertools import permutations

import pytest

from rules.games.worldsaga import rolls
from rules.games.worldsaga.events import is_new_trauma
from rules.games.worldsaga.sheet import ConfrontFear, HeldTrauma, RuleContext, Settings, Sheet, Stats
from rules.games.worldsaga.tables import TRAUMAS, Trauma
from tests.cogs.games.worldsaga.steps import confront, edit, refusal
from tests.support.dice import Scripted
from tests.support.refusals import saying
from tests.support.screens import use


@pytest.mark.parametrize("courage", [0, 1, 3])
def test_a_chosen_trauma_leaves_the_sheet_as_if_it_had_been_rolled(courage):
    context, dice = RuleContext(Settings()), Scripted()

    def failed(face):
        dice.faces.extend([19, face + 1])
        return rolls.roll(Sheet(Stats(12, 3), courage, fear=1), context, dice, ConfrontFear())

    for rolled, chosen in permutations(range(6), 2):
        step = failed(rolled)
        old = next(filter(is_new_trauma, step.events))
        assert rolls.choose_trauma(step.sheet, context, dice, old, trauma=TRAUMAS[chosen]).sheet == failed(chosen).sheet


async def test_a_choice_rewrites_the_card_and_an_undo_puts_it_back(saga, snapshot):
    card = await confront(saga, 19, 4)
    before, sheet = card.text, await saga.sheet("Ilsa")
    await use(saga.gm, "gm", "Choose another Trauma", {"Character": "Ilsa", "Trauma": "Apathetic"})
    assert (await saga.sheet("Ilsa")).traumas == (HeldTrauma(Trauma.APATHETIC),)
    assert card.screen == snapshot
    await saga.gm.does("undo")
    await saga.env.settle()
    assert (card.text, await saga.sheet("Ilsa")) == (before, sheet)


async def test_a_valiant_action_takes_back_a_chosen_trauma_too(saga):
    await saga.gm.does("worldsaga damage", amount="30", who="Ilsa")
    await edit(saga, "Ilsa", current=3)
    await saga.ilsa.does("worldsaga check", faces=[13, 1])
    await saga.gm.does("worldsaga choose", character="Ilsa", trauma="Jaded")
    await saga.ilsa.does("worldsaga valiant", action="lower")
    sheet = await saga.sheet("Ilsa")
    assert (sheet.traumas, sheet.courage) == ((), 2)
    assert await refusal(saga.gm, "choose", character="Ilsa", trauma="Shaken") == saying("has no recent result")


async def test_a_treated_trauma_cannot_be_replaced(saga):
    await confront(saga, 19, 4)
    await saga.gm.does("scene end")
    await saga.gm.does("worldsaga treat", character="Ilsa", trauma="Jaded")
    assert await refusal(saga.gm, "choose", character="Ilsa", trauma="Shaken") == saying("Their Traumas have been")
