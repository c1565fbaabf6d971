"""Autocomplete. What it suggests is only ever text, which a command then finds like any typed name."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from cogs.kit.caller import Caller
from cogs.kit.look import Look
from cogs.kit.road import road_of
from rules.names import fold, shorten
from rules.refusal import Refusal

Suggestion = str | tuple[str, str]
"""A value, or a label and its value."""
Suggest = Callable[[Caller, str], Awaitable[Iterable[Suggestion]]]
Autocomplete = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
_HINT = " ‹"


def hinted(value: str, hint: str) -> Suggestion:
    """A value with a few words after it. Discord sends the whole label back if the option is edited or pasted."""
    return f"{value}{_HINT}{hint}›", value


def unhinted(typed: object) -> object:
    return typed.partition(_HINT)[0] if isinstance(typed, str) else typed


def autocomplete(suggest: Suggest) -> Autocomplete:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        caller = Caller(road_of(interaction).store, interaction)
        caller.ruleset = getattr(getattr(interaction.command, "binding", None), "ruleset", None)
        try:
            pairs = [(s, s) if isinstance(s, str) else s for s in await suggest(caller, typed)]
        except Refusal:
            return []
        fitting = [(label, value) for label, value in pairs if len(value) <= 100]
        return [app_commands.Choice(name=shorten(label, 100), value=value) for label, value in fitting[:25]]

    return complete


def from_campaign(suggest: Callable[[Look], Iterable[Suggestion]]) -> Suggest:
    """Suggest those of a campaign's things that match what has been typed."""

    async def suggestions(caller: Caller, typed: str) -> list[Suggestion]:
        return matching(suggest(await look_of(caller)), typed)

    return suggestions


async def look_of(caller: Caller) -> Look:
    campaign = await caller.store.campaign(await caller.charter())
    return Look(caller, campaign, road_of(caller.interaction).games[campaign.ruleset.key])


def matching(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    """Those that hold the text. Those that begin with it come first."""
    wanted = fold(typed)
    labelled = [(fold(s if isinstance(s, str) else s[0]), s) for s in suggestions]
    found = [(label, suggestion) for label, suggestion in labelled if wanted in label]
    return [suggestion for _, suggestion in sorted(found, key=lambda pair: not pair[0].startswith(wanted))]


def _names(look: Look) -> list[str]:
    """Those in this channel's scene first."""
    here = look.scene().id
    return [c.name for c in sorted(look.theirs, key=lambda c: (c.scene != here, fold(c.name)))]


characters = from_campaign(_names)


def name_lists(names: Callable[[Look], Iterable[str]]) -> Suggest:
    """Complete the last name of a comma-separated list."""

    async def suggestions(caller: Caller, typed: str) -> list[Suggestion]:
        *before, last = typed.split(",")
        done = {fold(name) for name in before}
        start = "".join(f"{name.strip()}, " for name in before if name.strip())
        rest = [name for name in names(await look_of(caller)) if fold(name) not in done]
        return [f"{start}{name}" for name in matching(rest, last)]

    return suggestions


character_lists = name_lists(_names)


async def campaigns(caller: Caller, typed: str) -> list[Suggestion]:
    return matching(sorted(charter.name for charter in await caller.known_charters()), typed)
