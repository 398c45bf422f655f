"""Cheapest routes as weighted MaxSAT, by python-sat's RC2.

Variables: one for each move, "the route makes it", and `on[v]` for each node.
Hard: some goal is on; a node that is on is a start or has a move into it; a move needs its origin
on; at most one move leaves a node, and none the last. Going back from there ends on a start.
Soft: each move is not made, with its cost as the weight.
"""

from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

from crossleap.model import Answer, ShortestPath
from crossleap.plugin.backend import Run
from crossleap.space.base import MoveGraph

from .clauses import Clauses


def solve(problem: ShortestPath, graph: MoveGraph, solver: str, run: Run) -> Answer:
    """For a problem that is known to have a route."""
    with run.building():
        starts, hub = {graph.number[start] for start in problem.starts}, len(graph)
        arcs = [(u, v, cost) for u, v, cost in graph.arcs() if u != v and v not in starts]
        arcs += [(graph.number[goal], hub, 0) for goal in problem.goals]
        hard = Clauses(len(arcs))
        on = hard.new(hub + 1)
        into: list[list[int]] = [[] for _ in on]
        out_of: list[list[int]] = [[] for _ in on]
        for x, (u, v, _) in enumerate(arcs, 1):
            into[v].append(x)
            out_of[u].append(x)
            hard.clauses.append([-x, on[u]])
        for v, x in enumerate(on):
            if v not in starts:
                hard.clauses.append([-x, *into[v]])
            hard.exactly(1, [*out_of[v], *hard.new(1)])
        formula = WCNF()
        formula.extend([[on[hub]], *map(list, hard.clauses)])
        for x, (_, _, cost) in enumerate(arcs, 1):
            if cost:
                formula.append([-x], weight=cost)
    run.size.update(variables=hard.variables, clauses=len(formula.hard) + len(formula.soft))
    with RC2(formula, solver=solver, minz=False) as optimiser:
        true = set(optimiser.compute())
    before = {v: u for x, (u, v, _) in enumerate(arcs, 1) if x in true}
    path = [before[hub]]
    while path[-1] not in starts:
        path.append(before[path[-1]])
    return Answer("found", [graph.nodes[v] for v in reversed(path)])
