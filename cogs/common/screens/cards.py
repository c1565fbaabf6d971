"""Drawing the GM's screen and a player's."""

from collections.abc import Iterable, Mapping
from zlib import crc32

from msgspec.structs import replace

from cogs.common.screens.offers import NEXT_TURN, RESUME, ROLL_FOR_THE_REST, UNDO, Offer, Offers, at_hand, stamp_of
from cogs.core.request.menus import Place
from cogs.core.ui.card import Button, Card, Control, Menu, Option, Panel, control_id
from cogs.core.ui.controls import ROW
from cogs.core.ui.entry_card import deadline_text, paused_text
from cogs.core.ui.i18n import N_, _, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from cogs.core.ui.modal import MOST_CHOICES
from cogs.core.ui.party_card import MOST_OWED, card_link, party_lines, sheet_card
from cogs.core.ui.renderer import Renderer
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Entry, Viewer
from rules.parsing.names import normalize, truncate

PARTY_TEXT = 3500
MOST_DECISIONS = 12
STAMPS = 2**32
"""A menu's option holds both an offer's key and its stamp: key × STAMPS + stamp."""
PLACEHOLDERS = {
    Place.FRIGHTEN: N_("Frighten: unleash, call, harm…"),
    Place.IN_PLAY: N_("In play: threats, waiting rolls…"),
    Place.CHARACTERS: N_("Characters: heal, notes, sheets…"),
    Place.SESSION: N_("Time, rest, bestiary, log…"),
    Place.SHEET: N_("Do something…"),
}


def gm_screen(offers: Offers, renderer: Renderer, undoable: Entry | None) -> Card:
    """`undoable` is the entry that a plain /undo would take back."""
    campaign = offers.campaign
    lines = party_lines(campaign, renderer, lambda channel: True, gm=True)
    lines = truncate_lines(lines, PARTY_TEXT, _("/character list has everyone."))
    lines += _deadline_lines(campaign, campaign.open_calls())
    title = _("{campaign} · GM's screen", campaign=escape(campaign.info.name))
    panel = Panel(lines, title, renderer.colour)
    if not campaign.threats:
        panel.footer = _("Add threats to the bestiary, and you can unleash them from here.")

    paused = campaign.nearest_scene(offers.channel).id in campaign.pauses
    left_out = [NEXT_TURN, ROLL_FOR_THE_REST] if paused else [RESUME]
    controls: list[Control] = []
    for offer in offers.of_use(offers.buttons()):
        if offer.entry is UNDO:
            if undoable:
                controls.append(replace(_button(offers, offer), label=_undo_label(campaign, undoable)))
        elif offer.entry not in left_out:
            controls.append(_button(offers, offer, primary=not controls))
    controls.append(Button(_("Refresh"), control_id("screen", campaign.id, 0)))
    return Card([panel], controls + _menus(offers, gm_decisions(campaign, renderer, offers.channel)))


def gm_decisions(campaign: Campaign, renderer: Renderer, channel: int | None) -> dict[int, Button]:
    """Return the buttons of what waits for the GM to decide, by the key that stands for each in a menu."""
    decisions = [each for character in at_hand(campaign, channel) for each in renderer.decisions(campaign, character)]
    buttons = [button for decision in decisions if decision.for_gm for button in decision.buttons]
    return {crc32(button.control.encode()): button for button in buttons[:MOST_DECISIONS]}


def player_screen(offers: Offers, renderer: Renderer, viewer: Viewer, character: Character) -> Card:
    campaign, reader = offers.campaign, Audience.GMS if viewer.gm else Audience.OWNER
    card = sheet_card(campaign, renderer, character, reader, lambda channel: True)
    card.panels[0].lines += _deadline_lines(campaign, {owed.call for owed in character.owed})
    roll, roll_with_modifier, odds = offers.buttons()
    controls = card.controls
    if campaign.is_paused(character, viewer.channel):
        card.panels[0].lines[:0] = [paused_text(), ""]
    elif character.owed:
        controls += [_button(offers, roll, primary=True), _button(offers, roll_with_modifier)]
        if viewer.gm or (campaign.settings.table_dice == "everyone" and not character.rolls_blind):
            dice = control_id("dice", campaign.id, character.owed[0].call, character.id, 1)
            controls.append(Button(_("My dice"), dice))
    decisions = [d for d in renderer.decisions(campaign, character) if viewer.gm or not d.for_gm]
    if decisions:
        controls += decisions[0].buttons[:ROW]
    if campaign.shows_numbers(character.id):
        controls += [_button(offers, offer) for offer in offers.of_use([odds])]
    if not character.unseen:
        controls.append(Button(_("Show the table"), control_id("sheet", campaign.id, character.id)))
    controls.append(Button(_("Refresh"), control_id("screen", campaign.id, character.id)))
    controls += _menus(offers, {})
    others = [Option(c.name, c.id) for c in campaign.owned_by(viewer.person or 0) if c.id != character.id]
    if others:
        menu_id = control_id("screen", campaign.id)
        controls.append(Menu(_("Another of your characters…"), menu_id, others[:MOST_CHOICES]))
    return card


def _button(offers: Offers, offer: Offer, *, primary: bool = False) -> Button:
    campaign, character = offers.campaign, offers.character_id
    stamp = stamp_of(offer.entry, campaign, offers.channel, character)
    return Button(offer.label, control_id("do", campaign.id, character, offer.key, stamp), primary)


def _menus(offers: Offers, decisions: Mapping[int, Button]) -> list[Menu]:
    """Make a menu for each place that has entries: first those that name a thing, and each kind in ABC order."""
    campaign, character = offers.campaign, offers.character_id
    useful = offers.of_use(list(offers.entries()))
    menus = []
    for place, placeholder in PLACEHOLDERS.items():
        options = []
        if place is Place.IN_PLAY and decisions:
            placeholder = N_("In play: a choice for you…")
            options = [Option(button.label, key * STAMPS) for key, button in decisions.items()]
        here = [offer for offer in useful if offer.entry.place is place]
        # If there are too many, it is those with names that are left out.
        fitting = sorted(here, key=lambda offer: offer.name is not None)[: MOST_CHOICES - len(options)]
        for offer in sorted(fitting, key=lambda offer: (offer.name is None, normalize(offer.label))):
            stamp = stamp_of(offer.entry, campaign, offers.channel, character)
            options.append(Option(offer.label, offer.key * STAMPS + stamp))
        if options:
            menus.append(Menu(_(placeholder), control_id("do-menu", campaign.id, character, place.value), options))
    return menus


def _undo_label(campaign: Campaign, entry: Entry) -> str:
    """Say what Undo takes back: the entry's number and action, and its character if it is about just one."""
    label = _("Undo #{number}: {action}", number=entry.number, action=translate(entry.action))
    names = {campaign.name_of(fact.character) for fact in entry.facts if fact.character}
    return f"{label} ({truncate(names.pop(), 20)})" if len(names) == 1 else label


def _deadline_lines(campaign: Campaign, calls: Iterable[int]) -> list[str]:
    texts = {call: deadline_text(campaign, call) for call in sorted(calls)[:MOST_OWED]}
    lines = [f"{card_link(campaign, call)} · {text}" for call, text in texts.items() if text]
    return ["", *lines] if lines else []
