"""The form for real dice. The dice of each purpose have their own field, so no face lands in the wrong role."""

from collections import Counter
from collections.abc import Mapping

from cogs.core.ui.card import control_id
from cogs.core.ui.i18n import _
from cogs.core.ui.modal import MOST_FIELDS, Form, TextField
from cogs.core.ui.renderer import Renderer
from rules import limits
from rules.dice.base import Die, face_of, parse_faces
from rules.model.campaign import Campaign, Character
from rules.odds import dice_needed
from rules.refusal import N_, Refusal


def dice_form(campaign: Campaign, renderer: Renderer, character: Character, call: int, *, from_sheet: bool) -> Form:
    """Make the form for the oldest check that a character owes on a call."""
    check = next(owed.check for owed in character.owed if owed.call == call)
    needed: Mapping[tuple[str, int], int] = dice_needed(
        campaign.ruleset, character.sheet, campaign.rule_context(character), check
    )
    if not needed:
        raise Refusal("{name} needs no die for this. Press **Roll**.", name=character.name)
    if campaign.secrets_hidden and campaign.hides_stakes(check):  # the other dice would tell what is at stake
        main_role, _sides = next(iter(needed))
        needed = Counter({(role, sides): most for (role, sides), most in needed.items() if role == main_role})
    fields: list[TextField] = []
    for (role, sides), most in list(needed.items())[:MOST_FIELDS]:
        label = renderer.die_label(role, sides)
        if most > 1:
            hint = _("Type each die, not the total: 3 1 4. The bot rolls any that are missing")
        else:
            hint = _("Leave empty and the bot rolls it") if fields else ""
        key, longest = f"{sides}x{most}:{role}", 8 * min(most, limits.DICE)
        fields.append(TextField(key, label.name, hint, required=not fields, longest=longest, description=label.when))
    title = _("Dice for {name}", name=character.name)
    return Form(title, control_id("dice-form", campaign.id, call, character.id, int(from_sheet)), fields)


def read_dice(renderer: Renderer, form: Mapping[str, str]) -> list[Die]:
    dice: list[Die] = []
    for key, text in form.items():
        if text.strip():
            dice += _read_field(renderer, key, text)
    if not dice:
        raise Refusal("No die was filled in, so nothing was rolled.")
    return dice


def _read_field(renderer: Renderer, key: str, text: str) -> list[Die]:
    size, _colon, role = key.partition(":")
    sides, most = map(int, size.split("x"))
    faces = [face_of(sides, face) for face in parse_faces(text)]
    low, high = (1, sides) if sides else (0, limits.NUMBER)
    if len(faces) > most or not all(low <= face <= high for face in faces):
        if most == 1:
            sentence = N_("“{die}” takes one number from {low} to {high}. Nothing was rolled.")
        else:
            sentence = N_(
                "“{die}” takes the face of each die, and not their total: up to {most} numbers from {low} to {high}. "
                "Nothing was rolled."
            )
        raise Refusal(sentence, die=renderer.die_label(role, sides).name, most=most, low=low, high=high)
    return [Die(role, sides, face, typed=True) for face in faces]
