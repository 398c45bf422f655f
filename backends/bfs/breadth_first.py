"""Breadth-first search on a plain board: leapers and sliders among walls, with no costs.

With one goal, a compiled search for a leaper first keeps to the squares that could lie on a nearly
straight path, going by the longest leap. A path found there is a shortest one; if there is none,
the whole board is searched. A slider's ray stops where an earlier ray in the same direction passed,
so the search is linear in the squares for every piece.

Where any move can be undone, a walk can be lengthened by two. Reach in exactly k then needs only
the shortest walk with k's parity.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from crossleap.jit import Kernels, filled
from crossleap.limits import MAX_ROUTE_SQUARES
from crossleap.model import Answer, Board, Piece, Route, Square
from crossleap.plugin.backend import Run, too_large
from crossleap.space import BoardSpace
from crossleap.space.strides import LEAP, RIDE

from . import breadth_first_kernels as kernels
from .breadth_first_kernels import FIRST, FREE, GOAL, NEEDS_ROOM, WALL, Front, Plan, Pruning
from .method import Method
from .padded import PaddedGrid
from .textbook import SECONDS_A_MOVE, SECONDS_A_STEP_BACK, list_paths

MAX_CELLS = 2**30
BREAK_EVEN = 2_000_000
SECONDS_INTERPRETED, SECONDS_COMPILED = 2e-7, 1e-8
"""For each step."""
SMALL = 1000
"""A table of up to this many squares is made without NumPy."""
LARGEST_KEPT = 20_000_000
NO_LIMIT = 2**31 - 10
WIDE_LEVEL = 16
LEAST_QUEUE = 2**14

_kernels = Kernels(break_even=4 * BREAK_EVEN)


def _steps(space: BoardSpace) -> int:
    per_square = sum(1 if stride.manner == LEAP else 3 for stride in space.strides)
    return space.board.size * (1 + per_square)


def _is_worth_compiling(steps: int) -> bool:
    return steps > BREAK_EVEN or _kernels.worth_compiling(steps)


class Layout(PaddedGrid):
    """A board and a piece, ready to be searched."""

    def __init__(self, board: Board, piece: Piece) -> None:
        super().__init__(space := BoardSpace(board, piece))
        self.steps = _steps(space)
        self.jumps = [stride[:2] for stride in space.strides if stride.manner == LEAP]
        self.leaps = array("i", (self.offset(*jump) for jump in self.jumps))
        self.rays = array("i", (self.offset(*s[:2]) for s in space.strides if s.manner == RIDE))
        self.blank = self.laid_out("b", FREE, WALL, by_numpy=_is_worth_compiling(self.steps))


_kept_layout = lru_cache(maxsize=4)(Layout)


class Search:
    """One search on a copy of a layout's array."""

    def __init__(self, board: Board, piece: Piece, by_parity: bool, compiled: bool = False) -> None:
        is_kept = board.size <= LARGEST_KEPT
        self.layout = layout = _kept_layout(board, piece) if is_kept else Layout(board, piece)
        self.plane = layout.length if by_parity else 0
        if by_parity:
            self.grid = layout.blank * 2
        else:
            self.grid = layout.blank[:] if is_kept else layout.blank
        self.compiled = compiled or _is_worth_compiling(layout.steps)
        _kernels.charge(layout.steps)
        self.level, self.aim = 0, Pruning()

    def take_aim(self, start: Square, goal: Square) -> int:
        """Search only toward this goal. Return a guess at the moves, a little over the least."""
        layout = self.layout
        down = max(r for r, _ in layout.jumps)
        right = max(c for _, c in layout.jumps)
        both = max(r + c for r, c in layout.jumps)
        self.aim = Pruning(
            layout.width, *divmod(layout.cell(goal), layout.width), down, right, both
        )
        rows, cols = abs(goal[0] - start[0]), abs(goal[1] - start[1])
        fewest = max(rows // max(1, down), cols // max(1, right), (rows + cols) // both)
        return fewest + fewest // 256 + 4

    def run(
        self, sources: Sequence[Square], goals: Sequence[int], last: int, modulus: int = 3
    ) -> int:
        """Return the cell of a nearest goal within `last` moves, or a negative number."""
        grid, layout = self.grid, self.layout
        queue = array("i", map(layout.cell, sources))
        for cell in goals:
            grid[cell] = GOAL
        found = next((cell for cell in queue if grid[cell] == GOAL), NEEDS_ROOM)
        for cell in queue:
            grid[cell] = FIRST
        swept = filled(len(grid) if layout.rays else 0, 0, "B")
        advance, count = _kernels.get(kernels.advance, self.compiled), len(queue)
        wide = WIDE_LEVEL if self.compiled else NO_LIMIT
        plan = Plan(layout.leaps, layout.rays, self.plane, modulus, wide, last)
        while found == NEEDS_ROOM:
            room = max(2 * count * len(layout.leaps), count, LEAST_QUEUE)
            half = 1 + (len(grid) if layout.rays else min(len(grid), room))  # 1: a spare write
            queue, level_cells = filled(2 * half), queue[:count]
            queue[:count] = level_cells
            front = Front(queue, count, self.level)
            found, self.level, count = advance(grid, swept, plan, self.aim, front)
        return found

    def route(self, end: int) -> Route:
        layout, route = self.layout, Route(filled(self.level + 1), filled(self.level + 1))
        walk_back = _kernels.get(kernels.walk_back, self.compiled)
        moves, squares = (layout.leaps, layout.rays), (route.rows, route.cols)
        walk_back(self.grid, moves, self.plane, layout.width, layout.top, end, squares)
        return route

    def parents(self, cell: int) -> set[int]:
        grid = self.grid
        mark = FIRST + (grid[cell] - FIRST - 1) % 3
        near = [cell + leap for leap in self.layout.leaps]
        for ray in self.layout.rays:
            other = cell + ray
            while grid[other] != WALL:
                near.append(other)
                other += ray
        return {other for other in near if grid[other] == mark}

    def count(self, goals: Sequence[int]) -> int:
        """Carry the number of ways back from the goals that were reached, a level at a time."""
        ways = Counter(cell for cell in goals if self.grid[cell] != GOAL)
        for _ in range(self.level):
            ways, later = Counter(), ways
            for cell, count in later.items():
                for parent in self.parents(cell):
                    ways[parent] += count
        return ways.total()


@lru_cache
def _compile() -> None:
    search = Search(Board(2, 2), Piece("king"), False, compiled=True)
    search.route(search.run([(1, 1)], [search.layout.cell((2, 2))], NO_LIMIT))


class BreadthFirst(Method):
    """Breadth-first search on a board."""

    space: BoardSpace

    def _cells(self) -> int:
        planes = 1 if self.problem.exact_moves is None else 2
        return planes * PaddedGrid(self.space).length

    def too_large(self) -> str | None:
        return too_large("cells", self._cells(), MAX_CELLS)

    def most_seconds(self) -> float:
        if self.problem.count:
            return self.space.most_arcs * SECONDS_A_MOVE
        steps = _steps(self.space) + self._cells()
        # Large boards are compiled; the interpreted ones never take longer than the break-even.
        searching = max(min(steps, BREAK_EVEN) * SECONDS_INTERPRETED, steps * SECONDS_COMPILED)
        return searching + (self.problem.most_moves or 0) * SECONDS_A_STEP_BACK

    def warm_up(self) -> None:
        if self.always_compiled or _is_worth_compiling(_steps(self.space)):
            _compile()

    def _search(self, by_parity: bool) -> Search:
        return Search(self.space.board, self.space.piece, by_parity, self.always_compiled)

    def solve(self, run: Run) -> Answer:
        problem, starts = self.problem, self.movable_starts()
        by_parity = problem.exact_moves is not None
        last = NO_LIMIT if problem.most_moves is None else problem.most_moves
        with run.building():
            search = self._search(by_parity)
        goals = [search.layout.cell(goal) + last % 2 * search.plane for goal in problem.goals]
        guess = min(last, self._aimed_guess(search))
        end = search.run(starts, goals, guess)
        if end < 0 and guess < last:  # there is no nearly straight path, so search everywhere
            del search
            search = self._search(by_parity)
            end = search.run(starts, goals, last)
        run.size["cells"] = len(search.grid)
        run.add_stats(levels=search.level)
        if end < 0:
            return self.out_of_reach()
        if search.level >= MAX_ROUTE_SQUARES:
            return Answer("unsupported", reason=f"the path has over {MAX_ROUTE_SQUARES:,} squares")
        if problem.count:
            return Answer("found", search.route(end), count=search.count(goals))
        return self.answer(search.route(end))

    def _aimed_guess(self, search: Search) -> int:
        """Pruning the search at a leaper's one goal, and return the moves to allow it at first."""
        problem, layout = self.problem, search.layout
        has_one_pair = len(problem.starts) == len(problem.goals) == 1
        only_leaps = bool(layout.leaps) and not layout.rays
        if search.compiled and has_one_pair and only_leaps and not search.plane:
            return search.take_aim(problem.start, problem.goals[0])
        return NO_LIMIT

    def all_paths(self) -> Iterator[list[Square]]:
        search = self._search(by_parity=False)
        goals = list(map(search.layout.cell, self.problem.goals))
        sources = set(map(search.layout.cell, self.problem.starts))
        search.run(self.problem.starts, goals, NO_LIMIT)
        ends = [cell for cell in goals if search.grid[cell] != GOAL]
        paths = list_paths(ends, lambda c: () if c in sources else search.parents(c), sources)
        return (list(map(search.layout.square, path)) for path in paths)

    def table(self) -> Any:
        return self._tables(by_parity=False)[0]

    def parity_tables(self) -> list[Any]:
        return self._tables(by_parity=True)

    def _tables(self, by_parity: bool) -> list[Any]:
        search = self._search(by_parity)
        layout, is_small = search.layout, self.space.board.size <= SMALL
        search.grid = array("i", search.grid) if is_small else _widened(search.grid)
        search.run(self.problem.starts, [], NO_LIMIT, modulus=NO_LIMIT)
        cells = memoryview(search.grid)
        planes = [cells[begin:] for begin in range(0, len(cells), layout.length)]
        if is_small:
            return [tuple([max(-1, x - FIRST) for x in layout.unpadded(p)]) for p in planes]
        return [(layout.inside(plane) - FIRST).clip(min=-1).ravel() for plane in planes]


def _widened(cells: "array[int]") -> "array[int]":
    import numpy as np

    wide = filled(len(cells))
    np.asarray(wide)[:] = cells
    return wide
