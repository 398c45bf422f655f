"""Routes that repeat no node: any, the longest, or their number."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from crossleap.errors import InputError, plural
from crossleap.limits import MAX_TICKS
from crossleap.model.ground import Ground, Naming, Node, whole
from crossleap.model.questions.problem import Key, PieceLike
from crossleap.model.questions.self_avoiding import SelfAvoiding


@dataclass(frozen=True, init=False)
class SimplePath(SelfAvoiding):
    """Asks for a route that repeats no node: any one, the longest, or how many there are.

    A path has at least one move, and a cycle at least three nodes.

    Args:
        board: A `Board` or a `Graph`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        start: The first square, if it is fixed.
        end: The last square, if it is fixed.
        closed: Whether it is a cycle, whose last square is one move from its first.
        longest: Whether it must have the most moves; or where moves have costs, the greatest cost.
        count: Whether to count them. A cycle counts once, wherever it begins. A route and its
            reverse count once too, unless some move is one-way.
        max_moves: The most moves that it may have.

    >>> from crossleap import Board, solve
    >>> solve(SimplePath(Board(4, 4), "wazir", start=(1, 1), end=(4, 4), count=True)).count
    184
    """

    kind: ClassVar[str] = "simple-path"
    titles: ClassVar[Mapping[str, str]] = {"simple-path": "simple paths"}
    lister: ClassVar[str] = "simple_paths"
    keys: ClassVar[Mapping[str, Key]] = {
        "start": Key("node"),
        "end": Key("node"),
        "closed": Key("flag"),
        "longest": Key("flag"),
        "count": Key("flag"),
        "max_moves": Key("number"),
    }

    count: bool  # type: ignore[misc]
    longest: bool
    max_moves: int | None

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        *,
        start: Node = None,
        end: Node = None,
        closed: bool = False,
        longest: bool = False,
        count: bool = False,
        max_moves: int | None = None,
    ) -> None:
        self._set_common(board, piece, closed=closed, longest=longest, count=count)
        if not self.board.is_finite:
            raise InputError("simple paths need a board with edges; give it a size")
        if count and longest:
            raise InputError("the longest paths cannot be counted; ask for one of the two")
        self._set_ends(start, end)
        self._set(
            max_moves=None if max_moves is None else whole(max_moves, "max_moves", 0, MAX_TICKS)
        )
        self._require_summable()

    @property
    def most_moves(self) -> int:
        """The most moves that a route can have, whether or not `max_moves` is given."""
        room = self.board.free_count if self.closed else self.board.free_count - 1
        return room if self.max_moves is None else min(room, self.max_moves)

    @property
    def fewest_moves(self) -> int:
        return 3 if self.closed else 1

    def ways_to_walk(self, has_one_way_moves: bool) -> int:
        """Return how many directions of a route count as one."""
        return 2 if self.either_way and not has_one_way_moves else 1

    @property
    def optimum(self) -> Literal["longest"] | None:
        return "longest" if self.longest else None

    @property
    def has_one_length(self) -> bool:
        return self.longest

    @property
    def noun(self) -> str:
        return "cycle" if self.closed else "path"

    def wording(self, name: Naming) -> str:
        words = f"{'longest ' if self.longest else ''}simple {self.noun}{self._ends_wording(name)}"
        return (
            words
            if self.max_moves is None
            else f"{words} in at most {plural(self.max_moves, 'move')}"
        )

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        forms = {
            "simple path": cls(ground, piece),
            "longest path": cls(ground, piece, longest=True),
            "simple path count": cls(ground, piece, count=True),
        }
        return forms | {
            f"closed {form}": problem.but(closed=True) for form, problem in forms.items()
        }

    def _asked(self) -> dict[str, Any]:
        return super()._asked() | {
            "kind": self.kind,
            "longest": self.longest,
            "max_moves": self.max_moves,
        }
