"""One case as plain columns: a test of a task, or a call of a function."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise
from math import prod
from typing import Any

from crossleap.arrays import Integers
from crossleap.harness.cases.columns import Column, column_of

Cells = bytes | tuple[int, ...]
"""A code for each square, in reading order. The code 0 is a plain free square."""
BYTE_CODES = 256
WIDEST = 10**18
"""No number of a case is larger, unless its task says so."""
EDGE_FIELDS = ("from", "to", "cost")

Place = tuple[int, ...]
"""(row, col), or (level, row, col), from 1."""
Position = Any
"""Where a route is, as the task writes it: a place, a node's number, or the text of a state."""
Extents = dict[str, tuple[int, int]]
"""The least and the greatest value of each thing that has a limit."""


def code_of(word: str) -> int:
    """Return a word's code. A shorter word has a lower one."""
    return int.from_bytes(word.encode())


def word_of(code: int) -> str:
    return code.to_bytes((code.bit_length() + 7) // 8).decode()


@dataclass(frozen=True)
class Instance:
    """One case: its board, its squares and its numbers."""

    shape: tuple[int, ...]
    """(rows, cols), or (levels, rows, cols); empty on the endless board."""
    cells: Cells = b""
    """Empty if the input has neither a grid nor a list of walls."""
    places: tuple[tuple[str, Place], ...] = ()
    """The squares that fields give, each with its name, such as `start`."""
    numbers: tuple[tuple[str, Column], ...] = ()
    """The other fields, each with all its values. A word or a number with decimals is kept as its
    code. The number of items in a list is not among them."""
    family: str = field(default="", compare=False)
    """The kind of graph, board or puzzle that it was generated as."""

    def __post_init__(self) -> None:
        vars(self)["numbers"] = tuple((name, column_of(values)) for name, values in self.numbers)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.shape, self.cells, self.places, self.numbers))

    def __getstate__(self) -> dict[str, Any]:
        """A hash holds only in its own process."""
        return {name: value for name, value in vars(self).items() if name != "_hash"}

    @property
    def size(self) -> int:
        return prod(self.shape)

    def index(self, place: Place) -> int:
        index = 0
        for side, coordinate in zip(self.shape, place, strict=True):
            index = index * side + coordinate - 1
        return index

    def at(self, index: int) -> Place:
        row, col = divmod(index, self.shape[-1])
        level, row = divmod(row, self.shape[-2])
        return (level + 1, row + 1, col + 1)[-len(self.shape) :]

    def holds(self, place: Place) -> bool:
        return all(1 <= x <= side for x, side in zip(place, self.shape, strict=False))

    def named(self, name: str) -> list[Place]:
        return [place for other, place in self.places if other == name]

    def values(self, name: str) -> Column:
        return next((column for other, column in self.numbers if other == name), ())

    def number(self, name: str, default: int = 0) -> int:
        """Return the value of a field that is in no list."""
        return next(iter(self.values(name)), default)

    def count(self, name: str) -> int:
        """Return how often a field is given."""
        return len(self.values(name) or self.named(name))

    def lists(self, name: str, lengths: str) -> list[Column]:
        """Return a field of a list of lists, as it was nested."""
        column, ends = self.values(name), accumulate(self.values(lengths), initial=0)
        return [column[begin:end] for begin, end in pairwise(ends)]

    def with_values(self, columns: Mapping[str, Iterable[int]]) -> "Instance":
        changed = {name: tuple(column) for name, column in columns.items()}
        return replace(self, numbers=tuple((dict(self.numbers) | changed).items()))

    def table(self) -> Any:
        """Return a copy of the cells as a NumPy array of the board's shape."""
        import numpy as np

        cells = self.cells
        flat = np.frombuffer(cells, np.uint8) if isinstance(cells, bytes) else np.array(cells)
        return flat.reshape(self.shape).copy()

    def with_table(self, table: Integers, codes: int) -> "Instance":
        """Return it with these cells, where the alphabet has this many `codes`."""
        fits_bytes = codes <= BYTE_CODES
        return replace(
            self, cells=table.astype("B").tobytes() if fits_bytes else tuple(table.ravel().tolist())
        )

    def where(self, code: int) -> list[Place]:
        """The squares that have a code."""
        found, index = [], -1
        for _ in range(self.cells.count(code)):
            found.append(self.at(index := self.cells.index(code, index + 1)))
        return found

    def border(self) -> list[Place]:
        """Of each level."""
        *_, rows, cols = self.shape
        ring = [(row, col) for row in (1, rows) for col in range(1, cols + 1)]
        ring += [(row, col) for row in range(2, rows) for col in (1, cols)]
        levels = [(level + 1,) for level in range(self.shape[0])] if self.shape[2:] else [()]
        return [(*level, *square) for level in levels for square in dict.fromkeys(ring)]
