"""Puts the whole site together."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from inkdigit.host.site.assets import files_of, named_by_content, runtime_assets
from inkdigit.host.site.cache import Files, digest, read_tree
from inkdigit.host.site.decoders import decoder_assets
from inkdigit.host.site.library import runtime_folder
from inkdigit.host.site.models import cards_of, model_files, own_model_files
from inkdigit.host.site.output import write_site
from inkdigit.host.site.pages import lay_out, service_worker
from inkdigit.host.site.scripts import worker_script
from inkdigit.host.site.terms import licences
from inkdigit.host.site.wheel import core_wheel
from inkdigit.nn.paths import bundled

_TEXT = (".css", ".html", ".js", ".svg", ".ts", ".webmanifest")


def build_site(folder: Path, *, models: Sequence[Path] = (), web: Files | None = None) -> Files:
    """Build the site into a folder and return its files. The same sources give the same bytes.

    Parameters
    ----------
    models : paths of cards
        The user's own models, to ship beside the others.
    web : dict of bytes by path, optional
        The page's sources, in place of the bundled web/.
    """
    web = web_sources(web)
    release, assets = make_release(web, models)
    site = lay_out(web, release) | assets | core_wheel(bundled("LICENSE").read_bytes()) | {".nojekyll": b""}
    site["sw.js"] = service_worker(site, release["version"])
    write_site(folder, site)
    return site


def web_sources(web: Files | None = None) -> Files:
    """The files of web/, with the same line endings whatever the checkout's."""
    return {
        path: content.replace(b"\r\n", b"\n") if path.endswith(_TEXT) else content
        for path, content in (web or read_tree(bundled("web"))).items()
    }


def make_release(web: Files, models: Sequence[Path]) -> tuple[dict[str, Any], Files]:
    """What a site and the npm package share: the release's description, and its assets and terms."""
    own = own_model_files(models)
    runtime = runtime_folder()
    release = runtime_assets(runtime, own)
    release["worker"] = named_by_content("worker", ".js", worker_script(web))
    release["cards"] = named_by_content("cards", ".json", json.dumps(cards_of(model_files(), own)).encode())
    release["pictures"], their_terms = decoder_assets()
    files = files_of(release) | {"licences.txt": licences(runtime, model_files() | own, their_terms)}
    return release | {"version": f"v-{digest(web | files)}"}, files
