"""Routes on a board that are too long to check square by square."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from crossleap.model import Board, Route


def doubtful_moves(board: Board, leaps: Iterable[tuple[int, int]], route: Route) -> list[int]:
    """Return the places of the moves that are not one of `leaps` to a free square."""
    rows, cols = np.asarray(route.rows), np.asarray(route.cols)
    down, right = np.diff(rows), np.diff(cols)
    is_leap = np.zeros(len(down), bool)
    for leap in leaps:
        is_leap |= (down == leap[0]) & (right == leap[1])
    is_free = (rows >= 1) & (rows <= board.rows) & (cols >= 1) & (cols <= board.cols)
    if board.mask:
        is_free &= (
            np.frombuffer(board.mask, np.uint8).take(_indexes(board, route), mode="clip") == 0
        )
    return list(np.flatnonzero(~(is_leap & is_free[1:])).tolist())


def count_squares(board: Board, route: Route) -> int:
    """Return how many different squares a route has, which is known to stay on the board."""
    visited = np.zeros(board.size, bool)
    visited[_indexes(board, route)] = True
    return int(np.count_nonzero(visited))


def _indexes(board: Board, route: Route) -> Any:
    return (np.asarray(route.rows) - 1) * board.cols + np.asarray(route.cols) - 1
