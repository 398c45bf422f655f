"""Walk the simple paths or cycles one by one, and only where one can still be finished."""

from collections.abc import Callable, Collection, Iterator
from heapq import nlargest
from itertools import pairwise
from math import inf
from time import monotonic
from typing import NamedTuple

from crossleap.errors import UndecidedError, plural
from crossleap.model import Node, SimplePath
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from .numbering import OUT_OF_TIME, fewest_moves


class Stem(NamedTuple):
    """The routes that begin on one node. Each may stop on any of `lasts`, and then add
    `closing`."""

    first: int
    barred: Collection[int]
    lasts: Collection[int]
    closing: int | None
    """The node of one more move: the fixed end, or for a cycle the first node again."""


class Walker:
    """Depth-first search over simple paths."""

    def __init__(self, problem: SimplePath) -> None:
        self.problem, self.graph = problem, space_of(problem).numbered()
        self.start, self.end = (
            self.graph.number.get(node) for node in (problem.start, problem.end)
        )

    def stems(self) -> Iterator[Stem]:
        """Yield stems that hold each route once in each of its directions."""
        before, everyone, start, end = (
            self.graph.predecessors,
            range(len(self.graph)),
            self.start,
            self.end,
        )
        if not self.problem.closed:
            for first in everyone if start is None else [start]:
                if end is None:
                    yield Stem(first, (), everyone, None)
                elif first != end:
                    yield Stem(first, [end], before[end], end)
        elif start is not None and end is not None:
            yield Stem(start, (), [end] if end in before[start] else [], start)
        elif (fixed := end if start is None else start) is not None:
            yield Stem(fixed, (), before[fixed], fixed)
        else:  # a cycle begins on its lowest node
            yield from (Stem(first, range(first), before[first], first) for first in everyone)

    def most_steps(self, stem: Stem) -> int:
        """Return how many moves may come before the closing one."""
        return self.problem.most_moves - (0 if stem.closing is None else 1)

    def fewest_steps(self, stem: Stem) -> int:
        return self.problem.fewest_moves - (0 if stem.closing is None else 1)

    def _paths(
        self, stem: Stem, is_hopeless: Callable[[list[int], Collection[int]], bool]
    ) -> Iterator[list[int]]:
        """Yield each path that may stop where it is. It is changed as the walk goes on."""
        after, before, most = self.graph.neighbours, self.graph.predecessors, self.most_steps(stem)
        path, taken, lasts = list[int](), set(stem.barred), set(stem.lasts)
        untried = [iter([stem.first] if most >= 0 else [])]
        while untried:
            if (node := next(untried[-1], None)) is None:
                untried.pop()
                if path:
                    taken.remove(path.pop())
                continue
            path.append(node)
            taken.add(node)
            if node in lasts and len(path) > self.fewest_steps(stem):
                yield path
            left = fewest_moves(before, lasts - taken, taken)
            onward = [v for v in after[node] if len(path) + left.get(v, inf) <= most]
            untried.append(
                iter(() if is_hopeless(path, left) else sorted(onward, key=left.__getitem__))
            )

    def _route(self, stem: Stem, path: list[int]) -> list[Node]:
        if not self.problem.closed:
            path = path if stem.closing is None else [*path, stem.closing]
        elif self.start is None and self.end is not None:
            path = [*path[1:], path[0]]
        return [self.graph.nodes[v] for v in path]

    def listed(self, seconds: float) -> Iterator[list[Node]]:
        deadline, is_twice = (
            monotonic() + seconds,
            self.problem.ways_to_walk(self.graph.one_way) == 2,
        )
        for stem in self.stems():
            for path in self._paths(stem, lambda *_: False):
                if monotonic() > deadline:
                    raise UndecidedError(OUT_OF_TIME)
                if not is_twice or path[1 if self.problem.closed else 0] < path[-1]:
                    yield self._route(stem, path)

    def longest(self, run: Run) -> list[Node] | None:
        """A path is given up if it falls short even by the dearest way into every node left."""
        costs = {(u, v): cost for u, v, cost in self.graph.arcs()}
        dearest = [
            max((costs[u, v] for u in near), default=0)
            for v, near in enumerate(self.graph.predecessors)
        ]
        best, record = None, -1
        for stem in self.stems():

            def is_hopeless(path: list[int], left: Collection[int], stem: Stem = stem) -> bool:
                gains = nlargest(
                    self.most_steps(stem) + 1 - len(path), map(dearest.__getitem__, left)
                )
                gains += [] if stem.closing is None else [dearest[stem.closing]]
                return sum(map(costs.__getitem__, pairwise(path))) + sum(gains) <= record  # noqa: B023

            for path in self._paths(stem, is_hopeless):
                whole = path if stem.closing is None else [*path, stem.closing]
                if (length := sum(map(costs.__getitem__, pairwise(whole)))) > record:
                    best, record = self._route(stem, path), length
                    run.offer(best)
                    run.progress(f"backtrack: the best so far has {plural(len(whole) - 1, 'move')}")
        return best
