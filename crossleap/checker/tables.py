"""Tables with a number for each square, and the one sweep that checks them all."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.checker.rule import RejectionError, require, vectors
from crossleap.model import Board, Piece, Square

Table = NDArray[np.int32]
FAR = 2**30
"""Stands for "no label" inside the checker; certificates write -1."""


def walls(board: Board) -> NDArray[np.bool_]:
    mask = board.mask or bytes(board.size)
    return np.frombuffer(mask, np.bool_).reshape(board.rows, board.cols)


def read_table(board: Board, rows: Any) -> Table:
    """A certificate's list of rows as a table."""
    require(
        isinstance(rows, list)
        and len(rows) == board.rows
        and all(isinstance(row, list) and len(row) == board.cols for row in rows),
        f"its labels are not a {board} table",
    )
    require(
        all(set(map(type, row)) == {int} and min(row) >= -1 and max(row) < FAR for row in rows),
        "its labels are not whole numbers from -1 up",
    )
    return labelled(board, np.array(rows, np.int32))


def labelled(board: Board, numbers: Table) -> Table:
    require(np.all(numbers[walls(board)] == -1), "a wall has a label")
    return np.where(numbers == -1, np.int32(FAR), numbers)


def least_neighbour(board: Board, piece: Piece, table: Table) -> Table:
    """For each free square, the least label one move away; FAR on walls."""
    least = np.full_like(table, FAR)
    for down, right in vectors(piece.leaps):
        if abs(down) < board.rows and abs(right) < board.cols:
            here = least[_kept(board.rows, -down), _kept(board.cols, -right)]
            np.minimum(here, table[_kept(board.rows, down), _kept(board.cols, right)], out=here)
    for down, right in vectors(piece.slides):
        np.minimum(least, _least_behind(board, table, down, right), out=least)
    least[walls(board)] = FAR
    return least


def _kept(length: int, shift: int) -> slice:
    return slice(max(0, shift), length + min(0, shift))


def _least_behind(board: Board, table: Table, down: int, right: int) -> Table:
    """The least label on the open ray that runs up to each square in one direction.

    With a wall after each row, a ray is every `step`-th cell of the flat table: a column, once
    the table is cut into lines of `step`. Each wall lowers all that follows it by more than any
    label, so a running minimum forgets what came before the wall.
    """
    step = down * (board.cols + 1) + right
    flip = slice(None, None, 1 if step > 0 else -1)
    labels = np.pad(table, ((0, 0), (0, 1)), constant_values=FAR).ravel()[flip]
    blocked = np.pad(walls(board), ((0, 0), (0, 1)), constant_values=True).ravel()[flip]
    step, size = abs(step), len(labels)
    drop = np.pad(blocked, (0, -size % step)).reshape(-1, step).cumsum(0, np.int64) * (2 * FAR)
    lines = np.pad(labels, (0, -size % step)).reshape(-1, step)
    running = (np.minimum.accumulate(lines - drop, axis=0) + drop).ravel()
    behind = np.concatenate([np.full(step, FAR), running])[:size][flip]
    return behind.reshape(board.rows, -1)[:, :-1].astype(np.int32)


def check_labels(
    board: Board, piece: Piece, table: Table, before: Table, sources: Iterable[Square]
) -> None:
    """Each label must be 0 on a source, and elsewhere 1 more than the least of `before` nearby.

    True distances are the only solution of these equations.
    """
    due = np.minimum(least_neighbour(board, piece, before) + 1, FAR)
    for row, col in sources:
        due[row - 1, col - 1] = 0
    if len(wrong := np.flatnonzero(due != table)):
        raise RejectionError(
            f"the label on {board.at(int(wrong[0]))} does not follow from its neighbours' labels"
        )


def check_distances(board: Board, piece: Piece, sources: Iterable[Square], numbers: Table) -> None:
    """Confirm a whole table of distances, with -1 where there is no path."""
    table = labelled(board, numbers)
    check_labels(board, piece, table, table, sources)


def read_squares(board: Board, squares: Any) -> list[Square]:
    """A certificate's list of distinct free squares."""
    require(isinstance(squares, list), "its squares are not a list")
    for square in squares:
        require(
            isinstance(square, list | tuple)
            and [type(number) for number in square] == [int, int]
            and board.is_free((square[0], square[1])),
            "it names something that is no free square",
        )
    listed = [(row, col) for row, col in squares]
    require(len(set(listed)) == len(listed), "it names a square twice")
    return listed


def marked(board: Board, squares: list[Square]) -> NDArray[np.bool_]:
    table = np.zeros((board.rows, board.cols), np.bool_)
    table.flat[[board.index(square) for square in squares]] = True
    return table
