"""Keep a training run's state on disk, so that an interrupted run can carry on."""

import json
import zlib
from pathlib import Path
from typing import Any

import jax
import numpy as np

from inkdigit.host.synthesis.synthesiser import Pool


class Checkpoint:
    """A file that belongs to one run's settings and samples. With no path, nothing is kept."""

    def __init__(self, path: Path | None, settings: Any, pool: Pool) -> None:
        self._path = path
        self._run = zlib.crc32(json.dumps(settings).encode() + pool.packed[::97].tobytes())

    def resume(self, state: Any) -> tuple[int, Any]:
        """The steps done and the state after them; 0 and the given first state if this run has none."""
        if self._path and self._path.exists():
            with np.load(self._path) as stored:
                if stored["recipe"] == self._run:
                    leaves, structure = jax.tree.flatten(state)
                    arrays = [stored[f"arr_{index}"] for index in range(len(leaves))]
                    return int(stored["done"]), jax.tree.unflatten(structure, arrays)
        return 0, state

    def save(self, done: int, state: Any) -> None:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = self._path.with_suffix(".partial.npz")
            np.savez(unfinished, *jax.tree.leaves(state), recipe=self._run, done=done)
            unfinished.replace(self._path)
