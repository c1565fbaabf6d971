"""/zamani."""

from typing import cast, get_args

from discord import app_commands
from msgspec.structs import replace

from cogs.core.game_cog import GameCog
from cogs.core.request.action_context import ActionContext
from cogs.core.request.context import Context
from cogs.core.request.decorators import Changes, command, control
from cogs.core.request.options import Modifier, Name, Reason, User
from cogs.core.ui.renderer import Game
from cogs.games.zamani import options
from cogs.games.zamani.help import HELP
from cogs.games.zamani.renderer import ZamaniRenderer, can_mark
from cogs.games.zamani.terms import NAMES, TRAITS
from rules.games.zamani import edits, fear, presence, traits
from rules.games.zamani.ruleset import Zamani
from rules.games.zamani.sheet import HIGHEST, FearRoll, Kind, Result, Stats, Trait, TraitKind, ZamaniTest
from rules.model.campaign import Character
from rules.parsing.durations import parse_duration
from rules.parsing.names import parse_name
from rules.refusal import Refusal

Strength = app_commands.Range[int, 0, HIGHEST]
Duration = app_commands.Range[str, 1, 100]

KINDS = {kind: kind.title() for kind in get_args(Kind)}
RESULTS = {"resisted": "Resisted", **{level: f"{level}: {name}" for level, name in NAMES.items()}}
RECOVERIES = {"recovered": "Recovered from shock", "not recovered": "Not recovered from shock"}
SOURCE = {
    "kind": "A creature, if it is new and has no duration. Spells and phobias never harden anyone.",
    "strength": "How frightening it is, on the scale of Spirit. 5, if it is new.",
    "like": "What counts as similar, for Hardened Reaction and Phobia, such as: undead. Its name, if new.",
    "duration": "How long a spell lasts, such as 5 rounds or 10m. Until it is dismissed, if left out.",
    "result": "The result from your own book, in place of the bot's roll and its house rule.",
    "modifier": "A bonus to the attribute for this roll or, if negative, a penalty.",
}
SUGGEST = {"source": options.sources, "like": options.likenesses}


