"""Which bundled backends race when none is named, and for what share of the cores."""

from collections.abc import Callable
from typing import NamedTuple

from crossleap.model import Problem

FEW_CITIES = 13
"""Up to this many nodes an exact search ends sooner than a local one loads."""
SPARSE_DEGREE = 3.2
"""On graphs of at most this mean degree, SAT on arcs beats SAT on edges: by ten times on hard
cubic ones."""


class Turn(NamedTuple):
    """A backend's place for some problems. Of its rows, the first that applies counts."""

    rank: float
    """The highest goes first. A plugin's `preference` is on the same scale."""
    backend: str
    applies: Callable[[Problem], object] = lambda _: True
    share: float = 1.0
    """Its weight in the race. With 1, those below wait until it gives up."""
    only_if_it_suits: bool = False
    """Whether the backend's own `suits` must agree."""


def _is_simple_path(problem: Problem) -> bool:
    return problem.kind == "simple-path"


def _counts_plain_tours(problem: Problem) -> bool:
    return problem.count and problem.questions == {"tour"}


def _is_best_for_cpsat(problem: Problem) -> bool:
    return problem.optimum == "longest" or {"cheapest", "clues"} <= problem.questions


def is_sparse_graph(problem: Problem) -> bool:
    graph = problem.graph
    return graph is not None and 2 * len(graph.costs) <= SPARSE_DEGREE * graph.size


def _seeks_a_tour_of_a_graph(problem: Problem) -> bool:
    is_plain = problem.questions <= {"tour", "fixed-edges"} and not problem.count
    return is_plain and problem.graph is not None


def _is_polynomial(problem: Problem) -> bool:
    return problem.repeats_nodes or problem.kind not in ("tour", "simple-path")


ORDER = (
    Turn(95, "held-karp", only_if_it_suits=True),
    Turn(92, "didp", share=0.99),
    Turn(91, "cpsat", lambda problem: problem.has_limits and problem.visits_all, share=0.99),
    Turn(90, "bfs", lambda problem: problem.board.is_finite),
    # On the endless board, long leaps to a near goal can defeat it, and are easy for cpsat.
    Turn(90, "bfs", share=0.1),
    Turn(85, "local-search", lambda problem: problem.board.free_count > FEW_CITIES, share=0.9),
    Turn(80, "milp", share=0.99),
    # On a graph it wins at once or hardly ever.
    Turn(80, "warnsdorff", lambda problem: problem.graph, share=0.03),
    Turn(80, "warnsdorff", share=0.9),
    Turn(75, "cpsat", _is_best_for_cpsat, share=0.9),
    Turn(75, "frontier", _is_simple_path, share=0.99, only_if_it_suits=True),
    Turn(
        75,
        "frontier",
        lambda problem: problem.count and problem.visits_all,
        share=0.99,
        only_if_it_suits=True,
    ),
    Turn(
        70,
        "backtrack",
        lambda problem: _counts_plain_tours(problem) or _is_simple_path(problem),
        share=0.9,
    ),
    Turn(60, "networkx", _is_polynomial),
    Turn(60, "frontier", lambda problem: problem.count, share=0.9),
    Turn(55, "scipy"),
    # A graph may well be narrow, and if it is not, that shows at once.
    Turn(55, "frontier", lambda problem: problem.graph, share=0.6),
    Turn(50, "sat", _is_polynomial),
    Turn(50, "sat", lambda problem: problem.count, share=0.05),
    Turn(50, "sat", share=0.9),
    # Plain `sat` chooses one encoding by the degree. The other one wins often enough.
    Turn(45, "sat:lazy", lambda p: _seeks_a_tour_of_a_graph(p) and is_sparse_graph(p), 0.4),
    Turn(45, "sat:directed", lambda p: _seeks_a_tour_of_a_graph(p) and not is_sparse_graph(p), 0.6),
    Turn(40, "held-karp", lambda problem: problem.has_limits, share=0.01),
    Turn(40, "held-karp", share=0.1),
    Turn(30, "backtrack", share=0.03),
    Turn(20, "frontier", share=0.1),
    Turn(20, "inclusion-exclusion", share=0.1),
    Turn(10, "cpsat", _is_polynomial),
    Turn(10, "cpsat", lambda problem: problem.count, share=0.02),
    Turn(10, "cpsat", share=0.2),
    Turn(5, "networkx", share=0.01),
)
