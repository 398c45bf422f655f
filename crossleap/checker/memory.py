"""What the checker has worked out about a graph. No backend shares it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from weakref import finalize

from crossleap.model import Graph

if TYPE_CHECKING:
    from crossleap.arrays import Integers

Adjacent = dict[int, dict[int, int]]
"""For each node that has any, the other end of each of its moves and the least cost, by indexes."""
View = tuple[bool, bool, int]
"""Whether costs count, whether the moves are turned round, and the rule's `sign`."""


@dataclass
class Memory:
    """It lives as long as its graph, so that later checks on that graph are quicker."""

    adjacent: dict[View, Adjacent] = field(default_factory=dict)
    sorted_arcs: dict[View, Callable[["Integers"], Any]] = field(default_factory=dict)
    """Gives the moves from some nodes, once the moves have been sorted."""
    scans: int = 0
    """How often all the edges were looked at for want of `sorted_arcs`."""
    landmarks: "tuple[object, Integers] | None" = None
    """A backend's table, and the copy of it that was checked."""


_memories: dict[int, Memory] = {}


def memory_of(graph: Graph) -> Memory:
    if id(graph) not in _memories:
        finalize(graph, _memories.pop, id(graph), None)
    return _memories.setdefault(id(graph), Memory())
