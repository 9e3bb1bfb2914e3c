"""The `inkdigit` command. Each subcommand is a module of `commands`."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from inkdigit.errors import InkError

COMMANDS = {
    "read": "read numbers from ink files and pictures",
    "build": "write the static site to a folder",
    "serve": "build the site and serve it",
    "train": "train a model",
    "eval": "measure a model",
    "reproduce": "rerun a published experiment",
}
_TRAINING_PACKAGES = ("jax", "optax", "sklearn", "scipy", "matplotlib")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a taught label may be any character, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="inkdigit", description="Read handwritten numbers.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    try:
        for name, summary in COMMANDS.items():
            subparser = subparsers.add_parser(name, help=summary)
            if arguments[:1] == [name]:  # the others are not imported, so that `read` starts quickly
                command = import_module(f"inkdigit.commands.{name}")
                subparser.description = command.__doc__
                subparser.set_defaults(run=command.run)
                command.add_arguments(subparser)
        args = parser.parse_args(arguments)
        return int(args.run(args))
    except (InkError, OSError) as error:
        parser.exit(1, f"inkdigit: {error}\n")
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in _TRAINING_PACKAGES:
            raise
        parser.exit(1, f'inkdigit: this needs {error.name}. In the checkout, run: pip install ".[train]"\n')
    except KeyboardInterrupt:
        return 130
