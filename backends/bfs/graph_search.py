"""The compiled search on a graph, and all that it prepares and keeps with the graph.

That is the arcs sorted by node, room for the labels, and landmarks: distances from a few far-flung
nodes, which bound what is left of any route and so steer A*. They are made once the queries so far
have cost as much as making them will, and are used only while they save work.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import numpy as np

from crossleap.arrays import Integers
from crossleap.jit import Kernels
from crossleap.model import Certificate, Graph, Scale
from crossleap.space import GraphSpace

from . import graph_kernels as kernels
from .graph_kernels import RING, SHIFT, TOUCHED, UNSEEN, WORK, Array, LandmarkBound, Side
from .meeting import Meeting

LANDMARKS = 16
AIMED_ARC_COST = 4
"""An arc of A* and its proof take as long as this many of the search from both ends."""
QUERIES_ON_TRIAL = 8
MEANS_IN_THE_RING, SAMPLED_COSTS, MOST_WAITS = 8, 1000, 64

_kernels = Kernels(
    kernels.estimate,
    kernels.push,
    kernels.fetch_neighbours,
    kernels.least_key,
    kernels.drop_least,
    kernels.settle,
    kernels.begin_search,
    break_even=0,
)
_NOTHING = np.empty(0, np.int32)
_NO_AIM = LandmarkBound(_NOTHING, _NOTHING, False)


def _run(kernel: Any, *arguments: object) -> Any:
    return _kernels.get(kernel, compiled=True)(*arguments)


def _narrowest(most: int) -> Any:
    return np.int32 if most < 2**31 else np.int64


class _Effort:
    """The arcs that one way of searching has looked at."""

    queries = arcs = 0

    def add(self, arcs: int) -> None:
        self.queries, self.arcs = self.queries + 1, self.arcs + arcs

    @property
    def mean(self) -> float:
        return self.arcs / max(1, self.queries)


class Searcher:
    """The compiled search of one graph, with what it keeps between queries."""

    def __init__(self, space: GraphSpace) -> None:
        self._graph, self._weighted = space.ground, space.weighted
        self._dearest = space.ground.cost_range[1] if space.weighted else 1
        self._leaving = self._sorted(space.ground.tails, space.ground.heads)
        self._idle: list[tuple[Side, Side]] = []
        self._landmarks: Array = None
        self._unaimed, self._aimed = _Effort(), _Effort()

    def _sorted(self, tails: Any, heads: Any) -> tuple[Array, Array]:
        graph, both_ways = self._graph, not self._graph.directed
        begin = np.zeros(graph.size + 1, np.int32)
        arcs = np.empty((4 if both_ways else 2) * len(tails), _narrowest(self._dearest))
        costs = np.asarray(graph.costs)[: None if self._weighted else 0]
        _run(kernels.sort_arcs, np.asarray(tails), np.asarray(heads), costs, both_ways, begin, arcs)
        return begin, arcs

    @cached_property
    def _entering(self) -> tuple[Array, Array]:
        graph = self._graph
        return self._sorted(graph.heads, graph.tails) if graph.directed else self._leaving

    @cached_property
    def _reach(self) -> int:
        """The dearest move that the ring must hold. A few far dearer ones may wait at its end."""
        costs = np.asarray(self._graph.costs)
        if not (self._weighted and len(costs)):
            return 1
        usual = MEANS_IN_THE_RING * int(costs[:: len(costs) // SAMPLED_COSTS + 1].mean())
        return min(self._dearest, max(usual, self._dearest // MOST_WAITS))

    def _side(self, begin: Integers, arcs: Integers) -> Side:
        """The queue has room for the worst case; the system lends only what is used."""
        nodes = self._graph.size
        room, state = len(arcs) // 2 + nodes + 1, np.zeros(WORK + 1, np.int64)
        state[SHIFT] = (2 * self._reach // (RING - 2)).bit_length()
        return Side(
            begin,
            arcs,
            distance=np.full(nodes, UNSEEN),
            parent=np.empty(nodes, np.int32),
            touched=np.empty(nodes + 1, np.int32),
            state=state,
            first=np.empty(RING, np.int32),
            entries=np.empty(3 * room, np.int64),
            heap=np.empty(2 * room, np.int64),
        )

    @contextmanager
    def _sides(self) -> Iterator[tuple[Side, Side]]:
        """Lend a forward and a backward side. Threads that search at once each get their own."""
        try:
            sides = self._idle.pop()
        except IndexError:
            sides = self._side(*self._leaving), self._side(*self._entering)
        yield sides
        self._idle.append(sides)

    def distances(self, sources: Sequence[int], backward: bool = False) -> Array:
        """Return each node's distance from the nearest source, or to it; -1 for no path."""
        with self._sides() as sides:
            near, far = sides[::-1] if backward else sides
            _run(kernels.search, near, far, _NO_AIM, np.array(sources, np.int32), _NOTHING, False)
            return np.where(near.distance == UNSEEN, -1, near.distance)

    def meet(self, starts: list[int], goals: list[int], wants_proof: bool) -> Meeting:
        aim = self._aim(starts, goals)
        ends, is_aimed = (np.array(nodes, np.int32) for nodes in (starts, goals)), len(aim.goal) > 0
        with self._sides() as (forward, backward):
            best, middle, radius = _run(kernels.search, forward, backward, aim, *ends, not is_aimed)
            effort = self._aimed if is_aimed else self._unaimed
            effort.add(int(forward.state[WORK] + backward.state[WORK]))
            if middle < 0:
                return Meeting([])
            path = _way_back(forward, middle)[::-1] + _way_back(backward, middle)[1:]
            if not wants_proof:
                return Meeting(path)
            certificate = _potentials(forward, backward, aim, best, min(best, radius))
        return Meeting(
            path, certificate | {"landmarks": self._landmarks} if is_aimed else certificate
        )

    def _aim(self, starts: list[int], goals: list[int]) -> LandmarkBound:
        if len(starts) > 1 or len(goals) > 1 or not self._graph.is_large:
            return _NO_AIM
        if self._landmarks is None:
            one_search = self._graph.size + len(self._leaving[1]) // 2
            if self._unaimed.arcs < LANDMARKS * one_search:
                return _NO_AIM
            self._landmarks = self._survey(starts[0])
        is_on_trial = self._aimed.queries < QUERIES_ON_TRIAL
        if not is_on_trial and AIMED_ARC_COST * self._aimed.mean > self._unaimed.mean:
            return _NO_AIM
        return LandmarkBound(
            self._landmarks.ravel(), self._landmarks[goals[0]], not self._graph.directed
        )

    def _survey(self, node: int) -> Integers:
        """Return a row for each node, with a column for each of some nodes that lie far apart."""
        columns: list[Array] = []
        nearest = self.distances([node])
        while len(columns) < LANDMARKS:
            node = int(nearest.argmax())
            away = self.distances([node])
            nearest = np.minimum(nearest, away) if columns else away
            columns.append(_capped(away))
            if self._graph.directed:  # a move lowers the distance to a node by at most its cost
                toward = _capped(self.distances([node], backward=True))
                columns.append(toward.max() - toward)
        return np.stack(columns, axis=1)


