"""The /worldsaga commands, and the buttons that World Saga adds to cards."""

from functools import partial

from discord import app_commands

from cogs.core.game_cog import GameCog, choose_row, edit_character, prepare_threat, roll_check
from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Changes, command, control
from cogs.core.request.menus import MenuEntry, Place, in_play, owes
from cogs.core.request.options import Amount, Count, Name, Reason, User, option
from cogs.core.ui.renderer import Game
from cogs.games.worldsaga import options
from cogs.games.worldsaga.help import HELP
from cogs.games.worldsaga.renderer import WorldSagaRenderer
from cogs.games.worldsaga.terms import OUTCOMES, STATES
from rules.actions.bestiary import CommonOptions
from rules.dice.formula import parse_amount
from rules.games.worldsaga import actions, courage
from rules.games.worldsaga.courage import spend
from rules.games.worldsaga.edits import Veteran
from rules.games.worldsaga.events import is_new_trauma
from rules.games.worldsaga.rolls import choose_trauma
from rules.games.worldsaga.ruleset import WorldSaga
from rules.games.worldsaga.sheet import OrdinaryCheck, Stats, ThreatOptions
from rules.games.worldsaga.tables import Outcome, Recovery, Trauma, ValiantAction
from rules.model.campaign import Character, Threat
from rules.model.journal import Entry

Few = app_commands.Range[int, 0, 20]


