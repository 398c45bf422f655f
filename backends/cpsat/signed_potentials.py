"""Shortest paths with negative costs, as potentials.

Variables: for each node a potential `p[v]`, and two flags: `after[v]`, that a start leads to it,
and `before[v]`, that it leads to a goal.
Constraints: the starts are `after` and have `p <= 0`, and the goals are `before`. Each move from u
to v hands `after` on and `before` back. If `after[u]` and `before[v]`, then `p[v] <= p[u] + cost`.
Objective: the least `p` of a goal that is `after` is as large as can be.

A flag that need not be true only adds constraints. So the model is infeasible just if a negative
cycle lies on a walk from a start to a goal.
"""

from ortools.sat.python import cp_model

from crossleap.model import Answer, Journey
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from .solver import solve_model


class SignedPotentials:
    """The model with a potential and two flags for each node."""

    def __init__(self, problem: Journey) -> None:
        self.graph = graph = space_of(problem).numbered()
        self.arcs, self.model = list(graph.arcs()), cp_model.CpModel()
        self.starts = {graph.number[start] for start in problem.starts}
        self.goals = [graph.number[goal] for goal in problem.goals]
        self.far = far = problem.board.cost_bound + 1
        model, nodes = self.model, range(len(graph))
        self.potential = [
            model.new_int_var(-far, 0 if v in self.starts else far, "") for v in nodes
        ]
        self.after, before = ([model.new_bool_var("") for _ in nodes] for _ in range(2))
        self.least = model.new_int_var(-far, far, "")
        model.add_bool_and([self.after[v] for v in self.starts] + [before[v] for v in self.goals])
        for u, v, cost in self.arcs:
            model.add_implication(self.after[u], self.after[v])
            model.add_implication(before[v], before[u])
            is_kept = model.add(self.potential[v] - self.potential[u] <= cost)
            is_kept.only_enforce_if([self.after[u], before[v]])
        for goal in self.goals:
            model.add(self.least <= self.potential[goal]).only_enforce_if(self.after[goal])
        model.maximize(self.least)

    def route(self, solver: cp_model.CpSolver) -> list[int]:
        """Return one along the constraints that are tight, as those of a best route must be."""
        potential, least = list(map(solver.value, self.potential)), solver.value(self.least)
        tight: dict[int, list[int]] = {}
        for u, v, cost in self.arcs:
            if potential[v] == potential[u] + cost:
                tight.setdefault(u, []).append(v)
        routes = {start: [start] for start in self.starts if potential[start] == 0}
        waiting = list(routes)
        for node in waiting:
            fresh = [v for v in tight.get(node, ()) if v not in routes]
            routes |= {v: [*routes[node], v] for v in fresh}
            waiting += fresh
        return next(routes[g] for g in self.goals if g in routes and potential[g] == least)


def solve(problem: Journey, run: Run, workers: int) -> Answer:
    with run.building():
        potentials = SignedPotentials(problem)
    if not (solver := solve_model(potentials.model, run, None, workers, linearization_level=2)):
        return Answer("unbounded", reason="CP-SAT found that no potentials fit the moves")
    if solver.value(potentials.least) == potentials.far:
        return Answer("none", reason="CP-SAT found that no goal need follow a start")
    return Answer("found", [potentials.graph.nodes[v] for v in potentials.route(solver)])
