"""The JavaScript of one release, told where that release's assets are."""

import json
from typing import Any

from inkdigit.host.site.assets import Asset
from inkdigit.host.site.bundle import Bundled, bundle
from inkdigit.host.site.cache import Files

WORKER = "runtime/worker.js"
_WORKER_ONLY = (WORKER, "runtime/python.js", "runtime/interpreter.js")
# Lazy modules import from these, so none may await a lazy module at its top level.
_BUNDLES = ("runtime/client.js", "element/ink-digit.js", "app/main.js")


def worker_script(web: Files) -> bytes:
    """One file that imports nothing, so that it works from any address."""
    [script] = bundle(_modules(web, "runtime/"), [WORKER], [], "worker").scripts.values()
    return script


def page_scripts(web: Files, release: dict[str, Any], folder: str, site_url: str) -> Bundled:
    """Every module that a page may load. `site_url` is a JavaScript expression."""
    modules = _modules(web, "") | {"runtime/release.js": _release_module(release, site_url)}
    apart = sorted(modules.keys() - {"sw.js", *_WORKER_ONLY})
    return bundle(modules, [name for name in _BUNDLES if name in web], apart, folder)


def _modules(web: Files, prefix: str) -> Files:
    return {path: script for path, script in web.items() if path.startswith(prefix) and path.endswith(".js")}


def _release_module(release: dict[str, Any], site_url: str) -> bytes:
    """What web/runtime/release.d.ts describes. A user's bundler finds assets only by such literal URLs."""
    assets: list[Asset] = []

    def describe(asset: Asset) -> dict[str, object]:
        assets.append(asset)
        return {"name": asset.name, "bytes": len(asset.content)}

    lines = [f"export const release = {json.dumps(release, default=describe)};"]
    lines += [f"export const siteUrl = {site_url};", "export const assetUrls = {"]
    lines += [f'  "{each.name}": new URL("../../{each.path}", import.meta.url).href,' for each in assets]
    return "\n".join([*lines, "};\n"]).encode()
