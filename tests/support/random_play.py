"""Random but seeded play, made from the real command tree and the controls that are on the table."""

from random import Random

import discord
from discord import app_commands

from cogs.core.request.options import DESCRIPTIONS
from tests.support.world import controls_of

COMMON = (
    *("turn", "turn", "time", "rest", "scene end", "party bench", "party unbench", "party unbench"),
    *("character rename", "character delete", "campaign settings", "call cancel", "call excuse"),
    *("sheet", "party show", "odds", "log"),
)
TEXTS = {
    "amount": ["1", "3", "1d6", "2d6+1", "999"],
    "rolled": ["1", "20", "20 1 1", "19 6 6", "100", "3"],
    "duration": ["2 rounds", "1h"],
    "value": ["0", "1", "3", "999", "-999", "on", "off"],
}
WORDS = ["Ghoul", "Wraith", "*Shade*", "x" * 50]
TIMES = ["1 round", "10 rounds", "59m", "3 days", "10 years"]


class RandomPlayer:
    def __init__(self, world, key, seed):
        self.world, self.random = world, Random(seed)
        commands = [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
        own = [c for c in commands if getattr(getattr(c.binding, "ruleset", None), "key", None) == key]
        own = [c for c in own if c.name != "forecast"]  # it changes nothing, and starts a process
        self.commands = own * 3 + [c for name in COMMON for c in commands if c.qualified_name == name]
        world.roll_freely(seed)

    async def step(self):
        user = self.random.choice([self.world.gm] * 4 + self.world.players[:2])
        cards = [m for m in user.channel.history(viewer=user.member)[-4:] if m.components]
        if cards and self.random.random() < 0.4:
            answer = await self._press(user, self.random.choice(cards))
        else:
            answer = await self._command(user, self.random.choice(self.commands))
        if answer.result.modal:
            labels = [label["label"] for label in answer.result.modal["components"]]
            await user.fills(answer, {label: self.random.choice(["3", "15", "20", "fear"]) for label in labels})

    async def _press(self, user, message):
        label, control = self.random.choice(list(controls_of(message).items()))
        if isinstance(control, discord.SelectMenu):
            count = self.random.randint(control.min_values, control.max_values)
            return await user.picks(message, label, *(o.label for o in self.random.sample(control.options, count)))
        return await user.clicks(message, label)

    async def _command(self, user, command):
        options = {}
        for parameter in command.parameters:
            usual = parameter.name in ("character", "setting", "value", "field")
            rate = 0.85 if usual else 0.1 if parameter.name in DESCRIPTIONS else min(0.5, 3 / len(command.parameters))
            if parameter.required or self.random.random() < rate:
                options[parameter.display_name] = await self._value(user, command, parameter, options)
        return await user.tries(command.qualified_name, **options)

    async def _value(self, user, command, parameter, filled):
        pick, kinds = self.random.choice, discord.AppCommandOptionType
        if parameter.choices:
            return pick(parameter.choices).value
        if parameter.type is kinds.boolean:
            return pick([True, False])
        if parameter.type is kinds.integer:
            low, high = parameter.min_value, parameter.max_value
            assert None not in (low, high), f"{command.qualified_name} {parameter.name} has no bounds"
            return pick([low, high, *(min(high, max(low, n)) for n in (1, 2, 3, 5, 8, 12, 15, 20))])
        if parameter.type is kinds.user:
            return pick(self.world.players)
        if parameter.autocomplete and self.random.random() < 0.9:
            known = {name: value for name, value in filled.items() if isinstance(value, str | int)}
            offered = await user.member.autocomplete(
                user.channel, command.qualified_name, parameter.display_name, "", **known
            )
            if offered:
                return pick(offered)["value"]
        return pick(TIMES if command.name == "time" else TEXTS.get(parameter.name, WORDS))
