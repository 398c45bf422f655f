"""Which way a move goes on a board whose edges wrap, so that the page draws it where it passes."""

from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from typing import NamedTuple

from crossleap.model import Board, Problem, Square, Walk
from crossleap.space import BoardSpace, space_of


class Move(NamedTuple):
    """A move that crosses the seam of a wrapped board."""

    tail: Square
    head: Square
    way: tuple[int, int]
    """The rows down and the columns right that it travels, as if the board had no edges."""


def moves_round_an_edge(
    problem: Problem, routes: Iterable[Walk | list[Square] | None]
) -> list[Move]:
    """Return the legal moves of these routes that cannot be made without crossing an edge."""
    if not isinstance(problem.board, Board) or not problem.board.wrap:
        return []
    space, pairs = space_of(problem), set[tuple[Square, Square]]()
    assert isinstance(space, BoardSpace)
    for route in filter(None, routes):
        pairs.update(pairwise([*route, route[0]] if problem.is_cycle else route))
    found = []
    for tail, head in sorted(pairs):
        ways = list(_ways(space, tail, head)) if problem.board.is_free(tail) else []
        if ways and (head[0] - tail[0], head[1] - tail[1]) not in ways:
            found.append(Move(tail, head, min(ways, key=lambda way: abs(way[0]) + abs(way[1]))))
    return found


def _ways(space: BoardSpace, tail: Square, head: Square) -> Iterator[tuple[int, int]]:
    for stride in space.strides:
        if head in space.landings(tail, stride):
            steps = ((stride.down * times, stride.right * times) for times in count(1))
            yield next(way for way in steps if space.shifted(tail, *way) == head)
