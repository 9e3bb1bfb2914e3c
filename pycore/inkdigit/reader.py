"""The way through: pieces, lines, candidates, scores, the best path, a Reading."""

from collections.abc import Callable
from numbers import Integral
from typing import Any

from inkdigit.errors import InkError
from inkdigit.glyph.classifier import Classifier
from inkdigit.lattice.alphabet import Alphabet
from inkdigit.lattice.dots import add_dots
from inkdigit.lattice.lines import join_lines
from inkdigit.lattice.numbers import make_number, make_reading, split_numbers
from inkdigit.lattice.roman import Roman
from inkdigit.lattice.runs import read_counted, read_runs
from inkdigit.lattice.stacks import are_halves
from inkdigit.lattice.taught import Taught
from inkdigit.pieces import Pieces
from inkdigit.pipeline.choice import choose_classifier
from inkdigit.pipeline.sources import to_pieces
from inkdigit.reading import Number, Reading

MAX_LENGTH = 100


def read(
    source: Any, *, alphabet: str | None = None, model: Any = None, length: int | None = None
) -> Reading:
    """Read handwritten numbers.

    Parameters
    ----------
    source : ink (`{"strokes": [[[x, y], ...], ...]}`), a path, an array of pixels or a Pillow image.
    alphabet : "digits" or "roman". By default the model's, which by default is "digits".
    model : a shipped model's name, the path of a model card, or a taught set (path or dictionary).
    length : expect exactly this many digits, with no sign or separator.

    Raises `InkError`, naming the cause, for input that cannot be read.

    >>> read({"strokes": [[[0, 0], [60, 0], [20, 100]]]}).text
    '7'
    """
    classifier = choose_classifier(alphabet, model)
    return read_pieces(to_pieces(source, classifier), classifier, length)


def read_pieces(
    pieces: Pieces,
    classifier: Classifier,
    length: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Reading:
    """Read ink that is already in pieces. `progress` is told the share of lines done."""
    check_length(length)
    alphabet = _alphabet_of(classifier)

    def is_one_line(upper: list[int], lower: list[int]) -> bool:
        """A symbol can fall apart into what look like lines."""
        return length == 1 or are_halves(upper, lower, pieces, classifier)

    found = join_lines(alphabet.lines(pieces), is_one_line)
    lines: list[list[Number]] = []
    for done, line in enumerate(found, 1):
        if numbers := _read_line(pieces, line, alphabet, length, len(lines), alone=len(found) == 1):
            lines.append(numbers)
        if progress:
            progress(done / len(found))
    return make_reading(lines)


def check_length(length: Any) -> None:
    if length is not None and (
        isinstance(length, bool) or not isinstance(length, Integral) or not 1 <= int(length) <= MAX_LENGTH
    ):
        raise InkError(f"length must be a whole number from 1 to {MAX_LENGTH}, not {length!r}.")


def _alphabet_of(classifier: Classifier) -> Alphabet:
    if classifier.alphabet == "roman":
        return Roman(classifier)
    return Taught(classifier) if classifier.free_labels else Alphabet(classifier)


def _read_line(
    pieces: Pieces, line: list[int], alphabet: Alphabet, length: int | None, index: int, *, alone: bool
) -> list[Number]:
    layout = alphabet.lay_out(line, pieces.boxes)
    # Searching for a given count is costly, and futile where the ink is several times too much.
    if length and alone and layout.count <= 20 + 4 * length:
        symbols, doubt = read_counted(pieces, layout, alphabet, length)
    else:
        symbols, doubt = read_runs(pieces, layout, alphabet), float(length is None)
    dotted = add_dots(symbols, pieces, layout) if alphabet.has_marks else symbols
    if length is None:
        numbers = split_numbers(dotted, layout.full_height())
    else:
        numbers = [symbols] if symbols else []
        doubt *= len(dotted) == len(symbols)  # a separator is left out of the text, but never silently
    return [make_number(number, index, alphabet.classifier.alphabet, doubt) for number in numbers]
