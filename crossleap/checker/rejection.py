"""What the checker concludes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from crossleap.errors import CrossleapError, plural, quote
from crossleap.model import Answer, Cost, Node, Problem
from crossleap.model.cost import cost_text, matches, tolerance_of, with_tolerance

if TYPE_CHECKING:
    from crossleap.model.rounding import Rounding

IMPROVED = "a move improves a label"
UNFOUNDED = "some of its labels belong to no route"


class RejectionError(CrossleapError):
    """An answer does not hold. The message says why."""

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step
        """For a route, the place in it of the first node that is wrong, from 0."""


class IllegalMoveError(RejectionError):
    """One move of a route breaks the rules. `verdict` says all but which move it is."""

    def __init__(self, subject: str, verdict: str, step: int | None = None) -> None:
        super().__init__(f"{subject}{verdict}", step)
        self.verdict = verdict


class UnfinishedError(RejectionError):
    """A route is legal as far as it goes, and stops short."""


def require(condition: object, otherwise: str, step: int | None = None) -> None:
    if not condition:
        raise RejectionError(otherwise, step)


@dataclass(frozen=True)
class Shown:
    """What a certificate proves: that there is no solution, or else a route's least length."""

    reason: str
    length: Cost | None = None
    count: int | None = None
    bound_only: bool = False
    """Whether it takes a route to show that the length can be had."""
    may_be_slack: bool = False
    """Whether the best route may be longer than that."""
    rounding: "Rounding | None" = None
    """How the costs that it argues about were rounded."""

    def _may_fall_short_of(self, length: Cost, moves: int | None) -> bool:
        if self.may_be_slack:
            return True
        return self.rounding is not None and not self.rounding.is_fine_for(length, moves or 0)

    def confirm(self, answer: Answer) -> bool:
        """Return whether it proves all of a checked answer. One that it contradicts is rejected."""
        if self.length is None:
            require(answer.status == "none", f"it shows that there is none: {self.reason}")
            return True
        if self.bound_only and answer.path is None and answer.leaps is None:
            return False
        length = answer.moves if answer.cost is None else answer.cost
        if length is None and self.may_be_slack:
            return False
        is_apart = length is not None and not matches(length, self.length)
        if is_apart and self._may_fall_short_of(length or 0, answer.moves):
            return False
        least = cost_text(self.length)
        require(answer.status == "found", f"it shows a path of length {least}")
        if answer.cost is None:
            said, agrees = plural(answer.moves or 0, "move"), answer.moves == self.length
        else:
            said, agrees = f"the cost {cost_text(answer.cost)}", matches(answer.cost, self.length)
        require(agrees, f"it shows that the least is {least}, but the answer has {said}")
        if answer.count is None:
            return True
        if self.count is None:
            return False
        require(answer.count == self.count, f"its labels give a count of {quote(self.count)}")
        return True

    def cost_of(self, answer: Answer) -> Cost | None:
        """Return the exact cost of an answer that it confirms, which may have come as a float."""
        if answer.cost is None or answer.path is None:
            return None if answer.cost is None else self.length
        return with_tolerance(answer.cost) if tolerance_of(self.length) else answer.cost

    def additions(self) -> dict[str, Any]:
        """Return the fields that it fills in an answer that it confirms."""
        return {}


@dataclass(frozen=True, kw_only=True)
class ShownUnbounded(Shown):
    """That there is no best route."""

    cycle: list[Node]

    def confirm(self, answer: Answer) -> bool:
        require(answer.status == "unbounded", f"it shows that there is no best: {self.reason}")
        require(answer.cycle is None or list(answer.cycle) == self.cycle, "it has another cycle")
        return True

    def additions(self) -> dict[str, Any]:
        return {"cycle": self.cycle}


@dataclass(frozen=True, kw_only=True)
class ShownCosts(Shown):
    """That there are no more walks than these costs, up to k, and none cheaper."""

    costs: Sequence[Cost]

    def confirm(self, answer: Answer) -> bool:
        if answer.paths is None:
            return False
        said = list(answer.costs or ())
        for number, (cost, least) in enumerate(zip(said, self.costs, strict=False), 1):
            wrong = f"walk {number} costs {cost_text(cost)}, and its label is {cost_text(least)}"
            require(cost == least, wrong)
        require(len(said) == len(self.costs), f"its labels allow {plural(len(self.costs), 'walk')}")
        return True

    def cost_of(self, answer: Answer) -> Cost | None:
        return answer.cost


@dataclass(frozen=True, kw_only=True)
class ShownTable(Shown):
    """Every entry of a table."""

    problem: Problem
    table: Callable[[], Any]

    def confirm(self, answer: Answer) -> bool:
        from crossleap.model.tables import first_difference

        require(answer.status == "found", "it shows a table")
        if answer.table is not None:
            due = self.table()
            if (place := first_difference(self.problem, answer.table, due)) is not None:
                said = f"the entry {list(place)} is {answer.table[place]}"
                raise RejectionError(f"{said}, and it shows {due[place]}")
        return True

    def additions(self) -> dict[str, Any]:
        return {"table": self.table}
