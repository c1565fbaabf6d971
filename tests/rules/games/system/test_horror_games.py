"""The worked cases of /mythos, /panic, /stressdice, and of Bonds in /sanity."""

import pytest
from msgspec.structs import replace

from rules.model.ruleset import RuleContext
from rules.parsing.durations import DAY, HOUR, MINUTE
from tests.rules.games.system.helpers import Subject


def investigator(san, **values):
    return Subject("mythos", **{"pow": san, "int": 60} | values)


@pytest.mark.parametrize(("san", "die", "outcome"), [(49, 96, "fumble"), (50, 100, "fumble"), (50, 1, "pass")])
def test_a_mythos_fumble_takes_the_greatest_loss_and_a_1_is_nothing_special(san, die, outcome):
    subject = investigator(san)
    assert subject.rolls(die, loss="0/1d6").events[0].outcome == outcome
    assert subject["san"] == (san - 6 if outcome == "fumble" else san)


def test_rolling_over_int_leaves_no_insanity():
    subject = investigator(49, int=70)
    (owed,) = subject.rolls(96, loss="0/1d6").owes
    subject.settles(owed, 71)
    assert (subject["san"], subject.held, subject["mythos"]) == (43, [], 0)


def insane():
    subject = investigator(70)
    (owed,) = subject.rolls(85, 5, loss="1/1d10").owes
    subject.settles(owed, 60, 4, 6, 3)
    return subject


def test_rolling_int_or_less_brings_insanity_a_bout_and_mythos():
    subject = insane()
    assert [(held.row or held.key, held.rounds) for held in subject.sheet.held] == [
        ("temporary", 4 * HOUR),
        ("Out cold", 3),
    ]
    assert (subject["san"], subject["mythos"]) == (65, 5)
    assert subject.system.values(subject.sheet, subject.context.settings).bounds("san") == (0, 94)


def test_a_bout_stops_losses_and_afterwards_any_loss_starts_another():
    subject = insane()
    subject.rolls(20, loss="1/1d4")
    assert subject["san"] == 65
    subject.apply(subject.system.pass_time, 3)
    subject.rolls(20, 7, 2, loss="1/1d4")
    assert (subject["san"], subject.held, subject["mythos"]) == (64, ["temporary", "Headlong flight"], 5)


def test_a_later_insanity_teaches_one_point_and_an_ordinary_horror_none():
    for cause, mythos in (("eldritch", 6), ("mundane", 5)):
        subject = insane()
        subject.apply(subject.system.rest)
        (owed,) = subject.rolls(kind="lose", amount="5", cause=cause).owes
        subject.settles(owed, 1, 1, 1, 1)
        assert subject["mythos"] == mythos


def test_a_fifth_in_a_day_brings_indefinite_insanity_with_no_int_roll():
    subject = investigator(62)
    for faces in ((90,), (90,), (90, 9, 1)):
        step = subject.rolls(*faces, loss="0/4")
    assert (subject["san"], subject.held, step.owes) == (50, ["indefinite", "A new terror"], ())
    subject.chooses("phobias", "Deep water")
    assert (subject.entries, subject.sheet.choices) == ({"Deep water": 0}, ())


