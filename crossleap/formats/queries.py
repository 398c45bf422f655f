"""A file of queries: a start and a goal on each line."""

import re
from collections.abc import Sequence

from crossleap.errors import InputError, at, quote
from crossleap.formats.notation import Notation, node_named
from crossleap.formats.notes import Notes
from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.numbers import is_number
from crossleap.model import Graph, Node


def parse_queries(text: str, notation: Notation, notes: Notes) -> list[tuple[Node, Node]]:
    """Return the pairs. The first line may be a heading, or their number."""
    lines = [line for line in tokenizer.lines_of(text) if not line.is_blank]
    lines = [line for line in lines if not _is_comment(line.text)]
    rows = tokenizer.without_empty_columns(tokenizer.split(lines, tokenizer.separator_of(lines)))
    pairs = []
    for row in rows:
        cells = row.cells[1:] if row.cells[0] == "q" and len(row.cells) == 3 else row.cells
        if row is rows[0] and rows[1:] and _is_heading(cells, notation, len(rows) - 1):
            notes.add(f"line {row.line} was taken as a heading")
            continue
        with at(f"line {row.line}"):
            start, goal = _ends(cells, notation)
            pairs.append((notation.parse_free(start, "start"), notation.parse_free(goal, "goal")))
    if not pairs:
        raise InputError("it holds no query; write a start and a goal on each line")
    return pairs


def _is_comment(text: str) -> bool:
    """The last is the opening line of the DIMACS challenge's files of queries."""
    return text.lstrip().startswith(("#", "%", "p aux "))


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
