"""Autocomplete. What it suggests is only ever text, which a command then finds like any typed name."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from cogs.core.request.context import CampaignContext, Context
from cogs.core.request.dispatcher import dispatcher_of
from rules.parsing.names import normalize, truncate
from rules.refusal import Refusal

Suggestion = str | tuple[str, str]
"""A value, or a label and its value."""
Suggest = Callable[[Context, str], Coroutine[Any, Any, Iterable[Suggestion]]]
Autocomplete = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]
_HINT = " ‹"


def with_hint(value: str, hint: str) -> Suggestion:
    """A value with a few words after it. Discord sends the whole label back if the option is edited or pasted."""
    return f"{value}{_HINT}{hint}›", value


def labelled(suggestions: Iterable[Suggestion]) -> list[tuple[str, str]]:
    """Return the label and value of each suggestion that Discord can take."""
    pairs = [(each, each) if isinstance(each, str) else each for each in suggestions]
    return [(label, value) for label, value in pairs if len(value) <= 100]


def remove_hint(typed: object) -> object:
    return typed.partition(_HINT)[0] if isinstance(typed, str) else typed


def as_callback(suggest: Suggest) -> Autocomplete:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        services = dispatcher_of(interaction).services
        account, limit = services.accounts[interaction.guild_id or interaction.user.id], services.autocomplete_limit
        if limit.per_minute and (account.seconds_to_wait() or limit.retry_after(interaction.user.id)):
            return []
        ctx = Context(services, interaction)
        try:
            pairs = labelled(await account.run(suggest(ctx, typed)))
        except Refusal:
            return []
        return [app_commands.Choice(name=truncate(label, 100), value=value) for label, value in pairs[:25]]

    return complete


def from_campaign(suggest: Callable[[CampaignContext], Iterable[Suggestion]]) -> Suggest:
    """Suggest those of a campaign's things that match what has been typed."""

    async def suggestions(ctx: Context, typed: str) -> list[Suggestion]:
        return matching(suggest(await ctx.campaign()), typed)

    return suggestions


def matching(suggestions: Iterable[Suggestion], typed: str) -> list[Suggestion]:
    """Return the suggestions that contain the typed text, first those that begin with it."""
    wanted = normalize(typed)
    by_label = [(normalize(s if isinstance(s, str) else s[0]), s) for s in suggestions]
    found = [(label, suggestion) for label, suggestion in by_label if wanted in label]
    return [suggestion for _, suggestion in sorted(found, key=lambda pair: not pair[0].startswith(wanted))]


def _names(campaign_ctx: CampaignContext) -> list[str]:
    """Return the names of the characters that the user may play, first those in this channel's scene."""
    here = campaign_ctx.scene().id
    ordered = sorted(campaign_ctx.playable_characters, key=lambda c: (c.scene != here, normalize(c.name)))
    return [character.name for character in ordered]


characters = from_campaign(_names)


def name_lists(names: Callable[[CampaignContext], Iterable[str]]) -> Suggest:
    """Complete the last name of a comma-separated list."""

    async def suggestions(ctx: Context, typed: str) -> list[Suggestion]:
        *before, last = typed.split(",")
        done = {normalize(name) for name in before}
        start = "".join(f"{name.strip()}, " for name in before if name.strip())
        rest = [name for name in names(await ctx.campaign()) if normalize(name) not in done]
        return [f"{start}{name}" for name in matching(rest, last)]

    return suggestions


character_lists = name_lists(_names)


async def campaigns(ctx: Context, typed: str) -> list[Suggestion]:
    return matching(sorted(info.name for info in await ctx.visible_campaigns()), typed)
