"""A failure as its reader wants to see it: the input, both answers and the board."""

from collections.abc import Iterator

from crossleap.stress.tester import Failure, Tester
from crossleap.text import printable

MOST_LINES, MOST_COLUMNS = 30, 150
PASTED_CHARACTERS = 4000
"""An input of no more is printed whole."""


def account(tester: Tester, failure: Failure) -> list[str]:
    """A second backend confirms the right answer, unless the solution gave none to compare."""
    text = failure.input.text
    lines = list(_excerpt("input", text, is_whole=len(text) <= PASTED_CHARACTERS))
    lines += _excerpt("your output", failure.output)
    has_no_output = failure.grade.verdict in ("crash", "timeout", "runaway-output")
    if (has_no_output and len(text) > PASTED_CHARACTERS) or not (answer := tester.answer(failure)):
        return lines
    truth = tester.oracle(failure.blamed)
    lines += _excerpt(f"a right answer (from {' and '.join(tester.oracle.confirm(truth))})", answer)
    if picture := tester.task.picture(failure.blamed, truth):
        is_a_board = not truth.states and len(tester.task.shape(failure.blamed)) == 2
        lines += _excerpt("the board" if is_a_board else "a right route", picture)
    return lines


def _excerpt(title: str, text: str, is_whole: bool = False) -> Iterator[str]:
    most_lines, most_columns = (len(text), len(text)) if is_whole else (MOST_LINES, MOST_COLUMNS)
    lines = text.rstrip("\n").split("\n", most_lines)
    yield f"{title}:"
    for line in lines[:most_lines] if text.strip() else ["(nothing)"]:
        shown = printable(line[:most_columns].replace("\t", " "))
        yield f"  {shown}..." if len(line) > most_columns and text.strip() else f"  {shown}"
    if len(lines) > most_lines and text.strip():
        yield "  ..."
