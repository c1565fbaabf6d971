"""Nerve's words and commands."""

from discord import app_commands
from discord.app_commands import Range

from cogs.kit.commands import Name, Person, Reason, command
from cogs.kit.game_cog import GameCog
from cogs.kit.text import FAIL, PASS, pool
from cogs.kit.voice import Game, Guide, Heading, Line, Voice
from tests.nerve.rules import Faced, Frightened, Nerve, NerveTest, Stats, Steadied, edit

OPTIONS = {
    "name": "The character's name.",
    "nerve": "From 1 to 5.",
    "frights": "GM: their Frights.",
    "penalty": "How frightening it is.",
}


class NerveVoice(Voice):
    colour = 0x336699

    def tell(self, event):
        match event:
            case Faced(face=face, needed=needed):
                verb, mark = ("holds", PASS) if face <= needed else ("fails", FAIL)
                return Line(f"{verb}: {face}, needed {needed}", verb, mark)
            case Frightened(frights=frights):
                return Line(f"+1 Fright {pool(frights, 3)}", f"{frights}/3")
            case Steadied(frights=frights):
                return Line("remains broken." if frights else "is steady again.")

    def heading(self, tests):
        return Heading("Nerve test", "Roll a d6 at or under your Nerve.")

    def needs(self, sheet, around, test):
        return f"needs {sheet.stats.nerve - test.penalty}"

    def status(self, sheet, around):
        return pool(sheet.frights, 3)

    def sheet(self, sheet, around, reader):
        return [f"**Nerve** {sheet.stats.nerve}", f"**Frights** {pool(sheet.frights, 3)}"]


GUIDE = Guide(
    summary="Three Frights break you.",
    for_gms="- /nerve call asks for a test.",
    for_players="Start a test with /nerve check and a `penalty`.",
    topics={"Frights": "A failed test gives one. They clear when the scene ends."},
    sample_party=({"name": "Wren", "nerve": 4}, {"name": "Moss", "nerve": 3}),
    tour=("As the GM: /nerve call.",),
)


class NerveCog(GameCog):
    game = Game(Nerve(), NerveVoice(), GUIDE)
    nerve = app_commands.Group(name="nerve", description="A tiny game of fright.")

    @command("Make a character.", group=nerve, options=OPTIONS)
    async def create(self, visit, name: Name, nerve: Range[int, 1, 5], player: Person | None = None):
        await self.create_character(visit, name, Stats(nerve), player)

    @command("Change a value.", group=nerve, options=OPTIONS)
    async def edit(
        self,
        visit,
        character: str | None = None,
        nerve: Range[int, 1, 5] | None = None,
        frights: Range[int, 0, 3] | None = None,
    ):
        await self.edit_character(visit, character, edit, {"nerve": nerve}, {"frights": frights})

    @command("Roll what you owe, or a new test.", group=nerve, options=OPTIONS)
    async def check(
        self,
        visit,
        penalty: Range[int, 0, 5] | None = None,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ):
        new = None if penalty is None else NerveTest(penalty)
        await self.check_character(visit, character, new=new, reason=reason, rolled=rolled, secret=secret)

    @command("GM: call for a test.", group=nerve, options=OPTIONS)
    async def call(
        self,
        visit,
        penalty: Range[int, 0, 5] = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ):
        await self.call_for(visit, NerveTest(penalty), who, reason, secret)
