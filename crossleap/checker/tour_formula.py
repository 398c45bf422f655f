"""The formula that a DRAT certificate refutes. Saved proofs depend on its numbering.

Nodes are the free squares in reading order. An open tour gets one more, the hub, joined to every
square, which makes it a cycle. There is a variable for each edge, numbered from 1 in sorted order,
and the clauses say that each node has exactly two edges and that the fixed ends are in place.
Every tour of two or more squares satisfies them, and every cut clause too.

Where some move is one-way, node v is split into 3v, where moves arrive, 3v + 2, where they leave,
and 3v + 1 between the two, so that a cycle must keep to one direction.
"""

from collections.abc import Iterable
from itertools import combinations

from crossleap.checker.choice import rule_of
from crossleap.checker.rejection import require
from crossleap.model import Node, Tour

MAX_SQUARES = 40_000
MOST_EDGES_LISTED = 9
"""At a node with more edges, "exactly two" is said by a counter and not by listing subsets."""


class TourFormula:
    """The checker's own encoding of a tour, which a DRAT proof refutes."""

    def __init__(self, problem: Tour) -> None:
        self.squares = list(problem.board.free_squares())
        self.number = {square: i for i, square in enumerate(self.squares)}
        self.hub = len(self.squares)
        arcs = self._arcs(problem)
        self.split = 1 if all((v, u) in arcs for u, v in arcs) else 3
        self.nodes = self.split * (self.hub if problem.closed else self.hub + 1)
        chains = [(v - 1, v) for v in range(self.nodes) if v % self.split]
        self.edges = sorted({*chains, *(self._edge(u, v) for u, v in arcs)})
        self.variables = len(self.edges)
        self.touching: list[dict[int, int]] = [{} for _ in range(self.nodes)]
        """For each node, the variable of its edge to each neighbour."""
        for variable, (u, v) in enumerate(self.edges, 1):
            self.touching[u][v] = self.touching[v][u] = variable
        self.clauses: list[list[int]] = []
        for touching in self.touching:
            self._exactly_two(list(touching.values()))
        self._fix_ends(problem)

    def _arcs(self, problem: Tour) -> set[tuple[int, int]]:
        rule, number = rule_of(problem), self.number
        arcs = {(u, number[b]) for a, u in number.items() for b in rule.targets(a) if b != a}
        if not problem.closed:
            arcs.update(arc for v in range(self.hub) for arc in ((v, self.hub), (self.hub, v)))
        return arcs

    def _fix_ends(self, problem: Tour) -> None:
        start, end = (self.number.get(square) for square in (problem.start, problem.end))
        forced = [(end, start)] if problem.closed else [(self.hub, start), (end, self.hub)]
        for tail, head in forced:
            if tail is not None and head is not None:
                u, v = self._edge(tail, head)
                self.clauses.append([self.touching[u][v]] if v in self.touching[u] else [])
        too_short = problem.closed and len(self.squares) < 3
        if too_short or (start is not None and start == end):
            self.clauses.append([])

    def _edge(self, tail: int, head: int) -> tuple[int, int]:
        u, v = self.split * (tail + 1) - 1, self.split * head
        return min(u, v), max(u, v)

    def cut_clause(self, squares: Iterable[Node]) -> list[int]:
        """Some edge leaves these squares: true of any tour, if they are some nodes but not all."""
        inside = {self.split * self.number[s] + i for s in squares for i in range(self.split)}
        require(0 < len(inside) < self.nodes, "one of its cuts has nothing on one side")
        return [x for u in sorted(inside) for v, x in self.touching[u].items() if v not in inside]

    def _exactly_two(self, edges: list[int]) -> None:
        if len(edges) < 2:
            self.clauses.append([])
        elif len(edges) <= MOST_EDGES_LISTED:
            self.clauses += map(list, combinations(edges, len(edges) - 1))
            self.clauses += map(list, combinations([-x for x in edges], 3))
        else:
            self._count_to_two(edges)

    def _count_to_two(self, edges: list[int]) -> None:
        """`one` and `two` say that at least one and at least two of the edges so far are used."""
        one, two = self.variables + 1, self.variables + 2
        self.variables += 2
        self.clauses += [[-one], [-two]]
        for x in edges:
            next_one, next_two = self.variables + 1, self.variables + 2
            self.variables += 2
            self.clauses += [[-one, next_one], [-x, next_one], [-next_one, one, x]]
            self.clauses += [[-two, next_two], [-one, -x, next_two], [-two, -x]]
            self.clauses += [[-next_two, two, one], [-next_two, two, x]]
            one, two = next_one, next_two
        self.clauses.append([two])
