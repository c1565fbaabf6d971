"""World Saga played from /gm and /sheet alone."""

from cogs.core.request.decorators import declaration_of
from cogs.core.request.menus import Place
from rules.games.worldsaga.sheet import HeldTrauma
from rules.games.worldsaga.tables import Trauma
from tests.cogs.games.worldsaga.steps import edit
from tests.support.screens import entries, pick


async def screen(user):
    return await user.does("gm" if user is user.world.gm else "sheet")


async def offered(user):
    return list(entries(await screen(user)))


async def do(user, label, texts, *faces):
    answer = await user.fills(await pick(user, await screen(user), label), texts, faces=faces)
    assert not answer.refused, answer
    return answer


async def test_an_evening(saga):
    await do(saga.gm, "Deal Spiritual damage", {"Amount": "5"})
    await saga.ilsa.clicks(await saga.ilsa.does("sheet"), "Roll", faces=[15, 4])
    await do(saga.maren, "Calm Ally", {"Who": "Ilsa"})
    await do(saga.maren, "Roll a test", {"Target": "10"}, 12)
    await do(saga.maren, "Valiant Action", {"Action": "Lower"})
    await do(saga.maren, "Comfort Fears", {"Who": "Ilsa"})
    await do(saga.ilsa, "Treat Trauma", {"Trauma": "Jaded"})
    await do(saga.ilsa, "Assess Conviction", {}, 2)
    await do(saga.gm, "Restore Courage", {"Amount": "1d4", "Who": "Maren", "Reason": "Dawn"}, 3)
    ilsa, maren = await saga.sheet("Ilsa"), await saga.sheet("Maren")
    assert (ilsa.courage, ilsa.fear, ilsa.state, ilsa.traumas) == (2, 0, "steady", (HeldTrauma(Trauma.JADED, True),))
    assert maren.courage == 4


async def test_a_sheets_menu_does_not_give_away_a_secret_failure(saga):
    before = await offered(saga.ilsa)
    await saga.gm.does("worldsaga call", who="Ilsa", secret=True, faces=[13])
    assert await offered(saga.ilsa) == before


async def test_calm_ally_is_offered_to_the_allies_and_the_gm(saga):
    await edit(saga, "Ilsa", state="losing-control")
    assert ["Calm Ally" in await offered(user) for user in (saga.ilsa, saga.maren, saga.gm)] == [False, True, True]


async def test_the_fields_of_each_form(saga, snapshot):
    await saga.gm.does("worldsaga call")
    await edit(saga, "Ilsa", add_trauma="Jaded", fear=1, current=1)
    await edit(saga, "Maren", state="losing-control")
    forms = []
    for command in saga.bot.dispatcher.game_cog((await saga.campaign()).ruleset).walk_game_commands():
        for entry in declaration_of(command).menus if command.parent else ():
            user = saga.ilsa if entry.place is Place.SHEET else saga.gm
            form = await pick(user, await screen(user), entry.label)
            forms.append(f"{entry.place.name}, {entry.label}: {', '.join(form.fields)}")
    assert forms == snapshot


async def test_a_sheet_offers_to_treat_only_the_active_traumas(saga):
    for trauma in ("Jaded", "Shaken"):
        await edit(saga, "Ilsa", add_trauma=trauma)
    await saga.ilsa.does("worldsaga treat", trauma="Shaken")
    form = await pick(saga.ilsa, await screen(saga.ilsa), "Treat Trauma")
    assert [(option["value"], option["default"]) for option in form.fields["Trauma"]["options"]] == [("Jaded", True)]


async def test_a_lost_characters_sheet_offers_none_of_the_games_actions(saga):
    await edit(saga, "Ilsa", add_trauma="Jaded", lost=True)
    assert await offered(saga.ilsa) == ["I am away", "Pause the scene anonymously", "Read this character's log"]


async def test_help_from_an_ally_cannot_be_sent_without_naming_them(saga):
    await edit(saga, "Ilsa", state="losing-control")
    await edit(saga, "Maren", current=1, fear=1)
    for label in ("Calm Ally", "Share Spirit", "Comfort Fears"):
        form = await pick(saga.maren, await screen(saga.maren), label)
        assert form.fields["Who"]["required"]
