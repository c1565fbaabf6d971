"""The secrecy of Psychosis."""

import re

import pytest

from rules.games.unbound import events
from tests.cogs.games.unbound.helpers import MAREN, afflict, problem
from tests.support.downloads import exported
from tests.support.refusals import saying
from tests.support.world import controls_of, open_world, raw_text

PSYCHOSIS = {"track": "psychosis", "character": "Maren"}


async def test_only_the_gm_learns_of_a_delusion(table, maren):
    await afflict(table, "psychosis", 2, notes="Bells")
    check = await table.gm.does("unbound insanity check", reason="A voice", faces=[13], **PSYCHOSIS)
    assert (await table.sheet("Maren")).delusion == "A voice"
    for_gm = (await table.gm.does("sheet", character="Maren")).text
    for_player = (await maren.does("sheet")).text + check.card.text
    assert [(secret in for_gm, secret in for_player) for secret in ("Bells", "A voice")] == [(True, False)] * 2


async def test_a_delusion_ends_with_the_scene(table):
    await afflict(table, "psychosis", 2)
    await table.gm.does("unbound insanity check", faces=[1], **PSYCHOSIS)
    await table.gm.does("scene end")
    assert not (await table.sheet("Maren")).deluded


async def test_a_cure_counts_at_once_and_shows_when_the_gm_sets_the_points(table):
    await afflict(table, "psychosis", 3)
    await table.gm.does("unbound insanity treat", way="remedy", faces=[15], **PSYCHOSIS)
    await table.gm.does("unbound insanity check", faces=[20], **PSYCHOSIS)
    (details,) = await table.events(events.PsychosisDetails)
    assert details.events[0].roll.dc == 17
    assert (await table.sheet("Maren")).public.psychosis.points == 3
    await afflict(table, "psychosis", 2)
    assert (await table.sheet("Maren")).public.psychosis.points == 2


async def test_a_cure_stays_secret_through_checks_notes_and_a_new_point(table):
    gm = table.gm
    await afflict(table, "psychosis", 1)
    await gm.does("unbound insanity treat", way="remedy", faces=[15], **PSYCHOSIS)
    await gm.does("unbound insanity check", rolled="1", **PSYCHOSIS)
    await gm.does("unbound insanity set", notes="Bells", **PSYCHOSIS)
    attack = await gm.does("unbound feel", emotion="fear", steps=15, attack=True, who="Maren")
    await table.players[0].clicks(attack, "Roll", faces=[1])
    await gm.picks(await gm.clicks(attack, "Trauma or Insanity"), "Add a point of Insanity", "Psychosis 2")
    sheet = await table.sheet("Maren")
    assert (sheet.psychosis.points, sheet.secretly_cured, sheet.psychosis.notes, sheet.deluded) == (
        1,
        1,
        "Bells",
        False,
    )


@pytest.mark.parametrize("face", [1, 20])
@pytest.mark.parametrize(("command", "options"), [("check", {}), ("treat", {"way": "remedy"})])
async def test_no_undo_reaches_past_a_psychosis_roll(table, maren, face, command, options):
    await afflict(table, "psychosis", 1)
    await maren.does("unbound feel", emotion="love", steps=1)
    entry = (await table.campaign()).entries
    await table.gm.does(f"unbound insanity {command}", faces=[face], **PSYCHOSIS, **options)
    assert (await table.gm.tries("undo", entry=str(entry))).refused


@pytest.mark.parametrize("forcing", [{"bonus": 99}, {"rolled": "20"}, {"result": "pass"}])
async def test_a_player_cannot_learn_a_result_by_forcing_it(table, maren, forcing):
    await afflict(table, "psychosis", 1)
    refused = await problem(maren, "unbound insanity treat", track="psychosis", way="remedy", **forcing)
    assert refused == saying("Only a GM knows")


@pytest.mark.parametrize("edit", [{"composure_bonus": 99}, {"composure_bonus": -99}, {"fellowship": 99}, {"spirit": 1}])
@pytest.mark.parametrize("cure", ["pass", "fail"])
async def test_a_player_cannot_change_their_composure_whether_secretly_cured_or_not(table, maren, edit, cure):
    await afflict(table, "psychosis", 1)
    await table.gm.does("unbound insanity treat", way="remedy", result=cure, **PSYCHOSIS)
    assert await problem(maren, "unbound edit", **edit) == saying("Composure decides the secret")


async def test_other_edits_stay_open(table, maren):
    await afflict(table, "psychosis", 1)
    await maren.does("unbound edit", intellect=16)
    await table.gm.does("unbound edit", character="Maren", composure_bonus=2)
    stats = (await table.sheet("Maren")).stats
    assert (stats.intellect, stats.composure) == (16, 5)


async def all_that_the_player_sees(world, face, command, options):
    """Plays the same evening around one Psychosis roll."""
    gm, maren = world.gm, world.players[0]
    await world.start("unbound", MAREN)
    await afflict(world, "psychosis", 2)
    await gm.does("unbound insanity treat", track="psychosis", way="time", days=2, character="Maren")
    await gm.does("party pin")
    await gm.does("rest")
    user = maren if options.get("way") == "addressing" else gm
    rolled = await user.does(
        f"unbound insanity {command}", track="psychosis", character="Maren", faces=[face], **options
    )
    state = await world.sheet("Maren")
    for label in rolled.card.controls:
        await maren.clicks(rolled, label)
    await maren.clicks(await maren.does("sheet"), "Show the table")
    for view in ("party show", "log", "odds", "unbound check", "character list"):
        await maren.does(view)
    await maren.tries("unbound insanity check", track="psychosis")
    await maren.tries("unbound insanity end", track="psychosis")
    await maren.tries("unbound insanity treat", track="psychosis", way="exposure", rolled="20")
    own_data = await exported(maren, "privacy export")
    offered = [await maren.completes("unbound check", option) for option in ("trauma", "character")]
    await gm.does("undo")
    await gm.does("undo", entry=str((await world.campaign()).entries))
    await gm.does("turn")
    await gm.does("unbound insanity check", track="psychosis", character="Maren", rolled="10")
    await gm.does("unbound insanity end", track="psychosis", character="Maren")
    for later in ("undo", "scene end", "rest"):
        await gm.does(later)
    await afflict(world, "corruptive", 1)
    await maren.does("unbound insanity treat", track="psychosis", way="exposure", faces=[10])
    await maren.does("sheet")
    await maren.does("log", character="Maren")
    await world.env.settle()
    seen = [
        (raw_text(m), list(controls_of(m)), [e.colour for e in m.embeds], m.flags.ephemeral, bool(m.edited_at))
        for m in world.channel.history(viewer=maren.member)
    ]
    return state, re.sub(r"\d{9,}|\d\d:\d\d:\d\d", "", repr((seen, offered, own_data)))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"reason": "A voice"}),
        ("treat", {"way": "addressing"}),
        ("treat", {"way": "remedy"}),
        ("treat", {"way": "remedy", "days": 1}),
    ],
)
async def test_a_player_cannot_tell_a_pass_from_a_failure(tmp_path, no_waiting, games, command, options):
    evenings = []
    for face in (20, 1):
        async with open_world(tmp_path / f"{face}.sqlite3", games) as world:
            evenings.append(await all_that_the_player_sees(world, face, command, options))
    (passed, seen_after_pass), (failed, seen_after_failure) = evenings
    assert passed != failed
    assert seen_after_pass == seen_after_failure
    assert "A voice" not in seen_after_failure
