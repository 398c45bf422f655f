"""`stress_graphs` passes right functions, and catches and shrinks textbook faults."""

from heapq import heappop, heappush
from itertools import permutations

import networkx as nx
import pytest

from crossleap.testing import stress_graphs


def dijkstra_with(fault):
    def search(g, start, goal):
        far, queue, done = {start: 0}, [(0, start)], set()
        if fault == "forgets that the start may be the goal" and start == goal:
            return None
        while queue:
            _, node = queue.pop() if fault == "uses a stack" else heappop(queue)
            if node == goal:
                return far[goal]
            if node in done:
                continue
            done.add(node)
            both_ways = g.to_undirected() if fault == "ignores directions" else g
            for other, edge in both_ways[node].items():
                step = 1 if fault == "counts moves" else edge["weight"]
                total = far[node] + step
                if fault == "overflows":
                    total %= 2**32
                if fault == "takes a free edge for none" and not step:
                    continue
                if fault == "keeps the first distance" and other in far:
                    continue
                if total < far.get(other, 10**9 if fault == "has a small infinity" else total + 1):
                    far[other] = total
                    if fault == "stops when the goal is queued" and other == goal:
                        return total
                    heappush(queue, (step if fault == "orders by the last edge" else total, other))
        return far[goal] if fault == "assumes a path" else None

    return search


@pytest.mark.slow
@pytest.mark.parametrize("function", [nx.dijkstra_path, nx.astar_path, dijkstra_with(None)])
@pytest.mark.parametrize("directed", [False, True])
def test_a_right_search_passes(function, directed):
    assert stress_graphs(function, "path", weighted=True, directed=directed).cases == 300


@pytest.mark.parametrize(
    "fault",
    [
        "stops when the goal is queued",
        "keeps the first distance",
        "uses a stack",
        "orders by the last edge",
        "counts moves",
        "ignores directions",
        "overflows",
        "has a small infinity",
        "takes a free edge for none",
        "forgets that the start may be the goal",
        "assumes a path",
    ],
)
@pytest.mark.slow
def test_a_fault_is_caught_and_shrunk_to_python_that_runs(fault):
    with pytest.raises(AssertionError) as failure:
        stress_graphs(dijkstra_with(fault), "path", weighted=True, directed=True)
    calls = []
    exec(str(failure.value).partition("\n\n")[2], {"search": lambda *given: calls.append(given)})
    ((g, _, _),) = calls
    assert len(g) <= 5


def cheapest_cycle(g, most=None):
    first, *others = g
    rounds = ([first, *order, first] for order in permutations(others))
    legal = [route for route in rounds if nx.is_path(g, route)][:most]
    return min(legal, key=lambda route: nx.path_weight(g, route, "weight"), default=None)


def test_tours_and_counts():
    small = [nx.petersen_graph().subgraph(range(7)), nx.wheel_graph(6)]
    stress_graphs(cheapest_cycle, "tour", closed=True, graphs=small)
    with pytest.raises(AssertionError, match="wrong-length"):
        stress_graphs(
            lambda g: cheapest_cycle(g, 1), "tour", closed=True, weighted=True, cheapest=True
        )
    with pytest.raises(AssertionError, match="false-no-path"):
        stress_graphs(lambda g: len(g) < 7 and cheapest_cycle(g), "tour", closed=True)
    stress_graphs(
        lambda *given: len(list(nx.all_simple_paths(*given))), "simple-path", count=True, cases=40
    )
    with pytest.raises(AssertionError, match="wrong-count"):
        stress_graphs(lambda *given: 1, "simple-path", count=True)


def one_way(*edges):
    g = nx.DiGraph()
    g.add_weighted_edges_from(edges)
    return {"graphs": [g], "weighted": True, "directed": True, "cases": 20, "isolated": False}


def test_an_error_that_names_a_cycle_is_no_excuse_where_there_is_none():
    def refusing(g, start, goal):
        raise ValueError("negative cycle")

    with pytest.raises(AssertionError, match="crash"):
        stress_graphs(refusing, "path", **one_way((0, 1, -1), (1, 2, 3)))


def test_each_route_in_a_table_must_join_its_own_ends():
    def backward(g, start):
        return {goal: path[::-1] for goal, path in nx.single_source_dijkstra_path(g, start).items()}

    with pytest.raises(AssertionError, match="is no route from"):
        stress_graphs(backward, "distances", **one_way((0, 1, 2), (1, 0, 2)))


def test_minus_one_is_a_distance_where_costs_are_negative():
    def minus_one_for_none(g, start, goal):
        return nx.bellman_ford_path_length(g, start, goal) if nx.has_path(g, start, goal) else -1

    stress_graphs(nx.bellman_ford_path_length, "path", **one_way((0, 1, -1)))
    with pytest.raises(AssertionError, match="false-path"):
        stress_graphs(minus_one_for_none, "path", **one_way((0, 1, -2)))
