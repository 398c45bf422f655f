"""What a supervised job is held to."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

STARTING_SECONDS = 60.0


@dataclass
class Seat:
    """A job's place in a race. A job that needs no worker keeps the defaults."""

    is_paused: bool = False
    best_path: Callable[[], object] = lambda: None
    """These two are set by the race."""
    phase: str = "solving"
    megabytes: float = 0.0
    cpu_seconds: float = 0.0
    """These three are set by the supervisor."""

    @property
    def is_solving(self) -> bool:
        return self.phase == "solving"


@dataclass(frozen=True)
class Watch:
    """The limits of one job, and who is told how far it has come."""

    memory_limit: float | None = None
    """In MB, with all that it starts; None is half of the machine's memory."""
    cpu_clock: bool = False
    """Whether solving is timed by its CPU seconds, with the wall clock as a backstop."""
    cancel: threading.Event | None = None
    progress: Callable[[str], None] | None = None
    noted: Callable[[dict[str, Any]], None] | None = None
    seat: Seat | None = None
    seconds: float = STARTING_SECONDS
    """By the wall clock, until the job announces a phase with a time of its own."""
    idle_seconds: float = inf
    """How long it may go without using the CPU."""
    prints_too_much: Callable[[], bool] = lambda: False

    def pass_on(self, notes: dict[str, Any]) -> None:
        if self.noted and notes:
            self.noted(notes)
        if self.progress and "progress" in notes:
            self.progress(notes["progress"])
