"""Held and Karp's bound on a cycle, which both the exact search and the local one use.

A 1-tree is a spanning tree of all points but 0, with two edges at 0. A price on each point is added
to its edges. That changes all cycles alike, and pushes the cheapest 1-tree toward a cycle.
"""

from collections.abc import Iterable

import numpy as np

from crossleap.arrays import Integers
from crossleap.jit import Kernels
from crossleap.limits import MAX_TICKS
from crossleap.space import one_tree_kernels as kernels
from crossleap.space.cycle import NO_EDGE, Cycle
from crossleap.space.one_tree_kernels import FREE, NO_TREE, UNUSED, USED

Edge = tuple[int, int]
FINEST_SCALE = 1000

compiler = Kernels(kernels.one_tree, kernels.rank_of, break_even=300_000)


class OneTrees:
    """The 1-trees of a cycle's matrix. Prices are whole numbers, in ticks times `scale`."""

    def __init__(self, cycle: Cycle, is_compiled: bool) -> None:
        self.cycle, self.points, self.is_compiled = cycle, len(cycle.costs), is_compiled
        room = MAX_TICKS // (64 * self.points**2 * max(1, int(cycle.costs.max())))
        self.scale = max(1, min(FINEST_SCALE, room))
        self.costs = cycle.costs * self.scale

    def states(self, used: Iterable[Edge] = (), unused: Iterable[Edge] = ()) -> Integers | None:
        """Return each edge's state, or None if no cycle can keep to these edges."""
        states = np.where(self.cycle.costs == NO_EDGE, UNUSED, FREE).astype(np.int8)
        for u, v in unused:
            states[u, v] = states[v, u] = UNUSED
        for u, v in (*self.cycle.required, *used):
            if states[u, v] == UNUSED:
                return None
            states[u, v] = states[v, u] = USED
        degrees = (states == USED).sum(axis=1)
        states[(states == FREE) & np.logical_or.outer(degrees == 2, degrees == 2)] = UNUSED
        return None if degrees.max() > 2 else states

    def ascend(
        self, states: Integers, prices: Integers, cutoff: int, steps: int
    ) -> tuple[int | None, Integers]:
        """Improve the prices in place, until their bound reaches `cutoff`.

        Return the bound in ticks, or None if there is no 1-tree; and the edges of the 1-tree. The
        last two are at point 0. The others are (parent, child), with the children first.
        """
        work = np.zeros((kernels.ROWS, self.points + 1), np.int64)
        edges, enough = np.zeros((self.points, 2), np.int64), (cutoff - 1) * self.scale + 1
        is_compiled = self.is_compiled or compiler.charge(steps * self.points**2)
        ascend = compiler.get(kernels.ascend, is_compiled)
        bound = int(ascend(self.costs, states, prices, work, edges, enough, steps))
        return None if bound == NO_TREE else -(-bound // self.scale), edges
