"""The base of each game's cog, with the parts of create, edit, check, prepare and choose that games share."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, ClassVar

from discord import app_commands
from msgspec.structs import asdict

from cogs.core.request.autocomplete import from_campaign
from cogs.core.request.command_forms import invoke
from cogs.core.request.context import ActionContext, CampaignContext, Context, NothingDone
from cogs.core.request.decorators import Cog
from cogs.core.request.options import User
from cogs.core.ui.card import Card, text_card
from cogs.core.ui.entry_card import results_card
from cogs.core.ui.event_text import lines_by_character
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.renderer import Game
from rules.actions import bestiary, calls, corrections, roster, sources
from rules.model.campaign import Character, Threat
from rules.model.events import Event
from rules.model.ruleset import Check, Ruleset
from rules.model.transaction import Rule
from rules.parsing.fields import fields_of
from rules.refusal import Refusal

LOOK_BACK = 20
"""How many of a character's entries are searched for their last result. /log has the rest."""
ROW_LOOK_BACK = 100
"""And how many for the result that `choose` replaces."""


@from_campaign
def hidden_sources(campaign_ctx: CampaignContext) -> list[str]:
    """Suggest to a GM the names that the players do not know, the latest first."""
    campaign_ctx.require_gm()
    return [known.name for known in sources.newest_first(campaign_ctx.campaign) if known.hidden]


class GameGroup(app_commands.Group):
    """More of a game's commands, in a file of their own. Its cog lists it in `groups`."""

    under: ClassVar[str | None] = None
    """The cog's own group that this one sits in, if it is not a command by itself."""
    ruleset: Ruleset


class GameCog(Cog):
    game: ClassVar[Game]
    groups: ClassVar[tuple[type[GameGroup], ...]] = ()

    async def cog_load(self) -> None:
        self._loaded_groups: list[GameGroup] = []
        for kind in self.groups:
            group = kind()
            group.ruleset = self.ruleset
            self.dispatcher.add_controls(group)
            self._loaded_groups.append(group)
            (getattr(self, group.under) if group.under else self.services.client.tree).add_command(group)

    def walk_game_commands(self) -> Iterator[app_commands.Command[Any, ..., Any] | app_commands.Group]:
        yield from self.walk_app_commands()
        for group in self._loaded_groups:
            if not group.under:
                yield from group.walk_commands()

    @property
    def ruleset(self) -> Ruleset:
        """The cog's game. Its commands are refused in a campaign of any other."""
        return self.game.ruleset

    async def create_character(
        self, ctx: Context, name: str, stats: Any, player: User | None, current: Mapping[str, object] = {}
    ) -> None:
        """`current` has the values that a character who has been played before brings along."""
        async with ctx.transaction() as action:
            confirm_high_stats(action, {name: asdict(stats)})
            sheet = roster.first_sheet(action.campaign, {**asdict(stats), **current})
            made = roster.create(action.tx, name, sheet, action.owner(player))
        await invoke(ctx, self.dispatcher.commands(self.ruleset)["sheet"], {"character": made.name})

    async def frighten(self, ctx: Context, threat: Threat, who: str | None, *, blind: bool) -> ActionContext:
        """Bring a prepared threat into play, and return the finished action."""
        async with ctx.transaction(gm=True, blind=blind) as action:
            action.publish.hide_command = True
            with bestiary.bringing_in(action.tx, threat):
                self.unleash(action, threat, who)
        return action

    @abstractmethod
    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        """Make the call or the aura that a prepared threat stands for."""


def edit_character(
    action: ActionContext, character: str | None, stats: Mapping[str, object], others: Mapping[str, object]
) -> None:
    """Players edit the stats of their own characters. The other values are the GM's."""
    edited = action.character(character)
    if not action.gm and any(value is not None for value in others.values()):
        raise Refusal("Players can only edit attributes. Ask a GM to change the other values.")
    confirm_high_stats(action, {edited.name: stats})
    action.tx.force_rule(edited, action.tx.ruleset.edit, stats, others)


