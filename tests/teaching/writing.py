"""Symbols written by the simulated hand, and taught sets made of them."""

import numpy as np

from inkdigit.host.synthesis import compose, hand
from inkdigit.host.synthesis.styles import DIGITS

ARITHMETIC = {
    "+": "0,50 60,50 | 30,20 30,80",
    "−": "0,50 60,50",
    "×": "0,22 56,78 | 56,22 0,78",
    "÷": "0,50 64,50 | 32,24 33,26 | 32,75 33,77",
    "=": "0,38 60,38 | 0,64 60,64",
}
CHINESE = {
    "一": "0,52 100,48",
    "二": "20,26 80,24 | 0,78 100,76",
    "三": "14,10 86,8 | 22,50 78,48 | 0,92 100,90",
    "四": "4,14 8,90 | 4,14 96,12! 90,92 | 38,16 36,46 20,66 | 62,14 62,58! 84,60 | 8,86 90,86",
    "五": "14,6 86,4 | 46,6 32,94 | 16,46 74,44! 68,94 | 0,96 100,94",
    "六": "44,0 56,18 | 0,34 100,32 | 36,54 24,78 6,98 | 62,54 80,74 94,96",
    "七": "0,52 96,32 | 38,0 38,78 52,98 92,94! 94,74",
    "八": "36,14 28,60 0,94 | 58,6 70,56 100,92",
    "九": "40,0 32,58 2,98 | 4,32 68,28! 64,84 78,98 98,94! 100,74",
    "十": "0,48 96,46 | 48,0 48,100",
}
ODD = {
    "!": "2,0 0,72 | 0,98 1,99",
    "%": "14,4 0,18 14,32 28,18 14,4 | 74,0 8,100 | 66,68 52,82 66,96 80,82 66,68",
    "→": "0,50 110,50 | 84,28 110,50! 84,72",
    "零": "26,2 74,2 | 6,16 2,32 | 6,16 98,16! 90,32 | 50,2 50,38 | 22,24 36,26 | 22,35 36,37 | 62,24 78,26"
    " | 62,35 78,37 | 50,42 28,58 0,70 | 50,42 74,58 100,66 | 42,58 56,66 | 26,74 72,74! 52,90"
    " | 38,84 60,100",
}
MARKS = {"✓": "0,56 28,96! 90,0", "✗": "4,4 80,96 | 82,2 0,98"}
SKELETONS = ARITHMETIC | CHINESE | ODD | MARKS | {digit: styles[0] for digit, styles in DIGITS.items()}


def write(text, rng, gap=(0.15, 0.35)):
    """One line, 100 high, as an ink file's strokes."""
    symbols = [hand.write(SKELETONS[symbol], rng) for symbol in text]
    line = compose.flatten(compose.in_a_row(symbols, rng.uniform(*gap, len(text) - 1)))
    return [np.round(100 * stroke, 1).tolist() for stroke in line]


def taught_set(symbols, each=5, seed=0, **settings):
    rng = np.random.default_rng(seed)
    examples = [{"label": symbol, "strokes": write(symbol, rng)} for symbol in symbols for _ in range(each)]
    return {"format": "inkdigit-taught-set", "version": 1, "name": "Test", "examples": examples, **settings}
