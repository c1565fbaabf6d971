"""The systems that come with the bot: every TOML file in this folder."""

from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files

from rules.games.system.ruleset import System

RELEASED = {
    "0ee3e27771ea18d24a50cfbcb433e92f807e4ca9f6475bd1470e9b90a95c4817",  # madness, 2.0.0
    "884d8fad2b70078ab5003e5824455c227cec6746bfb41eb71357246db60700ab",  # sanity, 2.0.0
    "b4aedbc61a4f9f3ccfbc1767bc1b39498648d5ed1ed8cfe8cf85ee297e0acde4",  # stress, 2.0.0
}
"""The digest of each file in earlier releases. They tell such a file from a GM's own version of it."""


@cache
def shipped_systems() -> tuple[System, ...]:
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".toml")), key=lambda f: f.name)
    return tuple(System(file.read_text(encoding="utf-8")) for file in found)


def digest_of(system: System) -> str:
    return sha256(system.text.encode()).hexdigest()


@lru_cache(maxsize=128)
def newer_version(system: System) -> System | None:
    """Return the shipped file that has succeeded this one, if this one came with an earlier release."""
    if digest_of(system) not in RELEASED:
        return None
    return next((new for new in shipped_systems() if new.key == system.key and new != system), None)
