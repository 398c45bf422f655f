"""Shortest paths on large graphs, beside SciPy, NetworKit, rustworkx, pandana and networkx."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from measuring import COMMAND, Lines, peak_of, require, timed
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, minimum_spanning_tree
from scipy.spatial import Delaunay

from crossleap import Board, Graph, ShortestPath, Tour, solve

EDGES, PAIRS, PAIRS_FOR_SLOW_PEERS = 1_000_000, 1000, 50
ROAD_NODES, SHARE_OF_SIDE_ROADS = 100_000, 0.15
NETWORKIT_REUSES = 100
"""A search of NetworKit 11.3 that is used much more often misses a path now and then."""


class Edges(NamedTuple):
    tails: Any
    heads: Any
    costs: Any
    nodes: int


def grid(edges: int) -> Edges:
    side, rng = round((edges / 2) ** 0.5), np.random.default_rng(1)
    at = np.arange(side * side).reshape(side, side)
    tails, heads = (
        np.r_[at[:, :-1].ravel(), at[:-1].ravel()],
        np.r_[at[:, 1:].ravel(), at[1:].ravel()],
    )
    return Edges(tails, heads, rng.integers(1, 101, len(tails)), side * side)


def triangulation(edges: int) -> Edges:
    points = np.random.default_rng(1).random((edges // 3, 2))
    begins, heads = Delaunay(points).vertex_neighbor_vertices
    tails = np.repeat(np.arange(len(points)), np.diff(begins))
    tails, heads = tails[tails < heads], heads[tails < heads]
    costs = 1 + (np.hypot(*(points[tails] - points[heads]).T) * 100_000).astype(np.int64)
    return Edges(tails, heads, costs, len(points))


def roads(nodes: int) -> Edges:
    """The cheapest tree of a triangulation and some of its other edges: about 1.3 edges a node."""
    planar = triangulation(3 * nodes)
    tree = minimum_spanning_tree(_matrix(planar)).tocsr()
    is_kept = np.random.default_rng(1).random(len(planar.costs)) < SHARE_OF_SIDE_ROADS
    is_kept |= tree[planar.tails, planar.heads] > 0
    return Edges(planar.tails[is_kept], planar.heads[is_kept], planar.costs[is_kept], nodes)


def random_graph(edges: int) -> Edges:
    rng, nodes = np.random.default_rng(1), edges // 5
    pairs = np.unique(np.sort(rng.integers(0, nodes, (edges, 2)), axis=1), axis=0)
    tails, heads = rng.permutation(pairs[pairs[:, 0] != pairs[:, 1]]).T.copy()
    return Edges(tails, heads, rng.integers(1, 101, len(tails)), nodes)


KINDS = {"grid": grid, "planar triangulation": triangulation, "random": random_graph}


def _ours(edges: Edges, pairs: list[Any], prove: bool | None = None) -> list[Any]:
    graph = Graph.from_arrays(edges.tails, edges.heads, edges.costs, nodes=edges.nodes)
    costs = []
    for start, goal in pairs:
        result = solve(ShortestPath(graph, start=start, goals=[goal]), prove=prove)
        require(result.evidence == "proof" or (prove is False and result.decided), repr(result))
        costs.append(inf if result.cost is None else result.cost)
    return costs


def _matrix(edges: Edges) -> Any:
    return csr_array((edges.costs, (edges.tails, edges.heads)), shape=(edges.nodes, edges.nodes))


def _scipy(edges: Edges, pairs: list[Any]) -> list[Any]:
    matrix = _matrix(edges)
    return [dijkstra(matrix, directed=False, indices=start)[goal] for start, goal in pairs]


def _networkit(edges: Edges, pairs: list[Any]) -> list[Any]:
    import networkit

    networkit.setNumberOfThreads(1)
    graph = networkit.Graph(edges.nodes, weighted=True)
    graph.addEdges(
        (edges.costs.astype(float), (edges.tails.astype(np.uint64), edges.heads.astype(np.uint64)))
    )
    costs: list[Any] = []
    for start, goal in pairs:
        if len(costs) % NETWORKIT_REUSES == 0:
            search = networkit.distance.BidirectionalDijkstra(graph, 0, 1, True)
        search.setSource(start)
        search.setTarget(goal)
        cost = search.run().getDistance()
        costs.append(cost if cost < 1e300 else inf)
    return costs


def _rustworkx(edges: Edges, pairs: list[Any]) -> list[Any]:
    import rustworkx

    graph: Any = rustworkx.PyGraph()
    graph.add_nodes_from(range(edges.nodes))
    graph.add_edges_from(list(zip(*(column.tolist() for column in edges[:3]), strict=True)))
    found = (rustworkx.dijkstra_shortest_path_lengths(graph, a, float, goal=b) for a, b in pairs)
    return [next(iter(lengths.values()), inf) for lengths in found]


def _networkx(edges: Edges, pairs: list[Any]) -> list[Any]:
    import networkx

    graph: Any = networkx.Graph()
    graph.add_weighted_edges_from(zip(*(column.tolist() for column in edges[:3]), strict=True))
    return [networkx.bidirectional_dijkstra(graph, start, goal)[0] for start, goal in pairs]


def _far_pair(edges: Edges) -> list[Any]:
    distances = dijkstra(_matrix(edges), directed=False, indices=0)
    return [(0, int(np.where(distances < inf, distances, 0).argmax()))]


def _random_pairs(edges: Edges, count: int) -> list[Any]:
    return list(np.random.default_rng(2).integers(0, edges.nodes, (count, 2)).tolist())


def _race(edges: Edges, pairs: list[Any], peer: Callable[..., list[Any]]) -> tuple[float, float]:
    """Return our median seconds and the peer's, over runs in turn after one that warms up."""
    require(_ours(edges, pairs) == peer(edges, pairs), "the costs differ")
    rounds = [
        (timed(lambda: _ours(edges, pairs)), timed(lambda: peer(edges, pairs))) for _ in range(7)
    ]
    return median(ours for ours, _ in rounds), median(theirs for _, theirs in rounds)


