"""Kick a tour and repair it again and again, for as long as that still helps.

A kick that loses a little is kept too, as in annealing. What it may lose falls to nothing over a
cycle of kicks, and each cycle is longer than the one before.
"""

from collections.abc import Iterator
from itertools import combinations
from time import monotonic

import numpy as np

from crossleap.arrays import Integers
from crossleap.jit import Kernels
from crossleap.model import Answer, Graph, Node, Tour
from crossleap.model.cost import cost_text
from crossleap.plugin.backend import Run
from crossleap.space.cycle import NO_EDGE, Cycle
from crossleap.space.one_trees import OneTrees

from . import candidates, kernels

ASCENT_STEPS, ASCENT_WORK = 300, 10**9
"""The most steps for the prices, and the most edges that they may look at."""
KICKS_A_ROUND = 500
FIRST_CYCLE, GROWTH = 4, 1.3
"""The first cycle has this many kicks for each point."""
PATIENCE = 8
"""It stops after this many cycles without a better tour."""
HOTTEST = 0.5
"""The mean loss that a kick is allowed at the start of a cycle, in mean edges."""
LONGEST_WALK = 12
"""The four points of a kick lie on one random walk over the candidates, this far apart at most."""
LOGGED_EXCHANGES = 20_000
SHARE_OF_THE_TIME = 0.9

_kernels = Kernels(
    *(kernels.beside, kernels.is_between, kernels.wake, kernels.turn_round, kernels.exchange),
    *(kernels.undo, kernels.wake_since, kernels.make_step, kernels.must_stay, kernels.third_edge),
    *(kernels.step, kernels.move, kernels.descend, kernels.double_bridge, kernels.keep),
    break_even=0,
)


def warm_up() -> None:
    star = Graph(5, [(1, leaf) for leaf in range(2, 6)])  # it has no tour, so it is kicked
    for graph in (star, Graph(5, list(combinations(range(1, 6), 2)))):
        search(Tour(graph, closed=True, cheapest=True), Run())


def search(problem: Tour, run: Run) -> Answer:
    deadline, cycle = monotonic() + SHARE_OF_THE_TIME * run.seconds, Cycle(problem)
    if plain := cycle.plain_answer():
        return Answer("unknown", plain.path, reason="a local search proves nothing")
    best: list[Node] | None = None
    for order in _Search(cycle, run, deadline).better_orders():
        if _is_a_tour(cycle, order):
            run.offer(best := cycle.tour(order.tolist()))
            cost = cost_text(problem.scale.cost(cycle.ticks_of(best)))
            run.progress(f"local search: the best tour so far costs {cost}")
    found = "it found no cheaper tour, which does not show that there is none"
    return Answer("unknown", best, reason=found if best else "it found no tour")


