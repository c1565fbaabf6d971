"""What moves time, and what stops it."""

from discord import app_commands

from cogs.kit.commands import Cog, command, control
from cogs.kit.visit import Visit
from rules import scenes
from rules.durations import parse_duration
from rules.refusal import Refusal


class Scenes(Cog):
    scene = app_commands.Group(name="scene", description="End a scene, or resume a paused one.")

    @command("GM: begin the next turn. Tests that are still owed are rolled first.")
    async def turn(self, visit: Visit) -> None:
        async with visit.act(gm=True) as act:
            scenes.next_turn(act.table, act.scene())

    @control("turn", "Next turn")
    async def next_turn(self, visit: Visit, card: int, scene_id: int, beat: int) -> None:
        async with visit.act(gm=True, card=card) as act:
            scene = act.campaign.scenes.get(scene_id)
            if scene is None or scene.beat != beat or scene.channel != visit.channel:
                raise Refusal("That card is outdated: its turn is over. Use the newest card, or /turn.")
            scenes.next_turn(act.table, scene)

    @command("GM: let game time pass.", options={"amount": "Such as 10 rounds, 59m, 1h 30m or 3 days."})
    async def time(self, visit: Visit, amount: app_commands.Range[str, 1, 100]) -> None:
        async with visit.act(gm=True) as act:
            rounds = parse_duration(amount)
            scenes.pass_time(act.table, act.scene(), rounds)

    @command(
        "GM: end the scene, and let everyone sleep for 8 hours.",
        options={"who": "Only these rest, and the scene runs on for the others. Commas between names."},
    )
    async def rest(self, visit: Visit, who: str | None = None) -> None:
        async with visit.act(gm=True) as act:
            resting = None if who is None else act.who(who)
            scenes.rest(act.table, act.nearest_scene if resting else act.scene(), resting)

    @command("GM: end the scene. What is temporary clears, and a recap says what lasts.", group=scene)
    async def end(self, visit: Visit) -> None:
        async with visit.act(gm=True) as act:
            scenes.end_scene(act.table, act.scene())

    @command("Stop the scene until a GM resumes it. Nobody is told that it was you.")
    async def pause(self, visit: Visit) -> None:
        async with visit.act() as act:
            act.anonymous = True
            # Not `act.scene()`: only a GM's action would move the party, and that would give them away.
            scenes.pause(act.table, act.nearest_scene)

    @command("GM: resume a paused scene.", group=scene)
    async def resume(self, visit: Visit) -> None:
        async with visit.act(gm=True) as act:
            scenes.resume(act.table, act.nearest_scene.id)

    @control("resume", "Resume")
    async def resume_by_button(self, visit: Visit, card: int, scene_id: int) -> None:
        async with visit.act(gm=True, card=card) as act:
            if act.campaign.pauses.get(scene_id) != card:
                raise Refusal("That card is outdated: its pause is over.")
            scenes.resume(act.table, scene_id)
