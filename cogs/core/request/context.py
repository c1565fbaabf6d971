"""One interaction, as its handler sees it: by itself, with a campaign to read, and with one to change."""

from __future__ import annotations

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from functools import partial
from typing import Any, cast

import discord
from msgspec.structs import replace

from cogs.core import visibility
from cogs.core.delivery.private_cards import PrivateCard
from cogs.core.delivery.publisher import Publisher, PublishOptions, Reader
from cogs.core.delivery.responder import Responder
from cogs.core.request.services import Services
from cogs.core.ui.card import Card
from cogs.core.ui.entry_card import why_card
from cogs.core.ui.i18n import ENGLISH, N_, _, and_list, find_language, ngettext, set_language, translate
from cogs.core.ui.markdown import bold
from cogs.core.ui.modal import filled_in
from cogs.core.ui.renderer import Game, Renderer
from data import finishing
from data.records.loading import Server
from rules import limits
from rules.actions import bestiary, calls, campaigns, party, sources
from rules.actions.roster import NOT_YOURS, Owner
from rules.dice.base import parse_faces
from rules.model.campaign import PARTY, Campaign, CampaignInfo, Character, Scene, Threat
from rules.model.events import Audience, ThreatAppeared
from rules.model.journal import Entry, Viewer
from rules.model.ruleset import Ruleset
from rules.model.secrets import HiddenText, mentions
from rules.model.transaction import Transaction
from rules.parsing.names import NO_CHARACTER, begins_a_name, clean_text, find, find_all, named, normalize
from rules.refusal import Refusal

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class ConfirmationRequired(Exception):
    """The user must answer a question first. The dispatcher asks it, and then runs the handler again."""

    def __init__(self, text: str, answers: Mapping[str, str]) -> None:
        super().__init__(text)
        self.text = text
        self.answers = answers


