"""Every picture in the manual, from the demo's simulated Discord."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.demo.server import demo_server
from tests.support.browser import photograph
from tests.support.dice import Scripted
from tests.support.world import open_world
from tests.tools.manual.evening import PAGE, play_evening

PHONE = 390


async def take_pictures(folder):
    folder.mkdir(exist_ok=True)
    await _evening(folder)
    await _symbaroum(folder)
    for path in folder.glob("*.png"):
        Image.open(path).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def _evening(folder):
    """The steps of the first evening that its page shows."""
    page = PAGE.read_text("utf-8")
    with TemporaryDirectory() as scratch:
        async with open_world(Path(scratch) / "evening.sqlite3") as world:
            async for step, shown in play_evening(world):
                name = f"evening-{step}.png"
                if name in page:
                    viewer = shown.user.member
                    await photograph(world.env, world.channel, viewer, folder / name, message=shown.id, width=PHONE)


async def _symbaroum(folder):
    async with demo_server("symbaroum", Scripted(14, 2, 5, 4, 2, 5, 3)) as demo:
        gm, channel, (bartolom, _, orlan) = demo.gm, demo.channel, demo.players
        forecast = await gm.slash(channel, "dismay forecast", level=3)
        (folder / "forecast.png").write_bytes(await forecast.response.attachments[0].read())

        await gm.slash(channel, "symbaroum despair", amount="3", who="Orlan")
        await gm.slash(channel, "frighten", threat="Blight Beast")
        card = channel.history()[-1]
        await orlan.click(card, label="Roll")
        await bartolom.click(card, label="Roll")
        await photograph(demo.env, channel, gm, folder / "aura.png", message=card, width=PHONE)
