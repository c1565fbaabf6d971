"""/character import."""

import pytest

from bot.games import GAMES
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import Stats
from rules.refusal import Refusal
from tests.data.formats.workbooks import xlsx
from tests.fixtures import FIXTURES
from tests.support.downloads import exported, play
from tests.support.refusals import saying

PARTY = (FIXTURES / "party.csv").read_text("utf-8")


def csv(*rows, header="name,resolute,cunning"):
    return "party.csv", "\n".join([header, *rows]).encode()


async def names(world):
    return {character.name for character in (await world.campaign()).characters.values()}


@pytest.fixture
async def empty(world):
    await world.start("symbaroum")
    return world


@pytest.fixture
async def played(empty):
    """The first player has Ylva, who has 8 Despair and owes a test."""
    await empty.players[0].does("symbaroum create", name="Ylva", resolute=12, cunning=9, quick=15, strong=7)
    await empty.gm.does("symbaroum edit", character="Ylva", temporary=8)
    await empty.gm.does("symbaroum call", degree="hard")
    return empty


async def test_a_workbook_makes_characters(empty):
    body = xlsx({"Notes": [], "Party": [["Name", "Resolute", "Cunning", "Leader"], ["Ylva", 12, 9, True]]})
    await empty.players[0].does("character import", file=("party.xlsx", body))
    assert (await empty.sheet("Ylva")).stats == Stats(12, 9, leader=True)


async def test_the_importer_gets_a_private_report(empty, snapshot):
    file = csv("Ylva,9,9,1", "@everyone,9,9", "Sum,18,18", header="name,resolute,cunning,persuasiv")
    answer = await empty.gm.does("character import", file=file, player=empty.players[0])
    [report] = [message for message in answer.messages if message.private]
    assert report.screen == snapshot
    assert len((await empty.campaign()).owned_by(empty.players[0].id)) == 2


async def test_a_gms_own_characters_are_unseen(empty):
    assert (await empty.gm.does("character import", file=csv("Traitor,9,9"))).private
    assert (await empty.character("Traitor")).unseen


async def test_one_undo_takes_an_import_back(empty):
    await empty.gm.does("character import", file=("p.csv", PARTY.encode()))
    await empty.gm.does("undo")
    assert not await names(empty)


async def test_one_bad_row_imports_nothing(empty):
    answer = await empty.gm.tries("character import", file=csv("Ylva,9,9", '"A, B",9,9'))
    assert (answer.problem, answer.refusal.values["row"]) == (saying("Row {row}: {cause}"), 3)
    assert answer.refusal.values["cause"].message == saying("A character's name cannot")
    assert not await names(empty)


async def test_only_a_gm_imports_for_someone_else(empty):
    assert await empty.players[0].is_refused("character import", file=csv("A,9,9"), player=empty.players[1])


async def test_the_name_option_renames_one_character_and_no_more(empty):
    await empty.gm.is_refused("character import", file=csv("A,9,9", "B,9,9"), name="C")
    await empty.gm.does("character import", file=("a.json", (FIXTURES / "foundry-actor.json").read_bytes()), name="C")
    assert await names(empty) == {"C"}


async def test_the_most_characters_fit_and_a_player_keeps_their_limit(empty):
    file = csv(*(f"{n:*>50},9,9" for n in range(200)))
    refusal = (await empty.players[0].tries("character import", file=file)).refusal
    assert refusal.values["cause"].message == saying("characters at most in")
    await empty.gm.does("character import", file=file)
    assert len(await names(empty)) == 200


async def test_names_from_a_code_page_are_shown_before_they_are_kept(empty, snapshot):
    question = await empty.gm.does("character import", file=("p.csv", PARTY.encode("cp1252")))
    assert question.screen == snapshot
    assert not await names(empty)
    await empty.gm.clicks(question, "The names are right")
    assert "Märta Öberg" in await names(empty)


async def test_an_update_shows_what_would_change_and_waits(played, snapshot):
    before = await played.dump()
    file = csv("ylva,14,9,1.0", "Orm,9,9", header="name,resolute,cunning,leader")
    assert (await played.gm.does("character import", file=file)).screen == snapshot
    assert await played.dump() == before


async def test_an_update_keeps_the_owner_play_and_the_stats_that_the_file_leaves_out(played):
    before = await played.character("Ylva")
    question = await played.gm.does("character import", file=csv("Ylva,14,9,", header="name,resolute,cunning,quick"))
    await played.gm.clicks(question, "Update")
    after = await played.character("Ylva")
    assert after.sheet.stats == Stats(14, 9, quick=15, strong=7)
    assert (after.id, after.scene, after.owed, after.sheet.temporary) == (before.id, before.scene, before.owed, 8)
    assert (await played.campaign()).owner_of(after.id) == played.players[0].id


async def test_a_player_updates_only_their_own(played):
    await played.players[1].is_refused("character import", file=csv("Ylva,14,9"))
    await played.players[0].clicks(await played.players[0].does("character import", file=csv("Ylva,14,9")), "Update")
    assert (await played.sheet("Ylva")).stats.resolute == 14


async def test_a_player_cannot_see_or_update_an_unseen_character(played):
    await played.gm.does("character import", file=csv("Traitor,9,9"))
    unseen = await played.character("Traitor")
    await played.players[0].does("character import", file=csv("Traitor,10,9"))
    assert (await played.campaign()).characters[unseen.id].sheet == unseen.sheet


@pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
async def test_importing_the_exported_party_finds_nothing_new(world, game):
    await play(world, game, 10)
    body = await exported(world.gm, format="csv")
    answer = await world.gm.tries("character import", file=("p.csv", body))
    assert "status" in answer.refusal.values["titles"]


async def test_an_update_follows_the_games_edit_rule(world):
    await world.start("worldsaga")
    await world.players[0].does("worldsaga create", name="Ylva", courage=12, resolve=2)
    question = await world.gm.does("character import", file=csv("Ylva,7,2", header="name,courage,resolve"))
    await world.gm.clicks(question, "Update")
    assert (await world.sheet("Ylva")).courage == 7


async def test_an_update_that_edit_would_refuse_is_refused(played, monkeypatch):
    def refuse(*arguments):
        raise Refusal(saying("Despair, and the Maximum"), total=8, maximum=5)

    monkeypatch.setattr(Symbaroum, "edit", refuse)
    answer = await played.gm.tries("character import", file=csv("Orm,9,9", "Ylva,1,25"))
    assert answer.refusal.values["cause"].message == saying("Despair, and the Maximum")
    assert await names(played) == {"Ylva"}


async def test_an_actor_whose_name_is_too_long_is_refused_for_it(empty):
    body = (FIXTURES / "foundry-actor.json").read_bytes().replace(b"rta", b"rta" * 20)
    answer = await empty.gm.tries("character import", file=("a.json", body))
    assert answer.refusal.values["cause"].message == saying("A name can have")


async def test_an_update_needs_only_the_columns_that_change(played):
    file = csv("Ylva,7", header="name,quick")
    await played.gm.clicks(await played.gm.does("character import", file=file), "Update")
    assert (await played.sheet("Ylva")).stats == Stats(12, 9, quick=7, strong=7)
    refusal = await played.gm.is_refused("character import", file=csv("Ylva,8", "Orm,7", header="name,quick"))
    assert refusal.startswith("Row 3: A new character needs a value for resolute and cunning.")
