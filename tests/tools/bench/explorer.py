"""Random play that seeks out every registered command and every control that appears, and measures each use."""

import time
from collections import Counter, defaultdict
from itertools import takewhile
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

from discord import AppCommandOptionType as OptionType
from discord import ComponentType

from cogs.core.request.options import COMMON
from tests.support.loopback import Answer
from tests.support.loopback.messages import leaves
from tests.tools.bench import inputs
from tests.tools.bench.campaigns import export
from tests.tools.bench.databases import last_entry, undoable_entries
from tests.tools.bench.instrumented import TICK_SECONDS
from tests.tools.bench.load import PATIENCE, is_refusal, run_command

IDLE_SECONDS = 1.5 * TICK_SECONDS
COMMANDS_BETWEEN_RESETS = 6
TRIES_FOR_A_SAMPLE = 3
WORKER_START_SECONDS = 0.05
"""An action that takes longer may have started a worker. Looking for one after every action would be slow."""
RUN_OTHER_COMMANDS = ("do", "do-menu", "do-form", "yes")
"""These controls cost whatever the command behind them does, so each use has its own label."""
MARKER = SimpleNamespace(id="marker", channel=None)


class Sample(NamedTuple):
    cpu: float
    requests: int
    """To Discord's REST API."""


def leaf_commands(commands, path=()):
    """Yield the full name and the options of each command in a list as Discord has it."""
    for command in commands:
        options = command.get("options") or []
        if any(
            option["type"] in (OptionType.subcommand.value, OptionType.subcommand_group.value) for option in options
        ):
            yield from leaf_commands(options, (*path, command["name"]))
        else:
            yield " ".join((*path, command["name"])), options


def autocomplete_label(command, option):
    """Options that have the same autocomplete in every command count as one."""
    return f"autocomplete {option}" if option in COMMON else f"autocomplete {option} in /{command}"


def _name(component):
    return component["custom_id"].partition(":")[0]


