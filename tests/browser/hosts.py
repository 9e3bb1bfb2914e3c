"""A web host for tests: serves under a sub-path with a strict policy, and fails on request."""

import threading
from fnmatch import fnmatch
from pathlib import Path

from inkdigit.host.site.server import SiteHandler, SiteServer
from inkdigit.nn.paths import bundled

SUB_PATH = "/some/where/"
SOURCES = "/source/"
"""The modules of web/ one by one, for tests of those that the build joins."""
STRICT_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; "
    "object-src 'none'; base-uri 'none'"
)


def source(path):
    if path == "runtime/release.js":  # Only a build writes it.
        return b"export const release = {}, assetUrls = {}, siteUrl = new URL(location);"
    return (bundled("web") / path).read_bytes()


class Host:
    """`faults` maps a pattern of paths to a function that answers in the handler's place."""

    def __init__(self, folder, headers=None):
        self.headers = {"Content-Security-Policy": STRICT_POLICY} if headers is None else headers
        self.requests = []
        self.faults = {}
        host = self

        class Handler(SiteHandler):
            protocol_version = "HTTP/1.0"  # No connection may outlive stop().

            def do_GET(self):
                host.requests.append(self.path)
                if self.path.startswith(SOURCES):
                    return self.answer(source(self.path.removeprefix(SOURCES)), kind="text/javascript")
                if not self.path.startswith(SUB_PATH):
                    return self.send_error(404)
                self.path = self.path[len(SUB_PATH) - 1 :]
                matching = (fault for pattern, fault in host.faults.items() if fnmatch(self.path, pattern))
                return next(matching, SiteHandler.do_GET)(self)

            def content(self):
                return Path(self.translate_path(self.path)).read_bytes()

            def answer(self, body, *, length=None, kind="application/octet-stream"):
                self.send_response(200)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(length or len(body)))
                self.send_header("Cache-Control", "max-age=600")  # A retry has to get past this.
                self.end_headers()
                self.wfile.write(body)

            def end_headers(self):
                for name, value in host.headers.items():
                    self.send_header(name, value)
                super().end_headers()

        self._server = SiteServer(folder, "127.0.0.1", 0, Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()
