"""Values for the shipped systems, as people really type them and books print them."""

import pytest


@pytest.fixture
async def sanity(world):
    await world.start("sanity")
    return world


async def numbers(world, name):
    return dict((await world.sheet(name)).values)


async def test_a_bestiary_takes_losses_and_causes_as_a_book_prints_them(sanity):
    rows = (
        "Creature,Source,HP Loss,SAN Loss,Cause\n"
        "Ghoul,Core,1d4,1/1D6.,Unnatural\n"
        "Cat,Core,1,0/1 SAN to see it do something that no cat could ever do.,violence\n"
    )
    await sanity.gm.does("bestiary", file=("b.csv", rows.encode()))
    assert {t.name: dict(t.options.arguments) for t in (await sanity.campaign()).threats.values()} == {
        "Ghoul": {"loss": "1/1D6", "cause": "uncanny"},
        "Cat": {"loss": "0/1", "cause": "violence"},
    }
    refusal = await sanity.gm.is_refused("bestiary", file=("b.csv", b"name,loss\nDance,1/1D4 SAN per minute."))
    assert refusal.startswith("Row 2:")
    assert "per minute.” has words that I cannot apply." in refusal


async def test_a_command_takes_a_printed_loss_and_a_d10_that_shows_zero(sanity):
    await sanity.players[0].does("sanity create", name="Edith", pow=12)
    await sanity.players[0].does("sanity check", loss="0/1D10 SAN", rolled="90 0")
    assert (await numbers(sanity, "Edith"))["san"] == 50


@pytest.mark.parametrize("by_form", [False, True])
async def test_real_dice_are_faces_both_typed_and_in_the_form(sanity, by_form):
    player = sanity.players[0]
    await player.does("sanity create", name="Edith", pow=12)
    call = await sanity.gm.does("sanity call", loss="1/2d6")
    if by_form:
        form = await player.clicks(call, "My dice")
        d100, loss, *_ = form.fields
        assert "not their total" in (await player.fills(form, {d100: "90", loss: "7"})).text
        await player.fills(await player.clicks(call, "My dice"), {d100: "90", loss: "1"}, faces=[3])
    else:
        await player.does("sanity check", rolled="90 1", faces=[3])
    assert (await numbers(sanity, "Edith"))["san"] == 56


async def test_a_wisdom_score_is_not_taken_for_the_bonus_without_a_question(world):
    await world.start("madness")
    question = await world.gm.does("character import", file=("p.csv", b"Name,Wisdom\nAna,14\nBo,3"))
    assert "Ana 14." in question.text
    assert "not the Wisdom score" in question.text
    assert "Cy 12." in (await world.players[0].does("madness create", name="Cy", wisdom=12)).text
    assert not (await world.campaign()).characters
    await world.gm.clicks(question, "Yes, that is right")
    assert (await numbers(world, "Ana"))["wisdom"] == 14


async def test_a_veteran_has_no_surprise_at_the_next_roll(sanity):
    player = sanity.players[0]
    await player.does("sanity create", name="Edith", pow=11, san=41, bonds="Anna 7, The unit", conditions="paranoia.")
    await player.does("sanity check", loss="1/1d6", rolled="20")
    sheet, values = await sanity.sheet("Edith"), await numbers(sanity, "Edith")
    assert (values["san"], values["breaking_point"], values["unnatural"], sheet.choices) == (40, 30, 0, ())
    assert [(entry.name, entry.score) for entry in sheet.entries] == [("Anna", 7), ("The unit", values["cha"])]
    assert [(held.key, held.row) for held in sheet.held] == [("disorder", "Paranoia")]


async def test_veterans_come_from_a_spreadsheet_with_the_titles_of_a_sheet(sanity):
    rows = 'Character,POW,SAN,Breaking Point,Bonds,Disorders\nEdith,11,41,33,"Anna 7, Bo 2","Paranoia, Amnesia"'
    await sanity.gm.does("character import", file=("p.csv", rows.encode()))
    sheet, values = await sanity.sheet("Edith"), await numbers(sanity, "Edith")
    assert (values["san"], values["breaking_point"], len(sheet.entries), len(sheet.held)) == (41, 33, 2, 2)
    assert "SAN goes from 0 to 99" in await sanity.gm.is_refused("sanity create", name="Tom", pow=9, san=100)


async def test_an_update_does_not_show_a_player_the_numbers_that_a_gm_may_be_keeping(sanity):
    await sanity.players[0].does("sanity create", name="Edith", pow=11, san=41)
    file = ("p.csv", b"name,unnatural\nEdith,98")
    assert "41" not in (await sanity.players[0].does("character import", file=file)).text
    assert "san 41 → 1" in (await sanity.gm.does("character import", file=file)).text
