"""/symbaroum."""

from typing import Literal, cast, get_args

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command
from cogs.core.request.options import Amount, Count, Modifier, Name, Reason, User
from cogs.core.ui.markdown import signed
from cogs.core.ui.renderer import Game
from cogs.games.symbaroum.auras import Auras
from cogs.games.symbaroum.help import HELP
from cogs.games.symbaroum.renderer import SymbaroumRenderer
from cogs.games.symbaroum.terms import EXAMPLES
from rules.actions import calls
from rules.games.symbaroum import despair
from rules.games.symbaroum.attributes import ordinary_test
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import DespairTest, DismayTest, Stats
from rules.games.symbaroum.tables import DEGREES, Attribute, Degree, Kind
from rules.parsing.names import truncate

ATTRIBUTES = {name: name.title() for name in get_args(Attribute)}
DEGREE_CHOICES = {
    "degree": {name: truncate(f"{name.title()} ({signed(n)}): {EXAMPLES[name]}", 100) for name, n in DEGREES.items()}
}
Lingering = Literal["conditions", "reactions", "dread", "trauma"]
CLEARS: dict[Lingering | None, dict[str, object]] = {
    "conditions": {"conditions": ()},
    "reactions": {"reactions": ()},
    "dread": {"dread": 0},
    "trauma": {"conditions": (), "reactions": (), "traumatised": False},
}


class SymbaroumCog(GameCog):
    game = Game(Symbaroum(), SymbaroumRenderer(), HELP)
    symbaroum = app_commands.Group(name="symbaroum", description="Symbaroum: characters, Despair and ordinary tests.")
    groups = (Auras,)

    @command(
        "Make a character. Attributes that are left out are 10.",
        group=symbaroum,
        describe={"name": "The character's name."},
    )
    async def create(self, ctx: Context, name: Name, stats: Stats, player: User | None = None) -> None:
        await self.create_character(ctx, name, stats, player)

    @command(
        "Change a value, without setting off its consequences.",
        group=symbaroum,
        describe={
            "temporary": "GM: their temporary Despair.",
            "permanent": "GM: their permanent Despair.",
            "lost": "GM: whether they are lost to Complete Despair.",
            "clear": "GM: what to take off the sheet. Clearing trauma lets it strike again in this scene.",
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
        clear: Lingering | None = None,
    ) -> None:
        pools = {"temporary": temporary, "permanent": permanent, "lost": lost, **CLEARS.get(clear, {})}
        await self.edit_character(ctx, character, despair.edit, stats, pools)

    @command(
        "Roll the test that you owe or, with a degree, a new Despair test.",
        group=symbaroum,
        choices=DEGREE_CHOICES,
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
        choices=DEGREE_CHOICES,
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
        choices={
            "attribute": ATTRIBUTES,
            "kind": {
                "active": "Active: an attack or other action",
                "defense": "Defense",
                "resist": "Resistance",
            },
        },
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
            tx, tested = action.tx, action.character(character)
            tx.require_in_play(tested)
            # The faces typed are for the test that was asked for, so the bot rolls an owed Dismay test itself.
            calls.roll_first(tx, [tested], lambda owed: isinstance(owed.check, DismayTest))
            if not tx.current(tested).sheet.lost:
                with action.manual_dice(rolled, tested):
                    tx.run_rule(tested, ordinary_test, cast(Attribute, attribute), modifier, cast(Kind, kind))

    @command(
        "GM: inflict Despair, with all that follows from it.",
        group=symbaroum,
        describe={"amount": "How much.", "permanent": "Make it permanent. It is temporary, if left out."},
    )
    async def despair(self, ctx: Context, amount: Amount, permanent: bool = False, who: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            for character in action.who(who):
                action.tx.run_rule(character, despair.gain, amount, permanent=permanent)
