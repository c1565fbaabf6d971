"""The words for replacing a campaign's file: the preview, and the offer of a newer version."""

from collections.abc import Iterator

from cogs.core.ui.card import Button, Card, control_id, text_card
from cogs.core.ui.event_text import lines_by_character
from cogs.core.ui.i18n import _, and_list, translate
from cogs.core.ui.layout import in_full, truncate_lines
from cogs.core.ui.markdown import bold
from cogs.core.ui.renderer import Renderer
from cogs.games.system.terms import held_name, label, text
from rules.games.system.replacing import Misfit, Replacement
from rules.games.system.ruleset import System
from rules.games.system.shipped import digest_of
from rules.model.transaction import Transaction
from rules.parsing.fields import shown


def update_offer(campaign: int, new: System) -> Card:
    return text_card(
        _(
            "There is a newer version of {game}. Your campaign keeps its current rules until you switch. You can "
            "look now, or at any time with /system replace.",
            game=bold(translate(new.title)),
        ),
        controls=[Button(_("See what would change"), control_id("system-update", campaign), primary=True)],
    )


def preview(tx: Transaction, new: System, renderer: Renderer, replacement: Replacement) -> str:
    """Describe a replacement that is about to be saved. What a GM may have to mend comes first."""
    entry = tx.entry("")
    told = [(entry, fact) for fact in tx.facts if fact.character]
    sheets = in_full(tx.campaign, lines_by_character(tx.campaign, renderer, told)) or [_("No sheet changes.")]
    others = list(_other_changes(new, replacement))
    changes = [*others, "", *sheets] if others else sheets
    question = _(
        "Switch to this file, **{name}**, which is played with /{key}? /undo brings the old one back.",
        name=text(new.title),
        key=new.key,
    )
    return "\n".join([question, "", *truncate_lines(changes, 3000), "", _("File {digest}", digest=digest_of(new)[:8])])


def _other_changes(new: System, replacement: Replacement) -> Iterator[str]:
    for call, misfit in sorted(replacement.calls.items()):
        result = _("The rolls that are waiting on #{call} will be cancelled.", call=call)
        yield f"{result} {_reasons(misfit)}"
    for name, misfit in replacement.threats.items():
        if misfit.missing:
            result = _("The threat {name} must be prepared again before you can use it.", name=bold(name))
        else:
            result = _("The threat {name} will lose some of its options.", name=bold(name))
        yield f"{result} {_reasons(misfit)}"
    for character, held, misfit in replacement.conditions:
        result = _(
            "Each turn's roll for {condition} on {name} will use the new file's own values.",
            condition=held_name(new.shown, held),
            name=bold(character.name),
        )
        yield f"{result} {_reasons(misfit)}"
    for edit in replacement.settings:
        values = {"name": label(new.shown, edit.field), "before": edit.before, "after": edit.after}
        if edit.before == shown(None):
            yield _("There will be a new setting, {name}. It starts as {after}.", **values)
        elif edit.after == shown(None):
            yield _("The setting {name} will be removed.", **values)
        else:
            yield _("The setting {name} will change from {before} to {after}.", **values)


def _reasons(misfit: Misfit) -> str:
    reasons = []
    if misfit.unknown:
        options = (bold(f"{key}:{shown(value)}") for key, value in misfit.unknown.items())
        reasons.append(_("The new file has no {options}.", options=and_list(options)))
    if misfit.missing:
        reasons.append(_("The new file needs {options}.", options=and_list(map(bold, misfit.missing))))
    return " ".join(reasons)
