"""The options that several of Unbound's commands share."""

from collections.abc import Sequence
from typing import cast

from discord import app_commands
from msgspec import Struct

from cogs.core.request import autocomplete
from cogs.core.request.campaign_context import CampaignContext
from cogs.core.request.context import Context
from rules.games.unbound.care import Treatment
from rules.games.unbound.sheet import MOST_DAYS, Sheet, Trauma
from rules.games.unbound.tables import EFFECTS, EMOTIONS, RESISTS, Effect, Way
from rules.model.campaign import Character
from rules.parsing.fields import Field
from rules.parsing.names import find_all, normalize

Days = app_commands.Range[int, 0, MOST_DAYS]

EMOTION_CHOICES = {emotion: emotion.title() for emotion in EMOTIONS}
# Discord allows 8,000 characters for all of /unbound, so the common options are described more briefly here.
BRIEF = {
    "character": "For whom. Yours, if left out.",
    "who": "Names, with commas between.",
    "reason": "What happened.",
    "rolled": "Faces you threw, such as: 14 3",
    "secret": "Show the roll only to you and GMs.",
    "modifier": "A bonus or penalty.",
    "against": "The kinds of effect, for emotions' bonuses.",
    "trauma": "Which Trauma.",
}
TREATMENT_OPTIONS = {
    **BRIEF,
    "way": "How it is treated.",
    "bonus": "The remedy's own bonus, or any help with the check.",
    "days": "How long time takes, or a remedy suppresses. Without days, a remedy removes.",
    "result": "The outcome by your own book, in place of the roll.",
}
TREATMENT_CHOICES = {
    "way": {
        "time": "Time (GM): quiet days remove it",
        "remedy": "Remedy: magic or a tonic",
        "addressing": "Addressing: one check for a stretch of time",
        "exposure": "Exposure: face it",
    },
    "result": {"pass": "Pass", "fail": "Fail"},
}


class _Kind(Struct, frozen=True):
    name: Effect


def effects(typed: str | None, emotion: str | None = None) -> tuple[Effect, ...]:
    """What moves towards Fear is a Fear effect, unless its kinds are named."""
    if typed is None:
        return ("fear",) if emotion == "fear" else ()
    hyphenated = ",".join("-".join(part.split()) for part in typed.split(","))
    return tuple(kind.name for kind in find_all(map(_Kind, EFFECTS), hyphenated, "kind of effect"))


async def effect_lists(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    start, comma, last = typed.rpartition(",")
    lead = f"{start}, " if comma else ""
    return [
        autocomplete.with_hint(f"{lead}{effect}", f"{emotion.title()} helps")
        for emotion, resisted in RESISTS.items()
        for effect in sorted(resisted)
        if normalize(last) in effect and effect not in normalize(start)
    ]


def treatment(campaign_ctx: CampaignContext, way: str, bonus: int, days: int | None, result: str | None) -> Treatment:
    if way == "time":
        campaign_ctx.require_gm()
    if result:
        campaign_ctx.require_manual_dice()
    return Treatment(cast(Way, way), bonus, days, result == "pass" if result else None, campaign_ctx.gm)


def fields(editable: Sequence[Field]) -> autocomplete.Suggest:
    return autocomplete.from_campaign(
        lambda campaign_ctx: [autocomplete.with_hint(f.name, f.meaning) for f in editable]
    )


def bearer(campaign_ctx: CampaignContext, character: str | None, trauma: str, *, proposed: bool = False) -> Character:
    """A GM need not name the character, if only one has this Trauma."""
    bearers = [
        c
        for c in campaign_ctx.playable_characters
        if any(normalize(t.name).startswith(normalize(trauma)) for t in _of(c.sheet, proposed))
    ]
    return (
        bearers[0] if character is None and campaign_ctx.gm and len(bearers) == 1 else campaign_ctx.character(character)
    )


def traumas(*, only: str | None = None, proposed: bool = False) -> autocomplete.Suggest:
    def suggest(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
        name = campaign_ctx.ctx.interaction.namespace.character
        sheets = [
            c.sheet
            for c in (
                campaign_ctx.playable_characters
                if campaign_ctx.gm and not name
                else [campaign_ctx.character(name or None)]
            )
        ]
        found = [trauma for sheet in sheets for trauma in _of(sheet, proposed) if only in (None, trauma.type)]
        return list(dict.fromkeys(autocomplete.with_hint(trauma.name, trauma.type.title()) for trauma in found))

    return autocomplete.from_campaign(suggest)


def _of(sheet: Sheet, proposed: bool) -> list[Trauma]:
    return [*sheet.traumas, *(proposal.trauma for proposal in sheet.proposals if proposed)]
