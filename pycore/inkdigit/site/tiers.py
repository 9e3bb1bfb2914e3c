"""Precompiles the browser's Python, keeps what the core uses, and splits that into two tiers."""

import io
import json
import re
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from inkdigit.site import trims
from inkdigit.site.cache import Files, cached, digest, read_tree, write_tree
from inkdigit.site.core import core_sources, imported_names, model_files
from inkdigit.site.downloads import NUMPY, PYODIDE, download, npm_files
from inkdigit.site.tools import run_tool

SCRIPTS = Path(__file__).parent / "in_pyodide"
# Python looks codecs up by name and remembers a failure, so these cannot wait for the lazy tier.
CODECS = ("ascii", "cp437", "latin_1", "utf_16", "utf_16_be", "utf_16_le", "utf_8_sig")
NEVER_NEEDED = re.compile(r"numpy/(f2py|testing|_pyinstaller)/|.*/tests/")


class Tiers(NamedTuple):
    """The files of the browser's library folder, by when they are downloaded."""

    start_up: Files
    lazy: Files
    models: Files


def runtime_folder() -> Path:
    """Pyodide in ``pyodide/``, the precompiled library in ``library/``, NumPy's terms in ``licences/``."""
    recipe = {path.name: path.read_bytes() for path in (Path(__file__), Path(trims.__file__))}
    recipe |= {"pins": f"{PYODIDE}{NUMPY}".encode(), "compiler": (SCRIPTS / "precompile.py").read_bytes()}
    return cached(f"library-{digest(recipe)}", _prepare)


def split_into_tiers(runtime: Path) -> Tiers:
    sources, models = core_sources(), model_files()
    inputs = sources | models | read_tree(SCRIPTS) | {runtime.name: b""}
    core = cached(f"survey-{digest(inputs)}", lambda draft: _survey(draft, runtime, sources, models))
    survey = json.loads((core / "survey.json").read_text())

    def library_files(paths: list[str]) -> Files:
        names = [path.removeprefix("/library/") for path in paths if path.startswith("/library/")]
        return {name: (runtime / "library" / name).read_bytes() for name in map(_compiled, names)}

    used = {_compiled(path.removeprefix("/core/")) for path in survey["start_up"]}
    bytecode = {name: (core / name).read_bytes() for name in map(_compiled, sources)}
    start_up = library_files(survey["start_up"] + [f"/library/encodings/{name}.py" for name in CODECS])
    start_up |= {name: file for name, file in (bytecode | models).items() if name in used}
    start_up |= {name: card for name, card in models.items() if name.endswith(".json")}
    lazy = library_files(survey["all"]) | bytecode
    return Tiers(
        start_up,
        *({name: file for name, file in rest.items() if name not in start_up} for rest in (lazy, models)),
    )


def _compiled(name: str) -> str:
    return name + "c" if name.endswith(".py") else name


def _prepare(folder: Path) -> None:
    pyodide = npm_files(PYODIDE)
    files = _unzip(pyodide["python_stdlib.zip"]) | _unzip(download(NUMPY).read_bytes())
    print("Precompiling Python's library and NumPy (once)", file=sys.stderr)
    library = {
        name: content
        for name, content in files.items()
        if name.endswith((".py", ".so")) and not NEVER_NEEDED.match(name)
    }
    write_tree(folder / "pyodide", pyodide)
    write_tree(folder / "library", trims.trim(library))
    licences = {name.partition("/licenses/")[2]: text for name, text in files.items() if "/licenses/" in name}
    write_tree(folder / "licences", licences)
    _run_in_pyodide(folder, "precompile", sources=folder / "library")
    # Python would prefer a source to its bytecode; the survey only searches them.
    for source in list((folder / "library").rglob("*.py")):
        source.rename(source.with_suffix(".source"))


def _survey(folder: Path, runtime: Path, sources: Files, models: Files) -> None:
    imports = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): sorted(
            imported_names(path, source)
        )
        for path, source in sources.items()
    }
    imports["_postponed"] = [f"_postponed.{name.rpartition('.')[2]}" for name in trims.POSTPONED]
    imports["numpy"] = ["numpy.ma"]  # np.unique, np.median and others reach it as an attribute.
    write_tree(folder, sources | models | {"imports.json": json.dumps(imports).encode()})
    _run_in_pyodide(runtime, "survey", library=runtime / "library", core=folder)
    for name in sources | models:
        (folder / name).unlink()


def _run_in_pyodide(runtime: Path, script: str, **mounts: Path) -> None:
    folders = [f"{name}={folder}" for name, folder in mounts.items()]
    run_tool(f"{script} in Pyodide", "node", SCRIPTS / "run.mjs", runtime / "pyodide", script, *folders)


def _unzip(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
