"""Whatever is played, secrets are kept, checks end once, cards are true, and every word can be translated."""

import os
import re
from functools import partial
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir

from bot.demo.simulator import locales
from bot.games import GAMES, games_of
from cogs.common.help.topics import common_topics
from cogs.core.ui.i18n import languages, use_language
from cogs.core.worker import Worker
from rules.parsing.fields import fields_of
from tests.support import nerve
from tests.support.downloads import exported
from tests.support.nerve.cog import NerveCog
from tests.support.pseudo_locale import CODE, PseudoLocale
from tests.support.random_play import LEFT_OUT, Move, RandomPlayer, controls_in, press, sent_to
from tests.support.systems import SHIPPED
from tests.support.watchers.cards import CardsAreTrue
from tests.support.watchers.checks import ChecksEndOnce
from tests.support.watchers.controls import ControlsDoWhatTheyShowed
from tests.support.watchers.log import LogAgreesWithSheets
from tests.support.watchers.recap import RecapAgreesWithSheets
from tests.support.watchers.secrets import SecretsAreKept
from tests.support.watchers.stakes import ResultsAreKeptBack
from tests.support.watchers.words import AllIsTranslated
from tests.tools.catalogues import KEYWORDS

FIRST_SEED = int(os.environ.get("DISMAY_FIRST_SEED", "0"))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("DISMAY_SEEDS", "1")))
STEPS = 48
ALL_GAMES = (*GAMES, NerveCog)
NAMES = ("Вера", "Глеб", "Жанна")
_made = []


@pytest.fixture
def games():
    return ALL_GAMES


@pytest.fixture(params=games_of(ALL_GAMES), ids=lambda game: game.ruleset.key)
def game(request):
    return request.param


async def run_here(worker, job, *arguments):
    """Another process would not know the pseudo-locale."""
    return job(*arguments)


@pytest.fixture
def pseudo_locale(world, monkeypatch):
    """Have everyone read the pseudo-locale."""
    if not _made:
        marked = extract_from_dir(Path(nerve.__file__).parent, keywords=KEYWORDS)
        _made.append(PseudoLocale.of(world.bot, *(message for _file, _line, message, *_ in marked)))
    monkeypatch.setitem(languages(), CODE, _made[0].language)
    locales.update({user.id: CODE for user in (world.gm, *world.players)})
    monkeypatch.setattr(Worker, "run", run_here)
    return _made[0]


@pytest.fixture
async def channels(world, game, pseudo_locale):
    """A campaign of three characters in a channel, a thread and a private channel, with who can read each."""
    key, insider = game.ruleset.key, world.players[1]
    await world.gm.does("campaign create", name="Тьма", ruleset=key)
    for player, name, options in zip(world.players, NAMES, [*game.help.sample_party] * 3, strict=False):
        await player.does(f"{key} create", **{**options, "name": name})
    thread, private = await world.thread("thread"), world.private_channel("private", world.gm, insider)
    await world.gm.at(private).does("campaign use", name="Тьма")
    await world.gm.does("party pin")
    return {world.channel: world.players, thread: world.players, private: [insider]}


def typed_in_english(game):
    """Return the names and values of settings, which are the same in every language, and the party's options."""
    texts = [text for field in fields_of(game.ruleset.settings) for text in (field.name, *field.choices)]
    texts += [value for options in game.help.sample_party for value in options.values() if isinstance(value, str)]
    return {"Dismay", "default", "on", "off", *re.findall("[A-Za-z]+", " ".join([*texts, *languages()]))}


async def plant_secrets(player):
    key, gm = player.game.ruleset.key, player.world.gm
    await player.use(gm, f"{key} create", player=None)
    for hidden in (False, True):  # the second may change the first, and one must end up hidden
        await player.use(gm, f"{key} prepare", hidden=hidden, notes=..., read_aloud=...)
    whisper = await player.use(gm, "whisper", who=NAMES[0])
    await player.press_all(whisper.answer.card, player.world.players[:2])
    if key == "unbound":
        await player.use(gm, "unbound insanity set", track="psychosis", points=4, character=NAMES[0], notes=...)
        await player.use(gm, "unbound insanity check", track="psychosis", character=NAMES[0], reason=..., rolled="1")


