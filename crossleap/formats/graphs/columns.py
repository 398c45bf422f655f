"""Whether a table has a heading, and which of its columns hold what."""

import re
from collections.abc import Sequence
from itertools import combinations

from crossleap.errors import InputError, quote, unknown
from crossleap.formats.graphs.table import SAMPLE, NeedsEveryLineError, Table
from crossleap.formats.notes import AmbiguityError, Notes, choice
from crossleap.formats.options import Reading
from crossleap.formats.tables import tokenizer
from crossleap.formats.tables.framing import counts_columns
from crossleap.formats.tables.numbers import is_number
from crossleap.formats.tables.tokenizer import Row
from crossleap.model.resources import TIME

_NODE = "node|vertex|id|name|city|town|station|stop|point|airport|location|place|code|depot"
_FROM = "from|source|src|start|begin|origin|orig|init|tail|parent|u"
_TO = "to|target|dst|dest|destination|end|term|head|child|v"
TAIL = rf"(({_NODE}) ?)*({_FROM})( ?({_NODE}))*|({_NODE}) ?(1|a)( id)?"
HEAD = rf"(({_NODE}) ?)*({_TO})( ?({_NODE}))*|({_NODE}) ?(2|b)( id)?"
COST = r"weights?|costs?|w"
MEASURE = (
    r"(.* )?(weight|cost|len|length|dist|distance|km|kms|kilomet(er|re)s|miles?|met(er|re)s"
    r"|time|duration|min|mins|minutes|hours|seconds|price|fare|toll)( .*)?"
)
INDEX = r"|unnamed 0|index|no|(edge |link |road )?id"
AXES = {
    "euclidean": [rf"((coord|coordinate|pos) )?{axis}( ?(coord\w*|pos|km|m))?" for axis in "xyz"],
    "great-circle": [
        rf"(\w+ )?({axis})( (deg|degrees|dd|decimal|[ne]))?"
        for axis in ("lat|latitude?|breitengrad", "lon|lng|long|longitude?|längengrad")
    ],
}
NO_COSTS = choice("every edge costs 1", "--weight", "none")
MOST_OFFERED, MOST_TITLE_ROWS = 6, 8
LONGEST_CODE = 3


def matching(names: Sequence[str], pattern: str) -> list[int]:
    """Return the places of the names that fit, whatever their letter case and punctuation."""
    words = (re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z][a-z])", " ", name).strip() for name in names)
    return [place for place, word in enumerate(words) if re.fullmatch(pattern, word.lower())]


def names_the_ends(names: Sequence[str]) -> bool:
    return bool(matching(names, TAIL) and matching(names, HEAD))


def named_axes(names: Sequence[str]) -> dict[str, list[list[int]]]:
    """Return for each metric whose coordinates are named the columns that may hold each."""
    found = {metric: [matching(names, axis) for axis in axes] for metric, axes in AXES.items()}
    return {metric: list(filter(None, axes)) for metric, axes in found.items() if all(axes[:2])}


def has_known_names(names: Sequence[str]) -> bool:
    """Return whether they name an edge's ends or a place's coordinates."""
    return names_the_ends(names) or bool(named_axes(names))


def heading_of(table: Table, reading: Reading, notes: Notes) -> tuple[list[str] | None, Table]:
    """Return the names of the columns, if they have any, and the rows below them."""
    if reading.header is False:
        table.require_width(table.rows[0])
        return None, table
    table = table.without_title(title_rows(table), notes)
    first, rest = table.rows[0], table.after(1)
    is_known = has_known_names(first.cells)
    if rest.rows and len(first.cells) + 1 == len(rest.rows[0].cells) and is_known:
        first = Row(first.line, ["", *first.cells])  # as R writes a table with row names
    if reading.header or (rest.rows and _is_heading(first, rest, reading)):
        rest.require_width(first)
        return list(first.cells), rest
    table.require_width(first)
    above = [line for line in table.comments if line.number < first.line][-1:]
    for row in tokenizer.split(above, table.separator):
        if len(row.cells) == table.width and has_known_names(row.cells):
            return list(row.cells), table
    return None, table


def title_rows(table: Table) -> int:
    """A title has words, is not shaped as a row, and does not begin with a node."""
    rows = table.rows[: min(MOST_TITLE_ROWS, len(table.rows) - 1)]
    nodes = {*table.after(1).column(0, SAMPLE), *table.after(1).column(1, SAMPLE)}
    count = 0
    for row in rows:
        filled = list(filter(None, row.cells))
        is_known = has_known_names(row.cells)
        is_a_row = len(row.cells) == table.width and len(filled) > 1
        has_words = re.search(r"[^\W\d_]{2}|^[-=]{3}", "".join(filled))
        if is_known or is_a_row or not has_words or (not count and filled[0] in nodes):
            break
        count += 1
    return count


