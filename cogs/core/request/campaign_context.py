"""Context for a request about a campaign: which characters the user means, and what they may do."""

import re
from collections.abc import Sequence

import discord

from cogs.core import visibility
from cogs.core.request.base_context import BaseContext, is_gm, require_person
from cogs.core.ui.card import Card
from cogs.core.ui.entry_card import why_card
from cogs.core.ui.i18n import _, and_list
from cogs.core.ui.renderer import Game, Renderer
from rules.actions.calls import require_bonus_allowed
from rules.actions.roster import NOT_YOURS, Owner
from rules.model.campaign import Campaign, Character, Scene
from rules.model.journal import Entry, Viewer
from rules.parsing.names import NO_CHARACTER, begins_a_name, find, find_all, named, normalize
from rules.refusal import Refusal

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


class CampaignContext:
    def __init__(self, ctx: BaseContext, campaign: Campaign, game: Game) -> None:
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
        require_bonus_allowed(self.campaign, bonus, by_gm=self.gm)

    def is_visible_here(self, channel: int | None) -> bool:
        return visibility.is_visible_from(self.ctx.interaction.guild, self.ctx.channel, channel)

    def character(self, name: str | None) -> Character:
        """The character that the user names, or else their active one."""
        if name is None:
            return self.campaign.active_for(self.ctx.person) or self._nobody()
        everyone, name = self.visible_characters, self._replace_mentions(name).strip(", ") or name
        if exact := named(everyone, name):
            return self.allowed(exact)
        likely = [
            character for character in self.playable_characters if normalize(character.name).startswith(normalize(name))
        ]
        return self.allowed(find(likely or everyone, name, NO_CHARACTER))

    def clicked(self, character: int) -> Character:
        """The character that a control names."""
        self._named.add(character)
        return playable(self.campaign, self.viewer, character)

    def allowed(self, character: Character) -> Character:
        return self.clicked(character.id)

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
            return [c if allies and not self.gm and not c.blind else self.allowed(c) for c in found]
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
            raise Refusal("Say whom this is for, with the `character` option. /character list shows everyone.")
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
                raise Refusal("Someone you mentioned has no character here. /character list shows who has.")
            return f",{character.name},"

        parts = (p if named(self.visible_characters, p) else _MENTION.sub(name, p) for p in names.split(","))
        return ",".join(parts) if _MENTION.search(names) else names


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
