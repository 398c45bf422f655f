"""Tours with clues or fixed edges: number the nodes in order, and stay within reach of each
clue."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise, product
from math import inf
from time import monotonic

from crossleap.errors import UndecidedError
from crossleap.model import Node, Tour
from crossleap.plugin.backend import Run
from crossleap.space import space_of
from crossleap.space.base import MoveGraph

OUT_OF_TIME = "the time limit ended the list early; use --limit or --time-limit"


def search(problem: Tour, run: Run) -> tuple[list[Node] | None, int]:
    """Return the first tour or the cheapest, and how many it has seen."""
    space, best, least, count = space_of(problem), None, inf, 0
    for tour in tours(problem, inf):
        count += 1
        moves = pairwise([*tour, tour[0]] if problem.closed else tour)
        cost = sum(space.moves(a)[b] for a, b in moves) if problem.cheapest else 0
        if cost < least:
            best, least = tour, cost
            if problem.cheapest:
                run.offer(best)
        if not (problem.count or problem.cheapest):
            break
    return best, count


def tours(problem: Tour, seconds: float) -> Iterator[list[Node]]:
    graph = space_of(problem).numbered()
    number, last = graph.number, len(graph) - 1
    given = [(step - 1, node) for step, node in problem.clues]
    given += [*product([0], problem.starts), *product([last], problem.finishes)]
    if problem.closed and not given:
        given = [(0, graph.nodes[0])]
    pinned = {step: number[node] for step, node in given}
    if len({*given}) > len(pinned) or len({*pinned.values()}) < len(pinned):
        return
    for path in _numberings(graph, pinned, monotonic() + seconds):
        if _is_wanted(problem, graph, path):
            yield [graph.nodes[v] for v in path]


def _is_wanted(problem: Tour, graph: MoveGraph, path: list[int]) -> bool:
    if problem.closed and (len(path) < 3 or path[0] not in graph.neighbours[path[-1]]):
        return False
    moves = set(pairwise([*path, path[0]] if problem.closed else path))
    for u, v in ((graph.number[tail], graph.number[head]) for tail, head in problem.fixed_edges):
        if (u, v) not in moves and (graph.one_way or (v, u) not in moves):
            return False
    if problem.directed or graph.one_way or not problem.either_way:
        return True
    if not problem.closed:
        return path[0] < path[-1]
    others = path[1:] if problem.end is None else path[:-1]
    return others[0] < others[-1]


def _numberings(graph: MoveGraph, pinned: dict[int, int], deadline: float) -> Iterator[list[int]]:
    count, reserved = len(graph), set(pinned.values())
    distances = {step: fewest_moves(graph.predecessors, [node]) for step, node in pinned.items()}
    next_pins = [
        min((step for step in pinned if step >= now), default=None) for now in range(count)
    ]
    path: list[int] = []
    is_visited = [False] * count

    def choices(nodes: Iterable[int]) -> list[int]:
        step, pin = len(path), next_pins[len(path)]
        if pin == step:
            return [v for v in nodes if v == pinned[step]]
        free = (v for v in nodes if not is_visited[v] and v not in reserved)
        near = [v for v in free if pin is None or distances[pin].get(v, count) <= pin - step]
        return sorted(near, key=lambda v: [is_visited[u] for u in graph.neighbours[v]].count(False))

    untried = [iter(choices(range(count)))]
    while untried:
        if monotonic() > deadline:
            raise UndecidedError(OUT_OF_TIME)
        if (node := next(untried[-1], None)) is None:
            untried.pop()
            if path:
                is_visited[path.pop()] = False
            continue
        path.append(node)
        is_visited[node] = True
        if len(path) == count:
            yield path
        untried.append(iter(choices(graph.neighbours[node]) if len(path) < count else ()))


def fewest_moves(
    near: Sequence[Sequence[int]], sources: Iterable[int], barred: Container[int] = ()
) -> dict[int, int]:
    """Return the distance of each node that can be reached without those that are barred."""
    distances = dict.fromkeys(sources, 0)
    waiting = list(distances)
    for node in waiting:
        for other in near[node]:
            if other not in distances and other not in barred:
                distances[other] = distances[node] + 1
                waiting.append(other)
    return distances
