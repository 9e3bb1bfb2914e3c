"""The `inkdigit` command. Each subcommand is a module beside this one."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from inkdigit.errors import InkError

COMMANDS = {
    "read": "read numbers from ink files and pictures",
    "build": "write the static site to a folder",
    "serve": "build the site and serve it",
    "train": "train a model",
    "eval": "measure a model",
    "reproduce": "rerun a published experiment",
}
_TRAINING_PACKAGES = ("cv2", "jax", "joblib", "matplotlib", "optax", "scipy", "skimage", "sklearn")
# The statuses that a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    atexit.register(gc.freeze)  # a last search for garbage would be a seventh of the time of `read`
    if isinstance(sys.stdout, io.TextIOWrapper):  # a taught label may be any character, whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()  # here, so that a closed pipe is noticed here
    except BrokenPipeError:  # as after `| head`; Python would flush again on its way out, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (InkError, OSError) as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in _TRAINING_PACKAGES:
            raise
        _fail(f'this needs {error.name}. In the checkout, run: pip install ".[train]"')
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="inkdigit", description="Read handwritten numbers.")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        if arguments[:1] == [name]:  # the others are not imported, so that `read` starts quickly
            command = import_module(f"inkdigit.host.cli.{name}")
            subparser.description = command.__doc__
            subparser.set_defaults(run=command.run)
            command.add_arguments(subparser)
    return parser.parse_args(arguments)


def _fail(message: str) -> NoReturn:
    print(f"inkdigit: {message}", file=sys.stderr)
    raise SystemExit(1)
