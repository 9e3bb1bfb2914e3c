"""The likeliest text of some slots under a grammar, by beam search, and how sure each of its symbols is."""

from operator import itemgetter
from typing import NamedTuple

from inkdigit.grammar.alphabets import Grammar
from inkdigit.line.slots import NOTHING

_BEAM = 32
_WORTH_TRYING = 0.01


class Choice(NamedTuple):
    labels: list[str]
    """One for each slot, which may be `NOTHING`."""
    confidence: float
    posteriors: list[dict[str, float]]
    """Each slot's chances, given the grammar and the other slots."""


def choose(slots: list[dict[str, float]], grammar: Grammar) -> Choice:
    beam: list[tuple[tuple[str, ...], float]] = [((), 1.0)]
    for chances in slots:
        options = [option for option in chances.items() if option[1] > _WORTH_TRYING]
        beam = [((*labels, label), chance * more) for labels, chance in beam for label, more in options]
        if len(beam) > _BEAM:
            beam = sorted(beam, key=itemgetter(1))[-_BEAM:]
    if len(beam) == 1:
        return Choice(list(beam[0][0]), beam[0][1], slots)

    paths = [
        (labels, chance * grammar.prior([label for label in labels if label != NOTHING]))
        for labels, chance in beam
    ]
    texts: dict[str, float] = {}
    for labels, weight in paths:
        texts["".join(labels)] = texts.get("".join(labels), 0) + weight
    text = max(texts, key=texts.__getitem__)
    best = max((path for path in paths if "".join(path[0]) == text), key=itemgetter(1))[0]
    unexplored = max(1 - sum(chance for _, chance in beam), 0)
    total = sum(texts.values()) + unexplored or 1
    posteriors = [
        {label: unexplored * chance / total for label, chance in chances.items()} for chances in slots
    ]
    for labels, weight in paths:
        for posterior, label in zip(posteriors, best if "".join(labels) == text else labels, strict=True):
            posterior[label] += weight / total
    return Choice(list(best), texts[text] / total, posteriors)
