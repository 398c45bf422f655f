"""The dynamic program over sets: a row for each set of points visited, and a column for the
last."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from crossleap.arrays import Integers
from crossleap.model import Answer, Tour
from crossleap.space.cycle import NO_EDGE, Cycle

FAR = 2**62 - 1


def _layers(points: int) -> Iterator[Integers]:
    """Yield the sets of one point, of two, and so on, as bits."""
    sets = np.arange(1 << points)
    sizes = np.bitwise_count(sets)
    return (sets[sizes == size] for size in range(1, points + 1))


def cheapest(problem: Tour) -> Answer:
    cycle = Cycle(problem)
    if plain := cycle.plain_answer():
        return plain
    arcs, root = (
        np.where(cycle.usable_arcs() & (cycle.arcs != NO_EDGE), cycle.arcs, FAR),
        len(cycle.arcs) - 1,
    )
    least = np.full((1 << root, root), FAR)
    least[1 << np.arange(root), np.arange(root)] = arcs[root, :root]
    for sets in islice(_layers(root), 1, None):
        for last in range(root):
            holding = sets[sets >> last & 1 == 1]
            before = least[holding ^ 1 << last] + arcs[:root, last]
            least[holding, last] = before.min(axis=1, initial=FAR)
    order, visited = [root], (1 << root) - 1
    if (least[visited] + arcs[:root, root]).min() >= FAR:
        return Answer("none", reason="no route through every node has an entry in the table")
    while visited:
        order.append(int((least[visited] + arcs[:root, order[-1]]).argmin()))
        visited ^= 1 << order[-1]
    return Answer("found", cycle.tour_of_arcs(order[::-1]))


def count(problem: Tour) -> Answer:
    return Cycle(problem).counted(_cycles)


def _cycles(edges: Integers, modulus: int) -> int:
    root = len(edges) - 1
    ways = np.zeros((1 << root, root))
    ways[1 << np.arange(root), np.arange(root)] = edges[root, :root]
    for sets in _layers(root):
        sets = sets[ways[sets].any(axis=1)]
        onward = (ways[sets] @ edges[:root, :root]).astype(np.int64) % modulus
        for last in range(root):
            is_new = sets >> last & 1 == 0
            ways[sets[is_new] | 1 << last, last] = onward[is_new, last]
    return int(ways[-1] @ edges[:root, root]) % modulus
