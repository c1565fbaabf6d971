"""/dismay forecast, its chart, and the warning after /dismay apply."""

import subprocess
import sys
import warnings
from io import BytesIO

import pytest
from PIL import Image

from cogs.games.symbaroum.forecast.chart import label
from cogs.games.symbaroum.forecast.job import forecast_with_chart
from rules.games.symbaroum.forecast import Subject
from rules.games.symbaroum.sheet import Aura, Settings, Sheet, Stats
from rules.model.ruleset import RuleContext, Source

HEADER = "Bartolom ▱▱▱▱▱▱▱▱▱▱ 0/12"


@pytest.fixture
def no_process(world, monkeypatch):
    """Runs the worker's jobs on the spot, and lists them."""
    jobs = []

    async def run(job, *arguments):
        jobs.append(job)
        return job(*arguments)

    monkeypatch.setattr(world.bot.services.worker, "run", run)
    return jobs


def spaced(answer):
    return answer.text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{NON-BREAKING HYPHEN}", "–")


async def test_the_forecast_comes_from_a_real_worker_in_private_and_changes_nothing(table):
    before = await table.dump()
    answer = await table.gm.does("dismay forecast", level=3, turns=10, who="bart")
    assert answer.private
    assert "Chance of losing anyone within 10 turns: 99.6%" in answer.text
    assert f"{HEADER}\nLost: `1–2` 0% `3` 28.5% `4` 57.6%" in spaced(answer)
    assert "`3` 71.8% `4` 87.4%" in spaced(answer).split("Trauma: ")[1]
    assert [file.filename for file in answer.card.message.attachments] == ["forecast.png"]
    assert answer.card.message.embeds[0].image.url.endswith("forecast.png")
    assert await table.dump() == before


async def test_five_turns_for_the_whole_scene_by_default(table, no_process):
    answer = await table.gm.does("dismay forecast", level=1)
    assert all(name in answer.text for name in ("1. Bartolom", "2. Karla", "3. Orlan"))
    assert "within 5 turns: 0%" in answer.text
    assert "gives no Despair" in answer.text


async def test_only_what_is_certain_is_a_hundred_percent(table, no_process):
    assert "100%" not in (await table.gm.does("dismay forecast", level=3, turns=20)).text
    await table.gm.does("campaign settings", setting="naturals", value="off")
    await table.gm.does("symbaroum edit", character="Karla", resolute=8)
    assert "within 3 turns: 100%" in (await table.gm.does("dismay forecast", level=3, turns=3)).text


async def test_the_forecast_follows_the_present_state(table, no_process):
    call = await table.gm.does("dismay apply", level=1)
    await table.players[0].clicks(call, "Roll", faces=[1])
    await table.gm.does("symbaroum call", degree="hard", who="Karla")
    await table.gm.does("symbaroum edit", character="Orlan", lost=True)
    text = spaced(await table.gm.does("dismay forecast", level=3, who="Bartolom, Karla, Orlan"))
    assert f"{HEADER}\n*Has had this turn's Dismay test.*\nLost: `1–3` 0% `4` 28.5%" in text
    assert "Includes 1 owed Despair test" in text
    assert "already lost: Orlan" in text
    assert "already lost" in await table.gm.is_refused("dismay forecast", level=3, who="Orlan")


async def test_it_is_the_gms_and_needs_someone(world):
    await world.start("symbaroum")
    assert "Only a GM" in await world.players[0].is_refused("dismay forecast", level=2)
    assert "Nobody is in play" in await world.gm.is_refused("dismay forecast", level=2)


async def test_a_full_scene_is_told_in_full_and_more_is_refused(world, no_process):
    await world.start("symbaroum")
    await world.gm.does("campaign settings", setting="trauma", value="every")
    names = [f"{number:02} @everyone {'*' * 37}" for number in range(26)]
    for number, name in enumerate(names):
        await world.gm.does("symbaroum create", name=name, resolute=15, cunning=1 + number % 9)
    who = [name[:2] for name in names]
    assert "25 characters at most" in await world.gm.is_refused("dismay forecast", level=2, who=",".join(who))
    answer = await world.gm.does("dismay forecast", level=2, turns=20, who=",".join(who[:25]))
    assert answer.private
    assert answer.text.count("Lost: ") == answer.text.count("Trauma: ") == answer.raw.count("\\@everyone") == 25


