"""A right and a wrong function for each argument of `stress_graphs` and `stress_grids`."""

import gc
import math
import os
import signal
import sys
import time
from itertools import islice, pairwise, permutations

import networkx as nx
import numpy as np
import pytest

from crossleap import InputError
from crossleap.harness.functions.graph_tester import MANY_EDGES
from crossleap.testing import stress_graphs, stress_grids

length, path = nx.dijkstra_path_length, nx.dijkstra_path
WEIGHTED, SIGNED = {"weighted": True}, {"costs": (-4, 9), "directed": True}
SALESMAN = {"closed": True, "cheapest": True, "weighted": True}


def weights(g):
    return [cost for *_, cost in g.edges(data="weight")]


def only_if(is_kept, function=length):
    def checked(g, *ends):
        assert is_kept(g, *ends)
        return function(g, *ends)

    return checked


def bottleneck(g, start, goal):
    for most in sorted(weights(g)):
        low = nx.subgraph_view(g, filter_edge=lambda u, v, most=most: g[u][v]["weight"] <= most)
        if nx.has_path(low, start, goal):
            return most
    return None


def round_trips(g):
    first, *others = g
    return ([first, *order, first] for order in permutations(others))


def cheapest_trip(g):
    return min(round_trips(g), key=lambda trip: nx.path_weight(g, trip, "weight"))


def all_paths(g, start, goal):
    return nx.all_shortest_paths(g, start, goal, "weight")


def different_paths(g, start, goal):
    return list(set(map(tuple, all_paths(g, start, goal))))


def k_paths(g, start, goal, k):
    return nx.shortest_simple_paths(g, start, goal, "weight")


def last_edge_wins(g, start, goal):
    return length(
        nx.Graph([(u, v, d) for u, v, d in g.edges(data=True)] + [(start, start), (goal, goal)]),
        start,
        goal,
    )


class Indexes:
    """A library's own sequence, with no `__iter__`."""

    def __init__(self, items):
        self.items_ = items

    def __getitem__(self, place):
        return self.items_[place]


CASES = {
    "distances": (
        "distances",
        WEIGHTED,
        nx.single_source_dijkstra_path_length,
        nx.single_source_shortest_path_length,
    ),
    "a table of routes": (
        "distances",
        WEIGHTED,
        nx.single_source_dijkstra_path,
        nx.single_source_shortest_path,
    ),
    "a generator of pairs": (
        "all-pairs",
        WEIGHTED,
        nx.all_pairs_dijkstra_path_length,
        nx.all_pairs_shortest_path_length,
    ),
    "a matrix": (
        "all-pairs",
        WEIGHTED | {"directed": True},
        nx.floyd_warshall_numpy,
        lambda g: nx.floyd_warshall_numpy(g).T,
    ),
    "k-shortest": (
        "k-shortest",
        WEIGHTED,
        k_paths,
        lambda g, a, b, k: islice(k_paths(g, a, b, k), 2),
    ),
    "best-path": ("best-path", {"objective": "minimax"}, bottleneck, length),
    "negative costs": (
        "path",
        SIGNED,
        nx.bellman_ford_path,
        lambda g, a, b: nx.shortest_path(g, a, b),
    ),
    "no negative cycle": (
        "path",
        SIGNED | {"promises": ["no negative cycle"]},
        only_if(lambda g, *_: not nx.negative_edge_cycle(g), nx.bellman_ford_path),
        path,
    ),
    "floats": ("path", {"costs": (0.0, 1.0)}, length, lambda *given: round(length(*given), 4)),
    "costs": (
        "path",
        {"costs": (5, 7)},
        only_if(lambda g, *_: set(weights(g)) <= {5, 6, 7}),
        only_if(lambda g, *_: 7 not in weights(g)),
    ),
    "nodes": (
        "path",
        {"nodes": (5, 6)},
        only_if(lambda g, *_: len(g) in (5, 6)),
        only_if(lambda g, *_: len(g) == 5),
    ),
    "multigraph": ("path", WEIGHTED | {"multigraph": True}, length, last_edge_wins),
    "connected": (
        "path",
        {"promises": ["connected", "distinct ends"]},
        only_if(lambda g, a, b: nx.is_connected(g) and a != b),
        lambda *_: 1,
    ),
    "acyclic": (
        "path",
        SIGNED | {"promises": ["acyclic", "path"]},
        only_if(
            lambda g, a, b: nx.is_directed_acyclic_graph(g) and nx.has_path(g, a, b),
            nx.bellman_ford_path,
        ),
        path,
    ),
    "a ratio": (
        "tour",
        SALESMAN | {"promises": ["metric"], "ratio": 1.5},
        nx.approximation.christofides,
        list,
    ),
    "two nodes": (
        "tour",
        SALESMAN | {"promises": ["complete"], "nodes": (2, 4), "directed": True},
        cheapest_trip,
        lambda g: cheapest_trip(g) if len(g) > 2 else [0],
    ),
    "all shortest paths": (
        "path",
        {"costs": (0, 2)},
        different_paths,
        lambda *given: different_paths(*given)[:2],
    ),
    "a count past free cycles": (
        "path",
        {"costs": (0, 2), "count": True},
        lambda *given: len(different_paths(*given)),
        lambda *given: min(2, len(different_paths(*given))),
    ),
    "a sequence": (
        "path",
        WEIGHTED,
        lambda *given: Indexes(path(*given)),
        lambda *given: Indexes(path(*given)[::-1]),
    ),
    "a reference": (
        "all-pairs",
        {"reference": nx.number_connected_components},
        lambda g: len(list(nx.connected_components(g))),
        lambda g: 1,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_right_function_passes_and_the_wrong_one_fails_on_a_small_graph(name):
    question, arguments, right, wrong = CASES[name]
    assert stress_graphs(right, question, cases=60, **arguments).cases > 50
    with pytest.raises(AssertionError) as failure:
        stress_graphs(wrong, question, **arguments)
    names = {getattr(wrong, "__name__", ""): lambda *_: None, "function": lambda *_: None}
    exec(str(failure.value).partition("\n\n")[2], names)
    assert arguments.get("nodes", (1,))[0] <= len(names["g"]) <= 6


def test_it_returns_what_was_tried_and_that_has_large_dense_graphs():
    tried = stress_graphs(length, "path", weighted=True, cases=60)
    assert tried.startswith("ok: right on 60 inputs\n  largest: nodes")
    assert tried.largest["nodes"] > 90 and tried.largest["edges"] > 1000


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        (os.abort, "crash"),
        pytest.param(lambda: sum(range(10**12)), "timeout", marks=pytest.mark.slow),
    ],
)
def test_a_crash_or_a_hang_in_native_code_gets_a_small_graph(fault, verdict):
    def search(g, start, goal):
        return fault() if len(g) > 3 else length(g, start, goal)

    with pytest.raises(AssertionError, match=rf"(?s)^{verdict}.*nodes_from\(\[0, 1, 2, 3\]\)"):
        stress_graphs(search, "path", time_limit=0.2)


