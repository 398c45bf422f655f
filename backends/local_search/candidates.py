"""Which edges a move may add: Helsgaun's alpha-nearness.

An edge's alpha is what it would add to the cheapest 1-tree. With good prices, nearly all edges of
the best tour are among the five of least alpha at each of their ends.
"""

import numpy as np

from crossleap.arrays import Integers

CANDIDATES = 6


def by_cost(costs: Integers) -> Integers:
    """Return each point's nearest others."""
    return _least(costs, costs)


def by_alpha(costs: Integers, tree: Integers) -> Integers:
    """Return each point's candidates. `tree` is the cheapest 1-tree, from `OneTrees.ascend`."""
    lowest = costs.min()
    dearest_between = np.full_like(costs, lowest)
    """On the tree's path between two points. It is the edge that theirs would replace."""
    for parent, child in tree[-3::-1].tolist():
        row = np.maximum(dearest_between[parent], costs[parent, child])
        row[child] = lowest
        dearest_between[child] = dearest_between[:, child] = row
    dearest_between[0] = dearest_between[:, 0] = costs[0, tree[-2:, 1]].max()
    return _least(np.maximum(costs - dearest_between, 0), costs)


def _least(ranks: Integers, costs: Integers) -> Integers:
    """Return the columns of each row's least ranks, but its own. The cheaper wins a tie."""
    count = min(CANDIDATES, len(costs) - 1)
    chosen = np.empty((len(costs), count), np.int64)
    for point, (own_ranks, own_costs) in enumerate(zip(ranks, costs, strict=True)):
        near = np.flatnonzero(own_ranks <= np.partition(own_ranks, count)[count])
        near = near[near != point]
        chosen[point] = near[np.lexsort((own_costs[near], own_ranks[near]))[:count]]
    return chosen
