"""Refusals from loading and saving a campaign."""

from cogs.core.ui.i18n import N_
from cogs.core.ui.refusals import ErrorTexts
from data.records.errors import StoreProblem

TEXTS: ErrorTexts = {
    StoreProblem.CAMPAIGN_DELETED: N_("{name} has been deleted. /campaign list shows the others."),
    StoreProblem.OUT_OF_BOUNDS: N_("That would go past a limit, so nothing was saved: {detail}."),
    StoreProblem.OVER_QUOTA: N_(
        "This server has used its {megabytes} MB of storage, so nothing was saved. To make room, /campaign delete one "
        "that you no longer play. To drop only a long log, /campaign export it as JSON, delete it and /campaign import "
        "the file. Whoever hosts the bot can also raise the limit."
    ),
}
