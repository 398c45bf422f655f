"""A task's statement in LaTeX, for a problem package."""

import re
from collections.abc import Iterable, Iterator

from crossleap.contest.tasks.file_task import FileTask
from crossleap.contest.tasks.language.spec import ENDS, NODE_ENDS, Spec, placeholders
from crossleap.contest.tasks.language.template import PARTS, TO_THE_END, repeats_of
from crossleap.formats.markup import latex

_MEANINGS = {
    "rows": "the number of rows",
    "cols": "the number of columns",
    "size": "the number of rows, and of columns",
    "levels": "the number of levels",
    "grid": "the grid, a row on each line",
    "p": "how far a leap goes one way",
    "q": "how far a leap goes the other way",
    "k": "the number of moves",
    "nodes": "the number of nodes",
    "edges": "the number of edges",
    "matrix": "a row for each node, with its edge to each node",
    "from": "an edge's first node",
    "to": "an edge's second node",
    "cost": "an edge's cost",
    "queries": "the number of queries",
    "start": "where the route starts",
    "goal": "where the route ends",
    "case": "the number of the test",
    "moves": "the number of moves of your route",
    "count": "the number of such routes",
    "route": "such a route, from its start to its end",
    "directions": "the moves of such a route",
    "board": "the board, with its squares numbered in the order of the route",
    "table": "the distance of every square or node",
    "all_pairs": "a row for each node, with its distance to each",
    "costs": "the costs of the k best routes, in order",
    "farthest": "the greatest distance of any square or node",
    "reachable": "how many squares or nodes can be reached",
}
_OBJECTIVES = {
    "minimax": "the least cost that a route's dearest move can have",
    "widest": "the greatest cost that a route's cheapest move can have",
    "longest": "the greatest length of a route",
}
_PROMISES = {
    "path": "There is always a route.",
    "border": "The border of the grid is all walls.",
    "connected": "The graph is connected.",
    "reachable": "Every node can be reached from the start.",
    "no loops": "No edge leads from a node to itself.",
    "no repeats": "No two edges join the same nodes.",
    "acyclic": "The graph has no cycle.",
    "no negative cycle": "No cycle improves a route.",
}


def statement(task: FileTask) -> str:
    spec, name = task.spec, task.name
    opening = latex(f"Find {spec.file.title or 'the answer'}.")
    parts = [rf"\problemname{{{latex(name)}}}", opening, *_setting(task)]
    parts += [
        r"\section*{Input}",
        *_input(spec),
        r"\section*{Output}",
        *(_output(spec, task.output.each) if spec.is_solved else ["Print the answer."]),
    ]
    return "\n\n".join(parts) + "\n"


def _typed(text: str) -> str:
    return rf"\texttt{{{latex(text)}}}"


def _items(lines: Iterable[str]) -> str:
    return "\n".join([r"\begin{itemize}", *(rf"\item {line}" for line in lines), r"\end{itemize}"])


def _setting(task: FileTask) -> Iterator[str]:
    file = task.spec.file
    if setting := task.input.setting():
        yield latex(setting)
    for end in ENDS:
        if (fixed := getattr(file, end)) is not None:
            yield latex(f"The {end} is: {fixed}{' node' if fixed in NODE_ENDS else ''}.")
    if file.promises:
        yield " ".join(_PROMISES[promise] for promise in file.promises)


def _input(spec: Spec) -> Iterator[str]:
    tests = spec.file.tests
    if tests is True:
        yield "The first line has the number of tests."
    elif tests:
        ending = "the end" if tests == "eof" else _typed(str(tests))
        yield f"Tests follow one another until {ending}."
    yield "Each test has these lines:"
    yield _items(_line(line) for line in spec.file.input if line)
    counted = {repeat.count for repeat in repeats_of(spec.items)}
    yield "Here:"
    yield _items(_explained(spec, name, name in counted) for name in spec.fields)
    if "grid" in spec.fields:
        yield f"In the grid, {'; '.join(_symbols(spec))}."


