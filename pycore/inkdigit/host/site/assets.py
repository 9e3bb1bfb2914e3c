"""The runtime as the browser downloads it: gzipped packs, named by their content."""

import gzip
import json
from pathlib import Path
from typing import Any

from inkdigit.host.site.cache import Files, cached, digest
from inkdigit.host.site.glue import trim_glue
from inkdigit.host.site.tiers import split_into_tiers


def runtime_assets(runtime: Path) -> tuple[Files, dict[str, Any]]:
    """The files of ``assets/``, and their description for web/runtime/release.d.ts."""
    files: Files = {}

    def add(name: str, suffix: str, content: bytes) -> str:
        path = f"assets/{name}-{digest({name: content})}{suffix}"
        files[path] = content
        return path

    def add_gzipped(name: str, content: bytes) -> dict[str, object]:
        # Not ".gz": some hosts would send that with a Content-Encoding, and some would not.
        path = add(name, ".bin", _gzipped(content))
        return {"path": path, "bytes": len(files[path])}

    def add_tier(name: str, tier: Files) -> list[dict[str, object]]:
        # Apart, so that a new version of the core does not make users fetch the library again.
        core = {path: content for path, content in tier.items() if path.startswith("inkdigit/")}
        library = {path: content for path, content in tier.items() if path not in core}
        return [add_gzipped(f"library-{name}", _pack(library)), add_gzipped(f"core-{name}", _pack(core))]

    pyodide = runtime / "pyodide"
    tiers = split_into_tiers(runtime)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    loader = (pyodide / "pyodide.mjs").read_bytes().partition(b"//# sourceMappingURL")[0]
    release = {
        "pyodide": {
            # Not ".mjs": stock nginx has no type for it, and browsers refuse a module without one.
            "loader": add("pyodide", ".js", loader),
            "glue": add("pyodide-glue", ".js", trim_glue((pyodide / "pyodide.asm.mjs").read_bytes(), loader)),
            "lock": {"info": lock["info"], "packages": {}},
        },
        "interpreter": add_gzipped("interpreter", (pyodide / "pyodide.asm.wasm").read_bytes()),
        "startUp": add_tier("start", tiers.start_up),
        "lazy": add_tier("lazy", tiers.lazy),
        "models": {
            path.removeprefix("inkdigit/models/"): add_gzipped(Path(path).stem, _pack({path: content}))
            for path, content in tiers.models.items()
        },
    }
    return files, release


def _pack(files: Files) -> bytes:
    """One line of JSON, which gives each file's size, followed by the files."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names])
    return b"".join([index.encode(), b"\n", *(files[name] for name in names)])


def _gzipped(content: bytes) -> bytes:
    def compress(folder: Path) -> None:
        # gzip.compress leaves the header to zlib in some Pythons, and zlib names the system there.
        with (
            open(folder / "content", "wb") as file,
            gzip.GzipFile("", "wb", fileobj=file, mtime=0) as archive,
        ):
            archive.write(content)

    return (cached(f"gzip-{digest({'content': content})}", compress) / "content").read_bytes()
