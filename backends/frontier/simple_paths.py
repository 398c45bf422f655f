"""Count simple paths and cycles by deciding one edge after another, as Knuth's Simpath does.

A state says of each node on the frontier whether it has no edge yet, is done, or ends a piece of
the route; and in that case where the piece's other end is. A route is counted as its last edge
is taken.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from crossleap.errors import OutOfRoomError
from crossleap.jit import Kernels
from crossleap.model import Answer, Graph, Node, SimplePath
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from . import orders
from . import path_kernels as kernels
from .path_kernels import EDGE, ENTER_END, FREE_END, IDLE, KEY, LIMB, MOST_SLOTS, OVERFLOW, Step

NARROW = 15
MOST_ORDERS = 6

_kernels = Kernels(
    kernels.get,
    kernels.put,
    kernels.open_ends,
    kernels.add_to,
    kernels.store,
    kernels.join,
    break_even=0,
)


def warm_up() -> None:
    solve(SimplePath(Graph(2, [(1, 2)]), count=True), Run())


def suits(problem: SimplePath) -> bool:
    """Return whether a sweep should come before a search: the graph is narrow, and routes long."""
    sweep = _Sweep(problem)
    is_long = problem.most_moves >= 3 * sweep.width or not sweep.is_limited
    is_sparse = sum(map(len, sweep.near)) <= sweep.width * len(sweep.near) or sweep.width < 10
    return is_long and is_sparse and sweep.width <= NARROW + (0 if sweep.is_limited else 4)


def solve(problem: SimplePath, run: Run) -> Answer:
    with run.building():
        sweep = _Sweep(problem)
    run.size.update(nodes=len(sweep.near), width=sweep.width)
    if sweep.width > MOST_SLOTS:
        return Answer("unsupported", reason=f"its frontier would be {sweep.width} nodes wide")
    count, limbs = 0 if sweep.is_impossible else None, 2
    while count is None:
        count, limbs = sweep.count(limbs, run), 2 * limbs
    if not count:
        return Answer("none", count=0, reason=f"no state of the frontier leads to a {problem.noun}")
    return Answer("found", _one_route(problem), count=count)


def _one_route(problem: SimplePath) -> list[Node] | None:
    """Return a witness: a first move, and then a shortest way to where the route may stop."""
    moves, backward = space_of(problem).moves, problem.start is None
    firsts, lasts = problem.ends[:1] or problem.board.free_squares(), problem.ends[1:]
    for first, second in ((a, b) for a in firsts for b in moves(a)):
        goals = set(moves(first)) - {second} if problem.closed else set(lasts or [second])
        goals = goals.intersection(lasts or goals)
        routes, seen = [[first, second]], {first, second}
        for route in routes:
            if (
                route[-1] in goals
                and len(route) - (0 if problem.closed else 1) <= problem.most_moves
            ):
                return route[::-1] if backward else route
            fresh = [node for node in moves(route[-1]) if node not in seen]
            seen.update(fresh)
            routes += ([*route, node] for node in fresh)
    return None


class _Sweep:
    def __init__(self, problem: SimplePath) -> None:
        graph = space_of(problem).numbered()
        self.near = [set(others) for others in graph.neighbours]
        self.fixed = [graph.number[node] for node in problem.ends]
        self.is_cycle, self.most = problem.closed, problem.most_moves
        self.is_impossible = len(set(self.fixed)) < len(self.fixed)
        self.is_limited = problem.most_moves < problem.but(max_moves=None).most_moves
        if problem.closed and len(self.fixed) == 2:  # a path between them, and then their own edge
            start, end = self.fixed
            self.is_impossible = end not in self.near[start]
            self.near[start].discard(end)
            self.near[end].discard(start)
            self.is_cycle, self.most = False, self.most - 1
        self.is_impossible |= self.most < 1 or not all(self.near[v] for v in self.fixed)
        self.width = 0
        self.steps = list(self._steps(self._order(graph.nodes, is_board=not problem.graph)))

    def _order(self, nodes: list[Node], is_board: bool) -> list[int]:
        everyone = list(range(len(nodes)))
        choices = [
            everyone,
            *([sorted(everyone, key=lambda v: nodes[v][::-1])] if is_board else []),
        ]
        for first in [*self.fixed, *sorted(everyone, key=lambda v: len(self.near[v]))][
            :MOST_ORDERS
        ]:
            choices += orders.greedy(self.near, first)
        return min(choices, key=partial(orders.work, self.near))

    def _steps(self, order: list[int]) -> Iterator[Step]:
        """Each node in turn gets its edges to the later ones, and leaves the frontier."""
        slots: dict[int, int] = {}
        swept, unmet = set[int](), set(self.fixed)

        def step(kind: int, u: int, v: int) -> Step:
            # A cycle's fixed node, while it is on the frontier.
            watched = next((slots[x] for x in self.fixed if self.is_cycle and x in slots), -1)
            most_ends = 2 - len(unmet)
            most = self.most if self.is_limited else -1
            return Step(
                kind,
                slots[u],
                slots[v],
                not unmet,
                self.is_cycle,
                watched,
                most_ends,
                most,
                self.width,
            )

        def enter(v: int) -> Iterator[Step]:
            if v not in slots:
                slots[v] = min(set(range(len(slots) + 1)).difference(slots.values()))
                self.width = max(self.width, len(slots))
                unmet.discard(v)
                if v in self.fixed and not self.is_cycle:
                    yield step(ENTER_END, v, v)

        def sweep(u: int) -> Iterator[Step]:
            yield from enter(u)
            for v in sorted(self.near[u] - swept, key=lambda v: v not in slots):
                yield from enter(v)
                yield step(EDGE, u, v)
            if not self.is_cycle and len(self.fixed) < 2 and u not in self.fixed:
                yield step(FREE_END, u, u)

        for u in (u for u in order if self.near[u]):
            *earlier, last = list(sweep(u)) or [step(IDLE, u, u)]
            yield from (*earlier, last._replace(leaves=slots[u]))
            swept.add(u)
            del slots[u]

    def count(self, limbs: int, run: Run) -> int | None:
        """Return None if some count needs more limbs."""
        entries, total = np.zeros((2, KEY + limbs), np.int64), np.zeros((1, KEY + limbs), np.int64)
        entries[0, KEY] = states = 1
        table = np.zeros(16, np.int32)
        spare, advance = entries.copy(), _kernels.get(kernels.advance, compiled=True)
        for number, step in enumerate(self.steps):
            room = 2 * states + 1
            if room * 8 * (2 * (KEY + limbs) + 2) > 0.6 * run.memory_limit * 2**20:
                raise OutOfRoomError(f"its {states:,} states would pass the memory limit")
            if len(spare) < room:
                spare = np.empty((room + room // 2, KEY + limbs), np.int64)
            slots = 1 << (3 * states).bit_length()
            table = table if len(table) >= slots else np.empty(slots, np.int32)
            table[:slots] = -1
            states = advance(step, entries[:states], spare, table[:slots], total)
            if states == OVERFLOW:
                return None
            entries, spare = spare, entries
            run.progress(f"frontier: step {number + 1} of {len(self.steps)}, {states:,} states")
        return sum(limb << LIMB * place for place, limb in enumerate(total[0, KEY:].tolist()))
