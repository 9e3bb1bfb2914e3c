"""Keeps downloads and slow build steps between builds."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from inkdigit.host.files import write_atomically

Files = dict[str, bytes]
"""A tree of files, by their paths with forward slashes."""

UNUSED_SECONDS_LIMIT = 60 * 24 * 3600
_REMADE_WITHOUT_NETWORK = ("gzip-", "library-", "scripts-", "survey-", "unpacked-")


def digest(files: Mapping[str, bytes]) -> str:
    """A short hash of the names and contents of some files."""
    hashed = hashlib.sha256()
    for name in sorted(files):
        hashed.update(name.encode() + b"\0" + hashlib.sha256(files[name]).digest())
    return hashed.hexdigest()[:12]


def read_tree(folder: Path) -> Files:
    """The files below a folder, less hidden ones and bytecode caches."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {
        name: (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
    }


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """The cache's folder of this name, which ``fill`` writes if it is not there yet.

    The folder appears whole or not at all, so builds can be interrupted or run side by side.
    """
    root = Path(os.environ.get("INKDIGIT_CACHE") or Path.home() / ".cache" / "inkdigit").resolve() / "build"
    folder = root / name
    if not folder.exists():
        root.mkdir(parents=True, exist_ok=True)
        _forget_unused(root)
        with tempfile.TemporaryDirectory(dir=root) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    folder.touch()
    return folder


def _forget_unused(root: Path) -> None:
    for entry in root.iterdir():
        can_go = entry.name.startswith(_REMADE_WITHOUT_NETWORK)
        if can_go and time.time() - entry.stat().st_mtime > UNUSED_SECONDS_LIMIT:
            shutil.rmtree(entry, ignore_errors=True)
