"""What the checker has worked out about a graph or a board. No backend shares it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import finalize

from crossleap.model import Ground

if TYPE_CHECKING:
    from crossleap.arrays import Integers
Adjacent = dict[int, dict[int, int]]
"""For each node that has any, the other end of each of its moves and the least cost, by indexes."""
View = tuple[bool, bool, int]
"""Whether costs count, whether the moves are turned round, and the rule's `sign`."""


class Loss(NamedTuple):
    """What the rounding of a ground's costs has done to them."""

    is_below_a_unit: bool
    """Whether each lost less than one unit, as it does unless it met the ceiling."""
    is_negligible: bool
    """Whether each lost less than half the tolerance."""
    makes_free_moves: bool
    """Whether some cost became 0."""


@dataclass
class Memory:
    """It lives as long as its ground, so that later checks on that ground are quicker."""

    adjacent: dict[View, Adjacent] = field(default_factory=dict)
    sorted_arcs: dict[View, Callable[["Integers"], Any]] = field(default_factory=dict)
    """Gives the moves from some nodes, once the moves have been sorted."""
    scans: int = 0
    """How often all the edges were looked at for want of `sorted_arcs`."""
    landmarks: "tuple[object, Integers] | None" = None
    """A backend's table, and the copy of it that was checked."""
    loss: Loss | None = None


_memories: dict[int, Memory] = {}


def memory_of(ground: Ground) -> Memory:
    if id(ground) not in _memories:
        finalize(ground, _memories.pop, id(ground), None)
    return _memories.setdefault(id(ground), Memory())