def _is_heading(first: Row, rest: Table, reading: Reading) -> bool:
    names = first.cells
    asked = [x.lower() for x in (*(reading.columns or ()), reading.weight or "") if x]
    numbers = [place for place in range(len(names)) if rest.is_numeric(place)]
    if not names[0] or any(x.lower() in asked and not x.isdigit() for x in names):
        return True
    if numbers and not any(is_number(names[place]) for place in numbers):
        return any(names[place] for place in numbers)
    if any(map(is_number, names)):
        is_heading = None if _could_number_the_columns(names, rest) else False
    else:
        is_heading = _are_words_a_heading(names, {*rest.column(0), *rest.column(1)})
    if is_heading is None and rest.more is not None and not rest.has_more_numbers:
        raise NeedsEveryLineError
    if is_heading is None:
        raise AmbiguityError(
            f"line {first.line} could be a heading or an edge",
            choice("it is a heading", "--header"),
            choice("it is an edge", "--no-header"),
        )
    return is_heading


def _are_words_a_heading(names: Sequence[str], below: set[str]) -> bool | None:
    """Return None if they could be a heading or an edge."""
    recurring = [name for name in names[:2] if name in below]
    if has_known_names(names) or _is_a_numbered_pair(names, below):
        could_be_both = len(recurring) == 2 or any(len(name) == 1 for name in recurring)
        return None if could_be_both else True
    return False if recurring or _is_a_code_like(names[0], below) else None


def _could_number_the_columns(names: Sequence[str], rest: Table) -> bool:
    """As in `0,1,2`, which pandas writes above columns that have no names."""
    return len(names) > 2 and counts_columns(names) and names[0] == "0" and rest.separator != " "


def _is_a_code_like(name: str, others: set[str]) -> bool:
    """Such as A1, where another node is B2."""
    return len(name) <= LONGEST_CODE and _pattern(name) in map(_pattern, others)


def _pattern(name: str) -> str:
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]", "a", name))


def _is_a_numbered_pair(names: Sequence[str], below: set[str]) -> bool:
    """Such as Town1 and Town2, where the towns below are not named so."""
    pair = re.fullmatch(r"(\D{2,}?)[ _-]?(?:1\0\1[ _-]?2|a\0\1[ _-]?b)", "\0".join(names).lower())
    return bool(pair) and not any(name.lower().startswith(pair[1]) for name in below if pair)


def place_of(wanted: str, names: Sequence[str]) -> int:
    lowered = [name.lower() for name in names]
    if wanted.lower() in lowered:
        return names.index(wanted) if wanted in names else lowered.index(wanted.lower())
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(names):
        return int(wanted) - 1
    raise unknown("column", wanted, filter(None, names))


def numbered(width: int) -> list[str]:
    """Return the names by which flags know the columns of a table with no heading."""
    return [str(place + 1) for place in range(width)]


def counts_rows(cells: Sequence[str]) -> bool:
    return any(list(cells) == [str(i + base) for i in range(len(cells))] for base in (0, 1))


def ends_of(heading: list[str] | None, table: Table, reading: Reading) -> tuple[int, int] | None:
    """Return the two columns that hold the ends, or None if no two could."""
    names = heading or numbered(table.width)
    if reading.columns:
        places = [place_of(wanted, names) for wanted in reading.columns]
        if len(places) != 2 or places[0] == places[1]:
            raise InputError("--columns must name the two different columns of an edge's ends")
        return places[0], places[1]
    tails, heads = matching(names, TAIL), matching(names, HEAD)
    if len(tails) == len(heads) == 1:
        return tails[0], heads[0]
    pairs = [(tail, head) for tail in tails for head in heads] or _likely_ends(heading, table)
    if len(pairs) > 1 and reading.asked_nodes and table.more is None:
        holding = [pair for pair in pairs if _hold(table, pair, reading.asked_nodes)]
        pairs = holding or pairs
    if len(pairs) > 1:
        offered = (f"{names[a] or a + 1},{names[b] or b + 1}" for a, b in pairs[:MOST_OFFERED])
        choices = (choice("those hold them", "--columns", pair) for pair in offered)
        raise AmbiguityError("several columns could hold an edge's ends", *choices)
    return next(iter(pairs), None)


