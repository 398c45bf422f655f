"""Whether the spaces of a map stand between its squares, are squares, or are its margins."""

from collections.abc import Sequence

from crossleap.formats.maps.legend import Symbols
from crossleap.formats.notes import AmbiguityError, Choice, choice
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.tokenizer import Line

Sizes = Sequence[tuple[int, int]]
"""The rows and columns that the map may have; empty if nothing says."""

TAB_WIDTH, LEAST_INDENT = 4, 2
AS_FLOOR = choice("they are floor", "--legend", "free= ")
AS_SEPARATORS = choice("they only stand between squares", "--separator", "space")


def _two_readings() -> AmbiguityError:
    return AmbiguityError("its spaces could be floor or separators", AS_FLOOR, AS_SEPARATORS)


def _indent(lines: Sequence[Line]) -> int:
    return min((len(text) - len(text.lstrip()) for _, text in lines if text.strip()), default=0)


def every_second_character(lines: Sequence[Line]) -> list[Line] | None:
    """Return the rows without the space after each square, if every square has one."""
    indent = _indent(lines)
    rows = [Line(number, text[indent:].rstrip()) for number, text in lines]
    if any(text[1::2].strip() for _, text in rows):
        return None
    return [Line(number, text[::2]) for number, text in rows]


def are_separators(lines: list[Line], symbols: Symbols, sizes: Sizes) -> bool:
    """Return whether the spaces only stand between squares."""
    texts = [line.text.strip() for line in lines if line.text.strip()]
    if not any(" " in text for text in texts):
        return False
    rows = [text.split() for text in texts]
    words = {word for row in rows for word in row}
    is_table = len(set(map(len, rows))) == 1 and all(map(symbols.is_one_square, words))
    halved = every_second_character(lines)
    if is_table or halved:
        width = len(rows[0]) if is_table else max(len(text) for _, text in halved or ())
        if sizes:
            return (len(rows), width) in sizes
        if is_table and any(symbols.may_be_floor(cell_text(word)) for word in words):
            return True
        raise _two_readings()
    if _may_be_in_groups(rows, symbols):
        raise _two_readings()
    return False


def _may_be_in_groups(rows: list[list[str]], symbols: Symbols) -> bool:
    """Return whether the rows, with no spaces, are equally long and have a floor of their own."""
    closed_up = ["".join(row) for row in rows]
    has_floor = any(symbols.roles.get(symbol) == "free" for symbol in set("".join(closed_up)))
    return has_floor and len(set(map(len, closed_up))) == 1


def without_tab_indents(lines: list[Line]) -> list[Line]:
    """Return the lines with spaces for their tabs, if tabs only indent them."""
    rows = [line.text.lstrip() for line in lines]
    if any("\t" in row for row in rows) or all(len(row.strip()) < 2 for row in rows):
        return lines
    return [Line(number, text.expandtabs(TAB_WIDTH)) for number, text in lines]


def squared(
    rows: list[Line], symbols: Symbols, sizes: Sizes, blank_lines: str | None = None
) -> list[Line]:
    """Where spaces are squares, give back those that were trimmed. Elsewhere drop the margins."""
    filled = [row for row in rows if row.text.strip()]
    blanks = [row for row in rows if not row.text.strip()]
    if blank_lines == "skip":
        rows, blanks = filled, []
    is_in_doubt = bool(blanks) and not (blank_lines or sizes)
    # Rows of floor show how wide the map is.
    width = max([_width(filled), *(len(row.text) for row in blanks if blank_lines)])
    if " " in symbols.roles:
        if is_in_doubt and _may_be_double_spaced(rows):
            raise _blank_line(blanks)
        longest = max(len(row.text) for row in rows)
        return _of_a_size(rows, filled, width, sizes) or _cut_or_filled(rows, longest)
    has_a_row_of_spaces = any(len(row.text) >= width for row in blanks)
    if (trimmed := _without_margins(filled, symbols, has_a_row_of_spaces)) is not None:
        return trimmed
    if is_in_doubt:
        raise _blank_line(blanks)
    if aligned := _without_an_uneven_indent(rows if blank_lines else filled, sizes):
        return aligned
    return _of_a_size(rows, filled, width, sizes) or _padded(rows, width, symbols)


