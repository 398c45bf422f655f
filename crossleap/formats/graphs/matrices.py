"""Square tables of costs, with or without labels."""

from collections.abc import Sequence
from math import inf
from typing import Any, NamedTuple

from crossleap.errors import InputError, plural, quote
from crossleap.formats.graphs.columns import MOST_TITLE_ROWS, counts_rows, names_the_ends
from crossleap.formats.graphs.found import DIRECTIONS, GraphFile, as_nodes, plain_name
from crossleap.formats.graphs.table import Fit, Table
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import cell_text, is_number, number, read_numbers
from crossleap.formats.tables.tokenizer import Row
from crossleap.model import Graph, Node
from crossleap.model.matrices import UNSAID, DoubtfulEntryError, NoEdge

MARKS = ("", "-", "–", "—", ".", "x", "inf", "infinity", "∞", "none", "null", "na", "n/a", "nan")
"""Each of these is no edge."""
TOTALS = ("total", "totals", "sum", "all", "grand total")
WIDEST_EDGE = 3


class Labelled(NamedTuple):
    """A matrix whose rows and columns have names."""

    title_rows: int
    names: list[str]
    entries: list[Row]
    """A row for each name, with a cell for each name."""
    strays: list[str]
    """The other rows and columns that hold numbers, and so could be nodes."""


def _is_entry(cell: str) -> bool:
    return cell.lower() in MARKS or is_number(cell_text(cell))


def _labelled(table: Table, reading: Reading) -> Labelled | None:
    """Return the matrix, if the names in one of its outer columns stand in its heading too."""
    rows = table.rows
    for skipped in range(0 if reading.header is False else min(MOST_TITLE_ROWS, len(rows) - 1)):
        heading, body = list(rows[skipped].cells), rows[skipped + 1 :]
        width = max(len(row.cells) for row in body)
        heading = [""] * (width - len(heading) == 1) + heading  # it may have no corner
        is_a_triangle = len({len(row.cells) for row in body}) == len(body) > 2
        if is_a_triangle and len(body[0].cells) < len(body[-1].cells):
            body = [Row(n, [*cells, *[""] * (len(heading) - len(cells))]) for n, cells in body]
        if names_the_ends(heading[:3]) and len(heading) <= len(body):
            return None
        if all(len(row.cells) == len(heading) for row in body):
            for side in dict.fromkeys((0, len(heading) - 1, min(1, len(heading) - 1))):
                found = _labelled_by(side, heading, body)
                if found and _are_labels(found, heading[side], reading):
                    return found._replace(title_rows=skipped)
        if any(map(is_number, heading)) or (all(rows[skipped].cells) and len(heading) == width):
            break  # this row is no title
    return None if reading.header else _labelled_at_the_side(rows)


def _labelled_at_the_side(rows: list[Row]) -> Labelled | None:
    """Return a matrix with no heading, behind one or two columns of labels."""
    size, width = len(rows), max(len(row.cells) for row in rows)
    labels, names = width - size, [row.cells[0] for row in rows]
    has_names = len(set(names)) == size and not any(map(_is_entry, names))
    if labels not in (1, 2) or size < WIDEST_EDGE or not has_names:
        return None
    entries = [Row(line, [*cells, *[""] * width][labels:width]) for line, cells in rows]
    has_entries = all(_is_entry(cell) for row in entries for cell in row.cells)
    return (
        Labelled(0, names, entries, [])
        if has_entries and _is_zero_on_the_diagonal(entries)
        else None
    )


def _is_zero_on_the_diagonal(rows: list[Row]) -> bool:
    return all(cell_text(row.cells[place]) == "0" for place, row in enumerate(rows))


def _are_labels(found: Labelled, corner: str, reading: Reading) -> bool:
    """A symmetric matrix of numbers has the same first row and column too."""
    if is_number(corner) and len(found.names) < WIDEST_EDGE:
        return False
    if reading.header or not all(map(_is_entry, [corner, *found.names])):
        return True
    diagonal = {row.cells[place] for place, row in enumerate(found.entries)}
    if corner or diagonal != {""} or counts_rows(found.names):
        return not corner
    raise AmbiguityError(
        "its first row and column could be labels or costs",
        choice("they are labels", "--header"),
        choice("they are costs", "--no-header"),
    )


