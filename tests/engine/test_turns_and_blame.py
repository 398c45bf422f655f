"""Who is blamed in a comparison, and how backends take turns."""

import time

import pytest
from scripted_backends import PATH, TOWNS, by_default, said, scripted
from support import GROWING_LIMITS

from crossleap import (
    FEATURES,
    Answer,
    Backend,
    Board,
    Expect,
    RootSum,
    SimplePath,
    Tour,
    cross_check,
    solve,
    verify,
)
from crossleap.engine import Settings, answer
from crossleap.engine.compare import compare
from crossleap.errors import OutOfRoomError
from crossleap.model.questions import QUESTION_TITLES

TOUR, LONGEST = Tour(Board(2, 2), "wazir"), SimplePath(Board(2, 2), "wazir", longest=True)


@pytest.mark.parametrize(
    ("problem", "results", "expect", "faults"),
    [
        (PATH, [said("a", 2, "witness"), said("b", 2)], None, []),
        (
            PATH,
            [said("a", 2, "witness"), said("b", 4, "witness")],
            None,
            ["too long b: it says 4 moves, but a has a checked path of 2 moves"],
        ),
        (
            LONGEST,
            [said("a", 2, "witness"), said("b", 3, "witness")],
            None,
            ["too short a: it says 2 moves, but b has a checked path of 3 moves"],
        ),
        (
            PATH,
            [said("a", 2, "witness"), said("b", status="none")],
            None,
            ["false none b: it says none, but a has a checked solution"],
        ),
        (
            PATH,
            [said("a", 2, "proof"), said("b", 1), said("c", 1)],
            None,
            [
                "disagreement b: it says 1 move, but a says 2 moves",
                "disagreement c: it says 1 move, but a says 2 moves",
            ],
        ),
        (
            PATH,
            [said("a", 2), said("b", 1), said("c", 1)],
            None,
            ["disagreement a: it says 2 moves, but b says 1 move"],
        ),
        (
            PATH,
            [said("a", 2), said("b:x", 1), said("b:y", 1)],
            None,
            [
                "disagreement a: it says 2 moves, but b:x says 1 move",
                "disagreement b:x: it says 1 move, but a says 2 moves",
                "disagreement b:y: it says 1 move, but a says 2 moves",
            ],
        ),
        (
            TOUR,
            [said("a", 3, count=4), said("b", 7, count=4), said("c", count=5)],
            None,
            ["disagreement c: it says found, count 5, but a says found, count 4"],
        ),
        (TOUR, [said("a", 3, "witness"), said("b", 7)], None, []),
        (PATH, [said("b", 1, cost=1.414), said("a", 1, "witness", cost=RootSum(0, 1))], None, []),
        (
            PATH,
            [said("a", 0, "witness"), said("b", 1, "witness")],
            None,
            ["too long b: it says 1 move, but a has a checked path of 0 moves"],
        ),
        (
            PATH,
            [said("b", 1, "witness", bound=1), said("a", 0, "witness")],
            None,
            [
                "too long b: it says 1 move, but a has a checked path of 0 moves",
                "false bound b: it gives the bound 1, but a has a checked path of 0 moves",
            ],
        ),
        (
            LONGEST,
            [said("a", 0, "witness"), said("b", 1, "witness")],
            None,
            ["too short a: it says 0 moves, but b has a checked path of 1 move"],
        ),
        (
            PATH,
            [said("a", 1), said("b", 1), said("c", 2), said("d", 3)],
            None,
            [
                "disagreement c: it says 2 moves, but a says 1 move",
                "disagreement d: it says 3 moves, but a says 1 move",
            ],
        ),
        (
            PATH,
            [
                said("a", status="error", reason="boom"),
                said("b", None, "rejected", "error", reason="no"),
            ],
            None,
            ["crash a: boom", "rejected b: no"],
        ),
        (
            PATH,
            [said("a", 2), said("b", status="unknown")],
            Expect(moves=3),
            ["expect a: it says 2 moves, but the case expects 3 moves"],
        ),
        (
            PATH,
            [said("a", 2)],
            Expect("none"),
            ["expect a: it says 2 moves, but the case expects none"],
        ),
        (
            PATH,
            [said("a", 2, cost=7)],
            Expect(cost=8),
            ["expect a: it says cost 7, but the case expects the cost 8"],
        ),
        (
            PATH,
            [said("a", status="none")],
            Expect(cost=8),
            ["expect a: it says none, but the case expects the cost 8"],
        ),
        (
            PATH,
            [said("a", 2, count=1)],
            Expect(count=2),
            ["expect a: it says 2 moves, count 1, but the case expects a count of 2"],
        ),
        (PATH, [said("a", 2, cost=7, count=1)], Expect("found", 2, 1, 7), []),
        (TOUR, [said("a")], Expect(moves=3), []),
        (
            TOUR,
            [said("a", status="none")],
            Expect(moves=3),
            ["expect a: it says none, but the case expects 3 moves"],
        ),
        (
            TOWNS,
            [said("a", 4, "witness", "unknown", cost=4), said("b", status="unknown", bound=5)],
            None,
            ["false bound b: it gives the bound 5, but a has a checked path of cost 4"],
        ),
        (
            TOWNS,
            [said("a", 4, "witness", "unknown", cost=4, bound=4), said("b", 4, "witness", cost=20)],
            None,
            ["too long b: it says cost 20, but a has a checked path of cost 4"],
        ),
    ],
)
def test_who_is_blamed(problem, results, expect, faults):
    comparison = compare(problem, results, expect)
    assert [f"{fault.kind} {fault}" for fault in comparison.faults] == faults
    assert comparison.agree == (not faults)


