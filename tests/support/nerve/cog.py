"""Nerve's words and commands."""

from discord import app_commands
from discord.app_commands import Range

from cogs.core.game_cog import GameCog
from cogs.core.request.decorators import Changes, command
from cogs.core.request.options import Name, Reason, User
from cogs.core.ui.markdown import FAIL, PASS, bar
from cogs.core.ui.renderer import Game, GameHelp, Heading, Line, Renderer
from tests.support.nerve.rules import Faced, Frightened, Nerve, NerveTest, Stats, Steadied, edit

OPTIONS = {
    "name": "The character's name.",
    "frights": "GM: their Frights.",
    "penalty": "How frightening it is.",
}


class NerveRenderer(Renderer):
    colour = 0x336699

    def render_event(self, event):
        match event:
            case Faced(face=face, needed=needed):
                verb, mark = ("holds", PASS) if face <= needed else ("fails", FAIL)
                return Line(f"{verb}: {face}, needed {needed}", verb, mark)
            case Frightened(frights=frights):
                return Line(f"+1 Fright {bar(frights, 3)}", f"{frights}/3")
            case Steadied(frights=frights):
                return Line("remains broken." if frights else "is steady again.")

    def heading(self, tests):
        return Heading("Nerve test", "Roll a d6 at or under your Nerve.")

    def needs(self, sheet, context, test):
        return f"needs {sheet.stats.nerve - test.penalty}"

    def status(self, sheet, context):
        return bar(sheet.frights, 3)

    def sheet(self, sheet, context, reader):
        return [f"**Nerve** {sheet.stats.nerve}", f"**Frights** {bar(sheet.frights, 3)}"]


HELP = GameHelp(
    summary="Three Frights break you.",
    for_gms="- /nerve call asks for a test.",
    for_players="Start a test with /nerve check and a `penalty`.",
    topics={"Frights": "A failed test gives one. They clear when the scene ends."},
    sample_party=({"name": "Wren", "nerve": 4}, {"name": "Moss", "nerve": 3}),
    tour=("As the GM: /nerve call.",),
)


class NerveCog(GameCog):
    game = Game(Nerve(), NerveRenderer(), HELP)
    nerve = app_commands.Group(name="nerve", description="A tiny game of fright.")

    @command("Make a character.", group=nerve, describe=OPTIONS)
    async def create(self, ctx, name: Name, stats: Stats, player: User | None = None):
        await self.create_character(ctx, name, stats, player)

    @command("Change a value.", group=nerve, describe=OPTIONS)
    async def edit(
        self, ctx, *, character: str | None = None, stats: Changes[Stats], frights: Range[int, 0, 3] | None = None
    ):
        await self.edit_character(ctx, character, edit, stats, {"frights": frights})

    @command("Roll what you owe, or a new test.", group=nerve, describe=OPTIONS)
    async def check(
        self,
        ctx,
        penalty: Range[int, 0, 5] | None = None,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ):
        new = None if penalty is None else NerveTest(penalty)
        await self.check_character(ctx, character, new=new, reason=reason, rolled=rolled, secret=secret)

    @command("GM: call for a test.", group=nerve, describe=OPTIONS)
    async def call(
        self,
        ctx,
        penalty: Range[int, 0, 5] = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ):
        await self.call_for(ctx, NerveTest(penalty), who, reason, secret)
