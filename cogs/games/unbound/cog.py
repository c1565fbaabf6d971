"""/unbound: characters, Composure and emotions."""

from typing import cast

from discord import app_commands
from msgspec.structs import replace

from cogs.games.unbound.asking import ask
from cogs.games.unbound.guide import GUIDE
from cogs.games.unbound.insanities import Insanities
from cogs.games.unbound.options import BRIEF, EMOTION_CHOICES, effect_lists, effects, fields, traumas
from cogs.games.unbound.traumas import Traumas
from cogs.games.unbound.voice import UnboundVoice
from cogs.kit.act import Act
from cogs.kit.commands import Amount, Modifier, Name, Person, Reason, command
from cogs.kit.game_cog import GameCog
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from rules import calls
from rules.campaign import Character
from rules.games.unbound import Unbound, composure, edits, emotions
from rules.games.unbound.checks import AnyCheck, ComposureCheck, SuppressCheck, UrgeCheck, is_braved
from rules.games.unbound.sheet import Stats
from rules.games.unbound.tables import Emotion
from rules.names import as_name, find
from rules.refusal import Refusal

Score = app_commands.Range[int, 1, 99]
STATS = {
    **{name: f"The {name.title()} score." for name in ("fellowship", "spirit", "intellect", "thaumaturgy")},
    "mind_save": "The Mind Save bonus on their sheet.",
    "composure_bonus": "Added to Composure.",
    "health_bonus": "Added to Emotional Health.",
}
STAKES = {
    **BRIEF,
    "emotion": "What a failure moves towards.",
    "steps": "How far. 1, if left out.",
    "source": "What causes it, in case that is suppressed.",
    "trauma": "A Trauma that it relates to.",
}
STAKE_SUGGESTIONS = {"against": effect_lists, "trauma": traumas()}
EMOTION = {"emotion": EMOTION_CHOICES}


