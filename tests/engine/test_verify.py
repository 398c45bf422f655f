"""`verify` checks each field of a saved result, or marks it as not checked."""

import pytest
from certificates import CHEAPEST, FAR, LINE, STRIP, by_its_words, labels, path, wazir

from crossleap import Board, Case, RootSum, ShortestPath, solve, verify
from crossleap.checker import stamp
from crossleap.model.cost import rounded_text


def saved(problem, **changes):
    return solve(problem, prove=True).to_dict() | changes


OCTILE = ShortestPath(Board(3, 3, costs=[[10**6] * 3] * 3), "octile", (1, 1), [(3, 3)])
COUNTED = ShortestPath(Board(2, 2), "wazir", (1, 1), [(2, 2)], count=True)
WAYS = [[[1, 1], [1, 2], [2, 2]], [[1, 1], [2, 1], [2, 2]]]


@pytest.mark.parametrize(
    ("problem", "changes", "words"),
    [
        (
            OCTILE,
            {"path": None, "moves": None, "cost_exact": None, "cost": 2828440},
            "has the cost 2828440",
        ),
        (OCTILE, {"cost_exact": None, "cost": 2828427.2}, "costs 2828427.2, not"),
        (COUNTED, {"path": None, "moves": 999}, "the answer has 999 moves"),
        (COUNTED, {"moves": 3}, "says 3 moves, not 2"),
        (COUNTED, {"moves": -1}, "moves is no count"),
        (COUNTED, {"count": 3}, "a count of 2"),
        (COUNTED, {"count": None}, "lacks the count"),
        (COUNTED, {"count": 0}, "contradicts its status"),
        (COUNTED, {"cost": -1}, "is no cost"),
        (COUNTED, {"cost": 1e60}, "is no cost"),
        (COUNTED, {"status": "none", "count": 0}, "says none, with a path"),
        (
            COUNTED,
            {"status": "none", "count": 0, "path": None, "moves": None},
            "a path of length 2",
        ),
        (COUNTED, {"paths": [[[1, 1], [2, 2]]]}, "its paths: move 1"),
        (COUNTED, {"paths": [[[1, 1], [1, 2], *WAYS[0]]]}, "number 1 has another length"),
        (COUNTED, {"paths": [WAYS[0], WAYS[0]]}, "listed twice"),
        (
            COUNTED,
            {"paths": WAYS, "count": 1, "certificate": None, "evidence": "witness"},
            "more than its count of 1",
        ),
        (COUNTED, {"paths": [7]}, "not a list of squares"),
        (COUNTED, {"certificate": None}, "marked proof, and holds nothing"),
        (COUNTED, {"certificate": None, "path": None, "evidence": "witness"}, "marked witness"),
        (COUNTED, {"certificate": []}, "not an object"),
        (
            COUNTED,
            {"certificate": stamp(COUNTED, {"kind": "witness"})},
            "does not show that it is shortest",
        ),
        (
            COUNTED,
            {"certificate": stamp(STRIP, labels([0, 1], [1, 2])) | {"labels": [[0, 1], [1, 2]]}},
            "another problem",
        ),
        (
            COUNTED,
            {"certificate": stamp(COUNTED, labels([0, 1], [1, 2])) | {"version": 2}},
            "version is unknown",
        ),
        (
            COUNTED,
            {"certificate": stamp(COUNTED, labels([0, 1], [1, 2])) | {"more": 1}},
            "changed after",
        ),
        (STRIP, {"paths": WAYS}, "says none, and lists some"),
        (STRIP, {"status": "found", "moves": 2}, "shows that there is none"),
        (STRIP, {"bound": 1}, "is no bound"),
        (path(LINE), {"path": None, "cost": None}, "neither a path nor a cost"),
        (COUNTED, {"path": None, "moves": None}, "neither a path nor a number of moves"),
        (wazir(2, 2), {"path": None}, "no path to be the witness"),
        (wazir(2, 2), {"path": None, "moves": 4}, "has 3 moves"),
        (FAR, {"leaps": [[0, 1, 6], [0, -1, 1]]}, "not those of its path"),
        (FAR, {"path": None, "leaps": [[0, 1, 4]]}, "add up to 0,4"),
        (FAR, {"path": None, "leaps": [[0, 5, 1]]}, "a leap is illegal: it goes 0 by 5"),
        (FAR, {"path": None, "leaps": [[0, -1, -5]]}, "not a leap and how often"),
        (COUNTED, {"leaps": [[0, 1, 1], [1, 0, 1]]}, "only the endless board"),
        (CHEAPEST, {"path": [1, 2, 3, 4], "cost": 20}, "marked proof"),
        (
            CHEAPEST,
            {"path": [1, 2, 3, 4], "cost": 20, "evidence": "witness", "bound": 5},
            "shows the bound 4, not 5",
        ),
        (
            CHEAPEST,
            {
                "status": "unknown",
                "path": [1, 2, 3, 4],
                "cost": 20,
                "evidence": "witness",
                "bound": 5,
            },
            "shows the bound 4",
        ),
        (CHEAPEST, {"status": "unknown", "evidence": "witness", "cost": 3}, "costs 3, not 4"),
        (CHEAPEST, {"bound": 5}, "own route beats its bound"),
    ],
    ids=by_its_words,
)
def test_a_false_field_of_a_saved_result_is_rejected(problem, changes, words):
    result = verify(problem, saved(problem, **changes))
    assert (result.status, result.evidence) == ("error", "rejected")
    assert words in result.reason


