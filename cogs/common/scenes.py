"""/turn, /time, /rest, /scene and /pause."""

import asyncio

from discord import app_commands

from cogs.core.request.context import ActionContext, Context
from cogs.core.request.decorators import Cog, command, control
from cogs.core.request.menus import MenuEntry, Place
from cogs.core.request.options import option
from cogs.core.ui.i18n import N_
from data.finishing import finish_action
from rules import limits
from rules.actions import scenes
from rules.model.campaign import CampaignInfo, Scene
from rules.model.transaction import Transaction
from rules.parsing.durations import parse_duration
from rules.refusal import Refusal


class Scenes(Cog):
    scene = app_commands.Group(name="scene", description="End a scene, or resume a paused one.")

    @command("GM: begin the next turn. Any waiting rolls are made first.", gm=True)
    async def turn(self, action: ActionContext) -> None:
        await _next_turn(action, action.scene())

    @control("turn", "Next turn")
    async def next_turn(self, ctx: Context, card: int, scene_id: int, turn_entry: int) -> None:
        async with ctx.transaction(gm=True, card=card) as action:
            scene = action.campaign.scenes.get(scene_id)
            if scene is None or scene.turn_entry != turn_entry or scene.channel != ctx.channel:
                raise Refusal("That card is outdated: its turn is over. Use the newest card, or /turn.")
            await _next_turn(action, scene)

    @command("GM: let game time pass.", gm=True, menus=[MenuEntry(Place.SESSION, "Let time pass", "amount")])
    async def time(
        self,
        action: ActionContext,
        amount: app_commands.Range[str, 1, 100] = option("Such as 10 rounds, 59m, 1h 30m or 3 days."),
    ) -> None:
        rounds, scene = parse_duration(amount), action.scene()
        action.tx.require_running(scene.id)
        await action.confirm_risky_rolls(scenes.with_bench(action.campaign, scene))
        scenes.pass_time(action.tx, scene, rounds)

    @command(
        "GM: end the scene, and let everyone sleep for 8 hours.",
        gm=True,
        menus=[MenuEntry(Place.SESSION, "Rest", "nights who")],
    )
    async def rest(
        self,
        action: ActionContext,
        who: str | None = option(
            "Who rests while the scene goes on: names, with commas between. Leave empty for everyone."
        ),
        nights: app_commands.Range[int, 1, limits.NIGHTS] = option(
            "How many nights they rest. The days between pass too. Leave empty for one night.",
            label=N_("Nights"),
            default=1,
        ),
    ) -> None:
        resting = None if who is None else action.who(who)
        scene = action.nearest_scene if resting else action.scene()
        action.tx.require_running(scene.id)
        await action.settle_owed(resting or scenes.with_bench(action.campaign, scene))
        scenes.rest(action.tx, scene, resting, nights)

    @command("GM: end the scene. Temporary effects end, and a summary shows what remains.", group=scene, gm=True)
    async def end(self, action: ActionContext) -> None:
        scene = action.scene()
        await action.settle_owed(scenes.with_bench(action.campaign, scene))
        scenes.end_scene(action.tx, scene)

    @command(
        "Stop the scene until a GM resumes it. Nobody is told that it was you.",
        menus=[MenuEntry(Place.SHEET, "Pause the scene anonymously")],
        rate_limited=False,
    )
    async def pause(self, ctx: Context) -> None:
        announcing = None
        try:
            async with ctx.transaction() as action:
                action.publish.anonymous = True
                scenes.pause(action.tx)
                # It takes the lock as soon as the pause is saved, so the groups' cards do not wait for Discord.
                announcing = asyncio.create_task(_announce_pause_to_groups(ctx, action.campaign.info))
        finally:
            if announcing:
                await announcing

    @command("GM: resume a paused scene.", group=scene, gm=True)
    async def resume(self, action: ActionContext) -> None:
        scenes.resume(action.tx)

    @control("resume", "Resume")
    async def resume_by_button(self, ctx: Context, card: int, scene_id: int) -> None:
        async with ctx.transaction(gm=True, card=card) as action:
            if action.campaign.pauses.get(scene_id) != card:
                raise Refusal("That card is outdated: its pause is over.")
            scenes.resume(action.tx)


async def _announce_pause_to_groups(ctx: Context, info: CampaignInfo) -> None:
    """Post the pause in the channel of each group that has split off."""
    async with ctx.store.lock(info.id):
        campaign = await ctx.store.load(info)
        for group in [group for group in campaign.groups if group.id in campaign.pauses]:
            tx = Transaction(campaign, ctx.services.dice, group.channel)
            scenes.announce_pause(tx, group)
            _entry, card = await finish_action(ctx.store, tx, ctx.action, at=ctx.now, post=True)
            campaign = tx.campaign
            if card:
                ctx.services.cards.post_later(campaign, card)


async def _next_turn(action: ActionContext, scene: Scene) -> None:
    action.tx.require_running(scene.id)
    await action.confirm_risky_rolls(action.campaign.members(scene.id))
    scenes.next_turn(action.tx, scene)
