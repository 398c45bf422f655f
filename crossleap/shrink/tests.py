"""Shrink one test of a task file."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from crossleap.generate.ranges import clamp
from crossleap.shrink.loop import minimise
from crossleap.shrink.outline import Outline, weight
from crossleap.shrink.steps import KINDS
from crossleap.tasks.graphs import graph_promises
from crossleap.tasks.instance import Instance
from crossleap.tasks.promises import given_ends, is_region
from crossleap.tasks.spec import ENDS, Spec


def shrink_test(
    spec: Spec, test: Instance, fails: Callable[[Instance], bool], seconds: float
) -> Instance:
    outline = _outline(spec)
    kinds = [partial(kind, outline) for kind in KINDS]
    return minimise(test, fails, kinds, partial(weight, outline=outline), seconds)


def _outline(spec: Spec) -> Outline:
    alphabet = spec.alphabet
    groups = {
        limit: [n for n in spec.lists if spec.lists[n] == limit] for limit in spec.lists.values()
    }
    needed = [code for mark in alphabet.marks if mark.count[0] for code in mark.codes]
    return Outline(
        sides=spec.sides,
        is_square=spec.is_square,
        inset=1 if "border" in spec.file.promises else 0,
        codes=alphabet.size,
        ordered=len(alphabet.numbers),
        needed=[*needed, *set(chain.from_iterable(alphabet.sets))],
        sets=alphabet.sets,
        lists=[names for limit, names in groups.items() if limit != "nodes" or not spec.graph],
        node_fields=spec.node_fields,
        first_node=spec.file.base,
        node_lists=groups.get("nodes", ()),
        floors={name: clamp(0, spec.limits[name]) for name in spec.numbers},
        mend=partial(_mended_graph if spec.graph else _mended_board, spec),
    )


def _mended_board(spec: Spec, test: Instance) -> Instance:
    """Return it with the border and the free ends that the task promises."""
    walls = spec.alphabet.walls
    if not test.cells or not walls:
        return test
    table = test.table()
    for place in test.border() if "border" in spec.file.promises else ():
        table.flat[test.index(place)] = walls[0]
    ends = [] if spec.file.ends_on_walls else [end for end in ENDS if not is_region(spec, end)]
    for place in (place for end in ends for place in given_ends(spec, test, end)):
        if test.holds(place) and table.flat[test.index(place)] in walls:
            table.flat[test.index(place)] = 0
    return test.with_table(table, spec.alphabet.size)


def _mended_graph(spec: Spec, test: Instance) -> Instance:
    """Return it without the repeated edges that joining nodes has made, if those are ruled out."""
    assert spec.graph
    if "no repeats" not in graph_promises(spec):
        return test
    pairs = zip(test.values("from"), test.values("to"), strict=True)
    keys = pairs if spec.graph.directed else map(frozenset, pairs)
    kept = sorted({key: place for place, key in enumerate(keys)}.values())
    names = (name for name, limit in spec.lists.items() if limit == spec.lists["from"])
    return test.with_values({name: map(test.values(name).__getitem__, kept) for name in names})
