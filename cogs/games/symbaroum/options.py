"""The choices and autocomplete of Symbaroum's commands."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar, get_args

from msgspec import Struct

from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext, Context
from cogs.core.ui.i18n import N_, _
from cogs.core.ui.markdown import signed
from cogs.games.symbaroum.terms import EXAMPLES, RANGES, TERMS, RowText, level_name, rule_hint
from rules.actions import sources
from rules.games.symbaroum.actions import InRange
from rules.games.symbaroum.tables import DEGREES, DISMAY, Attribute
from rules.model.campaign import Campaign, KnownSource, Scene
from rules.model.ruleset import Source
from rules.parsing.names import find, named, normalize, truncate

ATTRIBUTE_CHOICES = {name: TERMS[name] for name in get_args(Attribute)}
KIND_CHOICES = {"active": "Active: an attack or other action", "defense": "Defense", "resist": "Resistance"}
DEGREE_CHOICES = {
    name: truncate(f"{TERMS[name]} ({signed(modifier)}): {EXAMPLES[name]}", 100) for name, modifier in DEGREES.items()
}
CLEAR_CHOICES = {
    "conditions": "Conditions",
    "reactions": "Reactions",
    "dread": "The dread die",
    "trauma": "Trauma: removes Conditions and Reactions, and allows a new Trauma in this scene",
}
LEVEL_CHOICES = {
    level: f"{level_name(level)} ({signed(row.modifier)}): {RANGES[level]}" for level, row in DISMAY.items()
}


Row = TypeVar("Row", bound=str)


class _NamedRow(Struct, Generic[Row], frozen=True):
    name: str
    row: Row


def find_row(campaign_ctx: CampaignContext, table: Sequence[Row], typed: str) -> Row:
    """Find a Reaction or Condition by its whole stock name, or by what this campaign calls it."""
    if stock := named((_NamedRow(row, row) for row in table), typed):
        return stock.row
    rows = RowText(campaign_ctx.campaign.setup.rows)
    missing = N_("“{name}” isn't one of the choices. Pick a Reaction or Condition from the list.")
    return find((_NamedRow(rows.plain_name(row), row) for row in table), typed, missing).row


def row_names(table: Sequence[str]) -> autocomplete.Suggest:
    """Suggest Reactions or Conditions by what this campaign calls them, each with its rule."""

    def suggest(campaign_ctx: CampaignContext) -> Iterable[autocomplete.Suggestion]:
        rows = RowText(campaign_ctx.campaign.setup.rows)
        return [autocomplete.with_hint(rows.plain_name(row), rule_hint(row)) for row in table]

    return autocomplete.from_campaign(suggest)


def parse_range(campaign_ctx: CampaignContext, who: str) -> InRange:
    """Read names, "everyone" or "nobody". A character who is really called that comes first."""
    characters = campaign_ctx.campaign.characters.values()
    words = {normalize(word) for word in who.split(",") if not named(characters, word)}
    if words & {"everyone", "@everyone", normalize(_("everyone"))}:
        return "everyone"
    if normalize(who) in words and normalize(who) in ("nobody", "no one", normalize(_("nobody"))):
        return ()
    return campaign_ctx.who(who)


async def range_lists(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    """Suggest "everyone" and "nobody", and then lists of names."""
    words = autocomplete.matching([_("everyone"), _("nobody")], typed)
    return [*words, *await autocomplete.character_lists(ctx, typed)]


@autocomplete.from_campaign
def known_creatures(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    """Suggest to a GM the creatures that the campaign has met, newest first."""
    campaign_ctx.require_gm()
    return _with_levels(sources.newest_first(campaign_ctx.campaign))


@autocomplete.from_campaign
def present_creatures(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
    """Suggest to a GM the auras of this channel's scene."""
    campaign_ctx.require_gm()
    return _with_levels(campaign_ctx.nearest_scene.sources)


def _with_levels(auras: Iterable[KnownSource | Source]) -> list[autocomplete.Suggestion]:
    return [autocomplete.with_hint(aura.name, level_name(aura.detail.level)) for aura in auras if aura.detail]


def auras(campaign: Campaign, scene: Scene) -> list[str]:
    return [aura.name for aura in scene.sources]
