"""What the questions about routes from starts to goals share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from crossleap.errors import InputError, quote
from crossleap.model.ground import Naming, Node
from crossleap.model.questions.problem import Key, Problem

JOURNEY_KEYS = {
    "start": Key("node"),
    "starts": Key("nodes"),
    "goals": Key("nodes", is_required=True),
}
MOST_NAMED = 3


@dataclass(frozen=True, init=False)
class Journey(Problem):
    """A question about routes from any of some starts to any of some goals."""

    repeats_nodes: ClassVar[bool] = True

    start: Node
    goals: tuple[Node, ...]
    more_starts: tuple[Node, ...] = field(repr=False)

    def _nodes(self, values: Any, what: str) -> tuple[Node, ...]:
        is_list = isinstance(values, Iterable) and not isinstance(values, str)
        listed = list(values) if is_list else []
        if not listed or (not self.graph and isinstance(listed[0], int | str)):
            nouns = f"{self.board.noun}s"
            raise InputError(f"{what}s must be a list of one or more {nouns}, not {quote(values)}")
        return tuple(dict.fromkeys(self.board.free_square(value, what) for value in listed))

    def _set_ends(self, start: Node, starts: Any, more_starts: Iterable[Node], goals: Any) -> None:
        if (start is None) == (starts is None):
            raise InputError("give either start, or a list of starts")
        if starts is None:
            starts = [self.board.free_square(start, "start"), *more_starts]
        first, *more = self._nodes(starts, "start")
        self._set(start=first, more_starts=tuple(more), goals=self._nodes(goals, "goal"))

    @property
    def starts(self) -> tuple[Node, ...]:
        return (self.start, *self.more_starts)

    @property
    def finishes(self) -> tuple[Node, ...]:
        return self.goals

    def _own_features(self) -> set[str]:
        return {"starts"} if self.more_starts else set()

    def wording(self, name: Naming) -> str:
        return f"{any_of(self.starts, 'start', name)} to {any_of(self.goals, 'goal', name)}"

    def arguments(self) -> dict[str, Any]:
        unused = "start" if self.more_starts else "starts"
        return super().arguments() | {unused: None}

    def but(self, **changes: Any) -> Self:
        if not changes.keys().isdisjoint(("start", "starts")):  # either replaces both
            changes = {"start": None, "starts": None} | changes
        return super().but(**changes)

    def reversed(self) -> Self | None:
        if len(self.goals) > 1 and not self.more_starts:  # it would gain a feature
            return None
        return self.but(starts=self.goals, goals=self.starts)

    def _asked(self) -> dict[str, Any]:
        key = self.board.key
        start = sorted(map(key, self.starts)) if self.more_starts else key(self.start)
        return {"start": start, "goals": sorted(map(key, self.goals))}


def any_of(nodes: Sequence[Node], what: str, name: Naming) -> str:
    """Return a few nodes by their names, or many by their number."""
    if len(nodes) > MOST_NAMED:
        return f"one of {len(nodes)} {what}s"
    return " or ".join(map(name, nodes))
