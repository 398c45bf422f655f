"""Read the nodes and the tables that a certificate holds."""

from collections.abc import Sequence
from typing import Any, cast

from crossleap.arrays import Ticks
from crossleap.checker.rejection import require
from crossleap.model import Graph, Ground, Node, Problem
from crossleap.model.questions.problem import FAR, FAR_MOVES

Table = Any
"""A number for each place, flat: a list, or for a large problem a NumPy array."""

NO_LABEL = -1
NOT_LABELS = "its labels are not whole numbers from -1 up"


def far_of(problem: Problem) -> int:
    """Return what stands for no label in a table of distances, with room to add a move."""
    if not problem.priced:
        return FAR_MOVES
    return FAR if problem.fits_64_bits else problem.far


def read_distances(problem: Problem, value: object) -> Table:
    """Return a table that has -1 for no label, with `far_of` the problem in its place.

    It comes as JSON holds it, or flat as a backend makes it.
    """
    ground, far = problem.board, far_of(problem)
    if hasattr(value, "dtype"):
        return _of_array(ground, cast("Ticks", value), far)
    flat = _flattened(ground, value)
    require(set(map(type, flat)) <= {int}, NOT_LABELS)
    require(min(flat) >= NO_LABEL and max(flat) < far, NOT_LABELS)
    return [far if label == NO_LABEL else label for label in flat]


def _require_shape(ground: Ground, condition: bool) -> None:
    require(condition, f"its labels are not a table of {'x'.join(map(str, ground.shape))}")


def _flattened(ground: Ground, value: Any) -> Sequence[int]:
    _require_shape(ground, isinstance(value, list | tuple))
    flat: Sequence[int] = value
    if isinstance(value, list) and not isinstance(ground, Graph):
        cols = ground.shape[1]
        _require_shape(ground, all(isinstance(row, list) and len(row) == cols for row in value))
        flat = [label for row in value for label in row]
    _require_shape(ground, len(flat) == ground.size)
    return flat


def _of_array(ground: Ground, value: Ticks, far: int) -> Ticks:
    require(value.dtype.kind == "i", NOT_LABELS)
    _require_shape(ground, value.size == ground.size)
    require(value.min() >= NO_LABEL and int(value.max()) < far, NOT_LABELS)
    table = value.ravel().astype({FAR_MOVES: "int32", FAR: "int64"}.get(far, "object"))
    table[table == NO_LABEL] = far
    return table


def as_list(table: Table) -> list[int]:
    return list(table.tolist() if hasattr(table, "tolist") else table)


def read_nodes(ground: Ground, keys: Any) -> list[Node]:
    """Return a certificate's list of distinct free squares, or of a graph's nodes by number."""
    require(isinstance(keys, list), "its squares are not a list")
    nodes = [read_node(ground, key) for key in keys]
    require(len(set(nodes)) == len(nodes), f"it names a {ground.noun} twice")
    return nodes


def read_node(ground: Ground, key: Any) -> Node:
    if isinstance(ground, Graph):
        require(type(key) is int and 1 <= key <= ground.size, "it names what is no node")
        return ground.at(key - 1)
    is_pair = isinstance(key, list | tuple) and list(map(type, key)) == [int, int]
    require(is_pair and ground.is_free(key), "it names something that is no free square")
    return tuple(key)
