"""The party as it stands: for the board, /party show, the GM's screen and each character's sheet."""

from collections.abc import Callable

from cogs.core.ui.card import Card, Panel
from cogs.core.ui.entry_card import LARGEST, needs_text
from cogs.core.ui.i18n import _, and_list, format_duration
from cogs.core.ui.layout import INDENT, note_text, truncate_lines
from cogs.core.ui.markdown import WAITING, bold, escape
from cogs.core.ui.renderer import Renderer
from rules.model.campaign import PARTY, Campaign, Character, Scene
from rules.model.events import Audience
from rules.model.ruleset import RuleContext, Source
from rules.model.secrets import hide_sources

MOST_NAMED = 4
MOST_OWED = 3

IsVisible = Callable[[int | None], bool]
"""Whether the reader may know what goes on in a channel."""


def party_card(campaign: Campaign, renderer: Renderer, is_visible: IsVisible) -> Card:
    lines = party_lines(campaign, renderer, is_visible)
    lines = truncate_lines(lines, LARGEST, _("/sheet shows any one character."))
    return Card([Panel(lines, escape(campaign.info.name), renderer.colour)])


def party_lines(campaign: Campaign, renderer: Renderer, is_visible: IsVisible, *, gm: bool = False) -> list[str]:
    """List each scene with its sources and characters, the worst off first, and then the bench."""
    campaign = campaign if gm else campaign.for_players()

    def blocks(scene: int | None) -> list[str]:
        members = sorted(
            campaign.members(scene), key=lambda c: -campaign.strain(c) if campaign.shows_numbers(c.id) else 0
        )
        return [status_line(campaign, renderer, character, is_visible) for character in members]

    lines: list[str] = []
    for scene in sorted(campaign.scenes.values(), key=lambda scene: scene.id):
        members = blocks(scene.id)
        if members or scene.id == PARTY:
            lines += _scene_lines(campaign, renderer, scene, visible=is_visible(scene.channel), gm=gm)
            lines += members or [_("Nobody yet. Players join with /{game} create.", game=campaign.ruleset.key)]
            lines.append("")
    bench = blocks(None)
    return [*lines, _("__On the bench__"), *bench] if bench else lines[:-1]


def status_line(campaign: Campaign, renderer: Renderer, character: Character, is_visible: IsVisible) -> str:
    """Return a character's block: their name, their state, and what waits on them."""
    lines = status_text(campaign, renderer, character, campaign.rule_context(character)).splitlines()
    if character.notes:
        lines.append(" · ".join(note_text(note, brief=True) for note in character.notes))
    lines += waiting_lines(campaign, renderer, character, is_visible)
    name = _("{name} · away", name=bold(character.name)) if character.away else bold(character.name)
    return "\n".join([name, *(INDENT + line for line in lines)])


def status_text(campaign: Campaign, renderer: Renderer, character: Character, context: RuleContext) -> str:
    """Return a character's state in brief, with its numbers if the reader of this campaign may know them."""
    if campaign.shows_numbers(character.id):
        return renderer.status(character.sheet, context)
    if campaign.ruleset.lost(character.sheet):
        return _("**Lost**")
    return " · ".join(renderer.conditions(character.sheet, context))


def waiting_lines(campaign: Campaign, renderer: Renderer, character: Character, is_visible: IsVisible) -> list[str]:
    """List the rolls and decisions that wait on a character, each with a link to its card."""
    calls = list(dict.fromkeys(owed.call for owed in character.owed if is_visible(owed.channel)))[:MOST_OWED]
    lines = []
    if calls:
        lines.append(_("still has to roll on {cards}", cards=and_list(card_link(campaign, call) for call in calls)))
    if character.blind:
        lines.append(_("made a blind roll, which the GM has not revealed"))
    return [f"{WAITING} {line}" for line in (*lines, *_decision_lines(campaign, renderer, character))]


def card_link(campaign: Campaign, entry: int) -> str:
    url = campaign.card_urls.get(entry)
    return f"[#{entry}]({url})" if url else f"#{entry}"


def _decision_lines(campaign: Campaign, renderer: Renderer, character: Character) -> list[str]:
    decisions = renderer.decisions(campaign, character)[:MOST_OWED]
    return [f"{d.text} ({card_link(campaign, d.entry)})" if d.entry else d.text for d in decisions]


