"""Discord's division of servers into shards."""

from msgspec import Struct


def shard_of(guild: int, count: int) -> int:
    return (guild >> 22) % count


class Shards(Struct, frozen=True):
    """The shards that one process runs, out of `count` in all."""

    count: int
    ids: tuple[int, ...]

    def includes(self, guild: int) -> bool:
        return shard_of(guild, self.count) in self.ids
