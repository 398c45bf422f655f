"""Held and Karp's two exact methods, hand-written: a table over sets of nodes, and 1-trees."""

from crossleap.limits import MAX_TICKS
from crossleap.model import Answer, Certificate, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import most_points

SMALL, MOST_TABLED = 13, 21
MOST_POINTS = 6001


class HeldKarp(Backend):
    summary = "hand-written exact search for cheapest tours: a table over sets, or 1-tree bounds"
    imports = (f"{__name__}.table",)
    variants = ("table", "trees")
    features = with_any_piece("graph one-way costs decimals root-two wrap links starts directed")
    questions = ("tour", "cheapest", "fixed-edges", "each-edge")
    order = 72

    def suits(self, problem: Problem) -> bool:
        """Return whether it uses its table."""
        is_small = problem.board.free_count <= SMALL and "fixed-edges" not in problem.questions
        return self.variant == "table" or (not self.variant and (is_small or problem.count))

    def declines(self, problem: Problem) -> str | None:
        if problem.questions.isdisjoint(("cheapest", "each-edge")):
            return "it finds cheapest tours, and counts those that differ in repeated edges"
        if not problem.fits_64_bits:
            return "its costs are too large for 64-bit sums"
        if not self.suits(problem):
            return "1-trees count nothing" if problem.count else _too_large_for_trees(problem)
        if "fixed-edges" in problem.questions:
            return "its table takes no fixed edges"
        return too_large("nodes in a set", problem.board.free_count, MOST_TABLED)

    def method(self, problem: Problem) -> str:
        return "table over sets of nodes" if self.suits(problem) else "branching on 1-trees"

    def load(self, problem: Problem) -> None:
        super().load(problem)
        if not self.suits(problem):
            from .trees import warm_up

            warm_up(most_points(problem))

    def solve(self, problem: Problem, run: Run) -> Answer:
        from . import table, trees

        assert isinstance(problem, Tour)
        if problem.count:
            return table.count(problem)
        return table.cheapest(problem) if self.suits(problem) else trees.cheapest(problem, run)

    def certifies(self, problem: Problem) -> bool:
        return (
            bool(problem.optimum) and problem.scale.one == 1 and not _too_large_for_trees(problem)
        )

    def certify(self, problem: Problem, run: Run) -> Certificate | Answer:
        from .trees import certificate

        assert isinstance(problem, Tour)
        return certificate(problem, run)


def _too_large_for_trees(problem: Problem) -> str | None:
    graph, points = problem.graph, most_points(problem)
    dearest = graph.cost_range[1] if graph else problem.board.cost_bound * problem.scale.root
    if dearest * points**2 > MAX_TICKS // 64:
        return "its costs are too large for 64-bit sums"
    return too_large("points", points, MOST_POINTS)
