"""Each game's help explains the terms on its cards, and reads as it was meant to."""

import inspect
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from bot.games import GAMES, games_of
from cogs.common.help.cog import Topic, find_term
from cogs.common.help.topics import common_topics
from tests.tools.catalogues import KEYWORDS

ITEM = r"(?:- |\d+\. )"
CAPITALISED = re.compile(r"\b[a-z]+,? ([A-Z][a-z]+(?: [A-Z][a-z]+)*)\b|^([A-Z][a-z]+(?: [A-Z][a-z]+)+)$")
"""A term within a sentence, or a text that is just a term of several words."""
ON_EVERY_CARD = (
    "active character, aura, away, bench, bestiary, blind roll, board, call, corrected, critical, deadline, excused, "
    "fumble, group, hidden, house rule, log, lost, modifier, More…, My dice, Next turn, note, numbers hidden, party, "
    "paused, range, real dice, recap, Resume, Reveal, Roll for the rest, round, scene, secret, Show the table, "
    "something unseen, source, target, threat, turn, turning point, undone, unleash, waiting roll, whisper, Why?"
)
OTHER_TERMS = {
    "symbaroum": "active test, Defense test, resistance test, Despair test, Dismay test, dread die, final action",
    "worldsaga": "Bane, Boon, suppressed, critical success, by the book",
    "zamani": "shaken, panicking, hysterical, paralysed, in shock, cornered, immune, margin, strength, Complete shock",
    "unbound": "urge, boon, steps, DC, deluded, the mind gives way, resistible, extreme, suppressed",
}
"""Those that no capital letter gives away."""
FROM_THE_RULEBOOK = {
    "worldsaga": {"Skills", "Resistances", "Reserves"},
    "unbound": {
        *("Aid Another", "Basic Action", "Defensive Actions", "Immediate Action", "Quick Action", "Movement"),
        *("Intimidate", "Perception", "Wounded", "Feywild", "Shadow", "Void"),
    },
}
"""Parts of a game that have nothing to do with fear. A card only says that something affects them."""


@pytest.mark.parametrize("cog", GAMES)
def test_no_sentence_runs_on_into_the_last_item_of_a_list(cog):
    for name, text in cog.game.renderer.topics().items():
        assert not re.search(rf"^{ITEM}.*\n(?!{ITEM}).", text, re.MULTILINE), name


@pytest.mark.parametrize("cog", GAMES)
def test_a_gms_commands_are_a_list_that_help_can_continue(cog):
    assert all(line.startswith("- /") for line in cog.game.help.for_gms.splitlines())


def texts_on_cards(game):
    """Yield the English of every text in the modules that draw a game's cards."""
    package = Path(inspect.getfile(type(game.renderer))).parent
    for path in package.rglob("*.py"):
        if path.parent.name == "text" or path.stem.endswith(("_text", "renderer", "terms", "recap")):
            for _line, message, *_ in extract_from_file("python", path, keywords=KEYWORDS):
                yield from [message] if isinstance(message, str) else filter(None, message)


def terms_of(game):
    """Return the words that a game's cards capitalise within a sentence, and all that its file names, if it has one."""
    terms = {inside or whole for text in texts_on_cards(game) for inside, whole in CAPITALISED.findall(text)}
    if game.ruleset.is_from_file:
        rules = game.ruleset.shown
        kinds = (rules.stats, rules.tracks, rules.lists, rules.conditions, rules.checks, rules.reactions, rules.tables)
        terms |= {each.name for kind in kinds for each in kind.values()}
    return terms


@pytest.mark.parametrize("game", games_of(GAMES), ids=lambda game: game.ruleset.key)
def test_help_explains_every_term_that_a_card_uses(game):
    key = game.ruleset.key
    topics = [Topic(name, text) for name, text in [*game.renderer.topics().items(), *common_topics().items()]]
    listed = filter(None, [*ON_EVERY_CARD.split(", "), *OTHER_TERMS.get(key, "").split(", ")])
    terms = {*terms_of(game), *listed} - FROM_THE_RULEBOOK.get(key, set())
    assert sorted(term for term in terms if not find_term(topics, term.removesuffix("s"))) == []
