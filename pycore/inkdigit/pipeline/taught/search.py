"""Find taught symbols on a line: flat, wide or of many strokes, which the line network cannot box."""

import math
from collections.abc import Callable, Sequence

from inkdigit.glyph.classifier import OTHER
from inkdigit.ink.lines import clusters
from inkdigit.line.slots import Slot
from inkdigit.nn.arrays import Array, Box, enclose, enclose_each
from inkdigit.pipeline.naming import as_chances
from inkdigit.pipeline.options import Options

# In sizes of the line's symbols.
_WIDEST, _WIDEST_GAP, _SMALLEST = 1.5, 0.42, 0.3
_MOST_PIECES = 18
_UNTAUGHT = 0.5  # the score of a piece that is left to the line network
_PARTS = 0.8  # the odds of each further symbol, so that a whole is preferred to parts that match as well


def with_taught(
    slots: list[Slot],
    pieces: Sequence[Box],
    glyphs: Callable[[list[list[int]]], Array],
    options: Options,
) -> list[Slot]:
    """Put the taught symbols among some `pieces` of ink in the place of the line network's `slots`."""
    free, is_alone = options.grammar.free_labels, options.grammar.alphabet == "symbols"
    atoms = clusters(pieces, 0.45)
    boxes = enclose_each(pieces, atoms)
    size = max(max(box.height, box.width / _WIDEST) for box in boxes)
    spans = [(0, len(atoms))] if options.grammar.length == 1 else _spans(atoms, boxes, size)
    groups = [[piece for atom in atoms[start:end] for piece in atom] for start, end in spans]
    chances = (
        [as_chances(row, options) for row in options.classifier.probabilities(glyphs(groups))]
        if groups
        else []
    )

    matches = {
        span: max(row[label] for label in free) + 1e-6 for span, row in zip(spans, chances, strict=True)
    }

    # The best way to cover the first n atoms: its score, and the candidates that it uses.
    best: list[tuple[float, list[int]]] = [(0.0, [])]
    for count in range(1, len(atoms) + 1):
        ways = [(best[-1][0] + math.log(1e-9 if is_alone else _UNTAUGHT), best[-1][1])]
        for index, (start, end) in enumerate(spans):
            if end == count:
                match = matches[start, end]
                if end - start > 1 and all(
                    matches.get((atom, atom + 1), 0) > 0.3 for atom in range(start, end)
                ):
                    match /= 2  # a wide symbol still looks like itself with a narrow one beside it
                ways.append(
                    (
                        best[start][0] + (end - start) * math.log(match) + math.log(_PARTS) * is_alone,
                        [*best[start][1], index],
                    )
                )
        best.append(max(ways))

    taught = []
    for index in best[-1][1]:
        named = {label: chance for label, chance in chances[index].items() if label in free}
        box = enclose(pieces[piece] for piece in groups[index])
        taught.append(Slot(named | {OTHER: max(1 - sum(named.values()), 0)}, box, box))
    taken = {piece for index in best[-1][1] for piece in groups[index]}
    left = [box for piece, box in enumerate(pieces) if piece not in taken]
    kept = [slot for slot in slots if any(_shares_ink(slot, box, taught) for box in left)]
    return sorted(kept + taught, key=lambda slot: slot.box.x)


def _spans(atoms: list[list[int]], boxes: list[Box], size: float) -> list[tuple[int, int]]:
    """The runs of atoms that could be one symbol."""
    spans = []
    for start in range(len(atoms)):
        for end in range(start + 1, len(atoms) + 1):
            box = enclose(boxes[start:end])
            is_apart = (
                end - start > 1
                and boxes[end - 1].left - enclose(boxes[start : end - 1]).right > _WIDEST_GAP * size
            )
            if is_apart or (
                end - start > 1
                and (box.width > _WIDEST * size or sum(map(len, atoms[start:end])) > _MOST_PIECES)
            ):
                break
            if max(box.width, box.height) > _SMALLEST * size:
                spans.append((start, end))
    return spans


def _shares_ink(slot: Slot, piece: Box, taught: list[Slot]) -> bool:
    """Whether a piece that no taught symbol took is this slot's."""
    distance = max(slot.box.left - piece.x, piece.x - slot.box.right)
    return distance <= 0.05 * slot.box.height and (
        slot.label == OTHER or not any(one.box.left < slot.box.x < one.box.right for one in taught)
    )
