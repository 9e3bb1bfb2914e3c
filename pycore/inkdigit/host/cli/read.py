"""Read the numbers in pictures, text bitmaps and ink files."""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator

from inkdigit.errors import InkError
from inkdigit.reader import read
from inkdigit.reading import Reading

# What is taken from a folder. That includes formats that are refused, so that none is passed over silently.
_READ_IN_FOLDERS = re.compile(
    r"\.(png|jpe?g|jfif|webp|bmp|gif|tiff?|p[bgp]m|txt|json|hei[cf]|avif|pdf)$", re.IGNORECASE
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a picture, an ink file, or a folder of them"
    )
    parser.add_argument(
        "--json", action="store_true", help="print each file's whole reading as a line of JSON"
    )
    parser.add_argument("--alphabet", choices=("digits", "roman"), help="by default the model's, or digits")
    parser.add_argument("--model", help="a model's name or card, or a taught set")
    parser.add_argument("--length", type=int, metavar="N", help="expect exactly N digits")


def run(args: argparse.Namespace) -> int:
    options = {"alphabet": args.alphabet, "model": args.model, "length": args.length}
    read([], **options)  # a wrong option is one error, not one for every file
    files = [file for name in args.files for file in list(_files_in(name)) or [name]]
    steps, write = _with_progress(files)
    is_several = files != args.files[:1]
    failed = False
    for file in steps:
        label = f"{_printable(file)}: "
        try:
            reading = read(file, **options)
        except InkError as error:
            failed = True
            if args.json:
                write(json.dumps({"file": file, "error": str(error)}))
            else:
                write(f"{label}{error}", file=sys.stderr)
            continue
        write(
            json.dumps({"file": file, **reading})
            if args.json
            else _as_text(reading, label if is_several else "")
        )
    return int(failed)


def _as_text(reading: Reading, label: str) -> str:
    """A line for each line of writing. Doubt is shown where the text is, so that no pipe loses it."""
    lines: dict[int, list[str]] = {}
    for number in reading["numbers"]:
        mark = "" if number["status"] == "ok" else " (unsure)"
        lines.setdefault(number["line"], []).append(_printable(number["text"]) + mark)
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


def _with_progress(files: list[str]) -> tuple[Iterable[str], Callable[..., None]]:
    if len(files) == 1:
        return files, print
    from tqdm import tqdm  # takes longer to import than one file does to read

    return tqdm(files, unit="file", leave=False, disable=None), tqdm.write
