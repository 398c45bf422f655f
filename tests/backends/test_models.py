"""CPMpy's solvers at a time limit, and with nothing to minimise."""

from random import Random

import pytest

from crossleap import Board, Graph, Run, Tour, solve
from crossleap.plugin import registry

pytestmark = pytest.mark.slow
SOLVERS = "ortools", "highs", "scip", "z3", "exact"


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_timeout_is_neither_none_nor_an_optimum(solver):
    rng = Random(1)
    cities = Graph.from_points([(rng.randrange(999), rng.randrange(999)) for _ in range(45)])
    edges = [(tail, head, round(float(cost))) for tail, head, cost in cities.edges]
    problem = Tour(Graph(list(cities.free_squares()), edges), closed=True, cheapest=True)
    least = solve(problem, "milp", prove=False).cost
    answer = registry.find(f"cpmpy:{solver}:mtz").solve(problem, Run(seconds=3))
    assert answer.status == "unknown" or answer.path
    assert (answer.bound or 0) <= least
    if answer.status == "found":
        costs = {frozenset(edge[:2]): edge[2] for edge in edges}
        moves = zip(answer.path, [*answer.path[1:], answer.path[0]], strict=True)
        assert sum(costs[frozenset(move)] for move in moves) == least


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_tour_that_costs_nothing_is_the_cheapest(solver):
    result = solve(Tour(Board(1, 1), "king", cheapest=True), f"cpmpy:{solver}", presolve=False)
    assert result.status == "found"


def test_many_dear_edges_are_not_too_much_for_floats():
    edges = [(tail, head, 10**6) for tail in range(1, 31) for head in range(1, tail)]
    assert not registry.find("cpmpy:highs").refuses(Tour(Graph(30, edges), cheapest=True))
