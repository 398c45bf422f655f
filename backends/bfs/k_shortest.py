"""The k shortest walks, by settling each node k times; and the k shortest paths, in Yen's way."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from crossleap.model import Answer, Certificate, KShortest

from . import label_kernels as kernels
from .label_kernels import NOWHERE
from .network import Network, Tree

NO_ROUTE = "no move leads to a goal"


def k_shortest(problem: KShortest, is_compiled: bool) -> Answer:
    network = Network(problem, problem.k if problem.walks else 1, is_compiled)
    certificate: Certificate | None = None
    if problem.walks:
        routes, certificate = _walks(problem, network)
    else:
        routes = list(islice(_Yen(problem, network).paths(), problem.k))
    if not routes:
        return Answer("none", reason=NO_ROUTE, certificate=certificate)
    paths = [list(map(problem.board.at, route)) for route in routes]
    return Answer("found", paths=paths, certificate=certificate)


def _walks(problem: KShortest, network: Network) -> tuple[list[list[int]], Certificate]:
    k, starts = problem.k, network.indexes(problem.starts)
    tree = Tree(network.blank(network.size * k), np.full(network.size * k, NOWHERE))
    heap = network.heap(k * len(network.heads) + len(starts) + 1)
    network.run(kernels.k_labels, network.costs, starts, k, *tree, network.numbers(), *heap)
    slots = (network.indexes(problem.goals)[:, None] * k + np.arange(k)).ravel()
    best = slots[tree.labels[slots].argsort(kind="stable")[:k]].tolist()
    routes = [tree.route_to(slot) for slot in best if tree.labels[slot] != problem.far]
    certificate = {"kind": "k-labels", "labels": tree.labels.reshape(-1, k)}
    return [[slot // k for slot in route] for route in routes], certificate


class _Branch(NamedTuple):
    """The paths that begin with the first `length` nodes of one, and then go to none of
    `barred`."""

    path: list[int]
    spent: list[int]
    """The cost up to each node of the path."""
    length: int
    barred: frozenset[int]


class _Yen:
    """Yen's method with Lawler's branching. One extra node leads to the starts, and another follows
    the goals.

    The distances to the goal bound each branch, so only those that could come next are searched.
    They also guide that search, which is A*.
    """

    def __init__(self, problem: KShortest, network: Network) -> None:
        size, goals = network.size, network.indexes(problem.goals)
        self._source, self._sink, self._far = size, size + 1, problem.far
        self._first, self._heads = network.first.tolist(), network.heads.tolist()
        self._costs, self._goals = network.costs.tolist(), set(goals.tolist())
        self._starts = network.indexes(problem.starts).tolist()
        network.turn_round()
        self._left: list[int] = [*network.dijkstra(goals).labels.tolist(), 0, 0]

    def _moves(self, node: int) -> list[tuple[int, int]]:
        if node == self._source:
            return [(start, 0) for start in self._starts]
        arcs = slice(self._first[node], self._first[node + 1])
        moves = list(zip(self._heads[arcs], self._costs[arcs], strict=True))
        return [*moves, (self._sink, 0)] if node in self._goals else moves

    def paths(self) -> Iterator[list[int]]:
        """In the heap, a branch that has been searched goes before others of the same cost."""
        ties = count()
        heap = [(0, True, next(ties), _Branch([self._source], [0], 1, frozenset()))]
        while heap:
            _, is_only_a_bound, _, branch = heappop(heap)
            if is_only_a_bound:
                if best := self._best_of(branch):
                    heappush(heap, (best.spent[-1], False, next(ties), best))
                continue
            yield branch.path[1:-1]
            for bound, other in self._branches_from(branch):
                heappush(heap, (bound, True, next(ties), other))

    def _branches_from(self, best: _Branch) -> Iterator[tuple[int, _Branch]]:
        path, left = best.path, self._left
        used = set(path[: best.length - 1])
        for length in range(best.length, len(path)):
            node = path[length - 1]
            used.add(node)
            barred = frozenset([path[length], *(best.barred if length == best.length else ())])
            open_moves = (x for x in self._moves(node) if x[0] not in used and x[0] not in barred)
            onward = min((cost + left[head] for head, cost in open_moves), default=self._far)
            if onward < self._far:
                yield best.spent[length - 1] + onward, _Branch(path, best.spent, length, barred)

    def _best_of(self, branch: _Branch) -> _Branch | None:
        """Of equal estimates the one nearer the goal goes first, so that ties cost nothing."""
        root, left = branch.path[: branch.length], self._left
        spur, closed = root[-1], set(root[:-1])
        spent, parents, heap = {spur: branch.spent[branch.length - 1]}, {}, [(0, 0, spur)]
        while heap and (node := heappop(heap)[2]) != self._sink:
            if node in closed:
                continue
            closed.add(node)
            for head, cost in self._moves(node):
                through = spent[node] + cost
                is_open = head not in closed and (node != spur or head not in branch.barred)
                if is_open and left[head] < self._far and through < spent.get(head, self._far):
                    spent[head], parents[head] = through, node
                    heappush(heap, (through + left[head], left[head], head))
        if self._sink not in spent:
            return None
        tail = [self._sink]
        while parents[tail[-1]] != spur:
            tail.append(parents[tail[-1]])
        tail.reverse()
        costs = branch.spent[: branch.length] + [spent[node] for node in tail]
        return branch._replace(path=root + tail, spent=costs)
