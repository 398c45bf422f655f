"""What a run has tried, so that "ok" says no more than that."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from crossleap.contest.stress.inputs import Answers, Input, widen
from crossleap.contest.tasks.task import Task
from crossleap.errors import UndecidedError, plural, quote
from crossleap.harness.cases.instance import Extents
from crossleap.model import Cost
from crossleap.process.ending import Ending

NO_ROUTE = "no route"
FULL_RUN = 50
"""Fewer answers than this may all be alike by chance."""
NEARLY_ALL = 0.95
ALL_BUT = 0.05
"""A limit is as good as reached within this share of its range."""
LONGEST_GIST = 200
_TOO_LARGE = "raise limits.states for rules, or --time-limit for a reference"


def _gist(answer: str) -> str:
    """Return what an answer has in common with those that only repeat it for more tests."""
    if len(answer) > 100 * LONGEST_GIST:
        return f"the text {hash(answer)}"
    lines = " / ".join(dict.fromkeys(" ".join(line.split()) for line in answer.splitlines()))
    return quote(lines, LONGEST_GIST) if len(lines) < LONGEST_GIST else f"the text {hash(answer)}"


def _covers(peak: dict[str, int], other: dict[str, int]) -> bool:
    return all(name in peak and peak[name] >= most for name, most in other.items())


@dataclass
class Coverage:
    """The sizes and the answers of the inputs that passed."""

    extents: Extents = field(default_factory=dict)
    tests: int = 0
    """Those that the engine answered."""
    without_route: int = 0
    longest: Cost | None = None
    unanswered: int = 0
    """The inputs on which only a crash or a timeout could have shown."""
    slowest: float = 0.0
    answered: Extents = field(default_factory=dict)
    """As `extents`, of the inputs that had an answer."""
    answers: Counter[str] = field(default_factory=Counter)
    """How many inputs had each answer."""
    peaks: list[dict[str, int]] = field(default_factory=list)
    """The greatest values in each input that no other passes in all of them."""

    def add(self, given: Input, answers: Answers | None, execution: Ending) -> None:
        self.slowest = max(self.slowest, execution.cpu_seconds)
        widen(self.extents, given.extents)
        own = {name: most for name, (_, most) in given.extents.items()}
        if not any(_covers(peak, own) for peak in self.peaks):
            self.peaks = [peak for peak in self.peaks if not _covers(own, peak)] + [own]
        if answers is None:
            self.unanswered += 1
            return
        widen(self.answered, given.extents)
        text = execution.value if answers.giver == "nobody" else answers.text
        self.answers[NO_ROUTE if answers.without_route == len(given.tests) else _gist(text)] += 1
        if answers.giver != "engine":
            return
        self.tests += len(given.tests)
        self.without_route += answers.without_route
        if answers.longest is not None:
            self.longest = max(self.longest or 0, answers.longest)

    def require_telling_answers(self, are_generated: bool) -> None:
        """Raise UndecidedError if a program could have passed without solving anything."""
        total = self.answers.total()
        if not total:
            raise UndecidedError(
                f"could not test the program: no input had an answer; {_TOO_LARGE}"
            )
        ((answer, times),) = self.answers.most_common(1)
        if are_generated and total >= FULL_RUN and times >= NEARLY_ALL * total:
            raise UndecidedError(
                f"could not test the program: the answer was {answer} on {times} of {total} "
                "inputs; check the task's limits and promises, or give inputs by --generator"
            )

    def reached(self, task: Task[Any]) -> dict[str, tuple[int, int]]:
        """Return the greatest value tried of each thing that has a limit, with that limit."""
        limits = task.limits_to_reach()
        return {
            n: (self.extents[n][1], span[-1]) for n, span in limits.items() if n in self.extents
        }

    def together(self, task: Task[Any]) -> list[list[str]]:
        """Return the things that have a limit, by the inputs in which they were greatest."""
        reached = self.reached(task)
        groups = [
            [name for name, (most, _) in reached.items() if peak.get(name) == most]
            for peak in self.peaks
        ]
        chosen, missing = [], set(reached)
        while missing:
            chosen.append(
                max(groups, key=lambda names: (len(missing.intersection(names)), len(names)))
            )
            missing.difference_update(chosen[-1])
        return chosen

    def warnings(self, task: Task[Any]) -> list[str]:
        found = []
        for name, (most, limit) in self.reached(task).items():
            if self.extents[name][0] == most:
                found.append(f"{name} was {most:,} in every input")
            elif limit - most > ALL_BUT * (limit - task.limits_to_reach()[name][0]):
                found.append(f"{name} reached only {most:,}, and its limit is {limit:,}")
        if self.unanswered and task.is_solved:
            found.append(
                f"{plural(self.unanswered, 'input')} had too many states for an answer, so only a "
                "crash or a timeout would have shown; raise limits.states"
            )
        return found

    def lines(self, task: Task[Any], time_limit: float) -> list[str]:
        limits, lines = self.reached(task), list[str]()
        for names in self.together(task):
            reached = ", ".join(_beside_its_limit(task, name, *limits[name]) for name in names)
            lines.append(f"{'in another input' if lines else 'largest'}: {reached}")
        total = self.answers.total()
        if self.unanswered and not task.is_solved:
            sizes = [
                f"{x} {self.answered[x][1]:,}" for x in self.reached(task) if x in self.answered
            ]
            lines.append(
                f"{total} of {total + self.unanswered} inputs had an answer, up to "
                f"{', '.join(sizes)}; the others were run for crashes and timeouts"
            )
        if self.tests:
            longest = "none" if self.longest is None else f"{self.longest:,}"
            share = self.without_route / self.tests
            lines.append(f"longest answer: {longest}; no route in {share:.0%} of the tests")
        elif total:
            ((answer, times),) = self.answers.most_common(1)
            commonest = f"; the commonest, {answer}, on {times / total:.0%}" if times > 1 else ""
            lines.append(f"{plural(len(self.answers), 'different answer')}{commonest}")
        lines.append(f"slowest run: {self.slowest:.2f} s of the {time_limit:g} s allowed")
        return [f"  {line}" for line in lines] + [
            f"warning: {text}" for text in self.warnings(task)
        ]

    def to_dict(self, task: Task[Any]) -> dict[str, Any]:
        reached = self.reached(task).items()
        return {
            "reached": {
                name: {"most": most, "limit": task.stated_limit(name) or limit}
                for name, (most, limit) in reached
            },
            "together": self.together(task),
            "answered": self.answers.total(),
            "longest": self.longest,
            "no_route_share": round(self.without_route / self.tests, 4) if self.tests else None,
            "slowest_seconds": round(self.slowest, 3),
            "warnings": self.warnings(task),
        }


def _beside_its_limit(task: Task[Any], name: str, most: int, limit: int) -> str:
    if stated := task.stated_limit(name):
        return f"{name} {most:,} of {stated:,} (generated up to {limit:,})"
    return f"{name} {min(most, limit):,} of {limit:,}"
