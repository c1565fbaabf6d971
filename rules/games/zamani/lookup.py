"""Working out which source someone means by a name, and what it is like after the options that they gave."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules.actions import sources
from rules.games.zamani.sheet import DEFAULT_STRENGTH, Fear, Kind, parse_rounds
from rules.model.campaign import Campaign, Scene, Threat
from rules.model.ruleset import Source
from rules.parsing.names import named, normalize, parse_name


class SourceOptions(Struct, frozen=True):
    """A source as someone describes it. What is left out stays as it was the last time it was met."""

    name: str
    """Its whole name: one of `sources.possible_names`."""
    kind: Kind | None = None
    strength: int | None = None
    like: str | None = None
    duration: int | None = None
    """In rounds. 0 is until it is dismissed."""
    hidden: bool | None = None


def with_prepared(scene: Scene, typed: SourceOptions, threat: Threat | None) -> SourceOptions:
    """Fill in what was left out from a prepared threat. One that is in the scene already stays as it is there."""
    if threat is None or named(scene.sources, threat.name):
        return typed
    given = {name: value for name, value in asdict(typed).items() if value is not None and name != "name"}
    return replace(options_of(threat), **given)


def options_of(threat: Threat) -> SourceOptions:
    options, rounds = threat.options, parse_rounds(threat.options.duration) or 0
    kind: Kind = options.kind or ("spell" if rounds else "creature")
    return SourceOptions(threat.name, kind, options.strength, options.like, rounds)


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
    changed = replace(
        source,
        detail=detail,
        rounds=source.rounds if options.duration is None else options.duration or None,
        hidden=source.hidden if options.hidden is None else options.hidden,
    )
    if secret and source.id and changed != source and not changed.hidden and options.hidden is None:
        # The players know this source, so what a secret command says of it goes to a hidden double.
        name = sources.with_suffix(source.name, " \N{LOCK}")
        return resolve(campaign, scene, SourceOptions(name, **asdict(detail), hidden=True))
    return changed


def _arriving(campaign: Campaign, options: SourceOptions, *, secret: bool) -> Source:
    known = named(campaign.known.values(), options.name)
    name = known.name if known else parse_name(options.name)
    detail = known.detail if known else None
    if detail is None:
        detail = Fear("spell" if options.duration else "creature", DEFAULT_STRENGTH, name)
    hidden = secret or normalize(name) in campaign.hidden_names
    return Source(id=0, name=name, detail=detail, hidden=hidden, rounds=detail.duration or None)
