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
from data import finishing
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

    async def settle_owed(self, characters: Iterable[Character]) -> None:
        """Before a scene ends for these characters, ask the GM whether to roll or excuse what they still owe."""
        owing = [character for character in map(self.tx.current, characters) if character.owed]
        if not owing:
            return
        paused = any(map(self.tx.is_paused, owing))
        answers = {"keep": _("Leave it owed")} if paused else {"roll": _("Roll for them")}
        question = ngettext("{names} still owes a roll.", "{names} still owe a roll.", len(owing), names=_names(owing))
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
        question = _("Owed rolls are made before time moves on.") + "\n" + _warning(at_risk)
        answers = {"roll": _("Roll for them"), "excuse": _("Excuse them"), "away": _("Excuse, and mark as away")}
        answer = self.ctx.choose(question, answers)
        for character in at_risk if answer != "roll" else ():
            calls.drop(self.tx, character, excused=True)
        if answer == "away":
            party.set_away(self.tx, at_risk, away=True)

    async def confirm_automatic_rolls(self) -> None:
        """Ask a GM about automatic rolls that could lose an absent player's character. Nobody else may risk that."""
        automatic = calls.rolled_automatically(self.tx) if self.gm else []
        if at_risk := await self._at_risk(automatic, self.tx.call):
            question = _("This campaign's rolls are automatic.") + "\n" + _warning(at_risk)
            if self.ctx.choose(question, {"roll": _("Roll for them"), "keep": _("Leave it owed")}) == "roll":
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
            self.require_manual_dice()
        return self.tx.manual_dice(() if faces is None else parse_faces(faces), character)


def _names(characters: list[Character]) -> str:
    return and_list(bold(character.name) for character in characters[: limits.CHARACTERS_IN_A_SCENE])


def _warning(at_risk: list[Character]) -> str:
    return ngettext(
        "{names} could be lost by a roll, and their player has pressed nothing in this scene.",
        "{names} could be lost by a roll, and their players have pressed nothing in this scene.",
        len(at_risk),
        names=_names(at_risk),
    )
