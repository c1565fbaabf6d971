"""Context for a command that changes a campaign. It holds the open transaction."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from cogs.core import visibility
from cogs.core.delivery.publisher import PublishOptions
from cogs.core.request.base_context import BaseContext
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.ui.i18n import _, and_list, ngettext
from cogs.core.ui.markdown import bold
from cogs.core.ui.renderer import Game
from rules import limits
from rules.actions import calls, party
from rules.dice.base import parse_faces
from rules.model.campaign import PARTY, Campaign, Character, Scene
from rules.model.transaction import Transaction


class ActionContext(CampaignContext):
    def __init__(self, ctx: BaseContext, tx: Transaction, game: Game) -> None:
        super().__init__(ctx, tx.campaign, game)
        self.tx = tx
        self.publish = PublishOptions()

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
                "The party's scene is in {channel}, with an aura, source or call still live. Move it here?",
                channel=there,
            )
            ctx.confirm(question, _("Move the scene"))
        elif not self._seen_from(scene):
            question = _(
                "The party's scene is in {channel}, and not everyone can see this channel. Move it here?", channel=there
            )
            ctx.confirm(question, _("Move the scene"))
        return party.move_party(self.tx, ctx.parent)

    def settle_owed(self, characters: Iterable[Character]) -> None:
        """Before a scene ends for these characters, ask the GM whether to roll or excuse what they still owe."""
        owing = [character for character in map(self.tx.current, characters) if character.owed]
        if not owing:
            return
        paused = any(map(self.tx.is_paused, owing))
        answers = {"keep": _("Leave it owed")} if paused else {"roll": _("Roll for them")}
        names = and_list(bold(character.name) for character in owing[: limits.CHARACTERS_IN_A_SCENE])
        question = ngettext("{names} still owes a roll.", "{names} still owe a roll.", len(owing), names=names)
        match self.ctx.choose(question, answers | {"excuse": _("Excuse them")}):
            case "roll":
                calls.roll_first(self.tx, owing, closing=True)
            case "excuse":
                for character in owing:
                    calls.drop(self.tx, character, excused=True)

    def confirm_unseen_call(self) -> None:
        """Ask before a call's card goes where those who owe it may not be able to look."""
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
            self.require_manual_dice()
        return self.tx.manual_dice(() if faces is None else parse_faces(faces), character)
