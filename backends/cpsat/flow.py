"""A path with limits, as one unit of flow.

Variables: a Boolean for each move, each start and each goal.
Constraints: one start; as much enters each node as leaves it; and a sum for each limit. The chosen
moves hold a path, and any cycle beside it can be left out.
"""

from ortools.sat.python import cp_model

from crossleap.model import Answer, Node, ShortestPath
from crossleap.plugin.backend import Run
from crossleap.space.limited import Budget

from .solver import solve_model

LARGEST_SUM = 2**61


class Flow:
    """The flow model of a path with limits."""

    def __init__(self, problem: ShortestPath) -> None:
        self.budget = budget = Budget(problem)
        self.model = model = cp_model.CpModel()
        self.taken = [model.new_bool_var(f"move{x.tail}_{x.head}_{x.edge}") for x in budget.moves]
        self.begins = {start: model.new_bool_var(f"start{start}") for start in budget.starts}
        balance: dict[int, list[cp_model.LinearExprT]] = {v: [x] for v, x in self.begins.items()}
        for goal in budget.goals:
            balance.setdefault(goal, []).append(-model.new_bool_var(f"goal{goal}"))
        for move, taken in zip(budget.moves, self.taken, strict=True):
            balance.setdefault(move.head, []).append(taken)
            balance.setdefault(move.tail, []).append(-taken)
        model.add_exactly_one(self.begins.values())
        for terms in balance.values():
            model.add(cp_model.LinearExpr.sum(terms) == 0)
        columns = [[move.uses[at] for move in budget.moves] for at in range(len(budget.most))]
        costs = [move.ticks for move in budget.moves]
        self.fits = all(sum(column) < LARGEST_SUM for column in (costs, *columns))
        if not self.fits:
            return
        for uses, most in zip(columns, budget.most, strict=True):
            model.add(cp_model.LinearExpr.weighted_sum(self.taken, uses) <= min(most, sum(uses)))
        model.minimize(cp_model.LinearExpr.weighted_sum(self.taken, costs))

    def path(self, solver: cp_model.CpSolver) -> list[Node]:
        heads: dict[int, list[int]] = {}
        for move, taken in zip(self.budget.moves, self.taken, strict=True):
            if solver.boolean_value(taken):
                heads.setdefault(move.tail, []).append(move.head)
        route = [start for start, begins in self.begins.items() if solver.boolean_value(begins)]
        while route[-1] not in self.budget.goals:
            route.append(heads[route[-1]].pop())
        return self.budget.named(route)


def solve(problem: ShortestPath, run: Run, workers: int) -> Answer:
    with run.building():
        flow = Flow(problem)
    if not flow.fits:
        return Answer("unsupported", reason="its numbers are too large for CP-SAT's 64-bit sums")
    if not (solver := solve_model(flow.model, run, None, workers, linearization_level=2)):
        return Answer("none", reason="CP-SAT found the flow model infeasible")
    return Answer("found", flow.path(solver))
