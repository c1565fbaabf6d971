"""Unbound characters with large sheets, put straight into a campaign."""

from msgspec.structs import replace

from rules.games.unbound.sheet import Sheet, Stats, Trauma
from rules.model.campaign import Character, Ownership
from rules.model.events import TimePassed
from rules.model.transaction import Transaction


def large_sheet(traumas=50, notes=900):
    chronic = (Trauma(f"Trauma {n}", "chronic", f"{n} ".ljust(notes, "x"), worsens=7) for n in range(traumas))
    return Sheet(Stats(12, 12), traumas=tuple(chronic))


async def add_characters(world, count, sheet, owner=None, unseen=()):
    """Put "Extra 1", "Extra 2" and so on on the bench. `unseen` are those numbers that the players have not met."""
    tx = Transaction(await world.campaign(), world.dice, world.channel.id)
    owners = dict(tx.campaign.owners)
    for number in range(1, count + 1):
        owners[tx.new_id()] = Ownership((owner or world.gm).id)
        tx.put(Character(id=tx.new_id(), name=f"Extra {number}", sheet=sheet, unseen=number in unseen))
    tx.update_campaign(owners=owners)
    tx.record(TimePassed(1))
    await world.store.save(tx, replace(tx.entry("/character import"), undoable=False))


async def stored_bytes(world):
    """The text in the journal."""
    sql = "SELECT total(length(facts || images || coalesce(clocks, ''))) FROM journal"
    return (await world.store.database.read(sql))[0][0]
