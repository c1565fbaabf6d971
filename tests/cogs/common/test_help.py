"""/help."""

import pytest

from bot.demo.simulator import locales
from bot.games import GAMES
from cogs.common.help.topics import common_topics
from cogs.core.ui.i18n import languages, translate, use_language


@pytest.mark.parametrize("key", [cog.game.ruleset.key for cog in GAMES])
async def test_every_command_and_common_term_has_a_topic(world, key):
    await world.start(key)
    for command in world.bot.dispatcher.commands((await world.campaign()).ruleset).values():
        assert command.description in (await world.gm.does("help", topic=f"/{command.qualified_name}")).text
    for term in ("d20", "turn", "range", "odds", "forecast", "test", "house rule", "Why?", "bench", "check"):
        await world.gm.does("help", topic=term)


async def test_an_unknown_topic_is_refused(table):
    await table.gm.is_refused("help", topic="xyzzy")


async def test_a_gm_in_a_second_channel_is_pointed_to_their_campaign(table):
    assert "The Long Dark" in (await table.gm.at(table.guild.create_text_channel("side")).does("help")).text


async def test_it_links_to_the_hosts_privacy_policy(world):
    world.bot.services.privacy_url = "https://example.org/privacy"
    assert "https://example.org/privacy" in (await world.gm.does("help")).text


@pytest.mark.parametrize(
    ("topic", "title"), [("DREAD", "Dread die"), ("threshold", "Maximum and"), ("rabbit", "Reactions")]
)
async def test_a_term_is_found_by_any_part_of_its_name_or_in_bold(table, topic, title):
    assert (await table.players[0].does("help", topic=topic)).text.startswith(title)


async def test_the_next_step_follows_the_role_and_what_is_owed(table, snapshot):
    await table.gm.does("symbaroum call", degree="hard")
    helps = [(await user.does("help")).text for user in (table.gm, table.players[1], table.players[4])]
    assert [next(line for line in text.splitlines() if line.startswith("Next")) for text in helps] == snapshot


@pytest.mark.parametrize("code", ["L", "m", "H", "X", "C", "C!", "(H)"])
async def test_a_letter_on_a_card_finds_the_topic_that_explains_it(world, code):
    await world.start("zamani")
    assert (await world.gm.does("help", topic=code)).text == (await world.gm.does("help", topic="Levels")).text


@pytest.mark.parametrize("code", [code for code in languages() if code != "en"])
@pytest.mark.parametrize("cog", GAMES, ids=lambda cog: cog.game.ruleset.key)
def test_no_two_topics_are_translated_to_one_name(cog, code):
    english = [len(cog.game.renderer.topics()), len(common_topics())]
    with use_language(languages()[code]):
        assert [len(cog.game.renderer.topics()), len(common_topics())] == english


async def test_the_english_word_finds_a_translated_topic(world):
    await world.start("zamani")
    locales[world.gm.id] = "sv-SE"
    with use_language(languages()["sv-SE"]):
        swedish = translate("Phobia")
    assert (await world.gm.does("help", topic="Phobia")).text.startswith(swedish)
