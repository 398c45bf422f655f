"""Where a test's ends are, and whether it keeps its task's limits and promises."""

from collections import Counter
from collections.abc import Iterator, Sequence

from crossleap.tasks.graphs import flaws_of_graph
from crossleap.tasks.instance import Instance, Place, Position
from crossleap.tasks.spec import CORNERS, ENDS, LINES, NODE_ENDS, Spec
from crossleap.tasks.template import PARTS, SIDES


def fixed_places(spec: Spec, end: str, shape: tuple[int, ...]) -> list[Place]:
    """Those that the task file gives for the start or the goal."""
    fixed = getattr(spec.file, end)
    if not isinstance(fixed, str):
        return (
            [(1,) * len(shape[2:]) + tuple(x + 1 - spec.file.base for x in fixed)] if fixed else []
        )
    *levels, rows, cols = shape
    sides = {"top": (-2, 1), "bottom": (-2, rows), "left": (-1, 1), "right": (-1, cols)}
    wanted = [sides[word] for word in fixed.split() if word in sides]
    if fixed in CORNERS:
        level = [levels[0] if end == "goal" else 1] if levels else []
        return [(*level, wanted[0][1], wanted[1][1])]
    return [p for p in Instance(shape).border() if all(p[axis] == x for axis, x in wanted)]


def is_wall(spec: Spec, test: Instance, place: Place) -> bool:
    return bool(test.cells) and test.cells[test.index(place)] in spec.alphabet.walls


def given_ends(spec: Spec, test: Instance, end: str) -> list[Position]:
    """Return the starts or the goals, from marks, fields or the task file. Some may be walls."""
    if not spec.has_squares:
        return list(test.values(end)) or fixed_nodes(spec, end, test)
    codes = [code for mark in spec.alphabet.marks if mark.role == end for code in mark.codes]
    marked = [place for code in codes for place in test.where(code)]
    return marked or test.named(end) or fixed_places(spec, end, test.shape)


def fixed_nodes(spec: Spec, end: str, test: Instance) -> list[int]:
    """Return the node that the task file gives for the start or the goal, if it gives one."""
    fixed, first = getattr(spec.file, end), spec.file.base
    if fixed in NODE_ENDS:
        return [first if fixed == "first" else first + test.values("nodes")[0] - 1]
    return [fixed] if isinstance(fixed, int) else []


def is_region(spec: Spec, end: str) -> bool:
    """Whether it is a whole line of squares, of which the free ones count."""
    fixed = getattr(spec.file, end)
    return fixed in LINES


def free_ends(spec: Spec, test: Instance) -> tuple[list[Place], list[Place]]:
    starts, goals = (
        [place for place in given_ends(spec, test, end) if not is_wall(spec, test, place)]
        for end in ENDS
    )
    taken = set(starts) if spec.distinct else ()
    return starts, [goal for goal in goals if goal not in taken]


def _outside(what: str, value: int, allowed: range | None) -> Iterator[str]:
    if allowed is not None and value not in allowed:
        low, high = allowed.start, allowed.stop - 1
        yield f"{what} must be {low if low == high else f'from {low} to {high}'}, not {value}"


def amounts(spec: Spec, test: Instance) -> dict[str, int]:
    """Return a test's sizes, the lengths of its lists, and its numbers that are in no list."""
    found = {name: column[0] for name, column in test.numbers if name not in spec.lists}
    if test.shape:
        found |= dict(zip(SIDES[2::-1], test.shape[::-1], strict=False))
        found |= {"size": test.shape[-1], "squares": test.size}
    for name, limit in spec.lists.items():
        found[limit] = (
            test.cells.count(spec.alphabet.walls[0]) if name == "wall" else test.count(name)
        )
    return found


def extents(spec: Spec, test: Instance) -> dict[str, tuple[int, int]]:
    """Return the least and the greatest value in a test of all that can have a limit."""
    found = {name: (value, value) for name, value in amounts(spec, test).items()}
    found |= {name: (min(column), max(column)) for name, column in test.numbers if column}
    for name in spec.places:
        axes = zip(*(place[::-1] for place in test.named(name)), strict=True)
        for part, axis in zip(PARTS[::-1], axes, strict=False):
            found[f"{name}_{part}"] = min(axis) - 1 + spec.file.base, max(axis) - 1 + spec.file.base
    return found


def marks_of(spec: Spec, test: Instance) -> dict[str, int]:
    """Return how many a grid has of each mark and of the sets, and how far apart its ends are."""
    alphabet = spec.alphabet
    found = {mark.limit_name: sum(map(test.cells.count, mark.codes)) for mark in alphabet.marks}
    if alphabet.sets:
        found["sets"] = sum(1 for group in alphabet.sets if group[0] in test.cells)
    if "distance" in spec.limits:
        ends = [given_ends(spec, test, end)[:1] for end in ENDS if not is_region(spec, end)]
        if len(ends) == 2 and all(ends):
            found["distance"] = sum(abs(a - b) for a, b in zip(ends[0][0], ends[1][0], strict=True))
    return found


