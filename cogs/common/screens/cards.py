"""Drawing the GM's screen and a player's."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cogs.common.screens import actions
from cogs.common.screens.actions import key_of, stamp_of
from cogs.core.ui.card import Button, Card, Control, Menu, Option, Panel, control_id
from cogs.core.ui.controls import ROW
from cogs.core.ui.entry_card import deadline_text, paused_text
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from cogs.core.ui.modal import MOST_CHOICES
from cogs.core.ui.party_card import MOST_OWED, card_link, party_lines, sheet_card
from cogs.core.ui.renderer import Game, ScreenAction
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Entry, Viewer
from rules.parsing.names import normalize, truncate

PARTY_TEXT = 3500
STAMPS = 2**32
"""A menu's option holds both an action's key and its stamp: key × STAMPS + stamp."""


def gm_screen(campaign: Campaign, game: Game, viewer: Viewer, undoable: Entry | None) -> Card:
    """`undoable` is the entry that a plain /undo would take back."""
    renderer, scene = game.renderer.for_campaign(campaign), campaign.nearest_scene(viewer.channel)
    controls = _Controls(campaign, viewer.channel, 0)
    everyone = [*campaign.members(scene.id), *campaign.members(None)]
    present = campaign.living(everyone)
    lines = party_lines(campaign, renderer, lambda channel: True, gm=True)
    lines = truncate_lines(lines, PARTY_TEXT, _("/character list has everyone."))
    lines += _deadline_lines(campaign, campaign.open_calls())
    title = _("{campaign} · GM's screen", campaign=escape(campaign.info.name))
    panel = Panel(lines, title, renderer.colour)

    if scene.id in campaign.pauses:
        following = [actions.RESUME]
    else:
        following = [*_offered([actions.ROLL_FOR_THE_REST], campaign, present), actions.NEXT_TURN]
    buttons = [controls.button(action, primary=action is following[0]) for action in following]
    if undoable:
        buttons.append(replace(controls.button(actions.UNDO), label=_undo_label(campaign, undoable)))
    buttons.append(controls.button(actions.END_SCENE))
    buttons.append(Button(_("Refresh"), control_id("screen", campaign.id, 0)))
    decisions = [d for character in present for d in renderer.decisions(campaign, character) if d.for_gm]

    threats = sorted(campaign.threats.values(), key=lambda threat: -threat.version)[:MOST_CHOICES]
    options = [Option(threat.name, threat.id) for threat in sorted(threats, key=lambda t: normalize(t.name))]
    menus = [Menu(_("Frighten, from the bestiary…"), control_id("frighten", campaign.id), options)] * bool(options)
    menus += controls.menu(_("Frighten, inflict, heal…"), _offered(game.gm_actions, campaign, present))
    menus += controls.menu(_("Rolls, time, rest, the party…"), _offered(actions.GM_MENU, campaign, present))
    if not options:
        panel.footer = _("Prepare threats with /{game} prepare, and they appear here.", game=campaign.ruleset.key)
    return Card([panel], [*[b for decision in decisions for b in decision.buttons][:ROW], *buttons, *menus])


def player_screen(campaign: Campaign, game: Game, viewer: Viewer, character: Character) -> Card:
    renderer = game.renderer.for_campaign(campaign)
    make = _Controls(campaign, viewer.channel, character.id)
    card = sheet_card(
        campaign, renderer, character, Audience.GMS if viewer.gm else Audience.OWNER, lambda channel: True
    )
    card.panels[0].lines += _deadline_lines(campaign, {owed.call for owed in character.owed})
    controls: list[Control] = []
    if campaign.is_paused(character, viewer.channel):
        card.panels[0].lines[:0] = [paused_text(), ""]
    elif character.owed:
        controls.append(make.button(actions.roll(campaign), primary=True))
        controls.append(make.button(actions.roll_with_modifier(campaign, character)))
        if viewer.gm or campaign.settings.table_dice == "everyone":
            dice = control_id("dice", campaign.id, character.owed[0].call, character.id, 1)
            controls.append(Button(_("My dice"), dice))
    decisions = [d for d in renderer.decisions(campaign, character) if viewer.gm or not d.for_gm]
    controls += [button for decision in decisions[:1] for button in decision.buttons][: ROW - 1]
    if not campaign.ruleset.lost(character.sheet):
        controls.append(make.button(actions.ODDS))
    if not character.unseen:
        controls.append(Button(_("Show the table"), control_id("sheet", campaign.id, character.id)))
    controls.append(Button(_("Refresh"), control_id("screen", campaign.id, character.id)))
    offered = _offered([*game.player_actions, *actions.PLAYER_MENU], campaign, [character])
    controls += make.menu(_("Do something…"), offered)
    others = [Option(c.name, c.id) for c in campaign.owned_by(viewer.person or 0) if c.id != character.id]
    if others:
        controls.append(
            Menu(_("Another of your characters…"), control_id("screen", campaign.id), others[:MOST_CHOICES])
        )
    card.controls = controls
    return card


class _Controls(Struct, frozen=True):
    """Makes the controls of one screen. Character 0 stands for the GM's."""

    campaign: Campaign
    channel: int | None
    character: int

    def button(self, action: ScreenAction, *, primary: bool = False) -> Button:
        control = control_id("do", self.campaign.id, self.character, key_of(action), self._stamp(action))
        return Button(translate(action.label), control, primary)

    def menu(self, placeholder: str, listed: Sequence[ScreenAction]) -> list[Menu]:
        if not listed:
            return []
        options = [Option(translate(a.label), key_of(a) * STAMPS + self._stamp(a)) for a in listed[:MOST_CHOICES]]
        return [Menu(placeholder, control_id("do-menu", self.campaign.id, self.character, key_of(listed[0])), options)]

    def _stamp(self, action: ScreenAction) -> int:
        return stamp_of(action, self.campaign, self.channel, self.character)


def _offered(listed: Iterable[ScreenAction], campaign: Campaign, characters: Sequence[Character]) -> list[ScreenAction]:
    return [
        action
        for action in listed
        if action.offered is None or any(action.offered(campaign, character) for character in characters)
    ]


def _undo_label(campaign: Campaign, entry: Entry) -> str:
    """Say what Undo takes back: the entry's number and action, and its character if it is about just one."""
    label = _("Undo #{number}: {action}", number=entry.number, action=translate(entry.action))
    names = {campaign.name_of(fact.character) for fact in entry.facts if fact.character}
    return f"{label} ({truncate(names.pop(), 20)})" if len(names) == 1 else label


def _deadline_lines(campaign: Campaign, calls: Iterable[int]) -> list[str]:
    texts = {call: deadline_text(campaign, call) for call in sorted(calls)[:MOST_OWED]}
    lines = [f"{card_link(campaign, call)} · {text}" for call, text in texts.items() if text]
    return ["", *lines] if lines else []
