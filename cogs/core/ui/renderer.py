"""The interface for a game's text: how its events, checks and sheets read on a card."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from cogs.core.ui.card import Button
from cogs.core.ui.i18n import N_, _, translate
from cogs.core.ui.markdown import escape, signed
from cogs.core.ui.recap_text import RecapText
from rules.model.campaign import Campaign, Character
from rules.model.events import Audience, ThreatValues
from rules.model.journal import Fact
from rules.model.ruleset import RuleContext, Ruleset
from rules.parsing.fields import shown


class Highlight(Struct, frozen=True):
    """An embed of its own for Trauma, loss and the like. The players whom it strikes are pinged."""

    title: str
    """Marked with `N_`."""
    colour: int


TRAUMA = Highlight(N_("Trauma"), 0xD9822B)
LOSS_COLOUR = 0xA4161A


class Line(Struct, frozen=True, gc=False):
    """An event in words.

    With a mark, a highlight or `sentence`, the text is a whole sentence that names the character: "Karla fails · 14,
    needed 6 or less". Any other is a phrase that stands alone, and joins the others under their name: "dread d6".
    """

    text: str = ""
    """Empty for what only **Why?** and the log tell."""
    why: str = ""
    """The rule behind it, for **Why?**."""
    mark: str = ""
    """PASS or FAIL, for a roll."""
    highlight: Highlight | None = None
    arithmetic: str = ""
    """The sum, for **Why?**, the log, and a card about one character."""
    details: str = ""
    """What only **Why?** and the log add, such as the faces of real dice."""
    note: str = ""
    """What it means, said once at the foot of the card however many it applies to."""
    sentence: bool = False
    ping: bool = False


class Heading(Struct, frozen=True):
    title: str
    text: str = ""
    """Which die to roll, and which way is good. It stays on the card with the results."""
    colour: int | None = None
    why: str = ""


def with_modifier(heading: Heading, modifiers: Iterable[int]) -> Heading:
    """Name in a call's title the modifier that all of its checks have, so that the numbers needed add up."""
    modifier, *others = set(modifiers)
    if others or not modifier:
        return heading
    return replace(heading, title=" · ".join([heading.title, _("modifier {modifier}", modifier=signed(modifier))]))


class DieLabel(Struct, frozen=True):
    name: str
    """Such as "second d20"."""
    when: str = ""
    """When it is needed, such as "Only if the first fails"."""


class Decision(Struct, frozen=True):
    """Something other than a roll that waits on a character's player, or on the GM."""

    text: str
    entry: int
    """The entry on whose card it stands, or 0 if that is not known."""
    buttons: Sequence[Button] = ()
    for_gm: bool = False


class Renderer(ABC):
    """Puts one game's events, checks and sheets into words.

    Text that a user typed, such as a source's name, must go through `escape` or `bold`.
    """

    colour: int
    more_label: str = N_("More…")
    """The button that stands for the game's own, where they do not fit on a card."""
    terms: Mapping[str, str] = {}
    """The name, marked with `N_`, of each key that a card can show: fields, their values, outcomes and usual checks."""

    def for_campaign(self, campaign: Campaign) -> "Renderer":
        """Return the renderer that uses the GM's own words for the rows of the game's tables."""
        return self

    @abstractmethod
    def topics(self) -> Mapping[str, str]:
        """Return every term, table and ruling by name, for /help. A word in bold finds its topic too."""

    @abstractmethod
    def render_events(self, events: Sequence[Any], name: str, /) -> Iterable[Line]:
        """Put into words all of the game's own events about one character on one card. `name` is ready to show."""

    @abstractmethod
    def heading(self, checks: Sequence[Any]) -> Heading:
        """Return the top of a card on which these checks were asked for."""

    @abstractmethod
    def needs(self, sheet: Any, context: RuleContext, check: Any) -> str:
        """Say what an owed check takes, such as "needs 11 or less"."""

    @abstractmethod
    def status(self, sheet: Any, context: RuleContext) -> str:
        """Return a character's block on the board, which everyone sees: a labelled bar, then a line of conditions."""

    @abstractmethod
    def sheet(self, sheet: Any, context: RuleContext, reader: Audience) -> list[str]:
        """List everything in force, with what it means. The reader is everyone, the owner, or a GM."""

    def conditions(self, sheet: Any, context: RuleContext) -> list[str]:
        """Name what is in force on a character, for a reader who may not know their numbers."""
        return []

    def sheet_without_numbers(self, sheet: Any, context: RuleContext) -> list[str]:
        """List what is in force and what it means, for a player who may not know their own numbers."""
        return self.conditions(sheet, context)

    def recap_text(self) -> RecapText:
        """Return the game's numbers and turning points, for /recap."""
        return RecapText()

    def term(self, key: str) -> str:
        return translate(self.terms[key]) if key in self.terms else escape(key)

    def threat_options(self, options: ThreatValues) -> str:
        """List a threat's options. A game may have one term for an option and its value, under a key like `level=2`."""
        parts = []
        for name, value in options:
            if name == "hidden":
                parts.append(_("hidden"))
            elif f"{name}={value}" in self.terms:
                parts.append(self.term(f"{name}={value}"))
            elif value is True:
                parts.append(self.term(name))
            else:
                parts.append(f"{self.term(name)} {self.term(shown(value))}")
        return " · ".join(parts)

    def die_label(self, role: str, sides: int) -> DieLabel:
        """Name the die that a rule rolls in this role. A formula's total has 0 sides."""
        return DieLabel(_("d{sides}", sides=sides) if sides else _("total"))

    def source(self, name: str, detail: Any) -> str:
        """Describe an aura or other source in a few words."""
        raise NotImplementedError(f"{type(self).__name__} has no sources")

    def controls(self, campaign: Campaign, channel: int | None, card: int, facts: Sequence[Fact]) -> Sequence[Button]:
        """Return the game's own buttons for an entry's card: only those that would work now."""
        return []

    def decisions(self, campaign: Campaign, character: Character) -> Sequence[Decision]:
        """Return what waits to be decided about a character, for the board and both screens."""
        return []


class GameHelp(Struct, frozen=True, kw_only=True):
    """What /help and the demo say about a game. The texts are marked with `N_`."""

    summary: str
    for_gms: str
    for_players: str
    sample_party: Sequence[Mapping[str, object]]
    """The options of `create` for each character in the demo."""
    sample_threats: Sequence[Mapping[str, object]] = ()
    """The options of `prepare` for each threat in the demo's bestiary."""
    tour: Sequence[str]
    """What to try in the demo."""


class Game(Struct, frozen=True):
    ruleset: Ruleset
    renderer: Renderer
    help: GameHelp