@pytest.mark.parametrize(("jumps", "lost_today"), [([DAY - 1], 4), ([DAY], 0), ([DAY // 2] * 2, 0)])
def test_a_new_day_resets_the_days_losses(jumps, lost_today):
    subject = investigator(62)
    subject.rolls(90, loss="0/4")
    for rounds in jumps:
        subject.apply(subject.system.pass_time, rounds)
    assert subject["lost_today"] == lost_today


def test_losses_to_one_creature_stop_at_its_greatest_roll():
    subject = investigator(59)
    subject.rolls(80, 4, loss="0/1d6", creature="Ghoul")
    assert not subject.rolls(80, 5, loss="0/1d6", creature="ghoul").owes
    assert subject["san"] == 53
    subject.rolls(kind="develop")
    subject.rolls(80, 5, loss="0/1d6", creature="Ghoul")
    subject.rolls(80, 2, loss="0/1d6", creature="Hound")
    assert (subject["san"], {score.name: score.score for score in subject.sheet.threats}) == (
        50,
        {"Ghoul": 6, "Hound": 2},
    )


@pytest.mark.parametrize(("faces", "san"), [((50, 4), 54), ((51,), 49)])
def test_self_help(faces, san):
    subject = investigator(50)
    subject.rolls(*faces, kind="self_help")
    assert subject["san"] == san


def agent(**values):
    return Subject("sanity", **{"pow": 12, "cha": 11, "bonds": "Anna"} | values)


@pytest.mark.parametrize(
    ("wp", "loss", "paid", "after"),
    [(12, 6, 3, (57, 9, 8, ())), (12, 1, 4, (60, 8, 7, ())), (3, 5, 3, (55, 0, 11, ("insanity",)))],
)
def test_projecting_onto_a_bond(wp, loss, paid, after):
    subject = agent(wp=wp)
    subject.rolls(90, loss, loss="0/1d6")
    subject.reacts("project", paid, entry="Anna")
    assert (subject["san"], subject["wp"], subject.entries["Anna"], subject.sheet.choices) == after


@pytest.mark.parametrize(("die", "choices"), [(54, ()), (55, ("insanity",))])
def test_repressing_insanity(die, choices):
    subject = agent()
    subject.rolls(90, 6, loss="0/1d6")
    assert subject.sheet.reactions == ("project", "repress")
    (owed,) = subject.reacts("repress", 2, entry="Anna").owes
    assert subject.sheet.reactions == ()
    subject.settles(owed, die)
    assert (subject["san"], subject["wp"], subject.entries, subject.sheet.choices) == (54, 10, {"Anna": 9}, choices)


def test_a_bond_at_0_is_gone_and_costs_a_roll_against_helplessness():
    subject = agent(bonds="Anna 2, Bo")
    subject.rolls(kind="lose", amount="4")
    (owed,) = subject.reacts("project", 3, entry="Anna").owes
    assert (subject.entries, dict(owed.arguments)) == ({"Bo": 11}, {"loss": "0/1d4", "cause": "helplessness"})


def test_hardening_to_violence_takes_one_d6_from_cha_and_every_bond():
    subject = agent(bonds="Anna 7, Bo", violence_marks=2)
    subject.rolls(90, 4, loss="0/1", cause="violence")
    assert (subject["cha"], subject.entries) == (7, {"Anna": 3, "Bo": 7})


def test_without_willpower_every_roll_fails_until_sleep_restores_some():
    subject = agent(wp=0)
    assert subject.rolls(1, loss="0/1").events[0].outcome == "fail"
    subject.apply(subject.system.rest, faces=[5])
    assert subject["wp"] == 5


def test_nothing_is_offered_without_a_bond_or_without_a_loss():
    for subject, die in ((Subject("sanity", pow=12), 90), (agent(), 10)):
        subject.rolls(die, loss="0/1")
        assert subject.sheet.reactions == ()


def test_the_unnatural_need_not_grow():
    subject = agent()
    subject.context = RuleContext(replace(subject.context.settings, values=(("growth", "stays"),)))
    subject.rolls(90, loss="0/5")
    assert subject["unnatural"] == 0


def crew(**values):
    return Subject("shipped panic", **{"sanity": 40, "fear": 35, "body": 28} | values)


@pytest.mark.parametrize(("d20", "held"), [(6, ["Marked by it"]), (7, [])])
def test_a_critical_failure_adds_its_stress_and_then_brings_a_panic_check(d20, held):
    subject = crew(stress=5)
    (owed,) = subject.rolls(44, save="fear").owes
    subject.settles(owed, d20)
    assert (subject["stress"], subject.held) == (6, held)


@pytest.mark.parametrize(
    ("fear", "die", "outcome"),
    [(35, 34, "pass"), (35, 35, "fail"), (0, 100, "critical"), (99, 89, "pass"), (99, 90, "fail"), (99, 99, "fumble")],
)
def test_a_save_is_strictly_under_on_00_to_99(fear, die, outcome):
    assert crew(fear=fear).rolls(die, save="fear").events[0].outcome == outcome


@pytest.mark.parametrize(
    ("edge", "faces", "kept", "panics"),
    [("advantage", (55, 78), 78, 0), ("disadvantage", (55, 78), 55, 1), ("advantage", (5, 33), 33, 0)],
)
def test_advantage_ranks_by_outcome(edge, faces, kept, panics):
    step = crew().rolls(*faces, save="sanity", **{edge: True})
    assert step.events[0].roll.total == kept
    assert [dict(owed.adjusted) for owed in step.owes] == [{"advantage": False, "disadvantage": False}] * panics


@pytest.mark.parametrize(("die", "stress"), [(27, 4), (20, 9), (28, 10)])
def test_a_rest_rolls_the_worst_save(die, stress):
    subject = crew(minimum=4, stress=9)
    subject.rolls(die, kind="rest")
    assert subject["stress"] == stress


def test_stress_over_20_comes_off_the_save_that_failed():
    subject = crew(stress=20)
    subject.rolls(70, save="body")
    assert (subject["stress"], subject["body"], subject["fear"]) == (20, 27, 35)


def test_row_18_rolls_twice_and_row_20_ends_the_character():
    subject = crew(stress=19)
    subject.rolls(18, 7, 4, 5, kind="panic")
    assert (subject.held, subject["minimum"]) == (["Bad nights", "Swamped"], 4)
    subject.rolls(3, 9, kind="rest")  # at a disadvantage
    subject.edits(stress=20)
    subject.rolls(20, 20, kind="panic")
    assert subject.sheet.lost


def test_a_jinx_turns_a_critical_success_into_a_critical_failure():
    assert crew(add="Jinxed").rolls(11, save="fear").events[0].outcome == "fumble"


@pytest.mark.parametrize(
    ("role", "options", "die", "choices"),
    [
        ("marine", {"kind": "panic"}, 2, ("fear_save",)),
        ("scientist", {"save": "sanity"}, 70, ("fail",)),
        ("scientist", {"save": "fear"}, 70, ()),
        ("other", {"save": "sanity"}, 70, ()),
    ],
)
def test_a_class_spreads_its_fear(role, options, die, choices):
    subject = crew(role=role, fear=40)
    subject.rolls(die, **options)
    assert subject.sheet.choices == choices


def test_a_teamster_braces_once():
    subject = crew(role="teamster", stress=10)
    for faces, outcome in (((5, 15), "pass"), ((5,), "fail")):
        subject.rolls(kind="trait")
        assert subject.rolls(*faces, kind="panic").events[0].outcome == outcome


def test_a_push_keeps_the_sixes_and_adds_a_stress_die():
    subject = Subject("stressdice", stress=2)
    subject.rolls(6, 3, 3, 3, 6, 4, dice=4)
    step = subject.reacts("push", 1, 2, 4, 1, 3)
    assert [term.faces for term in step.events[0].roll.terms] == [(6, 1, 2, 4), (6, 1, 3)]
    assert (subject["stress"], step.events[0].roll.total, subject.sheet.reactions) == (3, 2, ())
    (owed,) = step.owes
    assert subject.settles(owed, 3).events[0].outcome == "pass"


def test_a_stress_1_allows_no_push_and_a_panic_of_10_reaches_those_near():
    subject = Subject("stressdice", stress=5)
    (owed,) = subject.rolls(6, 1, 2, 2, 2, 2, dice=1).owes
    assert subject.sheet.reactions == ()
    subject.settles(owed, 5)
    assert (subject.held, subject["stress"], subject.sheet.choices) == (["Rooted to the spot"], 6, ("rattle",))


def test_while_panicking_a_lower_result_is_the_old_one_plus_1():
    subject = Subject("stressdice", stress=4)
    subject.rolls(4, kind="panic_roll")
    subject.rolls(3, kind="panic_roll")
    assert (subject.held, subject["stress"]) == (["Butterfingers"], 5)
    subject.apply(subject.system.pass_time, 10 * MINUTE)
    subject.rolls(kind="rest", stretches=2)
    assert subject.rolls(3, kind="panic_roll").events[0].outcome == "pass"


def test_a_trait_that_cannot_be_used_says_so():
    marine = Subject("shipped panic", sanity=20, fear=20, body=20, role="marine")
    assert [event.held.key for event in marine.rolls(kind="trait").events] == ["no_trait"]
