"""The hot loop of Dijkstra's search on a board. It runs interpreted or compiled: see crossleap.jit.

The board is a padded grid, so a stride is an offset. The moves that no offset describes, such as
those across a seam or along a link, are listed cell by cell.

The queue is a ring of buckets, each for a narrow range of keys. Only the bucket whose turn it is
gets sorted, in a binary heap, so a step costs little more than in a breadth-first search.
"""

from typing import NamedTuple

from crossleap.jit import Ints, unsigned
from crossleap.space.strides import LEAP, RIDE, ROLL

EXHAUSTED, NEEDS_ROOM = -1, -2
UNSEEN, WALL = 2**62, -1
"""Distances. A wall's is lower than any other, so no move ever improves on it."""
FRESH, GOAL, SETTLED = 0, 1, 2
"""Marks in the low bits of a cell's entry in `parent`. Above them stands 1 + the cell before."""
MARK_BITS = 2
RING = 512
MANNERS = LEAP, RIDE, ROLL
"""The strides that it makes by offsets. A piece with any other has all its moves listed."""


class Moves(NamedTuple):
    strides: Ints
    """Five numbers each: the offset, two offsets that must be free, the ticks, and the manner."""
    costs: Ints
    """Of landing on each cell; empty if all are 1."""
    begin: Ints
    """Where each cell's listed moves begin; empty if there are none."""
    targets: Ints
    ticks: Ints


class Heuristic(NamedTuple):
    """A lower bound on what is left: prices for rows and columns, and distances from landmarks."""

    width: int
    row: int
    col: int
    long: int
    short: int
    """The prices of the longer and of the shorter of the two distances to the goal."""
    landmarks: Ints
    """For each cell in turn, its distance from each landmark."""
    goal_marks: Ints


class Queue(NamedTuple):
    shift: int
    """A bucket holds the keys that are equal after this shift to the right."""
    first: Ints
    """Each bucket's first entry, or -1."""
    entries: Ints
    """Three numbers each: the key, the cell, and the next entry in its bucket or the free list."""
    heap: Ints
    """Two numbers each: the key and the cell."""


def sift(heap: Ints, size: int, key: int, cell: int) -> None:
    """Put an entry into the place `size`, and move it up."""
    while size > 0 and heap[unsigned((size - 1) >> 1 << 1)] > key:
        parent = (size - 1) >> 1
        heap[unsigned(2 * size)] = heap[unsigned(2 * parent)]
        heap[unsigned(2 * size + 1)] = heap[unsigned(2 * parent + 1)]
        size = parent
    heap[unsigned(2 * size)], heap[unsigned(2 * size + 1)] = key, cell


def drop_least(heap: Ints, size: int) -> None:
    """Remove the first entry of a heap that will then hold `size`."""
    key, cell, place = heap[unsigned(2 * size)], heap[unsigned(2 * size + 1)], 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[unsigned(2 * child + 2)] < heap[unsigned(2 * child)]
        if heap[unsigned(2 * child)] >= key:
            break
        heap[unsigned(2 * place)] = heap[unsigned(2 * child)]
        heap[unsigned(2 * place + 1)] = heap[unsigned(2 * child + 1)]
        place = child
    heap[unsigned(2 * place)], heap[unsigned(2 * place + 1)] = key, cell


def estimate(aim: Heuristic, cell: int) -> int:
    row = int((cell + 0.5) / aim.width)
    down, right = abs(row - aim.row), abs(cell - row * aim.width - aim.col)
    least = aim.long * max(down, right) + aim.short * min(down, right)
    marks = len(aim.goal_marks)
    for i in range(marks):
        least = max(least, abs(aim.goal_marks[i] - aim.landmarks[unsigned(cell * marks + i)]))
    return least


def search(
    moves: Moves,
    aim: Heuristic,
    queue: Queue,
    distance: Ints,
    parent: Ints,
    sources: Ints,
    found: Ints,
) -> int:
    """Fill in distances and parents until a goal is settled.

    Returns its cell, EXHAUSTED or NEEDS_ROOM. `found` is room for the moves from one cell.
    """
    strides, costs, begin, targets, ticks = moves
    shift, first, entries, heap = queue
    room, size, waiting, used, spare = len(entries) // 3, 0, 0, 0, -1
    for cell in sources:
        distance[cell] = 0
        sift(heap, size, estimate(aim, cell) if aim.width else 0, cell)
        size += 1
    turn = heap[0] >> shift
    while size or waiting:
        while not size:
            turn += 1
            entry = first[unsigned(turn & (RING - 1))]
            first[unsigned(turn & (RING - 1))] = -1
            while entry >= 0:
                at = 3 * entry
                sift(heap, size, entries[unsigned(at)], entries[unsigned(at + 1)])
                size, waiting = size + 1, waiting - 1
                following = entries[unsigned(at + 2)]
                entries[unsigned(at + 2)], spare = spare, entry
                entry = following
        cell = heap[1]
        size -= 1
        drop_least(heap, size)
        link = parent[unsigned(cell)]
        if link & SETTLED:
            continue
        if link & GOAL:
            return cell
        parent[unsigned(cell)] = link | SETTLED
        here, count = distance[unsigned(cell)], 0
        for i in range(0, len(strides), 5):
            offset, manner = strides[i], strides[i + 4]
            target = cell + offset
            if manner == ROLL:
                while distance[target] != WALL and distance[target + offset] != WALL:
                    target += offset
            while True:
                old = distance[unsigned(target)]
                if old > here:
                    new = here + strides[i + 3] * (costs[unsigned(target)] if len(costs) else 1)
                    if (
                        new < old
                        and min(
                            distance[unsigned(cell + strides[i + 1])],
                            distance[unsigned(cell + strides[i + 2])],
                        )
                        != WALL
                    ):
                        distance[unsigned(target)], found[unsigned(count)] = new, target
                        count += 1
                if manner != RIDE or old == WALL:
                    break
                target += offset
        for slot in range(begin[cell], begin[cell + 1]) if len(begin) else range(0):
            if here + ticks[slot] < distance[targets[slot]]:
                distance[targets[slot]], found[count] = here + ticks[slot], targets[slot]
                count += 1
        if size + waiting + count > room:
            return NEEDS_ROOM
        for i in range(count):
            target = found[i]
            parent[unsigned(target)] = (cell + 1) << MARK_BITS | parent[unsigned(target)] & GOAL
            key = distance[unsigned(target)] + (estimate(aim, target) if aim.width else 0)
            if key >> shift <= turn:
                sift(heap, size, key, target)
                size += 1
                continue
            entry = spare if spare >= 0 else used
            at, bucket = 3 * entry, unsigned((key >> shift) & (RING - 1))
            spare, used = (entries[unsigned(at + 2)], used) if spare >= 0 else (spare, used + 1)
            entries[unsigned(at)], entries[unsigned(at + 1)] = key, target
            entries[unsigned(at + 2)], first[bucket] = first[bucket], entry
            waiting += 1
    return EXHAUSTED
