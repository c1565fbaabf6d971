"""A hidden source: players get its effect, and never its name or likeness."""

import re

import pytest

from rules.games.zamani import events
from rules.games.zamani.sheet import Sheet, Stats, Trait
from rules.model.campaign import Character
from rules.model.events import Audience
from tests.cogs.games.zamani.helpers import effects, owed, present, problem, rolled, strike, traits, wait
from tests.support.downloads import exported
from tests.support.refusals import saying
from tests.support.world import screen_of

KESI = {"source": "Kesi", "like": "moths", "strength": 13}


def leaks(text):
    return re.findall("(?i).*(?:kesi|moth).*", text)


async def all_that_is_shown_to(table, player):
    """Every message that a player can read after looking everywhere, and all that autocomplete offers them."""
    for command in ("sheet", "party show", "odds", "log", "character list"):
        await player.tries(command)
    await player.tries("zamani trait", trait="phobia", like="rats", remove=True)
    await player.tries("zamani edit", forget="k")
    options = [("check", "source"), ("check", "like"), ("trait", "like"), ("reveal", "source"), ("dismiss", "source")]
    offered = [label for command, option in options for label in await player.completes(f"zamani {command}", option)]
    export = (await exported(player, "privacy export")).decode()
    return "\n".join([export, *map(screen_of, table.channel.history(viewer=player.member)), *offered])


@pytest.mark.parametrize("how", ["hidden", "secret"])
@pytest.mark.parametrize("result", ["resisted", "M", "X", "C!"])
async def test_no_path_shows_a_player_the_name_or_likeness(table, amara, how, result):
    table.roll_freely()
    await table.gm.does("party pin")
    await table.gm.does("zamani call", **KESI, **{how: True}, result=result)
    await table.gm.does("turn")
    await table.restart()
    assert not leaks(await all_that_is_shown_to(table, amara))
    await table.gm.does("zamani dismiss", source="Kesi", who="Amara")
    await table.gm.does("zamani call", source="Kesi", who="Amara")
    await wait(table, 600)
    await table.gm.does("zamani edit", character="Jabari", spirit=6)
    await table.gm.does("zamani dismiss", source="Kesi")
    await table.gm.does("undo")
    await table.gm.does("zamani dismiss", source="Kesi")
    assert not leaks(await all_that_is_shown_to(table, amara))


async def test_a_gms_edits_do_not_name_it(table, amara):
    await strike(table, "X", hidden=True, **KESI)
    await table.gm.does("scene end")
    await table.gm.does("zamani edit", character="Amara", forget="Kesi")
    await table.gm.does("zamani trait", character="Amara", trait="phobia", like="moths", remove=True)
    assert not leaks(await all_that_is_shown_to(table, amara))


async def test_an_undone_call_stays_hidden(table, amara):
    await strike(table, "X", hidden=True, **KESI)
    await table.gm.does("undo")
    assert not leaks(await all_that_is_shown_to(table, amara))


async def test_a_player_rolls_against_it_like_any_other(table, amara):
    call = await table.gm.does("zamani call", hidden=True, **KESI)
    await amara.clicks(call, "Roll", faces=[35])
    assert await effects(table) == {"Kesi": "X"}
    assert not leaks(await all_that_is_shown_to(table, amara))


async def test_the_gm_sees_its_name(table):
    await strike(table, "X", hidden=True, **KESI)
    assert leaks((await table.gm.does("sheet", character="Amara")).text)


@pytest.mark.parametrize("command", ["call", "check"])
async def test_a_gms_secret_roll_tells_the_table_only_its_effect(table, command):
    whom = {"who" if command == "call" else "character": "Amara"}
    await table.gm.does(f"zamani {command}", secret=True, faces=[35], **KESI, **whom)
    campaign = await table.campaign()
    facts = (await table.store.journal.entry(campaign, campaign.entries)).facts
    told = [type(fact.event) for fact in facts if fact.audience is Audience.EVERYONE]
    assert told == [events.EffectStarted, events.TraitGained]
    assert "paralysed" in screen_of(table.public_messages()[-1])
    assert (await present(table))["Kesi"].hidden


async def test_a_secret_call_from_another_channel_tells_the_scenes_channel(table):
    backstage = table.gm.at(table.private_channel("backstage", table.gm))
    await backstage.does("campaign use", name="The Long Dark")
    await backstage.does("zamani call", secret=True, result="X", who="Amara", **KESI)
    assert "paralysed" in screen_of(table.public_messages()[-1])


