"""A picture to a Reading: detect, straighten, read, and lay out in lines and tables."""

import math
from collections.abc import Generator
from typing import Any, NamedTuple

from inkdigit.errors import InkError
from inkdigit.grammar.alphabets import Grammar
from inkdigit.grammar.numbers import make_number, make_reading, read_line
from inkdigit.line.classes import OTHER
from inkdigit.line.network import calibration
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Box
from inkdigit.picture.page import Page, corners_of
from inkdigit.picture.straighten import Run
from inkdigit.picture.survey import survey, writing_area
from inkdigit.pipeline.options import Options
from inkdigit.pipeline.orientation import best_layout
from inkdigit.pipeline.plain import read_sample, read_undetected
from inkdigit.pipeline.runs import read_runs
from inkdigit.pipeline.tables import Line, make_tables
from inkdigit.reading import Reading

TOO_SMALL = 14  # pixels; lower writing is read again from the full picture, if that has more
_RUNS_AT_ONCE = 32
_WORDS_TO_GUESS = 150  # their length in heights; the rest of a page of prose is not worth reading
_SPACE = 0.35  # of the height
_CLEAR = 0.8


class Closer(NamedTuple):
    """The writing is too small at this scale: read just this part of the source, in full."""

    box: Box


class _Part(NamedTuple):
    slots: list[Slot]
    is_word: bool
    is_number: float
    """As the detector sees it."""


def read_picture(
    page: Page, options: Options, *, rotation: Any = None, may_zoom: bool = False
) -> Generator[float, None, Reading | Closer]:
    """Yields the share of the work that is done. `rotation` is in degrees clockwise, or None to find it."""
    if rotation not in (None, 0, 90, 180, 270):
        raise InkError(f"rotation must be 0, 90, 180 or 270, not {rotation!r}.")
    # A taught symbol may be flat, or like a letter or a turned digit.
    any_shape = bool(options.grammar.free_labels)
    if not rotation and (sample := read_sample(page, options)) is not None:
        return _plain(sample, options.grammar)
    if (found := survey(page)) is None:
        return _plain(read_undetected(page, options, may_be_flat=any_shape), options.grammar)
    area = writing_area(page, found)
    if (
        may_zoom
        and page.scale > 1
        and found.height < TOO_SMALL
        and 2 * area.width * area.height < page.grey.size
    ):
        return Closer(page.in_source(corners_of(area)))
    yield 0.3
    layout = best_layout(page, found, options, (rotation or 0) if any_shape else rotation)
    view, runs, slots = layout.detection.view, layout.runs, layout.slots
    yield 0.6

    guessed = 0.0
    for run in sorted((run for run in runs if run.word > 0.9), key=lambda run: run.word):
        if (guessed := guessed + (run.right - run.left) / run.height) > _WORDS_TO_GUESS:
            slots[run] = [Slot({OTHER: 1.0}, run.box, page.in_source(view.corners(run.box)))]
    unread = [run for run in runs if run not in slots]
    for first in range(0, len(unread), _RUNS_AT_ONCE):
        batch = unread[first : first + _RUNS_AT_ONCE]
        slots.update(zip(batch, read_runs(page, view, batch, options), strict=True))
        yield 0.6 + 0.4 * (first + len(batch)) / len(unread)

    slots.update({run: [] for run in runs if _is_nothing(run, slots[run])})
    parts = {run: _parts(run, slots[run], options.grammar, trusts_words=not any_shape) for run in runs}
    if len(runs) == 1 and all(
        part.is_word for part in parts[runs[0]]
    ):  # all that there is must be the number
        parts = {runs[0]: [_Part(slots[runs[0]], False, 1 - runs[0].word)]}
    lines = [_read_line(line, parts, options.grammar, layout.trust) for line in layout.lines]
    if options.grammar.length and sum(len(line.numbers) for line in lines) > 1:
        lines = [_read_line(line, parts, options.grammar, 0) for line in layout.lines]
    if not any(line.numbers or line.words for line in lines):
        return _plain(read_undetected(page, options, may_be_flat=any_shape), options.grammar)
    reading = make_reading([line.numbers for line in lines])
    tables = make_tables(page, layout, lines, found.height / view.step)
    return Reading(
        reading,
        tables=tables,
        words=[word for line in lines for word in line.words],
        rotation=view.rotation,
    )


def _plain(slots: list[Slot], grammar: Grammar) -> Reading:
    return Reading(make_reading([read_line(slots, grammar)]), tables=[], words=[], rotation=0)


def _is_nothing(run: Run, slots: list[Slot]) -> bool:
    """Dots alone are specks or holes; and where both networks doubt, it is grain or an edge."""
    if slots and all(slot.label in (NOTHING, ".", ",", ":") for slot in slots):
        return True
    return run.score < _CLEAR and math.prod(max((slot.chances | {OTHER: 0}).values()) for slot in slots) < 0.5


def _parts(run: Run, slots: list[Slot], grammar: Grammar, *, trusts_words: bool) -> list[_Part]:
    """Cut a run where a space parts letters from the rest. The two networks then vote on what is a word."""
    letters = (OTHER,) if grammar.alphabet == "roman" else (OTHER, *"VLDM")
    groups: list[list[Slot]] = [[]]
    last = None
    for slot in slots:
        if slot.label != NOTHING:
            is_change = last and (last.label in letters) != (slot.label in letters)
            if last and is_change and slot.box.left - last.box.right > _SPACE * run.height:
                groups.append([])
            last = slot
        groups[-1].append(slot)
    parts = []
    for group in groups:
        lettered = sum(slot.box.width * slot.chances.get(label, 0) for slot in group for label in letters)
        share = lettered / (sum(slot.box.width * slot.presence for slot in group) or 1)
        is_word = run.word > 0.1 and share > (0.15 if run.word > 0.5 and trusts_words else 0.5)
        parts.append(_Part(group, is_word, 1 - run.word if len(groups) == 1 and trusts_words else 1))
    return parts


def _read_line(runs: list[Run], parts: dict[Run, list[_Part]], grammar: Grammar, trust: float) -> Line:
    """A number never reaches across a word or a rule."""
    line, phrases = Line([], []), [list[tuple[_Part, float]]()]
    for run in runs:
        phrases += [[]] if run.after_rule else []
        for part in parts[run]:
            if not part.is_word:
                phrases[-1].append((part, run.score * part.is_number))
                continue
            phrases.append([])
            symbols = [slot._replace(chances=grammar.expect(slot.chances)) for slot in part.slots]
            line.words.extend(filter(None, [make_number(symbols, grammar, 0)]))
    for phrase in filter(None, phrases):
        found = min(chance for _, chance in phrase) ** calibration("pictured")["detector_weight"]
        line.numbers.extend(
            read_line([slot for part, _ in phrase for slot in part.slots], grammar, trust * found)
        )
    return line
