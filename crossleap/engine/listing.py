"""List all of a problem's best routes, each checked."""

from collections.abc import Iterator
from hashlib import blake2b
from math import inf
from time import monotonic

from crossleap.checker import RejectionError, check_route
from crossleap.checker.labels import tight_parents
from crossleap.engine.answering import answer
from crossleap.engine.compare import Comparison
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, UndecidedError, WrongAnswerError
from crossleap.model import Distances, Node, Problem, Result, ShortestPath
from crossleap.plugin import precision, registry
from crossleap.plugin.backend import Backend
from crossleap.space import BoardSpace, space_of

Routes = Iterator[list[Node]]

MOST_REMEMBERED, MARK_BYTES = 1_000_000, 12
"""So many routes are kept as short hashes, to notice one that comes again."""


def _listed(problem: Problem, lister: Backend, best: Result, seconds: float) -> Routes:
    """Yield a backend's routes. Each must be legal, new, and as good as the checked answer."""
    # Where nodes may repeat, the next route is never long in coming.
    arguments = () if problem.repeats_nodes else (seconds,)
    seen: set[bytes] = set()
    for route in getattr(lister, str(problem.lister))(problem, *arguments):
        try:
            made = check_route(problem, problem.board.walk(route))
        except RejectionError as rejection:
            raise WrongAnswerError(f"{lister.label}: {rejection}") from None
        if problem.optimum and made.length != best.length:
            raise WrongAnswerError(f"{lister.label} listed a path that is not a shortest one")
        mark = blake2b(repr(list(route)).encode(), digest_size=MARK_BYTES).digest()
        if mark in seen:
            raise WrongAnswerError(f"{lister.label} listed a {problem.noun} twice")
        if len(seen) < MOST_REMEMBERED:
            seen.add(mark)
        yield route


def _lister(problem: Problem, wanted: Backend | None) -> Backend:
    if problem.may_be_unbounded:
        raise InputError("a list of all shortest paths cannot take a negative cost")
    return registry.offering(str(problem.lister), f"cannot list {problem.noun}s", problem, wanted)


def why_uncounted(comparison: Comparison) -> str | None:
    """Return why shortest paths cannot be counted, if that is why no backend gave a route."""
    problem, results = comparison.problem, comparison.results
    if not (isinstance(problem, ShortestPath) and problem.count):
        return None
    if any(result.status != "unsupported" for result in results):
        return None
    return results[0].reason


def _require_count(best: Result, listed: int) -> None:
    if best.count not in (None, listed):
        raise WrongAnswerError(f"{best.backend} counts {best.count}, and the list has {listed}")


def shortest_paths(problem: ShortestPath, backend: Backend | None) -> Routes:
    """Return every shortest path. The engine gives their length, and at the end their number."""
    settings = Settings(inf, certificates=False)
    if not problem.may_be_unbounded:
        problem = precision.exact(problem.but(count=True))
    lister = _lister(problem, backend)

    def routes() -> Routes:
        best, listed = answer(problem.but(count=False), None, settings).sure(), 0
        for route in _listed(problem, lister, best, inf):
            listed += 1
            yield route
        _require_count(answer(problem, None, settings).sure(), listed)

    return routes()


def all_routes(comparison: Comparison, seconds: float) -> Routes:
    """Yield the routes that an agreed answer stands for, by a backend that gave it if one can.

    A list that runs to its end is held against the count.
    """
    best, deadline = comparison.best, monotonic() + seconds
    if not comparison.agree or not best or best.status == "none":
        return
    problem = precision.exact(comparison.problem)
    deciders = {result.backend for result in comparison.results if result.decided}
    able = (b for b in registry.everyone() if b.offers(str(problem.lister)))
    lister = _lister(problem, next((b for b in able if b.label in deciders), None))
    listed = 0
    for route in _listed(problem, lister, best, seconds):
        if monotonic() > deadline:
            raise UndecidedError("the time limit ended the list early; use --limit or --time-limit")
        listed += 1
        yield route
    _require_count(best, listed)


def on_shortest_paths(problem: ShortestPath) -> list[Node]:
    """Return the nodes of all shortest paths."""
    from crossleap.engine.tabulate import tabulate

    problem = precision.exact(problem)
    ground, space = problem.board, space_of(problem)
    outward = Distances(ground, problem.piece, problem.starts, nearest=True)
    there = tabulate(outward, None, Settings()).ticks.ravel()
    reached = [goal for goal in problem.goals if there[ground.index(goal)] >= 0]
    if not reached:
        return []
    least = min(int(there[ground.index(goal)]) for goal in reached)
    if isinstance(space, BoardSpace) and space.regular:  # the way back is as long as the way there
        inward = outward.but(starts=problem.goals)
        back = tabulate(inward, None, Settings()).ticks.ravel()
        (indexes,) = ((there >= 0) & (there + back == least)).nonzero()
        return list(map(ground.at, indexes.tolist()))
    parents = tight_parents(problem, there.tolist(), least)
    waiting = [goal for goal in reached if there[ground.index(goal)] == least]
    found = set(waiting)
    while waiting:
        fresh = set(parents[waiting.pop()]) - found
        found |= fresh
        waiting += fresh
    return sorted(found, key=ground.index)