def _may_be_double_spaced(rows: list[Line]) -> bool:
    return len(rows) > 2 and not any(row.text for row in rows[1::2])


def _without_margins(
    filled: list[Line], symbols: Symbols, has_a_row_of_spaces: bool
) -> list[Line] | None:
    """Return the rows without the spaces round them, or None if spaces may be floor."""
    indent = _indent(filled)
    trimmed = [Line(number, text[indent:].rstrip()) for number, text in filled]
    characters = set("".join(text for _, text in filled))
    has_other_floor = any(map(symbols.may_be_floor, characters - {" "}))
    has_spaces = " " in characters or has_a_row_of_spaces
    if (has_other_floor or not has_spaces) and not any(" " in text for _, text in trimmed):
        return trimmed
    return None


def _without_an_uneven_indent(rows: list[Line], sizes: Sizes) -> list[Line] | None:
    """Return the rows evened out, if that gives the stated size. With no size stated, ask."""
    if not (aligned := _evened_out(rows)):
        return None
    size = len(aligned), max(len(row.text) for row in aligned)
    if not sizes:
        raise AmbiguityError(
            "its rows are indented unevenly, or open with floor", AS_FLOOR, _as_indent(*size)
        )
    return _cut_or_filled(aligned, size[1]) if size in sizes else None


def _as_indent(height: int, width: int) -> Choice:
    return choice("they are an indent to remove", "--board", f"{height}x{width}")


def _evened_out(rows: list[Line]) -> list[Line] | None:
    """Return the rows of a rectangle that an uneven indent may have spoiled, or else None.

    Copying often loses the indent of the first line.
    """
    filled = [row for row in rows if row.text.strip()]
    if len({_indent([row]) for row in filled}) < 2:
        return None
    stripped = [Line(number, text.strip()) for number, text in rows]
    if len({len(row.text) for row in stripped}) == 1:
        return stripped
    first, rest = stripped[0], rows[1:]
    indent, lengths = _indent(rest), {len(row.text) for row in rest}
    if _indent(rows[:1]) >= indent:
        return None
    if len(first.text) == _width(rest) - indent:
        return [first, *(Line(number, text[indent:].rstrip()) for number, text in rest)]
    if len(lengths) == 1 and 0 <= (lost := min(lengths) - len(rows[0].text)) <= indent:
        return [rows[0], *(Line(number, text[lost:]) for number, text in rest)] if lost else None
    if indent < LEAST_INDENT:
        return None
    return [rows[0], *(Line(number, text[indent:]) for number, text in rest)]


def _width(filled: list[Line]) -> int:
    return max((len(text.rstrip()) for _, text in filled), default=0)


def _cut_or_filled(rows: list[Line], length: int) -> list[Line]:
    return [Line(number, text[:length].ljust(length)) for number, text in rows]


def _of_a_size(rows: list[Line], filled: list[Line], width: int, sizes: Sizes) -> list[Line] | None:
    for height, length in sizes:
        for kept in (rows, filled):
            indent = 0 if width <= length else _indent(filled)
            if len(kept) == height and _width(filled) - indent <= length:
                return _cut_or_filled([Line(n, text[indent:]) for n, text in kept], length)
    return None


def _blank_line(blanks: list[Line]) -> AmbiguityError:
    return AmbiguityError(
        f"line {blanks[0].number} could be a row of floor or a blank line",
        choice("it is a row", "--blank-lines", "rows"),
        choice("it is not", "--blank-lines", "skip"),
    )


def _padded(rows: list[Line], width: int, symbols: Symbols) -> list[Line]:
    lengths = {len(row.text) for row in rows}
    if indent := _indent(rows):
        raise AmbiguityError(
            "the spaces that open its rows could be floor or an indent",
            AS_FLOOR,
            _as_indent(len(rows), width - indent),
        )
    ends_in_walls = all(symbols.roles.get(row.text[width - 1 : width]) == "wall" for row in rows)
    if max(lengths) > width and not (ends_in_walls and len(lengths) > 1):
        raise AmbiguityError(
            "the spaces that end its rows could be floor or not",
            AS_FLOOR,
            choice("they are not", "--board", f"{len(rows)}x{width}"),
        )
    return _cut_or_filled(rows, width)
