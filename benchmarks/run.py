"""Time inkdigit beside its peers, and print the figures as Markdown tables. See README.md."""

import argparse
import os
import tempfile
from pathlib import Path

from threadpoolctl import threadpool_limits

import accuracy
import in_browser
import on_host
import photos
import start_up
from inputs import Inputs
from stage import open_stage

SECTIONS = {
    "start-up": start_up.measure,
    "digit": in_browser.beside_peers,
    "host": on_host.beside_peers,
    "photo": photos.beside_peer,
    "accuracy": accuracy.lines,
    "photo-accuracy": accuracy.whole_photos,
    "pages": photos.pages,
    "browser-pdf": photos.stack_in_browser,
    "host-pdf": photos.stack_on_host,
    "ink-sizes": in_browser.ink_by_size,
    "picture-sizes": in_browser.pictures_by_size,
    "taught-sizes": in_browser.taught_sets_by_size,
    "host-sizes": on_host.by_size,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)} (default: all)")
    data = os.environ.get("INKDIGIT_DATA")
    parser.add_argument("--data", type=Path, default=data, required=not data, help="the data sets and peers/")
    parser.add_argument("--runs", type=int, default=5, help="repetitions behind each median (default: 5)")
    parser.add_argument("--split", choices=("validation", "test"), default="validation", help="for accuracy")
    parser.add_argument("--limit", type=int, default=200, help="samples of each set (default: %(default)s)")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")

    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        inputs = Inputs(args.data, Path(folder, "inputs"))
        with open_stage(Path(folder), inputs, args.runs, args.split, args.limit) as stage:
            for name in args.sections or SECTIONS:
                SECTIONS[name](stage)


if __name__ == "__main__":
    main()
