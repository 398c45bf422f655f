"""Print docs/reference.md, which is made from the docstrings. `make reference` saves it."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import crossleap
import crossleap.testing

SECTIONS = {
    "Solving": "solve cross_check verify shortest_paths distances",
    "Questions": "ShortestPath BestPath KShortest Distances Reach Tour SimplePath Problem",
    "Boards, graphs and pieces": "Board Graph Endless Piece Square read_map",
    "Results": "Result Comparison DecimalCost RootSum",
    "Testing": "testing.stress testing.stress_graphs testing.stress_grids testing.Tried "
    "read_cases Case Expect",
    "Writing a backend": "Backend ModelBackend Answer Run Cnf FEATURES space_of Space moves_from",
    "Errors": "CrossleapError InputError UndecidedError WrongAnswerError",
}
VALUES = {
    "Square": "The type of a square: `(row, col)`, counted from 1 at the top left.",
    "FEATURES": "A dict from each [feature](writing-a-backend.md#features) to its meaning.",
}
"""The public names that can have no docstring."""
MEMBERS = {
    "Problem": "but",
    "Board": "from_mask from_rows",
    "Graph": "from_arrays from_matrix from_networkx to_networkx explore",
    "Result": "path decided length unchecked notes to_dict save_picture",
    "Comparison": "agree voices best closest sure",
    "Backend": "solve declines load method preference time_share most_seconds version",
    "ModelBackend": "model",
    "Run": "building add_stats progress offer best_path",
    "Space": "moves numbered",
}
"""Those that a user needs."""


def _call(name: str, thing: Any) -> str:
    """Return how it is called, without the types."""
    if not callable(thing) or (inspect.isclass(thing) and "Args:" not in str(thing.__doc__)):
        return name
    given = inspect.signature(thing).parameters.values()
    bare = [one.replace(annotation=one.empty) for one in given if one.name != "self"]
    return name + re.sub(r"=<.*?>(?=[,)])", "=...", str(inspect.Signature(bare)))


def _text(thing: Any) -> Iterator[str]:
    for paragraph in (inspect.getdoc(thing) or "").split("\n\n"):
        if paragraph.startswith("Args:"):
            joined = re.sub(r"\n {8}", " ", paragraph)
            yield re.sub(r"(?m)^ {4}(\w+):", r"- `\1`:", joined.removeprefix("Args:\n"))
        elif paragraph.startswith(">>>"):
            yield f"```python\n{paragraph}\n```"
        else:
            yield paragraph


def _entry(name: str) -> Iterator[str]:
    yield f"### {name}"
    if name in VALUES:
        yield VALUES[name]
        return
    module, _, last = name.rpartition(".")
    thing = getattr(crossleap.testing if module else crossleap, last)
    if (call := _call(name, thing)) != name:
        yield f"`{call}`"
    yield from _text(thing)
    for member in MEMBERS.get(name, "").split():
        part = getattr(thing, member)
        part = part.func if isinstance(part, cached_property) else part
        is_attribute = isinstance(inspect.getattr_static(thing, member), property | cached_property)
        yield f"**`{name}.{member if is_attribute else _call(member, part)}`**"
        yield from _text(part)


def page() -> str:
    parts = [
        "# Python reference",
        "Every public name, from its docstring. [Python](python.md) is the introduction.",
    ]
    for title, names in SECTIONS.items():
        parts.append(f"## {title}")
        for name in names.split():
            parts += _entry(name)
    return "\n\n".join(parts)


if __name__ == "__main__":
    print(page())
