"""Joins the modules that the page starts with: forty small requests would hold up the first reading."""

import re
from pathlib import Path

from inkdigit.host.site.cache import Files, cached, digest, read_tree, write_tree
from inkdigit.host.site.downloads import ROLLUP, npm_files
from inkdigit.host.site.tools import run_tool

SCRIPT = Path(__file__).with_suffix(".mjs")
_DOC_COMMENT = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


def bundle(modules: Files) -> Files:
    """The modules as the site serves them: joined as bundle.mjs says, and less their JSDoc."""

    def fill(folder: Path) -> None:
        rollup = cached(f"rollup-{ROLLUP.sha256[:12]}", lambda draft: write_tree(draft, npm_files(ROLLUP)))
        write_tree(folder / "sources", modules)
        run_tool("bundle the scripts", "node", SCRIPT, rollup, folder / "sources", folder / "bundled")

    folder = cached(f"scripts-{digest(modules | {ROLLUP.sha256: SCRIPT.read_bytes()})}", fill)
    return {path: _DOC_COMMENT.sub(b"", script) for path, script in read_tree(folder / "bundled").items()}
