"""A caller at a table: a look that can change things."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from cogs.kit import places
from cogs.kit.caller import Caller
from cogs.kit.card import Card
from cogs.kit.look import Look
from cogs.kit.voice import Game
from rules import party
from rules.campaign import PARTY, Campaign, Character, Scene
from rules.dice import parse_faces
from rules.journal import Viewer
from rules.table import Table


class Act(Look):
    def __init__(self, caller: Caller, table: Table, game: Game) -> None:
        super().__init__(caller, table.campaign, game)
        self.table = table
        self.anonymous = False
        """Neither store nor show who did it."""
        self.discreet = False
        """Answer privately and post the card apart, so that the command's options are not shown."""
        self.private = False
        """Answer the caller alone, and post nothing."""
        self.draw: Callable[[Viewer], Card] | None = None
        """Draws the answer, in place of the entry's own card."""
        self.outdates: set[int] = set()
        """Calls whose cards change, besides those that the entry adds to."""

    @property
    def campaign(self) -> Campaign:
        return self.table.campaign

    def scene(self) -> Scene:
        """This channel's scene. When the GM plays on where there is none, the party's scene moves here."""
        scene, caller = self.nearest_scene, self.caller
        if scene.channel == caller.channel or not self.gm or self.table.secret:
            return scene
        moving = f"The party's scene is in <#{scene.channel}>"
        if scene.sources or any(character.owed for character in self.campaign.members(PARTY)):
            caller.confirm(f"{moving}, with an aura, source or call still live. Move it here?", "Move the scene")
        elif not self._seen_from(scene):
            caller.confirm(f"{moving}, and not everyone can see this channel. Move it here?", "Move the scene")
        return party.move_party(self.table, caller.parent)

    def confirm_unseen_call(self) -> None:
        """Ask before a call's card goes where those who owe it may not be able to look."""
        campaign, number = self.campaign, self.table.number
        if self.gm and self.table.undoes is None and any(fact.call == number for fact in self.table.facts):
            players = [c for c in campaign.owing(number) if campaign.owner_of(c.id) != self.caller.person]
            if not all(self._seen_from(campaign.scenes[scene]) for scene in {c.scene or PARTY for c in players}):
                self.caller.confirm("Not everyone can see this channel. Post the call here anyway?", "Call here")

    def _seen_from(self, scene: Scene) -> bool:
        return places.open_from(self.caller.interaction.guild, scene.channel or 0, self.caller.channel)

    def rolled(self, faces: str | None, character: Character) -> AbstractContextManager[None]:
        """Inside this, the faces that the caller typed are used first."""
        if faces is not None:
            self.require_table_dice()
        return self.table.thrown(() if faces is None else parse_faces(faces), character)
