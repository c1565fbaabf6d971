"""The /symbaroum commands."""

from functools import partial

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog, choose_row, edit_character, prepare_threat, roll_check
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Changes, command
from cogs.core.request.menus import MenuEntry, Place, in_play
from cogs.core.request.options import Count, Modifier, Name, Reason, User, by_field, option
from cogs.core.ui.renderer import Game
from cogs.games.symbaroum.dismay import DismayGroup, apply_aura, warn_if_deadly
from cogs.games.symbaroum.help import HELP
from cogs.games.symbaroum.options import (
    ATTRIBUTE_CHOICES,
    CLEAR_CHOICES,
    DEGREE_CHOICES,
    KIND_CHOICES,
    LEVEL_CHOICES,
    find_row,
    row_names,
)
from cogs.games.symbaroum.ordinary_test import roll_test
from cogs.games.symbaroum.renderer import SymbaroumRenderer
from rules.actions import calls, rows
from rules.actions.bestiary import CommonOptions
from rules.dice.formula import parse_amount
from rules.games.symbaroum import actions, despair, trauma
from rules.games.symbaroum.events import RowReworded, TraumaGained
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import DespairTest, Stats, ThreatOptions, Veteran
from rules.games.symbaroum.tables import CONDITIONS, REACTIONS, Attribute, Clearable, Degree, Kind
from rules.model.campaign import Threat
from rules.refusal import Refusal


