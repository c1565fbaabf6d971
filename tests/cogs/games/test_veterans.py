"""Characters who have been played before: `create` and a spreadsheet take their current values."""

import pytest
from msgspec.structs import asdict, replace

from bot.games import GAMES, games_of
from cogs.core.text_exports import write_party_csv
from data.formats.spreadsheets import read_characters
from rules.actions import roster
from rules.games.unbound.sheet import Trauma
from rules.games.worldsaga.sheet import HeldTrauma
from rules.games.zamani.sheet import Trait
from tests.fixtures import FIXTURES
from tests.support.dice import Scripted
from tests.support.downloads import exported, move, play

EVERY_GAME = pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=lambda game: game.ruleset.key)
NOT_CARRIED = {
    "symbaroum": set(),
    "worldsaga": {"tests", "latest"},
    "zamani": {"encounters", "shock", "panic_serial", "cornered"},
    "unbound": {"clock", "proposals", "offers", "offer_open"},
}
"""What a sheet holds only for its cards, or for the hours after a scene."""


def lasting(campaign, sheet):
    values = asdict(sheet)
    if "traits" in values:
        values["traits"] = [replace(trait, source="") for trait in values["traits"]]
    return {
        key: value
        for key, value in values.items()
        if key not in NOT_CARRIED.get(campaign.ruleset.key, {"offers", "threats", "carried", "reactions", "clock"})
    }


def assert_round_trip(campaign):
    """The party, as it would be once the scene has ended, imports from its export as the same party."""
    ruleset, ended = campaign.ruleset, []
    for character in campaign.characters.values():
        step = ruleset.end_scene(character.sheet, campaign.rule_context(character), Scripted(seed=1))
        ended.append(replace(character, sheet=step.sheet))
    renderer = next(game.renderer for game in games_of(GAMES) if game.ruleset.key == ruleset.key)
    rows = read_characters(ruleset, write_party_csv(campaign.with_entities(ended), renderer)).rows
    imported = {row.name: lasting(campaign, roster.first_sheet(campaign, row.values)) for row in rows}
    assert imported == {character.name: lasting(campaign, character.sheet) for character in ended}


@EVERY_GAME
async def test_a_party_imports_from_its_export_after_each_step_of_random_play(world, game):
    player = await play(world, game, 0)
    for _ in range(30):
        await player.step()
        assert_round_trip(await world.campaign())


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("export-*.json")), ids=lambda path: path.stem)
async def test_the_party_of_a_long_campaign_imports_from_its_export(world, path):
    answer = await world.gm.does("campaign import", file=(path.name, path.read_bytes()))
    if "Import it" in answer.card.controls:
        await world.gm.clicks(answer, "Import it")
    assert_round_trip(await world.campaign())


async def test_a_party_moves_to_another_campaign(world):
    await world.start("symbaroum")
    for name in ("A", "B", "Total"):
        await world.gm.does("symbaroum create", name=name, resolute=6 + 6 * (name == "Total"), cunning=5, permanent=1)
    body = await exported(world.gm, format="csv")
    move(world, world.guild.create_text_channel("other"))
    await world.gm.does("campaign create", name="Other", ruleset="symbaroum")
    await world.gm.does("character import", file=("party.csv", body))
    assert await exported(world.gm, format="csv") == body


@pytest.mark.parametrize(
    ("key", "options", "expected"),
    [
        ("symbaroum", {"resolute": 12, "cunning": 9, "permanent": 3}, {"permanent": 3, "temporary": 0}),
        (
            "worldsaga",
            {"resolve": 12, "courage": 9, "current_courage": 0, "traumas": "jaded, Shaken (suppressed)"},
            {"courage": 0, "traumas": (HeldTrauma("Jaded"), HeldTrauma("Shaken", suppressed=True))},
        ),
        (
            "zamani",
            {"spirit": 5, "fitness": 5, "traits": "undead (hardened), fire (special, modifier -2)"},
            {"traits": (Trait("hardened", "undead"), Trait("special", "fire", -2))},
        ),
        (
            "unbound",
            {"fellowship": 12, "spirit": 10, "health": 4, "emotions": "trust 2", "traumas": "Dark (acute, fear)"},
            {"health": 4, "felt": {"fear": 1, "trust": 2}, "traumas": (Trauma("Dark", "acute", emotion="fear"),)},
        ),
    ],
)
async def test_create_takes_current_values_and_asks_for_no_roll(world, key, options, expected):
    await world.start(key)
    await world.players[0].does(f"{key} create", name="Ylva", **options)
    ylva = await world.character("Ylva")
    assert {name: getattr(ylva.sheet, name) for name in expected} == expected
    assert not ylva.owed


@pytest.mark.parametrize(
    ("key", "options", "cause"),
    [
        ("symbaroum", {"resolute": 10, "cunning": 10, "permanent": 10}, "would be lost already"),
        ("worldsaga", {"resolve": 12, "courage": 9, "current_courage": 10}, "9 Courage at most"),
        ("worldsaga", {"resolve": 12, "courage": 9, "traumas": "Sad"}, "must be Shaken"),
        ("zamani", {"spirit": 5, "fitness": 5, "traits": "undead"}, "hardened, phobia or special"),
        ("unbound", {"fellowship": 12, "spirit": 10, "insanity": "emotional 1"}, "two"),
        ("unbound", {"fellowship": 12, "spirit": 10, "emotions": "fear 1, courage 1"}, "its opposite"),
    ],
)
async def test_values_that_cannot_be_are_refused(world, key, options, cause):
    await world.start(key)
    assert cause in await world.players[0].is_refused(f"{key} create", name="Ylva", **options)


async def test_an_old_file_does_not_turn_back_play(table):
    body = await exported(table.gm, format="csv")
    name = next(iter((await table.campaign()).characters.values())).name
    await table.gm.does("symbaroum edit", character=name, permanent=2)
    assert "only imported for new characters" in await table.gm.is_refused("character import", file=("party.csv", body))
