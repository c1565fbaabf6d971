"""Whatever a file holds, it is either refused or gives a campaign that can be played."""

import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.games import GAMES
from cogs.core.delivery.messages import messages_of
from cogs.core.ui.entry_card import entry_card
from cogs.core.ui.party_card import party_lines, sheet_card
from cogs.core.ui.refusals import explain
from data.formats.importing import read_campaign, restore_campaign
from data.formats.spreadsheets import read_characters
from data.records.codec import codec_of, to_json
from rules.actions import calls, campaigns, roster, scenes
from rules.actions.roster import Owner
from rules.games.symbaroum.ruleset import Symbaroum
from rules.limits import FILE_BYTES
from rules.model.campaign import PARTY
from rules.model.events import Audience
from rules.model.journal import Viewer
from rules.model.transaction import Transaction
from rules.parsing.fields import fields_of
from rules.refusal import Refusal
from tests.fixtures import FIXTURES
from tests.support.dice import Scripted

RULESETS = {cog.game.ruleset.key: cog.game.ruleset for cog in GAMES}
EACH_GAME = pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=list(RULESETS))
PARTY_CSV = (FIXTURES / "party.csv").read_text("utf-8")
ACTOR = (FIXTURES / "foundry-actor.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("start", "filling", "times"),
    [('{"a":', "[", 400_000), ('{"a":', '{"a":', 400_000), ('{"items":[', "{},", 3_000_000), ("", ",", 10_000_000)],
)
def test_a_monstrous_file_is_refused_in_little_memory(start, filling, times):
    body = (start + filling * times).encode()
    read_characters(Symbaroum(), PARTY_CSV.encode("cp1252"))
    tracemalloc.start()
    try:
        for reader in (lambda: read_characters(Symbaroum(), body), lambda: read_campaign(RULESETS, body)):
            with pytest.raises(Refusal):
                reader()
        assert tracemalloc.get_traced_memory()[1] < 5 * FILE_BYTES
    finally:
        tracemalloc.stop()


def new_transaction(game, entries=0):
    campaign = campaigns.draft((), game.ruleset, "Fuzz", campaign_id=1, guild=1, founder=7)
    tx = Transaction(replace(campaign, entries=entries), Scripted(seed=1), 5)
    campaigns.start(tx, None)
    return tx


def show_and_roll(game, tx):
    """Every card can be drawn, every test rolled, time moved, and all of it stored and read back."""
    rules, renderer, codec = game.ruleset, game.renderer, codec_of(game.ruleset)

    def roll_the_usual(tx, scene):
        for character in tx.campaign.living(tx.campaign.characters.values()):
            for _, _, test in rules.usual_checks(character.sheet, tx.campaign.rule_context(character)):
                calls.roll_new(tx, character, test)
                break

    for move in (scenes.next_turn, roll_the_usual, lambda *at: scenes.pass_time(*at, 20_000), scenes.rest, None):
        campaign, entry = tx.campaign, tx.entry("fuzz")
        entry_card(campaign, renderer, [entry], Viewer(5))
        assert party_lines(campaign, renderer, lambda channel: True)
        for character in campaign.characters.values():
            assert messages_of(sheet_card(campaign, renderer, character, Audience.GMS, lambda channel: True), {})
        assert all(codec.entity.decode(to_json(entity)) == entity for entity in tx.changed.values())
        assert codec.facts.decode(to_json(entry.facts)) == entry.facts
        tx = Transaction(campaign, tx.dice, 5)
        try:
            move and move(tx, campaign.scenes[PARTY])
        except Refusal:
            tx = Transaction(campaign, tx.dice, 5)


def places(node):
    """Each container in a JSON value, with each of its keys."""
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


NUMBERS = st.sampled_from([0, 1, 2, 3, 4, 6, 25, 99, 999, -1, -999, 10**9, 2**40, 2**64])
VALUES = NUMBERS | st.sampled_from([None, True, 1.5, "", " ", "a,b", "\n# x", "x" * 51, "{0}", [], {}, [1], [[]]])


def mangled(data, text):
    document = json.loads(text)
    for _ in range(data.draw(st.integers(1, 3))):
        everywhere = list(places(document))
        node, key = everywhere[data.draw(st.randoms(use_true_random=True)).randrange(len(everywhere))]
        match data.draw(st.sampled_from(["alike", "alike", "alike", "any", "drop"])), node[key]:
            case "drop", _:
                del node[key]
            case "alike", bool(value):
                node[key] = not value
            case "alike", int():
                node[key] = data.draw(NUMBERS)
            case "alike", list(items):
                node[key] = items * 2
            case _:
                node[key] = data.draw(VALUES)
    return json.dumps(document).encode()


@EACH_GAME
@settings(max_examples=3 * settings().max_examples)
@given(st.data())
def test_a_mangled_export_is_refused_or_plays(game, data):
    body = mangled(data, (FIXTURES / f"export-1-{game.ruleset.key}.json").read_bytes())
    try:
        export = read_campaign(RULESETS, body)
        restore_campaign(tx := new_transaction(game, export.entries), export, 7)
    except Refusal:
        return
    show_and_roll(game, tx)


def import_or_refuse(game, body):
    try:
        tx = new_transaction(game)
        for row in read_characters(game.ruleset, body).rows:
            roster.create(tx, row.name, roster.first_sheet(tx.campaign, row.values), Owner(8, gm=False))
    except Refusal as refusal:
        assert len(explain(refusal)) < 600  # noqa: PT017
    else:
        show_and_roll(game, tx)


@given(st.data())
def test_a_mangled_actor_is_refused_or_plays(data):
    import_or_refuse(next(cog.game for cog in GAMES if cog.game.ruleset.key == "symbaroum"), mangled(data, ACTOR))


@EACH_GAME
@given(st.data())
def test_any_cells_are_refused_or_play(game, data):
    sample = {key.replace("_", "-"): value for key, value in game.help.sample_party[0].items()}
    row = {"name": "A"} | {field.name: sample.get(field.name, "") for field in fields_of(game.ruleset.stats)}
    row |= data.draw(st.dictionaries(st.sampled_from(list(row)), NUMBERS | st.text(max_size=5), max_size=2))
    import_or_refuse(game, f"{','.join(row)}\n{','.join(map(str, row.values()))}".encode())


@given(st.sampled_from([b"", b"{", b"\xff\xfe", b"name,resolute,cunning\n"]), st.binary())
def test_any_bytes_are_refused_or_play(start, rest):
    import_or_refuse(GAMES[0].game, start + rest)
    with pytest.raises(Refusal):
        read_campaign(RULESETS, start + rest)
