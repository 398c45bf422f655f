"""Moves, as the backends see them. The checker has a rule of its own."""

from crossleap.model import Graph, Ground, Node, Piece, Problem, Scale
from crossleap.space.base import Space
from crossleap.space.board import BoardSpace, EndlessSpace, on_board
from crossleap.space.graph import GraphSpace
from crossleap.space.strides import leaps, slides

__all__ = [
    "BoardSpace",
    "EndlessSpace",
    "GraphSpace",
    "Space",
    "leaps",
    "most_points",
    "moves_from",
    "slides",
    "space_of",
]


def _space(ground: Ground, piece: Piece, scale: Scale | None = None, loops: bool = True) -> Space:
    if isinstance(ground, Graph):
        return GraphSpace(ground, scale, loops)
    return on_board(ground, piece, scale)


def space_of(problem: Problem) -> Space:
    """Return a problem's moves. Each costs 1, unless the problem asks for a best cost.

    Args:
        problem: Any problem.

    >>> from crossleap import Board, Tour
    >>> space_of(Tour(Board(3, 3), "knight")).moves((1, 1))
    {(2, 3): 1, (3, 2): 1}
    """
    scale = problem.scale if problem.priced else None
    space = _space(problem.board, problem.piece, scale, loops=problem.repeats_nodes)
    space.takes_dearest_move = problem.takes_dearest_move
    return space


def moves_from(board: Ground, piece: Piece, square: Node) -> list[Node]:
    """Return the squares one move from a square, each once.

    Args:
        board: A board, or a graph.
        piece: A problem's `piece`.
        square: A free square, or a node.

    >>> from crossleap import Board
    >>> moves_from(Board(3, 3), Piece("knight"), (1, 1))
    [(2, 3), (3, 2)]
    """
    return list(_space(board, piece).moves(square))


def most_points(problem: Problem) -> int:
    """Return a bound on the side of a tour's matrix: see `cycle`."""
    is_symmetric = space_of(problem).reversible and (
        problem.graph or "costs" not in problem.features
    )
    return (problem.board.free_count + 1) * (1 if is_symmetric else 2)
