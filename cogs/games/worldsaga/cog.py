"""The /worldsaga commands, and the buttons that World Saga adds to cards."""

from functools import partial
from typing import cast

from discord import app_commands

from cogs.core.game_cog import GameCog
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command, control
from cogs.core.request.options import Amount, Count, Name, Note, Reason, User
from cogs.core.rows import choose_row
from cogs.core.ui.renderer import Game
from cogs.games.worldsaga.help import HELP
from cogs.games.worldsaga.options import (
    ADJUSTMENTS,
    EDITS,
    RECOVERY_CHOICES,
    TRAUMA_CHOICES,
    helpable,
)
from cogs.games.worldsaga.renderer import WorldSagaRenderer
from cogs.games.worldsaga.screens import GM_ACTIONS, PLAYER_ACTIONS
from cogs.games.worldsaga.terms import OUTCOMES, STATES
from rules.dice.formula import parse_amount
from rules.games.worldsaga import actions, edits, recovery
from rules.games.worldsaga.courage import spend
from rules.games.worldsaga.events import is_new_trauma
from rules.games.worldsaga.rolls import choose_trauma
from rules.games.worldsaga.ruleset import WorldSaga
from rules.games.worldsaga.sheet import OrdinaryCheck, Stats, Threat
from rules.games.worldsaga.tables import Recovery, Trauma, ValiantAction
from rules.games.worldsaga.veterans import Veteran
from rules.model import campaign
from rules.model.campaign import Character
from rules.model.journal import Entry

Few = app_commands.Range[int, 0, 20]


