"""Plain symbols for tests, drawn apart from the skeletons that the models train on."""

import numpy as np


def arc(x, y, rx, ry, start, end):
    angles = np.radians(np.linspace(start, end, 24))
    return np.stack([x + rx * np.cos(angles), y - ry * np.sin(angles)], axis=1).tolist()


SYMBOLS = {
    "0": [arc(28, 50, 28, 50, 90, 455)],
    "1": [[[3, 0], [0, 100]]],
    "2": [[*arc(28, 26, 26, 26, 170, -35), [0, 100], [60, 100]]],
    "3": [arc(26, 24, 25, 24, 160, -90) + arc(26, 74, 29, 26, 90, -160)],
    "4": [[[30, 0], [0, 62], [64, 62]], [[46, 20], [46, 100]]],
    "5": [[[8, 0], *arc(26, 68, 30, 32, 135, -150)], [[8, 0], [58, 0]]],
    "6": [arc(50, 70, 50, 70, 95, 180) + arc(27, 74, 27, 26, 180, 530)],
    "7": [[[0, 0], [58, 0], [20, 100]], [[16, 52], [60, 52]]],
    "8": [arc(28, 23, 23, 23, 20, 270) + arc(28, 73, 28, 27, 90, -270) + arc(28, 23, 23, 23, 270, 380)],
    "9": [[*arc(26, 25, 26, 25, 20, 380), [46, 100]]],
    "-": [[[0, 52], [45, 50]]],
    ".": [[[0, 96], [1, 97]]],
    ",": [[[8, 90], [7, 104], [0, 118]]],
    "I": [[[0, 0], [1, 100]]],
    "V": [[[0, 0], [32, 100], [66, 0]]],
    "X": [[[0, 0], [62, 100]], [[62, 0], [0, 100]]],
    "L": [[[0, 0], [0, 100], [54, 100]]],
    "C": [arc(42, 50, 42, 50, 50, 310)],
    "D": [[[0, 0], [0, 100]], arc(0, 50, 62, 50, 90, -90)],
    "M": [[[0, 100], [4, 0], [42, 75], [80, 0], [84, 100]]],
    "i": [[[0, 48], [0, 100]], [[0, 24]]],
    "v": [[[0, 48], [20, 100], [42, 48]]],
    "x": [[[0, 48], [42, 100]], [[42, 48], [0, 100]]],
    "l": [[[0, 0], [0, 100]]],
}


def write(text, gap=18, slant=0.0):
    """Strokes 100 high for a text, which may have spaces and line breaks."""
    strokes = []
    for row, line in enumerate(text.split("\n")):
        x = 0
        for symbol in line:
            if symbol == " ":
                x += 110
                continue
            parts = [np.array(stroke, dtype=float) for stroke in SYMBOLS[symbol]]
            for part in parts:
                strokes.append(
                    np.stack([part[:, 0] + x - slant * part[:, 1], part[:, 1] + 150 * row], axis=1)
                )
            x += max(part[:, 0].max() for part in parts) + gap
    return strokes
