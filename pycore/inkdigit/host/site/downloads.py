"""Third-party files: pinned, checked by hash and cached.

They are fetched by name with npm and pip, so each user's own registry settings apply.
"""

import hashlib
import shutil
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

from inkdigit.errors import InkError
from inkdigit.host.site.cache import Files, cached, write_tree
from inkdigit.host.site.tools import run_tool


class Pin(NamedTuple):
    """One file: ``name@version`` for npm or ``name==version`` for pip, and its hash."""

    requirement: str
    sha256: str


PYODIDE = Pin("pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
NUMPY = Pin("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc")
XLSXWRITER = Pin("xlsxwriter==3.3.8", "a7c8cf88c9037346e01d669fafed2af75b9def42d562b51cefa58eff39921475")
ROLLUP = Pin("@rollup/wasm-node@4.69.3", "c7b0d3ade5382d9652a64096f1eb5c6978788c859dbf4d756f2998d4e582b60a")
PYODIDE_WHEELS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:")


def download(pin: Pin) -> Path:
    """The pinned file, from the cache if it is there."""
    folder = cached(f"download-{pin.sha256[:12]}", lambda draft: _fetch(pin, draft))
    files = list(folder.iterdir())
    if [hashlib.sha256(file.read_bytes()).hexdigest() for file in files] != [pin.sha256]:
        shutil.rmtree(folder)
        raise InkError(f"{pin.requirement} does not have its pinned hash, so it was discarded. Try again.")
    return files[0]


def npm_files(pin: Pin) -> Files:
    """The files of a pinned npm package."""
    with tarfile.open(download(pin)) as archive:
        members = ((member.name.partition("/")[2], archive.extractfile(member)) for member in archive)
        return {name: file.read() for name, file in members if file}


def unpacked(pin: Pin) -> Path:
    """The folder of a pinned npm package."""
    return cached(f"unpacked-{pin.sha256[:12]}", lambda draft: write_tree(draft, npm_files(pin)))


def _fetch(pin: Pin, folder: Path) -> None:
    print(f"Downloading {pin.requirement}", file=sys.stderr)
    if "==" in pin.requirement:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", *PYODIDE_WHEELS]
    else:
        command = ["npm", "pack"]
    run_tool(f"download {pin.requirement}", *command, pin.requirement, folder=folder)
