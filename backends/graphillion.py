"""Graphillion: all routes as one decision diagram. A second voice for large counts.

An open route is closed by one more node, the hub, unless both of its ends are fixed.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any

from crossleap.model import Answer, Node, Problem, SimplePath, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import space_of

MAX_ARCS = 20_000


class Graphillion(Backend):
    summary = "Graphillion's decision diagrams: tours and simple paths, where no move is one-way"
    library = "graphillion"
    imports = ("graphillion",)
    features = with_any_piece("graph costs decimals root-two wrap links starts directed")
    questions = ("tour", "simple-path")
    order = 57

    def declines(self, problem: Problem) -> str | None:
        if not find_spec("graphillion"):
            return "it is not installed; run `pip install graphillion`"
        if problem.visits_all and not problem.count:
            return "of tours it gives only the count"
        if problem.priced and (
            problem.board.cost_bound * problem.scale.root > 2**53
            or not (problem.graph or problem.features <= {"wrap", "links"})
        ):
            return "it takes costs only on a graph, and only those that floating point holds"
        if not space_of(problem).reversible:
            return "it takes no one-way moves"
        return too_large("moves", space_of(problem).most_arcs, MAX_ARCS)

    def load(self, problem: Problem) -> None:
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # one core, as every backend has
        super().load(problem)

    def solve(self, problem: Problem, run: Run) -> Answer:
        assert isinstance(problem, Tour | SimplePath)
        if problem.visits_all and problem.board.free_count == 1 and not problem.closed:
            return Answer("found", list(problem.board.free_squares()), count=1)
        with run.building():
            diagram = _Diagram(problem)
        routes = diagram.routes()
        if routes is None or not (count := routes.len()):
            return Answer("none", count=0, reason=f"the diagram of all {problem.noun}s is empty")
        chosen = next(routes.max_iter(diagram.costs)) if problem.optimum else routes.choice()
        count *= problem.directions if isinstance(problem, Tour) else 1
        return Answer("found", diagram.route(chosen), count=count if problem.count else None)


class _Diagram:
    def __init__(self, problem: Tour | SimplePath) -> None:
        self.problem, graph = problem, space_of(problem).numbered()
        rows_are_long = not problem.graph and problem.board.shape[1] > problem.board.shape[0]
        self.nodes = sorted(graph.nodes, key=lambda s: s[::-1]) if rows_are_long else graph.nodes
        number = {node: i for i, node in enumerate(self.nodes)}
        moves = (
            (number[graph.nodes[u]], number[graph.nodes[v]], cost) for u, v, cost in graph.arcs()
        )
        self.costs = {(u, v): cost for u, v, cost in moves if u < v}
        self.ends, self.hub = [number[node] for node in problem.ends], len(self.nodes)
        self.has_hub = not problem.closed and len(self.ends) < 2
        if self.has_hub:
            self.costs |= {(v, self.hub): 0 for v in range(self.hub)}

    def routes(self) -> Any:
        """Return the set of all routes, or None if there is plainly none."""
        from graphillion import GraphSet, Universe

        problem, ends = self.problem, self.ends
        reached = {v for edge in self.costs for v in edge}
        needed = set(range(self.hub) if problem.visits_all else ends)
        if not reached or not needed <= reached or len(set(ends)) < len(ends):
            return None
        if problem.graph and not problem.visits_all:
            Universe.set_universe(sorted(self.costs))
        else:
            Universe.set_universe(sorted(self.costs), traversal="as-is")
        if not problem.closed and not self.has_hub:
            routes = GraphSet.paths(*ends, is_hamilton=problem.visits_all)
        else:
            routes = GraphSet.cycles(is_hamilton=problem.visits_all)
            for part in self._required():
                if isinstance(part, tuple) and part not in self.costs:
                    return None
                routes = routes.including(part)
        if isinstance(problem, SimplePath) and problem.max_moves is not None:
            routes = routes.smaller(problem.most_moves + (2 if self.has_hub else 0) + 1)
        return routes

    def _required(self) -> list[Any]:
        """Return the nodes and the edges that each cycle must have."""
        if self.has_hub:
            return [self.hub, *((v, self.hub) for v in self.ends)]
        return [(min(self.ends), max(self.ends))] if len(self.ends) == 2 else list(self.ends)

    def route(self, edges: Iterable[tuple[int, int]]) -> list[Node]:
        problem, links = self.problem, defaultdict(list)
        for a, b in edges:
            links[a].append(b)
            links[b].append(a)
        first = self.hub if self.has_hub else [*self.ends, min(links)][0]
        walk = [first, links[first][0]]
        while len(walk) < len(links):
            walk.append(sum(links[walk[-1]]) - walk[-2])
        ways = [walk[1:]] if self.has_hub else [walk, walk[:1] + walk[:0:-1]]
        routes = ([self.nodes[v] for v in way] for one in ways for way in (one, one[::-1]))
        return next(
            r for r in routes if problem.start in (None, r[0]) and problem.end in (None, r[-1])
        )
