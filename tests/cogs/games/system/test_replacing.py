"""Giving a campaign another file: a GM's own, or the newer version of a shipped one."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.demo.simulator import locales
from rules.games.system import shipped
from rules.games.system.ruleset import System
from tests.cogs.games.system.helpers import start, upload, values
from tests.fixtures import FIXTURES
from tests.support.downloads import exported
from tests.support.invariants import assert_cards_are_current
from tests.support.refusals import saying
from tests.support.systems import FILES, SHIPPED, changed

RENAMED = changed(
    "panic",
    '"panic"',
    '"dread"',
    "max = 20",
    "max = 8",
    "Trembling",
    "Quaking",
    "[tracks]",
    '[tracks]\nhope = { name = "Hope", start = 3 }',
)
DREAD = """
name = "Dread"
command = "dread"
credit = "For tests."
settings.limit = { name = "Limit", default = 50 }
tracks.dread = { name = "Dread", max = "limit" }
parameters.cost = { name = "Cost", default = 1 }
parameters.cause = { name = "Cause", type = "choice", choices = { dark = "Dark", gore = "Gore" }, default = "dark" }
conditions.shaken = { name = "Shaken", each_turn = "face" }
examples.Ana = {}

[checks.face]
name = "Face it"
parameters = ["cost", "cause"]
roll = "1d6"
at_least = "4"
on_fail = [{ change = "dread", by = "cost" }, { gain = "shaken" }]
"""


async def test_replacing_previews_then_fits_the_sheets_and_can_be_undone(world, snapshot):
    await start(world, FILES["panic"])
    await world.gm.does("panic edit", character="Sample", stress=12, add="Trembling")
    before, saved = await world.campaign(), await world.dump()
    preview = await world.gm.does("system replace", file=upload(RENAMED))
    assert await world.dump() == saved
    done = await world.gm.clicks(preview, "Replace it")
    assert [preview.screen.rpartition("File ")[0], done.screen] == snapshot
    await world.players[0].does("dread check", kind="save", faces=[1])
    assert (await values(world, "Sample"), (await world.sheet("Sample")).held) == (
        {"nerve": 50, "hope": 3, "stress": 8},
        (),
    )
    for _ in range(2):
        await world.gm.does("undo")
    after = await world.campaign()
    assert (after.ruleset, after.characters) == (before.ruleset, before.characters)
    await world.players[0].does("panic check", kind="save", faces=[1])
    await assert_cards_are_current(world)


async def test_replacing_drops_an_owed_check_that_the_new_file_lacks(world):
    await start(world, FILES["panic"])
    await world.gm.does("panic call")
    await world.gm.clicks(await world.gm.does("system replace", file=upload(FILES["insight"])), "Replace it")
    assert not (await world.character("Sample")).owed
    assert (await world.gm.does("log")).private


async def test_only_a_gm_of_a_files_campaign_replaces_it(table):
    await table.gm.is_refused("system replace", file=upload(RENAMED))
    other = table.gm.at(table.guild.create_text_channel("other"))
    await other.does("campaign create", name="Second", ruleset="stress")
    await table.players[0].at(other.channel).is_refused("system replace", file=upload(RENAMED))


@pytest.fixture
async def dread(world):
    """Ana is Shaken, and owes a roll against a prepared threat."""
    await start(world, DREAD)
    await world.gm.does("dread prepare", name="Ghoul", cost=7, cause="gore")
    await world.players[0].does("dread check", cost=3, cause="gore", faces=[1])
    await world.gm.does("frighten", threat="Ghoul")
    return world


@pytest.mark.parametrize(
    "text",
    [
        DREAD.replace("cost", "price"),
        DREAD.replace("cost", "price").replace(", default = 1 }", " }"),
        DREAD.replace("gore", "blood"),
        DREAD.replace("default = 1 }", "default = 1, max = 5 }").replace("default = 50", "default = 40"),
        DREAD.replace("face", "stand"),
    ],
    ids=["parameter", "required parameter", "choice", "bounds and setting", "check"],
)
async def test_the_preview_tells_of_all_that_no_longer_fits(dread, text, snapshot):
    before = await dread.campaign()
    preview = await dread.gm.does("system replace", file=upload(text))
    assert preview.screen.rpartition("File ")[0] == snapshot
    await dread.gm.clicks(preview, "Replace it")
    assert not (await dread.character("Ana")).owed
    await assert_cards_are_current(dread)
    await dread.gm.does("bestiary")
    other = dread.gm.at(dread.guild.create_text_channel("other"))
    await other.does("campaign import", name="Copy", file=("a.json", await exported(dread.gm)))

    await dread.gm.does("undo")
    after = await dread.campaign()
    assert (after.characters, after.threats, after.settings) == (before.characters, before.threats, before.settings)


async def test_a_threat_that_lacks_a_required_option_works_once_it_is_prepared_again(dread):
    text = DREAD.replace("cost", "price").replace(", default = 1 }", " }")
    await dread.gm.clicks(await dread.gm.does("system replace", file=upload(text)), "Replace it")
    assert "needs the option price" in await dread.gm.is_refused("frighten", threat="Ghoul")
    await dread.gm.does("dread prepare", name="Ghoul", price=9)
    await dread.players[0].clicks(await dread.gm.does("frighten", threat="Ghoul"), "Roll", faces=[1])
    assert await values(dread, "Ana") == {"dread": 3 + 9}


async def test_a_roll_from_before_the_replacement_is_not_owed_again_under_the_new_file(dread):
    await dread.players[0].does("dread check", faces=[6])
    rolled = (await dread.campaign()).entries
    preview = await dread.gm.does("system replace", file=upload(DREAD.replace("cost", "price")))
    await dread.gm.clicks(preview, "Replace it")
    assert f"#{rolled + 1}" in await dread.gm.is_refused("undo", entry=str(rolled))


async def test_a_waiting_roll_and_a_threat_that_still_fit_keep_their_check_and_values(dread):
    first_check = '[checks.flee]\nname = "Flee"\nroll = "1d6"\nat_least = "2"\n\n[checks.face]'
    preview = await dread.gm.does("system replace", file=upload(DREAD.replace("[checks.face]", first_check)))
    assert preview.text.splitlines()[1:4] == ["", "No sheet changes.", ""]
    await dread.gm.clicks(preview, "Replace it")
    await dread.players[0].does("dread check", faces=[1])
    await dread.players[0].clicks(await dread.gm.does("frighten", threat="Ghoul"), "Roll", faces=[1])
    assert await values(dread, "Ana") == {"dread": 3 + 7 + 7}


@pytest.fixture
def newer_sanity(monkeypatch):
    """The shipped /sanity, as if it had changed since every release."""
    newer = System(FILES["sanity"] + "\n# newer")
    monkeypatch.setattr(shipped, "shipped_systems", lambda: (newer,))
    shipped.newer_version.cache_clear()
    yield newer
    shipped.newer_version.cache_clear()


@pytest.fixture
async def release_2(world):
    """The world, on a database of release 2.0.0 whose campaigns have been handed to its server and its GM."""
    await world.env.advance_time(60)  # past the ids in that database
    await world.store.close()
    shutil.copy(FIXTURES / "database-3.sqlite3", world.path)
    with closing(sqlite3.connect(world.path)) as connection, connection:
        connection.execute("UPDATE campaign SET guild = ?", (world.guild.id,))
        connection.execute("UPDATE gm SET holder = ? WHERE holder IN (SELECT founder FROM campaign)", (world.gm.id,))
        connection.execute("DELETE FROM channel")
    await world.restart()
    return world


async def test_a_campaign_of_release_2_is_offered_the_newer_version_once_and_takes_it(release_2, newer_sanity):
    world = release_2
    gm, player = world.gm, world.players[4]
    offers = [
        await gm.does("campaign use", name="A night of Percentile sanity"),
        await player.does("party show"),
        await gm.does("gm"),
    ]
    await world.restart()
    offers.append(await gm.does("gm"))
    assert ["There is a newer version" in answer.text for answer in offers] == [True, False, False, False]

    before = await world.campaign()
    assert before.open_calls()
    preview = await gm.clicks(offers[0].messages[-1], "See what would change")
    assert await world.campaign() == before
    await gm.clicks(preview, "Replace it")
    after = await world.campaign()
    assert after.ruleset == newer_sanity
    assert after.open_calls() == before.open_calls()
    assert [threat.options for threat in after.threats.values()] == [t.options for t in before.threats.values()]
    for old in before.characters.values():
        new = after.characters[old.id]
        assert set(old.sheet.values) <= set(new.sheet.values)
        assert (new.sheet.held, new.sheet.choices, new.owed) == (old.sheet.held, old.sheet.choices, old.owed)
    assert (await gm.tries("system replace")).problem == saying("no newer version")

    assert "There is a newer version" not in (await gm.does("undo")).text
    assert (await world.campaign()).ruleset == before.ruleset
    await gm.clicks(await gm.does("system replace"), "Replace it")
    assert (await world.campaign()).ruleset == newer_sanity


async def test_an_older_file_brings_no_offer_until_it_has_been_taken(world, newer_sanity):
    older = json.loads((FIXTURES / "export-2-sanity.json").read_bytes())["settings"]["definition"]
    await start(world, older + "\n# our house rules")
    question = await world.gm.does("system replace", file=upload(older))
    taken = await world.gm.clicks(question.messages[0], "Replace it")
    assert ["There is a newer version" in answer.text for answer in (question, taken)] == [False, True]


async def test_a_gms_own_version_of_a_shipped_system_is_offered_no_other(world, newer_sanity):
    await start(world, FILES["sanity"] + "\n# our house rules")
    assert "newer version" not in (await world.gm.does("gm")).text
    assert (await world.gm.tries("system replace")).problem == saying("no newer version")


@pytest.mark.parametrize("key", ["sanity", "stress", "madness"])
def test_each_file_of_release_2_is_the_newest_or_is_known_as_an_earlier_one(key):
    released = System(json.loads((FIXTURES / f"export-2-{key}.json").read_bytes())["settings"]["definition"])
    assert (shipped.newer_version(released) or released) == SHIPPED[key]


async def test_a_roll_by_the_old_file_can_no_longer_be_pushed(world):
    await world.start("stressdice", {"name": "Reyes"})
    card = await world.players[0].does("stressdice check", dice=1, faces=[2])
    assert "Push" in card.card.controls
    preview = await world.gm.does("system replace", file=upload(changed("stressdice", "max = 15", "max = 16")))
    await world.gm.clicks(preview, "Replace it")
    assert "Push" not in card.card.controls
    await world.gm.does("undo")
    await world.players[0].clicks(card, "Push", faces=[6, 2])
    assert (await values(world, "Reyes"))["stress"] == 1


async def test_a_gms_own_setting_is_described_as_typed_in_any_language(world):
    await start(world, DREAD.replace('name = "Limit"', 'name = "Limit", help = "Roll"'))
    locales[world.gm.id] = "sv-SE"
    assert "Roll" in (await world.gm.does("campaign settings", setting="limit")).text.splitlines()
