"""From a problem to a comparison: solve, prove, compare. Everything that answers comes here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from crossleap.counting import Counting
from crossleap.engine.compare import Comparison, compare
from crossleap.engine.proving import proved
from crossleap.engine.results import closest, out_of_time, with_offers
from crossleap.engine.run import run
from crossleap.engine.settings import Settings
from crossleap.model import Expect, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import OFFERS, Backend

LEAST_SECONDS = 0.001


def answer(
    problem: Problem,
    backends: Sequence[Backend] | None,
    settings: Settings,
    expect: Expect | None = None,
    interrupted: Callable[[Comparison], None] | None = None,
) -> Comparison:
    """Put a problem to these backends, or with None to the best one.

    On Ctrl-C, `interrupted` is given the results that were finished, and the best routes so far.
    """
    results: list[Result] = []
    offers: dict[str, dict[str, Any]] = {}

    def run_one(backend: Backend, limits: Settings = settings) -> Result:
        if interrupted and problem.optimum and not problem.repeats_nodes:
            limits = replace(limits, noted=offers.setdefault(backend.label, {}).update)
        return run(problem, backend, limits)

    try:
        for result in _solved(problem, backends, settings, run_one):
            results.append(result)
        return compare(problem, proved(problem, results, settings), expect)
    except KeyboardInterrupt:
        if backends is not None or not results:
            results += _unfinished(problem, offers, results, as_one=backends is None)
        if results and interrupted:
            interrupted(compare(problem, results, expect))
        raise


def _unfinished(
    problem: Problem, offers: dict[str, dict[str, Any]], done: list[Result], as_one: bool
) -> list[Result]:
    finished = {result.backend for result in done}
    stopped = [
        with_offers(Result(label, "unknown", reason="it was interrupted", problem=problem), notes)
        for label, notes in offers.items()
        if label not in finished and not OFFERS.isdisjoint(notes)
    ]
    return [_most_telling(problem, stopped)] if as_one and stopped else stopped


def _solved(
    problem: Problem,
    backends: Sequence[Backend] | None,
    settings: Settings,
    run_one: Callable[..., Result],
) -> Iterable[Result]:
    if backends is None:
        return [_by_default(problem, settings, run_one)]
    if min(settings.jobs, len(backends)) < 2:
        return map(run_one, backends)
    from crossleap.process.spread import in_order

    return in_order(run_one, backends, settings.jobs)


def _by_default(problem: Problem, settings: Settings, run_one: Callable[..., Result]) -> Result:
    """Backends take turns in the order that they declare until one decides, within one limit."""
    plan = registry.preferred(problem)
    if problem.visits_all and settings.presolve:
        plan.insert(0, Counting())
    spent, tried = 0.0, list[Result]()
    for backend in plan:
        share = 1.0 if backend is plan[-1] else backend.time_share(problem)
        allowed, best = (
            max(settings.time_limit - spent, LEAST_SECONDS) * share,
            closest(problem, tried),
        )
        is_as_given = allowed == settings.time_limit and not best
        result = run_one(
            backend, settings if is_as_given else replace(settings, time_limit=allowed, best=best)
        )
        spent += result.seconds
        if result.stopped_by == "time" and share == 1:
            last = _most_telling(problem, [result, *tried])
            return out_of_time(last, settings.time_limit, spent)
        if result.presolved or (result.decided and isinstance(backend, Counting)):
            result = result.but(backend=Counting.name, presolved=True)
        is_cancelled = settings.cancel and settings.cancel.is_set()
        if result.status not in ("unknown", "unsupported") or is_cancelled:
            return result.but(seconds=spent)
        if not isinstance(backend, Counting):
            tried.append(result)
    return _most_telling(problem, tried).but(seconds=spent)


def _most_telling(problem: Problem, undecided: list[Result]) -> Result:
    if not undecided:
        return Result("default", "unsupported", reason=registry.why_none(problem), problem=problem)
    gave_up = (result for result in undecided if result.status == "unknown")
    chosen = closest(problem, undecided) or next(gave_up, undecided[0])
    bounds = [result.bound for result in undecided if result.bound is not None]
    if not bounds:
        return chosen
    tightest = min(bounds) if problem.optimum == "longest" else max(bounds)
    return chosen.but(bound=tightest, passed_over=("bound",), certificate=None)
