"""How to run backends."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from numbers import Real
from threading import Event
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.limits import DEFAULT_TIME_LIMIT, MAX_SEED
from crossleap.model import Result
from crossleap.model.ground import whole
from crossleap.process.watch import Seat

LEAST_SECONDS = 0.001


@dataclass(frozen=True)
class Settings:
    """The limits and the options of a run."""

    time_limit: float = DEFAULT_TIME_LIMIT
    seed: int = 0
    prove: bool | None = None
    """None proves what is cheap to prove."""
    presolve: bool = True
    memory_limit: float | None = None
    """In MB, for the worker process; None is half of the machine's memory."""
    fresh: bool = False
    """Solve in a new, warmed-up process, so that time and memory belong to this run alone."""
    certificates: bool = True
    """False drops a certificate once it is checked, which spares writing it out."""
    jobs: int = 1
    """How many backends run at a time."""
    clock: str = "wall"
    """Or `cpu`: what the time limit of a fresh run is measured in."""
    cancel: Event | None = None
    progress: Callable[[str], None] | None = None
    """Is told how far a backend has come."""
    noted: Callable[[dict[str, Any]], None] | None = None
    """Is given each note from a backend's process, such as a better route."""
    best: Result | None = None
    """The best route so far: see `Run.best`."""
    seat: Seat | None = None
    """The run's place in a race."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", whole(self.seed, "the seed", -MAX_SEED, MAX_SEED))
        object.__setattr__(self, "prove", None if self.prove is None else bool(self.prove))
        memory = inf if self.memory_limit is None else self.memory_limit
        for what, limit in (("time limit", self.time_limit), ("memory limit", memory)):
            number: object = limit
            if not isinstance(number, Real) or not limit > 0:
                raise InputError(f"the {what} must be a number above 0, not {quote(limit)}")

    @property
    def backend_seed(self) -> int:
        """The seed as every solver can take it."""
        return self.seed % 2**31

    def __getstate__(self) -> dict[str, object]:
        of_this_process = ("cancel", "progress", "noted", "seat")
        return vars(self) | dict.fromkeys(of_this_process)
