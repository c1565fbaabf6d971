"""/call correct, and /undo of a whole call or of one roll in it."""

from random import Random

import pytest

from bot.games import GAMES
from cogs.games.system.cog import game_of
from rules.model.events import Audience, CheckRolled, RolledInSecret
from tests.cogs.core.delivery.helpers import buttons, press
from tests.support.invariants import assert_cards_are_current
from tests.support.refusals import saying
from tests.support.screens import pick
from tests.support.systems import SHIPPED


async def correct(world, number=None, *, faces=(), gm=None, **values):
    gm = gm or world.gm
    form = await gm.does("call correct", **({"number": str(number)} if number else {}))
    return await submit(gm, form, faces, values)


async def submit(gm, form, faces, values):
    fields = {field["custom_id"].partition("#")[0]: (label, field) for label, field in form.fields.items()}
    typed = {}
    for key, value in values.items():
        label, field = fields[key]
        typed[label] = next((o["label"] for o in field.get("options", ()) if o["value"] == str(value)), str(value))
    return await gm.fills(form, typed, faces=faces)


async def despair(world, name):
    return (await world.sheet(name)).temporary


async def state(world):
    return (await world.campaign()).characters


@pytest.fixture
async def call(table):
    """Entry #5, on which Bartolom needs 15 or less, and Karla and Orlan 10 or less."""
    yield await table.gm.does("symbaroum call", degree="normal")
    await assert_cards_are_current(table)


async def test_a_pass_that_becomes_a_failure_rolls_only_the_new_die(table, call, snapshot):
    await press(table.players[0], call, "roll", 3)
    await press(table.players[1], call, "roll", 9)
    notice = await correct(table, degree="hard", faces=[2])
    assert (await despair(table, "Bartolom"), await despair(table, "Karla")) == (0, 2)
    assert [owed.check.degree for owed in (await table.character("Orlan")).owed] == ["hard"]
    assert [call.card.screen, notice.screen] == snapshot


async def test_a_die_that_one_correction_sets_aside_is_there_for_the_next(table, call):
    await press(table.players[1], call, "roll", 11, 3)
    await correct(table, modifier=2)
    assert await despair(table, "Karla") == 0
    await correct(table, modifier=0)
    assert await despair(table, "Karla") == 3


async def test_undo_takes_back_a_correction_alone(table, call):
    await press(table.players[1], call, "roll", 11, 3)
    before, card = await state(table), call.card.screen
    await correct(table, modifier=2)
    await table.gm.does("undo")
    await table.bot.services.redraws.wait()
    assert (await state(table), call.card.screen) == (before, card)


async def test_the_rollers_own_modifier_is_kept(table, call):
    await table.players[1].does("symbaroum check", modifier=3, faces=[12])
    await correct(table, modifier=-1)
    assert [event.check.modifier for event in await table.events(CheckRolled)] == [2]


@pytest.mark.parametrize(("rolled", "faces", "typed"), [("9 4", [], [True, True]), ("9 17", [4], [True, False])])
async def test_real_dice_that_were_not_needed_are_used_if_they_fit(table, call, rolled, faces, typed):
    await table.players[1].does("symbaroum check", rolled=rolled)
    await correct(table, modifier=-2, faces=faces)
    (roll,) = await table.events(CheckRolled)
    assert (await despair(table, "Karla"), [die.typed for die in roll.dice]) == (4, typed)


async def test_a_secret_roll_stays_between_its_player_and_the_gms(table, call):
    await table.players[1].does("symbaroum check", secret=True, faces=[9])
    await correct(table, modifier=-2, faces=[4])
    campaign = await table.campaign()
    facts = (await table.store.journal.entry(campaign, campaign.entries)).facts
    results = [f for f in facts if isinstance(f.event, CheckRolled) or "symbaroum" in type(f.event).__module__]
    assert {fact.audience for fact in results} == {Audience.OWNER}
    assert await table.events(RolledInSecret)
    assert await despair(table, "Karla") == 4


async def test_a_secret_call_is_corrected_in_secret(table):
    await table.gm.does("symbaroum call", degree="normal", who="Karla", secret=True, faces=[9])
    public = len(table.public_messages())
    await correct(table, modifier=-2, faces=[4])
    await correct(table, modifier=-3)
    assert (await despair(table, "Karla"), len(table.public_messages())) == (4, public)


async def test_a_card_that_repeats_the_old_results_drops_them(table, call):
    repeated = await table.gm.does("call roll", faces=[1, 11, 3, 1])
    await correct(table, modifier=2)
    await table.bot.services.redraws.wait()
    assert "✗" in repeated.text
    assert "✗" not in repeated.card.text + call.card.text


