"""Options that several commands share."""

import argparse
import os
from pathlib import Path


def add_data_option(parser: argparse.ArgumentParser) -> None:
    default = os.environ.get("INKDIGIT_DATA", "data")
    text = "the folder of public data sets (default: $INKDIGIT_DATA, or ./data)"
    parser.add_argument("--data", type=Path, default=default, metavar="DIR", help=text)


def add_model_option(parser: argparse.ArgumentParser) -> None:
    text = "add a model of your own; may be given again"
    parser.add_argument(
        "--model", dest="models", action="append", default=[], type=Path, metavar="CARD", help=text
    )


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)
