"""Tables of distances: from some starts, between all pairs, or for a list of pairs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from crossleap.errors import InputError, plural, quote
from crossleap.machine import memory_bytes
from crossleap.model.ground import Ground, Naming, Node
from crossleap.model.questions.journey import any_of
from crossleap.model.questions.problem import FAR_MOVES, Key, PieceLike, Problem
from crossleap.model.questions.shortest_path import ShortestPath

BYTES_AN_ENTRY = 40
"""A label in two processes and on its way between them, and its cost."""
FEW_ENTRIES = 10_000_000


@dataclass(frozen=True, init=False)
class Distances(Problem):
    """Asks for a table of the fewest moves or the least costs.

    The result's `table` is a NumPy array. A row has an entry for each node in order, or for each
    square in reading order, walls too. No route is infinity, and no least cost is minus infinity.

    Args:
        board: A `Board` or a `Graph`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        starts: The table has a row for each of these. With None it has one for every node.
        pairs: In place of `starts`, a list of `(from, to)`. The table has one number for each.
        nearest: Whether the table has one row, from the nearest of `starts`.

    >>> from crossleap import Graph, solve
    >>> solve(Distances(Graph(2, [(1, 2, -3)], directed=True))).table.tolist()
    [[0.0, -3.0], [inf, 0.0]]
    """

    kind: ClassVar[str] = "distances"
    titles: ClassVar[Mapping[str, str]] = {"distances": "tables of distances"}
    keys: ClassVar[Mapping[str, Key]] = {
        "starts": Key("nodes"),
        "pairs": Key("edges"),
        "nearest": Key("flag"),
    }
    count: ClassVar[bool] = False
    repeats_nodes: ClassVar[bool] = True

    given_starts: tuple[Node, ...]
    pairs: tuple[tuple[Node, Node], ...]
    nearest: bool

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        starts: Iterable[Node] | None = None,
        pairs: Iterable[Sequence[Node]] | None = None,
        *,
        nearest: bool = False,
    ) -> None:
        self._set_common(board, piece, nearest=nearest)
        if not self.board.is_finite:
            raise InputError("the endless board has no table or list of its squares; give a size")
        if starts is not None and pairs is not None:
            raise InputError("give either starts or pairs")
        if nearest and starts is None:
            raise InputError("nearest needs a list of starts")
        self._set(
            given_starts=tuple(
                self.board.free_square(x, "start") for x in _listed(starts, "starts")
            ),
            pairs=tuple(map(self._pair, _listed(pairs, "pairs"))),
        )
        if not self.board.free_count:
            raise InputError("every square is a wall")
        self._require_summable()
        self._require_room()

    def _pair(self, pair: Any) -> tuple[Node, Node]:
        pair = pair.tolist() if hasattr(pair, "tolist") else pair
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"a pair is (from, to), not {quote(pair)}")
        return self.board.free_square(pair[0], "start"), self.board.free_square(pair[1], "goal")

    def _require_room(self) -> None:
        entries = self.rows * self.board.size
        if entries <= FEW_ENTRIES or self.rows == 1:
            return
        if (needed := entries * BYTES_AN_ENTRY) > (memory := memory_bytes()):
            raise InputError(
                f"a table of {self.rows:,} rows of {self.board.size:,} needs about "
                f"{needed / 2**30:,.0f} GB, and this machine has {memory / 2**30:,.0f}; "
                "ask for fewer starts at a time"
            )

    @property
    def starts(self) -> tuple[Node, ...]:
        return self.given_starts or tuple(dict.fromkeys(start for start, _ in self.pairs))

    @property
    def finishes(self) -> tuple[Node, ...]:
        return ()

    @property
    def rows(self) -> int:
        """The number of searches that answer it."""
        return 1 if self.nearest else len(self.starts) or self.board.size

    @cached_property
    def sources(self) -> list[list[Node]]:
        """For each search, where it begins. That of a wall begins nowhere."""
        if self.nearest:
            return [list(dict.fromkeys(self.starts))]
        ground = self.board
        nodes = self.starts or map(ground.at, range(ground.size))
        return [[node] if ground.is_free(node) else [] for node in nodes]

    def as_path(self) -> ShortestPath:
        """Return a path problem with the same moves, for a backend that makes a row at a time."""
        starts = self.starts if self.nearest else self.starts[:1]
        starts = starts or tuple(next(iter(x)) for x in self.sources if x)[:1]
        return ShortestPath(self.board, self.piece, starts=starts, goals=starts[:1])

    def _own_features(self) -> set[str]:
        return {"starts"} if self.nearest and len(set(self.starts)) > 1 else set()

    @property
    def optimum(self) -> Literal["shortest"]:
        return "shortest"

    @property
    def far(self) -> int:
        return super().far if self.priced else FAR_MOVES

    @property
    def has_one_length(self) -> bool:
        return False

    @property
    def noun(self) -> str:
        return "table"

    def wording(self, name: Naming) -> str:
        if self.pairs:
            return f"distances of {plural(len(self.pairs), 'pair')}"
        if not self.starts:
            return "distances between all pairs"
        if self.nearest or len(self.starts) == 1:
            return f"distances from {any_of(self.starts, 'start', name)}"
        return f"distances from each of {len(self.starts)} starts"

    def arguments(self) -> dict[str, Any]:
        starts, pairs = self.given_starts or None, self.pairs or None
        return {"starts": starts, "pairs": pairs, "nearest": self.nearest}

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        return {"distances": cls(ground, piece)}

    def _asked(self) -> dict[str, Any]:
        key = self.board.key
        return {
            "kind": self.kind,
            "starts": list(map(key, self.given_starts)),
            "pairs": [(key(start), key(goal)) for start, goal in self.pairs],
            "nearest": self.nearest,
        }


def _listed(values: Iterable[Any] | None, what: str) -> list[Any]:
    if values is None:
        return []
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else []
    if not listed:
        raise InputError(f"{what} must be a list of one or more, not {quote(values)}")
    return listed
