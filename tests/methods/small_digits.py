"""scikit-learn's own 8×8 digits, enlarged, so that these tests need no download."""

import numpy as np
from sklearn.datasets import load_digits

from inkdigit.methods.preprocess import resize

_DIGITS = load_digits()
TINY, LABELS = (_DIGITS.images / 16).astype(np.float32), _DIGITS.target
INK = np.pad(resize(TINY, 20, 20), ((0, 0), (4, 4), (4, 4)))


def idx_bytes(array):
    header = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
    return header + array.astype(np.uint8).tobytes()


def bitmap_text(image):
    return "".join("".join("01"[int(value > 0.5)] for value in row) + "\r\n" for row in image)
