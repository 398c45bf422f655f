"""List all of a problem's best routes, each checked."""

from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import Any

from crossleap.checker import Measures, RejectionError, check_route
from crossleap.checker.choice import tables_of
from crossleap.engine.compare import Comparison
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, UndecidedError, WrongAnswerError
from crossleap.model import Distances, Node, Problem, ShortestPath
from crossleap.plugin import precision, registry
from crossleap.plugin.backend import Backend
from crossleap.space import BoardSpace, space_of

Routes = Iterator[list[Node]]


def routes_of(problem: Problem, seconds: float, backend: Backend | None = None) -> Routes:
    """Return the routes that a count would count, by this backend or the first that can."""
    if problem.may_be_unbounded:
        raise InputError("a list of all shortest paths cannot take a negative cost")
    method, problem = str(problem.lister), precision.exact(problem)
    lister = registry.offering(method, f"cannot list {problem.noun}s", problem, backend)
    # Where nodes may repeat, the next route is never long in coming.
    arguments: Any = () if problem.repeats_nodes else (seconds,)
    return _checked(problem, lister, lambda: getattr(lister, method)(problem, *arguments))


def _checked(
    problem: Problem, lister: Backend, listed: Callable[[], Iterable[list[Node]]]
) -> Routes:
    first: Measures | None = None
    for route in listed():
        try:
            made = check_route(problem, problem.board.walk(route))
        except RejectionError as rejection:
            raise WrongAnswerError(f"{lister.label}: {rejection}") from None
        first = first or made
        if problem.optimum and made.length != first.length:
            raise WrongAnswerError(f"{lister.label} listed paths of different lengths")
        yield route


def all_routes(comparison: Comparison, seconds: float) -> Routes:
    """Yield the routes that an agreed answer stands for, by a backend that gave it if one can.

    A list that runs to its end is held against the count.
    """
    problem, best, deadline = comparison.problem, comparison.best, monotonic() + seconds
    if not comparison.agree or not best or best.status == "none":
        return
    deciders = {result.backend for result in comparison.results if result.decided}
    able = (b for b in registry.everyone() if b.offers(str(problem.lister)))
    listed = 0
    for route in routes_of(problem, seconds, next((b for b in able if b.label in deciders), None)):
        if monotonic() > deadline:
            raise UndecidedError("the time limit ended the list early; use --limit or --time-limit")
        listed += 1
        yield route
    if best.count not in (None, listed):
        raise WrongAnswerError(f"{best.backend} counts {best.count}, and the list has {listed}")


def on_shortest_paths(problem: ShortestPath) -> list[Node]:
    """Return the nodes of all shortest paths."""
    from crossleap.engine.tabulate import tabulate

    problem = precision.exact(problem)
    ground, space = problem.board, space_of(problem)
    outward = Distances(ground, problem.piece, problem.starts, nearest=True)
    there = tabulate(outward, None, Settings()).ravel()
    reached = [goal for goal in problem.goals if there[ground.index(goal)] >= 0]
    if not reached:
        return []
    least = min(int(there[ground.index(goal)]) for goal in reached)
    if isinstance(space, BoardSpace) and space.regular:  # the way back is as long as the way there
        inward = outward.but(starts=problem.goals)
        back = tabulate(inward, None, Settings()).ravel()
        (indexes,) = ((there >= 0) & (there + back == least)).nonzero()
        return list(map(ground.at, indexes.tolist()))
    parents = tables_of(problem).tight_moves(there.tolist(), problem.starts, least)
    waiting = [goal for goal in reached if there[ground.index(goal)] == least]
    found = set(waiting)
    while waiting:
        fresh = set(parents[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return sorted(found, key=ground.index)
