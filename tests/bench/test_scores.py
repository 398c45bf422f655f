"""The benchmark's scores, against figures that were worked out by hand."""

import pytest

from crossleap import Expect, InputError
from crossleap.bench.records import Record
from crossleap.bench.scores import contests, disqualified


def record(backend, case, seconds, **changes):
    fields = dict.fromkeys(
        (
            "memory_limit",
            "expect",
            "count",
            "reason",
            "stopped_by",
            "build_seconds",
            "solve_seconds",
            "peak_mb",
        )
    )
    fields |= {
        "key": "",
        "suite": "s",
        "series": "r",
        "kind": "path",
        "squares": 9,
        "repeat": 0,
        "seed": 0,
    }
    fields |= {"time_limit": 10.0, "presolve": True, "presolved": False, "finished": ""}
    fields |= {"model_size": {}, "stats": {}, "versions": {}, "machine": {}}
    solved = {"status": "found", "moves": 4, "evidence": "witness", "seconds": seconds}
    if seconds is None:
        solved = {"status": "unknown", "moves": None, "evidence": "unchecked", "seconds": 10.0}
    return Record(backend=backend, case=case, problem=case, **fields | solved | changes)


TIMES = {
    "slow": {"a": [7, 9, 8], "b": [None, None, 1], "c": [6, 6, None], "d": [0.5, 0.5, 0.5]},
    "quick": {"a": [1, 2, 6], "b": [4, 4, 4], "c": [3, 5, 4], "d": [8, 8, 8]},
}
RECORDS = [
    record(backend, case, seconds, peak_mb=seconds and 10 * seconds)
    for backend, cases in TIMES.items()
    for case, repeats in cases.items()
    for seconds in repeats
]


def test_the_figures_and_the_order():
    (contest,) = contests(RECORDS)
    assert contest.title == "s: r (10 s)"
    assert [contest.row(standing) for standing in contest.standings] == [
        # The medians are 2, 4, 4 and 8. The spreads are 125%, 0%, 25% and 0%.
        ["quick", "4/4", "18", "4", "4.1", "3.5 to 5", "±12%", "80", ""],
        # 8, unsolved at twice the limit, 6 and 0.5. The spreads are 12.5% and 0%.
        ["slow", "3/4", "34.5", "6", "4.68", "3.25 to 7", "±6%", "90", ""],
        # 2, 4, 4 and 0.5.
        ["virtual best", "4/4", "10.5", "3", "2.26", "1.62 to 4", "-", "-", ""],
    ]
    figures = contest.figures(contest.standings[0])
    assert (figures["series"], figures["backend"], figures["clock"]) == (
        contest.title,
        "quick",
        "wall",
    )


def test_the_wrong_and_the_incomplete_come_last_and_do_not_count_toward_the_best():
    more = [record("liar", case, 0.1, moves=5 if case == "c" else 4) for case in "abcd"]
    more += [record("late", "a", 1.0, presolved=True), record("late", "b", None, status="error")]
    (contest,) = contests([*more, *RECORDS])
    rows = {row[0]: row[1:] for row in map(contest.row, contest.standings)}
    assert list(rows) == ["quick", "slow", "late", "liar", "virtual best"]
    assert rows["late"] == [
        "1/4",
        "-",
        "1",
        "-",
        "1 to 1",
        "-",
        "-",
        "incomplete; crashed 1×; counting arguments answered some",
    ]
    assert rows["liar"][:5] == ["0/4", "-", "-", "-", "-"]
    assert rows["liar"][-1].startswith(
        "DISQUALIFIED on r, c: it says 5 moves, but slow has a checked path of 4"
    )
    assert rows["virtual best"][1] == "9.5"
    (shown,) = contests([*more, *RECORDS], shown=["liar"])
    assert [standing.backend for standing in shown.standings if standing.wrong] == ["liar"]


@pytest.mark.parametrize(
    ("changes", "wrong"),
    [
        ({"moves": 4}, []),
        ({"moves": 5}, ["b"]),
        ({"moves": 3, "optimum": "longest"}, ["b"]),
        ({"moves": 5, "kind": "reach"}, []),
        ({"status": "none", "moves": None, "evidence": "unchecked"}, ["b"]),
        ({"status": "error", "moves": None, "evidence": "rejected"}, ["b"]),
        ({"status": "error", "moves": None, "evidence": "unchecked"}, []),
        ({"expect": Expect(moves=3)}, ["b", "a"]),
        ({"cost": 9}, ["b"]),
        ({"count": 2}, ["b", "a"]),
    ],
)
def test_what_disqualifies(changes, wrong):
    assert list(disqualified([record("b", "x", 1.0, **changes), record("a", "x", 1.0)])) == wrong


def test_another_clock_and_other_limits():
    runs = [
        record("a", case, 3.0, cpu_seconds=cpu, memory_limit=50.0, presolve=False)
        for case, cpu in (("x", 10.0), ("y", 11.0))
    ]
    (contest,) = contests(runs, "cpu")
    assert contest.title == "s: r (10 s, CPU time, 50 MB, no presolve)"
    assert contest.par2(contest.standings[0]) == 30
    (contest,) = contests([record("a", "x", 30.0, cpu_seconds=10.5, clock="cpu")])
    assert (contest.title, contest.par2(contest.standings[0])) == ("s: r (10 s of CPU)", 10.5)
    (contest,) = contests([record("a", "x", 3.0, clock="cpu")], "wall")
    assert contest.title == "s: r (10 s of CPU, wall time)"
    assert len(contests([*runs, *RECORDS])) == 2
    with pytest.raises(InputError, match="kept no CPU time"):
        contests(RECORDS, "cpu")


def test_two_instances_have_quartiles_and_two_repeats_a_spread():
    times = {"a": [1.0, 3.0], "b": [0.0, 12.0]}  # a time of 0 is too coarse to give a spread
    (contest,) = contests([record("x", case, t) for case in times for t in times[case]])
    assert contest.row(contest.standings[0])[3:7] == ["4", "3.58", "3 to 5", "±50%"]
