"""The compiled search on a graph, and all that it prepares and keeps with the graph.

That is the arcs sorted by node, room for the labels, and landmarks: distances from a few far-flung
nodes, which bound what is left of any route and so steer A*. They are made once the queries so far
have cost as much as making them will, and are used only while they save work.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from crossleap.arrays import Integers
from crossleap.jit import Kernels, uncleared
from crossleap.model import Certificate
from crossleap.model.graph import MANY_EDGES
from crossleap.space import GraphSpace

from . import buckets
from . import graph_kernels as kernels
from .graph_kernels import TOUCHED, UNSEEN, WORK, LandmarkBound, Side
from .method import Meeting
from .objectives import SUM, Objective

LANDMARKS = 16
AIMED_ARC_COST = 4
"""An arc of A* and its proof take as long as this many of the search from both ends."""
QUERIES_ON_TRIAL = 8
MEANS_IN_THE_RING, SAMPLED_COSTS, MOST_WAITS = 8, 1000, 64

_kernels = Kernels(
    kernels.estimate,
    *buckets.HELPERS,
    kernels.fetch_neighbours,
    kernels.least_key,
    kernels.settle,
    kernels.begin_search,
    break_even=0,
)
_NOTHING = np.empty(0, np.int32)
_NO_LABELS = np.empty(0, np.int64)
_NO_AIM = LandmarkBound(_NOTHING, _NOTHING, False)


def _run(kernel: Any, *arguments: object) -> Any:
    return _kernels.get(kernel, compiled=True)(*arguments)


def _narrowest(most: int) -> type[np.int32] | type[np.int64]:
    return np.int32 if most < 2**31 else np.int64


class _Effort:
    """The arcs that one way of searching has looked at."""

    queries = arcs = 0

    def add(self, arcs: int) -> None:
        self.queries, self.arcs = self.queries + 1, self.arcs + arcs

    @property
    def mean(self) -> float:
        return self.arcs / max(1, self.queries)


class Edges(NamedTuple):
    """What a search needs of a graph. With no `costs`, all are 1."""

    nodes: int
    tails: Integers
    heads: Integers
    costs: Integers
    lead_both_ways: bool = False


class Searcher:
    """The compiled search of one graph, with what it keeps between queries."""

    def __init__(self, edges: Edges, objective: Objective = SUM) -> None:
        self._edges, self._objective = edges, objective
        costs = edges.costs
        self._dearest = int(max(costs.max(), -costs.min())) if len(costs) else 1
        self._idle: dict[bool, list[Side]] = {False: [], True: []}
        self._landmarks: Integers | None = None
        self._unaimed, self._aimed = _Effort(), _Effort()

    def _sorted(self, tails: Integers, heads: Integers) -> tuple[Integers, Integers]:
        nodes, _, _, costs, both_ways = self._edges
        begin = np.zeros(nodes + 1, np.int32)
        arcs = np.empty((4 if both_ways else 2) * len(tails), _narrowest(self._dearest))
        _run(kernels.sort_arcs, tails, heads, costs, both_ways, begin, arcs)
        return begin, arcs

    @cached_property
    def leaving(self) -> tuple[Integers, Integers]:
        """A side's `begin` and `arcs`."""
        return self._sorted(self._edges.tails, self._edges.heads)

    @cached_property
    def _entering(self) -> tuple[Integers, Integers]:
        edges = self._edges
        return self.leaving if edges.lead_both_ways else self._sorted(edges.heads, edges.tails)

    @cached_property
    def _reach(self) -> int:
        """The dearest move that the ring must hold. A few far dearer ones may wait at its end."""
        costs = self._edges.costs
        if not (len(costs) and self._objective.is_sum):
            return self._dearest
        usual = MEANS_IN_THE_RING * int(costs[:: len(costs) // SAMPLED_COSTS + 1].mean())
        return min(self._dearest, max(usual, self._dearest // MOST_WAITS))

    def _new_side(self, is_backward: bool) -> Side:
        """The queue has room for the worst case; the system lends only what is used."""
        nodes = self._edges.nodes
        begin, arcs = self._entering if is_backward else self.leaving
        return Side(
            begin,
            arcs,
            self._objective,
            distance=np.full(nodes, UNSEEN),
            parent=uncleared(nodes, "i"),
            touched=uncleared(nodes + 1, "i"),
            counts=np.zeros(WORK + 1, np.int64),
            queue=buckets.new_queue(len(arcs) // 2 + nodes + 1, 2 * self._reach, uncleared),
        )

    @contextmanager
    def _side(self, is_backward: bool) -> Iterator[Side]:
        """Lend a side. Threads that search at once each get their own."""
        idle = self._idle[is_backward]
        try:
            side = idle.pop()
        except IndexError:
            side = self._new_side(is_backward)
        yield side
        idle.append(side)

    @contextmanager
    def labelled(
        self, sources: Sequence[int], labels: Sequence[int] = (), backward: bool = False
    ) -> Iterator[tuple[Integers, Integers]]:
        """Lend every node's distance, or UNSEEN, and the parents of those that have one."""
        first_labels = np.array(labels, np.int64)
        with self._side(backward) as side:
            _run(kernels.label_all, side, _NO_AIM, np.array(sources, np.int32), first_labels)
            yield np.asarray(side.distance), np.asarray(side.parent)

    def table(self, sources: Sequence[int], backward: bool = False) -> Integers:
        """Return each node's distance from the nearest source, or to it; -1 for no path."""
        with self.labelled(sources, backward=backward) as (distance, _):
            return np.where(distance == UNSEEN, -1, distance)

    def meet(self, starts: list[int], goals: list[int], wants_proof: bool) -> Meeting:
        aim = self._aim(starts, goals)
        ends, is_aimed = (np.array(nodes, np.int32) for nodes in (starts, goals)), len(aim.goal) > 0
        with self._side(False) as forward, self._side(True) as backward:
            best, middle, radius = _run(kernels.search, forward, backward, aim, *ends, _NO_LABELS)
            effort = self._aimed if is_aimed else self._unaimed
            effort.add(int(forward.counts[WORK] + backward.counts[WORK]))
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
        is_large = max(self._edges.nodes, len(self._edges.tails)) >= MANY_EDGES
        if len(starts) > 1 or len(goals) > 1 or not is_large:
            return _NO_AIM
        if self._landmarks is None:
            one_search = self._edges.nodes + len(self.leaving[1]) // 2
            if self._unaimed.arcs < LANDMARKS * one_search:
                return _NO_AIM
            self._landmarks = self._survey(starts[0])
        is_on_trial = self._aimed.queries < QUERIES_ON_TRIAL
        if not is_on_trial and AIMED_ARC_COST * self._aimed.mean > self._unaimed.mean:
            return _NO_AIM
        return LandmarkBound(
            self._landmarks.ravel(), self._landmarks[goals[0]], self._edges.lead_both_ways
        )

    def _survey(self, node: int) -> Integers:
        """Return a row for each node, with a column for each of some nodes that lie far apart."""
        columns: list[Integers] = []
        nearest = self.table([node])
        while len(columns) < LANDMARKS:
            node = int(nearest.argmax())
            away = self.table([node])
            nearest = np.minimum(nearest, away) if columns else away
            columns.append(_capped(away))
            if (
                not self._edges.lead_both_ways
            ):  # a move lowers the distance to a node by at most its cost
                toward = _capped(self.table([node], backward=True))
                columns.append(toward.max() - toward)
        return np.stack(columns, axis=1)


def _capped(distances: Integers) -> Integers:
    """Return distances with the greatest in place of "no path"."""
    most = int(distances.max())
    return np.where(distances < 0, most, distances).astype(_narrowest(most))


def _way_back(side: Side, node: int) -> list[int]:
    nodes = np.empty(side.counts[TOUCHED], np.int32)
    return list(nodes[: _run(kernels.way_back, side.parent, node, nodes)].tolist())


def _potentials(
    forward: Side, backward: Side, aim: LandmarkBound, best: int, rest: int
) -> Certificate:
    room = forward.counts[TOUCHED] + backward.counts[TOUCHED]
    nodes, labels = np.empty(room, np.int32), np.empty(room, np.int64)
    ahead = _run(kernels.nearer_than, forward, aim, rest, nodes, labels)
    count = ahead + _run(
        kernels.nearer_than, backward, aim, best - rest, nodes[ahead:], labels[ahead:]
    )
    np.subtract(best, labels[ahead:count], out=labels[ahead:count])
    nodes += 1
    return {"kind": "potentials", "nodes": nodes[:count], "labels": labels[:count], "rest": rest}


def prepared(space: GraphSpace) -> Searcher:
    graph = space.ground

    def searcher() -> Searcher:
        tails, heads = np.asarray(graph.tails), np.asarray(graph.heads)
        costs = np.asarray(graph.costs) if space.weighted else _NO_LABELS
        return Searcher(Edges(graph.size, tails, heads, costs, not graph.directed))

    return graph.kept(("compiled search", space.weighted), searcher)


def compile_for(space: GraphSpace) -> None:
    compile_for_costs(
        np.dtype(_narrowest(space.ground.cost_range[1] if space.weighted else 1)).name
    )


@cache
def compile_for_costs(kind: str) -> None:
    ends, cost = np.array([0, 1], np.int32), np.iinfo(kind).max >> 16
    tiny = Searcher(Edges(2, ends[:1], ends[1:], np.array([cost])))
    tiny.meet([0], [1], wants_proof=True)
    tiny.table([0])
