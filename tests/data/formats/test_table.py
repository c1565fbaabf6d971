"""Tables as people and spreadsheets save them, read into any struct."""

import datetime
import sys
from io import BytesIO
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from msgspec import Meta, Struct

from data.formats import cells
from data.formats.table import read_table
from rules.parsing.fields import fields_of
from rules.refusal import Refusal
from tests.data.formats.workbooks import ods, xls, xlsx
from tests.support.refusals import saying


class Beast(Struct, frozen=True):
    level: Annotated[int, Meta(ge=1, le=9)]
    hidden: bool = False
    body_size: Literal["small", "large"] = "small"


CSV = "name,level,hidden,body-size\nWraith,2,yes,\nJätte,3,no,large\n"
ROWS = [["Name", "Level", "Hidden", "Body size"], ["Wraith", 2, True], ["Jätte", 3.0, False, "Large"]]
BEASTS = {"Wraith": Beast(2, hidden=True), "Jätte": Beast(3, body_size="large")}
EACH_FORMAT = pytest.mark.parametrize("save", [xlsx, xls, ods])


def table(file):
    return read_table(
        file.encode() if isinstance(file, str) else file, fields_of(Beast), limit=5, name_titles=["creature", "source"]
    )


def beasts(file):
    return {row.name: Beast(**row.values) for row in table(file).rows}


def refusal_of(file):
    """The innermost problem, and the values of every refusal around it."""
    with pytest.raises(Refusal) as caught:
        table(file)
    refusal, values = caught.value, {}
    while "cause" in refusal.values:
        values, refusal = values | refusal.values, refusal.values["cause"]
    return refusal.message, values | refusal.values


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_csv_with_a_title_spare_columns_and_spaces(separator, encoding):
    header, *rows = [f",{line},spare".replace(",", f" {separator}") for line in CSV.splitlines()]
    lines = ['"Our beasts, by name; autumn"', "", header.upper(), separator * 7, *rows, "", " "]
    assert beasts("\r\n".join(lines).encode(encoding)) == BEASTS


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace("\n", "\r"),
        CSV.rstrip(),
        CSV + ",,,,,\r\n" * 30_000,
        "sep=,\n" + CSV,
        "Name\n" + CSV,
        CSV.replace("2,yes", "2.0,1.0").replace("no", "0.0"),
        CSV.replace("body-size", "BodySize:").replace("level", "Level *"),
        CSV.replace("Jätte", CSV.split()[0] + "\nJätte"),
        CSV.replace("Jätte", "Giants\n" + CSV.split()[0] + "\nJätte"),
        f"```csv\n{CSV}```\n",
        CSV.replace("yes,", "yes,–"),
    ],
    ids=range(11),
)
def test_other_ways_of_writing_csv(text):
    assert beasts(text) == BEASTS


