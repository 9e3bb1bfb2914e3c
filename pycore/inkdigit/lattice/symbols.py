"""Turn a stretch's best path into symbols, each as sure as the rival paths allow."""

from collections import defaultdict
from typing import NamedTuple

from inkdigit.lattice.best_path import Path
from inkdigit.nn.arrays import Box
from inkdigit.pieces import Group, Pieces


class Found(NamedTuple):
    """A symbol on a line, before the line is cut into numbers."""

    text: str
    confidence: float
    alternatives: dict[str, float]
    group: Group
    box: Box
    source_box: Box
    is_mark: bool
    """A sign or separator, as opposed to something that the classifier named."""


def choose_symbols(paths: list[Path], pieces: Pieces) -> list[Found]:
    best = paths[0]
    votes = _votes(paths)
    found: list[Found] = []
    for edge in best.edges:
        group, parts = edge.candidate.group, len(edge.texts)
        trust = edge.trust * pieces.trust(group)
        for part, text in enumerate(edge.texts):
            chances = votes[len(found)]
            if edge.score and parts == 1:  # the search drops faint labels, which a person may still want
                faint = {label: share * chances[text] for label, share in edge.score.labels}
                chances = faint | chances
            chances = {label: chance * trust for label, chance in chances.items()}
            boxes = [_slice(box, part, parts) for box in (edge.candidate.box, pieces.source_box(group))]
            is_mark = edge.score is None and edge.trust > 0
            found.append(Found(text, chances.pop(text), chances, group, boxes[0], boxes[1], is_mark))
    return found


def _votes(paths: list[Path]) -> list[dict[str, float]]:
    """For each symbol of the best path, the weight that each label gets in its place."""
    best = paths[0].texts
    if len(paths) == 1:
        return [{text: 1.0} for text in best]
    votes: list[dict[str, float]] = [defaultdict(float) for _ in best]
    for texts, weight, _ in paths:
        if len(texts) == len(best):
            for vote, text in zip(votes, texts, strict=True):
                vote[text] += weight
            continue
        # A path of another length agrees only about the ends, and some symbol must bear the doubt.
        head = min(_shared_start(best, texts), len(best) - 1)
        tail = _shared_start(best[:head:-1], texts[head:][::-1])
        for index in (*range(head), *range(len(best) - tail, len(best))):
            votes[index][best[index]] += weight
    return votes


def _shared_start(a: tuple[str, ...], b: tuple[str, ...]) -> int:
    return next(
        (index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )


def _slice(box: Box, part: int, parts: int) -> Box:
    if parts == 1:
        return box
    width = (box[2] - box[0]) / parts
    return box[0] + part * width, box[1], box[0] + (part + 1) * width, box[3]
