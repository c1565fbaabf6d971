"""Every picture in the manual, from the demo's simulated table."""

from bot.demo.server import demo_server
from tests.support.browser import photograph
from tests.support.dice import Scripted


async def take_pictures(folder):
    folder.mkdir(exist_ok=True)
    async with demo_server("symbaroum", Scripted(3, 2, 5, 14, 2, 5, 4)) as table:
        gm, channel, (_, karla, orlan) = table.gm, table.channel, table.players
        forecast = await gm.slash(channel, "dismay forecast", level=3)
        (folder / "forecast.png").write_bytes(await forecast.response.attachments[0].read())

        await gm.slash(channel, "symbaroum despair", amount="3", who="Orlan")
        first = await gm.slash(channel, "dismay apply", level=2, creature="Collector of Faces")
        await gm.click(first.response.message, label="Roll for the rest")
        card = (await gm.click(first.response.message, label="Next turn")).followups[0]
        await orlan.click(card.message, label="Roll")
        await karla.click(card.message, label="Roll")
        await photograph(table.env, channel, gm, folder / "aura.png", message=card, width=680)
