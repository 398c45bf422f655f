"""Graphs as matrices: Matrix Market files, which SciPy reads, and square tables of costs."""

import re
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

from crossleap.errors import InputError, plural, quote
from crossleap.formats.graphs.found import GraphFile, named_ends
from crossleap.formats.notes import Notes, choice, lines_named
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import cell_text, is_number, read_costs
from crossleap.formats.tables.tokenizer import Row
from crossleap.limits import MAX_NODES
from crossleap.model import Graph, Node, conversions

NO_EDGE = ("", "-", "–", "—", ".", "x", "inf", "infinity", "∞", "none", "null", "na", "n/a")
FEWEST_SURE_NODES = 3
"""With fewer, a table could look like a matrix among other rows by chance."""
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


class Labelled(NamedTuple):
    names: list[str]
    entries: list[Row]
    """A row for each name, with a cell for each name."""
    unused: list[str]
    """The headings of the other columns."""
    unused_rows: list[Row]


def labelled(rows: list[Row], reading: Reading) -> Labelled | None:
    """Return the matrix, if the names in its first or last column stand in its heading too."""
    if reading.header is False or len(rows) < 2:
        return None
    heading, body = list(rows[0].cells), rows[1:]
    if len(heading) + 1 == len(body[0].cells):  # it has no corner
        heading.insert(0, "")
    if any(len(row.cells) != len(heading) for row in body):
        return None
    for side in (0, len(heading) - 1):
        # A symmetric matrix of numbers has the same first row and column too.
        is_an_entry = heading[side].replace(".", "").isdigit() and not (
            reading.header and side == 0
        )
        if not is_an_entry and (found := _labelled_by(side, heading, body)):
            return found
    return None


def _labelled_by(side: int, heading: list[str], body: list[Row]) -> Labelled | None:
    others = [place for place in range(len(heading)) if place != side]
    for spelling in (str, str.casefold):
        by_name = {spelling(row.cells[side]): row for row in body}
        places = [place for place in others if spelling(heading[place]) in by_name]
        names = [spelling(heading[place]) for place in places]
        if len(by_name) < len(body) or len(set(names)) < len(names):
            continue
        ordered = [by_name.pop(name) for name in names]
        is_most_of_it = 2 * len(names) > max(len(others), len(body))
        # Further rows with numbers for labels are those of a list of edges with an index.
        may_have_more = len(names) >= FEWEST_SURE_NODES and not any(map(is_number, by_name))
        if is_most_of_it and (may_have_more or not by_name):
            return Labelled(
                [row.cells[side] for row in ordered],
                [Row(row.line, [row.cells[place] for place in places]) for row in ordered],
                [heading[place] for place in others if place not in places],
                list(by_name.values()),
            )
    return None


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
    matrix = np.array(costs, object).reshape(len(rows), -1)
    if isinstance(nodes[-1], str) and _ends_in_totals(matrix):
        notes.add(f"{quote(nodes[-1])} holds the sums of the rows and columns, so it is no node")
        matrix, nodes = matrix[:-1, :-1], nodes[:-1]
    graph = _graph(matrix, nodes, reading)
    if graph.directed and not reading.one_way:
        notes.add(
            "the matrix is not symmetric, so each entry is an edge from its row to its column"
        )
    return GraphFile([graph], notes)


def _ends_in_totals(matrix: Any) -> bool:
    """Return whether the last row and column add up the others, as in a pivot table."""
    import numpy as np

    if len(matrix) <= FEWEST_SURE_NODES or not matrix[-1, -1]:
        return False
    floats = matrix.astype(float)
    return all(np.allclose(side[:-1].sum(axis=0), side[-1]) for side in (floats, floats.T))


def _nodes_and_entries(
    rows: list[Row], reading: Reading, notes: Notes
) -> tuple[Sequence[Node], list[Row]]:
    if found := labelled(rows, reading):
        if names := " or ".join(map(quote, found.unused)):
            notes.add(f"no row is named {names}, so that column is not used")
        if found.unused_rows:
            lines = lines_named([row.line for row in found.unused_rows])
            notes.add(f"it is read without {lines}, whose label heads no column")
        return _as_nodes(found.names), found.entries
    if reading.header is not False and len(rows) - 1 == len(rows[0].cells) == len(rows[-1].cells):
        if not reading.header:
            notes.add(f"line {rows[0].line} is read as the nodes' names")
        return _as_nodes(rows[0].cells), rows[1:]
    if reading.base is None:
        notes.add("the nodes count from 0", choice("they count from 1", "--base", "1"))
    return range(reading.base or 0, (reading.base or 0) + len(rows)), rows


def _as_nodes(names: Sequence[str]) -> Sequence[Node]:
    if len(set(names)) < len(names):
        raise InputError("two of its columns have the same name; rename one")
    nodes, indexes, _ = named_ends(names, names)
    return tuple(nodes[index] for index in indexes)
