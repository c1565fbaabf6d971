"""Rewrite docs/commands.md and, with --pictures, the screenshots."""

import argparse
import asyncio

from bot.demo.server import demo_server
from tests.tools.manual import DOCS
from tests.tools.manual.pictures import take_pictures
from tests.tools.manual.reference import reference


async def main(pictures):
    async with demo_server("symbaroum") as demo:
        (DOCS / "commands.md").write_text(reference(demo.env.bot.tree), "utf-8")
    if pictures:
        await take_pictures(DOCS / "images")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", action="store_true", help="needs Chromium")
    asyncio.run(main(parser.parse_args().pictures))
