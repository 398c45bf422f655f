"""A file of queries: a start and a goal on each line."""

import re
from collections.abc import Sequence

from crossleap.errors import InputError, at, plural, quote
from crossleap.formats.graphs import columns
from crossleap.formats.notation import Notation, node_named
from crossleap.formats.notes import Notes
from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row
from crossleap.model import Graph, Node

_COMMENT = ("#", "%", "p aux ")
"""The last opens the DIMACS challenge's files of queries."""
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_ENDS = columns.TAIL, rf"{columns.HEAD}|goal|finish"
_ROW, _COLUMN = "row|r|y", "col|column|c|x"


def parse_queries(text: str, notation: Notation, notes: Notes) -> list[tuple[Node, Node]]:
    """Return the pairs. The first line may be a heading, or their number."""
    lines = [line for line in tokenizer.lines_of(text) if not line.is_blank]
    separator = separator_of([x for x in lines if not x.text.startswith(_COMMENT)] or lines)
    lines = [line for line in lines if not _is_comment(line, separator, notation)]
    rows = tokenizer.without_empty_columns(tokenizer.split(lines, separator))
    pairs = []
    for row in _without_heading(rows, notation, notes):
        cells = row.cells[1:] if row.cells[0] == "q" and len(row.cells) == 3 else row.cells
        with at(f"line {row.line}"):
            start, goal = _ends(cells, notation)
            pairs.append((notation.parse_free(start, "start"), notation.parse_free(goal, "goal")))
    if not pairs:
        raise InputError("it holds no query; write a start and a goal on each line")
    return pairs


def _is_comment(line: Line, separator: str, notation: Notation) -> bool:
    if not line.text.lstrip().startswith(_COMMENT):
        return False
    first = line.text.strip().partition(separator)[0].strip()
    is_a_node = isinstance(notation.ground, Graph) and notation.ground.is_free(first)
    return not (is_a_node or _SPREADSHEET_ERROR.fullmatch(first))


def _without_heading(rows: list[Row], notation: Notation, notes: Notes) -> list[Row]:
    """Under a heading that names the ends, return just their cells, with the start first."""
    if not rows:
        return rows
    heading, *body = rows
    if places := _named_columns(heading.cells, notation):
        for row in (row for row in body if len(row.cells) != len(heading.cells)):
            has = plural(len(row.cells), "cell")
            raise InputError(f"line {row.line} has {has}, and the heading {len(heading.cells)}")
        return [Row(line, [cells[place] for place in places]) for line, cells in body]
    if body and _is_heading(heading.cells, notation, len(body)):
        notes.add(f"line {heading.line} was taken as a heading")
        return body
    return rows


def _named_columns(names: Sequence[str], notation: Notation) -> list[int] | None:
    """Return the places of the start and the goal, or of their rows and columns."""
    if isinstance(graph := notation.ground, Graph) and any(map(graph.is_free, names)):
        return None
    axes = (_COLUMN, _ROW) if notation.xy else (_ROW, _COLUMN)
    by_axis = [rf"({end}) ?({axis})" for end in _ENDS for axis in axes]
    for patterns in (by_axis, _ENDS):
        found = [columns.matching(names, pattern) for pattern in patterns]
        if all(len(places) == 1 for places in found):
            return [places[0] for places in found]
    return None


def _is_heading(cells: Sequence[str], notation: Notation, queries: int) -> bool:
    if len(cells) == 1:
        return cells[0] == str(queries)
    if isinstance(graph := notation.ground, Graph):
        return not any(is_number(cell) or graph.is_free(node_named(cell, graph)) for cell in cells)
    return not any(character.isdigit() for character in "".join(cells))


def _ends(cells: Sequence[str], notation: Notation) -> Sequence[str]:
    if not isinstance(notation.ground, Graph):
        words = re.findall(r"[^\s,;()\[\]]+", " ".join(cells))
        cells = [",".join(words[:2]), ",".join(words[2:])] if len(words) == 4 else words
    if len(cells) != 2:
        raise InputError(f"a query is a start and a goal, not {quote(' '.join(cells))}")
    return cells
