"""The commands and controls that every game has."""

from tests.tools.bench.scripts import SCRIPTS


async def looking(stage):
    player = stage.player
    await stage.presses(player, await stage.does(player, "sheet"), "sheet")
    for path in ("party show", "character list", "campaign list", "campaign settings", "odds", "help"):
        await stage.does(player, path)
    await stage.does(player, "help", topic="undo", called="a topic")
    await stage.does(player, "roll", dice="2d6+1")
    await stage.does(player, f"{stage.game} check", called="nothing owed")


async def reading(stage):
    await stage.presses(stage.gm, await stage.does(stage.gm, "log", called="GM"), "log")
    await stage.does(stage.player, "log", called="player")
    await stage.does(stage.gm, "log", character=stage.hero, called="a character")
    await stage.does(stage.gm, "sheet", character=stage.hero)


async def answering(stage):
    game = SCRIPTS[stage.game]
    card = await game.alarm(stage)
    await stage.does(stage.player, "odds", called="an owed test")
    await stage.presses(stage.player, card, "roll")
    await stage.fills(stage.other, await stage.presses(stage.other, card, "dice"), game.FACES)
    await stage.does(stage.gm, f"{stage.game} check", character=stage.names[2], called="an owed test")
    await stage.presses(stage.gm, card, "rest")
    await stage.does(stage.gm, "undo")


async def managing(stage):
    gm, game = stage.gm, SCRIPTS[stage.game]
    panel = await stage.presses(gm, await game.alarm(stage), "manage")
    await stage.picks(gm, panel, "excuse", stage.hero)
    await stage.does(gm, "call excuse", who=stage.ally)
    await stage.does(gm, "call repost")
    await stage.presses(gm, panel, "repost")
    await stage.presses(gm, panel, "cancel")
    await stage.does(gm, "undo", entry=stage.latest_entry, called="an entry")
    await stage.does(gm, "call cancel")


async def _after_a_call(stage):
    await stage.presses(stage.gm, await SCRIPTS[stage.game].alarm(stage), "rest")


async def moving_on(stage):
    await _after_a_call(stage)
    await stage.does(stage.gm, "turn")
    await stage.does(stage.gm, "time", amount="10m")
    await stage.does(stage.gm, "scene end")


async def resting(stage):
    await _after_a_call(stage)
    await stage.does(stage.gm, "rest")


async def pausing(stage):
    await stage.does(stage.player, "pause")
    await stage.presses(stage.gm, stage.newest_with("resume"), "resume")
    await stage.does(stage.player, "pause")
    await stage.does(stage.gm, "scene resume")


async def splitting(stage):
    await stage.does(stage.gm, "party bench", who=stage.ally)
    await stage.does(stage.gm, "party unbench", who=stage.ally)
    await stage.does(stage.aside, "party split", who=f"{stage.hero}, {stage.ally}")
    await stage.does(stage.aside, "party rejoin")


async def casting(stage):
    player, last = stage.player, stage.names[-1]
    await stage.presses(stage.gm, await stage.does(stage.gm, "character delete", character=last), "no")
    question = await stage.does(stage.gm, "character delete", character=last)
    await stage.presses(stage.gm, question, "yes", called="yes, to /character delete")
    await stage.does(player, f"{stage.game} create", name="Newcomer", **SCRIPTS[stage.game].stats(stage.random))
    await stage.does(player, "character rename", character="Newcomer", name="Latecomer")


async def handing_over(stage):
    await stage.does(stage.other, "character give", character=stage.ally, player=stage.player.member)
    await stage.does(stage.player, "character use", character=stage.ally)
    await stage.does(stage.player, "character use", character=stage.hero)
    await stage.does(stage.player, "character give", character=stage.ally, player=stage.other.member)


async def administering(stage):
    gm = stage.gm
    await stage.does(gm, "campaign settings", setting="table-dice", value="gms", called="a change")
    for action, name in (("add", "Yndaros"), ("remove", "Davokar")):
        await stage.does(gm, "campaign rename", name=name)
        await stage.does(gm, "campaign gm", action=action, person=stage.other.member, name=name)
    await stage.does(stage.elsewhere, "campaign use", name="Davokar")
    await stage.does(stage.elsewhere, "campaign release")


async def _delete_elsewhere(stage, called):
    question = await stage.does(stage.elsewhere, "campaign delete", name="Second")
    await stage.presses(stage.elsewhere, question, "yes", called=f"yes, to /campaign delete of {called}")


async def founding(stage):
    await stage.does(stage.elsewhere, "campaign create", name="Second", ruleset=stage.game)
    await _delete_elsewhere(stage, "an empty one")


async def transferring(stage):
    formats = ("json", "csv", "markdown")
    whole, party, _ = [await stage.exports(stage.gm, "campaign export", format=f, called=f) for f in formats]
    await stage.does(stage.elsewhere, "campaign import", file=whole, name="Second")
    await _delete_elsewhere(stage, "an imported one")
    await stage.does(stage.elsewhere, "campaign create", name="Second", ruleset=stage.game)
    await stage.does(stage.elsewhere, "character import", file=party)
    await _delete_elsewhere(stage, "an imported one")
    await stage.exports(stage.player, "privacy export")


async def pinning(stage):
    await stage.does(stage.gm, "party pin")


async def leaving(stage):
    leaver = next(stage.leavers)
    await stage.presses(leaver, await stage.does(leaver, "privacy delete"), "yes", called="yes, to /privacy delete")


EVERYDAY = (
    *(looking, reading, answering, managing, moving_on, resting),
    *(pausing, splitting, casting, handing_over, administering, founding),
)
OCCASIONAL = (transferring,)
LAST = (leaving, pinning)
"""Undo does not reach these, and a board's edits would be charged to whatever came next."""
