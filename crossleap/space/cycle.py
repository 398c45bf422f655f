"""A tour as one cycle through a symmetric matrix, for the backends that seek the cheapest.

The free nodes in order are the points 0 to n - 1. An open tour adds a hub, the point n, which is
joined to every node at no cost. If the graph is directed, or the two ways between some nodes
differ, each point v of these m is entered at v and left at v + m, and that edge is required.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import gcd, prod
from typing import Any

import numpy as np

from crossleap.model import Answer, Cost, Node, Tour
from crossleap.space import space_of

NO_EDGE = -1


class Cycle:
    """A tour's problem as a matrix of costs between points."""

    def __init__(self, problem: Tour) -> None:
        self.problem, self.nodes = problem, list(problem.board.free_squares())
        self._number = {node: point for point, node in enumerate(self.nodes)}
        self.arcs = self._arcs()
        """The cost from each point to each, before any is split."""
        self.required_arcs = self._required_arcs()
        self.is_split = "one-way" in problem.features or not np.array_equal(self.arcs, self.arcs.T)
        self.costs, self.required = self.arcs, self.required_arcs
        if self.is_split:
            count, between = len(self.arcs), self.arcs.copy()
            np.fill_diagonal(between, 0)
            self.costs = np.full((2 * count, 2 * count), NO_EDGE)
            self.costs[count:, :count], self.costs[:count, count:] = between, between.T
            self.required = [(u + count, v) for u, v in self.required]
            self.required += [(v + count, v) for v in range(count)]

    def moves(self) -> tuple[Any, Any, Any]:
        """Return each move's tail, head and cost, by points. Repeated edges all stand in them."""
        ground = self.problem.board
        point = np.zeros(ground.size, np.int64)
        point[list(map(ground.index, self.nodes))] = range(len(self.nodes))
        tails, heads, ticks = space_of(self.problem).arc_arrays()
        return point[tails], point[heads], ticks

    def _arcs(self) -> Any:
        tails, heads, ticks = self.moves()
        unset = np.iinfo(np.int64).max
        arcs = np.full((len(self.nodes), len(self.nodes)), unset)
        np.minimum.at(arcs, (tails, heads), ticks)
        arcs[arcs == unset] = NO_EDGE
        arcs = arcs if self.problem.closed else np.pad(arcs, (0, 1))
        np.fill_diagonal(arcs, NO_EDGE)
        return arcs

    def _required_arcs(self) -> list[tuple[int, int]]:
        problem, number, hub = self.problem, self._number, [len(self.nodes)]
        starts, ends = (
            [number[node] for node in nodes] for nodes in (problem.starts, problem.finishes)
        )
        at_ends = (
            product(ends, starts)
            if problem.closed
            else [*product(hub, starts), *product(ends, hub)]
        )
        return [*((number[tail], number[head]) for tail, head in problem.fixed_edges), *at_ends]

    def usable_arcs(self) -> Any:
        """Return which of `arcs` a cycle may use that runs along each required arc."""
        is_usable = np.ones(self.arcs.shape, bool)
        for u, v in self.required_arcs:
            was_usable = is_usable[u, v]
            is_usable[u, :] = is_usable[:, v] = False
            is_usable[u, v] = was_usable
        return is_usable

    def counted(self, cycles: Callable[[Any, int], int]) -> Answer:
        """Return the number of tours, where repeated edges count apart.

        `cycles(edges, modulus)` counts the directed cycles through all the points of a matrix of
        numbers of edges. The moduli leave room for a product with that matrix in floating point.
        """
        if plain := self.plain_answer():
            return replace(plain, count=1 if plain.status == "found" else 0)
        edges = np.ones(self.arcs.shape)
        edges[: len(self.nodes), : len(self.nodes)] = 0
        np.add.at(edges, self.moves()[:2], 1)
        edges *= self.usable_arcs() & (self.arcs != NO_EDGE)
        most, modulus = prod(int(row) for row in edges.sum(axis=1)), 2**52 // int(edges.sum() + 1)
        count, known = 0, 1
        while known <= most:  # by the Chinese remainder theorem
            modulus = next(m for m in range(modulus, 1, -1) if gcd(m, known) == 1)
            count += known * ((cycles(edges, modulus) - count) * pow(known, -1, modulus) % modulus)
            known *= modulus
        is_one_way = "one-way" in self.problem.features or not np.array_equal(
            self.arcs < 0, self.arcs.T < 0
        )
        if self.problem.either_way and not (self.problem.directed or is_one_way):
            count //= 2
        return (
            Answer("found", count=count)
            if count
            else Answer("none", count=0, reason="it counts no tour")
        )

    def plain_answer(self) -> Answer | None:
        """Return the answer where the cycle would be too short, or what is required cannot be."""
        problem, count = self.problem, len(self.nodes)
        if count == 1 and not problem.closed:
            return Answer("found", self.nodes)
        is_impossible = any(self.costs[edge] == NO_EDGE for edge in self.required)
        ends_meet = len(problem.ends) == 2 and problem.start == problem.end
        if is_impossible or ends_meet or (problem.closed and count < 3):
            return Answer("none", reason="no tour can begin, end and pass where it is asked to")
        return None

    def tour(self, order: Sequence[int]) -> list[Node]:
        """Return the tour of a cycle through all the points of `costs`."""
        count, order = len(self.arcs), list(order)
        if not self.is_split:
            forward = self.tour_of_arcs(order)
            is_right = all(node == forward[0] for node in self.problem.starts)
            is_right = is_right and all(node == forward[-1] for node in self.problem.finishes)
            return forward if is_right else self.tour_of_arcs(order[::-1])
        is_forward = order[order.index(count) - 1] == 0
        return self.tour_of_arcs([v for v in (order if is_forward else order[::-1]) if v < count])

    def tour_of_arcs(self, order: list[int]) -> list[Node]:
        """Return the tour of a cycle through the points of `arcs`, in its own direction."""
        problem = self.problem
        if not problem.closed:
            first = order.index(len(self.nodes)) + 1
        elif problem.start is not None:
            first = order.index(self._number[problem.start])
        else:
            first = 0 if problem.end is None else order.index(self._number[problem.end]) + 1
        return [self.nodes[v] for v in order[first:] + order[:first] if v < len(self.nodes)]

    def ticks_of(self, tour: Iterable[Node]) -> int:
        points = [self._number[node] for node in tour]
        return sum(
            int(self.arcs[move])
            for move in pairwise([*points, points[0]] if self.problem.closed else points)
        )

    def cheapest(self, *tours: list[Node] | None) -> list[Node] | None:
        return min(filter(None, tours), key=self.ticks_of, default=None)

    def bound(self, ticks: int) -> Cost | None:
        """Return a bound in ticks as a cost. With √2, only a route's own ticks stand for one."""
        return self.problem.scale.cost(max(0, ticks)) if self.problem.scale.one == 1 else None


def cycles_of(points: int, edges: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Return the cycles of edges of which each point has two."""
    near: list[list[int]] = [[] for _ in range(points)]
    for u, v in edges:
        near[u].append(v)
        near[v].append(u)
    cycles, is_seen = [], [False] * points
    for first in range(points):
        cycle, before, point = [], near[first][1], first
        while not is_seen[point]:
            is_seen[point] = True
            cycle.append(point)
            before, point = point, near[point][1] if near[point][0] == before else near[point][0]
        if cycle:
            cycles.append(cycle)
    return cycles
