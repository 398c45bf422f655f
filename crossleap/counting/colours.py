"""What a board's layout says about tours, with no search."""

from collections.abc import Iterator, Sequence

from crossleap.model import Square
from crossleap.space.base import Space
from crossleap.space.board import BoardSpace
from crossleap.space.strides import LEAP


def chequered(space: Space, squares: Sequence[Square]) -> Iterator[tuple[str, int, list[int]]]:
    """Yield each colouring that every move changes.

    That is its name, its number of light squares, and for each of `squares` +1 if it is light and
    -1 if it is dark.
    """
    if not isinstance(space, BoardSpace) or space.board.wrap or space.board.links:
        return
    board = space.board
    for colouring, by_col in (("chequer", 1), ("rows", 0)):
        if all(s.manner == LEAP and (s.down + by_col * s.right) % 2 for s in space.strides):
            rows = enumerate(map(board.row, range(1, board.rows + 1)))
            if by_col:
                light = sum(cells[i % 2 :: 2].count(0) for i, cells in rows)
            else:
                light = sum(cells.count(0) for i, cells in rows if i % 2 == 0)
            yield (
                colouring,
                light,
                [-1 if (r - 1 + by_col * (c - 1)) % 2 else 1 for r, c in squares],
            )


def outer_lines(space: BoardSpace) -> list[list[Square]] | None:
    """On a narrow board the outer lines lead only inward: Pósa's argument for 4×N.

    Returns their squares, by direction and colour; None if the board is not narrow.
    """
    board, reach = space.board, max((q for _, q in space.piece.leaps), default=0)
    if min(board.shape) > 2 * reach:
        return None
    return [
        [s for s in board.free_squares() if s[axis] in (1, length) and sum(s) % 2 == shade]
        for axis, length in enumerate(board.shape)
        for shade in (0, 1)
    ]
