"""Every command, against Discord's limits and against its own description."""

import re

from discord import app_commands

from cogs.common.help.topics import common_topics
from cogs.core.ui.markdown import link_commands

SAMPLES = {3: "x", 4: 1, 5: True}


def walk(node):
    """Checks a node of the command tree, and returns how many characters it counts for."""
    assert re.fullmatch(r"[a-z0-9-]{1,32}", node["name"])
    assert 5 <= len(node["description"]) <= 100, node["name"]
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25
    assert len(choices) <= 25
    assert not (choices and node.get("autocomplete"))
    assert len({option["name"] for option in options}) == len(options)
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    assert all(len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
    own = len(node["name"] + node["description"]) + sum(len(c["name"] + str(c["value"])) for c in choices)
    return own + sum(map(walk, options))


def leaves(world):
    return [command for command in world.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]


def least_options(command, person):
    if command.name == "replace":
        return {"file": ("a.toml", b"a = 1")}
    if command.name == "prepare":
        return dict(command.binding.game.help.sample_threats[0])
    return {
        p.display_name: p.choices[0].value if p.choices else SAMPLES.get(p.type.value, person)
        for p in command.parameters
        if p.required
    }


async def test_every_command_is_within_discords_limits(world):
    tree = world.bot.tree
    assert len(tree.get_commands()) <= 100
    assert all(walk(command.to_dict(tree)) <= 8000 for command in tree.get_commands())


async def test_a_player_is_refused_every_command_that_says_gm(world):
    for key in world.bot.services.games:
        channel = world.guild.create_text_channel(key)
        await world.gm.at(channel).does("campaign create", name=key, ruleset=key)
        for command in leaves(world):
            game = getattr(command.binding, "ruleset", None)
            if command.description.startswith("GM:") and (game is None or game.key == key):
                options = least_options(command, world.gm) | ({"name": key} if command.name == "use" else {})
                text = await world.players[0].at(channel).is_refused(command.qualified_name, **options)
                assert "Only a GM" in text, command.qualified_name


async def test_every_command_of_another_game_is_refused_with_a_pointer(world):
    gms = {key: world.gm.at(world.guild.create_text_channel(key)) for key in world.bot.services.games}
    for key, gm in gms.items():
        await gm.does("campaign create", name=key, ruleset=key)
    for key, gm in gms.items():
        for command in leaves(world):
            game = getattr(command.binding, "ruleset", None)
            if game and game.key != key:
                text = await gm.is_refused(command.qualified_name, **least_options(command, world.gm))
                assert f"/{key} check" in text, command.qualified_name


async def test_the_help_names_only_commands_that_exist(world):
    texts = list(common_topics().values())
    for game in world.bot.services.games.values():
        topics = game.renderer.topics()
        texts += [game.help.for_gms, game.help.for_players, *game.help.tour, *topics.values()]
    ids = {command.qualified_name: 1 for command in leaves(world)}
    for text in texts:
        assert not re.findall(r"(?<![\w<`\\])/[a-z]+.{0,20}", link_commands(text, ids))
