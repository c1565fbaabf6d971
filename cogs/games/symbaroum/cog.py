"""/symbaroum."""

from typing import Literal, cast, get_args

from discord import app_commands
from msgspec.structs import replace

from cogs.games.symbaroum.auras import Auras
from cogs.games.symbaroum.guide import GUIDE
from cogs.games.symbaroum.terms import EXAMPLES
from cogs.games.symbaroum.voice import SymbaroumVoice
from cogs.kit.commands import Amount, Count, Modifier, Name, Person, Reason, command
from cogs.kit.game_cog import GameCog
from cogs.kit.text import signed
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from rules import calls
from rules.games.symbaroum import Symbaroum, despair
from rules.games.symbaroum.attributes import ordinary_test
from rules.games.symbaroum.sheet import DespairTest, DismayTest, Stats
from rules.games.symbaroum.tables import DEGREES, Attribute, Degree, Kind
from rules.names import shorten

Score = app_commands.Range[int, 1, 25]
ATTRIBUTES = {name: name.title() for name in get_args(Attribute)}
DEGREE_CHOICES = {
    "degree": {name: shorten(f"{name.title()} ({signed(n)}): {EXAMPLES[name]}", 100) for name, n in DEGREES.items()}
}
STATS = {
    **{name: f"{title}, from 1 to 25." for name, title in ATTRIBUTES.items()},
    "leader": "Whether they have Leader, and so may meet Dismay with Persuasive.",
    "steadfast": "Whether they have Steadfast, and so get a second try against Despair and Dismay.",
}
Lingering = Literal["conditions", "reactions", "dread", "trauma"]
CLEARS: dict[Lingering | None, dict[str, object]] = {
    "conditions": {"conditions": ()},
    "reactions": {"reactions": ()},
    "dread": {"dread": 0},
    "trauma": {"conditions": (), "reactions": (), "traumatised": False},
}


class SymbaroumCog(GameCog):
    game = Game(Symbaroum(), SymbaroumVoice(), GUIDE)
    symbaroum = app_commands.Group(name="symbaroum", description="Symbaroum: characters, Despair and ordinary tests.")
    groups = (Auras,)

    @command(
        "Make a character. Attributes that are left out are 10.",
        group=symbaroum,
        options={"name": "The character's name.", **STATS},
    )
    async def create(
        self,
        visit: Visit,
        name: Name,
        resolute: Score,
        cunning: Score,
        accurate: Score = 10,
        discreet: Score = 10,
        persuasive: Score = 10,
        quick: Score = 10,
        strong: Score = 10,
        vigilant: Score = 10,
        leader: bool = False,
        steadfast: bool = False,
        player: Person | None = None,
    ) -> None:
        stats = Stats(resolute, cunning, accurate, discreet, persuasive, quick, strong, vigilant, leader, steadfast)
        await self.create_character(visit, name, stats, player)

    @command(
        "Change a value, without setting off its consequences.",
        group=symbaroum,
        options={
            **STATS,
            "temporary": "GM: their temporary Despair.",
            "permanent": "GM: their permanent Despair.",
            "lost": "GM: whether they are lost to Complete Despair.",
            "clear": "GM: what to take off the sheet. Clearing trauma lets it strike again in this scene.",
        },
    )
    async def edit(
        self,
        visit: Visit,
        character: str | None = None,
        resolute: Score | None = None,
        cunning: Score | None = None,
        accurate: Score | None = None,
        discreet: Score | None = None,
        persuasive: Score | None = None,
        quick: Score | None = None,
        strong: Score | None = None,
        vigilant: Score | None = None,
        leader: bool | None = None,
        steadfast: bool | None = None,
        temporary: Count | None = None,
        permanent: Count | None = None,
        lost: bool | None = None,
        clear: Lingering | None = None,
    ) -> None:
        values = (
            resolute,
            cunning,
            accurate,
            discreet,
            persuasive,
            quick,
            strong,
            vigilant,
            leader,
            steadfast,
        )
        stats = dict(zip(Stats.__struct_fields__, values, strict=True))
        pools = {"temporary": temporary, "permanent": permanent, "lost": lost, **CLEARS.get(clear, {})}
        await self.edit_character(visit, character, despair.edit, stats, pools)

    @command(
        "Roll the test that you owe or, with a degree, a new Despair test.",
        group=symbaroum,
        choices=DEGREE_CHOICES,
        options={"degree": "How bad it is. Leave this out to roll a test that is owed."},
    )
    async def check(
        self,
        visit: Visit,
        degree: str | None = None,
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        await self.check_character(
            visit,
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
        options={"degree": "How bad it is."},
    )
    async def call(
        self,
        visit: Visit,
        degree: str,
        modifier: Modifier = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        await self.call_for(visit, DespairTest(cast(Degree, degree), modifier), who, reason, secret)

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
        options={
            "attribute": "What is tested.",
            "kind": "Active, if left out. Only active tests take the dread die.",
        },
    )
    async def test(
        self,
        visit: Visit,
        attribute: str,
        modifier: Modifier = 0,
        kind: str = "active",
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        async with visit.act() as act:
            table, tested = act.table, act.character(character)
            table.require_in_play(tested)
            # The faces typed are for the test that was asked for, so the bot rolls an owed Dismay test itself.
            calls.roll_first(table, [tested], lambda owed: isinstance(owed.test, DismayTest))
            if not table.now(tested).sheet.lost:
                with act.rolled(rolled, tested):
                    table.play(tested, ordinary_test, cast(Attribute, attribute), modifier, cast(Kind, kind))

    @command(
        "GM: inflict Despair, with all that follows from it.",
        group=symbaroum,
        options={"amount": "How much.", "permanent": "Make it permanent. It is temporary, if left out."},
    )
    async def despair(self, visit: Visit, amount: Amount, permanent: bool = False, who: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            for character in act.who(who):
                act.table.play(character, despair.gain, amount, permanent=permanent)