def one_pair() -> Lines:
    yield "| graph | crossleap, proved (s) | SciPy (s) | ratio |"
    yield "|---|--:|--:|--:|"
    for name, make in KINDS.items():
        ours, theirs = _race(edges := make(EDGES), _far_pair(edges), _scipy)
        yield f"| {name} | {ours:.3g} | {theirs:.3g} | {theirs / ours:.1f} |"
    yield from ("", "| grid of | seconds | peak memory (MB) |", "|---|--:|--:|")
    for size in (EDGES, 10 * EDGES):
        code = (
            f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); import graphs; "
            f"graphs.alone({size})"
        )
        megabytes, seconds = peak_of(code)
        yield f"| {size:,} edges | {float(seconds):.3g} | {megabytes:.0f} |"


def alone(size: int) -> None:
    edges = grid(size)
    print(median([timed(lambda: _ours(edges, [(0, edges.nodes - 1)])) for _ in range(4)][1:]))


def many_pairs() -> Lines:
    yield "| graph | checked (s) | proved (s) | SciPy (s) | NetworKit (s) | rustworkx (s) |"
    yield "|---|--:|--:|--:|--:|--:|"
    for name, make in KINDS.items():
        edges = make(EDGES)
        pairs = _random_pairs(edges, PAIRS)
        right = _ours(edges, pairs[:2])
        seconds = [timed(partial(_ours, edges, pairs, False))]
        seconds.append(timed(lambda: right.extend(_ours(edges, pairs)[2:])))  # noqa: B023
        for peer in (_scipy, _networkit, _rustworkx):
            count = PAIRS if peer is _networkit else PAIRS_FOR_SLOW_PEERS
            building, began = timed(partial(peer, edges, [])), perf_counter()
            require(peer(edges, pairs[:count]) == right[:count], "the costs differ")
            seconds.append(building + (perf_counter() - began - building) * PAIRS / count)
        yield f"| {name} | {' | '.join(f'{x:.3g}' for x in seconds)} |"
    small = random_graph(5000)
    ours, theirs = _race(small, _random_pairs(small, 500), _networkx)
    yield from ("", "| graph | crossleap, proved (s) | networkx (s) | ratio |", "|---|--:|--:|--:|")
    yield f"| 500 pairs on 1,000 nodes | {ours:.3g} | {theirs:.3g} | {theirs / ours:.2f} |"


