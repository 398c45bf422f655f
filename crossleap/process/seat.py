"""What a race and the watcher of one of its jobs tell each other."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class Seat:
    """A job's place in a race. A job that needs no worker keeps the defaults."""

    is_paused: bool = False
    best_path: Callable[[], object] = lambda: None
    """These two are set by the race."""
    phase: str = "solving"
    megabytes: float = 0.0
    """These two are set by the watcher."""

    @property
    def is_solving(self) -> bool:
        return self.phase == "solving"
