"""/help: the next step for this person in this channel, and any term by name."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from cogs.common.topics import TOPICS
from cogs.kit import completion
from cogs.kit.caller import Caller
from cogs.kit.card import Card, note
from cogs.kit.commands import Cog, command
from cogs.kit.look import Look
from cogs.kit.road import road_of
from cogs.kit.text import bold
from cogs.kit.visit import Visit
from cogs.kit.voice import Game
from rules.names import find, fold
from rules.refusal import Refusal


class Topic(Struct, frozen=True):
    name: str
    text: str


async def topic_names(caller: Caller, typed: str) -> list[completion.Suggestion]:
    return completion.matching([topic.name for topic in _topics(caller, await _look(caller))], typed)


class Help(Cog):
    @command(
        "What to do next, or what a term, table or ruling means.",
        suggest={"topic": topic_names},
        options={"topic": "A term, table or ruling."},
    )
    async def help(self, visit: Visit, topic: str | None = None) -> None:
        look = await _look(visit)
        if topic is not None:
            found = _find(_topics(visit, look), topic)
            await visit.show(note(found.text, title=found.name))
        else:
            await visit.show(_at_the_table(look) if look else _welcome(self.road.games.values()))


async def _look(caller: Caller) -> Look | None:
    with suppress(Refusal):
        return await completion.look_of(caller)
    return None


def _topics(caller: Caller, look: Look | None) -> list[Topic]:
    """This channel's game's topics or, where none is played, every game's."""
    topics = dict(look.game.guide.topics) if look else {}
    for game in () if look else road_of(caller.interaction).games.values():
        topics |= {f"{name} ({game.ruleset.title})": text for name, text in game.guide.topics.items()}
    return [Topic(name, text) for name, text in (topics | TOPICS).items()]


def _find(topics: list[Topic], typed: str) -> Topic:
    """By name or prefix, or else by a word that one topic's name holds, or that its text sets in bold."""
    wanted = fold(typed)
    if not any(fold(topic.name).startswith(wanted) for topic in topics):
        inside = [topic for topic in topics if wanted in fold(topic.name)]
        if mentioned := inside or [topic for topic in topics if f"**{wanted}" in topic.text.casefold()]:
            return mentioned[0]
    return find(topics, typed, "topic")


def _welcome(games: Iterable[Game]) -> Card:
    return note(
        "I keep track of fear and sanity: I roll, apply all that follows, show the arithmetic, and can undo it.",
        "",
        "**Next:** in a server's channel, the GM uses /campaign create and picks a game.",
        *(f"- **{game.ruleset.title}**: {game.guide.summary}" for game in games),
        "",
        "/roll throws plain dice anywhere. Give /help a `topic` to have a term explained.",
        title="Dismay",
    )


def _at_the_table(look: Look) -> Card:
    campaign, guide = look.campaign, look.game.guide
    role = [guide.for_gms, "- /undo takes the latest action back.", "- /party pin posts a live board."]
    return note(
        f"{bold(campaign.charter.name)} plays here, and you are {'its GM' if look.gm else 'a player'}.",
        guide.summary,
        "",
        f"**Next:** {_next_step(look)}",
        "",
        *(role if look.gm else [guide.for_players]),
        "",
        "/sheet, /party show, /odds and /log show how things stand. Anyone can /pause the scene, unnamed.",
        "",
        "Give /help a `topic` to have it explained.",
        f"- **The rules**: {', '.join(guide.topics)}.",
        f"- **The bot**: {', '.join(TOPICS)}.",
        title=campaign.ruleset.title,
        colour=look.voice.colour,
    )


def _next_step(look: Look) -> str:
    campaign, scene, key = look.campaign, look.nearest_scene, look.campaign.ruleset.key
    if scene.id in campaign.pauses:
        return "the scene is paused, until a GM uses /scene resume."
    if look.gm:
        members = campaign.living(campaign.members(scene.id))
        if not members:
            return f"have each player use /{key} create, or make their character with its `player` option."
        if any(character.owed for character in members):
            return "rolls are owed. Wait, press **Roll for the rest**, or nudge people with /call repost."
        if campaign.recurs(scene):
            return "/turn begins the next turn, and /scene end ends the danger."
        return "frighten them, with the first command below."
    character = campaign.active_for(look.caller.person)
    if character is None or campaign.ruleset.lost(character.sheet):
        return f"make a character with /{key} create."
    if character.owed:
        return f"{bold(character.name)} owes a test. Press **Roll** on its card, or use /{key} check."
    if character.scene is None:
        return f"{bold(character.name)} is on the bench, until a GM uses /party unbench."
    return f"{bold(character.name)} owes nothing. When the GM calls for a test, press **Roll** on its card."
