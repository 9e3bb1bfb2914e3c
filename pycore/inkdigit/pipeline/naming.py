"""Let the glyph classifier name the symbols that the line network has boxed."""

from collections.abc import Callable, Iterable

import numpy as np

from inkdigit.glyph.classifier import MISGROUPED, OTHER
from inkdigit.line.classes import DIGITS, FRACTION, LETTERS
from inkdigit.line.network import calibration
from inkdigit.line.slots import NOTHING, Slot
from inkdigit.nn.arrays import Array
from inkdigit.pipeline.options import Options

_SETTLED = 0.98  # the default model is not asked about a symbol of which the line network is so sure
_NO_GLYPH = frozenset({NOTHING, FRACTION, *".,-:^"})
_WORTH_ASKING = 0.01
_FLOOR = 1e-4  # neither network's "no" is final


def name(
    slots: list[Slot], inked: Iterable[int], glyphs: Callable[[list[int]], Array], options: Options, kind: str
) -> list[Slot]:
    """`glyphs` gives those of the slots at any of the places `inked`. `kind` is "drawn" or "pictured"."""
    grammar, classifier, is_chosen, adapter = options
    # On Roman letters the line network does better alone.
    weight, base = (
        calibration(kind)["glyph_weight"] * grammar.has_signs,
        adapter.base if adapter else classifier,
    )
    if not base or not (weight or is_chosen or adapter):
        return slots
    own = tuple(LETTERS if grammar.alphabet == "roman" else DIGITS)
    lined = {
        place: _renamed(slots[place].chances, grammar.twins)
        for place in inked
        if slots[place].label not in _NO_GLYPH
    }
    shares = {place: [chances.get(label, 0) for label in own] for place, chances in lined.items()}
    places = [
        place
        for place, row in shares.items()
        if adapter or (sum(row) > _WORTH_ASKING and (is_chosen or max(row) < _SETTLED))
    ]
    if not places:
        return slots
    seen, line = glyphs(places), np.array([shares[place] for place in places])
    # The base's columns for the alphabet's labels and for OTHER; one past the end for any that it lacks.
    columns = [
        base.labels.index(label) if label in base.labels else len(base.labels) for label in (*own, OTHER)
    ]
    named = np.concatenate([base.probabilities(seen), np.zeros((len(seen), 1))], axis=1)[:, columns]
    mass = line.sum(axis=1, keepdims=True)
    fused = (
        mass * named[:, :-1] / (named.sum(axis=1, keepdims=True) + 1e-12)
        if is_chosen
        else _fused(line, named[:, :-1], weight)
    )
    if adapter:
        presence = np.array([[slots[place].presence] for place in places])
        prior = np.zeros((len(seen), len(base.labels)))
        prior[:, columns] = (
            np.concatenate([fused, np.maximum(presence - fused.sum(axis=1, keepdims=True), 0)], axis=1)
            / presence
        )
        fused = presence * adapter.adapt(seen, prior)[:, columns[:-1]]

    slots = list(slots)
    for place, row in zip(places, fused.tolist(), strict=True):
        others = {label: chance for label, chance in lined[place].items() if label not in own}
        spare, had = max(1 - sum(row), 0), sum(others.values())
        chances = {label: chance * min(spare / (had or 1), 1) for label, chance in others.items()}
        chances[OTHER] = chances.get(OTHER, 0) + max(spare - had, 0)
        chances |= zip(own, row, strict=True)
        slots[place] = slots[place]._replace(
            chances={label: chance for label, chance in chances.items() if chance > _FLOOR}
        )
    return slots


def _fused(line: Array, named: Array, weight: float) -> Array:
    """A product of experts. The glyph classifier knows no signs, so it never overrules one."""
    line, named = (
        np.concatenate([one, 1 - one.sum(axis=1, keepdims=True)], axis=1).clip(0) for one in (line, named)
    )
    fused = (line + _FLOOR) ** (1 - weight) * (named + _FLOOR) ** weight
    mass = fused[:, :-1].sum(axis=1, keepdims=True)
    fused = fused[:, :-1] / mass * np.minimum(1 - line[:, -1:], mass / (mass + fused[:, -1:]))
    return np.where(line[:, :-1].max(axis=1, keepdims=True) < _SETTLED, fused, line[:, :-1])


def as_chances(chances: Array, options: Options) -> dict[str, float]:
    """One row of the classifier's probabilities as a slot's chances."""
    labels = (OTHER if label == MISGROUPED else label for label in options.classifier.labels)
    found: dict[str, float] = {}
    for label, chance in zip(labels, chances.tolist(), strict=True):
        found[label] = found.get(label, 0) + chance
    return found


def _renamed(chances: dict[str, float], twins: dict[str, str]) -> dict[str, float]:
    renamed: dict[str, float] = {}
    for label, chance in chances.items():
        renamed[twins.get(label, label)] = renamed.get(twins.get(label, label), 0) + chance
    return renamed
