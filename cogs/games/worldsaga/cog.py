"""/worldsaga."""

from typing import cast, get_args

from discord import app_commands
from msgspec.structs import replace

from cogs.games.worldsaga import actions
from cogs.games.worldsaga.guide import GUIDE
from cogs.games.worldsaga.options import ADJUSTMENTS, EDITS, RECOVERIES, STATS, TRAUMA_CHOICES, helpable
from cogs.games.worldsaga.rights import require_an_ally, require_free_to_act
from cogs.games.worldsaga.terms import STATE_NAMES
from cogs.games.worldsaga.valiant import dare
from cogs.games.worldsaga.voice import WorldSagaVoice
from cogs.kit.act import Act
from cogs.kit.commands import Amount, Count, Name, Person, Reason, command, control
from cogs.kit.game_cog import GameCog
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from rules import calls, limits
from rules.campaign import Character
from rules.games.worldsaga import WorldSaga, edits, recovery, rolls
from rules.games.worldsaga.courage import spend
from rules.games.worldsaga.sheet import OrdinaryTest, Stats
from rules.games.worldsaga.tables import Outcome, Recovery, Trauma
from rules.names import find_all
from rules.refusal import Refusal
from rules.table import Rule

Resolve = app_commands.Range[int, 1, 99]
Score = app_commands.Range[int, -99, 99]
Few = app_commands.Range[int, 0, 20]


