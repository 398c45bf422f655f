"""Shrink one test of a task file."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from crossleap.generate.ranges import clamp
from crossleap.shrink.loop import minimise
from crossleap.shrink.outline import Outline, weight
from crossleap.shrink.steps import KINDS
from crossleap.tasks.inputs import PlainInput
from crossleap.tasks.instance import Instance


def shrink_test(
    given: PlainInput, test: Instance, fails: Callable[[Instance], bool], seconds: float
) -> Instance:
    outline = _outline(given)
    kinds = [partial(kind, outline) for kind in KINDS]
    return minimise(test, fails, kinds, partial(weight, outline=outline), seconds)


def _outline(given: PlainInput) -> Outline:
    spec, alphabet = given.spec, given.spec.alphabet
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
        lists=[
            names for limit, names in groups.items() if limit != "nodes" or not spec.node_fields
        ],
        node_fields=spec.node_fields,
        first_node=spec.file.base,
        node_lists=groups.get("nodes", ()),
        floors={name: clamp(0, spec.limits[name]) for name in spec.numbers},
        mend=given.repaired,
    )
