"""Sheets for Unbound's tests, and short ways to run a rule on them."""

from rules.games.unbound import emotions
from rules.games.unbound.afflictions import trauma
from rules.games.unbound.ruleset import Unbound
from rules.games.unbound.sheet import Proposal, RuleContext, Settings, Sheet, Stats
from tests.support.dice import Scripted

GAME, CONTEXT = Unbound(), RuleContext(Settings())
MAREN = Sheet(Stats(14, 12))
"""Composure +3, Emotional Health 15."""


def run(rule, sheet, *args, faces=(), **kwargs):
    return rule(sheet, CONTEXT, Scripted(*faces), *args, **kwargs)


def feel(sheet, emotion, steps, **how):
    return run(emotions.feel, sheet, emotion, steps, **how)


def with_traumas(*traumas, sheet=MAREN):
    for each in traumas:
        sheet = run(trauma.accept, run(trauma.propose, sheet, Proposal(1, each)).sheet, 1).sheet
    return sheet


def wait(sheet, rounds):
    return run(GAME.pass_time, sheet, rounds).sheet
