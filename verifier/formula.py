"""The certificate `drat`: a formula that every tour satisfies, and a proof that nothing does.

The nodes are numbered in order from 0. An open tour becomes a cycle through one more node, the hub,
which is joined to all. Where some move has none back, node v becomes the chain 3v, 3v + 1, 3v + 2,
which is entered at its first point and left at its last. Each edge has a variable, numbered from 1
in sorted order, which is true if the cycle uses it.
"""

from itertools import combinations

from .drat import Clause, check_refutation
from .errors import Json, listed, require
from .problem import Problem
from .shown import NO_ROUTE, Shown
from .units import Units

MOST_EDGES_LISTED = 9
"""At a point with more edges, "exactly two" is said by a counter, with variables of its own."""


def drat(problem: Problem, certificate: Json, units: Units) -> Shown:
    require(len(problem.ground.nodes) >= 2, "one node has no formula")
    formula = _Formula(problem)
    for keys in listed(certificate.get("cuts"), "its cuts"):
        formula.add_cut([problem.ground.number[node] for node in problem.keyed_nodes(keys)])
    check_refutation(formula.clauses, certificate.get("proof"))
    return NO_ROUTE


class _Formula:
    """Clauses that the edges of every tour satisfy."""

    def __init__(self, problem: Problem) -> None:
        number = problem.ground.number
        hub = len(number)
        arcs = {(number[tail], number[head]) for tail, head, _ in problem.arcs()}
        if not problem.closed:
            arcs |= {(v, hub) for v in range(hub)} | {(hub, v) for v in range(hub)}
        self.chain = 1 if all((v, u) in arcs for u, v in arcs) else 3
        self.points = self.chain * (hub if problem.closed else hub + 1)
        edges = {self._edge(u, v) for u, v in arcs}
        edges |= {(point - 1, point) for point in range(self.points) if point % self.chain}
        self.variable = {edge: variable for variable, edge in enumerate(sorted(edges), 1)}
        self.last_variable = len(edges)
        self.clauses: list[Clause] = []
        self._add_degrees()
        self._add_ends(problem, hub)

    def _edge(self, tail: int, head: int) -> tuple[int, int]:
        leaving, entering = self.chain * tail + self.chain - 1, self.chain * head
        return min(leaving, entering), max(leaving, entering)

    def _add_degrees(self) -> None:
        """A cycle uses exactly two edges at each point."""
        touching: list[list[int]] = [[] for _ in range(self.points)]
        for (u, v), variable in self.variable.items():
            touching[u].append(variable)
            touching[v].append(variable)
        for edges in touching:
            if len(edges) < 2:
                self.clauses.append([])
            elif len(edges) <= MOST_EDGES_LISTED:
                self.clauses += map(list, combinations(edges, len(edges) - 1))
                self.clauses += map(list, combinations([-edge for edge in edges], 3))
            else:
                self._add_counter(edges)

    def _new_pair(self) -> tuple[int, int]:
        self.last_variable += 2
        return self.last_variable - 1, self.last_variable

    def _add_counter(self, edges: list[int]) -> None:
        """`one` and `two` are true if so many of the edges so far are used."""
        one, two = self._new_pair()
        self.clauses += [[-one], [-two]]
        for edge in edges:
            new_one, new_two = self._new_pair()
            self.clauses += [[-one, new_one], [-edge, new_one], [-new_one, one, edge]]
            self.clauses += [[-two, new_two], [-one, -edge, new_two]]
            self.clauses += [[-new_two, two, one], [-new_two, two, edge]]
            self.clauses.append([-two, -edge])
            one, two = new_one, new_two
        self.clauses.append([two])

    def _add_ends(self, problem: Problem, hub: int) -> None:
        starts = [problem.ground.number[node] for node in problem.starts]
        ends = [problem.ground.number[node] for node in problem.ends]
        if problem.closed:
            used = [(end, start) for end in ends for start in starts]
        else:
            used = [(hub, start) for start in starts] + [(end, hub) for end in ends]
        for edge in (self._edge(*arc) for arc in used):
            self.clauses.append([self.variable[edge]] if edge in self.variable else [])
        has_too_few_nodes = problem.closed and hub < 3
        if has_too_few_nodes or (starts and starts == ends):
            self.clauses.append([])

    def add_cut(self, nodes: list[int]) -> None:
        """A cycle through all points leaves any set that has some of them, but not all."""
        inside = {self.chain * node + link for node in nodes for link in range(self.chain)}
        require(0 < len(inside) < self.points, "one of its cuts has nothing on one side")
        crossing = [x for (u, v), x in self.variable.items() if (u in inside) != (v in inside)]
        self.clauses.append(crossing)
