"""The model of Dantzig, Fulkerson and Johnson, with its cuts added as they are needed.

Variables: one for each edge of the cycle's matrix.
Constraints: each point has two edges; a set of k points that is cut off holds at most k - 1.

First the linear relaxation is solved, with cuts from minimum cuts. Its reduced costs then rule out
most edges, and the integer program runs on the rest until its solution is one cycle.
"""

from collections.abc import Iterable
from math import ceil, inf
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from crossleap.arrays import Flags, Integers
from crossleap.model import Answer, Tour
from crossleap.plugin.backend import Run
from crossleap.space.cycle import NO_EDGE, Cycle, cycles_of

from .separation import violated_sets

Array = Any
NEAREST = 8
TOLERANCE = 1e-6
FIRST_GAP = 0.004
"""With no tour to beat, edges are first kept whose reduced cost is this share of the bound."""
INFEASIBLE = 2
MOST_BITS = 24
"""Before the point, of a rounded cost that HiGHS is given."""


def solve(problem: Tour, run: Run) -> Answer:
    with run.building():
        cycle = Cycle(problem)
    if plain := cycle.plain_answer():
        return plain
    model, best = _Model(cycle, run), None
    none = Answer("none", reason="HiGHS found the edge model infeasible")
    if (reduced := model.relax()) is None:
        return none
    gap = max(1.0, FIRST_GAP * model.bound)
    while True:
        best = cycle.cheapest(best, run.best_path())
        record = cycle.ticks_of(best) if best else inf
        gap = record - 1 - model.bound if best else gap
        if gap < -model.slack:
            return Answer("found", best)
        kept = model.allowed & (reduced <= gap + model.slack)
        is_whole = best is not None or np.array_equal(kept, model.allowed)
        if order := model.cheapest_cycle(kept | model.is_required, record, is_whole):
            run.offer(best := cycle.tour(order))
        if is_whole or (best and cycle.ticks_of(best) <= model.bound + gap + 1):
            return Answer("found", best) if best else none
        gap *= 3


class _Model:
    """The edge model, with the cuts found so far."""

    def __init__(self, cycle: Cycle, run: Run) -> None:
        self.cycle, self.run, self.costs, self.points = cycle, run, cycle.costs, len(cycle.costs)
        self.allowed = np.triu(cycle.costs != NO_EDGE, 1)
        self.is_required = np.zeros_like(self.allowed)
        for edge in cycle.required:
            self.is_required[min(edge), max(edge)] = True
        self.sets = np.zeros((0, self.points), bool)
        self.bound = 0.0
        excess = int(cycle.costs.max()).bit_length() - MOST_BITS
        self.unit = 2.0 ** max(0, excess) if cycle.problem.is_rounded else 1.0
        """HiGHS is given costs in this many ticks."""

    @property
    def slack(self) -> float:
        """What floating point may have lost of the bound."""
        return 0.01 + TOLERANCE * self.bound

    def _add(self, sets: Iterable[Iterable[int]]) -> None:
        rows = [np.isin(range(self.points), list(members)) for members in sets]
        self.sets = np.vstack(
            [self.sets, *(~row if 2 * row.sum() > self.points else row for row in rows)]
        )
        self.run.size.update(cuts=len(self.sets))

    def _rows(self, tails: Integers, heads: Integers) -> tuple[Array, Array, Array]:
        """Return the matrix of the degrees, that of the cuts, and the cuts' limits."""
        columns = np.tile(np.arange(len(tails)), 2)
        entries = np.ones(len(columns)), (np.r_[tails, heads], columns)
        degrees = sparse.csr_array(entries, shape=(self.points, len(tails)))
        inside = sparse.csr_array(self.sets[:, tails] & self.sets[:, heads], dtype=float)
        return degrees, inside, self.sets.sum(axis=1) - 1

    def _near(self, count: int) -> Array:
        costs = np.where(self.costs == NO_EDGE, inf, self.costs)
        is_near = np.zeros_like(self.allowed)
        np.put_along_axis(is_near, costs.argsort(axis=1)[:, :count], True, axis=1)
        return (is_near | is_near.T) & self.allowed | self.is_required

    def relax(self) -> Array | None:
        """Set `bound` and return each edge's reduced cost; or None if not even fractions
        will do."""
        count, active = NEAREST, self._near(NEAREST)
        while True:
            tails, heads = active.nonzero()
            solution = self._linear(tails, heads) if len(tails) else None
            if solution is None:
                if count >= self.points:
                    return None
                count *= 3
                active |= self._near(count)
            elif sets := violated_sets(self.points, tails, heads, solution.x):
                self._add(sets)
            else:
                reduced = self._reduced_costs(solution)
                wanted = self.allowed & ~active & (reduced < -TOLERANCE * self.unit)
                if not wanted.any():
                    self.bound = solution.fun * self.unit
                    self._tell(self.bound)
                    return reduced
                active |= wanted & (reduced <= np.sort(reduced[wanted])[: 2 * self.points][-1])

    def _linear(self, tails: Integers, heads: Integers) -> Any:
        degrees, inside, limits = self._rows(tails, heads)
        bounds = np.c_[self.is_required[tails, heads], np.ones(len(tails))]
        solution = linprog(
            self.costs[tails, heads] / self.unit,
            inside,
            limits,
            degrees,
            np.full(self.points, 2),
            bounds,
        )
        self.run.add_stats(relaxations=1)
        return _solved(solution)

    def _reduced_costs(self, solution: Any) -> Array:
        prices, sets = solution.eqlin.marginals, self.sets.astype(float)
        paid = np.add.outer(prices, prices) + (sets.T * solution.ineqlin.marginals) @ sets
        return self.costs - paid * self.unit

    def _tell(self, bound: float) -> None:
        if (cost := self.cycle.bound(ceil(bound - self.slack))) is not None:
            self.run.offer(bound=cost)
            self.run.progress(f"milp: no tour costs less than {cost}")

    def cheapest_cycle(self, kept: Flags, record: float, is_whole: bool) -> list[int] | None:
        """Return the cheapest cycle on these edges, if it costs less than `record`.

        `is_whole` says that every cheaper cycle is on them, so that what they bound holds for all.
        """
        tails, heads = kept.nonzero()
        self.run.size.update(variables=len(tails))
        costs, bounds = self.costs[tails, heads], Bounds(self.is_required[tails, heads], 1)
        while True:
            degrees, inside, limits = self._rows(tails, heads)
            rows = [LinearConstraint(degrees, 2, 2), LinearConstraint(inside, ub=limits)]
            solution = _solved(
                milp(
                    costs / self.unit,
                    integrality=1,
                    bounds=bounds,
                    constraints=rows,
                    options={"mip_rel_gap": 0},
                )
            )
            self.run.add_stats(solves=1)
            if solution is None or costs[chosen := solution.x > 0.5].sum() >= record:
                return None
            parts = cycles_of(
                self.points, zip(tails[chosen].tolist(), heads[chosen].tolist(), strict=True)
            )
            if len(parts) == 1:
                return parts[0]
            self._add(parts)
            if is_whole:
                self._tell(solution.fun * self.unit)


def _solved(solution: Any) -> Any:
    if solution.status == INFEASIBLE:
        return None
    if not solution.success:
        raise RuntimeError(f"HiGHS ended without an answer: {solution.message}")
    return solution
