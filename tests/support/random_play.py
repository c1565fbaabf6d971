"""Random but seeded play, made from the real command tree and the controls that each person can see."""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import cycle
from random import Random

import discord
from simcord import ResponseMessage

from cogs.common.screens.cards import STAMPS
from cogs.common.screens.offers import Offers
from cogs.core.request.options import DESCRIPTIONS
from tests.support.world import Answer, User

LEFT_OUT = (
    *("campaign create", "campaign delete", "campaign release", "campaign use", "campaign gm", "privacy delete"),
    *("campaign export", "privacy export", "dismay forecast", "recap"),
)
"""The first six would end the game or change who runs it. The others change nothing, and start a process."""
IRREVERSIBLE = ("undo", "pause", "scene resume", "character give", "character use", "campaign rename", "call deadline")
FREQUENT = (*["frighten"] * 3, *["turn", "undo", "undo", "call correct"] * 2, "party unbench", "party split", "pause")

NUMBERS = ["1", "1", "2", "3", "5", "12", "20"]
AMOUNTS = ["1", "2", "3", "1d6", "1d6", "2d6+1", "99"]
TEXTS = {
    "amount": AMOUNTS,
    "damage": AMOUNTS,
    "dice": [*AMOUNTS, "4d6kh3", "1d"],
    "rolled": ["1", "20", "20 1 1", "19 6 6", "100", "3", "4", "6 2", "18 4", "90 4", "1 1 1 1 1 1"],
    "within": ["10m", "10m", "2 days", "off"],
    "since": ["start"],
    "duration": ["20s", "1h"],
    "value": ["0", "1", "3", "999", "-999"],
}
NAMING_A_THREAT = ("threat", "source", "creature", "like", "against")
TIMES = ["6s", "1m", "59m", "3d", "400d"]
LETTERS = "бвгджзклмнпрстфхцчш"
"""Made-up words are in Cyrillic, so that none is ever mistaken for the bot's own text."""


@dataclass
class Move:
    """One interaction. For a form, `command` and `options` are those that it stands for, as far as they are known."""

    user: User
    command: str = ""
    options: dict = field(default_factory=dict)
    words: dict = field(default_factory=dict)
    """The options whose text was made up for this move, and so has never been seen before."""
    control: str = ""
    card: "SeenCard | None" = None
    """What was pressed, as the user saw it."""
    repeats: "Move | None" = None
    """The first tap, if this is the second."""
    entry: int | None = None
    """The number of the entry that it saved."""
    answer: Answer | None = None
    suggestions: list = field(default_factory=list)

    def __str__(self):
        what = f"{self.control} /{self.command} {self.options}" if self.command else self.control
        when = "again " if self.repeats else f"as of #{self.card.campaign.entries} " if self.card else ""
        result = f"#{self.entry} {self.answer}" if self.entry else self.answer or self.suggestions
        return f"{self.user.member.name} in #{self.user.channel.name}: {when}{what} -> {result}"


class SeenCard:
    """A message as someone saw it at one moment. Their phone may go on showing that after it has been edited."""

    def __init__(self, user, message, campaign, earlier=None):
        self.user, self.message, self.campaign = user, message, campaign
        self.components, self.embeds = deepcopy(message.components), deepcopy(message.embeds)
        self.earlier = earlier
        """The move that brought it."""

    @property
    def is_deleted(self):
        return all(message is not self.message for message in sent_to(self.user.world, self.user.channel))

    async def press(self, control, value=None):
        """The simulator lets only a message's present controls be pressed, so it gets the old ones for a moment."""
        present, self.message.components = self.message.components, self.components
        answer = await press(self.user, self.message, control, value)
        if self.message.components is self.components:
            self.message.components = present
        return answer


