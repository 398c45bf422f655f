"""The hot loops of the breadth-first search. They run interpreted or compiled: see crossleap.jit.

The board is a padded grid, so a move is an offset and needs no bounds check.
A visited cell holds FIRST + its level modulo `modulus`. Neighbours differ by at most one level, so
a modulus of 3 is enough to walk back, and a cell fits in a byte. To tell odd walks from even ones
the array holds the board twice, `plane` cells apart, and every move changes copy.
"""

from typing import NamedTuple

from crossleap.jit import Ints, unsigned

GOAL, FREE, WALL, FIRST = -1, 0, 1, 2
EXHAUSTED, NEEDS_ROOM = -1, -2
BLOCK = 1024


class Plan(NamedTuple):
    """What stays the same through a search."""

    leaps: Ints
    rays: Ints
    plane: int
    modulus: int
    wide: int
    """A level of this many cells is searched without branches."""
    last: int
    """The level at which to stop."""


class Pruning(NamedTuple):
    """Cells too far from the one goal to reach it by the last level go no further.

    That loses no path so short, and changes no level along one. A width of 0 is no aim.
    """

    width: int = 0
    row: int = 0
    col: int = 0
    most_down: int = 0
    most_right: int = 0
    most_both: int = 0
    """The most that a leap covers down, across and in sum."""


class Front(NamedTuple):
    queue: Ints
    """Its two halves take turns to hold a level."""
    cells: int
    """How many cells of the level lead the queue."""
    level: int


def advance(
    grid: Ints, swept: Ints, plan: Plan, aim: Pruning, front: Front
) -> tuple[int, int, int]:
    """Search on from a front.

    Returns a goal's cell (its level is finished too), EXHAUSTED or NEEDS_ROOM; then the level
    reached and its number of cells.
    """
    leaps, rays, plane, modulus, wide, last = plan
    width, goal_row, goal_col, most_down, most_right, most_both = aim
    queue, count, level = front
    half, base, found = len(queue) // 2, 0, EXHAUSTED
    mark = FIRST + level % modulus
    while count and level < last and found == EXHAUSTED:
        if half < len(grid) and (len(rays) or count * len(leaps) >= half):
            for i in range(count):
                queue[i] = queue[base + i]
            return NEEDS_ROOM, level, count
        shift = -plane if level & 1 else plane
        level += 1
        mark = mark + 1 if mark + 1 < FIRST + modulus else FIRST
        tail = half - base
        is_wide = count >= wide and not len(rays)
        # In a wide level the processor cannot guess which cells are new, so those loops do not
        # branch on it: every target is written to the queue, and only a new one stays there.
        for block in range(base, base + count if is_wide else 0, BLOCK):
            origins = queue[block : min(block + BLOCK, base + count)]
            for leap in leaps:
                step, top = shift + leap, unsigned(tail)
                for source in origins:
                    queue[top] = source + step
                    top += unsigned(grid[unsigned(source + step)] <= FREE)
                fresh = queue[tail:top]
                for new in fresh:
                    if grid[unsigned(new)] == GOAL:
                        found = new
                    grid[unsigned(new)] = mark
                tail += len(fresh)
        for i in range(base, base + count if not is_wide else 0):
            origin = queue[i] + shift
            for leap in leaps:
                cell = origin + leap
                if grid[cell] <= FREE:
                    found = cell if grid[cell] == GOAL else found
                    grid[cell], queue[tail] = mark, cell
                    tail += 1
            for j in range(len(rays)):
                # A ray ends where an earlier one in its direction passed: each cell is swept once.
                ray, bit = rays[j], 1 << j
                cell = origin + ray
                while grid[unsigned(cell)] != WALL and not swept[unsigned(cell)] & bit:
                    swept[unsigned(cell)] |= bit
                    if grid[unsigned(cell)] <= FREE:
                        found = cell if grid[cell] == GOAL else found
                        grid[cell], queue[tail] = mark, cell
                        tail += 1
                    cell += ray
        base = half - base
        if width:
            level_cells, tail, left = queue[base:tail], base, last - level
            inverse = 1 / width
            for kept in level_cells:
                row = int((kept + 0.5) * inverse)  # exact, and far quicker than dividing
                down, right = abs(row - goal_row), abs(kept - row * width - goal_col)
                queue[unsigned(tail)] = kept
                tail += (
                    (down <= left * most_down)
                    & (right <= left * most_right)
                    & (down + right <= left * most_both)
                )
        count = tail - base
    return found, level, count


def walk_back(
    grid: Ints,
    moves: tuple[Ints, Ints],
    plane: int,
    width: int,
    top: int,
    cell: int,
    route: tuple[Ints, Ints],
) -> None:
    """Fill in the rows and columns of a shortest walk to `cell`; `top` is the cell of (1, 1)."""
    (leaps, rays), (rows, cols) = moves, route
    for level in range(len(rows) - 1, -1, -1):
        place = cell - top - (plane if level & 1 else 0)
        rows[level] = place // width + 1
        cols[level] = place - (rows[level] - 1) * width + 1
        if level == 0:
            break
        origin = cell + (-plane if level & 1 else plane)
        mark = FIRST + (level - 1) % 3
        cell = -1
        for leap in leaps:
            if grid[origin + leap] == mark:
                cell = origin + leap
                break
        for ray in rays:
            near = origin + ray
            while cell < 0 and grid[near] != WALL:
                if grid[near] == mark:
                    cell = near
                near += ray
