"""Nerve's words and commands."""

from discord import app_commands
from discord.app_commands import Range

from cogs.core.game_cog import GameCog, edit_character, prepare_threat, roll_check
from cogs.core.request.context import ActionContext
from cogs.core.request.decorators import Changes, command
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import Name, Reason, User, option
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import FAIL, PASS, bar
from cogs.core.ui.renderer import LOSS_COLOUR, Game, GameHelp, Heading, Highlight, Line, Renderer
from rules.actions import calls
from rules.actions.bestiary import CommonOptions
from tests.support.nerve.rules import Faced, Frightened, Nerve, NerveTest, Stats, Steadied, ThreatOptions

TERMS = {
    "nerve": N_("Nerve"),
    "frights": N_("Frights"),
    "penalty": N_("Penalty"),
    "holds": N_("holds"),
    "fails": N_("fails"),
    "lost": N_("broken"),
}
HOLDS = N_("{name} holds · {face}, needed {needed} or less")
FAILS = N_("{name} fails · {face}, needed {needed} or less")
BROKEN = Highlight(N_("Broken"), LOSS_COLOUR)


class NerveRenderer(Renderer):
    colour = 0x336699
    terms = TERMS

    def topics(self):
        return {_("Frights"): _("A failed test gives one. They clear when the scene ends.")}

    def render_events(self, events, name):
        for event in events:
            match event:
                case Faced(face=face, needed=needed):
                    text = HOLDS if face <= needed else FAILS
                    yield Line(_(text, name=name, face=face, needed=needed), mark=PASS if face <= needed else FAIL)
                case Frightened(frights=3):
                    yield Line(_("{name} breaks, and is out of play.", name=name), highlight=BROKEN)
                case Frightened(frights=frights):
                    yield Line(_("+1 Fright, {frights}/3", frights=frights), why=_("A failed test gives a Fright."))
                case Steadied(frights=frights):
                    yield Line(_("remains broken") if frights else _("steady again"))

    def heading(self, checks):
        return Heading(_("Nerve test"), _("Roll a d6: your number or less holds."))

    def needs(self, sheet, context, check):
        return _("needs {needed} or less", needed=sheet.stats.nerve - check.penalty)

    def status(self, sheet, context):
        return _("Frights {bar}", bar=bar(sheet.frights, 3))

    def sheet(self, sheet, context, reader):
        return [self.status(sheet, context), _("Nerve {nerve}", nerve=sheet.stats.nerve)]

    def term(self, key):
        name, _colon, number = key.partition(":")
        return _("Penalty {number}", number=number) if name == "penalty" and number else super().term(key)


HELP = GameHelp(
    summary=N_("Three Frights break you."),
    for_gms=N_("- /gm calls for a test.\n- /frighten unleashes what you stored with /nerve prepare."),
    for_players=N_("Press **Roll** when a test is called. /sheet has all that you can do."),
    sample_party=({"name": "Wren", "nerve": 4}, {"name": "Moss", "nerve": 3}),
    sample_threats=({"name": "Scarecrow", "penalty": 1, "read_aloud": N_("It was facing the other way before.")},),
    tour=(N_("As the GM: /frighten."),),
)


class NerveCog(GameCog):
    game = Game(Nerve(), NerveRenderer(), HELP)
    nerve = app_commands.Group(name="nerve", description="A tiny game of fright.")

    @command("Make a character.", group=nerve)
    async def create(
        self, ctx, *, name: Name = option("The character's name."), stats: Stats, player: User | None = None
    ):
        await self.create_character(ctx, name, stats, player)

    @command("Change a value.", group=nerve)
    async def edit(
        self,
        action: ActionContext,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        frights: Range[int, 0, 3] | None = option("GM: their Frights."),
    ):
        edit_character(action, character, stats, {"frights": frights})

    @command(
        "Roll what you owe, or a new test.",
        group=nerve,
        menus=[MenuEntry(Place.SHEET, "Test your Nerve", "penalty reason rolled")],
    )
    async def check(
        self,
        action: ActionContext,
        penalty: Range[int, 0, 5] | None = option("How frightening it is."),
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ):
        new = None if penalty is None else NerveTest(penalty)
        await roll_check(action, character, rolled, new)

    @command(
        "GM: call for a test.",
        group=nerve,
        gm=True,
        menus=[MenuEntry(Place.FRIGHTEN, "Call a Nerve test", "penalty who reason secret")],
    )
    async def call(
        self,
        action: ActionContext,
        penalty: Range[int, 0, 5] = option("How frightening it is.", default=0),
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
        blind: bool = False,
    ):
        calls.call(action.tx, action.who(who), NerveTest(penalty))

    @command("GM: store a threat in the bestiary.", group=nerve, gm=True)
    async def prepare(
        self,
        action: ActionContext,
        *,
        name: Name = option("What it is called."),
        threat: Changes[ThreatOptions],
        common: Changes[CommonOptions],
    ):
        prepare_threat(action, name, threat | common)

    def unleash(self, action, threat, who):
        calls.call(action.tx, action.who(who), NerveTest(threat.options.penalty))
