"""The readers of files: what people really send is read rightly, and anything else is refused."""

import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.games import GAMES
from cogs.core.ui.entry_card import entry_card
from cogs.core.ui.party_card import party_lines, sheet_card
from data.formats.importing import add_characters, read_campaign, read_characters, restore_campaign
from data.formats.spreadsheet import write_party
from data.records.codec import codec_of, to_json
from rules.actions import calls, campaigns, scenes
from rules.actions.roster import Owner
from rules.games.symbaroum.ruleset import Symbaroum
from rules.games.symbaroum.sheet import Sheet, Stats
from rules.limits import FILE_BYTES
from rules.model.campaign import PARTY, Character
from rules.model.events import Audience
from rules.model.journal import Viewer
from rules.model.transaction import Transaction
from rules.parsing.fields import fields_of
from rules.parsing.names import parse_name
from rules.refusal import Refusal
from tests.fixtures import FIXTURES
from tests.support.dice import Scripted

RULESETS = {cog.game.ruleset.key: cog.game.ruleset for cog in GAMES}
EACH_GAME = pytest.mark.parametrize("game", [cog.game for cog in GAMES], ids=list(RULESETS))
PARTY_CSV = (FIXTURES / "party.csv").read_text("utf-8")
ACTOR = (FIXTURES / "foundry-actor.json").read_text("utf-8")
THE_PARTY = [
    ("Bartolom", Stats(15, 13, persuasive=9)),
    ("Märta Öberg", Stats(10, 7, persuasive=11, steadfast=True)),
    ("Orlan", Stats(10, 10, persuasive=13, leader=True)),
]
THE_ACTOR = [("Märta", Stats(18, 11, 5, 9, 13, 9, 7, 10, leader=True))]


def read(text, encoding="utf-8", code_page=None):
    party, _ = read_characters(Symbaroum(), text.encode(encoding), code_page)
    return [(newcomer.name, newcomer.stats) for newcomer in party.newcomers]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_party_as_spreadsheets_save_it(separator, encoding):
    header, *rows = [f",{line},spare".replace(",", f" {separator}") for line in PARTY_CSV.splitlines()]
    lines = ['"Our party, by name; autumn"', "", header.upper(), separator * 7, *rows, "", " "]
    assert read("\r\n".join(lines), encoding) == THE_PARTY


@pytest.mark.parametrize(
    "text",
    [
        PARTY_CSV.replace("\n", "\r"),
        PARTY_CSV.rstrip(),
        pytest.param(PARTY_CSV + ",,,,,\r\n" * 30_000, id="formatted rows"),
        "sep=,\n" + PARTY_CSV,
        "Name\n" + PARTY_CSV,
        PARTY_CSV.replace("name", "Character Name").replace("15", "15.0").replace("yes", "TRUE").replace("no", ""),
        PARTY_CSV.replace("Orlan", PARTY_CSV.split()[0] + "\nOrlan"),
    ],
)
def test_other_habits(text):
    assert read(text) == THE_PARTY


