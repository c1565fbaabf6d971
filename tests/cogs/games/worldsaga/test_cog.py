"""Damage, tests and edits, through real commands."""

import pytest

from rules.games.worldsaga.events import CheckSkipped, D20Rolled, NearlyLost, TraumaEdited
from rules.games.worldsaga.sheet import ConfrontFear, HeldTrauma, OrdinaryCheck, SuppressTrauma
from rules.games.worldsaga.tables import Trauma
from rules.model.events import CheckDropped, CheckRolled, Edited, StillOwed
from tests.cogs.games.worldsaga.steps import buttons, confront, edit, frighten, owed, refusal, suppressed
from tests.support.refusals import saying


async def test_from_a_first_fear_to_unconscious(saga):
    await confront(saga, 12, 4)
    sheet = await saga.sheet("Ilsa")
    assert (sheet.courage, sheet.fear) == (3, 1)
    card = await confront(saga, 11, 1)
    sheet = await saga.sheet("Ilsa")
    assert (sheet.traumas, sheet.state) == ((HeldTrauma(Trauma.SHAKEN),), "losing-control")
    turn = await saga.gm.clicks(card, "Next turn")
    await saga.ilsa.clicks(turn, "Roll", faces=[20])
    assert (await saga.sheet("Ilsa")).state == "unconscious"
    await saga.gm.does("scene end")
    assert (await saga.sheet("Ilsa")).state == "steady"


async def test_damage_is_rolled_once_for_all(saga):
    await saga.gm.does("worldsaga damage", amount="2d4", rolled="2 3")
    assert [(await saga.sheet(name)).courage for name in ("Ilsa", "Maren")] == [0, 3]


async def test_faces_after_the_damage_go_to_an_automatic_confront_fear(saga):
    await saga.gm.does("campaign settings", setting="rolls", value="automatic")
    await saga.gm.does("worldsaga damage", amount="1d4", who="Ilsa", rolled="4 15 2")
    assert (await saga.sheet("Ilsa")).traumas == (HeldTrauma(Trauma.ABSENTMINDED),)


async def test_a_result_from_the_book_has_its_consequences(saga):
    await frighten(saga)
    await saga.ilsa.does("worldsaga check", result="critical success", faces=[2])
    assert (await saga.sheet("Ilsa")).courage == 2


async def test_spending_all_courage_gives_no_fear(saga):
    await saga.ilsa.does("worldsaga spend", amount=3)
    sheet = await saga.sheet("Ilsa")
    assert (sheet.courage, sheet.fear) == (0, 0)


async def test_a_call_skips_those_who_cannot_act(saga):
    await edit(saga, "Ilsa", state="losing-control")
    await saga.gm.does("worldsaga call")
    assert await saga.events(CheckSkipped, of="Ilsa")
    assert (await owed(saga, "Ilsa"), await owed(saga, "Maren")) == ([], [OrdinaryCheck()])


@pytest.mark.parametrize(("typed", "needed"), [({}, 10), ({"banes": 2}, 6), ({"boons": 1}, 12)])
async def test_a_typed_resolve_test_settles_the_called_one(saga, typed, needed):
    await saga.gm.does("worldsaga call", who="Ilsa", banes=1)
    await saga.ilsa.does("worldsaga test", faces=[5], **typed)
    assert [rolled.target.needed for rolled in await saga.events(D20Rolled)] == [needed]
    assert not await owed(saga, "Ilsa")


async def test_a_test_of_a_skill_says_that_resolve_is_still_owed(saga):
    await saga.gm.does("worldsaga call", who="Ilsa")
    await saga.ilsa.does("worldsaga test", target=9, faces=[5])
    assert await saga.events(StillOwed, of="Ilsa")
    assert await owed(saga, "Ilsa") == [OrdinaryCheck()]


@pytest.mark.parametrize(
    ("state", "problem"),
    [
        ("losing-control", saying("is Losing Control, and")),
        ("uncontrolled", saying("is Uncontrolled, so the")),
        ("unconscious", saying("is Unconscious, and takes")),
    ],
)
async def test_a_player_who_is_not_in_control_rolls_no_ordinary_test(saga, state, problem):
    await edit(saga, "Ilsa", state=state)
    assert await refusal(saga.ilsa, "test") == problem


async def test_confront_fear_comes_before_an_ordinary_test(saga):
    await frighten(saga)
    assert await refusal(saga.ilsa, "test") == saying("must Confront Fear first")


async def test_confront_fear_is_dropped_with_the_fear_that_caused_it(saga):
    await frighten(saga)
    await frighten(saga)
    await edit(saga, "Ilsa", fear=1)
    assert len(await saga.events(CheckDropped)) == 1
    assert await owed(saga, "Ilsa") == [ConfrontFear(earlier=0)]


@pytest.mark.parametrize("benched", [False, True])
@pytest.mark.parametrize("command", ["scene end", "rest"])
async def test_suppress_trauma_is_the_players_roll_once_the_danger_has_passed(saga, command, benched):
    if benched:
        await saga.gm.does("party bench", who="Ilsa")
    await suppressed(saga, "Ilsa", "Jaded")
    await confront(saga, 15, 1)
    assert not await owed(saga, "Ilsa")
    await saga.gm.does(command)
    assert await owed(saga, "Ilsa") == [SuppressTrauma(trauma=Trauma.JADED, frightened=True)]
    await saga.ilsa.does("worldsaga check", rolled="11")
    assert (await saga.sheet("Ilsa")).traumas[0] == HeldTrauma(Trauma.JADED)


