"""The k shortest paths or walks, in order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from crossleap.limits import MAX_K
from crossleap.model.cost import Scale
from crossleap.model.ground import Ground, Naming, Node, whole
from crossleap.model.questions.journey import JOURNEY_KEYS, Journey
from crossleap.model.questions.problem import Key, PieceLike


@dataclass(frozen=True, init=False)
class KShortest(Journey):
    """Asks for the k shortest routes from a start to a goal, or all of them if they are fewer.

    Routes differ in their nodes, so of several edges between two nodes only the cheapest counts. A
    route may pass through a goal. The result has `paths` and `costs`, in order.

    Args:
        board: A `Board` or a `Graph`. No cost may be negative.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        start: The square or node to start from.
        goals: A list of one or more squares or nodes.
        k: How many routes.
        walks: Whether a route may come to a node again.
        starts: A list of starts, in place of `start`.

    >>> from crossleap import Graph, solve
    >>> roads = Graph(3, [(1, 2, 4), (2, 3, 4), (1, 3, 5)])
    >>> solve(KShortest(roads, start=1, goals=[3], k=3)).costs
    [5, 8]
    """

    kind: ClassVar[str] = "k-shortest"
    titles: ClassVar[Mapping[str, str]] = {"k-shortest": "the k shortest routes"}
    keys: ClassVar[Mapping[str, Key]] = JOURNEY_KEYS | {
        "k": Key("number", is_required=True),
        "walks": Key("flag"),
    }
    count: ClassVar[bool] = False

    k: int
    walks: bool

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        start: Node = None,
        goals: Iterable[Node] = (),
        *,
        k: int,
        walks: bool = False,
        starts: Iterable[Node] | None = None,
    ) -> None:
        self._set_common(board, piece, walks=walks)
        self._set(k=whole(k, "k", 1, MAX_K))
        self._require_edges("a list of the k shortest routes")
        self._set_ends(start, starts, (), goals)
        self._require_no_negative_cost("a list of the k shortest routes")
        self._require_summable()

    @property
    def optimum(self) -> Literal["shortest"]:
        return "shortest"

    @property
    def needs_exact_costs(self) -> bool:
        return True

    @property
    def _laps(self) -> int:
        """No route that is asked for costs more than so many routes that repeat no node."""
        return 2 * self.k + 1 if self.walks else 1

    @cached_property
    def scale(self) -> Scale:
        if self.piece.costs_root_two:
            return Scale.for_roots(self.board.cost_bound * self._laps, self.board.places)
        return super().scale

    @property
    def _most_ticks(self) -> int:
        return super()._most_ticks * self._laps

    @property
    def noun(self) -> str:
        return "walk" if self.walks else "path"

    def wording(self, name: Naming) -> str:
        return f"the {self.k} shortest {self.noun}s from {super().wording(name)}"

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        return {"k shortest": cls(ground, piece, ground.at(0), [ground.at(ground.size - 1)], k=2)}

    def _asked(self) -> dict[str, Any]:
        return super()._asked() | {"kind": self.kind, "k": self.k, "walks": self.walks}