class WorldSagaCog(GameCog):
    game = Game(WorldSaga(), WorldSagaVoice(), GUIDE)
    worldsaga = app_commands.Group(name="worldsaga", description="World Saga: Courage, Fear and Trauma.")

    @command("Make a character, at full Courage.", group=worldsaga, options={"name": "The character's name.", **STATS})
    async def create(
        self,
        visit: Visit,
        name: Name,
        resolve: Resolve,
        courage: Count,
        cor: Score | None = None,
        int_: Score | None = None,
        wil: Score | None = None,
        cha: Score | None = None,
        per: Score | None = None,
        emp: Score | None = None,
        player: Person | None = None,
    ) -> None:
        await self.create_character(visit, name, Stats(resolve, courage, cor, int_, wil, cha, per, emp), player)

    @command(
        "Change a value, without setting off its consequences.",
        group=worldsaga,
        choices={"state": STATE_NAMES, "add_trauma": TRAUMA_CHOICES, "remove_trauma": TRAUMA_CHOICES},
        options=EDITS,
    )
    async def edit(
        self,
        visit: Visit,
        character: str | None = None,
        resolve: Resolve | None = None,
        courage: Count | None = None,
        current: Count | None = None,
        fear: Count | None = None,
        state: str | None = None,
        add_trauma: str | None = None,
        remove_trauma: str | None = None,
        lost: bool | None = None,
        cor: Score | None = None,
        int_: Score | None = None,
        wil: Score | None = None,
        cha: Score | None = None,
        per: Score | None = None,
        emp: Score | None = None,
    ) -> None:
        stats = dict(zip(Stats.__struct_fields__, (resolve, courage, cor, int_, wil, cha, per, emp), strict=True))
        others = {"courage": current, "fear": fear, "state": state, "lost": lost}
        traumas = {"add": add_trauma, "remove": remove_trauma}
        await self.edit_character(visit, character, edits.edit, stats, others | traumas)

    @command(
        "Deal Spiritual damage. At 0 Courage it gives a Fear, which must be confronted.",
        group=worldsaga,
        options={"amount": "A number or dice, such as 3 or 2d6+1. Dice are rolled once for all."},
    )
    async def damage(
        self, visit: Visit, amount: str, who: str | None = None, reason: Reason | None = None, rolled: str | None = None
    ) -> None:
        async with visit.act(reason=reason) as act:
            actions.strike(act, act.who(who), actions.parse_amount(amount), rolled)

    @command(
        "Roll the test that you owe: Confront Fear, Losing Control, Suppress Trauma or Resolve.",
        group=worldsaga,
        choices={"result": {outcome: outcome.capitalize() for outcome in get_args(Outcome)}},
        options={**ADJUSTMENTS, "result": "The outcome, if you rolled it by your own book. Its consequences follow."},
    )
    async def check(
        self,
        visit: Visit,
        banes: Few = 0,
        boons: Few = 0,
        result: str | None = None,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        await self.check_character(
            visit,
            character,
            new=None,
            adjust=lambda owed: replace(
                owed,
                banes=min(limits.NUMBER, owed.banes + banes),
                boons=min(limits.NUMBER, owed.boons + boons),
                result=result,
            ),
            from_book=result is not None,
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    @command("GM: call for a plain Resolve test.", group=worldsaga, options=ADJUSTMENTS)
    async def call(
        self,
        visit: Visit,
        banes: Few = 0,
        boons: Few = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        async with visit.act(gm=True, reason=reason, secret=secret) as act:
            actions.call_resolve(act, act.who(who), OrdinaryTest(banes=banes, boons=boons))

    @command(
        "Roll any ordinary test, with the Frightened Bane applied.",
        group=worldsaga,
        options={**ADJUSTMENTS, "target": "The Skill or other number to roll at or under. Resolve, if left out."},
    )
    async def test(
        self,
        visit: Visit,
        target: Count | None = None,
        banes: Few = 0,
        boons: Few = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        def attempt(act: Act, tested: Character) -> None:
            require_free_to_act(act, tested)
            calls.roll_new(act.table, tested, OrdinaryTest(target=target, banes=banes, boons=boons))

        await self.check_character(visit, character, new=attempt, reason=reason, rolled=rolled, secret=secret)

    @command(
        "Spend Courage to change the test that you have just rolled.",
        group=worldsaga,
        choices={"action": {"lower": "Lower the die until it passes", "reroll": "Reroll the die"}},
        options={"action": "How to change it.", "courage": "The most to spend. Only what it takes is spent."},
    )
    async def valiant(
        self,
        visit: Visit,
        action: str,
        courage: Amount | None = None,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with visit.act() as act:
            rule = rolls.lower if action == "lower" else rolls.reroll
            await dare(act, act.character(character), rule, courage, rolled)

    @control("saga-lower", "Valiant pass")
    async def press_lower(self, visit: Visit, card: int, character: int, version: int) -> None:
        await _dare_by_button(visit, card, character, version, rolls.lower)

    @control("saga-reroll", "Valiant reroll")
    async def press_reroll(self, visit: Visit, card: int, character: int, version: int) -> None:
        await _dare_by_button(visit, card, character, version, rolls.reroll)

    @command(
        "Spend Courage on anything else. Reaching 0 gives no Fear.", group=worldsaga, options={"amount": "How much."}
    )
    async def spend(
        self, visit: Visit, amount: Amount, character: str | None = None, reason: Reason | None = None
    ) -> None:
        async with visit.act(reason=reason) as act:
            act.table.play(act.character(character), spend, amount)

    @command(
        "Regain Courage, remove Fear or calm an ally.",
        group=worldsaga,
        choices={"action": RECOVERIES},
        suggest={"who": helpable},
        options={
            "action": "What is done.",
            "amount": "What your book gives, as a number or dice. A house rule decides, if left out.",
            "who": "Who recovers, with commas between. Your own character (for a GM, the scene), if left out.",
        },
    )
    async def recover(
        self, visit: Visit, action: str, amount: str | None = None, who: str | None = None, rolled: str | None = None
    ) -> None:
        async with visit.act() as act:
            if amount is not None:
                act.require_table_dice()
            helped = act.who(None) if who is None else find_all(act.campaign.characters.values(), who, "character")
            formula = None if amount is None else actions.parse_amount(amount)
            with act.rolled(rolled, helped[0]):
                actions.give(act, helped, cast(Recovery, action), formula)

    @control("saga-calm", "Calm Ally")
    async def press_calm(self, visit: Visit, card: int, character: int) -> None:
        async with visit.act(card=card) as act:
            # The button is for allies too, so only a deleted character is left for `clicked` to refuse.
            calmed = act.campaign.characters.get(character) or act.clicked(character)
            require_an_ally(act, calmed)
            actions.give(act, [calmed], "calm-ally")

    @command(
        "Record a Treat Trauma action, rolled by your book. It suppresses the Trauma unless it failed.",
        group=worldsaga,
        choices={"trauma": TRAUMA_CHOICES},
        options={"trauma": "Which Trauma is treated.", "failed": "The treatment failed, so the Trauma stays active."},
    )
    async def treat(self, visit: Visit, trauma: str, failed: bool = False, character: str | None = None) -> None:
        async with visit.act() as act:
            act.require_table_dice()
            act.table.play(act.character(character), recovery.treat, Trauma(trauma), failed=failed)


async def _dare_by_button(visit: Visit, card: int, character: int, version: int, rule: Rule[[int | None]]) -> None:
    async with visit.act(card=card) as act:
        daring = act.clicked(character)
        if daring.version != version:
            raise Refusal("That card is outdated: something has happened to {} since that test.", daring.name)
        await dare(act, daring, rule)
