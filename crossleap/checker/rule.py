"""The checker's own rule for a legal move, and for what it costs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from itertools import pairwise

from crossleap.model import Naming, Node, Problem, Walk

PricedMove = tuple[int, int | None]
"""A move's place in a route, from 0, and its cost; or None if it is illegal."""


class Rule(ABC):
    """Costs are in ticks of the problem's scale. Every move costs 1 where costs play no part."""

    symmetric: bool
    """True if every move is sure to have one back."""

    def __init__(self, problem: Problem) -> None:
        self.ground, self.priced, self.scale = problem.board, problem.priced, problem.scale
        self.sign = -1 if problem.takes_dearest_move else 1
        """Of several moves between two nodes, that counts whose cost times this is least."""

    @abstractmethod
    def targets(self, node: Node) -> dict[Node, int]:
        """Return the nodes one move away, and the cost of going to each."""

    @abstractmethod
    def price(self, a: Node, b: Node) -> int | None:
        """Return the cost of moving from the node `a` to `b`, or None if that is no move."""

    @abstractmethod
    def why_illegal(self, a: Node, b: Node, name: Naming) -> str:
        """Return what is wrong with a move that has no price."""

    def priced_moves(self, route: Walk) -> Iterable[PricedMove]:
        """Return a route's moves in order, up to the first illegal one at least.

        Where costs play no part, legal moves may be left out.
        """
        return enumerate(self.price(a, b) for a, b in pairwise(route))

    def has_repeats(self, route: Walk) -> bool:
        """Return whether a route of legal moves comes to some node twice."""
        return len(set(route)) < len(route)

    def arcs(self) -> Iterator[tuple[int, int, int]]:
        """Yield each move by the indexes of its nodes, with its cost."""
        index = self.ground.index
        for node in self.ground.free_squares():
            u = index(node)
            for target, ticks in self.targets(node).items():
                yield u, index(target), ticks

    def heads_from(self, nodes: Iterable[Node]) -> set[Node]:
        """Return all that one move from any of these nodes leads to."""
        return {target for node in nodes for target in self.targets(node)}

    def touching(self, node: Node) -> set[Node]:
        """Return the other nodes that a move joins to this one, either way."""
        near = set(self.targets(node))
        if not self.symmetric:
            here = self.ground.index(node)
            near.update(self.ground.at(u) for u, v, _ in self.arcs() if v == here)
        return near - {node}
