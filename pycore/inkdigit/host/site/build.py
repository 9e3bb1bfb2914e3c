"""Puts the whole site together."""

import json
from pathlib import Path
from typing import Any

from inkdigit.host.site.assets import runtime_assets
from inkdigit.host.site.cache import Files, digest, read_tree
from inkdigit.host.site.library import runtime_folder
from inkdigit.host.site.output import write_site
from inkdigit.host.site.pages import lay_out, service_worker
from inkdigit.host.site.wheel import core_wheel
from inkdigit.nn.paths import bundled


def build_site(folder: Path, *, web: Files | None = None) -> Files:
    """Build the site into a folder and return its files. The same sources give the same bytes.

    Parameters
    ----------
    web : dict of bytes by path, optional
        The page's sources, in place of the bundled web/.
    """
    web = web or read_tree(bundled("web"))
    runtime = runtime_folder()
    licence = bundled("LICENSE").read_bytes()
    assets, release = runtime_assets(runtime)
    assets |= _licences(runtime, licence)
    release["version"] = f"v-{digest(web | assets)}"
    site = lay_out(web, release, _cards()) | assets | core_wheel(licence) | {".nojekyll": b""}
    site["sw.js"] = service_worker(site, release["version"])
    write_site(folder, site)
    return site


def _cards() -> list[dict[str, Any]]:
    return [
        {**json.loads(card.read_bytes()), "name": card.stem, "bytes": card.with_suffix(".npz").stat().st_size}
        for card in sorted(bundled("models").glob("*.json"))
    ]


def _licences(runtime: Path, own: bytes) -> Files:
    """One text file with the terms of everything that the site bundles."""
    texts = {"inkdigit": own}
    texts |= {Path(name).stem: text for name, text in read_tree(Path(__file__).parent / "licences").items()}
    texts |= {f"NumPy: {name}": text for name, text in read_tree(runtime / "licences").items()}
    sections = [f"{'=' * 79}\n{title}\n{'=' * 79}\n\n".encode() + text for title, text in texts.items()]
    return {"licences.txt": b"\n\n".join(sections)}