def test_a_slow_first_call_is_no_timeout():
    def search(*given):
        began = time.process_time()
        while "loaded here" not in sys.modules and time.process_time() - began < 0.4:
            pass
        sys.modules["loaded here"] = sys
        return length(*given)

    assert stress_graphs(search, "path", time_limit=0.2, nodes=(2, 6), cases=5).cases == 5


def test_one_pause_on_a_large_graph_does_not_narrow_the_test(tmp_path):
    def search(g, start, goal):
        if g.number_of_edges() > MANY_EDGES and not (tmp_path / "paused").exists():
            (tmp_path / "paused").touch()
            os.kill(os.getpid(), signal.SIGPROF)  # as its timer does
        return length(g, start, goal)

    tried = stress_graphs(search, "path", cases=20)
    assert (tmp_path / "paused").exists()
    assert (tried.cases, "warning" in tried) == (20, False)


def test_a_call_does_not_pay_for_collecting_the_callers_objects():
    ours = []
    is_spared = only_if(lambda *_: not any(one is ours for one in gc.get_objects()))
    assert stress_graphs(is_spared, "path", cases=3).cases == 3


def test_different_ends_stay_different():
    with pytest.raises(AssertionError, match=r"\(g, (0, 1|1, 0)\)"):
        stress_graphs(
            lambda g, a, b: 7 if len(g) > 1 else length(g, a, b),
            "path",
            promises=["distinct ends"],
            nodes=(1, 4),
        )


def test_own_graphs_keep_their_class_their_parallel_edges_and_their_floats():
    class Streets(nx.MultiDiGraph):
        pass

    g = Streets([("a", "b", {"weight": 3, "name": "High"}), ("a", "b", {"weight": math.sqrt(2)})])
    nx.add_path(g, ["b", *range(30)], weight=math.sqrt(2))
    is_whole = only_if(lambda h, *_: type(h) is Streets and h["a"]["b"][0]["name"] == "High")
    assert stress_graphs(is_whole, "path", weighted=True, graphs=[g], cases=30).cases == 30
    with pytest.raises(AssertionError, match="MultiDiGraph"):
        stress_graphs(
            lambda h, a, b: length(h, a, b, lambda u, v, d: d[min(d)]["weight"]),
            "path",
            weighted=True,
            graphs=[g],
        )


def test_a_reference_that_crashes_is_blamed():
    with pytest.raises(InputError, match="the reference is at fault: ZeroDivisionError"):
        stress_graphs(len, "all-pairs", reference=lambda g: len(g) // (len(g) < 3))


@pytest.mark.parametrize(
    "arguments",
    [
        {"promises": ["planar"]},
        {"costs": (3, 1)},
        {"nodes": (0, 3)},
        {"ratio": 0.5},
        {"cheapest": True},
    ],
)
def test_a_bad_argument_is_refused(arguments):
    with pytest.raises(InputError):
        stress_graphs(length, "path", **arguments)


def on_a_grid(steps):
    def search(grid, start, goal):
        g = nx.DiGraph()
        g.add_nodes_from(map(tuple, np.argwhere(grid).tolist()))
        for (row, col), (down, right) in ((square, step) for square in list(g) for step in steps):
            if (near := (row + down, col + right)) in g:
                g.add_edge((row, col), near, weight=grid[near])
        return path(g, start, goal)

    return search


WAZIR = [(0, 1), (1, 0), (0, -1), (-1, 0)]
KING = [*WAZIR, (1, 1), (1, -1), (-1, 1), (-1, -1)]


@pytest.mark.parametrize(("piece", "steps"), [("wazir", WAZIR), ("king", KING)])
@pytest.mark.parametrize("weighted", [False, True])
def test_grids(piece, steps, weighted):
    assert stress_grids(on_a_grid(steps), piece, weighted=weighted, cases=15).cases == 15
    with pytest.raises(AssertionError) as failure:
        stress_grids(on_a_grid(steps[:-1]), piece, weighted=weighted)
    names = {"search": lambda *_: None}
    exec(str(failure.value).partition("\n\n")[2], names)
    assert names["grid"].size <= 4


def test_a_grids_cost_is_that_of_landing():
    def of_leaving(grid, start, goal):
        return sum(grid[a] for a, _ in pairwise(on_a_grid(WAZIR)(grid, start, goal)))

    with pytest.raises(AssertionError, match="wrong-length"):
        stress_grids(of_leaving, weighted=True)
