"""Python's library and NumPy as the browser runs them: trimmed, and compiled by Pyodide itself."""

import io
import re
import sys
import zipfile
from pathlib import Path

from inkdigit.host.site import trims
from inkdigit.host.site.cache import Files, cached, digest, write_tree
from inkdigit.host.site.downloads import NUMPY, PYODIDE, XLSXWRITER, download, npm_files
from inkdigit.host.site.tools import run_tool

SCRIPTS = Path(__file__).parent / "in_pyodide"
_NEVER_NEEDED = re.compile(r"numpy/(f2py|testing|_pyinstaller)/|.*/tests/")


def runtime_folder() -> Path:
    """Pyodide in ``pyodide/``, the precompiled library in ``library/``, NumPy's terms in ``licences/``."""
    steps = (Path(__file__), Path(trims.__file__), SCRIPTS / "precompile.py")
    recipe = {path.name: path.read_bytes() for path in steps} | {
        "pins": f"{PYODIDE}{NUMPY}{XLSXWRITER}".encode()
    }
    return cached(f"library-{digest(recipe)}", _prepare)


def run_in_pyodide(runtime: Path, script: str, **mounts: Path) -> None:
    """Run a script of in_pyodide/. Each keyword's folder appears there under its name."""
    folders = [f"{name}={folder}" for name, folder in mounts.items()]
    run_tool(f"{script} in Pyodide", "node", SCRIPTS / "run.mjs", runtime / "pyodide", script, *folders)


def _prepare(folder: Path) -> None:
    pyodide = npm_files(PYODIDE)
    files = _unzip(pyodide["python_stdlib.zip"]) | _unzip(download(NUMPY).read_bytes())
    spreadsheets = _unzip(download(XLSXWRITER).read_bytes())
    [terms] = [text for name, text in spreadsheets.items() if "/licenses/" in name]
    write_tree(folder, {"XlsxWriter.txt": terms})
    print("Precompiling Python's library and NumPy (once)", file=sys.stderr)
    library = {
        name: content
        for name, content in (files | spreadsheets).items()
        if name.endswith((".py", ".so")) and not _NEVER_NEEDED.match(name)
    }
    licences = {name.partition("/licenses/")[2]: text for name, text in files.items() if "/licenses/" in name}
    write_tree(folder / "pyodide", pyodide)
    write_tree(folder / "library", trims.trim(library))
    write_tree(folder / "licences", licences)
    run_in_pyodide(folder, "precompile", sources=folder / "library")
    # Python would prefer a source to its bytecode; the survey only searches them.
    for source in list((folder / "library").rglob("*.py")):
        source.rename(source.with_suffix(".source"))


def _unzip(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
