"""The systems that come with the bot: every TOML file in this folder."""

from functools import cache
from importlib.resources import files

from rules.games.system.ruleset import System


@cache
def shipped_systems() -> tuple[System, ...]:
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=lambda f: f.name)
    return tuple(System(file.read_text(encoding="utf-8")) for file in found)
