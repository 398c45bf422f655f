"""Count simple paths by a search that remembers.

What can follow a path depends only on its last node, the moves left, and the nodes that some
continuation could still use. Few nodes are of use where the moves are limited or the graph is
narrow, so many paths share these three, and their continuations are counted once.
"""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from crossleap.errors import OutOfRoomError
from crossleap.jit import Kernels
from crossleap.model import Graph, SimplePath
from crossleap.plugin.backend import Run

from . import remembering_kernels as kernels
from .remembering_kernels import BITS, FRAME, HEAD
from .simple_paths import Stem, Walker

MEMORY_BYTES = 2**30
STEPS_BETWEEN_REPORTS = 2_000_000

_kernels = Kernels(
    kernels.spread,
    kernels.narrow,
    kernels.slot_of,
    kernels.enter,
    kernels.short_count,
    kernels.add,
    break_even=0,
)


def warm_up() -> None:
    count(Walker(SimplePath(Graph(2, [(1, 2)]), count=True)), Run())


def _bits(sets: Sequence[Collection[int]], nodes: int) -> Any:
    """Return a row of words for each set."""
    rows = np.zeros((len(sets), nodes // BITS + 1), np.int64)
    for row, members in zip(rows, sets, strict=True):
        listed = np.fromiter(members, np.int64)
        np.bitwise_or.at(row, listed // BITS, 1 << listed % BITS)
    return rows


def count(walker: Walker, run: Run) -> int:
    graph, nodes = walker.graph, len(walker.graph)
    after, before = _bits(graph.neighbours, nodes), _bits(graph.predecessors, nodes)
    words, total = after.shape[1], 0
    room = int(min(MEMORY_BYTES, run.memory_limit * 2**20 / 4)) // (8 * (HEAD + words))
    slots = 1 << min(room.bit_length() - 1, max(4, nodes + 2))
    memory, remembered = None, None
    for stem in walker.stems():
        if stem.lasts != remembered:  # other ends give other counts
            memory, remembered = np.zeros((slots, HEAD + words), np.int64), stem.lasts
        free = set(range(nodes)).difference(stem.barred, [stem.first])
        lasts, usable = _bits([stem.lasts, free], nodes)
        sets = (np.zeros((rows, words), np.int64) for rows in (nodes + 2, nodes + 2, nodes + 4))
        search = kernels.Search(
            after, before, lasts, memory, np.zeros((nodes + 2, FRAME), np.int64), *sets
        )
        search.usable[0] = usable
        total += _paths(search, stem.first, walker.most_steps(stem), run) - _too_short(walker, stem)
    return total // walker.problem.ways_to_walk(graph.one_way)


def _paths(search: kernels.Search, first: int, most: int, run: Run) -> int:
    search.frames[0, kernels.NODE], search.frames[0, kernels.MOVES] = first, most
    depth, steps = kernels.NOT_BEGUN, 0
    while (
        depth := _kernels.get(kernels.walk, compiled=True)(search, depth, STEPS_BETWEEN_REPORTS)
    ) >= 0:
        steps += STEPS_BETWEEN_REPORTS
        so_far = sum(map(_number, search.frames[: depth + 1]))
        run.progress(f"backtrack: at least {so_far:,} paths after {steps:,} steps")
    if depth == kernels.OVERFLOW:
        raise OutOfRoomError("the count has over 37 digits, which is too many for this search")
    return _number(search.frames[0])


def _number(frame: Any) -> int:
    return int(frame[kernels.HIGH]) << BITS | int(frame[kernels.LOW])


def _too_short(walker: Walker, stem: Stem) -> int:
    """Return how many of the paths that the kernel counts have too few moves."""
    shortest = [
        [stem.first],
        [v for v in walker.graph.neighbours[stem.first] if v not in stem.barred],
    ]
    lengths = min(walker.fewest_steps(stem), walker.most_steps(stem) + 1)
    return sum(1 for nodes in shortest[:lengths] for v in nodes if v in stem.lasts)
