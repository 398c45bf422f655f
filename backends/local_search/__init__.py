"""Hand-written local search for a cheap tour: 3-opt moves, restarted by random kicks."""

from crossleap.limits import MAX_TICKS
from crossleap.model import FEATURES, Answer, Problem, Tour
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import most_points

MOST_POINTS = 6001
SMALL = 13
"""Up to this many nodes an exact search ends sooner than this one loads."""


class LocalSearch(Backend):
    summary = "3-opt with random kicks: finds a cheap tour, and never claims the cheapest"
    library = "numba"
    features = FEATURES.keys() - {"endless"}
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

    def preference(self, problem: Problem) -> float | None:
        return 85 if problem.board.free_count > SMALL else None

    def time_share(self, problem: Problem) -> float:
        return 0.5

    def load(self, problem: Problem) -> None:
        from .search import warm_up

        warm_up()

    def solve(self, problem: Problem, run: Run) -> Answer:
        from .search import search

        assert isinstance(problem, Tour)
        return search(problem, run)
