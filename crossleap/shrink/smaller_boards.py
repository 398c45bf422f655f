"""The shrinker's steps on a board. On anything else there are none."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial, wraps
from itertools import product
from typing import Any

from crossleap.generate.transform import rebuilt, transposed
from crossleap.model import Board, Piece, Problem, Square, Tour
from crossleap.shrink.steps import Step, T, halvings, thinned


def clutter(board: Board) -> tuple[int, int]:
    """How much is on it, and how far its costs are from 1."""
    costs = [*board.flat_costs, *(2 + cost for _, _, cost in board.links if cost is not None)]
    return board.size - board.free_count + len(board.links), sum(abs(cost - 1) for cost in costs)


def _on_boards(
    steps: Callable[[Problem, Board], Iterator[Step]],
) -> Callable[[Problem], Iterator[Step]]:
    @wraps(steps)
    def guarded(problem: Problem) -> Iterator[Step]:
        return steps(problem, problem.board) if isinstance(problem.board, Board) else iter(())

    return guarded


def _without_rows(problem: Problem, first: int, count: int) -> Problem:
    """Rows below move up; a named square in a removed row moves to the nearest row left."""
    old = problem.board
    assert isinstance(old, Board)
    rows = old.rows - count

    def where(square: Square) -> Square:
        row = square[0] if square[0] < first else max(first - 1, square[0] - count)
        return min(rows, max(1, row)), square[1]

    def lines(flat: Any) -> list[Any]:
        kept = (*range(first - 1), *range(first - 1 + count, old.rows))
        return [flat[row * old.cols : (row + 1) * old.cols] for row in kept]

    board = rebuilt(old, (rows, old.cols), lines, where, old.wrap)
    if board.mask:
        mask = bytearray(board.mask)
        for square in problem.named_nodes():
            mask[board.index(where(square))] = 0
        board = board.but(mask=mask)
    return problem.moved(board, where)


def _without_cols(problem: Problem, first: int, count: int) -> Problem:
    return transposed(_without_rows(transposed(problem), first, count))


def _without_both(problem: Problem, first: int, count: int) -> Problem:
    return _without_cols(_without_rows(problem, first, count), first, count)


@_on_boards
def _tiny(problem: Problem, board: Board) -> Iterator[Step]:
    """Many faults show on any board at all."""

    def cropped(side: int) -> Problem:
        shorter = _without_rows(problem, min(side, board.rows) + 1, max(0, board.rows - side))
        return _without_cols(shorter, min(side, board.cols) + 1, max(0, board.cols - side))

    return (partial(cropped, side) for side in (1, 2, 3, 5))


def cuts_of(lengths: dict[T, int]) -> Iterator[tuple[T, int, int]]:
    """For each of some axes: a first line, and how many to remove from there. Long runs first."""
    halves = (count for length in lengths.values() for count in halvings(length // 2))
    for count in sorted({1, 2, 4, *halves}, reverse=True):
        for axis, length in lengths.items():
            if count < length:
                last = length - count + 1
                inner = range(2, last) if length <= 16 else [(last + 1) // 2]
                yield from ((axis, first, count) for first in (last, 1, *inner))


@_on_boards
def _lines(problem: Problem, board: Board) -> Iterator[Step]:
    rows, cols = board.shape
    lengths = {_without_rows: rows, _without_cols: cols, _without_both: min(rows, cols)}
    return (partial(cut, problem, first, count) for cut, first, count in cuts_of(lengths))


def stretches(size: int) -> Iterator[tuple[int, int]]:
    """Ever shorter runs of squares. A large board is not picked clean."""
    for length in halvings(size):
        if size // length <= max(16, 40_000 // size):
            yield from ((begin, min(size, begin + length)) for begin in range(0, size, length))


@_on_boards
def _furniture(problem: Problem, board: Board) -> Iterator[Step]:
    """Without the wrapping, the links, the walls and the costs, or some of them."""

    def but(**changes: Any) -> Problem:
        return problem.but(board=board.but(**changes))

    def cleared(begin: int, end: int) -> Problem:
        return but(mask=board.mask[:begin] + bytes(end - begin) + board.mask[end:])

    def levelled(begin: int, end: int, most: int) -> Problem:
        costs = list(board.flat_costs)
        costs[begin:end] = [max(1, min(cost, most)) for cost in costs[begin:end]]
        return but(costs=board.nested(costs))

    if board.features:
        yield from (partial(but, wrap=None), partial(but, costs=None))
        yield from (partial(but, links=links) for links in thinned(board.links))
        yield partial(but, links=[link[:2] for link in board.links])
    for begin, end in stretches(board.size):
        if board.mask.find(1, begin, end) >= 0:
            yield partial(cleared, begin, end)
        if board.packed_costs:
            yield from (partial(levelled, begin, end, most) for most in (1, 2))


@_on_boards
def _scaled(problem: Problem, board: Board) -> Iterator[Step]:
    """Shrink the leap along with the board, which keeps how tightly it fits."""
    if not problem.piece.leap or board.mask or board.features:
        return
    p, q = problem.piece.leap

    def scaled(share: float) -> Problem:
        def side(length: int) -> int:
            return round((length - 1) * share) + 1

        smaller = problem.moved(Board(*map(side, board.shape)), lambda s: (side(s[0]), side(s[1])))  # type: ignore[arg-type]
        return replace(smaller, piece=Piece((round(p * share), round(q * share))))

    longest = max(p, q, 1)
    for share in sorted({*(i / longest for i in range(1, min(longest, 5))), 0.25, 0.5, 0.75, 0.9}):
        yield partial(scaled, share)


@_on_boards
def _nearer(problem: Problem, board: Board) -> Iterator[Step]:
    """Move the named squares toward (1, 1), together and one by one."""
    squares = problem.named_nodes()

    def shifted(which: tuple[Square, ...], up: int, left: int) -> Problem:
        return problem.moved(board, lambda s: (s[0] - up, s[1] - left) if s in which else s)

    for which in (squares, *((square,) for square in squares[:4])) if squares else ():
        up, left = (min(square[axis] for square in which) - 1 for axis in (0, 1))
        shifts = [
            (up, left),
            (1, 1),
            *((u, 0) for u in halvings(up)),
            *((0, c) for c in halvings(left)),
        ]
        yield from (partial(shifted, which, *shift) for shift in shifts)


@_on_boards
def other_ends(problem: Problem, board: Board) -> Iterator[Step]:
    """The last resort on a small board: a board one line smaller, with any start and goal."""
    if isinstance(problem, Tour) or board.size > 16:
        return
    for rows, cols in ((board.rows - 1, board.cols), (board.rows, board.cols - 1)):
        if rows and cols:
            smaller = Board(rows, cols, wrap=board.wrap)
            for start, goal in product(smaller.free_squares(), repeat=2):
                yield partial(
                    problem.but, board=smaller, start=start, more_starts=(), goals=(goal,)
                )


CUTS = _tiny, _lines
TIDYINGS = _furniture, _scaled, _nearer