class NothingDone(Exception):
    """There was nothing to do, and nothing is saved. The dispatcher answers privately with the card."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Context:
    """The user, the channel and the ways to answer. Every action goes through `transaction`."""

    def __init__(self, services: Services, interaction: discord.Interaction, action: str = "") -> None:
        self.store = services.store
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
        self.services = services
        self.action = action
        self.responder = Responder(interaction, services.commands.ids(interaction.guild_id), services.channels.tokens)
        self.language = find_language(interaction.locale.value)
        """The user's own language, for private answers. Without one, they get the campaign's."""
        set_language(self.language or ENGLISH)
        self.seen: CampaignContext | None = None
        self.saved = False
        self.origin: tuple[str, tuple[int, ...]] | None = None
        """The control that draws the pressed screen again, and its arguments."""
        self._expectations: list[Callable[[Campaign], bool]] = []

    @property
    def guild(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal(
                "Campaigns are played in servers, so use this in a server's channel. /roll and /help work here too."
            )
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
                "No campaign is played in this post. Start one with /campaign create, or bring one of yours here with "
                "/campaign use. Set the `forum` option to True to play it in every post of this forum."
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
                "This thread belongs to {campaign}, like its channel. Only its GM, or someone with Manage Channels, "
                "can change that.",
                campaign=above.name,
            )
        if above and party.groups_under(await self.store.campaign(above), self.channel):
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

    async def campaign(
        self, *, gm: bool = False, info: CampaignInfo | None = None, links: bool = False
    ) -> CampaignContext:
        """Load this channel's campaign to read it. A player gets only what players may know."""
        campaign = await self.store.campaign(info or await self.campaign_info())
        self._fall_back_to_language_of(campaign)
        if links:
            campaign = await self.store.cards.with_urls(campaign)
        if not self.is_gm(campaign.info):
            campaign = campaign.for_players(self.person)
        self.seen = CampaignContext(self, campaign, self.services.games.of(campaign.ruleset))
        if gm:
            self.seen.require_gm()
        return self.seen

    async def send_private(self, card: Card) -> None:
        """Answer so that only the user sees it."""
        await self.responder.send(card, private=True)

    async def show_screen(
        self, draw: Callable[[Campaign, Viewer], Awaitable[Card]], *, new: bool, every_action: bool
    ) -> None:
        """Draw a private screen, in a new message or in place of the one that was pressed. It then follows play."""
        info, reader, cards = (await self.campaign()).campaign.info, self._reader(), self.store.cards

        async def draw_for_reader(campaign: Campaign) -> Card:
            viewer = reader(campaign)
            return await draw(viewer.view_of(await cards.with_urls(campaign)), viewer)

        screen = PrivateCard(("screen", self.person), draw_for_reader, every_action)
        if new:
            campaign = await self.store.campaign(info)
            await self.services.private_cards.send(self.responder, campaign, screen, await draw_for_reader(campaign))
        else:
            await self.services.private_cards.update(self.responder, info, screen)

    def return_to(self, control: str, *numbers: int) -> None:
        """Keep the pressed screen in place, and have this control draw it again, whatever comes of the press."""
        self.origin = control, numbers
        self.responder.keeps_message = True

    def expect(self, still_true: Callable[[Campaign], bool]) -> None:
        """Act only if what the user was shown is still true. That is checked under the campaign's lock."""
        self._expectations.append(still_true)

    def require_as_shown(self, campaign: Campaign) -> None:
        if all(still_true(campaign) for still_true in self._expectations):
            return
        if self.origin:
            raise Refusal("Play has moved on since you saw that, so nothing was done. Your screen is up to date now.")
        raise Refusal(
            "Play has moved on since I asked, so nothing was done. Use /party show to see how things are now."
        )

    @asynccontextmanager
    async def transaction(
        self,
        *,
        gm: bool = False,
        reason: str | None = None,
        secret: bool = False,
        blind: bool = False,
        card: int | None = None,
        info: CampaignInfo | None = None,
    ) -> AsyncIterator[ActionContext]:
        """Find the campaign, check the right to act, load, let the handler run its rule, save, and answer.

        `card` is the entry whose card was clicked. An exception in the handler leaves everything as it was.
        """
        if secret and blind:
            raise Refusal(
                "Choose either `secret` or `blind`. With `secret`, I roll at once. With `blind`, the players press "
                "**Roll** but do not see the result."
            )
        info = info or await self.campaign_info()
        async with self.store.lock(info.id):
            action = self._begin(await self.store.load(info), secret=secret, blind=blind)
            if gm:
                action.require_gm()
            self.require_as_shown(action.tx.before)
            yield action
            publisher = await self._save(action, reason)
        if action.tx.ruleset is not action.tx.before.ruleset:  # its file was replaced, or that was undone
            await self.services.commands.update(info.guild)
        await publisher.publish(card)

    @asynccontextmanager
    async def create_campaign(self, ruleset: Ruleset, name: str, *, entries: int = 0) -> AsyncIterator[ActionContext]:
        """Like `transaction`, for a new campaign in this channel. An import goes on from `entries`."""
        async with self.store.lock(("founding", self.guild)):
            await self.require_free_channel()
            if ruleset.is_from_file:
                await self.services.games.from_files.admit(self.guild, ruleset)
            others = (await self.server()).campaigns.values()
            campaign = campaigns.draft(
                others, ruleset, name, campaign_id=self.interaction.id, guild=self.guild, founder=self.person
            )
            settings = replace(campaign.settings, language=(self.language or ENGLISH).code)
            setup = replace(campaign.setup, settings=settings)
            action = self._begin(replace(campaign, entries=entries, setup=setup))
            campaigns.start(action.tx, self.parent)
            action.gm = True
            yield action
            publisher = await self._save(action, None)
        await self.services.commands.update(self.guild)  # first, so that the card can mention them
        await publisher.publish(None)

    def _reader(self) -> Reader:
        """Return the user as a reader of what is drawn later. It holds no interaction, and so no token."""
        user, channel = self.interaction.user, self.channel
        return lambda campaign: Viewer(channel, user.id, is_gm(campaign.info, user))

    def _fall_back_to_language_of(self, campaign: Campaign) -> None:
        if self.language is None:
            set_language(find_language(campaign.settings.language) or ENGLISH)

    def _begin(self, campaign: Campaign, *, secret: bool = False, blind: bool = False) -> ActionContext:
        self._fall_back_to_language_of(campaign)
        tx = Transaction(campaign, self.services.dice, self.channel, secret=secret, blind=blind)
        self.seen = action = ActionContext(self, tx, self.services.games.of(campaign.ruleset))
        return action

    async def _save(self, action: ActionContext, reason: str | None) -> Publisher:
        """Save an action, and return what will answer it."""
        tx = action.tx
        if not tx.facts and not tx.changed:
            raise Refusal("That would change nothing, so nothing was done.")
        await action.confirm_automatic_rolls()
        entry, card = await finishing.finish_action(
            self.store,
            tx,
            self.action,
            at=self.now,
            interaction=self.interaction.id,
            actor=None if action.publish.anonymous else self.person,
            reason=clean_text(reason or "") or None,
            post=not action.publish.private,
            review=partial(self._review, action),
        )
        self.saved = True
        return Publisher(tx, entry, card, action.publish, self._reader(), self.responder, self.services.redraws)

    def _review(self, action: ActionContext, entry: Entry) -> None:
        """Before an entry is saved, make sure that its card can go where it belongs, and gives nothing away."""
        action.confirm_unseen_call()
        if self.answered != self.answers_used:
            question = _(
                "Things have changed, and my question no longer applies. Go ahead with {action}?",
                action=translate(self.action),
            )
            self.confirm(question, _("Go ahead"))
        # Anyone can open a command that was answered in public, and read its options.
        names_secret = (
            any(isinstance(fact.event, ThreatAppeared) for fact in entry.facts)
            or action.names_unseen
            or mentions(entry.facts, action.campaign.hidden_names)
        )
        if _needs_own_message(action, entry, names_secret):
            self.require_can_post(entry.channel or self.channel, anonymous=action.publish.anonymous)
        action.publish.hide_command |= names_secret


