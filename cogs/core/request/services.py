"""The long-lived objects that every request uses."""

from collections.abc import Iterable

from discord.ext import commands

from cogs.core.deadlines import Deadlines
from cogs.core.delivery.cards import Cards
from cogs.core.delivery.channels import Channels
from cogs.core.delivery.drawing import Drawer
from cogs.core.delivery.private_cards import PrivateCards
from cogs.core.delivery.redraws import Redraws
from cogs.core.fairness import Accounts
from cogs.core.games import Games
from cogs.core.registration.server_commands import ServerCommands
from cogs.core.request.rate_limits import AUTOCOMPLETES_PER_ACTION, RateLimit
from cogs.core.ui.renderer import Game
from cogs.core.worker import Worker
from data.store import Store
from rules.dice.base import Dice


class Services:
    def __init__(self, client: commands.AutoShardedBot, store: Store, games: Iterable[Game], dice: Dice) -> None:
        self.client = client
        self.store = store
        self.dice = dice
        self.accounts = Accounts()
        self.games = Games({game.ruleset.key: game for game in games})
        self.commands = ServerCommands(client, store)
        self.channels = Channels(client, self.commands.ids)
        self.cards = Cards(self.channels, store, Drawer(client, store, self.games))
        self.private_cards = PrivateCards(self.channels, store, self.cards.drawer)
        self.redraws = Redraws(self.cards, self.private_cards, self.accounts)
        client.add_listener(self.redraws.resume, "on_ready")
        self.deadlines = Deadlines(self.cards, dice)
        store.on_deadlines_changed = self.deadlines.wake
        client.add_listener(self.deadlines.resume, "on_ready")
        self.worker = Worker(self.accounts)
        self.set_rate_limit(0)
        self.privacy_url: str | None = None

    def set_rate_limit(self, actions_per_minute: int) -> None:
        """Limit each person's commands and clicks, their autocomplete, and each server's time. 0 lifts all three."""
        self.action_limit = RateLimit(actions_per_minute)
        self.autocomplete_limit = RateLimit(actions_per_minute * AUTOCOMPLETES_PER_ACTION)
