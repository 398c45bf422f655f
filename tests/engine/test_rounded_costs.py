"""Costs with more digits than 64 bits hold, against exact fractions."""

import json
import math
from fractions import Fraction
from itertools import combinations, pairwise, permutations
from random import Random

import networkx as nx
import numpy as np
import pytest
from scripted_backends import scripted

from crossleap import (
    Answer,
    Board,
    Graph,
    ShortestPath,
    SimplePath,
    Tour,
    cross_check,
    distances,
    shortest_paths,
    solve,
    verify,
)
from crossleap.checker import stamp
from crossleap.formats.stored.cases import Case, case_from_dict
from crossleap.model.rounding import Rounding
from crossleap.testing import stress_graphs

TOLERANCE = Fraction(1, 10**9)
TINY = [("s", "a", 4e-7), ("a", "b", 4e-7), ("b", "t", 4e-7), ("s", "t", 9e-7), ("s", "z", 1e9)]
TINY_BESIDE_HUGE = ShortestPath(Graph("sabtz", TINY), start="s", goals=["t"])


def exact(cost):
    return Fraction(str(cost))


def draw_cost(rng):
    return rng.random() * 10.0 ** rng.randint(-10, 10)


def drawn(seed, nodes, density):
    rng = Random(seed)
    pairs = [pair for pair in combinations(range(nodes), 2) if rng.random() < density]
    edges = [(u, v, draw_cost(rng)) for u, v in dict.fromkeys([*pairwise(range(nodes)), *pairs])]
    fractions = nx.Graph((u, v, {"weight": exact(cost)}) for u, v, cost in edges)
    return Graph(range(nodes), edges), fractions


def assert_best(result, best, cost_of_route):
    assert result.status == "found", result
    assert exact(result.cost) == cost_of_route
    assert abs(cost_of_route - best) <= best * TOLERANCE
    assert result.tolerance == 1e-9 or cost_of_route == best


def saved(result):
    return json.loads(json.dumps(result.to_dict()))


@pytest.mark.parametrize("seed", range(40))
def test_paths_and_tables_over_twenty_orders_of_magnitude(seed):
    graph, fractions = drawn(seed, 12, 0.4)
    least = nx.single_source_dijkstra_path_length(fractions, 0)
    problem = ShortestPath(graph, start=0, goals=[11])
    comparison = cross_check(problem, "bfs,networkx,scipy")
    assert comparison.agree and comparison.voices >= 2
    for result in (result for result in comparison.results if result.decided):
        assert_best(result, least[11], nx.path_weight(fractions, result.path, "weight"))
        assert verify(problem, saved(result)).evidence == "proof"
    for node, cost in enumerate(distances(graph, start=0)):
        assert abs(exact(cost) - least[node]) <= least[node] * TOLERANCE


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_tours_and_longest_paths_over_twenty_orders_of_magnitude(seed):
    graph, fractions = drawn(seed, 7, 1)

    def cost_of(route):
        return nx.path_weight(fractions, route, "weight")

    least = min(cost_of([0, *rest, 0]) for rest in permutations(range(1, 7)))
    problem = Tour(graph, closed=True, cheapest=True)
    comparison = cross_check(problem, "held-karp,cpsat,milp")
    assert comparison.agree and comparison.voices == 3
    for result in comparison.results:
        assert_best(result, least, cost_of([*result.path, result.path[0]]))
        assert verify(problem, saved(result)).evidence == "proof"
    graph, fractions = drawn(seed, 7, 0.2)
    most = max(map(cost_of, nx.all_simple_paths(fractions, 0, 3)))
    result = solve(SimplePath(graph, start=0, end=3, longest=True), "backtrack")
    assert_best(result, most, cost_of(result.path))


@pytest.mark.parametrize("seed", range(10))
def test_boards_over_twenty_orders_of_magnitude(seed):
    rng = Random(seed)
    costs = [[draw_cost(rng) for _ in range(5)] for _ in range(4)]
    toll = draw_cost(rng)
    board = Board(4, 5, costs=costs, links=[((1, 2), (3, 4), toll)])
    moves = nx.grid_2d_graph(range(1, 5), range(1, 6)).to_directed()
    for a, (row, col) in moves.edges:
        moves[a][row, col]["weight"] = exact(costs[row - 1][col - 1])
    moves.add_edge((1, 2), (3, 4), weight=exact(toll))
    problem = ShortestPath(board, "wazir", (1, 1), [(4, 5)])
    least = nx.dijkstra_path_length(moves, (1, 1), (4, 5))
    for asked in (problem, problem.but(count=True)):
        result = solve(asked)
        assert_best(result, least, nx.path_weight(moves, result.path, "weight"))
        assert verify(asked, saved(result)).evidence == "proof"
    diagonal = cross_check(problem.but(piece="octile"), "bfs,networkx")
    assert diagonal.agree and diagonal.best.evidence == "proof" and diagonal.best.cost <= least
    assert case_from_dict(json.loads(json.dumps(Case(problem).to_dict()))).problem == problem