def test_the_best_result_and_the_voices():
    results = [
        said("a:x", 2),
        said("a:y", 2, "proof"),
        said("b", 2, "witness"),
        said("c", status="unknown"),
    ]
    assert (compare(PATH, results).best.backend, compare(PATH, results).voices) == ("b", 2)
    assert compare(PATH, results[:2]).best.backend == "a:y"
    counted = [said(name, status="none", presolved=True) for name in "ab"]
    assert compare(TOUR, counted).voices == 1
    assert not compare(PATH, results[3:]).agree


def test_backends_take_turns_until_one_decides(monkeypatch):
    given_up, declined = (
        scripted("a", Answer("unknown")),
        scripted("b", Answer("unsupported", reason="no")),
    )
    found = scripted("c", Answer("found", [(1, 1), (1, 2), (1, 3)]))
    assert by_default(monkeypatch, PATH, given_up, declined, found, given_up).backend == "c"
    result = by_default(monkeypatch, PATH, declined, given_up)
    assert (result.backend, result.reason) == ("a", "a gave no reason")
    assert by_default(monkeypatch, PATH, declined).reason == "no"
    assert by_default(monkeypatch, PATH).reason.startswith("no backend takes it")
    odd = Tour(Board(3, 3), "wazir", closed=True)
    result = by_default(monkeypatch, odd, given_up)
    assert (result.backend, result.presolved, result.evidence) == ("counting", True, "proof")
    assert by_default(monkeypatch, odd, given_up, presolve=False).backend == "a"


def test_each_turn_has_the_best_route_so_far(monkeypatch):
    seen = []

    def looking(route, bound):
        def reply(run):
            seen.append((round(run.seconds), run.best and run.best.cost))
            return Answer("unknown", route, bound=bound)

        return reply

    turns = [
        scripted(name, looking(route, bound))
        for name, route, bound in (
            ("a", [1, 2, 3, 4], 3),
            ("b", [1, 2, 4, 3], None),
            ("c", [1, 4, 3, 2], 2),
        )
    ]
    result = by_default(monkeypatch, TOWNS, *turns, time_limit=100, prove=False)
    assert seen == [(100, None), (100, 20), (100, 4)]
    assert (result.status, result.backend, result.cost, result.bound) == ("unknown", "b", 4, 3)
    assert result.unchecked == ["cheapest", "bound"]
    proved = by_default(monkeypatch, TOWNS, turns[0])
    assert (proved.status, proved.cost, proved.bound) == ("unknown", 20, 4)
    assert verify(TOWNS, proved.to_dict()).unchecked == proved.unchecked == ["cheapest"]


def test_a_false_claim_of_the_optimum_is_never_proved():
    dear = scripted("dear", Answer("found", [1, 2, 3, 4]))
    result = solve(TOWNS, dear, prove=True)
    assert (result.status, result.evidence) == ("error", "rejected")
    assert "found a tour" in result.reason
    assert solve(TOWNS, scripted("blind", Answer("none")), prove=True).evidence == "rejected"


def test_an_answer_after_the_limit_is_a_timeout():
    def late(run):
        time.sleep(0.02)
        return Answer("found", [1, 2, 4, 3])

    result = solve(TOWNS, scripted("late", late), time_limit=0.01, prove=False)
    assert (result.status, result.stopped_by, result.cost) == ("unknown", "time", 4)
    assert result.reason == "no answer within the time limit of 0.01 s"


@pytest.mark.parametrize(
    ("error", "status", "reason"),
    [
        (MemoryError(), "error", "it ran out of memory"),
        (KeyError(7), "error", "KeyError: 7"),
        (OutOfRoomError("full"), "unknown", "full"),
    ],
)
def test_whatever_a_backend_raises_there_is_a_result(error, status, reason):
    def raising(run):
        raise error

    result = solve(PATH, scripted("x", raising))
    assert (result.backend, result.status, result.reason) == ("x", status, reason)
    assert result.stopped_by == ("memory" if status == "unknown" else None)


def test_what_a_proof_does_to_each_result():
    right, short = (
        scripted("right", Answer("found", moves=2)),
        scripted("short", Answer("found", moves=1)),
    )
    assert solve(PATH, right).evidence == "proof"
    assert solve(PATH, right, prove=False).evidence == "unchecked"
    assert "the least is 2" in solve(PATH, short).reason
    comparison = cross_check(PATH, [right, short])
    assert [result.evidence for result in comparison.results] == ["proof", "unchecked"]
    assert [
        result.evidence for result in cross_check(PATH, [right, short], prove=True).results
    ] == ["proof", "rejected"]
    blind, seeing = (
        scripted("blind", Answer("none")),
        scripted("seeing", Answer("found", [(1, 1), (1, 2), (2, 2), (2, 1)])),
    )
    assert [
        result.evidence for result in cross_check(TOUR, [blind, seeing], prove=True).results
    ] == ["rejected", "proof"]
    assert "no proof: no backend makes" in solve(LONGEST, "networkx", prove=True).reason
    (kept,) = answer(PATH, [right], Settings(certificates=False)).results
    assert (kept.evidence, kept.certificate) == ("proof", None)


class Offering(Backend):
    features, questions = FEATURES, QUESTION_TITLES

    def solve(self, problem, run):
        run.offer([1, 2, 3, 4], 2)
        run.offer(bound=3)
        time.sleep(60)


def test_a_time_limit_keeps_the_best_route_and_bound():
    for limit in GROWING_LIMITS:
        result = solve(TOWNS, Offering(), time_limit=limit, prove=False)
        if result.bound == 3:
            break
    assert (result.status, result.path, result.cost, result.bound) == (
        "unknown",
        [1, 2, 3, 4],
        20,
        3,
    )
    assert (result.stopped_by, result.unchecked) == ("time", ["cheapest", "bound"])
