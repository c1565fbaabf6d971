"""The command that Discord knows for a system. Campaigns on one server whose files name the same command share it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache, partial

from discord import app_commands
from msgspec.structs import replace

from cogs.core.request.command_forms import form_values, invoke
from cogs.core.request.context import Context
from cogs.core.request.decorators import build_command
from cogs.core.request.dispatcher import dispatcher_of
from cogs.core.request.options import CommandOption
from cogs.core.ui.i18n import N_
from cogs.games.system.subcommands import ENTRIES, Subcommand, required_first, subcommands
from rules import limits
from rules.games.system.arguments import NEEDS_OPTION, UNUSED_OPTION
from rules.games.system.reading import AT, NOT_ONE_OF
from rules.games.system.ruleset import System
from rules.refusal import AnyOf, Refusal

CHARACTERS = 7000
"""Discord allows a command 8,000. The rest is for translations, of which the longest counts."""


def merged(systems: Sequence[System], *, lean: bool) -> dict[str, Subcommand]:
    """Join the systems' subcommands. An option is required if all require it, and is text if their types differ."""
    versions: dict[str, list[Subcommand]] = defaultdict(list)
    for system in systems:
        for name, sub in subcommands(system, lean=lean).items():
            versions[name].append(sub)
    return {name: Subcommand(subs[0].description, _merged_options(subs)) for name, subs in versions.items()}


def require_fit(systems: Sequence[System]) -> None:
    """Refuse systems whose shared command Discord would reject as too big."""
    subs = merged(systems, lean=True)
    if not _fits(subs):
        problem = (
            N_(
                "Another campaign on this server has the command “{command}”, and the two files are too different to "
                "share it. Change `command` in the file."
            )
            if len(systems) > 1
            else N_(
                "The file's command is too big for Discord: it has {size} characters of {limit}, and each subcommand "
                "can have {options} options. Shorten the `help` texts, or remove stats, tracks, parameters or "
                "choices."
            )
        )
        raise Refusal(problem, command=systems[0].key, size=_size(subs), limit=CHARACTERS, options=ENTRIES)


@lru_cache(maxsize=256)
def group_for(systems: tuple[System, ...]) -> app_commands.Group:
    """Build the command of these systems, oldest first. If an undo has left too many to fit, the newest go without."""
    try:
        require_fit(systems)
    except Refusal:
        if len(systems) > 1:
            return group_for(systems[:-1])
    first = systems[0]
    group = app_commands.Group(name=first.key, description=first.shown.summary or first.title)
    subs = merged(systems, lean=False)
    for name, sub in (subs if _fits(subs) else merged(systems, lean=True)).items():
        group.add_command(build_command(name, sub.description, sub.options, partial(_route, f"{first.key} {name}")))
    return group


def _size(subs: Mapping[str, Subcommand]) -> int:
    return 120 + sum(len(name) + sub.size for name, sub in subs.items())


def _fits(subs: Mapping[str, Subcommand]) -> bool:
    return _size(subs) <= CHARACTERS and max(len(subs), *(len(sub.options) for sub in subs.values())) <= ENTRIES


async def _route(name: str, ctx: Context, /, **options: object) -> None:
    """Run the subcommand of this channel's own system, and hold the options to what that one takes."""
    campaign = (await ctx.campaign()).campaign
    own = dispatcher_of(ctx.interaction).commands(campaign.ruleset).get(name)
    if own is None:
        raise Refusal(
            "{campaign} plays {game}, which has no such command. Try /{key} check, or see /help.",
            campaign=campaign.info.name,
            game=campaign.ruleset.title,
            key=campaign.ruleset.key,
        )
    given = {key: value for key, value in options.items() if value is not None}
    if unknown := given.keys() - {parameter.name for parameter in own.parameters}:
        raise Refusal(UNUSED_OPTION, option=min(unknown), check=campaign.ruleset.title)
    for parameter in own.parameters:
        value = given.get(parameter.name)
        if value is None and parameter.required:
            raise Refusal(NEEDS_OPTION, option=parameter.name, check=campaign.ruleset.title)
        if value is not None and (choices := [choice.value for choice in parameter.choices]) and value not in choices:
            cause = Refusal(NOT_ONE_OF, choices=AnyOf(choices))
            raise Refusal(AT, place=parameter.display_name, cause=cause)
        if type(value) in (str, int) and parameter.type.name in ("integer", "boolean"):
            given[parameter.name] = form_values(own, {parameter.name: str(value).strip() or "?"})[parameter.name]
    await invoke(ctx, own, given)


def _merged_options(subs: Sequence[Subcommand]) -> list[CommandOption]:
    versions: dict[str, list[CommandOption]] = defaultdict(list)
    for sub in subs:
        for option in sub.options:
            versions[option.name].append(option)
    options = []
    for same in versions.values():
        option = replace(same[0], required=sum(other.required for other in same) == len(subs), default=None)
        if len(set(map(_shape, same))) > 1:
            option = replace(option, annotation=app_commands.Range[str, 1, limits.REASON], choices={})
        options.append(option)
    return required_first(options)


def _shape(option: CommandOption) -> Hashable:
    kind = option.annotation
    ranged = isinstance(kind, app_commands.Transformer)
    return (kind.type, kind.min_value, kind.max_value) if ranged else kind, tuple(option.choices)
