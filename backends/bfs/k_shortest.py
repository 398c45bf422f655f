"""The k shortest walks, by settling each node k times; and the k shortest paths, in Yen's way."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import accumulate, count, islice, pairwise
from typing import NamedTuple

import numpy as np

from crossleap.jit import uncleared, zeros
from crossleap.model import Answer, Certificate, KShortest

from . import label_kernels as kernels
from .buckets import new_queue
from .label_kernels import NOWHERE
from .network import Network, Tree
from .textbook import Search

NO_ROUTE = "no move leads to a goal"


def k_shortest(problem: KShortest, is_compiled: bool) -> Answer:
    network = Network.of(problem, problem.k if problem.walks else 1, is_compiled)
    certificate: Certificate | None = None
    if problem.walks:
        routes, certificate = _walks(problem, network.without_repeats())
    else:
        routes = list(islice(_Yen(problem, network).paths(), problem.k))
    if not routes:
        return Answer("none", reason=NO_ROUTE, certificate=certificate)
    paths = [list(map(problem.board.at, route)) for route in routes]
    return Answer("found", paths=paths, certificate=certificate)


def _walks(problem: KShortest, network: Network) -> tuple[list[list[int]], Certificate]:
    k, starts = problem.k, network.indexes(problem.starts)
    tree = Tree(network.blank(network.size * k), np.full(network.size * k, NOWHERE))
    room, dearest = k * len(network.costs) + len(starts), int(network.costs.max(initial=0))
    queue = new_queue(room, dearest, uncleared if network.is_compiled else zeros)
    network.run(kernels.k_labels, network.costs, starts, k, *tree, network.numbers(), queue)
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
        size, goals = network.size, network.indexes(problem.goals).tolist()
        self._network, self._source, self._sink, self._far = network, size, size + 1, problem.far
        self._starts, self._goals = network.indexes(problem.starts).tolist(), set(goals)
        _, tails, heads, costs, _ = network.edges
        to_the_goal = network.with_arcs(heads, tails, costs).dijkstra(goals).labels
        self._left: Callable[[int], int] = np.append(to_the_goal, [0, 0]).item

    def _moves(self, node: int) -> dict[int, int]:
        if node >= self._source:
            return dict.fromkeys(self._starts if node == self._source else (), 0)
        moves = self._network.moves(node)
        return moves | {self._sink: 0} if node in self._goals else moves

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
            moves = self._moves(node)
            open_heads = (head for head in moves if head not in used and head not in barred)
            onward = min((moves[head] + left(head) for head in open_heads), default=self._far)
            if onward < self._far:
                yield best.spent[length - 1] + onward, _Branch(path, best.spent, length, barred)

    def _best_of(self, branch: _Branch) -> _Branch | None:
        """Of equal estimates the newest goes first, so that ties cost nothing."""
        *passed, spur = branch.path[: branch.length]
        closed, left = {*passed, spur}, self._left

        def detours(node: int) -> dict[int, int]:
            """Return what each open move costs beyond the best way on."""
            barred = branch.barred if node == spur else ()
            return {
                head: cost + left(head) - left(node)
                for head, cost in self._moves(node).items()
                if head not in closed and head not in barred and left(head) < self._far
            }

        search = Search({spur: 0}, detours, newest_first=True)
        while search.queue:
            if search.settle_nearest() == self._sink:
                onward = search.path_to(self._sink)
                costs = (self._moves(tail)[head] for tail, head in pairwise(onward))
                *before, at_the_spur = branch.spent[: branch.length]
                spent = [*before, *accumulate(costs, initial=at_the_spur)]
                return branch._replace(path=passed + onward, spent=spent)
        return None
