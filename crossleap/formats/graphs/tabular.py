"""Which kind of table a graph file is: a list of edges, a matrix or adjacency lists."""

from collections.abc import Sequence

from crossleap.errors import InputError
from crossleap.formats.graphs import adjacency, edge_lists, matrices
from crossleap.formats.graphs.found import GraphFile, as_whole_number
from crossleap.formats.graphs.table import Table, read_table
from crossleap.formats.notes import Notes, QuestionError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import Row

AS_EDGES = choice("each line is an edge", "--graph-format", "edges")
AS_MATRIX = choice("it is a matrix", "--graph-format", "matrix")
WIDEST_EDGE = 3


def parse_table(text: str, reading: Reading) -> GraphFile:
    notes, form = Notes(), reading.graph_format
    if form == "adjacency" and text.lstrip().startswith("{"):
        from crossleap.formats.graphs.attributed import parse_attributed

        return parse_attributed(text, reading)
    table = read_table(text, reading, notes, at_once=form not in ("matrix", "adjacency"))
    if not table.rows:
        raise InputError("it holds no edge; write two nodes a line, and perhaps a cost")
    if form == "adjacency" or (not form and _is_adjacency(table)):
        return adjacency.read_lists(table.lines, reading, notes)
    sized = _after_size_line(table)
    if form == "matrix" or (not form and not reading.columns and _is_matrix(sized, reading, notes)):
        return matrices.read_matrix(sized.rows, reading, notes)
    return edge_lists.read_edges(table, reading, notes)


def _is_adjacency(table: Table) -> bool:
    openings = [adjacency.OPENING.fullmatch(line.text) for line in table.lines[:100]]
    return bool(openings) and all(
        opening and ":" in opening[0] and "{" not in opening[1] for opening in openings
    )


def _after_size_line(table: Table) -> Table:
    first = table.rows[0].cells
    is_size = len(first) == 1 and as_whole_number(first[0]) == table.height - 1 > 1
    return table.after(1) if is_size else table


def _is_matrix(table: Table, reading: Reading, notes: Notes) -> bool:
    rows = table.rows
    is_narrow = len(rows[0].cells) <= WIDEST_EDGE
    if table.more is not None or (is_narrow and reading.header and is_number(rows[0].cells[0])):
        return False
    found = matrices.labelled(rows, reading)
    if found and (
        len(found.names) >= WIDEST_EDGE or _are_entries([r.cells for r in found.entries])
    ):
        return True
    return _is_bare_matrix(rows, reading, notes)


def _is_bare_matrix(rows: list[Row], reading: Reading, notes: Notes) -> bool:
    is_headed = len(rows) - 1 == len(rows[0].cells) > WIDEST_EDGE
    entries = [row.cells for row in (rows[1:] if is_headed else rows)]
    if (
        len(entries) < 2
        or any(len(row) != len(entries) for row in entries)
        or not _are_entries(entries)
    ):
        return False
    has_empty_diagonal = all(matrices.is_no_edge(row[i]) for i, row in enumerate(entries))
    if len(entries) > WIDEST_EDGE and has_empty_diagonal:
        notes.add("it is read as a matrix of costs, in which 0 is no edge", AS_EDGES)
        return True
    if has_empty_diagonal or (len(entries) > WIDEST_EDGE and not is_headed and not reading.weight):
        raise QuestionError("it could be a matrix or a list of edges", AS_MATRIX, AS_EDGES)
    return False


def _are_entries(rows: list[Sequence[str]]) -> bool:
    cells = {cell for row in rows for cell in row}
    return all(is_number(cell) or matrices.is_no_edge(cell) for cell in cells)
