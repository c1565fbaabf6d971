"""What an aura would do over the coming turns: the real rules, replayed over every fall of the dice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum.dismay import face_auras
from rules.games.symbaroum.events import Traumatised
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import Aura, DismayTest, FearTest, RuleContext, Sheet
from rules.games.symbaroum.tables import HAMPERS, Level
from rules.limits import CHARACTERS_IN_A_SCENE
from rules.model.campaign import Campaign, Character
from rules.model.ruleset import Source
from rules.odds import advanced, branches, merged
from rules.refusal import Refusal

MOST_TURNS = 20
MOST_OWED = 10
"""Each owed Despair test multiplies the work, since its d6 can leave any amount of Despair."""

_RULES = Symbaroum()
_AGAINST_FEAR = frozenset(c for c, attribute in HAMPERS.items() if attribute in ("resolute", "persuasive"))


class Exposed(Struct, frozen=True):
    """A character as they stand, under the auras that the forecast is about."""

    name: str
    sheet: Sheet
    context: RuleContext
    owed: tuple[FearTest, ...] = ()


class Prospect(Struct, frozen=True):
    """One character's chances by the end of each turn, the present turn first."""

    name: str
    trauma: tuple[Fraction, ...]
    """That Trauma strikes from now on. One that has already struck does not count."""
    lost: tuple[Fraction, ...]


class Forecast(Struct, frozen=True):
    prospects: tuple[Prospect, ...]
    anyone_lost: tuple[Fraction, ...]


class _Fate(NamedTuple):
    sheet: Sheet
    struck: bool = False


def expose(campaign: Campaign, characters: Sequence[Character], level: Level | None = None) -> list[Exposed]:
    """These characters under one aura of this level or, without a level, under the auras that reach them now."""
    if len(characters) > CHARACTERS_IN_A_SCENE:
        raise Refusal(
            "A forecast covers {} characters at most, as a scene does, and you named {}. Name fewer in `who`.",
            CHARACTERS_IN_A_SCENE,
            len(characters),
        )
    if behind := next((character for character in characters if len(character.owed) > MOST_OWED), None):
        raise Refusal(
            "{} owes {} tests, and a forecast follows {} at most. Have some rolled, or use /call excuse.",
            behind.name,
            len(behind.owed),
            MOST_OWED,
        )
    supposed = RuleContext(campaign.settings, (Source(id=0, name="", detail=Aura(level)),)) if level else None
    return [
        Exposed(c.name, c.sheet, supposed or campaign.rule_context(c), tuple(owed.check for owed in c.owed))
        for c in characters
    ]


def forecast(party: Sequence[Exposed], turns: int) -> Forecast:
    """Nobody's dice touch anyone else's sheet, so the party's chance follows from each character's."""
    prospects = tuple(_prospect(exposed, turns) for exposed in party)
    spared = (prod((1 - prospect.lost[turn] for prospect in prospects), start=Fraction(1)) for turn in range(turns))
    return Forecast(prospects, tuple(1 - chance for chance in spared))


def _prospect(exposed: Exposed, turns: int) -> Prospect:
    @cache
    def follow(test: FearTest | None, fate: _Fate) -> dict[_Fate, Fraction]:
        return merged(branches(partial(_play, fate, exposed.context, test), tables=_AGAINST_FEAR.__contains__))

    fates = {_Fate(exposed.sheet): Fraction(1)}
    for test in _this_turn(exposed):
        fates = advanced(fates, partial(follow, test))
    by_turn = [fates]
    while len(by_turn) < turns:
        by_turn.append(advanced(by_turn[-1], partial(follow, None)))
    return Prospect(
        exposed.name,
        tuple(sum((chance for fate, chance in turn.items() if fate.struck), Fraction()) for turn in by_turn),
        tuple(sum((chance for fate, chance in turn.items() if fate.sheet.lost), Fraction()) for turn in by_turn),
    )


def _this_turn(exposed: Exposed) -> tuple[FearTest, ...]:
    """What is owed, oldest first. The aura adds its test, unless that is among them or has been faced."""
    if any(isinstance(test, DismayTest) for test in exposed.owed):
        return exposed.owed
    _, facing = next(branches(partial(face_auras, exposed.sheet, exposed.context)))
    return exposed.owed + tuple(test for test in facing.owes if isinstance(test, DismayTest))


def _play(fate: _Fate, context: RuleContext, test: FearTest | None, dice: Dice) -> _Fate:
    """Roll one test or, without one, begin a new turn and roll what it asks for."""
    if fate.sheet.lost:
        return fate
    step = _RULES.roll(fate.sheet, context, dice, test) if test else _RULES.turn(fate.sheet, context, dice)
    for asked in step.owes:
        assert isinstance(asked, FearTest)
        step = step.then(_RULES.roll(step.sheet, context, dice, asked))
    return _Fate(_essence(step.sheet), fate.struck or any(isinstance(event, Traumatised) for event in step.events))


def _essence(sheet: Sheet) -> Sheet:
    """The sheet without what no Despair or Dismay test looks at, so that fates which differ only there merge."""
    conditions = tuple(sorted(_AGAINST_FEAR.intersection(sheet.conditions)))
    return replace(
        sheet, temporary=sheet.despair, permanent=0, reactions=(), conditions=conditions, dread=0, dread_held=0
    )
