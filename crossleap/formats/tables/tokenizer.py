"""From text to lines, and from lines to cells. What the cells mean is each reader's business."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import StringIO
from typing import Any, NamedTuple

from crossleap.errors import InputError
from crossleap.formats.options import Reading
from crossleap.limits import MAX_TEXT_BYTES

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "none": ""}
USUAL_MARKS = "\t;,"
BAR = "|"
BARS = str.maketrans("│║┃", BAR * 3)
_FENCE = re.compile(r"```[a-z]*\s*")
"""As round a block that was copied from Markdown."""
_DECLARED = re.compile(r'(?i)\s*"?sep=(.)"?[ \t,;]*(?m:$)')
"""A first line by which a spreadsheet names its separator."""
_RULE = re.compile(r"[\s|+:]*[-=_─-╿]{3}[-=_─-╿\s|+:]*|(\s*\+[-=]+)+\+\s*|(\|[\s:]*-+[\s:]*)+\|")


class Line(NamedTuple):
    """A line of a file, with its number."""

    number: int
    text: str

    @property
    def is_blank(self) -> bool:
        """Whether it has no cell with anything in it."""
        return not self.text.strip(' \t,;"\xa0')

    @property
    def is_rule(self) -> bool:
        """Whether it is a line drawn across a table."""
        return bool(_RULE.fullmatch(self.text))


class Row(NamedTuple):
    """A row of cells, with the number of its first line."""

    line: int
    cells: Sequence[str]
    """A list, or a string with a character for each."""


def separator_named(name: str) -> str:
    separator = SEPARATORS.get(name.lower(), name.replace("\\t", "\t"))
    if len(separator) > 1:
        raise InputError(f"a separator is one character, or one of {', '.join(SEPARATORS)}")
    return separator


def as_declared(text: str, reading: Reading) -> Reading:
    """Return the reading with the separator that the text's first line names, if none was given."""
    declared = _DECLARED.match(text[:100])
    is_new = declared and reading.separator is None
    return replace(reading, separator=declared[1]) if declared and is_new else reading


def lines_of(text: str, first: int = 1) -> list[Line]:
    """Return all but the empty lines at either end, with no space taken away."""
    lines = [Line(*pair) for pair in enumerate(text.split("\n"), first)]
    if "```" in text or _DECLARED.match(text[:100]):
        lines = [x for x in lines if not (_FENCE.fullmatch(x.text) or _DECLARED.fullmatch(x.text))]
    while lines and not lines[-1].text:
        lines.pop()
    return lines[next((place for place, line in enumerate(lines) if line.text), 0) :]


def split(lines: Iterable[Line], separator: str) -> list[Row]:
    """Return a row for each line that is not blank. A quoted cell may run over several lines."""
    filled = [line for line in lines if line.text.strip() or separator.strip(" ") in line.text]
    if not separator:
        return [Row(number, text.strip()) for number, text in filled if text.strip()]
    if separator == " ":
        return [Row(number, _words(text)) for number, text in filled if text.strip()]
    if separator == BAR:
        filled = [Line(line.number, _unframed(line.text)) for line in filled if not line.is_rule]
    return list(_delimited(filled, separator))


def _words(text: str) -> list[str]:
    if '"' not in text:
        return text.split()
    words = re.findall(r'"((?:[^"]|"")*)"(?!\S)|(\S+)', text)
    return [quoted.replace('""', '"') or bare for quoted, bare in words]


def _unframed(text: str) -> str:
    text = text.translate(BARS).strip()
    return text[1:-1] if text.startswith(BAR) and text.endswith(BAR) else text


