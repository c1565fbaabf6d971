"""The form for real dice. Each die that may be needed has its own field, so no face lands in the wrong role."""

from collections.abc import Mapping

from cogs.core.ui.card import control_id
from cogs.core.ui.i18n import _
from cogs.core.ui.modal import MOST_FIELDS, Form, TextField
from cogs.core.ui.renderer import Renderer
from rules import limits
from rules.dice.base import Die, parse_faces
from rules.model.campaign import Campaign, Character
from rules.odds import dice_needed
from rules.refusal import Refusal


def dice_form(campaign: Campaign, renderer: Renderer, character: Character, call: int, *, from_sheet: bool) -> Form:
    """Make the form for the oldest check that a character owes on a call."""
    check = next(owed.check for owed in character.owed if owed.call == call)
    needed = dice_needed(campaign.ruleset, character.sheet, campaign.rule_context(character), check)
    if not needed:
        raise Refusal("{name} needs no die for this. Press **Roll**.", name=character.name)
    fields = []
    for index, (role, sides) in enumerate(needed[:MOST_FIELDS]):
        label = renderer.die_label(role, sides)
        hint = _("Left empty, the bot rolls it") if index else ""
        fields.append(
            TextField(f"{sides}:{role}", label.name, hint, required=not index, longest=8, description=label.when)
        )
    title = _("Dice of {name}", name=character.name)
    return Form(title, control_id("dice-form", campaign.id, call, character.id, int(from_sheet)), fields)


def read_dice(renderer: Renderer, form: Mapping[str, str]) -> list[Die]:
    dice = []
    for key, text in form.items():
        if text.strip():
            size, _colon, role = key.partition(":")
            sides, (face, *more) = int(size), parse_faces(text)
            low, high = (1, sides) if sides else (0, limits.NUMBER)
            if more or not low <= face <= high:
                die = renderer.die_label(role, sides).name
                raise Refusal(
                    "“{die}” takes one number from {low} to {high}. Nothing was rolled.", die=die, low=low, high=high
                )
            dice.append(Die(role, sides, face, typed=True))
    if not dice:
        raise Refusal("No die was filled in, so nothing was rolled.")
    return dice