async def test_too_many_owed_tests_stop_the_forecast_but_not_the_aura(table):
    for _ in range(11):
        await table.gm.does("symbaroum call", degree="hard", who="Karla")
    assert "Karla owes 11 tests" in await table.gm.is_refused("dismay forecast", level=2)
    applied = await table.gm.does("dismay apply", level=3)
    assert "Roll" in applied.card.controls
    assert "The aura is in place" in applied.messages[-1].text


async def test_a_deadly_aura_warns_the_gm_alone_after_the_call(table, no_process):
    applied = await table.gm.does("dismay apply", level=3, who="Bartolom")
    call, warning = applied.messages
    assert (call.private, warning.private) == (False, True)
    assert "within 3 turns, counting this one, is 28.5%" in warning.text
    assert not no_process


@pytest.mark.parametrize(("resolute", "warned"), [(15, True), (16, False)])
async def test_the_warning_starts_at_one_in_four(world, resolute, warned):
    """Three failures at 65% come to 28.5%, and at 60% to 22.5%."""
    await world.start("symbaroum", {"name": "Ada", "resolute": resolute, "cunning": resolute - 2})
    assert ("deadly" in (await world.gm.does("dismay apply", level=3)).text) == warned


async def test_the_warning_counts_what_automatic_rolls_have_done(table):
    await table.gm.does("campaign settings", setting="rolls", value="automatic")
    assert "deadly" not in (await table.gm.does("dismay apply", level=3, who="Bartolom", faces=[1])).text
    await table.gm.does("undo")
    assert "is 43.9%" in (await table.gm.does("dismay apply", level=3, who="Bartolom", faces=[20])).text


async def test_the_call_is_out_and_the_campaign_free_while_the_warning_is_worked_out(table, monkeypatch):
    await table.gm.does("symbaroum call", degree="hard")
    campaign, found = await table.campaign(), []

    async def run(job, *arguments):
        found.append((table.public_messages()[-1].embeds[0].title, table.store.lock(campaign.id).locked()))
        return job(*arguments)

    monkeypatch.setattr(table.bot.services.worker, "run", run)
    assert "deadly" in (await table.gm.does("dismay apply", level=3)).text
    assert found == [("Dismay III", False)]


def exposed(name):
    return Subject(name, Sheet(Stats(12, 10)), RuleContext(Settings(), (Source(id=1, name="", detail=Aura(2)),)))


def test_any_name_can_be_drawn_and_the_chart_has_its_own_background():
    names = ["$\\frac{$", "$x^2$", "W" * 50, "李小龍", "أحمد", "Þórunn 🔥", "a" + "\u0301" * 49]
    with warnings.catch_warnings(action="error"):
        _, png = forecast_with_chart("Dismay II", [exposed(name) for name in names], 7)
    assert Image.open(BytesIO(png)).convert("RGBA").getextrema()[3] == (255, 255)


@pytest.mark.parametrize(
    ("name", "drawn"), [("Ярослава", "4. Ярослава"), ("Þórunn 🔥", "4. Þórunn"), ("李小龍", "No. 4")]
)
def test_a_name_that_the_font_lacks_goes_by_its_number(name, drawn):
    assert label(4, name) == drawn


@pytest.mark.parametrize(
    ("modules", "stranger"),
    [
        ("bot.client", "matplotlib"),
        ("cogs.games.symbaroum.forecast.job, cogs.games.symbaroum.forecast.chart", "discord"),
    ],
)
def test_the_bot_loads_no_chart_library_and_the_chart_no_discord(modules, stranger):
    code = f"import sys, {modules}; print({stranger!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
