"""The counting arguments as the engine calls them."""

from math import inf

from crossleap.model import Answer, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run
from crossleap.space import space_of

SMALL = 20_000
"""Up to this many arcs, every argument is tried even when only the quick ones are asked for."""


class Counting(Backend):
    """The quick arguments alone. They come first when no backend is named."""

    name = "counting"
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links endless starts directed"
    )
    questions = ("tour", "fixed-edges", "cheapest", "clues", "each-edge", "windows", "before")

    def declines(self, problem: Problem) -> str | None:
        return None if problem.visits_all else "its arguments are against tours"

    def most_seconds(self, problem: Problem) -> float:
        arcs = space_of(problem).most_arcs
        if arcs <= SMALL:
            return 0.1
        return arcs * 1e-8 if problem.graph else inf

    def solve(self, problem: Problem, run: Run) -> Answer:
        return refutation(problem, quick=True) or Answer("unknown")


def refutation(problem: Problem, *, quick: bool = False) -> Answer | None:
    """Return "none" with a certificate, if an argument applies.

    With `quick`, a large board's graph is looked at only if the board is narrow.
    """
    if not isinstance(problem, Tour):
        return None
    from crossleap.counting.obstacles import obstacle

    certificate = obstacle(problem, SMALL if quick else None)
    count = 0 if problem.count else None
    return Answer("none", count=count, certificate=certificate) if certificate else None
