"""Boards."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from crossleap.arrays import Flags
from crossleap.errors import InputError, quote, unknown
from crossleap.limits import MAX_SIDE, MAX_SQUARES, MAX_TICKS
from crossleap.model.cost import Cost, exactly
from crossleap.model.ground import Ground, Route, Square, pair, whole
from crossleap.model.units import (
    LARGEST_BYTE,
    GivenCosts,
    Units,
    exact_cost,
    first_masked,
    in_units,
    unit_values,
)

WRAPS = ("rows", "cols", "both")
_WORD = 8
MANY_COSTS = 100_000
"""For more costs than this, importing NumPy pays."""
Link = tuple[Square, Square, Cost | None]
"""From, to, and the cost if it is not that of landing there."""


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Board(Ground):
    """A rectangle of squares, some of them walls.

    Args:
        rows: The number of rows.
        cols: The number of columns.
        walls: The squares on which nothing lands, each `(row, col)` counted from 1.
        wrap: With `"rows"` the first row follows the last; likewise `"cols"` and `"both"`.
        costs: A table of what it costs to land on each square. Costs may have decimals.
        links: Extra one-way moves, each `(from, to)` or `(from, to, cost)`. A link's cost may be
            negative.

    >>> board = Board(3, 4, walls=[(2, 2)])
    >>> board.free_count, board.is_free((2, 2))
    (11, False)
    """

    rows: int
    cols: int
    mask: bytes
    """A byte a square in reading order, 1 for a wall; empty if there is no wall."""
    wrap: str | None
    packed_costs: bytes
    """Units in reading order, a byte each if all fit and else eight or more; or empty."""
    links: tuple[Link, ...]
    link_units: tuple[tuple[Square, Square, int | None], ...]
    """The links, with their costs in units."""

    def __init__(
        self,
        rows: int,
        cols: int,
        walls: Iterable[Square] = (),
        *,
        wrap: str | None = None,
        costs: Any = None,
        links: Iterable[Sequence[Any]] = (),
    ) -> None:
        self._set(
            rows=whole(rows, "the number of rows", 1, MAX_SIDE),
            cols=whole(cols, "the number of columns", 1, MAX_SIDE),
        )
        if self.size > MAX_SQUARES:
            raise InputError(f"{self} has over {MAX_SQUARES:,} squares; use a smaller board")
        if not isinstance(walls, Iterable):
            raise InputError(f"walls must be a list of squares, not {quote(walls)}")
        mask = bytearray()
        for wall in walls:
            index = self.index(self.square(wall, "wall"))
            mask = mask or bytearray(self.size)
            mask[index] = 1
        self._set(mask=bytes(mask))
        self._furnish(wrap, self._flat(costs), links)

    def _set(self, **fields: object) -> None:
        vars(self).update(fields)

    def _furnish(self, wrap: str | None, costs: Any, links: Iterable[Sequence[Any]]) -> None:
        """`costs` is flat, and empty if there is no table."""
        if wrap is not None and wrap not in WRAPS:
            raise unknown("wrap", str(wrap), WRAPS)
        if not isinstance(links, Iterable):
            raise InputError(f"links must be a list of (from, to) pairs, not {quote(links)}")
        joined = list(map(self._link, links))
        table = in_units(
            costs, lambda index: f"the cost of the square {self.at(index)}", narrow=True, least=0
        )
        tolls = in_units(
            [0 if cost is None else cost for _, _, cost in joined],
            lambda index: "the cost of the link from {} to {}".format(*joined[index]),
        )
        if joined and (tolls.places != table.places or tolls.given is not None):
            table, tolls = _in_one_unit(table, tolls)
        self._set(wrap=wrap, links=tuple(joined))
        self._set_units(table.values, tolls.values, table.places)
        if table.given is not None or tolls.given is not None:
            landings = _values(table) if len(table.values) else [1] * self.size
            self._set(given=[*landings, *_values(tolls)] if joined else landings)
            self._set(links=self._links_with(map(exact_cost, _values(tolls))))

    def _set_units(self, table: Sequence[int], tolls: Sequence[int], places: int) -> None:
        self._set(packed_costs=_packed(table), places=places, link_units=self._links_with(tolls))
        self._set(links=self._links_with(exactly(units, 0, places) for units in tolls))

    def _links_with(self, tolls: Iterable[Any]) -> tuple[Any, ...]:
        """Return the links with other costs. One that had no cost of its own gets none."""
        pairs = zip(self.links, tolls, strict=True)
        return tuple((a, b, None if old is None else new) for (a, b, old), new in pairs)

    def costs_as_given(self) -> GivenCosts:
        """Return the cost of each square, and then of each link."""
        if self.given is not None:
            return self.given
        landings = self.flat_costs or [self.unit_landing] * self.size
        return unit_values([*landings, *(x or 0 for _, _, x in self.link_units)], self.places)

    def _with_units(self, units: Sequence[int], places: int) -> Self:
        board = type(self)(self.rows, self.cols)
        board._set(mask=self.mask, wrap=self.wrap, links=self.links)
        board._set_units(units[: self.size], units[self.size :], places)
        board._set(links=self.links)
        return board

    def _link(self, link: Any) -> Link:
        if not isinstance(link, tuple | list) or len(link) not in (2, 3):
            raise InputError(f"a link is (from, to) or (from, to, cost), not {quote(link)}")
        tail = self.free_square(link[0], "link's start")
        head = self.free_square(link[1], "link's end")
        if tail == head:
            raise InputError(f"the link from {tail} leads back to it; join two different squares")
        return tail, head, link[2] if len(link) == 3 else None

    def _flat(self, costs: Any) -> Any:
        if costs is None:
            return []
        if hasattr(costs, "to_numpy"):  # going through a DataFrame gives its labels
            costs = costs.to_numpy()
        if getattr(costs, "shape", None) == self.shape and hasattr(costs, "ravel"):
            return costs.ravel() if costs.ravel().ndim == 1 else costs.A1
        try:
            fits = len(costs) == self.rows and all(len(row) == self.cols for row in costs)
        except TypeError:
            fits = False
        if not fits:
            raise InputError(
                f"the costs must be a table of {self.rows} rows of {self.cols} numbers"
            )
        return [cost for row in costs for cost in row]

    @classmethod
    def from_mask(
        cls,
        rows: int,
        cols: int,
        mask: Any,
        *,
        wrap: str | None = None,
        costs: Any = None,
        links: Iterable[Sequence[Any]] = (),
    ) -> "Board":
        """Return a board whose walls are where a NumPy array, a list or bytes are not 0.

        This is much faster than a list of many walls. The other arguments are `Board`'s.

        >>> Board.from_mask(2, 2, [[0, 1], [0, 0]]).walls
        ((1, 2),)
        """
        board = cls(rows, cols)
        board._set(mask=board._mask(mask))
        board._furnish(wrap, board._flat(costs), links)
        return board

    @classmethod
    def from_rows(cls, rows: Any, legend: Mapping[str, Any] | None = None) -> "Board":
        """Return the board drawn by a list of strings or of lists. `legend` is `read_map`'s.

        >>> Board.from_rows([[0, 1], [0, 0]], {"wall": 1}) == Board.from_rows([".#", ".."])
        True
        """
        # A declared exception to the layers: this is where users look for the reader.
        from crossleap.formats.maps import read_map

        return read_map(rows, legend).board

    def _mask(self, mask: Flags) -> bytes:
        if isinstance(mask, bytes | bytearray):
            data = bytes(mask).translate(b"\0" + b"\1" * 255)
        else:
            import numpy as np

            if (masked := first_masked(mask)) is not None:
                raise InputError(f"entry {masked} of the mask is itself masked; fill it in")
            try:
                table = np.asarray(list(mask) if isinstance(mask, Iterator) else mask)
            except ValueError:
                raise InputError("the rows of a mask must be equally long") from None
            if table.dtype.kind not in "biuf" and table.dtype != object:
                raise InputError(f"a mask holds numbers, 0 for a free square, not {quote(mask)}")
            if table.ndim != 1 and table.shape != self.shape:
                raise InputError(f"a mask of shape {table.shape} does not fit a {self} board")
            try:
                data = table.astype(bool, copy=False).tobytes()
            except TypeError:
                raise InputError("a mask holds numbers, and one of these is missing") from None
        if len(data) != self.size:
            raise InputError(f"a {self} board needs a mask of {self.size}, not {len(data)}")
        return data if 1 in data else b""

    def but(self, **changes: Any) -> "Board":
        """A copy with another `mask`, `wrap`, `costs` or `links`."""
        board = Board(self.rows, self.cols)
        board._set(mask=board._mask(changes["mask"]) if "mask" in changes else self.mask)
        costs = board._flat(changes["costs"]) if "costs" in changes else self._cost_values()
        board._furnish(changes.get("wrap", self.wrap), costs, changes.get("links", self.links))
        return board

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[Any, ...]:
        given = self.given
        costs = (self.packed_costs, self.places) if given is None else tuple(map(float, given))
        return self.shape, self.mask, self.wrap, costs, self.links

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"

    def __repr__(self) -> str:
        count = self.size - self.free_count
        parts = [str(self.rows), str(self.cols)]
        if count:
            parts.append(f"walls={f'<{count} walls>' if count > 20 else list(self.walls)}")
        if self.wrap:
            parts.append(f"wrap={self.wrap!r}")
        if self.packed_costs:
            parts.append(f"costs={self.costs if self.size <= 64 else '<table>'}")
        if self.links:
            parts.append(f"links={quote(list(self.links), 400)}")
        return f"Board({', '.join(parts)})"

    def __contains__(self, square: Square) -> bool:
        return 1 <= square[0] <= self.rows and 1 <= square[1] <= self.cols

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def size(self) -> int:
        return self.rows * self.cols

    @cached_property
    def free_count(self) -> int:
        return self.size - self.mask.count(1)

    @property
    def walls(self) -> tuple[Square, ...]:
        found = []
        index = -1
        while (index := self.mask.find(1, index + 1)) >= 0:
            found.append(self.at(index))
        return tuple(found)

    @property
    def wraps(self) -> tuple[bool, bool]:
        """Whether the rows wrap round, and whether the columns do."""
        return self.wrap in ("rows", "both"), self.wrap in ("cols", "both")

    @property
    def flat_costs(self) -> Any:
        """The costs in units, in reading order; empty if there is no table.

        It is a memoryview, or a list if 64 bits are too few.
        """
        view, width = memoryview(self.packed_costs), len(self.packed_costs) // self.size
        if width > _WORD:
            return self._long_costs
        return view.cast("q") if width == _WORD else view

    @cached_property
    def _long_costs(self) -> list[int]:
        data, width = self.packed_costs, len(self.packed_costs) // self.size
        return [int.from_bytes(data[at : at + width]) for at in range(0, len(data), width)]

    @property
    def costs(self) -> list[list[Cost]] | None:
        """The table of costs, if there is one."""
        return self.nested(self._cost_values()) if self.packed_costs else None

    def _cost_values(self) -> Any:
        """Return the costs themselves in reading order."""
        if self.given is not None and self.packed_costs:
            return list(map(exact_cost, self.given[: self.size]))
        if self.places:
            values = {units: exactly(units, 0, self.places) for units in set(self.flat_costs)}
            return list(map(values.__getitem__, self.flat_costs))
        return _as_array(self.flat_costs) if len(self.flat_costs) > MANY_COSTS else self.flat_costs

    @property
    def unit_landing(self) -> int:
        """In units, what it costs to land on a square where there is no table."""
        return int(10**self.places)

    @property
    def features(self) -> set[str]:
        given = {"wrap": self.wrap, "costs": self.packed_costs, "links": self.links}
        return {name for name, value in given.items() if value}

    @cached_property
    def has_negative_costs(self) -> bool:
        return any(cost is not None and cost < 0 for _, _, cost in self.links)

    @cached_property
    def cost_bound(self) -> int:
        costs = self.flat_costs
        if not costs:
            landings = self.size * self.unit_landing
        else:  # stored certificates rest on this rough bound for a table of bytes
            landings = (
                LARGEST_BYTE * self.size if len(self.packed_costs) == self.size else sum(costs)
            )
        return landings + sum(abs(units or 0) for _, _, units in self.link_units)

    def fingerprint(self) -> Iterable[Any]:
        if not self.features:
            return [self.mask]
        tolls = (exactly(units or 0, 0, self.places) for _, _, units in self.link_units)
        extras = self.wrap, len(self.mask), sorted(self._links_with(tolls), key=repr)
        unit = f"/10^{self.places}" if self.places else ""
        return [repr(extras).encode(), self.mask, self.packed_costs, unit.encode()]

    def index(self, node: Square) -> int:
        """A square's place in reading order, from 0."""
        return (node[0] - 1) * self.cols + node[1] - 1

    def at(self, index: int) -> Square:
        return index // self.cols + 1, index % self.cols + 1

    def row(self, row: int) -> bytes:
        """One row of the mask."""
        return self.mask[(row - 1) * self.cols : row * self.cols] or bytes(self.cols)

    def is_free(self, node: Square) -> bool:
        row, col = node
        if not (1 <= row <= self.rows and 1 <= col <= self.cols):
            return False
        return not (self.mask and self.mask[(row - 1) * self.cols + col - 1])

    def free_squares(self) -> Iterator[Square]:
        for row in range(1, self.rows + 1):
            yield from ((row, col) for col, wall in enumerate(self.row(row), 1) if not wall)

    def square(self, value: object, what: str) -> Square:
        """`value` as a square of this board; `what` names it in the error."""
        if (square := pair(value, what)) not in self:
            raise InputError(
                f"the {what} ({quote(square[0])}, {quote(square[1])}) is off the {self} board; "
                f"rows run from 1 to {self.rows} and columns from 1 to {self.cols}"
            )
        return square

    def free_square(self, value: object, what: str) -> Square:
        square = self.square(value, what)
        if not self.is_free(square):
            raise InputError(f"the {what} {square} is on a wall; choose a free square")
        return square

    def walk(self, nodes: Iterable[Any]) -> Route:
        return Route.of(nodes)


def _values(units: Units) -> GivenCosts:
    if units.given is not None:
        return units.given
    return [exactly(value, 0, units.places) for value in units.values]


def _in_one_unit(table: Units, tolls: Units) -> tuple[Units, Units]:
    """Return a table of costs and the costs of links in the unit that suits both."""
    values, places, given = in_units([*_values(table), *_values(tolls)], lambda _: "a cost")
    parts = slice(len(table.values)), slice(len(table.values), None)
    first, second = (Units(values[part], places, given and given[part]) for part in parts)
    return first, second


def _as_array(units: Any) -> Any:
    import numpy as np

    return np.asarray(units)


def _packed(units: Sequence[int]) -> bytes:
    """Return a byte for each if all fit, and else eight, or as many as the greatest needs."""
    if len(units) > MANY_COSTS and isinstance(units, array):
        table = _as_array(units)
        return bytes(table.astype("B", copy=False) if table.max() <= LARGEST_BYTE else table)
    if (most := max(units, default=0)) <= MAX_TICKS:
        return bytes(array("B" if most <= LARGEST_BYTE else "q", units))
    width = most.bit_length() // 8 + 2
    return b"".join(unit.to_bytes(width) for unit in units)
