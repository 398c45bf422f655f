"""Plan a suite's runs, and make one run into a record."""

import platform
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from numbers import Integral, Real
from typing import Any

import psutil

from crossleap import __version__, engine
from crossleap.bench.records import Record
from crossleap.bench.suite import Instance, Suite
from crossleap.engine.settings import Settings
from crossleap.machine import cores
from crossleap.model import Cost, Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend


@dataclass(frozen=True)
class Job:
    """A run that a benchmark has still to make."""

    key: str
    suite: str
    instance: Instance
    backend: Backend
    repeat: int
    settings: Settings
    versions: dict[str, str | None]

    @property
    def problem(self) -> str:
        problem = self.instance.case.problem
        return problem.digest() + ("+count" if problem.count else "")


def plan(
    suite: Suite, backends: str | None, added: list[str], variants: bool, seed: int
) -> Iterator[Job]:
    """A whole round of the suite for each repeat, so that drift in the machine hits all alike.

    Repeat r has the seed `seed + r`. A backend that declines all of a series is left out of it.
    """
    settings = Settings(
        suite.time_limit,
        seed,
        None,
        suite.presolve,
        suite.memory_limit,
        fresh=True,
        certificates=False,
        clock=suite.clock,
    )

    @cache
    def chosen(*wanted: str) -> list[Backend]:
        return registry.select(registry.joined(wanted, added), variants=variants)

    pairs = [
        (instance, backend)
        for instance in suite.instances
        for backend in chosen(*(backends.split(",") if backends else instance.backends))
    ]
    versions = {
        id(b): _versions() | registry.versions(b) for b in {id(b): b for _, b in pairs}.values()
    }
    taken = {(i.series, b.label) for i, b in pairs if not registry.why_not(b, i.case.problem)}
    digests = {id(instance): instance.case.problem.digest() for instance in suite.instances}
    for repeat in range(suite.repeats):
        for instance, backend in pairs:
            if (instance.series, backend.label) in taken:
                what = (
                    suite.name,
                    instance.series,
                    instance.case.name,
                    digests[id(instance)],
                    instance.case.problem.count,
                )
                how = (
                    backend.label,
                    repeat,
                    seed,
                    float(suite.time_limit),
                    suite.memory_limit,
                    suite.presolve,
                    *filter(None, [backend.identity(), "cpu" if suite.clock == "cpu" else ""]),
                )
                key = sha256(repr((what, how)).encode()).hexdigest()[:20]
                yield Job(
                    key,
                    suite.name,
                    instance,
                    backend,
                    repeat,
                    replace(settings, seed=seed + repeat),
                    versions[id(backend)],
                )


def changes(stored: Iterable[Record], planned: dict[str, Job]) -> list[str]:
    """What is not as it was for the stored runs, among the backends' own versions."""
    found = {
        f"{record.backend} has changed since its stored runs ({name}: {then} then, {now} now)"
        for record in stored
        for name, now in planned[record.key].versions.items()
        if (then := record.versions.get(name, now)) != now and name not in _versions()
    }
    return sorted(found)


def measure(job: Job) -> Record:
    (result,) = engine.answer(job.instance.case.problem, [job.backend], job.settings).results
    return _record(job, result)


def lost(job: Job) -> Record:
    reason = "it killed each worker of the cluster that took it"
    return _record(job, Result(job.backend.label, "error", reason=reason))


def _record(job: Job, result: Result) -> Record:
    case, settings = job.instance.case, job.settings
    graph = case.problem.graph
    building = result.measures.get("build_seconds")
    return Record(
        key=job.key,
        suite=job.suite,
        series=job.instance.series,
        case=case.name or "",
        problem=job.problem,
        kind=case.problem.kind,
        optimum=case.problem.optimum,
        squares=min(case.problem.board.size, 10**15),
        edges=len(graph.costs) if graph else None,
        scaled=job.instance.is_scaled,
        backend=result.backend,
        winner=result.measures.get("winner") if result.decided else None,
        method=_method(job.backend, case.problem),
        repeat=job.repeat,
        seed=settings.seed,
        time_limit=settings.time_limit,
        memory_limit=settings.memory_limit,
        presolve=settings.presolve,
        clock=settings.clock,
        expect=case.expect,
        status=result.status,
        moves=result.moves,
        count=result.count,
        cost=_plain_cost(result.cost),
        tolerance=result.tolerance,
        gist=result.gist,
        bound=_plain_cost(result.measures.get("own_bound", result.bound)),
        proved_bound=None if "bound" in result.unchecked else _plain_cost(result.bound),
        improvements=result.measures.get("improvements", []),
        evidence=result.evidence,
        reason=result.reason if result.evidence != "proof" else None,
        presolved=result.presolved,
        stopped_by=result.stopped_by,
        seconds=result.seconds,
        cpu_seconds=result.measures.get("cpu_seconds"),
        build_seconds=building,
        solve_seconds=None if building is None else max(0.0, result.seconds - building),
        peak_mb=result.measures.get("peak_mb"),
        model_size=_plain(result.measures.get("size", {})),
        stats=_plain(result.measures.get("stats", {})),
        versions=job.versions
        | _versions()
        | {job.backend.library or "crossleap": registry.library_version(job.backend)},
        machine=machine(),
        finished=datetime.now(UTC).isoformat(timespec="seconds"),
    )


def _plain_cost(cost: Cost | None) -> Cost | None:
    return float(cost) if isinstance(cost, float) else cost


def _method(backend: Backend, problem: Problem) -> str | None:
    if registry.why_not(backend, problem):
        return None
    with suppress(Exception):  # a plugin's fault here must not cost the run
        return str(backend.method(problem) or backend.summary) or None
    return None


def _plain(figures: dict[Any, object]) -> dict[str, Any]:
    """A backend may report NumPy numbers, or anything else."""
    return {
        str(name): int(x)
        if isinstance(x, Integral)
        else float(x)
        if isinstance(x, Real)
        else str(x)
        for name, x in figures.items()
    }


@cache
def _versions() -> dict[str, str | None]:
    return {
        "crossleap": __version__,
        "python": platform.python_version(),
        "numba": version("numba"),
    }


@cache
def machine() -> dict[str, Any]:
    processor = platform.processor()
    with suppress(OSError, StopIteration), open("/proc/cpuinfo") as facts:
        processor = (
            next(line for line in facts if line.startswith("model name")).split(":")[1].strip()
        )
    return {
        "system": f"{platform.system()} {platform.machine()}",
        "processor": processor,
        "cores": cores(),
        "memory_gb": round(psutil.virtual_memory().total / 2**30),
    }