class SymbaroumCog(GameCog):
    game = Game(Symbaroum(), SymbaroumRenderer(), HELP)
    symbaroum = app_commands.Group(name="symbaroum", description="Symbaroum: characters, Despair and ordinary tests.")
    groups = (DismayGroup,)

    @command("Make a character. Any attribute that you leave empty is 10.", group=symbaroum)
    async def create(
        self,
        ctx: Context,
        *,
        name: Name = option("The character's name."),
        stats: Stats,
        current: Changes[Veteran],
        player: User | None = None,
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command(
        "Correct a character's sheet. This never causes Trauma.",
        group=symbaroum,
        menus=[MenuEntry(Place.CHARACTERS, "Correct a sheet", "character temporary permanent lost clear")],
    )
    async def edit(
        self,
        action: ActionContext,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        temporary: Count | None = option("GM: their temporary Despair."),
        permanent: Count | None = option("GM: their permanent Despair."),
        lost: bool | None = option("GM: whether they are lost to Complete Despair."),
        clear: Clearable | None = option("GM: an effect to remove from the sheet.", choices=CLEAR_CHOICES),
    ) -> None:
        values = {"temporary": temporary, "permanent": permanent, "lost": lost, **despair.CLEARED[clear]}
        edit_character(action, character, stats, values)

    @command(
        "Make your waiting roll, or choose a degree for a new Despair test.",
        group=symbaroum,
        menus=[
            MenuEntry(
                Place.SHEET, "Test against Despair", "degree modifier reason rolled", offered=in_play, required="degree"
            )
        ],
    )
    async def check(
        self,
        action: ActionContext,
        degree: Degree | None = option(
            "How horrible it is. Leave empty to make your waiting roll.", choices=DEGREE_CHOICES
        ),
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        action.require_bonus_allowed(modifier)
        new = DespairTest(degree, modifier) if degree else None
        await roll_check(action, character, rolled, new, lambda owed: replace(owed, modifier=owed.modifier + modifier))

    @command(
        "GM: call for a Despair test.",
        group=symbaroum,
        menus=[
            MenuEntry(Place.FRIGHTEN, "Call a Despair test", "degree who modifier reason secret"),
            MenuEntry(Place.FRIGHTEN, "Call a blind roll", "degree who modifier reason", values={"blind": True}),
        ],
        gm=True,
    )
    async def call(
        self,
        action: ActionContext,
        degree: Degree = option("How horrible it is.", choices=DEGREE_CHOICES),
        modifier: Modifier = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
        blind: bool = False,
    ) -> None:
        calls.call(action.tx, action.who(who), DespairTest(degree, modifier))

    @command(
        "Test any attribute. The bot applies your Conditions, Disfavor and dread die.",
        group=symbaroum,
        menus=[
            MenuEntry(Place.SHEET, "Make a test", "attribute kind modifier rolled", offered=in_play),
            MenuEntry(
                Place.SHEET,
                "Take the final action",
                "attribute kind modifier rolled",
                offered=lambda campaign, character: bool(character.sheet.final_action),
            ),
        ],
    )
    async def test(
        self,
        action: ActionContext,
        attribute: Attribute = option("Which attribute to test.", choices=ATTRIBUTE_CHOICES),
        modifier: Modifier = 0,
        kind: Kind = option(
            "Leave empty for an active test. The dread die is only added to those.",
            choices=KIND_CHOICES,
            default="active",
        ),
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        action.require_bonus_allowed(modifier)
        tested = action.character(character)
        if character is None:
            tested = actions.default_tester(action.campaign, tested)
        roll_test(action, tested, attribute, modifier, kind, rolled)

    @command(
        "GM: give Despair without a test. It can cause Trauma or Complete Despair.",
        group=symbaroum,
        gm=True,
        menus=[MenuEntry(Place.FRIGHTEN, "Inflict Despair", "amount who permanent reason")],
    )
    async def despair(
        self,
        action: ActionContext,
        amount: str = option("A number, or dice such as 1d6+1, which are rolled for each character."),
        permanent: bool = option("Give permanent Despair instead of temporary.", default=False),
        who: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        characters, formula = action.who(who), parse_amount(amount)
        for character in characters:
            action.tx.run_rule(character, despair.inflict, formula, permanent=permanent)

    @command(
        "GM: remove Despair. To bring back a lost character, use /symbaroum edit.",
        group=symbaroum,
        gm=True,
        menus=[
            MenuEntry(
                Place.CHARACTERS,
                "Heal Despair",
                "amount who permanent reason",
                offered=lambda campaign, character: bool(character.sheet.despair),
            )
        ],
    )
    async def heal(
        self,
        action: ActionContext,
        amount: str = option("A number, or dice such as 1d4, which are rolled for each character."),
        permanent: bool = option("Remove permanent Despair instead of temporary.", default=False),
        who: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        actions.heal_despair(action.tx, action.who(who), parse_amount(amount), permanent=permanent)

    @command(
        "GM: swap the rolled Reaction or Condition of someone's latest Trauma for one you choose.",
        group=symbaroum,
        gm=True,
        menus=[
            MenuEntry(
                Place.CHARACTERS,
                "Choose a Reaction or Condition",
                "character reaction condition",
                offered=lambda campaign, character: bool(character.sheet.reactions or character.sheet.conditions),
            )
        ],
    )
    async def choose(
        self,
        action: ActionContext,
        character: str = option("Who suffered the Trauma."),
        reaction: str | None = option(
            "The Reaction that they get instead. Leave empty to keep the rolled one.", autocomplete=row_names(REACTIONS)
        ),
        condition: str | None = option(
            "The Condition that they get instead. Leave empty to keep the rolled one.",
            autocomplete=row_names(CONDITIONS),
        ),
    ) -> None:
        if reaction is None and condition is None:
            raise Refusal("Choose a `reaction`, a `condition` or both.")
        rule = partial(
            trauma.choose,
            reaction=None if reaction is None else find_row(action, REACTIONS, reaction),
            condition=None if condition is None else find_row(action, CONDITIONS, condition),
        )
        await choose_row(action, character, lambda event: isinstance(event, TraumaGained), rule)

    @command(
        "GM: give a Reaction or Condition your own name and description. It still works the same.",
        group=symbaroum,
        gm=True,
        menus=[MenuEntry(Place.SESSION, "Reword a Reaction or Condition", "row name text reset")],
    )
    async def reword(
        self,
        action: ActionContext,
        row: str = option("Which Reaction or Condition.", autocomplete=row_names(Symbaroum.own_rows)),
        name: Name | None = option("What to call it."),
        text: Reason | None = option("What to roleplay. It is shown under the rule."),
        reset: bool = option("Go back to the game's own name and description.", default=False),
    ) -> None:
        key = str(find_row(action, Symbaroum.own_rows, row))
        if own := rows.reword(action.tx, key, name, text, reset=reset):
            action.tx.record(RowReworded(own.key, own.name, own.text))

    @command(
        "GM: save a threat for later: an aura of Dismay (give a level) or a Despair test (give a degree).",
        group=symbaroum,
        gm=True,
    )
    async def prepare(
        self,
        action: ActionContext,
        *,
        name: Name = option("The threat's name. To change a saved threat, use its name."),
        threat: Changes[ThreatOptions] = by_field(
            level=option(choices=LEVEL_CHOICES), degree=option(choices=DEGREE_CHOICES)
        ),
        common: Changes[CommonOptions],
    ) -> None:
        prepare_threat(action, name, threat | common)

    async def frighten(self, ctx: Context, threat: Threat, who: str | None, *, blind: bool) -> ActionContext:
        action = await super().frighten(ctx, threat, who, blind=blind)
        await warn_if_deadly(ctx, action)
        return action

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        options = threat.options
        if options.level:
            apply_aura(action, options.level, threat.name, who)
        else:
            calls.call(action.tx, action.who(who), DespairTest(options.degree, options.modifier, threat.name))
