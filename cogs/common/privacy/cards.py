"""The text of /privacy. `partial` means that other processes hold servers which this one cannot reach."""

from collections.abc import Collection, Sequence

from cogs.core.ui.card import Card, Panel, text_card
from cogs.core.ui.i18n import _, and_list, ngettext
from cogs.core.ui.markdown import bold
from rules.model.campaign import Campaign

NAMES_SHOWN = 10


def nothing_held(*, partial: bool) -> Card:
    if partial:
        return text_card(_("The bot has no data about you here."), _other_servers())
    return text_card(_("The bot has no data about you."))


def export_panel(campaigns: Sequence[Campaign], *, partial: bool) -> Panel:
    lines = [
        ngettext(
            "This file has your characters, your actions and what happened to your characters in {count} campaign.",
            "This file has your characters, your actions and what happened to your characters in {count} campaigns.",
            len(campaigns),
        ),
        _("It leaves out what the game keeps from you, such as other people's secret rolls."),
        _("/privacy delete removes all of this."),
    ]
    return Panel(lines + _reach(campaigns, partial), _("Your data"))


def delete_question(campaigns: Sequence[Campaign], unshared: Collection[int], person: int, *, partial: bool) -> str:
    lines = [_("Delete your data in these campaigns? **This cannot be undone.**")]
    for campaign in campaigns:
        lines += [f"- {line}" for line in _what_goes(campaign, person, whole=campaign.id in unshared)]
    lines += ["", _("To keep a character in play, first hand them on with /character give.")]
    lines.append(_("/privacy export gives you a copy."))
    if partial:
        lines.append(_other_servers())
    return "\n".join(lines)


def deleted(campaigns: Sequence[Campaign], *, partial: bool) -> Card:
    return text_card(
        *_reach(campaigns, partial),
        _("Messages already posted in Discord stay there, as do files that people have exported."),
        _("The bot's own backups normally keep older data for 30 days at most."),
        title=_("Your data has been deleted here") if partial else _("Your data has been deleted"),
    )


def _what_goes(campaign: Campaign, person: int, *, whole: bool) -> list[str]:
    info, name = campaign.info, bold(campaign.info.name)
    if whole:
        return [_("{campaign}: the whole campaign, since nobody else has played in it.", campaign=name)]
    names = [bold(character.name) for character in campaign.owned_by(person)]
    if len(names) > NAMES_SHOWN:
        line = ngettext(
            "{campaign}: your part in the log, and your {count} character.",
            "{campaign}: your part in the log, and your {count} characters.",
            len(names),
            campaign=name,
        )
    elif names:
        line = _("{campaign}: your part in the log, and {characters}.", campaign=name, characters=and_list(names))
    else:
        line = _("{campaign}: your part in the log.", campaign=name)
    if info.gms == {person} and not info.gm_roles:
        return [line, _("{campaign} has no GM until someone with Manage Server uses /campaign gm.", campaign=name)]
    return [line]


def _reach(campaigns: Sequence[Campaign], partial: bool) -> list[str]:
    if not partial:
        return []
    names = and_list(bold(campaign.info.name) for campaign in campaigns)
    return [_("This covers only {campaigns}.", campaigns=names), _other_servers()]


def _other_servers() -> str:
    return _("This bot keeps some servers' data apart. If you play in other servers, use this command in each one too.")
