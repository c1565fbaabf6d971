"""Finding the call to correct, and the form that asks for its new difficulty."""

import re
from collections.abc import Mapping

from cogs.core.request import autocomplete
from cogs.core.request.context import CampaignContext, Context
from cogs.core.ui.card import control_id
from cogs.core.ui.i18n import _, translate
from cogs.core.ui.markdown import plain_text
from cogs.core.ui.modal import MOST_FIELDS, Form, SelectField, TextField
from rules.actions.corrections import difficulty, require_correctable
from rules.actions.undo import rehearsal
from rules.model.call_history import CallHistory, only_settles
from rules.model.events import CheckRequested
from rules.model.journal import Entry
from rules.model.ruleset import Check, Ruleset
from rules.parsing.fields import shown
from rules.refusal import Refusal

LOOK_BACK = 100


async def recent_calls(ctx: Context, typed: str) -> list[autocomplete.Suggestion]:
    campaign_ctx = await ctx.campaign(gm=True)
    found = [(call_title(campaign_ctx, e.number, _checks(e)), str(e.number)) for e in await _recent(campaign_ctx)]
    return autocomplete.matching(found, typed)


async def find_entry(campaign_ctx: CampaignContext, typed: str) -> Entry:
    """Return the entry with the number that a text starts with."""
    number = re.match(r"\s*#?\s*([0-9]{1,11})(?![^\s:])", typed)
    if number and (entry := await campaign_ctx.ctx.store.journal.with_snapshots(campaign_ctx.campaign, int(number[1]))):
        (marked,) = await campaign_ctx.ctx.store.journal.marked(campaign_ctx.campaign, [entry])
        return marked
    raise Refusal("Nothing in this campaign's log has that number. Use /log to find the right one.")


async def find_call(campaign_ctx: CampaignContext, typed: str | None) -> CallHistory:
    """Return the call with this number, or else this channel's last one that did not just follow from a roll."""
    if typed is None:
        here = (entry for entry in await _recent(campaign_ctx) if entry.channel == campaign_ctx.ctx.channel)
        latest = next((entry for entry in here if not only_settles(entry, entry.earlier_calls)), None)
        if latest is None:
            raise Refusal("No call has been made in this channel lately. Give the `number` of an older one.")
        typed = str(latest.number)
    entry = await find_entry(campaign_ctx, typed)
    if entry.undone or not _checks(entry):
        raise Refusal(
            "#{call} is not a call, or it has been undone. A call's number is at the bottom of its card.",
            call=entry.number,
        )
    return await campaign_ctx.ctx.store.journal.history(campaign_ctx.campaign, entry)


def difficulty_form(campaign_ctx: CampaignContext, history: CallHistory, *, from_screen: bool) -> Form:
    """Make a form that is filled in with a call's present difficulty."""

    def term(key: str) -> str:
        return plain_text(campaign_ctx.renderer.term(key))

    require_correctable(rehearsal(campaign_ctx.campaign), history)
    fields: list[TextField | SelectField] = []
    for name, (field, value) in list(difficulty(campaign_ctx.campaign.ruleset, history).items())[:MOST_FIELDS]:
        label, text, meaning = term(field.name), "" if value is None else shown(value), translate(field.meaning)
        if field.choices:
            # msgspec sorts a field's choices by spelling, and the game's terms have them from mild to worst.
            known = [key for key in campaign_ctx.renderer.terms if key in field.choices]
            choices = {choice: term(choice) for choice in (*known, *field.choices)}
            fields.append(SelectField(name, label, choices, text, description=meaning))
        else:
            fields.append(TextField(name, label, value=text, description=meaning))
    title = call_title(campaign_ctx, history.number, [check for checks in history.asked().values() for check in checks])
    form_id = control_id("correct-form", campaign_ctx.campaign.id, history.number, int(from_screen))
    return Form(_("Correct {call}", call=title), form_id, fields)


def read_difficulty(ruleset: Ruleset, history: CallHistory, form: Mapping[str, str]) -> dict[str, object]:
    """Read the fields that were changed on a form. One that was cleared stays as it is."""
    fields = difficulty(ruleset, history)
    return {name: fields[name][0].parse(text) for name, text in form.items() if name in fields and text.strip()}


async def _recent(campaign_ctx: CampaignContext) -> list[Entry]:
    return list(filter(_checks, await campaign_ctx.ctx.store.journal.undoable(campaign_ctx.campaign, LOOK_BACK)))


def _checks(entry: Entry) -> list[Check]:
    """Return the checks that an entry called for, in the open or in secret."""
    requests = (fact for fact in entry.facts if isinstance(fact.event, CheckRequested))
    return [fact.event.check for fact in requests if entry.call_of(fact) == entry.number]


def call_title(campaign_ctx: CampaignContext, number: int, checks: list[Check]) -> str:
    """Name a call in plain text, for a suggestion or a form."""
    return f"#{number} {plain_text(campaign_ctx.renderer.heading(checks).title)}"
