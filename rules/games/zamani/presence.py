"""Bringing a source into a scene, facing characters with it, and sending it away."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.actions import calls, sources
from rules.games.zamani import fear, timers
from rules.games.zamani.events import Benched
from rules.games.zamani.sheet import STRENGTH, Encounter, Fear, FearRoll, Kind, Result
from rules.model.campaign import Campaign, Character, PendingCheck, Scene
from rules.model.ruleset import Source
from rules.model.transaction import Transaction
from rules.parsing.names import find, named, normalize, parse_name
from rules.refusal import Refusal


class Summons(Struct, frozen=True):
    """A source as someone names it. What is left out comes from the last time it was met."""

    name: str
    kind: Kind | None = None
    strength: int | None = None
    like: str | None = None
    rounds: int | None = None
    modifier: int = 0
    result: Result | None = None


def call(tx: Transaction, scene: Scene, summons: Summons, who: Sequence[Character], *, everyone: bool) -> None:
    """The GM's call. With `everyone`, the source reaches late arrivals too."""
    test = _test(tx.campaign, scene, summons)
    sources.remember(tx, _bring(tx, scene, test, summons.rounds, None if everyone else who))
    for character in who:
        # A roll still owed to this source moves to the new card, so that nobody rolls twice.
        earlier = _owed(tx.current(character), test)
        own = replace(test, again=any(owed.check.again for owed in earlier))
        calls.drop(tx, character, earlier.__contains__)
        if tx.secret or test.result:
            calls.roll_new(tx, character, own)
        else:
            tx.run_rule(character, fear.meet, own)


def check(tx: Transaction, character: Character, summons: Summons, *, gm: bool) -> None:
    """One character's roll. The source stays beside them, and a player cannot change it for the others."""
    campaign = tx.campaign
    scene = None if character.scene is None else campaign.scenes[character.scene]
    test = _test(campaign, scene, summons)
    if scene is None:
        source: Source = Source(id=tx.number, name=test.source, detail=test.fear)
        calls.roll_new(tx, character, replace(test, spell=summons.rounds or 0))
        tx.record(Benched(), character)
    else:
        present = named(scene.sources, test.source)
        if present and not gm and _differs(present, test, summons.rounds):
            raise Refusal("{} is already in the scene, and only a GM can change it. Give just its name.", present.name)
        source = _bring(tx, scene, test, summons.rounds, [character])
        if owed := next(iter(_owed(tx.current(character), test)), None):
            modifier = owed.check.modifier + test.modifier
            calls.roll_owed(tx, character, owed, lambda old: replace(test, again=old.again, modifier=modifier))
        else:
            calls.roll_new(tx, character, test)
    if gm or not named(campaign.known.values(), source.name):
        sources.remember(tx, source)


def dismissible(campaign: Campaign, scene: Scene) -> list[Source | Encounter]:
    """The sources in a scene, and the spells that have followed someone into it."""
    spells = [met for character in campaign.members(scene.id) for met in character.sheet.encounters if met.spell]
    found: list[Source | Encounter] = [*spells, *scene.sources]
    return list({normalize(source.name): source for source in found}.values())


def dismiss(tx: Transaction, scene: Scene, name: str, who: Sequence[Character] | None) -> None:
    """With `who`, only they get away."""
    members, candidates = tx.campaign.members(scene.id), dismissible(tx.campaign, scene)
    if not candidates:
        raise Refusal("There is no source of fear in this scene. /zamani call brings one in.")
    source = find(candidates, name, "source")
    sources.require_in_scene(scene, who or ())
    if isinstance(source, Source) and who is None:
        sources.end_sources(tx, scene, [source])
    elif isinstance(source, Source) and who:
        sources.set_reach(tx, scene, source, [c for c in members if source.reaches(c.id) and c not in who])
    for character in who or members:
        tx.force_rule(character, timers.dispel, source.name)


def _test(campaign: Campaign, scene: Scene | None, summons: Summons) -> FearRoll:
    name = parse_name(summons.name)
    met = named(scene.sources if scene else (), name) or named(campaign.known.values(), name)
    usual = met.detail if met else Fear("spell" if summons.rounds else "creature", STRENGTH, name)
    like = usual.like if summons.like is None else parse_name(summons.like)
    detail = Fear(
        summons.kind or usual.kind,
        usual.strength if summons.strength is None else summons.strength,
        usual.like if normalize(like) == normalize(usual.like) else like,
    )
    return FearRoll(met.name if met else name, detail, summons.modifier, summons.result)


def _bring(
    tx: Transaction, scene: Scene, test: FearRoll, rounds: int | None, who: Sequence[Character] | None
) -> Source:
    """A source that is here already keeps whom it reaches, and the time that it has left."""
    present = named(scene.sources, test.source)
    rounds = rounds or (present.rounds if present else None)
    if present is None or (who is None and (present.only is not None or present.spared)):
        return sources.add_source(tx, scene, test.source, test.fear, who=who, rounds=rounds)
    if _differs(present, test, rounds):
        present = sources.change(tx, scene, present, test.fear, rounds)
    if who is not None:
        reached = [character for character in tx.campaign.members(scene.id) if present.reaches(character.id)]
        sources.set_reach(tx, scene, present, [*who, *reached])
    return present


def _differs(present: Source, test: FearRoll, rounds: int | None) -> bool:
    return present.detail != test.fear or rounds not in (None, present.rounds)


def _owed(character: Character, test: FearRoll) -> list[PendingCheck]:
    return [
        o
        for o in character.owed
        if isinstance(o.check, FearRoll) and normalize(o.check.source) == normalize(test.source)
    ]
