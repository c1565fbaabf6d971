"""The party as it stands: for /party show, for the board, and for each character's sheet."""

from collections.abc import Callable

from cogs.core.ui.card import Card, Panel
from cogs.core.ui.markdown import bold, escape
from cogs.core.ui.renderer import Renderer
from rules.model.campaign import PARTY, Campaign, Character, Scene
from rules.model.events import Audience
from rules.model.ruleset import Source
from rules.model.secrets import hide_sources
from rules.parsing.durations import spoken
from rules.parsing.names import listed

NAMED = 4
IsOpen = Callable[[int | None], bool]
"""Whether the reader may know what goes on in a channel."""


def party_lines(campaign: Campaign, renderer: Renderer, is_open: IsOpen) -> list[str]:
    campaign = campaign.for_players()
    lines: list[str] = []
    for scene in sorted(campaign.scenes.values(), key=lambda scene: scene.id):
        members = campaign.members(scene.id)
        if not members and scene.id != PARTY:
            continue
        title = "**The party**" if scene.id == PARTY else "**A group**"
        if is_open(scene.channel):
            paused = " · **paused**" if scene.id in campaign.pauses else ""
            lines.append(f"{title} in <#{scene.channel}> · turn {scene.turn}{paused}")
            lines += [f"◆ {source_line(campaign, renderer, scene, source, gm=False)}" for source in scene.sources]
        else:
            lines.append(f"{title}, elsewhere")
        lines += [status_line(campaign, renderer, character, is_open) for character in members]
        if not members:
            lines.append(f"Nobody yet. Players join with /{campaign.ruleset.key} create.")
        lines.append("")
    if bench := campaign.members(None):
        lines += ["**On the bench**", *(status_line(campaign, renderer, c, is_open) for c in bench)]
    return lines


def status_line(campaign: Campaign, renderer: Renderer, character: Character, is_open: IsOpen) -> str:
    owes = " · **owes a roll**" if any(is_open(owed.channel) for owed in character.owed) else ""
    return f"{bold(character.name)} {renderer.status(character.sheet, campaign.rule_context(character))}{owes}"


def source_line(campaign: Campaign, renderer: Renderer, scene: Scene, source: Source, *, gm: bool) -> str:
    text = renderer.source(source.name, source.detail)
    if gm and source.hidden:
        text += ", hidden"
    if source.rounds is not None:
        text += f", {spoken(source.rounds)} left"
    members = campaign.living(campaign.members(scene.id))
    reached = [escape(character.name) for character in members if source.reaches(character.id)]
    spared = [escape(character.name) for character in members if not source.reaches(character.id)]
    if not spared or not reached:
        return f"{text}: reaches {'nobody' if spared else 'everyone'}"
    if min(len(reached), len(spared)) > NAMED and not gm:
        return f"{text}: reaches {len(reached)} of {len(members)}"
    return f"{text}: reaches {listed(reached) if len(reached) <= max(2, len(spared)) else 'all but ' + listed(spared)}"


def sheet_card(campaign: Campaign, renderer: Renderer, character: Character, reader: Audience, is_open: IsOpen) -> Card:
    if reader is not Audience.GMS:
        campaign, character = campaign.for_players(), hide_sources(character, campaign.hidden_names)
    context = campaign.rule_context(character)
    lines = renderer.sheet(character.sheet, context, reader)
    if character.scene is not None and is_open(campaign.scenes[character.scene].channel):
        lines += [f"◆ In range of {renderer.source(source.name, source.detail)}" for source in context.sources]
    for owed in character.owed:
        if is_open(owed.channel):
            title, needs = renderer.heading([owed.check]).title, renderer.needs(character.sheet, context, owed.check)
            lines.append(f"**Owes a roll.** {title}: {needs}. Roll it with /{campaign.ruleset.key} check.")
    place = "on the bench" if character.scene is None else "with the party" if character.scene == PARTY else "split off"
    return Card([Panel(lines, escape(character.name), renderer.colour, f"{campaign.info.name} · {place}")])


def party_card(campaign: Campaign, renderer: Renderer, is_visible: IsOpen) -> Card:
    return Card([Panel(party_lines(campaign, renderer, is_visible), escape(campaign.info.name), renderer.colour)])
