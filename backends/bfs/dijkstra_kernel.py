"""The hot loop of Dijkstra's search on a board. It runs interpreted or compiled: see crossleap.jit.

The board is a padded grid, so a stride is an offset. The moves that no offset describes, such as
those across a seam or along a link, are listed cell by cell.
"""

from typing import NamedTuple

from crossleap.jit import Ints, unsigned
from crossleap.space.strides import LEAP, RIDE, ROLL

from .buckets import SIZE, WAITING, Queue, clear, drop_least, has_more, push
from .objectives import Objective

EXHAUSTED, NEEDS_ROOM = -1, -2
UNSEEN, WALL = 2**62, -1
"""Distances. A wall's is lower than any other, so no move ever improves on it."""
FRESH, GOAL, SETTLED = 0, 1, 2
"""Marks in the low bits of a cell's entry in `parent`. Above them stands 1 + the cell before."""
MARK_BITS = 2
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


def estimate(aim: Heuristic, cell: int) -> int:
    row = int((cell + 0.5) / aim.width)
    down, right = abs(row - aim.row), abs(cell - row * aim.width - aim.col)
    least = aim.long * max(down, right) + aim.short * min(down, right)
    marks = len(aim.goal_marks)
    for i in range(marks):
        least = max(least, abs(aim.goal_marks[i] - aim.landmarks[unsigned(cell * marks + i)]))
    return least


def through(objective: Objective, label: int, cost: int) -> int:
    sign, is_sum, base = objective
    return label + cost if is_sum else max(label, base + sign * cost)


def relax(moves: Moves, objective: Objective, distance: Ints, cell: int, found: Ints) -> int:
    """Make every move from a cell. Fill in the cells whose distances fell, and return how many."""
    strides, costs, begin, targets, ticks = moves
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
                cost = strides[i + 3] * (costs[unsigned(target)] if len(costs) else 1)
                new = through(objective, here, cost)
                one_side, other_side = cell + strides[i + 1], cell + strides[i + 2]
                is_open = min(distance[unsigned(one_side)], distance[unsigned(other_side)]) != WALL
                if new < old and is_open:
                    distance[unsigned(target)], found[unsigned(count)] = new, target
                    count += 1
            if manner != RIDE or old == WALL:
                break
            target += offset
    for slot in range(begin[cell], begin[cell + 1]) if len(begin) else range(0):
        new = through(objective, here, ticks[slot])
        if new < distance[targets[slot]]:
            distance[targets[slot]], found[count] = new, targets[slot]
            count += 1
    return count


def search(
    moves: Moves,
    objective: Objective,
    aim: Heuristic,
    queue: Queue,
    tree: tuple[Ints, Ints],
    sources: Ints,
    scratch: tuple[Ints, Ints],
) -> int:
    """Fill in distances and parents until a goal is settled.

    Returns its cell, EXHAUSTED or NEEDS_ROOM. `scratch` is room for the moves from one cell, and
    under a bottleneck for every cell: those that tie go in order, which keeps routes short.
    """
    (distance, parent), (found, ties) = tree, scratch
    room, ties_done, ties_found = len(queue.entries) // 3, 0, 0
    clear(queue, estimate(aim, sources[0]) if aim.width else 0)
    for cell in sources:
        distance[cell] = 0
        push(queue, estimate(aim, cell) if aim.width else 0, cell)
    while ties_done < ties_found or has_more(queue):
        if ties_done < ties_found:
            cell = ties[unsigned(ties_done)]
            ties_done += 1
        else:
            cell = queue.heap[1]
            drop_least(queue)
        link = parent[unsigned(cell)]
        if link & SETTLED:
            continue
        if link & GOAL:
            return cell
        parent[unsigned(cell)] = link | SETTLED
        count = relax(moves, objective, distance, cell, found)
        if queue.state[SIZE] + queue.state[WAITING] + count > room:
            return NEEDS_ROOM
        for i in range(count):
            target = found[i]
            parent[unsigned(target)] = (cell + 1) << MARK_BITS | parent[unsigned(target)] & GOAL
            key = distance[unsigned(target)]
            if not objective.is_sum and key == distance[unsigned(cell)]:
                ties[unsigned(ties_found)] = target
                ties_found += 1
            else:
                push(queue, key + (estimate(aim, target) if aim.width else 0), target)
    return EXHAUSTED