async def test_a_call_is_corrected_from_a_private_channel_on_its_own_card(table, call):
    await press(table.players[1], call, "roll", 11, 3)
    gm = table.gm.at(table.private_channel("gm", table.gm))
    await gm.does("campaign use", name="The Long Dark")
    assert (await correct(table, 5, gm=gm, modifier=2)).private
    assert await despair(table, "Karla") == 0


@pytest.mark.parametrize(("command", "options"), [("symbaroum despair", {"amount": "1"}), ("rest", {})])
async def test_a_correction_is_refused_once_more_has_happened(table, call, command, options):
    await press(table.players[1], call, "roll", 1)
    await table.gm.does("call cancel")
    await table.gm.does(command, **options)
    before = await table.dump()
    assert (await table.gm.tries("call correct", number="5")).problem == saying("cannot be changed yet")
    assert await table.dump() == before


async def test_what_is_no_call_or_no_change_is_refused(table, call):
    assert (await table.gm.tries("call correct", number="2")).problem == saying("is not a call")
    assert (await correct(table, degree="normal")).problem == saying("That is already the")
    assert (await correct(table, modifier="lots")).refused
    assert (await table.players[0].tries("call correct")).refused


async def test_a_roll_that_was_taken_back_stays_so_when_its_call_is_undone(table):
    await table.gm.does("symbaroum call", degree="normal", who="Bartolom")
    await table.gm.does("symbaroum call", degree="absurd", who="Karla")
    call = (await table.campaign()).entries
    await table.gm.does("call roll", faces=[1, 19, 3])
    await table.gm.does("undo", entry=f"#{call + 1}: Karla")
    await table.gm.does("undo", entry=str(call))
    campaign = await table.campaign()
    karla = await table.character("Karla")
    assert (karla.sheet.temporary, karla.owed) == (0, ())
    assert not (await table.store.journal.entry(campaign, call + 2)).undone
    assert "at worst" not in (await table.gm.does("recap")).text
    await table.gm.does("undo", entry=str(call + 3))
    assert [owed.call for owed in (await table.character("Karla")).owed] == [call]


async def test_a_roll_can_be_undone_beside_one_that_lost_a_character_and_so_revealed_their_blind_roll(table):
    await table.gm.does("symbaroum edit", character="Orlan", temporary=9)
    await table.gm.does("symbaroum call", degree="normal", who="Karla, Orlan", blind=True)
    await table.gm.does("call roll", faces=[1, 19, 6])
    assert (await table.sheet("Orlan")).lost
    assert not (await table.character("Orlan")).blind
    await table.gm.does("undo", entry=f"#{(await table.campaign()).entries}: Karla")
    assert (await table.character("Karla")).owed


async def test_the_gms_screen_corrects_the_last_call(table, call):
    await press(table.players[1], call, "roll", 11, 3)
    screen = await table.gm.does("gm")
    form = await pick(table.gm, screen, "Correct the last call's difficulty")
    await submit(table.gm, form, (), {"modifier": 2})
    assert await despair(table, "Karla") == 0


async def test_a_whole_call_is_undone_and_redone_in_one_step(table):
    before = await state(table)
    call = await table.gm.does("symbaroum call", degree="normal")
    await press(table.players[1], call, "roll", 11, 3)
    await table.gm.does("call excuse", who="Orlan")
    await correct(table, modifier=-1)
    await press(table.gm, call, "rest", 1)
    after, card = await state(table), call.card.screen
    await table.gm.does("undo", entry="5")
    assert await state(table) == before
    await assert_cards_are_current(table)
    await table.gm.does("undo", entry="10")
    await assert_cards_are_current(table)
    assert (await state(table), call.card.screen) == (after, card)


async def test_a_whole_call_is_not_undone_past_something_else(table, call):
    await press(table.players[1], call, "roll", 1)
    await table.gm.does("symbaroum despair", amount="1", who="Karla")
    assert (await table.gm.tries("undo", entry="5")).problem == saying("yet: {name} changed again")


async def test_one_roll_is_picked_from_several_in_an_entry(table, call, snapshot):
    await press(table.players[0], call, "roll", 3)
    await press(table.gm, call, "rest", 11, 3, 12, 2)
    assert (await table.gm.completes("undo", "entry"))[:5] == snapshot
    await table.gm.does("undo", entry="#7: Karla ‹fails›")
    assert (await despair(table, "Karla"), await despair(table, "Orlan"), "roll" in buttons(call)) == (0, 2, True)
    await press(table.players[1], call, "roll", 10)
    await correct(table, modifier=-1, faces=[1])
    assert await despair(table, "Karla") == 1


