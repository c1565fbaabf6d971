"""What the games' guides say reads as it was meant to."""

import re

import pytest

from bot.games import GAMES

ITEM = r"(?:- |\d+\. )"


@pytest.mark.parametrize("cog", GAMES)
def test_no_sentence_runs_on_into_the_last_item_of_a_list(cog):
    for name, text in cog.game.help.topics().items():
        assert not re.search(rf"^{ITEM}.*\n(?!{ITEM}).", text, re.MULTILINE), name


@pytest.mark.parametrize("cog", GAMES)
def test_a_gms_commands_are_a_list_that_help_can_continue(cog):
    assert all(line.startswith("- /") for line in cog.game.help.for_gms.splitlines())