def prepared_pairs() -> Lines:
    """pandana builds a contraction hierarchy, which takes many minutes on a triangulation."""
    import pandana
    import pandas

    edges = roads(ROAD_NODES)
    pairs = _random_pairs(edges, PAIRS)
    places, began = pandas.Series(np.zeros(edges.nodes)), perf_counter()
    ends, costs = map(pandas.Series, edges[:2]), pandas.DataFrame({"cost": edges.costs * 1.0})
    network = pandana.Network(places, places, *ends, costs)
    preparing, began = perf_counter() - began, perf_counter()
    theirs = network.shortest_path_lengths(*zip(*pairs, strict=True))
    asking = perf_counter() - began
    require(np.allclose(_ours(edges, pairs[:20]), theirs[:20]), "the costs differ")
    yield "| | preparation (s) | 1,000 pairs (s) |"
    yield "|---|--:|--:|"
    yield f"| crossleap, proved | | {timed(partial(_ours, edges, pairs)):.3g} |"
    yield f"| NetworKit | | {timed(partial(_networkit, edges, pairs)):.3g} |"
    yield f"| pandana | {preparing:.3g} | {asking:.2g} |"


_SCRIPT = """
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
u, v, c = np.loadtxt({path!r}, np.int64, skiprows=1, {how}).T
print(dijkstra(csr_array((c, (u, v)), shape=({nodes} + 1,) * 2), {directed}, 1)[-1])
"""


def files() -> Lines:
    yield "| file | `crossleap path` (s) | memory (MB) | `loadtxt` and SciPy (s) | ratio |"
    yield "|---|--:|--:|--:|--:|"
    edges = grid(EDGES)
    table = np.c_[edges.tails + 1, edges.heads + 1, edges.costs]
    forms = {
        "CSV": ("%d,%d,%d", "source,target,weight", "delimiter=','"),
        "DIMACS": ("a %d %d %d", f"p sp {edges.nodes} {len(table)}", "usecols=(1, 2, 3)"),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (line, heading, how) in forms.items():
            np.savetxt(path := f"{folder}/edges", table, line, header=heading, comments="")
            words = [COMMAND, "path", "--graph", path, "--from", "1", "--to", str(edges.nodes)]
            script = _SCRIPT.format(
                path=path, how=how, nodes=edges.nodes, directed=name == "DIMACS"
            )
            megabytes, said = peak_of(f"import os; os.execv({COMMAND!r}, {words!r})")
            require(
                f"cost {float(peak_of(script)[1]):.0f}, " in said and "proof" in said, said[:300]
            )
            calls = [
                partial(subprocess.check_output, one)
                for one in (words, [sys.executable, "-c", script])
            ]
            ours, theirs = map(
                median, zip(*(list(map(timed, calls)) for _ in range(5)), strict=True)
            )
            yield f"| {name} | {ours:.3g} | {megabytes:.0f} | {theirs:.3g} | {ours / theirs:.1f} |"
        tour = solve(Tour(Board(1000, 1000), "knight")).path or []
        Path(path).write_text("".join(f"{row} {col}\n" for row, col in tour))
        check = partial(
            subprocess.check_output, [COMMAND, "tour", "--board", "1000", "--check", path]
        )
        checking = median(timed(check) for _ in range(3))
        yield f"\n`--check` of a 1000×1000 tour, given as pairs, takes {checking:.2g} s."


_BY_PANDAS = """
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
table = pd.read_csv({path!r})
codes, names = pd.factorize(pd.concat([table.source, table.target]))
matrix = csr_array((table.km, codes.reshape(2, -1)), shape=(len(names),) * 2)
print(dijkstra(matrix, False, names.get_loc({start!r}))[names.get_loc({goal!r})])
"""


def named_towns() -> Lines:
    yield "| file | `crossleap path` (s) | pandas and SciPy (s) | ratio |"
    yield "|---|--:|--:|--:|"
    edges = grid(EDGES)
    start, goal = "Town 0", f"Town {edges.nodes - 1}"
    rows = zip(*(column.tolist() for column in edges[:3]), strict=True)
    with tempfile.TemporaryDirectory() as folder:
        lines = (f"Town {u},Town {v},{cost / 10}\n" for u, v, cost in rows)
        Path(path := f"{folder}/towns.csv").write_text("source,target,km\n" + "".join(lines))
        commands = (
            [COMMAND, "path", "--graph", path, "--from", start, "--to", goal],
            [sys.executable, "-c", _BY_PANDAS.format(path=path, start=start, goal=goal)],
        )
        calls = [partial(subprocess.check_output, command, text=True) for command in commands]
        require(f"cost {float(calls[1]()):.10g}, " in calls[0](), "named towns")
        ours, theirs = map(median, zip(*(map(timed, calls) for _ in range(5)), strict=True))
    yield f"| CSV of named towns | {ours:.3g} | {theirs:.3g} | {ours / theirs:.1f} |"
