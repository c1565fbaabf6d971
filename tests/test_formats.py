"""What users hold from a release: stored rows, exports, registered commands and posted buttons."""

import inspect
import json

import pytest
from syrupy.extensions.json import JSONSnapshotExtension

from bot.games import GAMES
from tests.fixtures import FIXTURES
from tests.support.formats import schema_of

RULESETS = {cog.game.ruleset.key: cog.game.ruleset for cog in GAMES}
RELEASED = json.loads((FIXTURES / "schema-1.json").read_bytes())


@pytest.fixture
def pinned(snapshot):
    return snapshot.use_extension(JSONSnapshotExtension)


def breaks(old, new, place=""):
    """Yield each place where data of the old schema would not read under the new one."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (f"{place}.{key} is gone" for key in old.keys() - new.keys())
        yield from (f"{place}.{key} needs a default" for key in new.keys() - old.keys() if place and "=" not in key)
        for key in old.keys() & new.keys():
            yield from breaks(old[key], new[key], f"{place}.{key}")
    else:
        was, now = (side if isinstance(side, list) else [side] for side in (old, new))
        for member in was:
            fields = [other for other in now if isinstance(other, dict) and isinstance(member, dict)]
            if member not in now and all(any(breaks(member, other, place)) for other in fields):
                yield f"{place} no longer takes {member}"


@pytest.mark.parametrize("key", RELEASED)
def test_the_schema_still_takes_all_that_format_1_stored(key):
    unread = {"used", "missing", "unused"}  # two counts that nothing ever showed, and a field that gained a default
    dice = {name: kind for name, kind in RELEASED[key]["RolledAtTable"].items() if name not in unread}
    released = RELEASED[key] | {"RolledAtTable": dice}
    assert list(breaks(released, schema_of(RULESETS[key]))) == []


def test_a_renamed_tag_a_new_required_field_and_a_tighter_bound_each_count_as_a_break():
    old = {"Hit": {"amount": "int le=9"}, "Miss": {}}
    assert len(list(breaks(old, {"Hit": {"amount": "int le=5", "by": "str"}, "Missed": {}}))) == 3


@pytest.mark.parametrize("key", RULESETS)
def test_schema(key, pinned):
    assert schema_of(RULESETS[key]) == pinned


async def test_commands(world, pinned):
    for command in world.bot.tree.get_commands():
        assert command.to_dict(world.bot.tree) == pinned(name=command.name)


async def test_control_ids(world, pinned):
    """An id is its name, the campaign, and then these numbers."""
    for name, control in world.bot.dispatcher.controls.items():
        assert list(inspect.signature(control.run).parameters)[1:] == pinned(name=name)
