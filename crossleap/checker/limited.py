"""What a route with limits uses up on each move, by the checker's own account."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import inf
from operator import add, le
from typing import NamedTuple

from crossleap.checker.choice import rule_of
from crossleap.checker.rejection import RejectionError, require
from crossleap.checker.rule import Rule
from crossleap.errors import plural
from crossleap.model import Cost, Graph, Naming, Problem, ShortestPath, Tour, Walk
from crossleap.model.cost import cost_text, exactly
from crossleap.model.resources import TIME, Amounts, places_of, units_within
from crossleap.text import printable

Used = tuple[int, ...]
"""An amount of each thing that is limited, in its own units. A tour's one thing is its time."""
MOST_CHOICES = 20_000
"""Of the ways to choose among repeated edges along one route."""


class Arc(NamedTuple):
    head: int
    ticks: int
    uses: Used
    edge: int | None
    """Its place among a graph's edges."""


class Taken(NamedTuple):
    """One way along a route."""

    ticks: int
    used: Used
    edges: tuple[int | None, ...] = ()
    times: tuple[int, ...] = ()


class Limits:
    """The moves of a problem, with what each uses. Nodes go by their indexes."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.ground = problem, problem.board
        self.names: list[str] = []
        self.places: list[int] = []
        self.most: list[float] = []
        self._columns: list[Sequence[int] | None] = []
        """For each thing, what each edge uses; None if each move uses 1."""
        self.opens: dict[int, int] = {}
        self.closes: dict[int, int] = {}
        self.earlier: dict[int, list[int]] = {}
        if isinstance(problem, ShortestPath):
            self._of_a_path(problem)
        elif isinstance(problem, Tour) and problem.graph:
            self._of_a_tour(problem, problem.graph)

    def _add(self, name: str, column: Sequence[int] | None, places: int, most: float) -> None:
        self.names.append(name)
        self._columns.append(column)
        self.places.append(places)
        self.most.append(most)

    def _of_a_path(self, problem: ShortestPath) -> None:
        if problem.max_moves is not None:
            self._add("moves", None, 0, problem.max_moves)
        for name, most in problem.limits.items():
            assert problem.graph
            units, places = problem.graph.resources[name]
            self._add(printable(name), units, places, units_within(most, places))

    def _of_a_tour(self, problem: Tour, graph: Graph) -> None:
        for first, second in problem.before:
            self.earlier.setdefault(graph.index(second), []).append(graph.index(first))
        if not problem.windows:
            return
        exact = graph.unrounded() if graph.is_rounded else graph
        units, own = graph.resources.get(TIME, Amounts(exact.costs, exact.places))
        places = max(own, *(places_of(time) for _, *times in problem.windows for time in times))
        self._add(TIME, [time * 10 ** (places - own) for time in units], places, inf)
        for node, earliest, latest in problem.windows:
            self.opens[graph.index(node)] = units_within(earliest, places)
            self.closes[graph.index(node)] = units_within(latest, places)

    @cached_property
    def _edges(self) -> dict[int, list[Arc]]:
        graph = self.problem.graph
        assert graph
        leaving: dict[int, list[Arc]] = {}
        for edge, (tail, head, cost) in enumerate(
            zip(graph.tails, graph.heads, graph.costs, strict=True)
        ):
            uses = tuple([1 if column is None else column[edge] for column in self._columns])
            ticks = cost if self.problem.priced else 0
            leaving.setdefault(tail, []).append(Arc(head, ticks, uses, edge))
            if not graph.directed:
                leaving.setdefault(head, []).append(Arc(tail, ticks, uses, edge))
        return leaving

    def leaving(self, tail: int) -> list[Arc]:
        if self.problem.graph:
            return self._edges.get(tail, [])
        targets = self._rule.targets(self.ground.at(tail))
        return [Arc(self.ground.index(head), ticks, (1,), None) for head, ticks in targets.items()]

    @cached_property
    def _rule(self) -> Rule:
        return rule_of(self.problem)

    def at_first(self, start: int) -> Used:
        return (self.opens.get(start, 0),) * len(self.names)

    def after(self, used: Used, arc: Arc) -> Used | None:
        """Return what has been used after a move and any wait, or None if it breaks a limit."""
        if not self.closes:
            total = tuple(map(add, used, arc.uses))
            return total if all(map(le, total, self.most)) else None
        time = max(used[0] + arc.uses[0], self.opens.get(arc.head, 0))
        return (time,) if time <= self.closes.get(arc.head, time) else None

    def number(self, thing: int, units: float) -> Cost:
        return exactly(int(units), 0, self.places[thing])

    def text(self, thing: int, units: float) -> str:
        return cost_text(self.number(thing, units))

    def along(self, route: Walk, name: Naming, edges: Sequence[int] | None = None) -> Taken:
        """Return the cheapest way along a route of legal moves that keeps to the limits."""
        nodes = list(map(self.ground.index, route))
        require(
            edges is None or len(edges) == len(nodes) - 1, "its edges are not one for each move"
        )
        used = self.at_first(nodes[0])
        ways, seen = [Taken(0, used, (), used[:1])], {nodes[0]}
        self._require_order(nodes[0], set(), name, 0)
        for step, (tail, head) in enumerate(pairwise(nodes), 1):
            self._require_order(head, seen, name, step)
            seen.add(head)
            arcs = [arc for arc in self.leaving(tail) if arc.head == head]
            arcs = [arc for arc in arcs if edges is None or arc.edge == edges[step - 1]]
            require(arcs, f"move {step} is not made by the edge that it names", step)
            ways = self._extended(ways, arcs, name, step)
        return ways[0]

    def _require_order(self, node: int, seen: set[int], name: Naming, step: int) -> None:
        for first in (first for first in self.earlier.get(node, ()) if first not in seen):
            late, early = (name(self.ground.at(index)) for index in (first, node))
            raise RejectionError(f"it reaches {early} before {late}, which must come first", step)

    def _extended(self, ways: list[Taken], arcs: list[Arc], name: Naming, step: int) -> list[Taken]:
        longer = sorted(
            Taken(way.ticks + arc.ticks, used, (*way.edges, arc.edge), (*way.times, *used[:1]))
            for way in ways
            for arc in arcs
            if (used := self.after(way.used, arc)) is not None
        )
        if not longer:
            totals = [tuple(map(add, way.used, arc.uses)) for way in ways for arc in arcs]
            raise RejectionError(self._broken(totals, arcs[0].head, name, step), step)
        kept: list[Taken] = []
        for way in longer:
            if not any(all(map(le, other.used, way.used)) for other in reversed(kept)):
                kept.append(way)
        require(len(kept) <= MOST_CHOICES, "its repeated edges leave too many choices; name them")
        return kept

    def _broken(self, totals: list[Used], head: int, name: Naming, step: int) -> str:
        where, least = name(self.ground.at(head)), list(map(min, zip(*totals, strict=True)))
        if self.closes:
            arrival, closing = self.text(0, least[0]), self.text(0, self.closes[head])
            return f"it reaches {where} at {arrival}, and its window closes at {closing}"
        for thing, (units, most) in enumerate(zip(least, self.most, strict=True)):
            if units > most and self._columns[thing] is None:
                return f"it reaches {where} in {plural(step, 'move')}, and may make {most}"
            if units > most:
                spent = f"{self.text(thing, units)} {self.names[thing]}"
                return f"it has used {spent} by {where}, and the limit is {self.text(thing, most)}"
        return f"no choice of its repeated edges keeps to all the limits as far as {where}"