def source_line(campaign: Campaign, renderer: Renderer, scene: Scene, source: Source, *, gm: bool) -> str:
    """Describe a source, with the time that it has left and whom it reaches."""
    source = source if gm else hide_sources(source, campaign.hidden_names)
    parts = [renderer.source(source.name, source.detail)]
    if gm and source.hidden:
        parts.append(_("hidden"))
    if source.rounds is not None:
        parts.append(_("{duration} left", duration=format_duration(source.rounds)))
    members = campaign.living(campaign.members(scene.id))
    within = {c.id for c in members if source.id in (s.id for s in campaign.rule_context(c).sources)}
    reached = [escape(character.name) for character in members if character.id in within]
    spared = [escape(character.name) for character in members if character.id not in within]
    if not spared or not reached:
        parts.append(_("nobody in range") if spared else _("everyone in range"))
    elif min(len(reached), len(spared)) > MOST_NAMED and not gm:
        parts.append(_("{some} of {all} in range", some=len(reached), all=len(members)))
    elif len(reached) <= max(2, len(spared)):
        parts.append(_("in range: {names}", names=and_list(reached)))
    else:
        parts.append(_("everyone in range except {names}", names=and_list(spared)))
    return " · ".join(parts)


def sheet_card(
    campaign: Campaign, renderer: Renderer, character: Character, reader: Audience, is_visible: IsVisible
) -> Card:
    """Draw a character's sheet, with what waits on them at the top."""
    if reader is not Audience.GMS:
        campaign = campaign.for_players(campaign.owner_of(character.id) if reader is Audience.OWNER else None)
        character = character.for_players(campaign.hidden_names)
    context = campaign.rule_context(character)
    waiting = []
    for owed in [owed for owed in character.owed if is_visible(owed.channel)][:MOST_OWED]:
        title = renderer.heading([owed.check]).title
        line = _("**Still has to roll** on {card}: {call}", card=card_link(campaign, owed.call), call=title)
        if campaign.shows_target(character.id, owed.check):
            line += " · " + needs_text(campaign, renderer, character, owed)
        waiting.append(line)
    waiting += _decision_lines(campaign, renderer, character)
    if character.blind and reader is Audience.GMS:
        waiting.append(_("**Blind roll.** Their player sees the sheet as it was before, until you use /call reveal."))
    elif character.blind:
        waiting.append(_("**Blind roll.** Until the GM reveals it, this sheet shows things as they were before it."))
    lines = [f"{WAITING} {line}" for line in waiting]
    if character.away:
        lines.insert(0, _("**Away:** they will not be asked to roll. /away brings them back."))
    if lines:
        lines.append("")
    lines += sheet_lines(campaign, renderer, character, context, reader)
    if character.scene is not None and is_visible(campaign.scenes[character.scene].channel):
        lines += ["◆ " + _("In range of {source}", source=renderer.source(s.name, s.detail)) for s in context.sources]
    place = {None: _("on the bench"), PARTY: _("with the party")}.get(character.scene) or _("split off")
    if character.notes:
        lines += ["", _("__From the GM__"), *map(note_text, character.notes)]
    return Card([Panel(lines, escape(character.name), renderer.colour, f"{campaign.info.name} · {place}")])


def sheet_lines(
    campaign: Campaign, renderer: Renderer, character: Character, context: RuleContext, reader: Audience
) -> list[str]:
    """List what is on a character's sheet, with its numbers if the reader of this campaign may know them."""
    if campaign.shows_numbers(character.id):
        return renderer.sheet(character.sheet, context, reader)
    lost = [_("**Lost**")] if campaign.ruleset.lost(character.sheet) else []
    hint = _("In this campaign, the GM keeps the numbers hidden.")
    return [*lost, *renderer.sheet_without_numbers(character.sheet, context), hint]


def _scene_lines(campaign: Campaign, renderer: Renderer, scene: Scene, *, visible: bool, gm: bool) -> list[str]:
    if not visible:
        return [_("__The party__, elsewhere") if scene.id == PARTY else _("__A group__, elsewhere")]
    values = {"channel": f"<#{scene.channel}>", "turn": scene.turn}
    if scene.id == PARTY:
        title = _("__The party__ in {channel} · turn {turn}", **values)
    else:
        title = _("__A group__ in {channel} · turn {turn}", **values)
    if scene.id in campaign.pauses:
        title += " · " + _("**paused**")
    return [title, *(f"◆ {source_line(campaign, renderer, scene, source, gm=gm)}" for source in scene.sources)]
