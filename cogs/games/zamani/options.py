"""The options of the /zamani commands: their choices, descriptions and autocomplete."""

from discord import app_commands

from cogs.core.request.autocomplete import Suggestion, from_campaign, with_hint
from cogs.core.request.context import CampaignContext
from cogs.core.request.options import option
from cogs.core.ui.i18n import _
from cogs.games.zamani import terms
from rules.actions.sources import newest_first
from rules.games.zamani import actions
from rules.games.zamani.lookup import SourceOptions, options_of
from rules.games.zamani.sheet import MAX_SCORE, Fear
from rules.model.campaign import Campaign, Scene
from rules.model.secrets import HiddenText

Strength = app_commands.Range[int, 0, MAX_SCORE]
Duration = app_commands.Range[str, 1, 100]

KINDS = {"creature": "Creature", "object": "Object", "situation": "Situation", "spell": "Spell", "phobia": "Phobia"}
RESULTS = {
    "resisted": "Resisted",
    "L": "L: shaken",
    "M": "M: panicking",
    "H": "H: hysterical",
    "X": "X: paralysed",
    "C": "C: unconscious",
    "C!": "C!: in shock",
}
RECOVERIES = {"recovered": "Recovered from shock", "not recovered": "Not recovered from shock"}
TRAITS = {
    "hardened": "Hardened Reaction",
    "phobia": "Phobia",
    "special": "Special trait: any other that changes Spirit",
    "nightmares": "Nightmares",
}


def _as_prepared(options: SourceOptions) -> Fear:
    return Fear(options.kind or "creature", options.strength or 0, options.like or options.name)


def _met(campaign_ctx: CampaignContext) -> dict[str, Fear]:
    """Return the sources to offer, those present first. A player gets only those that reach their characters."""
    campaign = campaign_ctx.campaign
    if campaign_ctx.gm:
        known = newest_first(campaign)
        present = {source.name: source.detail for source in campaign_ctx.nearest_scene.sources}
        met = {source.name: source.detail for source in known if source.detail and source.name not in present}
        prepared = {t.name: _as_prepared(options_of(t)) for t in campaign.threats.values() if t.name not in present}
        return present | met | prepared
    return {
        source.name: source.detail
        for c in campaign_ctx.playable_characters
        for source in campaign.rule_context(c).sources
        if not isinstance(source.name, HiddenText)
    }


@from_campaign
def sources(campaign_ctx: CampaignContext) -> list[Suggestion]:
    return [
        with_hint(name, _("{kind}, strength {strength}", kind=_(terms.KINDS[fear.kind]), strength=fear.strength))
        for name, fear in _met(campaign_ctx).items()
    ]


@from_campaign
def likenesses(campaign_ctx: CampaignContext) -> list[str]:
    held = (
        trait.like for character in campaign_ctx.playable_characters for trait in character.sheet.traits if trait.like
    )
    offered = [*held, *(fear.like for fear in _met(campaign_ctx).values())]
    return list(dict.fromkeys(like for like in offered if not isinstance(like, HiddenText)))


@from_campaign
def present(campaign_ctx: CampaignContext) -> list[str]:
    campaign_ctx.require_gm()
    return dismissible(campaign_ctx.campaign, campaign_ctx.nearest_scene)


@from_campaign
def on_sheets(campaign_ctx: CampaignContext) -> list[str]:
    campaign_ctx.require_gm()
    return list(
        dict.fromkeys(met.name for character in campaign_ctx.playable_characters for met in character.sheet.encounters)
    )


def dismissible(campaign: Campaign, scene: Scene) -> list[str]:
    return [source.name for source in actions.dismissible(campaign, scene)]


KIND = option("What sort of thing it is. A new source is a creature, or a spell if it has a duration.", choices=KINDS)
STRENGTH = option("How frightening it is, compared with Spirit. A new source has 5.")
LIKE = option(
    "What it is like, such as: undead. Traits go by this. A new source uses its name.",
    autocomplete=likenesses,
)
DURATION = option("How long a spell lasts, such as 5 rounds or 10m. With 0, it lasts until you dismiss it.")
