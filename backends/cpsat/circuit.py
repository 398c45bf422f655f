"""Tours through `add_circuit`.

Variables: a Boolean for each move, in each direction. An open tour gets one more node, the hub,
which leads to any first node and from any last one.
Constraints: the chosen arcs form one circuit through all nodes. Where a tour's reverse is a tour
too, the root's successor has a lower number than its predecessor, so that it is counted once.
With clues, each node also has a step, which is one more than that of the node before it.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

from crossleap.model import Answer, Node, Problem, Tour
from crossleap.plugin.backend import Run
from crossleap.space import space_of
from crossleap.space.base import MoveGraph

from .solver import solve_model


class Circuit:
    """The circuit model of a tour."""

    def __init__(self, problem: Tour) -> None:
        self.problem, self.graph = problem, space_of(problem).numbered()
        self.model = cp_model.CpModel()
        start, end = (self.graph.number.get(node) for node in (problem.start, problem.end))
        self.root = len(self.graph)
        if problem.closed:
            self.root = next(v for v in (start, end, 0) if v is not None)
        self.ends_at_root = not problem.closed or (start is None and end is not None)
        self.arcs = [
            (u, v, self.model.new_bool_var(f"arc{u}_{v}")) for u, v in self._pairs(start, end)
        ]
        self.steps: list[cp_model.IntVar] = []
        if not self._can_be_a_circuit():
            self.model.add_bool_or([])
            return
        self.model.add_circuit(self.arcs)
        self._use_fixed_edges()
        if problem.clues:
            self._number_the_steps()
        if problem.cheapest:
            self.model.minimize(total_cost(self.graph, self.arcs))
        if problem.count and problem.either_way and not (problem.directed or self.graph.one_way):
            self._keep_one_direction()

    def _number_the_steps(self) -> None:
        """The steps count from 0. On a closed tour the last is followed by the first."""
        problem, model, count = self.problem, self.model, len(self.graph)
        self.steps = [model.new_int_var(0, count - 1, f"step{v}") for v in range(count)]
        given = [*problem.clues, *product([1], problem.starts), *product([count], problem.finishes)]
        for number, node in given:
            model.add(self.steps[self.graph.number[node]] == number - 1)
        rises = cp_model.Domain.from_values([1, 1 - count] if problem.closed else [1])
        for u, v, arc in self.arcs:
            if count not in (u, v):
                model.add_linear_expression_in_domain(
                    self.steps[v] - self.steps[u], rises
                ).only_enforce_if(arc)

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
        if self.steps:
            order = sorted(range(len(self.graph)), key=lambda v: values.value(self.steps[v]))
            return [self.graph.nodes[v] for v in order]
        successor = {u: v for u, v, arc in self.arcs if values.boolean_value(arc)}
        node = successor[self.root] if self.ends_at_root else self.root
        tour = []
        for _ in self.graph.nodes:
            tour.append(self.graph.nodes[node])
            node = successor[node]
        return tour


def total_cost(graph: MoveGraph, arcs: Iterable[tuple[int, int, Any]]) -> Any:
    """Return the sum of the costs of the chosen arcs. One that is no move costs nothing."""
    costs = {(u, v): cost for u, v, cost in graph.arcs()}
    return sum(costs.get((u, v), 0) * arc for u, v, arc in arcs)


class Watcher(cp_model.CpSolverSolutionCallback):
    """Counts the solutions, and where the best is sought, hands in each better one."""

    def __init__(self, problem: Problem, run: Run, route: Callable[[Any], list[Node]]) -> None:
        super().__init__()
        self.problem, self.run, self.route, self.count = problem, run, route, 0

    def on_bound(self, bound: float) -> None:
        if self.problem.optimum and 0 <= bound < 2**53:
            self.run.offer(bound=self.problem.scale.cost(round(bound)))

    def on_solution_callback(self) -> None:
        self.count += 1
        if not self.problem.optimum:
            return
        scale, bound = self.problem.scale, self.best_objective_bound
        is_exact = 0 <= bound < 2**53
        self.run.offer(self.route(self), scale.cost(round(bound)) if is_exact else None)
        self.run.progress(
            f"cpsat: the best so far has the length {scale.cost(round(self.objective_value))}"
        )


def solve(problem: Tour, run: Run, workers: int) -> Answer:
    with run.building():
        circuit = Circuit(problem)
    watcher = Watcher(problem, run, circuit.tour)
    solver = solve_model(circuit.model, run, watcher, workers, **parameters(problem))
    count = watcher.count if problem.count else None
    if not solver:
        return Answer("none", count=count, reason="CP-SAT found the circuit model infeasible")
    return Answer("found", circuit.tour(solver), count=count)


def parameters(problem: Problem) -> dict[str, Any]:
    """An optimum needs the linear relaxation with its cuts. Elsewhere that only slows the
    search."""
    return {
        "enumerate_all_solutions": problem.count,
        "linearization_level": 2 if problem.optimum else 0,
        "cp_model_probing_level": 0,
        "symmetry_level": 0,
    }
