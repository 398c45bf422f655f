"""How a job ended."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Ending:
    """How a call in a worker process ended."""

    how: str = "done"
    """`done`, `time`, `memory`, `crash` or `cancelled`."""
    phase: str = "sent"
    seconds: float = 0.0
    """Spent in that phase."""
    value: Any = None
    """What the job returned."""
    megabytes: float = 0.0
    cpu_seconds: float = 0.0
    """These two as seen from outside, with all that the job started."""
    detail: str = ""
    notes: dict[str, Any] = field(default_factory=dict)
    """What the job said that it had reached."""

    @property
    def why(self) -> str:
        """Of a job that is not done."""
        return {
            "time": f"{self.phase} took over {self.seconds:.3g} s",
            "memory": "it passed the memory limit",
            "cancelled": "it was cancelled",
        }.get(self.how, self.detail)
