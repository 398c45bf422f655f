"""Stored suites name families and layouts, so what each gives for a seed must never change."""

from random import Random
from zlib import crc32

import pytest

from crossleap.harness.generate.graph_families import FAMILIES
from crossleap.harness.generate.layouts import LAYOUTS

SEEDS = range(12)
# Checksums of what the release 7d8763a draws.
GRAPHS = {
    "tree with short cuts": 1834145813,
    "long chain": 2904387086,
    "improving hub": 2054937368,
    "thin grid": 1706698316,
    "halving detours": 996575821,
    "stale priorities": 777572284,
    "far decoys": 3125329967,
    "hub with dead ends": 2228277260,
    "tied layers": 3707800014,
    "almost a line": 3739236235,
    "random edges": 4171893708,
    "dense": 2820261597,
    "star": 1510126608,
    "two parts": 1969229526,
    "free cycles": 947636139,
    "repeats and loops": 3061234996,
    "grid": 1888756533,
    "tree": 853889510,
}
WALLS = {
    "empty": 1741151132,
    "scattered": 955605201,
    "serpentine": 3612857387,
    "staircases": 776192348,
    "spiral": 3067590269,
    "maze": 793673233,
    "barrier": 249752795,
    "pillars": 1359475216,
    "branching": 386307307,
}


@pytest.mark.parametrize("name", GRAPHS)
def test_a_family_draws_the_released_graphs(name):
    drafts = [tuple(FAMILIES[name](Random(seed), 30, 60, range(1, 1000))) for seed in SEEDS]
    assert crc32(repr(drafts).encode()) == GRAPHS[name]


@pytest.mark.parametrize("name", WALLS)
def test_a_layout_draws_the_released_walls(name):
    assert crc32(b"".join(LAYOUTS[name](Random(seed), 9, 12) for seed in SEEDS)) == WALLS[name]
