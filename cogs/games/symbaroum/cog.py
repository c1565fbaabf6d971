"""The /symbaroum commands."""

from functools import partial
from typing import cast

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command
from cogs.core.request.options import Count, Modifier, Name, Note, Reason, User
from cogs.core.rows import choose_row
from cogs.core.ui.renderer import Game
from cogs.games.symbaroum import questions
from cogs.games.symbaroum.dismay import DismayGroup
from cogs.games.symbaroum.forecast.send import warn_if_deadly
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
from cogs.games.symbaroum.renderer import SymbaroumRenderer
from cogs.games.symbaroum.screens import GM_ACTIONS, PLAYER_ACTIONS
from rules.actions import calls, rows
from rules.dice.formula import parse_amount
from rules.games.symbaroum import actions, despair, trauma
from rules.games.symbaroum.events import RowReworded, TraumaGained
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import DespairTest, Stats, ThreatOptions
from rules.games.symbaroum.tables import CONDITIONS, REACTIONS, Attribute, Clearable, Degree, Kind
from rules.games.symbaroum.veterans import Veteran
from rules.model.campaign import Threat
from rules.refusal import Refusal


class SymbaroumCog(GameCog):
    game = Game(Symbaroum(), SymbaroumRenderer(), HELP, GM_ACTIONS, PLAYER_ACTIONS)
    symbaroum = app_commands.Group(name="symbaroum", description="Symbaroum: characters, Despair and ordinary tests.")
    groups = (DismayGroup,)

    @command(
        "Make a character. Attributes that are left out are 10.",
        group=symbaroum,
        describe={"name": "The character's name."},
    )
    async def create(
        self, ctx: Context, name: Name, stats: Stats, current: Changes[Veteran], player: User | None = None
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command(
        "Change a value, without setting off its consequences.",
        group=symbaroum,
        choices={"clear": CLEAR_CHOICES},
        describe={
            "temporary": "GM: their temporary Despair.",
            "permanent": "GM: their permanent Despair.",
            "lost": "GM: whether they are lost to Complete Despair.",
            "clear": "GM: what to take off the sheet.",
        },
    )
    async def edit(
        self,
        ctx: Context,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        temporary: Count | None = None,
        permanent: Count | None = None,
        lost: bool | None = None,
        clear: str | None = None,
    ) -> None:
        values = {
            "temporary": temporary,
            "permanent": permanent,
            "lost": lost,
            **despair.CLEARED[cast(Clearable | None, clear)],
        }
        await self.edit_character(ctx, character, despair.edit, stats, values)

    @command(
        "Roll the test that you owe or, with a degree, a new Despair test.",
        group=symbaroum,
        choices={"degree": DEGREE_CHOICES},
        describe={"degree": "How bad it is. Leave this out to roll a test that is owed."},
    )
    async def check(
        self,
        ctx: Context,
        degree: str | None = None,
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        await ctx.require_bonus_allowed(modifier)
        await self.check_character(
            ctx,
            character,
            new=DespairTest(cast(Degree, degree), modifier) if degree else None,
            adjust=lambda owed: replace(owed, modifier=owed.modifier + modifier),
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    @command(
        "GM: call for a Despair test.",
        group=symbaroum,
        choices={"degree": DEGREE_CHOICES},
        describe={"degree": "How bad it is."},
    )
    async def call(
        self,
        ctx: Context,
        degree: str,
        modifier: Modifier = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        await self.call_for(ctx, DespairTest(cast(Degree, degree), modifier), who, reason, secret)

    @command(
        "Roll an ordinary test, with Conditions, Disfavor and the dread die applied.",
        group=symbaroum,
        choices={"attribute": ATTRIBUTE_CHOICES, "kind": KIND_CHOICES},
        describe={
            "attribute": "What is tested.",
            "kind": "Active, if left out. Only active tests take the dread die.",
        },
    )
    async def test(
        self,
        ctx: Context,
        attribute: str,
        modifier: Modifier = 0,
        kind: str = "active",
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with ctx.transaction() as action:
            action.require_bonus_allowed(modifier)
            tested = action.character(character)
            if character is None:
                tested = actions.default_tester(action.campaign, tested)
            questions.roll_test(action, tested, cast(Attribute, attribute), modifier, cast(Kind, kind), rolled)

    @command(
        "GM: inflict Despair, with all that follows from it.",
        group=symbaroum,
        describe={
            "amount": "A number, or dice such as 1d6+1, which are rolled for each character.",
            "permanent": "Make it permanent. It is temporary, if left out.",
        },
    )
    async def despair(
        self,
        ctx: Context,
        amount: str,
        permanent: bool = False,
        who: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with ctx.transaction(gm=True, reason=reason) as action:
            actions.inflict_despair(action.tx, action.who(who), parse_amount(amount), permanent=permanent)

    @command(
        "GM: take Despair away. To bring back someone who is lost, use edit.",
        group=symbaroum,
        describe={
            "amount": "A number, or dice such as 1d4, which are rolled for each character.",
            "permanent": "Take permanent Despair. It is temporary Despair, if left out.",
        },
    )
    async def heal(
        self, ctx: Context, amount: str, permanent: bool = False, who: str | None = None, reason: Reason | None = None
    ) -> None:
        async with ctx.transaction(gm=True, reason=reason) as action:
            actions.heal_despair(action.tx, action.who(who), parse_amount(amount), permanent=permanent)

    @command(
        "GM: choose the Reaction or Condition of a Trauma that has just struck, in place of the roll.",
        group=symbaroum,
        autocomplete={"reaction": row_names(REACTIONS), "condition": row_names(CONDITIONS)},
        describe={
            "character": "Whom it struck.",
            "reaction": "The Reaction that they get instead. It stays as it is, if left out.",
            "condition": "The Condition that they get instead. It stays as it is, if left out.",
        },
    )
    async def choose(
        self, ctx: Context, character: str, reaction: str | None = None, condition: str | None = None
    ) -> None:
        async with ctx.transaction(gm=True) as action:
            if reaction is None and condition is None:
                raise Refusal("Choose a `reaction`, a `condition` or both.")
            rule = partial(
                trauma.choose,
                reaction=None if reaction is None else find_row(action, REACTIONS, reaction),
                condition=None if condition is None else find_row(action, CONDITIONS, condition),
            )
            await choose_row(action, character, lambda event: isinstance(event, TraumaGained), rule)

    @command(
        "GM: give a Reaction or Condition your own name and text in this campaign. Its rule stays.",
        group=symbaroum,
        autocomplete={"row": row_names(Symbaroum.own_rows)},
        describe={
            "row": "Which Reaction or Condition.",
            "name": "What to call it.",
            "text": "What to roleplay. It is shown under the rule.",
            "reset": "Drop the name and text that you gave it before.",
        },
    )
    async def reword(
        self, ctx: Context, row: str, name: Name | None = None, text: Reason | None = None, reset: bool = False
    ) -> None:
        async with ctx.transaction(gm=True) as action:
            key = str(find_row(action, Symbaroum.own_rows, row))
            if own := rows.reword(action.tx, key, name, text, reset=reset):
                action.tx.record(RowReworded(own.key, own.name, own.text))

    @command(
        "GM: put a threat in the bestiary, as an aura with a level or a horror with a degree.",
        group=symbaroum,
        choices={"level": LEVEL_CHOICES, "degree": DEGREE_CHOICES},
        describe={"name": "What it is called. A name that is in the bestiary already changes that threat."},
    )
    async def prepare(
        self,
        ctx: Context,
        name: Name,
        threat: Changes[ThreatOptions],
        read_aloud: Note | None = None,
        notes: Note | None = None,
        hidden: bool | None = None,
    ) -> None:
        await self.prepare_threat(ctx, name, **threat, read_aloud=read_aloud, notes=notes, hidden=hidden)

    async def frighten(self, ctx: Context, threat: Threat, who: str | None) -> ActionContext:
        action = await super().frighten(ctx, threat, who)
        await warn_if_deadly(ctx, action)
        return action

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        options = threat.options
        if options.level:
            questions.apply_aura(action, options.level, threat.name, who)
        else:
            calls.call(action.tx, action.who(who), DespairTest(options.degree, options.modifier, threat.name))
