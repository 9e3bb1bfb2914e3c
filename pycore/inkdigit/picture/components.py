"""Connected components of a mask."""

from itertools import pairwise

import numpy as np

from inkdigit.nn.arrays import Array


def components(mask: Array) -> list[tuple[Array, Array]]:
    """The rows and columns of each set of true cells that touch by a side."""
    rows, columns = mask.nonzero()
    if not len(rows):
        return []
    # Label runs, not cells; then join the runs that touch, by union-find.
    places = rows * (mask.shape[1] + 1) + columns
    runs = np.zeros(len(rows), np.intp)
    (places[1:] != places[:-1] + 1).cumsum(out=runs[1:])
    run_at = np.zeros(mask.shape, np.intp)
    run_at[rows, columns] = runs
    touching = mask[1:] & mask[:-1]
    parents = list(range(int(runs[-1]) + 1))

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    for upper, lower in set(zip(run_at[:-1][touching].tolist(), run_at[1:][touching].tolist(), strict=True)):
        first, second = sorted((root(upper), root(lower)))
        parents[second] = first
    labels = np.array([root(run) for run in range(len(parents))])[runs]
    order = labels.argsort(kind="stable")
    starts = [0, *((labels[order][1:] != labels[order][:-1]).nonzero()[0] + 1).tolist(), len(order)]
    return [(rows[order[start:end]], columns[order[start:end]]) for start, end in pairwise(starts)]
