"""The graph of a test, and whether it keeps its task's promises."""

from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat

from crossleap.model import Graph
from crossleap.tasks.instance import Instance
from crossleap.tasks.spec import Spec


def edges_of(spec: Spec, test: Instance) -> Iterator[tuple[int, int, int]]:
    """Return each edge's ends, counted from 0, and its cost."""
    tails, heads = _from_zero(test, spec.file.base)
    return zip(tails, heads, test.values("cost") or repeat(1), strict=False)


def _from_zero(test: Instance, base: int) -> tuple["array[int]", "array[int]"]:
    tails, heads = (
        array("i", [node - base for node in test.values(end)]) for end in ("from", "to")
    )
    return tails, heads


@lru_cache(maxsize=2)
def graph_of(test: Instance, base: int, directed: bool) -> Graph:
    """Return the graph, with its nodes named as the input names them."""
    (nodes,) = test.values("nodes")
    tails, heads = _from_zero(test, base)
    costs = test.values("cost") or None
    return Graph.of_indexes(range(base, base + nodes), tails, heads, costs, directed)


def with_repeats_apart(graph: Graph) -> Graph:
    """Return it with a node of its own halfway along each repeated edge, so that routes which
    differ only in such edges are different routes."""
    arcs = list(graph.edges)
    if not graph.directed:
        arcs += [(v, u, cost) for u, v, cost in arcs if u != v]
    nodes, edges, seen = list(graph.nodes), [], set()
    for u, v, cost in arcs:
        if (u, v) in seen:
            nodes.append(nodes[-1] + 1)
            edges += [(u, nodes[-1], cost), (nodes[-1], v, 0)]
        else:
            seen.add((u, v))
            edges.append((u, v, cost))
    return Graph(nodes, edges, directed=True) if len(nodes) > graph.size else graph


def cheapest_edges(spec: Spec, test: Instance) -> dict[tuple[int, int], int]:
    """Return the number of a cheapest edge for each move. All are counted from the task's base."""
    assert spec.graph
    base, numbers = spec.file.base, {}
    edges = sorted(enumerate(edges_of(spec, test), base), key=lambda pair: -pair[1][2])
    for number, (u, v, _) in edges:
        numbers[u + base, v + base] = number
        if not spec.graph.directed:
            numbers[v + base, u + base] = number
    return numbers


def reached(
    nodes: int, pairs: Iterable[tuple[int, int]], starts: list[int], both_ways: bool
) -> set[int]:
    following: list[list[int]] = [[] for _ in range(nodes)]
    for u, v in pairs:
        following[u].append(v)
        if both_ways:
            following[v].append(u)
    seen, waiting = set(starts), list(starts)
    for node in waiting:
        for other in following[node]:
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return seen


def _is_acyclic(nodes: int, pairs: list[tuple[int, int]]) -> bool:
    following: list[list[int]] = [[] for _ in range(nodes)]
    entering = [0] * nodes
    for u, v in pairs:
        following[u].append(v)
        entering[v] += 1
    ordered = [node for node in range(nodes) if not entering[node]]
    for node in ordered:
        for other in following[node]:
            entering[other] -= 1
            if not entering[other]:
                ordered.append(other)
    return len(ordered) == nodes


def graph_promises(spec: Spec) -> set[str]:
    """A matrix can hold no loop and no repeated edge."""
    return {*spec.file.promises, *(("no loops", "no repeats") if spec.has_matrix else ())}


def flaws_of_graph(spec: Spec, test: Instance, starts: list[int]) -> Iterator[str]:
    assert spec.graph
    promises, directed, base = graph_promises(spec), spec.graph.directed, spec.file.base
    (nodes,), pairs = (
        test.values("nodes"),
        list(zip(*_from_zero(test, spec.file.base), strict=True)),
    )
    if "no loops" in promises and any(u == v for u, v in pairs):
        yield "the task promises no loops, and an edge leads from a node to itself"
    if "no repeats" in promises and len(set(pairs if directed else map(frozenset, pairs))) < len(
        pairs
    ):
        yield "the task promises no repeats, and two edges join the same nodes"
    if "acyclic" in promises and not _is_acyclic(nodes, pairs):
        yield "the task promises no cycle, and the edges make one"
    if "connected" in promises and len(reached(nodes, pairs, [0], both_ways=True)) < nodes:
        yield "the task promises a connected graph, and this one falls into parts"
    origins = [start - base for start in starts] or [0]
    if "reachable" in promises and len(reached(nodes, pairs, origins, not directed)) < nodes:
        yield "the task promises that every node can be reached, and some node cannot"
