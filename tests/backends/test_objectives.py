"""Negative costs, best paths, the k shortest routes and tables, beside a brute force."""

from itertools import product
from math import inf
from random import Random

import pytest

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

VOICES = ["bfs", "bfs:compiled", "networkx"]


def drawn(seed, lowest):
    rng = Random(seed)
    nodes, unit = rng.randint(1, 6), rng.choice((1, 1, 0.25))
    ends = [(rng.randrange(nodes), rng.randrange(nodes)) for _ in range(rng.randint(0, 2 * nodes))]
    edges = [(u, v, rng.randint(lowest, 6) * unit) for u, v in ends]
    graph = Graph(range(nodes), edges, directed=rng.random() < 0.85)
    arcs = edges if graph.directed else edges + [(v, u, cost) for u, v, cost in edges]
    return graph, arcs, rng.randrange(nodes), rng.randrange(nodes)


def floyd_warshall(nodes, arcs):
    far = [[0 if u == v else inf for v in range(nodes)] for u in range(nodes)]
    for u, v, cost in arcs:
        far[u][v] = min(far[u][v], cost)
    for via, u, v in product(range(nodes), repeat=3):
        far[u][v] = min(far[u][v], far[u][via] + far[via][v])
    spoilt = [via for via in range(nodes) if far[via][via] < 0]
    return [
        [
            -inf if any(max(far[u][x], far[x][v]) < inf for x in spoilt) else far[u][v]
            for v in range(nodes)
        ]
        for u in range(nodes)
    ]


def routes(arcs, start, goal, most_moves, is_simple):
    """Yield each route's nodes and the costs of its moves."""
    waiting = [((start,), ())]
    while waiting:
        nodes, costs = waiting.pop()
        if nodes[-1] == goal:
            yield nodes, costs
        for u, v, cost in arcs if len(costs) < most_moves else ():
            if u == nodes[-1] and not (is_simple and v in nodes):
                waiting.append(((*nodes, v), (*costs, cost)))


def agreed(problem, voices=VOICES):
    comparison = cross_check(problem, voices)
    assert comparison.agree and all(result.decided for result in comparison.results)
    best = comparison.best
    assert verify(problem, best.to_dict()).evidence == best.evidence
    return best


def value(result, sign=1):
    return {"none": sign * inf, "unbounded": -sign * inf}.get(result.status, result.cost)


@pytest.mark.parametrize("seed", range(40))
def test_sums_of_any_sign(seed):
    graph, arcs, start, goal = drawn(seed, -3)
    table = floyd_warshall(graph.size, arcs)
    result = agreed(ShortestPath(graph, start=start, goals=[goal]), [*VOICES, "scipy", "cpsat"])
    assert (value(result), result.evidence) == (table[start][goal], "proof")
    result = agreed(Distances(graph))
    assert (result.table.tolist(), result.evidence) == (table, "proof")
    assert agreed(Distances(graph, pairs=[(start, goal)])).table.tolist() == [table[start][goal]]
    longest = -floyd_warshall(graph.size, [(u, v, -cost) for u, v, cost in arcs])[start][goal]
    result = agreed(BestPath(graph, start=start, goals=[goal], objective="longest"))
    assert (value(result, -1), result.evidence) == (longest, "proof")


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize(
    ("objective", "worst", "best"), [("minimax", max, min), ("widest", min, max)]
)
def test_bottlenecks(seed, objective, worst, best):
    graph, arcs, start, goal = drawn(seed, -3)
    found = [worst(costs, default=0) for _, costs in routes(arcs, start, goal, 6, is_simple=True)]
    result = agreed(BestPath(graph, start=start, goals=[goal], objective=objective))
    assert (result.cost, result.evidence) == (best(found, default=None), "proof")


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("walks", [False, True])
def test_the_k_shortest(seed, walks):
    graph, arcs, start, goal = drawn(seed, 0 if not walks else 3)
    cheapest = {(u, v): cost for u, v, cost in sorted(arcs, reverse=True)}
    arcs = [(u, v, cost) for (u, v), cost in cheapest.items()]
    found = sorted(sum(costs) for _, costs in routes(arcs, start, goal, 9, not walks))
    result = agreed(KShortest(graph, start=start, goals=[goal], k=3, walks=walks))
    assert (result.costs or []) == found[:3]
    assert result.unchecked == (["shortest"] if found and not walks else [])


def test_the_order_of_paths_is_said_to_be_only_cross_checked():
    result = solve(KShortest(Board(3, 3), "king", (1, 1), [(3, 3)], k=4))
    assert result.costs == [2, 3, 3, 3] and "cross-checked" in result.reason


def test_a_link_may_be_negative_and_a_square_may_not():
    def to_the_end(toll):
        board = Board(1, 3, links=[((1, 1), (1, 3), toll)])
        return agreed(ShortestPath(board, "wazir", (1, 1), [(1, 3)]))

    assert (to_the_end(-1.5).cost, to_the_end(-2.5).status) == (-1.5, "unbounded")
    with pytest.raises(InputError, match="from 0"):
        Board(1, 2, costs=[[1, -1]])


def test_no_digit_is_lost_where_it_could_make_or_hide_a_cycle():
    def status(back):
        graph = Graph(3, [(1, 2, 1 / 3), (2, 1, back), (2, 3, 1e9)], directed=True)
        return agreed(ShortestPath(graph, start=1, goals=[3])).status

    assert (status(-1 / 3), status(-1 / 3 - 1e-16)) == ("found", "unbounded")
    huge = Graph(21, [(v, v + 1, 10**15 - 1) for v in range(1, 21)])
    assert agreed(Distances(huge)).table[0, 20] == 20 * (10**15 - 1)


def test_a_table_of_floats_holds_to_its_tolerance():
    rng = Random(1)
    edges = [(u, v, rng.random()) for u in range(6) for v in range(u)]
    due = floyd_warshall(6, edges + [(v, u, cost) for u, v, cost in edges])
    result = agreed(Distances(Graph(range(6), edges)), [*VOICES, "scipy"][:3])
    assert result.table.tolist() == [pytest.approx(row, rel=1e-9) for row in due]
    assert (result.tolerance, result.evidence) == (1e-9, "proof")


NEGATIVE = Graph(3, [(1, 2, -1), (2, 3, 1), (3, 1, 1)], directed=True)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: Tour(NEGATIVE, cheapest=True),
        lambda: SimplePath(NEGATIVE, longest=True),
        lambda: ShortestPath(NEGATIVE, start=1, goals=[3], count=True),
        lambda: KShortest(NEGATIVE, start=1, goals=[3], k=2),
        lambda: shortest_paths(ShortestPath(NEGATIVE, start=1, goals=[3])),
    ],
)
def test_questions_that_take_no_negative_cost_say_so(ask):
    with pytest.raises(InputError, match="cannot take a negative cost"):
        ask()


def test_minus_one_is_never_ambiguous_and_a_vast_table_is_refused():
    with pytest.raises(InputError, match="Distances"):
        distances(NEGATIVE, start=1)
    with pytest.raises(InputError, match="GB"):
        Distances(Board(3000, 3000), "king")