async def test_a_secret_call_leaves_a_source_in_plain_sight_as_it_is(table):
    await strike(table, "L")
    await table.gm.does("zamani call", source="Ghoul", who="Jabari", secret=True, faces=[99])
    assert not (await present(table))["Ghoul"].hidden


async def test_only_the_same_source_stays_hidden(table):
    await strike(table, "L", "Troll King", hidden=True)
    await table.gm.does("scene end")
    await table.gm.does("zamani call", source="Troll King")
    await table.gm.clicks(await table.gm.does("zamani call", source="Troll"), "A new one: Troll")
    assert {name: source.hidden for name, source in (await present(table)).items()} == {
        "Troll King": True,
        "Troll": False,
    }


@pytest.mark.parametrize(("command", "options"), [("reveal", {"source": "ke"}), ("call", {**KESI, "hidden": False})])
async def test_the_gm_can_reveal_it(table, amara, command, options):
    await strike(table, "X", hidden=True, **KESI)
    await table.gm.does(f"zamani {command}", **options)
    sheet = (await amara.does("sheet")).text
    assert "Kesi" in sheet
    assert "moths" in sheet
    assert await problem(table.gm, "zamani reveal", source="Kesi") == saying("Nothing is hidden")


async def test_a_player_cannot_reveal_it(table, amara):
    await strike(table, "X", hidden=True, **KESI)
    assert await amara.is_refused("zamani reveal", source="Kesi") == await amara.is_refused("zamani reveal", source="Z")


@pytest.mark.parametrize("guess", ["Kesi", "Kes"])
async def test_guessing_its_name_makes_a_new_source_like_any_other(table, jabari, guess):
    await strike(table, "L", hidden=True, **KESI)
    answer = await jabari.does("zamani check", source=guess, faces=[99])
    assert (await rolled(table)).defence.strength == 5
    assert guess in answer.text
    assert [source.hidden for source in (await present(table)).values()] == [True, False]


@pytest.mark.parametrize("typed", ["Kesi", "something unseen"])
async def test_whatever_name_a_player_types_they_are_offered_the_roll_that_is_owed(table, amara, typed):
    await table.gm.does("zamani call", hidden=True, **KESI)
    question = await amara.does("zamani check", source=typed)
    await amara.clicks(question, "The GM's call", faces=[90])
    assert (await effects(table), await owed(table)) == ({"Kesi": "L"}, [])


async def test_guessing_its_likeness_in_a_trait_is_not_refused(table, amara):
    await strike(table, "X", hidden=True, **KESI)
    await amara.does("zamani trait", trait="phobia", like="moths")
    assert await traits(table) == [("phobia", "moths")] * 2


async def test_a_players_own_phobia_is_not_hidden_with_it(table, amara):
    await amara.does("zamani trait", trait="phobia", like="Kesi")
    await strike(table, "L", "Kesi", hidden=True)
    assert await amara.completes("zamani check", "like") == ["Kesi"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("call", {"source": "Kesi"}),
        ("dismiss", {"source": "Kesi"}),
        ("check", {"source": "Kesi", "character": "Jabari", "result": "L"}),
        ("edit", {"forget": "Kesi", "character": "Amara"}),
        ("trait", {"trait": "phobia", "like": "moths", "remove": True, "character": "Amara"}),
    ],
)
async def test_a_command_that_names_it_is_answered_privately_as_discord_would_show_its_options(table, command, options):
    await strike(table, "X", hidden=True, **KESI)
    assert (await table.gm.does(f"zamani {command}", **options)).result.ephemeral


async def test_a_prepared_threat_that_was_revealed_is_not_hidden_again(table):
    await table.gm.does("zamani prepare", name="Kesi", hidden=True)
    await table.gm.does("frighten", threat="Kesi")
    await table.gm.does("zamani reveal", source="Kesi")
    await table.gm.does("frighten", threat="Kesi")
    assert not (await present(table))["Kesi"].hidden


def test_a_characters_public_view_follows_the_names_that_are_hidden():
    character = Character(id=2, name="Amara", sheet=Sheet(Stats(5, 5), (Trait("special", "moths", source="Lamp"),)))
    views = [character.for_players(frozenset(names)) for names in ((), ("lamp",), ("lamp",), ("door",), ("lamp",))]
    assert [f"{view.sheet.traits[0].like}" for view in views] == ["moths", "?", "?", "moths", "?"]
