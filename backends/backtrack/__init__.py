"""Hand-written exhaustive search, with no recursion. It finds, refutes, counts and lists."""

from collections.abc import Iterator
from math import inf

from crossleap.model import Answer, Node, Problem, SimplePath, Tour
from crossleap.model.questions.features import with_any_piece
from crossleap.plugin.backend import Backend, Run, too_large
from crossleap.space import space_of

MAX_ARCS = 4_000_000
MOST_NODES_IN_A_SET = 4000


class Backtrack(Backend):
    summary = "hand-written exhaustive search: tours, clues, and the longest or all simple paths"
    variants = ("plain",)
    features = with_any_piece(
        "graph one-way costs decimals root-two wrap links starts directed long-sums"
    )
    questions = ("tour", "clues", "fixed-edges", "cheapest", "simple-path")
    order = 50

    def declines(self, problem: Problem) -> str | None:
        if problem.optimum == "cheapest" and "clues" not in problem.questions:
            return "it seeks the cheapest tour only among those that fit clues"
        if not problem.visits_all or problem.questions != {"tour"}:
            return too_large("nodes in a set", problem.board.free_count, MOST_NODES_IN_A_SET)
        return too_large("moves", space_of(problem).most_arcs, MAX_ARCS)

    def load(self, problem: Problem) -> None:
        from . import pruned, remembering

        if self.variant:
            return
        if isinstance(problem, Tour) and problem.questions == {"tour"}:
            pruned.warm_up(problem)
        elif problem.count and not problem.visits_all:
            remembering.warm_up()

    def tours(self, problem: Tour, seconds: float) -> Iterator[list[Node]]:
        from . import listing, numbering

        return (
            listing.tours(problem, seconds)
            if problem.questions == {"tour"}
            else numbering.tours(problem, seconds)
        )

    def simple_paths(self, problem: SimplePath, seconds: float) -> Iterator[list[Node]]:
        from .simple_paths import Walker

        return Walker(problem).listed(seconds)

    def solve(self, problem: Problem, run: Run) -> Answer:
        route, count = self._search(problem, run)
        if not route:
            return Answer("none", count=0, reason=f"an exhaustive search found no {problem.noun}")
        return Answer("found", route, count=count if problem.count else None)

    def _search(self, problem: Problem, run: Run) -> tuple[list[Node] | None, int]:
        """Return a route that answers the problem, and the count if that is asked for."""
        from . import numbering, plain, pruned, remembering
        from .simple_paths import Walker

        if isinstance(problem, Tour):
            if problem.questions != {"tour"}:
                return numbering.search(problem, run)
            return plain.search(problem, run) if self.variant else pruned.search(problem, run)
        assert isinstance(problem, SimplePath)
        walker = Walker(problem)
        if problem.longest:
            return walker.longest(run), 0
        routes = walker.listed(inf)
        first = next(routes, None)
        if not (first and problem.count):
            return first, 0
        return first, 1 + sum(1 for _ in routes) if self.variant else remembering.count(walker, run)
