"""What Zamani's commands and buttons do. Each function changes an open transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from msgspec.structs import replace

from rules.actions import calls, sources
from rules.games.zamani import edits, events, fear, timers, traits
from rules.games.zamani.lookup import SourceOptions, resolve
from rules.games.zamani.sheet import Encounter, FearRoll, Result, Trait, TraitKind, ZamaniCheck
from rules.model.campaign import Campaign, Character, Scene
from rules.model.events import Audience, CheckMoved
from rules.model.ruleset import Source
from rules.model.transaction import Transaction
from rules.parsing.names import NO_SOURCE, find, named, normalize, parse_name
from rules.refusal import N_, Refusal

BookResult = Literal[Result, "recovered", "not recovered"]
"""A result read from the table's own book, for a fear roll or a recovery check."""


def call(
    tx: Transaction,
    scene: Scene,
    options: SourceOptions,
    who: Sequence[Character] | None = None,
    modifier: int | None = None,
    result: Result | None = None,
) -> None:
    """Bring a source into a scene, and ask for the roll against it.

    Without `who`, a new source reaches everyone and one that is present keeps its range.
    """
    with _telling_effects(tx, scene):
        source = _place(tx, scene, resolve(tx.campaign, scene, options, secret=tx.secret), who)
        sources.remember(tx, source)
        called = who or [c for c in tx.campaign.present(scene.id) if source.reaches(c.id)]
        if not called:
            raise Refusal(
                "Everyone has got away from {source}. Use `who` to say who meets it again.", source=source.name
            )
        for character in called:
            _ask(tx, tx.current(character), _roll_against(source), modifier, result)


def whole_bonus(campaign: Campaign, modifier: int, options: SourceOptions) -> int:
    """Return a typed bonus together with any strength that was taken off the source."""
    if options.strength is not None:
        modifier += max(0, resolve(campaign, None, SourceOptions(options.name)).detail.strength - options.strength)
    return modifier


def face(
    tx: Transaction,
    character: Character,
    options: SourceOptions,
    modifier: int = 0,
    result: BookResult | None = None,
    *,
    gm: bool,
) -> None:
    """Roll for one character against a source, which then stays beside them. A player cannot change one."""
    campaign, scene = tx.campaign, tx.campaign.scenes.get(character.scene or 0)
    source = resolve(campaign, scene, options, secret=gm and tx.secret)
    present = named(scene.sources if scene else (), source.name)
    if not gm and present not in (None, source):
        raise Refusal("That source is already in the scene, and only a GM can change it. Give just its name.")
    with _telling_effects(tx, scene if gm else None):
        check = adjust(_roll_against(source), modifier, result)
        # A roll can be owed to a spell that followed them here. Settling it must not cast that spell anew.
        if scene and (present or not calls.owed_like(tx.current(character), check)):
            _place(tx, scene, source, [character])
        calls.roll(tx, character, check)
    if not scene:
        tx.record(events.RolledOnBench(), character)
    if gm or not named(campaign.known.values(), source.name):
        sources.remember(tx, source)


def adjust(check: ZamaniCheck, modifier: int, result: BookResult | None) -> ZamaniCheck:
    """Return a check with the roller's own modifier added, and with the result from their book if they gave one."""
    check = replace(check, modifier=check.modifier + modifier)
    if result is None:
        return check
    for_recovery = result in ("recovered", "not recovered")
    if isinstance(check, FearRoll) == for_recovery:
        raise Refusal(
            N_("This is a fear roll, so choose Resisted or a level of fear as its `result`.")
            if for_recovery
            else N_("The waiting roll is a recovery check, so choose Recovered or Not recovered as its `result`.")
        )
    return replace(check, result=result == "recovered" if for_recovery else result)


def dismissible(campaign: Campaign, scene: Scene) -> list[Source | Encounter]:
    """List the sources in a scene, and the spells that have followed someone into it."""
    spells = [met for character in campaign.members(scene.id) for met in character.sheet.encounters if met.spell]
    found: list[Source | Encounter] = [*spells, *scene.sources]
    return list({normalize(source.name): source for source in found}.values())


