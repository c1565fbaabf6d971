"""The exact chances of Trauma and loss under an aura, from replaying the real rules over every fall of the dice."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from math import prod
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.base import Dice
from rules.games.symbaroum import dismay
from rules.games.symbaroum.events import TraumaGained
from rules.games.symbaroum.rolls import strongest_test
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import Aura, DismayTest, FearTest, RuleContext, Sheet
from rules.games.symbaroum.tables import PENALISED_ATTRIBUTES, Level
from rules.limits import CHARACTERS_IN_A_SCENE
from rules.model.campaign import Campaign, Character
from rules.model.ruleset import Source
from rules.odds import advanced, branches, merged
from rules.refusal import Refusal

MAX_TURNS = 20
MAX_OWED = 10
"""Each owed Despair test multiplies the work, since its d6 can leave any amount of Despair."""
DEADLY_TURNS = 3
DEADLY_CHANCE = Fraction(1, 4)
"""An aura is deadly if it has at least this chance of losing someone within `DEADLY_TURNS`."""

_RULES = Symbaroum()
_FEAR_CONDITIONS = frozenset(c for c, name in PENALISED_ATTRIBUTES.items() if name in ("resolute", "persuasive"))


class Subject(Struct, frozen=True):
    """A character at the start of a forecast, with the auras that it is about."""

    name: str
    sheet: Sheet
    context: RuleContext
    owed: tuple[FearTest, ...] = ()


class CharacterForecast(Struct, frozen=True):
    """One character's chances by the end of each turn, the aura's present turn first."""

    name: str
    trauma: tuple[Fraction, ...]
    """That Trauma strikes from now on. One that has already struck does not count."""
    lost: tuple[Fraction, ...]


class Forecast(Struct, frozen=True):
    """Each character's chances, and the chance by each turn that at least one is lost."""

    characters: tuple[CharacterForecast, ...]
    anyone_lost: tuple[Fraction, ...]


class _State(NamedTuple):
    sheet: Sheet
    new_trauma: bool = False


def under_new_aura(campaign: Campaign, characters: Sequence[Character], level: Level) -> list[Subject]:
    """Prepare a forecast of one aura of this level, for those of these characters who are not lost."""
    if not (living := campaign.living(characters)):
        raise Refusal("Everyone you named is already lost. Name someone in play, or leave `who` empty.")
    if len(living) > CHARACTERS_IN_A_SCENE:
        raise Refusal(
            "A forecast covers {limit} characters at most, as a scene does, and you named {count}. Name fewer in "
            "`who`.",
            limit=CHARACTERS_IN_A_SCENE,
            count=len(living),
        )
    context = RuleContext(campaign.settings, (Source(id=0, name="", detail=Aura(level)),))
    subjects = []
    for character in living:
        first_aura = character.scene is None or not campaign.scenes[character.scene].sources
        sheet = dismay.new_turn(character.sheet).sheet if first_aura else character.sheet
        subjects.append(_subject(replace(character, sheet=sheet), context))
    return subjects


def under_present_auras(campaign: Campaign, scene: int) -> list[Subject]:
    """Prepare a forecast of a scene's auras, for everyone in range of one."""
    contexts = [(c, campaign.rule_context(c)) for c in campaign.living(campaign.members(scene))]
    return [_subject(character, context) for character, context in contexts if context.sources]


def forecast(subjects: Sequence[Subject], turns: int) -> Forecast:
    """Work out the chances. Nobody's dice touch another's sheet, so the party's follow from each character's."""
    characters = tuple(_forecast_one(subject, turns) for subject in subjects)
    spared = (prod((1 - own.lost[turn] for own in characters), start=Fraction(1)) for turn in range(turns))
    return Forecast(characters, tuple(1 - chance for chance in spared))


def _subject(character: Character, context: RuleContext) -> Subject:
    if (count := len(character.owed)) > MAX_OWED:
        raise Refusal(
            "{name} still has to roll {count} tests, and a forecast can include {limit} at most. Roll some first, "
            "or use /call excuse.",
            name=character.name,
            count=count,
            limit=MAX_OWED,
        )
    return Subject(character.name, character.sheet, context, tuple(owed.check for owed in character.owed))


def _forecast_one(subject: Subject, turns: int) -> CharacterForecast:
    @cache
    def follow(test: FearTest | None, state: _State) -> dict[_State, Fraction]:
        return merged(branches(partial(_play, state, subject.context, test), _FEAR_CONDITIONS.__contains__))

    states = {_State(subject.sheet): Fraction(1)}
    for test in _first_turn_tests(subject):
        states = advanced(states, partial(follow, test))
    by_turn = [states]
    while len(by_turn) < turns:
        by_turn.append(advanced(by_turn[-1], partial(follow, None)))
    return CharacterForecast(
        subject.name,
        tuple(sum((chance for state, chance in turn.items() if state.new_trauma), Fraction()) for turn in by_turn),
        tuple(sum((chance for state, chance in turn.items() if state.sheet.lost), Fraction()) for turn in by_turn),
    )


def _first_turn_tests(subject: Subject) -> tuple[FearTest, ...]:
    """Return what is owed, oldest first, and then the aura's test unless that is among them or has been rolled."""
    test = strongest_test(subject.context)
    if test is None or subject.sheet.faced_dismay or any(isinstance(owed, DismayTest) for owed in subject.owed):
        return subject.owed
    return (*subject.owed, test)


def _play(state: _State, context: RuleContext, test: FearTest | None, dice: Dice) -> _State:
    """Roll one test or, without one, begin a new turn and roll what it asks for."""
    if state.sheet.lost:
        return state
    step = _RULES.roll(state.sheet, context, dice, test) if test else _RULES.turn(state.sheet, context, dice)
    for asked in step.owes:
        assert isinstance(asked, FearTest)
        step = step.then(_RULES.roll(step.sheet, context, dice, asked))
    return _State(_simplify(step.sheet), state.new_trauma or any(isinstance(e, TraumaGained) for e in step.events))


def _simplify(sheet: Sheet) -> Sheet:
    """Drop what no Despair or Dismay test reads, so that states which differ only there merge."""
    conditions = tuple(sorted(_FEAR_CONDITIONS.intersection(sheet.conditions)))
    return replace(
        sheet, temporary=sheet.despair, permanent=0, reactions=(), conditions=conditions, dread=0, dread_held=0
    )
