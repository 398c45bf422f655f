"""What an answer says, before any of it is checked."""

from dataclasses import dataclass
from typing import Any

from crossleap.formats.notation import Notation
from crossleap.formats.routes.numbered import Numbering
from crossleap.model import Cost, Node


@dataclass(frozen=True)
class Given:
    """One answer as its text states it."""

    notation: Notation
    """As the text writes squares."""
    route: Any = None
    """A list of nodes or a `Route`. None if it says that there is none, or gives only `leaps`."""
    leaps: Any = None
    length: Cost | None = None
    """A number of moves or squares, or a cost, that it gives beside the route."""
    count: int | None = None
    numbering: Numbering | None = None
    is_unbounded: bool = False
    """Whether it says that a cycle improves a route without end."""
    is_pairs: bool = False
    """Whether its squares are pairs of numbers, which could be meant in another way."""
    returns: bool = False
    """Whether it names its first node again at its end. That is not in `route`."""
    cost: Cost | None = None
    """A number that it calls its cost."""

    @property
    def is_only_a_length(self) -> bool:
        return self.route is None and not self.leaps and (self.length, self.cost) != (None, None)


def as_moves(route: list[Node]) -> list[Node] | None:
    """Return the route that a list gives if it names each move by both ends, or else None."""
    is_doubled = len(route) >= 4 and len(route) % 2 == 0 and route[1:-1:2] == route[2::2]
    return route[::2] + route[-1:] if is_doubled else None
