"""One campaign on which scripts are played, one interaction at a time, with the bot's CPU noted for each."""

import asyncio
from dataclasses import dataclass, field
from itertools import takewhile
from random import Random
from statistics import median

from cogs.core.request.options import AUTOCOMPLETES
from cogs.core.worker import PROCESSES
from tests.tools.bench.databases import standing_entries
from tests.tools.bench.load import Refused, accepted, is_refusal
from tests.tools.bench.players import NAMES, PARTY, found

PATIENCE = 120
MARK = "mark"
REACH_EVERYONE = ("/time", "/rest", "/campaign export", "/campaign import", "/character import")
"""These touch every character, on the bench too, whomever their answer names."""


@dataclass
class Cost:
    everyday: bool
    seconds: list = field(default_factory=list)
    named: list = field(default_factory=list)
    """How many characters each answer named."""

    @property
    def cpu(self):
        """An occasional action has few samples, and the first in each worker pays for its imports."""
        return median(self.seconds) if self.everyday else min(self.seconds)

    @property
    def touched(self):
        return max(1, median(self.named))


def declared(commands, path=()):
    """Each command that Discord was told of, with its options."""
    for command in commands:
        options = command.get("options") or []
        if any(option["type"] in (1, 2) for option in options):
            yield from declared(options, (*path, command["name"]))
        else:
            yield " ".join((*path, command["name"])), options


def suggestion(path, option):
    """Options that have the same autocomplete in every command count as one."""
    return f"autocomplete of {option}" if option in AUTOCOMPLETES else f"autocomplete of {option} in /{path}"


class Stage:
    """`player` plays `hero`, and `other` plays `ally`. A refusal stops the benchmark, so only real work counts."""

    hero, ally = NAMES[:2]

    def __init__(self, discord, database, server, game, characters=PARTY, in_scene=PARTY):
        self.discord, self.database, self.server, self.game = discord, database, server, game
        self.names, self.in_scene = NAMES[:characters], in_scene
        self.gm, self.player, self.other = (discord.seat(server, member) for member in range(3))
        self.aside, self.elsewhere = (discord.seat(server, 0, channel) for channel in (1, 2))
        self.leavers = (discord.seat(server, member) for member in range(PARTY, 0, -1))
        self.random = Random(server)
        self.costs, self.covered = {}, set()
        self._meter, self._everyday = None, True

    @property
    def _options(self):
        return dict(declared([*self.discord.commands.registered, *self.discord.commands.anywhere.values()]))

    @property
    def latest_entry(self):
        return standing_entries(self.database, self.server, after=0, limit=1)[0]

    def newest_with(self, control):
        """The newest card in the channel that has this control."""
        return next(card for card in reversed(self.gm.messages) if _controls(card, control))

    async def built(self, game):
        """Found the campaign in two channels, and give every character a past of their own."""
        await found(self.discord, self.server, len(self.names), self.in_scene, ruleset=self.game, stats=game.stats)
        await self.does(self.aside, "campaign use", name="Davokar")
        for number, name in enumerate(self.names):
            await game.wear(self, name, number)
        return self

    async def warm_up_the_workers(self):
        await asyncio.gather(*(self.does(self.gm, "dismay forecast", level=1, turns=1) for _ in range(PROCESSES)))

    async def play(self, script, meter, *, everyday=True):
        """Measure a script, and then undo it, so that the next finds the same campaign."""
        start = self.latest_entry
        meter.find_workers()
        self._meter, self._everyday = meter, everyday
        try:
            await script(self)
        finally:
            self._meter = None
        for entry in standing_entries(self.database, self.server, start):
            await self.does(self.gm, "undo", entry=entry)

    async def does(self, seat, path, /, *, called=None, **options):
        """Use a command, after the autocomplete of each option that is given. `called` tells two uses apart."""
        for option in self._options[path] if self._meter else ():
            if option.get("autocomplete") and option["name"] in options:
                await self._type(seat, path, option["name"], options)
        label = f"/{path}" + (f" ({called})" if called else "")
        return await self._send(seat.slash(path, **options), label, f"/{path}")

    async def exports(self, seat, path, /, **options):
        """The first file that a command gives."""
        answer = await self.does(seat, path, **options)
        return answer.message.files[0]

    async def presses(self, seat, card, control, called=None):
        """Press the first button that has this control's name."""
        button = _find(card, control)
        return await self._send(seat.click(card, button["label"]), f"button {called or control}", f"control {control}")

    async def picks(self, seat, card, control, *values):
        menu = _find(card, control)
        interaction = seat.select(card, *values, placeholder=menu["placeholder"])
        return await self._send(interaction, f"menu {control}", f"control {control}")

    async def fills(self, seat, form, *texts):
        """Fill a form's first blanks."""
        name = form.modal["custom_id"].partition(":")[0]
        values = {blank["label"]: text for blank, text in zip(form.modal["components"], texts, strict=False)}
        return await self._send(seat.submit(form, values), f"form {name}", f"control {name}")

    async def _type(self, seat, path, option, options):
        """One letter of the value. An empty list may be a refusal, so it does not count."""
        others = {name: value for name, value in options.items() if name != option and isinstance(value, str | int)}
        label = suggestion(path, option)
        await self._send(seat.autocomplete(path, option, str(options[option])[:1], **others), label, label)

    async def _send(self, interaction, label, covers):
        if not self._meter:
            return accepted(await interaction.answer(PATIENCE))
        messages = self.discord.messages.by_id
        before = await self._meter.cpu_at_rest()
        messages.store(MARK, None)  # whatever is posted or edited from now on comes after it
        answer = accepted(await interaction.answer(PATIENCE))
        seconds = await self._meter.cpu_at_rest() - before
        shown = list(takewhile(bool, reversed(messages.values())))
        del messages[MARK]
        if refusal := next(filter(is_refusal, shown), None):
            raise Refused(f"{label}: {refusal.text}")
        text = "\n".join([str(answer.choices or answer.modal), *(message.text for message in shown)])
        if answer.choices != []:
            cost = self.costs.setdefault(label, Cost(self._everyday))
            cost.seconds.append(seconds)
            cost.named.append(sum(covers in REACH_EVERYONE or name in text for name in self.names))
            self.covered.add(covers)
        return answer


def _controls(card, control):
    return [component for component in card.components if component["custom_id"].partition(":")[0] == control]


def _find(card, control):
    if controls := _controls(card, control):
        return controls[0]
    raise Refused(f"There is no {control!r} on this card: {card.text}")
