"""HiGHS, through SciPy: cheapest tours by integer programming with subtour cuts."""

from crossleap.model import Answer, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import most_points

MOST_POINTS = 3000
MOST_TICKS = 10**11
"""HiGHS works in floating point, which must tell two tours apart that differ by one tick.
Rounded costs are exempt, as tours that are within the tolerance of each other are equally good."""


class Milp(Backend):
    summary = "HiGHS: cheapest tours by integer programming, with subtour cuts"
    library = "scipy"
    imports = (f"{__name__}.cutting",)
    presolves = True
    features = with_any_piece("graph one-way costs decimals root-two wrap links starts directed")
    questions = ("tour", "cheapest", "fixed-edges")
    order = 70

    def declines(self, problem: Problem) -> str | None:
        if not problem.optimum:
            return "it finds only cheapest tours"
        graph, bound = problem.graph, problem.board.cost_bound * problem.scale.root
        if graph:
            bound = min(bound, graph.cost_range[1] * graph.size)
        if bound > MOST_TICKS and not (problem.is_rounded and problem.scale.one == 1):
            return "its costs have too many digits for floating point"
        return too_large("points", most_points(problem), MOST_POINTS)

    def method(self, problem: Problem) -> str:
        return "edge model with subtour cuts, HiGHS"

    def solve(self, problem: Problem, run: Run) -> Answer:
        from .cutting import solve

        assert isinstance(problem, Tour)
        return solve(problem, run)
