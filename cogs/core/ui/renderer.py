"""The protocol for a game's words: how its events, tests and sheets read on a card."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from cogs.core.ui.card import Control
from cogs.core.ui.refusals import ErrorTexts
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience
from rules.model.journal import Fact
from rules.model.ruleset import RuleContext, Ruleset


class Highlight(Struct, frozen=True):
    """An embed of its own, for all whom one kind of thing strikes."""

    title: str
    colour: int


TRAUMA = Highlight("Trauma", 0xD9822B)
LOSS_COLOUR = 0xA4161A


class Line(Struct, frozen=True):
    """An event in words. About a character, it goes on from their name: "fails: 14, needed 9."."""

    text: str
    brief: str = ""
    """A few words for a crowded card. Without them, the line is left to the Details button."""
    mark: str = ""
    """PASS or FAIL, for a roll."""
    highlight: Highlight | None = None


class Heading(Struct, frozen=True):
    title: str
    text: str = ""
    """What a call asks for. A single check does without it."""
    colour: int | None = None


class Renderer(ABC):
    """Whatever a person typed, such as a source's name, must go through `plain` or `bold`."""

    colour: ClassVar[int]

    @abstractmethod
    def render_event(self, event: Any) -> Line:
        """One of the game's own events."""

    @abstractmethod
    def heading(self, checks: Sequence[Any]) -> Heading:
        """The top of a card on which these tests were asked."""

    @abstractmethod
    def needs(self, sheet: Any, context: RuleContext, check: Any) -> str:
        """What an owed test takes, such as "needs 11 or less"."""

    @abstractmethod
    def status(self, sheet: Any, context: RuleContext) -> str:
        """One line for the party view and the board, which everyone sees."""

    @abstractmethod
    def sheet(self, sheet: Any, context: RuleContext, reader: Audience) -> list[str]:
        """Everything in force, with what it means. The reader is everyone, the owner, or a GM."""

    def source(self, name: str, detail: Any) -> str:
        """An aura or other source, in a few words. A hidden one has no name."""
        raise NotImplementedError(f"{type(self).__name__} has no sources")

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> list[Control]:
        """The game's own buttons and menus for the card of an entry: two rows at most."""
        return []

    def sheet_controls(self, campaign: Campaign, character: Character) -> list[Control]:
        """The game's own buttons for a character's private sheet."""
        return []


class GameHelp(Struct, frozen=True, kw_only=True):
    """What /help and the demo say about a game."""

    summary: str
    for_gms: str
    for_players: str
    topics: Mapping[str, str]
    """Every term, table and ruling, by name."""
    sample_party: Sequence[Mapping[str, object]]
    """The options of `create` for each character in the demo."""
    tour: Sequence[str]
    """What to try in the demo."""


class Game(Struct, frozen=True):
    ruleset: Ruleset
    renderer: Renderer
    help: GameHelp
    errors: ErrorTexts = {}
    """The sentence for each of the game's own refusals."""
