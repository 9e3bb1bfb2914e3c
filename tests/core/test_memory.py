import numpy as np
import pytest

from core.pen import write
from inkdigit import read
from inkdigit.glyph.model import shipped_model
from inkdigit.pipeline import memory
from inkdigit.pipeline import strokes as stretch_reader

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


def test_a_new_digit_on_a_long_line_costs_only_the_last_stretch(monkeypatch):
    read(write("0123456789" * 4))
    widths, read_strips = [], stretch_reader.read_strips

    def spy(strips, kind):
        widths.append(strips[0]().shape[1])
        return read_strips(strips, kind)

    monkeypatch.setattr(stretch_reader, "read_strips", spy)
    assert read(write("0123456789" * 4 + "1")).text == "0123456789" * 4 + "1"
    assert 0 < sum(widths) < 120  # of 800 for the whole line


def test_the_answers_longest_unasked_for_are_forgotten(monkeypatch):
    monkeypatch.setattr(memory, "MOST_ANSWERS", 3)
    worked = []
    for key in "abcadab":
        memory.recall(shipped_model("mlp"), key, lambda key=key: worked.append(key))
    assert worked == [*"abcdb"]
