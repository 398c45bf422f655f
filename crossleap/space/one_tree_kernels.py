"""The hot loops of the 1-tree bound: see crossleap.jit."""

from typing import Any

Array = Any
FREE, USED, UNUSED = 0, 1, 2
NO_TREE = 2**62
LIGHTEST, NEAREST, OUTSIDE, DEGREE, TRIAL, DRIFT, ROWS = range(7)
"""The rows of `work`: for Prim's algorithm, each outside point's lightest edge, that edge's other
end, and the point itself; then each point's edges, its price on trial, and its last excess."""


def rank_of(costs: Array, states: Array, prices: Array, u: int, v: int) -> Any:
    """Edges are taken in this order: those that must be used come first."""
    if states[u, v] == FREE:
        return costs[u, v] + prices[u] + prices[v]
    return -NO_TREE if states[u, v] == USED else NO_TREE


def one_tree(costs: Array, states: Array, prices: Array, work: Array, edges: Array) -> Any:
    """Fill in the lightest 1-tree and its degrees. Return its bound, or NO_TREE."""
    points = len(costs)
    left, point = points - 2, 1
    for place in range(left):
        work[OUTSIDE, place], work[LIGHTEST, place] = place + 2, NO_TREE
    while left:
        chosen = 0
        for place in range(left):
            rank = rank_of(costs, states, prices, point, work[OUTSIDE, place])
            if rank < work[LIGHTEST, place]:
                work[LIGHTEST, place], work[NEAREST, place] = rank, point
            if work[LIGHTEST, place] < work[LIGHTEST, chosen]:
                chosen = place
        if work[LIGHTEST, chosen] == NO_TREE:
            return NO_TREE
        point, left = work[OUTSIDE, chosen], left - 1
        edges[left, 0], edges[left, 1] = work[NEAREST, chosen], point
        for row in (LIGHTEST, NEAREST, OUTSIDE):
            work[row, chosen] = work[row, left]
    first = 0
    for slot in (points - 2, points - 1):
        lightest, chosen = NO_TREE, 0
        for other in range(1, points):
            rank = rank_of(costs, states, prices, 0, other)
            if other != first and rank < lightest:
                lightest, chosen = rank, other
        if lightest == NO_TREE:
            return NO_TREE
        edges[slot, 0], edges[slot, 1], first = 0, chosen, chosen
    bound = 0
    for point in range(points):
        work[DEGREE, point] = 0
    for slot in range(points):
        u, v = edges[slot, 0], edges[slot, 1]
        bound += costs[u, v] + prices[u] + prices[v] - 2 * prices[slot]
        work[DEGREE, u] += 1
        work[DEGREE, v] += 1
    return bound


def ascend(
    costs: Array, states: Array, prices: Array, work: Array, edges: Array, enough: int, steps: int
) -> Any:
    """Raise the bound by subgradient steps, until it is `enough` or the 1-tree is a cycle.

    Leave the best prices and their 1-tree, and return their bound.
    """
    points, trial = len(costs), work[TRIAL]
    for point in range(points):
        trial[point] = prices[point]
    best, pace, patience, barren = -NO_TREE, 1.0, 3 + steps // 40, 0
    for _ in range(steps):
        bound = one_tree(costs, states, trial, work, edges)
        if bound == NO_TREE:
            return NO_TREE
        norm = 0
        for point in range(points):
            norm += (work[DEGREE, point] - 2) ** 2
        barren += 1
        if bound > best or norm == 0:
            best, barren = bound, 0
            for point in range(points):
                prices[point] = trial[point]
        if bound >= enough or norm == 0:
            return bound
        if barren == patience:
            pace, barren = pace * 0.6, 0
        # It aims a little beyond what is enough, and never far beyond where it is.
        beyond = min(enough // 1000, (enough - best) // 2) + points
        aim = min(enough + beyond, best + abs(best) // 8 + enough // 100 + points)
        stride = pace * (aim - bound) / norm
        for point in range(points):
            excess = work[DEGREE, point] - 2
            trial[point] += round(stride * (0.7 * excess + 0.3 * work[DRIFT, point]))
            trial[point] = max(
                -NO_TREE // (16 * points), min(NO_TREE // (16 * points), trial[point])
            )
            work[DRIFT, point] = excess
    return one_tree(costs, states, prices, work, edges)
