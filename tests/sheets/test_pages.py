"""Files of many pages, in Python and on the command line."""

import json
import zipfile

import pytest
from PIL import Image

import inkdigit
from inkdigit.host.cli.main import main
from picture.pictures import encoded, written
from sheets.documents import cut_tiff, locked_pdf, mixed_tiff, pdf_of, thumbnail, tiff_of, with_page_damaged


@pytest.fixture
def saved(tmp_path):
    def save(content, name="scan"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("mode", ["RGB", "1"])
def test_a_pdf_gives_a_reading_a_page_as_each_is_asked_for(saved, mode):
    steps = []
    pages = inkdigit.read_pages(
        saved(pdf_of("407", "52", mode=mode)), progress=lambda *step: steps.append(step)
    )
    first = next(pages)
    assert (first.page, first.text, steps) == (1, "407", [(1, 2)])
    assert first.numbers[0].box == pytest.approx([36, 36, 118, 52], abs=8)
    assert [(each.page, each.text) for each in pages] == [(2, "52")]


def test_a_tiff_gives_its_pages_and_not_its_thumbnails(saved):
    content, texts = mixed_tiff()
    assert [each.text for each in inkdigit.read_pages(saved(content))] == texts


def test_read_takes_a_file_of_one_page_and_never_drops_later_ones(saved):
    for content in (pdf_of("407"), tiff_of((written("407"), {}), thumbnail())):
        assert inkdigit.read(saved(content)).text == "407"
    for content in (pdf_of("1", "2"), mixed_tiff()[0]):
        with pytest.raises(inkdigit.InkError, match="several pages"):
            inkdigit.read(saved(content))


def test_a_damaged_page_is_named_and_the_others_go_on(saved):
    first, damaged, last = inkdigit.read_pages(saved(with_page_damaged(pdf_of("407", "52", "18"), 2)))
    assert (first.text, last.text) == ("407", "18")
    assert (damaged.page, damaged.status, damaged.text) == (2, "unsure", "") and "damaged" in damaged.error


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_tiff_that_is_cut_short_gives_what_is_there(saved):
    first, *lost = inkdigit.read_pages(saved(cut_tiff()))
    assert first.text == "52" and [each.page for each in lost if "damaged" in each.error] == [2, 3]


def test_a_file_that_cannot_be_opened_names_the_cause(saved):
    dot = Image.new("1", (1, 1))
    too_long = encoded(dot, "PDF", save_all=True, append_images=[dot] * 2000)
    for content, cause in [(locked_pdf(), "password"), (too_long, "2,000 pages"), (b"II*\0junk", "TIFF")]:
        with pytest.raises(inkdigit.InkError, match=cause):
            list(inkdigit.read_pages(saved(content)))


def test_the_command_prints_a_line_a_page(saved, capsys):
    file = str(saved(with_page_damaged(pdf_of("407", "52"), 2)))
    assert main(["read", "--json", file]) == 1
    good, bad = map(json.loads, capsys.readouterr().out.splitlines())
    assert (good["page"], good["text"], bad["page"]) == (1, "407", 2) and bad.keys() == {
        "file",
        "page",
        "error",
    }
    assert main(["read", file]) == 1
    out, err = capsys.readouterr()
    assert out == f"{file}, page 1: 407\n" and f"{file}, page 2: This page is damaged" in err


def test_the_command_exports_and_names_what_it_could_not_read(saved, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    saved(pdf_of("007", "-3.5"), "a.pdf"), saved(locked_pdf(), "b.pdf")
    assert main(["read", "--csv", "--xlsx", "out.xlsx", "--decimal", "comma", "a.pdf", "b.pdf"]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "\ufefffile;page;row;column 1;note",
        'a.pdf;1;1;"=""007""";',
        "a.pdf;2;1;-3,5;",
        "",
        "file;page;note",
        "b.pdf;;not read: This PDF needs a password. Save a copy without one.",
    ]
    assert b"<v>-3.5</v>" in zipfile.ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")


def test_the_command_replaces_only_its_own_workbook(saved, tmp_path):
    scan, own = str(saved(pdf_of("7"), "scan.pdf")), str(tmp_path / "own.xlsx")
    assert main(["read", "--xlsx", own, scan]) == main(["read", "--xlsx", own, scan]) == 0
    for other in (saved(b"a year's marks", "marks.xlsx"), saved(b"the first scan", "first.pdf")):
        before = other.read_bytes()
        with pytest.raises(SystemExit, match="1"):
            main(["read", "--xlsx", str(other), scan])
        assert other.read_bytes() == before
