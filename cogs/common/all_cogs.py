"""The list of common cogs. It is not in `__init__`, so that a worker process can import a job without them all."""

from cogs.common.bestiary.cog import Bestiary
from cogs.common.calls.cog import Calls
from cogs.common.campaigns.cog import Campaigns
from cogs.common.characters.cog import Characters
from cogs.common.confirmations import Confirmations
from cogs.common.help.cog import Help
from cogs.common.log import Log
from cogs.common.odds import Odds
from cogs.common.party import Party
from cogs.common.privacy.cog import Privacy
from cogs.common.recap.cog import Recap
from cogs.common.roll import DiceRoller
from cogs.common.scenes import Scenes
from cogs.common.screens.cog import Screens
from cogs.common.undo import Undo
from cogs.core.request.decorators import Cog

COMMON: tuple[type[Cog], ...] = (
    Bestiary,
    Calls,
    Campaigns,
    Characters,
    Help,
    Log,
    Odds,
    Party,
    Privacy,
    Confirmations,
    Recap,
    DiceRoller,
    Scenes,
    Screens,
    Undo,
)