async def test_a_valiant_action_can_change_suppress_trauma_after_a_rest(saga):
    await suppressed(saga, "Ilsa", "Jaded")
    await confront(saga, 15, 1)
    rest = await saga.gm.does("rest")
    await saga.ilsa.does("worldsaga recover", action="assess-conviction", faces=[3])
    await saga.ilsa.clicks(rest, "Roll", faces=[11])
    assert buttons(rest.card)
    await saga.ilsa.does("worldsaga valiant", action="lower")
    assert (await saga.sheet("Ilsa")).traumas[0] == HeldTrauma(Trauma.JADED, suppressed=True)


async def test_a_gm_brings_back_a_lost_character_and_is_told_how_near_the_end_is(saga):
    for _ in range(3):
        await confront(saga, 19, 1)
    await confront(saga, 19)
    assert (await saga.sheet("Ilsa")).lost
    await edit(saga, "Ilsa", lost=False)
    assert await saga.events(NearlyLost)
    assert not (await saga.sheet("Ilsa")).lost


async def test_an_edit_records_the_courage_that_a_lower_maximum_takes(saga):
    await edit(saga, "Ilsa", add_trauma="Jaded")
    assert await saga.events() == [TraumaEdited(Trauma.JADED, added=True), Edited("current", "3", "2")]


@pytest.mark.parametrize(
    ("command", "options", "problem"),
    [
        ("spend", {"amount": 4}, saying("Courage, and they have")),
        ("treat", {"trauma": "Jaded"}, saying("is not an active")),
        ("valiant", {"action": "reroll"}, saying("There is no test")),
        ("edit", {"current": 4}, saying("Their maximum Courage is")),
        ("edit", {"remove_trauma": "Jaded"}, saying("They do not have")),
    ],
)
async def test_impossible_requests_change_nothing(saga, command, options, problem):
    assert await refusal(saga.gm, command, character="Ilsa", **options) == problem


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"rolled": "5"}),
        ("check", {"result": "success"}),
        ("check", {"boons": 20}),
        ("test", {"boons": 20}),
        ("damage", {"amount": "1d4", "rolled": "1"}),
        ("valiant", {"action": "reroll", "rolled": "5"}),
        ("recover", {"action": "assess-conviction", "amount": "99"}),
        ("recover", {"action": "calm-ally", "who": "Ilsa"}),
        ("treat", {"trauma": "Jaded"}),
    ],
)
async def test_table_dice_covers_whatever_dictates_a_result(saga, command, options):
    await edit(saga, "Ilsa", state="losing-control")
    await edit(saga, "Maren", add_trauma="Jaded", current=5)
    await saga.maren.does("worldsaga test", faces=[16])
    await saga.gm.does("worldsaga call", who="Maren")
    await saga.gm.does("campaign settings", setting="table-dice", value="gms")
    await saga.maren.is_refused(f"worldsaga {command}", **options)
    await saga.gm.does("campaign settings", setting="table-dice", value="everyone")
    saga.roll_freely()
    await saga.maren.does(f"worldsaga {command}", **options)


async def test_a_players_own_data_holds_no_die_of_a_secret_call(saga):
    await saga.gm.does("worldsaga call", who="Ilsa", secret=True, faces=[17])
    answer = await saga.ilsa.does("privacy export")
    body = await answer.card.message.attachments[0].read()
    assert b"Ilsa" in body
    assert b'"face"' not in body


async def test_the_dice_form_has_a_field_for_each_role(saga):
    form = await saga.ilsa.clicks(await frighten(saga), "My dice")
    assert sorted(form.fields) == ["d20", "d6 Courage", "d6 Trauma"]
    await saga.ilsa.fills(form, {"d20": "15", "d6 Courage": "1", "d6 Trauma": "4"})
    assert (await saga.sheet("Ilsa")).traumas == (HeldTrauma(Trauma.JADED),)


async def test_real_dice_left_after_the_damage_confront_the_fear(saga):
    answer = await saga.gm.does("worldsaga damage", amount="5", who="Ilsa", rolled="18 4")
    ilsa = await saga.character("Ilsa")
    assert ([held.trauma.name for held in ilsa.sheet.traumas], ilsa.owed) == (["JADED"], ())
    assert "not needed" not in answer.text


@pytest.mark.parametrize("who", ["everyone", "mention"])
async def test_recover_takes_who_like_any_other_command(saga, who):
    await saga.gm.does("worldsaga damage", amount="2")
    who = f"<@{saga.ilsa.id}>" if who == "mention" else who
    await saga.maren.does("worldsaga recover", action="share-spirit", amount="1", who=who)
    assert (await saga.sheet("Ilsa")).courage == 2


async def test_a_players_boons_add_to_as_many_in_the_call(saga):
    await saga.gm.does("worldsaga call", boons=1, who="Ilsa")
    await saga.ilsa.clicks(await saga.ilsa.does("worldsaga test", boons=1), "Yes, add mine", faces=[3])
    assert [event.check.boons for event in await saga.events(CheckRolled)] == [2]
