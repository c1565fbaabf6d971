"""The commands that every game has."""

from cogs.common.calls import Calls
from cogs.common.campaigns import Campaigns
from cogs.common.characters import Characters
from cogs.common.help import Help
from cogs.common.log import Log
from cogs.common.odds import Odds
from cogs.common.party import Party
from cogs.common.privacy import Privacy
from cogs.common.questions import Questions
from cogs.common.roll import Roll
from cogs.common.scenes import Scenes
from cogs.common.transfer import Transfer
from cogs.common.undo import Undo
from cogs.kit.commands import Cog

COMMON: tuple[type[Cog], ...] = (
    Calls,
    Campaigns,
    Characters,
    Help,
    Log,
    Odds,
    Party,
    Privacy,
    Questions,
    Roll,
    Scenes,
    Transfer,
    Undo,
)
