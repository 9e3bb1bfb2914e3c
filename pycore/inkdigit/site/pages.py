"""Lays out web/ so that a page can never load the code of another version."""

import base64
import hashlib
import json
import posixpath
import re
from typing import Any

from inkdigit.site.cache import Files

VERSIONED = ("app/", "element/", "runtime/")
_REFERENCE = re.compile(rf"""(["'](?:\./|(?:\.\./)*))(?={"|".join(VERSIONED)})""")
_MODULE_SCRIPT = re.compile(r'<script(?=[^>]*type="module")[^>]*src="([^"]+)"')
_DOC_COMMENT = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)
_STATIC_IMPORT = re.compile(r'^(?:import|export) (?:[^;"]*? from )?"(\.[^"]+)";', re.MULTILINE)


def lay_out(web: Files, release: dict[str, Any], cards: list[dict[str, Any]]) -> Files:
    """Move the code into a folder named after the version, and point pages and inkdigit.js at it."""
    version = release["version"]
    module = 'export const siteUrl = new URL("../../", import.meta.url);\n'
    module += f"export const release = {json.dumps(release)};\n"
    site = {
        "version.json": json.dumps({"version": version}).encode(),
        f"{version}/inkdigit.js": web["inkdigit.js"],
        f"{version}/runtime/release.js": module.encode(),
        f"{version}/runtime/cards.json": json.dumps(cards).encode(),
    }
    for path, content in web.items():
        if path.startswith(VERSIONED):
            if not path.endswith(".d.ts"):
                site[f"{version}/{path}"] = _without_types(content) if path.endswith(".js") else content
        elif path.endswith((".html", ".js", ".css")) and path != "sw.js":
            site[path] = _REFERENCE.sub(rf"\g<1>{version}/", content.decode()).encode()
        else:
            site[path] = content
    return site | {path: _with_head(path, site, version) for path in site if path.endswith(".html")}


def service_worker(site: Files, version: str) -> bytes:
    """sw.js, told the hash of each file that it keeps."""
    files = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for path, content in sorted(site.items())
        if path not in ("sw.js", "version.json") and not path.endswith((".d.ts", ".whl", ".nojekyll"))
    }
    before, after = site["sw.js"].split(b'{ version: "", files: {} }')
    return before + json.dumps({"version": version, "files": files}, indent=1).encode() + after


def _without_types(script: bytes) -> bytes:
    """JSDoc is a fifth of the bytes before one can draw. Line numbers stay as they are in the source."""
    return _DOC_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def _with_head(page: str, site: Files, version: str) -> bytes:
    """Name the version, and list the page's modules, which would otherwise be found a level at a time."""
    html = site[page].decode()
    folder = posixpath.dirname(page)
    modules = [posixpath.normpath(posixpath.join(folder, source)) for source in _MODULE_SCRIPT.findall(html)]
    scripts = len(modules)
    for module in modules:
        for source in _STATIC_IMPORT.findall(site[module].decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), source))
            if path not in modules:
                modules.append(path)
    root = "../" * page.count("/")
    tags = [f'<meta name="inkdigit-version" content="{version}">']
    tags += [f'<link rel="modulepreload" href="{root}{path}">' for path in modules[scripts:]]
    return html.replace("</head>", "\n".join([*tags, "</head>"]), 1).encode()
