"""A test's edges, and what they connect."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import repeat

from crossleap.tasks.instance import Instance

Pairs = Iterable[tuple[int, int]]


def ends_from_zero(test: Instance, base: int) -> tuple["array[int]", "array[int]"]:
    tails, heads = (array("i", [x - base for x in test.values(end)]) for end in ("from", "to"))
    return tails, heads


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


def reaches_all(nodes: int, pairs: Pairs, starts: list[int], both_ways: bool) -> bool:
    following, seen, waiting = _following(nodes, pairs, both_ways), set(starts), list(starts)
    for node in waiting:
        for other in following[node]:
            if other not in seen:
                seen.add(other)
                waiting.append(other)
    return len(seen) == nodes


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