def _labelled_by(side: int, heading: list[str], body: list[Row]) -> Labelled | None:
    others = [place for place in range(len(heading)) if place != side]
    best: Labelled | None = None
    for spelling in (plain_name, lambda name: plain_name(cell_text(name)).casefold()):
        by_name = {spelling(row.cells[side]): row for row in body if row.cells[side]}
        places = [place for place in others if spelling(heading[place]) in by_name]
        names = [spelling(heading[place]) for place in places]
        if len(by_name) < len(list(filter(None, (row.cells[side] for row in body)))):
            continue
        if len(set(names)) < len(names) or 2 * len(names) <= max(len(others), len(body)):
            continue
        ordered = [by_name.pop(name) for name in names]
        is_an_index = any(map(is_number, by_name)) and len(places) == len(others)
        if is_an_index and (not heading[side] or len(names) <= WIDEST_EDGE):
            continue  # these are the rows of a list of edges
        unused = [place for place in others if place not in places]
        strays = _stray_rows(by_name, places) + _stray_columns(heading, unused, ordered)
        entries = [Row(row.line, [row.cells[place] for place in places]) for row in ordered]
        if not best or len(names) > len(best.names):
            best = Labelled(0, [row.cells[side] for row in ordered], entries, strays)
    return best


def _stray_rows(rows: dict[str, Row], places: list[int]) -> list[str]:
    return [name for name, row in rows.items() if any(is_number(row.cells[p]) for p in places)]


def _stray_columns(heading: list[str], places: list[int], rows: list[Row]) -> list[str]:
    return [heading[p] for p in places if all(is_number(row.cells[p]) for row in rows[1:-1])]


def _bare(table: Table, reading: Reading) -> tuple[Row | None, list[Row]]:
    """Return the line of names, if there is one, and the entries. A first line may be the size."""
    rows = table.rows
    if list(filter(None, rows[0].cells)) == [str(len(rows) - 1)] and len(rows) > 2:
        rows = rows[1:]
    has_names = reading.header is not False and len(rows) - 1 == len(rows[0].cells) == table.width
    return (rows[0], rows[1:]) if has_names else (None, rows)


def fit(table: Table, reading: Reading) -> Fit:
    if table.more is not None or reading.columns:
        return Fit.NO
    if found := _labelled(table, reading):
        has_entries = all(_is_entry(cell) for row in found.entries for cell in row.cells)
        if len(found.names) >= WIDEST_EDGE or has_entries:
            return Fit.DECLARED
    return _fit_of_entries(*_bare(table, reading), reading)


def _fit_of_entries(names: Row | None, rows: list[Row], reading: Reading) -> Fit:
    is_square = len(rows) > 1 and all(len(row.cells) == len(rows) for row in rows)
    if not is_square or not all(map(_is_entry, {cell for row in rows for cell in row.cells})):
        return Fit.NO
    is_plain = _has_a_plain_diagonal(rows)
    if len(rows) <= WIDEST_EDGE:
        could_be_edges = names and all(map(is_number, names.cells)) and names.cells[0] != "0"
        return Fit.YES if is_plain and not could_be_edges else Fit.NO
    if is_plain:
        return Fit.DECLARED
    return Fit.NO if names or reading.weight else Fit.YES


def _has_a_plain_diagonal(rows: list[Row]) -> bool:
    """Return whether it is empty, or is filled in with one value in a symmetric matrix."""
    diagonal = {cell_text(row.cells[place]).lower() for place, row in enumerate(rows)}
    if diagonal <= {*MARKS, "0", "-1"}:
        return True
    cells = [tuple(row.cells) for row in rows]
    return len(diagonal) == 1 and cells == list(zip(*cells, strict=True))


