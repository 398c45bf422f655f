"""Numbers as people and programs write them in a table's cells."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.notes import Notes, QuestionError, choice

_PLAIN = re.compile(r"[-+]?([0-9]{1,40}\.?[0-9]{0,400}|\.[0-9]{1,400})([eE][-+]?[0-9]{1,3})?")
_SPACES_IN_NUMBERS = str.maketrans("−", "-", " '’\xa0\u202f")
_WHOLE_WITH_A_POINT = re.compile(r"-?[0-9]{1,30}\.0*|-?[0-9](\.[0-9]{1,30})?[eE]\+[01]?[0-9]")
_MARKS = {"point": ".", "comma": ","}
_THREE_AFTER = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
"""Such a number could have decimals or be in thousands."""

Number = int | Decimal


def cell_text(value: Any) -> str:
    """Return a cell of a list or a spreadsheet as text, in which 1.0, 1e+00 and True are 1."""
    text = "" if value is None else str(value).strip()
    if _WHOLE_WITH_A_POINT.fullmatch(text) and Decimal(text) == int(Decimal(text)):
        return str(int(Decimal(text)))
    return {"true": "1", "false": "0"}.get(text.lower(), text)


def number(cell: str, decimal_mark: str = ".") -> Number | None:
    """Return a cell's number, or None. The other of point and comma may group thousands."""
    if cell.isascii() and cell.isdigit() and len(cell) < 40:
        return int(cell)
    grouping = "," if decimal_mark == "." else "."
    if re.fullmatch(
        rf"[-+−]?[1-9][0-9]{{0,2}}([{grouping} '’\xa0\u202f][0-9]{{3}})+([{decimal_mark}][0-9]*)?",
        cell,
    ):
        cell = cell.translate(_SPACES_IN_NUMBERS).replace(grouping, "")
    if grouping in cell or not _PLAIN.fullmatch(
        cell := cell.replace(decimal_mark, ".").replace("−", "-")
    ):
        return None
    exact = Decimal(cell)
    return int(exact) if exact == exact.to_integral_value() else exact


def is_number(cell: str) -> bool:
    return number(cell) is not None or number(cell, ",") is not None


def read_costs(
    cells: Sequence[str], place: Callable[[int], str], given_mark: str | None, notes: Notes
) -> list[Number]:
    """Return the numbers in these cells, which share one decimal mark. `place` names a cell."""
    different = dict.fromkeys(cells)
    mark = _MARKS[given_mark] if given_mark else _decimal_mark(list(different), notes)
    values = {cell: number(cell, mark) for cell in different}
    for cell, value in values.items():
        if value is None:
            raise InputError(
                f"{place(cells.index(cell))}: a cost must be a number, not {quote(cell)}"
            )
    known: Any = values
    return list(map(known.__getitem__, cells))


def _decimal_mark(cells: list[str], notes: Notes) -> str:
    marked = [cell for cell in cells if "." in cell or "," in cell]
    for cell in marked:  # one that only one mark can read settles it
        readable = [mark for mark in ".," if number(cell, mark) is not None]
        if len(readable) == 1:
            if readable == [","]:
                notes.add(f"the comma in {cell} is read as a decimal mark")
            return readable[0]
    doubtful = [cell for cell in marked if _THREE_AFTER.fullmatch(cell)]
    if with_comma := next((cell for cell in doubtful if "," in cell), None):
        raise QuestionError(
            f"the comma in {with_comma} could be a decimal mark or part thousands",
            choice("it is a decimal mark", "--decimal-mark", "comma"),
            choice("it parts thousands", "--decimal-mark", "point"),
        )
    if doubtful and len(doubtful) < len(cells):  # the others are whole, as they would be too
        notes.add(
            f"the point in {doubtful[0]} is read as a decimal mark",
            choice("it parts thousands", "--decimal-mark", "comma"),
        )
    return "."