def _delimited(lines: list[Line], separator: str) -> Iterator[Row]:
    texts = (f"{line.text}\n" for line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    read = 0
    try:
        for cells in reader:
            if reader.line_num > read + 1:
                _require_closed_quotes(lines[read : reader.line_num], separator, len(cells))
            yield Row(lines[read].number, [cell.strip() for cell in cells] or [""])
            read = reader.line_num
    except csv.Error as error:
        raise InputError(f"line {lines[read].number}: {error}") from None


def _require_closed_quotes(lines: list[Line], separator: str, width: int) -> None:
    """One row runs over these lines. A quote that was left open would swallow whole rows."""
    texts = [f"{line.text}\n" for line in lines]
    are_rows = width > 1 and all(text.count(separator) >= width - 1 for text in texts)
    try:
        list(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        are_rows = True
    if are_rows:
        raise InputError(
            f"line {lines[0].number}: a quote is opened and not closed; close it or remove it"
        )


def without_empty_columns(rows: list[Row]) -> list[Row]:
    """Return the rows without the columns at either side that a spreadsheet leaves empty."""
    filled = [[i for i, cell in enumerate(row.cells) if cell] for row in rows]
    first = min((places[0] for places in filled if places), default=0)
    last = max((places[-1] for places in filled if places), default=0)
    return [Row(row.line, row.cells[first : last + 1]) for row in rows]


def numbers_in(text: str, separator: str) -> Any:
    """Return a text that is nothing but rows of numbers as a NumPy table, or else None.

    This is the quick way through a large file. Whatever it refuses is read line by line. So are
    numbers such as 01 and +1, which may be names.
    """
    import numpy as np

    if ("+" in text and re.search(r"\+(?<![eE]\+)", text)) or _has_a_leading_zero(text):
        return None
    for kind in (np.int64, np.float64):
        if (table := _at_once(text, separator, kind)) is not None:
            is_exact = kind is np.int64 or (np.abs(table) < 2**53).all()
            return table if is_exact else None
    return None


def words_in(text: str, separator: str) -> Any:
    """As `numbers_in`, for any cells, if each line is a row and each quote is round a cell."""
    import numpy as np

    text, mark = text.strip("\n"), re.escape(separator)
    is_loose = any(gap in text for gap in (f" {separator}", f"{separator} ", " \n", "\n "))
    if '"' in text or separator == " " or is_loose:
        edge = f"{mark}\n"
        if '"' in re.sub(rf'(?<![^{edge}])"[^"\n]*"(?![^{edge}])', "", text):
            return None
        table = _at_once(text, separator, object)
        is_whole = table is not None and len(table) == text.count("\n") + 1
        return np.frompyfunc(str.strip, 1, 1)(table) if is_whole else None
    codes = np.frombuffer(f"{text}\n".encode(), np.uint8)
    ends = codes[(codes == ord(separator)) | (codes == ord("\n"))]
    width = text.partition("\n")[0].count(separator) + 1
    is_even = (ends[width - 1 :: width] == ord("\n")).all()
    if not is_even or len(ends) != width * (text.count("\n") + 1):
        return None
    return np.array(text.replace("\n", separator).split(separator), object).reshape(-1, width)


def _at_once(text: str, separator: str, kind: type) -> Any:
    import numpy as np

    try:
        with warnings.catch_warnings(action="error"):
            delimiter = separator.strip(" ") or None
            return np.loadtxt(StringIO(text), kind, None, delimiter, ndmin=2, quotechar='"')
    except (ValueError, OverflowError, Warning):
        return None


def _has_a_leading_zero(text: str) -> bool:
    """Return whether a number begins as 01 or -0 do. An exponent may."""
    import numpy as np

    codes = np.frombuffer(f"  {text} ".encode(), np.uint8)
    is_in_a_number = codes - ord(".") <= ord("9") - ord(".")
    zeros = np.flatnonzero((codes[1:] == ord("0")) & ~is_in_a_number[:-1]) + 1
    zeros = zeros[(codes[zeros + 1] != ord(".")) & ~np.isin(codes[zeros - 2], list(b"eE"))]
    return bool((is_in_a_number[zeros + 1] | (codes[zeros - 1] == ord("-"))).any())
