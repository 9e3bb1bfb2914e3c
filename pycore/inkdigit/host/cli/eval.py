"""Measure a model through `inkdigit.read`: accuracy, confusion matrices and sheets of the mistakes."""

import argparse
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from inkdigit.errors import InkError
from inkdigit.host.cli.options import add_data_option, positive
from inkdigit.host.evaluation import report
from inkdigit.pipeline.choice import choose_classifier

SUITES = ("digits", "drawn", "numbers", "roman", "maths", "doubt", "pictures", "tables", "teaching")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all but the last)"
    )
    add_data_option(parser)
    parser.add_argument(
        "--split",
        choices=("validation", "test"),
        default="validation",
        help="test is for final figures only (default: %(default)s)",
    )
    parser.add_argument("--model", help="a model's name or path (default: that of each alphabet)")
    parser.add_argument(
        "--samples",
        type=Path,
        metavar="PATH",
        help="measure on your own class folders, text bitmaps, IDX or CSV instead",
    )
    parser.add_argument("--limit", type=positive, metavar="N", help="at most this many samples a measure")
    parser.add_argument(
        "--sheets",
        type=Path,
        default="mistakes",
        metavar="DIR",
        help="for the sheets of mistakes (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    drawn = False
    for measure in _measures(args):
        print(measure, flush=True)
        if measure.confusions:
            print(measure.confusions)
        if measure.mistakes:
            name = "-".join(re.findall(r"\w+", measure.name.lower()))
            report.draw_sheet(measure.mistakes, args.sheets / f"{name}.png")
            drawn = True
    if drawn:
        print(f"Sheets of the mistakes are in {args.sheets}.")
    return 0


def _measures(args: argparse.Namespace) -> Iterator[report.Measure]:
    if args.samples:
        from inkdigit.host.evaluation import own

        yield from own.measure(args.samples, args.model, args.limit)
        return
    if unknown := [suite for suite in args.suites if suite not in SUITES]:
        raise InkError(f"There is no suite called {unknown[0]!r}. Choose from: {', '.join(SUITES)}.")
    usual = list(SUITES[:-1])
    if args.model:
        is_roman = choose_classifier(None, args.model).alphabet == "roman"
        usual = [suite for suite in usual if (suite == "roman") == is_roman]
    for suite in args.suites or usual:
        yield from import_module(f"inkdigit.host.evaluation.{suite}").measure(
            args.data, args.split, args.model, args.limit
        )
