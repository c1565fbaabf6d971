"""Drawing the GM's screen and a player's."""

from collections.abc import Iterable, Sequence

from cogs.common.screens import actions
from cogs.common.screens.actions import key_of
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.ui.card import Button, Card, Control, Menu, Option, Panel, control_id
from cogs.core.ui.controls import ROW
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.layout import truncate_lines
from cogs.core.ui.markdown import escape
from cogs.core.ui.modal import MOST_CHOICES
from cogs.core.ui.party_card import party_lines, sheet_card
from cogs.core.ui.renderer import ScreenAction
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.parsing.names import normalize

PARTY_TEXT = 3500


def gm_screen(campaign_ctx: CampaignContext) -> Card:
    campaign, renderer, scene = campaign_ctx.campaign, campaign_ctx.renderer, campaign_ctx.nearest_scene
    present = campaign.living([*campaign.members(scene.id), *campaign.members(None)])
    lines = party_lines(campaign, renderer, lambda channel: True, gm=True)
    title = _("{campaign} · GM's screen", campaign=escape(campaign.info.name))
    panel = Panel(truncate_lines(lines, PARTY_TEXT, _("/character list has everyone.")), title, renderer.colour)

    if scene.id in campaign.pauses:
        following = [actions.RESUME]
    else:
        following = [*_offered([actions.ROLL_FOR_THE_REST], campaign, present), actions.NEXT_TURN]
    buttons = [_button(campaign, 0, action, primary=action is following[0]) for action in following]
    buttons += [_button(campaign, 0, action) for action in (actions.UNDO, actions.END_SCENE)]
    buttons.append(Button(_("Refresh"), control_id("screen", campaign.id, 0)))
    decisions = [d for character in present for d in renderer.decisions(campaign, character) if d.for_gm]

    threats = sorted(campaign.threats.values(), key=lambda threat: -threat.version)[:MOST_CHOICES]
    options = [Option(threat.name, threat.id) for threat in sorted(threats, key=lambda t: normalize(t.name))]
    menus = [Menu(_("Frighten, from the bestiary…"), control_id("frighten", campaign.id), options)] * bool(options)
    menus += _menu(
        _("Frighten, inflict, heal…"), campaign, 0, _offered(campaign_ctx.game.gm_actions, campaign, present)
    )
    menus += _menu(_("Rolls, time, rest, the party…"), campaign, 0, _offered(actions.GM_MENU, campaign, present))
    if not options:
        panel.footer = _("Prepare threats with /{game} prepare, and they appear here.", game=campaign.ruleset.key)
    return Card([panel], [*[b for decision in decisions for b in decision.buttons][:ROW], *buttons, *menus])


def player_screen(campaign_ctx: CampaignContext, character: Character) -> Card:
    campaign, renderer = campaign_ctx.campaign, campaign_ctx.renderer
    reader = Audience.GMS if campaign_ctx.gm else Audience.OWNER
    card = sheet_card(campaign, renderer, character, reader, lambda channel: True)
    controls: list[Control] = []
    if character.owed and not campaign.is_paused(character, campaign_ctx.ctx.channel):
        controls.append(Button(_("Roll"), control_id("roll-owed", campaign.id, character.id), primary=True))
        controls.append(_button(campaign, character.id, actions.roll_with_modifier(campaign, character)))
        if campaign_ctx.gm or campaign.settings.table_dice == "everyone":
            controls.append(Button(_("My dice"), control_id("dice", campaign.id, character.owed[0].call, character.id)))
    decisions = [d for d in renderer.decisions(campaign, character) if campaign_ctx.gm or not d.for_gm]
    controls += [button for decision in decisions[:1] for button in decision.buttons][: ROW - 1]
    if not campaign.ruleset.lost(character.sheet):
        controls.append(_button(campaign, character.id, actions.ODDS))
    if not character.unseen:
        controls.append(Button(_("Show the table"), control_id("sheet", campaign.id, character.id)))
    controls.append(Button(_("Refresh"), control_id("screen", campaign.id, character.id)))
    offered = _offered([*campaign_ctx.game.player_actions, *actions.PLAYER_MENU], campaign, [character])
    controls += _menu(_("Do something…"), campaign, character.id, offered)
    others = [Option(c.name, c.id) for c in campaign.owned_by(campaign_ctx.ctx.person) if c.id != character.id]
    if others:
        controls.append(
            Menu(_("Another of your characters…"), control_id("screen", campaign.id), others[:MOST_CHOICES])
        )
    card.controls = controls
    return card


def _offered(listed: Iterable[ScreenAction], campaign: Campaign, characters: Sequence[Character]) -> list[ScreenAction]:
    return [action for action in listed if any(action.offered(campaign, character) for character in characters)]


def _button(campaign: Campaign, character: int, action: ScreenAction, *, primary: bool = False) -> Button:
    return Button(translate(action.label), control_id("do", campaign.id, character, key_of(action)), primary)


def _menu(placeholder: str, campaign: Campaign, character: int, listed: Sequence[ScreenAction]) -> list[Menu]:
    options = [Option(translate(action.label), key_of(action)) for action in listed[:MOST_CHOICES]]
    return (
        [Menu(placeholder, control_id("do-menu", campaign.id, character, options[0].value), options)] if options else []
    )
