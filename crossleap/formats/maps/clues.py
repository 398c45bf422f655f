"""Clues for a tour: a numbered board with blanks, or on a graph a list."""

import re

from crossleap.errors import InputError, at, plural
from crossleap.formats.maps.legend import Map
from crossleap.formats.notation import Notation
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables import framing, lists, tokenizer
from crossleap.formats.tables.drawn_boards import cells_of
from crossleap.formats.tables.numbers import cell_text, is_number
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row
from crossleap.model import Board, Node, Square
from crossleap.model.ground import whole
from crossleap.text import integer

BLANKS, WALLS = ("", ".", "0", "_", "-", "?", "*", "·"), ("#", "x", "X", "-1", "█", "■")


def parse_clues(text: str, reading: Reading) -> tuple[Map, list[tuple[int, Square]]]:
    """Return the board, and each number that is given with its square."""
    notes = Notes()
    rows = _rows(text, reading, notes)
    cells = [_plain(cell) for row in rows for cell in row.cells]
    width, walls = len(rows[0].cells), _walls(set(cells), reading)
    board = Board.from_mask(len(rows), width, [cell in walls for cell in cells])
    clues: dict[int, Square] = {}
    for index, cell in enumerate(cells):
        if (
            cell in walls
            or cell in BLANKS
            or cell in WALLS
            or cell in set(reading.legend.get("free", ""))
        ):
            continue
        with at(f"line {rows[index // width].line}"):
            number = whole(integer(cell, "a clue"), "a clue", 1, board.free_count)
            if clues.setdefault(number, board.at(index)) != board.at(index):
                raise InputError(f"the number {number} stands twice; keep one")
    return Map(board, [], [], notes), list(clues.items())


def _plain(cell: str) -> str:
    """A sign may be repeated to fill its column, as in `__` and `00`."""
    text = cell_text(cell)
    return text[0] if len(set(text)) == 1 and (text[0] in BLANKS or text[0] in WALLS) else text


def _rows(text: str, reading: Reading, notes: Notes) -> list[Row]:
    def fit(line: str) -> float:
        return 0.0 if re.search(r"[^\W\d_xX]{2}", line) else 1.0

    if (value := lists.listed(text)) is not None:
        rows = lists.rows_of(value)
    else:
        lines = tokenizer.lines_of(text)
        lines = lines if reading.header is False else framing.without_title(lines, fit, notes)
        lines = [Line(number, _without_dashes(line)) for number, line in lines]
        filled = [line for line in lines if not line.is_blank]
        separator = tokenizer.as_declared(text, reading).separator
        rows = _split(filled[1:], separator) if filled[1:] else []
        shape = (len(rows), len(rows[0].cells)) if rows else (0, 0)
        is_sized = shape > (1, 1) and framing.size_in(filled[0].text) in (shape, shape[::-1])
        if filled and not (is_sized and len(_split(filled, separator)[0].cells) != shape[1]):
            rows = _split(filled, separator)
        if rows:
            rows = _with_empty_rows(rows, lines, reading)
    if not rows:
        raise InputError("it holds no board; write a number or a dot for each square, row by row")
    for row in rows:
        if len(row.cells) != len(rows[0].cells):
            has = plural(len(row.cells), "square")
            raise InputError(
                f"line {row.line}: this row has {has} and the first has {len(rows[0].cells)}"
            )
    return rows


def _with_empty_rows(rows: list[Row], lines: list[Line], reading: Reading) -> list[Row]:
    """Where an empty cell is a blank, a line of nothing but separators is a row of blanks.

    Where another sign is, what a spreadsheet leaves empty round the board is no part of it.
    """
    cells = {_plain(cell) for row in rows for cell in row.cells}
    if "" not in cells:
        return rows
    if cells.intersection(BLANKS) != {""}:
        return tokenizer.without_empty_columns(rows)
    width = len(rows[0].cells)
    empty = [
        Row(line.number, [""] * width)
        for line in lines
        if line.is_blank and any(line.text.count(x) == width - 1 for x in tokenizer.USUAL_MARKS)
    ]
    every = sorted(rows + empty, key=lambda row: row.line)
    inner = [row for row in every if rows[0].line <= row.line <= rows[-1].line]
    if len(inner) == len(every) or reading.shape == (len(inner), width):
        return inner
    if reading.shape:
        return every
    raise AmbiguityError(
        f"line {next(row.line for row in every if row not in inner)} could be a row of blanks, or "
        "a blank line",
        choice("it is a row", "--board", f"{len(every)}x{width}"),
        choice("it is not", "--board", f"{len(inner)}x{width}"),
    )


def _without_dashes(text: str) -> str:
    """A row of nothing but dashes or underscores is a row of blanks here, unless it is a
    frame's."""
    is_frame = "+" in text or "|--" in text.replace(" ", "")
    return text if is_frame else re.sub(r"(?<![^\s,;|])[-_]{1,3}(?![^\s,;|])", "?", text)


def _split(lines: list[Line], separator: str | None) -> list[Row]:
    if separator is not None:
        return tokenizer.split(lines, separator)
    marks = separator_of(lines)
    if marks in ",;\t" and not any("|" in line.text for line in lines):  # an empty cell is a blank
        return tokenizer.split(lines, marks)
    rows = cells_of(lines)
    is_unspaced = all(
        len(row.cells) == 1 and len(row.cells[0]) == len(rows[0].cells[0]) > 2 for row in rows
    )
    return tokenizer.split(lines, "") if is_unspaced else rows


def _walls(cells: set[str], reading: Reading) -> set[str]:
    """Dots are blanks. Where another sign is, puzzles may use them for what is off the board."""
    named, free = reading.legend.get("wall", ""), reading.legend.get("free", "")
    walls = {*WALLS, named, *(() if is_number(named) else named)} - {"", *free}
    if "." in cells and cells & {"?", "_", "0"} and not (named or free) and cells.isdisjoint(WALLS):
        raise AmbiguityError(
            "its dots could be walls, as another sign marks the blanks",
            choice("they are walls", "--legend", "wall=."),
            choice("they are blanks", "--legend", "free=."),
        )
    return walls


def parse_listed_clues(text: str, notation: Notation) -> list[tuple[int, Node]]:
    """Return the clues of a text with a step's number and its node on each line."""
    lines, clues = [line for line in tokenizer.lines_of(text) if not line.is_blank], []
    for row in tokenizer.split(lines, separator_of(lines)):
        with at(f"line {row.line}"):
            if len(row.cells) != 2:
                raise InputError("on a graph, a clue is a step's number and then its node")
            clues.append(
                (integer(row.cells[0], "a step's number"), notation.parse(row.cells[1], "clue"))
            )
    return clues
