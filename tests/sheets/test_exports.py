"""Sheets, how they stack, and what a spreadsheet makes of them."""

import base64
import subprocess
from xml.etree import ElementTree

import pytest

from browser.conftest import program  # noqa: F401
from inkdigit.bridge import sheets
from inkdigit.sheets.sheet import sheet_of
from inkdigit.sheets.stack import stack_pages
from sheets.readings import MARKS, reading_of


def page(name, *rows, lines=(), headings=()):
    sheet = sheet_of(reading_of(rows, lines))
    for cell, text in zip(sheet["tables"][0][0] if headings else (), headings, strict=False):
        cell |= {"status": "ok", "text": text, "typed": True}
    return {"file": name, "page": 1, **sheet}


def texts(stacks):
    return [["|".join(entry.text for entry in row) for row in stack.rows] for stack in stacks]


def test_a_sheet_holds_each_number_and_word_once():
    sheet = sheet_of(MARKS)
    assert [[cell["text"] for cell in row] for row in sheet["tables"][0][1:]] == [
        ["", "007", "3.5"],
        ["", "", "60"],
    ]
    assert sheet["tables"][0][1][0]["guess"] == "100"
    assert [[cell["text"] for cell in row] for row in sheet["lines"]] == [["12"]]
    assert [cell["guess"] for cell in sheet["words"]] == ["50"]


def test_pages_of_one_layout_stack_under_headings_typed_once():
    pages = [
        page("a", ["~1", "~1"], ["~1", "47?"]),
        page("b", ["~1", "~1"], ["", "60"], headings=["Name", "Mark"], lines=[["1", "2"], ["3"]]),
        page("c", ["~1", "~1"], ["5", "6"], headings=["Day", "Rain"]),
        page("d", ["~1", "", ""], ["~1", "8", "9"]),
        page("blank"),
        {"file": "e", "page": 4, "error": "Torn."},
    ]
    assert texts(stack_pages(pages)) == [
        ["file|page|row|Name|Mark|note", "a|1|1||47|unchecked: Mark; words not read: Name", "b|1|1||60|"],
        ["file|page|row|Day|Rain|note", "c|1|1|5|6|"],
        [
            "file|page|row|column 1|column 2|column 3|note",
            "d|1|1||||words not read: column 1",
            "d|1|2||8|9|words not read: column 1",
        ],
        ["file|page|row|column 1|column 2|note", "b|1|1|1|2|", "b|1|2|3||"],
        ["file|page|note", "blank|1|no numbers found", "e|4|not read: Torn."],
    ]


def test_a_further_table_neither_joins_its_neighbour_nor_parts_it_from_the_stack():
    first, second = page("a", ["1", "2"]), page("b", ["3", "4"])
    second["tables"] = [*page("b", ["9"])["tables"], *second["tables"], *page("b", ["5", "6"])["tables"]]
    assert [rows[1:] for rows in texts(stack_pages([first, second]))] == [
        ["a|1|1|1|2|", "b|1|1|3|4|"],
        ["b|1|1|9|"],
        ["b|1|1|5|6|"],
    ]


def test_a_page_is_copied_cell_for_cell():
    copied = sheets.cells(sheet=sheet_of(MARKS), decimal=",")
    assert copied.split("\r\n") == ["\t\t", '\t"=""007"""\t3,5', "\t\t60", "", "12"]
    assert sheets.cells(sheet=sheet_of(reading_of(lines=[["007"]])), decimal=".") == "007"


def test_corrections_give_a_reading_again():
    sheet = sheet_of(MARKS)
    sheet["tables"][0][1][0] |= {"status": "ok", "text": "Ann", "typed": True}
    sheet["tables"][0][1][2] |= {"status": "ok", "text": "8.5", "typed": True}
    reading = sheets.corrected(reading=MARKS, sheet=sheet, alphabet="digits")
    assert (reading["status"], reading["text"]) == ("ok", "007 8.5\n60\n12")
    name, _, mark = reading["tables"][0]["rows"][1]
    assert (name["status"], name["text"], mark["value"]) == ("words", "Ann", 8.5)
    assert [reading["numbers"][index]["text"] for index in mark["numbers"]] == ["8.5"]


NUMBERS = {"47": 47, "-3.5": -3.5, "2,25": 2.25, "1.234,5": 1234.5, "1,234,567": 1234567, "0": 0}
TEXTS = [
    "3/4",
    "12/05/2026",
    "6:49",
    "1.2.3",
    "1e5",
    "3 Mar",
    "TRUE",
    "1" * 20,
    "12 5",
    "-3+5",
    "2+3=5",
    "王芳",
]
TEXTS += ['Ann "A"; B, C', "<r><t>x</t></r>", "_x0041_"]
FORMULAS = ["=1+1", "@SUM(1)", "+A1", '=HYPERLINK("x")']
ROW = [*NUMBERS, *TEXTS, *FORMULAS, "007", "45%", "4.50", "9?"]
LOCALES = {"en-US": (".", "44,34,76"), "de-DE": (",", "59,34,76")}
OFFICE, TABLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table"))


@pytest.mark.parametrize("locale", LOCALES)
def test_libreoffice_shows_what_was_written(locale, program, tmp_path):  # noqa: F811
    decimal, delimiters = LOCALES[locale]
    options = {"pages": [page("=a.png", ROW)], "decimal": decimal, "language": "en"}
    (tmp_path / "text.csv").write_bytes(sheets.csv(**options).encode())
    (tmp_path / "book.xlsx").write_bytes(base64.b64decode(sheets.xlsx(**options)))
    settings = tmp_path / "profile" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Setup/L10N">'
        f'<prop oor:name="ooSetupSystemLocale"><value>{locale}</value></prop></item></oor:items>'
    )
    office = [program("soffice"), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    # The last of the filter's options has it look for dates and times too, as Excel does.
    for file in ([f"--infilter=CSV:{delimiters},1,,0,false,true", "text.csv"], ["book.xlsx"]):
        subprocess.run(
            [*office, "--convert-to", "fods", *file], cwd=tmp_path, check=True, capture_output=True
        )

    for name in ("text", "book"):
        document = ElementTree.parse(tmp_path / f"{name}.fods")
        row = list(document.iter(f"{TABLE}table-row"))[1]
        cells = [
            cell for cell in row for _ in range(min(int(cell.get(f"{TABLE}number-columns-repeated", 1)), 9))
        ]
        cells = dict(zip(ROW, cells[3:], strict=False))
        shown = {text: "".join(cell.itertext()).strip() for text, cell in cells.items()}
        values = {text: cell.get(f"{OFFICE}value") for text, cell in cells.items()}
        assert {text: float(values[text]) for text in NUMBERS} == NUMBERS
        assert shown["-3.5"] == f"-3{decimal}5" and shown["007"] == "007" and shown["45%"] == "45%"
        assert [(shown[text], values[text]) for text in TEXTS] == [(text, None) for text in TEXTS]
        assert [shown[text].removeprefix("'") for text in FORMULAS] == FORMULAS
        assert f"unchecked: column {len(ROW)}" in "".join(row.itertext())

    assert (values["007"], values["45%"], shown["4.50"]) == ("7", "0.45", f"4{decimal}50")
    amber = [style for style in document.iterfind(".//{*}style") if b"#ffd966" in ElementTree.tostring(style)]
    names = {value for style in amber for key, value in style.items() if key.endswith("}name")}
    assert [text for text, cell in cells.items() if cell.get(f"{TABLE}style-name") in names] == ["9?"]
