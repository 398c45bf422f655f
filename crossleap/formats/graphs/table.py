"""A graph file as a table of cells, of which a large one is mostly read at once."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from math import inf
from typing import Any

from crossleap.errors import InputError, plural, quote
from crossleap.formats.graphs.comments import without_comments
from crossleap.formats.notes import Notes, lines_named
from crossleap.formats.options import Reading
from crossleap.formats.tables import lists, tokenizer
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row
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


class UnevenRowsError(InputError):
    """Some row has more cells than the others, or fewer."""


@dataclass(frozen=True)
class Table:
    """The rows of a file, without its comments."""

    rows: list[Row]
    texts: dict[int, str]
    """Each line by its number."""
    separator: str = ","
    comments: Sequence[Line] = ()
    more: Any = None
    """The rest of a large table, as NumPy numbers or texts. It is as wide as the last of `rows`."""
    last_sure_column: float = inf
    """The cells after it may have been shifted by a stray separator."""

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

    @property
    def has_more_numbers(self) -> bool:
        return self.more is not None and self.more.dtype != object

    def whole_column(self, place: int) -> list[str]:
        """Return a column with the rest of a large table, which must have been read as texts."""
        if self.has_more_numbers:
            raise NeedsEveryLineError
        rest = () if self.more is None else self.more[:, place].tolist()
        return [*self.column(place), *rest]

    def place(self, row: int) -> str:
        if row >= len(self.rows):
            return f"line {max(self.texts) + 1 + row - len(self.rows)}"
        return f"line {self.rows[row].line}"

    def is_numeric(self, place: int) -> bool:
        """Return whether most of a column is numbers. The rest are then errors, and not labels."""
        cells = list(filter(None, self.column(place, SAMPLE)))
        return 2 * len(list(filter(is_number, cells))) >= len(cells) > 0

    def without_stray_separators(self) -> "Table | None":
        """Return it with the long rows cut short, if their numbers still stand where they should,
        and only words follow those."""
        ((width, _),) = Counter(len(row.cells) for row in self.rows).most_common(1)
        even = replace(self, rows=[row for row in self.rows if len(row.cells) == width])
        numeric = [even.is_numeric(place) for place in range(width)]
        if numeric[-1] or not any(numeric[2:]):
            return None
        for row in (row for row in self.rows if len(row.cells) != width):
            if list(map(is_number, row.cells[:width])) != numeric:
                return None
        rows = [Row(line, cells[:width]) for line, cells in self.rows]
        last_number = max(place for place in range(width) if numeric[place])
        return replace(self, rows=rows, last_sure_column=last_number)

    def require_width(self, like: Row) -> None:
        for row in (row for row in self.rows if len(row.cells) != len(like.cells)):
            raise UnevenRowsError(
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
    more = _rest(text[cut:], table, reading) if table.height > SAMPLE else None
    if more is None or more.shape[1] != table.width or len(more) <= MAX_CITIES:
        raise NeedsEveryLineError
    return replace(table, more=more)


def _rest(text: str, head: Table, reading: Reading) -> Any:
    has_resources = reading.limited or reading.has_windows
    if all(map(is_number, head.rows[-1].cells)) and not has_resources:
        numbers = tokenizer.numbers_in(text, head.separator)
        if numbers is not None:
            return numbers
    marks = [reading.comment] if reading.comment else ["#", "%", "//"]
    has_a_comment = any(re.search(rf"\s{re.escape(mark)}", text) for mark in marks if mark in text)
    is_plain = not has_a_comment and head.separator.isascii() and not text.startswith("\n\n")
    return tokenizer.words_in(text, head.separator) if is_plain else None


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
    # networkx writes an edge's attributes after it as a dict, whose commas part nothing.
    bare = [Line(n, re.sub(r" \{.*\}\s*$", "", text)) for n, text in lines[: 10 * SAMPLE]]
    bare = [line for line in bare if not re.match(r"\s*[#%] |\s*//", line.text)]
    return separator_of(bare, "\t;,|")
