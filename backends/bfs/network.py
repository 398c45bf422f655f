"""A problem's moves as flat arrays, with the searches that label every node."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from crossleap.arrays import Flags, Integers
from crossleap.model import Node, Problem
from crossleap.model.tables import Labels, label_type
from crossleap.space import space_of

from . import label_kernels as kernels
from .graph_kernels import UNSEEN
from .graph_search import Edges, Searcher
from .label_kernels import KERNELS, NOWHERE
from .objectives import SUM, Objective, objective_of
from .textbook import Search


class Tree(NamedTuple):
    """Each node's label, and the node before it on a best route."""

    labels: Labels
    parents: Integers

    def route_to(self, node: int) -> list[int]:
        route, parents = [node], self.parents
        while (parent := int(parents[route[-1]])) != NOWHERE:
            route.append(parent)
        return route[::-1]


class Corrected(NamedTuple):
    """What a search with negative costs finds. Labels past a negative cycle mean nothing."""

    tree: Tree
    cycles: list[list[int]]
    """One for each strong component that is reached and has any."""
    is_spoilt: Flags
    """For each node, whether its component has one of those."""


class Network:
    """Arcs between the indexes of nodes. Labels are made least, so a greatest sum is negated."""

    def __init__(self, problem: Problem, edges: Edges, is_compiled: bool) -> None:
        self.problem, self.edges, self.is_compiled = problem, edges, is_compiled
        self.ground, self.size, self.far = problem.board, problem.board.size, problem.far
        self.objective: Objective = SUM
        if not objective_of(problem).is_sum:
            span = (int(edges.costs.min()), int(edges.costs.max())) if len(edges.costs) else (0, 0)
            self.objective = objective_of(problem).for_costs(*span)
        self._searcher = Searcher(edges, self.objective) if is_compiled else None
        self._moves: dict[int, dict[int, int]] = {}

    @classmethod
    def of(cls, problem: Problem, searches: int = 1, is_compiled: bool = False) -> "Network":
        kind = object if label_type(problem) is object else np.int64
        tails, heads, costs = space_of(problem).arc_arrays(kind)
        objective, size = objective_of(problem), problem.board.size
        is_worth_compiling = KERNELS.charge(searches * (len(tails) + size)) or is_compiled
        edges = Edges(size, tails, heads, costs * objective.sign if objective.is_sum else costs)
        return cls(problem, edges, kind is not object and is_worth_compiling)

    def with_arcs(self, tails: Integers, heads: Integers, costs: Labels) -> "Network":
        return Network(self.problem, Edges(self.size, tails, heads, costs), self.is_compiled)

    def without_repeats(self) -> "Network":
        """Return it with only the cheapest of several arcs between two nodes."""
        _, tails, heads, costs, _ = self.edges
        pairs = tails.astype(np.int64) * self.size + heads
        order = pairs.argsort()
        (firsts,) = np.diff(pairs[order], prepend=-1).nonzero()
        best = np.minimum.reduceat(costs[order], firsts) if len(firsts) else costs
        return self.with_arcs(tails[order[firsts]], heads[order[firsts]], best)

    @cached_property
    def _by_tail(self) -> tuple[Integers, Integers, Labels]:
        """Where each node's arcs begin; then the heads and the costs, in the order of the tails."""
        if self._searcher:
            first, arcs = self._searcher.leaving
            return first, arcs[::2].astype(np.int32), arcs[1::2].astype(np.int64)
        _, tails, heads, costs, _ = self.edges
        order = tails.argsort(kind="stable")
        first = np.r_[0, np.bincount(tails, minlength=self.size).cumsum()]
        return first, heads[order], costs[order]

    @property
    def costs(self) -> Labels:
        return self._by_tail[2]

    def moves(self, node: int) -> dict[int, int]:
        """Return the head of each arc from a node, with the best cost."""
        if node not in self._moves:
            first, heads, costs = self._by_tail
            own = slice(first[node], first[node + 1])
            arcs = zip(costs[own].tolist(), heads[own].tolist(), strict=True)
            worst_first = sorted(arcs, reverse=self.objective.sign > 0)
            self._moves[node] = {head: cost for cost, head in worst_first}
        return self._moves[node]

    def indexes(self, nodes: Sequence[Node]) -> Integers:
        return np.array(list(map(self.ground.index, nodes)), np.int64)

    def blank(self, size: int) -> Labels:
        return np.full(size, self.far, self.edges.costs.dtype)

    def numbers(self, value: int = 0, size: int | None = None) -> Integers:
        return np.full(self.size if size is None else size, value, np.int32)

    def run(self, kernel: Callable[..., None], *arguments: object) -> None:
        """Call a kernel on the arcs. Interpreted, it is quicker on lists than on arrays."""
        arguments = *self._by_tail[:2], *arguments
        if self.is_compiled:
            KERNELS.get(kernel, True)(*arguments)
            return
        lists = [x.tolist() if isinstance(x, np.ndarray) else x for x in arguments]
        kernel(*lists)
        for array, changed in zip(arguments[2:], lists[2:], strict=True):
            if isinstance(array, np.ndarray) and array is not self.costs:
                array[:] = changed

    def dijkstra(self, sources: Sequence[int], labels: Sequence[int] = ()) -> Tree:
        """Search from sources whose labels are these, or else 0."""
        if self._searcher and len(sources):
            with self._searcher.labelled(sources, labels) as (distance, parents):
                return Tree(np.where(distance == UNSEEN, self.far, distance), parents.copy())
        first = dict(zip(sources, labels or [0] * len(sources), strict=True))
        search = Search(first, self.moves, self.objective).run()
        tree = Tree(self.blank(self.size), self.numbers(NOWHERE))
        for node, label in search.distance.items():
            tree.labels[node] = label
            tree.parents[node] = NOWHERE if node in first else search.parents[node][0]
        return tree

    def bottlenecks(self, sources: Sequence[int]) -> Tree:
        """Return the labels as a certificate has them: signed costs, and `-far` on the sources."""
        tree = self.dijkstra(sources)
        tree.labels[tree.labels != self.far] -= self.objective.base
        tree.labels[sources] = -self.far
        return tree

    def corrected(self, sources: Integers) -> Corrected:
        component, order = self.numbers(NOWHERE), self.numbers()
        self.run(kernels.components, component, order, *(self.numbers() for _ in range(5)))
        tree, on_cycle = Tree(self.blank(self.size), self.numbers(NOWHERE)), self.numbers(NOWHERE)
        tree.labels[sources] = 0
        scratch = (self.numbers(size=self.size + 1) for _ in range(5))
        self.run(
            kernels.correct_labels,
            self.costs,
            component,
            order,
            self.far,
            *tree,
            on_cycle,
            *scratch,
        )
        cycles = [_cycle(tree.parents, node) for node in on_cycle[on_cycle != NOWHERE].tolist()]
        return Corrected(tree, cycles, on_cycle[component] != NOWHERE)

    def spread(self, sources: Integers, labels: Labels) -> Tree:
        """Give minus infinity to all that the sources lead to, and return the ways there."""
        tree = Tree(labels, self.numbers(NOWHERE))
        self.run(kernels.spread, sources, -self.far, *tree, self.numbers())
        return tree


def _cycle(parents: Integers, node: int) -> list[int]:
    cycle = [node]
    while (parent := int(parents[cycle[-1]])) != node:
        cycle.append(parent)
    return cycle[::-1]
