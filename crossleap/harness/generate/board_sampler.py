"""Sample boards with two ends, aimed at the kinds of input that break solutions.

Each problem is a shape, a leap, a layout of walls and two ends, and each of those is drawn from
its edge cases. The ends are chosen from true distances, so most goals can be reached.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import gcd, isqrt
from random import Random
from typing import Any, cast

import numpy as np

from crossleap.checker.board_arrays import free_squares
from crossleap.harness.generate import layouts
from crossleap.harness.generate.ranges import clamp
from crossleap.harness.generate.transform import flipped, transposed
from crossleap.limits import MAX_SIDE
from crossleap.model import Board, Distances, Piece, ShortestPath, Square
from crossleap.model.tables import Table
from crossleap.plugin import registry

SHARE_OF_LONG_SIDES, SHARE_OF_REMOTE_STARTS, SHARE_TURNED = 0.6, 0.25, 0.5
AIMS = ("far", "far", "any", "any", "step", "detour", "corner", "apart", "same", "edge")
"""Where the goal lies: see `_places`."""


@dataclass(frozen=True)
class Bounds:
    """What a task allows."""

    rows: range
    cols: range
    piece: Piece | None
    """None if it is a leap within `p` and `q`."""
    p: range = range(1)
    q: range = range(1)
    square: bool = False
    walls: bool = True
    distinct: bool = False
    most_squares: int = MAX_SIDE**2
    start: Callable[[Board], Square] | None = None
    goal: Callable[[Board], Square] | None = None
    """Where they lie, if they are fixed."""


@dataclass(frozen=True)
class BoardDraft:
    """A candidate, of which the most novel is kept."""

    problem: ShortestPath
    moves: int
    """-1 if there is no path."""
    layout: str


def _sign(value: int) -> int:
    return max(-1, min(1, value))


def corners(board: Board) -> list[Square]:
    return [(row, col) for row in (1, board.rows) for col in (1, board.cols)]


def _opened(board: Board, *squares: Square) -> Board:
    if all(map(board.is_free, squares)):
        return board
    mask = bytearray(board.mask)
    for square in squares:
        mask[board.index(square)] = 0
    return Board.from_mask(board.rows, board.cols, mask)


def _places(aim: str, board: Board, start: Square, table: Table) -> Any:
    """The squares that suit an aim."""
    rows, cols = np.arange(1, board.rows + 1)[:, None], np.arange(1, board.cols + 1)
    top_or_bottom, side = (rows == 1) | (rows == board.rows), (cols == 1) | (cols == board.cols)
    match aim:
        case "any":
            return table > 0
        case "step":
            return table == 1
        case "corner":
            return top_or_bottom & side
        case "edge":
            return (table > 0) & (top_or_bottom | side)
        case "apart":
            return (table < 0) & free_squares(board)
        case "same":
            return table == 0
        case "detour":  # near, yet many moves away
            table = table * 16 // (2 + abs(rows - start[0]) + abs(cols - start[1]))
    return (table > 0) & (table == table.max())


class BoardSampler:
    """Samples shortest-path problems within a task's limits."""

    def __init__(self, bounds: Bounds, rng: Random) -> None:
        self.bounds, self.rng = bounds, rng
        probe = Distances(Board(1, 1), bounds.piece or "wazir")
        self._tables = registry.offering("distances", "makes no distance table", probe)
        self._seen: Counter[object] = Counter()
        self.layout = ""
        """That of the board last sampled."""

    def up_to(self, side: int, drafts: int = 8) -> ShortestPath:
        """A board of at most `side` a side, as far as the limits allow.

        Novelty alone would drift to odd corners, so it takes turns with asking for a real search.
        """
        rng, bounds = self.rng, self.bounds
        taste = rng.choice(("novel", "novel", "lively", "winding"))

        def length(allowed: range) -> int:
            most = clamp(side, allowed)
            least = most // 2 + 1 if taste != "novel" or rng.random() < SHARE_OF_LONG_SIDES else 0
            return rng.randint(clamp(least, allowed), most)

        aims = AIMS if taste != "winding" else ("far", "detour")
        pool = [self._draft(length(bounds.rows), length(bounds.cols), aims) for _ in range(drafts)]
        if taste == "winding":
            return self._chosen(max(pool, key=lambda draft: draft.moves))
        return self._most_novel([d for d in pool if taste == "novel" or d.moves > 1] or pool)

    def thin(self) -> ShortestPath:
        """One side at its limit, and the other at or near its least."""
        rng, bounds = self.rng, self.bounds

        def draft() -> BoardDraft:
            short = rng.choice((1, 1, 2, 3, 4, rng.randint(1, 12)))
            return self._draft(*rng.choice(((bounds.rows[-1], short), (short, bounds.cols[-1]))))

        return self._most_novel(draft() for _ in range(4 if bounds.rows[-1] <= 300 else 1))

    def huge(self, side: int = MAX_SIDE) -> ShortestPath:
        """At or just under the limits."""
        rng, rows, cols = self.rng, min(side, self.bounds.rows[-1]), min(side, self.bounds.cols[-1])
        less = (0, 0, 0, 0, 1, rng.randint(0, rows // 2))
        drafts = range(4 if rows * cols <= 20_000 and not self.bounds.walls else 1)
        return self._most_novel(
            self._draft(rows - rng.choice(less), cols - rng.choice(less)) for _ in drafts
        )

    def board(self, rows: int, cols: int) -> Board:
        """The nearest size that the task allows."""
        bounds = self.bounds
        rows = clamp(rows, bounds.rows)
        cols = rows if bounds.square else clamp(cols, bounds.cols)
        if bounds.distinct and rows * cols == 1:
            return self.board(*self.rng.choice(((1, 2), (2, 1))))
        if rows * cols > bounds.most_squares:
            fitting = isqrt(bounds.most_squares * rows // cols) or 1
            rows = clamp(min(rows, fitting), bounds.rows)
            cols = rows if bounds.square else clamp(bounds.most_squares // rows, bounds.cols)
        return Board(rows, cols)

    def leaper(self, p: int, q: int) -> Piece:
        """The nearest piece that the task allows."""
        return self.bounds.piece or Piece((clamp(p, self.bounds.p), clamp(q, self.bounds.q)))

    def table(self, board: Board, piece: Piece, start: Square) -> Table:
        return np.asarray(self._tables.distances(board, piece, [start]), np.int32).reshape(
            board.shape
        )

    def farthest(self, board: Board, piece: Piece, start: Square) -> Square:
        return board.at(int(self.table(board, piece, start).argmax()))

    def between(self, board: Board, piece: Piece, start: Square, goal: Square) -> ShortestPath:
        start = self.bounds.start(board) if self.bounds.start else start
        goal = self.bounds.goal(board) if self.bounds.goal else goal
        if self.bounds.distinct and goal == start:
            goal = board.at((board.index(start) + self.rng.randrange(1, board.size)) % board.size)
        return ShortestPath(_opened(board, start, goal), piece, start, [goal])

    def aimed(
        self, board: Board, piece: Piece, start: Square, aim: str
    ) -> tuple[ShortestPath, int]:
        """A problem whose goal suits the aim, if any square does, and its number of moves."""
        start = self.bounds.start(board) if self.bounds.start else start
        board = _opened(board, start, *([self.bounds.goal(board)] if self.bounds.goal else []))
        table = self.table(board, piece, start)
        places = np.flatnonzero(_places(aim, board, start, table))
        place = (
            int(places[self.rng.randrange(len(places))])
            if len(places)
            else self.rng.randrange(board.size)
        )
        problem = self.between(board, piece, start, board.at(place))
        return problem, int(table.flat[board.index(problem.goals[0])])

    def _piece(self, board: Board) -> Piece:
        rng = self.rng
        short, long = sorted((board.rows, board.cols))
        some, small = rng.randrange(long), rng.randint(1, min(4, long))
        split, fitting = (
            rng.randint(0, short // 2),
            (rng.randrange(short), rng.randint(1, max(1, long - 1))),
        )
        roaming = [(1, 2), (1, 2), (0, 1), (small - 1, small), (rng.randint(0, 3), small), fitting]
        roaming.append((rng.randint(0, long // 4), 1 + long // 4))
        barely = [
            (split, short - split - rng.randint(0, 1)),
            (split, long // 2),
            (fitting[0], long - 1),
        ]
        flat = [(0, small), (small, small), rng.choice(((0, some), (some, some), (0, 0)))]
        too_long = rng.choice(((some, long), (short, some), (small, 10**9), (short - 1, long - 1)))
        return self.leaper(*rng.sample(rng.choice([*roaming, *barely, *flat, too_long]), 2))

    def _draft(self, rows: int, cols: int, aims: tuple[str, ...] = AIMS) -> BoardDraft:
        rng, board = self.rng, self.board(rows, cols)
        piece, layout = self._piece(board), "empty"
        if self.bounds.walls:
            layout = layouts.pick(rng)
            mask = layouts.quickly(layout, rng, board.rows, board.cols)
            board = Board.from_mask(board.rows, board.cols, mask)
        anywhere = rng.randint(1, board.rows), rng.randint(1, board.cols)
        centre = (board.rows + 1) // 2, (board.cols + 1) // 2
        start = rng.choice((anywhere, anywhere, centre, *rng.sample(corners(board), 2)))
        if self.bounds.start or self.bounds.goal:  # fixed ends cannot be turned with the walls
            return self._turned_first(board, piece, start, layout, rng.choice(aims))
        if rng.random() < SHARE_OF_REMOTE_STARTS:
            start = self.farthest(board := _opened(board, start), piece, start)
        problem, moves = self.aimed(board, piece, start, rng.choice(aims))
        # The layouts all begin at the top left, so turn them every way that the limits allow.
        upright = board.cols not in self.bounds.rows or board.rows not in self.bounds.cols
        is_turnable = board.mask and not piece.steps
        turns = rng.choice((0, 1, 4, 5) if upright else range(8)) if is_turnable else 0
        for turn in range(turns):
            problem = cast(ShortestPath, (transposed if turn % 2 else flipped)(problem))
        return BoardDraft(problem, moves, layout)

    def _turned_first(
        self, board: Board, piece: Piece, start: Square, layout: str, aim: str
    ) -> BoardDraft:
        rng, (rows, cols) = self.rng, board.shape
        if board.mask and rng.random() < SHARE_TURNED:
            across = np.frombuffer(layouts.quickly(layout, rng, cols, rows), np.uint8)
            board = board.but(mask=across.reshape(cols, rows).T[:: rng.choice((1, 1, -1))])
        return BoardDraft(*self.aimed(board, piece, start, aim), layout)

    def with_piece(self, draft: ShortestPath, piece: Piece) -> ShortestPath:
        return self.aimed(cast(Board, draft.board), piece, draft.start, self.rng.choice(AIMS))[0]

    def _most_novel(self, drafts: Iterable[BoardDraft]) -> ShortestPath:
        """The draft whose pairs of traits have been seen least."""
        if len(drafts := list(drafts)) == 1:
            return self._chosen(drafts[0])
        pairs = {d.problem: list(combinations(enumerate(self._traits(d)), 2)) for d in drafts}
        best = max(pairs, key=lambda problem: sum(4.0 ** -self._seen[x] for x in pairs[problem]))
        self._seen.update(pairs[best])
        return self._chosen(next(draft for draft in drafts if draft.problem is best))

    def _chosen(self, draft: BoardDraft) -> ShortestPath:
        self.layout = draft.layout
        return draft.problem

    def _traits(self, draft: BoardDraft) -> Iterator[object]:
        bounds, problem, moves = self.bounds, draft.problem, draft.moves
        board, start, goal = cast(Board, problem.board), problem.start, problem.goals[0]
        p, q = problem.piece.leap or (0, 0)
        down, right = goal[0] - start[0], goal[1] - start[1]
        for value, allowed in (
            (board.rows, bounds.rows),
            (board.cols, bounds.cols),
            (p, bounds.p),
            (q, bounds.q),
        ):
            yield "most" if value == allowed[-1] else min(value - allowed[0], 3)
        yield from (draft.layout, _sign(board.rows - board.cols), moves >= 0)
        yield _sign(p - q), (p + q) % 2, gcd(p, q) > 1
        yield tuple(_sign(side - 1 - max(p, q)) for side in (board.rows, board.cols))
        yield min(moves, 2 + (moves + 1).bit_length()), moves > board.rows + board.cols
        yield _sign(down), _sign(right), _sign(abs(down) - abs(right))
        for square in (start, goal):
            yield square[0] == 1, square[0] == board.rows, square[1] == 1, square[1] == board.cols
