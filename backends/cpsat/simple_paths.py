"""Simple paths and cycles through `add_circuit`.

Variables: a Boolean for each move, and a loop on each node, which is true if the node is left out.
A path gets one more node, the hub, which leads to its first node and from its last.
Constraints: the chosen arcs form one circuit, with the number of moves allowed.
"""

from typing import Any

from ortools.sat.python import cp_model

from crossleap.model import Answer, Node, SimplePath
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from .circuit import Watcher, parameters, total_cost
from .solver import solve_model


class PartialCircuit:
    """The circuit model in which a node may be left out."""

    def __init__(self, problem: SimplePath) -> None:
        self.problem, self.graph, self.model = (
            problem,
            space_of(problem).numbered(),
            cp_model.CpModel(),
        )
        model, hub = self.model, len(self.graph)
        self.start, self.end = (
            self.graph.number.get(node) for node in (problem.start, problem.end)
        )
        self.arcs = [(u, v, model.new_bool_var(f"arc{u}_{v}")) for u, v in self._pairs(hub)]
        loops = [(v, v, model.new_bool_var(f"without{v}")) for v in range(hub)]
        model.add_circuit(self.arcs + loops)
        for v in (self.start, self.end):
            if v is not None:
                model.add(loops[v][2] == 0)
        moves = cp_model.LinearExpr.sum([arc for u, v, arc in self.arcs if hub not in (u, v)])
        model.add(moves >= problem.fewest_moves)
        model.add(moves <= problem.most_moves)
        if problem.longest:
            model.maximize(total_cost(self.graph, self.arcs))

    def _pairs(self, hub: int) -> list[tuple[int, int]]:
        pairs, start, end = [(u, v) for u, v, _ in self.graph.arcs()], self.start, self.end
        if not self.problem.closed:
            pairs += [(hub, v) for v in range(hub) if start in (None, v)]
            return pairs + [(v, hub) for v in range(hub) if end in (None, v)]
        if start is None or end is None:
            return pairs
        return [(u, v) for u, v in pairs if (u == end) == (v == start)]

    def route(self, values: Any) -> list[Node]:
        successor, hub = (
            {u: v for u, v, arc in self.arcs if values.boolean_value(arc)},
            len(self.graph),
        )
        last = self.end if self.problem.closed else hub
        first = (
            successor[last]
            if last is not None
            else min(successor)
            if self.start is None
            else self.start
        )
        route = [first]
        while successor[route[-1]] not in (first, hub):
            route.append(successor[route[-1]])
        return [self.graph.nodes[v] for v in route]


def solve(problem: SimplePath, run: Run, workers: int) -> Answer:
    with run.building():
        circuit = PartialCircuit(problem)
    watcher = Watcher(problem, run, circuit.route)
    solver = solve_model(circuit.model, run, watcher, workers, **parameters(problem))
    count = watcher.count // problem.ways_to_walk(circuit.graph.one_way) if problem.count else None
    if not solver:
        return Answer("none", count=count, reason="CP-SAT found the circuit model infeasible")
    return Answer("found", circuit.route(solver), count=count)
