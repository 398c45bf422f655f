"""A test's edges, and what they connect."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

from crossleap.model.units import packed
from crossleap.tasks.columns import LONG, Column, Packed
from crossleap.tasks.instance import Instance

Pairs = Iterable[tuple[int, int]]
Ends = tuple[Sequence[int], Sequence[int]]


def ends_from_zero(test: Instance, base: int) -> tuple["array[int]", "array[int]"]:
    return _less(test.values("from"), base), _less(test.values("to"), base)


def _less(numbers: Column, amount: int) -> "array[int]":
    if isinstance(numbers, Packed):
        return packed("i", numbers.as_numpy() - amount)
    return array("i", [number - amount for number in numbers])


def as_matrix(nodes: int, tails: Any, heads: Any) -> Any:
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


def reaches_all(nodes: int, ends: Ends, starts: list[int], both_ways: bool) -> bool:
    if len(ends[0]) >= LONG and len(starts) == 1:
        from scipy.sparse.csgraph import breadth_first_order

        reached, _ = breadth_first_order(as_matrix(nodes, *ends), starts[0], not both_ways)
        return len(reached) == nodes
    pairs = zip(*ends, strict=True)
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
