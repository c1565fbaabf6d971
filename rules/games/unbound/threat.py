"""What a GM can prepare for the bestiary: a Composure check."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.games.unbound.checks import ComposureCheck, parse_effects
from rules.games.unbound.sheet import Positive
from rules.games.unbound.tables import Emotion
from rules.limits import Number
from rules.refusal import InvalidValue, Refusal


class UnboundThreat(Struct, frozen=True):
    dc: Annotated[Positive, Meta(description="The total to reach")]
    emotion: Annotated[Emotion | None, Meta(description="Emotion that rises on a failure")] = None
    steps: Annotated[Positive | None, Meta(description="Steps it rises by. Default: 1")] = None
    modifier: Annotated[Number, Meta(description="Bonus or penalty")] = 0
    against: Annotated[str, Meta(max_length=200, description="Kind of effect, such as fear")] = ""

    def __post_init__(self) -> None:
        try:
            self.check("").with_defaults()
        except Refusal as refusal:
            raise InvalidValue(*refusal.sentences, **refusal.values) from None

    def check(self, source: str) -> ComposureCheck:
        against = parse_effects(self.against)
        return ComposureCheck(self.dc, self.emotion, self.steps or 0, source, modifier=self.modifier, against=against)

    def complete(self, typed: ComposureCheck) -> ComposureCheck:
        """Return a check against this threat, with the prepared value of each option that was left out."""
        return replace(
            typed,
            emotion=typed.emotion or self.emotion,
            steps=typed.steps or self.steps or 0,
            modifier=typed.modifier or self.modifier,
            against=typed.against or parse_effects(self.against),
        )
