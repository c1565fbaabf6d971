"""Time in a scene: turns, jumps, rests, its end, and pauses."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rules.actions import calls, notes, sources
from rules.dice.base import Dice
from rules.model.campaign import PARTY, Campaign, Character, Scene
from rules.model.events import Paused, Rested, Resumed, SceneEnded, TimePassed, TurnBegan
from rules.model.ruleset import RuleContext, Step
from rules.model.transaction import Transaction
from rules.refusal import Refusal


def next_turn(tx: Transaction, scene: Scene) -> None:
    members = _close_turn(tx, scene, tx.campaign.members(scene.id))
    set_turn(tx, scene, scene.turn + 1)
    tx.record(TurnBegan(scene.turn + 1))
    for character in members:
        tx.ask_by_rule(character, tx.ruleset.turn)
    sources.age(tx, scene, 1)


def pass_time(tx: Transaction, scene: Scene, rounds: int) -> None:
    members = _close_turn(tx, scene, with_bench(tx.campaign, scene))
    tx.record(TimePassed(rounds))
    quiet: list[int] = []

    def unless_quiet(sheet: Any, context: RuleContext, dice: Dice, character: int) -> Step:
        step = tx.ruleset.pass_time(sheet, context, dice, rounds)
        if step.sheet == sheet or step != Step(tx.ruleset.move_clock(sheet, rounds)):
            return step
        if tx.ruleset.move_clock(step.sheet, -rounds) != sheet:  # the clock came round, and cannot just be put back
            return step
        quiet.append(character)
        return Step(sheet)

    for character in members:
        tx.force_rule(character, unless_quiet, character.id)
    if len(tx.facts) > 1 or tx.changed or scene.sources:  # otherwise nothing happened, and no undo is blocked
        set_turn(tx, scene, scene.turn)
    tx.move_clocks(quiet, rounds)
    sources.age(tx, scene, rounds)


def end_scene(tx: Transaction, scene: Scene) -> None:
    """End a scene, and the party's for the bench too. The caller has first rolled or excused what was owed."""
    tx.record(SceneEnded())
    sources.end_sources(tx, scene, tx.campaign.scenes[scene.id].sources)
    tx.put(replace(tx.campaign.scenes[scene.id], turn=1, turn_entry=tx.number, first_entry=tx.number))
    for character in with_bench(tx.campaign, scene):
        step = tx.ruleset.end_scene(character.sheet, tx.campaign.rule_context(character), tx.dice)
        if character.scene is not None or step.sheet != character.sheet:
            tx.apply_step(character, step)
    notes.end_scene(tx, with_bench(tx.campaign, scene))


def leave_scene(tx: Transaction, characters: Sequence[Character]) -> None:
    """End the scene for these characters alone. They are left on the bench."""
    for character in characters:
        if character.scene is not None:
            tx.put(replace(tx.current(character), scene=None))
    sources.refresh(tx, characters)
    for character in characters:
        tx.force_rule(character, tx.ruleset.end_scene)
    notes.end_scene(tx, characters)


def rest(tx: Transaction, scene: Scene, who: Sequence[Character] | None = None, nights: int = 1) -> None:
    """End the scene and sleep. With `who`, only they do, and the scene runs on for the others."""
    resting = with_bench(tx.campaign, scene) if who is None else [tx.current(character) for character in who]
    for scene_id in {scene.id, *(character.scene for character in resting)}:
        tx.require_running(scene_id)
    tx.record(Rested(nights))
    if who is None:
        end_scene(tx, scene)
    else:
        leave_scene(tx, resting)
    for character in tx.campaign.living(map(tx.current, resting)):
        tx.force_rule(character, tx.ruleset.rest, nights)
    if who is not None:
        for character in resting:
            tx.put(replace(tx.current(character), scene=character.scene))
        sources.refresh(tx, resting)


def pause(tx: Transaction) -> None:
    """Stop every scene, with the card in the party's. Stopping just one, or posting there, could tell who asked."""
    campaign = tx.campaign
    if campaign.scenes.keys() <= campaign.pauses.keys():
        raise Refusal("Play is already paused. A GM resumes it with /scene resume.")
    tx.undoable = False
    tx.channel = campaign.scenes[PARTY].channel or tx.channel
    tx.update_campaign(pauses=dict.fromkeys(campaign.scenes, tx.number))
    tx.record(Paused())


def announce_pause(tx: Transaction, group: Scene) -> None:
    """Give a paused group a card of its own, in the transaction's channel."""
    tx.undoable = False
    tx.update_campaign(pauses={**tx.campaign.pauses, group.id: tx.number})
    tx.record(Paused())


def resume(tx: Transaction) -> None:
    if not tx.campaign.pauses:
        raise Refusal("Play is not paused, so there is nothing to resume.")
    tx.undoable = False
    tx.channel = tx.campaign.nearest_scene(tx.channel).channel or tx.channel
    tx.update_campaign(pauses={})
    tx.record(Resumed())


def with_bench(campaign: Campaign, scene: Scene) -> list[Character]:
    """Return those for whom time passes in a scene. For the party's, that is the bench too."""
    return campaign.members(scene.id) + (campaign.members(None) if scene.id == PARTY else [])


def _close_turn(tx: Transaction, scene: Scene, members: list[Character]) -> list[Character]:
    """Roll all that is owed, so that an absent player blocks nothing. Returns who is still in play."""
    tx.require_running(scene.id)
    calls.roll_first(tx, members, closing=True)
    return tx.campaign.living(map(tx.current, members))


def set_turn(tx: Transaction, scene: Scene, turn: int) -> None:
    tx.put(replace(tx.campaign.scenes[scene.id], turn=turn, turn_entry=tx.number))
