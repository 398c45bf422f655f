"""A board laid out in one flat array, with a margin of walls round it.

A move is then an offset, and needs no test for the edge. The columns of walls after each row are
also those before the next.
"""

from array import array
from collections.abc import Iterable
from typing import Any

from crossleap.jit import filled
from crossleap.model import Route, Square
from crossleap.space import BoardSpace


class PaddedGrid:
    """A board as one flat array, with a margin of walls."""

    def __init__(self, space: BoardSpace) -> None:
        self.board = board = space.board
        self.down = min(board.rows, max((abs(s.down) for s in space.strides), default=0))
        self.right = min(board.cols, max((abs(s.right) for s in space.strides), default=0))
        """The rows of walls above and below, and the columns of walls after each row."""
        self.width = board.cols + self.right
        self.top = self.down * self.width + self.right
        """The cell of the square (1, 1)."""
        self.length = self.top + (board.rows + self.down) * self.width

    def offset(self, down: int, right: int) -> int:
        return down * self.width + right

    def cell(self, square: Square) -> int:
        return self.top + self.offset(square[0] - 1, square[1] - 1)

    def square(self, cell: int) -> Square:
        row, col = divmod(cell - self.top, self.width)
        return row + 1, col + 1

    def route(self, cells: Iterable[int]) -> Route:
        return Route.of(map(self.square, cells))

    def laid_out(self, typecode: str, free: Any, wall: int, by_numpy: bool) -> "array[int]":
        """Return the cells, with `wall` on each wall and in the margin.

        `free` is the number for every free square, or a flat table with one for each.
        """
        board, cells = self.board, filled(self.length, wall, typecode)
        if by_numpy:
            import numpy as np

            inside = self.inside(cells)
            inside[:] = free if isinstance(free, int) else np.asarray(free).reshape(board.shape)
            if board.mask:
                is_wall = np.frombuffer(board.mask, np.bool_).reshape(board.shape)
                inside += is_wall * (wall - inside)  # without a branch
            return cells
        for row in range(board.rows):
            begin = row * board.cols
            values = (
                [free] * board.cols if isinstance(free, int) else free[begin : begin + board.cols]
            )
            pairs = zip(values, board.row(row + 1), strict=True)
            first = self.top + row * self.width
            cells[first : first + board.cols] = array(
                typecode, [wall if is_wall else value for value, is_wall in pairs]
            )
        return cells

    def inside(self, cells: Any) -> Any:
        """Return a NumPy view of the board's own cells, in rows."""
        import numpy as np

        lines = np.asarray(cells)[self.top : self.top + self.board.rows * self.width]
        return lines.reshape(-1, self.width)[:, : self.board.cols]

    def unpadded(self, cells: Any) -> list[int]:
        """Return the board's own cells in reading order, without NumPy."""
        firsts = range(self.top, self.top + self.board.rows * self.width, self.width)
        return [value for first in firsts for value in cells[first : first + self.board.cols]]
