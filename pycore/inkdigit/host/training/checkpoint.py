"""Keep a training run's state on disk, so that an interrupted run can carry on."""

import json
import zlib
from io import BytesIO
from pathlib import Path
from typing import Any

import jax
import numpy as np
from numpy.typing import ArrayLike

from inkdigit.errors import InkError
from inkdigit.host.files import write_atomically


class Checkpoint:
    """A file that belongs to one run's settings and samples. With no path, nothing is kept."""

    def __init__(self, path: Path | None, settings: Any, *samples: ArrayLike) -> None:
        self._path = path
        self._run = zlib.crc32(json.dumps(settings).encode())
        for array in samples:
            self._run = zlib.crc32(np.ascontiguousarray(array).data, self._run)

    def resume(self, state: Any) -> tuple[int, Any]:
        """The steps done and the state after them; 0 and the given first state if this run has none."""
        if self._path and self._path.exists():
            with np.load(self._path) as stored:
                if "recipe" not in stored:
                    raise InkError(f"{self._path} is not a checkpoint. Move it, or choose another --work.")
                if stored["recipe"] == self._run:
                    leaves, structure = jax.tree.flatten(state)
                    arrays = [stored[f"arr_{index}"] for index in range(len(leaves))]
                    return int(stored["done"]), jax.tree.unflatten(structure, arrays)
        return 0, state

    def save(self, done: int, state: Any) -> None:
        if self._path:
            file = BytesIO()
            np.savez(file, *jax.tree.leaves(state), recipe=self._run, done=done)
            write_atomically(self._path, file.getvalue())
