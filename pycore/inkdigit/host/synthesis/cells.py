"""Real pictures of one number each, with a rough box around the writing, to be warped and pasted."""

from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from inkdigit.host.data import datasets, photographs
from inkdigit.nn.arrays import Array, Box


class Cell(NamedTuple):
    grey: Array
    text: str
    box: Box


def logbook_cells(folder: Path) -> list[Cell]:
    cells = [(np.asarray(image.convert("L")), text) for image, text in photographs.logbook(folder, "train")]
    return [Cell(grey.astype(np.float32), text, box) for grey, text in cells if (box := writing_box(grey))]


def roman_cells(folder: Path, tallest: float = 40) -> list[Cell]:
    """Reduced so that the writing is at most `tallest` pixels high."""
    cells = []
    for scan, text in datasets.roman_scans(folder, "train"):
        if box := writing_box(scan):
            scale = min(tallest / box.height, 1)
            grey = cv2.resize(scan.astype(np.float32), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            cells.append(Cell(grey, text, Box(*(side * scale for side in box))))
    return cells


def writing_box(grey: Array) -> Box | None:
    """Around the larger blots, less the rules of the cell."""
    height, width = grey.shape
    ink = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((height // 3 | 1,) * 2, np.uint8))
    edge = max(height // 8, 1)
    for rule, rows, columns in (
        ((1, width // 2), slice(None), slice(None)),
        ((height * 2 // 3, 1), slice(None), slice(edge)),
        ((height * 2 // 3, 1), slice(None), slice(-edge, None)),
    ):
        if width < 100:  # the bars of a scanned numeral are no rules
            ruled = cv2.morphologyEx(
                cv2.dilate(ink, np.ones((2, 2), np.uint8)), cv2.MORPH_OPEN, np.ones(rule, np.uint8)
            )
            ink[rows, columns] = cv2.subtract(ink, ruled)[rows, columns]
    inked = ink > 0.36 * np.percentile(ink[edge:-edge, edge:-edge], 99.5) + 1
    blots = cv2.connectedComponentsWithStats(inked.astype(np.uint8))[2][1:]
    left, top, wide, high, area = blots.T
    is_inner = (np.minimum(left + wide, width - left) > edge) & (np.minimum(top + high, height - top) > edge)
    kept = is_inner & (area > 0.08 * area[is_inner].max(initial=0))
    if not kept.any():
        return None
    box = Box(
        *map(float, (left[kept].min(), top[kept].min(), (left + wide)[kept].max(), (top + high)[kept].max()))
    )
    return box if box.height >= 7 else None
