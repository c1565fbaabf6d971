"""Every picture in the manual, from the demo's simulated server."""

from bot.demo.server import demo_server
from tests.support.browser import photograph
from tests.support.dice import Scripted


async def take_pictures(folder):
    folder.mkdir(exist_ok=True)
    async with demo_server("symbaroum", Scripted(14, 2, 5, 4, 2, 5, 3)) as demo:
        gm, channel, (bartolom, _, orlan) = demo.gm, demo.channel, demo.players
        forecast = await gm.slash(channel, "dismay forecast", level=3)
        (folder / "forecast.png").write_bytes(await forecast.response.attachments[0].read())

        await gm.slash(channel, "symbaroum despair", amount="3", who="Orlan")
        await gm.slash(channel, "frighten", threat="Blight Beast")
        card = channel.history()[-1]
        await orlan.click(card, label="Roll")
        await bartolom.click(card, label="Roll")
        await photograph(demo.env, channel, gm, folder / "aura.png", message=card, width=430)