def read(table: Table, reading: Reading) -> GraphFile:
    import numpy as np

    notes = Notes()
    nodes, rows = _nodes_and_entries(table, reading, notes)
    for row in (row for row in rows if len(row.cells) != len(rows)):
        raise InputError(
            f"line {row.line}: this row has {plural(len(row.cells), 'cell')} "
            f"and the matrix has {plural(len(rows), 'row')}; make them equal"
        )
    cells = [cell for row in rows for cell in row.cells]
    marks = {
        x for x in set(cells) if x.lower() in MARKS or (x == reading.no_edge and not is_number(x))
    }
    texts = {cell: "0" if cell in marks else cell_text(cell) for cell in set(cells)}
    numbers = read_numbers(
        list(map(texts.__getitem__, cells)),
        lambda i: f"line {rows[i // len(rows)].line}",
        reading.decimal_mark,
        table.separator,
    )
    matrix = np.array(numbers, float).reshape(len(rows), -1)
    if plain_name(str(nodes[-1])).lower() in TOTALS and _ends_in_totals(matrix):
        notes.add(f"{quote(nodes[-1])} holds the sums of the rows and columns, so it is no node")
        nodes = nodes[:-1]
    matrix[np.array([cell in marks for cell in cells]).reshape(matrix.shape)] = inf
    return GraphFile([graph_of_matrix(matrix[: len(nodes), : len(nodes)], nodes, reading)], notes)


def graph_of_matrix(matrix: Any, nodes: Sequence[Node], reading: Reading) -> Graph:
    """Return the graph, or ask about an entry or an empty triangle."""
    no_edge: NoEdge = UNSAID if reading.no_edge is None else number(reading.no_edge)
    if not hasattr(matrix, "tocoo"):
        matrix = _with_both_triangles(matrix, reading)
    try:
        graph = Graph.from_matrix(matrix, directed=reading.one_way, no_edge=no_edge, names=nodes)
        if graph.has_dropped_zeros and reading.wanted == "cheapest tour":
            raise DoubtfulEntryError(0)
    except DoubtfulEntryError as error:
        raise AmbiguityError(
            error.doubt,
            choice("it is a cost", "--no-edge", "none"),
            choice("it is no edge", "--no-edge", error.entry),
        ) from None
    return graph


def _with_both_triangles(matrix: Any, reading: Reading) -> Any:
    """A table of distances often leaves one triangle empty, and so does a graph with no cycle."""
    import numpy as np

    below = np.tri(len(matrix), k=-1, dtype=bool)
    for empty in (below, below.T) if len(matrix) > 2 and not reading.one_way else ():
        is_blank, other = (matrix[empty] == inf).all(), matrix[empty.T]
        is_full = (other != inf).all() and (is_blank or other.all())
        if (is_blank or not matrix[empty].any()) and (is_full or reading.one_way is False):
            is_for_a_tour = is_blank and reading.wanted == "cheapest tour"  # one-way, it has none
            if reading.one_way is None and not is_for_a_tour:
                raise AmbiguityError("only one triangle of the matrix has edges", *DIRECTIONS)
            return np.where(empty, matrix.T, matrix)
    return matrix


def _ends_in_totals(matrix: Any) -> bool:
    """Return whether the last row and column add up the others, as in a pivot table."""
    import numpy as np

    return all(np.allclose(side[:-1].sum(axis=0), side[-1]) for side in (matrix, matrix.T))


def _nodes_and_entries(
    table: Table, reading: Reading, notes: Notes
) -> tuple[Sequence[Node], list[Row]]:
    if found := _labelled(table, reading):
        table.without_title(found.title_rows, notes)
        strays = [name for name in found.strays if name.lower() not in TOTALS]
        if strays and not reading.graph_format:
            raise AmbiguityError(
                f"no row and column are both named {' or '.join(map(quote, strays[:4]))}; "
                "give each node both, under one name",
                choice("those are no nodes", "--graph-format", "matrix"),
            )
        if found.strays:
            notes.add(f"it is read without {' and '.join(map(quote, found.strays))}")
        return as_nodes(found.names), found.entries
    names, rows = _bare(table, reading)
    if names:
        return as_nodes(names.cells), rows
    if reading.base is None:
        notes.add("the nodes count from 0", choice("they count from 1", "--base", "1"))
    return range(reading.base or 0, (reading.base or 0) + len(rows)), rows
