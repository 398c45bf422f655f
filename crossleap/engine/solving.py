"""One backend on one problem, as seen from inside the process that runs it."""

from collections.abc import Callable
from contextlib import suppress
from math import inf
from time import perf_counter, process_time
from typing import Any

from crossleap import jit
from crossleap.checker import RejectionError
from crossleap.counting import refutation
from crossleap.engine.limited import LOADING_SECONDS, Report, load
from crossleap.engine.results import checked_result, out_of_time, rejected, with_offers
from crossleap.engine.settings import Settings
from crossleap.errors import DiskFullError, OutOfRoomError
from crossleap.model import Answer, Board, Distances, Graph, Problem, Result
from crossleap.plugin.backend import OFFERS, Backend, Run

PROGRESS_SECONDS = LEAST_STOP_SECONDS = 0.2


def prepare(report: Report, problem: Problem, backend: Backend, settings: Settings) -> None:
    """Do what isolated runs of one backend may share."""
    report("loading", LOADING_SECONDS)
    with suppress(Exception), jit.compiling():  # the run itself will report any trouble
        if not backend.declines(known := as_known_to(backend, problem)):
            load(backend, known)


def solve(
    report: Report, problem: Problem, backend: Backend, settings: Settings
) -> Result | DiskFullError:
    """Return a checked result, whatever the backend raises, unless the machine is at fault."""
    try:
        return _solve(report, problem, backend, settings)
    except DiskFullError as error:
        return error
    except MemoryError:
        return Result(backend.label, "error", reason="it ran out of memory")
    except RejectionError as rejection:
        return rejected(Result(backend.label, "error"), "found", str(rejection))
    except Exception as error:
        result = Result(backend.label, "error", reason=f"{type(error).__name__}: {error}")
        if backend.shows_traceback:
            import traceback

            frames = traceback.format_exception(error)
            result.measures["traceback"] = "".join(f for f in frames if __file__ not in f)
        return result


def _solve(report: Report, problem: Problem, backend: Backend, settings: Settings) -> Result:
    report("loading", LOADING_SECONDS)
    known = as_known_to(backend, problem)
    if why := backend.declines(known) or load(backend, known):
        return Result(backend.label, "unsupported", reason=why)
    usage = _start_measuring(report, problem, backend) if settings.fresh else dict
    run = _watched_run(report, settings)
    report("solving", settings.time_limit)
    began = perf_counter()
    counted = refutation(problem) if backend.presolves and settings.presolve else None
    try:
        answer, stopped_by = counted or _answer_of(backend, problem, run), None
    except OutOfRoomError as error:
        answer, stopped_by = Answer("unknown", reason=str(error)), "memory"
    seconds = perf_counter() - began
    if seconds > LEAST_STOP_SECONDS:  # it may have been stopped meanwhile, as by Ctrl-Z
        seconds = max(0.0, seconds - (report("clock", 0) or 0.0))
    measures: dict[str, Any] = {
        "build_seconds": run.build_seconds,
        "size": dict(run.size),
        "stats": run.stats,
    }
    measures |= usage()
    if "peak_mb" in measures:
        measures["peak_mb"] = max(measures["peak_mb"], run.child_megabytes)
    base = Result(backend.label, "unknown", seconds=seconds, measures=measures)
    spent = measures.get("cpu_seconds", seconds) if settings.clock == "cpu" else seconds
    if spent > settings.time_limit:
        late = out_of_time(base, settings.time_limit, seconds)
        return (
            late
            if problem.repeats_nodes
            else with_offers(late.but(problem=problem), {"best path": answer.path})
        )
    report("checking", max(settings.time_limit, LOADING_SECONDS))
    base = base.but(presolved=counted is not None, stopped_by=stopped_by)
    result = checked_result(problem, answer, base)
    return result if settings.certificates else result.but(certificate=None)


def _answer_of(backend: Backend, problem: Problem, run: Run) -> Answer:
    if isinstance(problem, Distances) and backend.makes_tables_by_rows:
        from crossleap.plugin.rows import answer_by_rows

        return answer_by_rows(backend, problem)
    return backend.solve(problem, run)


def as_known_to(backend: Backend, problem: Problem) -> Problem:
    """Return what a backend's `declines` and `load` are asked about."""
    if isinstance(problem, Distances) and backend.makes_tables_by_rows:
        return problem.as_path()
    return problem


def _start_measuring(
    report: Report, problem: Problem, backend: Backend
) -> Callable[[], dict[str, Any]]:
    """Return the function that gives the CPU time from now on, and the peak memory."""
    from crossleap.process import system

    _warm_up(backend, problem)
    report("note", 0, {"cpu_before": system.own_cpu_seconds()})
    before = system.own_cpu_seconds(before=True)
    return lambda: {
        "cpu_seconds": max(0.0, system.own_cpu_seconds() - before),
        "peak_mb": system.peak_megabytes(),
    }


def _warm_up(backend: Backend, problem: Problem) -> None:
    """Solve tiny problems of the same kind, so that lazy imports fall outside the clock."""
    if problem.graph:
        samples = problem.samples(Graph(3, [(1, 2), (2, 3), (3, 1)]), None)
    else:
        samples = problem.samples(Board(2, 3), "king" if problem.visits_all else problem.piece)
    for tiny in samples.values():
        is_alike = (tiny.count, tiny.questions) == (problem.count, problem.questions)
        with suppress(Exception):
            if is_alike and tiny.is_cycle == problem.is_cycle and not backend.declines(tiny):
                refutation(tiny)
                backend.solve(tiny, Run())


class _Sizes(dict[str, int]):
    """Tells of each change, as a solver may give no later chance."""

    tell: Callable[[dict[str, Any]], None]

    def __setitem__(self, name: str, size: int) -> None:
        self.update({name: size})

    def update(self, *more: object, **sizes: int) -> None:
        super().update(*more, **sizes)
        self.tell({"size": dict(self)})


def _watched_run(report: Report, settings: Settings) -> Run:
    clock = process_time if settings.clock == "cpu" else perf_counter
    began, told = clock(), perf_counter()

    def tell(note: dict[str, Any]) -> None:
        nonlocal told
        if "progress" in note:
            if perf_counter() - told <= PROGRESS_SECONDS:
                return
            told = perf_counter()
        elif settings.fresh and "best path" in note:
            note = note | {"found at": clock() - began}
        elif not settings.fresh and OFFERS.isdisjoint(note):
            # Only a benchmark keeps the measures of a run that is killed.
            return
        report("note", 0, note)

    sizes = _Sizes()
    sizes.tell = tell
    return Run(
        settings.backend_seed,
        sizes,
        memory_limit=settings.memory_limit or inf,
        tell=tell,
        ask=lambda: report("asking", 0),
        wants_proof=settings.prove is not False and not settings.fresh,
        best=settings.best,
        seconds=settings.time_limit,
        presolve=settings.presolve,
    )
