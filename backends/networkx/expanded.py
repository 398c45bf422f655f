"""A path with limits, as a shortest path in the graph of (node, what has been used)."""

from operator import add, le
from typing import Any

import networkx as nx

from crossleap.model import Answer, ShortestPath
from crossleap.plugin.backend import Run
from crossleap.space.limited import Budget, Move

MOST_ARCS = 1_000_000
SOURCE, SINK = "source", "sink"


def solve(problem: ShortestPath, run: Run) -> Answer:
    budget, leaving = Budget(problem), dict[int, list[Move]]()
    for move in budget.moves:
        leaving.setdefault(move.tail, []).append(move)
    graph: Any = nx.MultiDiGraph()
    states = [(start, (0,) * len(budget.most)) for start in budget.starts]
    graph.add_node(SINK)
    graph.add_edges_from(((SOURCE, state) for state in states), weight=0)
    arcs = 0
    for node, used in states:
        if node in budget.goals:
            graph.add_edge((node, used), SINK, weight=0)
            continue
        for move in leaving.get(node, ()):
            reached = move.head, tuple(map(add, used, move.uses))
            if all(map(le, reached[1], budget.most)):
                if reached not in graph:
                    states.append(reached)
                graph.add_edge((node, used), reached, weight=move.ticks)
                arcs += 1
        if arcs > MOST_ARCS:
            return Answer("unsupported", reason=f"its expanded graph passes {MOST_ARCS:,} moves")
    run.size.update(nodes=len(graph), edges=arcs)
    try:
        route: Any = nx.dijkstra_path(graph, SOURCE, SINK)[1:-1]
    except nx.NetworkXNoPath:
        return Answer("none", reason="networkx found no path in the expanded graph")
    return Answer("found", budget.named([node for node, _ in route]))
