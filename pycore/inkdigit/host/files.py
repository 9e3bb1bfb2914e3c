"""Write files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from inkdigit.errors import InkError


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path`, making its folder if need be. After any failure it holds what it held before."""
    write_together({path: content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Replace files that belong together, none of them until all have been written in full."""
    drafts: dict[Path, Path] = {}
    try:
        for name, content in files.items():
            if name.exists() and not name.is_file():
                raise InkError(f"Cannot write {name}: it is a folder or a device.")
            path = name.resolve()  # through a link, as a plain write would go
            path.parent.mkdir(parents=True, exist_ok=True)
            drafts[path] = path.with_name(f".{secrets.token_hex(8)}.partial")
            drafts[path].write_bytes(content)
            if path.exists():
                shutil.copymode(path, drafts[path])
        for path, draft in drafts.items():
            os.replace(draft, path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def refuse_strangers(paths: Iterable[Path], kind: str) -> None:
    """Raise if any of these files, which are not known to be an earlier `kind` of ours, is there."""
    for path in paths:
        if path.exists():
            raise InkError(f"{path} exists, and is not part of a {kind}. Move it, or choose another --out.")
