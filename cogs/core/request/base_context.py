"""Who sent an interaction, and which campaign it is about."""

from collections.abc import Mapping
from typing import Any, cast

import discord

from cogs.core import visibility
from cogs.core.ui.i18n import N_, translate
from cogs.core.ui.modal import filled_in
from data.records.loading import Server
from data.store import Store
from rules.actions.party import groups_under
from rules.model.campaign import CampaignInfo
from rules.model.ruleset import Ruleset
from rules.parsing.names import find, named
from rules.refusal import Refusal


class ConfirmationRequired(Exception):
    """The user must answer a question first. The dispatcher asks it, and then runs the handler again."""

    def __init__(self, text: str, answers: Mapping[str, str]) -> None:
        super().__init__(text)
        self.text = text
        self.answers = answers


class BaseContext:
    """The caller, the channel and the server of an interaction, before any campaign is loaded."""

    def __init__(self, store: Store, interaction: discord.Interaction) -> None:
        self.store = store
        self.interaction = interaction
        self.data = cast(dict[str, Any], interaction.data)
        self.person = interaction.user.id
        self.channel = interaction.channel_id or 0
        self.parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
        self.ruleset: Ruleset | None = getattr(getattr(interaction.command, "binding", None), "ruleset", None)
        """The game whose command this is."""
        self.card_campaign_id: int | None = None
        """The campaign that a clicked card belongs to."""
        self.answered: Mapping[str, str] = {}
        """The answer to each question that an earlier run of this handler asked."""
        self.answers_used: dict[str, str] = {}
        """Those of the answers whose questions have come up again in this run."""

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal("Campaigns live in servers, so use this in a server's channel. /roll and /help work here.")
        return self.interaction.guild_id

    @property
    def now(self) -> int:
        """The Unix time of the interaction."""
        return int(self.interaction.created_at.timestamp())

    @property
    def forum(self) -> int | None:
        """The forum that this channel is a post in, if it is one."""
        channel = self.interaction.channel
        in_forum = isinstance(channel, discord.Thread) and isinstance(channel.parent, discord.ForumChannel)
        return self.parent if in_forum else None

    @property
    def chosen(self) -> list[int]:
        """The values that were picked in a menu."""
        return [int(value) for value in self.data.get("values", ())]

    @property
    def form(self) -> dict[str, str]:
        """The text in each field of a submitted form."""
        return dict(filled_in(self.data["components"]))

    @property
    def changed(self) -> dict[str, str]:
        """The text in those fields of a submitted form that the user changed. One that was cleared is empty."""
        return dict(filled_in(self.data["components"], only_changed=True))

    def is_gm(self, info: CampaignInfo) -> bool:
        return is_gm(info, self.interaction.user)

    def confirm(self, question: str, label: str) -> None:
        """Ask "are you sure?", unless the user has just said yes to this very question."""
        self.choose(question, {"yes": label})

    def choose(self, question: str, answers: Mapping[str, str]) -> str:
        """Ask a question with a button for each answer's label, and return the key of the one pressed.

        An answer counts only for the same text, so nothing that changed meanwhile slips through.
        """
        if question not in self.answered:
            raise ConfirmationRequired(question, answers)
        self.answers_used[question] = self.answered[question]
        return self.answered[question]

    async def server(self) -> Server:
        return await self.store.server(self.guild)

    async def campaign_info(self) -> CampaignInfo:
        """Return this channel's campaign. Refuse if it has none, or the command or card belongs to another."""
        info = (await self.server()).playing_in(self.channel, self.parent)
        if self.card_campaign_id and (info is None or info.id != self.card_campaign_id):
            raise Refusal("That card is outdated: its campaign is no longer played in this channel.")
        if info is None and self.forum:
            raise Refusal(
                "No campaign is played in this post. Start one with /campaign create, or bring one of yours here "
                "with /campaign use. With the `forum` option, every post in the forum finds it."
            )
        if info is None:
            raise Refusal(
                "No campaign is played in this channel. Start one with /campaign create, "
                "or bring one of yours here with /campaign use."
            )
        if self.ruleset and self.ruleset.stored_key != info.ruleset:
            game = await self.store.ruleset_of(info)
            raise Refusal(
                "That command is for {other}, and {campaign} plays {game}. Try /{key} check, or see /help.",
                other=translate(self.ruleset.title),
                campaign=info.name,
                game=translate(game.title),
                key=game.key,
            )
        return info

    async def visible_campaigns(self) -> list[CampaignInfo]:
        """Return the campaigns that the caller runs, plays in, or can see a channel of."""
        server, member = await self.server(), self.interaction.user
        played = await self.store.played_by(self.guild, self.person)
        here = server.playing_in(self.channel, self.parent)
        return [
            info
            for info in server.campaigns.values()
            if info is here
            or info.id in played
            or self.is_gm(info)
            or (isinstance(member, discord.Member) and any(visibility.can_see(member, c) for c in info.channels))
        ]

    async def find_campaign(self, name: str | None) -> CampaignInfo:
        """Find a campaign by name, or else this channel's. Manage Server reaches any by its whole name."""
        if name is None:
            return await self.campaign_info()
        everything = (await self.server()).campaigns.values() if self.interaction.permissions.manage_guild else ()
        return named(everything, name) or find(
            await self.visible_campaigns(), name, N_("There is no campaign called “{name}”.")
        )

    async def require_free_channel(self) -> None:
        """Refuse unless a campaign may be started or brought here."""
        server = await self.server()
        if own := server.channels.get(self.channel):
            raise Refusal(
                "{campaign} is already played in this channel. Its GM can /campaign release it.", campaign=own.name
            )
        above = server.playing_in(self.channel, self.parent)
        if above and not self.is_gm(above) and not self.interaction.permissions.manage_channels:
            raise Refusal(
                "This thread belongs to {campaign}, like its channel. Changing that takes its GM or Manage Channels.",
                campaign=above.name,
            )
        if above and groups_under(await self.store.campaign(above), self.channel):
            raise Refusal(
                "A group of {campaign} is playing in this thread. Its GM must /party rejoin first.", campaign=above.name
            )

    def require_forum(self) -> int:
        if self.forum is None:
            raise Refusal("The `forum` option works only in a post of a forum that I can see.")
        return self.forum

    def require_can_post(self, channel: int, *, anonymous: bool) -> None:
        """Refuse unless the bot can post a card in the channel as a message of its own."""
        if visibility.can_post(self.interaction, channel):
            return
        if anonymous:
            raise Refusal(
                "**The scene is not paused**, because I cannot post where it is played. Nobody is told that you tried. "
                "Please tell the GM directly. I need to be on the server, with View Channel, Send Messages and Embed "
                "Links there. In a thread I need Send Messages in Threads, and a private one must mention me once."
            )
        raise Refusal(
            "Nothing was done, because I cannot post its card. I need to be on the server, with View Channel, "
            "Send Messages and Embed Links where the scene is played. In a thread I need Send Messages in Threads, "
            "and a private one must mention me once."
        )


def require_person(person: discord.Member | discord.User) -> None:
    if person.bot:
        raise Refusal("That is a bot. Choose a person.")


def is_gm(info: CampaignInfo, person: discord.Member | discord.User) -> bool:
    if person.id in info.gms:
        return True
    if not info.gm_roles or not isinstance(person, discord.Member):
        return False
    # `Member.roles` and `get_role` look in the server's cache, which is empty where only the commands are installed.
    return not info.gm_roles.isdisjoint([person.guild.id, *person._roles])
