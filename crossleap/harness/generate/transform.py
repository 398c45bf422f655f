"""Make a problem from another by moving its nodes."""

from collections.abc import Callable
from typing import Any

from crossleap.model import Board, Graph, Node, Piece, Problem, Square
from crossleap.space import space_of

Where = Callable[[Node], Node]


def rebuilt(
    old: Board,
    shape: tuple[int, int],
    lines: Callable[[Any], list[Any]],
    where: Where,
    wrap: str | None,
) -> Board:
    """`lines` makes the new board's rows from a flat table of the old one's."""
    links = [(where(a), where(b), cost) for a, b, cost in old.links if where(a) != where(b)]
    costs = lines([cost for row in old.costs for cost in row]) if old.costs else None
    board = Board(*shape, wrap=wrap, costs=costs)
    if old.mask:
        board = board.but(mask=b"".join(lines(old.mask)))
    return board.but(links=[k for k in links if all(map(board.is_free, k[:2]))]) if links else board


def _turned(piece: Piece, turn: Callable[[int, int], Square]) -> Piece:
    """Only a piece given by its steps can lack the board's symmetries. It is turned along."""
    if not piece.steps:
        return piece
    return piece.with_steps(turn(*step) for step in sorted(piece.steps))


def transposed(problem: Problem) -> Problem:
    """Reflected in the main diagonal. A graph gets its nodes in the opposite order."""
    ground = old = problem.board
    if isinstance(old, Graph):
        used = old.listed_resources()
        return problem.but(board=Graph(old.nodes[::-1], old.edges, old.directed, resources=used))

    def where(square: Square) -> Square:
        return square[1], square[0]

    if isinstance(old, Board):
        wrap = {"rows": "cols", "cols": "rows"}.get(old.wrap or "", old.wrap)
        ground = rebuilt(
            old,
            where(old.shape),
            lambda flat: [flat[c :: old.cols] for c in range(old.cols)],
            where,
            wrap,
        )
    return problem.moved(ground, where, piece=_turned(problem.piece, lambda r, c: (c, r)))


def flipped(problem: Problem) -> Problem:
    """Reflected top to bottom. A graph gets its edges in the opposite order."""
    ground = old = problem.board
    if isinstance(old, Graph):
        edges = list(old.edges)[::-1]
        used = {name: amounts[::-1] for name, amounts in old.listed_resources().items()}
        return problem.but(board=Graph(old.nodes, edges, old.directed, resources=used))

    def where(square: Square) -> Square:
        return (old.rows + 1 if isinstance(old, Board) else 0) - square[0], square[1]

    if isinstance(old, Board):
        begins = range(old.size - old.cols, -1, -old.cols)
        ground = rebuilt(
            old, old.shape, lambda flat: [flat[b : b + old.cols] for b in begins], where, old.wrap
        )
    return problem.moved(ground, where, piece=_turned(problem.piece, lambda r, c: (-r, c)))


def rotated(problem: Problem) -> Problem:
    """Turned a quarter clockwise."""
    return transposed(flipped(problem))


def turned_round(problem: Problem) -> Problem | None:
    """From the goals to the starts, where the way back is as long as the way there."""
    if not space_of(problem).reversible or (
        problem.priced and not problem.graph and "costs" in problem.features
    ):
        return None
    return problem.reversed()
