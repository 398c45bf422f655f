"""Write tests as a task's input."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from crossleap.contest.tasks.inputs.adjacency import lists_from_edges
from crossleap.contest.tasks.inputs.matrices import write_matrix
from crossleap.contest.tasks.inputs.square_names import write_square
from crossleap.contest.tasks.language.spec import Spec
from crossleap.contest.tasks.language.template import (
    PARTS,
    SIDES,
    Field,
    Items,
    Nested,
    Repeat,
    fields_of,
    nested_in,
    repeats_of,
)
from crossleap.harness.cases.columns import Packed, rows_as_text
from crossleap.harness.cases.instance import Instance

Columns = dict[str, Sequence[int | str]]


def write_tests(spec: Spec, tests: Sequence[Instance]) -> str:
    texts = {test: _written(spec.items, _columns(spec, test)) for test in set(tests)}
    count = spec.file.tests
    sizeless = _ends_at_a_gap(spec)
    gap = "\n" if sizeless else ""
    opening = f"{len(tests)}\n" if count is True else ""
    closing = f"{gap}{count}\n" if isinstance(count, str) and count != "eof" else ""
    return opening + gap.join(map(texts.__getitem__, tests)) + closing


def _ends_at_a_gap(spec: Spec) -> bool:
    """Return whether only a blank line tells where a grid ends."""
    if "grid" not in spec.fields or spec.alphabet.json:
        return False
    return not {"rows", "size"}.intersection(spec.fields) and len(spec.limits["rows"]) > 1


def _columns(spec: Spec, test: Instance) -> Columns:
    """Each field's values in the order that they are written."""
    columns: Columns = {name: test.values(name) for name in spec.numbers}
    columns |= {name: [side] for name, side in zip(SIDES[2::-1], test.shape[::-1], strict=False)}
    columns["size"] = test.shape[-1:]
    named = {name: test.named(name) for name in spec.places}
    if "wall" in spec.lists:
        named["wall"] = test.where(spec.alphabet.walls[0])
    for name, places in named.items():
        if name in spec.fields:
            columns[name] = [write_square(spec, test, place) for place in places]
        for axis in range(1, max(2, len(test.shape)) + 1):
            columns[f"{name}_{PARTS[-axis]}"] = [p[-axis] - 1 + spec.file.base for p in places]
    if "grid" in spec.fields:
        area = test.shape[-2] * test.shape[-1]
        levels = (test.cells[begin : begin + area] for begin in range(0, test.size, area))
        text = "\n\n".join(spec.alphabet.write(cells, test.shape[-1]) for cells in levels)
        needs_a_gap = _ends_at_a_gap(spec) and spec.fields[-1] != "grid"
        columns["grid"] = [f"{text}\n" if needs_a_gap else text]
    if spec.has_matrix:
        columns["matrix"] = [write_matrix(spec, test)]
    if spec.adjacency:
        columns.update(lists_from_edges(spec, test))
    for name, codec in spec.codecs.items():
        columns[name] = [codec.text(int(code)) for code in columns[name]]
    return columns


def _written(items: Items, columns: Columns) -> str:
    lists = {item: _repeated(item, columns) for item in items if isinstance(item, Repeat)}
    columns = columns | {repeat.count: [count] for repeat, (count, _) in lists.items()}
    parts: list[str] = []
    for item in items:
        if isinstance(item, Repeat):
            count, text = lists[item]
            if not count and item.separator != "," and parts:  # an empty list leaves no gap
                parts[-1] = parts[-1].removesuffix(item.separator)
            parts.append(text)
        else:
            parts.append(str(columns[item.name][0]) if isinstance(item, Field) else item)
    return "".join(parts)


def _repeated(repeat: Repeat, columns: Columns) -> tuple[int, str]:
    """Return how many items a list has, and its text."""
    parts = [columns.get(x.name) if isinstance(x, Field) else x for x in repeat.items]
    plain = [part for part in parts if isinstance(part, str | Packed)]
    counts = {len(part) for part in plain if isinstance(part, Packed)}
    if len(plain) == len(parts) and len(counts) == 1:
        text = rows_as_text([*plain, repeat.separator])
        return counts.pop(), text.removesuffix(repeat.separator)
    texts = _items_of(repeat, columns)
    return len(texts), repeat.separator.join(texts)


def _items_of(repeat: Repeat, columns: Columns) -> list[str]:
    if lists := nested_in((repeat,)):
        return _lists_of_lists(repeat, lists, columns)
    own = [columns[field.name] for field in repeat.own]
    if not repeats_of(repeat.items):
        texts = (x.replace("%", "%%") if isinstance(x, str) else "%s" for x in repeat.items)
        return list(map("".join(texts).__mod__, zip(*own, strict=False)))
    names = [field.name for field in fields_of(repeat.items) if field.name in columns]
    begin, written = 0, []
    for _, group in groupby(zip(*own, strict=True)):
        end = begin + len(list(group))
        written.append(_written(repeat.items, {name: columns[name][begin:end] for name in names}))
        begin = end
    return written


def _lists_of_lists(outer: Repeat, lists: list[Nested], columns: Columns) -> list[str]:
    rows: list[Columns] = [
        {field.name: [columns[field.name][row]] for field in outer.own}
        for row in range(len(columns[lists[0].lengths]))
    ]
    for nested in lists:
        ends = accumulate(map(int, columns[nested.lengths]), initial=0)
        for row, (begin, end) in zip(rows, pairwise(ends), strict=True):
            row |= {name: columns[name][begin:end] for name in nested.fields}
    return [_written(outer.items, row) for row in rows]
