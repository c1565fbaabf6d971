"""The buttons under an entry's card. A button that would be refused is not drawn."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.renderer import Renderer
from rules.model import events
from rules.model.campaign import Campaign, Scene
from rules.model.journal import Entry, Fact, Viewer

ROW = 5
CHOICE_ROWS = 3
_TIMED = events.CheckRequested | events.TurnBegan | events.TimePassed | events.SourceAdded


def card_controls(
    campaign: Campaign,
    renderer: Renderer,
    entries: Sequence[Entry],
    facts: Sequence[Fact],
    viewer: Viewer,
    *,
    why: bool,
    moved: bool,
) -> list[Button]:
    """The players' buttons come first. If the game's own do not fit, one button opens them privately.

    A card that was `moved` to another channel does not lead on to the next turn of the scene that it left.
    """
    number = entries[0].number

    def button(label: str, name: str, *numbers: int, primary: bool = False) -> Button:
        return Button(label, control_id(name, campaign.id, number, *numbers), primary)

    own = game_controls(campaign, renderer, number, facts, viewer)
    explain = [button(_("Why?"), "details")] if why else []
    if viewer.person is None and any(isinstance(fact.event, events.WhisperSent) for fact in facts):
        return [button(_("Open"), "details", primary=True)]
    if viewer.person is not None:
        return [*own[: ROW - 1], *explain]
    if paused := next((scene for scene, pause in campaign.pauses.items() if pause == number), None):
        return [button(_("Resume"), "resume", paused, primary=True)]

    owing = campaign.owing(number)
    able = [character for character in owing if not campaign.is_paused(character, viewer.channel)]
    scene = campaign.scene_in(viewer.channel)
    rolls, following = [], []
    if able:
        rolls = [button(_("Roll"), "roll", primary=True)]
        if not all(character.rolls_blind for character in able):
            rolls.append(button(_("My dice"), "dice"))
        following = [button(_("Roll for the rest"), "rest")]
    elif _has_blind_rolls(campaign, entries, facts):
        following = [button(_("Reveal"), "reveal-rolls", primary=True)]
    elif scene and not moved and _offers_next_turn(campaign, scene, entries, facts):
        following = [button(_("Next turn"), "turn", scene.id, scene.turn_entry, primary=True)]
    gm = [button(_("GM"), "gm")] if entries[0].starts_call or following or _holds_gm_facts(entries) else []
    needed = len(rolls or following) + len(explain) + len(gm)
    choices = _in_rows([button for button in own if button.is_choice])
    if choices:
        own = [button for button in own if not button.is_choice]
    if len(own) > ROW - needed:
        own = [button(translate(renderer.more_label), "more")]
    others = [*rolls, *own, *explain, *following]
    return others[: ROW - len(gm)] + gm + choices


def game_controls(
    campaign: Campaign, renderer: Renderer, card: int, facts: Sequence[Fact], viewer: Viewer
) -> list[Button]:
    """Return the game's own buttons for a card's facts. Players get none for someone whose blind roll is hidden."""
    buttons = renderer.controls(campaign, viewer.channel, card, facts)
    return [button for button in buttons if viewer.gm or not campaign.is_blind(button.character or 0, campaign.entries)]


def _in_rows(choices: Sequence[Button]) -> list[Button]:
    """Give each character's choice a row under the first. If they do not fit, return none."""
    counts = Counter(button.character for button in choices)
    if len(counts) > CHOICE_ROWS or any(count > ROW for count in counts.values()):
        return []
    rows = {character: row for row, character in enumerate(counts, 1)}
    return [replace(button, row=rows[button.character]) for button in choices]


def _has_blind_rolls(campaign: Campaign, entries: Sequence[Entry], standing: Sequence[Fact]) -> bool:
    return any(
        isinstance(fact.event, events.RolledBlind)
        and fact in standing
        and campaign.is_blind(fact.character or 0, entry.number)
        for entry in entries
        for fact in entry.facts
        if (fact.call or entry.number) == entries[0].number
    )


def _offers_next_turn(campaign: Campaign, scene: Scene, entries: Sequence[Entry], facts: Sequence[Fact]) -> bool:
    """Whether a finished card leads on to the next turn. Nothing that happens after the card gives it the button."""
    timed = [fact.event for fact in facts if (fact.call or not fact.character) and isinstance(fact.event, _TIMED)]
    if not timed or scene.turn_entry > entries[0].number or scene.id in campaign.pauses:
        return False
    if any(isinstance(event, events.TurnBegan) for event in timed):
        return True
    finished = entries[-1].number
    if scene.sources and scene.version <= finished:
        return True
    return any(
        character.version <= finished
        and campaign.ruleset.has_turn_effects(character.sheet, campaign.rule_context(character))
        for character in campaign.living(campaign.members(scene.id))
    )


def _holds_gm_facts(entries: Sequence[Entry]) -> bool:
    """Return whether the card leaves out something that only GMs may see, which is no secret in itself."""
    number = entries[0].number
    return any(
        fact.event.audience is events.Audience.GMS and not isinstance(fact.event, events.HiddenName)
        for entry in entries
        for fact in entry.facts
        if fact.call == number or (fact.call is None and entry.number == number)
    )
