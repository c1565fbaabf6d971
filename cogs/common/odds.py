"""/odds."""

from collections import Counter
from typing import Any

import discord
from msgspec.structs import replace

from cogs.kit import places
from cogs.kit.card import Card, Panel
from cogs.kit.commands import Cog, command
from cogs.kit.look import Look
from cogs.kit.text import bold, counted, percent, plain
from cogs.kit.visit import Visit
from rules.campaign import Character
from rules.odds import outcome_chances
from rules.refusal import Refusal
from rules.ruleset import Around

MOST_OWED = 5
"""How many different owed tests one card weighs."""
HOW_TO_READ = "A roll's results add up to 100%. After them comes what may follow."
_UNBROKEN = "\N{NO-BREAK SPACE}"
_SEPARATOR = f"{_UNBROKEN}· "


class Odds(Cog):
    @command("Show the exact chances of the test that you owe, or of each usual difficulty.")
    async def odds(self, visit: Visit, character: str | None = None) -> None:
        look = await visit.look()
        await visit.show(_odds_card(look, look.character(character)))


def _odds_card(look: Look, character: Character) -> Card:
    campaign = look.campaign
    if campaign.ruleset.lost(character.sheet):
        raise Refusal("{} is lost, and takes no more tests. Name someone else with `character`.", character.name)
    around = campaign.around(character)
    in_sight = character.scene is None or _may_know(look, campaign.scenes[character.scene].channel)
    # An owed test is rolled against the sources around it, so its odds would tell of an unseen scene too.
    owed = [o.test for o in character.owed if _may_know(look, o.channel) and (in_sight or not around.sources)]
    if owed:
        lines = _owed(look, character, around, owed)
    else:
        lines = _usual(look, character, around if in_sight else replace(around, sources=()))
    return Card([Panel(lines, f"Odds for {plain(character.name)}", look.voice.colour, HOW_TO_READ)])


def _owed(look: Look, character: Character, around: Around, tests: list[Any]) -> list[str]:
    lines, shown = [], list(Counter(tests).items())[:MOST_OWED]
    for test, count in shown:
        times = f" (owed {count} times)" if count > 1 else ""
        lines.append(
            f"**{look.voice.heading([test]).title}**{times}: {look.voice.needs(character.sheet, around, test)}"
        )
        lines += [_chances(look, character, around, test), ""]
    if more := len(tests) - sum(count for _, count in shown):
        lines.append(f"Not shown: {counted(more, 'later test')}.")
    if len(tests) > 1:
        lines.append("Each is weighed as if it were rolled next.")
    return [*lines, f"Roll with /{look.campaign.ruleset.key} check."]


def _usual(look: Look, character: Character, around: Around) -> list[str]:
    lines = ["The chances of one test, as things stand now.", ""]
    for label, circumstances, test in look.campaign.ruleset.usual_tests(character.sheet, around):
        lines.append(f"{bold(label)}: {_chances(look, character, circumstances, test)}")
    return lines


def _chances(look: Look, character: Character, around: Around, test: Any) -> str:
    chances = outcome_chances(look.campaign.ruleset, character.sheet, around, test)
    return _SEPARATOR.join(f"{label} {percent(chance)}".replace(" ", _UNBROKEN) for label, chance in chances.items())


def _may_know(look: Look, channel: int | None) -> bool:
    """The answer is private, so what counts is whether the caller can read that channel."""
    member = look.caller.interaction.user
    sees = isinstance(member, discord.Member) and channel is not None and places.can_see(member, channel)
    return look.gm or sees or look.open_to_table(channel)
