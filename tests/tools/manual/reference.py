"""The command reference, from the command tree."""

from discord import app_commands

from cogs.core.request.options import DESCRIPTIONS

INTRODUCTION = """\
# Commands

Made from the bot's commands by `uv run python -m tests.tools.manual`. `[x]` is optional. These options mean the same
wherever they appear, unless a command says otherwise:
"""


def reference(tree):
    lines = [INTRODUCTION, *(f"- `{name.replace('_', '-')}`: {text}" for name, text in DESCRIPTIONS.items())]
    roots = sorted(tree.get_commands(), key=lambda root: root.name)
    lines += ["", "## Single commands"]
    for command in (root for root in roots if isinstance(root, app_commands.Command)):
        lines += _entry(command)
    for group in (root for root in roots if isinstance(root, app_commands.Group)):
        lines += ["", f"## /{group.name}", "", group.description]
        for command in group.walk_commands():
            lines += _entry(command) if isinstance(command, app_commands.Command) else []
    return "\n".join(lines) + "\n"


def _entry(command):
    names = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
    own = [p for p in command.parameters if p.description != DESCRIPTIONS.get(p.name)]
    head = ["", f"**`{' '.join([f'/{command.qualified_name}', *names])}`**: {command.description}"]
    return head + [""] * bool(own) + [f"- `{p.display_name}`: {p.description}{_choices(p)}" for p in own]


def _choices(parameter):
    labels = [choice.name.partition(":")[0] for choice in parameter.choices]
    return f" One of: {', '.join(labels)}." if labels else ""