def test_one_large_edge_does_not_round_the_small_ones_away():
    comparison = cross_check(TINY_BESIDE_HUGE)
    assert comparison.agree and comparison.voices >= 4
    assert {(tuple(r.path), str(r.cost)) for r in comparison.results} == {(("s", "t"), "0.0000009")}


def test_only_exact_ties_are_counted_and_listed():
    edges = [(1, 2, 1e-9), (2, 4, 2e-9), (1, 3, 2e-9), (3, 4, 1e-9), (1, 4, 3.0000001e-9)]
    problem = ShortestPath(Graph(5, [*edges, (4, 5, 1e12)]), start=1, goals=[5], count=True)
    result = solve(problem)
    assert (result.count, result.evidence, result.tolerance) == (2, "proof", None)
    assert sorted(shortest_paths(problem)) == [[1, 2, 4, 5], [1, 3, 4, 5]]


def test_a_coarse_certificate_proves_no_route_that_is_beyond_the_tolerance():
    coarse = TINY_BESIDE_HUGE.but(board=TINY_BESIDE_HUGE.board.rounded(Rounding(6)))
    certificate = stamp(coarse, {"kind": "distances", "labels": (0, 0, 0, 0, 10**15)})
    claim = {"status": "found", "path": list("sabt"), "evidence": "proof"}
    assert verify(TINY_BESIDE_HUGE, claim | {"certificate": certificate}).evidence == "rejected"
    pathless = {"status": "found", "cost": 0, "evidence": "proof", "certificate": certificate}
    assert verify(TINY_BESIDE_HUGE, pathless).evidence == "rejected"


def test_costs_rounded_to_the_nearest_unit_prove_nothing_that_the_rounding_made():
    """As stored certificates that name no rounding have them: here 0.6 counts as 1."""
    edges = [(1, 2, 6e-7), (2, 3, 6e-7), (1, 3, 2e-6), (1, 4, 1e9)]
    problem = ShortestPath(Graph(4, edges), start=1, goals=[3])
    certificate = stamp(problem, {"kind": "distances", "labels": (0, 1, 2, 10**15)})
    claim = {"status": "found", "path": [1, 3], "evidence": "witness", "certificate": certificate}
    assert verify(problem, claim).evidence == "witness"


@pytest.mark.parametrize("rounding", [[30, 1e15], [-1, 1], [3, 0], [3], "up", [2.0, 1]])
def test_a_certificates_rounding_must_be_one(rounding):
    result = saved(solve(TINY_BESIDE_HUGE))
    result["certificate"]["rounding"] = rounding
    assert "its rounding is not" in verify(TINY_BESIDE_HUGE, result).reason


@pytest.mark.slow
@pytest.mark.parametrize(("cities", "backend"), [(50, "milp"), (50, "cpsat"), (200, None)])
def test_cities_with_float_distances_get_a_tour_and_a_bound(cities, backend):
    places = np.random.default_rng(cities).random((cities, 2)) * 100
    problem = Tour(Graph.from_points(places), closed=True, cheapest=True)
    result = solve(problem, backend, time_limit=20)
    legs = pairwise([*result.path, result.path[0]])
    assert result.cost == pytest.approx(sum(math.dist(places[a], places[b]) for a, b in legs))
    assert result.evidence == "proof" or 0.95 * result.cost < result.bound <= result.cost


@pytest.mark.parametrize("weight", [math.sqrt(2), 0.123456789012345])
def test_a_sum_of_floats_is_not_accused_over_its_last_digit(weight):
    g = nx.path_graph(30)
    nx.set_edge_attributes(g, weight, "weight")
    stress_graphs(nx.dijkstra_path_length, "path", weighted=True, graphs=[g], cases=60)
    with pytest.raises(AssertionError, match="wrong-length"):
        stress_graphs(
            lambda *given: nx.dijkstra_path_length(*given) * (1 + 1e-8),
            "path",
            weighted=True,
            graphs=[g],
        )


def test_verify_draws_no_conclusion_from_an_unproved_bound(cli):
    edges = [[u, v, u * v] for u, v in combinations(range(1, 6), 2)]
    case = {"kind": "tour", "graph": {"nodes": 5, "edges": edges}, "closed": True, "cheapest": True}
    result = {"status": "unknown", "path": [1, 2, 3, 4, 5], "evidence": "witness", "bound": 45}
    said = cli("verify", cli.write("c.json", case), cli.write("r.json", result)).stdout
    assert "unproved bound 45" in said and "%" not in said


def test_a_bound_on_rounded_costs_is_no_bound_on_a_longest_route():
    graph = Graph(3, [(1, 2, 1 / 3), (2, 3, 1 / 3), (1, 3, 1 / 7)])
    hasty = scripted("hasty", Answer("unknown", [1, 3], bound=0.666666666666666))
    (result,) = cross_check(SimplePath(graph, start=1, end=3, longest=True), [hasty]).results
    assert (result.status, result.path, result.bound) == ("unknown", [1, 3], None)
