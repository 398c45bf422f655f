"""Tables of costs, in the forms that maps come in."""

import re

from crossleap.errors import InputError, plural
from crossleap.formats.maps.legend import USUAL, Map
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import AS_IT_LOOKS, Reading
from crossleap.formats.tables import framing, lists, tokenizer
from crossleap.formats.tables.numbers import cell_text, is_number, read_numbers
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row
from crossleap.model import Board

KEEP_IT = choice("it is a row of costs", "--no-header")
MOST_DIGITS_IN_A_COLUMN = 3


def parse_costs(text: str, reading: Reading = AS_IT_LOOKS) -> Map:
    """Return a board with these costs. `reading.shape` settles what could be read in two ways."""
    if set(reading.legend) - {"wall"}:
        raise InputError("a legend for costs names only the walls, as in --legend wall=0")
    notes = Notes()
    if (value := lists.listed(text)) is not None:
        rows = lists.rows_of(value)
    else:
        rows = _rows(tokenizer.lines_of(text), tokenizer.as_declared(text, reading), notes)
    board = _board(tokenizer.without_empty_columns(rows), reading)
    if reading.shape not in (None, board.shape):
        size = "x".join(map(str, reading.shape or ()))
        raise InputError(f"the table is {board}, and the board is {size}; make them equal")
    return Map(board, [], [], notes)


def _rows(lines: list[Line], reading: Reading, notes: Notes) -> list[Row]:
    separator = _separator(lines) if reading.separator is None else reading.separator

    def fit(text: str) -> float:
        return framing.share(tokenizer.split([Line(1, text)], separator)[0].cells, is_number)

    if reading.header is not False:
        lines = framing.without_labels(framing.without_title(lines, fit, notes, KEEP_IT), notes)
    filled = [line for line in lines if not line.is_blank]
    rows = tokenizer.split(filled, separator)
    if reading.header is False or len(rows) < 2:
        return rows
    if reading.header:
        return rows if notes else rows[1:]
    return _without_first_line(filled[0], rows, reading)


def _separator(lines: list[Line]) -> str:
    """With no mark between them, each digit is a cost; unless it is one column of numbers."""
    separator = separator_of(lines)
    texts = [line.text.strip() for line in lines if not line.is_blank]
    lower = texts[len(texts) // 2 :]
    if separator != " " or any(" " in text for text in lower):
        return separator
    lengths = {len(text) for text in texts if text.isdigit()}
    is_column = len(lengths) > 1 and max(lengths) <= MOST_DIGITS_IN_A_COLUMN
    return " " if is_column or any(re.fullmatch(r"\d+\.\d+", text) for text in lower) else ""


def _without_first_line(first: Line, rows: list[Row], reading: Reading) -> list[Row]:
    """The first line may give the size, or number the columns as a data frame does."""
    whole, rest = (len(rows), len(rows[0].cells)), (len(rows) - 1, len(rows[1].cells))
    is_size = framing.size_in(first.text) in (rest, rest[::-1])
    numbers_columns = len(rows[0].cells) > 2 and rows[0].cells[0] == "0"
    if not (is_size or (numbers_columns and framing.counts_columns(rows[0].cells))):
        return rows
    if whole[1] != rest[1] or reading.shape == rest:
        return rows[1:]
    if reading.shape:
        return rows
    raise AmbiguityError(
        f"line {first.number} could be costs or a heading",
        choice("it is costs", "--no-header"),
        choice("it is a heading", "--header"),
    )


def _board(rows: list[Row], reading: Reading) -> Board:
    if not rows or not any(rows[0].cells):
        raise InputError("it holds no costs; write a number for each square, row by row")
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) != width:
            raise InputError(
                f"line {row.line}: this row has {plural(len(row.cells), 'cost')} and the first "
                f"has {width}; make them equal"
            )
    cells = [cell for row in rows for cell in row.cells]
    walls = {cell for cell in set(cells) if _is_wall(cell, reading.legend.get("wall", ""))}
    mask = bytes(cell in walls for cell in cells) if walls else bytes(len(cells))
    if walls:
        cells = ["1" if cell in walls else cell for cell in cells]
    costs = read_numbers(cells, lambda i: f"line {rows[i // width].line}", reading.decimal_mark)
    table = [costs[begin : begin + width] for begin in range(0, len(costs), width)]
    return Board.from_mask(len(rows), width, mask, costs=table)


def _is_wall(cell: str, named: str) -> bool:
    """A legend names one number, such as -1, or some characters."""
    text = cell_text(cell)
    if text == USUAL["wall"] or (named and text.lower() == named.lower()):
        return True
    return len(text) == 1 and text in named and not is_number(named)