class CampaignContext:
    """A campaign to read: which characters the user means, and what they may do."""

    def __init__(self, ctx: Context, campaign: Campaign, game: Game) -> None:
        self.ctx = ctx
        self.game = game
        self.gm = ctx.is_gm(campaign.info)
        self._campaign = campaign
        self._named: set[int] = set()

    @property
    def campaign(self) -> Campaign:
        return self._campaign

    @property
    def renderer(self) -> Renderer:
        return self.game.renderer.for_campaign(self.campaign)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.ctx.channel, self.ctx.person, self.gm)

    @property
    def playable_characters(self) -> list[Character]:
        """The characters that the user may act for."""
        return list(self.campaign.characters.values()) if self.gm else self.campaign.owned_by(self.ctx.person)

    @property
    def visible_characters(self) -> list[Character]:
        """The characters whose names the user may know."""
        return [character for character in self.campaign.characters.values() if self.gm or not character.unseen]

    @property
    def names_unseen(self) -> bool:
        """Whether the user has named a character of whom the players still know nothing."""
        characters = self.campaign.characters
        return any(characters[i].unseen for i in self._named if i in characters)

    def why(self, entries: Sequence[Entry]) -> Card:
        """Draw the entries of a card with all their arithmetic."""
        return why_card(self.campaign, self.renderer, entries, self.viewer)

    def require_gm(self) -> None:
        require_gm(self.campaign, self.viewer)

    def require_manual_dice(self, roller: Character | None = None) -> None:
        if not self.gm and roller and roller.rolls_blind:
            raise Refusal("The GM has asked {name} for a blind roll, so the bot rolls the dice.", name=roller.name)
        if not self.gm and self.campaign.settings.table_dice == "gms":
            raise Refusal("In this campaign only a GM enters dice or results. Leave them out, and the bot rolls.")

    def require_bonus_allowed(self, bonus: int) -> None:
        calls.require_bonus_allowed(self.campaign, bonus, by_gm=self.gm)

    def is_visible_here(self, channel: int | None) -> bool:
        return visibility.is_visible_from(self.ctx.interaction.guild, self.ctx.channel, channel)

    def character(self, name: str | None) -> Character:
        """The character that the user names, or else their active one."""
        if name is None:
            return self.campaign.active_for(self.ctx.person) or self._nobody()
        everyone, name = self.visible_characters, self._replace_mentions(name).strip(", ") or name
        if exact := named(everyone, name):
            return self.clicked(exact.id)
        likely = [each for each in self.playable_characters if normalize(each.name).startswith(normalize(name))]
        return self.clicked(find(likely or everyone, name, NO_CHARACTER).id)

    def clicked(self, character: int) -> Character:
        """The character that a control names, if the user may act for them."""
        self._named.add(character)
        return playable(self.campaign, self.viewer, character)

    def owner(self, player: discord.Member | discord.User | None) -> Owner:
        """Whose a new character is: the user's, unless a GM names someone else."""
        person = player or self.ctx.interaction.user
        if person.id != self.ctx.person:
            self.require_gm()
        return self.as_owner(person)

    def as_owner(self, person: discord.Member | discord.User) -> Owner:
        require_person(person)
        return Owner(person.id, is_gm(self.campaign.info, person))

    def who(self, names: str | None, *, allies: bool = False) -> list[Character]:
        """Those named, or else everyone in this scene who is in play and not away, or a player's own character.

        With `allies`, a player may name other players' characters too, or everyone.
        """
        if names is not None and not ((self.gm or allies) and self._means_everyone(names)):
            conjunction = and_list(["", ""]).strip()
            found = find_all(self.visible_characters, self._replace_mentions(names), NO_CHARACTER, conjunction)
            return [c if allies and not self.gm and not c.blind else self.clicked(c.id) for c in found]
        if names is None and not self.gm:
            return [self.character(None)]
        scene = self.scene().id
        if present := self.campaign.present(scene):
            return present
        if self.campaign.living(self.campaign.members(scene)):
            raise Refusal("Everyone in this scene is away. /away brings a player's characters back.")
        raise Refusal(
            "Nobody is in play in this scene. Players join with /{game} create, "
            "and /party unbench brings in a GM's own characters.",
            game=self.campaign.ruleset.key,
        )

    @property
    def nearest_scene(self) -> Scene:
        """This channel's scene, or else the party's."""
        return self.campaign.nearest_scene(self.ctx.channel)

    def scene(self) -> Scene:
        """The scene that the user means."""
        return self.nearest_scene

    def _means_everyone(self, names: str) -> bool:
        words = ("everyone", "@everyone", normalize(_("everyone")))
        return normalize(names) in words and not begins_a_name(self.visible_characters, names)

    def _nobody(self) -> Character:
        if self.gm:
            raise Refusal("Choose a character with the `character` option. /character list shows everyone.")
        raise Refusal(
            "You have no character in {campaign} yet. Make one with /{game} create.",
            campaign=self.campaign.info.name,
            game=self.campaign.ruleset.key,
        )

    def _replace_mentions(self, names: str) -> str:
        """Put the name of a player's active character in place of each mention of them."""

        def name(mention: re.Match[str]) -> str:
            character = self.campaign.active_for(int(mention[1]))
            if character is None or character not in self.visible_characters:
                raise Refusal("Someone you mentioned has no character here. /character list shows who plays whom.")
            return f",{character.name},"

        parts = (p if named(self.visible_characters, p) else _MENTION.sub(name, p) for p in names.split(","))
        return ",".join(parts) if _MENTION.search(names) else names


