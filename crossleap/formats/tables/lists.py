"""Tables that are written as JSON or Python lists."""

import ast
import json
import re
from collections.abc import Iterable
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.tokenizer import Row

_COMMENTS = r"(?:(?:#|//)[^\n]*\n\s*)*"
_ASSIGNMENT = re.compile(rf"\A\s*{_COMMENTS}(?:[\w ]+(?::[^=\n]*)?=\s*)?(?:[\w.]*array\()?")
_IN_BRACES = re.compile(r"(?:[^={}\n]*=\s*)?(\{\s*\{[^:]*\})\s*;?")
"""As C and Mathematica write a table."""
_ROW = re.compile(r"""[\[(]([^\[\]()"'#]+)[\])]""")
_BARE_ROWS = re.compile(rf"(?s)(?=.*[A-Za-z])(?=.*,)\[(\s*{_ROW.pattern}\s*,?)++\s*\];?")
"""A list of rows whose words have no quotes."""
_OPENING = re.compile(rf"""[\[(]\s*{_COMMENTS}[\[("'\d-]""")


def listed(text: str) -> Any | None:
    """Return the value of a list, perhaps after `name =`; None if the text is no list."""
    if "```" in text:
        text = re.sub(r"(?m)^```[a-z]*[ \t]*$", "", text)
    body = _ASSIGNMENT.sub("", text).strip()
    if braces := _IN_BRACES.fullmatch(body):
        body = braces[1].translate(str.maketrans("{}", "[]"))
    if _BARE_ROWS.fullmatch(body):
        return [[cell.strip() for cell in row.split(",")] for row in _ROW.findall(body[1:])]
    if not _OPENING.match(body):
        return None
    if re.fullmatch(r"\[[-+\d.e\s\[\]]*\]\)?", body):  # as NumPy prints an array, with no commas
        body = re.sub(r"(?<=[\d.\]])\s+(?=[-\d\[])", ", ", body)
    return literal(body.rstrip(";").removesuffix(")" if body[0] == "[" else ""))


def literal(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        trouble = str(error)[:100]
    try:
        return ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise InputError(
            f"it opens like a list, but is neither JSON nor Python ({trouble})"
        ) from None


def rows_of(table: Any) -> list[Row]:
    """Return a list of strings or of lists as rows. Each counts as a line."""
    table = table.tolist() if hasattr(table, "tolist") else table
    if not _is_list(table):
        raise InputError(f"expected a list of rows, not {quote(table)}")
    rows = []
    for number, row in enumerate(table, 1):
        if not _is_list(row):
            raise InputError(f"row {number} is {quote(row)}; give each row as a string or a list")
        cells = row.rstrip("\r\n") if isinstance(row, str) else list(map(cell_text, row))
        rows.append(Row(number, cells))
    return rows


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, bytes | dict)
