"""The cells of a board that is drawn with numbers, perhaps in a frame."""

import re

from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.separators import separator_of
from crossleap.formats.tables.tokenizer import Line, Row


def cells_of(lines: list[Line]) -> list[Row]:
    """Return a drawn board's cells, without its rules, frames and brackets."""
    lines = [line for line in lines if not line.is_blank and not line.is_rule]
    lines = [Line(number, text.translate(dict.fromkeys(b"[]()", " "))) for number, text in lines]
    separator = separator_of(lines, tokenizer.BAR + tokenizer.USUAL_MARKS)
    rows = tokenizer.split(lines, separator)
    if separator != " " and any(" " in cell or "\t" in cell for cell in rows[0].cells):
        rows = tokenizer.split([Line(n, re.sub("[|│║┃]", " ", text)) for n, text in lines], " ")
    if separator in tokenizer.USUAL_MARKS and all(not row.cells[-1] for row in rows):
        rows = [Row(number, cells[:-1]) for number, cells in rows]
    return rows
