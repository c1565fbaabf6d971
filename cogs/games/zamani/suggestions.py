"""What autocomplete offers. A player hears only of what their own characters have met."""

from cogs.kit.completion import Suggestion, from_campaign, hinted
from cogs.kit.look import Look
from rules.games.zamani import presence
from rules.games.zamani.sheet import Fear


def _met(look: Look) -> dict[str, Fear]:
    """Those present first."""
    campaign = look.campaign
    if look.gm:
        known = sorted(campaign.known.values(), key=lambda known: -known.version)
        present = {source.name: source.detail for source in look.nearest_scene.sources}
        return present | {source.name: source.detail for source in known if source.name not in present}
    return {source.name: source.detail for c in look.theirs for source in campaign.around(c).sources}


@from_campaign
def sources(look: Look) -> list[Suggestion]:
    return [hinted(name, f"{fear.kind}, strength {fear.strength}") for name, fear in _met(look).items()]


@from_campaign
def likenesses(look: Look) -> list[str]:
    held = (trait.like for character in look.theirs for trait in character.sheet.traits if trait.like)
    return list(dict.fromkeys([*held, *(fear.like for fear in _met(look).values())]))


@from_campaign
def present(look: Look) -> list[str]:
    look.require_gm()
    return [source.name for source in presence.dismissible(look.campaign, look.nearest_scene)]


@from_campaign
def on_sheets(look: Look) -> list[str]:
    look.require_gm()
    return list(dict.fromkeys(met.name for character in look.theirs for met in character.sheet.encounters))
