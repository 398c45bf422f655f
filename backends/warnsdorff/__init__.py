"""Warnsdorff's rule of 1823: go to the square with the fewest onward moves.

The variants are the rule alone, with one tie-break each. The default goes on from a dead end: it
completes the walk to a cover by cycles and merges them. None can show that there is no tour.
"""

from crossleap.model import Answer, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import BoardSpace, space_of

MAX_ARCS = 250_000_000
MAX_LISTED_ARCS = 40_000_000


class Warnsdorff(Backend):
    summary = "Warnsdorff's rule, with dead ends repaired: finds tours in about linear time"
    library = "numba"
    variants = ("plain", "random", "pohl", "roth")
    features = with_any_piece("graph costs decimals root-two wrap links starts directed")
    order = 60

    def declines(self, problem: Problem) -> str | None:
        if not isinstance(problem, Tour):
            return "it searches only for tours"
        if problem.count:
            return "a heuristic cannot count"
        if not (space := space_of(problem)).reversible:
            return "its repairs need moves that can all be undone"
        laid_out = isinstance(space, BoardSpace) and space.regular
        return too_large("moves", space.most_arcs, MAX_ARCS if laid_out else MAX_LISTED_ARCS)

    def load(self, problem: Problem) -> None:
        from . import tours

        tours.warm_up(problem)

    def solve(self, problem: Problem, run: Run) -> Answer:
        from . import tours

        assert isinstance(problem, Tour)
        if self.variant:
            return tours.by_rule(problem, self.variant, run)
        return tours.by_repair(problem, run)
