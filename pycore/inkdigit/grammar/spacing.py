"""Cut a line into numbers at its wide gaps."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box

# Gaps, in heights of the writing. Evenly spaced digits are one number, up to the widest.
_NARROWEST_SPACE, _WIDEST_SPACE, _LONE_SPACE = 0.7, 1.75, 1.15
_BESIDE_A_SIGN = 3.2
_BEFORE_A_FRACTION = 0.62
_VAGUENESS = 0.03
_NARROWEST_SYMBOL = 0.3  # a 1 takes up more room than its ink
_OPERATORS = frozenset("+×÷=<>")


def height_of(slots: Sequence[Slot]) -> float:
    """That of the full-sized symbols."""
    heights = sorted(slot.box.height for slot in slots)
    return heights[len(heights) * 3 // 4] or heights[-1] or 1


def inkless(label: str, beside: Slot) -> Slot:
    """A symbol that the layout implies, just before another: a bracket, or the space of a mixed number."""
    box, source = beside.box, beside.source_box
    return Slot({label: 1.0}, box, Box(source.left, source.top, source.left, source.bottom))


def split(slots: list[Slot], *, has_signs: bool, is_math: bool) -> list[tuple[list[Slot], float]]:
    """The slots of each number, and the probability that it starts and ends there."""
    places = [place for place, slot in enumerate(slots) if slot.label != NOTHING]
    if len(places) < 2:
        return [(slots, 1.0)]
    symbols = [slots[place] for place in places]
    labels = [slot.label for slot in symbols]
    # In lower case, most letters are lower than the writing.
    height = height_of(symbols) if has_signs else max(slot.box.height for slot in symbols) or 1
    reach = [max(slot.box.width, _NARROWEST_SYMBOL * height * slot.label.isalnum()) / 2 for slot in symbols]
    gaps = [
        (after.box.x - before.box.x - left - right) / height
        for (before, after), (left, right) in zip(pairwise(symbols), pairwise(reach), strict=True)
    ]
    usual = sorted(gaps)[len(gaps) // 3]  # in a list of short numbers, half the gaps are spaces
    space = _least_space(gaps, usual, labels)
    is_sum = is_math or not _OPERATORS.isdisjoint(labels)

    numbers, trust = [slots[: places[0] + 1]], [1.0]
    for index, gap in enumerate(gaps):
        before, after = labels[index : index + 2]
        is_mixed = (
            has_signs
            and before.isdigit()
            and re.match(r"\d\d?/\d+$|\d\d?/\d+[^\d/]", "".join(labels[index + 1 : index + 9]))
        )
        if is_mixed and gap < _WIDEST_SPACE:
            limit = min(space, max(usual + 0.3, _BEFORE_A_FRACTION))
        elif not has_signs or (before + after).isalnum() or before == ",":
            limit = space
        elif after == "-" and not is_sum and index + 1 < len(gaps):
            limit = min(
                max(2 * gaps[index + 1] + 0.3, 0.5), _BESIDE_A_SIGN
            )  # a minus keeps close to its number
        elif not is_sum and (after in "$€£¥(." or before in "%)"):
            limit = max(space, _LONE_SPACE)
        else:
            limit = _BESIDE_A_SIGN
        apart = 0.5 + 0.5 * math.tanh((gap - limit) / (2 * _VAGUENESS))
        trust[-1] *= max(apart, 1 - apart)
        between, symbol = slots[places[index] + 1 : places[index + 1]], symbols[index + 1]
        if apart < 0.5:
            numbers[-1] += [*between, symbol]
        elif is_mixed and gap < _WIDEST_SPACE:
            numbers[-1] += [*between, inkless(" ", symbol), symbol]
        else:
            middle = (symbols[index].box.right + symbol.box.left) / 2
            numbers[-1] += [slot for slot in between if slot.box.x < middle]
            numbers.append([*(slot for slot in between if slot.box.x >= middle), symbol])
            trust.append(apart)
    numbers[-1] += slots[places[-1] + 1 :]
    return list(zip(numbers, trust, strict=True))


def _least_space(gaps: list[float], usual: float, labels: list[str]) -> float:
    """Where a line has plain spaces, a gap is one too if it is nearer to those than to the usual gap."""
    if len(gaps) == 1:
        return _LONE_SPACE
    space = min(max(1.5 * usual + 0.45, _NARROWEST_SPACE), _WIDEST_SPACE)
    pairs = zip(gaps, pairwise(labels), strict=True)
    plain = sorted(gap for gap, pair in pairs if gap > space and "".join(pair).isalnum())
    return min(space, (usual + plain[len(plain) // 2]) / 2) if len(plain) > 1 else space
