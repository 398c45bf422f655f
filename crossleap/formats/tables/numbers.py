"""Numbers as people and programs write them in a table's cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.notes import AmbiguityError, choice

_PLAIN = re.compile(r"[-+]?([0-9]{1,40}\.?[0-9]{0,400}|\.[0-9]{1,400})([eE][-+]?[0-9]{1,3})?")
_SPACES_IN_NUMBERS = str.maketrans("−", "-", " '’\xa0\u202f")
_WHOLE_WITH_A_POINT = re.compile(r"-?[0-9]{1,30}\.0*|-?[0-9](\.[0-9]{1,30})?[eE]\+[01]?[0-9]")
_MARKS = {"point": ".", "comma": ","}
_THREE_AFTER = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
"""Such a number could have decimals or be in thousands."""

Number = int | float


def cell_text(value: object) -> str:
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
    value = float(cell)  # it prints as it was typed, up to 15 digits
    return int(value) if value.is_integer() else value


def is_number(cell: str) -> bool:
    return number(cell) is not None or number(cell, ",") is not None


def read_numbers(
    cells: Sequence[str],
    place: Callable[[int], str],
    given_mark: str | None,
    separator: str = " ",
    what: str = "a cost",
) -> list[Number]:
    """Return the numbers in these cells, which share one decimal mark. `place` names a cell."""
    different = list(dict.fromkeys(cells))
    mark = _MARKS[given_mark] if given_mark else _decimal_mark(different, separator)
    values: dict[str, Any] = {cell: number(cell, mark) for cell in different}
    for cell in (cell for cell in different if values[cell] is None):
        raise InputError(f"{place(cells.index(cell))}: {what} must be a number, not {quote(cell)}")
    return list(map(values.__getitem__, cells))


def settled_mark(cells: Iterable[str]) -> str | None:
    """Return the decimal mark, if some cell can be read by only one."""
    for cell in (cell for cell in cells if "." in cell or "," in cell):
        if len(readable := [mark for mark in ".," if number(cell, mark) is not None]) == 1:
            return readable[0]
    return None


def _decimal_mark(cells: list[str], separator: str) -> str:
    if mark := settled_mark(cells):
        return mark
    doubtful = [cell for cell in cells if _THREE_AFTER.fullmatch(cell)]
    # Those who part thousands by a point part cells by a semicolon, and nobody pads only some.
    is_padded = len(doubtful) < len(cells) and any(cell.endswith("0") for cell in doubtful)
    for cell in doubtful:
        if "," in cell or separator == ";" or (is_padded and separator != ","):
            mark, other = ("comma", "point") if "," in cell else ("point", "comma")
            raise AmbiguityError(
                f"the {mark} in {cell} could be a decimal mark or part thousands",
                choice("it is a decimal mark", "--decimal-mark", mark),
                choice("it parts thousands", "--decimal-mark", other),
            )
    return "."
