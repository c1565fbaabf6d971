"""Where the scene is, the bench, and a party that splits."""

import pytest

from rules.model.events import CheckDropped, SceneMoved
from tests.cogs.core.delivery.helpers import buttons, press
from tests.support.refusals import saying


@pytest.fixture
async def split(table):
    """Karla in one thread and Orlan in another, each under an aura. Bartolom stays with the party."""
    table.cave, table.tower = await table.thread("cave"), await table.thread("tower")
    for thread, who, level in ((table.cave, "Karla", 1), (table.tower, "Orlan", 2)):
        await table.gm.at(thread).does("party split", who=who)
        await table.gm.at(thread).does("dismay apply", level=level)
    return table


async def test_the_scene_follows_the_gm(table):
    thread = await table.thread("next day")
    await table.gm.at(thread).does("turn")
    assert await table.events(SceneMoved)
    assert (await table.campaign()).scene_in(thread.id).turn == 2


async def test_a_live_scene_moves_only_after_a_yes(table):
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    gm = table.gm.at(await table.thread("next day"))
    question = await gm.does("turn")
    assert question.private
    assert (await table.campaign()).scene_in(table.channel.id)
    await press(gm, question, "yes", 1)
    assert (await table.campaign()).scene_in(gm.channel.id).turn == 2


async def test_the_scene_moves_into_a_private_channel_only_after_a_yes(table):
    gm = table.gm.at(table.private_channel("prep", table.gm))
    await gm.does("campaign use", name="The Long Dark")
    assert "yes" in buttons(await gm.does("symbaroum call", degree="hard"))
    assert (await table.campaign()).scene_in(table.channel.id)


async def bench_and_excuse(table, name):
    await table.gm.clicks(await table.gm.does("party bench", who=name), "Excuse them")


async def test_benching_ends_the_scene_for_that_character(table):
    await table.gm.does("dismay apply", level=2)
    await table.gm.does("symbaroum despair", amount="3")
    await bench_and_excuse(table, "Karla")
    assert ((await table.sheet("Karla")).temporary, (await table.sheet("Orlan")).temporary) == (0, 3)
    assert await table.events(CheckDropped, of="Karla")


async def test_a_benched_character_takes_no_part_in_a_turn(table):
    await table.gm.does("party bench", who="Karla")
    await table.gm.does("dismay apply", level=2)
    await table.gm.does("turn", faces=[1, 1])
    assert await table.events(of="Karla") == []


async def test_nobody_is_benched_twice(table):
    await table.gm.does("party bench", who="Karla")
    assert (await table.gm.tries("party bench", who="Karla")).problem == saying("Already on the bench")


async def test_the_party_is_shown_with_its_time_and_a_link_to_what_waits(table):
    call = await table.gm.does("symbaroum call", degree="hard", who="Karla")
    shown = await table.players[0].does("party show")
    assert ("<t:" in shown.text, f"/{call.card.id})" in shown.text, shown.private) == (True, True, False)


async def test_two_groups_and_two_campaigns_play_without_touching(split):
    other = split.players[4].at(split.guild.create_text_channel("other"))
    await other.does("campaign create", name="Other", ruleset="symbaroum")
    await other.does("symbaroum create", name="Karla", resolute=5, cunning=5, player=split.players[1])
    untouched = [await split.character(name) for name in ("Orlan", "Bartolom")]

    await split.gm.at(split.cave).does("turn", faces=[20])
    await other.does("symbaroum despair", amount="2")
    assert (await split.campaign()).scene_in(split.cave.id).turn == 2
    assert [await split.character(name) for name in ("Orlan", "Bartolom")] == untouched
    assert (await split.campaign()).scene_in(split.tower.id).turn == 1
    assert (await split.sheet("Karla")).temporary == 0
    assert (await split.character("Karla", other.channel)).sheet.temporary == 2


async def test_rejoin_takes_one_group_from_its_thread_and_all_from_elsewhere(split):
    await split.gm.at(split.cave).does("party rejoin")
    assert len((await split.campaign()).scenes) == 2
    await split.gm.does("party rejoin")
    campaign = await split.campaign()
    assert len(campaign.members(1)) == 3
    assert not any(character.owed for character in campaign.characters.values())


async def test_a_deleted_thread_strands_nobody(split):
    await split.bot.get_channel(split.cave.id).delete()
    await split.env.settle()
    assert [character.name for character in (await split.campaign()).members(1)] == ["Bartolom", "Karla"]


async def test_a_deleted_channel_strands_nobody_in_its_threads(split):
    other = split.gm.at(split.guild.create_text_channel("other"))
    await other.does("campaign use", name="The Long Dark")
    await split.bot.get_channel(split.channel.id).delete()
    await split.env.settle()
    assert len((await split.campaign(other.channel)).members(1)) == 3


async def test_the_party_cannot_split_into_its_own_channel(table):
    assert (await table.gm.tries("party split", who="Karla")).problem == saying("The party's scene is")


async def test_a_rest_for_some_leaves_the_scene_running_for_the_others(table):
    call = await table.gm.does("dismay apply", level=3, who="Karla, Orlan")
    await press(table.gm, call, "rest", 19, 19)
    await table.gm.does("rest", who="Karla")
    assert ((await table.sheet("Karla")).temporary, (await table.sheet("Orlan")).temporary) == (0, 4)
    assert (await table.campaign()).scenes[1].sources
    await table.gm.does("time", amount="1h 30m")
    assert (await table.sheet("Orlan")).dread == 0


async def test_time_needs_a_unit(table):
    assert (await table.gm.tries("time", amount="10")).refused


async def test_a_rest_clears_the_bench_too(table):
    await table.gm.does("symbaroum create", name="Guide", resolute=10, cunning=10)
    await table.gm.does("symbaroum despair", amount="3", who="Guide")
    await table.gm.does("rest")
    assert (await table.sheet("Guide")).temporary == 0


async def test_a_group_that_is_left_empty_closes(split):
    await bench_and_excuse(split, "Karla")
    assert (await split.campaign()).scene_in(split.cave.id) is None
    await split.gm.does("undo")
    assert (await split.campaign()).scene_in(split.cave.id).sources


async def test_a_groups_thread_cannot_be_given_to_another_campaign(split):
    assert (await split.gm.at(split.cave).tries("campaign create", name="B", ruleset="zamani")).refused
