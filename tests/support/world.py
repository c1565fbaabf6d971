"""The real bot on a real SQLite file, in a simulated server, and people to use it."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import discord
from simcord import ResponseMessage
from simcord.backend.access import can_access_channel

from bot.client import Dismay
from bot.demo.simulator import simulate
from bot.games import GAMES, rulesets_of
from cogs.core.delivery import redraws
from cogs.core.ui.card import REFUSED
from cogs.core.ui.refusals import explain
from data.store import Store
from tests.support.api_schema import validate
from tests.support.dice import Scripted


def raw_text(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [
            embed.title,
            embed.description,
            *(text for field in embed.fields for text in (field.name, field.value)),
            embed.footer.text,
        ]
    return "\n".join(filter(None, parts))


def text_of(message):
    """What a reader sees: no bold marks, and commands by their names."""
    return re.sub(r"<(/[\w ]+):\d+>", r"\1", raw_text(message)).replace("**", "").replace("\xa0", " ")


def controls_of(message):
    """Each control by its label, or a menu's by its placeholder."""
    controls = [child for row in message.components for child in row.children]
    return {getattr(control, "label", None) or control.placeholder: control for control in controls}


def screen_of(message):
    """A message for a snapshot: its text, with ids and times left out, and then its controls."""
    text = re.sub(r"\(https://discord[^)]*\)", "(link)", text_of(message))
    text = re.sub(r"<(@&|@|#|t:)\d+(:\w)?>", r"<\1>", text).replace("\\", "")
    labels = " ".join(f"[{label}]" for label in controls_of(message))
    return "\n".join(filter(None, ["(private)" * message.flags.ephemeral, text, labels]))


class Shown:
    """A message. It is looked up anew at each use, so it follows edits."""

    def __init__(self, user, message_id):
        self.user, self.id = user, message_id

    @property
    def message(self):
        env, channel = self.user.world.env, self.user.channel
        message = env.backend.messages[channel.id][self.id]
        assert can_access_channel(env, channel.id, self.user.member, history=True)
        assert message.visible_to(self.user.id)
        return ResponseMessage(env, message).message

    @property
    def text(self):
        return text_of(self.message)

    @property
    def screen(self):
        return screen_of(self.message)

    @property
    def controls(self):
        return controls_of(self.message)

    @property
    def private(self):
        return self.message.flags.ephemeral


class Answer:
    """All the new messages that one interaction brought its caller, and the text that they had then."""

    def __init__(self, user, result, messages):
        self.result = result
        self.messages = [Shown(user, message.id) for message in messages]
        self.text = "\n".join(map(text_of, messages))
        self.raw = "\n".join(map(raw_text, messages))
        self.screen = "\n---\n".join(map(screen_of, messages))
        self.refusal = user.world.refusal
        self.problem = self.refusal and self.refusal.message
        self.public = [shown for shown, m in zip(self.messages, messages, strict=True) if not m.flags.ephemeral]
        self.private = bool(messages) and not self.public
        self.refused = self.private and any(e.colour and e.colour.value == REFUSED for e in messages[0].embeds)

    @property
    def card(self):
        """The public message, or else the private one."""
        return (self.public or self.messages)[0]

    @property
    def fields(self):
        """The fields of the form that it opened, by label."""
        return {label["label"]: label["component"] for label in self.result.modal["components"]}

    def __repr__(self):
        return f"<Answer {'private' if self.private else 'public'}: {self.text}>"


class User:
    """One person in one channel. `faces` scripts the bot's dice, and all of them must be used."""

    def __init__(self, world, member, channel):
        self.world, self.member, self.channel = world, member, channel
        self.id = member.id

    def at(self, channel):
        return User(self.world, self.member, channel)

    async def tries(self, command, /, *, faces=(), **options):
        """Use a command, whatever comes of it."""
        return await self.observe(self.member.slash(self.channel, command, **_typed(options)), faces)

    async def does(self, command, /, *, faces=(), **options):
        answer = await self.tries(command, faces=faces, **options)
        assert not answer.refused, answer
        return answer

    async def is_refused(self, command, /, **options):
        """Returns the refusal's text, having checked that nothing changed."""
        before = await self.world.dump()
        answer = await self.tries(command, **options)
        assert answer.refused, answer
        assert await self.world.dump() == before
        return answer.text

    async def clicks(self, card, label, *, faces=()):
        return await self.observe(self.member.click(_message(card), label=label), faces)

    async def picks(self, card, placeholder, *labels, faces=()):
        menu = controls_of(_message(card))[placeholder]
        values = [
            next(option.value for option in menu.options if label in (option.label, option.label.rpartition(":")[0]))
            for label in labels
        ]
        shown = self.world.picks.setdefault(_message(card).id, {})
        assert shown.get((self.id, menu.custom_id)) != values, "a client sends nothing for what a menu already shows"
        shown[self.id, menu.custom_id] = values
        return await self.observe(self.member.select(_message(card), values, custom_id=menu.custom_id), faces)

    async def fills(self, answer, texts, *, faces=()):
        """Submit the form that an answer opened, with a text, or the start of a choice, for each label.

        The other fields are sent as they opened.
        """
        values = {field["custom_id"]: _opening_value(field) for field in answer.fields.values()}
        for label, text in texts.items():
            assert label in answer.fields, f"the form has no field {label!r}, only {list(answer.fields)}"
            field = answer.fields[label]
            if "options" in field:
                picks = [text] if isinstance(text, str) else text
                text = [next(o["value"] for o in field["options"] if o["label"].startswith(pick)) for pick in picks]
            values[field["custom_id"]] = text
        return await self.observe(self.member.submit_modal(answer.result, values), faces)

    async def completes(self, command, option, typed="", /, **filled):
        """The labels that autocomplete offers."""
        choices = await self.member.autocomplete(self.channel, command, option, typed, **_typed(filled))
        assert len(choices) <= 25
        return [choice["name"] for choice in choices]

    async def observe(self, action, faces=()):
        """Await an interaction, and return what it brought."""
        self.world.dice.faces.extend(faces)
        self.world.refusal = None
        sent = self.world.env.backend.messages
        before = set(sent.get(self.channel.id, ()))
        result = await action
        assert result.acknowledged, "the interaction was never answered"
        if result.modal:
            assert result.modal["custom_id"] not in self.world.form_ids, "a phone would show the form's old text"
            self.world.form_ids.add(result.modal["custom_id"])
        assert not self.world.dice.faces, f"scripted dice went unused: {self.world.dice.faces}"
        new = [m for i, m in sent.get(self.channel.id, {}).items() if i not in before and m.visible_to(self.id)]
        return Answer(self, result, [ResponseMessage(self.world.env, message).message for message in new])


