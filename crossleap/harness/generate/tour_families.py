"""Families of graphs on which a tour is hard to find, or to rule out.

Each takes a random source and about how many nodes are wanted, and returns edges on nodes from 0.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

Pairs = list[tuple[int, int]]
TourFamily = Callable[[Random, int], Pairs]


def _ring(nodes: Sequence[int]) -> Pairs:
    return list(pairwise([*nodes, nodes[0]]))


def _matching(rng: Random, nodes: Sequence[int]) -> Pairs:
    order = rng.sample(nodes, len(nodes))
    return list(zip(order[::2], order[1::2], strict=False))


def cubic(rng: Random, nodes: int) -> Pairs:
    """Three edges at each node. Nearly all have a closed tour, and a greedy search misses it."""
    even = range(max(4, nodes - nodes % 2))
    while True:
        pairs = _matching(rng, [*even] * 3)
        if len({frozenset(pair) for pair in pairs if pair[0] != pair[1]}) == len(pairs):
            return pairs


def petersen(rng: Random, nodes: int) -> Pairs:
    """A generalised Petersen graph. With a skip of 2 and a rim of 6j + 5 it has no closed tour."""
    rim = max(5, nodes // 2)
    skip = rng.choice((2, 2, rng.randint(1, (rim - 1) // 2)))
    inner = [(rim + v, rim + (v + skip) % rim) for v in range(rim)]
    return _ring(range(rim)) + [(v, rim + v) for v in range(rim)] + inner


def snark(rng: Random, nodes: int) -> Pairs:
    """A flower snark: no closed tour, though one exists once any node is taken out."""
    petals = max(3, (nodes // 4 - 1) | 1)
    spokes = [(v, v + ring * petals) for v in range(petals) for ring in (1, 2, 3)]
    return spokes + _ring(range(petals, 2 * petals)) + _ring(range(2 * petals, 4 * petals))


def planted_cycle(rng: Random, nodes: int) -> Pairs:
    """A closed tour, hidden among edges that lead astray."""
    everyone = range(max(3, nodes))
    decoys = [pair for _ in range(rng.choice((1, 1, 2))) for pair in _matching(rng, everyone)]
    return _ring(rng.sample(everyone, len(everyone))) + decoys


def threshold(rng: Random, nodes: int) -> Pairs:
    """Random edges until every node has two neighbours, which is when a tour mostly appears."""
    near: list[set[int]] = [set() for _ in range(max(3, nodes))]
    lacking, pairs = set(range(len(near))), []
    while lacking:
        u, v = rng.sample(range(len(near)), 2)
        pairs.append((u, v))
        near[u].add(v)
        near[v].add(u)
        lacking -= {node for node in (u, v) if len(near[node]) > 1}
    return pairs


TOUR_FAMILIES: dict[str, TourFamily] = {
    family.__name__.replace("_", " "): family
    for family in (cubic, petersen, snark, planted_cycle, threshold)
}
