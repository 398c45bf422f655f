"""Tours by formulas that are whole from the start, so that any solver can take them."""

from abc import ABC, abstractmethod
from itertools import combinations
from math import prod

from crossleap.model import Answer, Node, Tour
from crossleap.plugin.backend import Cnf, Run
from crossleap.space import space_of

from .clauses import Clause, Clauses, Session, label
from .cycles import CycleGraph, as_tour


class Encoding(Clauses, ABC):
    """A formula that is whole before the solver starts."""

    @abstractmethod
    def decode(self, model: set[int]) -> list[Node]: ...

    @abstractmethod
    def forbid(self, model: set[int]) -> list[Clause]:
        """Clauses that rule out this model's tour, in each form that counts as the same."""

    @abstractmethod
    def meanings(self) -> dict[int, str]: ...

    def cnf(self) -> Cnf:
        return Cnf(self.variables, self.clauses, self.meanings(), self.decode)


class Position(Encoding):
    """The textbook encoding.

    Variables: `at[t][v]`, "step t is on square v".
    Constraints: each step has one square and each square one step; after `at[t][v]` comes a
    neighbour of v, and before it too. A closed tour wraps round, and has one square pinned.
    """

    def __init__(self, problem: Tour) -> None:
        super().__init__()
        self.problem, self.graph = problem, space_of(problem).numbered()
        graph, n = self.graph, len(self.graph)
        self.at = at = [self.new(n) for _ in range(n)]
        for i in range(n):
            self.exactly(1, at[i])
            self.exactly(1, [step[i] for step in at])
        for t in range(0 if problem.closed else 1, n):
            for here, there, near in (
                (at[t - 1], at[t], graph.neighbours),
                (at[t], at[t - 1], graph.predecessors),
            ):
                self.clauses += ([-here[v], *(there[u] for u in near[v])] for v in range(n))
        for step, square in ((0, problem.start), (-1, problem.end)):
            if square is not None:
                self.clauses.append([at[step][graph.number[square]]])
        for tail, head in problem.fixed_edges:
            self._keep_together(graph.number[tail], graph.number[head])
        for number, node in problem.clues:
            self._pin(number - 1, graph.number[node])
        if problem.closed and not (problem.ends or problem.clues):
            self.clauses.append([at[0][0]])
        if problem.closed and n < 3:
            self.clauses.append([])

    def _pin(self, step: int, square: int) -> None:
        """Also rule out each square that is too far from it, which the solver would be slow
        to see."""
        self.clauses.append([self.at[step][square]])
        for way, near in ((1, self.graph.neighbours), (-1, self.graph.predecessors)):
            within, t = {square}, step + way
            while 0 <= t < len(self.at) and len(within) < len(near):
                within |= {v for u in within for v in near[u]}
                self.clauses += ([-x] for v, x in enumerate(self.at[t]) if v not in within)
                t += way

    def _keep_together(self, u: int, v: int) -> None:
        steps, offsets = len(self.at), (1,) if self.graph.one_way else (1, -1)
        for t, step in enumerate(self.at):
            beside = [t + offset for offset in offsets]
            possible = [s % steps for s in beside if self.problem.closed or 0 <= s < steps]
            self.clauses.append([-step[u], *(self.at[s][v] for s in possible)])

    def _order(self, model: set[int]) -> list[int]:
        return [next(v for v, x in enumerate(step) if x in model) for step in self.at]

    def decode(self, model: set[int]) -> list[Node]:
        return [self.graph.nodes[v] for v in self._order(model)]

    def forbid(self, model: set[int]) -> list[Clause]:
        order = self._order(model)
        back = order[::-1]
        is_reversible = not (self.graph.one_way or self.problem.clues)
        forms = [order, back] if is_reversible else [order]
        if self.problem.closed and is_reversible:  # turned to keep the first or the last square
            forms += [back[-1:] + back[:-1], back[1:] + back[:1]]
        return [[-step[v] for step, v in zip(self.at, form, strict=True)] for form in forms]

    def meanings(self) -> dict[int, str]:
        return {
            x: f"step {t} on {label(node)}"
            for t, step in enumerate(self.at)
            for x, node in zip(step, self.graph.nodes, strict=True)
        }


