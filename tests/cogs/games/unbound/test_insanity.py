"""Unbound's four Insanities, and the secrecy of Psychosis."""

import re

import pytest

from cogs.core.delivery import boards
from tests.cogs.games.unbound.test_cog import MAREN
from tests.support.downloads import exported
from tests.support.world import controls_of, open_world, raw_text


@pytest.fixture
async def table(world):
    await world.start("unbound", MAREN)
    return world


async def afflict(world, track, points, **options):
    return await world.gm.does("unbound insanity set", track=track, points=points, character="Maren", **options)


async def test_corruptive_counts_the_highest_other_track(table):
    await afflict(table, "personality", 2)
    assert "Corruptive Insanity 2 (2 from the highest other track)" in (await table.players[0].does("sheet")).text
    await afflict(table, "psychosis", 3)
    assert "counts as 4" in (await afflict(table, "corruptive", 1, supernatural=True)).text
    assert "supernatural" in await table.players[0].is_refused(
        "unbound insanity treat", track="corruptive", way="remedy"
    )


async def test_a_mania_comes_on_waking_flips_and_ends(table):
    maren = table.players[0]
    refusal = await table.gm.is_refused("unbound insanity set", track="emotional", points=2, character="Maren")
    assert "two different emotions" in refusal
    await afflict(table, "emotional", 2, first="happiness", second="anger")
    await maren.does("unbound feel", emotion="tranquility", steps=1)
    waking = await table.gm.does("rest")
    assert "against DC 17 (15 + Emotional 2)" in waking.text
    await maren.clicks(waking, "Roll", faces=[13, 2])
    assert "manic with Anger (coin: 2)" in waking.card.text
    assert (await table.sheet("Maren")).felt == {"anger": 1}
    assert "stays manic" in (await maren.does("unbound insanity check", track="emotional", faces=[13])).text
    await maren.does("unbound insanity check", track="emotional", faces=[14, 13])
    assert (await table.sheet("Maren")).felt == {"happiness": 2, "tranquility": 1}
    await maren.does("unbound insanity check", track="emotional", rolled="14 14")
    sheet = await table.sheet("Maren")
    assert (sheet.mania, sheet.felt, sheet.health) == (None, {"tranquility": 1}, 15)


async def test_the_other_self_stays_until_a_daily_check_or_the_gms_word(table):
    maren = table.players[0]
    await afflict(table, "personality", 1, other_self="The Warden")
    call = await table.gm.does("unbound insanity check", track="personality", character="Maren")
    await maren.clicks(call, "Roll", faces=[12])
    assert "gives way to The Warden" in call.card.text
    assert "one check a day" in await maren.is_refused("unbound insanity check", track="personality")
    await table.gm.does("rest")
    await maren.does("unbound insanity check", track="personality", faces=[13])
    character = await table.character("Maren")
    assert (character.sheet.switched, character.owed) == (False, ())
    await maren.does("unbound insanity check", track="personality", faces=[1])
    await table.gm.does("rest")
    ended = await table.gm.does("unbound insanity end", track="personality", character="Maren")
    assert "themselves again" in ended.text
    assert not (await table.character("Maren")).owed


async def test_the_days_check_for_control_outlasts_a_scene(table):
    await afflict(table, "personality", 1)
    switch = await table.players[0].does("unbound insanity check", track="personality", faces=[1])
    assert "alignment" in switch.text
    await table.gm.does("rest")
    await table.gm.does("scene end", faces=[13])
    assert not (await table.sheet("Maren")).switched


async def test_natural_insanity_goes_a_point_at_a_time_in_all_four_ways(table):
    await afflict(table, "personality", 5)
    treat = {"track": "personality", "character": "Maren"}
    await table.gm.does("unbound insanity treat", way="remedy", faces=[15], **treat)
    for way in ("addressing", "exposure"):
        for _ in range(3):
            await table.gm.does("unbound insanity treat", way=way, faces=[12], **treat)
    assert (await table.sheet("Maren")).personality.points == 2
    await table.gm.does("unbound insanity treat", way="time", days=10, **treat)
    assert "Personality Insanity 1" in (await table.gm.does("time", amount="19 days")).text
    assert "free of Personality Insanity" in (await table.gm.does("rest")).text


