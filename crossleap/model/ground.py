"""What a problem is set on: a board, the endless board or a graph."""

import operator
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

from crossleap.errors import InputError, quote

if TYPE_CHECKING:
    from crossleap.model.rounding import Rounding
    from crossleap.model.units import GivenCosts

Square = tuple[int, int]
"""(row, col), from 1, with row 1 on top."""
Node = Any
"""A square, or a graph's name for a node. It may be 0 or empty, but is never None."""
Naming = Callable[[Node], str]
"""Writes a node as its reader would."""


def whole(value: object, what: str, least: int, most: int) -> int:
    """`value` as an int, if it is a whole number in range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {quote(value)}")
    number = operator.index(value)
    if not least <= number <= most:
        raise InputError(f"{what} must be from {least:,} to {most:,}, not {quote(number)}")
    return number


def pair(value: Any, what: str) -> Square:
    try:
        row, col = value
        if isinstance(row, bool) or isinstance(col, bool):
            raise TypeError
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise InputError(f"the {what} must be a (row, col) pair, not {quote(value)}") from None


def plain(node: Node) -> Any:
    """A node as JSON holds it."""
    if isinstance(node, int | float | str | None):
        return node
    if isinstance(node, tuple | list):
        return list(map(plain, node))
    if isinstance(node, frozenset):
        return sorted(map(plain, node), key=repr)
    return operator.index(node) if hasattr(node, "__index__") else repr(node)


def frozen(value: object) -> Node:
    """With each list as a tuple, so that it can name a node."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


@dataclass(frozen=True)
class Route:
    """Squares in order, packed: a million take 8 MB, where tuples take over 100."""

    rows: "array[int]"
    cols: "array[int]"

    @classmethod
    def of(cls, squares: "Iterable[Square] | Route") -> "Route":
        if isinstance(squares, Route):
            return squares
        route = cls(array("i"), array("i"))
        for row, col in squares:
            route.rows.append(row)
            route.cols.append(col)
        return route

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Square:
        return self.rows[index], self.cols[index]

    def __iter__(self) -> Iterator[Square]:
        return zip(self.rows, self.cols, strict=True)


Walk = Route | tuple[Node, ...]
"""Nodes in order."""


class Ground(ABC):
    """The places. Each has an index from 0 up to `size`; all but the walls are nodes."""

    noun: ClassVar[str] = "square"
    is_finite: ClassVar[bool] = True
    places = 0
    """Its costs are kept as whole numbers of units, where a unit is 10^-`places`."""
    given: "GivenCosts | None" = None
    """The costs as they were given, if the units only come near them."""
    rounding: "Rounding | None" = None
    """How a copy that was made for one search got its units."""

    @property
    def is_rounded(self) -> bool:
        return self.given is not None

    @property
    def has_negative_costs(self) -> bool:
        return False

    @property
    def has_repeating_costs(self) -> bool:
        """Whether a cost was given as a fraction that no decimal holds."""
        if not isinstance(self.given, list):
            return False
        from crossleap.model.decimals import Repeating

        return any(isinstance(cost, Repeating) for cost in self.given)

    def costs_as_given(self) -> "GivenCosts":
        raise NotImplementedError

    def _with_units(self, units: Sequence[int], places: int) -> Self:
        """Return a copy with these units in place of `costs_as_given`."""
        raise NotImplementedError

    def rounded(self, rounding: "Rounding") -> Self:
        """Return a copy for a search, with its costs rounded down."""
        from crossleap.model.rounding import rounded_units

        given = self.costs_as_given()
        copy = self._with_units(rounded_units(given, rounding), rounding.places)
        vars(copy).update(given=given, rounding=rounding)
        return copy

    def unrounded(self) -> Self:
        """Return a copy whose units are exact, however many digits they need."""
        from crossleap.model.rounding import Rounding, exact_units

        units, places = exact_units(self.costs_as_given())
        copy = self._with_units(units, places)
        vars(copy).update(given=None, rounding=Rounding(places))
        return copy

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """Of a table with an entry for each place."""

    @property
    @abstractmethod
    def size(self) -> int: ...

    @property
    def free_count(self) -> int:
        return self.size

    @property
    @abstractmethod
    def features(self) -> set[str]:
        """Those of FEATURES that it brings to a problem."""

    @property
    @abstractmethod
    def cost_bound(self) -> int:
        """No route that repeats no node costs more units, or less than minus as many.

        Diagonals may count √2 times that.
        """

    @abstractmethod
    def index(self, node: Node) -> int: ...

    @abstractmethod
    def at(self, index: int) -> Node: ...

    @abstractmethod
    def is_free(self, node: Node) -> bool: ...

    def free_squares(self) -> Iterator[Node]:
        return map(self.at, range(self.size))

    @abstractmethod
    def free_square(self, value: object, what: str) -> Node:
        """`value` as a node; `what` names it in the error."""

    @abstractmethod
    def walk(self, nodes: Iterable[Any]) -> Walk:
        """A claimed route in the form that the checker takes. Its nodes need not exist."""

    @abstractmethod
    def fingerprint(self) -> Iterable[Any]:
        """Return the buffers that tell it from another with the same `str`."""

    def key(self, node: Node) -> Any:
        """A node as certificates and fingerprints name it."""
        return node

    def nested(self, flat: Any) -> list[Any]:
        """A table as JSON holds it: a list of rows, or for a graph one list."""
        if hasattr(flat, "reshape"):
            return list(flat.reshape(self.shape).tolist())
        values, width = list(flat), self.shape[-1]
        if len(self.shape) == 1:
            return values
        return [values[begin : begin + width] for begin in range(0, len(values), width)]
