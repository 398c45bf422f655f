"""Maps in text and in lists: find the rows, settle what spaces mean, then read each square."""

import re

from crossleap.errors import InputError, plural
from crossleap.formats.maps import spaces
from crossleap.formats.maps.legend import Map, Symbols
from crossleap.formats.maps.moving_ai import is_moving_ai, parse_moving_ai
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import AS_IT_LOOKS, Reading
from crossleap.formats.tables import framing, lists, tokenizer
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row

_NOT_SQUARES = re.compile(r'[\s,;"]')
FEWEST_LETTERS = 3
"""A title has at least this many different characters that the map has not."""
KEEP_IT = choice("it is a row of the map", "--no-header")


def parse_map(source: object, reading: Reading = AS_IT_LOOKS) -> Map:
    """Return the map in a file's text, or in a list of rows."""
    if isinstance(source, str) and is_moving_ai(source):
        return parse_moving_ai(source, reading.legend)
    symbols = Symbols(reading.legend, Notes())
    return symbols.interpret(squares_in(source, reading, symbols))


def squares_in(source: object, reading: Reading, symbols: Symbols) -> list[Line]:
    """Return a drawing's rows, equally long, with a character for each square."""
    value = source
    if isinstance(source, str):
        value = None if "[" in symbols.named else lists.listed(source)
    if value is not None or not isinstance(source, str):
        return _rectangle(symbols.as_characters(lists.rows_of(value)), could_be_trimmed=False)
    reading = tokenizer.as_declared(source, reading)
    lines = tokenizer.lines_of(source)
    if reading.separator is None:
        lines = spaces.without_tab_indents(lines)
    lines, size = _body(lines, reading, symbols)
    sizes = [reading.shape] if reading.shape else [size[1], size[1][::-1]] if size else []
    rows = symbols.as_characters(_cells(lines, reading, symbols, sizes))
    if any(row.text.strip() for row in rows) or (rows and " " in symbols.roles):
        rows = spaces.squared(rows, symbols, sizes, reading.blank_lines)
    rows = _rectangle(rows, could_be_trimmed=True)
    if size and (len(rows), len(rows[0].text)) not in (size[1], size[1][::-1]):
        line, (height, width) = size
        raise InputError(
            f"line {line}: it says {plural(height, 'row')} and {plural(width, 'column')}, "
            f"and the grid has {len(rows)} and {len(rows[0].text)}; make them equal"
        )
    return rows


def _body(
    lines: list[Line], reading: Reading, symbols: Symbols
) -> tuple[list[Line], tuple[int, tuple[int, int]] | None]:
    """Return the lines that are rows; and if a line gives the size, its number and the size."""
    if reading.header is False:
        return lines, None
    filled = [line for line in lines if not line.is_blank]
    lower_half = "".join(line.text for line in filled[max(1, len(filled) // 2) :])
    known = set(symbols.named).union(symbols.roles, lower_half)

    def fit(text: str) -> float:
        squares = _NOT_SQUARES.sub("", text)
        strangers = set(squares) - known
        is_row_with_a_slip = len(strangers) < FEWEST_LETTERS and not Line(1, text).is_rule
        return 1.0 if is_row_with_a_slip else framing.share(squares, known.__contains__)

    titled, lines = lines, framing.without_title(lines, fit, symbols.notes, KEEP_IT)
    title = (
        [line for line in titled if line.number < lines[0].number and line.text] if lines else []
    )
    is_like_a_row = title and len(title[-1].text) == len(lines[-1].text)
    if is_like_a_row and not reading.header and set(title[-1].text) & set(lower_half) - {" "}:
        raise AmbiguityError(
            f"line {title[-1].number} could be a title or a row of the map",
            choice("it is a title", "--header"),
            KEEP_IT,
        )
    if size := _size_line(lines, known):
        lines = [line for line in lines if line.number > size[0]]
        lines = lines[next(place for place, line in enumerate(lines) if line.text) :]
    lines = framing.without_labels(lines, symbols.notes)
    return _without_heading(lines, reading, known, symbols.notes), size


def _size_line(lines: list[Line], known: set[str]) -> tuple[int, tuple[int, int]] | None:
    """Return the first line's number and the size that it gives, unless it could be a row."""
    first, *rest = [line for line in lines if not line.is_blank] or [Line(1, "")]
    size = framing.size_in(first.text)
    if not size or not rest:
        return None
    own, next_row = (_NOT_SQUARES.sub("", line.text) for line in (first, rest[0]))
    fits_the_rest = (len(rest), len(next_row)) in (size, size[::-1]) and len(own) != len(next_row)
    is_like_a_row = len(own) == len(next_row) and set(own) <= set("01")
    is_strange = not known.issuperset(own) and not is_like_a_row
    return (first.number, size) if fits_the_rest or is_strange else None


def _without_heading(
    lines: list[Line], reading: Reading, known: set[str], notes: Notes
) -> list[Line]:
    """A data frame that is saved without its index has its columns' numbers in its first row."""
    if len(lines) < 2:
        return lines
    cells = _NOT_SQUARES.split(lines[0].text.strip())
    if framing.counts_columns(cells) and not known.issuperset(cells) and not reading.header:
        notes.add(f"line {lines[0].number} was skipped, as it numbers the columns", KEEP_IT)
        return lines[1:]
    return lines[1:] if reading.header and not notes else lines


def _cells(lines: list[Line], reading: Reading, symbols: Symbols, sizes: spaces.Sizes) -> list[Row]:
    separator = reading.separator
    if separator is None:
        marks = "".join(mark for mark in tokenizer.USUAL_MARKS if mark not in symbols.named)
        separator = separator_of(lines, marks)
    if separator.strip(" "):
        return [
            Row(n, list(map(cell_text, cells))) for n, cells in tokenizer.split(lines, separator)
        ]
    lines = [Line(number, text.rstrip() if "\t" in text else text) for number, text in lines]
    if reading.separator is None:
        is_spaced = " " not in symbols.named and spaces.are_separators(lines, symbols, sizes)
        separator = " " if is_spaced else ""
    if separator:
        return _between_spaces(lines, symbols)
    return [Row(number, _unquoted(text, symbols)) for number, text in lines]


def _between_spaces(lines: list[Line], symbols: Symbols) -> list[Row]:
    rows = tokenizer.split(lines, " ")
    if len({len(row.cells) for row in rows}) > 1 and (
        halved := spaces.every_second_character(lines)
    ):
        return [Row(*line) for line in halved]  # some of its squares are spaces too
    if all(symbols.is_one_square(cell) for row in rows for cell in row.cells):
        return [Row(number, list(map(cell_text, cells))) for number, cells in rows]
    return [Row(number, "".join(cells)) for number, cells in rows]


def _unquoted(text: str, symbols: Symbols) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"' and '"' not in symbols.named
    return text[1:-1] if is_quoted else text


def _rectangle(rows: list[Line], could_be_trimmed: bool) -> list[Line]:
    if not any(row.text for row in rows):
        raise InputError("it holds no grid; draw rows of . for free squares and # for walls")
    for row in rows:
        if len(row.text) != len(rows[0].text):
            trimmed = choice("spaces at its end were trimmed", *spaces.AS_FLOOR.flags)
            raise AmbiguityError(
                f"line {row.number}: this row has {plural(len(row.text), 'square')} and the first "
                f"row has {len(rows[0].text)}; make them equal",
                *([trimmed] if could_be_trimmed else []),
            )
    return rows
