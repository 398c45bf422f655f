"""The hot loops of the flat search. They run interpreted or compiled: see crossleap.jit.

The board is a flat array with a margin of walls, so a move is an offset and needs no bounds check.
A visited cell holds FIRST + its level modulo `modulus`. Neighbours differ by at most one level, so
a modulus of 3 is enough to walk back, and a cell fits in a byte. To tell odd walks from even ones
the array holds the board twice, `plane` cells apart, and every move changes copy.
"""

from crossleap.jit import Ints

GOAL, FREE, WALL, FIRST = -1, 0, 1, 2
EXHAUSTED, NEEDS_ROOM = -1, -2


def advance(
    grid: Ints,
    swept: Ints,
    queue: Ints,
    leaps: Ints,
    rays: Ints,
    plane: int,
    modulus: int,
    count: int,
    level: int,
    last: int,
) -> tuple[int, int, int]:
    """Search on from the `count` cells of `level` that lead the queue, up to level `last`.

    The two halves of the queue take turns to hold a level. Returns a goal's cell (its level is
    finished too), EXHAUSTED or NEEDS_ROOM; then the level reached and its number of cells.
    """
    half = len(queue) // 2
    base = 0
    found = EXHAUSTED
    while count and level < last and found == EXHAUSTED:
        if half < len(grid) and (len(rays) or count * len(leaps) > half):
            for i in range(count):
                queue[i] = queue[base + i]
            return NEEDS_ROOM, level, count
        shift = -plane if level % 2 else plane
        level += 1
        mark = FIRST + level % modulus
        tail = half - base
        for i in range(base, base + count):
            origin = queue[i] + shift
            for j in range(len(leaps)):
                cell = origin + leaps[j]
                if grid[cell] <= FREE:
                    if grid[cell] == GOAL:
                        found = cell
                    grid[cell] = mark
                    queue[tail] = cell
                    tail += 1
            for j in range(len(rays)):
                # A ray ends where an earlier one in its direction passed: each cell is swept once.
                cell = origin + rays[j]
                while grid[cell] != WALL and not swept[cell] & (1 << j):
                    swept[cell] |= 1 << j
                    if grid[cell] <= FREE:
                        if grid[cell] == GOAL:
                            found = cell
                        grid[cell] = mark
                        queue[tail] = cell
                        tail += 1
                    cell += rays[j]
        base = half - base
        count = tail - base
    return found, level, count


def walk_back(
    grid: Ints,
    leaps: Ints,
    rays: Ints,
    plane: int,
    width: int,
    top: int,
    cell: int,
    rows: Ints,
    cols: Ints,
) -> None:
    """Fill `rows` and `cols` with a shortest walk to `cell`; `top` is the cell of square (1, 1)."""
    for level in range(len(rows) - 1, -1, -1):
        place = cell - top - (plane if level % 2 else 0)
        rows[level] = place // width + 1
        cols[level] = place % width + 1
        if level == 0:
            break
        origin = cell + (-plane if level % 2 else plane)
        mark = FIRST + (level - 1) % 3
        cell = -1
        for j in range(len(leaps)):
            if grid[origin + leaps[j]] == mark:
                cell = origin + leaps[j]
                break
        for j in range(len(rays)):
            near = origin + rays[j]
            while cell < 0 and grid[near] != WALL:
                if grid[near] == mark:
                    cell = near
                near += rays[j]
