"""Decide, with the classifier's help, which patches hold more than one symbol, and part those."""

from collections.abc import Callable
from itertools import pairwise

from inkdigit.picture.cuts import slice_patch
from inkdigit.picture.nubs import Nub, find_nubs
from inkdigit.picture.patches import MOST_SLICES, Patch, merge
from inkdigit.picture.strikes import is_struck
from inkdigit.pieces import enclose

Judge = Callable[[list[Patch]], list[float]]
"""Gives the probability that each patch is one symbol."""

# Widths in heights of the line: too narrow to be two symbols, and too wide to be one digit or one letter.
NARROW, WIDEST_DIGIT, WIDEST_LETTER = 0.55, 1.4, 3.0
WIDEST_MARKED_DIGIT = 1.9
USUAL_WIDTH, WIDTH_SPREAD = 0.75, 0.3
# From these probabilities a patch is left whole. Half a V is a good I, so letters are sliced last of all.
ONE_DIGIT, ONE_LETTER = 0.92, 0.1
SETTLED = 0.98
SUREST = 0.9998  # about the most that a classifier gives
# From these probabilities a nub casts doubt on its digit, and is read as a mark.
POSSIBLE_MARK, LIKELY_MARK = 0.35, 0.5
STRUCK_TRUST = 0.3


def part_digits(line: list[Patch], height: float, judge: Judge) -> list[Patch]:
    """The line with its fused marks pinched off and its touching digits sliced."""
    tall = sorted([patch for patch in line if _is_tall(patch, height)], key=lambda patch: patch.left)
    single = [patch for patch in tall if patch.width <= WIDEST_MARKED_DIGIT * height]
    chances = dict(zip(single, judge(single), strict=True))
    parted = [patch for patch in line if not _is_tall(patch, height)]
    for before, patch, after in zip([None, *tall], tall, [*tall[1:], None], strict=False):
        if is_struck(patch, height):
            patch.trust = STRUCK_TRUST
        chance = chances.get(patch, 0)
        nubs = find_nubs(patch, chance, before, after, height) if patch in chances else []
        if pinched := _pinch(patch, chance, nubs, judge):
            parted += pinched
        elif patch.width > (NARROW if chance < ONE_DIGIT else WIDEST_DIGIT) * height:
            parted += _settle(slice_patch(patch, height), height, judge)
        else:
            parted.append(patch)
    return parted


def part_letters(line: list[Patch], height: float, judge: Judge) -> list[Patch]:
    """The line with those patches sliced that cannot be one letter or taught symbol."""
    wide = [patch for patch in line if _is_tall(patch, height) and patch.width > NARROW * height]
    several = {
        patch
        for patch, chance in zip(wide, judge(wide), strict=True)
        if chance < ONE_LETTER or patch.width > WIDEST_LETTER * height
    }
    return [part for patch in line for part in (slice_patch(patch, height) if patch in several else [patch])]


def _is_tall(patch: Patch, height: float) -> bool:
    return bool(patch.height > max(height / 2, 2.5 * patch.pen))


def _pinch(patch: Patch, chance: float, nubs: list[Nub], judge: Judge) -> list[Patch] | None:
    """A mark and a digit, if the likeliest nub probably is a mark. One that only may be casts doubt."""
    nubs = [nub for nub in nubs if nub.chance(chance, SUREST) > POSSIBLE_MARK]
    if not nubs:
        return None
    rests = judge([nub.rest for nub in nubs])
    as_marks = [nub.chance(chance, rest) if rest > 0.5 else 0 for nub, rest in zip(nubs, rests, strict=True)]
    best = max(as_marks)
    if best < LIKELY_MARK:
        patch.trust *= 1 - best if best > POSSIBLE_MARK else 1
        return None
    nub = nubs[as_marks.index(best)]
    nub.mark.trust *= best**2  # it was fitted where marks are common, and fused far more often than is usual
    return [nub.mark, nub.rest]


def _settle(slices: list[Patch], height: float, judge: Judge) -> list[Patch]:
    """Try the likeliest grouping of the slices first, and put together the digits that it gets right.

    That spares the lattice from classifying every other run of them.
    """
    runs = [slices[start:stop] for start, stop in pairwise(_likeliest_cuts(slices, height))]
    if len(runs) < 2:
        return slices
    digits = [merge(run) for run in runs]
    is_sure = [chance > SETTLED for chance in judge(digits)]
    parts = []
    for index, (run, digit) in enumerate(zip(runs, digits, strict=True)):
        # A cut in the wrong place can leave a good digit on one side, but seldom on both.
        parts += [digit] if all(is_sure[max(index - 1, 0) : index + 2]) else run
    return parts


def _likeliest_cuts(slices: list[Patch], height: float) -> list[int]:
    """Where to divide the slices into digits, going by their widths and the ink that each cut crosses."""
    best = [(0.0, [0])]
    for stop, last in enumerate(slices, 1):
        options = []
        for start in range(max(stop - MOST_SLICES, 0), stop):
            cost, cuts = best[start]
            left, top, right, bottom = enclose([patch.box for patch in slices[start:stop]])
            misfits = (right - left) / height - USUAL_WIDTH, max(1 - (bottom - top) / height, 0) * 2
            misfit = sum([each**2 for each in misfits]) / (2 * WIDTH_SPREAD**2)
            options.append((cost + misfit + last.cut_cost, [*cuts, stop]))
        best.append(min(options))
    return best[-1][1]
