"""The one row of buttons under an entry's card. A button that would be refused is not drawn."""

from collections.abc import Sequence

from cogs.core.ui.card import Button, control_id
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.renderer import Renderer
from rules.model import events
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Fact, Viewer

ROW = 5
_TIMED = events.CheckRequested | events.TurnBegan | events.TimePassed | events.SourceAdded


def card_controls(
    campaign: Campaign,
    renderer: Renderer,
    entries: Sequence[Entry],
    facts: Sequence[Fact],
    viewer: Viewer,
    *,
    why: bool,
) -> list[Button]:
    """The players' buttons come first. If the game's own do not fit, one button opens them privately."""
    number = entries[0].number

    def button(label: str, name: str, *numbers: int, primary: bool = False) -> Button:
        return Button(label, control_id(name, campaign.id, number, *numbers), primary)

    own = list(renderer.controls(campaign, viewer.channel, number, facts))
    explain = [button(_("Why?"), "details")] if why else []
    if viewer.person is not None:
        return [*own[: ROW - 1], *explain]
    if paused := next((scene for scene, pause in campaign.pauses.items() if pause == number), None):
        return [button(_("Resume"), "resume", paused, primary=True)]

    owing = campaign.owing(number)
    able = [character for character in owing if not campaign.is_paused(character, viewer.channel)]
    rolls, following = [], []
    if able:
        rolls = [button(_("Roll"), "roll", primary=True), button(_("My dice"), "dice")]
        following = [button(_("Roll for the rest"), "rest")]
    elif (
        any((f.call or not f.character) and isinstance(f.event, _TIMED) for f in facts)
        and (scene := campaign.scene_in(viewer.channel))
        and scene.turn_entry <= number
        and scene.id not in campaign.pauses
        and campaign.has_turn_effects(scene)
    ):
        following = [button(_("Next turn"), "turn", scene.id, scene.turn_entry, primary=True)]
    gm = [button(_("GM"), "gm")] if entries[0].starts_call or following or _holds_gm_facts(entries) else []
    if len(own) > ROW - len([*(rolls or following), *explain, *gm]):
        own = [button(translate(renderer.more_label), "more")]
    return [*[*rolls, *own, *explain, *following][: ROW - len(gm)], *gm]


def _holds_gm_facts(entries: Sequence[Entry]) -> bool:
    """Return whether the card leaves out something that only GMs may see, which is no secret in itself."""
    number = entries[0].number
    return any(
        fact.event.audience is events.Audience.GMS and not isinstance(fact.event, events.HiddenName)
        for entry in entries
        for fact in entry.facts
        if fact.call == number or (fact.call is None and entry.number == number)
    )
