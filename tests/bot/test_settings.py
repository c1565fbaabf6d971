import pytest

from bot.settings import NAMES, CannotStart, load_settings, parse_shards, save_token, settings_file, token_file
from data.shards import Shards


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.settings.own_folder", lambda: tmp_path / "own")
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("ids", ["0,1,2", "2, 1, 0,", "0 1 2", "[0, 1, 2]", "0-2", "0 - 1, 2, 2"])
def test_shard_ids_as_people_write_them(ids):
    assert parse_shards("4", ids) == Shards(4, (0, 1, 2))


def test_a_count_alone_means_every_shard():
    assert parse_shards("2", None) == Shards(2, (0, 1))
    assert parse_shards(None, None) is None


@pytest.mark.parametrize(
    ("count", "ids"),
    [(None, "0"), ("0", None), ("two", None), ("9" * 9, None), ("2", "2"), ("2", "-1"), ("2", "1-0"), ("2", ",")],
)
def test_impossible_shards_are_refused_by_the_settings_name(count, ids):
    with pytest.raises(CannotStart, match="DISMAY_SHARD_"):
        parse_shards(count, ids)


def test_the_environment_wins_unless_it_is_blank(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=from.the.file\nDISMAY_DATABASE=a.db\n", encoding="utf-8-sig")
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    monkeypatch.setenv("DISMAY_DATABASE", "b.db")
    settings = load_settings()
    assert (settings.token, settings.database) == ("from.the.file", env_file.with_name("b.db"))
    assert settings.token not in repr(settings)


def test_a_token_in_the_working_folder_wins_over_the_saved_one(env_file, monkeypatch):
    save_token("a.b.c", token_file())
    assert settings_file().stat().st_mode & 0o777 == 0o600
    assert load_settings().token == "a.b.c"
    env_file.write_text("DISCORD_TOKEN=d.e.f\n")
    assert (load_settings().token, token_file()) == ("d.e.f", env_file)
    monkeypatch.setenv("DISCORD_TOKEN", "g.h.i")
    assert (load_settings().token, token_file()) == ("g.h.i", None)


def test_a_file_that_notepad_saved_as_utf_16_is_refused_with_the_remedy(env_file):
    env_file.write_text("DISCORD_TOKEN=d.e.f\n", encoding="utf-16")
    with pytest.raises(CannotStart, match="save it as UTF-8"):
        load_settings()


def test_the_privacy_link_is_read_whole(env_file):
    env_file.write_text("DISMAY_PRIVACY_URL=https://example.org/privacy?bot=1#data\n")
    assert load_settings().privacy_url == "https://example.org/privacy?bot=1#data"


@pytest.mark.parametrize("link", ["example.org/privacy", "https://", "https://a b", "https://a/" + "x" * 600])
def test_a_privacy_link_that_discord_would_not_open_is_refused(env_file, monkeypatch, link):
    monkeypatch.setenv("DISMAY_PRIVACY_URL", link)
    with pytest.raises(CannotStart, match="DISMAY_PRIVACY_URL"):
        load_settings()


def test_the_limits_are_on_by_default_and_can_be_set_or_lifted(env_file):
    assert (load_settings().actions_per_minute, load_settings().storage_mb) == (120, 100)
    env_file.write_text("DISMAY_ACTIONS_PER_MINUTE=0\nDISMAY_STORAGE_MB=500\n")
    assert (load_settings().actions_per_minute, load_settings().storage_mb) == (0, 500)


@pytest.mark.parametrize("value", ["-1", "1.5", "2 GB", "off"])
def test_a_limit_that_is_no_whole_number_is_refused_by_name(env_file, value):
    env_file.write_text(f"DISMAY_STORAGE_MB={value}\n")
    with pytest.raises(CannotStart, match="DISMAY_STORAGE_MB"):
        load_settings()
