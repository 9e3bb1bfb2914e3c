"""The Roman numeral paper's method, for any symbols: a BP network trained on noisy copies of the examples."""

from collections.abc import Iterator, Sequence

import numpy as np

from inkdigit.methods.backprop import Descent, Network
from inkdigit.nn.arrays import Array
from inkdigit.nn.layers import softmax
from inkdigit.teaching.embedding import is_drawn

_HIDDEN = 40
_BATCH, _RATE = 32, 0.05
_STEPS_A_REPORT = 10
_MOST_REPORTS = 200
_SPREAD = 0.25  # of each input, which is what the noise is to be compared with
_LEAST_SPREAD = 0.01
_WITHOUT_PEN = 0.25  # the share of copies that stand for pictures
_SHARPNESS = 10  # outputs of 1 and 0 become odds of e¹⁰ to one


class SymbolNetwork:
    """Tells apart the symbols of some examples, once `train` has run.

    The seed is fixed, so a set's file need hold no weights: the same examples give the same network.
    """

    def __init__(self, labels: Sequence[str], embeddings: Array, noise: float) -> None:
        self.noise = noise
        index = {label: place for place, label in enumerate(sorted(set(labels)))}
        self._classes = np.array([index[label] for label in labels])
        self._symbol_count = len(index)
        self._embeddings = embeddings
        self._centre = embeddings.mean(axis=0)
        drawn = embeddings[is_drawn(embeddings)]
        self._has_pen = len(drawn) > 0
        if self._has_pen:
            self._centre[1] = drawn[:, 1].mean(axis=0)  # the zeros of pictures would drag it down
        self._scale = _SPREAD / max(float((embeddings - self._centre)[:, 0].std()), _LEAST_SPREAD)
        self._rng = np.random.default_rng(0)
        self._network = Network.uniform([embeddings[0].size, _HIDDEN, len(index)], self._rng, limit=0.1)

    def train(self) -> Iterator[tuple[float, float]]:
        """Yield the share of training done, and the squared error for a noisy copy."""
        descent = Descent(self._network, rate=_RATE / _BATCH, momentum=0.9)
        # Each symbol comes up equally often, however many examples it has.
        reach = np.cumsum(1 / np.bincount(self._classes)[self._classes])
        reports = min(30 + 2 * self._symbol_count, _MOST_REPORTS)
        for report in range(1, reports + 1):
            error = 0.0
            for _ in range(_STEPS_A_REPORT):
                chosen = np.searchsorted(reach, self._rng.random(_BATCH) * reach[-1])
                targets = self._classes[chosen, None] == np.arange(self._symbol_count)
                error += descent.step(self._noisy_copies(chosen), targets)
            yield report / reports, error / (_STEPS_A_REPORT * _BATCH)

    def shares(self, embeddings: Array) -> Array:
        """(n, symbols): how likely each symbol is, in sorted order, supposing that the glyph is one."""
        return softmax(_SHARPNESS * self._network.outputs(self._inputs(embeddings)).astype(float))

    def _noisy_copies(self, chosen: Array) -> Array:
        embeddings = self._embeddings[chosen]
        embeddings[self._rng.random(len(chosen)) < _WITHOUT_PEN, 1] = 0
        inputs = self._inputs(embeddings)
        inputs += self.noise * self._rng.standard_normal(inputs.shape, dtype=np.float32)
        return inputs

    def _inputs(self, embeddings: Array) -> Array:
        inputs: Array = (embeddings - self._centre) * self._scale
        inputs[:, 1] *= is_drawn(embeddings)[:, None] & self._has_pen
        return inputs.reshape(len(inputs), -1)
