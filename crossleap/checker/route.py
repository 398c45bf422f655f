"""Check a path or a tour, move by move."""

import sys
from collections.abc import Iterable

from crossleap.checker.rule import IllegalMoveError, Naming, RejectionError, require, why_illegal
from crossleap.errors import plural
from crossleap.model import Board, Problem, Reach, Route, Square, Tour


def _is_long(route: Route) -> bool:
    """Whether NumPy is worth it: it clears the plain leaps, and the rule sees only the rest."""
    return len(route) >= (200 if "numpy" in sys.modules else 50_000)


def check_route(problem: Problem, route: Route, name: Naming = str) -> int:
    """The number of moves, if the route is legal and does what was asked. Not: is shortest."""
    board = problem.board
    require(len(route) == len(route.cols) > 0, "the path is empty")
    first, last = route[0], route[-1]
    if problem.start and first != problem.start:
        raise RejectionError(f"the path starts on {name(first)}, not on {name(problem.start)}")
    require(board.is_free(first), f"the path starts on {name(first)}, which is no free square")
    for i in _doubtful_moves(problem, route):
        _check_move(problem, i + 1, route[i], route[i + 1], name)
    moves = len(route) - 1
    if not isinstance(problem, Tour):
        require(last in problem.goals, f"the path ends on {name(last)}, which is no goal")
        if isinstance(problem, Reach):
            fits = moves <= problem.k if problem.within else moves == problem.k
            bound = "at most" if problem.within else "exactly"
            require(fits, f"the path has {plural(moves, 'move')}, not {bound} {problem.k}")
        return moves
    if twice := _first_repeat(board, route):
        raise RejectionError(f"the tour visits {name(twice)} twice")
    require(
        len(route) == board.free_count,
        f"the tour visits {len(route)} of the {board.free_count} free squares",
    )
    if problem.end and last != problem.end:
        raise RejectionError(f"the tour ends on {name(last)}, not on {name(problem.end)}")
    if not problem.closed:
        return moves
    require(len(route) >= 3, "a closed tour needs three or more squares")
    _check_move(problem, len(route), last, first, name)
    return len(route)


def _check_move(problem: Problem, number: int, a: Square, b: Square, name: Naming) -> None:
    if why := why_illegal(problem.board, problem.piece, a, b, name):
        raise IllegalMoveError(f"move {number}, from {name(a)} to {name(b)}, is illegal: {why}")


def _doubtful_moves(problem: Problem, route: Route) -> Iterable[int]:
    if not _is_long(route):
        return range(len(route) - 1)
    import numpy as np

    board = problem.board
    rows, cols = np.asarray(route.rows), np.asarray(route.cols)
    if rows.min() < 1 or rows.max() > board.rows or cols.min() < 1 or cols.max() > board.cols:
        return range(len(route) - 1)
    down, right = np.abs(np.diff(rows)), np.abs(np.diff(cols))
    short, long = np.minimum(down, right), np.maximum(down, right)
    cleared = np.zeros(len(short), bool)
    for p, q in problem.piece.leaps:
        cleared |= (short == p) & (long == q)
    if board.mask:
        cleared &= (
            np.frombuffer(board.mask, np.uint8)[(rows[1:] - 1) * board.cols + cols[1:] - 1] == 0
        )
    return map(int, np.flatnonzero(~cleared))


def _first_repeat(board: Board, route: Route) -> Square | None:
    """Of a route that is known to stay on the board."""
    if _is_long(route):
        import numpy as np

        visited = np.zeros(board.size, bool)
        visited[(np.asarray(route.rows) - 1) * board.cols + np.asarray(route.cols) - 1] = True
        if np.count_nonzero(visited) == len(route):
            return None
    seen = set()
    for square in route:
        if square in seen:
            return square
        seen.add(square)
    return None