class WorldSagaCog(GameCog):
    game = Game(WorldSaga(), WorldSagaRenderer(), HELP)
    worldsaga = app_commands.Group(name="worldsaga", description="World Saga: Courage, Fear and Trauma.")

    @command("Make a character, at full Courage.", group=worldsaga)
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
        "Correct a character's numbers or Traumas. Nothing else happens as a result.",
        group=worldsaga,
        menus=[
            MenuEntry(Place.CHARACTERS, "Set Courage, Fear or state", "character current fear state lost"),
            MenuEntry(Place.CHARACTERS, "Add or remove a Trauma", "character add_trauma remove_trauma"),
            MenuEntry(Place.SHEET, "Change Resolve or maximum Courage", "resolve courage", offered=in_play),
        ],
    )
    async def edit(
        self,
        action: ActionContext,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        current: Count | None = option("GM: the Courage that they have now."),
        fear: Count | None = option("GM: how much Fear they have."),
        state: str | None = option("GM: whether they are in control of themselves.", choices=STATES),
        add_trauma: str | None = option("GM: give them this Trauma.", choices=options.TRAUMA_CHOICES),
        remove_trauma: str | None = option("GM: take this Trauma off the sheet.", choices=options.TRAUMA_CHOICES),
        lost: bool | None = option("GM: whether they are lost to a fourth Trauma."),
    ) -> None:
        others = {"courage": current, "fear": fear, "state": state, "lost": lost}
        traumas = {"add": add_trauma, "remove": remove_trauma}
        edit_character(action, character, stats, others | traumas)

    @command(
        "Deal Spiritual damage. Anyone left at 0 Courage gains a Fear, and must roll to confront it.",
        group=worldsaga,
        menus=[MenuEntry(Place.FRIGHTEN, "Deal Spiritual damage", "amount who reason rolled")],
    )
    async def damage(
        self,
        action: ActionContext,
        amount: str = option("A number or dice, such as 3 or 2d6+1. Everyone takes the same amount."),
        who: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
    ) -> None:
        hit = action.who(who)
        with action.manual_dice(rolled, hit[0]):
            actions.deal_damage(action.tx, hit, parse_amount(amount))

    @command(
        "Make your waiting roll: Confront Fear, Losing Control, Suppress Trauma or a Resolve test.",
        group=worldsaga,
        menus=[
            MenuEntry(
                Place.IN_PLAY,
                "Enter a result from the book",
                "character result",
                offered=owes,
                required="result",
                rolls_owed=True,
            ),
            MenuEntry(
                Place.SHEET, "Enter a result from the book", "result", offered=owes, required="result", rolls_owed=True
            ),
        ],
    )
    async def check(
        self,
        action: ActionContext,
        banes: Few = options.BANES,
        boons: Few = options.BOONS,
        result: Outcome | None = option(
            "The outcome, if you rolled by the rulebook yourself. The bot applies what follows.", choices=OUTCOMES
        ),
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        action.require_bonus_allowed(boons)
        own = OrdinaryCheck(banes=banes, boons=boons, result=result)
        await roll_check(
            action, character, rolled, None, lambda owed: owed.adjusted_like(own), from_book=result is not None
        )

    @command(
        "GM: call for a plain Resolve test.",
        group=worldsaga,
        gm=True,
        menus=[
            MenuEntry(Place.FRIGHTEN, "Call for a Resolve test", "banes boons who reason secret"),
            MenuEntry(Place.FRIGHTEN, "Call a blind roll", "banes boons who reason", values={"blind": True}),
        ],
    )
    async def call(
        self,
        action: ActionContext,
        banes: Few = options.BANES,
        boons: Few = options.BOONS,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
        blind: bool = False,
    ) -> None:
        actions.call_resolve(action.tx, action.who(who), OrdinaryCheck(banes=banes, boons=boons))

    @command("GM: store a threat in the bestiary, for /frighten.", group=worldsaga, gm=True)
    async def prepare(
        self,
        action: ActionContext,
        *,
        name: Name = option("A creature, place or event."),
        threat: Changes[ThreatOptions],
        common: Changes[CommonOptions],
    ) -> None:
        prepare_threat(action, name, threat | common)

    def unleash(self, action: ActionContext, threat: Threat, who: str | None) -> None:
        actions.unleash(action.tx, action.who(who), threat.options)

    @command(
        "Roll any ordinary test. If you are Frightened, the bot adds the Bane.",
        group=worldsaga,
        menus=[
            MenuEntry(Place.FRIGHTEN, "Roll a test for someone", "character target banes boons secret"),
            MenuEntry(Place.SHEET, "Roll a test", "target banes boons reason rolled", offered=options.can_act),
        ],
    )
    async def test(
        self,
        action: ActionContext,
        target: Count | None = option("The Skill or other number to roll at or under. Leave empty for Resolve."),
        banes: Few = options.BANES,
        boons: Few = options.BOONS,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        check = OrdinaryCheck(target=target, banes=banes, boons=boons)
        await roll_check(
            action, character, rolled, lambda tested: actions.roll_ordinary(action.tx, tested, check, action.viewer)
        )

    @command(
        "Spend Courage to change the test that you have just rolled.",
        group=worldsaga,
        menus=[
            MenuEntry(Place.IN_PLAY, "Valiant Action", "character action_ rolled", offered=options.may_be_valiant),
            MenuEntry(Place.SHEET, "Valiant Action", "action_ rolled", offered=options.may_be_valiant),
        ],
    )
    async def valiant(
        self,
        action: ActionContext,
        action_: ValiantAction = option(
            "How to change the test.", choices={"lower": "Lower the die until it passes", "reroll": "Reroll the die"}
        ),
        courage: Amount | None = option("The most Courage to spend. You only pay what it costs."),
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        tested = action.character(character)
        history = await _history(action, tested)
        with action.manual_dice(rolled, tested):
            actions.use_valiant_action(action.tx, tested, history, action_, action.viewer, most=courage)

    @control("saga-lower", "Valiant pass")
    async def press_lower(self, ctx: Context, card: int, character: int, version: int) -> None:
        await _press_valiant(ctx, card, character, version, "lower")

    @control("saga-reroll", "Valiant reroll")
    async def press_reroll(self, ctx: Context, card: int, character: int, version: int) -> None:
        await _press_valiant(ctx, card, character, version, "reroll")

    @command(
        "Spend Courage on something other than a test. Spending your last point gives no Fear.",
        group=worldsaga,
        menus=[MenuEntry(Place.SHEET, "Spend Courage", "amount reason", offered=options.has_courage)],
    )
    async def spend(
        self,
        action: ActionContext,
        amount: Amount = option("How much Courage to spend."),
        character: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        action.tx.run_rule(action.character(character), spend, amount)

    @command(
        "Regain Courage, remove Fear or calm an ally.",
        group=worldsaga,
        menus=[
            options.recovery_entry(Place.CHARACTERS, "restore", "amount who reason"),
            options.recovery_entry(Place.CHARACTERS, "calm-ally", "who"),
            options.recovery_entry(Place.CHARACTERS, "comfort-fears", "who amount reason"),
            options.recovery_entry(Place.CHARACTERS, "assess-conviction", "who amount rolled"),
            options.recovery_entry(Place.SHEET, "calm-ally", "who"),
            options.recovery_entry(Place.SHEET, "assess-conviction", "amount rolled"),
            options.recovery_entry(Place.SHEET, "comfort-fears", "who amount"),
            options.recovery_entry(Place.SHEET, "share-spirit", "who amount rolled"),
        ],
    )
    async def recover(
        self,
        ctx: Context,
        action_: Recovery = option("How they recover.", choices=options.RECOVERY_CHOICES),
        amount: str | None = option(
            "The amount from your rulebook, as a number or dice. Leave empty for the house rule."
        ),
        who: str | None = option(
            "Names, with commas between. Leave empty for your own character (a GM: for everyone).",
            autocomplete=options.helpable,
        ),
        reason: Reason | None = None,
        rolled: str | None = None,
    ) -> None:
        async with ctx.transaction(gm=action_ == "restore", reason=reason) as action:
            if amount is not None or action_ == "calm-ally":
                action.require_manual_dice()
            helped = action.who(who, allies=True)
            formula = None if amount is None else parse_amount(amount)
            with action.manual_dice(rolled, helped[0]):
                actions.recover(action.tx, helped, action_, action.viewer, formula)

    @control("saga-calm", "Calm Ally")
    async def press_calm(self, ctx: Context, card: int, character: int) -> None:
        async with ctx.transaction(card=card) as action:
            # The button is for allies too, so only a deleted character is left for `clicked` to refuse.
            calmed = action.campaign.characters.get(character) or action.clicked(character)
            action.require_manual_dice()
            actions.calm_ally(action.tx, calmed, action.viewer)

    @command(
        "GM: replace the Trauma that a character has just rolled with one of your choice.",
        group=worldsaga,
        gm=True,
        menus=[
            MenuEntry(Place.CHARACTERS, "Choose another Trauma", "character trauma", offered=options.has_active_trauma)
        ],
    )
    async def choose(
        self,
        action: ActionContext,
        character: str = option("Who gained it."),
        trauma: str = option("The Trauma that they gain instead.", choices=options.TRAUMA_CHOICES),
    ) -> None:
        await choose_row(action, character, is_new_trauma, partial(choose_trauma, trauma=Trauma(trauma)))

    @command(
        "Record a Treat Trauma roll that you made by the rulebook. A success suppresses the Trauma.",
        group=worldsaga,
        menus=[
            MenuEntry(Place.CHARACTERS, "Treat Trauma", "character trauma failed", offered=options.has_active_trauma),
            MenuEntry(
                Place.SHEET,
                "Treat Trauma",
                "trauma failed",
                offered=options.has_active_trauma,
                choices={"trauma": options.active_traumas},
            ),
        ],
    )
    async def treat(
        self,
        action: ActionContext,
        trauma: str = option("Which Trauma is treated.", choices=options.TRAUMA_CHOICES),
        failed: bool = option("The treatment failed, so the Trauma stays active.", default=False),
        character: str | None = None,
    ) -> None:
        action.require_manual_dice()
        action.tx.run_rule(action.character(character), courage.treat, Trauma(trauma), failed=failed)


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
