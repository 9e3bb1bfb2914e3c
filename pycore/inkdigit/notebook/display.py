"""A Reading as HTML: its ink or picture with a box around each number, and its tables."""

import os
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from io import BytesIO
from typing import Any

import numpy as np

Record = Mapping[str, Any]

_SURE, _UNSURE = "#1b7a4b", "#b85c00"
_WIDTH, _INK_HEIGHT, _PICTURE_HEIGHT = 640, 180, 520  # at most, on the screen
_MARGIN = 22


def to_html(reading: Record, source: Any) -> str:
    lines: dict[int, list[str]] = {}
    tables = reading.get("tables", [])
    in_cells = {
        index for table in tables for row in table["rows"] for cell in row for index in cell["numbers"]
    }
    for index, number in enumerate(reading["numbers"]):
        if index not in in_cells:
            lines.setdefault(number["line"], []).append(_text(number))
    text = "<br>".join(map(" ".join, lines.values())) + "".join(map(table_html, tables)) or "(empty)"
    return f'<div>{_figure(reading, source)}<div style="font-size:1.3em">{text}</div></div>'


def table_html(table: Record) -> str:
    rows = ("".join(f"<td>{_text(cell)}</td>" for cell in row) for row in table["rows"])
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _text(part: Record) -> str:
    text = escape(part["text"])
    return f'<span style="color:{_UNSURE}">{text} (unsure)</span>' if part["status"] == "unsure" else text


def _figure(reading: Record, source: Any) -> str:
    """Drawn in the screen's pixels, so that lines and labels are one size whatever the input's unit."""
    if isinstance(source, list) and source:
        points = np.concatenate(source)
        origin, size = points.min(axis=0), np.ptp(points, axis=0)
        scale = 1 / (max(size / (_WIDTH, _INK_HEIGHT)) or 1)
        body = "".join(_stroke((stroke - origin) * scale) for stroke in source)
    elif picture := _picture(source):
        origin, size = np.zeros(2), np.array(picture.size)
        scale = min(8, 1 / max(size / (_WIDTH, _PICTURE_HEIGHT)))
        body = _image(picture, size * scale)
    else:
        return ""
    for number in reading["numbers"]:
        box = np.reshape(number["box"], (2, 2))
        body += _box(number, (box[0] - origin) * scale, box[1] * scale)
    width, height = np.rint(size * scale) + 2 * _MARGIN
    return (
        f'<svg role="img" aria-label="{escape(reading["text"])}" style="max-width:100%;background:#fff" '
        f'width="{width}" viewBox="{-_MARGIN} {-_MARGIN} {width} {height}">{body}</svg>'
    )


def _stroke(points: Any) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in [points[0], *points])  # twice, so that a dot shows
    style = 'fill="none" stroke="#222" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'
    return f'<polyline points="{path}" {style}/>'


def _box(number: Record, corner: Any, size: Any) -> str:
    (x, y), (width, height) = (corner - 3).round(1), (size + 6).round(1)
    colour, mark = (_SURE, "") if number["status"] == "ok" else (_UNSURE, "?")
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="3" fill="none" stroke="{colour}"/>'
        f'<text x="{x}" y="{y - 3}" fill="{colour}" font-size="13" stroke="#fff" stroke-width="3" '
        f'paint-order="stroke">{escape(number["text"])}{mark}</text>'
    )


def _picture(source: Any) -> Any:
    """The source as an upright Pillow image; None if it is no longer there, or is not one picture."""
    if source is None or isinstance(source, list):
        return None
    from PIL import Image, ImageOps

    try:
        if isinstance(source, np.ndarray):
            return _from_array(source)
        if isinstance(source, bytes | str | os.PathLike) or hasattr(source, "read"):
            with Image.open(BytesIO(source) if isinstance(source, bytes) else source) as file:
                is_stack = file.format == "TIFF" and getattr(file, "n_frames", 1) > 1
                return None if is_stack else ImageOps.exif_transpose(file)
        return ImageOps.exif_transpose(source) if isinstance(source, Image.Image) else None
    except (OSError, TypeError, ValueError):
        return None


def _from_array(pixels: Any) -> Any:
    from PIL import Image

    pixels = np.squeeze(pixels).astype(np.float32)
    levels = (pixels - pixels.min()) * (255 / (np.ptp(pixels) or 1))
    return Image.fromarray(levels.astype(np.uint8)) if pixels.ndim > 1 else None


def _image(picture: Any, size: Any) -> str:
    """A small copy: the original would bloat the notebook, and carry where it was taken."""
    if picture.mode.startswith(("I", "F")):
        picture = _from_array(np.asarray(picture))
    copy = picture.convert("RGBA")
    copy.thumbnail(tuple(2 * size + 1))
    copy.info.clear()
    copy.save(file := BytesIO(), "WEBP")
    address = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
    return f'<image href="{address}" width="{size[0]:.1f}" height="{size[1]:.1f}"/>'