class Remainders(Encoding):
    """A Chinese-remainder encoding. The idea is Heule's (SAT 2021), and the formula is not his.

    He keeps each remainder in a few bits, lets the user choose the moduli, and allows their product
    to be less than the number of nodes, so that a model may be several cycles. Here remainders are
    one-hot and the product is large enough, so there are more variables and every model is a tour.
    He starts at a node of the least degree, and breaks the symmetry of the two directions. This
    does neither.

    Variables: `arc[u, v]`, "v follows u"; and for each of a few coprime moduli m, each node's place
    in the tour modulo m, one-hot.
    Constraints: each node has one arc out and one in; along an arc, unless it enters the root, each
    place rises by one. A cycle that misses the root would need a length that is a multiple of all
    the moduli, and their product is too large for that.
    """

    def __init__(self, problem: Tour) -> None:
        super().__init__()
        self.problem, self.graph = problem, CycleGraph(problem)
        graph, n = self.graph, self.graph.nodes
        pairs = [*graph.edges, *((v, u) for u, v in graph.edges)]
        self.arc = arc = dict(zip(pairs, self.new(len(pairs)), strict=True))
        sides: list[list[int]] = [[] for _ in range(2 * n)]
        for (u, v), x in arc.items():
            sides[u].append(x)
            sides[n + v].append(x)
        for side in sides:
            self.exactly(1, side)
        if problem.closed or n > 2:  # one square and the hub do make a cycle of two
            self.clauses += ([-arc[u, v], -arc[v, u]] for u, v in graph.edges)
        for u, v in graph.forced:
            self.clauses.append([arc[u, v], arc[v, u]] if (u, v) in arc else [])
        root = n - 1
        for modulus in _moduli(n):
            place = [self.new(modulus) for _ in range(n)]
            self.clauses.append([place[root][0]])
            for one_hot in place:
                self.exactly(1, one_hot)
            for (u, v), x in arc.items():
                if v != root:
                    self.clauses += ([-x, -place[u][r - 1], place[v][r]] for r in range(modulus))
                else:
                    self.clauses.append([-x, place[u][(n - 1) % modulus]])

    def decode(self, model: set[int]) -> list[Node]:
        successor = {u: v for (u, v), x in self.arc.items() if x in model}
        cycle = [0]
        while len(cycle) < self.graph.nodes:
            cycle.append(successor[cycle[-1]])
        return as_tour(self.problem, self.graph.squares, cycle)

    def forbid(self, model: set[int]) -> list[Clause]:
        used = [pair for pair, x in self.arc.items() if x in model]
        return [[-self.arc[u, v] for u, v in used], [-self.arc[v, u] for u, v in used]]

    def meanings(self) -> dict[int, str]:
        names = [*map(label, self.graph.squares), "hub"]
        if self.graph.one_way:
            names = [f"{name} ({part})" for name in names for part in ("in", "middle", "out")]
        return {x: f"move from {names[u]} to {names[v]}" for (u, v), x in self.arc.items()}


def _moduli(nodes: int) -> tuple[int, ...]:
    """The coprime moduli of least sum whose product is at least `nodes`."""
    choices = (
        choice
        for two in (2, 4, 8)
        for count in range(7)
        for odd in combinations((3, 5, 7, 11, 13, 17), count)
        if prod(choice := (two, *odd)) >= nodes
    )
    return min(choices, key=sum)


ENCODINGS: dict[str, type[Position] | type[Remainders]] = {"position": Position, "crt": Remainders}


def solve(problem: Tour, encoding: str, solver: str, run: Run) -> Answer:
    with Session(solver, run) as session:
        with run.building():
            formula = ENCODINGS[encoding](problem)
            session.load(formula)
        first = model = session.model()
        count = 0
        while problem.count and model is not None:
            count += 1
            session.add(formula.forbid(model))
            model = session.model()
    if first is None:
        return Answer("none", count=0, reason=f"the {encoding} formula is unsatisfiable")
    return Answer(
        "found",
        formula.decode(first),
        count=count * (1 if formula.graph.one_way else problem.directions) or None,
    )
