"""What moves time in a scene: a turn, a jump, a rest and its end. And what stops it: a pause."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.actions import calls, sources
from rules.model.campaign import PARTY, Character, Scene
from rules.model.events import Paused, Rested, Resumed, SceneEnded, TimePassed, TurnBegan
from rules.model.transaction import Transaction
from rules.refusal import Refusal


def next_turn(tx: Transaction, scene: Scene) -> None:
    members = _close_turn(tx, scene, tx.campaign.members(scene.id))
    _set_turn(tx, scene, scene.turn + 1)
    tx.record(TurnBegan(scene.turn + 1))
    for character in members:
        tx.force_rule(character, tx.ruleset.turn)
    sources.age(tx, scene, 1)


def pass_time(tx: Transaction, scene: Scene, rounds: int) -> None:
    members = _close_turn(tx, scene, _with_bench(tx, scene))
    _set_turn(tx, scene, scene.turn)
    tx.record(TimePassed(rounds))
    for character in members:
        tx.force_rule(character, tx.ruleset.pass_time, rounds)
    sources.age(tx, scene, rounds)


def end_scene(tx: Transaction, scene: Scene) -> None:
    members = tx.campaign.members(scene.id)
    _settle(tx, members)
    tx.record(SceneEnded())
    sources.end_sources(tx, scene, scene.sources)
    _set_turn(tx, scene, 1)
    for character in members:
        tx.force_rule(character, tx.ruleset.end_scene)


def leave_scene(tx: Transaction, characters: Sequence[Character]) -> None:
    """End the scene for these characters alone. They are left on the bench."""
    _settle(tx, characters)
    for character in characters:
        if character.scene is not None:
            tx.put(replace(tx.current(character), scene=None))
    sources.refresh(tx, characters)
    for character in characters:
        tx.force_rule(character, tx.ruleset.end_scene)


def rest(tx: Transaction, scene: Scene, who: Sequence[Character] | None = None) -> None:
    """End the scene and sleep. With `who`, only they do, and the scene runs on for the others."""
    resting = _with_bench(tx, scene) if who is None else who
    for scene_id in {scene.id, *(character.scene for character in resting)}:
        tx.require_running(scene_id)
    tx.record(Rested())
    if who is None:
        end_scene(tx, scene)
        leave_scene(tx, tx.campaign.living(character for character in resting if character.scene is None))
    else:
        leave_scene(tx, who)
    calls.roll_first(tx, resting, lambda owed: True, closing=True)
    for character in tx.campaign.living(map(tx.current, resting)):
        tx.force_rule(character, tx.ruleset.rest)
    for character in who or ():
        tx.put(replace(tx.current(character), scene=character.scene))
    sources.refresh(tx, who or ())


def pause(tx: Transaction, scene: Scene) -> None:
    if scene.id in tx.campaign.pauses:
        raise Refusal("The scene is already paused. Nobody is told that you asked.")
    tx.undoable = False
    tx.channel = scene.channel or tx.channel  # where it was asked from could tell who asked
    tx.update_campaign(pauses={**tx.campaign.pauses, scene.id: tx.number})
    tx.record(Paused())


def resume(tx: Transaction, scene_id: int) -> None:
    if scene_id not in tx.campaign.pauses:
        raise Refusal("This scene is not paused.")
    tx.undoable = False
    tx.channel = tx.campaign.scenes[scene_id].channel or tx.channel
    tx.end_pause(scene_id)
    tx.record(Resumed())


def _with_bench(tx: Transaction, scene: Scene) -> list[Character]:
    """Time in the party's scene passes on the bench too."""
    return tx.campaign.members(scene.id) + (tx.campaign.members(None) if scene.id == PARTY else [])


def _close_turn(tx: Transaction, scene: Scene, members: list[Character]) -> list[Character]:
    """Roll all that is owed, so that an absent player blocks nothing. Returns who is still in play."""
    tx.require_running(scene.id)
    calls.roll_first(tx, members, lambda owed: True, closing=True)
    return tx.campaign.living(map(tx.current, members))


def _settle(tx: Transaction, characters: Sequence[Character]) -> None:
    for character in characters:
        calls.drop(tx, character, lambda owed: not owed.check.lasting)
    calls.roll_first(tx, characters, lambda owed: bool(owed.check.lasting), closing=True)


def _set_turn(tx: Transaction, scene: Scene, turn: int) -> None:
    tx.put(replace(tx.campaign.scenes[scene.id], turn=turn, turn_entry=tx.number))
