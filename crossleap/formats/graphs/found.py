"""What a graph file holds, and how its nodes get their names."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from crossleap.errors import InputError
from crossleap.formats.notes import Notes
from crossleap.formats.tables.numbers import cell_text
from crossleap.model import Graph, Node
from crossleap.model.units import packed

Ends = tuple[Sequence[Node], "array[int]", "array[int]"]
"""The nodes, and for each edge the indexes of its tail and its head."""


@dataclass
class GraphFile:
    graphs: Iterable[Graph]
    """Mostly one. Many are read only as they are needed, and only once."""
    notes: Notes = field(default_factory=Notes)
    has_many: bool = False
    fixed_edges: list[tuple[Node, Node]] = field(default_factory=list)
    """Those that a tour must use."""
    ends: tuple[Node, Node] | None = None
    max_moves: int | None = None
    """The ends and the most edges of the paths that a counting competition asks for."""

    def only(self) -> Graph:
        """Return its graph, for those who take no more than one."""
        if self.has_many:
            raise InputError("it holds several graphs, and only one can be used here; keep one")
        (graph,) = islice(self.graphs, 1)
        return graph


def as_whole_number(name: str) -> int | None:
    text = name if name.isdigit() else cell_text(name)
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) <= 30 else None


def named_ends(tails: Sequence[str], heads: Sequence[str], all_nodes: Iterable[str] = ()) -> Ends:
    """If every name is a whole number, the nodes are numbers in order. Else they keep their
    order."""
    in_order = chain(all_nodes, chain.from_iterable(zip(tails, heads, strict=True)))
    numbers = {name: as_whole_number(name) for name in dict.fromkeys(in_order)}
    nodes: Any = tuple(numbers)
    if None in numbers.values():
        index = {name: place for place, name in enumerate(nodes)}
    else:
        nodes = _as_range_if_it_is_one(sorted({n for n in numbers.values() if n is not None}))
        places = {number: place for place, number in enumerate(nodes)}
        index = {name: places[number] for name, number in numbers.items()}
    return (
        nodes,
        array("i", map(index.__getitem__, tails)),
        array("i", map(index.__getitem__, heads)),
    )


def numbered_ends(tails: Any, heads: Any) -> Ends:
    """As `named_ends`, for two NumPy arrays of whole numbers."""
    import numpy as np

    both = np.r_[tails, heads]
    low, high = int(both.min()), int(both.max())
    if high - low < len(both) and np.bincount(both - low).all():
        return range(low, high + 1), packed("i", tails - low), packed("i", heads - low)
    nodes, indexes = np.unique(both, return_inverse=True)
    return (
        tuple(nodes.tolist()),
        packed("i", indexes[: len(tails)]),
        packed("i", indexes[len(tails) :]),
    )


def _as_range_if_it_is_one(ordered: list[int]) -> Sequence[int]:
    is_run = ordered and ordered[-1] - ordered[0] == len(ordered) - 1
    return range(ordered[0], ordered[-1] + 1) if is_run else tuple(ordered)
