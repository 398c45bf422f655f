"""Simple paths and cycles, as networkx lists them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from crossleap.model import Answer, Node, SimplePath
from crossleap.plugin.backend import Run
from crossleap.space import space_of


def among_all(problem: SimplePath, run: Run) -> Answer:
    space, best, record, count = space_of(problem), None, -1, 0
    for route in listed(problem):
        count += 1
        moves = pairwise([*route, route[0]] if problem.closed else route)
        length = sum(space.moves(a)[b] for a, b in moves) if problem.longest else 0
        if length > record:
            best, record = route, length
            run.offer(best if problem.longest else None)
        if not (problem.count or problem.longest):
            break
    return Answer(
        "found" if best else "none",
        best,
        count=count,
        reason=None if best else "networkx lists none",
    )


def listed(problem: SimplePath) -> Iterator[list[Node]]:
    import networkx as nx

    moves = space_of(problem).numbered()
    graph: Any = nx.from_dict_of_lists(dict(enumerate(moves.neighbours)), nx.DiGraph)
    start, end = (moves.number.get(node) for node in (problem.start, problem.end))
    # A route and its reverse may count once, and still differ in cost.
    is_twice = problem.ways_to_walk(moves.one_way) == 2 and not problem.longest
    if problem.closed:
        cycles = nx.simple_cycles(graph, problem.most_moves)
        routes = (
            _turned(cycle, start, end) for cycle in cycles if not is_twice or _is_forward(cycle)
        )
    else:
        goals = set(graph) if end is None else {end}
        starts = graph if start is None else [start]
        paths = (
            path
            for first in starts
            for path in nx.all_simple_paths(graph, first, goals, problem.most_moves)
        )
        routes = (path for path in paths if not is_twice or path[0] < path[-1])
    for route in routes:
        if (
            len(route) >= (3 if problem.closed else 2)
            and start in (None, route[0])
            and end in (None, route[-1])
        ):
            yield [moves.nodes[v] for v in route]


def _is_forward(cycle: list[int]) -> bool:
    lowest = cycle.index(min(cycle))
    return cycle[lowest - 1] > cycle[(lowest + 1) % len(cycle)]


def _turned(cycle: list[int], start: int | None, end: int | None) -> list[int]:
    first = next(
        (place for place, v in enumerate(cycle) if v == start or cycle[place - 1] == end), 0
    )
    return cycle[first:] + cycle[:first]
