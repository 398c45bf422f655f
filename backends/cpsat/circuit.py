"""Tours through `add_circuit`.

Variables: a Boolean for each move, in each direction. An open tour gets one more node, the hub,
which leads to any first node and from any last one.
Constraints: the chosen arcs form one circuit through all nodes. Where a tour's reverse is a tour
too, the root's successor has a lower number than its predecessor, so that it is counted once.
"""

from ortools.sat.python import cp_model

from crossleap.model import Answer, Node, Tour
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from .solver import solve_model


class Circuit:
    def __init__(self, problem: Tour) -> None:
        self.problem, self.graph = problem, space_of(problem).numbered()
        self.model = cp_model.CpModel()
        start, end = (self.graph.number.get(node) for node in (problem.start, problem.end))
        self.root = (
            next(v for v in (start, end, 0) if v is not None) if problem.closed else len(self.graph)
        )
        self.ends_at_root = not problem.closed or (start is None and end is not None)
        self.arcs = [
            (u, v, self.model.new_bool_var(f"arc{u}_{v}")) for u, v in self._pairs(start, end)
        ]
        if not self._can_be_a_circuit():
            self.model.add_bool_or([])
            return
        self.model.add_circuit(self.arcs)
        self._use_fixed_edges()
        if problem.count and problem.either_way and not (problem.directed or self.graph.one_way):
            self._keep_one_direction()

    def _pairs(self, start: int | None, end: int | None) -> list[tuple[int, int]]:
        n, pairs = len(self.graph), [(u, v) for u, v, _ in self.graph.arcs()]
        if not self.problem.closed:
            pairs += [(n, v) for v in range(n) if start in (None, v)]
            return pairs + [(v, n) for v in range(n) if end in (None, v)]
        if start is None or end is None:
            return pairs
        return [(u, v) for u, v in pairs if (u == end) == (v == start)]

    def _can_be_a_circuit(self) -> bool:
        """add_circuit skips a node with no arcs, raises on none at all, and accepts two nodes."""
        n, closed = len(self.graph), self.problem.closed
        linked = {u for u, _, _ in self.arcs} & {v for _, v, _ in self.arcs}
        return len(linked) == (n if closed else n + 1) and (n >= 3 or not closed)

    def _use_fixed_edges(self) -> None:
        chosen = {(u, v): arc for u, v, arc in self.arcs}
        for tail, head in self.problem.fixed_edges:
            u, v = self.graph.number[tail], self.graph.number[head]
            ways = [(u, v)] if self.graph.one_way else [(u, v), (v, u)]
            self.model.add_bool_or([chosen[way] for way in ways if way in chosen])

    def _keep_one_direction(self) -> None:
        after = sum(v * arc for u, v, arc in self.arcs if u == self.root)
        before = sum(u * arc for u, v, arc in self.arcs if v == self.root)
        self.model.add(after <= before)

    def tour(self, values: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> list[Node]:
        successor = {u: v for u, v, arc in self.arcs if values.boolean_value(arc)}
        node = successor[self.root] if self.ends_at_root else self.root
        tour = []
        for _ in self.graph.nodes:
            tour.append(self.graph.nodes[node])
            node = successor[node]
        return tour


class _Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1


def solve(problem: Tour, run: Run, workers: int) -> Answer:
    with run.building():
        circuit = Circuit(problem)
    counter = _Counter() if problem.count else None
    solver = solve_model(
        circuit.model,
        run,
        counter,
        workers,
        enumerate_all_solutions=problem.count,
        linearization_level=0,
        cp_model_probing_level=0,
        symmetry_level=0,
    )
    count = counter.count if counter else None
    if not solver:
        return Answer("none", count=count, reason="CP-SAT found the circuit model infeasible")
    return Answer("found", circuit.tour(solver), count=count)
