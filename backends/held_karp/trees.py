"""Branch and bound on 1-trees, which also yields the certificate `branching`.

See crossleap.space.one_trees. Where the bound stays too low, the cycles are split by one edge.
"""

from collections.abc import Iterator
from math import inf
from time import monotonic
from typing import Any

import numpy as np

from crossleap.arrays import Integers
from crossleap.model import Answer, Certificate, Graph, Tour
from crossleap.model.cost import TOLERANCE
from crossleap.plugin.backend import Run
from crossleap.space.cycle import Cycle, cycles_of
from crossleap.space.one_tree_kernels import FREE, USED
from crossleap.space.one_trees import OneTrees, compiler

Array = Any
ROOT_STEPS, MOST_ROOT_STEPS, BRANCH_STEPS = 30, 1200, 40
"""The steps of the ascent: for each point at the root, at most there, and in each branch."""
ROOT_WORK, UNASKED_WORK = 2 * 10**9, 10**9
"""How many edges the root may look at; and the branches, when no proof has been asked for."""
FIRST_GAP = 0.002
SHARE_OF_THE_TIME = 0.7


def warm_up(points: int) -> None:
    if compiler.worth_compiling(ROOT_STEPS * points**3):
        search = _Search(Cycle(Tour(Graph(3, [(1, 2), (2, 3), (3, 1)]), closed=True)), Run())
        search.is_compiled = True
        search.root(4)


def cheapest(problem: Tour, run: Run) -> Answer:
    """With no tour to beat, it looks below a cutoff that rises until one is found."""
    cycle = Cycle(problem)
    if plain := cycle.plain_answer():
        return plain
    search, best = _Search(cycle, run), run.best_path()
    beyond = cycle.ticks_of(best) if best else int(cycle.costs.max(axis=1).clip(min=0).sum()) + 1
    bound = search.root(beyond)
    gap = max(1, round(FIRST_GAP * bound))
    while bound < beyond and not search.order:
        if (cost := cycle.bound(bound)) is not None:
            run.offer(bound=cost)
            run.progress(f"held-karp: no tour costs less than {cost}")
        bound, gap = beyond if best else min(beyond, bound + gap), 2 * gap
        for _ in search.branches(bound):
            pass
    best = cycle.tour(search.order) if search.order else best
    return Answer("found", best) if best else Answer("none", reason="no branch holds a tour")


def certificate(problem: Tour, run: Run) -> Certificate | Answer:
    """Return the tree that proves the least cost; or if that is too dear, its root alone.

    If the best route was claimed to be the cheapest and is not, return a cheaper one.
    """
    deadline, cycle = monotonic() + SHARE_OF_THE_TIME * run.seconds, Cycle(problem)
    assert run.best and run.best.path
    search, points, target = _Search(cycle, run), len(cycle.costs), cycle.ticks_of(run.best.path)
    if problem.is_rounded:  # the last digits are noise, and would take long to settle
        target -= int(target * TOLERANCE / 4)
    if points >= 3:
        search.root(target)
    tree = [{"prices": search.prices.tolist()}]
    most_items = inf if run.wants_proof else UNASKED_WORK // (BRANCH_STEPS * points**2 + 10**5)
    items = []
    for item in search.branches(target) if points >= 3 and most_items > points else ():
        items.append(item)
        if len(items) > most_items or monotonic() > deadline:
            break
    else:
        tree = items or tree
    if search.order and run.best.decided:
        return Answer("found", cycle.tour(search.order))
    return {"kind": "branching", "scale": search.scale, "tree": tree}


class _Search(OneTrees):
    """The state of one branch and bound."""

    def __init__(self, cycle: Cycle, run: Run) -> None:
        super().__init__(cycle, compiler.worth_compiling(ROOT_STEPS * len(cycle.costs) ** 3))
        self.run = run
        self.prices = np.zeros(self.points, np.int64)
        """The best at the root."""
        self.order: list[int] | None = None
        """The cheapest cycle that it has met below a cutoff."""

    def _ascend(
        self, states: Integers, prices: Integers, cutoff: int, steps: int
    ) -> tuple[int, Integers]:
        bound, edges = self.ascend(states, prices, cutoff, steps)
        self.run.add_stats(branches=1)
        return cutoff if bound is None else bound, edges

    def root(self, cutoff: int) -> int:
        steps = min(
            ROOT_STEPS * self.points, MOST_ROOT_STEPS, max(100, ROOT_WORK // self.points**2)
        )
        states = self.states()
        return (
            cutoff
            if states is None
            else max(0, self._ascend(states, self.prices, cutoff, steps)[0])
        )

    def branches(self, cutoff: int) -> Iterator[Any]:
        """Search for cycles that cost less than `cutoff`. Yield the items of the tree on
        the way."""
        waiting: list[tuple[Any, Any, Array]] = [([], [], self.prices)]
        while waiting:
            used, unused, prices = waiting.pop()
            prices, edge = prices.copy(), None
            if (states := self.states(used, unused)) is not None:
                bound, edges = self._ascend(states, prices, cutoff, BRANCH_STEPS)
                degrees = np.bincount(edges.ravel(), minlength=self.points)
                if bound < cutoff and (degrees == 2).all():
                    self.order, cutoff = cycles_of(self.points, edges.tolist())[0], bound
                    self.run.offer(self.cycle.tour(self.order))
                elif bound < cutoff:
                    edge = self._edge_to_branch_on(states, edges, degrees)
            yield {"prices": prices.tolist()} if edge is None else list(edge)
            if edge is not None:
                waiting += [([*used, edge], unused, prices), (used, [*unused, edge], prices)]

    def _edge_to_branch_on(
        self, states: Integers, edges: Integers, degrees: Integers
    ) -> tuple[int, int]:
        """Return the dearest free edge at a point with too many; first at one that is half
        settled."""
        urgency = np.where(degrees > 2, 1 + (states == USED).sum(axis=1), 0)
        free = [(u, v) for u, v in edges.tolist() if states[u, v] == FREE]
        return max(
            free, key=lambda edge: (max(urgency[edge[0]], urgency[edge[1]]), self.costs[edge])
        )