class WorldSagaCog(GameCog):
    game = Game(WorldSaga(), WorldSagaRenderer(), HELP, GM_ACTIONS, PLAYER_ACTIONS)
    worldsaga = app_commands.Group(name="worldsaga", description="World Saga: Courage, Fear and Trauma.")

    @command("Make a character, at full Courage.", group=worldsaga, describe={"name": "The character's name."})
    async def create(
        self, ctx: Context, name: Name, stats: Stats, current: Changes[Veteran], player: User | None = None
    ) -> None:
        await self.create_character(ctx, name, stats, player, current)

    @command(
        "Change a value, without setting off its consequences.",
        group=worldsaga,
        choices={"state": STATES, "add_trauma": TRAUMA_CHOICES, "remove_trauma": TRAUMA_CHOICES},
        describe=EDITS,
    )
    async def edit(
        self,
        ctx: Context,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        current: Count | None = None,
        fear: Count | None = None,
        state: str | None = None,
        add_trauma: str | None = None,
        remove_trauma: str | None = None,
        lost: bool | None = None,
    ) -> None:
        others = {"courage": current, "fear": fear, "state": state, "lost": lost}
        traumas = {"add": add_trauma, "remove": remove_trauma}
        await self.edit_character(ctx, character, edits.edit, stats, others | traumas)

    @command(
        "Deal Spiritual damage. At 0 Courage it gives a Fear, which must be confronted.",
        group=worldsaga,
        describe={"amount": "A number or dice, such as 3 or 2d6+1. Dice are rolled once for all."},
    )
    async def damage(
        self, ctx: Context, amount: str, who: str | None = None, reason: Reason | None = None, rolled: str | None = None
    ) -> None:
        async with ctx.transaction(reason=reason) as action:
            hit = action.who(who)
            with action.manual_dice(rolled, hit[0]):
                actions.deal_damage(action.tx, hit, parse_amount(amount))

    @command(
        "Roll the test that you owe: Confront Fear, Losing Control, Suppress Trauma or Resolve.",
        group=worldsaga,
        choices={"result": OUTCOMES},
        describe={**ADJUSTMENTS, "result": "The outcome, if you rolled it by your own book. Its consequences follow."},
    )
    async def check(
        self,
        ctx: Context,
        banes: Few = 0,
        boons: Few = 0,
        result: str | None = None,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        await ctx.require_bonus_allowed(boons)
        await self.check_character(
            ctx,
            character,
            new=None,
            adjust=lambda owed: owed.plus(banes, boons, result),
            from_book=result is not None,
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    @command("GM: call for a plain Resolve test.", group=worldsaga, describe=ADJUSTMENTS)
    async def call(
        self,
        ctx: Context,
        banes: Few = 0,
        boons: Few = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        async with ctx.transaction(gm=True, reason=reason, secret=secret) as action:
            actions.call_resolve(action.tx, action.who(who), OrdinaryCheck(banes=banes, boons=boons))

    @command(
        "GM: store a threat in the bestiary, for /frighten.",
        group=worldsaga,
        describe={"name": "A creature, place or event."},
    )
    async def prepare(
        self,
        ctx: Context,
        name: Name,
        threat: Changes[Threat],
        read_aloud: Note | None = None,
        notes: Note | None = None,
        hidden: bool | None = None,
    ) -> None:
        await self.prepare_threat(ctx, name, **threat, read_aloud=read_aloud, notes=notes, hidden=hidden)

    def unleash(self, action: ActionContext, threat: campaign.Threat, who: str | None) -> None:
        actions.unleash(action.tx, action.who(who), threat.options)

    @command(
        "Roll any ordinary test, with the Frightened Bane applied.",
        group=worldsaga,
        describe={**ADJUSTMENTS, "target": "The Skill or other number to roll at or under. Resolve, if left out."},
    )
    async def test(
        self,
        ctx: Context,
        target: Count | None = None,
        banes: Few = 0,
        boons: Few = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        def attempt(action: ActionContext, tested: Character) -> None:
            actions.roll_ordinary(
                action.tx, tested, OrdinaryCheck(target=target, banes=banes, boons=boons), action.viewer
            )

        await self.check_character(ctx, character, new=attempt, reason=reason, rolled=rolled, secret=secret)

    @command(
        "Spend Courage to change the test that you have just rolled.",
        group=worldsaga,
        choices={"action_": {"lower": "Lower the die until it passes", "reroll": "Reroll the die"}},
        describe={"action_": "How to change it.", "courage": "The most to spend. Only what it takes is spent."},
    )
    async def valiant(
        self,
        ctx: Context,
        action_: str,
        courage: Amount | None = None,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with ctx.transaction() as action:
            tested = action.character(character)
            history = await _history(action, tested)
            with action.manual_dice(rolled, tested):
                actions.use_valiant_action(
                    action.tx, tested, history, cast(ValiantAction, action_), action.viewer, most=courage
                )

    @control("saga-lower", "Valiant pass")
    async def press_lower(self, ctx: Context, card: int, character: int, version: int) -> None:
        await _press_valiant(ctx, card, character, version, "lower")

    @control("saga-reroll", "Valiant reroll")
    async def press_reroll(self, ctx: Context, card: int, character: int, version: int) -> None:
        await _press_valiant(ctx, card, character, version, "reroll")

    @command(
        "Spend Courage on anything else. Reaching 0 gives no Fear.", group=worldsaga, describe={"amount": "How much."}
    )
    async def spend(
        self, ctx: Context, amount: Amount, character: str | None = None, reason: Reason | None = None
    ) -> None:
        async with ctx.transaction(reason=reason) as action:
            action.tx.run_rule(action.character(character), spend, amount)

    @command(
        "Regain Courage, remove Fear or calm an ally.",
        group=worldsaga,
        choices={"action_": RECOVERY_CHOICES},
        autocomplete={"who": helpable},
        describe={
            "action_": "What is done.",
            "amount": "What your book gives, as a number or dice. A house rule decides, if left out.",
            "who": "Who recovers, with commas between. Your own character (for a GM, the scene), if left out.",
        },
    )
    async def recover(
        self,
        ctx: Context,
        action_: str,
        amount: str | None = None,
        who: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
    ) -> None:
        async with ctx.transaction(gm=action_ == "restore", reason=reason) as action:
            if amount is not None or action_ == "calm-ally":
                action.require_manual_dice()
            helped = action.who(who, allies=True)
            formula = None if amount is None else parse_amount(amount)
            with action.manual_dice(rolled, helped[0]):
                actions.recover(action.tx, helped, cast(Recovery, action_), action.viewer, formula)

    @control("saga-calm", "Calm Ally")
    async def press_calm(self, ctx: Context, card: int, character: int) -> None:
        async with ctx.transaction(card=card) as action:
            # The button is for allies too, so only a deleted character is left for `clicked` to refuse.
            calmed = action.campaign.characters.get(character) or action.clicked(character)
            action.require_manual_dice()
            actions.calm_ally(action.tx, calmed, action.viewer)

    @command(
        "GM: choose the Trauma that a character has just gained, in place of the rolled one.",
        group=worldsaga,
        choices={"trauma": TRAUMA_CHOICES},
        describe={"character": "Who gained it.", "trauma": "The Trauma that they gain instead."},
    )
    async def choose(self, ctx: Context, character: str, trauma: str) -> None:
        async with ctx.transaction(gm=True) as action:
            await choose_row(action, character, is_new_trauma, partial(choose_trauma, trauma=Trauma(trauma)))

    @command(
        "Record a Treat Trauma action, rolled by your book. It suppresses the Trauma unless it failed.",
        group=worldsaga,
        choices={"trauma": TRAUMA_CHOICES},
        describe={"trauma": "Which Trauma is treated.", "failed": "The treatment failed, so the Trauma stays active."},
    )
    async def treat(self, ctx: Context, trauma: str, failed: bool = False, character: str | None = None) -> None:
        async with ctx.transaction() as action:
            action.require_manual_dice()
            action.tx.run_rule(action.character(character), recovery.treat, Trauma(trauma), failed=failed)


async def _press_valiant(ctx: Context, card: int, character: int, version: int, kind: ValiantAction) -> None:
    async with ctx.transaction(card=card) as action:
        tested = action.clicked(character)
        history = await _history(action, tested)
        actions.use_valiant_action(action.tx, tested, history, kind, action.viewer, button=(card, version))


async def _history(action: ActionContext, character: Character) -> list[Entry]:
    """Read the entries that changed a character, back to the first roll of their latest test."""
    entries, number = [], character.version if character.sheet.latest else None
    while number and (entry := await action.ctx.store.journal.with_snapshots(action.campaign, number)):
        entries.append(entry)
        number = actions.earlier_entry(entry, character)
    return entries
