"""The local search and the 1-trees, on more cities than the conformance tests have."""

from itertools import combinations, permutations
from random import Random

import numpy as np
import pytest
from crossleap.backends.local_search import candidates

from crossleap import Graph, Tour, solve
from crossleap.space.cycle import Cycle
from crossleap.space.one_trees import OneTrees


def cities(count, seed, one_way=False):
    rng = np.random.default_rng(seed)
    places = rng.random((count, 2)) * 1000
    costs = 1 + np.linalg.norm(places[:, None] - places, axis=2).astype(int)
    costs += rng.integers(0, 200, costs.shape) if one_way else 0
    np.fill_diagonal(costs, 0)
    return Graph.from_matrix(costs)


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(("count", "one_way"), [(80, False), (40, True)])
def test_the_local_search_finds_the_optimum(count, one_way, closed):
    graph = cities(count, 1, one_way)
    first, second = graph.nodes[:2]
    tour = Tour(graph, closed=closed, cheapest=True, fixed_edges=[(first, second)])
    found, exact = (solve(tour, name, prove=False) for name in ("local-search", "milp"))
    assert (found.status, exact.status, found.cost) == ("unknown", "found", exact.cost)


def test_alpha_is_what_an_edge_adds_to_the_cheapest_one_tree(monkeypatch):
    trees = OneTrees(Cycle(Tour(cities(9, 2), closed=True, cheapest=True)), is_compiled=False)

    def cheapest(*used):
        return trees.ascend(trees.states(used), np.zeros(9, np.int64), 10**9, 0)

    bound, tree = cheapest()
    monkeypatch.setattr(candidates, "_least", lambda ranks, costs: ranks)
    alphas = candidates.by_alpha(trees.cycle.costs, tree)
    for edge in combinations(range(9), 2):
        assert alphas[edge] == alphas[edge[::-1]] == cheapest(edge)[0] - bound


def test_costs_that_nearly_tie_need_few_branches():
    rng = Random(1)
    edges = [(u, v, 10**11 + rng.randrange(10)) for u, v in permutations(range(1, 13), 2)]
    tour = Tour(Graph(12, edges, directed=True), closed=True, cheapest=True)
    result = solve(tour, "held-karp:trees", prove=False)
    assert result.cost == solve(tour, "held-karp:table", prove=False).cost
    assert result.measures["stats"]["branches"] < 2000
