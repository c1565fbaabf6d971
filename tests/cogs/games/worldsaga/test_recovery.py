"""Recovery and an ally's help, through real commands and buttons."""

import pytest

from rules.games.worldsaga.events import HelpGiven, RecoverySkipped
from rules.games.worldsaga.sheet import HeldTrauma
from rules.games.worldsaga.tables import Trauma
from tests.cogs.games.worldsaga.steps import buttons, confront, edit, frighten, owed, press, refusal
from tests.support.refusals import saying


async def test_an_ally_comforts_fears(saga):
    await edit(saga, "Ilsa", fear=2)
    await saga.maren.does("worldsaga recover", action="comfort-fears", who="Ilsa")
    assert await saga.events(HelpGiven, of="Maren")
    assert (await saga.sheet("Ilsa")).fear == 1


async def test_a_fear_is_confronted_before_it_is_comforted(saga):
    await frighten(saga)
    assert await refusal(saga.ilsa, "recover", action="comfort-fears") == saying("must Confront Fear first")


async def test_recovery_stops_at_the_maximum_and_skips_those_who_are_there(saga):
    await edit(saga, "Ilsa", current=1)
    await saga.gm.does("worldsaga recover", action="assess-conviction", faces=[5])
    assert await saga.events(of="Maren") == [RecoverySkipped("full")]
    assert (await saga.sheet("Ilsa")).courage == 3


async def test_a_rest_clears_fear_and_restores_no_courage(saga):
    await confront(saga, 5)
    await saga.gm.does("rest")
    sheet = await saga.sheet("Ilsa")
    assert (sheet.fear, sheet.courage) == (0, 0)


@pytest.mark.parametrize("failed", [False, True])
async def test_treatment_suppresses_a_trauma_unless_it_failed(saga, failed):
    await edit(saga, "Ilsa", add_trauma="Withdrawn")
    await saga.ilsa.does("worldsaga treat", trauma="Withdrawn", failed=failed)
    assert (await saga.sheet("Ilsa")).traumas == (HeldTrauma(Trauma.WITHDRAWN, suppressed=not failed),)


@pytest.mark.parametrize(
    ("state", "action", "problem"),
    [
        ("steady", "share-spirit", saying("has full Courage already")),
        ("steady", "comfort-fears", saying("has no Fear to")),
        ("steady", "calm-ally", saying("is not Losing Control")),
        ("uncontrolled", "calm-ally", saying("Calm Ally can't help")),
        ("uncontrolled", "share-spirit", saying("is not in control")),
        ("steady", "assess-conviction", saying("is not yours, and")),
    ],
)
async def test_help_that_cannot_work_is_refused(saga, state, action, problem):
    await edit(saga, "Ilsa", state=state, cor=3)
    assert await refusal(saga.maren, "recover", action=action, who="Ilsa") == problem


async def test_only_an_ally_who_is_in_control_can_calm(saga):
    card = await confront(saga, 15, 1)
    await edit(saga, "Maren", state="uncontrolled")
    assert (await press(saga.maren, card, "calm")).problem == saying("you need a character")
    assert (await press(saga.stranger, card, "calm")).problem == saying("you need a character")
    assert (await press(saga.ilsa, card, "calm")).problem == saying("cannot calm themselves")


async def test_calm_ally_ends_losing_control_and_its_test(saga):
    await confront(saga, 15, 1)
    turn = (await saga.gm.does("turn")).card
    await press(saga.maren, turn, "calm")
    assert ((await saga.sheet("Ilsa")).state, await owed(saga, "Ilsa"), buttons(turn)) == ("steady", [], {})


async def test_a_player_is_offered_their_allies_to_help(saga):
    await saga.gm.does("worldsaga create", name="Traitor", resolve=9, courage=2)
    assert await saga.maren.completes("worldsaga recover", "who") == ["Ilsa", "Maren"]


async def test_only_a_gm_restores_courage_in_danger(saga):
    await confront(saga, 15, 1)
    await saga.ilsa.is_refused("worldsaga recover", action="restore")
    await saga.gm.does("worldsaga recover", action="restore", who="Ilsa", amount="1d4", faces=[2])
    assert (await saga.sheet("Ilsa")).courage == 2


async def test_calm_ally_does_not_come_back_on_an_old_card(saga):
    card = await confront(saga, 15, 1)
    await press(saga.maren, card, "calm")
    await edit(saga, "Ilsa", state="losing-control")
    assert not buttons(card)


async def test_an_ally_calms_from_a_crowded_card(saga):
    call = (await saga.gm.does("worldsaga damage", amount="30")).card
    await edit(saga, "Ilsa", current=3)
    await saga.ilsa.clicks(call, "Roll", faces=[15, 1])
    await press(saga.maren, call, "calm")
    assert (await saga.sheet("Ilsa")).state == "steady"