async def play_set_piece(player, step, seed):
    """At certain steps, do what chance alone would seldom bring about."""
    world, key, gm = player.world, player.game.ruleset.key, player.world.gm
    call_everyone = partial(player.use, gm, f"{key} call", who=None, secret=False)
    match step:
        case 6:
            hidden = [threat.name for threat in (await world.campaign()).threats.values() if threat.keep_hidden]
            await player.use(gm, "frighten", threat=hidden[0] if hidden else ..., who=None)
            for name in ("odds", "log", "sheet"):
                await player.use(world.players[0], name, character=None)
        case 12:
            await call_everyone()
            await player.use(world.players[0], "pause")
            await player.use(gm, player.random.choice(["call roll", "scene end", "party bench", f"{key} check"]))
        case 16:
            await player.use(gm, "scene resume")
            await call_everyone(blind=True)
            await player.use(gm, "call roll", who=NAMES[0])
        case 24:
            await world.restart()
            _table, *others = player.channels
            await player.use(gm.at(player.random.choice(others)), "party split", who=NAMES[1])
        case 32:
            await call_everyone()
            await player.use(gm, "call deadline", within="10m", number=None)
        case 36 if seed % 2:
            await player.use(gm, "campaign settings", setting="show-numbers", value="owner")
        case 37 if seed % 4 == 3:
            await player.use(gm, "campaign settings", setting="show-numbers", value="gms")
        case 40:
            await call_everyone()
            await player.use(gm, "call roll", who=None)
            await player.use(gm, "call correct", number=None)
            await player.use(gm, "undo", entry=...)


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play(world, game, channels, pseudo_locale, seed):
    campaign, watchers = await world.campaign(), []
    player = RandomPlayer(world, game.ruleset.key, seed, channels=channels, watchers=watchers)
    secrets = SecretsAreKept(world, channels, campaign)
    words = AllIsTranslated(
        world, channels, pseudo_locale, typed_in_english(game), from_a_file=game.ruleset.key in SHIPPED
    )
    watchers += [ChecksEndOnce(world, channels, campaign), CardsAreTrue(world, channels, campaign), secrets, words]
    log, recap = LogAgreesWithSheets(world, campaign), RecapAgreesWithSheets(world, channels, campaign)
    watchers += [ResultsAreKeptBack(world, channels, campaign), ControlsDoWhatTheyShowed(world, campaign), log, recap]

    await plant_secrets(player)
    for step in range(STEPS):
        await player.step()
        await play_set_piece(player, step, seed)
    await log.assert_agrees()
    recap.assert_agrees()
    await player.use(world.gm, "recap", since=None)
    for user in (*world.players[:3], world.players[4]):
        for name in ("log", "party show"):
            await player.use(user, name, character=None)
    for user in world.players[:3]:
        secrets.assert_kept((await exported(user, "privacy export")).decode(), {user.id})
    words.assert_none_unmarked()


async def test_every_command_form_and_help_topic_is_translated(world, game, channels, pseudo_locale):
    key, gm, campaign = game.ruleset.key, world.gm, await world.campaign()
    elsewhere = world.guild.create_text_channel("elsewhere")
    words = AllIsTranslated(
        world, [*channels, elsewhere], pseudo_locale, typed_in_english(game), from_a_file=game.ruleset.key in SHIPPED
    )
    player = RandomPlayer(world, key, FIRST_SEED, channels=channels, watchers=[words])
    with use_language(pseudo_locale.language):
        topics = [*game.renderer.topics(), *common_topics()]
    commands = world.bot.dispatcher.commands(campaign.ruleset)
    for topic in (None, *topics, *(f"/{name}" for name in commands)):
        await player.use(gm, "help", topic=topic)
    for user in (world.players[0], world.players[4], gm.at(elsewhere)):
        await player.use(user, "help", topic=None)
    for field in fields_of(game.ruleset.settings):
        await player.use(gm, "campaign settings", setting=field.name, value=None)

    await player.use(gm, f"{key} prepare")
    await player.use(gm, "frighten", who=None)
    for user, screen in ((gm, "gm"), (world.players[0], "sheet")):
        for entry in await menu_entries(user, screen):
            if offered := (await menu_entries(user, screen)).get(entry):  # the last one may have changed the screen
                await words(Move(user, answer=await press(user, *offered, entry[1])))
    await gm.tries("scene resume")

    party = await exported(gm, format="csv")
    with_a_file = [name for name, command in commands.items() if command.get_parameter("file")]
    for name in sorted(commands.keys() - with_a_file, key=lambda name: (name in LEFT_OUT, name)):
        if name != "campaign release":
            await player.use(player.random.choice([world.players[2], gm, gm]), name, follow=name not in LEFT_OUT)
    words.allowed.update(re.findall("[a-z]+", party.decode().splitlines()[0]))  # column titles are not translated
    for name in with_a_file:
        takes_a_system = name in ("campaign create", "system replace")
        for body in [b'name = ""'] if takes_a_system else [party, "name,ы\nЗоя,1".encode(), b"{}"]:
            await player.use(gm, name, file=("ф", body))
    words.assert_none_unmarked()


async def menu_entries(user, screen):
    """Open a screen, and return its message and menu for each menu's id and value."""
    shown = (await user.does(screen)).card
    message = next(message for message in sent_to(user.world, user.channel) if message.id == shown.id)
    return {
        (menu["custom_id"], option["value"]): (message, menu)
        for menu in controls_in(message)
        for option in menu.get("options", ())
    }
