"""What a route's moves come to under each objective. The backends have a table of their own."""

import operator
from collections.abc import Callable
from typing import NamedTuple

from crossleap.model import Problem


class Objective(NamedTuple):
    """Labels are always made least. For that, the costs are multiplied by `sign`."""

    combine: Callable[[int, int], int]
    """Gives a route's ticks, from those before a move and those of the move."""
    sign: int
    is_sum: bool
    reason: str
    """What sound labels show."""


SUM = Objective(operator.add, 1, True, "no move lowers a label, so no route costs less")
OBJECTIVES = {
    "longest": Objective(operator.add, -1, True, "no move raises a label, so no walk costs more"),
    "minimax": Objective(
        max, 1, False, "no move lowers a label, so every route has a move so dear"
    ),
    "widest": Objective(
        min, -1, False, "no move raises a label, so every route has a move so cheap"
    ),
}


def objective_of(problem: Problem) -> Objective:
    return OBJECTIVES.get(str(problem.optimum), SUM)
