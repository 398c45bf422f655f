"""How a job ended: a solver's search, a run of a program, or a call of a function."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any


class Outcome(Enum):
    """What happened to the process."""

    DONE = "done"
    TIMEOUT = "timeout"
    WAITING = "waiting"
    OUT_OF_MEMORY = "memory"
    RUNAWAY_OUTPUT = "output"
    CRASH = "crash"
    CANCELLED = "cancelled"


_VERDICTS = {
    Outcome.DONE: None,
    Outcome.TIMEOUT: "timeout",
    Outcome.WAITING: "timeout",
    Outcome.RUNAWAY_OUTPUT: "runaway-output",
}

OUT_OF_ROOM = frozenset(
    (
        "MemoryError",
        "RecursionError",
        "bad_alloc",
        "length_error",
        "OutOfMemoryError",
        "StackOverflowError",
    )
)
"""The classes of error with which Python, C++ and Java say that the heap or stack is full."""


@dataclass
class Ending:
    """How one job ended."""

    kind: Outcome = Outcome.DONE
    phase: str = "sent"
    seconds: float = 0.0
    """Spent in that phase, by the wall clock."""
    value: Any = None
    """What the job returned; for a program, what it printed."""
    megabytes: float = 0.0
    cpu_seconds: float = 0.0
    """These two with all that the job started."""
    code: int = 0
    """The exit code, if the process ended."""
    raised: tuple[str, ...] = ()
    """The class of the error that ended the user's code, and its bases where those are known."""
    said: str = ""
    """The most telling line of its standard error, or of that error."""
    detail: str = ""
    """What went wrong, as its user is told."""
    notes: dict[str, Any] = field(default_factory=dict)
    """What the job said that it had reached."""

    @property
    def is_done(self) -> bool:
        return self.kind is Outcome.DONE

    @property
    def trouble(self) -> str | None:
        """The verdict on a solution that did not end well."""
        return _VERDICTS.get(self.kind, "crash")

    @property
    def had_too_much_to_do(self) -> bool:
        """Whether it ran out of time, memory or stack, as a right brute force does."""
        is_over_a_limit = self.kind in (Outcome.TIMEOUT, Outcome.WAITING, Outcome.OUT_OF_MEMORY)
        return is_over_a_limit or not OUT_OF_ROOM.isdisjoint(self.raised)
