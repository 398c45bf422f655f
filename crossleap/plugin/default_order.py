"""The order in which the bundled backends take turns when none is named."""

from collections.abc import Callable
from typing import NamedTuple

from crossleap.model import Problem

FEW_CITIES = 13
"""Up to this many nodes an exact search ends sooner than a local one loads."""


class Turn(NamedTuple):
    """A backend's place for some problems. Of its rows, the first that applies counts."""

    rank: float
    """The highest goes first. A plugin's `preference` is on the same scale."""
    backend: str
    applies: Callable[[Problem], object] = lambda _: True
    share: float = 1.0
    """Of the time that is left."""
    only_if_it_suits: bool = False
    """Whether the backend's own `suits` must agree."""


def _is_simple_path(problem: Problem) -> bool:
    return problem.kind == "simple-path"


def _counts_plain_tours(problem: Problem) -> bool:
    return problem.count and problem.questions == {"tour"}


def _is_best_for_cpsat(problem: Problem) -> bool:
    return problem.optimum == "longest" or {"cheapest", "clues"} <= problem.questions


ORDER = (
    Turn(95, "held-karp", only_if_it_suits=True),
    Turn(90, "bfs", lambda problem: problem.board.is_finite),
    # On the endless board, long leaps to a near goal can defeat it, and are easy for cpsat.
    Turn(90, "bfs", share=0.02),
    Turn(85, "local-search", lambda problem: problem.board.free_count > FEW_CITIES, share=0.5),
    Turn(80, "milp"),
    Turn(80, "warnsdorff"),
    Turn(75, "cpsat", _is_best_for_cpsat),
    Turn(75, "frontier", _is_simple_path, share=0.8, only_if_it_suits=True),
    Turn(
        75, "frontier", lambda problem: problem.count and problem.visits_all, only_if_it_suits=True
    ),
    Turn(70, "backtrack", lambda problem: problem.count and _is_simple_path(problem), share=0.9),
    Turn(70, "backtrack", lambda problem: _counts_plain_tours(problem) or _is_simple_path(problem)),
    Turn(60, "networkx", lambda problem: problem.repeats_nodes),
    Turn(60, "frontier", _is_simple_path, share=0.8),
    Turn(60, "frontier", lambda problem: problem.count),
    Turn(55, "scipy"),
    # A graph may well be narrow, and if it is not, that shows at once.
    Turn(55, "frontier", lambda problem: problem.graph, share=0.5),
    Turn(50, "sat"),
    Turn(40, "held-karp"),
    Turn(30, "backtrack"),
    Turn(20, "frontier", share=0.5),
    Turn(20, "inclusion-exclusion"),
    Turn(10, "cpsat"),
    Turn(5, "networkx"),
)