def dismiss(tx: Transaction, scene: Scene, name: str, who: Sequence[Character] | None = None) -> None:
    """Take a source out of a scene. With `who`, only they get away from it."""
    members, candidates = tx.campaign.members(scene.id), dismissible(tx.campaign, scene)
    if not candidates:
        raise Refusal("There is no source of fear in this scene. /zamani call brings one in.")
    source = find(candidates, name, NO_SOURCE)
    sources.require_in_scene(scene, who or ())
    if isinstance(source, Source) and who is None:
        sources.end_sources(tx, scene, [source])
    elif isinstance(source, Source) and who:
        sources.set_reach(tx, scene, source, [c for c in members if source.reaches(c.id) and c not in who])
    for character in who or members:
        tx.force_rule(character, timers.dispel, source.name)


def calm(tx: Transaction, who: Sequence[Character]) -> None:
    """End the fear of these characters, and with it the new rolls that it had asked for."""
    for character in who:
        tx.force_rule(character, fear.calm)
        calls.drop(tx, character, lambda owed: isinstance(owed.check, FearRoll) and owed.check.again)


def set_trait(
    tx: Transaction,
    character: Character,
    kind: Literal[TraitKind, "nightmares"],
    like: str | None = None,
    modifier: int = 0,
    *,
    remove: bool = False,
    gm: bool,
) -> None:
    """Write a trait on a sheet by hand, or take it off."""
    if not remove and bool(modifier) != (kind == "special"):
        raise Refusal("A special trait needs a `modifier`, and no other trait takes one.")
    if kind == "nightmares":
        tx.force_rule(character, edits.set_nightmares, not remove)
    elif like is None and kind != "special":
        raise Refusal("Say what the trait is about with `like`, such as `spiders`.")
    else:
        trait = Trait(kind, "" if like is None else parse_name(like), modifier)
        if remove:
            tx.force_rule(character, traits.remove, trait)
        else:
            tx.force_rule(character, traits.add, trait, () if gm else tx.campaign.hidden_names)


def _place(tx: Transaction, scene: Scene, source: Source, who: Sequence[Character] | None) -> Source:
    """Put a source in a scene. One that is there already keeps whom it reaches, and `who` is added to them."""
    present = named(scene.sources, source.name)
    if source != present:
        only = None if present else who
        source = sources.add_source(
            tx, scene, source.name, source.detail, who=only, hidden=source.hidden, rounds=source.rounds
        )
    if present and who:
        reached = [character for character in tx.campaign.members(scene.id) if source.reaches(character.id)]
        sources.set_reach(tx, scene, source, [*who, *reached])
    return source


def _roll_against(source: Source) -> FearRoll:
    return FearRoll(source.name, source.detail, spell=source.rounds or 0)


def _ask(tx: Transaction, character: Character, check: FearRoll, modifier: int | None, result: Result | None) -> None:
    """Ask for a roll, or make it at once if it is secret or has its result. It takes the place of one still owed."""
    owed = calls.owed_like(character, check)
    if owed:
        check = replace(owed.check, fear=check.fear, spell=check.spell)
    check = replace(check, modifier=check.modifier if modifier is None else modifier, result=result)
    if not tx.secret and not result:
        if owed:
            tx.record(CheckMoved(), character, owed)
            tx.put(replace(character, owed=tuple(other for other in character.owed if other is not owed)))
        tx.require_in_play(character)
        tx.ask_by_rule(character, fear.request, check)
    elif owed:
        calls.roll_owed(tx, character, owed, lambda old: check)
    else:
        calls.roll_new(tx, character, check)


@contextmanager
def _telling_effects(tx: Transaction, scene: Scene | None) -> Iterator[None]:
    """Let a scene's channel learn what the secret rolls in this block do to each character. The dice stay secret."""
    if scene and tx.secret:
        tx.channel = scene.channel or tx.channel
    yield
    for index, fact in enumerate(tx.facts):
        if scene and fact.audience is Audience.ROLLER and events.is_effect(fact.event):
            tx.facts[index] = replace(fact, audience=Audience.EVERYONE)
