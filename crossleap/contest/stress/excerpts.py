"""Inputs and outputs, cut to what a terminal can show."""

from collections.abc import Iterator, Mapping

from crossleap.text import printable

MOST_LINES, MOST_COLUMNS = 30, 150
PASTED_CHARACTERS = 4000
"""An input of no more is printed whole."""


def excerpt(title: str, text: str, is_whole: bool = False) -> Iterator[str]:
    most_lines, most_columns = (len(text), len(text)) if is_whole else (MOST_LINES, MOST_COLUMNS)
    lines = text.rstrip("\n").split("\n", most_lines)
    yield f"{title}:"
    for line in lines[:most_lines] if text.strip() else ["(nothing)"]:
        shown = printable(line[:most_columns].replace("\t", " "))
        yield f"  {shown}..." if len(line) > most_columns and text.strip() else f"  {shown}"
    if len(lines) > most_lines and text.strip():
        yield "  ..."


def side_by_side(heading: str, given: str, outputs: Mapping[str, str]) -> str:
    """Return a message with an input and some outputs under it."""
    lines = [printable(heading), *excerpt("input", given, len(given) <= PASTED_CHARACTERS)]
    lines += [line for title, text in outputs.items() for line in excerpt(title, text)]
    return "\n".join(lines)
