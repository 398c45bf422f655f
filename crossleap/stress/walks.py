"""Random problems for a shortest-path task, aimed at kinds of input that break solutions.

Each problem is a shape, a leap, a layout of walls and two ends, and each of those is drawn from
its edge cases. The ends are chosen from true distances, so most goals can be reached.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import gcd
from random import Random

import numpy as np

from crossleap import registry
from crossleap.checker.tables import Table, walls
from crossleap.harness import layouts
from crossleap.model import Board, Piece, ShortestPath, Square
from crossleap.model.transform import flipped, transposed
from crossleap.tasks.walks import Spec

AIMS = ("far", "far", "any", "any", "step", "detour", "corner", "apart", "same", "edge")
"""Where the goal lies: see `Generator.goal`."""


@dataclass(frozen=True)
class Draft:
    problem: ShortestPath
    traits: tuple[object, ...]


def _clamp(value: int, allowed: range) -> int:
    return max(allowed[0], min(allowed[-1], value))


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


class Generator:
    def __init__(self, spec: Spec, rng: Random) -> None:
        self.spec, self.rng = spec, rng
        self._bfs = registry.find("bfs")
        self._seen: Counter[object] = Counter()

    def up_to(self, side: int, drafts: int = 8) -> ShortestPath:
        """A board of at most `side` a side, as far as the limits allow."""
        rng, spec = self.rng, self.spec

        def length(allowed: range) -> int:
            most = _clamp(side, allowed)
            return rng.randint(
                allowed[0] if rng.random() < 0.3 else max(allowed[0], most // 2), most
            )

        return self._most_novel(
            self._draft(length(spec.rows), length(spec.cols)) for _ in range(drafts)
        )

    def thin(self) -> ShortestPath:
        """One side at its limit, and the other at or near its least."""
        rng, spec = self.rng, self.spec

        def draft() -> Draft:
            short = rng.choice((1, 1, 2, 3, 4, rng.randint(1, 12)))
            return self._draft(*rng.choice(((spec.rows[-1], short), (short, spec.cols[-1]))))

        return self._most_novel(draft() for _ in range(4))

    def huge(self) -> ShortestPath:
        """At or just under the limits."""
        less = [0, 0, 0, 0, 1, self.rng.randint(0, self.spec.rows[-1] // 2)]
        rows, cols = self.spec.rows[-1], self.spec.cols[-1]
        drafts = 4 if rows * cols <= 20_000 else 1
        return self._most_novel(
            self._draft(rows - self.rng.choice(less), cols - self.rng.choice(less))
            for _ in range(drafts)
        )

    def extremes(self) -> Iterator[ShortestPath]:
        """What must not be left to chance: full floods, the longest paths, each field's limits."""
        spec, rng = self.spec, self.rng
        rows, cols = spec.rows[-1], spec.cols[-1]
        full, centre = Board(rows, cols), ((rows + 1) // 2, (cols + 1) // 2)
        roamers = [self._leaper(p, q) for p, q in ((1, 2), (1, 0), (4, 3), (1, 1))]
        yield self._finish(full, roamers[0], (1, 1), "far").problem
        yield from self._longest()
        if spec.has("grid"):
            yield self._walled_in(full, roamers[0], centre)
            for name in ("staircases", "serpentine", "spiral", "branching", "pillars", "maze"):
                board = Board.from_mask(rows, cols, layouts.LAYOUTS[name](rng, rows, cols))
                start = (rows // 2 + 1, cols // 2 + 1) if name == "branching" else (1, 1)
                yield self._finish(board, roamers[1], start, "far").problem
        yield self._finish(full, roamers[1], (rows, cols), "far").problem
        yield self._finish(full, roamers[2], centre, "far").problem
        for start, goal in (((1, cols), (rows, 1)), ((1, 1), (rows, cols))):
            yield self._problem(full, roamers[0], start, goal)
        if not spec.piece:
            yield self._finish(full, roamers[3], (rows, cols), "apart").problem
            most = spec.p[-1], spec.q[-1]
            for p, q in (
                most,
                (0, most[1]),
                (most[0], 1),
                (rows - 1, cols - 1),
                (0, cols - 1),
                (0, 0),
            ):
                for aim in ("far", "corner"):
                    yield self._finish(
                        full, self._leaper(p, q), rng.choice(self._corners(full)), aim
                    ).problem
        if not spec.distinct:
            yield self._finish(full, roamers[0], (rows, cols), "same").problem

    def _longest(self) -> Iterator[ShortestPath]:
        """The longest shortest paths belong to leaps that only just connect the board.

        By Knuth's theorem on leaper graphs those have p + q near one side, or 2q near the other.
        """
        spec = self.spec
        if spec.piece:
            return
        rows, cols = spec.rows[-1], spec.cols[-1]
        tight = []
        for m, n in ((rows, cols), (rows - 1, cols), (rows, cols - 1)):
            board = self._board(m, n)
            leaps = {
                (p, side - p) for side in (board.rows, board.cols) for p in range(side // 2 + 1)
            }
            leaps |= {(p, max(m, n) // 2) for p in range(max(m, n) // 2)} if m == rows else set()
            tight += [
                (board, self._leaper(p, q)) for p, q in sorted(leaps) if gcd(p + q, q - p) == 1
            ]
        if len(tight) > (most := max(8, 4_000_000 // (rows * cols))):
            tight = self.rng.sample(tight, most)
        lengths = {}
        for board, piece in dict.fromkeys(tight):
            start = self._farthest(board, piece, (1, 1))
            lengths[board, piece, start] = int(self._table(board, piece, start).max())
        for board, piece, start in sorted(lengths, key=lengths.__getitem__, reverse=True)[:4]:
            yield self._finish(board, piece, start, "far").problem

    def _walled_in(self, board: Board, piece: Piece, start: Square) -> ShortestPath:
        """No path, which only a search of nearly every square shows."""
        goal = board.rows, board.cols
        mask = self._table(board, piece, goal) == 1
        mask.flat[board.index(start)] = False
        return self._problem(Board.from_mask(board.rows, board.cols, mask), piece, start, goal)

    def _most_novel(self, drafts: Iterator[Draft]) -> ShortestPath:
        """The draft whose pairs of traits have been seen least."""
        pairs = {draft.problem: list(combinations(enumerate(draft.traits), 2)) for draft in drafts}
        best = max(
            pairs, key=lambda problem: sum(4.0 ** -self._seen[pair] for pair in pairs[problem])
        )
        self._seen.update(pairs[best])
        return best

    def _board(self, rows: int, cols: int) -> Board:
        rows, cols = _clamp(rows, self.spec.rows), _clamp(cols, self.spec.cols)
        return Board(rows, rows if self.spec.has("size") else cols)

    def _leaper(self, p: int, q: int) -> Piece:
        return self.spec.piece or Piece((_clamp(p, self.spec.p), _clamp(q, self.spec.q)))

    def _piece(self, board: Board) -> Piece:
        rng = self.rng
        short, long = sorted((board.rows, board.cols))
        some, small, split = (
            rng.randrange(long),
            rng.randint(1, min(4, long)),
            rng.randint(0, short // 2),
        )
        fitting = rng.randrange(short), rng.randint(1, max(1, long - 1))
        leaps = [
            *[(1, 2), (small - 1, small), (rng.randint(0, 3), small), fitting, fitting],
            *[
                (split, short - split - rng.randint(0, 1)),
                (split, long // 2),
                (rng.randrange(short), long - 1),
            ],
            *[(0, small), (small, small), rng.choice(((0, some), (some, some), (0, 0)))],
            rng.choice(((some, long), (short, some), (small, 10**9), (short - 1, long - 1))),
        ]
        return self._leaper(*rng.sample(rng.choice(leaps), 2))

    def _corners(self, board: Board) -> list[Square]:
        return [(row, col) for row in (1, board.rows) for col in (1, board.cols)]

    def _draft(self, rows: int, cols: int) -> Draft:
        rng, board = self.rng, self._board(rows, cols)
        if self.spec.distinct and board.size == 1:
            board = self._board(*rng.choice(((1, 2), (2, 1))))
            board = board if board.size > 1 else self._board(2, 2)
        piece, name = self._piece(board), "empty"
        if self.spec.has("grid"):
            name = rng.choice([*layouts.LAYOUTS, *["scattered"] * 8])
            mask = layouts.LAYOUTS[name](rng, board.rows, board.cols)
            board = Board.from_mask(board.rows, board.cols, mask)
        anywhere = rng.randint(1, board.rows), rng.randint(1, board.cols)
        centre = (board.rows + 1) // 2, (board.cols + 1) // 2
        start = rng.choice((anywhere, anywhere, centre, *rng.sample(self._corners(board), 2)))
        board = self._opened(board, start)
        if rng.random() < 0.25:
            start = self._farthest(board, piece, start)
        return self._finish(board, piece, start, rng.choice(AIMS), name)

    def _opened(self, board: Board, *squares: Square) -> Board:
        if all(map(board.is_free, squares)):
            return board
        mask = bytearray(board.mask)
        for square in squares:
            mask[board.index(square)] = 0
        return Board.from_mask(board.rows, board.cols, mask)

    def _table(self, board: Board, piece: Piece, start: Square) -> Table:
        return np.asarray(self._bfs.distances(board, piece, [start]), np.int32)

    def _farthest(self, board: Board, piece: Piece, start: Square) -> Square:
        return board.at(int(self._table(board, piece, start).argmax()))

    def goal(self, board: Board, start: Square, table: Table, aim: str) -> Square:
        """The farthest square; any that is reached; one a move or two away; one that is near yet
        takes many moves; a corner; one with no path; the start; one that is reached on the rim."""
        rows, cols = np.indices(table.shape, sparse=True)
        rim = (rows % max(1, board.rows - 1) == 0), (cols % max(1, board.cols - 1) == 0)
        if aim == "detour":
            table = np.where(
                table > 0,
                table * 16 // (2 + abs(rows + 1 - start[0]) + abs(cols + 1 - start[1])),
                -1,
            )
        wanted = {
            "any": lambda: table > 0,
            "step": lambda: table == self.rng.choice((1, 1, 2)),
            "corner": lambda: rim[0] & rim[1],
            "apart": lambda: (table < 0) & ~walls(board),
            "same": lambda: table == 0,
            "edge": lambda: (table > 0) & (rim[0] | rim[1]),
        }.get(aim, lambda: (table == table.max()) & (table > 0))()
        places = np.flatnonzero(wanted)
        index = (
            int(places[self.rng.randrange(len(places))])
            if len(places)
            else self.rng.randrange(board.size)
        )
        return board.at(index)

    def _problem(self, board: Board, piece: Piece, start: Square, goal: Square) -> ShortestPath:
        if self.spec.distinct and goal == start:
            goal = board.at((board.index(start) + self.rng.randrange(1, board.size)) % board.size)
        return ShortestPath(self._opened(board, start, goal), piece, start, [goal])

    def _finish(
        self, board: Board, piece: Piece, start: Square, aim: str, layout: str = ""
    ) -> Draft:
        board = self._opened(board, start)
        table = self._table(board, piece, start)
        problem = self._problem(board, piece, start, self.goal(board, start, table, aim))
        moves = int(table.flat[board.index(problem.goals[0])])
        # The layouts all begin at the top left; turn them every way.
        turns = [flipped, transposed, flipped, transposed]
        for turn in (
            turns[: self.rng.choice((0, 1, 3, 4) if self._may_transpose(board) else (0, 1))]
            if layout and board.mask
            else ()
        ):
            turned = turn(problem)
            assert isinstance(turned, ShortestPath)
            problem = turned
        return Draft(problem, (layout, *self._traits(problem, moves)))

    def _may_transpose(self, board: Board) -> bool:
        return board.cols in self.spec.rows and board.rows in self.spec.cols

    @cached_property
    def _limits(self) -> tuple[range, ...]:
        return self.spec.rows, self.spec.cols, self.spec.p, self.spec.q

    def _traits(self, problem: ShortestPath, moves: int) -> Iterator[object]:
        board, start, goal = problem.board, problem.start, problem.goals[0]
        p, q = problem.piece.leap or (0, 0)
        down, right = goal[0] - start[0], goal[1] - start[1]
        for value, allowed in zip((board.rows, board.cols, p, q), self._limits, strict=True):
            yield "most" if value == allowed[-1] else min(value - allowed[0], 3)
        yield _sign(board.rows - board.cols)
        yield _sign(p - q), (p + q) % 2, gcd(p, q) > 1
        yield tuple(_sign(side - 1 - max(p, q)) for side in (board.rows, board.cols))
        yield min(moves, 2 + (moves + 1).bit_length()), moves > board.rows + board.cols
        yield moves >= 0
        yield _sign(down), _sign(right), _sign(abs(down) - abs(right))
        for square in (start, goal):
            yield square[0] == 1, square[0] == board.rows, square[1] == 1, square[1] == board.cols
