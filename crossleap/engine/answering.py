"""From a problem to a comparison: solve, prove, compare. Everything that answers comes here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter
from typing import Any

from crossleap.engine.compare import Comparison, compare
from crossleap.engine.proving import proved
from crossleap.engine.race import RunOne, by_default
from crossleap.engine.results import most_telling, with_offers
from crossleap.engine.run import run
from crossleap.engine.settings import LEAST_SECONDS, Settings
from crossleap.model import Distances, Expect, Problem, Result
from crossleap.plugin import precision
from crossleap.plugin.backend import OFFERS, Backend
from crossleap.plugin.registry import Default

TOO_COARSE = "the costs had to be rounded too far to show that this route is the best"


def answer(
    problem: Problem,
    backends: Sequence[Backend] | None,
    settings: Settings,
    expect: Expect | None = None,
    interrupted: Callable[[Comparison], None] | None = None,
) -> Comparison:
    """Put a problem to these backends, or with None to the best one.

    If the costs had to be rounded too far for the answer, it is sought again more finely.
    On Ctrl-C, `interrupted` is given the results that were finished, and the best routes so far.
    """
    searched, coarse, limits = precision.as_searched(problem), list[Result](), settings

    def on_interrupt(results: list[Result]) -> None:
        if interrupted:
            interrupted(compare(problem, _restated(problem, searched, results), expect))

    while True:
        with _searching(searched, backends, limits, interrupted and on_interrupt) as results:
            loose = [result for result in results if _is_too_coarse(searched, result)]
            if not loose:
                results = _restated(problem, searched, proved(searched, results, settings))
                return compare(problem, _or_coarser(results, coarse), expect)
        coarse = _restated(problem, searched, results)
        limits = replace(limits, time_limit=_time_left(limits, results))
        if isinstance(searched, Distances):
            searched = precision.exact(searched)
        else:
            searched = precision.finer(searched, _worst_cost(searched, loose))


@contextmanager
def _searching(
    problem: Problem,
    backends: Sequence[Backend] | None,
    settings: Settings,
    interrupted: Callable[[list[Result]], None] | None,
) -> Iterator[list[Result]]:
    """Give the backends' results. Ctrl-C, in the search or in the block, calls `interrupted`."""
    results: list[Result] = []
    offers: dict[str, dict[str, Any]] = {}
    began: dict[str, float] = {}

    def run_one(backend: Backend, limits: Settings) -> Result:
        if not (interrupted and problem.optimum and not problem.repeats_nodes):
            return run(problem, backend, limits)

        began[backend.label] = perf_counter()

        def note(notes: dict[str, Any]) -> None:
            offers.setdefault(backend.label, {}).update(notes)
            if limits.noted:
                limits.noted(notes)

        return run(problem, backend, replace(limits, noted=note))

    try:
        for result in _solved(problem, backends, settings, run_one):
            results.append(result)
        yield results
    except KeyboardInterrupt:
        if backends is not None or not results:
            results += _unfinished(problem, offers, began, results, as_one=backends is None)
        if results and interrupted:
            interrupted(results)
        raise


def _time_left(settings: Settings, results: list[Result]) -> float:
    decided = (result.seconds for result in results if result.decided)
    return max(settings.time_limit - max(decided), LEAST_SECONDS)


def _is_too_coarse(searched: Problem, result: Result) -> bool:
    if result.status != "found":
        return False
    if isinstance(searched, Distances):  # only the checker knows what each entry has lost
        return result.evidence != "proof" and not precision.is_fine_throughout(searched)
    if result.cost is None:
        return False
    return not precision.is_fine_for(searched, result.cost, result.moves)


def _worst_cost(searched: Problem, results: list[Result]) -> float:
    """Return a cost that the best route does not pass. Without a route it is the rounded one."""
    ground = searched.board
    lost = 2.0 * ground.free_count * 10.0**-ground.places
    return max((result.cost or 0) + (0 if result.witnessed else lost) for result in results)


def _restated(problem: Problem, searched: Problem, results: list[Result]) -> list[Result]:
    """Return results as those of the user's problem, without what only the rounding showed."""
    if searched is problem:
        return results
    restated = []
    for result in results:
        if searched.is_rounded and searched.optimum == "longest":
            result = result.but(bound=None, passed_over=())
        if _is_too_coarse(searched, result):
            result = result.but(status="unknown", reason=TOO_COARSE, certificate=None, table=None)
        restated.append(result.but(problem=problem))
    return restated


def _or_coarser(results: list[Result], coarse: list[Result]) -> list[Result]:
    """Where a finer search found no route, the earlier one's is still the best that is known."""
    if not coarse:
        return results
    kept = []
    for new, old in zip(results, coarse, strict=True):
        is_empty = new.status in ("unknown", "unsupported") and not new.witnessed
        may_be_unfinished = old.problem and not old.problem.repeats_nodes and old.witnessed
        chosen = old if is_empty and may_be_unfinished else new
        kept.append(chosen.but(seconds=old.seconds + new.seconds))
    return kept


def _unfinished(
    problem: Problem,
    offers: dict[str, dict[str, Any]],
    began: dict[str, float],
    done: list[Result],
    as_one: bool,
) -> list[Result]:
    finished = {result.backend for result in done}
    now, first = perf_counter(), min(began.values(), default=0.0)
    interrupted = Result("", "unknown", reason="it was interrupted", problem=problem)
    stopped = [
        with_offers(
            interrupted.but(backend=label, seconds=now - (first if as_one else began[label])), notes
        )
        for label, notes in offers.items()
        if label not in finished and not OFFERS.isdisjoint(notes)
    ]
    return [most_telling(problem, stopped)] if as_one and stopped else stopped


def _solved(
    problem: Problem,
    backends: Sequence[Backend] | None,
    settings: Settings,
    run_one: RunOne,
) -> Iterable[Result]:
    def result_of(backend: Backend) -> Result:
        if not isinstance(backend, Default):
            return run_one(backend, settings)
        won = by_default(problem, settings, run_one)
        return won.but(backend=backend.label, measures=won.measures | {"winner": won.backend})

    if backends is None:
        return [by_default(problem, settings, run_one)]
    if min(settings.jobs, len(backends)) < 2:
        return map(result_of, backends)
    from crossleap.process.spread import in_order

    return in_order(result_of, backends, settings.jobs)