class ActionContext(CampaignContext):
    """A campaign that is being changed, in the open transaction `tx`."""

    def __init__(self, ctx: Context, tx: Transaction, game: Game) -> None:
        super().__init__(ctx, tx.campaign, game)
        self.tx = tx
        self.publish = PublishOptions()
        self.works_while_blind = False
        """Whether a player can take the action while their character's blind roll is still hidden."""
        tx.adds_repeated_modifier = partial(_adds_repeated_modifier, ctx)

    @property
    def campaign(self) -> Campaign:
        return self.tx.campaign

    def scene(self) -> Scene:
        """This channel's scene. When the GM plays on where there is none, the party's scene moves here."""
        scene, ctx = self.nearest_scene, self.ctx
        if scene.channel == ctx.channel or not self.gm or self.tx.secret:
            return scene
        there = f"<#{scene.channel}>"
        if scene.sources or any(character.owed for character in self.campaign.members(PARTY)):
            question = _(
                "The party's scene is in {channel}, and it still has an active threat or a waiting roll. Move it here?",
                channel=there,
            )
            ctx.confirm(question, _("Move the scene"))
        elif not self._seen_from(scene):
            question = _(
                "The party's scene is in {channel}, and not everyone can see this channel. Move it here?", channel=there
            )
            ctx.confirm(question, _("Move the scene"))
        return party.move_party(self.tx, ctx.parent)

    def character(self, name: str | None) -> Character:
        return self._unless_blind(super().character(name))

    def clicked(self, character: int) -> Character:
        return self._unless_blind(super().clicked(character))

    def _unless_blind(self, character: Character) -> Character:
        """Whether an action works, or is refused, could tell a player how their blind roll went."""
        if character.blind and not self.gm and not self.works_while_blind:
            raise Refusal("{name} can do that once the GM has revealed their blind roll.", name=character.name)
        return character

    def choose_source(self, typed: str, roller: Character | None = None) -> str:
        """Return the whole name of the source that the user means. Ask if it could be an old one or a new one."""
        *old, new = sources.possible_names(self.campaign, typed, roller, gm=self.gm)
        if not old:
            return new
        labels = {name: _("The GM's call") if isinstance(name, HiddenText) else name for name in old[:3]}
        question = _("Which source do you mean by {name}?", name=bold(typed))
        chosen = self.ctx.choose(question, labels | {new: _("A new one: {name}", name=typed)})
        return chosen if chosen in old else new

    def bringing_in(self, name: str, *, hidden: bool | None = None) -> AbstractContextManager[Threat | None]:
        """Let a name that a GM typed mean the prepared threat, if there is one. Players never reach the bestiary."""
        threat = named(self.campaign.threats.values(), name) if self.gm else None
        if threat is None or sources.is_in_play(self.campaign, self.nearest_scene, name):
            return nullcontext(threat)
        return bestiary.bringing_in(self.tx, threat, hidden=hidden)

    async def settle_owed(self, characters: Iterable[Character]) -> None:
        """Before a scene ends for these characters, ask the GM whether to roll or excuse what they still owe."""
        owing = [character for character in map(self.tx.current, characters) if character.owed]
        if not owing:
            return
        paused = any(map(self.tx.is_paused, owing))
        answers = {"keep": _("Let the roll wait")} if paused else {"roll": _("Roll for them")}
        question = ngettext(
            "{names} still has to roll.", "{names} still have to roll.", len(owing), names=_names(owing)
        )
        if not paused and (at_risk := await self._at_risk(owing)):
            question += "\n" + _warning(at_risk)
        match self.ctx.choose(question, answers | {"excuse": _("Excuse them")}):
            case "roll":
                calls.roll_first(self.tx, owing, closing=True)
            case "excuse":
                for character in owing:
                    calls.drop(self.tx, character, excused=True)

    async def confirm_risky_rolls(self, characters: Iterable[Character]) -> None:
        """Before time moves and what is owed is rolled, ask the GM about those who could be lost while absent."""
        if not (at_risk := await self._at_risk(characters)):
            return
        question = _("Waiting rolls must be made before time moves on.") + "\n" + _warning(at_risk)
        answers = {"roll": _("Roll for them"), "excuse": _("Excuse them"), "away": _("Excuse, and mark as away")}
        answer = self.ctx.choose(question, answers)
        if answer == "roll":
            return
        for character in at_risk:
            calls.drop(self.tx, character, excused=True)
        if answer == "away":
            party.set_away(self.tx, at_risk, away=True)

    async def confirm_automatic_rolls(self) -> None:
        """Ask a GM about automatic rolls that could lose an absent player's character. Nobody else may risk that."""
        automatic = calls.rolled_automatically(self.tx) if self.gm else []
        # After a blind roll, an absent player's roll waits whatever the risk, so there is nothing to ask.
        if at_risk := await self._at_risk((c for c in automatic if not c.blind), self.tx.call):
            question = _("This campaign's rolls are automatic.") + "\n" + _warning(at_risk)
            if self.ctx.choose(question, {"roll": _("Roll for them"), "keep": _("Let the roll wait")}) == "roll":
                for character in automatic:
                    calls.roll_call(self.tx, character, self.tx.call)

    async def _at_risk(self, characters: Iterable[Character], call: int | None = None) -> list[Character]:
        return await finishing.at_risk(self.ctx.store, self.campaign, characters, call=call, actor=self.ctx.person)

    def confirm_unseen_call(self) -> None:
        """Ask before a call's card goes where those who owe it may not be able to read it."""
        campaign, number = self.campaign, self.tx.number
        if self.gm and self.tx.undoes is None and any(fact.call == number for fact in self.tx.facts):
            players = [c for c in campaign.owing(number) if campaign.owner_of(c.id) != self.ctx.person]
            if not all(self._seen_from(campaign.scenes[scene]) for scene in {c.scene or PARTY for c in players}):
                self.ctx.confirm(_("Not everyone can see this channel. Post the call here anyway?"), _("Call here"))

    def _seen_from(self, scene: Scene) -> bool:
        return visibility.is_visible_from(self.ctx.interaction.guild, scene.channel or 0, self.ctx.channel)

    def manual_dice(self, faces: str | None, character: Character) -> AbstractContextManager[None]:
        """Use the faces that the user typed, in order, for the rolls inside this block."""
        if faces is not None:
            self.require_manual_dice(character)
        return self.tx.manual_dice(() if faces is None else parse_faces(faces), character)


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


