"""Test a path-finder that takes a NumPy array."""

from collections.abc import Callable
from random import Random
from typing import Any

from crossleap.harness.functions.grid_tester import GridTester, generated
from crossleap.harness.functions.running import NoRoute, Tried
from crossleap.model import Piece
from crossleap.model.ground import whole
from crossleap.model.questions import PieceLike


def stress_grids(
    function: Callable[..., Any],
    piece: PieceLike = "wazir",
    *,
    weighted: bool = False,
    no_route: NoRoute = (),
    cases: int = 300,
    seed: int = 0,
    time_limit: float = 2.0,
    isolated: bool = True,
) -> Tried:
    """Test a path-finder on many grids, and return what was tried.

    It raises AssertionError with a small array that fails.

    Args:
        function: `function(grid, start, goal)` returns the squares of a cheapest route from start
            to goal, or its cost, or None. The grid is a NumPy array of what it costs to land on
            each square, with 0 for a wall. Squares are `(row, col)` from 0. No end is a wall.
        piece: Any piece that a board takes, such as `"king"`, `"octile"` or `(1, 2)`.
        weighted: Whether squares cost more than 1.
        no_route: The class of an exception that means that there is no route, or a tuple of them.
        cases: How many calls to make.
        seed: Another seed gives other grids.
        time_limit: The CPU seconds allowed for each call.
        isolated: As for `stress_graphs`.

    >>> stress_grids(lambda grid, start, goal: abs(start[0] - goal[0]) + abs(start[1] - goal[1]))
    Traceback (most recent call last):
    AssertionError: ...
    """
    __tracebackhide__ = True
    piece = piece if isinstance(piece, Piece) else Piece(piece)
    drawn = generated(piece, weighted, whole(cases, "cases", 1, 10**9), Random(seed))
    return GridTester(function, time_limit, isolated, no_route).run(drawn)
