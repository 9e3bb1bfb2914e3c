"""The cheapest paths down a grid of costs, as in seam carving."""

import numpy as np

from inkdigit.picture.filters import Floats, Ints


def seams_to_last_row(costs: Floats, sidestep: float) -> tuple[Ints, Floats]:
    """For each cell of the last row, the cheapest path from the first: its column in each row, and its cost.

    A path moves at most one column a row, and pays `sidestep` for that.
    """
    width = costs.shape[1]
    total = costs[0]
    options = np.full((3, width), np.inf, np.float32)
    moves = []
    for row in costs[1:]:
        options[0, 1:], options[1], options[2, :-1] = total[:-1] + sidestep, total, total[1:] + sidestep
        moves.append(options.argmin(0) - 1)
        total = options.min(0) + row
    columns = [np.arange(width)]
    for move in reversed(moves):
        columns.append(columns[-1] + move[columns[-1]])
    return np.array(columns[::-1]), total


def seams_through_middle_row(costs: Floats, sidestep: float) -> tuple[Ints, Floats]:
    """The same from the first row to the last, through each cell of the middle one."""
    middle = len(costs) // 2
    upper, upper_cost = seams_to_last_row(costs[: middle + 1], sidestep)
    lower, lower_cost = seams_to_last_row(costs[middle:][::-1], sidestep)
    return np.concatenate([upper, lower[-2::-1]]), upper_cost + lower_cost - costs[middle]