def _needs_own_message(action: ActionContext, entry: Entry, names_secret: bool) -> bool:
    """Whether the public card must be posted apart from the answer, for a reason that no die decided.

    A roll that merely turns out to have a secret part is not refused, as that would let it be rolled again.
    """
    publish, channel = action.publish, entry.channel or action.ctx.channel
    secret = names_secret or any(fact.audience is not Audience.EVERYONE for fact in entry.facts)
    apart = publish.anonymous or publish.hide_command or (secret and action.gm and entry.starts_call)
    return apart and not publish.private and bool(Viewer(channel).sees(action.campaign, entry))


def require_gm(campaign: Campaign, viewer: Viewer) -> None:
    if not viewer.gm:
        raise Refusal(
            "Only a GM of {campaign} can do that. /help shows what players can do.", campaign=campaign.info.name
        )


def playable(campaign: Campaign, viewer: Viewer, character_id: int) -> Character:
    """Return a character, or refuse if the viewer may not act for them."""
    character = campaign.characters.get(character_id)
    if character is None:
        raise Refusal("That card is outdated: its character has been deleted.")
    if not viewer.gm and campaign.owner_of(character.id) != viewer.person:
        raise Refusal(NOT_YOURS, name=character.name)
    return character


def _adds_repeated_modifier(ctx: Context) -> bool:
    question = _("The GM's call already has that modifier. Is yours a second one, on top of it?")
    return ctx.choose(question, {"add": _("Yes, add mine"), "same": _("No, it is the same one")}) == "add"


def _names(characters: list[Character]) -> str:
    return and_list(bold(character.name) for character in characters[: limits.CHARACTERS_IN_A_SCENE])


def _warning(at_risk: list[Character]) -> str:
    return ngettext(
        "A bad roll could take {names} out of the game, and their player has not pressed anything in this scene.",
        "A bad roll could take {names} out of the game, and their players have not pressed anything in this scene.",
        len(at_risk),
        names=_names(at_risk),
    )
