"""Lays out web/ so that a page can never load the code of another version."""

import base64
import hashlib
import json
import posixpath
import re
from typing import Any

from inkdigit.host.site.bundle import VERSIONED, placed
from inkdigit.host.site.cache import Files
from inkdigit.host.site.scripts import page_scripts

_REFERENCE = re.compile(rf"""(["'](?:\./|(?:\.\./)*))(?={"|".join(VERSIONED)})""")
_MODULE_SCRIPT = re.compile(r'<script(?=[^>]*type="module")[^>]*src="([^"]+)"')
_NOT_FOR_OFFLINE = ("sw.js", ".d.ts", ".whl", ".nojekyll", "version.json")


def lay_out(web: Files, release: dict[str, Any]) -> Files:
    """Move the code into a folder named after the version, and point the pages at it."""
    version = release["version"]
    site, imports = page_scripts(web, release, version, 'new URL("../../", import.meta.url)')
    for path, content in web.items():
        if path.startswith(VERSIONED):
            site |= {} if path.endswith((".js", ".d.ts")) else {placed(path, version): content}
        elif path.endswith(".html"):
            site[path] = _with_head(path, _pointed(content, version), imports, version).encode()
        elif path.endswith(".css"):
            site[path] = _pointed(content, version).encode()
        else:
            site.setdefault(path, content)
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


def _pointed(content: bytes, version: str) -> str:
    """A page or a style sheet, with its references leading into the version's folder."""
    return _REFERENCE.sub(rf"\g<1>{version}/", content.decode())


def _with_head(page: str, html: str, imports: dict[str, list[str]], version: str) -> str:
    """Name the version, and list the page's modules, which would otherwise be found a level at a time."""
    folder = posixpath.dirname(page)
    scripts = [posixpath.normpath(posixpath.join(folder, source)) for source in _MODULE_SCRIPT.findall(html)]
    modules = scripts.copy()
    for module in modules:  # The list grows as it is walked.
        modules += [path for path in imports[module] if path not in modules]
    root = "../" * page.count("/")
    tags = [f'<meta name="inkdigit-version" content="{version}">']
    tags += [f'<link rel="modulepreload" href="{root}{path}">' for path in modules if path not in scripts]
    return html.replace("</head>", "\n".join([*tags, "</head>"]), 1)
