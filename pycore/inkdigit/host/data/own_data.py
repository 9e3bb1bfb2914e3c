"""A user's own labelled images: class folders, the book's text bitmaps, IDX or CSV."""

import io
import re
import zipfile
import zlib
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from inkdigit.errors import InkError
from inkdigit.host.data.datasets import read_idx
from inkdigit.host.data.pixel_table import read_table
from inkdigit.methods.preprocess import resize
from inkdigit.nn.arrays import Array
from inkdigit.picture.decode import decode_file
from inkdigit.picture.files import is_bitmap, parse_bitmap
from inkdigit.picture.grey import to_grey
from inkdigit.picture.samples import ink_map

MAX_FILE_BYTES = 2**30
KEPT_SIDE = 112
"""Larger pictures are cropped to their ink and reduced to this, so that a folder of photos fits in memory."""

_ZIP_IS_UTF8 = 0x800
_NUMBERED = re.compile(r"(.+)_\d+\.\w+")
_IDX_IMAGES = re.compile(r".*images.*idx3.*")
_NOT_SAMPLES = re.compile(r"\..*|__macosx|thumbs\.db|desktop\.ini|(readme|licen[sc]e)(\..*)?", re.IGNORECASE)

Samples = tuple[list[Array], list[str]]


def load(path: Path) -> Samples:
    """Images of shape (rows, columns), 0 for paper and 1 for ink, and the label of each.

    `path` is a CSV file; an IDX file of images, beside the one of labels; or a folder, which holds a folder
    for each class or files named `<label>_<n>`. A zip is a folder too, as is `digits.zip/testDigits`.
    """
    source = open_folder(path)
    if source.is_dir():
        images, labels = read_folder(source)
    elif not path.is_file():
        raise InkError(f"{path} does not exist, or is a file in a zip, which must be unpacked first.")
    else:
        _check_size(source)
        with path.open("rb") as file:
            start = file.read(2)
        values, labels = _read_idx_pair(path) if start in (b"\0\0", b"\x1f\x8b") else read_table(path)
        images = list(_as_ink(values))
    if not labels:
        raise InkError(f"{path} holds no images.")
    return images, labels


def open_folder(path: Path) -> Traversable:
    """`path`, looking through a zip archive if it leads to or into one."""
    for archive in (path, *path.parents):
        if archive.is_file() and archive.suffix.lower() == ".zip":
            try:
                return zipfile.Path(archive).joinpath(*path.relative_to(archive).parts)
            except zipfile.BadZipFile:
                raise InkError(f"{archive} is not a whole zip archive.") from None
    return path


def entries(folder: Traversable) -> list[Traversable]:
    """What a folder holds, by name, without the files that operating systems and archivers leave."""
    return sorted(
        (entry for entry in folder.iterdir() if not _NOT_SAMPLES.fullmatch(entry.name)), key=lambda e: e.name
    )


def read_folder(folder: Traversable) -> Samples:
    found = entries(folder)
    folders = [entry for entry in found if entry.is_dir()]
    if len(folders) == len(found) == 1 and _holds_a_set(folders[0]):
        return read_folder(folders[0])
    if idx := [entry.name for entry in found if _IDX_IMAGES.fullmatch(entry.name)]:
        raise InkError(f"Name one IDX file in {folder}: {' or '.join(idx)}.")
    if sets := [entry.name for entry in folders if _holds_a_set(entry)]:
        raise InkError(
            f"{folder} holds whole sets, not a folder for each class. Name one: {' or '.join(sets)}."
        )

    files = [(file, entry.name) for entry in folders for file in entries(entry)]
    files += [(file, _label_in_name(file)) for file in found if file.is_file()]
    for file, label in files:
        _check_label(file, label)
    shown = tqdm(files, desc="reading", delay=1, leave=False, disable=None)
    return [_read_image(file) for file, _ in shown], [label for _, label in files]


def _holds_a_set(folder: Traversable) -> bool:
    """Has it classes of its own: folders, or text bitmaps named for different labels?"""
    found = entries(folder)
    labels = {match[1] for entry in found if (match := re.fullmatch(r"(\d)_\d+\.txt", entry.name))}
    return any(entry.is_dir() for entry in found) or len(labels) > 1


def _label_in_name(file: Traversable) -> str:
    match = _NUMBERED.fullmatch(file.name)
    if not match:
        raise InkError(
            f"{file} has no label. Put it in a folder named for its class, or name it like 7_001.png."
        )
    return match[1]


def _check_label(file: Traversable, label: str) -> None:
    if (
        isinstance(file, zipfile.Path)
        and not label.isascii()
        and not _zip_entry(file).flag_bits & _ZIP_IS_UTF8
    ):
        raise InkError(f"{file.root.filename} does not say how its names are encoded. Unpack it first.")


def _zip_entry(file: zipfile.Path) -> zipfile.ZipInfo:
    return file.root.getinfo(file.at)


def _check_size(file: Traversable) -> None:
    size = _zip_entry(file).file_size if isinstance(file, zipfile.Path) else Path(str(file)).stat().st_size
    if size > MAX_FILE_BYTES:
        raise InkError(f"{file.name} is past the limit of {MAX_FILE_BYTES // 2**30} GiB a file.")


def _read_image(file: Traversable) -> Array:
    try:
        _check_size(file)
        content = file.read_bytes()
        if is_bitmap(content[:256]):
            return np.asarray(parse_bitmap(content) == 0, dtype=np.float32)
        ink: Array = ink_map(to_grey(decode_file(io.BytesIO(content), content[:256])[0])[0])
    except (InkError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:  # the last: an encrypted zip
        raise InkError(f"{file}: {error}") from None
    if max(ink.shape) <= KEPT_SIDE:
        return ink
    rows, columns = np.nonzero(ink)
    ink = ink[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] if len(rows) else ink
    scale = min(1, KEPT_SIDE / max(ink.shape))
    reduced: Array = resize(ink[None], *(max(1, round(side * scale)) for side in ink.shape))[0].clip(0, 1)
    return reduced


def _read_idx_pair(path: Path) -> tuple[Array, list[str]]:
    images = read_idx(path)
    if images.ndim != 3:
        raise InkError(f"{path.name} does not hold images. Name the IDX file of images, not that of labels.")
    stem = path.name.replace("images", "labels").replace("idx3", "idx1").removesuffix(".gz")
    partners = [
        other for other in map(path.with_name, (stem, f"{stem}.gz")) if other != path and other.is_file()
    ]
    if not partners:
        raise InkError(f'{path.name} needs its labels beside it, in a file named with "labels" for "images".')
    labels = read_idx(partners[0])
    if labels.shape != images.shape[:1]:
        raise InkError(f"{path.name} holds {len(images)} images, but {partners[0].name} not as many labels.")
    return images, [str(label) for label in labels]


def _as_ink(values: Array) -> Array:
    """Stretch a whole set to 0..1, and turn it over if its corners say that its paper is the high value."""
    ink = values.astype(np.float32)
    if ink.size:
        ink -= ink.min()
        ink /= ink.max() or 1
        if ink[:, [0, 0, -1, -1], [0, -1, 0, -1]].mean() > 0.5:
            np.subtract(1, ink, out=ink)
    return ink
