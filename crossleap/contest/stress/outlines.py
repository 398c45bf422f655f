"""Shrink one test of a task file."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain

from crossleap.contest.tasks.inputs import PlainInput
from crossleap.harness.cases.instance import Instance
from crossleap.harness.generate.ranges import clamp
from crossleap.harness.shrink.loop import minimise
from crossleap.harness.shrink.outline import Outline, weight
from crossleap.harness.shrink.steps import KINDS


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
    numbers = [name for name in spec.numbers if name not in spec.file.words]
    structure = ("nodes", *spec.node_fields, *spec.codecs, *(x.lengths for x in spec.nested))
    own = [name for name in numbers if name not in structure]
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
        floors={name: clamp(0, spec.limits[name]) for name in numbers},
        nested={nested.lengths: nested.fields for nested in spec.nested},
        words=_grouped(spec.word_lengths),
        least_letters={name: min(words.letters) for name, words in spec.file.words.items()},
        counters=[x for x in own if x not in (*spec.lists, "p", "q") and given.has_positions],
        alike=[x for x in _grouped({name: spec.limits[name] for name in own}) if len(x) > 1],
        mend=given.repaired,
    )


def _grouped(keys: Mapping[str, object]) -> list[list[str]]:
    """Return the names that have equal keys."""
    return [[name for name in keys if keys[name] == key] for key in dict.fromkeys(keys.values())]