class ZamaniCog(GameCog):
    game = Game(Zamani(), ZamaniRenderer(), HELP)
    zamani = app_commands.Group(name="zamani", description="Zamani: characters, sources of fear and their effects.")

    @command("Make a character.", group=zamani, describe={"name": "The character's name."})
    async def create(self, ctx: Context, name: Name, stats: Stats, player: User | None = None) -> None:
        await self.create_character(ctx, name, stats, player)

    @command(
        "Change a value, without setting off its consequences.",
        group=zamani,
        autocomplete={"forget": options.on_sheets},
        describe={
            "shock": "GM: whether they are in the shock of C!.",
            "forget": "GM: a source whose effect, hour or immunity is wiped from their sheet.",
        },
    )
    async def edit(
        self,
        ctx: Context,
        *,
        character: str | None = None,
        stats: Changes[Stats],
        shock: bool | None = None,
        forget: Name | None = None,
    ) -> None:
        await self.edit_character(ctx, character, edits.edit, stats, {"shock": shock, "forget": forget})

    @command(
        "Give a character a lasting trait. A GM can also remove one.",
        group=zamani,
        choices={
            "trait": {**TRAITS, "special": "Special trait: any other that changes Spirit", "nightmares": "Nightmares"}
        },
        autocomplete=SUGGEST,
        describe={
            "trait": "Which trait.",
            "like": "What it is about, such as: spiders. A special trait without this counts against every fear.",
            "modifier": "For a special trait: what it adds to Spirit or, if negative, takes off.",
            "remove": "GM: take the trait away.",
        },
    )
    async def trait(
        self,
        ctx: Context,
        trait: str,
        like: Name | None = None,
        modifier: Modifier = 0,
        remove: bool = False,
        character: str | None = None,
    ) -> None:
        async with ctx.transaction(gm=remove) as action:
            holder = action.character(character)
            if not remove and bool(modifier) != (trait == "special"):
                raise Refusal("A special trait needs a `modifier`, and no other trait takes one.")
            if trait == "nightmares":
                action.tx.force_rule(holder, edits.set_nightmares, not remove)
            elif like is None and trait != "special":
                raise Refusal("Say what the trait is about with `like`, such as `spiders`.")
            else:
                written = Trait(cast(TraitKind, trait), "" if like is None else parse_name(like), modifier)
                action.tx.force_rule(holder, traits.remove if remove else traits.add, written)

    @command(
        "Roll what you owe or, with a source, face a new fear.",
        group=zamani,
        choices={"kind": KINDS, "result": RESULTS | RECOVERIES},
        autocomplete=SUGGEST,
        describe={"source": "What frightens them. Leave this out to roll what is owed.", **SOURCE},
    )
    async def check(
        self,
        ctx: Context,
        source: Name | None = None,
        kind: str | None = None,
        strength: Strength | None = None,
        like: Name | None = None,
        duration: Duration | None = None,
        result: str | None = None,
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        if source is None and (kind, strength, like, duration) != (None,) * 4:
            raise Refusal("Name the `source` that those options describe, or leave them out to roll what is owed.")

        def face(action: ActionContext, tested: Character) -> None:
            summons = _summons(source or "", kind, strength, like, duration, modifier, result)
            presence.check(action.tx, tested, summons, gm=action.gm)

        await self.check_character(
            ctx,
            character,
            new=None if source is None else face,
            adjust=lambda owed: _adjusted(owed, modifier, result),
            from_book=result is not None,
            reason=reason,
            rolled=rolled,
            secret=secret,
        )

    @command(
        "GM: bring a source of fear into the scene, and call for the roll against it.",
        group=zamani,
        choices={"kind": KINDS, "result": RESULTS},
        autocomplete=SUGGEST,
        describe={"source": "What frightens them. One met before keeps its kind, strength and likeness.", **SOURCE},
    )
    async def call(
        self,
        ctx: Context,
        source: Name,
        kind: str | None = None,
        strength: Strength | None = None,
        like: Name | None = None,
        duration: Duration | None = None,
        result: str | None = None,
        modifier: Modifier = 0,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        async with ctx.transaction(gm=True, reason=reason, secret=secret) as action:
            summons = _summons(source, kind, strength, like, duration, modifier, result)
            presence.call(action.tx, action.scene(), summons, action.who(who), everyone=who is None)

    @command(
        "GM: a source of fear leaves the scene, or its spell ends.",
        group=zamani,
        autocomplete={"source": options.present},
        describe={
            "source": "Which source.",
            "who": "Only these get away, and it stays for the others. Commas between.",
        },
    )
    async def dismiss(self, ctx: Context, source: Name, who: str | None = None) -> None:
        async with ctx.transaction(gm=True) as action:
            presence.dismiss(action.tx, action.scene(), source, None if who is None else action.who(who))

    @command(
        "Say that a panicking character cannot flee, or that they can again.",
        group=zamani,
        describe={"cornered": "Whether they have no way out. The opposite of now, if left out."},
    )
    async def cornered(self, ctx: Context, character: str | None = None, cornered: bool | None = None) -> None:
        async with ctx.transaction() as action:
            marked = action.character(character)
            action.tx.run_rule(marked, fear.corner, not marked.sheet.cornered if cornered is None else cornered)

    @control("zamani-cornered", "Cornered")
    async def cornered_by_button(self, ctx: Context, card: int, character: int, cornered: int) -> None:
        async with ctx.transaction(card=card) as action:
            marked = action.clicked(character)
            if not can_mark(marked, cornered=bool(cornered)):
                raise Refusal("That card is outdated. /sheet shows how {} stands now.", marked.name)
            action.tx.run_rule(marked, fear.corner, bool(cornered))


def _summons(
    source: str,
    kind: str | None,
    strength: int | None,
    like: str | None,
    duration: str | None,
    modifier: int,
    result: str | None,
) -> presence.Summons:
    rounds = None if duration is None else parse_duration(duration)
    return presence.Summons(source, cast(Kind | None, kind), strength, like, rounds, modifier, _fear_result(result))


def _fear_result(result: str | None) -> Result | None:
    if result in RECOVERIES:
        raise Refusal("This is a fear roll, so its `result` is resisted, L, M, H, X, C or C!.")
    return cast(Result | None, result)


def _adjusted(owed: ZamaniTest, modifier: int, result: str | None) -> ZamaniTest:
    owed = replace(owed, modifier=owed.modifier + modifier)
    if isinstance(owed, FearRoll):
        return replace(owed, result=_fear_result(result))
    if result in RESULTS:
        raise Refusal("A recovery check is owed, so its `result` is recovered or not recovered.")
    return replace(owed, result=None if result is None else result == "recovered")
