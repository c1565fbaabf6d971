"""Who reads what in which language."""

import pytest

from bot.demo.simulator import locales
from cogs.core.ui.i18n import _, languages, use_language
from rules.model.events import TimePassed


def said(code, message):
    with use_language(languages()[code]):
        translated = _(message)
    assert translated != message
    return translated


async def test_a_new_campaign_starts_in_its_creators_language(world):
    locales[world.gm.id] = "sv-SE"
    await world.start("symbaroum")
    assert (await world.campaign()).settings.language == "sv-SE"


async def test_a_creator_whose_language_is_missing_gets_english(world):
    locales[world.gm.id] = "ja"
    await world.start("symbaroum")
    assert (await world.campaign()).settings.language == "en"


@pytest.mark.parametrize("typed", ["pt-BR", "pt_br", " PT ", "Português", "portuguese"])
async def test_a_language_is_set_by_its_code_or_name(table, typed):
    await table.gm.does("campaign settings", setting="language", value=typed)
    assert (await table.campaign()).settings.language == "pt-BR"


async def test_an_unknown_language_is_refused(table):
    await table.gm.is_refused("campaign settings", setting="language", value="Klingon")


async def test_a_card_is_in_the_campaigns_language_whoever_presses_it(table):
    await table.gm.does("campaign settings", setting="language", value="sv")
    locales[table.players[0].id] = "pt-BR"
    call = await table.gm.does("symbaroum call", degree="hard")
    await table.players[0].clicks(call, said("sv-SE", "Roll"), faces=[1])
    assert said("sv-SE", "My dice") in call.card.controls


async def test_an_open_card_follows_a_change_of_language(table):
    call = await table.gm.does("symbaroum call", degree="hard")
    await table.gm.does("campaign settings", setting="language", value="sv")
    assert said("sv-SE", "My dice") in call.card.controls


@pytest.mark.parametrize(("locale", "code"), [("pt-BR", "pt-BR"), ("ja", "sv-SE")])
async def test_a_private_answer_is_in_the_readers_language_or_else_the_campaigns(table, locale, code):
    await table.gm.does("campaign settings", setting="language", value="sv")
    locales[table.players[0].id] = locale
    assert said(code, "Refresh") in (await table.players[0].does("sheet")).card.controls


def test_a_missing_entry_falls_back_to_english():
    with use_language(languages()["sv-SE"]):
        assert _("No catalogue has {this}.", this="this") == "No catalogue has this."


@pytest.mark.parametrize("typed", ["1 timme och 30 minuter", "uma hora e 30 minutos", "1,5 timmar", "900 rodadas"])
async def test_time_is_typed_in_any_of_the_languages(table, typed):
    await table.gm.does("time", amount=typed)
    assert await table.events(TimePassed) == [TimePassed(900)]


@pytest.mark.parametrize("typed", ["nej", "NÃO", "av", "desligado"])
async def test_no_is_typed_in_any_of_the_languages(table, typed):
    await table.gm.does("campaign settings", setting="naturals", value=typed)
    assert not (await table.campaign()).settings.naturals