@pytest.mark.parametrize(
    ("problem", "changes", "unchecked"),
    [
        (COUNTED, {"paths": WAYS}, []),
        (OCTILE, {"cost_exact": None, "cost": 2828427.12}, []),
        (OCTILE, {"path": None, "moves": 999}, ["moves"]),
        (OCTILE, {"path": None, "moves": None}, []),
        (COUNTED, {"colour": "red"}, ["colour"]),
        (wazir(2, 2), {"cost": 7}, ["cost"]),
        (wazir(2, 2), {"count": 5, "evidence": "witness"}, ["count"]),
        (COUNTED, {"certificate": None, "evidence": "witness"}, ["shortest", "count"]),
        (
            COUNTED,
            {"certificate": None, "evidence": "unchecked", "path": None, "cost": 9},
            ["status", "shortest", "count", "cost"],
        ),
        (
            COUNTED,
            {"status": "unknown", "certificate": None, "paths": WAYS},
            ["path", "moves", "count", "paths"],
        ),
        (FAR, {"path": None, "leaps": None, "evidence": "unchecked"}, ["status", "shortest"]),
        (CHEAPEST, {"status": "unknown", "evidence": "witness", "bound": 4}, ["cheapest"]),
        (
            CHEAPEST,
            {"status": "unknown", "evidence": "witness", "bound": 3, "certificate": None},
            ["cheapest", "bound"],
        ),
        (CHEAPEST, {"status": "unknown", "evidence": "unchecked", "path": None}, ["moves", "cost"]),
    ],
)
def test_each_field_is_checked_or_marked(problem, changes, unchecked):
    result = verify(problem, saved(problem, **changes))
    assert (result.evidence != "rejected", result.unchecked) == (True, unchecked), result.reason


def test_a_proof_puts_the_exact_cost_in_place_of_a_rounded_one_and_invents_none():
    rounded = saved(OCTILE, path=None, moves=None, cost_exact=None, cost=2828427.12)
    assert verify(OCTILE, rounded).cost == RootSum(0, 2 * 10**6)
    assert verify(COUNTED, saved(COUNTED)).cost is None


def test_verify_names_what_it_passed_over_and_fails_if_a_proof_is_required(cli):
    cli.write("case.json", Case(OCTILE).to_dict())
    cli.write("result.json", saved(OCTILE, path=None, moves=999, mood="sure"))
    said = cli("verify case.json result.json --require-proof", code=1).stdout
    assert (
        "2828427.12475" in said
        and "999 moves (not checked)" in said
        and "mood: not checked" in said
    )


def test_a_large_cost_with_a_root_prints_no_false_digit():
    assert rounded_text(RootSum(0, 10**18)) == "1414213562373095048.80169"
