"""The inputs at a task's limits that must not be left to chance."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import gcd
from typing import cast

import numpy as np

from crossleap.harness.generate import layouts
from crossleap.harness.generate.board_sampler import BoardSampler, corners
from crossleap.model import Board, Piece, ShortestPath, Square

SEARCHED_SQUARES = 4_000_000
"""What the search for one kind of extreme may cost."""
LIKE_PACE, DULL_PACE = 4, 0.1
"""How often inputs with no move in their answer get a turn, where one move gets 1."""


def minima(sampler: BoardSampler) -> Iterator[ShortestPath]:
    """The other end: the least board, and the boards on which a short leap barely fits."""
    bounds, least = sampler.bounds, sampler.board(1, 1)
    for leap in ((0, 0), (1, 2), (bounds.p[-1], bounds.q[-1])):
        yield sampler.between(least, sampler.leaper(*leap), (1, 1), (1, 1))
    for p, q in (
        sorted(bounds.piece.leaps | {(1, 2)})[:1]
        if bounds.piece
        else ((0, 1), (1, 1), (0, 2), (1, 2))
    ):
        for size in sorted({(p + 1, q + 1), (p + 1, 2 * q + 1), (q + 1, q + 1), (p + q, 2 * q)}):
            for board in (sampler.board(*size), sampler.board(*size[::-1])):
                piece = sampler.leaper(*sampler.rng.sample((p, q), 2))
                yield sampler.aimed(board, piece, sampler.rng.choice(corners(board)), "far")[0]
        board = sampler.board(q + 1, q + 1)
        yield sampler.aimed(board, sampler.leaper(p, q), (1, 1), "apart")[0]
        board = sampler.board(2 * q, 2 * q)  # cramped in a corner, the diagonal step is costly
        yield sampler.between(
            board, sampler.leaper(p, q), (1, 1), (min(2, board.rows), min(2, board.cols))
        )


def extremes(sampler: BoardSampler) -> Iterator[ShortestPath]:
    """The most telling first, as a short run may not reach them all."""
    bounds = sampler.bounds
    full = sampler.board(bounds.rows[-1], bounds.cols[-1])
    knight, wazir = sampler.leaper(1, 2), sampler.leaper(1, 0)
    yield sampler.aimed(full, knight, (1, 1), "far")[0]
    if not bounds.piece:
        yield from _longest(sampler)
        yield from _floods(sampler, full)
        yield from _detours(sampler, full)
    if bounds.walls:
        yield from _mazes(sampler, full, wazir)
    top_left, top_right, bottom_left, bottom_right = corners(full)
    yield sampler.aimed(full, wazir, bottom_right, "far")[0]
    yield sampler.between(full, knight, top_right, bottom_left)
    yield sampler.between(full, knight, bottom_left, top_right)
    yield sampler.between(full, wazir, top_left, bottom_right)
    for width, piece in ((1, wazir), (2, knight)):
        for strip in (sampler.board(width, full.cols), sampler.board(full.rows, width)):
            for end in ((1, 1), (strip.rows, strip.cols)):
                yield sampler.aimed(strip, piece, end, "far")[0]
    if not bounds.distinct:
        yield sampler.between(full, knight, bottom_right, bottom_right)
    if not bounds.piece:
        p, q, down, right = bounds.p[-1], bounds.q[-1], full.rows - 1, full.cols - 1
        for leap in ((p, q), (0, q), (p, 1), (down, right), (0, right), (down, 1), (0, 0)):
            piece = sampler.leaper(*leap)
            yield sampler.aimed(full, piece, top_left, "far")[0]
            yield sampler.between(full, piece, bottom_right, top_left)


def _affordable(
    sampler: BoardSampler, trials: list[tuple[Board, Piece]]
) -> list[tuple[Board, Piece]]:
    trials = list(dict.fromkeys(trials))
    most = max(8, SEARCHED_SQUARES // trials[0][0].size) if trials else 0
    return sampler.rng.sample(trials, most) if len(trials) > most else trials


def _longest(sampler: BoardSampler) -> Iterator[ShortestPath]:
    """The longest shortest paths belong to leaps that only just connect the board.

    By Knuth's theorem on leaper graphs, those have p + q near one side or 2q near the other.
    """
    rows, cols = sampler.bounds.rows[-1], sampler.bounds.cols[-1]
    trials = []
    for board in (
        sampler.board(m, n) for m, n in ((rows, cols), (rows - 1, cols), (rows, cols - 1))
    ):
        short, long = sorted((board.rows, board.cols))
        leaps = [(p, short - p) for p in range(short // 2 + 1)] + [
            (p, long // 2) for p in range(long // 2)
        ]
        trials += [(board, sampler.leaper(p, q)) for p, q in leaps if gcd(p + q, q - p) == 1]
    found = [
        sampler.aimed(board, piece, sampler.farthest(board, piece, (1, 1)), "far")
        for board, piece in _affordable(sampler, trials)
    ]
    for problem, _ in sorted(found, key=lambda pair: -pair[1])[:4]:
        yield problem
        yield sampler.aimed(cast(Board, problem.board), problem.piece, problem.start, "detour")[0]


def _roaming_leap(sampler: BoardSampler, least: int, most: int) -> tuple[int, int]:
    """One that reaches every square of a board with room enough."""
    q = sampler.rng.randint(max(1, least), max(1, most))
    while gcd((p := sampler.rng.randrange(q)) + q, q - p) != 1:
        pass
    return p, q


def _detours(sampler: BoardSampler, full: Board) -> Iterator[ShortestPath]:
    """A goal close to a corner start, whose shortest path strays several leaps away."""
    side = max(full.rows, full.cols)
    for _ in range(8):
        piece = sampler.leaper(*_roaming_leap(sampler, side // 20, side // 5))
        yield sampler.aimed(full, piece, sampler.rng.choice(corners(full)), "detour")[0]


def _floods(sampler: BoardSampler, full: Board) -> Iterator[ShortestPath]:
    """The widest front that a search must hold, and the most squares it must visit in vain."""
    side, centre = max(full.rows, full.cols), _centre(full)
    roaming = [_roaming_leap(sampler, side // 8, side // 2) for _ in range(30)]
    # A leap of over half the side cannot reach the centre, and may reach all the rest.
    leaps = [*roaming, *(_roaming_leap(sampler, side // 2 + 1, side // 2 + 1) for _ in range(10))]
    fronts: dict[tuple[Piece, Square], int] = {}
    in_vain: dict[tuple[Piece, Square], int] = {}
    for _, piece in _affordable(sampler, [(full, sampler.leaper(*leap)) for leap in leaps]):
        for start in (centre, (1, 1)):
            levels = np.bincount(sampler.table(full, piece, start).ravel() + 1)
            fronts[piece, start] = int(levels[1:].max())
            in_vain[piece, start] = full.size - int(levels[0]) if levels[0] else 0
    for scores, aim in ((fronts, "far"), (in_vain, "apart")):
        yield sampler.aimed(full, *max(scores, key=scores.__getitem__), aim)[0]
    yield sampler.aimed(full, sampler.leaper(1, 1), (full.rows, full.cols), "apart")[0]


def _mazes(sampler: BoardSampler, full: Board, piece: Piece) -> Iterator[ShortestPath]:
    rows, cols = full.rows, full.cols
    # No path, which only a search of nearly every square shows.
    fence = Board.from_mask(rows, cols, sampler.table(full, piece, (rows, cols)) == 1)
    yield sampler.between(fence, piece, _centre(full), (rows, cols))
    for name in ("staircases", "serpentine", "branching", "spiral", "pillars", "maze"):
        board = Board.from_mask(rows, cols, layouts.quickly(name, sampler.rng, rows, cols))
        start = _centre(full) if name == "branching" else (1, 1)
        yield sampler.aimed(board, piece, start, "far")[0]


def _centre(board: Board) -> Square:
    return board.rows // 2 + 1, board.cols // 2 + 1


def every_tiny(
    sampler: BoardSampler, side: int, failing: Piece, failing_moves: int | None
) -> Iterator[ShortestPath]:
    """Every wall-free problem up to a side, with each leap up to that and the failing one.

    Three in four have no path, and the time may run out, so the order matters. Problems that share
    a board, a leap and an answer form a group, and the groups take turns. A group's turn comes more
    often if its paths are long, or if it resembles the failure.
    """
    bounds, rng = sampler.bounds, sampler.rng
    sides = range(1, side + 1)
    boards = dict.fromkeys(sampler.board(*size) for size in product(sides, sides))
    leaps = product(bounds.p[: side + 1], bounds.q[: side + 1])
    # By name: 1,2 and 2,1 are equal pieces, but different inputs.
    pieces = {str(x): x for x in [failing, *(sampler.leaper(p, q) for p, q in leaps)]}
    turns: list[tuple[float, Board, Piece, Square, Square]] = []
    for board, piece in product(boards, pieces.values()):
        groups, squares = defaultdict(list), list(board.free_squares())
        for start in squares:
            table = sampler.table(board, piece, start).ravel().tolist()
            for goal, moves in zip(squares, table, strict=True):
                if moves or not bounds.distinct:
                    groups[moves].append((start, goal))
        for moves, ends in groups.items():
            is_like_the_failure = moves == (-1 if failing_moves is None else failing_moves)
            pace = moves**2 if moves > 0 else LIKE_PACE if is_like_the_failure else DULL_PACE
            pace *= 3 if piece == failing else 1
            rng.shuffle(ends)
            turns += (
                ((turn + rng.random()) / pace, board, piece, start, goal)
                for turn, (start, goal) in enumerate(ends)
            )
    for _, board, piece, start, goal in sorted(turns, key=lambda turn: turn[0]):
        yield ShortestPath(board, piece, start, [goal])
