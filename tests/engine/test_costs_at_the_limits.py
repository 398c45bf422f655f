"""Every question against a brute force in fractions, with tiny costs beside the largest."""

from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, permutations
from math import inf
from random import Random

import numpy as np
import pytest
from second_opinion import as_saved, verdict

from crossleap import (
    BestPath,
    Board,
    Distances,
    Graph,
    InputError,
    KShortest,
    ShortestPath,
    SimplePath,
    Tour,
    cross_check,
    distances,
    shortest_paths,
    solve,
    verify,
)
from crossleap.limits import MAX_COST, MAX_TICKS

TOLERANCE = Fraction(1, 10**9)
NODES = 5
FORBIDDEN = "from,to,cost\na,b,0.4\nb,c,0.4\nc,d,0.4\na,d,0.6\na,c,1e15\n"

STYLES = [
    lambda rng: rng.randint(0, 9) / 10,
    lambda rng: rng.random(),
    lambda rng: rng.random() * 10.0 ** rng.randint(-20, 15),
    lambda rng: MAX_COST - rng.randint(0, 8) / 4,
    lambda rng: Decimal(f"1.{rng.randint(0, 3):024}"),
    lambda rng: rng.randint(0, MAX_COST),
    lambda rng: rng.randint(1, 9) * 1e-320,
]
"""The last is too small to be rounded, and no search for a tour adds in Python's integers."""


def exact(cost):
    return Fraction(str(cost))


