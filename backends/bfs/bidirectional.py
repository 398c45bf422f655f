"""Dijkstra's search on a graph, from both ends at once.

Each side settles its nearest node in turn. The search ends when the two radii add up to the best
route seen, so a near pair costs about its neighbourhood. The labels of the two sides are also a
certificate: see `Meeting.certificate`. Each side is the textbook's search; large graphs, and
small ones that are asked often, go to graph_search.py.
"""

from math import inf
from typing import Any

from crossleap.jit import Kernels
from crossleap.model import Answer
from crossleap.plugin.backend import Run, too_large
from crossleap.space import GraphSpace

from .method import Meeting, Method
from .textbook import SECONDS_A_MOVE, Search, Textbook

MAX_ARCS = 2**30
MOST_INTERPRETED_ARCS = 100_000
SECONDS_COMPILED = 2e-7
"""For each arc, with all that the first query prepares."""
MOST_FULLY_LABELLED = 100
"""Up to this many nodes the engine's own certificate, with every distance, is as cheap."""

_budget = Kernels(break_even=3_000_000)
"""Counts the arcs that are searched in Python, until loading the compiled search would pay."""

Adjacency = list[dict[int, int]]
"""For each node, the other end and the cost of each of its moves."""


def _meet(forward: Search, backward: Search) -> Meeting:
    best, middle = inf, None
    while forward.queue and backward.queue and forward.queue[0][0] + backward.queue[0][0] < best:
        node = (forward if forward.work <= backward.work else backward).settle_nearest()
        through = forward.distance.get(node, inf) + backward.distance.get(node, inf)
        if through < best:
            best, middle = through, node
    if middle is None:
        return Meeting([])
    rest = min(best, forward.queue[0][0]) if forward.queue else best
    labels = {node + 1: far for node, far in forward.distance.items() if far < rest}
    labels |= {node + 1: best - far for node, far in backward.distance.items() if best - far > rest}
    certificate = {
        "kind": "potentials",
        "nodes": [*labels],
        "labels": [*labels.values()],
        "rest": rest,
    }
    return Meeting(forward.path_to(middle) + backward.path_to(middle)[-2::-1], certificate)


def _adjacencies(space: GraphSpace) -> tuple[Adjacency, Adjacency]:
    leaving: Adjacency = [{} for _ in range(space.ground.size)]
    entering: Adjacency = [{} for _ in range(space.ground.size)]
    for tail, head, cost in space.numbered().arcs():
        leaving[tail][head] = entering[head][tail] = cost
    return leaving, entering


class Bidirectional(Method):
    """Dijkstra's search on a graph, from both ends."""

    space: GraphSpace

    def too_large(self) -> str | None:
        return too_large("moves", self.space.most_arcs, MAX_ARCS)

    def _is_compiled(self) -> bool:
        is_large = self.space.most_arcs > MOST_INTERPRETED_ARCS
        return self.always_compiled or is_large or _budget.worth_compiling(0)

    def most_seconds(self) -> float:
        arcs = self.space.most_arcs
        return arcs * (SECONDS_COMPILED if arcs > MOST_INTERPRETED_ARCS else SECONDS_A_MOVE / 2)

    def warm_up(self) -> None:
        if self._is_compiled():
            from .graph_search import compile_for

            compile_for(self.space)
            _budget.charge(MAX_ARCS)

    def solve(self, run: Run) -> Answer:
        problem, graph = self.problem, self.space.ground
        starts, goals = (
            list(map(graph.index, problem.starts)),
            list(map(graph.index, problem.goals)),
        )
        is_large = graph.size > MOST_FULLY_LABELLED
        wants_proof = run.wants_proof and is_large and problem.optimum is not None
        if self._is_compiled():
            from .graph_search import prepared

            with run.building():
                searcher = prepared(self.space)
            meeting = searcher.meet(starts, goals, wants_proof)
        else:
            meeting = self._meet_in_python(starts, goals, run)
        run.size["nodes"] = graph.size
        path = [graph.nodes[index] for index in meeting.path]
        if path and wants_proof:
            return Answer("found", path, certificate=meeting.certificate)
        return self.answer(path)

    def _meet_in_python(self, starts: list[int], goals: list[int], run: Run) -> Meeting:
        with run.building():
            key = "adjacency lists", self.space.weighted
            leaving, entering = self.space.ground.kept(key, lambda: _adjacencies(self.space))
        forward = Search(dict.fromkeys(starts, 0), leaving.__getitem__)
        backward = Search(dict.fromkeys(goals, 0), entering.__getitem__)
        meeting = _meet(forward, backward)
        _budget.charge(forward.work + backward.work)
        return meeting

    def table(self) -> Any:
        if not self._is_compiled():
            _budget.charge(4 * self.space.most_arcs)
            return Textbook(self.problem, self.space, compiled=False).table()
        from .graph_search import prepared

        return prepared(self.space).table(list(map(self.space.ground.index, self.problem.starts)))
