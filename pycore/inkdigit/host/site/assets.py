"""The runtime as the browser downloads it: gzipped packs, named by their content."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from inkdigit.host.site.cache import Files, cached, digest
from inkdigit.host.site.glue import trim_glue
from inkdigit.host.site.tiers import split_into_tiers


@dataclass(frozen=True)
class Asset:
    name: str
    content: bytes

    @property
    def path(self) -> str:
        return f"assets/{self.name}"


def named_by_content(stem: str, suffix: str, content: bytes) -> Asset:
    return Asset(f"{stem}-{digest({stem: content})}{suffix}", content)


def runtime_assets(runtime: Path, own_models: Files) -> dict[str, Any]:
    """Python's part of what web/runtime/release.d.ts describes."""
    pyodide = runtime / "pyodide"
    tiers = split_into_tiers(runtime, own_models)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    loader = (pyodide / "pyodide.mjs").read_bytes().partition(b"//# sourceMappingURL")[0]
    glue = trim_glue((pyodide / "pyodide.asm.mjs").read_bytes(), loader)
    return {
        "pyodide": {
            "loader": _script("pyodide", loader),
            "glue": _script("pyodide-glue", glue),
            "lock": {"info": lock["info"], "packages": {}},
        },
        "interpreter": _gzipped("interpreter", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "startUp": _tier("start", tiers.start_up),
        "lazy": _tier("lazy", tiers.lazy),
        "models": {
            path.removeprefix("inkdigit/models/"): _gzipped(Path(path).stem, _pack({path: content}))
            for path, content in tiers.models.items()
        },
    }


def files_of(described: object) -> Files:
    """The assets that a description mentions, by their paths."""
    if isinstance(described, Asset):
        return {described.path: described.content}
    if isinstance(described, dict):
        return files_of(list(described.values()))
    parts = described if isinstance(described, list) else []
    return {path: content for part in parts for path, content in files_of(part).items()}


def _script(stem: str, script: bytes) -> Asset:
    """Not ".mjs": stock nginx has no type for it, and browsers refuse a module without one."""
    # Only Node reaches this import, but Vite's dev server refuses a script that names an absent package.
    return named_by_content(stem, ".js", script.replace(b'import("ws")', b"null"))


def _tier(name: str, tier: Files) -> list[Asset]:
    """Apart, so that a new version of the core does not make users fetch the library again."""
    core = {path: content for path, content in tier.items() if path.startswith("inkdigit/")}
    library = {path: content for path, content in tier.items() if path not in core}
    return [_gzipped(f"library-{name}", _pack(library)), _gzipped(f"core-{name}", _pack(core))]


def _pack(files: Files) -> bytes:
    """One line of JSON, which gives each file's size, followed by the files."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def _gzipped(stem: str, content: bytes) -> Asset:
    """Not ".gz": some hosts would send that with a Content-Encoding, and some would not."""

    def compress(folder: Path) -> None:
        # gzip.compress leaves the header to zlib in some Pythons, and zlib names the system there.
        with (
            open(folder / "content", "wb") as file,
            gzip.GzipFile("", "wb", fileobj=file, mtime=0) as archive,
        ):
            archive.write(content)

    folder = cached(f"gzip-{digest({'content': content})}", compress)
    return named_by_content(stem, ".bin", (folder / "content").read_bytes())