def drawn(seed, known=STYLES):
    """Return a graph, and each arc's cost as a fraction. Some have costs whose sum is near its
    limit, in repeats of one edge."""
    rng = Random(seed)
    styles = [known[seed % len(known)], rng.choice(known), lambda _: MAX_COST]
    pairs = [*pairwise(range(NODES)), (NODES - 1, 0), (0, 2)]
    pairs += [pair for pair in permutations(range(NODES), 2) if rng.random() < 0.6]
    edges = [(*pair, rng.choices(styles, (6, 1, 1))[0](rng)) for pair in dict.fromkeys(pairs)]
    costs = {(u, v): exact(cost) for u, v, cost in edges}
    if seed % 5 == 0:
        edges += [(1, 1, MAX_COST)] * (MAX_TICKS // MAX_COST - len(edges))
    return Graph(range(NODES), edges, directed=True), costs


def simple_paths(costs, start, goal):
    others = set(range(NODES)) - {start, goal}
    routes = ([start, *via, goal] for n in range(NODES) for via in permutations(others, n))
    return [route for route in routes if costs.keys() >= set(pairwise(route))]


def along(costs, route):
    return [costs[move] for move in pairwise(route)]


def least_cost(costs, start, goal):
    routes = simple_paths(costs, start, goal)
    return 0 if start == goal else min(sum(along(costs, route)) for route in routes)


def assert_near(said, best, tolerance):
    assert abs(said - best) <= (best * TOLERANCE if tolerance else 0)


def assert_entry(entry, best):
    assert abs(Fraction(entry) - best) <= best * TOLERANCE + Fraction(5e-324)


def answered(problem, backends):
    """Return the decided results. Both checkers must take each proof."""
    comparison = cross_check(problem, backends, prove=True)
    assert comparison.agree, comparison
    decided = [result for result in comparison.results if result.decided]
    for result in (result for result in decided if result.evidence == "proof"):
        assert verify(problem, as_saved(result)).evidence == "proof"
        assert verdict(problem, result).word == "proved", verdict(problem, result)
    return decided


@pytest.mark.parametrize("seed", range(42))
def test_paths_counts_lists_and_tables(seed):
    graph, costs = drawn(seed)
    ends, routes = {"start": 0, "goals": [3]}, simple_paths(costs, 0, 3)
    sums = sorted(sum(along(costs, route)) for route in routes)
    problem = ShortestPath(graph, **ends)
    for result in answered(problem, "bfs,bfs:plain"):
        assert result.evidence == "proof" and exact(result.cost) == sum(along(costs, result.path))
        assert_near(exact(result.cost), sums[0], result.tolerance)
    if all(costs.values()):
        assert answered(problem.but(count=True), "bfs")[0].count == sums.count(sums[0])
        best = [route for route in routes if sum(along(costs, route)) == sums[0]]
        assert sorted(shortest_paths(problem)) == sorted(best)
    assert list(map(exact, answered(KShortest(graph, **ends, k=3), "bfs")[0].costs)) == sums[:3]
    (walks,) = answered(KShortest(graph, **ends, k=2, walks=True), "bfs")
    assert walks.evidence == "proof" and exact(walks.costs[0]) == sums[0]
    for objective, worst, best in (("minimax", max, min), ("widest", min, max)):
        (result,) = answered(BestPath(graph, **ends, objective=objective), "bfs")
        assert exact(result.cost) == best(worst(along(costs, route)) for route in routes)
    (table,) = answered(Distances(graph), "bfs")
    assert table.evidence == "proof"
    for start in range(NODES):
        row = distances(graph, start=start).tolist()
        for goal in range(NODES):
            assert_entry(table.table.tolist()[start][goal], least_cost(costs, start, goal))
            assert_entry(row[goal], least_cost(costs, start, goal))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_the_libraries_tours_and_longest_paths(seed):
    graph, costs = drawn(seed, STYLES[:-1])
    for result in answered(ShortestPath(graph, start=0, goals=[3]), "all"):
        assert_near(exact(result.cost), least_cost(costs, 0, 3), result.tolerance)
    for result in answered(Distances(graph, starts=[0]), "all"):
        assert_entry(result.table.tolist()[0][3], least_cost(costs, 0, 3))
    most = max(sum(along(costs, route)) for route in simple_paths(costs, 0, 3))
    tours = ([0, *rest, 0] for rest in permutations(range(1, NODES)))
    least = min(sum(along(costs, x)) for x in tours if costs.keys() >= set(pairwise(x)))
    for problem, best in (
        (SimplePath(graph, start=0, end=3, longest=True), most),
        (Tour(graph, closed=True, cheapest=True), least),
    ):
        for result in answered(problem, "default"):
            assert_near(exact(result.cost), best, result.tolerance)
            assert result.bound is None or not problem.beats(best, result.bound)


@pytest.mark.parametrize("seed", range(21))
def test_negative_costs_and_longest_walks(seed):
    graph, costs = drawn(seed)
    downhill = [(u, v, cost) for u, v, cost in graph.edges if u < v]
    costs = {(u, v): cost for (u, v), cost in costs.items() if u < v}
    most = max(sum(along(costs, route)) for route in simple_paths(costs, 0, 4))
    longest = BestPath(Graph(range(NODES), downhill, True), start=0, goals=[4], objective="longest")
    assert exact(answered(longest, "bfs")[0].cost) == most
    negated = Graph(range(NODES), [(*pair, -cost) for pair, cost in costs.items()], True)
    assert exact(answered(ShortestPath(negated, start=0, goals=[4]), "bfs")[0].cost) == -most


@pytest.mark.parametrize("seed", range(14))
@pytest.mark.parametrize("piece", ["wazir", "octile"])
def test_boards(seed, piece):
    rng = Random(seed)
    styles = [STYLES[seed % len(STYLES)], lambda _: MAX_COST]
    table = [[rng.choices(styles, (4, 1))[0](rng) for _ in range(4)] for _ in range(3)]
    board = Board(3, 4, costs=table, links=[((1, 2), (3, 3), styles[0](rng))])
    ends = board, piece, (1, 1), [(3, 4)]
    for problem in (
        ShortestPath(*ends),
        BestPath(*ends, objective="minimax"),
        KShortest(*ends, k=2, walks=True),
        Distances(board, piece, [(1, 1)]),
    ):
        assert answered(problem, "bfs")[0].evidence == "proof"


def test_a_sum_past_its_limit_is_refused():
    graph = Graph(2, [(1, 2, 0.5)] + [(1, 2, MAX_COST)] * (MAX_TICKS // MAX_COST + 1))
    with pytest.raises(InputError, match="add up to more"):
        ShortestPath(graph, start=1, goals=[2])


def test_a_forbidden_road_rounds_no_other_cost_away(cli):
    asked = f"--graph {cli.write('roads.csv', FORBIDDEN)} --from a"
    assert cli.json(f"path {asked} --to d")[0]["cost"] == 0.6
    assert cli(f"distances {asked}").stdout.split()[1::2] == ["0", "0.4", "0.8", "0.6"]
    cli(f"path {asked} --to d --check -", stdin="a d")
    cli(f"path {asked} --to d --check -", stdin="a b c d", code=1)
    cli(f"distances {asked} --check -", stdin="0 0.4 0.8 0.6")
    cli(f"distances {asked} --check -", stdin="0 0 0 0", code=1)
    assert '">0.4<' in cli(f"export graphml {asked}").stdout
    assert "digits" in cli.refuses(f"export cpsat {asked} --to d --out model.txt")


def test_a_matrix_full_of_forbidden_roads():
    matrix = np.full((400, 400), 1e12)
    np.fill_diagonal(matrix, 0)
    matrix[0, 1] = matrix[1, 2] = matrix[2, 3] = 0.4
    matrix[0, 3] = 0.6
    graph = Graph.from_matrix(matrix, no_edge=None)
    result = solve(ShortestPath(graph, start=0, goals=[3]))
    assert (result.path, result.cost, result.evidence) == ([0, 3], 0.6, "proof")
    assert distances(graph, start=0)[:4].tolist() == [0, 0.4, 0.8, 0.6]


def test_a_wrong_table_is_not_excused_by_a_dear_edge_beside_a_negative_one():
    graph = Graph(3, [(1, 2, -0.5), (2, 3, 2), (1, 3, MAX_COST)], directed=True)
    problem = Distances(graph, starts=[1])
    saved = as_saved(solve(problem))
    assert saved["table"] == [[0, -0.5, 1.5]]
    assert verify(problem, saved | {"table": [[0, -0.5, 2.5]]}).evidence == "rejected"
    plain = Distances(Graph(2, [(1, 2, 10**12 + 0.5)]), starts=[1])
    near = as_saved(solve(plain)) | {"table": [[0, 10**12 + 100.5]]}
    assert verify(plain, near).evidence == "rejected"


def test_a_table_keeps_its_rounding_only_while_every_entry_holds():
    edges = [(1, 2, 100 / 3), (2, 3, 1e-7 / 3), (4, 1, 1e-7 / 3)]
    graph = Graph(4, edges, directed=True)
    coarse, fine = (solve(Distances(graph, starts=[start])) for start in (4, 1))
    assert coarse.certificate["rounding"] == "none" != fine.certificate["rounding"]
    assert coarse.table.tolist() == [pytest.approx([1e-7 / 3, 100 / 3, 100 / 3, 0], rel=1e-8)]
    assert fine.table[0, 3] == inf
