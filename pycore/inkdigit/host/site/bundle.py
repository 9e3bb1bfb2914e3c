"""Joins the modules that the page starts with: forty small requests would hold up the first reading."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from inkdigit.host.site.cache import Files, cached, digest, read_tree, write_tree
from inkdigit.host.site.downloads import ROLLUP, unpacked
from inkdigit.host.site.packages import PACKAGES
from inkdigit.host.site.tools import run_tool

SCRIPT = Path(__file__).with_suffix(".mjs")
VERSIONED = ("app/", "element/", "runtime/")
"""What goes into a folder named after the version, so that a page never loads the code of another."""

_DOC_COMMENT = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


class Bundled(NamedTuple):
    scripts: Files
    imports: dict[str, list[str]]
    """The scripts that each one imports statically."""


def placed(path: str, folder: str) -> str:
    """Where a file of web/ goes, if `folder` is the version's."""
    return f"{folder}/{path}" if path.startswith(VERSIONED) else path


def bundle(modules: Files, bundles: Sequence[str], apart: Sequence[str], folder: str) -> Bundled:
    """The modules as they are served, less their JSDoc.

    Each of `bundles` takes in what it imports that none before it has, which then shares its
    `import.meta.url`. Those of `apart` that are left keep their names.
    """
    modules = {path: _DOC_COMMENT.sub(b"", script) for path, script in modules.items()}
    layout = {
        "bundles": bundles,
        "places": {path: placed(path, folder) for path in [*bundles, *apart]},
        "chunks": f"{folder}/packages/[name].js",
    }

    def fill(draft: Path) -> None:
        paths = {name: draft / name for name in ("sources", "output", "imports")}
        packages = {name: unpacked(each.pin) / each.module for name, each in PACKAGES.items()}
        plan = {**layout, **paths, "packages": packages, "rollup": unpacked(ROLLUP)}
        write_tree(paths["sources"], modules)
        (draft / "plan").write_text(json.dumps(plan, default=str))
        run_tool("bundle the scripts", "node", SCRIPT, draft / "plan")

    recipe = {f"{layout} {ROLLUP} {PACKAGES}": SCRIPT.read_bytes()}
    done = cached(f"scripts-{digest(modules | recipe)}", fill)
    return Bundled(read_tree(done / "output"), json.loads((done / "imports").read_bytes()))
