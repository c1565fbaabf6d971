"""/dismay forecast, its chart, and the warning after /dismay apply."""

import subprocess
import sys
import warnings
from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image

from cogs.games.symbaroum import dismay
from cogs.games.symbaroum.forecast_chart import draw, label, short_percent
from rules.games.symbaroum.forecast import CharacterForecast, Forecast
from tests.support.refusals import saying


@pytest.fixture
def jobs(world, monkeypatch):
    """Run the worker's jobs on the spot, and list them."""
    jobs = []

    async def run(job, *arguments, **_):
        jobs.append(job)
        return job(*arguments)

    monkeypatch.setattr(world.bot.services.worker, "run", run)
    return jobs


@pytest.fixture
def forecasts(jobs, monkeypatch):
    """List the figures of each forecast that is worked out."""
    figures, forecast = [], dismay.forecast
    monkeypatch.setattr(dismay, "forecast", lambda *given: figures.append(forecast(*given)) or figures[-1])
    return figures


async def test_the_forecast_comes_from_a_real_worker_in_private_and_changes_nothing(table):
    before = await table.dump()
    answer = await table.gm.does("dismay forecast", level=3, turns=10, who="bart")
    assert answer.private
    assert [file.filename for file in answer.card.message.attachments] == ["forecast.png"]
    assert answer.card.message.embeds[0].image.url.endswith("forecast.png")
    assert await table.dump() == before


async def test_five_turns_for_the_whole_scene_by_default(table, forecasts):
    await table.gm.does("dismay forecast", level=1)
    assert [own.name for own in forecasts[0].characters] == ["Bartolom", "Karla", "Orlan"]
    assert forecasts[0].anyone_lost == (0,) * 5


async def test_a_spent_turn_counts_only_while_an_aura_is_present(table, forecasts):
    call = await table.gm.does("dismay apply", level=1, who="Bartolom")
    await table.players[0].clicks(call, "Roll", faces=[1])
    await table.gm.does("dismay forecast", level=3, turns=4, who="Bartolom")
    await table.gm.does("dismay lift")
    await table.gm.does("dismay forecast", level=3, turns=3, who="Bartolom")
    _, present, lifted = forecasts
    assert present.anyone_lost == (0, *lifted.anyone_lost)
    assert round(float(lifted.anyone_lost[-1]), 3) == 0.285


async def test_those_who_are_lost_cannot_be_forecast(table):
    await table.gm.does("symbaroum edit", character="Orlan", lost=True)
    assert (await table.gm.tries("dismay forecast", level=3, who="Orlan")).problem == saying("Everyone you named is")


async def test_a_player_gets_no_forecast(table, jobs):
    await table.players[0].is_refused("dismay forecast", level=2)
    assert not jobs


async def test_a_full_scene_is_told_in_full_and_more_is_refused(world, jobs):
    await world.start("symbaroum")
    await world.gm.does("campaign settings", setting="trauma", value="every")
    who = [f"{number:02}" for number in range(26)]
    for number, prefix in enumerate(who):
        await world.gm.does(
            "symbaroum create", name=f"{prefix} @everyone {'*' * 37}", resolute=15, cunning=1 + number % 9
        )
    refused = await world.gm.tries("dismay forecast", level=2, who=",".join(who))
    assert refused.problem == saying("A forecast covers")
    answer = await world.gm.does("dismay forecast", level=2, turns=20, who=",".join(who[:25]))
    assert answer.raw.count("\\@everyone") == 25


async def test_too_many_owed_tests_stop_the_forecast_but_not_the_aura(table):
    for _ in range(11):
        await table.gm.does("symbaroum call", degree="hard", who="Karla")
    assert (await table.gm.tries("dismay forecast", level=2)).problem == saying("tests, and a forecast")
    applied = await table.gm.does("dismay apply", level=3)
    assert "Roll" in applied.card.controls
    assert applied.refusal.values["cause"].message == saying("tests, and a forecast")


@pytest.mark.parametrize(("resolute", "private"), [(15, [False, True]), (16, [False])])
async def test_the_gm_alone_is_warned_after_the_call_from_one_chance_in_four(world, jobs, resolute, private):
    """Three failures at 65% come to 28.5%, and at 60% to 22.5%."""
    await world.start("symbaroum", {"name": "Ada", "resolute": resolute, "cunning": resolute - 2})
    assert [message.private for message in (await world.gm.does("dismay apply", level=3)).messages] == private
    assert not jobs


@pytest.mark.parametrize(("face", "chance"), [(1, 0), (20, 0.439)])
async def test_the_warning_counts_what_automatic_rolls_have_done(table, forecasts, face, chance):
    await table.gm.does("campaign settings", setting="rolls", value="automatic")
    await table.gm.does("dismay apply", level=3, who="Bartolom", faces=[face])
    assert round(float(forecasts[0].anyone_lost[-1]), 3) == chance


async def test_the_call_is_out_and_the_campaign_free_while_the_warning_is_worked_out(table, monkeypatch):
    await table.gm.does("symbaroum call", degree="hard")
    campaign, before, found = await table.campaign(), len(table.public_messages()), []

    async def run(job, *arguments, **_):
        found.append((len(table.public_messages()) - before, table.store.lock(campaign.id).locked()))
        return job(*arguments)

    monkeypatch.setattr(table.bot.services.worker, "run", run)
    await table.gm.does("dismay apply", level=3)
    assert found == [(1, False)]


def forecast_of(names, chance):
    return Forecast(tuple(CharacterForecast(name, (chance,), (chance,)) for name in names), (chance,))


def test_any_name_can_be_drawn_and_the_chart_has_its_own_background():
    names = ["$\\frac{$", "$x^2$", "W" * 50, "李小龍", "أحمد", "Þórunn 🔥", "a" + "\u0301" * 49]
    figures = forecast_of(names, Fraction(1, 3))
    with warnings.catch_warnings(action="error"):
        png = draw(figures, 2)
    assert Image.open(BytesIO(png)).convert("RGBA").getextrema()[3] == (255, 255)


def test_the_chart_rounds_nothing_uncertain_to_certain(snapshot):
    chances = [Fraction(n, 10_000) for n in (0, 4, 5, 9994, 9995, 10_000)]
    assert [f"Lost {short_percent(chance)}" for chance in chances] == snapshot


@pytest.mark.parametrize(("name", "drawn"), [("Ярослава", "4. Ярослава"), ("Þórunn 🔥", "4. Þórunn"), ("李小龍", "#4")])
def test_a_name_that_the_font_lacks_goes_by_its_number(name, drawn):
    assert label(4, name) == drawn


@pytest.mark.parametrize(
    ("modules", "stranger"),
    [
        ("bot.client", "matplotlib"),
        ("cogs.games.symbaroum.forecast_card, cogs.games.symbaroum.forecast_chart", "discord"),
    ],
)
def test_the_bot_loads_no_chart_library_and_the_chart_no_discord(modules, stranger):
    code = f"import sys, {modules}; print({stranger!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
