"""Hand-written local search for a cheap tour: Lin and Kernighan's moves, and random kicks."""

from crossleap.limits import MAX_TICKS
from crossleap.model import Answer, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import most_points

MOST_POINTS = 6001


class LocalSearch(Backend):
    summary = "Lin-Kernighan with kicks: finds a cheap tour, and never claims the cheapest"
    library = "numba"
    features = with_any_piece("graph one-way costs decimals root-two wrap links starts directed")
    questions = ("tour", "cheapest", "fixed-edges")
    order = 74

    def declines(self, problem: Problem) -> str | None:
        if not problem.optimum:
            return "it only makes tours cheaper"
        graph = problem.graph
        dearest = graph.cost_range[1] if graph else problem.board.cost_bound * problem.scale.root
        if dearest * most_points(problem) ** 2 > MAX_TICKS // 16:
            return "its costs are too large for 64-bit sums"
        return too_large("points", most_points(problem), MOST_POINTS)

    def load(self, problem: Problem) -> None:
        from .search import warm_up

        warm_up()

    def solve(self, problem: Problem, run: Run) -> Answer:
        from .search import search

        assert isinstance(problem, Tour)
        return search(problem, run)
