"""Every free square once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from crossleap.errors import InputError, plural, quote
from crossleap.limits import MAX_SCHEDULED_NODES, MAX_TICKS
from crossleap.model.cost import cost_text
from crossleap.model.graph import Graph
from crossleap.model.ground import Ground, Naming, Node, whole
from crossleap.model.matrices import DoubtfulEntryError
from crossleap.model.questions.problem import Key, PieceLike
from crossleap.model.questions.schedules import Window, order_of, windows_of
from crossleap.model.questions.self_avoiding import SelfAvoiding
from crossleap.model.resources import TIME

TOUR_ROOM = MAX_TICKS // 64
"""What the dearest move times the square of the points may come to, in a search by 1-trees."""


@dataclass(frozen=True, init=False)
class Tour(SelfAvoiding):
    """Asks for a route that visits every free square, or every node, once.

    Args:
        board: A `Board` or a `Graph`.
        piece: A piece's name, a leap `(p, q)` or a `Piece`. A graph takes none.
        closed: Whether the last square must be one move from the first.
        start: The first square, if it is fixed.
        end: The last square, if it is fixed.
        count: Whether to count the tours. A cycle counts once, wherever it begins. A tour and
            its reverse count once too, unless some move is one-way.
        directed: Whether a tour and its reverse always count as two.
        fixed_edges: Pairs of nodes that must follow each other in the tour: in either order,
            unless the graph is directed.
        cheapest: Whether the tour must have the least cost.
        clues: A dict from some steps, counted from 1, to their squares. Each way to number the
            squares then counts as a tour of its own.
        each_edge: Whether tours that differ only in which of several edges they take count apart.
        windows: A dict from some nodes to the earliest and the latest time at which each may be
            served. A move takes its cost in time, unless the graph has the resource `time`.
        before: Pairs of nodes, of which the first must come before the second.
    >>> from crossleap import Board, solve
    >>> solve(Tour(Board(5, 6), "knight", closed=True, count=True)).count
    8
    """

    kind: ClassVar[str] = "tour"
    titles: ClassVar[Mapping[str, str]] = {
        "tour": "tours",
        "fixed-edges": "fixed edges",
        "cheapest": "cheapest tours",
        "clues": "clues",
        "each-edge": "counts of repeated edges",
        "windows": "time windows",
        "before": "an order of nodes",
    }
    lister: ClassVar[str] = "tours"
    keys: ClassVar[Mapping[str, Key]] = {
        "start": Key("node"),
        "end": Key("node"),
        "closed": Key("flag", is_always_written=True),
        "directed": Key("flag"),
        "count": Key("flag"),
        "fixed_edges": Key("edges"),
        "cheapest": Key("flag"),
        "clues": Key("numbered nodes"),
        "each_edge": Key("flag"),
        "windows": Key("windows"),
        "before": Key("edges"),
    }
    visits_all: ClassVar[bool] = True

    count: bool  # type: ignore[misc]
    directed: bool
    fixed_edges: tuple[tuple[Node, Node], ...]
    cheapest: bool
    clues: tuple[tuple[int, Node], ...]
    each_edge: bool
    windows: tuple[Window, ...]
    before: tuple[tuple[Node, Node], ...]

    def __init__(
        self,
        board: Ground | str,
        piece: PieceLike | None = None,
        *,
        closed: bool = False,
        start: Node = None,
        end: Node = None,
        count: bool = False,
        directed: bool = False,
        fixed_edges: Iterable[tuple[Node, Node]] | None = None,
        cheapest: bool = False,
        clues: Mapping[int, Node] | Iterable[tuple[int, Node]] | None = None,
        each_edge: bool = False,
        windows: Mapping[Node, tuple[float, float]] | Iterable[Window] | None = None,
        before: Iterable[tuple[Node, Node]] | None = None,
    ) -> None:
        flags = {"closed": closed, "count": count, "directed": directed, "cheapest": cheapest}
        self._set_common(board, piece, **flags, each_edge=each_edge)
        if count and cheapest:
            raise InputError("the cheapest tours cannot be counted; ask for one of the two")
        if not self.board.is_finite:
            raise InputError("no tour can visit every square of the endless board; give it a size")
        if cheapest and self.graph and self.graph.has_dropped_zeros:
            raise DoubtfulEntryError(0)
        self._set_ends(start, end)
        self._set(fixed_edges=tuple(map(self._fixed_edge, fixed_edges or ())))
        self._set(clues=self._clues(clues or ()))
        self._set(windows=windows_of(self.board, () if windows is None else windows))
        self._set(before=order_of(self.board, () if before is None else before))
        if self.has_limits:
            self._require_room_for_limits()
        self._require_summable()

    def _require_room_for_limits(self) -> None:
        graph, what = self.graph, "a tour with windows or an order"
        if not graph or graph.size > MAX_SCHEDULED_NODES:
            raise InputError(f"{what} needs a graph of at most {MAX_SCHEDULED_NODES} nodes")
        if self.start is None:
            raise InputError(f"{what} needs a start")
        if self.count or self.clues or self.fixed_edges:
            raise InputError(f"{what} takes no count, no clues and no fixed edges")
        is_timed_by_costs = self.windows and TIME not in graph.resources
        if is_timed_by_costs and (graph.has_negative_costs or graph.has_repeating_costs):
            raise InputError("each move's time must be a decimal number from 0")

    @property
    def has_limits(self) -> bool:
        return bool(self.windows or self.before)

    def _clues(self, given: Any) -> tuple[tuple[int, Node], ...]:
        try:
            pairs = [(number, node) for number, node in getattr(given, "items", lambda: given)()]
        except (TypeError, ValueError):
            raise InputError(
                f"clues are a dict such as {{5: (3, 3)}}, not {quote(given)}"
            ) from None
        clues: dict[int, Node] = {}
        for number, node in pairs:
            step = whole(number, "a clue's number", 1, self.board.free_count)
            square = self.board.free_square(node, "clue")
            if clues.setdefault(step, square) != square:
                raise InputError(f"two {self.board.noun}s have the clue {step}; keep one")
        return tuple((step, clues[step]) for step in sorted(clues))

    def _fixed_edge(self, edge: Any) -> tuple[Node, Node]:
        if not self.graph or not isinstance(edge, tuple | list) or len(edge) != 2:
            raise InputError(f"a fixed edge is a pair of a graph's nodes, not {quote(edge)}")
        tail, head = (self.board.free_square(node, "fixed edge's end") for node in edge)
        if tail == head:
            raise InputError(f"the fixed edge from {quote(tail)} leads back to it; remove it")
        return tail, head

    @property
    def questions(self) -> set[str]:
        later = {
            "fixed-edges": self.fixed_edges,
            "cheapest": self.cheapest,
            "clues": self.clues,
            "each-edge": self.each_edge and self.count,
            "windows": self.windows,
            "before": self.before,
        }
        return {"tour", *(name for name, is_asked in later.items() if is_asked)}

    @property
    def optimum(self) -> Literal["cheapest"] | None:
        return "cheapest" if self.cheapest else None

    @property
    def most_units(self) -> float:
        ground = self.board
        is_two_way = self.graph and not self.graph.directed
        points = (ground.free_count + 1) * (1 if is_two_way else 2)
        summed = 1 if self.graph else ground.size
        return TOUR_ROOM / points**2 / summed

    @property
    def either_way(self) -> bool:
        return super().either_way and not (self.clues or self.has_limits)

    @property
    def notes(self) -> list[str]:
        if self.cheapest or "costs" not in self.features:
            return super().notes
        return ["costs played no part in this tour; --cheapest asks for the cheapest one"]

    def reversed(self) -> Self | None:
        if self.has_limits:
            return None
        last = self.board.free_count
        return self.but(
            start=self.end, end=self.start, clues=[(last + 1 - n, at) for n, at in self.clues]
        )

    @property
    def moves(self) -> int:
        """The number of moves of any tour."""
        return self.board.free_count if self.closed else self.board.free_count - 1

    @property
    def directions(self) -> int:
        """What a tour and its reverse add to the count, where every move can be undone."""
        return 2 if self.directed and self.either_way else 1

    def _own_features(self) -> set[str]:
        return {"directed"} if self.directed and self.count else set()

    @property
    def noun(self) -> str:
        return "tour"

    def wording(self, name: Naming) -> str:
        words = f"{'closed' if self.closed else 'open'} tour{self._ends_wording(name)}"
        if self.cheapest:
            words = f"cheapest {words}"
        if self.clues:
            words += f" with {plural(len(self.clues), 'clue')}"
        if self.fixed_edges:
            words += f" with {plural(len(self.fixed_edges), 'fixed edge')}"
        limits = {"window": self.windows, "ordered pair": self.before}
        if counted := [plural(len(given), what) for what, given in limits.items() if given]:
            words += f" with {' and '.join(counted)}"
        if self.directed and self.count:
            words += ", each direction counted"
        return words

    @classmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        timed = {}
        if isinstance(ground, Graph):
            first = ground.at(0)
            tour = cls(ground, start=first, cheapest=True, windows={first: (0, 99)})
            timed = {"tour with windows": tour, "closed tour with windows": tour.but(closed=True)}
        return {
            "tour": cls(ground, piece),
            "closed tour": cls(ground, piece, closed=True),
            "tour count": cls(ground, piece, count=True),
            "closed tour count": cls(ground, piece, closed=True, count=True),
            "cheapest tour": cls(ground, piece, cheapest=True),
            "closed cheapest tour": cls(ground, piece, closed=True, cheapest=True),
            "tour with clues": cls(ground, piece, clues={2: ground.at(1)}),
        } | timed

    def _asked(self) -> dict[str, Any]:
        key = self.board.key
        later = {
            "directed": self.directed,
            "cheapest": self.cheapest,
            "each_edge": self.each_edge,
            "clues": [(number, key(node)) for number, node in self.clues],
            "fixed_edges": sorted((key(tail), key(head)) for tail, head in self.fixed_edges),
            "windows": [(key(node), *map(cost_text, times)) for node, *times in self.windows],
            "before": sorted((key(first), key(second)) for first, second in self.before),
        }
        return super()._asked() | {name: value for name, value in later.items() if value}