def test_a_code_page_is_a_guess_unless_it_is_named():
    assert read_characters(Symbaroum(), PARTY_CSV.encode("cp1252"))[1] == "Western European"
    assert read_characters(Symbaroum(), PARTY_CSV.encode("utf-16"))[1] is None
    for code_page in ("mac-roman", "cp850", "cp1252"):
        assert read(PARTY_CSV, code_page, code_page) == read(PARTY_CSV, "utf-8", code_page) == THE_PARTY


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is empty"),
        ("Dear diary", "no header"),
        ("name,resolute\nA,1", "Row 1 has no column for cunning"),
        ("name,resolute,cunning", "no characters"),
        ("name,resolute,cunning,Resolute\nA,1,2,3", "more than one column for resolute"),
        ("Title\n\nname,resolute,cunning\nA,1,2\nB,ten,2", "Row 5: resolute must be a whole number from 1 to 25"),
        ("name,resolute,cunning\nA,10", "Row 2: cunning is empty"),
        ("name,resolute,cunning\n,10,10", "Row 2: name is empty"),
        ('name,resolute,cunning,notes\nA,1,2,"open\nB,1,2,x', "Row 2 has a quotation mark"),
        ("name,resolute,cunning\n" + "A,1,2\n" * 201, "200 characters at most"),
        ("PK\x03\x04" + "\x00\x01\x02" * 50, "not a text file"),
        ('{"name": "A", "system": {"attributes": {"resolute": {"value": 9}}}}', "no system.attributes.cunning.value"),
        (ACTOR.replace('"resolute": 2', '"resolute": 20'), "bonuses, resolute must be a whole number from 1 to 25"),
        (ACTOR.replace('"resolute": 2', '"resolute": "two"'), "The resolute bonus of Amulett"),
        (ACTOR[:300], "damaged"),
        (PARTY_CSV + ",,,,,,,,x\n" * 20_000, "over 20,000 lines"),
        ("Name,Character,resolute,cunning\nA,B,1,2", "for name: “Name” and “Character”"),
        ('{"name": "A", "data": {"attributes": {"exhaustion": 0}}}', "right-click a Symbaroum actor"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_fault(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


@pytest.mark.parametrize("text", [ACTOR, ACTOR.replace('"system"', '"data"'), ACTOR.replace(": 15,", ': "15",')])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_foundry_actor(text, encoding):
    assert read(text, encoding) == THE_ACTOR


def test_an_old_actor_needs_only_resolute_and_cunning():
    actor = {"name": "Karla", "data": {"attributes": {"resolute": {"value": 9}, "cunning": {"value": 7}}}}
    assert read(json.dumps(actor)) == [("Karla", Stats(9, 7))]


@given(st.text("=+-@'\",;\\ a＝é1", min_size=1, max_size=8).filter(lambda name: name.strip()))
def test_no_name_runs_as_a_formula_and_each_comes_back(name):
    name = parse_name(name)
    body = write_party(Symbaroum(), [(Character(id=2, name=name, sheet=Sheet(Stats(9, 7))), "=1")])
    row = body.decode().splitlines()[1]
    assert row[0] == '"'
    assert row[1] not in "=+-@＝"
    assert row.endswith('"\'=1"')
    assert read(body.decode()) == [(name, Stats(9, 7))]


@pytest.mark.parametrize(
    ("start", "filling", "times"),
    [('{"a":', "[", 400_000), ('{"a":', '{"a":', 400_000), ('{"items":[', "{},", 3_000_000), ("", ",", 10_000_000)],
)
def test_a_monstrous_file_is_refused_in_little_memory(start, filling, times):
    body = (start + filling * times).encode()
    read(PARTY_CSV, "cp1252")
    tracemalloc.start()
    try:
        for reader in (lambda: read_characters(Symbaroum(), body), lambda: read_campaign(RULESETS, body)):
            with pytest.raises(Refusal):
                reader()
        assert tracemalloc.get_traced_memory()[1] < 5 * FILE_BYTES
    finally:
        tracemalloc.stop()


def new_table(game, entries=0):
    campaign = campaigns.draft((), game.ruleset, "Fuzz", campaign_id=1, guild=1, founder=7)
    table = Transaction(replace(campaign, entries=entries), Scripted(seed=1), 5)
    campaigns.start(table, None)
    return table


def show_and_roll(game, table):
    """Every card can be drawn, every test rolled, time moved, and all of it stored and read back."""
    rules, renderer, codec = game.ruleset, game.renderer, codec_of(game.ruleset)

    def roll_the_usual(table, scene):
        for character in table.campaign.living(table.campaign.characters.values()):
            for _, _, test in rules.usual_checks(character.sheet, table.campaign.rule_context(character)):
                calls.roll_new(table, character, test)
                break

    for move in (scenes.next_turn, roll_the_usual, lambda *at: scenes.pass_time(*at, 20_000), scenes.rest, None):
        campaign, entry = table.campaign, table.entry("fuzz")
        entry_card(campaign, renderer, [entry], Viewer(5))
        assert party_lines(campaign, renderer, lambda channel: True)
        for character in campaign.characters.values():
            assert sheet_card(campaign, renderer, character, Audience.GMS, lambda channel: True).messages({})
        assert codec.entities.decode(to_json(list(table.changed.values()))) == list(table.changed.values())
        assert codec.facts.decode(to_json(entry.facts)) == entry.facts
        table = Transaction(campaign, table.dice, 5)
        try:
            move and move(table, campaign.scenes[PARTY])
        except Refusal:
            table = Transaction(campaign, table.dice, 5)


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
        restore_campaign(table := new_table(game, export.entries), export, 7)
    except Refusal:
        return
    show_and_roll(game, table)


def import_or_refuse(game, body):
    try:
        party, _ = read_characters(game.ruleset, body)
        add_characters(table := new_table(game), party.newcomers, Owner(8, gm=False))
    except Refusal as refusal:
        assert len(str(refusal)) < 600  # noqa: PT017
    else:
        show_and_roll(game, table)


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


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda e: e.update(version=2), "newer version"),
        (lambda e: e.update(ruleset="chess"), "“chess”, and this bot plays symbaroum"),
        (lambda e: e.update(format="other"), "not a campaign's JSON"),
        (lambda e: e["characters"][1]["sheet"]["stats"].update(resolute=0), "characters[1].sheet.stats.resolute"),
        (lambda e: e["characters"][1].update(id=1), "characters[1].id: it is used twice"),
        (lambda e: e["characters"][1].update(name=e["characters"][0]["name"].upper()), "characters[1].name"),
        (lambda e: e["characters"][1].update(name="a, b"), "characters[1].name. A character's name cannot hold"),
        (lambda e: e["characters"][1].update(scene=77), "characters[1].scene"),
        (lambda e: e["characters"][1]["sheet"].update(temporery=3), "sheet.temporery: there is no such key, though"),
        (lambda e: e["settings"].update({"table-dice": False}), "though there is table_dice"),
        (lambda e: e.update(scenes=[]), "the party's scene"),
        (lambda e: e["scenes"][0].update(sources=[{"id": 9999, "name": "", "detail": {"level": 1}}]), "sources[0].id"),
        (
            lambda e: e.update(
                characters=[e["characters"][0] | {"id": n, "name": f"{n}", "scene": 1} for n in range(900, 926)]
            ),
            "25 characters at most",
        ),
    ],
)
def test_a_wrong_export_is_refused_with_the_place(change, words):
    export = json.loads((FIXTURES / "export-1-symbaroum.json").read_bytes())
    change(export)
    with pytest.raises(Refusal) as refusal:
        read_campaign(RULESETS, json.dumps(export).encode())
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("yes", "no"), [("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("TOSI", "EPÄTOSI"), ("PRAWDA", "FAŁSZ"), ("ИСТИНА", "ЛОЖЬ")]
)
def test_tick_boxes_in_any_language_and_filled_down_past_the_party(yes, no):
    text = f"sep=;\nName:;Leader;Resolute*;Cunning\nЯна;{yes};12\xa0;9\nJa;{no};8;7\n;{no};0;\n;{no};;\n"
    assert read(text) == [("Яна", Stats(12, 9, leader=True)), ("Ja", Stats(8, 7))]


def test_each_table_of_a_sheet_is_read_by_its_own_header():
    text = "name,resolute,cunning\nKarla,12,9\n\nCunning,Name,Resolute,Quick\n7,Guide,8,15\n"
    assert read(text) == [("Karla", Stats(12, 9)), ("Guide", Stats(8, 7, quick=15))]


def test_what_was_not_read_is_named():
    text = "name,resolute,cunning,notes\nA,12,9,,yes\nB,8,7\nTotal:,20,16\nAverage,10,8\n"
    party, _ = read_characters(Symbaroum(), text.encode())
    assert [newcomer.name for newcomer in party.newcomers] == ["A", "B"]
    assert (party.unused, party.totals) == (("notes", "column 5 (no title)"), ("4 (Total:)", "5 (Average)"))


def test_a_slip_in_an_edit_is_refused_with_its_line():
    with pytest.raises(Refusal, match="in line 3"):
        read_campaign(RULESETS, '{"name": "ЁЁЁЁЁЁЁЁЁЁЁЁ",\n"version": 1\n"format": 2,\n\n\n}'.encode())
