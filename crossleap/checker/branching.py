"""The certificate `branching`: a lower bound on the cost of every tour, in whole numbers.

A tour is a cycle through the points of `_Cycle`. The certificate's `tree` splits all cycles by
whether they use some edges, and each leaf gives every point a price. A cycle without point 0 is a
spanning tree of the others, and it pays each price twice. So no cycle of a leaf costs less than the
cheapest such tree with two edges at point 0, less twice the prices. This is the 1-tree bound of
Held and Karp.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from crossleap.arrays import Integers
from crossleap.checker.choice import rule_of
from crossleap.checker.rejection import Shown, require
from crossleap.errors import plural
from crossleap.model import Certificate, Node, Tour

Edge = tuple[int, int]
MOST_POINTS = 6001
NO_EDGE = -1
ROOM = 2**62


class _Cycle:
    """The free nodes in order are the points 0 to n - 1. An open tour adds a hub, the point n.

    If the graph is directed, or the two ways between some nodes differ, each point v of these m is
    entered at v and left at v + m, and the edge between those two is required.
    """

    def __init__(self, problem: Tour) -> None:
        ground = problem.board
        require(ground.free_count < MOST_POINTS, "the problem is too large for it")
        number = {node: point for point, node in enumerate(ground.free_squares())}
        self.costs = _costs(problem, number)
        hub, points = len(number), len(self.costs)
        starts, ends = (
            [number[node] for node in nodes] for nodes in (problem.starts, problem.finishes)
        )
        self.required = [(number[tail], number[head]) for tail, head in problem.fixed_edges]
        if problem.closed:
            self.required += product(ends, starts)
        else:
            self.required += [*product([hub], starts), *product(ends, [hub])]
        if "one-way" in problem.features or not np.array_equal(self.costs, self.costs.T):
            require(2 * points <= MOST_POINTS, "the problem is too large for it")
            self._split(points)

    def _split(self, points: int) -> None:
        between = self.costs.copy()
        np.fill_diagonal(between, 0)
        self.costs = np.full((2 * points, 2 * points), NO_EDGE)
        self.costs[points:, :points], self.costs[:points, points:] = between, between.T
        self.required = [(u + points, v) for u, v in self.required]
        self.required += [(v + points, v) for v in range(points)]


def _costs(problem: Tour, number: dict[Node, int]) -> Integers:
    """Return the cost of the cheapest move between each two nodes, and 0 to and from a hub."""
    ground, nodes = problem.board, len(number)
    point = np.zeros(ground.size, np.int64)
    point[list(map(ground.index, number))] = range(nodes)
    tails, heads, ticks = np.fromiter(rule_of(problem).arcs(), np.dtype((np.int64, 3))).T
    costs = np.full((nodes, nodes), ROOM)
    np.minimum.at(costs, (point[tails], point[heads]), ticks)
    costs[costs == ROOM] = NO_EDGE
    costs = costs if problem.closed else np.pad(costs, (0, 1))
    np.fill_diagonal(costs, NO_EDGE)
    return costs


def branching(problem: Tour, certificate: Certificate) -> Shown:
    require(problem.scale.one == 1, "it cannot bound costs with √2")
    cycle, scale, tree = _Cycle(problem), certificate.get("scale"), certificate.get("tree")
    require(type(scale) is int and scale > 0, "its scale is no whole number above 0")
    require(isinstance(tree, list), "its tree is no list")
    assert isinstance(scale, int) and isinstance(tree, list)
    bounds = []
    for prices, used, unused in _leaves(tree, len(cycle.costs)):
        bound = _one_tree(cycle.costs, scale, prices, [*cycle.required, *used], unused)
        if bound is not None:
            bounds.append(max(0, -(-bound // scale)))
    cases = plural(sum(1 for item in tree if isinstance(item, dict)), "case")
    if not bounds:
        return Shown(f"in each of {cases} the moves left cannot make one tour")
    least = problem.scale.cost(min(bounds))
    reason = (
        f"in each of {cases}, spanning trees with prices on the nodes show that no tour costs "
        f"less than {least}"
    )
    return Shown(reason, least, bound_only=True, may_be_slack=True)


def _leaves(tree: list[Any], points: int) -> Iterator[tuple[list[int], list[Edge], list[Edge]]]:
    """Yield each leaf's prices, the edges that its cycles use, and those that they do not.

    The tree is listed from the root: an edge, then the branch without it, then the one with it.
    """
    waiting: list[tuple[list[Edge], list[Edge]]] = [([], [])]
    for item in tree:
        require(waiting, "its tree goes on after the last leaf")
        used, unused = waiting.pop()
        if isinstance(item, dict):
            prices = item.get("prices")
            require(_are_whole(prices, points), "a leaf lacks a whole price for each point")
            yield list(prices or ()), used, unused
            continue
        is_edge = _are_whole(item, 2) and 0 <= min(item) < max(item) < points
        require(is_edge, "a branch is not on an edge between two points")
        waiting += [([*used, tuple(item)], unused), (used, [*unused, tuple(item)])]
    require(not waiting, "its tree lacks a branch")


def _are_whole(values: Any, count: int) -> bool:
    return isinstance(values, list) and list(map(type, values)) == [int] * count


def _one_tree(
    costs: Integers, scale: int, prices: list[int], used: list[Edge], unused: list[Edge]
) -> int | None:
    """Return `scale` times a bound on the cycles of a leaf, or None if it has no cycle."""
    points = len(costs)
    if points < 3:  # a tour of one node
        return 0
    is_allowed, is_used = costs != NO_EDGE, np.zeros(costs.shape, bool)
    for u, v in unused:
        is_allowed[u, v] = is_allowed[v, u] = False
    for u, v in used:
        is_used[u, v] = is_used[v, u] = True
    degrees = is_used.sum(axis=1)
    if degrees.max() > 2 or (is_used & ~is_allowed).any():
        return None
    has_room = degrees < 2
    is_allowed &= is_used | np.outer(has_room, has_room)
    heaviest = scale * max(1, int(costs.max())) + 2 * max(map(abs, prices))
    kind = np.int64 if heaviest < ROOM else object
    weights = costs.astype(kind) * scale + np.add.outer(*[np.array(prices, kind)] * 2)
    # Edges are taken in the order of their ranks: those that must be used come first.
    ranks = np.where(is_allowed, weights, np.array(heaviest + 1, kind))
    ranks[is_used] = -heaviest - 1
    edges = [*_spanning_tree(ranks), *((0, int(v)) for v in ranks[0].argsort()[:2])]
    if not all(is_allowed[edge] for edge in edges):
        return None
    return sum(int(weights[edge]) for edge in edges) - 2 * sum(prices)


def _spanning_tree(ranks: Integers) -> Iterator[Edge]:
    """Yield the edges of a lightest tree on all points but 0, by Prim's algorithm."""
    outside = np.arange(2, len(ranks))
    nearest, lightest = np.ones(len(outside), np.int64), ranks[1, outside]
    while len(outside):
        place = int(lightest.argmin())
        point = int(outside[place])
        yield int(nearest[place]), point
        outside, nearest, lightest = (np.delete(x, place) for x in (outside, nearest, lightest))
        is_nearer = ranks[point, outside] < lightest
        nearest[is_nearer], lightest[is_nearer] = point, ranks[point, outside[is_nearer]]
