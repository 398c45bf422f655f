"""Shortest paths as potentials.

Variables: an integer `p[v]` for each node, from 0 up to `far`, which no route reaches.
Constraints: `p` is 0 on the starts, and `p[v] <= p[u] + cost` for each move from u to v.
Objective: the least `p` of a goal is as large as can be. That is the distance, or `far`.

The search takes each variable's greatest value, so every potential is its node's distance, and the
route is read back along the constraints that are tight. Several workers may return any optimum, but
in every optimum the constraints along each shortest route are tight, so the reading steps back from
a node that has none. If a move is free, each gets a tiny extra cost, so that going back
always ends.
"""

from ortools.sat.python import cp_model

from crossleap.model import Answer, Journey, Node
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from .solver import BARE, solve_model


class Potentials:
    """The model with a potential for each node."""

    def __init__(self, problem: Journey) -> None:
        self.graph = graph = space_of(problem).numbered()
        self.arcs, n = list(graph.arcs()), len(graph)
        if any(cost == 0 for _, _, cost in self.arcs):
            self.arcs = [(u, v, cost * n + 1) for u, v, cost in self.arcs]
        dearest = [0] * n
        for _, v, cost in self.arcs:
            dearest[v] = max(dearest[v], cost)
        self.far = (sum(dearest) if problem.most_moves is None else problem.most_moves) + 1
        self.starts = {graph.number[start] for start in problem.starts}
        self.goals = [graph.number[goal] for goal in problem.goals]
        # Written straight into the model's proto, as its Python wrappers take ten times as long.
        self.model = cp_model.CpModel()
        proto = self.model.proto
        for v in range(n + 1):
            proto.variables.add().domain.extend((0, 0 if v in self.starts else self.far))
        for u, v, cost in (*self.arcs, *((goal, n, 0) for goal in self.goals)):
            if u != v:
                linear = proto.constraints.add().linear
                linear.vars.extend((v, u))
                linear.coeffs.extend((1, -1))
                linear.domain.extend((-self.far, cost))
        self.model.maximize(self.model.get_int_var_from_proto_index(n))
        strategy = proto.search_strategy.add()
        strategy.variables.extend(range(n + 1))
        strategy.domain_reduction_strategy = cp_model.SELECT_MAX_VALUE

    def path(self, potential: list[int]) -> list[Node] | None:
        least = min(potential[goal] for goal in self.goals)
        if least == self.far:
            return None
        tight: dict[int, list[int]] = {}
        for u, v, cost in self.arcs:
            if potential[v] == potential[u] + cost:
                tight.setdefault(v, []).append(u)
        after: dict[int, int | None] = {g: None for g in self.goals if potential[g] == least}
        waiting = list(after)
        while (v := waiting.pop()) not in self.starts:
            fresh = [u for u in tight.get(v, ()) if u not in after]
            after |= dict.fromkeys(fresh, v)
            waiting += fresh
        path = [v]
        while (following := after[path[-1]]) is not None:
            path.append(following)
        return [self.graph.nodes[v] for v in path]


def solve(problem: Journey, run: Run, workers: int) -> Answer:
    with run.building():
        potentials = Potentials(problem)
    fixed = cp_model.FIXED_SEARCH
    solver = solve_model(potentials.model, run, None, workers, **BARE, search_branching=fixed)
    assert solver, "potentials of 0 everywhere are a solution"
    if path := potentials.path(list(solver.response_proto.solution)):
        return Answer("found", path)
    return Answer("none", reason="CP-SAT raised every goal's potential above that of any route")
