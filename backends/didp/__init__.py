"""Tours with windows or an order, as a dynamic program that didppy solves by beam search."""

from crossleap.model import Answer, Problem, Tour
from crossleap.plugin.backend import Backend, Run


class Didp(Backend):
    summary = "didppy: tours with windows or an order, by dynamic programming with beams"
    library = "didppy"
    imports = (f"{__name__}.model", "scipy.optimize")
    presolves = True
    features = ("graph", "one-way", "costs", "decimals")
    questions = ("tour", "cheapest", "windows", "before")
    order = 74

    def declines(self, problem: Problem) -> str | None:
        return None if problem.has_limits else "it takes only tours with windows or an order"

    def method(self, problem: Problem) -> str:
        return "a set, a node and a time; ever wider beams"

    def solve(self, problem: Problem, run: Run) -> Answer:
        from .model import solve

        assert isinstance(problem, Tour)
        return solve(problem, run)
