"""Where characters are: with the party, in a group that has split off, or on the bench."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from rules import limits, scenes, sources
from rules.campaign import PARTY, Campaign, Character, Gone, Scene
from rules.events import Moved, SceneMoved
from rules.names import listed
from rules.refusal import Refusal
from rules.table import Table


def room_in(campaign: Campaign, scene: int) -> int:
    return limits.CHARACTERS_IN_A_SCENE - len(campaign.members(scene))


def move_party(table: Table, parent: int | None) -> Scene:
    """Bring the party's scene to the table's channel."""
    table.put(replace(table.campaign.scenes[PARTY], channel=table.channel, parent=parent))
    table.note(SceneMoved())
    return table.campaign.scenes[PARTY]


def bench(table: Table, characters: Sequence[Character]) -> None:
    leaving = _those_not_in(None, characters, "on the bench")
    for character in leaving:
        table.note(Moved(benched=True), character)
    scenes.leave_scene(table, leaving)


def join(table: Table, scene: Scene, characters: Sequence[Character]) -> None:
    """Move characters into a scene, from the bench or from another scene."""
    arriving = _those_not_in(scene.id, characters, "in this scene")
    if len(arriving) > room_in(table.campaign, scene.id):
        raise Refusal("A scene holds {} characters at most. Make room with /party bench.", limits.CHARACTERS_IN_A_SCENE)
    for character in arriving:
        table.require_running(character.scene)
        table.put(replace(table.now(character), scene=scene.id))
        table.note(Moved(benched=False, party=scene.id == PARTY), character)
    sources.notice(table, arriving)


def split(table: Table, characters: Sequence[Character], parent: int | None) -> None:
    """Give these characters a scene of their own in the table's channel."""
    scene = table.campaign.scene_in(table.channel)
    if scene is None:
        scene = Scene(id=table.new_id(), channel=table.channel, parent=parent, beat=table.number)
        table.put(scene)
    elif scene.id == PARTY:
        raise Refusal("The party's scene is in this channel. Open a thread for the group, and use /party split there.")
    join(table, scene, characters)


def close_empty_groups(table: Table) -> None:
    """End an action: a scene with nobody in it would still take its channel's turns, auras and pauses."""
    groups = [scene for scene in table.campaign.scenes.values() if scene.id != PARTY]
    if empty := [group for group in groups if not table.campaign.members(group.id)]:
        rejoin(table, empty)


def rejoin(table: Table, groups: Collection[Scene]) -> None:
    """Close these groups' scenes. Whoever finds no room with the party goes to the bench."""
    for group in groups:
        with table.happening_in(group.channel):
            sources.end_sources(table, group, group.sources)
        members = table.campaign.members(group.id)
        room = room_in(table.campaign, PARTY)
        if members[:room]:
            join(table, table.campaign.scenes[PARTY], members[:room])
        if members[room:]:
            bench(table, members[room:])
        table.put(Gone(id=group.id))
        table.end_pause(group.id)


def groups_under(campaign: Campaign, channel: int) -> list[Scene]:
    """The split-off scenes in a channel and in its threads."""
    return [s for s in campaign.scenes.values() if s.id != PARTY and channel in (s.channel, s.parent)]


def _those_not_in(scene: int | None, characters: Sequence[Character], place: str) -> list[Character]:
    if others := [character for character in characters if character.scene != scene]:
        return others
    raise Refusal("Already {}: {}.", place, listed(character.name for character in characters[:25]))
