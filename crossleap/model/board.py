"""Squares and boards."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.limits import MAX_SIDE, MAX_SQUARES

Square = tuple[int, int]
"""(row, col), from 1, with row 1 on top."""


def whole(value: Any, what: str, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {quote(value)}")
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{what} must be from {least:,} to {most:,}, not {quote(number)}")
    return number


@dataclass(frozen=True, init=False, repr=False)
class Board:
    """A rectangle of squares, some of them walls.

    >>> board = Board(3, 4, walls=[(2, 2)])
    >>> board.free_count, board.is_free((2, 2))
    (11, False)
    """

    rows: int
    cols: int
    mask: bytes
    """A byte a square in reading order, 1 for a wall; empty if there is no wall."""

    def __init__(self, rows: int, cols: int, walls: Iterable[Square] = ()) -> None:
        object.__setattr__(self, "rows", whole(rows, "the number of rows", 1, MAX_SIDE))
        object.__setattr__(self, "cols", whole(cols, "the number of columns", 1, MAX_SIDE))
        if self.size > MAX_SQUARES:
            raise InputError(f"{self} has over {MAX_SQUARES:,} squares; use a smaller board")
        if not isinstance(walls, Iterable):
            raise InputError(f"walls must be a list of squares, not {quote(walls)}")
        mask = bytearray()
        for wall in walls:
            index = self.index(self.square(wall, "wall"))
            mask = mask or bytearray(self.size)
            mask[index] = 1
        object.__setattr__(self, "mask", bytes(mask))

    @classmethod
    def from_mask(cls, rows: int, cols: int, mask: Any) -> "Board":
        """A board from a NumPy array or bytes, in which what is not 0 is a wall."""
        board = cls(rows, cols)
        if hasattr(mask, "astype"):
            if mask.ndim > 1 and mask.shape != (rows, cols):
                raise InputError(f"a mask of shape {mask.shape} does not fit a {board} board")
            data: bytes = mask.astype(bool, copy=False).tobytes()
        else:
            data = bytes(mask).translate(b"\0" + b"\1" * 255)
        if len(data) != board.size:
            raise InputError(f"a {board} board needs a mask of {board.size}, not {len(data)}")
        object.__setattr__(board, "mask", data if 1 in data else b"")
        return board

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"

    def __repr__(self) -> str:
        count = self.size - self.free_count
        walls = f"<{count} walls>" if count > 20 else repr(list(self.walls))
        return f"Board({self.rows}, {self.cols}{f', walls={walls}' if count else ''})"

    def __contains__(self, square: Square) -> bool:
        return 1 <= square[0] <= self.rows and 1 <= square[1] <= self.cols

    @property
    def size(self) -> int:
        return self.rows * self.cols

    @cached_property
    def free_count(self) -> int:
        return self.size - self.mask.count(1)

    @property
    def walls(self) -> tuple[Square, ...]:
        found = []
        index = -1
        while (index := self.mask.find(1, index + 1)) >= 0:
            found.append(self.at(index))
        return tuple(found)

    def index(self, square: Square) -> int:
        """A square's place in reading order, from 0."""
        return (square[0] - 1) * self.cols + square[1] - 1

    def at(self, index: int) -> Square:
        return index // self.cols + 1, index % self.cols + 1

    def row(self, row: int) -> bytes:
        """One row of the mask."""
        return self.mask[(row - 1) * self.cols : row * self.cols] or bytes(self.cols)

    def is_free(self, square: Square) -> bool:
        return square in self and not (self.mask and self.mask[self.index(square)])

    def free_squares(self) -> Iterator[Square]:
        for row in range(1, self.rows + 1):
            yield from ((row, col) for col, wall in enumerate(self.row(row), 1) if not wall)

    def square(self, value: Any, what: str) -> Square:
        """`value` as a square of this board; `what` names it in the error."""
        try:
            row, col = value
            if isinstance(row, bool) or isinstance(col, bool):
                raise TypeError
            square = operator.index(row), operator.index(col)
        except (TypeError, ValueError):
            raise InputError(f"the {what} must be a (row, col) pair, not {quote(value)}") from None
        if square not in self:
            raise InputError(
                f"the {what} ({quote(square[0])}, {quote(square[1])}) is off the {self} board; "
                f"rows run from 1 to {self.rows} and columns from 1 to {self.cols}"
            )
        return square

    def free_square(self, value: Any, what: str) -> Square:
        square = self.square(value, what)
        if not self.is_free(square):
            raise InputError(f"the {what} {square} is on a wall; choose a free square")
        return square
