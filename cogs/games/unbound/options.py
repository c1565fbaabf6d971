"""The options that several of Unbound's commands share."""

from collections.abc import Callable, Sequence

from discord import app_commands

from cogs.core.request import autocomplete
from cogs.core.request.context import ActionContext, CampaignContext, Context
from cogs.core.request.options import option
from cogs.core.ui.i18n import _
from cogs.games.unbound.terms import NAMES, field_name, name_of
from rules.games.unbound.afflictions.treatment import Attempt
from rules.games.unbound.checks import ComposureCheck, parse_effects
from rules.games.unbound.sheet import MAX_DAYS, Sheet, Trauma
from rules.games.unbound.tables import EMOTIONS, INSANITIES, RESISTS, Emotion, Way
from rules.model.campaign import Campaign, Character
from rules.parsing.fields import Field
from rules.parsing.names import normalize, parse_name

Days = app_commands.Range[int, 0, MAX_DAYS]

EPISODIC_TRACKS = {"emotional": "Emotional", "personality": "Personality", "psychosis": "Psychosis"}
TRACK_CHOICES = {"corruptive": "Corruptive", **EPISODIC_TRACKS}
EMOTION_CHOICES = {emotion: NAMES[emotion] for emotion in EMOTIONS}


def composure_check(
    dc: int,
    emotion: Emotion | None,
    steps: int | None,
    modifier: int,
    against: str | None,
    source: str | None,
    trauma: str | None,
) -> ComposureCheck:
    """Make a check of the options that `check` and `call` share. What is left out stays blank."""
    name = parse_name(source) if source else ""
    kinds = parse_effects(against)
    return ComposureCheck(dc, emotion, steps or 0, name, trauma or "", modifier=modifier, against=kinds)


def rolls_now(action: ActionContext, character: Character, rolled: str | None) -> bool:
    """Whether a command rolls at once. A GM's, without dice, gives the player a button instead."""
    return bool(rolled) or action.campaign.owner_of(character.id) == action.ctx.person


async def effect_lists(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    start, comma, last = typed.rpartition(",")
    lead = f"{start}, " if comma else ""
    return [
        autocomplete.with_hint(f"{lead}{effect}", _("{emotion} helps", emotion=name_of(emotion)))
        for emotion, resisted in RESISTS.items()
        for effect in sorted(resisted)
        if normalize(last) in effect and effect not in normalize(start)
    ]


def attempt(
    action: ActionContext, way: Way, bonus: int, days: int | None, result: str | None, rolled: str | None
) -> Attempt:
    return Attempt(way, bonus, days, result == "pass" if result else None, action.gm, bool(rolled))


def fields(editable: Sequence[Field]) -> autocomplete.Suggest:
    return autocomplete.from_campaign(
        lambda campaign_ctx: [autocomplete.with_hint(f.name, field_name(f.name)) for f in editable]
    )


def bearer(campaign_ctx: CampaignContext, character: str | None, trauma: str, *, proposed: bool = False) -> Character:
    """Find the character that a Trauma command is for. A GM need not name them if only one has that Trauma."""

    def has_it(candidate: Character) -> bool:
        return any(normalize(own.name).startswith(normalize(trauma)) for own in _of(candidate.sheet, proposed))

    bearers = list(filter(has_it, campaign_ctx.playable_characters))
    if character is None and campaign_ctx.gm and len(bearers) == 1:
        return bearers[0]
    return campaign_ctx.character(character)


def traumas(*, only: str | None = None, proposed: bool = False) -> autocomplete.Suggest:
    def suggest(campaign_ctx: CampaignContext) -> list[autocomplete.Suggestion]:
        name = campaign_ctx.ctx.interaction.namespace.character
        anyone = campaign_ctx.gm and not name
        characters = campaign_ctx.playable_characters if anyone else [campaign_ctx.character(name or None)]
        found = [trauma for each in characters for trauma in _of(each.sheet, proposed) if only in (None, trauma.type)]
        return list(dict.fromkeys(autocomplete.with_hint(trauma.name, name_of(trauma.type)) for trauma in found))

    return autocomplete.from_campaign(suggest)


def _of(sheet: Sheet, proposed: bool) -> list[Trauma]:
    return [*sheet.traumas, *(proposal.trauma for proposal in sheet.proposals if proposed)]


def when(condition: Callable[[Sheet], object]) -> Callable[[Campaign, Character], bool]:
    """Offer an entry by the sheet as players know it, so that the menu gives nothing away."""
    return lambda campaign, character: bool(condition(character.sheet.public))


def keeps_health(campaign: Campaign, character: Character) -> bool:
    return bool(campaign.settings.emotional_health)


def insanities(character: Character) -> list[str]:
    return [track for track in INSANITIES if character.sheet.public.insanity(track).points]


feels = when(lambda sheet: sheet.felt)
has_trauma = when(lambda sheet: sheet.traumas)
has_trigger = when(lambda sheet: any(t.type == "trigger" and not t.treatment.suppressed for t in sheet.traumas))
has_insanity = when(lambda sheet: sheet.corruption)


# Discord allows 8,000 characters for all of /unbound in each language, so its options are described briefly.
CHARACTER = option("Leave empty for your own")
ROLLED = option("What your real dice show")
REASON = option("What happened")
MODIFIER = option("Bonus or penalty", default=0)
HELD_TRAUMA = option("Which Trauma", autocomplete=traumas())
SECRET = option("For you and GMs only", default=False)
WHO = option("Names, with commas between")
AGAINST = option("Kind of effect, such as fear", autocomplete=effect_lists)
EMOTION = option("Emotion that rises on a failure", choices=EMOTION_CHOICES)
RELATED_TRAUMA = option("A related Trauma", autocomplete=traumas())
WAY = option(
    "How to treat it",
    choices={"time": "Time (GM)", "remedy": "Remedy", "addressing": "Addressing", "exposure": "Exposure"},
)
BONUS = option("Bonus from the remedy or from help", default=0)
DAYS = option("Days until Time heals it, or days a Remedy lasts")
RESULT = option("The result, if you rolled by the book", choices={"pass": "Pass", "fail": "Fail"})
ANY_TRACK = option("Which Insanity", choices=TRACK_CHOICES)
EPISODIC_TRACK = option("Which Insanity", choices=EPISODIC_TRACKS)