class World:
    def __init__(self, path, games):
        self.path, self.games, self.dice = path, games, Scripted()
        self.refusal = None
        """What the latest interaction was refused with, if it was."""
        self.picks = {}
        """For each message, what its menus show as picked. As in a client, only an edit clears that."""
        self.form_ids = set()

    def watch_edits(self):
        edit_message = self.env.backend.edit_message

        def edit(channel, message, *arguments, **keywords):
            self.picks.pop(message, None)
            return edit_message(channel, message, *arguments, **keywords)

        self.env.backend.edit_message = edit

    async def _new_bot(self):
        self.store = await Store.open(self.path, rulesets_of(self.games))
        self.bot = Dismay(self.store, dice=self.dice, games=self.games)
        return self.bot

    def explain(self, refusal):
        self.refusal = refusal
        return explain(refusal)

    async def restart(self):
        await self.store.close()
        await self.env.restart_bot(await self._new_bot())

    @asynccontextmanager
    async def in_quick_succession(self):
        """Leave no gap in play, so that old cards are redrawn once at the end and not after each of many undos."""
        with patch.multiple(redraws, PACE_SECONDS=60, DRAWINGS_PER_PACE=1):
            yield
        await self.env.advance_time(60)
        assert not self.bot.services.redraws.tasks

    def roll_freely(self, seed=1):
        self.dice.random = Scripted(seed=seed).random

    def join(self, name, *, roles=(), channel=None):
        channel = channel or self.channel
        return User(self, channel.guild.add_member(self.env.create_user(name), roles=roles), channel)

    def private_channel(self, name, *users):
        allowed = {
            who: discord.PermissionOverwrite(view_channel=True) for who in (self.guild.me, *(s.member for s in users))
        }
        hidden = {self.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        return self.guild.create_text_channel(name, overwrites=hidden | allowed)

    async def thread(self, name, parent=None):
        parent = parent or self.channel
        await self.env.settle()
        made = await self.bot.get_channel(parent.id).create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.id == made.id)

    async def start(self, ruleset, *party):
        """Found a campaign, and give each player in turn a character with these `create` options."""
        await self.gm.does("campaign create", name="The Long Dark", ruleset=ruleset)
        for player, options in zip(self.players, party, strict=False):
            await player.does(f"{ruleset} create", **options)

    async def campaign(self, channel=None):
        channel = channel or self.channel
        return await self.store.campaign((await self.store.server(channel.guild.id)).channels[channel.id])

    async def character(self, name, channel=None):
        return next(c for c in (await self.campaign(channel)).characters.values() if c.name == name)

    async def sheet(self, name):
        return (await self.character(name)).sheet

    async def events(self, kind=object, of=None, channel=None):
        """The events of the latest journal entry: all, those of one class, or those about one character."""
        campaign = await self.campaign(channel)
        facts = (await self.store.journal.entry(campaign, campaign.entries)).facts
        about = [fact for fact in facts if of is None or campaign.name_of(fact.character) == of]
        return [fact.event for fact in about if isinstance(fact.event, kind)]

    async def dump(self):
        """What is on disk of the campaigns and their rights, and how long the journal is."""
        tables = [f"SELECT * FROM {name}" for name in ("campaign", "gm", "channel", "entity", "seat", "pause")]
        return [await self.store.database.read(sql) for sql in (*tables, "SELECT count(*) FROM journal")]

    def public_messages(self, channel=None):
        sent = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [ResponseMessage(self.env, message).message for message in sent if not message.is_ephemeral]


@asynccontextmanager
async def open_world(path, games=GAMES):
    world = World(path, games)
    world.env = env = simulate(await world._new_bot())
    world.watch_edits()
    try:
        await env.start()
        world.guild = env.create_guild()
        world.channel = world.guild.create_text_channel("table")
        world.gm = world.join("gm")
        world.players = [world.join(f"player{number}") for number in range(1, 6)]
        with patch("cogs.core.request.dispatcher.explain", world.explain):
            yield world
        validate(env.http_requests)
        env.raise_errors()
    finally:
        await env.shutdown()
        world.bot.services.worker.close()
        await world.store.close()


def _opening_value(field):
    if "options" in field:
        return [option["value"] for option in field["options"] if option.get("default")]
    return field.get("value") or ""


def _message(card):
    card = card.card if isinstance(card, Answer) else card
    return card.message if isinstance(card, Shown) else card


def _typed(options):
    return {
        name.replace("_", "-"): value.member if isinstance(value, User) else value for name, value in options.items()
    }
