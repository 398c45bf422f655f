"""Do one piece of the engine's work under the limits."""

from collections.abc import Callable
from dataclasses import replace
from os import urandom
from typing import Any

from crossleap import machine
from crossleap.engine.settings import Settings
from crossleap.model import Problem
from crossleap.plugin.backend import Backend
from crossleap.process.ending import Ending
from crossleap.process.watch import Watch

Report = Callable[..., Any]
"""`report(phase, seconds allowed)`, or `report("note", 0, what it has reached)`.
`report("asking", 0)` returns the best route of the race that the job is in, or None; and
`report("clock", 0)` the seconds of this phase in which the job was stopped."""

QUICK_SECONDS = 0.5
"""Work that is sure to take no longer needs no worker."""
SECONDS_TO_SEND_AN_EDGE = 5e-7
"""Nor does work that takes no longer than a worker would need to take in the graph."""
LOADING_SECONDS = 120.0


def limited(
    work: Callable[..., Any],
    problem: Problem,
    *arguments: object,
    settings: Settings,
    most_seconds: float,
    isolation: tuple[str, Callable[..., None]] | None = None,
) -> Ending:
    """Run `work(report, problem, *arguments, settings)`: here if it is quick, or else in a
    worker."""
    graph = problem.graph
    quick = QUICK_SECONDS + (len(graph.costs) * SECONDS_TO_SEND_AN_EDGE if graph else 0)
    is_watched = settings.fresh or settings.memory_limit
    if not is_watched and most_seconds <= min(quick, settings.time_limit):
        return Ending(value=work(_unheard, problem, *arguments, settings))
    from crossleap.process import pool

    memory = settings.memory_limit or machine.default_memory_limit()
    on_cpu = settings.clock == "cpu"
    watch = Watch(memory, on_cpu, settings.cancel, settings.progress, settings.noted, settings.seat)
    kept = pool.Kept(graph.kept("token", urandom(16).hex), graph) if graph else None
    job = problem, *arguments, replace(settings, memory_limit=memory)
    return pool.call(work, job, watch, isolation, kept)


def _unheard(*_: object) -> None:
    """Nobody watches work that runs in this process."""


def load(backend: Backend, problem: Problem) -> str | None:
    """Load a backend's library. If that fails, return what to tell the user."""
    try:
        backend.load(problem)
    except MemoryError:
        raise
    except Exception as error:
        library = backend.library or "crossleap"
        return (
            f"its library failed to load ({type(error).__name__}: {error}); "
            f"try `pip install --force-reinstall {library}`"
        )
    return None
