"""Which mark parts the cells of a table. Every reader asks here."""

import re
from collections import Counter
from collections.abc import Sequence

from crossleap.errors import InputError
from crossleap.formats.notes import AmbiguityError, choice
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import BARS, SEPARATORS, USUAL_MARKS, Line, split

SAMPLED_LINES = 200
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"(?![^\s,;|])')
Cells = list[Sequence[str]]


def separator_of(lines: Sequence[Line], marks: str = USUAL_MARKS) -> str:
    """Return the one of `marks`, or the space, that parts the cells.

    Most of the lower lines must have it, as the upper ones may be a title. Of several such marks,
    it is the one that gives most rows the same number of cells.
    """
    filled = [line for line in lines[-SAMPLED_LINES:] if not line.is_blank and not line.is_rule]
    if "\t" in marks and _has_cells_between_tabs([line.text for line in filled]):
        return "\t"
    unquoted = _QUOTED.sub("x", "\n".join(line.text for line in filled)).translate(BARS)
    texts = [text.strip() for text in unquoted.split("\n")]
    bare = texts[len(texts) // 2 :]
    frequent = [mark for mark in marks if _most_have(bare, re.escape(mark))]
    if not frequent:
        return " "
    if _most_have(bare, rf"(?<![\s{re.escape(marks)}])\s"):  # other spaces only follow a mark
        frequent.append(" ")
    return _best({mark: _cells(filled, mark) for mark in frequent}, marks.startswith("|"))


def _most_have(texts: list[str], pattern: str) -> bool:
    marked = list(filter(re.compile(pattern).search, texts))
    return 2 * len(marked) >= len(texts) > 0


def _best(tables: dict[str, Cells], may_be_drawn: bool) -> str:
    if "|" in tables and may_be_drawn:
        return "|"
    evenness = {mark: _evenness(rows) for mark, rows in tables.items()}
    if evenness.get(" ") and _has_decimal_commas(tables[" "]) and "," in tables:
        return "\t" if evenness.get("\t", 0) >= evenness[" "] else " "
    best = [mark for mark in tables if evenness[mark] == max(evenness.values())]
    if len(best) == 1 or any(_has_decimal_commas(tables[mark]) for mark in best if mark != ","):
        return best[0]
    # A mark that leaves numbers in cells of their own is the truer one.
    numbers = {mark: _numbers_in_a_row(tables[mark]) for mark in best}
    best = [mark for mark in best if numbers[mark] == max(numbers.values())]
    if {";", ","} <= set(best):
        raise _commas_or_semicolons()
    return best[0]


def _commas_or_semicolons() -> AmbiguityError:
    named = (name for name, mark in SEPARATORS.items() if mark in (";", ","))
    choices = (choice(f"the {name}s do", "--separator", name) for name in named)
    return AmbiguityError("commas or semicolons could part its cells", *choices)


def _has_cells_between_tabs(texts: list[str]) -> bool:
    """Return whether all have as many tabs, and not as an indent. Most cells may be empty."""
    counts = {text.count("\t") for text in texts}
    indents = {len(text) - len(text.lstrip("\t")) for text in texts}
    return len(counts) == 1 and len(indents) > 1


def _cells(lines: list[Line], mark: str) -> Cells:
    try:
        rows = split(lines, mark)
    except InputError:  # a quote that is left open is reported when the table is read
        rows = split([Line(number, text.replace('"', "")) for number, text in lines], mark)
    return [row.cells for row in rows if any(row.cells)]


def _evenness(rows: Cells) -> float:
    """Return the share of the rows that have the commonest number of cells above one."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths.values(), default=0) / max(1, len(rows))


def _numbers_in_a_row(rows: Cells) -> int:
    return len([cell for cells in rows[-1:] for cell in cells if is_number(cell)])


def _has_decimal_commas(rows: Cells) -> bool:
    """Return whether the rows below the first have commas, and each stands inside a number."""
    with_commas = [cell for cells in rows[1:] or rows for cell in cells if "," in cell]
    return bool(with_commas) and all(re.fullmatch(r"-?[\d.]+,\d+", x) for x in with_commas)
