"""What every question has, and what the rest of crossleap may ask of any question."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

from crossleap.errors import InputError, quote
from crossleap.limits import MAX_COST, MAX_TICKS
from crossleap.model.cost import Cost, Scale, matches, tolerance_of
from crossleap.model.endless import Endless
from crossleap.model.graph import Graph
from crossleap.model.ground import Ground, Naming, Node
from crossleap.model.piece import Piece

PieceLike = Piece | str | tuple[int, int]
Optimum = Literal["shortest", "cheapest", "longest", "minimax", "widest"]
MAXIMISED = ("longest", "widest")
"""The optima for which a greater length is better."""

NO_PIECE = Piece("0,0")
"""A graph's: its moves are its edges."""
_WHOLE_COSTS = Scale()
FAR = 2**62
"""A problem's `far`, unless 64 bits are too few for its labels."""
FAR_MOVES = 2**30
"""That of a table of moves, which so keeps to 32 bits."""
LABEL_ROOM = 8


class Key(NamedTuple):
    """One argument of a question, which is also a key of its case files."""

    holds: Literal[
        "node", "nodes", "numbered nodes", "edges", "flag", "number", "word", "amounts", "windows"
    ]
    is_required: bool = False
    is_always_written: bool = False
    """Whether a case file shows this flag even when it is false."""

    def moved(self, value: Any, where: Callable[[Node], Node]) -> Any:
        """Return the argument with each node in it put through `where`."""
        if value is None:
            return None
        if self.holds == "node":
            return where(value)
        if self.holds == "nodes":
            return [where(node) for node in value]
        if self.holds == "numbered nodes":
            return [(number, where(node)) for number, node in value]
        if self.holds == "windows":
            return [(where(node), *times) for node, *times in value]
        if self.holds == "edges":
            return [(where(tail), where(head)) for tail, head in value]
        return value


