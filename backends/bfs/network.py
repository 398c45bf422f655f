"""A problem's moves as flat arrays, with the searches that label every node."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from crossleap.arrays import Integers
from crossleap.model import Node, Problem
from crossleap.model.tables import Labels, label_type
from crossleap.space import space_of

from . import label_kernels as kernels
from .label_kernels import KERNELS, NOWHERE


class Objective(NamedTuple):
    """Labels are always made least. For that, the costs are multiplied by `sign`."""

    sign: int
    is_sum: bool


OBJECTIVES = {
    "shortest": Objective(1, is_sum=True),
    "longest": Objective(-1, is_sum=True),
    "minimax": Objective(1, is_sum=False),
    "widest": Objective(-1, is_sum=False),
}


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
    is_spoilt: Any
    """For each node, whether its component has one of those."""


class Network:
    """Arcs in the order of their tails. Of several between two nodes only the best is kept."""

    def __init__(self, problem: Problem, searches: int = 1, is_compiled: bool = False) -> None:
        self.ground, self.size, self.far = problem.board, problem.board.size, problem.far
        self.objective, self._kind = OBJECTIVES[str(problem.optimum)], label_type(problem)
        tails, heads, costs = space_of(problem).arc_arrays(self._kind)
        steps = searches * (len(tails) + self.size)
        self.is_compiled = self._kind is not object and (KERNELS.charge(steps) or is_compiled)
        pairs = tails.astype(np.int64) * self.size + heads
        order = pairs.argsort()
        (firsts,) = np.diff(pairs[order], prepend=-1).nonzero()
        costs = costs[order] * self.objective.sign
        best = np.minimum.reduceat(costs, firsts) if len(firsts) else costs
        self.set_arcs(tails[order[firsts]], heads[order[firsts]], best)

    def set_arcs(self, tails: Integers, heads: Integers, costs: Labels) -> None:
        """`tails` must be in order."""
        self.tails, self.heads, self.costs = tails, heads.astype(np.int32), costs
        self.first = np.r_[0, np.bincount(tails, minlength=self.size).cumsum()].astype(np.int32)

    def turn_round(self) -> None:
        order = self.heads.argsort(kind="stable")
        self.set_arcs(self.heads[order], self.tails[order], self.costs[order])

    def indexes(self, nodes: Sequence[Node]) -> Integers:
        return np.array(list(map(self.ground.index, nodes)), np.int64)

    def blank(self, size: int) -> Labels:
        return np.full(size, self.far, self._kind)

    def numbers(self, value: int = 0, size: int | None = None) -> Integers:
        return np.full(self.size if size is None else size, value, np.int32)

    def run(self, kernel: Callable[..., None], *arguments: Any) -> None:
        """Call a kernel on the arcs. Interpreted, it is quicker on lists than on arrays."""
        arguments = self.first, self.heads, *arguments
        if self.is_compiled:
            KERNELS.get(kernel, True)(*arguments)
            return
        lists = [x.tolist() if isinstance(x, np.ndarray) else x for x in arguments]
        kernel(*lists)
        for array, changed in zip(arguments[2:], lists[2:], strict=True):
            if isinstance(array, np.ndarray) and array is not self.costs:
                array[:] = changed

    def heap(self, size: int) -> tuple[Labels, Integers]:
        return np.empty(size, self._kind), np.empty(size, np.int64)

    def dijkstra(self, sources: Integers) -> Tree:
        tree, is_sum = Tree(self.blank(self.size), self.numbers(NOWHERE)), self.objective.is_sum
        tree.labels[sources] = 0 if is_sum else -self.far
        heap = self.heap(len(self.heads) + len(sources) + 1)
        self.run(kernels.dijkstra, self.costs, sources, is_sum, *tree, *heap)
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
