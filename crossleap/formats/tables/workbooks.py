"""Files that may be workbooks. A sheet becomes the text of a table, and is read as any other."""

import csv
import re
from dataclasses import replace
from io import BytesIO, StringIO

from crossleap.errors import InputError, unknown
from crossleap.formats.notes import AmbiguityError, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables.numbers import cell_text
from crossleap.text import WORKBOOK_OPENINGS, PathLike, as_text_bytes, read_bytes

MOST_OFFERED = 12


def read_table_bytes(path: PathLike, reading: Reading) -> tuple[bytes, Reading]:
    """Return a text file's bytes or a workbook's sheet, and how they are to be read."""
    data = read_bytes(path)
    if not data.startswith(WORKBOOK_OPENINGS):
        return as_text_bytes(data), reading
    rows = _sheet(data, reading.sheet)
    has_typed_commas = any(re.fullmatch(r"-?[\d.]+,[\d.,]+", cell) for row in rows for cell in row)
    csv.writer(text := StringIO(), lineterminator="\n").writerows(rows)
    mark = reading.decimal_mark or (None if has_typed_commas else "point")
    separator = reading.separator if len(rows[0]) == 1 else ","
    return text.getvalue().encode(), replace(reading, separator=separator, decimal_mark=mark)


def _sheet(data: bytes, wanted: str | None) -> list[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        if wanted is not None and wanted not in book.sheet_names:
            raise unknown("sheet", wanted, book.sheet_names)
        names = book.sheet_names if wanted is None else [wanted]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except CalamineError as error:
        raise InputError(
            f"it is a zip archive, or a workbook that cannot be opened ({str(error)[:100]}); "
            "unpack it, or save the table as CSV"
        ) from None
    filled = [name for name, sheet in sheets.items() if sheet.height]
    if len(filled) > 1:
        choices = (choice("that is it", "--sheet", name) for name in filled[:MOST_OFFERED])
        raise AmbiguityError("several sheets could hold the table", *choices)
    if not filled:
        raise InputError("its sheet is empty")
    rows = sheets[filled[0]].to_python(skip_empty_area=False)
    return [[_text(cell) for cell in row] for row in rows]


def _text(cell: object) -> str:
    return cell.replace("\r", "") if isinstance(cell, str) else cell_text(cell)