FRIGHTS = {
    "symbaroum": ("dismay apply", {"level": 3}, {"modifier": 3}),
    "worldsaga": ("worldsaga damage", {"amount": "9"}, {"banes": 2}),
    "zamani": ("zamani call", {"source": "Wraith", "strength": 12}, {"modifier": 20}),
    "unbound": ("unbound call", {"dc": 18, "emotion": "fear", "steps": 14}, {"dc": 11}),
}


@pytest.mark.parametrize("rolls", ["players", "automatic"])
@pytest.mark.parametrize("game", FRIGHTS)
async def test_a_correction_and_its_reverse_change_nothing_in_any_game(world, game, rolls):
    command, options, values = FRIGHTS[game]
    await world.start(game, *next(cog.game.help.sample_party for cog in GAMES if cog.game.ruleset.key == game))
    if rolls == "automatic":
        await world.gm.does("campaign settings", setting="rolls", value=rolls)
    for seed in Random(game).sample(range(1000), 3):
        world.roll_freely(seed)
        start, number = await state(world), (await world.campaign()).entries + 1
        await world.gm.does(command, **options)
        await roll_with_follow_ups(world)
        sheets = {c.id: c.sheet for c in (await state(world)).values()}
        assert not (await correct(world, number, **values)).refused
        await assert_cards_are_current(world)
        assert not (await correct(world, number, **{key: options.get(key, 0) for key in values})).refused
        if game != "unbound":  # there, a follow-up check that the first correction removed is owed anew
            assert {c.id: c.sheet for c in (await state(world)).values()} == sheets
        await world.gm.does("undo", entry=str(number))
        assert await state(world) == start
        await assert_cards_are_current(world)


async def roll_with_follow_ups(world):
    """Roll a call, and then the checks that follow from it."""
    for _round in range(2):
        if any(character.owed for character in (await state(world)).values()):
            await world.gm.does("call roll")


async def test_a_follow_up_check_keeps_its_die_or_goes_with_its_cause(world):
    await world.start("unbound", {"name": "Tobiah", "fellowship": 8, "spirit": 10})
    call = await world.gm.does("unbound call", dc=18, emotion="fear", steps=20)
    world.roll_freely()
    follow_up = await press(world.players[0], call, "roll", 5)
    await press(world.players[0], follow_up, "roll", 20)
    (save,) = await world.events(CheckRolled)
    await correct(world, dc=17)
    assert (await world.events(CheckRolled))[1].dice == save.dice
    await correct(world, dc=2)
    assert len(await world.events(CheckRolled)) == 1
    assert not (await world.character("Tobiah")).owed
    await assert_cards_are_current(world)


async def test_a_system_from_a_file_is_corrected_by_its_own_parameters(world):
    await world.start("madness", *game_of(SHIPPED["madness"]).help.sample_party)
    await world.gm.does("madness call", dc=10)
    await world.players[0].does("madness check", modifier=2, faces=[12])
    assert not (await world.sheet("Brannoc")).held
    await correct(world, dc=20)
    (roll,) = await world.events(CheckRolled)
    assert (await world.sheet("Brannoc")).held
    assert dict(roll.check.adjusted)["modifier"] == 2
    await assert_cards_are_current(world)
    assert "Brannoc" in (await world.gm.does("recap")).text


async def test_a_roll_on_another_call_that_was_made_in_the_same_breath_keeps_its_own_difficulty(world):
    await world.start("worldsaga", {"name": "Ilsa", "resolve": 10, "courage": 6})
    await world.gm.does("worldsaga call", boons=3)
    await world.gm.does("worldsaga call", boons=1)
    await world.gm.does("call roll", faces=[2, 3])
    await correct(world, boons=2)
    assert [event.check.boons for event in await world.events(CheckRolled)] == [3, 2]


async def test_a_correction_brings_back_no_roll_that_was_excused_on_another_call(world):
    await world.start("worldsaga", *({"name": name, "resolve": 10, "courage": 6} for name in ("Ilsa", "Joren")))
    first = await world.gm.does("worldsaga call", boons=1)
    number = (await world.campaign()).entries
    await world.gm.does("worldsaga call", boons=3)
    await world.players[0].clicks(first, "Roll", faces=[2])
    await world.gm.does("call cancel")
    await correct(world, number, boons=2)
    assert not (await world.campaign()).open_calls()
