"""Read the numbers in pictures, PDFs, text bitmaps and ink files."""

import argparse
import json
import locale
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from inkdigit.errors import InkError
from inkdigit.host.files import write_atomically
from inkdigit.pages import read_pages
from inkdigit.reader import read

Record = dict[str, Any]
"""A page's Reading with its `file` and `page`, or those with an `error`."""

_DECIMAL_MARKS = {"point": ".", "comma": ","}
# What is taken from a folder. That includes formats that are refused, so that none is passed over silently.
_READ_IN_FOLDERS = re.compile(
    r"\.(png|jpe?g|jfif|webp|bmp|gif|tiff?|p[bgp]m|txt|json|hei[cf]|avif|pdf)$", re.IGNORECASE
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a picture, a PDF, an ink file, or a folder of them"
    )
    printed = parser.add_mutually_exclusive_group()
    printed.add_argument("--json", action="store_true", help="print each page's reading as a line of JSON")
    printed.add_argument("--csv", action="store_true", help="print the tables as CSV")
    parser.add_argument("--xlsx", type=Path, metavar="FILE", help="write the tables as a workbook")
    parser.add_argument(
        "--decimal", choices=_DECIMAL_MARKS, help="your spreadsheet's decimal mark (default: the locale's)"
    )
    parser.add_argument(
        "--alphabet", choices=("digits", "math", "roman"), help="by default the model's, or digits"
    )
    parser.add_argument("--allow", metavar="CHARACTERS", help="expect only these")
    parser.add_argument("--model", help="a model's name or card, or a taught set")
    parser.add_argument("--length", type=int, metavar="N", help="expect exactly N digits")


def run(args: argparse.Namespace) -> int:
    given = {name: getattr(args, name) for name in ("alphabet", "allow", "model", "length")}
    options = {name: value for name, value in given.items() if value is not None}
    read([], **options)  # a wrong option is one error, not one for every file
    if args.xlsx:
        _check_workbook_path(args.xlsx)
    warnings.filterwarnings("ignore", module="PIL")  # what matters of them is reported as an error
    files = [file for name in args.files for file in list(_files_in(name)) or [name]]
    progress = _Progress(len(files))
    sheets, failed = [], False
    for record in _records(files, options, progress):
        is_one_of_many = files != args.files[:1] or progress.pages > 1
        label = _printable(record["file"]) + (f", page {record['page']}" if progress.pages > 1 else "")
        failed |= "error" in record
        if args.json:
            progress.print(json.dumps(record))
        elif "error" in record:
            progress.print(f"{label}: {record['error']}", file=sys.stderr)
        elif not (args.csv or args.xlsx):
            progress.print(_as_text(record, f"{label}: " if is_one_of_many else ""))
        if args.csv or args.xlsx:
            sheets.append(_sheet(record))
    progress.close()
    if sheets:
        _export(sheets, args)
    return int(failed)


class _Progress:
    """A bar of pages, once there are several: tqdm takes longer to import than one page does to read."""

    def __init__(self, files: int) -> None:
        self.print: Callable[..., None] = print
        self.pages = 1
        """How many the present file has."""
        self._total = files
        self._bar: Any = None

    def count(self, page: int, pages: int) -> None:
        self.pages = pages
        self._total += (pages - 1) * (page == 1)
        if self._total > 1 and self._bar is None:
            from tqdm import tqdm

            self._bar, self.print = tqdm(unit="page", leave=False, disable=None), tqdm.write
        if self._bar is not None:
            self._bar.total = self._total
            self._bar.update()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _records(files: list[str], options: dict[str, Any], progress: _Progress) -> Iterator[Record]:
    for file in files:
        try:
            for reading in read_pages(file, progress=progress.count, **options):
                found = {"error": reading["error"]} if "error" in reading else reading
                yield {"file": file, "page": reading["page"], **found}
        except InkError as error:
            progress.count(1, 1)
            yield {"file": file, "error": str(error)}


def _sheet(record: Record) -> Record:
    """Only what an export needs, so that a long stack takes little memory."""
    from inkdigit.sheets.sheet import sheet_of

    origin: Record = {key: record[key] for key in ("page", "error") if key in record}
    return {"file": _printable(record["file"]), **origin, **({} if "error" in record else sheet_of(record))}


def _check_workbook_path(path: Path) -> None:
    from inkdigit.sheets.workbook import is_own_workbook

    if path.suffix.lower() != ".xlsx":
        raise InkError(f"--xlsx needs a name that ends in .xlsx, not {path.name!r}.")
    if path.exists() and not is_own_workbook(path):
        raise InkError(f"{path} was saved by another program. Choose another name, or delete it first.")


def _export(sheets: Iterable[Record], args: argparse.Namespace) -> None:
    from inkdigit.sheets.delimited import as_csv
    from inkdigit.sheets.stack import stack_pages

    stacks = stack_pages(sheets)
    decimal = _DECIMAL_MARKS.get(args.decimal) or _decimal_mark()
    if args.xlsx:
        from inkdigit.sheets.workbook import as_xlsx

        write_atomically(args.xlsx, as_xlsx(stacks, decimal))
    if args.csv:
        sys.stdout.buffer.write(as_csv(stacks, decimal).encode())  # as text, Windows would double each CR
    if unchecked := sum(entry.kind == "unsure" for stack in stacks for row in stack.rows for entry in row):
        print(f"Doubtful cells, named in the column of notes: {unchecked}", file=sys.stderr)


def _decimal_mark() -> str:
    with suppress(locale.Error):  # the locale is not installed
        locale.setlocale(locale.LC_NUMERIC, "")
    return "," if locale.localeconv()["decimal_point"] == "," else "."


def _as_text(reading: Record, label: str) -> str:
    """A line for each line of writing. Doubt is shown where the text is, so that no pipe loses it."""
    lines: dict[int, list[str]] = {}
    for number in reading["numbers"]:
        mark = "" if number["status"] == "ok" else " (unsure)"
        verdict = f" ({str(number['holds']).lower()})" if "holds" in number else ""
        lines.setdefault(number["line"], []).append(_printable(number["text"]) + mark + verdict)
    return "\n".join(label + " ".join(line) for line in lines.values() or [[f"({reading['status']})"]])


def _printable(text: str) -> str:
    return text if text.isprintable() else ascii(text)


def _files_in(name: str) -> Iterator[str]:
    """The files under a folder, with page2 before page10; then what cannot be listed, such as a file."""
    failures: list[OSError] = []
    for folder, folders, names in os.walk(name, onerror=failures.append):
        folders[:] = sorted((each for each in folders if not each.startswith(".")), key=_natural)
        for each in sorted(names, key=_natural):
            if _READ_IN_FOLDERS.search(each) and not each.startswith("."):
                yield os.path.join(folder, each)
    yield from (failure.filename for failure in failures)


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
