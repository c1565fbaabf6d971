"""What moves time in a scene: a turn, a jump, a rest and its end. And what stops it: a pause."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import calls, sources
from rules.campaign import PARTY, Character, Scene
from rules.events import Paused, Rested, Resumed, SceneEnded, TimePassed, TurnBegan
from rules.refusal import Refusal
from rules.table import Table


def next_turn(table: Table, scene: Scene) -> None:
    members = _close_turn(table, scene, table.campaign.members(scene.id))
    _set_turn(table, scene, scene.turn + 1)
    table.note(TurnBegan(scene.turn + 1))
    for character in members:
        table.apply(character, table.ruleset.turn)
    sources.age(table, scene, 1)


def pass_time(table: Table, scene: Scene, rounds: int) -> None:
    members = _close_turn(table, scene, _with_bench(table, scene))
    _set_turn(table, scene, scene.turn)
    table.note(TimePassed(rounds))
    for character in members:
        table.apply(character, table.ruleset.pass_time, rounds)
    sources.age(table, scene, rounds)


def end_scene(table: Table, scene: Scene) -> None:
    members = table.campaign.members(scene.id)
    _settle(table, members)
    table.note(SceneEnded())
    sources.end_sources(table, scene, scene.sources)
    _set_turn(table, scene, 1)
    for character in members:
        table.apply(character, table.ruleset.end_scene)


def leave_scene(table: Table, characters: Sequence[Character]) -> None:
    """End the scene for these characters alone. They are left on the bench."""
    _settle(table, characters)
    for character in characters:
        if character.scene is not None:
            table.put(replace(table.now(character), scene=None))
    sources.notice(table, characters)
    for character in characters:
        table.apply(character, table.ruleset.end_scene)


def rest(table: Table, scene: Scene, who: Sequence[Character] | None = None) -> None:
    """End the scene and sleep. With `who`, only they do, and the scene runs on for the others."""
    resting = _with_bench(table, scene) if who is None else who
    for scene_id in {scene.id, *(character.scene for character in resting)}:
        table.require_running(scene_id)
    table.note(Rested())
    if who is None:
        end_scene(table, scene)
        leave_scene(table, table.campaign.living(character for character in resting if character.scene is None))
    else:
        leave_scene(table, who)
    calls.roll_first(table, resting, lambda owed: True, closing=True)
    for character in table.campaign.living(map(table.now, resting)):
        table.apply(character, table.ruleset.rest)
    for character in who or ():
        table.put(replace(table.now(character), scene=character.scene))
    sources.notice(table, who or ())


def pause(table: Table, scene: Scene) -> None:
    if scene.id in table.campaign.pauses:
        raise Refusal("The scene is already paused. Nobody is told that you asked.")
    table.undoable = False
    table.channel = scene.channel or table.channel  # where it was asked from could tell who asked
    table.set_rights(pauses={**table.campaign.pauses, scene.id: table.number})
    table.note(Paused())


def resume(table: Table, scene_id: int) -> None:
    if scene_id not in table.campaign.pauses:
        raise Refusal("This scene is not paused.")
    table.undoable = False
    table.channel = table.campaign.scenes[scene_id].channel or table.channel
    table.end_pause(scene_id)
    table.note(Resumed())


def _with_bench(table: Table, scene: Scene) -> list[Character]:
    """Time in the party's scene passes on the bench too."""
    return table.campaign.members(scene.id) + (table.campaign.members(None) if scene.id == PARTY else [])


def _close_turn(table: Table, scene: Scene, members: list[Character]) -> list[Character]:
    """Roll all that is owed, so that an absent player blocks nothing. Returns who is still in play."""
    table.require_running(scene.id)
    calls.roll_first(table, members, lambda owed: True, closing=True)
    return table.campaign.living(map(table.now, members))


def _settle(table: Table, characters: Sequence[Character]) -> None:
    for character in characters:
        calls.drop(table, character, lambda owed: not owed.test.lasting)
    calls.roll_first(table, characters, lambda owed: bool(owed.test.lasting), closing=True)


def _set_turn(table: Table, scene: Scene, turn: int) -> None:
    table.put(replace(table.campaign.scenes[scene.id], turn=turn, beat=table.number))