class RandomPlayer:
    """Plays for the GM and the players. Each of the `watchers` is awaited with every move.

    Without `channels` it stays in the world's channel, and does only what /undo can take back.
    """

    def __init__(self, world, key, seed, *, channels=None, watchers=()):
        self.world, self.random, self.watchers = world, Random(seed), watchers
        self.channels = channels or {world.channel: world.players}
        self.left_out = LEFT_OUT if channels else (*LEFT_OUT, *IRREVERSIBLE)
        self.game = world.bot.services.games[key]
        self.odd_dice = cycle(range(41, 100, 2))
        """Sides that no other die has, by which a threat's stakes can be recognized."""
        self.left_open = []
        """The screens, questions and cards that people have seen, and may come back to."""
        world.roll_freely(seed)

    async def step(self):
        """Use a command or a control, and go on through the screens, forms and questions that it opens."""
        campaign, pick, chance = await self.world.campaign(), self.random.choice, self.random.random()
        playing = campaign.living(c for c in campaign.characters.values() if c.scene is not None)
        busy = [c for c in self.channels for one in playing if campaign.scenes[one.scene].channel == c.id]
        channel = pick(busy if busy and self.random.random() < 0.85 else list(self.channels))
        gm, player = self.world.gm.at(channel), pick(self.channels[channel][:3]).at(channel)
        if campaign.pauses and self.random.random() < 0.25:
            paused = {scene.channel for scene in campaign.scenes.values() if scene.id in campaign.pauses}
            await self.use(gm.at(next((c for c in self.channels if c.id in paused), channel)), "scene resume")
        elif campaign.deadlines and "call deadline" not in self.left_out and self.random.random() < 0.25:
            await self.wait(gm)
        elif len(playing) < 2 and chance < 0.5:
            await self.use(*pick([(player, f"{campaign.ruleset.key} create"), (gm, "party unbench")]))
        elif self.random.random() < 0.25 and (rolls := self._rolls_on_cards(campaign)):
            user, message = pick(rolls)
            await self._go_on(await self._press(await self._look(user, message), only=("roll:", "dice:")))
        elif chance < 0.2:
            await self.use(*pick([(gm, "gm"), (gm, "gm"), (player, "sheet"), (player, "sheet"), (gm, "bestiary")]))
        elif chance < 0.4 and (cards := self._cards(user := pick([gm, player]))):
            message = pick(cards[-3:] if chance < 0.35 else cards)
            await self._go_on(await self._press(await self._look(user, message)))
        elif chance < 0.5 and (old := [card for card in self.left_open[-8:] if not card.is_deleted]):
            await self._go_on(await self._press(pick(old)))
        else:
            commands = self._commands(campaign)
            of_the_game = set(self.world.bot.dispatcher.game_cog(campaign.ruleset).walk_game_commands())
            own = [name for name, command in commands.items() if command in of_the_game]
            frightening = [name for name in own if name.endswith((" call", " apply"))]
            common = [name for name in (*commands, *FREQUENT) if name in commands and name not in own]
            name = pick(pick([own, own, frightening, common, common]))
            for_gm = self.random.random() < (0.95 if commands[name].description.startswith("GM") else 0.4)
            await self.use(gm if for_gm else player, name)

    async def use(self, user, name, /, *, follow=True, **given):
        """Use a command with random options, beside the `given` ones. None leaves one out, and `...` puts it in."""
        command = self.world.bot.dispatcher.commands((await self.world.campaign()).ruleset)[name]
        move = Move(user, name)
        for parameter in command.parameters:
            option = parameter.display_name
            if given.get(parameter.name, ...) is not ...:
                value = given[parameter.name]
            elif (
                parameter.required
                or parameter.name in given
                or self.random.random() < self._rate(user, command, parameter)
            ):
                value = await self._value(move, parameter)
            else:
                continue
            if value is not None:
                move.options[option] = value
        await self._make(move, user.tries(name, **move.options))
        if follow:
            await self._go_on(move)
        return move

    async def press_all(self, shown, users):
        """Have each of some people press every button on a public card."""
        message = next(message for message in sent_to(self.world, shown.user.channel) if message.id == shown.id)
        for user in users:
            card = await self._look(user, message)
            for control in controls_in(card):
                await self._make(Move(user, control=control["custom_id"], card=card), card.press(control))

    async def wait(self, user):
        """Let real time pass until the next reminder or deadline."""
        wakes = [deadline.wake for deadline in (await self.world.campaign()).deadlines.values() if deadline.wake]
        seconds = max(0, min(wakes, default=0) - self.world.env.now().timestamp())
        await self.world.env.advance_time(seconds)
        await self.world.env.advance_time(2)  # for its cards
        await self._report(Move(user, control=f"waits {seconds} seconds"))

    async def suggest(self, user, name, option, filled):
        """Return the values that autocomplete offers."""
        known = {key: value for key, value in filled.items() if isinstance(value, str | int)}
        move = Move(user, control=f"autocomplete of /{name} {option}")
        move.suggestions = await user.member.autocomplete(user.channel, name, option, "", **known)
        await self._report(move)
        return [choice["value"] for choice in move.suggestions]

    def word(self):
        return "".join(self.random.sample(LETTERS, 8))

    def _commands(self, campaign):
        """Return the commands that can be used without a file, by name."""
        return {
            command.qualified_name: command
            for command in self.world.bot.dispatcher.commands(campaign.ruleset).values()
            if command.qualified_name not in self.left_out
            and not any(p.required and p.type is discord.AppCommandOptionType.attachment for p in command.parameters)
        }

    def _rate(self, user, command, parameter):
        """Return how often an optional option is given."""
        if parameter.name == "character":
            return 0.9 if user.id == self.world.gm.id else 0.2
        if parameter.name in ("setting", "value", "field", "creature", "loss"):
            return 0.85
        if parameter.name in ("reason", "notes", "read_aloud", "image", "hidden", "like", "secret"):
            return 0.5
        if parameter.name in ("rolled", *NAMING_A_THREAT):
            return 0.35
        return 0.15 if parameter.name in DESCRIPTIONS else min(0.5, 3 / len(command.parameters))

    async def _value(self, move, parameter):
        pick, kinds = self.random.choice, discord.AppCommandOptionType
        if parameter.choices:
            return pick(parameter.choices).value
        if parameter.type is kinds.boolean:
            return pick([True, False])
        if parameter.type is kinds.integer:
            low, high = parameter.min_value, parameter.max_value
            assert None not in (low, high), f"{move.command} {parameter.name} has no bounds"
            return pick([low, high, *(min(high, max(low, int(n))) for n in (*NUMBERS, 8, 15) * 2)])
        if parameter.type is kinds.user:
            return pick(self.world.players[:3])
        if parameter.type is not kinds.string:
            return None
        if name := await self._prepared_threat(move, parameter.name):
            return name
        if parameter.name == "loss" and move.command.endswith(" prepare"):
            move.words["loss"] = die = f"1d{next(self.odd_dice)}"
            return f"0/{die}"
        may_be_new = parameter.name in ("source", "creature", "like") and move.command.endswith(("call", "apply"))
        if parameter.autocomplete and self.random.random() < (0.5 if may_be_new else 0.95):
            offered = await self.suggest(move.user, move.command, parameter.display_name, move.options)
            if offered := [value for value in offered if value != "language"]:
                return pick(offered)
        return self._text(move, parameter.display_name, parameter.max_value or 100)

    async def _prepared_threat(self, move, option):
        """Sometimes have the GM name a prepared threat, whether or not the option suggests it."""
        names_one = option in NAMING_A_THREAT or (option == "name" and move.command.endswith(" prepare"))
        threats = list((await self.world.campaign()).threats.values())
        if names_one and threats and move.user.id == self.world.gm.id and self.random.random() < 0.4:
            return self.random.choice(threats).name
        return None

    def _text(self, move, option, longest):
        if texts := TIMES if move.command == "time" else TEXTS.get(option):
            return self.random.choice(texts)[:longest]
        if option == "image":
            move.words[option] = number = str(self.random.randrange(10**11, 10**12))
            return f"https://example.org/{number}.png"
        move.words[option] = word = self.word()
        return self.random.choice([word] * 8 + [f"*{word}*", f"{word} {'ы' * 40}"])[:longest]

    def _cards(self, user):
        """Return the messages with controls that a user can see, oldest first. Of private ones, only the latest."""
        seen = [m for m in sent_to(self.world, user.channel) if m.components and m.visible_to(user.id)]
        return [message for message in seen if not message.is_ephemeral or message is seen[-1]]

    def _rolls_on_cards(self, campaign):
        """Return each player who owes a roll, with a card on which they could make it."""
        rolls = []
        for channel, players in self.channels.items():
            for message in self._cards(self.world.gm.at(channel)):
                first = controls_in(message)[0]["custom_id"]
                if first.startswith("roll:") and not message.is_ephemeral:
                    owners = {campaign.owner_of(character.id) for character in campaign.owing(numbers_in(first)[1])}
                    rolls += [(player.at(channel), message) for player in players if player.id in owners]
        return rolls

    async def _look(self, user, message, earlier=None):
        self.left_open.append(SeenCard(user, message, await self.world.campaign(), earlier))
        return self.left_open[-1]

    async def _go_on(self, move):
        """Fill in a form, answer a question, or press on in a private screen. Or leave it for later."""
        for _ in range(6):
            if move is None:
                return
            if move.answer.result.modal:
                move = await self._fill(move)
                continue
            shown = [m.id for m in (*move.answer.messages, move.answer.result.response) if m]
            cards = [m for m in self._cards(move.user) if m.is_ephemeral and m.id in shown]
            if not cards:
                return
            card = await self._look(move.user, cards[-1], move)
            if self.random.random() > (0.8 if is_question(card) or move.command else 0.4):
                return
            move = await self._press(card)

    async def _press(self, card, only=""):
        """Use one of a card's controls, or of those whose ids start in some way. Sometimes tap it twice."""
        ways = [way for way in await self._ways_to_press(card) if way[0]["custom_id"].startswith(only)]
        if not ways:
            return None
        control, value = self.random.choice(ways)
        move = Move(card.user, control=f"{control['custom_id']} {value or ''}".strip(), card=card)
        if is_question(card) and card.earlier:
            move.command, move.options = card.earlier.command, card.earlier.options
        second = replace(move, repeats=move)
        await self._make(move, card.press(control, value))
        if self.random.random() < 0.3 and not move.answer.result.modal and not card.is_deleted:
            await self._make(second, card.press(control, value))
            if second.answer.messages and not move.entry:  # it may have asked the same question again
                await self._go_on(second)
        return move

    async def _ways_to_press(self, card):
        """Return each control with a value to pick in it, as many times as makes it likely enough."""
        if is_question(card):
            *answers, cancel = controls_in(card)
            return [(control, None) for control in (*answers * 6, cancel)]
        ways, offers = [], await self._offers(card.user)
        for control in controls_in(card):
            for option in control.get("options", [{}, {}]):
                offer = offer_of(offers, control["custom_id"], option.get("value"))
                if not (offer and offer.command.qualified_name in self.left_out):
                    ways.append((control, option.get("value")))
        return ways

    async def _fill(self, opener):
        modal, move, values = opener.answer.result.modal, Move(opener.user), {}
        move.control, campaign = modal["custom_id"], await self.world.campaign()
        numeric = set()
        if offer := offer_of(await self._offers(move.user), move.control):
            move.command, move.options = offer.command.qualified_name, offer.values
        elif move.control.startswith("threat-form"):
            threat = campaign.threats[numbers_in(move.control)[1]]
            move.command, move.options = f"{campaign.ruleset.key} prepare", {"name": threat.name}
        if move.command:
            parameters = self.world.bot.dispatcher.commands(campaign.ruleset)[move.command].parameters
            numeric = {p.name for p in parameters if p.type is discord.AppCommandOptionType.integer}
        for component in (label["component"] for label in modal["components"]):
            key = component["custom_id"]
            name = key.partition("#")[0]
            if not component.get("required", True) and self.random.random() < (0.1 if "value" in component else 0.5):
                continue
            if "options" in component:
                count = min(component.get("max_values", 1), self.random.choice([1, 1, 2, 3]))
                values[key] = [option["value"] for option in self.random.sample(component["options"], count)]
                text = ",".join(values[key])
            elif threat := await self._prepared_threat(move, name):
                values[key] = text = threat[: component["max_length"]]
            elif component.get("value") and self.random.random() < 0.6:
                values[key] = text = component["value"]
            elif name in numeric or move.control.startswith(("dice-form", "correct-form")):
                values[key] = text = self.random.choice(NUMBERS)[: component["max_length"]]
            else:
                values[key] = text = self._text(move, name.replace("_", "-"), component["max_length"])
            move.options[name.replace("_", "-")] = {"True": True, "False": False}.get(text, text)
        return await self._make(move, move.user.observe(move.user.member.submit_modal(opener.answer.result, values)))

    async def _offers(self, user):
        """Return all that /gm and /sheet can offer in a user's channel, by key."""
        campaign, found = await self.world.campaign(), {}
        for character in (None, *list(campaign.characters.values())[:1]):
            offers = Offers(self.world.bot.dispatcher.commands(campaign.ruleset), campaign, user.channel.id, character)
            buttons = [offer for offer in offers.buttons() if not offer.entry.rolls_owed]
            found |= {offer.key: offer for offer in (*buttons, *offers.entries())}
        return found

    async def _make(self, move, interaction):
        last = (await self.world.campaign()).entries
        move.answer = await interaction
        if move.command != "campaign delete" and (await self.world.campaign()).entries > last:
            move.entry = last + 1
        await self._report(move)
        return move

    async def _report(self, move):
        print(move)  # pytest shows the game so far when a test fails
        for watcher in self.watchers:
            await watcher(move)


def sent_to(world, channel):
    """Return the simulator's own records of a channel's messages, which are much quicker to read than its history."""
    return list(world.env.backend.messages.get(channel.id, {}).values())


def offer_of(offers, control, value=None):
    """Return the offer that a button, a menu's value or a form stands for, if any."""
    keys = [int(value) // STAMPS] if value and control.startswith("do-menu") else numbers_in(control)
    return next((offers[key] for key in keys if key in offers), None)


def controls_in(message):
    return [control for row in message.components for control in row["components"]]


def numbers_in(control):
    return [int(number) for number in control.partition("#")[0].split(":")[1:]]


def is_question(message):
    return controls_in(message)[-1]["custom_id"].startswith("no:")


def press(user, message, control, value=None):
    """Press a button, or pick a value in a menu."""
    shown, custom_id = ResponseMessage(user.world.env, message), control["custom_id"]
    if "options" in control:
        return user.observe(user.member.select(shown, [value or control["options"][0]["value"]], custom_id=custom_id))
    return user.observe(user.member.click(shown, custom_id=custom_id))
