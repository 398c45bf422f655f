"""Reach in k moves."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from crossleap.errors import plural
from crossleap.limits import MAX_K
from crossleap.model.ground import Ground, Naming, Node, whole
from crossleap.model.questions.journey import JOURNEY_KEYS, Journey
from crossleap.model.questions.problem import Key, PieceLike


@dataclass(frozen=True, init=False)
class Reach(Journey):
    """Asks whether a goal can be reached in exactly `k` moves.

    Squares may repeat, and the piece may not pass. Costs play no part.

    Args:
        board: A `Board`, a `Graph` or `"endless"`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        start: The square or node to start from.
        goals: A list of one or more squares or nodes.
        k: The number of moves.
        within: Whether fewer than `k` moves will do too.
        starts: A list of starts, in place of `start`.
        more_starts: Further starts, beside `start`.

    >>> from crossleap import Board, solve
    >>> solve(Reach(Board(8, 8), "knight", (1, 1), [(8, 8)], k=7)).status
    'none'
    """

    kind: ClassVar[str] = "reach"
    titles: ClassVar[Mapping[str, str]] = {"reach": "reach"}
    keys: ClassVar[Mapping[str, Key]] = JOURNEY_KEYS | {
        "k": Key("number", is_required=True),
        "within": Key("flag", is_always_written=True),
    }
    count: ClassVar[bool] = False

    k: int
    within: bool

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        start: Node = None,
        goals: Iterable[Node] = (),
        k: int | None = None,
        *,
        within: bool = False,
        starts: Iterable[Node] | None = None,
        more_starts: Iterable[Node] = (),
    ) -> None:
        self._set_common(board, piece, within=within)
        self._set_ends(start, starts, more_starts, goals)
        most = MAX_K if self.board.is_finite else self.board.cost_bound
        self._set(k=whole(k, "the number of moves k", 0, most))

    @property
    def exact_moves(self) -> int | None:
        return None if self.within else self.k

    @property
    def most_moves(self) -> int:
        return self.k

    @property
    def has_one_length(self) -> bool:
        return not self.within

    @property
    def bound_word(self) -> str:
        return "at most" if self.within else "exactly"

    def wording(self, name: Naming) -> str:
        return f"{super().wording(name)} in {self.bound_word} {plural(self.k, 'move')}"

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        exact = cls(ground, piece, ground.at(0), [ground.at(ground.size - 1)], 3)
        return {"reach": exact.but(within=True), "exact reach": exact}

    def _asked(self) -> dict[str, Any]:
        return super()._asked() | {"k": self.k, "within": self.within}
