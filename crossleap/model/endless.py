"""The board with no edges."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, NoReturn

from crossleap.errors import InputError
from crossleap.limits import MAX_COORDINATE
from crossleap.model.ground import Ground, Node, Square, Walk, pair, whole


@dataclass(frozen=True)
class Endless(Ground):
    """The board with no edges and no walls, on which a square is any two whole numbers.

    A problem takes the word `"endless"` for it too.

    >>> from crossleap import ShortestPath, solve
    >>> solve(ShortestPath(Endless(), "knight", (0, 0), [(-300, 300)])).moves
    200
    """

    is_finite: ClassVar[bool] = False

    def __str__(self) -> str:
        return "the endless board"

    def _uncountable(self) -> NoReturn:
        raise InputError("the endless board has no table or list of its squares; give a size")

    @property
    def shape(self) -> tuple[int, ...]:
        self._uncountable()

    @property
    def size(self) -> int:
        return 4 * MAX_COORDINATE**2

    @property
    def features(self) -> set[str]:
        return {"endless"}

    @property
    def cost_bound(self) -> int:
        return 4 * MAX_COORDINATE

    def index(self, node: Node) -> int:
        self._uncountable()

    def at(self, index: int) -> Node:
        self._uncountable()

    def is_free(self, node: Node) -> bool:
        return True

    def free_square(self, value: object, what: str) -> Square:
        row, col = pair(value, what)
        limits = f"a coordinate of the {what}", -MAX_COORDINATE, MAX_COORDINATE
        return whole(row, *limits), whole(col, *limits)

    def walk(self, nodes: Iterable[Any]) -> Walk:
        return tuple(pair(node, "square") for node in nodes)

    def fingerprint(self) -> Iterable[Any]:
        return ()
