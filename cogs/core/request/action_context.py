"""Context for a command that changes a campaign. It holds the open transaction."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from cogs.core import visibility
from cogs.core.delivery.publisher import PublishOptions
from cogs.core.request.base_context import BaseContext
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.ui.i18n import _, and_list, ngettext
from cogs.core.ui.markdown import bold
from cogs.core.ui.renderer import Game
from data import finishing
from rules import limits
from rules.actions import bestiary, calls, party, sources
from rules.dice.base import parse_faces
from rules.model.campaign import PARTY, Campaign, Character, Scene, Threat
from rules.model.secrets import HiddenText
from rules.model.transaction import Transaction
from rules.parsing.names import named
from rules.refusal import Refusal


class ActionContext(CampaignContext):
    def __init__(self, ctx: BaseContext, tx: Transaction, game: Game) -> None:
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
            self.require_manual_dice(character)
        return self.tx.manual_dice(() if faces is None else parse_faces(faces), character)


def _adds_repeated_modifier(ctx: BaseContext) -> bool:
    question = _("The GM's call already has that modifier. Is yours a second one, on top of it?")
    return ctx.choose(question, {"add": _("Yes, add mine"), "same": _("No, it is the same one")}) == "add"


def _names(characters: list[Character]) -> str:
    return and_list(bold(character.name) for character in characters[: limits.CHARACTERS_IN_A_SCENE])


def _warning(at_risk: list[Character]) -> str:
    return ngettext(
        "{names} could be lost by a roll, and their player has pressed nothing in this scene.",
        "{names} could be lost by a roll, and their players have pressed nothing in this scene.",
        len(at_risk),
        names=_names(at_risk),
    )
