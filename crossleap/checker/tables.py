"""Tables with a number for each place, and the equations that true distances satisfy."""

from collections.abc import Iterable
from typing import Any

from crossleap.checker.rejection import RejectionError, require
from crossleap.checker.rule import Rule
from crossleap.model import Graph, Ground, Node

Table = Any
"""Flat: a list, or for a large problem a NumPy array."""

NO_LABEL = -1
NOT_LABELS = "its labels are not whole numbers from -1 up"


class Tables:
    """Reads and checks the tables of one problem. Inside, `far` stands for no label."""

    def __init__(self, rule: Rule, far: int) -> None:
        self.rule, self.ground, self.far = rule, rule.ground, far

    def read(self, value: Any) -> Table:
        """Return a certificate's table, given as JSON holds it or flat as a backend makes it."""
        if hasattr(value, "dtype"):
            require(value.dtype.kind == "i", NOT_LABELS)
            flat = value.ravel()
        else:
            flat = self._flattened(value)
            require(set(map(type, flat)) <= {int}, NOT_LABELS)
        self._require_shape(len(flat) == self.ground.size)
        low, high = (flat.min(), flat.max()) if hasattr(flat, "dtype") else (min(flat), max(flat))
        require(low >= NO_LABEL and int(high) < self.far, NOT_LABELS)
        return self._adopted(flat)

    def _require_shape(self, condition: bool) -> None:
        require(condition, f"its labels are not a table of {'x'.join(map(str, self.ground.shape))}")

    def _flattened(self, value: Any) -> Any:
        self._require_shape(isinstance(value, list | tuple))
        if isinstance(value, tuple) or isinstance(self.ground, Graph):
            return value
        cols = self.ground.shape[1]
        self._require_shape(all(isinstance(row, list) and len(row) == cols for row in value))
        return [label for row in value for label in row]

    def _adopted(self, flat: Any) -> Table:
        """Return sound labels as a table of this class."""
        labels, ground = as_list(flat), self.ground
        labelled = (ground.at(i) for i, label in enumerate(labels) if label != NO_LABEL)
        require(all(map(ground.is_free, labelled)), "a wall has a label")
        return [self.far if label == NO_LABEL else label for label in labels]

    def blank(self) -> Table:
        """Return a table with no label."""
        return [self.far] * self.ground.size

    def least_arriving(self, table: Table, paying: bool) -> Table:
        """Return for each node the least label one move before it, plus its cost if `paying`."""
        least = self.blank()
        for u, v, ticks in self.rule.arcs():
            least[v] = min(least[v], table[u] + ticks if paying else table[u])
        return least

    def first_difference(self, table: Table, other: Table) -> int | None:
        return next((i for i, label in enumerate(table) if label != other[i]), None)

    def is_anywhere_lower(self, table: Table, other: Table) -> bool:
        return any(label < other[i] for i, label in enumerate(table))

    def check(self, table: Table, before: Table, sources: Iterable[Node]) -> None:
        """Each label must be 0 on a source, and elsewhere the least that a move from
        `before` gives.

        Where no move is free, true distances are the only solution of these equations.
        """
        due = self.least_arriving(before, paying=True)
        for source in sources:
            due[self.ground.index(source)] = 0
        if (wrong := self.first_difference(due, table)) is not None:
            raise RejectionError(
                f"the label on {self.ground.at(wrong)} does not follow from its neighbours' labels"
            )

    def check_distances(self, table: Table, sources: Iterable[Node]) -> None:
        sources = list(sources)
        self.check(table, table, sources)
        if self.rule.has_free_moves:  # a cycle of free moves could hold up labels that are too low
            require(not self.unfounded(table, sources), "some of its labels belong to no route")

    def unfounded(self, table: Table, sources: list[Node]) -> int:
        """Return how many labels no chain of tight moves leads to from a source."""
        labels = as_list(table)
        labelled = len(labels) - labels.count(self.far)
        return labelled - len(self.tight_moves(labels, sources, self.far))

    def tight_moves(
        self, table: Table, sources: Iterable[Node], most: int
    ) -> dict[Node, list[Node]]:
        """Follow the moves that raise the label by just their cost, up to the label `most`.

        Returns each node reached, with the nodes from which such a move leads to it.
        """
        index = self.ground.index
        parents: dict[Node, list[Node]] = {source: [] for source in sources}
        waiting = list(parents)
        while waiting:
            node = waiting.pop()
            label = table[index(node)]
            for target, ticks in self.rule.targets(node).items():
                if table[index(target)] == label + ticks <= most:
                    if target not in parents:
                        waiting.append(target)
                    parents.setdefault(target, []).append(node)
        return parents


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