class Explorer:
    """Plays one campaign. A refusal is no work, and gives no sample."""

    def __init__(self, discord, server, game, database, meter, wanted):
        self.discord, self.game, self.database, self.meter, self.wanted = discord, game, database, meter, wanted
        self.gm, self.player = discord.seat(server), discord.seat(server, member=1)
        self.guild = discord.guilds[server]
        self.commands = dict(leaf_commands([*discord.commands.registered, *discord.commands.on(self.guild.id)]))
        self.samples, self._tries = defaultdict(list), Counter()
        self._gm_elsewhere = discord.seat(server, channel=1)
        self._random, self._files = Random(server), {}

    async def explore(self, old_screen):
        """Play until each command has its samples or has used up its tries. Undo keeps the campaign as it was.

        `old_screen` is a GM's from before a restart, whose menus bring up a button in place of a form.
        """
        self._files = {
            "campaign import": await export(self.gm),
            "character import": await export(self.gm, format="csv"),
        }
        await run_command(self._gm_elsewhere, "campaign use", name="Davokar")
        _, menu, values, _ = next(each for each in self._controls(old_screen, "/gm") if each[3] == inputs.HAS_A_FORM)
        await self._try("control do-menu (after a restart)", lambda user: user.use(old_screen, menu, values))
        everyday = [name for name in self.commands if name not in inputs.LAST_COMMANDS]
        openings = [*inputs.OPENINGS[self.game], *inputs.COMMON_OPENINGS] * self.wanted
        while (missing := [name for name in everyday if self._needs(f"/{name}")]) or openings:
            start = last_entry(self.database, self.guild)
            for step in openings.pop() if openings else self._random.choice(inputs.OPENINGS[self.game]):
                await self._use_command(*step)
            for name in self._random.sample(missing, min(len(missing), COMMANDS_BETWEEN_RESETS)):
                await self._use_command(name)
            await self._undo_since(start)
        self.wanted += 1  # a campaign is deleted twice, and both questions need their answer
        for name in inputs.LAST_COMMANDS:
            await self._use_command(name)

    async def plain_check(self):
        """Return the CPU that the player's Symbaroum check takes, and undo it."""
        start = last_entry(self.database, self.guild)
        await self._measure("check", self.player.slash("symbaroum check", degree="hard"))
        await self._undo_since(start)
        return self.samples["check"].pop().cpu

    def _needs(self, label):
        return len(self.samples.get(label, ())) < self.wanted and self._tries[label] < TRIES_FOR_A_SAMPLE * self.wanted

    async def _undo_since(self, start):
        await self.gm.slash("scene resume")
        for entry in undoable_entries(self.database, self.guild, start):
            await self.gm.slash("undo", entry=entry).answer(PATIENCE)
        await self.gm.slash("turn")  # or the whole play would be one turn, whose cards some actions check

    async def _use_command(self, name, given=None, only=None):
        """Use a command with random options or, if some are given, with those and the ones that it requires.

        `only` names the controls that may then be used, if not all.
        """
        values = dict(given or {})
        for option in sorted(self.commands[name], key=lambda option: option["name"] != "character"):
            by_chance = given is None and self._random.random() < inputs.chance_of(option)
            is_used = option["name"] in values or option.get("required") or by_chance
            if is_used and values.get(option["name"]) is inputs.ANY:
                values[option["name"]] = await self._value(name, option, values)
            elif option.get("autocomplete") and self._needs(autocomplete_label(name, option["name"])):
                await self._value(name, option, {k: v for k, v in values.items() if k != option["name"]})
        elsewhere = self._gm_elsewhere if name == "party split" else None
        await self._try(f"/{name}", lambda user: (elsewhere or user).slash(name, **values), only=only)

    async def _value(self, command, option, values):
        if option["type"] == OptionType.attachment.value:
            return self._files[command]
        if option["type"] == OptionType.user.value:
            return self.player.member if option["name"] == "player" else self.guild.member(99)
        if option.get("autocomplete"):
            others = {name: value for name, value in values.items() if isinstance(value, str | int)}
            label = autocomplete_label(command, option["name"])
            for typed in ("a", "") if self._random.random() < 1 / 3 else ("",):
                typing = self.gm.autocomplete(command, option["name"], typed, **others)
                answer = (await self._measure(label, typing))[0] if self._needs(label) else await typing
                if answer.choices:
                    return self._random.choice(answer.choices[:3])["value"]
        return inputs.value_for(command, option, self._random)

    async def _try(self, label, interaction_of, caption="", *, only=None):
        """Send an interaction as the GM or else as the player, and then use the controls that it brings up."""
        self._tries[label] += 1
        for user in (self.gm, self.player):
            answer, messages = await self._measure(label, interaction_of(user))
            if not any(map(is_refusal, messages)):
                break
        else:
            return
        if form := answer.modal:
            fields = leaves(form["components"])
            values = {field["custom_id"]: inputs.fill(field, n, self._random) for n, field in enumerate(fields)}
            await self._try(self._label(form, form["title"]), lambda user: user.submit(answer, values), form["title"])
        for message in reversed(messages):
            await self._use_controls(message, caption or label, only)

    async def _use_controls(self, message, origin, only):
        """Use one control after another on a message, for as long as it has one that needs samples."""
        while choices := [choice for choice in self._controls(message, origin, only) if self._needs(choice[0])]:
            self._random.shuffle(choices)
            label, component, values, caption = min(choices, key=lambda choice: len(self.samples.get(choice[0], ())))
            await self._try(label, lambda user, c=component, v=values: user.use(message, c, v), caption, only=only)

    def _controls(self, message, origin, only=None):
        """Yield the label, component, chosen values and caption of each way to use a message."""
        for component in message.components:
            if only is not None and _name(component) not in only:
                continue
            if component.get("disabled") or (_name(component) == "no" and origin[1:] in inputs.LAST_COMMANDS):
                continue
            if component["type"] == ComponentType.button.value:
                caption = origin if _name(component) == "yes" else component["label"]
                yield self._label(component, caption), component, None, caption
            for option in component.get("options", ()):
                if option["label"] not in inputs.SKIPPED_IN_MENUS:
                    yield self._label(component, option["label"]), component, [option["value"]], option["label"]

    def _label(self, component, caption):
        name, caption = _name(component), inputs.PARTICULARS.sub("", caption)
        return f"control {name} ({caption})" if name in RUN_OTHER_COMMANDS else f"control {name}"

    async def _measure(self, label, interaction):
        """Send an interaction, and return its answer and every message that it posted or edited."""
        stored = self.discord.messages.by_id
        cpu, requests = await self.meter.cpu_when_idle(IDLE_SECONDS), self.discord.requests
        stored.store(MARKER.id, MARKER)  # whatever is posted or edited from now on comes after it
        await interaction.send()
        await interaction.acknowledged.wait()
        if time.perf_counter() - interaction.sent_at > WORKER_START_SECONDS:
            self.meter.find_workers()
        cpu = await self.meter.cpu_when_idle(IDLE_SECONDS) - cpu
        messages = list(takewhile(lambda message: message is not MARKER, reversed(stored.values())))
        del stored[MARKER.id]
        answer = interaction.result or Answer(interaction, 0)
        if not any(map(is_refusal, messages)) and answer.choices != []:
            self.samples[label].append(Sample(cpu, self.discord.requests - requests))
        return answer, messages
