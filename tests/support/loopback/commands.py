"""The commands that the bot registered, and the data that Discord sends when one is used."""

from discord import AppCommandOptionType as Kind

from tests.support.loopback.faults import Rejection
from tests.support.loopback.world import APPLICATION_ID, snowflake

ENTRY_POINT = 4
NESTING = (Kind.subcommand.value, Kind.subcommand_group.value)
PLAIN = {Kind.string: str, Kind.integer: int, Kind.number: float, Kind.boolean: bool}


def _named(options, name):
    """Find an option or a command. A Python keyword argument such as `max_dice` finds `max-dice`."""
    for option in options:
        if option["name"] in (name, name.rstrip("_").replace("_", "-")):
            return option
    raise LookupError(f"No {name!r} among {[option['name'] for option in options]}")


def _chosen(option, value):
    """Find a choice by its value, or else by its name in any letter case."""
    choices = option["choices"]
    if any(choice["value"] == value for choice in choices):
        return value
    for choice in choices:
        if choice["name"].casefold() == str(value).casefold():
            return choice["value"]
    raise LookupError(f"{option['name']} has no choice {value!r} among {choices}")


class Commands:
    def __init__(self, attach):
        self.attach = attach
        self.registered = []
        self.syncs = 0
        self.by_guild = {}
        self.anywhere = {}
        """The latest command of each name on any server. A seat may use it, so a benchmark need not wait."""

    def on(self, guild):
        """A server's own commands, or with None the global ones."""
        return self.by_guild.get(guild, []) if guild else self.registered

    def replace(self, commands, guild=None):
        """Overwrite the list. A command keeps its id for as long as it keeps its name."""
        if any(c["type"] == ENTRY_POINT for c in self.on(guild)) and all(c["type"] != ENTRY_POINT for c in commands):
            raise Rejection(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
        ids = {command["name"]: command["id"] for command in self.on(guild)}
        replaced = [
            {
                "description": "",
                **command,
                "id": ids.get(command["name"]) or snowflake(),
                "application_id": APPLICATION_ID,
                "version": snowflake(),
            }
            for command in commands
        ]
        if guild:
            self.by_guild[guild] = replaced
            self.anywhere |= {command["name"]: command for command in replaced}
        else:
            self.registered = replaced
            self.syncs += 1
        return replaced

    def invocation(self, guild, path, values, focused=None):
        """Build an interaction's data. `focused` names the option being typed, for autocomplete."""
        steps, declared = [], [*self.on(guild), *self.registered, *self.anywhere.values()]
        for name in path.lstrip("/").split():
            steps.append(_named(declared, name))
            declared = steps[-1].get("options", ())
        if any(option["type"] in NESTING for option in declared):
            raise LookupError(f"/{path} is a group")

        resolved = {}
        options = [self._option(_named(declared, name), value, resolved) for name, value in values.items()]
        if focused:
            name, typed = focused
            option = _named(declared, name)
            options.append({"name": option["name"], "type": option["type"], "value": typed, "focused": True})
        elif missing := {o["name"] for o in declared if o.get("required")} - {o["name"] for o in options}:
            raise LookupError(f"/{path} needs {sorted(missing)}")

        root, *nested = steps
        for step in reversed(nested):
            options = [{"name": step["name"], "type": step["type"], "options": options}]
        data = {"id": root["id"], "name": root["name"], "type": 1, "options": options}
        if root not in self.registered:
            data["guild_id"] = guild
        return data | {"resolved": resolved} if resolved else data

    def _option(self, option, value, resolved):
        kind = Kind(option["type"])
        if option.get("choices"):
            value = _chosen(option, value)
        elif kind in PLAIN:
            value = PLAIN[kind](value)
        else:
            value = self._resolve(kind, value, resolved)
        return {"name": option["name"], "type": option["type"], "value": value}

    def _resolve(self, kind, value, resolved):
        """Describe a Member, a Channel or an Upload beside the options, and return its id."""
        if kind is Kind.attachment:
            found = {"attachments": self.attach(value)}
        elif kind is Kind.channel:
            found = {"channels": value.payload}
        elif kind in (Kind.user, Kind.mentionable):
            member = dict(value.payload)
            found = {"users": member.pop("user"), "members": member}
        else:
            raise NotImplementedError(f"Options of type {kind.name}")
        found_id = next(iter(found.values()))["id"]
        for group, payload in found.items():
            resolved.setdefault(group, {})[found_id] = payload
        return found_id
