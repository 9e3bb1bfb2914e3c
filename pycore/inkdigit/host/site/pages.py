"""Lays out web/ so that a page can never load the code of another version."""

import base64
import hashlib
import json
import posixpath
import re
from typing import Any

from inkdigit.host.site.bundle import bundle
from inkdigit.host.site.cache import Files

VERSIONED = ("app/", "element/", "runtime/")
_REFERENCE = re.compile(rf"""(["'](?:\./|(?:\.\./)*))(?={"|".join(VERSIONED)})""")
_MODULE_SCRIPT = re.compile(r'<script(?=[^>]*type="module")[^>]*src="([^"]+)"')
_STATIC_IMPORT = re.compile(r"""^(?:import|export) (?:[^;"']*? from )?["'](\.[^"']+)["'];""", re.MULTILINE)
_NOT_FOR_OFFLINE = ("sw.js", ".d.ts", ".whl", ".nojekyll", "version.json")


def lay_out(web: Files, release: dict[str, Any], cards: list[dict[str, Any]]) -> Files:
    """Move the code into a folder named after the version, and point pages and inkdigit.js at it."""
    version = release["version"]
    site = {f"{version}/{path}": content for path, content in _code(web, release, cards).items()}
    site |= {path: _pointed(path, web[path], version) for path in web if not path.startswith(VERSIONED)}
    site |= {path: _with_head(path, site, version) for path in site if path.endswith(".html")}
    return site | {"version.json": json.dumps({"version": version}).encode()}


def service_worker(site: Files, version: str) -> bytes:
    """sw.js, told the hash of each file that it keeps."""
    files = {
        path: "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
        for path, content in sorted(site.items())
        if not path.endswith(_NOT_FOR_OFFLINE)
    }
    before, after = site["sw.js"].split(b'{ version: "", files: {} }')
    return before + json.dumps({"version": version, "files": files}, indent=1).encode() + after


def _code(web: Files, release: dict[str, Any], cards: list[dict[str, Any]]) -> Files:
    """What goes into the version's folder."""
    code = {path: web[path] for path in web if path.startswith(VERSIONED) and not path.endswith(".d.ts")}
    code["runtime/cards.json"] = json.dumps(cards).encode()
    code["runtime/release.js"] = (
        'export const siteUrl = new URL("../../", import.meta.url);\n'
        f"export const release = {json.dumps(release)};\n"
    ).encode()
    modules = {path: code.pop(path) for path in list(code) if path.endswith(".js")}
    return code | bundle(modules)


def _pointed(path: str, content: bytes, version: str) -> bytes:
    """A file from outside the version's folder, with its references leading into it."""
    if path == "sw.js" or not path.endswith((".html", ".js", ".css")):
        return content
    return _REFERENCE.sub(rf"\g<1>{version}/", content.decode()).encode()


def _with_head(page: str, site: Files, version: str) -> bytes:
    """Name the version, and list the page's modules, which would otherwise be found a level at a time."""
    html = site[page].decode()
    scripts = [_resolved(source, page) for source in _MODULE_SCRIPT.findall(html)]
    modules = scripts.copy()
    for module in modules:  # The list grows as it is walked.
        imported = [_resolved(source, module) for source in _STATIC_IMPORT.findall(site[module].decode())]
        modules += [path for path in imported if path not in modules]
    root = "../" * page.count("/")
    tags = [f'<meta name="inkdigit-version" content="{version}">']
    tags += [f'<link rel="modulepreload" href="{root}{path}">' for path in modules if path not in scripts]
    return html.replace("</head>", "\n".join([*tags, "</head>"]), 1).encode()


def _resolved(reference: str, referrer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(referrer), reference))
