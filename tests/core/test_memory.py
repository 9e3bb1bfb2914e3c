import numpy as np
import pytest

from core.pen import write
from inkdigit import read
from inkdigit.glyph.model import shipped_model
from inkdigit.lattice import memory, runs

TEXTS = {"digits": "0123456789457-.,", "roman": "IVXLCDMivxl"}


@pytest.mark.parametrize("alphabet", TEXTS)
@pytest.mark.parametrize("seed", range(4))
def test_a_reading_does_not_depend_on_what_was_read_before(alphabet, seed):
    rng = np.random.default_rng(seed)
    text = "".join(rng.choice(list(TEXTS[alphabet]), 9))
    strokes = write(text, gap=rng.uniform(5, 45))
    strokes = [(stroke - stroke[0]) * rng.uniform(0.85, 1.15) + stroke[0] for stroke in strokes]
    growing = [strokes[:count] for count in range(1, len(strokes))]
    erased = [strokes[:index] + strokes[index + 1 :] for index in range(len(strokes))]
    remembered = [read(ink, alphabet=alphabet) for ink in growing + erased]
    for ink, reading in zip(growing + erased, remembered, strict=True):
        memory.memories.clear()
        fresh = read(ink, alphabet=alphabet)
        assert reading.text == fresh.text
        assert reading.confidence == pytest.approx(fresh.confidence, abs=1e-3)


def test_a_new_digit_on_a_long_line_is_searched_alone(monkeypatch):
    read(write("0123456789" * 2))
    searched, find_lattices = [], runs.find_lattices

    def spy(pieces, layouts, alphabet):
        searched.extend(piece for layout in layouts for piece in layout.pieces)
        return find_lattices(pieces, layouts, alphabet)

    monkeypatch.setattr(runs, "find_lattices", spy)
    strokes = write("0123456789" * 2 + "3")
    assert read(strokes).text == "0123456789" * 2 + "3"
    assert searched == [len(strokes) - 1]


def test_the_answers_longest_unasked_for_are_forgotten(monkeypatch):
    monkeypatch.setattr(memory, "MOST_ANSWERS", 3)
    worked = []

    def ask(keys):
        return memory.recall(
            shipped_model("mlp"), keys, keys, lambda new: worked.extend(new) or [1] * len(new)
        )

    for keys in (["a", "b", "c"], ["a", "d", None], ["a", "b", None]):
        ask(keys)
    assert worked == ["a", "b", "c", "d", None, "b", None]
