"""Build the site and serve it, until Ctrl+C."""

import argparse
import contextlib
import signal
import tempfile
from pathlib import Path

from inkdigit.errors import InkError
from inkdigit.host.cli.options import add_model_option
from inkdigit.host.site.build import build_site
from inkdigit.host.site.server import SiteServer

LOOPBACK, ALL_ADDRESSES = "127.0.0.1", "0.0.0.0"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        nargs="?",
        default=LOOPBACK,
        const=ALL_ADDRESSES,
        help="the address to listen on; --host alone opens the site to your network, to try it on a phone",
    )
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free port (default: 8000)")
    add_model_option(parser)


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Either way, the folder is cleared up.
    with (
        tempfile.TemporaryDirectory(prefix="inkdigit-") as folder,
        _listen(Path(folder), args.host, args.port) as server,
    ):
        build_site(Path(folder), models=args.models)
        is_open = args.host == ALL_ADDRESSES
        print(f"Serving http://{LOOPBACK if is_open else args.host}:{server.server_port}/", flush=True)
        if is_open:
            print("On a phone, use this computer's network address. Offline use needs HTTPS.", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
    return 0


def _listen(folder: Path, host: str, port: int) -> SiteServer:
    try:
        return SiteServer(folder, host, port)
    except (OSError, OverflowError) as error:
        raise InkError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from error
