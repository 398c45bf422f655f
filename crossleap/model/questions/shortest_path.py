"""The fewest moves, or the least cost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self

from crossleap.errors import InputError, plural, quote, unknown
from crossleap.limits import MAX_LIMITED_NODES, MAX_LIMITS, MAX_TICKS
from crossleap.model.cost import Cost, cost_text
from crossleap.model.ground import Ground, Naming, Node, whole
from crossleap.model.questions.journey import JOURNEY_KEYS, Journey
from crossleap.model.questions.problem import Key, PieceLike
from crossleap.model.resources import amount
from crossleap.text import printable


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
        max_moves: The most moves that the path may have.
        limits: For some of the graph's resources, the most that the path may use.
    >>> from crossleap import Board, solve
    >>> solve(ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)], count=True)).count
    108
    """

    kind: ClassVar[str] = "path"
    titles: ClassVar[Mapping[str, str]] = {
        "path": "shortest paths",
        "max-moves": "paths with a limit on their moves",
        "limits": "limits on resources",
    }
    lister: ClassVar[str] = "shortest_paths"
    keys: ClassVar[Mapping[str, Key]] = JOURNEY_KEYS | {
        "count": Key("flag"),
        "max_moves": Key("number"),
        "limits": Key("amounts"),
    }

    count: bool  # type: ignore[misc]
    max_moves: int | None
    limits: dict[str, Cost] = field(hash=False)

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
        max_moves: int | None = None,
        limits: Mapping[str, float] | None = None,
    ) -> None:
        self._set_common(board, piece, count=count)
        self._set_ends(start, starts, more_starts, goals)
        most = None if max_moves is None else whole(max_moves, "max_moves", 0, MAX_TICKS)
        self._set(max_moves=most, limits={} if limits is None else self._limits(limits))
        self._require_summable()
        if most is not None or self.limits:
            self._require_room_for_limits()
        if count:
            self._require_no_negative_cost("a count or a list of shortest paths")

    def _limits(self, given: object) -> dict[str, Cost]:
        if not isinstance(given, Mapping):
            raise InputError(f'limits are a dict such as {{"fuel": 10}}, not {quote(given)}')
        known = self.graph.resources if self.graph else {}
        for name in (name for name in given if name not in known):
            raise unknown("resource", str(name), known or ["(there is none)"])
        return {name: amount(given[name], f"the limit on {quote(name)}") for name in sorted(given)}

    def _require_room_for_limits(self) -> None:
        self._require_edges("a path with limits")
        self._require_no_negative_cost("a path with limits")
        if self.count:
            raise InputError("paths with limits cannot be counted or listed; ask for one of them")
        if self.board.size > MAX_LIMITED_NODES or len(self.limits) > MAX_LIMITS:
            raise InputError(
                f"a path may have {MAX_LIMITS} limits, on up to {MAX_LIMITED_NODES:,} "
                f"{self.board.noun}s"
            )

    @property
    def has_limits(self) -> bool:
        return self.max_moves is not None or bool(self.limits)

    @property
    def most_moves(self) -> int | None:
        return self.max_moves

    @property
    def questions(self) -> set[str]:
        asked = {"path": True, "max-moves": self.max_moves is not None, "limits": self.limits}
        return {name for name, is_asked in asked.items() if is_asked}

    def wording(self, name: Naming) -> str:
        limits = [f"{cost_text(most)} {printable(what)}" for what, most in self.limits.items()]
        if self.max_moves is not None:
            limits.insert(0, plural(self.max_moves, "move"))
        return super().wording(name) + (f" within {' and '.join(limits)}" if limits else "")

    def _asked(self) -> dict[str, Any]:
        limits = [(name, cost_text(most)) for name, most in self.limits.items()]
        return super()._asked() | ({"limits": (self.max_moves, limits)} if self.has_limits else {})

    @property
    def optimum(self) -> Literal["shortest"]:
        return "shortest"

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        path = cls(ground, piece, ground.at(0), [ground.at(ground.size - 1)])
        return {"path": path, "path count": path.but(count=True)} | (
            {"path with limits": path.but(max_moves=3)} if ground.is_finite else {}
        )