@pytest.mark.parametrize(
    ("yes", "no"), [("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("TOSI", "EPÄTOSI"), ("PRAWDA", "FAŁSZ"), ("ИСТИНА", "ЛОЖЬ")]
)
def test_tick_boxes_in_any_language_and_filled_down_past_the_table(yes, no):
    assert beasts(CSV.replace("yes", yes).replace("no", no) + f",0,{no}\n,,{no}\n") == BEASTS


@pytest.mark.parametrize(("encoding", "guessed"), [("cp1252", True), ("utf-8", False), ("utf-16", False)])
def test_only_a_legacy_code_page_is_a_guess(encoding, guessed):
    assert table(CSV.encode(encoding)).encoding_guessed is guessed


def test_a_row_says_which_cells_were_filled():
    assert [tuple(row.values) for row in table(CSV).rows] == [("level", "hidden"), ("level", "hidden", "body_size")]


def test_what_was_not_read_is_named():
    read = table("name,level,notes\nA,1,,yes\nB,8\nTotal:,9\nAverage,4.5\n")
    assert [row.name for row in read.rows] == ["A", "B"]
    assert (read.unread_columns, read.unread_rows) == (("notes", "D"), ((4, "Total:"), (5, "Average")))


@pytest.mark.parametrize(
    ("text", "problem", "values"),
    [
        ("", saying("That file is empty"), {}),
        ("\x00\x01\x02" * 50, saying("That is not a kind"), {}),
        ("Dear diary", saying("That file has no header"), {"required": ["name", "level"]}),
        ("Title\nlevel,hidden\n1,1", saying("needs a column called name"), {"row": 2}),
        (CSV + "Level,Name\n3,Troll", saying("both look like column titles"), {"first": 1, "second": 4}),
        ('[{"name": "A", "level": 1}]', saying("That file is JSON"), {}),
        ("| name | level |\n|---|---|\n| A | 1 |", saying("a Markdown table"), {}),
        ("name,level", saying("There is nothing to"), {"row": 1}),
        ("name,level,Level\nA,1,2", saying("has more than one"), {"first": "level", "second": "Level"}),
        (
            "Title\n\nname,level\nA,1\nB,ten",
            saying("{field} must be a whole number from {low} to {high}, not “{text}”."),
            {"row": 5, "field": "level"},
        ),
        ("name,level\n,1", saying("Fill it in, or"), {"row": 2, "field": "name"}),
        ("name,level\n#N/A,1", saying("shows the error"), {"row": 2, "field": "name"}),
        ("name,level\n" + "A" * 51 + ",1", saying("A name can have"), {"row": 2}),
        (CSV + "JATTE,1", saying("is in the file"), {"first": 3, "second": 4}),
        ('name,level,notes\nA,1,"open\nB,1,x', saying("has a quotation mark"), {"row": 2}),
        ("name,level\n" + "".join(f"{n},1\n" for n in range(6)), saying("rows can be imported"), {"limit": 5}),
        (
            CSV + ",,,,,,,,x\n" * 20_000,
            saying("That file has over {limit} lines. Save the table on a sheet of its own."),
            {},
        ),
        (CSV + ("x," * 40_000 + "\n") * 6, saying("filled cells"), {}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_refusal_names_the_fault(text, problem, values):
    found, found_values = refusal_of(text)
    assert found == problem
    assert values.items() <= found_values.items()


@EACH_FORMAT
def test_a_workbook_is_read_from_whichever_sheet_has_the_table(save):
    beside = [[None, None, *row] for row in ROWS]
    beside[1][0] = "Chapter 1"
    sheets = {"Notes": [["Name"], ["x"]], "Empty": [], "Template": ROWS[:1], "Beasts": [["Beasts"], [], [], *beside]}
    read = table(save(sheets | {"Old": ROWS}))
    assert {row.name: Beast(**row.values) for row in read.rows} == BEASTS
    assert ([row.number for row in read.rows], read.unread_columns, read.unread_sheets) == ([5, 6], ("A",), ("Old",))


def test_a_hidden_sheet_comes_after_the_visible_ones():
    sheets = {"Old": [ROWS[0], ["Rat", 1]], "New": ROWS}
    assert beasts(xlsx(sheets, lambda book: setattr(book["Old"], "sheet_state", "hidden"))) == BEASTS


def test_typed_cells_are_read_as_they_are_shown():
    assert beasts(xlsx({"A": [ROWS[0], [1138, 0.1 * 3 * 10, 1]]})) == {"1138": Beast(3, hidden=True)}


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        (["A", 2.5], saying("{field} must be a whole number from {low} to {high}, not “{text}”.")),
        (["A", True], saying("{field} must be a whole number from {low} to {high}, not “{text}”.")),
        (
            ["A", datetime.date(1900, 1, 2)],
            saying("{field} must be a whole number from {low} to {high}, not “{text}”."),
        ),
        (["A", 1, "#REF!"], saying("shows the error")),
    ],
)
def test_a_wrong_cell_is_refused_with_its_sheet_and_row(row, problem):
    found, values = refusal_of(xlsx({"Notes": [], "Beasts": [[], ROWS[0], row]}))
    assert (found, values["sheet"], values["row"]) == (problem, "Beasts", 3)


@EACH_FORMAT
def test_a_workbook_that_was_cut_short_is_refused(save):
    assert refusal_of(save({"A": ROWS})[:700])[0] == saying("That file is damaged")


def test_a_zip_bomb_is_refused_without_being_unpacked(monkeypatch):
    monkeypatch.delattr(cells.subprocess, "run")
    with ZipFile(out := BytesIO(xlsx({"A": ROWS})), "a", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * cells.MAX_UNPACKED)
    assert refusal_of(out.getvalue())[0] == saying("That workbook is too")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the reader's memory")
@pytest.mark.parametrize("far", ["XFD1048576", "Z1000000"])
def test_a_huge_sparse_sheet_is_refused(far):
    body = xlsx({"A": ROWS}, lambda book: book["A"].__setitem__(far, "x"))
    assert refusal_of(body)[0] == saying("That workbook is too")


@pytest.mark.parametrize("title", ["type", "source", "creature"])
def test_a_cell_that_reads_like_a_title_makes_no_header(title):
    read = table(f"{title},name,level\nUndead,Wraith,2\nCreature,Ghoul,7\nSource,Well,3")
    assert {row.name: row.values["level"] for row in read.rows} == {"Wraith": 2, "Ghoul": 7, "Well": 3}
    assert read.unread_columns == (title,)


@pytest.mark.parametrize("row", ["Total,5", "Total,3,no", "Total,3,,calm", "Average,3"])
def test_someone_called_total_is_no_sum(row):
    assert len(table(f"name,level,hidden,status\nA,1\nB,2\n{row}").rows) == 3


def test_a_workbook_with_a_password_or_in_binary_is_refused_as_such():
    locked = xls({"A": ROWS}).replace("Workbook\0\0\0\0\0\0\0\0".encode("utf-16-le"), cells._ENCRYPTED)
    assert refusal_of(locked)[0] == saying("That workbook has a password")
    with ZipFile(binary := BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.bin", b"")
    assert refusal_of(binary.getvalue())[0] == saying(".xlsb")
