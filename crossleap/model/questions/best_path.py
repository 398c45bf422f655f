"""The route that is best by another measure than the least sum."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

from crossleap.errors import unknown
from crossleap.model.cost import Cost
from crossleap.model.ground import Ground, Naming, Node
from crossleap.model.questions.journey import JOURNEY_KEYS, Journey
from crossleap.model.questions.problem import MAXIMISED, Key, Optimum, PieceLike

OBJECTIVES: tuple[Optimum, ...] = ("minimax", "widest", "longest")
BOTTLENECKS = ("minimax", "widest")


@dataclass(frozen=True, init=False)
class BestPath(Journey):
    """Asks for the route from a start to a goal that is best by some objective.

    Of several edges between two nodes, the best for the objective counts. Where a start is a goal,
    the best bottleneck is that of the route with no move, which costs 0.

    Args:
        board: A `Board` or a `Graph`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        start: The square or node to start from.
        goals: A list of one or more squares or nodes.
        objective: `"minimax"` makes the dearest move least, and `"widest"` makes the cheapest move
            greatest. `"longest"` makes the sum greatest, over walks; so the result is `unbounded`
            if one of them has a cycle that costs more than 0.
        starts: A list of starts, in place of `start`.

    >>> from crossleap import Graph, solve
    >>> roads = Graph(3, [(1, 2, 4), (2, 3, 4), (1, 3, 5)])
    >>> result = solve(BestPath(roads, start=1, goals=[3], objective="minimax"))
    >>> result.path, result.cost
    ([1, 2, 3], 4)
    """

    kind: ClassVar[str] = "best-path"
    titles: ClassVar[Mapping[str, str]] = {"best-path": "minimax, widest or longest paths"}
    keys: ClassVar[Mapping[str, Key]] = JOURNEY_KEYS | {"objective": Key("word", is_required=True)}
    count: ClassVar[bool] = False

    objective: Optimum

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        start: Node = None,
        goals: Iterable[Node] = (),
        *,
        objective: str,
        starts: Iterable[Node] | None = None,
    ) -> None:
        self._set_common(board, piece)
        if objective not in OBJECTIVES:
            raise unknown("objective", str(objective), OBJECTIVES)
        self._set(objective=objective)
        self._require_edges(f"a {objective} path")
        self._set_ends(start, starts, (), goals)
        self._require_summable()

    @property
    def optimum(self) -> Optimum:
        return self.objective

    @cached_property
    def priced(self) -> bool:
        return True

    @property
    def may_be_unbounded(self) -> bool:
        return self.objective not in BOTTLENECKS

    @property
    def takes_dearest_move(self) -> bool:
        return self.objective in MAXIMISED

    @property
    def needs_exact_costs(self) -> bool:
        return True

    @property
    def has_one_length(self) -> bool:
        return False

    def beats(self, length: Cost, other: Cost) -> bool:
        if self.objective in BOTTLENECKS and not set(self.starts).isdisjoint(self.goals):
            return length == 0 and other != 0
        return super().beats(length, other)

    def wording(self, name: Naming) -> str:
        return f"{self.objective} path from {super().wording(name)}"

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        ends = ground.at(0), [ground.at(ground.size - 1)]
        return {"best path": cls(ground, piece, *ends, objective="minimax")}

    def _asked(self) -> dict[str, Any]:
        return super()._asked() | {"kind": self.kind, "objective": self.objective}
