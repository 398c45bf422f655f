"""Bounds, clocks, and the figures that papers print."""

import json

import pytest
from test_scores import record

from crossleap.bench.conditions import lead
from crossleap.bench.plots import growth
from crossleap.bench.scores import contests
from crossleap.bench.statistics import SHIFT_SECONDS, primal_integral, shifted_geometric_mean

WEAK = """
from crossleap import Answer, Backend, space_of
class Weak(Backend):
    features, questions = {"graph", "costs"}, {"tour", "cheapest"}
    def solve(self, problem, run):
        run.add_stats(branches=4242)
        return Answer("unknown", list(space_of(problem).numbered().nodes), bound=1)
"""
SUITE = """
repeats = 1
time_limit = 60
[[series]]
name = "c"
kind = "tour"
closed = true
cheapest = true
family = "cities"
sizes = [12]
"""


def test_the_shifted_mean():
    assert shifted_geometric_mean([0, 3 * SHIFT_SECONDS]) == pytest.approx(SHIFT_SECONDS)


def test_the_gap_is_whole_until_the_first_route():
    assert primal_integral([(2, 200), (6, 100)], 100, 10) == pytest.approx((2 + 4 * 0.5) / 10)


def test_no_law_is_fitted_to_three_points_or_to_scattered_ones():
    assert growth({size: size**2 for size in (10, 20, 40, 80, 160, 320)})
    assert not growth({10: 1, 20: 4, 40: 16})
    assert not growth({10: 1, 20: 900, 40: 2, 80: 700, 160: 1, 320: 800})


@pytest.mark.parametrize(("others", "is_chance"), [([5, 6] * 5, False), ([1, 3.2] * 5, True)])
def test_a_lead_may_be_chance(others, is_chance):
    records = [record("a", str(case), 2) for case in range(10)]
    records += [record("b", str(case), seconds) for case, seconds in enumerate(others)]
    (contest,) = contests(records)
    assert ("may be chance" in lead(contest)) == is_chance


def test_a_heuristic_that_finds_every_optimum_at_once_ranks_first():
    tour = {"kind": "tour", "optimum": "cheapest", "cost": 100}
    records = [record("exact", case, 8, improvements=[(8, 100)], **tour) for case in "ab"]
    found = {"evidence": "witness", "moves": 4, "improvements": [(0.1, 100)]}
    records += [record("quick", case, None, **tour, **found) for case in "ab"]
    (contest,) = contests(records)
    assert contest.standings[0].backend == "quick"


@pytest.mark.slow
def test_a_plugins_bound_and_statistics_are_kept(cli):
    cli.write("weak.py", WEAK)
    cli.write("s.toml", f'plugins = ["weak.py"]\nbackends = ["weak"]{SUITE}')
    assert "4,242 branches" in cli("bench s.toml", code=3).stdout
    saved = json.loads((cli.folder / "results.jsonl").read_text())
    assert saved["bound"] == 1 < saved["proved_bound"]


@pytest.mark.slow
def test_the_default_is_timed_by_the_clock_that_was_asked_for(cli):
    cli.write("s.toml", f'backends = ["default"]\nclock = "cpu"{SUITE}')
    cli("bench s.toml")
    saved = json.loads((cli.folder / "results.jsonl").read_text())
    assert saved["clock"] == "cpu"
    assert saved["cpu_seconds"] not in (None, saved["seconds"])
