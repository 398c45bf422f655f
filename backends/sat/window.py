"""Shortest and cheapest paths by one formula of a few steps, solved again and again.

Variables: `on[t][v]`, "the piece can be on v having spent t", for a window of values of t.
Constraints: `on[t][v]` holds exactly if `on[t - c][u]` does for some move from u to v that costs c.
The first layers, as many as the dearest move costs, are assumed. Each solve's last layers are the
next one's first, until a goal is on. So the formula does not grow with the path, and it is the
solver that makes every move.

Moves of cost 0 could hold each other up in a circle. Then the solver is told to try false first,
which gives the least model.
"""

from collections.abc import Iterator
from math import gcd

from crossleap.model import Node
from crossleap.plugin.backend import Run
from crossleap.space.base import MoveGraph

from .clauses import Session
from .steps import Steps

LEAST_STEPS, MOST_CLAUSES = 3, 3_000_000
TAKES_PHASES = ("minisat22", "glucose3", "glucose4", "glucose42")
Arrivals = list[list[tuple[int, int]]]
"""For each node, where a move to it comes from and what it costs."""


def shortest(steps: Steps, solver: str, run: Run) -> list[Node] | None:
    """For a problem that is known to have a path. None if its costs are too large for this."""
    graph, n = steps.graph, len(steps.graph)
    with run.building():
        arrivals, costs = _arrivals(graph)
    past = max({1, *costs})
    ahead = max(LEAST_STEPS, past)
    too_large = past > 1 and ahead * (n + sum(map(len, arrivals))) > MOST_CLAUSES
    if too_large or (0 in costs and solver not in TAKES_PHASES):
        return None
    with Session(solver, run) as session:
        with run.building():
            # The last variable says that this is the first solve, in which the starts are on.
            session.variables = first = (past + ahead) * n + 1
            session.add(_clauses(arrivals, steps, past, first))
            if 0 in costs:
                session.solver.set_phases([-x for x in range(1, first)])
        layers, assumed = list[bytes](), [*range(-past * n, 0), first]
        while True:
            model = session.literals(assumed)
            assert model and len(layers) <= past * n, "a shortest path repeats no node"
            truth = bytes([x > 0 for x in model[past * n : first - 1]])
            for begin in range(0, len(truth), n):
                layers.append(truth[begin : begin + n])
                if goals := [goal for goal in steps.goals if layers[-1][goal]]:
                    return [graph.nodes[v] for v in _read_back(layers, arrivals, goals[0], steps)]
            assumed = [x if on else -x for x, on in enumerate(truth[-past * n :], 1)] + [-first]


def _arrivals(graph: MoveGraph) -> tuple[Arrivals, set[int]]:
    """Return the moves into each node and the costs that occur, in the largest common unit."""
    costs = {cost for _, _, cost in graph.arcs()}
    unit = gcd(*costs) or 1
    arrivals: Arrivals = [[] for _ in range(len(graph))]
    for u, v, cost in graph.arcs():
        arrivals[v].append((u, cost // unit))
    return arrivals, {cost // unit for cost in costs}


def _clauses(arrivals: Arrivals, steps: Steps, past: int, first: int) -> Iterator[list[int]]:
    """Yield, for each layer after those assumed, that a node is on exactly if it has a cause."""
    n = len(arrivals)
    opening = past * n + 1
    for now in range(opening, first, n):
        for v, moves in enumerate(arrivals):
            causes = [now - cost * n + u for u, cost in moves]
            if now == opening and v in steps.starts:
                causes.append(first)
            yield [-now - v, *causes]
            yield from ([now + v, -cause] for cause in causes)


def _read_back(layers: list[bytes], arrivals: Arrivals, goal: int, steps: Steps) -> list[int]:
    """Along variables that are true. Only moves of cost 0 can lead into a dead end."""
    trail = [(len(layers) - 1, goal)]
    seen = set(trail)
    while trail[-1][0] or trail[-1][1] not in steps.starts:
        t, v = trail[-1]
        causes = ((t - c, u) for u, c in arrivals[v] if c <= t and layers[t - c][u])
        if cause := next((cause for cause in causes if cause not in seen), None):
            seen.add(cause)
            trail.append(cause)
        else:
            trail.pop()
    return [v for _, v in reversed(trail)]