def _hold(table: Table, pair: tuple[int, int], nodes: Sequence[str]) -> bool:
    """Return whether two columns are of one sort, and have these nodes between them."""
    tails, heads = pair
    is_one_sort = table.is_numeric(tails) == table.is_numeric(heads)
    return is_one_sort and {*table.column(tails), *table.column(heads)} >= set(nodes)


def _likely_ends(heading: list[str] | None, table: Table) -> list[tuple[int, int]]:
    """The ends of edges are of one sort, and most have names in common."""
    if heading and all(name.isdigit() for name in heading if name):  # no names at all
        first_two = (0, 1) if heading[0] else (1, 2)
        return [first_two] if len(list(filter(None, heading))) > 1 else []
    cells = [table.column(place, SAMPLE) for place in range(table.width)]
    free = _could_hold_nodes(heading or [], cells)
    if len(free) <= 2:
        return list(combinations(free, 2))
    words = [place for place in free if not table.is_numeric(place)]
    shared = _with_names_in_common(words, cells)
    if heading:
        for a, b in combinations(free, 2):
            if _is_a_numbered_pair([heading[a], heading[b]], set()):
                return [(a, b)]
    elif pairs := _by_position(table, cells, free, words):
        return pairs
    whole = [place for place in free if place not in words and not _has_decimals(cells[place])]
    return shared or _with_names_in_common(whole, cells)


def _by_position(
    table: Table, cells: list[list[str]], free: list[int], words: list[int]
) -> list[tuple[int, int]]:
    """With no heading the first two columns are the ends, unless the names say otherwise."""
    shared = _with_names_in_common(words, cells)
    first_two = (free[0], free[1])
    if shared and first_two not in shared and free[1] in words:
        return shared if words[:2] == [1, 2] == list(shared[0]) else [*shared, first_two]
    has_index = table.width > 3 and counts_rows(cells[0]) and table.height > 2
    has_ends_after_an_id = words[:2] == [1, 2] and shared
    if not (has_index or has_ends_after_an_id):
        return [first_two]
    return [(words[0], words[1])] if len(words) == 2 and not shared else []


def _could_hold_nodes(heading: list[str], cells: list[list[str]]) -> list[int]:
    """Return the columns that hold names, and are not named as a cost or an index."""
    not_ends = {*matching(heading, f"{COST}|{MEASURE}"), *matching(heading, INDEX)}
    with_names = (place for place, column in enumerate(cells) if any(map(_is_a_name, column)))
    return [place for place in with_names if place not in not_ends]


def _with_names_in_common(places: list[int], cells: list[list[str]]) -> list[tuple[int, int]]:
    return [(a, b) for a, b in combinations(places, 2) if not set(cells[a]).isdisjoint(cells[b])]


def _has_decimals(column: list[str]) -> bool:
    return any("." in cell.rstrip("0")[:-1] for cell in column)


def _is_a_name(cell: str) -> bool:
    return bool(cell) and not re.fullmatch(r"<?[-=–→]+>?", cell)


def resources_among(names: Sequence[str], reading: Reading) -> dict[str, int]:
    """Return the place of each resource that the question needs."""
    places = {name: place_of(name, names) for name in reading.limited}
    times = matching(names, TIME) if reading.has_windows else []
    return places | ({TIME: times[0]} if times else {})


def cost_among(names: Sequence[str], numeric: Sequence[int], reading: Reading) -> int | None:
    """Return the place of the name that holds the cost. Of the others, `numeric` could."""
    if reading.weight:
        return None if reading.ignores_costs else place_of(reading.weight, names)
    named, limited = matching(names, COST), resources_among(names, reading).values()
    numeric = [place for place in numeric if place not in limited] or numeric
    rivals = [
        place
        for place in matching(names, MEASURE)
        if place in numeric and place not in (*named, *limited)
    ]
    if len(named) == 1 and (not rivals or reading.wanted == "any route"):
        return named[0]
    if reading.wanted == "any route" or not (named or numeric):
        return None
    likely_first = sorted(
        rivals + named if named else numeric,
        key=lambda place: place not in matching(names, MEASURE),
    )
    offered = [names[place] or str(place + 1) for place in likely_first[:MOST_OFFERED]]
    raise AmbiguityError(
        f"{' or '.join(map(quote, offered))} could hold the cost, or be something else",
        *(choice("that is the cost", "--weight", name) for name in offered),
        NO_COSTS,
    )
