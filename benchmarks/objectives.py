"""Negative costs, all pairs and the k shortest paths, beside rustworkx, igraph and SciPy."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from graphs import Edges, triangulation
from measuring import Lines, peak_of, require, timed
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path, yen

from crossleap import Distances, Graph, KShortest, ShortestPath, solve

EDGES_A_NODE, PATHS, ROUNDS = 3, 100, 3


def roads(nodes: int, is_signed: bool = False) -> Edges:
    """Return a planar graph with an arc each way. Signed costs also pay for a change of height."""
    tails, heads, costs, nodes = triangulation(EDGES_A_NODE * nodes)
    tails, heads, costs = np.r_[tails, heads], np.r_[heads, tails], np.r_[costs, costs]
    if is_signed:
        heights = np.random.default_rng(1).integers(0, 4 * np.median(costs), nodes)
        costs = costs + heights[heads] - heights[tails]
    return Edges(tails.astype(np.int32), heads.astype(np.int32), costs, nodes)


def _graph(edges: Edges) -> Graph:
    return Graph.from_arrays(*edges[:3], nodes=edges.nodes, directed=True)


def _matrix(edges: Edges) -> Any:
    return csr_array((edges.costs.astype(float), edges[:2]), shape=(edges.nodes, edges.nodes))


def _our_path(edges: Edges) -> Any:
    result = solve(ShortestPath(_graph(edges), start=0, goals=[1]))
    require(result.evidence == "proof", repr(result))
    return result.cost


def _rustworkx_path(edges: Edges) -> Any:
    import rustworkx

    graph: Any = rustworkx.PyDiGraph()
    graph.add_nodes_from(range(edges.nodes))
    graph.add_edges_from(list(zip(*(column.tolist() for column in edges[:3]), strict=True)))
    return rustworkx.bellman_ford_shortest_path_lengths(graph, 0, float, goal=1)[1]


def _igraph_path(edges: Edges) -> Any:
    import igraph

    graph = igraph.Graph(edges.nodes, np.c_[edges.tails, edges.heads], directed=True)
    return graph.distances(0, 1, edges.costs.tolist(), algorithm="bellman_ford")[0][0]


def _our_table(edges: Edges) -> Any:
    result = solve(Distances(_graph(edges)))
    require(result.evidence == "proof", repr(result))
    return result.table


def _our_costs(edges: Edges) -> Any:
    return solve(KShortest(_graph(edges), start=0, goals=[1], k=PATHS)).costs


def _race(
    title: str, edges: Edges, ours: Callable[[Edges], Any], **peers: Callable[[Edges], Any]
) -> Lines:
    for name, peer in peers.items():
        require(np.array_equal(ours(edges), peer(edges)), f"{title}: {name} differs")
        rounds = [[timed(lambda f=f: f(edges)) for f in (ours, peer)] for _ in range(ROUNDS)]  # type: ignore[misc]
        own, other = map(median, zip(*rounds, strict=True))
        yield f"| {title} | {own:.3g} | {name} | {other:.3g} | {other / own:.1f} |"


def objectives() -> Lines:
    yield "| question | crossleap (s) | peer | peer (s) | ratio |"
    yield "|---|--:|---|--:|--:|"
    title = "one path with negative costs, 100,000 nodes"
    yield from _race(
        title, roads(100_000, True), _our_path, rustworkx=_rustworkx_path, igraph=_igraph_path
    )
    title = "all pairs, 3,000 nodes"
    yield from _race(title, roads(3000), _our_table, SciPy=lambda x: shortest_path(_matrix(x), "D"))
    title = f"the {PATHS} shortest paths, 10,000 nodes"
    yield from _race(title, roads(10_000), _our_costs, SciPy=lambda x: yen(_matrix(x), 0, 1, PATHS))
    yield from ("", "| negative costs on | seconds | peak memory (MB) |", "|---|--:|--:|")
    for nodes in (100_000, 1_000_000):
        here = str(Path(__file__).parent)
        megabytes, seconds = peak_of(
            f"import sys; sys.path.insert(0, {here!r}); import objectives; "
            f"objectives.alone({nodes})"
        )
        yield f"| {nodes:,} nodes | {float(seconds):.3g} | {megabytes:.0f} |"


def alone(nodes: int) -> None:
    edges = roads(nodes, is_signed=True)
    print([timed(lambda: _our_path(edges)) for _ in range(2)][-1])