async def test_the_gm_learns_of_a_delusion(table):
    await afflict(table, "psychosis", 2, notes="Bells under the floor")
    check = await table.gm.does(
        "unbound insanity check", track="psychosis", character="Maren", reason="Her", faces=[13]
    )
    assert "fails against Psychosis: 16 (d20: 13, +3 Composure) against DC 17 (15 + Psychosis 2)" in check.text
    assert "is deluded" in (await table.gm.clicks(check, "For the GM")).text
    assert "Now deluded: Her" in (await table.gm.does("sheet", character="Maren")).text
    assert "Bells" not in (await table.players[0].does("sheet")).text
    await table.gm.does("scene end")
    assert not (await table.sheet("Maren")).deluded


async def test_a_cure_of_psychosis_counts_at_once_and_shows_when_the_gm_tells_it(table):
    maren, psychosis = table.players[0], {"track": "psychosis", "character": "Maren"}
    await afflict(table, "psychosis", 3)
    cure = await table.gm.does("unbound insanity treat", way="remedy", faces=[15], **psychosis)
    assert "down to Psychosis 2. The table sees 3" in cure.text
    await table.gm.does("unbound insanity treat", way="time", days=1, **psychosis)
    assert "down to Psychosis 1" in (await table.gm.does("rest")).text
    assert "DC 16" in (await table.gm.does("unbound insanity check", faces=[20], **psychosis)).text
    assert "The table sees 3" in (await table.gm.does("sheet", character="Maren")).text
    assert "Psychosis 3" in (await maren.does("sheet")).text
    assert "Psychosis 1 (natural, was 3)" in (await afflict(table, "psychosis", 1)).text
    assert "Psychosis 1" in (await maren.does("sheet")).text


async def test_a_cure_stays_untold_through_new_notes_checks_and_points(table):
    gm, psychosis = table.gm, {"track": "psychosis", "character": "Maren"}
    await afflict(table, "psychosis", 1)
    before = await gm.does("unbound insanity check", rolled="1", **psychosis)
    assert "sounds at a low level" in before.text
    await gm.does("unbound insanity treat", way="remedy", faces=[15], **psychosis)
    after = await gm.does("unbound insanity check", rolled="1", **psychosis)
    assert "no more cause" in after.text
    assert after.card.text.partition("#")[0] == before.card.text.partition("#")[0]
    assert "Psychosis 1 (natural)" in (await gm.does("unbound insanity set", notes="Bells", **psychosis)).card.text
    attack = await gm.does("unbound feel", emotion="fear", steps=15, attack=True)
    await gm.clicks(attack, "Roll for the rest", faces=[1])
    gained = await gm.picks(await gm.clicks(attack, "Trauma or Insanity"), "Add a point of Insanity", "Psychosis 2")
    assert "Psychosis 2 (natural, was 1)" in gained.text
    sheet = await table.sheet("Maren")
    assert (sheet.psychosis.points, sheet.untold, sheet.psychosis.notes, sheet.deluded) == (1, 1, "Bells", False)


@pytest.mark.parametrize("face", [1, 20])
async def test_no_undo_reaches_past_a_psychosis_roll(table, face):
    await afflict(table, "psychosis", 1)
    for command, options in (("check", {}), ("treat", {"way": "remedy"})):
        await table.players[0].does("unbound feel", emotion="love", steps=1)
        entry = (await table.campaign()).entries
        await table.gm.does(
            f"unbound insanity {command}", track="psychosis", character="Maren", faces=[face], **options
        )
        assert "changed again" in await table.gm.is_refused("undo", entry=str(entry))


@pytest.mark.parametrize("forcing", [{"bonus": 99}, {"rolled": "20"}, {"result": "pass"}])
async def test_a_player_cannot_learn_a_result_by_forcing_it(table, forcing):
    await afflict(table, "psychosis", 1)
    refusal = await table.players[0].is_refused("unbound insanity treat", track="psychosis", way="remedy", **forcing)
    assert "Only a GM knows" in refusal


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
    await maren.clicks(rolled, "For the GM")
    await maren.clicks(await maren.does("sheet"), "Show the table")
    for campaign_ctx in ("party show", "log", "odds", "unbound check", "character list"):
        await maren.does(campaign_ctx)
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
async def test_a_player_cannot_tell_a_pass_from_a_failure(tmp_path, monkeypatch, games, command, options):
    monkeypatch.setattr(boards, "GATHER_SECONDS", 0.01)
    evenings = []
    for face in (20, 1):
        async with open_world(tmp_path / f"{face}.sqlite3", games) as world:
            evenings.append(await all_that_the_player_sees(world, face, command, options))
    (passed, seen_after_pass), (failed, seen_after_failure) = evenings
    assert passed != failed
    assert seen_after_pass == seen_after_failure
    assert "Only the GM learns how it went" in seen_after_pass
    assert "A voice" not in seen_after_failure
