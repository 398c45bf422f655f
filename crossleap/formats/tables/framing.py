"""What may stand round a table: a title, a line with its size, and row and column labels."""

import re
from collections.abc import Callable, Sequence

from crossleap.errors import quote
from crossleap.formats.notation import file_name
from crossleap.formats.notes import Choice, Notes, lines_named
from crossleap.formats.tables.tokenizer import Line

_WORD = re.compile(r"[^\W\d_]{2}")
_SIZE = re.compile(r'"?([1-9][0-9]{0,29})"?(?:\s*[\s,;x×]\s*"?([0-9]{1,30})"?)?[\s,;]*')
_LEADING_LABEL = re.compile(r'\s*\|?\s*"?([0-9]{1,8})"?(?: ?[,;\t│║]| ?\| ?| )')
_TRAILING_LABEL = re.compile(r"[\s,;|]+([0-9]{1,8})\s*$")
_BETWEEN_LABELS = re.compile(r'[\s,;|"]+')
SHOWN = 40


def without_title(
    lines: list[Line], fit: Callable[[str], float], notes: Notes, *otherwise: Choice
) -> list[Line]:
    """Return the lines without the title that they open with, and note it.

    A leading line is a title if it has a word, and under half of it could be part of a row. `fit`
    gives that share. A line drawn under a title belongs to it.
    """
    last = max((place for place, line in enumerate(lines) if not line.is_blank), default=0)
    title: list[Line] = []
    begin = 0
    for place, line in enumerate(lines[:last]):
        if line.is_blank:
            continue
        could_be_title = _WORD.search(line.text) or (title and line.is_rule)
        if not could_be_title or fit(line.text) >= 0.5:
            break
        title.append(line)
        begin = place + 1
    if not title:
        return lines
    named = lines_named([line.number for line in title])
    verb = "was" if len(title) == 1 else "were"
    notes.add(
        f"{named} ({quote(title[0].text.strip(), SHOWN)}) {verb} skipped as a title", *otherwise
    )
    while not lines[begin].text.strip(",;\t"):
        begin += 1
    return lines[begin:]


def share(cells: Sequence[str], fits: Callable[[str], object]) -> float:
    """Return the share of the cells that fit."""
    return len([cell for cell in cells if fits(cell)]) / max(1, len(cells))


def size_in(text: str) -> tuple[int, int] | None:
    """Return the two numbers of a size line, in its own order. One number stands for both."""
    match = _SIZE.fullmatch(text.strip().lower())
    return (int(match[1]), int(match[2] or match[1])) if match else None


def counts_columns(cells: Sequence[str]) -> bool:
    """Return whether these are the letters from a, or the numbers from 0 or from 1."""
    given, places = [cell.lower() for cell in cells], range(len(cells))
    runs = ([file_name(i + 1) for i in places], *([str(i + b) for i in places] for b in (0, 1)))
    return len(cells) > 1 and given in runs


def _may_be_data(axis: str, first_row: str, has_row_labels: bool) -> bool:
    """Digits in order may well be squares, and so may letters with nothing between them."""
    labels = _labels_in(axis)
    if labels[0].isdigit():
        return not (has_row_labels and _has_a_corner(axis, first_row))
    is_spaced = len(labels) == len(_BETWEEN_LABELS.split(axis.strip()))
    return not (has_row_labels or is_spaced)


def without_labels(lines: list[Line], notes: Notes) -> list[Line]:
    """Return a diagram without its coordinates: a line of column labels, and each row's number."""
    filled = [line for line in lines if not line.is_blank and not line.is_rule]
    axes = [line for line in dict.fromkeys(filled[:1] + filled[-1:]) if _is_axis(line.text)]
    rows = [line for line in filled if line not in axes]
    if not axes or not rows:
        return lines
    labels = [_LEADING_LABEL.match(row.text) for row in rows]
    numbers = [int(label[1]) for label in labels if label]
    has_row_labels = len(numbers) == len(rows) and _counts_rows(numbers)
    if _may_be_data(axes[0].text, rows[0].text, has_row_labels):
        return lines
    what = f"{lines_named([line.number for line in axes])} as column labels"
    if has_row_labels:
        what += ", and the number that opens each row as its label"
        rows = [Line(r.number, r.text[x.end() :]) for r, x in zip(rows, labels, strict=True) if x]
        rows = _without_trailing_labels(rows, numbers)
    notes.add(f"it is read with {what}")
    return rows


def _labels_in(text: str) -> list[str]:
    words = [word for word in _BETWEEN_LABELS.split(text) if word]
    return list(words[0]) if len(words) == 1 else words


def _is_axis(text: str) -> bool:
    return counts_columns(_labels_in(text))


def _counts_rows(numbers: list[int]) -> bool:
    ascending = sorted(numbers)
    is_run = ascending[0] <= 1 and ascending == list(range(ascending[0], ascending[-1] + 1))
    return is_run and numbers in (ascending, ascending[::-1])


def _has_a_corner(axis: str, row: str) -> bool:
    """Return whether the line of labels leaves room for the rows' labels."""
    cells = [len([w for w in _BETWEEN_LABELS.split(text) if w]) for text in (axis, row)]
    return cells[0] != cells[1]


def _without_trailing_labels(rows: list[Line], numbers: list[int]) -> list[Line]:
    labels = [_TRAILING_LABEL.search(row.text) for row in rows]
    if len(rows) < 3 or [label and int(label[1]) for label in labels] != numbers:
        return rows
    return [Line(r.number, r.text[: x.start()]) for r, x in zip(rows, labels, strict=True) if x]
