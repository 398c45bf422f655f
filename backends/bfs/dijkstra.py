"""Dijkstra's search, or A*, on any board that is not plain: costs, seams, links, special pieces.

It aims at a single goal by the straight distance, and after some queries also by landmarks.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from crossleap.jit import Kernels, filled, uncleared, zeros
from crossleap.model import Answer, Board, Piece, Scale, Square
from crossleap.plugin.backend import Run, too_large
from crossleap.space import BoardSpace
from crossleap.space.strides import LEAP, Stride

from . import buckets
from . import dijkstra_kernel as kernel
from .dijkstra_kernel import FRESH, GOAL, NEEDS_ROOM, UNSEEN, WALL, Heuristic, Moves
from .method import Method
from .objectives import SUM, Objective, objective_of
from .padded import PaddedGrid
from .textbook import MAX_ARCS, SECONDS_A_MOVE

MAX_CELLS = 2**28
BREAK_EVEN = 300_000
SECONDS_INTERPRETED, SECONDS_COMPILED = 1e-6, 3e-8
"""For each move."""
LARGEST_KEPT = 5_000_000
LANDMARKS, QUERIES_BEFORE_LANDMARKS, LARGEST_MARKED = 8, 16, 2_000_000

_kernels = Kernels(
    *buckets.HELPERS, kernel.estimate, kernel.through, kernel.relax, break_even=4 * BREAK_EVEN
)
_NOTHING = array("q")
_NO_AIM = Heuristic(0, 0, 0, 0, 0, _NOTHING, _NOTHING)


def _is_worth_compiling(space: BoardSpace) -> bool:
    return space.most_arcs > BREAK_EVEN or _kernels.worth_compiling(space.most_arcs)


def _lists_every_move(space: BoardSpace) -> bool:
    """Return whether the kernel cannot make some stride as an offset from any square."""
    known = (LEAP,) if space.board.wrap else kernel.MANNERS
    return any(stride.manner not in known for stride in space.strides)


def _listed_moves(space: BoardSpace) -> int:
    """Return about how many moves must be listed one by one, as no offset describes them."""
    if _lists_every_move(space):
        return space.most_arcs
    board, grid = space.board, PaddedGrid(space)
    seam = 2 * (grid.down * board.cols + grid.right * board.rows) if board.wrap else 0
    return min(space.most_arcs, (seam + len(board.links)) * space.most_moves)


class Layout(PaddedGrid):
    """A board's moves, ready to be searched."""

    def __init__(self, space: BoardSpace) -> None:
        super().__init__(space)
        self.space, self.queries, self.landmarks = space, 0, _NOTHING
        board, by_numpy = space.board, _is_worth_compiling(space)
        self.blank = self.laid_out("q", UNSEEN, WALL, by_numpy)
        costs, self.landing, dearest = array("B"), 1, 1
        """`landing` is what every square costs, where there is no table."""
        if space.weighted and board.packed_costs:
            costs = self.laid_out(board.flat_costs.format, board.flat_costs, 0, by_numpy)
            dearest = int(self.inside(costs).max()) if by_numpy else max(costs)
        elif space.weighted:
            self.landing = dearest = board.unit_landing
        self.moves = Moves(self._strides(), costs, *self._listed())
        self.dearest = max(dearest * space.scale.root, max(self.moves.ticks, default=1))

    def _ticks(self, stride: Stride) -> int:
        scale = self.space.scale
        return self.landing * (scale.root if stride.slant else scale.one)

    def _strides(self) -> "array[int]":
        strides, board = array("q"), self.board
        for stride in () if _lists_every_move(self.space) else self.space.strides:
            if abs(stride.down) < board.rows and abs(stride.right) < board.cols:
                must_be_free = [*stride.clear, (0, 0), (0, 0)][:2]
                strides.extend(self.offset(*step) for step in (stride[:2], *must_be_free))
                strides.extend((self._ticks(stride), stride.manner))
        return strides

    def _squares_with_other_moves(self) -> list[Square]:
        board = self.board
        if _lists_every_move(self.space):
            return list(board.free_squares())
        squares = {tail for tail, _, _ in board.links}
        sides = {*range(1, self.right + 1), *range(board.cols - self.right + 1, board.cols + 1)}
        for row in range(1, board.rows + 1) if board.wrap else ():
            is_inner = self.down < row <= board.rows - self.down
            squares.update((row, col) for col in (sides if is_inner else range(1, board.cols + 1)))
        return sorted(filter(board.is_free, squares))

    def _listed(self) -> tuple["array[int]", "array[int]", "array[int]"]:
        """Return where each cell's listed moves begin, their cells and their ticks."""
        begin, targets, ticks = array("i"), array("i"), array("q")
        if squares := self._squares_with_other_moves():
            counts = filled(self.length)
            for square in squares:
                moves = self.space.moves(square)
                counts[self.cell(square)] = len(moves)
                targets.extend(map(self.cell, moves))
                ticks.extend(moves.values())
            begin.extend(accumulate(counts, initial=0))
        return begin, targets, ticks

    def aim(self, goal: Square) -> Heuristic:
        """Return the bound for one goal, where every move is a short leap with no cost table."""
        space = self.space
        only_leaps = all(stride.manner == LEAP for stride in space.strides)
        if self.moves.costs or self.moves.begin or not (space.strides and only_leaps):
            return _NO_AIM
        self.queries += 1
        is_worth_marking = space.reversible and self.length <= LARGEST_MARKED
        if (
            self.queries == QUERIES_BEFORE_LANDMARKS
            and is_worth_marking
            and _is_worth_compiling(space)
        ):
            self.landmarks = self._survey(goal)
        cell = self.cell(goal)
        at_goal = self.landmarks[cell * LANDMARKS : (cell + 1) * LANDMARKS]
        return Heuristic(
            self.width, *divmod(cell, self.width), *self._prices(), self.landmarks, at_goal
        )

    def _prices(self) -> tuple[int, int]:
        """Return prices for the longer and the shorter side of a gap that no leap undercuts."""
        leaps = [(*sorted(map(abs, s[:2])), self._ticks(s)) for s in self.space.strides]
        long = min(ticks // longer for _, longer, ticks in leaps)
        rests = [(ticks - long * longer) // shorter for shorter, longer, ticks in leaps if shorter]
        return long, min([long, *rests])

    def _survey(self, square: Square) -> "array[int]":
        """Return the distances from landmarks, each as far as can be from those before it.

        No route between two cells is shorter than the difference of their distances from a third.
        """
        import numpy as np

        def distances_from(source: Square) -> Any:
            distance = np.asarray(self.search([source], [], _NO_AIM, True)[1])
            return np.where(distance == UNSEEN, 0, distance)

        marks, nearest = np.zeros((self.length, LANDMARKS), np.int64), distances_from(square)
        for i in range(LANDMARKS):
            square = self.square(int(nearest.argmax())) if nearest.max() > 0 else square
            marks[:, i] = distance = distances_from(square)
            nearest = np.minimum(nearest, distance) if i else distance
        return array("q", marks.tobytes())

    def search(
        self,
        sources: Sequence[Square],
        goals: Iterable[Square],
        aim: Heuristic,
        compiled: bool,
        objective: Objective = SUM,
    ) -> tuple[int, "array[int]", "array[int]"]:
        """Return the nearest goal's cell or a negative number, the distances, and the parents."""
        search, cells = _kernels.get(kernel.search, compiled), array("i", map(self.cell, sources))
        # With a move an estimate rises by no more than a way back would cost, or its prices.
        span = 2 * self.dearest + 2 * aim.long * max(self.down, self.right)
        objective = objective.for_costs(0, self.dearest)
        found = filled(len(self.moves.strides) + 2 * self.space.most_moves + 1)
        ties = filled(0 if objective.is_sum else self.length + len(found))
        end, room = NEEDS_ROOM, max(len(cells), 2**15 if compiled else 2**6)
        while end == NEEDS_ROOM:
            distance, parent = self.blank[:], filled(self.length, FRESH)
            for goal in goals:
                parent[self.cell(goal)] = GOAL
            queue = buckets.new_queue(room, span, uncleared if compiled else zeros)
            end = search(
                self.moves, objective, aim, queue, (distance, parent), cells, (found, ties)
            )
            room *= 8
        return end, distance, parent


@lru_cache(maxsize=2)
def _kept_layout(board: Board, piece: Piece, scale: Scale | None, takes_dearest: bool) -> Layout:
    space = BoardSpace(board, piece, scale)
    space.takes_dearest_move = takes_dearest
    return Layout(space)


@lru_cache
def _compile(cost: int) -> None:
    space = BoardSpace(Board(1, 1, costs=[[cost]]), Piece("wazir"), Scale())
    Layout(space).search([(1, 1)], [], _NO_AIM, True)


class Dijkstra(Method):
    """Dijkstra's search on a board."""

    space: BoardSpace

    def too_large(self) -> str | None:
        if _listed_moves(self.space) > MAX_ARCS:
            return too_large("moves", self.space.most_arcs, MAX_ARCS)
        return too_large("cells", PaddedGrid(self.space).length, MAX_CELLS)

    def most_seconds(self) -> float:
        steps = self.space.most_arcs + self.space.board.size
        searching = max(min(steps, BREAK_EVEN) * SECONDS_INTERPRETED, steps * SECONDS_COMPILED)
        return _listed_moves(self.space) * SECONDS_A_MOVE + searching

    def _is_compiled(self) -> bool:
        return self.always_compiled or _is_worth_compiling(self.space)

    def warm_up(self) -> None:
        if self._is_compiled():  # a table of bytes and one of larger costs each have their code
            _compile(1 if self.space.board.flat_costs.itemsize == 1 else 256)

    def _layout(self) -> Layout:
        space = self.space
        _kernels.charge(space.most_arcs)
        if space.board.size > LARGEST_KEPT:
            return Layout(space)
        scale = space.scale if space.weighted else None
        return _kept_layout(space.board, space.piece, scale, space.takes_dearest_move)

    def solve(self, run: Run) -> Answer:
        problem, compiled = self.problem, self._is_compiled()
        with run.building():
            layout = self._layout()
        run.size["cells"] = layout.length
        has_one_pair = len(problem.goals) == len(problem.starts) == 1
        objective = objective_of(problem)
        aim = layout.aim(problem.goals[0]) if has_one_pair and objective.is_sum else _NO_AIM
        cell, _, parent = layout.search(problem.starts, problem.goals, aim, compiled, objective)
        cells = []
        while cell >= 0:
            cells.append(cell)
            cell = (parent[cell] >> kernel.MARK_BITS) - 1
        return self.answer(layout.route(reversed(cells)))

    def table(self) -> Any:
        compiled, layout = self._is_compiled(), self._layout()
        distance = layout.search(self.problem.starts, [], _NO_AIM, compiled)[1]
        if not compiled:
            return tuple(-1 if ticks == UNSEEN else ticks for ticks in layout.unpadded(distance))
        flat = layout.inside(distance).flatten()
        flat[flat == UNSEEN] = -1
        return flat
