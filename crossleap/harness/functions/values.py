"""What a user's function returns, as plain data; and what that data says."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import inf, isclose
from numbers import Integral, Real
from typing import Any, NamedTuple

from crossleap.errors import quote
from crossleap.model import Node
from crossleap.model.cost import TOLERANCE

MOST_ITEMS = 200_000
"""No more are taken from a generator, which may never end."""
AS_GOOD_AS_INFINITY = 1e300
_SCALARS = {type(None), bool, int, float, str}


class NodeAt(NamedTuple):
    """Stands for a node that is an object, which would not be the same in another process."""

    place: int


class MalformedError(Exception):
    """A value is no answer to the question."""

    def __init__(self, value: object, due: str) -> None:
        super().__init__(f"it returned {quote(value)}, which is no {due}")


def plain(value: Any, places: Mapping[Node, int], most: int = MOST_ITEMS) -> Any:
    """Return it as numbers, text, tuples, lists and dicts, whatever a library made it of."""
    if type(value) in _SCALARS:
        return value
    if hasattr(value, "toarray"):
        value = value.toarray()
    if hasattr(value, "tolist"):
        is_numeric = getattr(getattr(value, "dtype", None), "kind", "O") in "biuf"
        return value.tolist() if is_numeric else plain(value.tolist(), places)
    if type(value) is list and set(map(type, value)) <= _SCALARS:
        return value
    if isinstance(value, tuple):
        return tuple(plain(item, places) for item in value)
    if isinstance(value, Real) or hasattr(value, "as_integer_ratio"):
        return int(value) if isinstance(value, Integral) else float(value)
    if _is_a_key(value, places):
        return NodeAt(places[value])
    return _plain_collection(value, places, most)


def _plain_collection(value: Any, places: Mapping[Node, int], most: int) -> object:
    if hasattr(value, "items"):
        return {plain(key, places): plain(item, places) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(plain(item, places) for item in value)
    if isinstance(value, Iterator):
        value = islice(value, most)
    if hasattr(value, "__iter__") or hasattr(value, "__getitem__"):
        return str(value) if isinstance(value, str) else [plain(item, places) for item in value]
    return repr(value)


def _is_a_key(value: object, mapping: Mapping[Node, int]) -> bool:
    try:
        return value in mapping
    except TypeError:
        return False


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value == value


def distance(value: object, may_be_negative: bool) -> float:
    """Return a length, or infinity for any of the usual ways to say that there is no route."""
    if value is None or value is False or (value == -1 and not may_be_negative):
        return inf
    if not isinstance(value, int | float) or not is_number(value):
        raise MalformedError(value, "list of nodes, number or None")
    return value if abs(value) < AS_GOOD_AS_INFINITY else inf if value > 0 else -inf


def are_same(one: Any, other: Any) -> bool:
    """Return whether two values are equal, but for what floating point loses."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(are_same(one[key], other[key]) for key in one)
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(are_same, one, other))
    if one != one:
        return bool(other != other)
    if is_number(one) and is_number(other) and any(x % 1 for x in (one, other) if abs(x) < inf):
        return isclose(one, other, rel_tol=TOLERANCE)
    return bool(one == other)


class Nodes:
    """Finds a graph's nodes in plain data. Each is known by its place in the graph's order."""

    def __init__(self, nodes: list[Node]) -> None:
        places = {node: place for place, node in enumerate(nodes)}
        self._places = {plain(node, places): place for node, place in places.items()}
        self.count = len(nodes)

    def place(self, value: object) -> int:
        if not self.has(value):
            raise MalformedError(value, "node")
        return self._places[value]

    def has(self, value: object) -> bool:
        return _is_a_key(value, self._places)

    def is_route(self, value: object) -> bool:
        """Return whether it is a list of nodes, and not of lists. They need not all exist."""
        if not isinstance(value, list | tuple):
            return False
        return all(self.has(item) or not isinstance(item, list | tuple | dict) for item in value)

    def route(self, value: Any) -> list[int]:
        if not self.is_route(value):
            raise MalformedError(value, "list of nodes")
        return list(map(self.place, value))

    def by_node(self, value: Any, holds_rows: bool = False) -> dict[int, Any]:
        """Return the entries of a dict, of a list of pairs, or of a list in the nodes' order."""
        if isinstance(value, list | tuple):
            if all(_is_a_pair(item, holds_rows) for item in value):
                return {self.place(node): entry for node, entry in value}
            if len(value) == self.count:
                return dict(enumerate(value))
        if not isinstance(value, dict):
            raise MalformedError(value, f"table for {self.count} nodes")
        return {self.place(node): entry for node, entry in value.items()}


def _is_a_pair(item: object, holds_rows: bool) -> bool:
    """Return whether it is a node with its entry, and not a row or a route of two."""
    if not isinstance(item, list | tuple) or len(item) != 2:
        return False
    return isinstance(item[1], list | tuple | dict) if holds_rows else isinstance(item, tuple)
