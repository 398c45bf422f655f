"""Negative costs, bottlenecks, the k shortest routes and tables, each by networkx's own search."""

from bisect import bisect_left
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice
from typing import Any

import networkx as nx
import numpy as np

from crossleap.model import Answer, Distances, Journey, KShortest, Node, Problem
from crossleap.model.questions.problem import MAXIMISED
from crossleap.model.tables import label_type, table_of
from crossleap.space import space_of

SOURCE, SINK = -1, -2
NONE = Answer("none", reason="networkx found no path in the move graph")


def _moves(problem: Problem) -> Any:
    """Return the graph on the ground's indexes, with costs that are to be made least."""
    moves, sign = space_of(problem).numbered(), -1 if problem.optimum in MAXIMISED else 1
    index = list(map(problem.board.index, moves.nodes))
    graph: Any = nx.DiGraph()
    graph.add_nodes_from(index)
    graph.add_weighted_edges_from((index[u], index[v], sign * c) for u, v, c in moves.arcs())
    return graph


def _between_the_ends(problem: Journey) -> Any:
    """Return the part that lies on some walk from a start to a goal, with a node for either."""
    graph, index = _moves(problem), problem.board.index
    graph.add_edges_from(((SOURCE, index(start)) for start in problem.starts), weight=0)
    graph.add_edges_from(((index(goal), SINK) for goal in problem.goals), weight=0)
    between = nx.descendants(graph, SOURCE) & nx.ancestors(graph, SINK)
    return graph.subgraph(between | {SOURCE, SINK}).copy() if between else None


def _named(problem: Problem, indexes: list[int]) -> list[Node]:
    return list(map(problem.board.at, indexes[1:-1]))


def best_sum(problem: Journey) -> Answer:
    if not (graph := _between_the_ends(problem)):
        return NONE
    try:
        before, _ = nx.bellman_ford_predecessor_and_distance(graph, SOURCE)
    except nx.NetworkXUnbounded:
        return Answer("unbounded", reason="networkx found a cycle that improves a route")
    back: Any = nx.DiGraph(before)
    return Answer("found", _named(problem, nx.shortest_path(back, SINK, SOURCE)[::-1]))


def best_bottleneck(problem: Journey) -> Answer:
    """Find, by bisection, the least cost up to which the moves join a start to a goal."""
    if not (graph := _between_the_ends(problem)):
        return NONE

    def up_to(most: float) -> Any:
        def is_open(u: int, v: int) -> bool:
            return u == SOURCE or v == SINK or graph[u][v]["weight"] <= most

        return nx.subgraph_view(graph, filter_edge=is_open)

    costs = [-problem.far, *sorted({cost for _, _, cost in graph.edges(data="weight")})]
    least = bisect_left(costs, True, key=lambda most: nx.has_path(up_to(most), SOURCE, SINK))
    return Answer("found", _named(problem, nx.shortest_path(up_to(costs[least]), SOURCE, SINK)))


def k_shortest(problem: KShortest) -> Answer:
    if not (graph := _between_the_ends(problem)):
        return NONE
    routes = (
        _walks(graph) if problem.walks else nx.shortest_simple_paths(graph, SOURCE, SINK, "weight")
    )
    return Answer("found", paths=[_named(problem, route) for route in islice(routes, problem.k)])


def _walks(graph: Any) -> Iterator[list[int]]:
    """Extend the walk whose best ending is cheapest. networkx gives each node's best ending."""
    found: Any = nx.single_source_dijkstra(graph.reverse(), SINK)
    (left, endings), ties = found, count()
    heap = [(0, 0, next(ties), 0, [SOURCE])]
    while heap:
        *_, spent, walk = heappop(heap)
        if walk[-1] == SINK:
            yield walk
        for head, data in graph[walk[-1]].items():
            cost = spent + data["weight"]
            heappush(heap, (cost + left[head], len(endings[head]), next(ties), cost, [*walk, head]))


def table(problem: Distances) -> Answer:
    graph, far = _moves(problem), problem.far
    parts = nx.strongly_connected_components(graph) if problem.may_be_unbounded else ()
    spoilt = {v for x in parts if nx.negative_edge_cycle(graph.subgraph(x).copy()) for v in x}
    labels = np.full((problem.rows, problem.board.size), far, label_type(problem))
    search: Any = nx.single_source_dijkstra_path_length
    if problem.may_be_unbounded:
        search = nx.single_source_bellman_ford_path_length
    for row, sources in zip(labels, problem.sources, strict=True):
        graph.add_node(SOURCE)
        graph.add_edges_from(((SOURCE, problem.board.index(x)) for x in sources), weight=0)
        reached = list(spoilt & nx.descendants(graph, SOURCE)) if spoilt else []
        endless = [node for layer in nx.bfs_layers(graph, reached) for node in layer]
        row[endless] = -far
        rest = graph.subgraph(set(graph).difference(endless)) if endless else graph
        for node, ticks in search(rest, SOURCE).items():
            if node != SOURCE:
                row[node] = ticks
        graph.remove_node(SOURCE)
    return Answer("found", table=table_of(problem, labels))
