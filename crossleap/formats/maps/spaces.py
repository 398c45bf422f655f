"""Whether the spaces of a map stand between its squares, are squares, or are its margins."""

from collections.abc import Sequence

from crossleap.formats.maps.legend import Symbols
from crossleap.formats.notes import AmbiguityError, Choice, choice
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.tokenizer import Line

Sizes = Sequence[tuple[int, int]]
"""The rows and columns that the map may have; empty if nothing says."""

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


def squared(rows: list[Line], symbols: Symbols, sizes: Sizes) -> list[Line]:
    """Where spaces are squares, give back those that were trimmed. Elsewhere drop the margins."""
    filled = [row for row in rows if row.text.strip()]
    if " " in symbols.roles:
        return _padded_as_told(rows, filled, sizes)
    indent = _indent(filled)
    trimmed = [Line(number, text[indent:].rstrip()) for number, text in filled]
    characters = set("".join(text for _, text in filled))
    has_other_floor = any(map(symbols.may_be_floor, characters - {" "}))
    if (has_other_floor or " " not in characters) and not any(" " in text for _, text in trimmed):
        return trimmed
    if aligned := _evened_out(filled):
        height, width = len(aligned), _width(aligned)
        if (height, width) in sizes:
            return _cut_or_filled(aligned, width)
        if not sizes:
            raise AmbiguityError(
                "its rows are indented unevenly, or open with floor",
                AS_FLOOR,
                _as_indent(height, width),
            )
    return _of_a_size(rows, filled, sizes) or _padded(rows, filled, symbols)


def _as_indent(height: int, width: int) -> Choice:
    return choice("they are an indent to remove", "--board", f"{height}x{width}")


def _evened_out(rows: list[Line]) -> list[Line] | None:
    """Return the rows of a rectangle that an uneven indent may have spoiled, or else None.

    Copying often loses the indent of the first line.
    """
    if len({_indent([row]) for row in rows}) < 2:
        return None
    stripped = [Line(number, text.strip()) for number, text in rows]
    if len({len(row.text) for row in stripped}) == 1:
        return stripped
    indent = _indent(rows[1:])
    rest = [Line(number, text[indent:]) for number, text in rows[1:]]
    has_lost_its_indent = _indent(rows[:1]) < indent and len(stripped[0].text) == _width(rest)
    return [stripped[0], *rest] if has_lost_its_indent else None


def _width(filled: list[Line]) -> int:
    return max((len(text.rstrip()) for _, text in filled), default=0)


def _cut_or_filled(rows: list[Line], length: int) -> list[Line]:
    return [Line(number, text[:length].ljust(length)) for number, text in rows]


def _of_a_size(rows: list[Line], filled: list[Line], sizes: Sizes) -> list[Line] | None:
    for height, length in sizes:
        for kept in (rows, filled):
            indent = 0 if _width(filled) <= length else _indent(filled)
            if len(kept) == height and _width(filled) - indent <= length:
                return _cut_or_filled([Line(n, text[indent:]) for n, text in kept], length)
    return None


def _blank_line(rows: list[Line], filled: list[Line]) -> AmbiguityError:
    blank, width = next(row.number for row in rows if not row.text.strip()), _width(filled)
    return AmbiguityError(
        f"line {blank} could be a row of floor or a blank line",
        choice("it is a row", "--board", f"{len(rows)}x{width}"),
        choice("it is not", "--board", f"{len(filled)}x{width}"),
    )


def _padded_as_told(rows: list[Line], filled: list[Line], sizes: Sizes) -> list[Line]:
    if sized := _of_a_size(rows, filled, sizes):
        return sized
    if len(rows) > 2 and not any(row.text for row in rows[1::2]):  # it may be double-spaced
        raise _blank_line(rows, filled)
    return _cut_or_filled(rows, max(len(row.text) for row in rows))


def _padded(rows: list[Line], filled: list[Line], symbols: Symbols) -> list[Line]:
    if len(filled) < len(rows):
        raise _blank_line(rows, filled)
    width, lengths = _width(filled), {len(row.text) for row in rows}
    if _indent(filled):
        raise AmbiguityError(
            "the spaces that open its rows could be floor or an indent",
            AS_FLOOR,
            _as_indent(len(rows), width - _indent(filled)),
        )
    ends_in_walls = all(symbols.roles.get(row.text[width - 1 : width]) == "wall" for row in rows)
    if max(lengths) > width and not (ends_in_walls and len(lengths) > 1):
        raise AmbiguityError(
            "the spaces that end its rows could be floor or not",
            AS_FLOOR,
            choice("they are not", "--board", f"{len(rows)}x{width}"),
        )
    return _cut_or_filled(rows, width)
