"""Paths and reach: search over k with a k-step model, once a model without k says a path exists."""

from collections.abc import Callable

from ortools.sat.python import cp_model

from crossleap.model import Answer, Journey, Node, Reach
from crossleap.plugin.backend import Run
from crossleap.space import space_of

from .bounds import Bounds
from .coords import Coords
from .layers import MAX_LITERALS, Layers, TooLargeError
from .solver import solve_model

ENCODINGS: dict[str, type[Coords] | type[Layers]] = {"coords": Coords, "layers": Layers}


Probe = Callable[[int], list[Node] | None]
"""Gives a path of at most so many moves, if there is one."""


def solve(problem: Journey, encoding: str, run: Run, workers: int) -> Answer:
    def probe(k: int, within: bool = True) -> list[Node] | None:
        ends = {"starts": problem.starts, "goals": problem.goals}
        with run.building():
            built = ENCODINGS[encoding](
                Reach(problem.board, problem.piece, k=k, within=within, **ends)
            )
        solver = solve_model(built.model, run, None, workers, **built.parameters)
        return built.path(solver) if solver else None

    if is_shut_in(problem, run):
        reason = "CP-SAT found a set of nodes with the start and no goal, which no move leaves"
        return Answer("none", reason=reason)
    most = problem.board.free_count if problem.most_moves is None else problem.most_moves
    try:
        if problem.exact_moves is None:
            path = _searched(problem, probe, most)
        else:
            path = probe(most, within=False)
    except TooLargeError:
        return Answer("unsupported", reason=f"its model would hold over {MAX_LITERALS:,} literals")
    if path:
        return Answer("found", path)
    return Answer("none", reason=f"CP-SAT found the model for k = {most} infeasible")


def _searched(problem: Journey, probe: Probe, most: int) -> list[Node] | None:
    """Gallop up to a k that is enough. Then, if the shortest path is wanted, narrow it down."""
    bounds = Bounds(space_of(problem))
    too_few = min(bounds.fewest_moves(start, problem.goals) for start in problem.starts) - 1
    path, stride = None, 2
    while not path and too_few < most:
        k, stride = min(too_few + stride, most), 2 * stride
        if not (path := probe(k)):
            too_few = k
    if not path or not problem.optimum:
        return path
    k = len(path) - 2  # the path in hand is often the shortest, so try one move fewer first
    while too_few < len(path) - 2:
        if shorter := probe(k):
            path = shorter
        else:
            too_few = k
        k = (too_few + len(path) - 1) // 2
    return path


def is_shut_in(problem: Journey, run: Run) -> bool:
    """Whether a closed set holds the start and no goal: then there is no path of any length.

    Variables: `inside[v]`. Constraints: a square inside has all its neighbours inside. For exactly
    k moves each square has an even and an odd copy, and a move changes copy.
    """
    with run.building():
        graph, model = space_of(problem).numbered(), cp_model.CpModel()
        copies = 1 if problem.exact_moves is None else 2
        inside = [[model.new_bool_var("") for _ in graph.nodes] for _ in range(copies)]
        for here, there in zip(inside, reversed(inside), strict=True):
            for v, near in enumerate(graph.neighbours):
                model.add_bool_and([there[u] for u in near]).only_enforce_if(here[v])
        last = inside[(problem.exact_moves or 0) % copies]
        model.add_bool_and([inside[0][graph.number[start]] for start in problem.starts])
        model.add_bool_and([~last[graph.number[goal]] for goal in problem.goals])
    return solve_model(model, run, None, cp_model_presolve=False, symmetry_level=0) is not None
