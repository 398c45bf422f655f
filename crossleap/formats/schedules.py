"""Files of a tour's windows, and of its order."""

import re
from collections.abc import Sequence

from crossleap.errors import InputError, at, quote
from crossleap.formats.graphs.table import read_table
from crossleap.formats.notation import Notation, node_named
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import Number, is_number, read_numbers
from crossleap.formats.tables.tokenizer import Row
from crossleap.model import Graph, Node

_NO_CLOSING_TIME = re.compile(r"(?i)duration|length|width|service|stay|ready|earl|open|start")
_MAY_COME_FIRST = re.compile(r"(?i)depend|requir|need|pre|prior|before|first|earlier|after")
_COMES_FIRST = re.compile(r"(?i)before|first|earlier|pre")


def _rows(text: str, reading: Reading, width: int, due: str) -> tuple[list[Row], str]:
    table = read_table(text, Reading(decimal_mark=reading.decimal_mark), at_once=False)
    for line, cells in table.rows or [Row(1, ())]:
        if len(cells) != width:
            raise InputError(f"line {line}: expected {due}")
    return table.rows, table.separator


def _names_no_node(cells: Sequence[str], graph: Graph) -> bool:
    return not any(is_number(cell) or graph.is_free(node_named(cell, graph)) for cell in cells)


def parse_windows(text: str, graph: Graph, reading: Reading) -> list[tuple[Node, Number, Number]]:
    """Each line has a node, its earliest and its latest time. The first may be a heading."""
    rows, separator = _rows(text, reading, 3, "a node, its earliest time and its latest time")
    if not any(map(is_number, rows[0].cells[1:])) and _names_no_node(rows[0].cells[:1], graph):
        (line, heading), *rows = rows
        if _NO_CLOSING_TIME.search(heading[2]):
            raise InputError(
                f"line {line}: {quote(heading[2])} may not be the latest time; give the columns "
                "node, earliest and latest, in that order"
            )
    cells = [cell for row in rows for cell in row.cells[1:]]
    times = read_numbers(
        cells, lambda at: f"line {rows[at // 2].line}", reading.decimal_mark, separator, "a time"
    )
    nodes = [_node(row, 0, graph) for row in rows]
    return list(zip(nodes, times[::2], times[1::2], strict=True))


def parse_order(text: str, graph: Graph, reading: Reading) -> list[tuple[Node, Node]]:
    """Each line has two nodes, the earlier one first. The first line may be a heading."""
    rows, _ = _rows(text, reading, 2, "two nodes, of which the first comes before the second")
    if _names_no_node(rows[0].cells, graph) and rows[1:]:
        (line, (first, second)), *rows = rows
        if _MAY_COME_FIRST.search(second) and not _COMES_FIRST.search(first):
            raise InputError(
                f"line {line}: the nodes under {quote(second)} may come first; put the earlier "
                "node of each pair first, under the heading before,after"
            )
    return [(_node(row, 0, graph), _node(row, 1, graph)) for row in rows]


def _node(row: Row, place: int, graph: Graph) -> Node:
    with at(f"line {row.line}"):
        return Notation(graph).parse_free(row.cells[place], "node")
