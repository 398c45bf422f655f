"""Square matrices of costs as graphs: which entries are edges, and whether they lead both ways."""

from enum import Enum
from math import isnan, ulp
from typing import Any, NamedTuple

from crossleap.arrays import Flags, Floats, Integers
from crossleap.errors import InputError, quote
from crossleap.model.ground import Node


class Unsaid(Enum):
    """The default of an argument for which None has a meaning."""

    UNSAID = "unsaid"

    def __repr__(self) -> str:
        return "..."


UNSAID = Unsaid.UNSAID
NoEdge = float | None | Unsaid
"""The entry that is no edge, beside infinity. With None, every number is a cost."""
LEAST_SHARE_OF_ZEROS = 0.25
"""With fewer off the diagonal, a zero may well be a cost."""
LEAST_STAND_IN = 99
"""From this size on, a number that fills the diagonal may stand for infinity."""


class DoubtfulEntryError(InputError):
    """A matrix has an entry that could be a cost, or could mean that there is no edge."""

    def __init__(self, entry: float) -> None:
        self.entry = f"{entry:.15g}"
        self.doubt = f"{self.entry} in the matrix could be a cost, or mean that there is no edge"
        super().__init__(f"{self.doubt}; give no_edge=None or no_edge={self.entry}")


class Entries(NamedTuple):
    """The entries of a matrix that are edges."""

    size: int
    tails: Integers
    heads: Integers
    costs: Any
    has_dropped_zeros: bool = False
    """Whether zeros off the diagonal were taken for no edge, though nobody said so."""


def aligned_frame(frame: Any, names: list[Node] | None) -> Any:
    """Return a DataFrame with its columns in the order of its rows, or both in that of `names`."""
    if frame.ndim != 2 or frame.shape[0] != frame.shape[1]:
        return frame
    rows, columns = list(frame.index), list(frame.columns)
    if set(rows) != set(columns):  # a file's heading is read as text, and its first column is not
        if set(map(str, rows)) == set(map(str, columns)):
            label_of = {str(label): label for label in rows}
            columns = [label_of[str(label)] for label in columns]
        elif list(range(len(rows))) in (rows, columns):  # one side has no labels of its own
            return frame
        else:
            stray = next(
                label for label in [*rows, *columns] if (label in rows) != (label in columns)
            )
            raise InputError(
                f"the rows and the columns of the DataFrame must have the same labels, and only "
                f"one has {quote(stray)}; give frame.to_numpy() to match them by position"
            )
    order = names if names is not None and set(names) == set(rows) else rows
    if rows == columns == order:
        return frame
    if len(set(rows)) < len(rows):
        raise InputError("the DataFrame has a label twice, so its columns cannot be matched")
    return frame.set_axis(columns, axis=1).reindex(index=order, columns=order)


def entries_of(matrix: Any, no_edge: NoEdge) -> Entries:
    """Return the edges of a dense or a sparse matrix. A zero on the diagonal is never one."""
    import numpy as np

    if not (no_edge is None or no_edge is UNSAID or _is_number(no_edge)):
        raise InputError(f"no_edge must be a number or None, not {quote(no_edge)}")
    table = _square_table(matrix)
    if hasattr(table, "tocoo"):
        table.sum_duplicates()
        kept = ~_is_mark(table.data, no_edge) & (table.data != np.inf)
        return Entries(table.shape[0], table.row[kept], table.col[kept], table.data[kept])
    is_masked, table = np.ma.getmaskarray(table), np.asarray(table)
    numbers = _comparable(table, is_masked) if table.dtype == object else table
    is_off_diagonal = ~np.eye(len(table), dtype=bool)
    is_marked = is_masked | (numbers == np.inf)
    mark = _mark_of(numbers, is_marked, is_off_diagonal) if no_edge is UNSAID else no_edge
    is_marked |= _is_mark(numbers, mark)
    is_zero = numbers == 0
    tails, heads = np.nonzero(~is_marked & (is_off_diagonal | ~is_zero))
    has_dropped_zeros = no_edge is UNSAID and mark == 0 and bool(is_zero[is_off_diagonal].any())
    return Entries(len(table), tails, heads, table[tails, heads], has_dropped_zeros)