class UnboundCog(GameCog):
    game = Game(Unbound(), UnboundVoice(), GUIDE)
    unbound = app_commands.Group(name="unbound", description="Unbound: Composure, emotions, Trauma and Insanity.")
    groups = (Traumas, Insanities)

    @command(
        "Make a character. Scores left out are 10.",
        group=unbound,
        options={"name": "The character's name.", **STATS},
    )
    async def create(
        self,
        visit: Visit,
        name: Name,
        fellowship: Score,
        spirit: Score,
        intellect: Score = 10,
        thaumaturgy: Score = 10,
        mind_save: Modifier | None = None,
        composure_bonus: Modifier = 0,
        health_bonus: Modifier = 0,
        player: Person | None = None,
    ) -> None:
        stats = Stats(fellowship, spirit, intellect, thaumaturgy, mind_save, composure_bonus, health_bonus)
        await self.create_character(visit, name, stats, player)

    @command(
        "Change a value, without its consequences.",
        group=unbound,
        suggest={"field": fields(edits.SHEET_FIELDS)},
        options={**BRIEF, **STATS, "field": "GM: Health, flight or an emotion.", "value": "GM: its new value."},
    )
    async def edit(
        self,
        visit: Visit,
        character: str | None = None,
        fellowship: Score | None = None,
        spirit: Score | None = None,
        intellect: Score | None = None,
        thaumaturgy: Score | None = None,
        mind_save: Modifier | None = None,
        composure_bonus: Modifier | None = None,
        health_bonus: Modifier | None = None,
        field: str | None = None,
        value: str | None = None,
    ) -> None:
        values = (fellowship, spirit, intellect, thaumaturgy, mind_save, composure_bonus, health_bonus)
        stats = dict(zip(Stats.__struct_fields__, values, strict=True))
        await self.edit_character(visit, character, edits.edit, stats, {"field": field, "value": value})

    @command(
        "Roll the check that you owe or, with a DC, a new Composure check.",
        group=unbound,
        choices=EMOTION,
        suggest=STAKE_SUGGESTIONS,
        options={**STAKES, "dc": "The total to reach. Leave it out to roll what is owed."},
    )
    async def check(
        self,
        visit: Visit,
        dc: Amount | None = None,
        emotion: str | None = None,
        steps: Amount | None = None,
        modifier: Modifier = 0,
        against: str | None = None,
        source: Name | None = None,
        trauma: str | None = None,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        if dc is None and (emotion or steps or source or trauma):
            raise Refusal("A new check needs a `dc`. To roll one that is owed, give only `modifier` or `against`.")
        kinds = effects(against)

        def new(act: Act, tested: Character) -> None:
            check = _check(dc or 0, emotion, steps, modifier, against, source)
            calls.roll_new(act.table, tested, _related(check, trauma, [tested]))

        def adjust(owed: AnyCheck) -> AnyCheck:
            return owed.adjusted(modifier, kinds)

        await self.check_character(
            visit, character, new=new if dc else None, adjust=adjust, reason=reason, rolled=rolled, secret=secret
        )

    @command(
        "GM: call for a Composure check, from the whole scene or some of it.",
        group=unbound,
        choices=EMOTION,
        suggest=STAKE_SUGGESTIONS,
        options={**STAKES, "dc": "The total to reach."},
    )
    async def call(
        self,
        visit: Visit,
        dc: Amount,
        emotion: str | None = None,
        steps: Amount | None = None,
        modifier: Modifier = 0,
        against: str | None = None,
        source: Name | None = None,
        trauma: str | None = None,
        who: str | None = None,
        reason: Reason | None = None,
        secret: bool = False,
    ) -> None:
        check = _check(dc, emotion, steps, modifier, against, source)
        async with visit.act(gm=True, reason=reason, secret=secret) as act:
            called = act.who(who)
            check = _related(check, trauma, called)
            for tested in called:
                if is_braved(tested.sheet, check):
                    calls.roll_new(act.table, tested, check)
                else:
                    calls.call(act.table, [tested], check)

    @command(
        "Move along an emotion's track, with no check. For a GM, the whole scene by default.",
        group=unbound,
        choices=EMOTION,
        suggest={"against": effect_lists},
        options={
            **BRIEF,
            "emotion": "What to move towards.",
            "steps": "How far.",
            "attack": "A direct attack, which costs Emotional Health.",
        },
    )
    async def feel(
        self,
        visit: Visit,
        emotion: str,
        steps: Amount,
        attack: bool = False,
        who: str | None = None,
        against: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        felt, kinds = cast(Emotion, emotion), effects(against, emotion)
        async with visit.act(reason=reason) as act:
            for character in act.who(who):
                act.table.play(character, emotions.feel, felt, steps, harmful=attack, against=kinds)

    @command(
        "Roll against an emotion's urge, at DC 10 + its level.",
        group=unbound,
        choices=EMOTION,
        options={**BRIEF, "emotion": "Whose urge it is."},
    )
    async def urge(
        self,
        visit: Visit,
        emotion: str,
        modifier: Modifier = 0,
        character: str | None = None,
        reason: Reason | None = None,
        rolled: str | None = None,
        secret: bool = False,
    ) -> None:
        async with visit.act(reason=reason, secret=secret) as act:
            tested, check = act.character(character), UrgeCheck(cast(Emotion, emotion), modifier=modifier)
            composure.require_urge(tested.sheet, check.emotion)
            ask(act, tested, check, rolled)

    @command(
        "At Courage 4 or more, roll to shut out one Fear source for the scene.",
        group=unbound,
        options={**BRIEF, "source": "What causes the Fear.", "dc": "The DC of its effect."},
    )
    async def suppress(
        self,
        visit: Visit,
        source: Name,
        dc: Amount,
        modifier: Modifier = 0,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        def new(act: Act, tested: Character) -> None:
            composure.require_courage(tested.sheet)
            calls.roll_new(act.table, tested, SuppressCheck(dc, as_name(source), modifier=modifier, against=("fear",)))

        await self.check_character(visit, character, new=new, reason=None, rolled=rolled, secret=False)


def _check(
    dc: int, emotion: str | None, steps: int | None, modifier: int, against: str | None, source: str | None
) -> ComposureCheck:
    if steps and not emotion:
        raise Refusal("`steps` needs an `emotion` to move towards.")
    felt, name = cast(Emotion | None, emotion), as_name(source) if source else ""
    moved, kinds = (steps or 1) if felt else 0, effects(against, emotion)
    return ComposureCheck(dc, felt, moved, name, modifier=modifier, against=kinds)


def _related(check: ComposureCheck, trauma: str | None, characters: list[Character]) -> ComposureCheck:
    """The check counts as related for whichever of them has the Trauma."""
    if trauma is None:
        return check
    return replace(check, trauma=find((t for c in characters for t in c.sheet.traumas), trauma, "Trauma").name)
