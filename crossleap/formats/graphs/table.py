"""A graph file as a table of cells, of which a large one is mostly read at once."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from crossleap.errors import InputError, plural, quote
from crossleap.formats.graphs.comments import without_comments
from crossleap.formats.notes import AmbiguityError, Notes, choice, lines_named
from crossleap.formats.options import Reading
from crossleap.formats.tables import lists, tokenizer
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import SEPARATORS, Line, Row
from crossleap.limits import MAX_CITIES

LARGE_TEXT, HEAD = 200_000, 20_000
"""Of a text with more characters than the first, only the second many are read line by line."""
SAMPLE = 100
"""The rows by which a column is judged."""


class Fit(IntEnum):
    """How well a table's rows fit one kind of table."""

    NO = 0
    YES = 1
    DECLARED = 2
    """Its heading or its labels say that it is of this kind."""


class NeedsEveryLineError(Exception):
    """The rest of a large table cannot be taken as plain numbers after all."""


@dataclass(frozen=True)
class Table:
    """The rows of a file, without its comments."""

    rows: list[Row]
    texts: dict[int, str]
    """Each line by its number."""
    separator: str = ","
    comments: Sequence[Line] = ()
    more: Any = None
    """The rest of a large table, as NumPy numbers. It is as wide as the last of `rows`."""

    @property
    def height(self) -> int:
        return len(self.rows) + (0 if self.more is None else len(self.more))

    @property
    def width(self) -> int:
        return len(self.rows[-1].cells)

    def after(self, count: int) -> "Table":
        """Return it without its first rows."""
        return replace(self, rows=self.rows[count:])

    def without_title(self, count: int, notes: Notes) -> "Table":
        if count:
            lines = [row.line for row in self.rows[:count]]
            opening = quote(self.texts.get(lines[0], "").strip(), 40)
            notes.add(f"it is read without {lines_named(lines)} ({opening}), as a title")
        return self.after(count)

    def column(self, place: int, most: int | None = None) -> list[str]:
        return [row.cells[place] if place < len(row.cells) else "" for row in self.rows[:most]]

    def place(self, row: int) -> str:
        return f"line {self.rows[row].line}"

    def is_numeric(self, place: int) -> bool:
        """Return whether most of a column is numbers. The rest are then errors, and not labels."""
        cells = list(filter(None, self.column(place, SAMPLE)))
        return 2 * len(list(filter(is_number, cells))) >= len(cells) > 0

    def require_width(self, like: Row) -> None:
        for row in (row for row in self.rows if len(row.cells) != len(like.cells)):
            raise InputError(
                f"line {row.line} has {plural(len(row.cells), 'cell')} "
                f"({quote(' '.join(row.cells), 40)}) and line {like.line} has {len(like.cells)}; "
                "make them equal, or add --graph-format adjacency if each line lists a node's "
                "neighbours"
            )


def read_table(text: str, reading: Reading, at_once: bool) -> Table:
    try:
        if (value := lists.listed(text)) is not None:
            return Table(lists.rows_of(value), {})
    except InputError:
        if text.lstrip().startswith("[["):  # any other may be a name in brackets
            raise
    cut = text.find("\n", HEAD) if at_once and len(text) > LARGE_TEXT else -1
    if cut < 0:
        return _read_lines(text, reading)
    table = _read_lines(text[:cut], reading, is_a_part=True)
    more = tokenizer.numbers_in(text[cut:], table.separator) if table.height > SAMPLE else None
    if more is None or more.shape[1] != table.width or len(more) <= MAX_CITIES:
        raise NeedsEveryLineError
    return replace(table, more=more)


def _read_lines(text: str, reading: Reading, is_a_part: bool = False) -> Table:
    lines = tokenizer.lines_of(text)
    separator = _separator(lines) if reading.separator is None else reading.separator
    texts = dict(lines)
    rows = [row for row in tokenizer.split(lines, separator) if any(row.cells)]
    rows, comments = without_comments(rows, texts, separator, reading)
    if is_a_part and any(
        len(_cells(line.text, separator)) == len(rows[-1].cells) for line in comments
    ):
        raise NeedsEveryLineError  # such a comment is judged by all the names
    if any(not row.cells[0] or not row.cells[-1] for row in rows[-1:]):
        rows = tokenizer.without_empty_columns(rows)
    return Table(rows, texts, separator, comments)


def _cells(text: str, separator: str) -> list[str]:
    return [cell for row in tokenizer.split([Line(1, text)], separator) for cell in row.cells]


def _separator(lines: list[Line]) -> str:
    """Return the mark that gives most rows the same number of cells. A space is the last resort."""
    # networkx writes an edge's attributes after it as a dict, whose commas part nothing.
    bare = [Line(n, re.sub(r" \{.*\}\s*$", "", text)) for n, text in lines[: 10 * SAMPLE]]
    bare = [line for line in bare if not re.match(r"\s*[#%] |\s*//", line.text)]
    tables = {mark: _sample(bare, mark) for mark in "\t;,| "}
    evenness = {mark: _evenness(rows) for mark, rows in tables.items()}
    if (
        any(cells[0][-1:] in (",", ";") for cells in tables[" "][-1:])
        and evenness[","] + evenness[";"] > 0.5
    ):
        evenness[" "] = 0  # the spaces only follow the marks
    best = [mark for mark in tables if evenness[mark] == max(evenness.values()) >= 0.5]
    if evenness[" "] and _has_decimal_commas(tables[" "]):
        return " "
    if len(best) > 1:  # a mark that leaves numbers in cells of their own is the truer one
        numbers = {mark: _numbers_in_a_row(tables[mark]) for mark in best}
        if not any(_has_decimal_commas(tables[mark]) for mark in best if mark != ","):
            best = [mark for mark in best if numbers[mark] == max(numbers.values())]
            if {";", ","} <= set(best):
                named = (name for name, mark in SEPARATORS.items() if mark in (";", ","))
                choices = (choice(f"the {name}s do", "--separator", name) for name in named)
                raise AmbiguityError("commas or semicolons could part its cells", *choices)
    return next(iter(best), max("\t;, ", key=lambda mark: mark in lines[-1].text if lines else 0))


def _sample(lines: list[Line], mark: str) -> list[Sequence[str]]:
    try:
        return [row.cells for row in tokenizer.split(lines, mark) if any(row.cells)]
    except InputError:
        return []


def _evenness(rows: list[Sequence[str]]) -> float:
    """Return the share of the rows that have the commonest number of cells above one."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths.values(), default=0) / max(1, len(rows))


def _numbers_in_a_row(rows: list[Sequence[str]]) -> int:
    return len(list(filter(is_number, rows[-1])))


def _has_decimal_commas(rows: list[Sequence[str]]) -> bool:
    """Return whether the rows below the first have commas, and each stands inside a number."""
    with_commas = [cell for cells in rows[1:] or rows for cell in cells if "," in cell]
    return bool(with_commas) and all(re.fullmatch(r"-?[\d.]+,\d+", x) for x in with_commas)
