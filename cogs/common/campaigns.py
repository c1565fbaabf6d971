"""/campaign: making one, and saying where it is played, by whom and how."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit import completion
from cogs.kit.caller import Caller, require_person
from cogs.kit.card import Card, note
from cogs.kit.commands import Cog, Name, command
from cogs.kit.look import Look
from cogs.kit.road import Road
from cogs.kit.text import bold, counted, plain
from cogs.kit.visit import Visit
from rules import charter as charters
from rules import party
from rules.campaign import Charter
from rules.fields import fields_of, shown
from rules.names import find, listed
from rules.refusal import Refusal
from rules.table import Table

BY_NAME = {"name": "Which campaign. This channel's, if left out."}


async def setting_values(caller: Caller, typed: str) -> list[completion.Suggestion]:
    fields = fields_of((await completion.look_of(caller)).campaign.ruleset.settings)
    field = find(fields, str(completion.unhinted(caller.interaction.namespace.setting or "")), "setting")
    return completion.matching([*(field.choices or [shown(field.default)]), "default"], typed)


def setting_names(look: Look) -> list[completion.Suggestion]:
    return [completion.hinted(f.name, f.meaning) for f in fields_of(look.campaign.ruleset.settings)]


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Start a campaign, and set it up.")

    def __init__(self, road: Road) -> None:
        super().__init__(road)
        games = [app_commands.Choice(name=game.ruleset.title, value=key) for key, game in road.games.items()]
        app_commands.choices(ruleset=games)(self.create)

    @command(
        "Start a campaign in this channel, with you as its GM.",
        group=campaign,
        options={"name": "What the campaign is called.", "ruleset": "Which game it plays."},
    )
    async def create(self, visit: Visit, name: Name, ruleset: str) -> None:
        async with visit.found(self.road.games[ruleset].ruleset, name):
            pass

    @command("List the campaigns that you run, play in or can see.", group=campaign, called="list")
    async def list_(self, visit: Visit) -> None:
        known = sorted(await visit.known_charters(), key=lambda charter: charter.name)
        lines = [self._listing(charter) for charter in known] or ["None yet. Start one with /campaign create."]
        await visit.show(note(*lines, title="Campaigns"))

    @command(
        "GM: play one of your campaigns in this channel too.",
        group=campaign,
        suggest={"name": completion.campaigns},
        options={"name": "Which campaign."},
    )
    async def use(self, visit: Visit, name: str) -> None:
        async with visit.act(gm=True, charter=await visit.charter_named(name)) as act:
            await visit.require_free_channel()
            charters.add_channel(act.table)

    @command("GM: stop playing the campaign in this channel. Nothing is deleted.", group=campaign)
    async def release(self, visit: Visit) -> None:
        async with visit.act() as act:
            _require_steward(act)
            if visit.channel not in act.campaign.charter.channels:
                raise Refusal("This thread only inherits its campaign. Use /campaign release in its channel.")
            charters.drop_channel(act.table, visit.channel)
        board, guild = act.campaign.board, visit.interaction.guild
        thread = guild.get_thread(board.channel) if guild and board else None
        if board and visit.channel in (board.channel, thread and thread.parent_id):
            await visit.store.set_board(act.campaign.charter, None, replacing=board)
            await self.road.boards.retire(board)

    @command(
        "GM: add or remove a GM, who can be a person or a role.",
        group=campaign,
        suggest={"name": completion.campaigns},
        options={"action": "Add or remove.", "person": "The person.", "role": "Or a role.", **BY_NAME},
    )
    async def gm(
        self,
        visit: Visit,
        action: Literal["add", "remove"],
        person: discord.User | None = None,
        role: discord.Role | None = None,
        name: str | None = None,
    ) -> None:
        async with visit.act(charter=await visit.charter_named(name)) as act:
            _require_steward(act)
            holder = person or role
            if holder is None or (person and role):
                raise Refusal("Give either a `person` or a `role`.")
            if person:
                require_person(person)
            charters.set_gm(act.table, holder.id, role=role is not None, add=action == "add")

    @command(
        "Show the campaign's settings. A GM can change one.",
        group=campaign,
        suggest={"setting": completion.from_campaign(setting_names), "value": setting_values},
        options={"setting": "The setting to change.", "value": "Its new value, or: default"},
    )
    async def settings(self, visit: Visit, setting: str | None = None, value: str | None = None) -> None:
        if value is None:
            await visit.show(_settings_card(await visit.look()))
            return
        async with visit.act(gm=True) as act:
            if setting is None:
                raise Refusal("Say which `setting` gets that value. /campaign settings lists them.")
            charters.change_setting(act.table, setting, value)

    @command("GM: rename this channel's campaign.", group=campaign, options={"name": "Its new name."})
    async def rename(self, visit: Visit, name: Name) -> None:
        async with visit.store.lock(("founding", visit.guild)), visit.act(gm=True) as act:
            charters.rename(act.table, (await visit.server()).charters.values(), name)

    @command(
        "GM: delete a campaign for good, with its characters and its log. Asks first.",
        group=campaign,
        suggest={"name": completion.campaigns},
        options=BY_NAME,
    )
    async def delete(self, visit: Visit, name: str | None = None) -> None:
        look = await visit.look(charter=await visit.charter_named(name))
        _require_steward(look)
        charter = look.campaign.charter
        visit.confirm(
            f"Delete {bold(charter.name)}, with {counted(len(look.campaign.characters), 'character')} and its "
            "whole log? **No undo brings it back.** A GM can keep a copy first with /campaign export.",
            "Delete it",
        )
        await visit.store.delete(charter)
        visit.saved = True
        await self.road.boards.retire(look.campaign.board)
        await visit.reply.send(note(f"<@{visit.person}> deleted the campaign {bold(charter.name)}."), private=False)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget(channel.guild.id, channel.id, None)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._forget(thread.guild_id, thread.thread_id, thread.parent_id)

    async def _forget(self, guild: int, channel: int, parent: int | None) -> None:
        """A deleted channel strands no character: whoever played there returns to the party."""
        store = self.road.store
        if charter := (await store.server(guild)).playing_in(channel, parent):
            async with store.lock(charter.id):
                table = Table(await store.load(charter), self.road.dice, channel)
                if channel in charter.channels or party.groups_under(table.campaign, channel):
                    charters.drop_channel(table, channel)
                    await store.save(
                        table, table.entry("a deleted channel", at=int(discord.utils.utcnow().timestamp()))
                    )
                    self.road.boards.touch(table.campaign)

    def _listing(self, charter: Charter) -> str:
        gms = [f"<@{gm}>" for gm in sorted(charter.gms)] + [f"<@&{role}>" for role in sorted(charter.gm_roles)]
        channels = listed(f"<#{channel}>" for channel in sorted(charter.channels)) or "no channel"
        title = self.road.games[charter.ruleset].ruleset.title
        return f"{bold(charter.name)}: {title}, run by {listed(gms) or 'nobody'} in {channels}"


def _require_steward(look: Look) -> None:
    """Manage Server can change GMs, release and delete. That does not make anyone a GM."""
    if not look.caller.interaction.permissions.manage_guild:
        look.require_gm()


def _settings_card(look: Look) -> Card:
    lines = []
    for field in fields_of(look.campaign.ruleset.settings):
        choices = f" Choices: {', '.join(field.choices)}." if field.choices else ""
        lines.append(f"**{field.name}**: {plain(shown(getattr(look.campaign.settings, field.attribute)))}")
        lines.append(f"{field.meaning}{choices} Default: {plain(shown(field.default))}.\n")
    lines.append("A GM changes one by giving /campaign settings a `setting` and a `value`.")
    return note(*lines, title=f"Settings of {plain(look.campaign.charter.name)}", colour=look.voice.colour)