class _Search:
    """The state of one search."""

    def __init__(self, cycle: Cycle, run: Run, deadline: float) -> None:
        self.cycle, self.run, self.deadline = cycle, run, deadline
        self.points, self.rng = len(cycle.costs), np.random.default_rng(run.seed)
        self.trees = OneTrees(cycle, is_compiled=True)
        self.ring = _first_ring(cycle, self.trees.costs)
        self.bound = 0
        """No tour has fewer ticks."""

    def better_orders(self) -> Iterator[Integers]:
        self._descend()
        yield self.ring.order
        self._take_candidates_from_prices()
        self._descend()
        yield (best := self.ring.order.copy())
        kept, ahead, barren = np.full(self.points, -1), 0, 0
        kicks = FIRST_CYCLE * self.points
        improve = _kernels.get(kernels.improve, compiled=True)
        while barren < PATIENCE and self._ticks(best) != self.bound:
            barren += 1
            for slack in self._slacks(kicks, best):
                if monotonic() > self.deadline:
                    return
                ahead, gain = improve(self.ring, kept, best, ahead, self._kicks(len(slack)), slack)
                self.run.add_stats(kicks=len(slack))
                if gain:
                    barren = 0
                    yield best
            kicks = round(kicks * GROWTH)

    def _ticks(self, order: Integers) -> int | None:
        """Return what the order costs, if it is a tour."""
        ticks = self.cycle.costs[order, np.roll(order, -1)]
        return int(ticks.sum()) if _is_a_tour(self.cycle, order) else None

    def _descend(self) -> None:
        ring, nothing_kept = self.ring, np.full(self.points, -1)
        np.copyto(np.asarray(ring.waiting), np.r_[self.points, : self.points])
        np.asarray(ring.is_waiting).fill(True)
        while ring.waiting[0]:
            ring.notes[kernels.LOGGED] = 0
            _kernels.get(kernels.descend, compiled=True)(ring, nothing_kept)

    def _take_candidates_from_prices(self) -> None:
        states, prices = self.trees.states(), np.zeros(self.points, np.int64)
        steps = min(ASCENT_STEPS, ASCENT_WORK // self.points**2)
        if states is None or (cutoff := self._ticks(self.ring.order)) is None:
            return
        bound, tree = self.trees.ascend(states, prices, cutoff, steps)
        self.bound, costs = bound or 0, self.ring.costs
        costs += prices
        costs += prices[:, None]
        self.ring.near[:] = candidates.by_alpha(costs, tree)

    def _slacks(self, kicks: int, best: Integers) -> Iterator[Integers]:
        """Yield what each kick of a cycle may lose, a round at a time."""
        ticks = self.cycle.costs[best, np.roll(best, -1)]
        mean_edge = self.trees.scale * ticks.clip(min=0).sum() / len(self.cycle.arcs)
        heat = np.linspace(HOTTEST * mean_edge, 0, kicks)
        slacks = (heat * self.rng.exponential(size=kicks)).astype(np.int64)
        yield from np.array_split(slacks, -(-kicks // KICKS_A_ROUND))

    def _kicks(self, count: int) -> Integers:
        near, rng = self.ring.near, self.rng
        kicks, here = np.empty((count, 4), np.int64), rng.integers(0, self.points, count)
        for column in range(4):
            kicks[:, column] = here
            for _ in range(rng.integers(1, LONGEST_WALK + 1)):
                here = near[here, rng.integers(0, near.shape[1], count)]
        return kicks


def _first_ring(cycle: Cycle, scaled: Integers) -> kernels.Ring:
    """A missing edge costs more than any tour, and a required one saves more than that."""
    points = len(scaled)
    penalty = (max(0, int(scaled.max())) + 1) * points
    costs = np.where(cycle.costs == NO_EDGE, penalty, scaled)
    for u, v in cycle.required:
        costs[u, v] = costs[v, u] = -4 * penalty
    np.fill_diagonal(costs, 2 * penalty)
    order, is_taken = [0], np.zeros(points, bool)
    while len(order) < points:  # always to the nearest point left
        is_taken[order[-1]] = True
        order.append(int(np.where(is_taken, 3 * penalty, costs[order[-1]]).argmin()))
    return kernels.Ring(
        costs=costs,
        near=candidates.by_cost(costs),
        order=np.array(order),
        place=np.argsort(order),
        waiting=np.zeros(points + 1, np.int64),
        is_waiting=np.zeros(points, bool),
        log=np.zeros((LOGGED_EXCHANGES, 4), np.int64),
        added=np.zeros((2 * kernels.DEEPEST, 2), np.int64),
        notes=np.zeros(kernels.NOTES, np.int64),
        required=-2 * penalty,
    )


def _is_a_tour(cycle: Cycle, order: Integers) -> bool:
    following = np.empty_like(order)
    following[order] = np.roll(order, -1)
    has_required = all(following[u] == v or following[v] == u for u, v in cycle.required)
    return has_required and bool((cycle.costs[order, following[order]] != NO_EDGE).all())