async def roll_check(
    action: ActionContext,
    character: str | None,
    rolled: str | None,
    new: Check | Callable[[Character], None] | None,
    adjust: calls.Adjust | None = None,
    *,
    from_book: bool = False,
) -> None:
    """Roll a `new` check if there is one, or else the oldest that is owed, through `adjust`.

    `from_book` says that the caller has entered a result, which takes the same right as entering dice.
    """
    action.works_while_blind = True
    tested = action.character(character)
    if new is None and character is None and not tested.owed:
        tested = next((c for c in action.campaign.owned_by(action.ctx.person) if c.owed), tested)
    if new is None and not tested.owed:
        raise NothingDone(await _last_result(action, tested))
    action.tx.require_in_play(tested)
    if from_book:
        action.require_manual_dice(tested)
    with action.manual_dice(rolled, tested):
        if new is None:
            calls.roll_owed(action.tx, tested, tested.owed[0], adjust)
        elif isinstance(new, Check):
            calls.roll(action.tx, tested, new)
        else:
            new(tested)


async def _last_result(action: ActionContext, character: Character) -> Card:
    """Tell someone who has nothing to roll how their last roll went."""
    campaign, renderer, viewer = action.tx.before, action.renderer, action.viewer
    card = text_card(
        _("{name} has no waiting roll, so nothing was rolled.", name=bold(character.name)),
        _(action.game.help.for_players),
    )
    async for entry in action.ctx.store.journal.walk(campaign, viewer, character.id, campaign.entries, most=LOOK_BACK):
        seen = [] if entry.undone else viewer.sees(campaign, entry)
        facts = [fact for fact in seen if fact.character == character.id and not fact.replaced_by]
        lines = lines_by_character(campaign, renderer, ((entry, fact) for fact in facts))
        if any(line.mark for line in lines[character.id]):
            card.panels += results_card(campaign, renderer, entry, facts, f"#{entry.number}").panels
            card.panels[1].title = _("Last result")
            break
    return card


def prepare_threat(action: ActionContext, name: str, options: Mapping[str, object]) -> None:
    """Add a threat, or change those of its options that are not None."""
    action.publish.private = True
    bestiary.prepare(action.tx, name, {key: value for key, value in options.items() if value is not None})


def confirm_high_stats(action: ActionContext, given: Mapping[str, Mapping[str, Any]]) -> None:
    """Ask about stats that are likelier to be a mistake than not. `given` has them by each character's name."""
    for field in fields_of(action.campaign.ruleset.stats):
        if field.confirm_from is None:
            continue
        numbers = {name: stats.get(field.attribute) for name, stats in given.items()}
        high = [f"{bold(name)} {n}" for name, n in numbers.items() if isinstance(n, int) and n >= field.confirm_from]
        if high:
            question = _("That is unusually high for `{stat}`: {values}.", stat=field.name, values=", ".join(high[:25]))
            action.ctx.confirm(f"{question}\n{escape(translate(field.meaning))}", _("Yes, that is right"))


async def choose_row(action: ActionContext, name: str, is_result: Callable[[Event], bool], rule: Rule[[Any]]) -> None:
    """Replace a character's latest result from a table. `rule` is given the event that tells of it."""
    campaign, character = action.campaign, action.character(name)
    journal = action.ctx.store.journal
    async for entry in journal.walk(campaign, action.viewer, character.id, campaign.entries, most=ROW_LOOK_BACK):
        if results := [fact for fact in entry.standing if fact.character == character.id and is_result(fact.event)]:
            break
    else:
        raise Refusal(
            "{name} has no recent result from that table. Roll first, and then you can replace the result with one "
            "that you choose.",
            name=character.name,
        )
    fact = results[-1]
    with corrections.replacing(action.tx, character, entry, fact):
        action.tx.run_rule(character, rule, fact.event)
    if not action.tx.facts:
        raise Refusal("That is the result that {name} has already, so nothing was changed.", name=character.name)
