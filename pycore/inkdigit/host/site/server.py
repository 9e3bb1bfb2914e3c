"""A static file server for trying the site."""

import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class SiteHandler(SimpleHTTPRequestHandler):
    """Serves files quietly, with types that do not depend on the Windows registry."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".webmanifest": "application/manifest+json",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # The browser left in the middle of a download.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    """Serves a folder. A page asks for its modules all at once, which overflows the default queue."""

    request_queue_size = 128
    allow_reuse_address = os.name != "nt"  # On Windows it would bind a port that is in use.

    def __init__(self, folder: Path, host: str, port: int, handler: type[SiteHandler] = SiteHandler) -> None:
        super().__init__((host, port), partial(handler, directory=str(folder)))
