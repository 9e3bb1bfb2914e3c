"""The npm package: the element and the reader with all their assets, for bundlers and CDNs."""

import json
from collections.abc import Sequence
from pathlib import Path

import inkdigit
from inkdigit.host.site.build import make_release, web_sources
from inkdigit.host.site.cache import Files
from inkdigit.host.site.output import write_site
from inkdigit.host.site.scripts import page_scripts
from inkdigit.nn.paths import bundled

_SOURCES = ("element/", "runtime/", "inkdigit.js")
# A bundler renames every file, so there is no site to speak of. Storage is named by this path.
_NO_SITE = 'new URL("inkdigit:/")'
_MANIFEST = {
    "name": "inkdigit",
    "version": inkdigit.__version__,
    "description": "Reads handwritten numbers in any browser, offline.",
    "keywords": ["handwriting", "digits", "ocr", "web-component"],
    "license": "SEE LICENSE IN licences.txt",
    "type": "module",
    "main": "./inkdigit.js",
    "types": "./inkdigit.d.ts",
    "exports": {
        ".": {"types": "./inkdigit.d.ts", "default": "./inkdigit.js"},
        "./react": {"types": "./react.d.ts"},
        "./package.json": "./package.json",
    },
}
_README = b"""# inkdigit

Reads handwritten numbers in a browser, offline. Nothing leaves the device.

```js
import { load } from "inkdigit"; // also defines <ink-digit name="amount">, a form control

const reader = await load();
const { status, text, value } = await reader.read(strokesOrPicture);
```

`inkdigit.d.ts` describes the options, the Reading and the element.
"""


def build_package(folder: Path, *, models: Sequence[Path] = ()) -> Files:
    """Write a folder that is ready for `npm pack`, and return its files."""
    web = web_sources()
    release, files = make_release(web, models)
    sources = {path: script for path, script in web.items() if path.startswith(_SOURCES)}
    files |= page_scripts(sources, release, "dist", _NO_SITE).scripts
    files |= {name: web[name] for name in ("inkdigit.d.ts", "react.d.ts")}
    files |= {"LICENSE": bundled("LICENSE").read_bytes(), "README.md": _README}
    manifest = _MANIFEST | {"files": sorted(files)}  # Not whatever else is kept in the folder.
    files["package.json"] = json.dumps(manifest, indent=2).encode()
    write_site(folder, files)
    return files
