"""What a route with limits uses on each move, and when it breaks one."""

from itertools import pairwise
from math import inf
from operator import add, le
from typing import NamedTuple

from .errors import Json, expect, require
from .exact import Number
from .ground import Node
from .problem import Problem

Used = tuple[Number, ...]
"""A path's moves, if they are limited, and then its resources by name. For a tour, its time."""


class Arc(NamedTuple):
    head: Node
    cost: Number
    uses: Used
    edge: int | None


class Way(NamedTuple):
    """One choice of edges along a route."""

    cost: Number
    used: Used
    times: tuple[Number, ...]


class Limits:
    """The moves and the limits of one problem."""

    def __init__(self, problem: Problem) -> None:
        ground, self.problem = problem.ground, problem
        expect(not ground.is_endless and not problem.counts, "its limits do not fit its question")
        expect(min(problem.costs, default=0) >= 0, "it has limits and a negative cost")
        self.columns = [ground.resources[name] for name in problem.limits]
        self.most: list[Number] = list(problem.limits.values())
        if problem.kind == "tour":
            expect(ground.is_graph and problem.starts, "its tour needs a graph and a start")
        if problem.windows:
            self.columns, self.most = [ground.resources.get("time", ground.edge_costs)], [inf]
            expect(min(self.columns[0], default=0) >= 0, "a move takes a negative time")
        if problem.most_moves is not None:
            self.most.insert(0, problem.most_moves)
        self.leaving = {node: self._arcs(node) for node in ground.nodes}

    def _arcs(self, node: Node) -> list[Arc]:
        problem, arcs = self.problem, []
        one_move = () if problem.most_moves is None else (1,)
        if not problem.ground.is_graph:
            return [Arc(head, cost, one_move, None) for head, cost in problem.moves(node).items()]
        places = problem.ground.edge_places.get(node, ())
        for (head, cost), edge in zip(problem.ground.moves(node), places, strict=True):
            uses = one_move + tuple(column[edge] for column in self.columns)
            arcs.append(Arc(head, cost if problem.objective else 0, uses, edge))
        return arcs

    def window(self, node: Node) -> tuple[Number, Number]:
        return self.problem.windows.get(node, (0, inf))

    def at_first(self, start: Node) -> Used:
        return (self.window(start)[0],) * len(self.most)

    def after(self, used: Used, arc: Arc) -> Used | None:
        """Return what has been used after a move and any wait, or None if it breaks a limit."""
        total = tuple(map(add, used, arc.uses))
        if not self.problem.windows:
            return total if all(map(le, total, self.most)) else None
        earliest, latest = self.window(arc.head)
        return (max(total[0], earliest),) if total[0] <= latest else None

    def along(self, walked: list[Node], edges: Json) -> Way:
        """Return the cheapest way along a route that keeps to the limits, by these edges if any."""
        for first, second in self.problem.before:
            require(walked.index(first) < walked.index(second), f"{second!r} comes too soon")
        require(edges is None or len(edges) == len(walked) - 1, "its edges do not fit its moves")
        used = self.at_first(walked[0])
        ways = [Way(0, used, used[:1])]
        for move, (tail, head) in enumerate(pairwise(walked)):
            arcs = [arc for arc in self.leaving[tail] if arc.head == head]
            arcs = [arc for arc in arcs if edges is None or arc.edge == edges[move]]
            longer = [
                Way(way.cost + arc.cost, total, way.times + total[:1])
                for way in ways
                for arc in arcs
                if (total := self.after(way.used, arc)) is not None
            ]
            require(longer, f"the route breaks a limit at {head!r}, or has the wrong edge there")
            ways = []
            for way in sorted(longer):
                if not any(all(map(le, other.used, way.used)) for other in ways):
                    ways.append(way)
        return ways[0]
