"""The fewest moves, or the least cost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

from crossleap.model.ground import Ground, Node
from crossleap.model.questions.journey import JOURNEY_KEYS, Journey
from crossleap.model.questions.problem import Key, PieceLike


@dataclass(frozen=True, init=False)
class ShortestPath(Journey):
    """Asks for the fewest moves, or the least cost, from a start to the nearest goal.

    Costs may be negative. If a cycle on some walk from a start to a goal then costs less than 0,
    the result is `unbounded`.

    Args:
        board: A `Board`, a `Graph` or `"endless"`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        start: The square or node to start from.
        goals: A list of one or more squares or nodes.
        count: Whether to count the shortest paths too.
        starts: A list of starts, in place of `start`.
        more_starts: Further starts, beside `start`.

    >>> from crossleap import Board, solve
    >>> solve(ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)], count=True)).count
    108
    """

    kind: ClassVar[str] = "path"
    titles: ClassVar[Mapping[str, str]] = {"path": "shortest paths"}
    lister: ClassVar[str] = "shortest_paths"
    keys: ClassVar[Mapping[str, Key]] = JOURNEY_KEYS | {"count": Key("flag")}

    count: bool  # type: ignore[misc]

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        start: Node = None,
        goals: Iterable[Node] = (),
        *,
        count: bool = False,
        starts: Iterable[Node] | None = None,
        more_starts: Iterable[Node] = (),
    ) -> None:
        self._set_common(board, piece, count=count)
        self._set_ends(start, starts, more_starts, goals)
        self._require_summable()
        if count:
            self._require_no_negative_cost("a count or a list of shortest paths")

    @property
    def optimum(self) -> Literal["shortest"]:
        return "shortest"

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        path = cls(ground, piece, ground.at(0), [ground.at(ground.size - 1)])
        return {"path": path, "path count": path.but(count=True)}
