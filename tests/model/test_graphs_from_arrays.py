"""Graphs as people hold them in Python: arrays, matrices and networkx, with decimal costs."""

from math import inf, nan

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from crossleap import Board, Graph, InputError, ShortestPath, Tour, cross_check, solve, verify


def cost(graph, start, goal, **options):
    return solve(ShortestPath(graph, start=start, goals=[goal]), **options).cost


def test_matrices_dense_and_sparse():
    dense = np.array([[0, 5, inf], [0, 0, 2], [9, 0, 0]])
    assert cost(Graph.from_matrix(dense), 2, 1) == 0
    graph = Graph.from_matrix(dense, no_edge=0)
    assert (graph.directed, cost(graph, 0, 2), cost(graph, 2, 1)) == (True, 7, 14)
    assert not Graph.from_matrix([[0, 1], [1, 0]]).directed
    assert cost(Graph.from_matrix(coo_array(([0, 3], ([0, 1], [1, 2])), shape=(3, 3))), 0, 2) == 3
    assert dict(graph.to_networkx()[0]) == {1: {"weight": 5}}


def test_decimals_add_exactly_in_every_backend_and_survive_a_file():
    graph = Graph.from_arrays([0, 1, 0], [1, 2, 2], [0.1, 0.2, 0.3])
    problem = ShortestPath(graph, start=0, goals=[2])
    assert solve(problem.but(count=True)).count == 2
    results = cross_check(problem).results
    assert [(r.cost, r.evidence) for r in results] == [(0.3, "proof")] * 5
    saved = results[0].to_dict()
    assert verify(problem, saved).evidence == "proof"
    assert verify(problem, saved | {"cost": 0.31, "cost_exact": None}).evidence == "rejected"
    board = Board(1, 3, costs=[[1, 0.1, 0.2]])
    assert solve(ShortestPath(board, "wazir", (1, 1), [(1, 3)])).cost == 0.3
    assert type(cost(Graph.from_arrays([0], [1], [4.0]), 0, 1)) is int


@pytest.mark.parametrize("bad", [nan, -float("inf"), -1e300])
def test_a_bad_cost_names_its_edge(bad):
    with pytest.raises(InputError, match="from 1 to 2"):
        Graph.from_arrays([0, 1], [1, 2], [1, bad])


def test_networkx_weights_are_never_ignored():
    g = nx.Graph([("a", "b", {"km": 2}), ("b", "c", {"km": 2}), ("a", "c", {"km": 9})])
    assert cost(Graph.from_networkx(g, lambda u, v, data: data["km"] ** 2), "a", "c") == 8
    with pytest.raises(InputError, match="km"):
        Graph.from_networkx(g, "kms")
    with pytest.raises(InputError, match="from_networkx"):
        ShortestPath(g, start="a", goals=["c"])


@pytest.mark.slow
@pytest.mark.parametrize("directed", [False, True])
def test_many_queries_on_a_large_grid_are_all_proved(directed):
    """They are enough for landmarks to be made."""
    side, rng = 260, np.random.default_rng(1)
    at = np.arange(side**2).reshape(side, side)
    tails = np.r_[at[:, :-1].ravel(), at[:-1].ravel()]
    heads = np.r_[at[:, 1:].ravel(), at[1:].ravel()]
    if directed:
        tails, heads = np.r_[tails, heads], np.r_[heads, tails]
    costs = rng.integers(1, 100, len(tails))
    graph = Graph.from_arrays(tails, heads, costs, directed=directed)
    table = dijkstra(coo_array((costs, (tails, heads)), shape=(side**2,) * 2), directed, [0, 777])
    for number, goal in enumerate(rng.integers(0, side**2, 90).tolist()):
        problem = ShortestPath(graph, start=(0, 777)[number % 2], goals=[goal])
        result = solve(problem)
        assert (result.cost, result.evidence) == (table[number % 2, goal], "proof")
    assert graph.kept(("compiled search", True), None)._aimed.queries > 0
    assert verify(problem, result.to_dict()).evidence == "proof"


@pytest.mark.slow
def test_what_was_once_out_of_reach():
    far = solve(ShortestPath("endless", "100,101", (0, 0), [(1, 0)]), time_limit=20)
    assert far.moves == solve(far.problem, "cpsat").moves == 201
    assert solve(Tour(Graph(25_000_000, [(1, 2)])), time_limit=20).status == "none"
    dear = Board(2, 2, costs=[[10**9] * 2] * 2)
    assert solve(ShortestPath(dear, "octile", (1, 1), [(2, 2)])).to_dict()["cost_exact"] == [
        0,
        10**9,
    ]


@pytest.mark.slow
def test_cp_sat_is_exact_above_53_bits_and_with_several_workers():
    row, col = 11111111111111063, 8494930861811281
    goals = [(row + 2, col + 1), (row + 1, col), (row, col + 1), (row + 2, col)]
    assert solve(ShortestPath("endless", "king", (0, 0), goals), "cpsat", prove=False).moves == row
    problem = ShortestPath(Board(20, 20), "knight", (1, 1), [(10, 11)])
    assert {solve(problem, "cpsat:workers=8", seed=seed).moves for seed in range(6)} == {7}


def test_links_both_ways_count_as_a_directed_graph_only_if_asked():
    board = Board(1, 2, links=[((1, 1), (1, 2)), ((1, 2), (1, 1))])
    assert solve(Tour(Graph(2, [(1, 2), (2, 1)], directed=True), count=True)).count == 2
    assert [solve(Tour(board, "0,0", count=True, directed=d)).count for d in (False, True)] == [
        1,
        2,
    ]
