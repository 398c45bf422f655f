"""The checker's own rule for a legal move."""

from collections.abc import Callable
from itertools import product

from crossleap.errors import CrossleapError
from crossleap.model import Board, Piece, Square

Naming = Callable[[Square], str]


class RejectionError(CrossleapError):
    """An answer does not hold. The message says why."""


class IllegalMoveError(RejectionError):
    """One move of a route breaks the rules."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RejectionError(otherwise)


def why_illegal(board: Board, piece: Piece, a: Square, b: Square, name: Naming = str) -> str | None:
    """Why the piece cannot move from the free square `a` to `b`, or None if it can."""
    if b not in board:
        return "it leaves the board"
    if not board.is_free(b):
        return "it lands on a wall"
    down, right = b[0] - a[0], b[1] - a[1]
    short, long = sorted((abs(down), abs(right)))
    if long == 0:
        return "it stays on its square"
    if (short, long) in piece.leaps:
        return None
    if short in (0, long) and (short // long, 1) in piece.slides:
        for i in range(1, long):
            if not board.is_free(passed := (a[0] + i * down // long, a[1] + i * right // long)):
                return f"the wall on {name(passed)} blocks it"
        return None
    return f"it goes {abs(down)} by {abs(right)}, which is no move of the piece {piece}"


def vectors(shapes: frozenset[tuple[int, int]]) -> set[tuple[int, int]]:
    """Every displacement whose two lengths, sorted, are one of `shapes`."""
    return {
        (a * i, b * j)
        for p, q in shapes
        for (a, b), i, j in product(((p, q), (q, p)), (1, -1), (1, -1))
    }


def targets(board: Board, piece: Piece, square: Square) -> list[Square]:
    """The squares one move away, in reading order."""
    row, col = square
    found = {(row + down, col + right) for down, right in vectors(piece.leaps)}
    for down, right in vectors(piece.slides):
        length = 1
        while board.is_free(target := (row + length * down, col + length * right)):
            found.add(target)
            length += 1
    return sorted(filter(board.is_free, found))
