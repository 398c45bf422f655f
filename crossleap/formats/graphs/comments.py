"""Which rows of a table are comments. A mark such as `#` may also be a part of a name."""

import re

from crossleap.errors import quote
from crossleap.formats.notes import AmbiguityError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import Line, Row

USUAL_MARKS = "#|%|//"


def without_comments(
    rows: list[Row], texts: dict[int, str], separator: str, reading: Reading
) -> tuple[list[Row], list[Line]]:
    """Return the rows without their comments and remarks, and the lines that are comments."""
    marks = re.escape(reading.comment) if reading.comment else USUAL_MARKS
    if reading.comment == "none" or not any(re.search(marks, text) for text in texts.values()):
        return rows, []
    opening = re.compile(rf"\s*({marks})+")
    marked = [row for row in rows if opening.match(texts[row.line])]
    plain = [row for row in rows if not opening.match(texts[row.line])]
    names = {cell for row in plain for cell in row.cells}
    skipped = {
        row.line
        for row in marked
        if reading.comment or not plain or _is_comment(row, opening, plain, names, separator)
    }
    kept = [
        _without_remark(row, texts[row.line], names, separator, reading)
        for row in rows
        if row.line not in skipped
    ]
    return kept, [Line(line, opening.sub("", texts[line], 1)) for line in sorted(skipped)]


def _doubt(line: int, text: str) -> AmbiguityError:
    mark = next(iter(re.findall(USUAL_MARKS, text)))
    return AmbiguityError(
        f"line {line}: the {mark} in {quote(text, 30)} could open a comment, or belong to a name",
        choice("it opens a comment", "--comment", mark),
        choice("it belongs to the name", "--comment", "none"),
    )


def _is_comment(
    row: Row, opening: re.Pattern[str], plain: list[Row], names: set[str], separator: str
) -> bool:
    cells, usual = row.cells, plain[-1].cells
    bare = opening.sub("", cells[0], 1)
    pairs = zip(cells[1:], usual[1:], strict=False)
    has_its_numbers = all(is_number(cell) for cell, other in pairs if is_number(other))
    if bare and cells[0] in names:
        return False
    if row.line < plain[0].line and len(cells) == len(usual) and not bare:
        return separator == " "  # elsewhere it heads a column of row numbers
    could_name_a_matrix = len(cells) == len(usual) == len(plain) and row.line < plain[0].line
    if could_name_a_matrix and separator != " " and not bare[0].isspace():
        raise _doubt(row.line, cells[0])
    if len(cells) != len(usual) or not has_its_numbers or not bare:
        return True
    return _is_a_row_commented_out(row, bare, row.line < plain[0].line, names, separator)


def _is_a_row_commented_out(
    row: Row, bare: str, is_on_top: bool, names: set[str], separator: str
) -> bool:
    """Judge a marked line that is shaped as a row. `bare` is its first cell without the mark."""
    cells = row.cells
    is_spaced, is_a_node = bare[0].isspace(), bare.strip() in names or is_number(bare.strip())
    has_a_node = not names.isdisjoint(cells[1:2]) or is_a_node
    if is_spaced and (is_a_node or not has_a_node):
        return True
    if is_on_top and not has_a_node and not any(map(is_number, cells)):
        return True
    if separator != " " and not is_on_top and not (is_spaced or is_a_node):
        return False
    raise _doubt(row.line, cells[0])


def _without_remark(row: Row, text: str, names: set[str], separator: str, reading: Reading) -> Row:
    """A remark follows a space. After a number it is sure, and after a known name in doubt."""
    mark = reading.comment or "#"
    if mark not in text:
        return row
    for place, cell in enumerate(row.cells):
        before, found, _ = f" {cell} ".partition(f" {mark} ")
        before = before.strip()
        if not found or not place or f'"{cell}' in text:
            continue
        if is_number(before) or reading.comment or separator == " ":
            return Row(row.line, [*row.cells[:place], *filter(None, [before])])
        if before in names and place == len(row.cells) - 1:
            raise _doubt(row.line, cell)
    return row
