"""/zamani."""

from typing import cast, get_args

from discord import app_commands
from msgspec.structs import replace

from cogs.games.zamani import suggestions
from cogs.games.zamani.guide import GUIDE
from cogs.games.zamani.terms import NAMES, TRAITS
from cogs.games.zamani.voice import ZamaniVoice, can_mark
from cogs.kit.act import Act
from cogs.kit.commands import Modifier, Name, Person, Reason, command, control
from cogs.kit.game_cog import GameCog
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from rules.campaign import Character
from rules.durations import parse_duration
from rules.games.zamani import Zamani, edits, fear, presence, traits
from rules.games.zamani.sheet import HIGHEST, FearRoll, Kind, Result, Stats, Trait, TraitKind, ZamaniTest
from rules.names import as_name
from rules.refusal import Refusal

Score = app_commands.Range[int, 1, HIGHEST]
Strength = app_commands.Range[int, 0, HIGHEST]
Duration = app_commands.Range[str, 1, 100]

STATS = {"spirit": "Spirit, which defends against fear.", "fitness": "Fitness, which brings them out of shock."}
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
SUGGEST = {"source": suggestions.sources, "like": suggestions.likenesses}


class ZamaniCog(GameCog):
    game = Game(Zamani(), ZamaniVoice(), GUIDE)
    zamani = app_commands.Group(name="zamani", description="Zamani: characters, sources of fear and their effects.")

    @command("Make a character.", group=zamani, options={"name": "The character's name.", **STATS})
    async def create(
        self, visit: Visit, name: Name, spirit: Score, fitness: Score, player: Person | None = None
    ) -> None:
        await self.create_character(visit, name, Stats(spirit, fitness), player)

    @command(
        "Change a value, without setting off its consequences.",
        group=zamani,
        suggest={"forget": suggestions.on_sheets},
        options={
            **STATS,
            "shock": "GM: whether they are in the shock of C!.",
            "forget": "GM: a source whose effect, hour or immunity is wiped from their sheet.",
        },
    )
    async def edit(
        self,
        visit: Visit,
        character: str | None = None,
        spirit: Score | None = None,
        fitness: Score | None = None,
        shock: bool | None = None,
        forget: Name | None = None,
    ) -> None:
        stats = {"spirit": spirit, "fitness": fitness}
        await self.edit_character(visit, character, edits.edit, stats, {"shock": shock, "forget": forget})

    @command(
        "Give a character a lasting trait. A GM can also remove one.",
        group=zamani,
        choices={
            "trait": {**TRAITS, "special": "Special trait: any other that changes Spirit", "nightmares": "Nightmares"}
        },
        suggest=SUGGEST,
        options={
            "trait": "Which trait.",
            "like": "What it is about, such as: spiders. A special trait without this counts against every fear.",
            "modifier": "For a special trait: what it adds to Spirit or, if negative, takes off.",
            "remove": "GM: take the trait away.",
        },
    )
    async def trait(
        self,
        visit: Visit,
        trait: str,
        like: Name | None = None,
        modifier: Modifier = 0,
        remove: bool = False,
        character: str | None = None,
    ) -> None:
        async with visit.act(gm=remove) as act:
            holder = act.character(character)
            if not remove and bool(modifier) != (trait == "special"):
                raise Refusal("A special trait needs a `modifier`, and no other trait takes one.")
            if trait == "nightmares":
                act.table.apply(holder, edits.set_nightmares, not remove)
            elif like is None and trait != "special":
                raise Refusal("Say what the trait is about with `like`, such as `spiders`.")
            else:
                written = Trait(cast(TraitKind, trait), "" if like is None else as_name(like), modifier)
                act.table.apply(holder, traits.remove if remove else traits.add, written)

    @command(
        "Roll what you owe or, with a source, face a new fear.",
        group=zamani,
        choices={"kind": KINDS, "result": RESULTS | RECOVERIES},
        suggest=SUGGEST,
        options={"source": "What frightens them. Leave this out to roll what is owed.", **SOURCE},
    )
    async def check(
        self,
        visit: Visit,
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

        def face(act: Act, tested: Character) -> None:
            summons = _summons(source or "", kind, strength, like, duration, modifier, result)
            presence.check(act.table, tested, summons, gm=act.gm)

        await self.check_character(
            visit,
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
        suggest=SUGGEST,
        options={"source": "What frightens them. One met before keeps its kind, strength and likeness.", **SOURCE},
    )
    async def call(
        self,
        visit: Visit,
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
        async with visit.act(gm=True, reason=reason, secret=secret) as act:
            summons = _summons(source, kind, strength, like, duration, modifier, result)
            presence.call(act.table, act.scene(), summons, act.who(who), everyone=who is None)

    @command(
        "GM: a source of fear leaves the scene, or its spell ends.",
        group=zamani,
        suggest={"source": suggestions.present},
        options={"source": "Which source.", "who": "Only these get away, and it stays for the others. Commas between."},
    )
    async def dismiss(self, visit: Visit, source: Name, who: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            presence.dismiss(act.table, act.scene(), source, None if who is None else act.who(who))

    @command(
        "Say that a panicking character cannot flee, or that they can again.",
        group=zamani,
        options={"cornered": "Whether they have no way out. The opposite of now, if left out."},
    )
    async def cornered(self, visit: Visit, character: str | None = None, cornered: bool | None = None) -> None:
        async with visit.act() as act:
            marked = act.character(character)
            act.table.play(marked, fear.corner, not marked.sheet.cornered if cornered is None else cornered)

    @control("zamani-cornered", "Cornered")
    async def cornered_by_button(self, visit: Visit, card: int, character: int, cornered: int) -> None:
        async with visit.act(card=card) as act:
            marked = act.clicked(character)
            if not can_mark(marked, cornered=bool(cornered)):
                raise Refusal("That card is outdated. /sheet shows how {} stands now.", marked.name)
            act.table.play(marked, fear.corner, bool(cornered))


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
