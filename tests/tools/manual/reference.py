"""The list of commands, from the command tree and the shipped systems."""

from discord import app_commands

from cogs.core.request.options import DESCRIPTIONS
from cogs.games.system.registration import group_for
from rules.games.system.shipped import shipped_systems

INTRODUCTION = """\
<!-- Written by `uv run --group dev python -m tests.tools.manual`. Change the commands, not this page. -->

# Every command

This page is for looking things up. To learn the bot, start with [Your first evening](first-evening.md).
A game's commands appear on your server once a campaign plays it. You can leave out an option in `[square brackets]`.
"""


def every_command(tree):
    """Each command and group by its full name."""
    roots = [*tree.get_commands(), *(group_for((system,)) for system in shipped_systems())]
    inner = [command for root in roots if isinstance(root, app_commands.Group) for command in root.walk_commands()]
    return {command.qualified_name: command for command in roots + inner}


def reference(tree):
    roots = [command for _, command in sorted(every_command(tree).items()) if command.parent is None]
    groups = [root for root in roots if isinstance(root, app_commands.Group)]
    links = ["[Single commands](#single-commands)", *(f"[/{group.name}](#{group.name})" for group in groups)]
    lines = [INTRODUCTION, " · ".join(links), "", "## Options that many commands share", ""]
    lines += [f"- `{name.replace('_', '-')}`: {text}" for name, text in DESCRIPTIONS.items()]
    lines += ["", "## Single commands"]
    for command in (root for root in roots if isinstance(root, app_commands.Command)):
        lines += _entry(command)
    for group in groups:
        lines += ["", f"## /{group.name}", "", group.description]
        for command in group.walk_commands():
            lines += _entry(command) if isinstance(command, app_commands.Command) else []
    return "\n".join(lines) + "\n"


def _entry(command):
    names = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
    own = [p for p in command.parameters if p.description != DESCRIPTIONS.get(p.name)]
    head = ["", f"**`{' '.join([f'/{command.qualified_name}', *names])}`**: {command.description}"]
    return head + [""] * bool(own) + [f"- `{p.display_name}`: {_help(p)}" for p in own]


def _help(parameter):
    labels = [choice.name.partition(":")[0] for choice in parameter.choices]
    if not labels:
        return parameter.description
    return f"{parameter.description.removesuffix('.')}. One of: {', '.join(labels)}."