def _capped(distances: Integers) -> Integers:
    """Return distances with the greatest in place of "no path"."""
    most = int(distances.max())
    return np.where(distances < 0, most, distances).astype(_narrowest(most))


def _way_back(side: Side, node: int) -> list[int]:
    nodes = np.empty(side.state[TOUCHED], np.int32)
    return list(nodes[: _run(kernels.way_back, side.parent, node, nodes)].tolist())


def _potentials(
    forward: Side, backward: Side, aim: LandmarkBound, best: int, rest: int
) -> Certificate:
    room = forward.state[TOUCHED] + backward.state[TOUCHED]
    nodes, labels = np.empty(room, np.int32), np.empty(room, np.int64)
    ahead = _run(kernels.nearer_than, forward, aim, rest, nodes, labels)
    count = ahead + _run(
        kernels.nearer_than, backward, aim, best - rest, nodes[ahead:], labels[ahead:]
    )
    np.subtract(best, labels[ahead:count], out=labels[ahead:count])
    nodes += 1
    return {"kind": "potentials", "nodes": nodes[:count], "labels": labels[:count], "rest": rest}


def prepared(space: GraphSpace) -> Searcher:
    return space.ground.kept(("compiled search", space.weighted), lambda: Searcher(space))


def compile_for(space: GraphSpace) -> None:
    _compile(_narrowest(space.ground.cost_range[1] if space.weighted else 1))


@cache
def _compile(kind: Any) -> None:
    tiny = Graph(2, [(1, 2, int(np.iinfo(kind).max) >> 16)])
    Searcher(GraphSpace(tiny, Scale(), loops=True)).meet([0], [1], wants_proof=True)
