"""Find which way up a picture is, by reading a little of it each way."""

import math
from itertools import accumulate, chain
from operator import itemgetter
from typing import NamedTuple

from inkdigit.errors import InkError
from inkdigit.grammar.alphabets import UNKNOWN
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.picture.detect import Detection
from inkdigit.picture.page import Page
from inkdigit.picture.rules import Rules, find_rules
from inkdigit.picture.straighten import Run, find_runs
from inkdigit.picture.survey import QUARTER, Survey, detect_level, with_exact_skew
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.runs import read_runs

MAX_REGIONS = 10_000

_PROSE = 40  # runs
_SAMPLE = 30  # the length of writing to try, in heights
_PLAIN = 0.8  # the mean sureness that settles it
_TURNING = 1.3  # the evidence that a turn needs; a sure symbol gives a half, and an unknown one takes as much
_SYMMETRIC = "01689IX"


class Layout(NamedTuple):
    """The writing of a picture at one turn."""

    detection: Detection
    rules: Rules
    lines: list[list[Run]]
    slots: dict[Run, list[Slot]]
    """Of the runs that have been read."""
    trust: float = 1.0
    """The probability that this is the right way up."""

    @property
    def runs(self) -> list[Run]:
        return [run for line in self.lines for run in line]


def best_layout(page: Page, found: Survey, options: Options, rotation: int | None) -> Layout:
    """The quarter turn that reads best. The picture stays as it is unless another is plainly better."""
    if rotation is not None:
        return _layout(page, found, found.skew - math.radians(rotation))
    found, tried = with_exact_skew(page, found), list[tuple[float, float, Layout]]()
    for quarters in (1, 3, 0, 2) if found.level < -0.5 else (0, 2, 1, 3):
        if len(tried) == 2 and abs(found.level) > 0.5 and max(attempt[0] for attempt in tried) > _TURNING:
            break  # the lines do run the way that they seem to
        layout = _layout(page, found, found.skew + quarters * QUARTER)
        symbols = _sample(page, layout, options)
        # A symbol that reads as well upside down is little evidence for a turn.
        evidence = sum(min(sure - 0.5, 0.15 if label in _SYMMETRIC else 1) for label, sure in symbols)
        tried.append((evidence, _TURNING * bool(quarters), layout))
        if sum(sure for _, sure in symbols) > _PLAIN * len(symbols) and (
            not quarters or evidence > 2 * _TURNING
        ):
            break
    evidence, _, best = max(tried, key=lambda attempt: attempt[0] - attempt[1])
    is_rivalled = max(attempt[0] for attempt in tried) > evidence + 0.7 * _TURNING
    return best._replace(trust=0.5) if is_rivalled else best


def _layout(page: Page, found: Survey, angle: float) -> Layout:
    detection = detect_level(page, found, angle)
    if len(detection.regions) > MAX_REGIONS:
        raise InkError(f"The picture has more than {MAX_REGIONS:,} numbers and words. Crop it.")
    rules = find_rules(detection.maps, found.height / detection.view.step)
    return Layout(detection, rules, find_runs(detection.regions, rules.down), {})


def _sample(page: Page, layout: Layout, options: Options) -> list[tuple[str, float]]:
    """The symbols of the likeliest numbers, and how sure each is, from 0 to 1."""
    runs = sorted(layout.runs, key=lambda run: run.word - run.score)
    if len(runs) > _PROSE and runs[0].word > 0.5:
        return [("", 1)]  # there is no number that a turn could mend
    likeliest = runs[:1] + [run for run in runs[1:] if run.word < 0.5 and run.score > 0.9]
    lengths = accumulate((run.right - run.left) / run.height for run in likeliest)
    runs = [run for run, length in zip(likeliest, chain([0], lengths), strict=False) if length < _SAMPLE]
    layout.slots.update(zip(runs, read_runs(page, layout.detection.view, runs, options), strict=True))
    symbols = [
        options.grammar.expect(slot.chances)
        for run in runs
        for slot in layout.slots[run]
        if slot.presence > 0.5
    ]
    named = [max((one | {NOTHING: 0, UNKNOWN: 0}).items(), key=itemgetter(1)) for one in symbols]
    return [(label, chance**3) for label, chance in named]