def _line(line: str) -> str:
    if repeated := re.fullmatch(r"\s*(\w+|\.\.\.)\*\{([^{}]*)\}\s*", line):
        times = (
            "to the end of the input"
            if repeated[1] == TO_THE_END
            else f"{_typed(repeated[1])} times"
        )
        return f"{_typed(repeated[2])}, {times}"
    return _typed(re.sub(r"(\w*)\*\{(.*?)\}", r"\2 ...", line))


def _explained(spec: Spec, name: str, is_count: bool) -> str:
    square, _, part = name.rpartition("_")
    meaning = "the length of its list" if is_count else "a number"
    if square and part in (*PARTS, "node"):
        meaning = f"the {square}'s {'column' if part == 'col' else part}"
    meaning = latex(_MEANINGS.get(name, meaning))
    if words := spec.file.words.get(name):
        span = spec.limits[spec.word_lengths[name]]
        length = f"{span[0]} to {span[-1]}" if len(span) > 1 else span[0]
        return f"{_typed(name)} is a word of {length} of {_typed(words.letters)}."
    if codec := spec.codecs.get(name):
        least, most = (codec.text(spec.limits[name][end]) for end in (0, -1))
        return f"{_typed(name)} is a number with decimals, from {least} to {most}."
    if name not in spec.limits:
        return f"{_typed(name)} is {meaning}."
    low, high = spec.formulas.get(name) or (spec.limits[name][0], spec.limits[name][-1])
    return (
        f"{_typed(name)} is {meaning}, from {latex(str(low))} to "
        f"{latex(str(high).removesuffix(' - 0'))}."
    )


def _symbols(spec: Spec) -> Iterator[str]:
    alphabet = spec.alphabet
    roles = {"a wall": alphabet.walls, "free": () if alphabet.numbers else alphabet.floors}
    roles |= {
        f"a {mark.role}" if mark.role in ENDS else f"a mark {mark.role}": mark.codes
        for mark in alphabet.marks
    }
    for role, codes in roles.items():
        if codes:
            symbols = " ".join(str(alphabet.value(code)) for code in codes)
            yield f"{_typed(symbols)} is {latex(role)}"
    if alphabet.numbers:
        what = "what it costs to land there" if alphabet.prices is not None else "a square's value"
        yield f"a number from {alphabet.numbers[0]} to {alphabet.numbers[-1]} is {what}"


def _output(spec: Spec, each: str) -> Iterator[str]:
    def shown(template: str) -> str:
        lines = re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), template).split("\n")
        return ", then on a new line ".join(map(_typed, lines))

    length = (
        "the least cost" if spec.has_costs else f"the fewest {spec.file.output.length} of a route"
    )
    length = _OBJECTIVES.get(spec.file.objective, length)
    meanings = _MEANINGS | {"length": length, "edges": "the edges of such a route, in order"}
    yield f"For each {each}, print {shown(spec.found)}."
    yield f"If there is no route, print {shown(spec.no_path)}."
    if (unbounded := spec.file.output.unbounded) is not None:
        yield f"If a cycle improves a route without end, print {shown(str(unbounded))}."
    if names := dict.fromkeys(placeholders(spec.found + spec.no_path)):
        yield _items(
            f"{_typed(n.upper())} stands for {meanings.get(n, 'that of the input')}." for n in names
        )
    if "directions" in spec.claims:
        steps = spec.file.output.directions.items()
        yield " ".join(
            f"{_typed(word)} adds {r} to the row and {c} to the column." for word, (r, c) in steps
        )
    if spec.file.output.modulus:
        yield f"Print the count modulo {spec.file.output.modulus}."
    if "table" in spec.claims:
        missing = _typed(str(spec.file.output.unreachable))
        yield f"Where there is no route, the distance is {missing}."
