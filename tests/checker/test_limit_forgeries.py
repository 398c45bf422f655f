"""Neither the checker nor the verifier believes a route past its limits, or a false `states`."""

import sys
from itertools import product

import pytest
from second_opinion import as_saved, verdict
from support import ROOT

from crossleap import Graph, ShortestPath, Tour, solve, verify
from crossleap.checker import stamp

sys.path.insert(0, str(ROOT / "tests" / "backends"))
from test_limits import drawn_path, drawn_tour

OWN_KEYS = {"kind", "states", "rates", "leaving", "entering"}
ROADS = Graph(3, [(1, 2, 1), (2, 3, 1), (1, 3, 9)], resources={"fuel": [0.1, 0.2, 0.1]})
SQUARE = Graph(4, [(1, 2, 1), (2, 3, 1), (3, 4, 1), (4, 1, 5), (1, 3, 2), (2, 4, 2)])


def claim(status, **fields):
    return {"version": 1, "backend": "mine", "status": status, **fields}


def stamped(problem, certificate):
    return stamp(problem, {key: certificate[key] for key in certificate.keys() & OWN_KEYS})


def path(**limits):
    return ShortestPath(ROADS, start=1, goals=[3], **limits)


def tour(**limits):
    return Tour(SQUARE, start=1, cheapest=True, **limits)


@pytest.mark.parametrize(
    ("loose", "tight", "words"),
    [
        (path(max_moves=2), path(max_moves=1), "in 2 moves, and may make 1"),
        (path(limits={"fuel": 0.3}), path(limits={"fuel": 0.29}), "0.3 fuel"),
        (tour(windows={4: (0, 3)}), tour(windows={4: (0, 2.5)}), "window closes at 2.5"),
        (tour(windows={4: (0, 4)}), tour(windows={2: (3, 9), 4: (0, 4)}), "reaches 4 at 5"),
        (tour(before=[(2, 3)]), tour(before=[(3, 2)]), "2 before 3, which must come first"),
    ],
)
def test_a_route_past_a_limit_is_rejected(loose, tight, words):
    saved = claim("found", path=solve(loose).path)
    checked = verify(tight, saved)
    assert checked.evidence == "rejected"
    assert words in checked.reason
    assert verdict(tight, saved).word == "false"


def forgeries(certificate):
    rows = certificate["states"]
    yield from ({**certificate, "states": rows[:kept]} for kept in range(len(rows) + 1))
    size = len(certificate.get("leaving", ()))
    for key, price in product(("leaving", "entering") if size else (), (3, 10**4)):
        yield {**certificate, "states": [], key: [price] * size}
    yield {**certificate, "states": [], "rates": [1, -50]}


@pytest.mark.parametrize(("drawn", "backend"), [(drawn_path, "bfs"), (drawn_tour, "held-karp")])
def test_no_states_prove_that_a_route_does_not_exist(drawn, backend):
    tried = 0
    for seed in range(60):
        problem, least = drawn(seed)
        if least is None:
            continue
        saved = as_saved(solve(problem, backend, prove=True))
        for forged in forgeries(saved["certificate"]):
            lie = claim("none", certificate=stamped(problem, forged))
            assert verify(problem, lie).evidence != "proof", (seed, forged)
            assert verdict(problem, lie).word != "proved", (seed, forged)
            tried += 1
    assert tried > 50


@pytest.mark.parametrize(
    ("problem", "dearer"),
    [
        (path(limits={"fuel": 0.3}), path(limits={"fuel": 0.1})),
        (tour(windows={4: (0, 30)}), tour(windows={4: (0, 30)}, before=[(4, 2), (4, 3)])),
    ],
)
def test_no_states_prove_a_dearer_route_the_cheapest(problem, dearer):
    worse = as_saved(solve(dearer, prove=True))
    honest = as_saved(solve(problem, prove=True))["certificate"]
    for forged in (worse["certificate"], *forgeries(honest)):
        lie = claim("found", path=worse["path"], certificate=stamped(problem, forged))
        assert verify(problem, lie).evidence != "proof", forged
        assert verdict(problem, lie).word != "proved", forged


CHOICES = Graph(
    3,
    [(1, 2, 1), (1, 2, 2), (2, 3, 1), (2, 3, 9), (1, 3, 10), (1, 3, 3)],
    directed=True,
    resources={"fuel": [5, 0, 5, 0, 0, 6]},
)


@pytest.mark.parametrize(("fuel", "edge", "claimed"), [(5, 0, 10), (10, 1, 3)])
def test_a_state_dominates_only_if_it_is_no_worse_in_every_way(fuel, edge, claimed):
    problem = ShortestPath(CHOICES, start=1, goals=[3], limits={"fuel": fuel})
    forged = stamped(problem, {"kind": "states", "states": [[-1, 1, -1], [0, 2, edge]]})
    lie = claim("found", path=[1, 3], cost=claimed, certificate=forged)
    assert verify(problem, lie).evidence != "proof"
    assert verdict(problem, lie).word != "proved"


def test_a_negative_rate_gives_no_bound():
    problem = ShortestPath(CHOICES, start=1, goals=[3], limits={"fuel": 100})
    forged = stamped(problem, {"kind": "states", "states": [], "rates": [90, -1]})
    lie = claim("found", path=[1, 3], certificate=forged)
    assert "its rates give no bound" in verify(problem, lie).reason
    assert verdict(problem, lie).word != "proved"
