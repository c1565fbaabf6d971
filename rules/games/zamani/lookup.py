"""Working out which source someone means by a name, and what it is like after the options that they gave."""

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.games.zamani.sheet import Fear, FearRoll, parse_rounds
from rules.games.zamani.tables import DEFAULT_STRENGTH, Kind
from rules.model.campaign import Campaign, Character, Scene, Threat
from rules.model.ruleset import Source
from rules.model.secrets import HiddenText
from rules.parsing.names import named, normalize, parse_name

_NAMESAKE = "\N{ZERO WIDTH NON-JOINER}"
"""Ends the name of a player's new source if a hidden one has that name, so that a right guess gives nothing away."""


class SourceOptions(Struct, frozen=True):
    """A source as someone describes it. What is left out stays as it was the last time it was met."""

    name: str
    """Its whole name: one of `possible_names`."""
    kind: Kind | None = None
    strength: int | None = None
    like: str | None = None
    duration: int | None = None
    """In rounds. 0 is until it is dismissed."""
    hidden: bool | None = None


def options_of(threat: Threat) -> SourceOptions:
    """Describe a prepared threat. One that is not marked as hidden stays hidden if it has been."""
    options, rounds = threat.options, parse_rounds(threat.options.duration) or 0
    kind: Kind = options.kind or ("spell" if rounds else "creature")
    return SourceOptions(threat.name, kind, options.strength, options.like, rounds, threat.keep_hidden or None)


def possible_names(campaign: Campaign, typed: str, roller: Character | None = None, *, gm: bool) -> list[str]:
    """List the sources that a typed name could mean. If there are several, the last is a new one of just that name.

    What a player is offered never depends on a hidden source's name.
    """
    name = parse_name(typed)
    if not gm and normalize(name) in campaign.hidden_names:
        name = name[: limits.NAME - 1] + _NAMESAKE
    if named(campaign.known.values(), name):
        return [name]
    rolls = [owed.check for owed in roller.owed] if roller else []
    owed = [check.source for check in rolls if isinstance(check, FearRoll)]
    present = [source.name for source in campaign.rule_context(roller).sources] if roller else []
    known = [known.name for known in sorted(campaign.known.values(), key=lambda known: -known.version)] if gm else []
    unseen = [other for other in owed + present if not gm and normalize(other) in campaign.hidden_names]
    similar = [
        other
        for other in dict.fromkeys(owed + present + known)
        if other not in unseen and f" {normalize(typed)}" in f" {normalize(other)}"
    ]
    if len(meant := [other for other in similar if other in owed]) == 1:
        return meant
    return [*similar, *[HiddenText(other) for other in owed if other in unseen][:1], name]


def resolve(campaign: Campaign, scene: Scene | None, options: SourceOptions, *, secret: bool = False) -> Source:
    """Return the source that is present, remembered or new, as the options change it. `secret` hides an arrival."""
    source = named(scene.sources if scene else (), options.name) or _arriving(campaign, options, secret=secret)
    old = source.detail
    like = old.like if options.like is None else parse_name(options.like)
    detail = Fear(
        options.kind or old.kind,
        old.strength if options.strength is None else options.strength,
        old.like if normalize(like) == normalize(old.like) else like,
        old.duration if options.duration is None else options.duration,
    )
    return replace(
        source,
        detail=detail,
        rounds=source.rounds if options.duration is None else options.duration or None,
        hidden=source.hidden if options.hidden is None else options.hidden,
    )


def _arriving(campaign: Campaign, options: SourceOptions, *, secret: bool) -> Source:
    known = named(campaign.known.values(), options.name)
    name = known.name if known else parse_name(options.name)
    detail = known.detail if known else Fear("spell" if options.duration else "creature", DEFAULT_STRENGTH, name)
    hidden = secret or normalize(name) in campaign.hidden_names
    return Source(id=0, name=name, detail=detail, hidden=hidden, rounds=detail.duration or None)
