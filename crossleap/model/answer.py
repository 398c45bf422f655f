"""What a backend claims, before anything is checked."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from crossleap.model.board import Square

Status = Literal["found", "none", "unknown", "unsupported", "error"]
Evidence = Literal["proof", "witness", "unchecked", "rejected"]
Certificate = dict[str, Any]
"""Plain JSON data with a `kind`; docs/proofs.md lists the kinds."""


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


@dataclass(frozen=True)
class Answer:
    """A backend's claim. Give `moves` only if there is no `path` to count them from.

    A closed tour's path does not repeat its first square.
    """

    status: Status
    path: Iterable[Square] | Route | None = None
    moves: int | None = None
    count: int | None = None
    reason: str | None = None
    certificate: Certificate | None = None
