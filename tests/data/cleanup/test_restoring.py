"""Deletions outlive the restore of an older backup."""

import shutil

import pytest

from data.backup.backups import Backups
from data.backup.deletions import DeletionList
from data.cleanup.restoring import repeat_deletions
from data.records.journal import campaigns_involving


async def restore(world, backup):
    """Return how many campaigns and people were deleted again."""
    await world.store.close()
    Backups(world.path).restore(backup)
    await world.restart()
    return await repeat_deletions(world.store, world.dice)


async def delete_data(user):
    await user.clicks(await user.does("privacy delete"), "Delete my data")


async def names(world):
    return {character.name for character in (await world.campaign()).characters.values()}


@pytest.fixture
def backup(table):
    return Backups(table.path).make("manual")


async def test_people_are_erased_again(table, backup):
    for player in table.players[:2]:
        await delete_data(player)
    assert await restore(table, backup) == (0, 2)
    assert await names(table) == {"Orlan"}
    assert not await campaigns_involving(table.store.database, table.players[0].id)
    assert await repeat_deletions(table.store, table.dice) == (0, 0)


async def test_someone_who_came_back_keeps_what_they_did_since(table):
    player = table.players[0]
    await delete_data(player)
    await table.env.advance_time(5)
    await player.does("symbaroum create", name="Ylva", resolute=9, cunning=9)
    assert await restore(table, Backups(table.path).make("manual")) == (0, 0)
    assert "Ylva" in await names(table)


async def test_a_campaign_is_deleted_again(table, backup):
    await table.store.delete((await table.campaign()).info)
    assert await restore(table, backup) == (1, 0)
    assert not await table.store.database.read("SELECT 1 FROM journal")


async def test_an_undeleted_campaign_comes_back_without_those_who_left_it(table, backup):
    await delete_data(table.players[0])
    info = (await table.campaign()).info
    await table.store.delete(info)
    DeletionList(table.path).forget_campaigns([info.id])
    assert await restore(table, backup) == (0, 1)
    assert await names(table) == {"Karla", "Orlan"}


async def test_the_list_comes_along_from_a_copied_folder_of_backups(table, backup, tmp_path):
    await delete_data(table.players[0])
    shutil.move(backup.parent, copy := tmp_path / "from another machine")
    assert await restore(table, copy / backup.name) == (0, 1)


async def test_the_list_holds_no_user_id_and_survives_a_line_cut_short(tmp_path):
    deletions = DeletionList(tmp_path / "dismay.sqlite3")
    await deletions.add_person(123456789012345678, 5)
    deletions.path.write_text(deletions.path.read_text() + "campaign 12")
    await deletions.add_campaign(345)
    assert (deletions.campaigns(), list(deletions.people().values())) == ({345}, [5])
    assert "123456789012345678" not in deletions.path.read_text()
