"""What a run has tried, so that "ok" says no more than that."""

from dataclasses import dataclass, field
from typing import Any

from crossleap.errors import plural
from crossleap.model import Cost
from crossleap.stress.inputs import Answers, Input, widen
from crossleap.tasks.instance import Extents
from crossleap.tasks.task import Task


@dataclass
class Coverage:
    """The sizes and the answers of the inputs that passed."""

    extents: Extents = field(default_factory=dict)
    tests: int = 0
    without_route: int = 0
    longest: Cost | None = None
    unanswered: int = 0
    """The inputs on which only a crash or a timeout could have shown."""
    slowest: float = 0.0

    def add(self, given: Input, answers: Answers | None, seconds: float) -> None:
        self.slowest = max(self.slowest, seconds)
        if answers is None:
            self.unanswered += 1
            return
        widen(self.extents, given.extents)
        self.tests += len(given.tests)
        self.without_route += answers.without_route
        if answers.longest is not None:
            self.longest = max(self.longest or 0, answers.longest)

    def reached(self, task: Task[Any]) -> dict[str, tuple[int, int]]:
        """Return the greatest value tried of each thing that has a limit, with that limit."""
        limits = task.limits_to_reach()
        return {
            n: (self.extents[n][1], span[-1]) for n, span in limits.items() if n in self.extents
        }

    def warnings(self, task: Task[Any]) -> list[str]:
        found = []
        for name, (most, limit) in self.reached(task).items():
            if self.extents[name][0] == most:
                found.append(f"{name} was {most:,} in every input")
            elif most < limit:
                found.append(f"{name} reached only {most:,}, and its limit is {limit:,}")
        if self.unanswered:
            found.append(
                f"{plural(self.unanswered, 'input')} had too many states for an answer, so only a "
                "crash or a timeout would have shown; raise limits.states"
            )
        return found

    def lines(self, task: Task[Any], time_limit: float) -> list[str]:
        reached = [
            f"{name} {min(most, limit):,} of {limit:,}"
            for name, (most, limit) in self.reached(task).items()
        ]
        longest = "none" if self.longest is None else f"{self.longest:,}"
        share = self.without_route / max(1, self.tests)
        lines = [f"largest: {', '.join(reached)}"] if reached else []
        lines.append(f"longest answer: {longest}; no route in {share:.0%} of the tests")
        lines.append(f"slowest run: {self.slowest:.2f} s of the {time_limit:g} s allowed")
        return [f"  {line}" for line in lines] + [
            f"warning: {text}" for text in self.warnings(task)
        ]

    def to_dict(self, task: Task[Any]) -> dict[str, Any]:
        reached = self.reached(task).items()
        return {
            "reached": {name: {"most": most, "limit": limit} for name, (most, limit) in reached},
            "longest": self.longest,
            "no_route_share": round(self.without_route / max(1, self.tests), 4),
            "slowest_seconds": round(self.slowest, 3),
            "warnings": self.warnings(task),
        }
