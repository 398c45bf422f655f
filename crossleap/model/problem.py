"""The three questions: shortest path, reach in k moves, and tour."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from crossleap.errors import InputError, quote
from crossleap.limits import MAX_K, MAX_ROUTE_SQUARES
from crossleap.model.board import Board, Square, whole
from crossleap.model.piece import Piece

PieceLike = Piece | str | tuple[int, int]


@dataclass(frozen=True, init=False)
class _Problem:
    board: Board
    piece: Piece

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def _set_common(self, board: Board, piece: PieceLike, **flags: bool) -> None:
        if not isinstance(board, Board):
            raise InputError(f"the board must be a Board(rows, cols), not {quote(board)}")
        for name, flag in flags.items():
            if not isinstance(flag, bool):
                raise InputError(f"{name} must be True or False, not {quote(flag)}")
        self._set(board=board, piece=piece if isinstance(piece, Piece) else Piece(piece), **flags)

    def _set_ends(self, start: Square, goals: Iterable[Square]) -> None:
        self._set(start=self.board.free_square(start, "start"))
        listed = list(goals) if isinstance(goals, Iterable) else []
        if not listed or isinstance(listed[0], int | str):
            raise InputError(f"goals must be a list of one or more squares, not {quote(goals)}")
        self._set(goals=tuple(dict.fromkeys(self.board.free_square(g, "goal") for g in listed)))

    def digest(self) -> str:
        """A fingerprint of the question. Certificates and benchmark results store it."""
        from hashlib import sha256

        asked = {k: v for k, v in vars(self).items() if k not in ("board", "piece", "count")}
        if "goals" in asked:
            asked["goals"] = sorted(asked["goals"])
        moves = sorted(self.piece.leaps), sorted(self.piece.slides)
        digest = sha256(repr((str(self.board), moves, sorted(asked.items()))).encode())
        digest.update(self.board.mask)
        return digest.hexdigest()[:32]


@dataclass(frozen=True, init=False)
class ShortestPath(_Problem):
    """The fewest moves from `start` to the nearest goal; with `count`, how many such paths."""

    kind: ClassVar[str] = "path"
    start: Square
    goals: tuple[Square, ...]
    count: bool

    def __init__(
        self,
        board: Board,
        piece: PieceLike,
        start: Square,
        goals: Iterable[Square],
        *,
        count: bool = False,
    ) -> None:
        self._set_common(board, piece, count=count)
        self._set_ends(start, goals)


@dataclass(frozen=True, init=False)
class Reach(_Problem):
    """Is a goal reachable in exactly `k` moves, or with `within` in at most `k`?

    Squares may repeat, and the piece may not pass.
    """

    kind: ClassVar[str] = "reach"
    count: ClassVar[bool] = False
    start: Square
    goals: tuple[Square, ...]
    k: int
    within: bool

    def __init__(
        self,
        board: Board,
        piece: PieceLike,
        start: Square,
        goals: Iterable[Square],
        k: int,
        *,
        within: bool = False,
    ) -> None:
        self._set_common(board, piece, within=within)
        self._set_ends(start, goals)
        self._set(k=whole(k, "the number of moves k", 0, MAX_K))


@dataclass(frozen=True, init=False)
class Tour(_Problem):
    """Every free square once; if `closed`, the last is one move from the first.

    `start` and `end` fix the first and the last square. With `count`, a tour and its reverse
    count once, and so does a cycle.
    """

    kind: ClassVar[str] = "tour"
    closed: bool
    start: Square | None
    end: Square | None
    count: bool

    def __init__(
        self,
        board: Board,
        piece: PieceLike,
        *,
        closed: bool = False,
        start: Square | None = None,
        end: Square | None = None,
        count: bool = False,
    ) -> None:
        self._set_common(board, piece, closed=closed, count=count)
        if board.size > MAX_ROUTE_SQUARES:
            raise InputError(f"a tour's board may have at most {MAX_ROUTE_SQUARES:,} squares")
        if not board.free_count:
            raise InputError("every square is a wall; a tour needs a free square")
        self._set(
            start=None if start is None else board.free_square(start, "start"),
            end=None if end is None else board.free_square(end, "end"),
        )
        if closed and self.start and self.start == self.end:
            raise InputError(
                "the end of a closed tour is the square before it returns to its start, "
                "so the two must differ; leave the end out"
            )

    @property
    def ends(self) -> tuple[Square, ...]:
        """The fixed ends: none, one or two."""
        return tuple(square for square in (self.start, self.end) if square)


Problem = ShortestPath | Reach | Tour
