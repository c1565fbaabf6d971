"""What can be done in a Symbaroum campaign. Commands, buttons and forms all call these."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec.structs import replace

from rules.actions import scenes, sources
from rules.dice.formula import Formula
from rules.games.symbaroum import despair, dismay, rolls
from rules.games.symbaroum.sheet import Aura, DismayTest, FearTest
from rules.games.symbaroum.tables import Attribute, Level, unnamed_aura
from rules.model.campaign import Campaign, Character, PendingCheck, Scene
from rules.model.events import TurnBegan
from rules.model.ruleset import Source
from rules.model.transaction import PAUSED, Transaction
from rules.parsing.names import find, named, parse_name
from rules.refusal import N_, Refusal

InRange = Collection[Character] | Literal["everyone"]
"""Whom an aura reaches. Only "everyone" takes in those who join the scene later."""


def heal_despair(tx: Transaction, characters: Iterable[Character], amount: Formula, *, permanent: bool) -> None:
    """Take Despair from those who have some of that kind. Any dice are rolled for each character."""
    healed = [c for c in characters if (c.sheet.permanent if permanent else c.sheet.temporary)]
    if not healed:
        raise Refusal(
            N_("There is no permanent Despair to heal.")
            if permanent
            else N_("There is no temporary Despair to heal. For permanent Despair, set `permanent`.")
        )
    for character in healed:
        tx.run_rule(character, despair.heal, amount, permanent=permanent)


def default_tester(campaign: Campaign, active: Character) -> Character:
    """Return whom a player means by an ordinary test: someone with a final action left, before a spare on the bench."""
    owner = campaign.owner_of(active.id)
    owned = campaign.owned_by(owner) if owner and active.scene is None else []
    return next((character for character in owned if character.sheet.final_action), active)


def require_able_to_test(tx: Transaction, character: Character) -> None:
    """Refuse an ordinary test in a pause, or to someone who is lost and has had their final action."""
    if not character.sheet.final_action:
        tx.require_in_play(character)
    elif tx.is_paused(character):
        raise Refusal(PAUSED)


def owed_on(campaign: Campaign, character: Character, attribute: Attribute) -> PendingCheck[FearTest] | None:
    """Return the oldest owed test that a player could mean by a test of this attribute."""
    context = campaign.rule_context(character)
    for owed in character.owed:
        if attribute in ("resolute", rolls.fear_target(character.sheet, context, owed.check).attribute):
            return owed
    return None


def owed_dismay(character: Character) -> PendingCheck[DismayTest] | None:
    """Return the Dismay test that a character owes, if any."""
    return next((owed for owed in character.owed if isinstance(owed.check, DismayTest)), None)


def left_out(campaign: Campaign, scene: Scene, name: str, who: InRange | None) -> list[Character]:
    """Return those whom the aura of this name reaches, and a list of other characters leaves out."""
    present = named(scene.sources, name)
    if present is None or not who or who == "everyone":
        return []
    listed = {character.id for character in who}
    return [character for character in in_range(campaign, scene, present) if character.id not in listed]


def aura_name(level: Level, creature: str | None) -> str:
    """Return the name that an aura goes by in its scene."""
    return parse_name(creature) if creature else unnamed_aura(level)


def apply_aura(
    tx: Transaction,
    scene: Scene,
    level: Level,
    creature: str | None = None,
    *,
    who: InRange | None = None,
    hidden: bool | None = None,
    second: bool = False,
) -> None:
    """Put an aura in a scene, and ask those in range for this turn's test.

    A name that is present changes that aura and keeps whatever is not given, unless this is a `second` of its kind.
    """
    tx.require_running(scene.id)
    name = aura_name(level, creature)
    present = named(scene.sources, name)
    if present and second:
        name, hidden = sources.numbered(name, scene.sources), present.hidden if hidden is None else hidden
    if not scene.sources:
        _begin_turn(tx, scene)
    changing = present and not second
    only = None if changing or who == "everyone" else who
    aura = sources.add_source(tx, scene, name, Aura(level), who=only, hidden=hidden if creature else None)
    if changing and who is not None:
        _set_reach(tx, scene, aura, who, late_arrivals=who == "everyone")
    if aura.hidden or (creature and not second):
        sources.remember(tx, aura)
    _request_tests(tx, in_range(tx.campaign, scene, find_aura(tx.campaign.scenes[scene.id], name)))


def set_range(tx: Transaction, scene: Scene, aura: Source[Aura], who: InRange) -> None:
    """Let an aura reach just these characters, and ask those who are newly in range for this turn's test."""
    late_arrivals = who == "everyone" or aura.only is None
    _request_tests(tx, _set_reach(tx, scene, aura, who, late_arrivals=late_arrivals))


def lift_auras(tx: Transaction, scene: Scene, creature: str | None = None) -> None:
    """End one aura, or all in the scene. Dread dice run on."""
    require_aura(scene)
    sources.end_sources(tx, scene, [find_aura(scene, creature)] if creature else scene.sources)


def find_aura(scene: Scene, creature: str | None) -> Source[Aura]:
    """Return the aura with this name or, without a name, the scene's only one."""
    require_aura(scene)
    if creature is None and len(scene.sources) > 1:
        raise Refusal("There are several auras here, so name the `creature`. /dismay list shows them.")
    return find(scene.sources, creature, N_("There is no aura called “{name}”.")) if creature else scene.sources[0]


def require_aura(scene: Scene) -> None:
    if not scene.sources:
        raise Refusal("There is no aura in this scene. Start one with /dismay apply.")


def _begin_turn(tx: Transaction, scene: Scene) -> None:
    """Begin a new turn for a scene's first aura. A turn that has left no mark on anyone serves as the new one."""
    steps = [(c, dismay.new_turn(c.sheet)) for c in tx.campaign.living(tx.campaign.members(scene.id))]
    if any(step.sheet != character.sheet for character, step in steps):
        scenes.set_turn(tx, scene, scene.turn + 1)
        tx.record(TurnBegan(scene.turn + 1))
        for character, step in steps:
            tx.apply_step(character, step)


def _request_tests(tx: Transaction, characters: Iterable[Character]) -> None:
    for character in map(tx.current, characters):
        owed = owed_dismay(character)
        tx.require_in_play(character)
        tx.ask_by_rule(character, dismay.request_test, owed.check if owed else None)


def in_range(campaign: Campaign, scene: Scene, aura: Source[Aura]) -> list[Character]:
    return [character for character in campaign.living(campaign.members(scene.id)) if aura.reaches(character.id)]


def _set_reach(
    tx: Transaction, scene: Scene, aura: Source[Aura], who: InRange, *, late_arrivals: bool
) -> list[Character]:
    """Set whom an aura reaches now, and whether it reaches late arrivals. Return those newly in range."""
    members = tx.campaign.members(scene.id)
    within = frozenset(character.id for character in members if aura.reaches(character.id))
    if late_arrivals and who:
        aura = replace(aura, only=None, spared=frozenset(character.id for character in members) - within)
    else:
        aura = replace(aura, only=within, spared=frozenset())
    return sources.set_reach(tx, scene, aura, members if who == "everyone" else who)