@dataclass(frozen=True, init=False)
class Problem(ABC):
    """A question about routes on a board or a graph. Each kind of question is a subclass.

    >>> from crossleap import Board, Tour
    >>> tour = Tour(Board(6, 6), "knight")
    >>> isinstance(tour, Problem), tour.kind, tour.but(closed=True).closed
    (True, 'tour', True)
    """

    kind: ClassVar[str]
    """Its name in case files, and its command."""
    titles: ClassVar[Mapping[str, str]]
    """What messages call it, and each of its forms that a backend must name apart."""
    lister: ClassVar[str | None] = None
    """The method of a backend that lists its routes, if they can be listed."""
    keys: ClassVar[Mapping[str, Key]]
    """Its arguments after the board and the piece, in the order that a case file has them."""
    repeats_nodes: ClassVar[bool]
    """Whether a route may come to a node again."""
    visits_all: ClassVar[bool] = False

    board: Ground
    """The board, or in its place the graph."""
    piece: Piece

    def _set(self, **fields: object) -> None:
        vars(self).update(fields)

    def _set_common(self, board: Ground | str, piece: PieceLike | None, **flags: bool) -> None:
        for name, flag in flags.items():
            if not isinstance(flag, bool):
                raise InputError(f"{name} must be True or False, not {quote(flag)}")
        ground = _ground(board)
        self._set(board=ground, piece=_piece(ground, piece), **flags)

    def _require_no_negative_cost(self, what: str) -> None:
        if self.priced and self.board.has_negative_costs:
            raise InputError(
                f"{what} cannot take a negative cost; only a shortest or best path and a table "
                "of distances can"
            )

    def _require_edges(self, what: str) -> None:
        if not self.board.is_finite:
            raise InputError(f"{what} needs a board with edges; give it a size")

    def _require_summable(self) -> None:
        ground = self.board
        if not self.repeats_nodes:
            self._require_no_negative_cost(f"a {self.optimum} {self.noun}")
        if self.priced and self.needs_exact_costs and ground.has_repeating_costs:
            raise InputError(
                "this question needs every digit of the costs, and one is a fraction with no "
                "exact decimal form; multiply them all by their common denominator"
            )
        if self.priced and ground.is_finite and not ground.places and ground.cost_bound > MAX_TICKS:
            raise InputError("the costs add up to more than can be summed exactly; scale them down")

    # What it asks.

    count: ClassVar[bool]
    """Whether the number of its routes is asked for."""

    @property
    @abstractmethod
    def starts(self) -> tuple[Node, ...]:
        """The nodes on which a route may start; empty if any will do."""

    @property
    @abstractmethod
    def finishes(self) -> tuple[Node, ...]:
        """The nodes on which a route may end; empty if any will do."""

    @property
    def has_limits(self) -> bool:
        """Whether a path's moves or resources are limited, or a tour has windows or an order."""
        return False

    @property
    def exact_moves(self) -> int | None:
        """The number of moves that a route must have, if the question names it."""
        return None

    @property
    def most_moves(self) -> int | None:
        """The most moves that a route may have, if the question limits them."""
        return None

    @property
    def rows(self) -> int:
        """The number of searches that answer it."""
        return 1

    @property
    def is_cycle(self) -> bool:
        """Whether a route makes one more move, from its last node to its first."""
        return False

    @property
    def questions(self) -> set[str]:
        """The names that a backend's `questions` must hold for it to be given this problem."""
        return {self.kind}

    @property
    def graph(self) -> Graph | None:
        return self.board if isinstance(self.board, Graph) else None

    @cached_property
    def features(self) -> set[str]:
        """The names in FEATURES that a backend must understand to be given this problem."""
        found = self.board.features | self.piece.features | self._own_features()
        if self.priced and self.piece.costs_root_two:
            found.add("root-two")
        if self.priced and self.board.has_negative_costs:
            found.add("negative")
        if self.priced and self.board.places:
            found.add("decimals")
        if self.priced and self.board.places and self.board.cost_bound > MAX_TICKS:
            found.add("long-sums")
        return found

    def _own_features(self) -> set[str]:
        return set()

    # How its answers compare.

    @property
    def optimum(self) -> Optimum | None:
        """What an answer claims of its route's length; None if any route will do."""
        return None

    @cached_property
    def priced(self) -> bool:
        """Whether its answer has a cost."""
        has_costs = not self.board.features.isdisjoint(("costs", "links", "graph"))
        return self.optimum is not None and (has_costs or self.piece.costs_root_two)

    @cached_property
    def scale(self) -> Scale:
        if not self.priced:
            return _WHOLE_COSTS
        if self.piece.costs_root_two:
            return Scale.for_roots(self.board.cost_bound, self.board.places)
        return Scale(places=self.board.places) if self.board.places else _WHOLE_COSTS

    @property
    def fits_64_bits(self) -> bool:
        """Whether the ticks of every route that repeats no node do. With √2 they may not."""
        return self.board.cost_bound * self.scale.root <= MAX_TICKS

    @property
    def is_rounded(self) -> bool:
        """Whether its ticks only come near its costs."""
        return self.priced and self.board.is_rounded

    @property
    def most_units(self) -> float:
        """The most units of one cost that a search in 64 bits can take."""
        return MAX_COST

    @property
    def has_too_many_digits(self) -> bool:
        """Whether a search in 64 bits has to round its costs. Whole costs are never rounded."""
        ground = self.board
        if self.is_rounded:
            return True
        if self.repeats_nodes or not (self.priced and ground.places):
            return False
        dearest = self.graph.cost_range[1] if self.graph else ground.cost_bound
        return dearest > self.most_units

    @property
    def may_be_unbounded(self) -> bool:
        """Whether a cycle could improve a route without end."""
        return "negative" in self.features

    @property
    def takes_dearest_move(self) -> bool:
        """Whether, of several moves between two nodes, the dearest counts and not the cheapest."""
        return False

    @property
    def needs_exact_costs(self) -> bool:
        """Whether a search may not round its costs. Rounding could make or hide such a cycle."""
        return self.count or self.may_be_unbounded or self.has_limits

    @property
    def far(self) -> int:
        """More ticks than any label has, with room to spare. It is the label of what no route
        reaches, and minus it is that of what has no least cost."""
        return max(FAR, LABEL_ROOM * self._most_ticks)

    @property
    def _most_ticks(self) -> int:
        return self.board.cost_bound * self.scale.root

    def beats(self, length: Cost, other: Cost) -> bool:
        """Return whether a route of this length is a better answer than one of the other."""
        if self.optimum is None:
            return False
        if (tolerance_of(length) or tolerance_of(other)) and matches(length, other):
            return False
        return length > other if self.optimum in MAXIMISED else length < other

    @property
    def has_one_length(self) -> bool:
        """Whether all right answers have the same number of moves, where there are no costs."""
        return True

    # Its wording.

    @property
    def noun(self) -> str:
        """What its routes are called."""
        return "path"

    @property
    def superlative(self) -> str:
        """What its best route is called, where it asks for one."""
        return "cheapest" if self.priced and self.optimum == "shortest" else str(self.optimum)

    @property
    def notes(self) -> list[str]:
        """What the reader of an answer should know about how the problem was taken."""
        return []

    @abstractmethod
    def wording(self, name: Naming) -> str:
        """Return what is asked in a few words, without the board and the piece."""

    # Making one problem from another.

    def arguments(self) -> dict[str, Any]:
        """Return the value of each of `keys`."""
        return {name: getattr(self, name) for name in self.keys}

    def but(self, **changes: Any) -> Self:
        """Return the same question with another `board`, `piece` or other argument."""
        given = {"board": self.board, "piece": self.piece} | self.arguments()
        return type(self)(**given | changes)

    def moved(self, ground: Ground, where: Callable[[Node], Node], **changes: Any) -> Self:
        """Return the same question on `ground`, with each node that it names put through
        `where`."""
        given = self.arguments()
        arguments = {name: key.moved(given[name], where) for name, key in self.keys.items()}
        return self.but(**arguments | {"board": ground} | changes)

    def named_nodes(self) -> list[Node]:
        """Return the nodes that its arguments name."""
        nodes: list[Node] = []
        for name, value in self.arguments().items():
            self.keys[name].moved(value, nodes.append)
        return nodes

    def reversed(self) -> Self | None:
        """Return the question that its routes answer when walked backward, if there is one."""
        return None

    @classmethod
    @abstractmethod
    def samples(cls, ground: Ground, piece: PieceLike | None) -> Mapping[str, Self]:
        """Return one problem on `ground` for each form of the question, by the form's name."""

    # Its fingerprint.

    @abstractmethod
    def _asked(self) -> dict[str, Any]:
        """Return what the fingerprint holds. A later field may join only where it is in use."""

    def digest(self) -> str:
        """Return a fingerprint of the question. Certificates and benchmark results store it."""
        return self._digest

    @cached_property
    def _digest(self) -> str:
        from hashlib import sha256

        piece = self.piece
        moves: tuple[Any, ...] = sorted(piece.leaps), sorted(piece.slides)
        if piece.steps or piece.specials:
            moves += sorted(piece.steps), sorted(piece.specials)
        digest = sha256(repr((str(self.board), moves, sorted(self._asked().items()))).encode())
        for part in self.board.fingerprint():
            digest.update(part)
        return digest.hexdigest()[:32]


def _ground(board: Any) -> Ground:
    if isinstance(board, Ground):
        return board
    if isinstance(board, str) and board == "endless":
        return Endless()
    if hasattr(board, "is_directed"):
        raise InputError("this is a networkx graph; convert it with Graph.from_networkx(g, weight)")
    if getattr(board, "ndim", None) == 2:
        raise InputError(
            "this is an array; convert it with Graph.from_matrix(matrix) "
            "or Board.from_mask(rows, cols, mask)"
        )
    raise InputError(f"the board must be a Board(rows, cols) or a Graph, not {quote(board)}")


def _piece(ground: Ground, given: PieceLike | None) -> Piece:
    if isinstance(ground, Graph):
        if given not in (None, NO_PIECE):
            raise InputError("a graph takes no piece; name the other arguments, as in start=1")
        return NO_PIECE
    if given is None:
        raise InputError("a board needs a piece, such as 'knight'")
    piece = given if isinstance(given, Piece) else Piece(given)
    if not ground.is_finite and (name := piece.part_that_needs_edges):
        raise InputError(f"a {name} never stops on the endless board; give the board a size")
    return piece
