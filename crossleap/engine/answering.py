"""From a problem to a comparison: solve, prove, compare. Everything that answers comes here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from crossleap.counting import Counting
from crossleap.engine.compare import Comparison, compare
from crossleap.engine.proving import proved
from crossleap.engine.results import out_of_time
from crossleap.engine.run import run
from crossleap.engine.settings import Settings
from crossleap.model import Expect, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend

LEAST_SECONDS = 0.001


def answer(
    problem: Problem,
    backends: Sequence[Backend] | None,
    settings: Settings,
    expect: Expect | None = None,
    interrupted: Callable[[Comparison], None] | None = None,
) -> Comparison:
    """Put a problem to these backends, or with None to the best one.

    On Ctrl-C, `interrupted` is given the results that were finished.
    """
    results: list[Result] = []
    try:
        for result in _solved(problem, backends, settings):
            results.append(result)
        return compare(problem, proved(problem, results, settings), expect)
    except KeyboardInterrupt:
        if results and interrupted:
            interrupted(compare(problem, results, expect))
        raise


def _solved(
    problem: Problem, backends: Sequence[Backend] | None, settings: Settings
) -> Iterable[Result]:
    if backends is None:
        return [_by_default(problem, settings)]
    if min(settings.jobs, len(backends)) < 2:
        return (run(problem, backend, settings) for backend in backends)
    from crossleap.process.spread import in_order

    return in_order(lambda backend: run(problem, backend, settings), backends, settings.jobs)


def _by_default(problem: Problem, settings: Settings) -> Result:
    """Backends take turns in the order that they declare until one decides, within one limit."""
    plan = registry.preferred(problem)
    if problem.visits_all and settings.presolve:
        plan.insert(0, Counting())
    spent, tried = 0.0, []
    for backend in plan:
        share = 1.0 if backend is plan[-1] else backend.time_share(problem)
        allowed = max(settings.time_limit - spent, LEAST_SECONDS) * share
        is_whole = allowed == settings.time_limit
        result = run(
            problem, backend, settings if is_whole else replace(settings, time_limit=allowed)
        )
        spent += result.seconds
        if result.stopped_by == "time" and share == 1:
            return out_of_time(result, settings.time_limit, spent)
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
    return next((result for result in undecided if result.status == "unknown"), undecided[0])
