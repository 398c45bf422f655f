"""The lines of a task's `input`: fields, literal text, and repeats such as `n*{a b}`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crossleap.errors import InputError, quote

_TOKEN = re.compile(
    r"(\w*|\.\.\.)\*\{|(\})|([A-Za-z_]\w*)|'([^']*)'|((?:(?!\.\.\.\*)[^\w'{}*])+|\d+)|(.)"
)
TO_THE_END = "..."
SIDES = ("levels", "rows", "cols", "size")
PARTS = ("level", "row", "col")


class Field(NamedTuple):
    name: str
    place: str | None = None
    """The name of the square that it gives, or gives a coordinate of."""


def field_named(name: str, on_a_board: bool) -> Field:
    """Where there is no board, `start` and `goal` are numbers or words like any other."""
    square, _, part = name.rpartition("_")
    if square and part in PARTS:
        return Field(name, square)
    return Field(name, name if on_a_board and name in ("start", "goal", "wall") else None)


@dataclass(frozen=True)
class Repeat:
    count: str
    """The field that says how often, if there is one."""
    items: "Items"
    separator: str
    """A comma if it has no count and does not run to the end of the input."""

    @property
    def runs_to_the_end(self) -> bool:
        return not self.count and self.separator != ","

    @property
    def own(self) -> list[Field]:
        """Its fields, without those of a repeat inside it and that one's count."""
        counts = {item.count for item in self.items if isinstance(item, Repeat)}
        return [x for x in self.items if isinstance(x, Field) and x.name not in counts]


Items = tuple[Field | Repeat | str, ...]


def parse_template(lines: Sequence[str], on_a_board: bool = True) -> Items:
    """A repeat that opens its line gives each item a line, unless it ends in a space: `n*{a }`."""
    items: list[Field | Repeat | str] = []
    for line in lines:
        stack: list[tuple[str, list[Field | Repeat | str]]] = [("", [])]
        for match in _TOKEN.finditer(" ".join(line.split())):
            count, closing, name, quoted, text, _ = match.groups()
            if count is not None:
                stack.append((count, []))
            elif closing and len(stack) > 1:
                count, inner = stack.pop()
                opens_its_line = len(stack) == 1 and not stack[0][1]
                stack[-1][1].append(_repeat(count, tuple(inner), opens_its_line))
            elif name or quoted or text:
                stack[-1][1].append(field_named(name, on_a_board) if name else quoted or text)
            else:
                raise InputError(f"{quote(match[0])} is out of place in {quote(line)}")
        if len(stack) > 1:
            raise InputError(f"a repeat is not closed in {quote(line)}; add }}")
        items += [*stack[0][1], "\n"]
    return tuple(items)


def _repeat(count: str, items: Items, opens_its_line: bool) -> Repeat:
    if not count:
        return Repeat("", items, ",")
    separator = "\n" if opens_its_line and items[-1:] != (" ",) else " "
    items = items[:-1] if items[-1:] == (" ",) else items
    return Repeat("" if count == TO_THE_END else count, items, separator)


def walk(items: Items) -> Iterator[Field | Repeat | str]:
    for item in items:
        yield item
        if isinstance(item, Repeat):
            yield from walk(item.items)


def fields_of(items: Items) -> list[Field]:
    return [item for item in walk(items) if isinstance(item, Field)]


def repeats_of(items: Items) -> list[Repeat]:
    return [item for item in walk(items) if isinstance(item, Repeat)]


def punctuation(text: str) -> str:
    return "".join(sorted({c for c in text if not (c.isalnum() or c.isspace())}))


@dataclass(frozen=True)
class Nested:
    """A list of lists. A test keeps all their items in a row, and the length of each list."""

    outer: Repeat
    inner: Repeat

    @property
    def fields(self) -> list[str]:
        return [field.name for field in self.inner.own]

    @property
    def lengths(self) -> str:
        """The field that has each inner list's length."""
        return self.inner.count or f"{self.fields[0]}s"

    @property
    def count(self) -> str:
        """The limit on the number of inner lists."""
        first = next(item for item in self.outer.items if isinstance(item, Repeat))
        return self.outer.count or f"{fields_of(first.items)[0].name}_lists"

    @property
    def total(self) -> str:
        """The limit on the items of all the inner lists together."""
        return f"all_{self.fields[0]}s"


def nested_in(items: Items) -> list[Nested]:
    """Return the lists of lists. Repeats of squares within others are only a way to write them."""
    return [
        Nested(outer, inner)
        for outer in repeats_of(items)
        for inner in outer.items
        if isinstance(inner, Repeat) and inner.own and not any(x.place for x in inner.own)
    ]
