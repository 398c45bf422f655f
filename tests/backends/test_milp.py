"""`milp` gives the cheapest tour, and not only one that is near it."""

from itertools import combinations
from random import Random

import pytest

from crossleap import Graph, Tour, solve


@pytest.mark.parametrize("seed", range(12))
def test_tours_that_all_cost_within_a_hundredth_of_each_other(seed):
    rng = Random(seed)
    edges = [(u, v, 100_000 + rng.randrange(500)) for u, v in combinations(range(1, 31), 2)]
    problem = Tour(Graph(30, edges), closed=True, cheapest=True)
    assert solve(problem, "milp", prove=False).cost == solve(problem, "held-karp", prove=False).cost
