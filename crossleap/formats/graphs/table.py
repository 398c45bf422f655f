"""A graph file as a table, of which a large one is mostly read at once."""

import re
from dataclasses import dataclass
from typing import Any

from crossleap.errors import InputError, plural, quote
from crossleap.formats.notes import Notes, choice, lines_named
from crossleap.formats.options import Reading
from crossleap.formats.tables import framing, lists, tokenizer
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import Line, Row

MARKS = tokenizer.USUAL_MARKS + tokenizer.BAR
LARGE_TEXT, HEAD = 200_000, 20_000
"""Of a text with more characters than the first, only the second many are read line by line."""
_COMMENT = re.compile(r"\s*(#|%|//)+")
_SAYS_DIRECTED = re.compile(r"(?i)(?<!un)directed\b|\basym\b")


@dataclass
class Table:
    lines: list[Line]
    """Without the title and the comments."""
    rows: list[Row]
    more: Any = None
    """The rest of a large table, as NumPy numbers. It is as wide as the last of `rows`."""
    comment: Row | None = None
    """The last comment before the rows, which may name the columns."""

    @property
    def height(self) -> int:
        return len(self.rows) + (0 if self.more is None else len(self.more))

    def after(self, count: int) -> "Table":
        """Return it without its first rows."""
        return Table(self.lines[count:], self.rows[count:], self.more)

    def require_width(self, width: int, like: int) -> None:
        """`like` is the line that has this width."""
        for row in self.rows:
            if len(row.cells) != width:
                raise InputError(
                    f"line {row.line} has {plural(len(row.cells), 'cell')} "
                    f"({quote(' '.join(row.cells), 40)}) and line {like} has {width}; make them "
                    "equal, or add --graph-format adjacency if each line lists a node's neighbours"
                )


def read_table(text: str, reading: Reading, notes: Notes, at_once: bool = True) -> Table:
    if (value := lists.listed(text)) is not None:
        return Table([], lists.rows_of(value))
    cut = text.find("\n", HEAD) if at_once and len(text) > LARGE_TEXT else -1
    if cut > 0:
        first_notes = Notes()
        table, separator = _read_lines(text[:cut], reading, first_notes)
        table.more = tokenizer.numbers_in(text[cut:], separator)
        if (
            table.more is not None
            and len(table.rows) > 100
            and table.more.shape[1] == len(table.rows[-1].cells)
        ):
            notes += first_notes
            return table
    return _read_lines(text, reading, notes)[0]


def _read_lines(text: str, reading: Reading, notes: Notes) -> tuple[Table, str]:
    lines = [line for line in tokenizer.lines_of(text) if not line.is_blank]
    comments = []
    if re.search("[#%/]", text):
        comments = [line for line in lines if _COMMENT.match(line.text)]
        lines = [_without_remark(line) for line in lines if not _COMMENT.match(line.text)]
    separator = _separator(lines) if reading.separator is None else reading.separator
    if not lines:
        return Table([], []), separator
    width = len(_cells(lines[-1].text, separator))

    def fit(line: str) -> float:
        """A title has another number of cells than a row, and few numbers."""
        cells = [cell for cell in _cells(line, separator) if cell]
        is_like_a_row = len(cells) > 1 and (len(cells) == width or separator != " ")
        return 1.0 if is_like_a_row else framing.share(cells, is_number)

    if reading.header is not False and reading.graph_format != "adjacency":
        lines = framing.without_title(lines, fit, notes, choice("it is an edge", "--no-header"))
    _note_comments(comments, separator, width, reading, notes)
    leading = [line for line in comments if line.number < lines[0].number][-1:]
    named = [Row(x.number, _cells(_COMMENT.sub("", x.text, 1), separator)) for x in leading]
    return Table(lines, _rows(lines, separator), comment=next(iter(named), None)), separator


def _without_remark(line: Line) -> Line:
    return line if '"' in line.text else Line(line.number, re.sub(r"\s#(\s.*)?$", "", line.text))


def _separator(lines: list[Line]) -> str:
    """networkx writes an edge's attributes after it as a dict, whose commas part nothing."""
    bare = [Line(number, text.partition(" {")[0]) for number, text in lines[-200:]]
    separator = tokenizer.separator_of(bare, MARKS)
    is_mixed = separator == "\t" and any("\t" not in text.strip() for _, text in bare[1:])
    return " " if is_mixed and len({len(text.split()) for _, text in bare[1:]}) == 1 else separator


def _cells(text: str, separator: str) -> list[str]:
    return [cell for row in tokenizer.split([Line(1, text)], separator) for cell in row.cells]


def _rows(lines: list[Line], separator: str) -> list[Row]:
    rows = tokenizer.split(lines, separator)
    if len({len(row.cells) for row in rows}) > 1:  # a line may have a separator of its own
        by_number = dict(lines)
        rows = [
            _split_again(row, by_number[row.line]) if len(row.cells) == 1 else row for row in rows
        ]
    if any(not row.cells[0] or not row.cells[-1] for row in rows[-1:]):
        rows = tokenizer.without_empty_columns(rows)
    return rows


def _split_again(row: Row, text: str) -> Row:
    return Row(row.line, _cells(text, tokenizer.separator_of([Line(1, text)])))


def _note_comments(
    comments: list[Line], separator: str, width: int, reading: Reading, notes: Notes
) -> None:
    """A comment needs no note, unless it could be an edge or says that the edges are one-way."""
    like_edges = [
        line.number
        for line in comments
        if re.match(r"\s*[#%]\w", line.text) and len(_cells(line.text, separator)) == width
    ]
    if like_edges:
        notes.add(f"{lines_named(like_edges)} could hold an edge, and is skipped as a comment")
    said = next((line for line in comments if _SAYS_DIRECTED.search(line.text)), None)
    if said and not reading.one_way:
        notes.add(
            f"line {said.number} calls it directed, and edges are read as leading both ways",
            choice("each leads only from its first node", "--one-way"),
        )
