"""Numbers are brought within a task's limits."""

import numpy as np
import pytest

from crossleap.harness.generate.ranges import clamp


@pytest.mark.parametrize("kind", [int, np.int64])
@pytest.mark.parametrize(("value", "due"), [(-5, 1), (10**17, 10**17), (10**18, 10**18 - 1)])
def test_a_range_that_is_too_long_to_scan(kind, value, due):
    assert clamp(kind(value), range(1, 10**18)) == due
