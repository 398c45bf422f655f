"""Reach in k moves, by coordinates.

Variables, for each step t: `row[t]`, `col[t]`, `cell[t]` (their place in reading order, whose
domain is the free squares) and a Boolean for each move.
Constraints: each step makes one move (with `within`, at most one, and idle steps come last). A
leap shifts the coordinates. A slide keeps the piece on one unbroken line and changes its square.
Step 0 is a start and step k is a goal.
"""

from itertools import pairwise

from ortools.sat.python import cp_model

from crossleap.model import Board, Reach, Square
from crossleap.space import leaps, slides


class Coords:
    """The model with a row and a column for each step."""

    def __init__(self, problem: Reach) -> None:
        board = problem.board
        assert isinstance(board, Board)
        self.board, self.model, self.k = board, cp_model.CpModel(), problem.k
        self.jumps = leaps(board, problem.piece)
        self._add_squares(problem)
        self.lines = [self._line(way) for way in slides(problem.piece) if way > (0, 0)]
        self.moving: list[cp_model.IntVar] = []
        leaping = [self._add_move(t) for t in range(problem.k)]
        for earlier, later in pairwise(self.moving):
            self.model.add_implication(later, earlier)
        if not problem.within:
            self.model.add_bool_and(self.moving)
        if leaping and not self.lines:
            self._add_totals(leaping)
        # The linear relaxation settles open boards at once, and only slows cramped ones.
        cramped = min(board.rows, board.cols) < 3 * max([0, *map(max, self.jumps)])
        self.parameters: dict[str, object] = {"linearization_level": 0 if cramped else 1}

    def _add_squares(self, problem: Reach) -> None:
        board, model, steps = self.board, self.model, range(self.k + 1)
        free = cp_model.Domain(0, board.size - 1)
        if board.mask:
            free = cp_model.Domain.from_values(list(map(board.index, board.free_squares())))
        row = [model.new_int_var(1, board.rows, f"row{t}") for t in steps]
        col = [model.new_int_var(1, board.cols, f"col{t}") for t in steps]
        self.axes = row, col
        self.cell = [model.new_int_var_from_domain(free, f"cell{t}") for t in steps]
        for t in steps:
            model.add(self.cell[t] == (row[t] - 1) * board.cols + col[t] - 1)
        model.add_allowed_assignments([row[0], col[0]], problem.starts)
        model.add_allowed_assignments([row[-1], col[-1]], problem.goals)

    def _line(self, direction: tuple[int, int]) -> list[cp_model.IntVar]:
        """Return, for each step, the number of the line that way on which the piece stands."""
        table = _line_numbers(self.board, *direction)
        numbers = [self.model.new_int_var(0, self.board.size, "") for _ in self.cell]
        for cell, number in zip(self.cell, numbers, strict=True):
            self.model.add_element(cell, table, number)
        return numbers

    def _add_move(self, t: int) -> list[cp_model.IntVar]:
        """Return the Boolean of each leap."""
        model = self.model
        leap = [model.new_bool_var(f"leap{t}_{down}_{right}") for down, right in self.jumps]
        slide = [model.new_bool_var(f"slide{t}_{i}") for i in range(len(self.lines))]
        self.moving.append(model.new_bool_var(f"moves{t}"))
        model.add_exactly_one([*leap, *slide, ~self.moving[t]])
        for axis, place in enumerate(self.axes):
            arrives = place[t + 1] == place[t] + self._shift(axis, leap)
            model.add(arrives).only_enforce_if([~chosen for chosen in slide])
        for line, chosen in zip(self.lines, slide, strict=True):
            model.add(line[t + 1] == line[t]).only_enforce_if(chosen)
            model.add(self.cell[t + 1] != self.cell[t]).only_enforce_if(chosen)
        return leap

    def _add_totals(self, leaping: list[list[cp_model.IntVar]]) -> None:
        """These are implied, but spare the solver from refuting each order of the same leaps."""
        uses = [self.model.new_int_var(0, self.k, "") for _ in self.jumps]
        for i, times in enumerate(uses):
            self.model.add(times == sum(leap[i] for leap in leaping))
        self.model.add(sum(uses) == sum(self.moving))
        for axis, place in enumerate(self.axes):
            self.model.add(place[-1] == place[0] + self._shift(axis, uses))

    def _shift(self, axis: int, uses: list[cp_model.IntVar]) -> cp_model.LinearExpr | int:
        return sum(jump[axis] * times for jump, times in zip(self.jumps, uses, strict=True))

    def path(self, solver: cp_model.CpSolver) -> list[Square]:
        cells = [solver.value(cell) for cell in self.cell]
        return [self.board.at(c) for t, c in enumerate(cells) if t == 0 or c != cells[t - 1]]


def _line_numbers(board: Board, down: int, right: int) -> list[int]:
    """Number each square by the first square of the wall-free line through it."""
    numbers = list(range(board.size))
    for row, col in board.free_squares():
        if board.is_free(before := (row - down, col - right)):
            numbers[board.index((row, col))] = numbers[board.index(before)]
    return numbers
