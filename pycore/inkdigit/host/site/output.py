"""Writes a site into a folder that may hold other people's files."""

import hashlib
import json
from pathlib import Path

from inkdigit.errors import InkError
from inkdigit.host.site.cache import Files, write_tree

RECORD = ".inkdigit-build.json"


def write_site(folder: Path, site: Files) -> None:
    """Write the site, and remove what is left of an earlier one.

    Only files that a build wrote, and that nobody has edited since, are ever replaced or removed.
    """
    written = _read_record(folder)
    hashes = {name: [_hash(content)] for name, content in site.items()}
    # If this build is interrupted, the next must still know both generations of files as its own.
    ours = {name: written.get(name, []) + hashes.get(name, []) for name in written | hashes}
    blocked = [name for name in site if _is_blocked(folder, name, ours[name])]
    if blocked:
        raise InkError(
            f"{folder} already holds {', '.join(blocked[:5])}, which inkdigit did not write or which "
            "has been edited. Nothing was changed: move that away, or build into a folder of its own."
        )
    _write_record(folder, ours)
    # Pages last: whoever loads one meanwhile finds everything that it refers to.
    write_tree(folder, {name: site[name] for name in sorted(site, key=_is_unversioned)})
    for name in written.keys() - site.keys():
        if _is_unedited(folder / name, written[name]):
            _remove(folder, name)
    _write_record(folder, hashes)


def _is_unversioned(name: str) -> bool:
    return not name.startswith(("assets/", "v-"))


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_unedited(path: Path, hashes: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _hash(path.read_bytes()) in hashes


def _is_blocked(folder: Path, name: str, hashes: list[str]) -> bool:
    path = folder / name
    if path.exists() or path.is_symlink():
        return not _is_unedited(path, hashes)
    return any((folder / parent).is_file() for parent in Path(name).parents)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in Path(name).parents[:-1]:
        if (folder / parent).is_symlink() or any((folder / parent).iterdir()):
            break
        (folder / parent).rmdir()


def _read_record(folder: Path) -> dict[str, list[str]]:
    if folder.is_file():
        raise InkError(f"{folder} is a file; the site needs a folder.")
    if not (folder / RECORD).exists():
        return {}
    try:
        record = {name: list(hashes) for name, hashes in json.loads((folder / RECORD).read_bytes()).items()}
    except (ValueError, TypeError, AttributeError) as error:
        raise InkError(f"{folder / RECORD} is damaged. Build into a new folder.") from error
    inside = folder.resolve()
    return {
        name: hashes for name, hashes in record.items() if (folder / name).resolve().is_relative_to(inside)
    }


def _write_record(folder: Path, hashes: dict[str, list[str]]) -> None:
    write_tree(folder, {RECORD: json.dumps(hashes, indent=1, sort_keys=True).encode()})
