"""A case's edges, what they connect, and the promises that they keep."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import repeat
from operator import eq
from typing import Any

from crossleap.arrays import Integers
from crossleap.harness.cases.columns import LONG, Column, Packed
from crossleap.harness.cases.instance import Instance
from crossleap.model.units import packed

Pairs = Iterable[tuple[int, int]]
Ends = tuple[Sequence[int], Sequence[int]]


def ends_from_zero(test: Instance, base: int) -> tuple["array[int]", "array[int]"]:
    return _less(test.values("from"), base), _less(test.values("to"), base)


def _less(numbers: Column, amount: int) -> "array[int]":
    if isinstance(numbers, Packed):
        return packed("i", numbers.as_numpy() - amount)
    return array("i", [number - amount for number in numbers])


def as_matrix(nodes: int, tails: Sequence[int] | Integers, heads: Sequence[int] | Integers) -> Any:
    """Return the edges as SciPy's searches take them."""
    import numpy as np
    from scipy.sparse import csr_array

    ends = np.asarray(tails, np.intc), np.asarray(heads, np.intc)
    return csr_array((np.ones(len(tails)), ends), shape=(nodes, nodes))


def edges_of(test: Instance, base: int) -> Iterator[tuple[int, int, int]]:
    """Return each edge's ends, counted from 0, and its cost."""
    return zip(*ends_from_zero(test, base), test.values("cost") or repeat(1), strict=False)


def _following(nodes: int, pairs: Pairs, both_ways: bool) -> list[list[int]]:
    following: list[list[int]] = [[] for _ in range(nodes)]
    for u, v in pairs:
        following[u].append(v)
        if both_ways:
            following[v].append(u)
    return following


def search_tree(nodes: int, ends: Ends, starts: Sequence[int], both_ways: bool) -> dict[int, int]:
    """Return each node that the starts lead to, nearest first, with the node before it."""
    if len(ends[0]) >= LONG and len(starts) == 1:
        from scipy.sparse.csgraph import breadth_first_order

        reached, parents = breadth_first_order(as_matrix(nodes, *ends), starts[0], not both_ways)
        return dict(zip(reached.tolist(), parents[reached].tolist(), strict=True))
    following = _following(nodes, zip(*ends, strict=True), both_ways)
    tree, waiting = dict.fromkeys(starts, -1), list(starts)
    for node in waiting:
        for other in following[node]:
            if other not in tree:
                tree[other] = node
                waiting.append(other)
    return tree


def different_edges(test: Instance, directed: bool) -> list[int]:
    """Return the places of the edges, with only the last of those that join the same nodes."""
    pairs = zip(test.values("from"), test.values("to"), strict=True)
    keys = pairs if directed else map(frozenset, pairs)
    return sorted({key: place for place, key in enumerate(keys)}.values())


def without_repeats(test: Instance, directed: bool, fields: Iterable[str]) -> Instance:
    """Joining two nodes makes repeated edges. `fields` are those that each edge has."""
    kept = different_edges(test, directed)
    return test.with_values({name: map(test.values(name).__getitem__, kept) for name in fields})


def broken_promises(
    test: Instance, base: int, directed: bool, promises: Collection[str], starts: Sequence[int]
) -> Iterator[str]:
    """Yield each promise that the edges break, and how. `starts` count from 0."""
    nodes, ends = test.number("nodes"), ends_from_zero(test, base)
    if "no loops" in promises and any(map(eq, *ends)):
        yield "no loops, and an edge leads from a node to itself"
    if "no repeats" in promises and len(different_edges(test, directed)) < len(ends[0]):
        yield "no repeats, and two edges join the same nodes"
    if "acyclic" in promises and not is_acyclic(nodes, list(zip(*ends, strict=True))):
        yield "no cycle, and the edges make one"
    if "connected" in promises and len(search_tree(nodes, ends, [0], both_ways=True)) < nodes:
        yield "a connected graph, and this one falls into parts"
    if (
        "reachable" in promises
        and len(search_tree(nodes, ends, starts or [0], not directed)) < nodes
    ):
        yield "that every node can be reached, and some node cannot"
    if "complete" in promises:
        is_one_way = directed and "acyclic" not in promises
        if len(different_edges(test, directed)) < nodes * (nodes - 1) // (1 if is_one_way else 2):
            yield "a complete graph, and two nodes are not joined"


def is_acyclic(nodes: int, pairs: list[tuple[int, int]]) -> bool:
    """Kahn's topological sort."""
    following, entering = _following(nodes, pairs, both_ways=False), [0] * nodes
    for _, head in pairs:
        entering[head] += 1
    ordered = [node for node in range(nodes) if not entering[node]]
    for node in ordered:
        for other in following[node]:
            entering[other] -= 1
            if not entering[other]:
                ordered.append(other)
    return len(ordered) == nodes
