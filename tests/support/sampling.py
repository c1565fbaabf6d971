"""Seeded play at a real table, many times over, to hold exact odds against."""

from math import sqrt

from msgspec.structs import replace

from rules.actions import campaigns, roster
from rules.model.transaction import Transaction
from tests.support.dice import Scripted

RUNS = 1500


def campaign_of(ruleset, *sheets, **settings):
    """A campaign whose party has these sheets."""
    tx = Transaction(campaigns.draft([], ruleset, "Trial", campaign_id=1, guild=1, founder=1), Scripted(), channel=1)
    campaigns.start(tx, None)
    tx.put(replace(tx.campaign.setup, settings=ruleset.settings(**settings)))
    for player, sheet in enumerate(sheets, 2):
        roster.create(tx, f"Character {player}", sheet, roster.Owner(player, gm=False))
    return tx.campaign


def tables(campaign, runs=RUNS):
    """Fresh tables on the same campaign, which share one seeded stream of dice."""
    dice = Scripted(seed=7)
    return (Transaction(campaign, dice, channel=1) for _ in range(runs))


def agrees(happened, chance):
    """Whether it happened as often as this chance says, within four standard deviations."""
    happened = list(happened)
    return abs(sum(happened) / len(happened) - chance) <= 4 * sqrt(chance * (1 - chance) / len(happened))