def _square_table(matrix: Any) -> Any:
    """Return a NumPy array, or a sparse matrix of our own."""
    import numpy as np

    try:
        table = matrix.tocoo(copy=True) if hasattr(matrix, "tocoo") else np.asanyarray(matrix)
    except ValueError:
        raise InputError("the rows of a matrix must be equally long") from None
    if table.ndim != 2 or table.shape[0] != table.shape[1] or table.dtype.kind not in "biufO":
        raise InputError(
            f"a matrix is a square table of numbers, and this has the shape {table.shape} and "
            f"holds {table.dtype}; for a list of edges use Graph.from_arrays"
        )
    if table.dtype.kind == "b" and hasattr(table, "tocoo"):
        table.sum_duplicates()  # True twice is True
    is_narrow = table.dtype.kind in "biu" and table.dtype.itemsize < np.dtype(np.int64).itemsize
    if is_narrow and hasattr(table, "tocoo"):  # `astype` would add up repeats, and overflow
        table.data = table.data.astype(np.int64)
    return table.astype(np.int64) if table.dtype.kind == "b" else table


def _is_number(value: object) -> bool:
    from decimal import Decimal
    from numbers import Real

    return isinstance(value, Real | Decimal)


def _is_mark(numbers: Any, mark: NoEdge) -> Flags:
    import numpy as np

    if mark is None or mark is UNSAID:
        return np.zeros(numbers.shape, bool)
    is_mark: Flags = np.isnan(numbers) if isnan(mark) else numbers == float(mark)
    return is_mark


def _comparable(table: Any, is_masked: Flags) -> Floats:
    """Return Python's own numbers as floats, by which marks are found. The costs stay as given."""
    import numpy as np

    floats = np.zeros(table.shape)
    for row, col in np.argwhere(~is_masked):
        entry = table[row, col]
        if not _is_number(entry):
            raise InputError(
                f"row {row}, column {col} of the matrix holds {quote(entry)}, which is no number; "
                "write infinity for no edge"
            )
        try:
            floats[row, col] = float(entry) or (ulp(0.0) if entry else 0.0)
        except (OverflowError, ValueError):
            raise InputError(f"row {row}, column {col} of the matrix is out of range") from None
    return floats


def _mark_of(table: Any, is_marked: Flags, is_off_diagonal: Flags) -> float | None:
    """Return the number that means no edge where the user has not said, or raise the doubt."""
    import numpy as np

    others, diagonal = table[is_off_diagonal & ~is_marked], table.diagonal()
    if not len(others):
        return 0
    corner = diagonal[0]
    fills_the_diagonal = (diagonal == corner).all() and not is_marked[0, 0]
    if (others == -1).any() and not (others < -1).any():
        if fills_the_diagonal and corner == -1:
            return -1
        raise DoubtfulEntryError(-1)
    if fills_the_diagonal and corner >= LEAST_STAND_IN and corner == others.max() > others.min():
        raise DoubtfulEntryError(corner)
    if is_marked[is_off_diagonal].any():
        return None
    is_zero = (table == 0) & is_off_diagonal
    has_its_own_diagonal = is_marked.any() or (fills_the_diagonal and corner < 0)
    is_adjacency = np.isin(others, (0, 1)).all()
    has_zero_costs = is_zero.any() and not is_adjacency
    if has_zero_costs and (has_its_own_diagonal or not _are_plainly_no_edges(table, is_zero)):
        raise DoubtfulEntryError(0)
    return float(corner) if fills_the_diagonal and corner < 0 and not is_zero.any() else 0


def _are_plainly_no_edges(table: Any, is_zero: Flags) -> bool:
    """Zeros are, if they are many, and do not just join nodes that are at the same place."""
    rows, cols = is_zero.nonzero()
    are_twins = all((table[a] == table[b]).all() for a, b in zip(rows, cols, strict=True))
    return len(rows) >= LEAST_SHARE_OF_ZEROS * len(table) * (len(table) - 1) and not are_twins


def each_edge_once(entries: Entries, directed: bool | None) -> tuple[Entries, bool]:
    """Return the edges, and whether they are one-way. With None, the symmetry tells."""
    if directed or not _is_symmetric(entries):
        return entries, directed is not False
    once = entries.tails <= entries.heads
    tails, heads, costs = entries.tails[once], entries.heads[once], entries.costs[once]
    return entries._replace(tails=tails, heads=heads, costs=costs), False


def _is_symmetric(entries: Entries) -> bool:
    import numpy as np

    size, tails, heads, costs, _ = entries
    there = tails.astype(np.int64) * size + heads
    back = heads.astype(np.int64) * size + tails
    by_there, by_back = there.argsort(kind="stable"), back.argsort(kind="stable")
    same_edges = np.array_equal(there[by_there], back[by_back])
    return same_edges and np.array_equal(costs[by_there], costs[by_back])