def flaws_of_test(spec: Spec, test: Instance) -> Iterator[str]:
    """Yield what is wrong with a test. Use only the first: the later ones assume the earlier."""
    values = amounts(spec, test)
    for name, place in test.places:
        if not test.holds(place):
            yield f"the {name} is off the board"
    for name, extent in extents(spec, test).items():
        for value in extent if name in spec.limits else ():
            yield from _outside(name, value, spec.allowed(name, values))
    if spec.is_square and test.shape[-1] != test.shape[-2]:
        yield f"the grid must be square, not {test.shape[-2]}x{test.shape[-1]}"
    for name in spec.file.unique:
        items = test.cells if name == "grid" else test.values(name) or test.named(name)
        if len(set(items)) < len(items):
            yield f"the task promises that no two of {name} are the same, and two are"
    yield from _flaws_of_grid(spec, test)
    yield from _flaws_of_ends(spec, test)
    if spec.graph:
        yield from flaws_of_graph(spec, test, given_ends(spec, test, "start"))


def _flaws_of_ends(spec: Spec, test: Instance) -> Iterator[str]:
    ends = {end: given_ends(spec, test, end) for end in ENDS if not is_region(spec, end)}
    for end, places in ends.items():
        if end in spec.lists and not places and not spec.has_queries:
            yield f"there is no {end}; list one"
        yield from _flaws_of_places(spec, test, end, places)
    starts, goals = (ends.get(end, []) for end in ENDS)
    meet = (
        any(a == b for a, b in queries_of(spec, test)) if spec.has_queries else {*starts} & {*goals}
    )
    if spec.distinct and meet:
        yield "the start is the goal, which this task rules out; move one"
    if "distance" in spec.limits and (apart := marks_of(spec, test).get("distance")) is not None:
        yield from _outside("the rows and columns between the ends", apart, spec.limits["distance"])


def _flaws_of_places(spec: Spec, test: Instance, end: str, places: list[Position]) -> Iterator[str]:
    if spec.graph:
        nodes = range(spec.file.base, spec.file.base + test.values("nodes")[0])
        for node in fixed_nodes(spec, end, test):
            yield from _outside(f"the {end}", node, nodes)
    elif spec.has_squares and not all(map(test.holds, places)):
        yield f"the {end} is off the board"
    elif not spec.file.ends_on_walls and any(is_wall(spec, test, place) for place in places):
        yield f"the {end} is on a wall; choose a free square"


def queries_of(spec: Spec, test: Instance) -> list[tuple[Position, Position]]:
    """Return each query's start and goal. An end that is not in the list is the same for all."""
    listed = next(name for name, limit in spec.lists.items() if limit == "queries")
    starts, goals = (
        given_ends(spec, test, end) * (1 if end in spec.lists else test.count(listed))
        for end in ENDS
    )
    return list(zip(starts, goals, strict=True))


def _flaws_of_grid(spec: Spec, test: Instance) -> Iterator[str]:
    alphabet = spec.alphabet
    for mark in alphabet.marks:
        count = sum(map(test.cells.count, mark.codes))
        if mark.role in ENDS and not count and mark.count[0]:
            yield f"the grid has no {mark.role}; mark one with {alphabet.value(mark.codes[0])}"
        elif mark.role in ENDS and count > 1 == mark.count[-1]:
            yield f"the grid has a second {mark.role}; keep one"
        yield from _outside(f"the number of squares marked {mark.role}", count, mark.count)
    if alphabet.sets:
        found = Counter({c: test.cells.count(c) for group in alphabet.sets for c in group})
        counts = spec.limits.get("sets", range(len(alphabet.sets) + 1))
        if not any(found == Counter(sum(alphabet.sets[:n], ())) for n in counts):
            yield f"the grid must have the first {counts[0]} to {counts[-1]} of the sets, each once"
    if spec.wants_table and test.cells and 0 not in alphabet.mask(test.cells):
        yield "every square is a wall"
    if "border" in spec.file.promises and not all(is_wall(spec, test, p) for p in test.border()):
        yield "the task promises a border of walls, and this grid has a gap in it"


def shares_of_totals(spec: Spec, test: Instance) -> Counter[str]:
    """Return what a test adds to each of the limited totals."""
    added = amounts(spec, test) if spec.totals else {}
    return Counter({name: added.get(name, sum(test.values(name))) for name in spec.totals})


def flaws_of_input(spec: Spec, tests: Sequence[Instance]) -> Iterator[str]:
    yield from _outside("the number of tests", len(tests), spec.limits["tests"])
    total: Counter[str] = Counter()
    for test, times in Counter(tests if spec.totals else ()).items():
        total.update(
            {name: times * amount for name, amount in shares_of_totals(spec, test).items()}
        )
    for name, most in spec.totals.items():
        if total[name] > most:
            yield f"{name} adds up to {total[name]} over all tests, and the limit is {most}"
