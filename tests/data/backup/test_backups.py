"""Backups, restores, and files that must be refused untouched."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from data import opening
from data.backup.backups import Backups
from data.backup.copying import copy_database
from data.db import schema
from data.db.files import Damaged, InUse, Unusable, claim
from data.shards import Shards
from data.store import Store

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
NEVER = datetime.fromtimestamp(0, UTC)
PAGE = 4096


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def path(tmp_path):
    """A database with a campaign and a journal on each of two shards, in a folder with an awkward name."""
    path = tmp_path / "it's #1 ?%20" / "dismay.sqlite3"
    path.parent.mkdir()
    opening.prepare(path)
    for shard, name in enumerate(("Even", "Odd")):
        run(path, f"INSERT INTO campaign VALUES ({shard}, {shard << 22}, '{name}', 'symbaroum', NULL)")
        run(
            path,
            "WITH n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000) "
            "INSERT INTO journal (campaign, number, action, at, facts, images, undoable) "
            f"SELECT {shard}, i, '{name}', 0, '[]', '[]', 1 FROM n",
        )
    return path


def scribble(path):
    """Overwrite a page deep inside the journal."""
    data = path.read_bytes()
    start = data.rindex(b"Odd[][]") // PAGE * PAGE
    path.write_bytes(data[:start] + b"\xff" * PAGE + data[start + PAGE :])


def make_foreign(path):
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


HARMS = {
    "text": (lambda path: path.write_text("not a database\n" * 99), "damaged"),
    "one byte": (lambda path: path.write_text("x"), "damaged"),
    "cut short": (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
    "last byte cut": (lambda path: os.truncate(path, path.stat().st_size - 1), "damaged"),
    "100 bytes cut": (lambda path: os.truncate(path, path.stat().st_size - 100), "damaged"),
    "last page cut": (lambda path: os.truncate(path, path.stat().st_size - PAGE), "damaged"),
    "scribbled": (scribble, "damaged"),
    "table missing": (lambda path: run(path, "DROP TABLE seat"), "damaged"),
    "foreign": (make_foreign, "another program"),
    "newer": (lambda path: run(path, "PRAGMA user_version = 999"), "newer version"),
}


@pytest.mark.parametrize(("harm", "words"), HARMS.values(), ids=HARMS)
async def test_an_unfit_file_is_refused_untouched_as_a_database_and_as_a_backup(path, harm, words):
    good = Backups(path).make("manual")
    harm(path)
    before = path.read_bytes(), path.stat().st_mtime_ns, good.read_bytes()
    with pytest.raises(Unusable, match=words):
        await Store.open(path, [])
    with pytest.raises(Unusable, match=words):
        Backups(good).restore(path)
    assert (path.read_bytes(), path.stat().st_mtime_ns, good.read_bytes()) == before

    assert Backups(path).restore(good).read_bytes() == before[0]
    await (await Store.open(path, [])).close()
    assert run(path, "SELECT count(*) FROM journal") == [(2000,)]


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0)])
def test_a_lost_database_is_not_begun_afresh_beside_its_backups(path, lose):
    backup = Backups(path).make_daily(NOON)
    backup.with_name("my-old.sqlite3").touch()
    lose(path)
    with pytest.raises(Unusable, match=f"dismay restore {backup.name}"):
        opening.prepare(path)
    Backups(path).restore(backup)
    opening.prepare(path)
    assert run(path, "SELECT count(*) FROM campaign") == [(2,)]


def test_a_large_file_is_not_read_whole_at_the_start_until_a_backup_has_found_it_damaged(path, monkeypatch):
    monkeypatch.setattr(opening, "CHECKED_WHOLE_BYTES", PAGE)
    backups = Backups(path)
    good = backups.make_daily(NOON)
    scribble(path)
    opening.prepare(path)
    with pytest.raises(Damaged):
        backups.make_daily(NOON + timedelta(days=1))
    assert list(backups.folder.iterdir()) == [good]
    with pytest.raises(Damaged):
        opening.prepare(path)


def day(number):
    return NOON + timedelta(days=number)


def maintain(backups, now, latest_action=NEVER):
    """Do an hourly round, and return the daily backup that it made."""
    backups.expire(now, latest_action)
    made = backups.make_daily(now)
    backups.expire(now, latest_action)
    return made


def test_one_backup_is_made_a_day_and_seven_are_kept(path):
    backups = Backups(path)
    daily = [maintain(backups, day(number)) for number in range(9)]
    assert maintain(backups, day(8.4)) is None
    assert set(backups.listed()) == set(daily[2:])


def test_only_their_owner_can_read_backups(path):
    backup = Backups(path).make_daily(NOON)
    assert [each.stat().st_mode & 0o777 for each in (backup, backup.parent)] == [0o600, 0o700]


def test_an_unfinished_backup_is_cleared_away(path):
    backups = Backups(path)
    made = backups.make_daily(NOON)
    made.with_name(f"{made.name}.partial").touch()
    backups.expire(NOON, NEVER)
    assert list(backups.folder.iterdir()) == [made]


def test_after_30_days_only_the_hosts_own_backups_and_the_newest_daily_one_stay(path):
    backups = Backups(path)
    manual, *_ = (backups.make(kind, NOON) for kind in ("manual", "before-migration", "before-restore", "rescued"))
    *_, newest = (backups.make_daily(day(number)) for number in (0, 1))
    backups.expire(day(29.99), day(29.99))
    assert len(backups.listed()) == 6
    backups.expire(day(31), day(31))
    assert set(backups.listed()) == {manual, newest}


def test_the_30_days_run_out_on_a_bot_that_nobody_uses(path):
    backups = Backups(path)
    kept = backups.make("before-migration", NOON)
    for number in range(22, 30):
        maintain(backups, day(number))
    assert kept.exists()
    maintain(backups, day(30))
    assert not kept.exists()


@pytest.mark.parametrize("error", [365, -365])
def test_a_round_with_a_wrong_clock_keeps_seven_daily_backups_and_the_others(path, error):
    backups = Backups(path)
    kept = backups.make("before-migration", NOON)
    daily = [maintain(backups, day(number)) for number in range(7)]
    wrong = maintain(backups, day(error), day(6))
    assert set(backups.listed()) == {kept, wrong, *daily[1:]}


def test_what_a_wrong_clock_dated_in_the_future_still_goes_within_30_days(path):
    backups = Backups(path)
    backups.make("before-restore", day(365))
    maintain(backups, day(365))
    daily = [maintain(backups, day(number), day(number)) for number in (0, *range(24, 31))]
    assert set(backups.listed()) == set(daily[1:])


@pytest.mark.parametrize("sound", [True, False])
def test_a_migration_follows_a_backup_and_is_all_or_nothing(path, tmp_path, monkeypatch, sound):
    script = tmp_path / "next.sql"
    script.write_text("DELETE FROM journal;" + ("" if sound else "nonsense"))
    current = len(schema.MIGRATIONS)
    for module in (schema, opening):
        monkeypatch.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, script])
    if sound:
        opening.prepare(path)
    else:
        with pytest.raises(Unusable):
            opening.prepare(path)
    (backup,) = Backups(path).listed()
    state = "SELECT user_version, (SELECT count(*) FROM journal) FROM pragma_user_version"
    assert backup.name.startswith("before-migration")
    assert run(backup, state) == [(current, 2000)]
    assert run(path, state) == [(current + 1, 0) if sound else (current, 2000)]


def test_an_upgrade_that_is_interrupted_again_and_again_leaves_one_backup(path, tmp_path, monkeypatch):
    first, second = tmp_path / "first.sql", tmp_path / "second.sql"
    first.write_text("DELETE FROM mention")
    second.write_text("nonsense")
    for module in (schema, opening):
        monkeypatch.setattr(module, "MIGRATIONS", [*module.MIGRATIONS, first, second])
    backups = Backups(path)
    for _ in range(3):
        with pytest.raises(Unusable):
            opening.prepare(path)
        (backups.folder / "before-migration.sqlite3.partial").write_text("what a kill during the copy leaves")
    run(path, "UPDATE campaign SET name = name || ', played on'")
    second.write_text("DELETE FROM journal")
    opening.prepare(path)
    (backup,) = backups.folder.iterdir()
    assert run(backup, "SELECT name, (SELECT count(*) FROM journal) FROM campaign WHERE id = 1") == [
        ("Odd, played on", 2000)
    ]


def test_an_extract_holds_no_trace_of_other_shards(path, tmp_path):
    extract = tmp_path / "odd.sqlite3"
    copy_database(path, extract, Shards(2, (1,)))
    assert run(extract, "SELECT action, count(*) FROM journal GROUP BY 1") == [("Odd", 1000)]
    assert b"Even" not in extract.read_bytes()


def test_a_backup_that_is_called_off_leaves_nothing(path, monkeypatch):
    monkeypatch.setattr("data.backup.copying._STEPS_BETWEEN_CANCEL_CHECKS", 10)
    backups = Backups(path)
    with pytest.raises(Unusable, match="interrupted"):
        backups.make_daily(NOON, cancelled=lambda: any(backups.folder.iterdir()))
    assert not any(backups.folder.iterdir())
    assert not backups.damage_mark.exists()


def test_a_restore_is_not_undone_by_the_log_that_a_crash_left(path):
    backups, wal = Backups(path), path.with_name(f"{path.name}-wal")
    backup = backups.make("manual")
    with closing(sqlite3.connect(path, isolation_level=None)) as crashing:
        crashing.execute("UPDATE campaign SET name = name || ' later'")
        left = {file: file.read_bytes() for file in (path, wal)}
    for file, data in left.items():
        file.write_bytes(data)
    kept = backups.restore(backup)
    assert run(path, "SELECT name FROM campaign WHERE id = 1") == [("Odd",)]
    assert run(kept, "SELECT name FROM campaign WHERE id = 1") == [("Odd later",)]


def test_a_file_is_claimed_under_any_of_its_names(path, tmp_path):
    (link := tmp_path / "link").symlink_to(path)
    with claim(path), pytest.raises(InUse):
        claim(link)


@pytest.mark.skipif(os.geteuid() == 0, reason="no file is read-only for root")
def test_a_read_only_file_is_refused_at_the_start(path):
    path.chmod(0o400)
    with pytest.raises(Unusable, match="read-only"):
        opening.prepare(path)
