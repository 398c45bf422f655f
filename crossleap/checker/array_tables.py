"""The same tables as NumPy arrays, for large boards and graphs."""

from typing import Any

import numpy as np

from crossleap.arrays import Integers
from crossleap.checker.board_arrays import Sweep
from crossleap.checker.board_rule import BoardRule
from crossleap.checker.graph_arrays import LargeGraphRule
from crossleap.checker.graph_rule import GraphRule
from crossleap.checker.rejection import require
from crossleap.checker.tables import NO_LABEL, Table, Tables
from crossleap.model import Node


class _ArrayTables(Tables):
    """Checks tables of labels by whole arrays."""

    @property
    def _kind(self) -> Any:
        return np.int64 if self.rule.priced else np.int32

    def _adopted(self, flat: Integers) -> Table:
        table = np.array(flat, self._kind)
        table += (table == NO_LABEL) * self._kind(self.far - NO_LABEL)  # without a branch
        return table

    def blank(self) -> Table:
        return np.full(self.ground.size, self.far, self._kind)

    def first_difference(self, table: Table, other: Table) -> int | None:
        differs = table != other
        return int(differs.argmax()) if differs.any() else None

    def is_anywhere_lower(self, table: Table, other: Table) -> bool:
        return bool((table < other).any())


class BoardTables(_ArrayTables):
    """Checks a board's labels by shifting the whole table."""

    def __init__(self, rule: BoardRule, far: int) -> None:
        super().__init__(rule, far)
        self._sweep = Sweep(rule, far)

    def _adopted(self, flat: Integers) -> Table:
        table = super()._adopted(flat)
        require(((table == self.far) | self._sweep.free.ravel()).all(), "a wall has a label")
        return table

    def least_arriving(self, table: Table, paying: bool) -> Table:
        return self._sweep.least_arriving(table, paying)


class GraphTables(_ArrayTables):
    """Checks a graph's labels along all its edges at once."""

    def __init__(self, rule: GraphRule, large: LargeGraphRule, far: int) -> None:
        """`rule` serves what goes node by node, which `large` is slow at."""
        super().__init__(rule, far)
        self._large = large

    def least_arriving(self, table: Table, paying: bool) -> Table:
        return self._large.least_arriving(table, self.far, paying)

    def unfounded(self, table: Table, sources: list[Node]) -> int:
        return self._large.unfounded(table, map(self.ground.index, sources), self.far)
