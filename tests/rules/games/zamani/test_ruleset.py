"""Zamani's rules, with scripted dice."""

from fractions import Fraction

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules import limits
from rules.games.zamani import events, fear
from rules.games.zamani.ruleset import Zamani
from rules.games.zamani.sheet import (
    LEVELS,
    MAX_ENCOUNTERS,
    Fear,
    FearRoll,
    RecoveryCheck,
    Settings,
    Sheet,
    Stats,
    Trait,
)
from rules.model.ruleset import RuleContext, Source, Step
from rules.odds import chance_to_pass
from rules.parsing.durations import YEAR
from rules.refusal import Refusal
from tests.support.dice import Scripted

RULES = Zamani()
FRESH = Sheet(Stats(spirit=5, fitness=8))
CALM = RuleContext(Settings())


def source(name="Ghoul", kind="creature", strength=5, like=None, rounds=None):
    return Source(id=1, name=name, detail=Fear(kind, strength, like or name), rounds=rounds)


def beside(*sources, **settings):
    return RuleContext(Settings(**settings), sources)


def face(sheet, context, *faces, which=0, **options):
    met = context.sources[which]
    return RULES.roll(sheet, context, Scripted(*faces), FearRoll(met.name, met.detail, **options))


def aged(context, rounds):
    left = (s if s.rounds is None else replace(s, rounds=s.rounds - rounds) for s in context.sources)
    return replace(context, sources=tuple(s for s in left if s.rounds is None or s.rounds > 0))


@pytest.mark.parametrize(
    ("result", "least", "most"),
    [("resisted", -25, -1), ("L", 0, 19), ("M", 20, 34), ("H", 35, 49), ("X", 50, 59), ("C", 60, 69), ("C!", 70, 74)],
)
def test_each_margin_at_its_edges(result, least, most):
    for margin in (least, most):
        assert face(FRESH, beside(source(strength=10)), 75 - margin).events[0].result == result


@given(st.integers(1, 20), st.integers(0, 25))
def test_the_odds_agree_with_counting_every_face(spirit, strength):
    sheet, context = Sheet(Stats(spirit, 8)), beside(source(strength=strength))
    resisting = sum(die > 50 + 5 * (strength - spirit) for die in range(1, 101))
    test = FearRoll("Ghoul", context.sources[0].detail)
    assert chance_to_pass(RULES, sheet, context, test) == Fraction(resisting, 100)


@pytest.mark.parametrize("kind", ["creature", "object", "situation", "spell", "phobia"])
def test_which_kinds_leave_traits(kind):
    context = beside(source(kind=kind))
    hardened = () if kind in ("spell", "phobia") else (Trait("hardened", "Ghoul", source="Ghoul"),)
    assert face(FRESH, context, result="resisted").sheet.traits == hardened
    assert face(FRESH, context, result="X").sheet.traits == (
        () if kind == "spell" else (Trait("phobia", "Ghoul", source="Ghoul"),)
    )


@pytest.mark.parametrize("held", ["hardened", "phobia"])
@pytest.mark.parametrize("result", ["resisted", "X"])
def test_the_trait_held_first_stays_and_never_stacks(held, result):
    sheet = replace(FRESH, traits=(Trait(held, "UNDEAD"),))
    assert face(sheet, beside(source(like="undead")), result=result).sheet.traits == sheet.traits


@pytest.mark.parametrize(
    ("trait", "kind", "settings", "spirit"),
    [
        (Trait("hardened", "ghoul"), "object", {}, 7),
        (Trait("hardened", "ghoul"), "creature", {"hardened": 4}, 9),
        (Trait("hardened", "ghoul"), "spell", {}, 5),
        (Trait("hardened", "wraith"), "creature", {}, 5),
        (Trait("phobia", "ghoul"), "spell", {}, 3),
        (Trait("phobia", "ghoul"), "creature", {"phobia": 3}, 2),
        (Trait("special", "", 1), "spell", {}, 6),
    ],
)
def test_what_traits_do_to_spirit(trait, kind, settings, spirit):
    step = face(replace(FRESH, traits=(trait,)), beside(source(kind=kind), **settings), 100)
    assert step.events[0].defence.total == spirit


def test_a_source_does_not_lower_spirit_against_itself():
    context = beside(source())
    shaken = RULES.pass_time(face(FRESH, context, result="L").sheet, context, Scripted(), 600).sheet
    assert shaken.penalty == -2
    assert face(shaken, context, 100).events[0].defence.total == 5


@pytest.mark.parametrize(("fitness", "left", "needed"), [(8, 7, 15), (5, 4, 5), (1, 1, 5)])
def test_the_recovery_check_at_its_edge(fitness, left, needed):
    sheet = face(Sheet(Stats(5, fitness)), beside(source()), result="C!").sheet
    assert sheet.stats.fitness == left
    assert not RULES.roll(sheet, CALM, Scripted(needed), RecoveryCheck()).sheet.shock
    assert RULES.roll(sheet, CALM, Scripted(needed + 1), RecoveryCheck()).sheet.shock


