"""A packed column behaves as the tuple of its values does."""

import pickle
from itertools import islice
from random import Random

import numpy as np
import pytest

from crossleap.contest.stress.input_source import generate
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.harness.cases import columns
from crossleap.harness.cases.columns import LONG, Packed, column_of, extent_of, rows_as_text
from crossleap.harness.cases.instance import Instance

AWKWARD = [0, -1, 9, 10, -10, 100, 2**31 - 1, -(2**31), 2**31, 2**63 - 1, -(2**63)]


@pytest.mark.parametrize("most", range(1, len(AWKWARD) + 1))
def test_text_and_extent_are_those_of_the_values(most):
    values = Random(most).choices(AWKWARD[:most], k=LONG)
    column = column_of(values)
    assert isinstance(column, Packed) and list(column) == values
    assert extent_of(column) == (min(values), max(values))
    assert rows_as_text(["(", column, "→", column, ")\n"]) == "".join(
        f"({x}→{x})\n" for x in values
    )


def test_equal_tests_are_equal_however_they_were_made():
    forms = range(LONG), list(range(LONG)), np.arange(LONG)
    tests = [Instance((), numbers=(("to", form),)) for form in forms]
    assert len({*tests, pickle.loads(pickle.dumps(tests[0]))}) == 1
    assert tests[0] != tests[0].with_values({"to": range(1, LONG + 1)})


def test_numbers_beyond_64_bits_stay_whole():
    assert column_of([2**63] * LONG) == (2**63,) * LONG


@pytest.mark.parametrize("name", ["cses-1671", "cses-1673", "leetcode-743", "leetcode-127"])
def test_packing_changes_no_input_and_no_answer(name, monkeypatch):
    def made():
        inputs = islice(generate(Oracle(find_task(name)), 40, 0), 10)
        return [(given.text, given.answers.text, given.extents) for given in inputs]

    plain = made()
    monkeypatch.setattr(columns, "LONG", 2)
    assert made() == plain
