"""The same states on a tree decomposition, for a graph that is narrow but branches.

Each node is removed in turn. The tables that mention it are joined with each other and with the
choices of its own edges, and it is dropped from the result. A state here is a bit for each slot
with one edge, a bit for each with two, and the pairs of slots that paths join.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from crossleap.plugin.backend import Run

from .ring import Edge, Ring

Masks = tuple[int, int]
Pairs = tuple[tuple[int, int], ...]
Ways = tuple[int, Any]
"""How many ways lead to a state, and the edges of one, in nested pairs."""


@dataclass
class Table:
    states: dict[Masks, dict[Pairs, Ways]]
    removed: int
    """How many nodes it stands for that are gone."""
    edges: Counter[int]
    """For each node that it mentions, how many of that node's edges it has decided."""


@lru_cache(maxsize=2**18)
def _chained(first: Pairs, second: Pairs) -> tuple[Pairs, int]:
    """The paths of both, put end to end, and the number of cycles that this closes."""
    mates, cycles = {a: b for pair in first for a, b in (pair, pair[::-1])}, 0
    for a, b in second:
        x, y = mates.pop(a, a), mates.pop(b, b)
        if x == b:
            cycles += 1
        else:
            mates[x], mates[y] = y, x
    return tuple(sorted(pair for pair in mates.items() if pair[0] < pair[1])), cycles


def _fitting(
    first: list[Masks], second: list[Masks], needs_one: int, needs_two: int
) -> Iterator[Edge]:
    """The pairs that give no node a third edge, and leave none short of what it needs."""
    ones_b, twos_b = np.array(second, np.int64).reshape(-1, 2).T
    rows = max(1, 2**18 // max(1, len(second)))
    for begin in range(0, len(first), rows):
        ones_a, twos_a = np.array(first[begin : begin + rows], np.int64).T[:, :, None]
        twos = twos_a | twos_b | ones_a & ones_b
        clashes = twos_a & (ones_b | twos_b) | twos_b & ones_a
        i, j = np.nonzero(clashes | needs_two & ~twos | needs_one & ~(ones_a | ones_b | twos) == 0)
        yield from zip((i + begin).tolist(), j.tolist(), strict=True)


def _join(a: Table, b: Table, ring: Ring, slot: dict[int, int]) -> Table:
    joined = Table({}, a.removed + b.removed, Counter({**a.edges, **b.edges}))
    joined.edges.update({v: a.edges[v] for v in b.edges})
    left = {1 << slot[v]: len(ring.near[v]) - decided for v, decided in joined.edges.items()}
    needs_two, needs_one = (sum(bit for bit in left if left[bit] == n) for n in (0, 1))
    whole = sum(left) if joined.removed + len(left) == len(ring.near) else -1
    masks_a, masks_b = list(a.states), list(b.states)
    for i, j in _fitting(masks_a, masks_b, needs_one, needs_two):
        (ones_a, twos_a), (ones_b, twos_b) = masks_a[i], masks_b[j]
        key = ones_a ^ ones_b, twos_a | twos_b | ones_a & ones_b
        paths, paths_b = joined.states.get(key) or {}, b.states[masks_b[j]].items()
        for pairs_a, (count_a, edges_a) in a.states[masks_a[i]].items():
            for pairs_b, (count_b, edges_b) in paths_b:
                pairs, cycles = _chained(pairs_a, pairs_b)
                if not cycles or (cycles == 1 and key[1] == whole):
                    count, edges = paths.get(pairs) or (0, [edges_a, edges_b])
                    paths[pairs] = count + count_a * count_b, edges
        if paths:
            joined.states[key] = paths
    return joined


def _own_edges(v: int, later: list[int], ring: Ring, slot: dict[int, int]) -> Table:
    forced = {u for u in later if frozenset((u, v)) in ring.forced}
    table = Table({}, 0, Counter({v: len(later), **dict.fromkeys(later, 1)}))
    for chosen in (c for n in range(3) for c in combinations(later, n) if forced <= set(c)):
        ends = sorted(slot[u] for u in (*chosen, v)[:2]) if chosen else []
        passed_through = 1 << slot[v] if len(chosen) == 2 else 0
        key = sum(1 << end for end in ends), passed_through
        table.states[key] = {((ends[0], ends[1]),) if ends else (): (1, [(v, u) for u in chosen])}
    return table


def solve(ring: Ring, bags: dict[int, set[int]], run: Run) -> tuple[list[Edge] | None, int]:
    rank, slot = {v: i for i, v in enumerate(bags)}, dict[int, int]()
    for v in reversed(bags):
        slot[v] = min(set(range(len(bags[v]) + 1)).difference(map(slot.get, bags[v])))
    waiting: dict[int, list[Table]] = {v: [] for v in bags}
    for v, bag in bags.items():
        table = _own_edges(v, sorted(bag & ring.near[v]), ring, slot)
        for other in sorted(waiting.pop(v), key=lambda other: len(other.states)):
            table = _join(table, other, ring, slot)
        bit = 1 << slot[v]
        table.states = {
            (ones, twos ^ bit): x for (ones, twos), x in table.states.items() if twos & bit
        }
        table.removed += 1
        del table.edges[v]
        if not table.states or not bag:
            break
        waiting[min(bag, key=rank.__getitem__)].append(table)
        run.progress(f"node {rank[v] + 1} of {len(bags)}")
    if not table.states or table.removed < len(bags):
        return None, 0
    count, nested = table.states[0, 0][()]
    edges, stack = [], [nested]
    while stack:
        part = stack.pop()
        edges += [part] if isinstance(part, tuple) else []
        stack += part if isinstance(part, list) else []
    return edges, count