def test_a_waking_in_shock_owes_its_roll_after_recovery():
    context = beside(source(), source("Wraith"))
    sheet = face(face(FRESH, context, result="C").sheet, context, which=1, result="C!").sheet
    step = RULES.pass_time(sheet, context, Scripted(100), 10)
    assert not step.owes
    assert [test.source for test in RULES.pass_time(step.sheet, context, Scripted(1), 10).owes] == ["Ghoul"]


def test_ten_years_take_one_step_and_only_the_dice_up_to_recovery():
    context = beside(source(), source("Wraith"))
    sheet = face(face(FRESH, context, result="X").sheet, context, which=1, result="C!").sheet
    hour, decade = (RULES.pass_time(sheet, context, Scripted(90, 80, 3), rounds) for rounds in (600, 10 * YEAR))
    assert hour == decade
    assert len(decade.owes) == 1


class Always(Scripted):
    def roll(self, sides, cuts=None):
        return self.faces[0]


@given(
    st.lists(st.tuples(st.sampled_from(["resisted", *LEVELS]), st.none() | st.integers(1, 700), st.booleans())),
    st.lists(st.sampled_from([1, 1, 9, 10, 599]) | st.integers(1, 300), min_size=1, max_size=8),
    st.sampled_from([1, 100]),
)
def test_one_jump_and_the_same_time_in_pieces_leave_the_same_timers(met, pieces, die):
    sources = [
        source(f"S{n}", "spell" if rounds else "creature", rounds=rounds) for n, (_, rounds, _) in enumerate(met)
    ]
    sheet = FRESH
    for which, (result, _, _) in enumerate(met[:10]):
        sheet = face(sheet, beside(*sources), which=which, result=result).sheet
    context = beside(*(s for s, (_, _, stays) in zip(sources, met, strict=True) if stays))
    sheet = RULES.on_sources_changed(sheet, context, Scripted()).sheet
    jumped = RULES.pass_time(sheet, context, Always(die), sum(pieces)).sheet
    for rounds in pieces:
        sheet = RULES.pass_time(sheet, context, Always(die), rounds).sheet
        context = aged(context, rounds)
        assert RULES.on_sources_changed(sheet, context, Scripted()) == Step(sheet)
        assert msgspec.convert(msgspec.to_builtins(sheet), Sheet) == sheet
    assert sheet == jumped


@pytest.mark.parametrize("result", ["resisted", *LEVELS])
def test_turns_run_the_timers_as_a_jump_does(result):
    context = beside(source())
    start = sheet = face(FRESH, context, result=result).sheet
    for _ in range(25):
        sheet = RULES.turn(sheet, context, Scripted()).sheet
    assert sheet == RULES.pass_time(start, context, Always(100), 25).sheet


def test_a_sheet_stays_within_its_bounds():
    sheet = FRESH
    for number in range(MAX_ENCOUNTERS):
        sheet = face(sheet, beside(source(f"S{number}")), result="resisted").sheet
    with pytest.raises(Refusal, match="sources in one hour"):
        fear.request(sheet, CALM, Scripted(), FearRoll("Ghoul", source().detail))
    sheet = RULES.pass_time(sheet, CALM, Scripted(), 600).sheet
    assert sheet.encounters == ()
    step = face(sheet, beside(source()), result="resisted")
    assert len(step.sheet.traits) == limits.TRAITS
    assert events.TraitBlocked(Trait("hardened", "Ghoul", source="Ghoul"), None) in step.events


def test_a_file_cannot_hold_both_traits_for_one_likeness():
    both = [{"kind": "phobia", "like": "Bats"}, {"kind": "hardened", "like": "bats"}]
    with pytest.raises(msgspec.ValidationError, match="two traits for the same thing"):
        msgspec.convert({"stats": {"spirit": 5, "fitness": 8}, "traits": both}, Sheet)


def test_strain_rises_with_each_level():
    sheets = [face(FRESH, beside(source()), result=result).sheet for result in ("resisted", *LEVELS)]
    assert [RULES.strain(sheet, Settings()) * 6 for sheet in sheets] == pytest.approx(range(7))


@given(st.integers(0, 15), st.integers(0, 20), st.integers(1, 100))
def test_the_least_face_that_resists_is_the_one_that_the_roll_goes_by(floor, strength, die):
    context = beside(source(strength=strength), margins=(floor, 20, 35, 50, 60, 70))
    rolled = face(FRESH, context, die).events[0]
    assert (rolled.result == "resisted") == (die >= rolled.defence.least_to_resist)
