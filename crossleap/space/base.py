"""What every space offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from crossleap.arrays import ArcArrays
from crossleap.errors import InputError
from crossleap.model import Ground, Node, Scale

if TYPE_CHECKING:
    from numpy.typing import DTypeLike


class Space(ABC):
    """A problem's nodes, and the moves between them with their costs in ticks of `scale`.

    A tick is a whole number, and is the cost itself unless there are decimals or √2.
    `scale.cost(ticks)` converts it. `space_of` returns a problem's space.

    >>> from crossleap import Graph, ShortestPath, space_of
    >>> space = space_of(ShortestPath(Graph(3, [(1, 2, 5), (2, 3, 7)]), start=1, goals=[3]))
    >>> space.moves(2), space.numbered().neighbours
    ({1: 5, 3: 7}, [[1], [0, 2], [1]])
    """

    ground: Ground
    scale: Scale
    weighted: bool
    """False if every move costs 1."""
    reversible: bool
    """True if every move is sure to have one back. `numbered` knows exactly."""
    most_moves: int
    """An upper bound on the moves from one node."""
    takes_dearest_move = False
    """Whether, of several moves between two nodes, the dearest counts and not the cheapest."""

    @abstractmethod
    def moves(self, node: Node) -> dict[Node, int]:
        """Return each node one move away, with the cost of the cheapest move there."""

    @property
    def most_arcs(self) -> int:
        """An upper bound on all the moves, and at least one a node: a model's size."""
        return self.ground.free_count * max(1, self.most_moves)

    def numbered(self) -> "MoveGraph":
        """Return the `nodes` as a list, with the `neighbours` of each by their places in it."""
        return MoveGraph(self)

    def arc_arrays(self, kind: "DTypeLike" = "int64") -> ArcArrays:
        """Return NumPy arrays of each move's tail, head and cost. A node is its ground's index.

        Several moves between two nodes all stand in them. `kind` is the type of the costs.
        """
        raise InputError("the endless board has no table or list of its squares; give a size")

    def tabulate(self, number: dict[Node, int]) -> tuple[list[list[int]], list[list[int]] | None]:
        """Each node's successors by number, and their costs if the space is weighted."""
        successors, costs = [], []
        for node in number:
            moves = self.moves(node)
            successors.append([number[target] for target in moves])
            if self.weighted:
                costs.append(list(moves.values()))
        return successors, costs if self.weighted else None


class MoveGraph:
    """A space's nodes numbered from 0, a board's in reading order, and the moves between them."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self.nodes = list(space.ground.free_squares())
        self.number = {node: i for i, node in enumerate(self.nodes)}
        self.neighbours, self._costs = space.tabulate(self.number)
        """Each node's successors."""

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def predecessors(self) -> list[list[int]]:
        if self._space.reversible:
            return self.neighbours
        before: list[list[int]] = [[] for _ in self.nodes]
        for u, near in enumerate(self.neighbours):
            for v in near:
                before[v].append(u)
        return before

    @cached_property
    def one_way(self) -> bool:
        """Whether some move cannot be undone, or the graph was declared to be directed."""
        if self._space.reversible or "one-way" in self._space.ground.features:
            return not self._space.reversible
        pairs = zip(self.neighbours, self.predecessors, strict=True)
        return any(sorted(after) != before for after, before in pairs)

    def arcs(self) -> Iterator[tuple[int, int, int]]:
        """Each move, with its cost."""
        for u, near in enumerate(self.neighbours):
            costs = self._costs[u] if self._costs else [1] * len(near)
            yield from zip([u] * len(near), near, costs, strict=True)

    def edges(self) -> Iterator[tuple[int, int]]:
        """Where no move is one-way: each once, from the lower number to the higher."""
        return ((u, v) for u, near in enumerate(self.neighbours) for v in near if u < v)
