"""One backend on one problem, as seen from outside: the limits, and how the run ended."""

from dataclasses import replace
from functools import cache, partial
from math import inf
from time import time
from typing import Any

from crossleap.checker import stamp
from crossleap.engine import solving
from crossleap.engine.limited import limited
from crossleap.engine.results import out_of_time, with_offers
from crossleap.engine.settings import Settings
from crossleap.errors import DiskFullError
from crossleap.model import Problem, Result
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend
from crossleap.process.ending import Ending, Outcome
from crossleap.text import printable

STOPPED_BY = {Outcome.TIMEOUT: "time", Outcome.OUT_OF_MEMORY: "memory"}


def run(problem: Problem, backend: Backend, settings: Settings) -> Result:
    """Return the backend's checked result. Whatever the backend does, there is one."""
    if not (settings.fresh and problem.optimum) or problem.repeats_nodes or settings.seat:
        return _run(problem, backend, settings)
    offers: list[dict[str, Any]] = []

    def note(notes: dict[str, Any]) -> None:
        if "found at" in notes:
            offers.append(notes)
        if settings.noted:
            settings.noted(notes)

    result = _run(problem, backend, replace(settings, noted=note))
    return result.but(measures=result.measures | {"improvements": _improvements(problem, offers)})


def _improvements(problem: Problem, offers: list[dict[str, Any]]) -> list[tuple[float, float]]:
    """Return when each better route came, and its length. They are checked off the clock."""
    found: list[tuple[float, float]] = []
    for offer in offers:
        length = with_offers(Result("", "unknown", problem=problem), offer).length
        if length is not None and (not found or problem.beats(length, found[-1][1])):
            found.append((offer["found at"], float(length)))
    return found


def _run(problem: Problem, backend: Backend, settings: Settings) -> Result:
    base = Result(backend.label, "unknown", problem=problem)
    if why := registry.why_not(backend, problem):
        return base.but(status="unsupported", reason=why)
    ending = limited(
        solving.solve,
        problem,
        backend,
        settings=settings,
        most_seconds=backend.most_seconds(problem)
        if solving.as_known_to(backend, problem) is problem
        else inf,
        isolation=(f"{backend.label} {type(backend)}", solving.prepare) if settings.fresh else None,
    )
    if not ending.is_done:
        stopped = _stopped(
            base.but(measures=_reached(ending) if settings.fresh else {}), ending, settings
        )
        return with_offers(stopped, ending.notes)
    result = _finished(problem, ending)
    if settings.memory_limit and result.measures.get("peak_mb", 0) > settings.memory_limit:
        # The peak fell between two looks from outside.
        too_large = Ending(
            Outcome.OUT_OF_MEMORY, "solving", result.seconds, detail="it passed the memory limit"
        )
        return _stopped(base.but(measures=result.measures), too_large, settings)
    return result


def _finished(problem: Problem, ending: Ending) -> Result:
    if isinstance(ending.value, DiskFullError):
        raise ending.value
    result: Result = ending.value
    if trace := result.measures.pop("traceback", None):
        _show_once(trace)
    if "peak_mb" in result.measures:
        result.measures["peak_mb"] = round(max(result.measures["peak_mb"], ending.megabytes), 1)
    certificate = result.certificate and partial(stamp, problem, result.certificate)
    return result.but(problem=problem, certificate=certificate)


def _stopped(base: Result, ending: Ending, settings: Settings) -> Result:
    if ending.kind is Outcome.TIMEOUT and ending.phase == "solving":
        return out_of_time(base, settings.time_limit, ending.seconds)
    return base.but(
        status="error" if ending.kind is Outcome.CRASH else "unknown",
        seconds=ending.seconds if ending.phase == "solving" else 0.0,
        reason=ending.detail,
        stopped_by=STOPPED_BY.get(ending.kind),
    )


@cache
def _show_once(trace: str) -> None:
    import logging

    logging.getLogger("crossleap").warning("\n".join(map(printable, trace.splitlines())))


def _reached(ending: Ending) -> dict[str, Any]:
    """Return the measures of a run that was killed."""
    building = ending.notes.get("build_seconds", 0.0)
    if since := ending.notes.get("building_since"):
        building += time() - since
    return {
        "build_seconds": max(0.0, min(ending.seconds, building)),
        "size": ending.notes.get("size", {}),
        "cpu_seconds": ending.cpu_seconds,
        "peak_mb": round(ending.megabytes, 1) or None,
    }
