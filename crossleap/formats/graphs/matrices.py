"""Graphs as matrices: Matrix Market files, which SciPy reads, and square tables of costs."""

import re
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from crossleap.errors import InputError, plural
from crossleap.formats.graphs.found import GraphFile, named_ends
from crossleap.formats.notes import Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import cell_text, read_costs
from crossleap.formats.tables.tokenizer import Row
from crossleap.limits import MAX_NODES
from crossleap.model import Graph, Node, conversions

NO_EDGE = ("", "-", "–", "—", ".", "x", "inf", "infinity", "∞", "none", "null", "na", "n/a")
_BANNER = re.compile(r"\A\s*%+MatrixMarket", re.IGNORECASE)


def _graph(matrix: Any, nodes: Sequence[Node], reading: Reading) -> Graph:
    _, tails, heads, costs, directed = conversions.of_matrix(matrix, reading.one_way or None)
    return Graph.of_indexes(nodes, tails, heads, None if reading.ignores_costs else costs, directed)


def parse_matrix_market(text: str, reading: Reading) -> GraphFile:
    from scipy.io import mminfo, mmread

    # SciPy's reader runs past the end of a last line that has no line break.
    data = _BANNER.sub("%%MatrixMarket", text.rstrip() + "\n").replace("\0", " ").encode()
    try:
        with warnings.catch_warnings(action="ignore"):
            rows, cols, entries, _, field, _ = mminfo(BytesIO(data))
            _require_graph(rows, cols, entries, field, len(data))
            matrix = mmread(BytesIO(data))
    except InputError:
        raise
    except (ValueError, OverflowError, RuntimeError) as error:
        raise InputError(f"it is not a valid Matrix Market file ({str(error)[:200]})") from None
    first = 1 if reading.base is None else reading.base
    return GraphFile([_graph(matrix, range(first, first + rows), reading)])


def _require_graph(rows: int, cols: int, entries: int, field: str, length: int) -> None:
    if rows != cols or not 0 < rows <= MAX_NODES:
        raise InputError(f"it has {rows} rows and {cols} columns, and a graph's matrix is square")
    if field == "complex":
        raise InputError("its entries are complex, and a cost is a real number")
    if entries > length:
        raise InputError(f"it promises {entries} entries and has fewer; it may be cut short")


def labels_of(rows: list[Row]) -> Sequence[str] | None:
    """Return the nodes' names, if the first row and the first column list the same ones."""
    if len(rows) < 2:
        return None
    down, across = [row.cells[0] for row in rows[1:]], rows[0].cells
    names = across[-len(down) :]
    has_room = len(across) - len(down) in (0, 1) and len(rows[1].cells) == len(down) + 1
    return (
        names
        if has_room and sorted(names) == sorted(down) and len(set(down)) == len(down)
        else None
    )


def is_no_edge(cell: str) -> bool:
    return cell.lower() in NO_EDGE or cell_text(cell) == "0"


def read_matrix(rows: list[Row], reading: Reading, notes: Notes) -> GraphFile:
    """Return the graph of a square table, in which 0 and an empty cell are no edge."""
    import numpy as np

    nodes, rows = _nodes_and_entries(rows, reading, notes)
    for row in rows:
        if len(row.cells) != len(rows):
            raise InputError(
                f"line {row.line}: this row has {plural(len(row.cells), 'cell')} "
                f"and the matrix has {plural(len(rows), 'row')}; make them equal"
            )
    cells = [
        "0" if cell.lower() in NO_EDGE else cell_text(cell) for row in rows for cell in row.cells
    ]
    costs = read_costs(
        cells, lambda i: f"line {rows[i // len(rows)].line}", reading.decimal_mark, notes
    )
    graph = _graph(np.array(costs, object).reshape(len(rows), -1), nodes, reading)
    if graph.directed and not reading.one_way:
        notes.add(
            "the matrix is not symmetric, so each entry is an edge from its row to its column"
        )
    return GraphFile([graph], notes)


def _nodes_and_entries(
    rows: list[Row], reading: Reading, notes: Notes
) -> tuple[Sequence[Node], list[Row]]:
    if reading.header is not False and (names := labels_of(rows)) and _is_labelled(rows, reading):
        by_name = {row.cells[0]: Row(row.line, row.cells[1:]) for row in rows[1:]}
        return _as_nodes(names), [by_name[name] for name in names]
    if reading.header is not False and len(rows) - 1 == len(rows[0].cells) == len(rows[-1].cells):
        if not reading.header:
            notes.add(f"line {rows[0].line} is read as the nodes' names")
        return _as_nodes(rows[0].cells), rows[1:]
    if reading.base is None:
        notes.add("the nodes count from 0", choice("they count from 1", "--base", "1"))
    return range(reading.base or 0, (reading.base or 0) + len(rows)), rows


def _is_labelled(rows: list[Row], reading: Reading) -> bool:
    """A symmetric matrix of numbers has the same first row and column too."""
    has_corner = len(rows[0].cells) == len(rows)
    corner_is_entry = (
        has_corner and rows[0].cells[0] != "" and rows[0].cells[0].replace(".", "").isdigit()
    )
    return bool(reading.header) or not corner_is_entry


def has_labels(rows: list[Row], reading: Reading) -> bool:
    return reading.header is not False and bool(labels_of(rows)) and _is_labelled(rows, reading)


def _as_nodes(names: Sequence[str]) -> Sequence[Node]:
    if len(set(names)) < len(names):
        raise InputError("two of its columns have the same name; rename one")
    nodes, indexes, _ = named_ends(names, names)
    return tuple(nodes[index] for index in indexes)
