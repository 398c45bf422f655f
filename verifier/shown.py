"""What a certificate shows."""

from dataclasses import dataclass
from math import inf

from .exact import Number
from .ground import Node


@dataclass(frozen=True)
class Shown:
    """The conclusion of one certificate's argument."""

    least: Number = -inf
    """No route's cost, times the problem's `sign`, is less. With infinity there is no route."""
    is_met: bool = False
    """Whether some route has just that cost."""
    count: int | None = None
    """The number of best routes."""
    cycle: list[Node] | None = None
    """A cycle that a route can go round, and that makes it better each time."""
    walks: list[Number] | None = None
    """A lower bound on each of the k shortest walks. If they are fewer, so are the walks."""
    table: list[Number] | None = None
    """Every entry of a table, row after row."""


NO_ROUTE = Shown(least=inf)
