"""Held and Karp's two exact methods, hand-written: a table over sets of nodes, and 1-trees."""

from dataclasses import replace
from importlib import import_module

from crossleap.limits import MAX_TICKS
from crossleap.model import Answer, Certificate, Problem, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import most_points

SMALL, MOST_TABLED = 13, 21
MOST_POINTS = 6001
FEW_STATES, MOST_STATES = 10_000, 2_000_000
"""Of the table for a tour with limits: in a proof that nobody asked for, and at all."""


class HeldKarp(Backend):
    summary = "hand-written exact search for cheapest tours: a table over sets, or 1-tree bounds"
    imports = (f"{__name__}.table",)
    variants = ("table", "trees")
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links starts directed long-sums"
    )
    questions = ("tour", "cheapest", "fixed-edges", "each-edge", "windows", "before")
    order = 72

    def suits(self, problem: Problem) -> bool:
        """Return whether it uses its table; or with limits, whether the table is surely small."""
        if problem.has_limits:
            return problem.board.size <= SMALL
        is_small = problem.board.free_count <= SMALL and "fixed-edges" not in problem.questions
        return self.variant == "table" or (not self.variant and (is_small or problem.count))

    def declines(self, problem: Problem) -> str | None:
        if problem.has_limits:
            return "1-trees take no limits" if self.variant == "trees" else None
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
        is_tabled = problem.has_limits or self.suits(problem)
        return "table over sets of nodes" if is_tabled else "branching on 1-trees"

    def load(self, problem: Problem) -> None:
        super().load(problem)
        if problem.has_limits:
            for module in (f"{__name__}.states", "scipy.optimize"):
                import_module(module)
        elif not self.suits(problem):
            from .trees import warm_up

            warm_up(most_points(problem))

    def solve(self, problem: Problem, run: Run) -> Answer:
        from . import table, trees

        assert isinstance(problem, Tour)
        if problem.has_limits:
            from .states import search

            answer = search(problem, run, MOST_STATES)
            is_quick_to_check = len((answer.certificate or {}).get("states", ())) <= FEW_STATES
            return (
                answer
                if run.wants_proof and is_quick_to_check
                else replace(answer, certificate=None)
            )
        if problem.count:
            return table.count(problem)
        return table.cheapest(problem) if self.suits(problem) else trees.cheapest(problem, run)

    def certifies(self, problem: Problem) -> bool:
        if problem.has_limits:
            return problem.visits_all
        return (
            bool(problem.optimum) and problem.scale.one == 1 and not _too_large_for_trees(problem)
        )

    def certify(self, problem: Problem, run: Run) -> Certificate | Answer:
        from .trees import certificate

        assert isinstance(problem, Tour)
        if problem.has_limits:
            from .states import search

            answer = search(problem, run, MOST_STATES if run.wants_proof else FEW_STATES)
            return answer.certificate or answer
        return certificate(problem, run)


def _too_large_for_trees(problem: Problem) -> str | None:
    graph, points = problem.graph, most_points(problem)
    dearest = graph.cost_range[1] if graph else problem.board.cost_bound * problem.scale.root
    if dearest * points**2 > MAX_TICKS // 64:
        return "its costs are too large for 64-bit sums"
    return too_large("points", points, MOST_POINTS)
