"""A piece taken apart into strides: the one place that tells backends how each piece moves."""

from collections.abc import Iterable
from typing import NamedTuple

from crossleap.model import Board, Ground, Piece

Vector = tuple[int, int]

LEAP, RIDE, ROLL = range(3)
"""A stride is made once; or any number of times; or until the next would be blocked."""


class Stride(NamedTuple):
    """One direction in which a piece moves, and its manner of moving."""

    down: int
    right: int
    manner: int = LEAP
    clear: tuple[Vector, ...] = ()
    """The squares, seen from its origin, that must be free."""
    slant: bool = False
    """Whether it costs √2 times as much."""

    @property
    def is_plain_leap(self) -> bool:
        return self.manner == LEAP and not self.clear


def _turned(shapes: Iterable[Vector]) -> list[Vector]:
    """Return these vectors with all their rotations and reflections."""
    vectors = set()
    for p, q in shapes:
        for _ in range(4):
            vectors |= {(p, q), (q, p)}
            p, q = q, -p
    return sorted(vectors)


def _round_no_corner(slant: bool) -> list[Stride]:
    """Return a king's steps, where a diagonal one needs both squares beside it to be free."""
    straight = [Stride(r, c) for r, c in _turned([(0, 1)])]
    return straight + [Stride(r, c, LEAP, ((r, 0), (0, c)), slant) for r, c in _turned([(1, 1)])]


SPECIAL_STRIDES = {
    "mao": [Stride(r, c, clear=((int(r / 2), int(c / 2)),)) for r, c in _turned([(1, 2)])],
    "nightrider": [Stride(r, c, RIDE) for r, c in _turned([(1, 2)])],
    "roller": [Stride(r, c, ROLL) for r, c in _turned([(0, 1)])],
    "strict-king": _round_no_corner(slant=False),
    "octile": _round_no_corner(slant=True),
}


def _fits(board: Ground, down: int, right: int) -> bool:
    if not isinstance(board, Board):
        return True
    rows_wrap, cols_wrap = board.wraps
    return (rows_wrap or abs(down) < board.rows) and (cols_wrap or abs(right) < board.cols)


def special_strides(piece: Piece) -> list[Stride]:
    return [stride for name in sorted(piece.specials) for stride in SPECIAL_STRIDES[name]]


def leaps(board: Ground, piece: Piece) -> list[Vector]:
    """Return the leaps that nothing blocks, as (rows down, columns right), less those too long."""
    special = [stride[:2] for stride in special_strides(piece) if stride.is_plain_leap]
    vectors = sorted({*_turned(piece.leaps), *special, *piece.steps})
    return [(down, right) for down, right in vectors if _fits(board, down, right)]


def slides(piece: Piece) -> list[Vector]:
    """Return the directions in which the piece goes as far as it likes."""
    special = [stride[:2] for stride in special_strides(piece) if stride.manner == RIDE]
    return sorted({*_turned(piece.slides), *special})


def strides(board: Ground, piece: Piece) -> list[Stride]:
    others = (s for s in special_strides(piece) if not s.is_plain_leap and s.manner != RIDE)
    return [
        *(Stride(down, right) for down, right in leaps(board, piece)),
        *(Stride(down, right, RIDE) for down, right in slides(piece)),
        *(stride for stride in others if _fits(board, stride.down, stride.right)),
    ]
