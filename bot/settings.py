"""Settings, from the environment or from a .env file in the working folder."""

import os
from pathlib import Path

from dotenv import dotenv_values, set_key
from msgspec import Struct
from platformdirs import user_data_path

ENV_FILE = Path(".env")


class CannotStart(Exception):
    """The text tells whoever hosts the bot what to fix."""


class Settings(Struct, frozen=True, kw_only=True):
    database: Path
    token: str = ""

    def __repr__(self) -> str:
        return f"Settings(database={self.database!r})"  # never the token


def load_settings() -> Settings:
    """A value in the environment wins over one in the file, unless it is empty."""
    try:
        saved = dotenv_values(ENV_FILE, encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise CannotStart(f"{ENV_FILE.resolve()} cannot be read as UTF-8 text: {error}") from None
    values = {key.upper(): value.strip() for source in (saved, os.environ) for key, value in source.items() if value}
    database = values.get("DISMAY_DATABASE") or user_data_path("dismay", appauthor=False) / "dismay.sqlite3"
    return Settings(database=Path(database).expanduser(), token=bare_token(values.get("DISCORD_TOKEN", "")))


def bare_token(text: str) -> str:
    """Without the quotes or the "Bot " that it is often pasted with."""
    token = text.strip().strip("\"'").removeprefix("Bot ").strip()
    if token and not (token.isascii() and token.isprintable() and " " not in token):
        raise CannotStart("DISCORD_TOKEN holds characters that no token has. Copy it again from the developer portal.")
    return token


def save_token(token: str) -> None:
    """Into a file that only its owner can read. Its other lines stay."""
    ENV_FILE.touch(mode=0o600)
    ENV_FILE.chmod(0o600)
    set_key(ENV_FILE, "DISCORD_TOKEN", token)
