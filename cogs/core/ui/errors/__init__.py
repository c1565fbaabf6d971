"""The sentence for each refusal that common rules and storage can raise."""

from cogs.core.ui.errors import campaigns, dice, files, parsing, store
from cogs.core.ui.refusals import ErrorTexts

COMMON_ERRORS: ErrorTexts = {**campaigns.TEXTS, **dice.TEXTS, **files.TEXTS, **parsing.TEXTS, **store.TEXTS}
