"""Where characters are: with the party, in a group that has split off, or on the bench."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules import limits
from rules.actions import calls, scenes, sources
from rules.model.campaign import PARTY, Campaign, Character, Scene, Tombstone
from rules.model.events import AwayChanged, Moved, SceneMoved
from rules.model.transaction import Transaction
from rules.refusal import N_, Refusal


def room_in(campaign: Campaign, scene: int) -> int:
    return limits.CHARACTERS_IN_A_SCENE - len(campaign.members(scene))


def move_party(tx: Transaction, parent: int | None) -> Scene:
    """Bring the party's scene to the transaction's channel."""
    tx.put(replace(tx.campaign.scenes[PARTY], channel=tx.channel, parent=parent))
    tx.record(SceneMoved())
    return tx.campaign.scenes[PARTY]


def bench(tx: Transaction, characters: Sequence[Character]) -> None:
    leaving = _those_not_in(None, characters, N_("Already on the bench: {names}."))
    for character in leaving:
        tx.record(Moved(benched=True), character)
    scenes.leave_scene(tx, leaving)


def set_away(tx: Transaction, characters: Sequence[Character], *, away: bool) -> None:
    """Take characters out of calls and sources, or bring them back. What they owe stays owed."""
    changing = [character for character in map(tx.current, characters) if character.away != away]
    for character in changing:
        tx.put(replace(character, away=away))
    for character in tx.campaign.living(changing) or changing:
        tx.record(AwayChanged(away, owing=bool(character.owed)), character)
    sources.refresh(tx, changing)


def release_away(tx: Transaction) -> None:
    """Take out of the sources' reach those who are away, and whose last owed check this action settled."""
    if tx.undoes is not None:
        return
    for entity in list(tx.changed.values()):
        before = tx.before.characters.get(entity.id)
        if isinstance(entity, Character) and entity.away and not entity.owed and before and before.owed:
            sources.refresh(tx, [entity])


def join(tx: Transaction, scene: Scene, characters: Sequence[Character]) -> None:
    """Move characters into a scene, from the bench or from another scene."""
    arriving = _those_not_in(scene.id, characters, N_("Already in this scene: {names}."))
    if len(arriving) > room_in(tx.campaign, scene.id):
        raise Refusal(
            "A scene holds {limit} characters at most. Make room with /party bench.", limit=limits.CHARACTERS_IN_A_SCENE
        )
    for character in arriving:
        tx.require_running(character.scene)
        calls.bring_into_view(tx, character)
        current = tx.current(character)
        tx.put(replace(current, scene=scene.id, sheet=tx.ruleset.on_joining_scene(current.sheet)))
        tx.record(Moved(benched=False, party=scene.id == PARTY), character)
    sources.refresh(tx, arriving)


def split(tx: Transaction, characters: Sequence[Character], parent: int | None) -> None:
    """Give these characters a scene of their own in the transaction's channel."""
    scene = tx.campaign.scene_in(tx.channel)
    if scene is None:
        scene = Scene(id=tx.new_id(), channel=tx.channel, parent=parent, turn_entry=tx.number, first_entry=tx.number)
        tx.put(scene)
    elif scene.id == PARTY:
        raise Refusal("The party's scene is in this channel. Open a thread for the group, and use /party split there.")
    join(tx, scene, characters)


def close_empty_groups(tx: Transaction) -> None:
    """Close the groups that have nobody left, which would still take their channels' turns, auras and pauses."""
    rejoin(tx, [group for group in tx.campaign.groups if not tx.campaign.members(group.id)])


def rejoin(tx: Transaction, groups: Collection[Scene]) -> None:
    """Close these groups' scenes. Whoever finds no room with the party goes to the bench."""
    for group in groups:
        with tx.in_channel(group.channel):
            sources.end_sources(tx, group, group.sources)
        members = tx.campaign.members(group.id)
        room = room_in(tx.campaign, PARTY)
        if members[:room]:
            join(tx, tx.campaign.scenes[PARTY], members[:room])
        if members[room:]:
            bench(tx, members[room:])
        tx.put(Tombstone(id=group.id))
        tx.update_campaign(pauses={scene: entry for scene, entry in tx.campaign.pauses.items() if scene != group.id})


def groups_under(campaign: Campaign, channel: int) -> list[Scene]:
    """Return the split-off scenes in a channel and in its threads."""
    return [group for group in campaign.groups if channel in (group.channel, group.parent)]


def _those_not_in(scene: int | None, characters: Sequence[Character], problem: str) -> list[Character]:
    if others := [character for character in characters if character.scene != scene]:
        return others
    raise Refusal(problem, names=[character.name for character in characters[:25]])
