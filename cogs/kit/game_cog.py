"""What the cog of every game does in the same way: create, edit, check and call."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from discord import app_commands

from cogs.kit.act import Act
from cogs.kit.card import Card, Panel, note
from cogs.kit.commands import Cog, Person
from cogs.kit.entry_card import results_card
from cogs.kit.look import Look
from cogs.kit.party_card import sheet_card
from cogs.kit.telling import story
from cogs.kit.text import bold
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from rules import calls, roster
from rules.campaign import Character
from rules.events import Audience
from rules.refusal import Refusal
from rules.ruleset import Ruleset, Test
from rules.table import Rule

NewTest = Callable[[Act, Character], None]
LOOK_BACK = 20
"""How many of a character's entries are searched for their last result. /log has the rest."""


class _NothingOwed(Exception):
    """Leaves the road with nothing saved."""


class GameGroup(app_commands.Group):
    """More of a game's commands, in a file of their own. Its cog lists it in `groups`."""

    under: ClassVar[str | None] = None
    """The cog's own group that this one sits in, if it is not a command by itself."""
    ruleset: Ruleset


class GameCog(Cog):
    game: ClassVar[Game]
    groups: ClassVar[tuple[type[GameGroup], ...]] = ()

    async def cog_load(self) -> None:
        for kind in self.groups:
            group = kind()
            group.ruleset = self.ruleset
            self.take_controls(group)
            (getattr(self, group.under) if group.under else self.road.client.tree).add_command(group)

    @property
    def ruleset(self) -> Ruleset:
        """Its commands are refused in a campaign of another game."""
        return self.game.ruleset

    async def create_character(self, visit: Visit, name: str, stats: Any, player: Person | None) -> None:
        async with visit.act() as act:
            made = roster.create(act.table, name, self.ruleset.new_sheet(stats), act.owner(player))
            act.draw = lambda viewer: _welcome(act, made)

    async def edit_character(
        self,
        visit: Visit,
        character: str | None,
        rule: Rule[[dict[str, object], dict[str, object]]],
        stats: Mapping[str, object],
        others: Mapping[str, object],
    ) -> None:
        """Players edit the stats of their own characters. The other values are the GM's."""
        async with visit.act() as act:
            edited = act.character(character)
            if not act.gm and any(value is not None for value in others.values()):
                raise Refusal("Players can edit attributes. The other values are for a GM to edit.")
            act.table.apply(edited, rule, dict(stats), dict(others))

    async def check_character(
        self,
        visit: Visit,
        character: str | None,
        *,
        new: Test | NewTest | None,
        adjust: calls.Adjust | None = None,
        from_book: bool = False,
        reason: str | None,
        rolled: str | None,
        secret: bool,
    ) -> None:
        """Roll a new test if there is one, or else the oldest that is owed, through `adjust`.

        `from_book` says that the caller has entered a result, which takes the same right as entering dice.
        """
        try:
            async with visit.act(reason=reason, secret=secret) as act:
                tested = act.character(character)
                if new is None and character is None and not tested.owed:
                    tested = next((c for c in act.campaign.owned_by(visit.person) if c.owed), tested)
                if new is None and not tested.owed:
                    raise _NothingOwed
                act.table.require_in_play(tested)
                if from_book:
                    act.require_table_dice()
                with act.rolled(rolled, tested):
                    if new is None:
                        calls.roll_owed(act.table, tested, tested.owed[0], adjust)
                    elif isinstance(new, Test):
                        calls.roll_new(act.table, tested, new)
                    else:
                        new(act, tested)
        except _NothingOwed:
            await self._show_last_result(visit, act, tested)
            return
        if isinstance(new, Test) and (owed := [o for o in tested.owed if o in act.table.now(tested).owed]):
            text = f"That was a new test. {bold(tested.name)} still owes the one on card #{owed[0].call}."
            await visit.show(note(f"{text} Press **Roll** there, or use /{self.ruleset.key} check by itself."))

    async def call_for(self, visit: Visit, test: Test, who: str | None, reason: str | None, secret: bool) -> None:
        async with visit.act(gm=True, reason=reason, secret=secret) as act:
            calls.call(act.table, act.who(who), test)

    async def _show_last_result(self, visit: Visit, look: Look, character: Character) -> None:
        campaign, voice, viewer = look.campaign, look.voice, look.viewer
        card = note(f"{bold(character.name)} owes no test, so nothing was rolled.", self.game.guide.for_players)
        async for entry in visit.store.journal.walk(campaign, viewer, character.id, campaign.entries, most=LOOK_BACK):
            facts = [] if entry.undone else [f for f in viewer.sees(campaign, entry) if f.character == character.id]
            if any(line.mark for line in story(campaign, voice, ((entry, fact) for fact in facts))[character.id]):
                card.panels += results_card(campaign, voice, entry, facts, f"#{entry.number}").panels
                card.panels[1].title = "Last result"
                break
        await visit.show(card)


def _welcome(act: Act, character: Character) -> Card:
    campaign = act.campaign
    card = sheet_card(campaign, act.voice, character, Audience.EVERYONE, act.open_to_table)
    place = "joins the party." if character.scene else "starts on the bench, until a GM uses /party unbench."
    card.panels.append(Panel([f"{bold(character.name)} {place}", act.game.guide.for_players]))
    return card
