"""The demo: for every game in the simulator, and once as a process in a real browser."""

import asyncio
import re
import signal
import sys

import pytest
from playwright.async_api import async_playwright, expect

from bot.demo.server import demo_server
from bot.games import RULESETS
from tests.support.browser import CHROMIUM, QUIET
from tests.support.world import text_of


@pytest.mark.parametrize("key", [ruleset.key for ruleset in RULESETS])
async def test_it_starts_with_a_party_a_bestiary_and_a_tour(no_waiting, key):
    async with demo_server(key) as table:
        welcome, party = map(text_of, table.channel.history())
        assert "/frighten" in welcome
        assert await table.gm.autocomplete(table.channel, "frighten", "threat", "")
        assert all(options["name"] in party for options in table.env.bot.services.games[key].help.sample_party)


@pytest.mark.parametrize(
    ("key", "threat", "faces", "told"),
    [
        ("symbaroum", "Hanging grove", ["18", "6"], "Gained 7 Despair from *Hanging grove*. Suffered a Trauma"),
        ("zamani", "Wraith", ["1"], "*Wraith*: Fainted"),
        ("sanity", "Thing in the Well", ["100"], "Lost 10 SAN to *Thing in the Well*. Temporary insanity"),
    ],
)
async def test_the_dice_of_the_tour_lead_to_a_recap_with_a_story(no_waiting, key, threat, faces, told):
    async with demo_server(key) as table:
        await table.gm.slash(table.channel, "frighten", threat=threat)
        form = await table.players[0].click(table.channel.history()[-1], label="My dice")
        fields = [label["component"]["custom_id"] for label in form.modal["components"]]
        await table.players[0].submit_modal(form, dict(zip(fields, faces, strict=False)))
        await table.gm.slash(table.channel, "recap")
        assert told in text_of(table.channel.history(viewer=table.gm)[-1])


@pytest.mark.skipif(CHROMIUM is None, reason="no Chromium is installed")
async def test_a_gm_and_a_player_play_in_a_real_browser(tmp_path):
    command = [sys.executable, "-c", "from bot.cli.main import main; main()", "demo", "--no-browser"]
    demo = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=asyncio.subprocess.PIPE)
    try:
        address = re.search(r"http://127\.0\.0\.1:\S+", (await asyncio.wait_for(demo.stdout.readline(), 60)).decode())
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            page = await browser.new_page()
            await page.goto(address[0])
            timeline = page.locator("#channel-timeline")
            await expect(timeline).to_contain_text("Viewing as", timeout=30_000)

            await page.locator("#channel-composer-input").press_sequentially("/dismay apply")
            await page.get_by_role("option", name="/dismay apply").click()
            await page.get_by_role("option", name="Dismay II (").click()
            await page.get_by_role("button", name="Send").click()
            await expect(timeline).to_contain_text("(45%)", timeout=30_000)

            await page.get_by_label("Viewing as").select_option(index=3)
            await page.get_by_role("button", name="Roll", exact=True).click()
            await expect(timeline).to_contain_text(re.compile("[✓✗] Orlan"), timeout=30_000)
            await browser.close()
    finally:
        demo.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(demo.wait(), 30) == 0
