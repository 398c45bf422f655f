"""Routes with limits, against a brute force that shares nothing with the product."""

from fractions import Fraction
from itertools import pairwise, permutations, product
from random import Random

import pytest
from crossleap.backends.bfs import label_setting
from second_opinion import is_proved

from crossleap import Graph, Run, ShortestPath, Tour, solve, verify
from crossleap.checker import stamp

AMOUNTS = 0, 0, 1, 2, 3, 7, 20, 0.1, 0.2, 0.3


def exact(number):
    return Fraction(str(number))


def drawn_graph(rng, nodes, edges, names):
    """Its edges repeat, cost nothing, and obey no triangle inequality."""
    listed = [(*rng.sample(range(1, nodes + 1), 2), rng.choice(AMOUNTS)) for _ in range(edges)]
    resources = {name: [rng.choice(AMOUNTS) for _ in listed] for name in names}
    directed = rng.random() < 0.5
    arcs = {}
    for place, (tail, head, cost) in enumerate(listed):
        uses = {name: exact(amounts[place]) for name, amounts in resources.items()}
        for ends in {(tail, head), (tail, head) if directed else (head, tail)}:
            arcs.setdefault(ends, []).append({"cost": exact(cost), "moves": 1, **uses})
    return Graph(nodes, listed, directed=directed, resources=resources), arcs


def ways_along(order, arcs):
    return product(*(arcs.get(move, []) for move in pairwise(order)))


def drawn_path(seed):
    rng = Random(seed)
    nodes, names = rng.randint(2, 6), ["fuel", "toll"][: rng.randint(0, 2)]
    graph, arcs = drawn_graph(rng, nodes, rng.randint(2, 14), names)
    limits = {name: rng.choice((0.3, 1, 3, 9)) for name in names}
    moves = rng.choice((1, 2, 3)) if not names or rng.random() < 0.4 else None
    most = {name: exact(limit) for name, limit in limits.items()} | {"moves": moves or nodes}
    costs = [
        sum(arc["cost"] for arc in way)
        for between in range(nodes - 1)
        for middle in permutations(range(2, nodes), between)
        for way in ways_along([1, *middle, nodes], arcs)
        if all(sum(arc[name] for arc in way) <= limit for name, limit in most.items())
    ]
    problem = ShortestPath(graph, start=1, goals=[nodes], max_moves=moves, limits=limits)
    return problem, min(costs, default=None)


def is_in_time(order, way, windows):
    now = exact(windows.get(order[0], (0,))[0])
    for node, arc in zip(order[1:], way, strict=True):
        opens, closes = map(exact, windows.get(node, (0, 10**6)))
        now = max(now + arc.get("time", arc["cost"]), opens)
        if now > closes:
            return False
    return True


def drawn_tour(seed):
    rng = Random(seed)
    nodes, closed = rng.randint(3, 5), rng.random() < 0.5
    graph, arcs = drawn_graph(rng, nodes, rng.randint(8, 18), ["time"][: rng.randint(0, 1)])
    opening = {node: rng.choice((0, 0, 1, 5)) for node in rng.sample(range(1, nodes + 1), 2)}
    windows = {node: (time, time + rng.choice((0.5, 3, 10, 30))) for node, time in opening.items()}
    before = [tuple(rng.sample(range(2, nodes + 1), 2))][: rng.randint(0, 1)]
    windows = {} if before and rng.random() < 0.4 else windows
    orders = ([1, *rest, *([1] if closed else [])] for rest in permutations(range(2, nodes + 1)))
    costs = [
        sum(arc["cost"] for arc in way)
        for order in orders
        if all(order.index(first) < order.index(second) for first, second in before)
        for way in ways_along(order, arcs)
        if is_in_time(order, way, windows)
    ]
    problem = Tour(graph, start=1, closed=closed, cheapest=True, windows=windows, before=before)
    return problem, min(costs, default=None)


def agrees(result, least):
    if least is None:
        return result.status == "none"
    return result.status == "found" and exact(result.length) == least


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize(
    ("drawn", "backend"),
    [
        *((drawn_path, name) for name in ("bfs", "networkx", "cpsat")),
        *((drawn_tour, name) for name in ("cpsat", "didp", "held-karp")),
        pytest.param(drawn_path, "cpmpy:highs", marks=pytest.mark.slow),
        pytest.param(drawn_tour, "cpmpy:z3", marks=pytest.mark.slow),
    ],
)
def test_a_backend_agrees_with_brute_force(drawn, backend, presolve):
    statuses = []
    for seed in range(80):
        problem, least = drawn(seed)
        result = solve(problem, backend, presolve=presolve, prove=False)
        statuses.append(result.status)
        assert result.status == "unsupported" or agrees(result, least), (seed, result)
    assert statuses.count("found") > 10
    assert statuses.count("none") > 3


@pytest.mark.parametrize(("drawn", "backend"), [(drawn_path, "bfs"), (drawn_tour, "held-karp")])
def test_the_checker_and_the_verifier_accept_each_proof(drawn, backend):
    for seed in range(150):
        problem, least = drawn(seed)
        result = solve(problem, backend, prove=True)
        assert agrees(result, least), seed
        assert result.evidence == "proof", seed
        assert is_proved(problem, result), seed


@pytest.mark.parametrize("backend", ["cpsat", "didp", "held-karp", "cpmpy:ortools"])
@pytest.mark.parametrize(
    "problem",
    [
        Tour(Graph(4, [(4, 3), (2, 1)]), start=1, end=2, before=[(2, 3), (2, 1)]),
        Tour(Graph(4, [(4, 1), (2, 1), (3, 2)]), start=3, end=1, before=[(4, 2), (1, 2), (1, 4)]),
    ],
)
def test_an_order_that_contradicts_the_ends(backend, problem):
    assert solve(problem, backend, presolve=False, prove=False).status == "none"


def test_a_priced_search_agrees_with_a_plain_one(monkeypatch):
    rng, costs = Random(1), {}
    edges = [(u, u + step, rng.randint(1, 99)) for u in range(1, 60) for step in (1, 1, 2, 3)]
    graph = Graph(62, edges, directed=True, resources={"fuel": [rng.randint(1, 99) for _ in edges]})
    for few in (10**9, 1):
        monkeypatch.setattr(label_setting, "FEW_LABELS", few)
        for fuel in range(400, 1300, 40):
            problem = ShortestPath(graph, start=1, goals=[60], limits={"fuel": fuel})
            answer = label_setting.solve(problem, Run(), certifies=True)
            said = {"backend": "bfs", "status": answer.status, "path": answer.path, "version": 1}
            result = verify(problem, said | {"certificate": stamp(problem, answer.certificate)})
            assert result.evidence == "proof"
            assert costs.setdefault(fuel, result.cost) == result.cost
    assert len(set(costs.values())) > 5
