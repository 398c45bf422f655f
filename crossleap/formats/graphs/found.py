"""What a graph file holds, how its nodes get their names, and how its edges become a graph."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from types import MappingProxyType
from typing import Any, TypeVar

from crossleap.arrays import Integers
from crossleap.errors import InputError, quote
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import Number, cell_text, read_numbers
from crossleap.model import Graph, Node
from crossleap.model.units import packed

T = TypeVar("T")
Ends = tuple[Sequence[Node], "array[int]", "array[int]"]
"""The nodes, and for each edge the indexes of its tail and its head."""
DIRECTIONS = (
    choice("each leads only from its first node", "--one-way"),
    choice("each leads both ways", "--two-way"),
)
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,29}")
_NO_VALUE = ("na", "n/a", "nan", "null", "none", "\\n", "-")
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u2060\xad"))


@dataclass
class GraphFile:
    """The graphs of a file, and what else it says."""

    graphs: Iterable[Graph]
    """Mostly one. Many are read only as they are needed, and only once."""
    notes: Notes = field(default_factory=Notes)
    has_many: bool = False
    fixed_edges: list[tuple[Node, Node]] = field(default_factory=list)
    """Those that a tour must use."""
    ends: tuple[Node, Node] | None = None
    max_moves: int | None = None
    """The ends and the most edges of the paths that a counting competition asks for."""
    asked: dict[str, dict[str, Any]] = field(default_factory=dict)
    """If it brings limits, the kind of question that they are for, with its arguments."""

    def arguments_for(self, kind: str) -> dict[str, Any]:
        for own in self.asked.keys() - {kind}:
            raise InputError(f"the file has limits that only a {own} keeps to; ask for a {own}")
        return self.asked.get(kind, {})

    def only(self) -> Graph:
        """Return its graph, for those who take no more than one."""
        if self.has_many:
            raise InputError("it holds several graphs, and only one can be used here; keep one")
        (graph,) = islice(self.graphs, 1)
        return graph


def plain_name(name: str) -> str:
    """Return a name without what the eye cannot see: odd spaces, and how accents are made."""
    return " ".join(unicodedata.normalize("NFC", name).translate(_UNSEEN).split())


def as_whole_number(name: str) -> int | None:
    """1.0 is 1, as programs write it so. 01 is a name of its own."""
    is_a_float = "." in name and not re.match(r"-?0\d", name)
    text = cell_text(name) if is_a_float else name
    return int(text) if _WHOLE.fullmatch(text) else None


def named_ends(tails: Sequence[str], heads: Sequence[str], all_nodes: Iterable[str] = ()) -> Ends:
    """If every name is a whole number, the nodes are numbers in order. Else they keep their
    order."""
    in_order = [""] * (2 * len(tails))
    in_order[::2], in_order[1::2] = tails, heads
    listed = {name: place for place, name in enumerate(dict.fromkeys(all_nodes))}
    seen = defaultdict(count(len(listed)).__next__, listed)
    indexes = array("i", map(seen.__getitem__, in_order))
    meant: list[Node]
    nodes: Sequence[Node]
    if any(as_whole_number(name) is None for name in seen):
        joined = " | ".join(seen)
        if plain_name(joined) == joined:
            return tuple(seen), indexes[::2], indexes[1::2]
        meant = list(map(plain_name, seen))
        nodes = tuple(dict.fromkeys(meant))
    else:
        meant = list(map(as_whole_number, seen))
        nodes = tuple(sorted(set(meant)))
        is_run = nodes and nodes[-1] - nodes[0] == len(nodes) - 1
        nodes = range(nodes[0], nodes[-1] + 1) if is_run else nodes
    if list(nodes) != meant:
        places = {node: place for place, node in enumerate(nodes)}
        indexes = array("i", map([places[node] for node in meant].__getitem__, indexes))
    return nodes, indexes[::2], indexes[1::2]


def as_nodes(names: Sequence[str]) -> Sequence[Node]:
    """Return the nodes of a list that names each once."""
    nodes, indexes, _ = named_ends(names, names)
    return tuple(nodes[index] for index in indexes)


def numbered_ends(tails: Integers, heads: Integers) -> Ends:
    """As `named_ends`, for two NumPy arrays of whole numbers."""
    import numpy as np

    both = np.r_[tails, heads]
    low, high = int(both.min()), int(both.max())
    if high - low < len(both):  # marking them is quicker than sorting them
        is_used = np.zeros(high - low + 1, bool)
        is_used[both - low] = True
        if is_used.all():
            return range(low, high + 1), packed("i", tails - low), packed("i", heads - low)
        nodes, indexes = np.flatnonzero(is_used) + low, (is_used.cumsum() - 1)[both - low]
    else:
        nodes, indexes = np.unique(both, return_inverse=True)
    first, second = np.split(indexes, 2)
    return tuple(nodes.tolist()), packed("i", first), packed("i", second)


def costs_in(
    cells: Sequence[str], place: Callable[[int], str], reading: Reading, separator: str = ","
) -> list[Number | None] | None:
    """Return each edge's cost, or None for one that is to be left out. An empty cell has none."""
    if reading.ignores_costs:
        return None
    if reading.missing_cost is not None:
        cells = ["" if cell.lower() in _NO_VALUE else cell for cell in cells]
    elif "" in cells and reading.wanted != "any route":
        raise AmbiguityError(
            f"{place(cells.index(''))} has no cost",
            choice("such an edge costs 1", "--missing-cost", "1"),
            choice("such a row is no edge", "--missing-cost", "skip"),
            choice("every edge costs 1", "--weight", "none"),
        )
    usual = "1" if reading.skips_missing_costs else reading.missing_cost or "1"
    filled = [cell or usual for cell in cells] if "" in cells else cells
    costs = read_numbers(filled, place, reading.decimal_mark, separator)
    if not reading.skips_missing_costs:
        return [*costs]
    return [cost if cell else None for cell, cost in zip(cells, costs, strict=True)]


def amounts_in(
    cells: Sequence[str], place: Callable[[int], str], reading: Reading, name: str, separator: str
) -> list[Number]:
    """Return what each edge uses of a resource."""
    return read_numbers(cells, place, reading.decimal_mark, separator, f"its {quote(name)}")


def graph_of(
    ends: Ends,
    costs: Any,
    one_way: Sequence[bool],
    reading: Reading,
    resources: Mapping[str, Sequence[Number]] = MappingProxyType({}),
) -> Graph:
    """Return the graph. `one_way` has what the file says of each edge, unless the user says."""
    nodes, tails, heads = ends
    is_mixed = reading.one_way is None and len(set(one_way)) > 1
    is_directed = any(one_way) if reading.one_way is None else reading.one_way
    has_gaps = reading.skips_missing_costs and isinstance(costs, list)
    if is_mixed or has_gaps:
        forward = [edge for edge in range(len(tails)) if not has_gaps or costs[edge] is not None]
        back = [edge for edge in forward if not one_way[edge]] if is_mixed else []
        tails, heads = (
            array("i", _picked(tails, forward) + _picked(heads, back)),
            array("i", _picked(heads, forward) + _picked(tails, back)),
        )
        costs = None if costs is None else _picked(costs, forward + back)
        resources = {name: _picked(uses, forward + back) for name, uses in resources.items()}
    graph = Graph.of_indexes(nodes, tails, heads, costs, is_directed)
    return graph.with_resources(resources) if resources else graph


def _picked(column: Sequence[T], edges: list[int]) -> list[T]:
    return [column[edge] for edge in edges]
