"""Settings: from the environment, a .env file in the working folder, or the file in Dismay's own folder."""

import os
import re
from pathlib import Path

from dotenv import dotenv_values, set_key
from msgspec import Struct
from platformdirs import user_data_path

from data.shards import Shards

ENV_FILE = Path(".env")
NAMES = (
    "DISCORD_TOKEN",
    "DISMAY_DATABASE",
    "DISMAY_SHARD_COUNT",
    "DISMAY_SHARD_IDS",
    "DISMAY_PRIVACY_URL",
    "DISMAY_ACTIONS_PER_MINUTE",
    "DISMAY_STORAGE_MB",
)
ACTIONS_PER_MINUTE = 120
STORAGE_MB = 100
MAX_SHARDS = 65_536
MAX_URL_LENGTH = 512
GET_A_NEW_TOKEN = "In Discord's developer portal, choose Bot and then Reset Token. Run `dismay token`, and paste it."


class CannotStart(Exception):
    """The bot cannot start. The message tells the host what to fix."""


class Settings(Struct, frozen=True, kw_only=True):
    database: Path
    token: str = ""
    shards: Shards | None = None
    """None runs as many shards as Discord recommends, all in this process."""
    privacy_url: str | None = None
    """The link to the privacy policy. None uses the one given in Discord's Developer Portal."""
    actions_per_minute: int = ACTIONS_PER_MINUTE
    """For each person. 0 is no limit."""
    storage_mb: int = STORAGE_MB
    """For each server. 0 is no limit."""
    unknown: tuple[str, ...] = ()
    """Names that look like settings, and are none."""

    def __repr__(self) -> str:
        return f"Settings(database={self.database!r})"  # never the token


def own_folder() -> Path:
    """Return the folder for the token and the database. On Windows, too, other users cannot open it."""
    return user_data_path("dismay", appauthor=False)


def settings_file() -> Path:
    return own_folder() / "settings.env"


def load_settings() -> Settings:
    """Read the settings. The environment wins over .env, and that over Dismay's own file. Empty values do not count."""
    values, _ = _read_values()
    database = values.get("DISMAY_DATABASE") or own_folder() / "dismay.sqlite3"
    return Settings(
        database=_reachable(database),
        token=bare_token(values.get("DISCORD_TOKEN", "")),
        shards=parse_shards(values.get("DISMAY_SHARD_COUNT"), values.get("DISMAY_SHARD_IDS")),
        privacy_url=_web_link(values.get("DISMAY_PRIVACY_URL")),
        actions_per_minute=_limit(values, "DISMAY_ACTIONS_PER_MINUTE", ACTIONS_PER_MINUTE),
        storage_mb=_limit(values, "DISMAY_STORAGE_MB", STORAGE_MB),
        unknown=tuple(name for name in values if name.startswith("DISMAY_") and name not in NAMES),
    )


def token_file() -> Path | None:
    """Return where the token is kept, or would be saved. None if it comes from the environment."""
    _, origins = _read_values()
    return origins.get("DISCORD_TOKEN", settings_file())


def _read_values() -> tuple[dict[str, str], dict[str, Path | None]]:
    """Return each setting's value, and the file that it came from."""
    values: dict[str, str] = {}
    origins: dict[str, Path | None] = {}
    for file in (settings_file(), ENV_FILE.absolute(), None):
        try:
            source = dotenv_values(file, encoding="utf-8-sig") if file else os.environ
        except UnicodeError:
            raise CannotStart(f"{file} is not UTF-8 text. Open it in a text editor, and save it as UTF-8.") from None
        except OSError as error:
            raise CannotStart(f"{file} cannot be read: {error.strerror}. Run Dismay as the user who owns it.") from None
        for name, value in source.items():
            if value and value.strip():
                values[name.upper()] = value.strip()
                origins[name.upper()] = file
    return values, origins


def _limit(values: dict[str, str], name: str, default: int) -> int:
    text = values.get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise CannotStart(f"{name} must be a whole number, such as {default}, or 0 for no limit.")
    return int(text)


def _web_link(text: str | None) -> str | None:
    if text and not (re.fullmatch(r"https?://[^\s<>/]+[^\s<>]*", text) and len(text) <= MAX_URL_LENGTH):
        raise CannotStart(
            f"DISMAY_PRIVACY_URL must be a link that starts with https://, of at most {MAX_URL_LENGTH} characters."
        )
    return text


def _reachable(database: str | Path) -> Path:
    """Return the absolute path, which need not exist. Refuse a loop of links, a closed folder or too long a name."""
    path = Path(os.path.expanduser(database)).absolute()  # noqa: PTH111 - Path's own raises on ~nobody
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        raise CannotStart(f"{path} cannot be reached: {error.strerror}. Check DISMAY_DATABASE.") from None
    return path


def parse_shards(
    count: str | None, ids: str | None, count_name: str = "DISMAY_SHARD_COUNT", ids_name: str = "DISMAY_SHARD_IDS"
) -> Shards | None:
    """Parse a shard count and ids such as "0,2" or "4-7". No ids means all of the shards."""
    if count is None:
        if ids is not None:
            raise CannotStart(f"{ids_name} needs {count_name}: the number of shards in all processes together.")
        return None
    if not re.fullmatch(r"\d{1,5}", count) or not 1 <= (total := int(count)) <= MAX_SHARDS:
        raise CannotStart(f"{count_name} must be a whole number from 1 to {MAX_SHARDS}.")
    listed = f"0-{total - 1}" if ids is None else re.sub(r"\s*-\s*", "-", ids.strip("[], "))
    chosen: set[int] = set()
    for part in re.split(r"[,\s]+", listed):
        match = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
        if not match or not (first := int(match[1])) <= (last := int(match[2] or first)) < total:
            raise CannotStart(
                f"{ids_name} must list shards from 0 to {total - 1}, with commas or as a range: 0,1 or 0-1."
            )
        chosen.update(range(first, last + 1))
    return Shards(total, tuple(sorted(chosen)))


def bare_token(text: str) -> str:
    """Strip the quotes or the "Bot " that a token is often pasted with."""
    token = text.strip().strip("\"'").removeprefix("Bot ").strip()
    if token and not (token.isascii() and token.isprintable() and " " not in token):
        raise CannotStart(f"The token holds characters that no token has. {GET_A_NEW_TOKEN}")
    return token


def looks_like_token(text: str) -> bool:
    """Whether a text has a token's three parts. The portal's application id, public key and client secret have one."""
    return text.count(".") == 2


def save_token(token: str, file: Path) -> None:
    """Write the token to a file of settings, keeping its other lines, and let only its owner read it."""
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.chmod(0o600)
        set_key(file, "DISCORD_TOKEN", token)
    except OSError as error:
        raise CannotStart(
            f"{file} cannot be written: {error.strerror}. Set DISCORD_TOKEN in the environment instead."
        ) from None
