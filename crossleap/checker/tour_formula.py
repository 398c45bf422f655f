"""The formula that a DRAT certificate refutes. Saved proofs depend on its numbering.

Nodes are the free squares in reading order. An open tour gets one more, the hub, joined to every
square, which makes it a cycle. There is a variable for each edge, numbered from 1 in sorted order,
and the clauses say that each node has exactly two edges and that the fixed ends are in place.
Every tour of two or more squares satisfies them, and every cut clause too.
"""

from collections.abc import Iterable
from itertools import combinations

from crossleap.checker.rule import require, targets
from crossleap.model import Square, Tour

MAX_SQUARES = 40_000


class TourFormula:
    def __init__(self, problem: Tour) -> None:
        self.squares = list(problem.board.free_squares())
        self.number = {square: i for i, square in enumerate(self.squares)}
        hub = len(self.squares)
        self.nodes = hub if problem.closed else hub + 1
        self.edges: list[tuple[int, int]] = []
        for u, square in enumerate(self.squares):
            near = [self.number[t] for t in targets(problem.board, problem.piece, square)]
            self.edges += [(u, v) for v in [*near, *range(hub, self.nodes)] if u < v]
        self.variables = len(self.edges)
        self.touching: list[dict[int, int]] = [{} for _ in range(self.nodes)]
        for variable, (u, v) in enumerate(self.edges, 1):
            self.touching[u][v] = self.touching[v][u] = variable
        self.clauses: list[list[int]] = []
        for touching in self.touching:
            self._exactly_two(list(touching.values()))
        ends = [self.number[square] for square in problem.ends]
        if not problem.closed:
            self.clauses += [[self.touching[hub][end]] for end in ends]
            if len(ends) == 2 and ends[0] == ends[1]:
                self.clauses.append([])
        elif len(ends) == 2:
            closing = self.touching[ends[0]].get(ends[1])
            self.clauses.append([closing] if closing else [])

    def cut_clause(self, squares: Iterable[Square]) -> list[int]:
        """Some edge leaves these squares: true of any tour, if they are some nodes but not all."""
        inside = {self.number[square] for square in squares}
        require(0 < len(inside) < self.nodes, "one of its cuts has nothing on one side")
        return [x for u in sorted(inside) for v, x in self.touching[u].items() if v not in inside]

    def _exactly_two(self, edges: list[int]) -> None:
        if len(edges) < 2:
            self.clauses.append([])
        elif len(edges) <= 9:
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
