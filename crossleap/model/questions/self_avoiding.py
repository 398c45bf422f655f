"""What the questions about routes that repeat no node share."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from crossleap.errors import InputError
from crossleap.limits import MAX_ROUTE_SQUARES
from crossleap.model.ground import Naming, Node
from crossleap.model.questions.problem import Problem


@dataclass(frozen=True, init=False)
class SelfAvoiding(Problem):
    """A question about routes that repeat no node. Either end may be fixed or left free."""

    repeats_nodes: ClassVar[bool] = False

    closed: bool
    start: Node
    end: Node

    def _set_ends(self, start: Node, end: Node) -> None:
        board = self.board
        if board.size > MAX_ROUTE_SQUARES:
            raise InputError(
                f"a {self.noun}'s board may have at most {MAX_ROUTE_SQUARES:,} squares"
            )
        if not board.free_count:
            raise InputError(f"every square is a wall; a {self.noun} needs a free square")
        self._set(
            start=None if start is None else board.free_square(start, "start"),
            end=None if end is None else board.free_square(end, "end"),
        )
        if self.closed and self.start is not None and self.start == self.end:
            raise InputError(
                f"the end of a closed {self.noun} is the {board.noun} before it returns to its "
                "start, so the two must differ; leave the end out"
            )

    @property
    def ends(self) -> tuple[Node, ...]:
        """The fixed ends: none, one or two."""
        return self.starts + self.finishes

    @property
    def starts(self) -> tuple[Node, ...]:
        return () if self.start is None else (self.start,)

    @property
    def finishes(self) -> tuple[Node, ...]:
        return () if self.end is None else (self.end,)

    @property
    def is_cycle(self) -> bool:
        return self.closed

    @property
    def either_way(self) -> bool:
        """Whether the ends allow a route's reverse too, as another sequence."""
        most_fixed = 1 if self.closed else 0
        return len(self.ends) <= most_fixed and self.board.free_count > 1

    def _ends_wording(self, name: Naming) -> str:
        words = [f" from {name(node)}" for node in self.starts]
        words += [f" to {name(node)}" for node in self.finishes]
        return "".join(words)

    def reversed(self) -> Self | None:
        return self.but(start=self.end, end=self.start)

    def _asked(self) -> dict[str, Any]:
        start, end = (None if n is None else self.board.key(n) for n in (self.start, self.end))
        return {"closed": self.closed, "start": start, "end": end}
