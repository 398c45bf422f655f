"""Kick a tour and repair it again and again, for as long as that still helps."""

from itertools import combinations
from time import monotonic
from typing import Any

import numpy as np

from crossleap.jit import Kernels
from crossleap.model import Answer, Graph, Tour
from crossleap.model.cost import cost_text
from crossleap.plugin.backend import Run
from crossleap.space.cycle import NO_EDGE, Cycle

from . import kernels

NEIGHBOURS = 10
KICKS_A_ROUND = 2000
PATIENCE = 60
"""It stops after this many kicks a point without a better tour."""
LONGEST_SEGMENT = 50
SHARE_OF_THE_TIME = 0.9

_kernels = Kernels(
    kernels.beside,
    kernels.is_between,
    kernels.exchange,
    kernels.swap_segments,
    kernels.wake,
    kernels.move_from,
    kernels.third_exchange,
    kernels.descend,
    break_even=0,
)


def warm_up() -> None:
    search(Tour(Graph(5, list(combinations(range(1, 6), 2))), cheapest=True), Run())


def search(problem: Tour, run: Run) -> Answer:
    deadline, cycle = monotonic() + SHARE_OF_THE_TIME * run.seconds, Cycle(problem)
    if plain := cycle.plain_answer():
        return Answer("unknown", plain.path, reason="a local search proves nothing")
    ring, rng = _ring(cycle), np.random.default_rng(run.seed)
    points, best, barren = len(ring.order), None, 0
    while barren < PATIENCE * points and monotonic() < deadline:
        kicks = min(KICKS_A_ROUND, PATIENCE * points)
        lengths = rng.integers(1, max(2, min(LONGEST_SEGMENT, points // 3)), (kicks, 2))
        plan = np.c_[rng.integers(0, points, kicks), lengths][: None if points > 4 else 0]
        gain = _kernels.get(kernels.improve, compiled=True)(ring, ring.order.copy(), plan)
        barren = 0 if gain else barren + kicks
        if (gain or not best) and _is_a_tour(cycle, ring.order):
            run.offer(best := cycle.tour(ring.order.tolist()))
            run.progress(
                "local search: the best tour so far costs "
                f"{cost_text(problem.scale.cost(cycle.ticks_of(best)))}"
            )
    found = "it found no cheaper tour, which does not show that there is none"
    return Answer("unknown", best, reason=found if best else "it found no tour")


def _ring(cycle: Cycle) -> kernels.Ring:
    """A missing edge costs more than any tour, and a required one saves more than that."""
    points = len(cycle.costs)
    penalty = (max(0, int(cycle.costs.max())) + 1) * points
    costs = np.where(cycle.costs == NO_EDGE, penalty, cycle.costs)
    for u, v in cycle.required:
        costs[u, v] = costs[v, u] = -4 * penalty
    np.fill_diagonal(costs, 2 * penalty)
    near = np.ascontiguousarray(costs.argsort(axis=1)[:, : min(NEIGHBOURS, points - 1)])
    order, is_taken = [0], np.zeros(points, bool)
    while len(order) < points:  # always to the nearest point left
        is_taken[order[-1]] = True
        order.append(int(np.where(is_taken, 3 * penalty, costs[order[-1]]).argmin()))
    waiting = np.r_[points, np.arange(points)]
    return kernels.Ring(
        costs, near, np.array(order), np.argsort(order), waiting, np.ones(points, bool)
    )


def _is_a_tour(cycle: Cycle, order: Any) -> bool:
    following = np.empty_like(order)
    following[order] = np.roll(order, -1)
    has_required = all(following[u] == v or following[v] == u for u, v in cycle.required)
    return has_required and bool((cycle.costs[order, following[order]] != NO_EDGE).all())
