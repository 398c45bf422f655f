"""With no backend named, backends race in worker processes."""

import os
import time
from math import inf

import psutil
import pytest
from scripted_backends import PATH, STRAIGHT, TOWNS, by_default
from support import GROWING_LIMITS, eventually

from crossleap import (
    FEATURES,
    Answer,
    Backend,
    Board,
    Graph,
    Result,
    Tour,
    cross_check,
    machine,
    solve,
)
from crossleap.engine import Settings, race
from crossleap.engine.results import with_offers
from crossleap.model.questions import QUESTION_TITLES
from crossleap.plugin import precision

DEAR, CHEAPEST = [1, 2, 3, 4], [1, 2, 4, 3]


def racer(name, reply, share=0.5):
    """Return a backend that runs in a worker."""

    class Racer(Backend):
        features, questions = FEATURES, QUESTION_TITLES

        def time_share(self, problem):
            return share

        def solve(self, problem, run):
            return reply(run)

    backend = Racer()
    backend.name = name
    return backend


def never(run):
    time.sleep(1000)


def straight(run):
    return Answer("found", STRAIGHT)


@pytest.fixture(params=[1, 2])
def cores(request, monkeypatch):
    monkeypatch.setattr(machine, "cores", lambda: request.param)


def announce(folder, name):
    (folder / f"{name}-{os.getpid()}").touch()


def processes_of(folder, name):
    return [int(file.name.partition("-")[2]) for file in folder.glob(f"{name}-*")]


def test_a_later_backend_wins_and_the_rest_are_stopped(monkeypatch, cores, tmp_path):
    def stuck(run):
        announce(tmp_path, "stuck")
        never(run)

    def last(run):
        eventually(lambda: len(processes_of(tmp_path, "stuck")) == 2)
        return straight(run)

    racers = racer("a", stuck), racer("b", stuck), racer("c", last)
    result = by_default(monkeypatch, PATH, *racers, time_limit=500)
    assert (result.backend, result.evidence) == ("c", "proof")
    assert list(map(psutil.pid_exists, processes_of(tmp_path, "stuck"))) == [False, False]


def test_on_one_core_they_take_turns_and_lose_no_work(monkeypatch, tmp_path):
    def wait_until_paused(name):
        (pid,) = eventually(lambda: processes_of(tmp_path, name))
        eventually(lambda: psutil.Process(pid).status() == psutil.STATUS_STOPPED)

    def first(run):
        announce(tmp_path, "a")
        eventually((tmp_path / "a was paused").exists)
        wait_until_paused("b")
        return straight(run)

    def second(run):
        announce(tmp_path, "b")
        wait_until_paused("a")
        (tmp_path / "a was paused").touch()
        never(run)

    monkeypatch.setattr(machine, "cores", lambda: 1)
    result = by_default(monkeypatch, PATH, racer("a", first), racer("b", second), time_limit=500)
    assert (result.backend, result.status) == ("a", "found")
    assert [len(processes_of(tmp_path, name)) for name in "ab"] == [1, 1]


def test_a_share_of_one_keeps_the_rest_waiting(monkeypatch):
    racers = racer("a", never, share=1), racer("b", straight)
    result = by_default(monkeypatch, PATH, *racers, time_limit=0.5)
    assert (result.status, result.stopped_by) == ("unknown", "time")


def test_at_the_limit_the_best_route_and_bound_are_kept(monkeypatch, cores):
    racers = (
        racer("a", lambda run: run.offer(DEAR) or never(run)),
        racer("b", lambda run: run.offer(bound=3) or never(run)),
    )
    for limit in GROWING_LIMITS:
        result = by_default(monkeypatch, TOWNS, *racers, time_limit=limit, prove=False)
        if result.cost and result.bound:
            break
    assert (result.backend, result.cost, result.bound, result.stopped_by) == ("a", 20, 3, "time")
    assert result.reason == f"no answer within the time limit of {limit} s"


def test_a_route_reaches_a_backend_that_is_already_running(monkeypatch):
    def waiting(run):
        while not run.best_path():
            time.sleep(0.01)
        return Answer("found", run.best_path())

    finder = racer("finder", lambda run: run.offer(CHEAPEST) or never(run))
    result = by_default(monkeypatch, TOWNS, racer("prover", waiting), finder)
    assert (result.backend, result.cost, result.evidence) == ("prover", 4, "proof")


def test_a_route_that_meets_another_backends_bound_ends_the_race(monkeypatch):
    racers = (
        racer("finder", lambda run: run.offer(CHEAPEST) or never(run)),
        racer("bounder", lambda run: run.offer(bound=4) or never(run)),
    )
    result = by_default(monkeypatch, TOWNS, *racers)
    assert (result.status, result.backend, result.cost) == ("found", "bounder", 4)


def test_a_rejected_answer_does_not_win(monkeypatch):
    liar = racer("liar", lambda run: Answer("found", STRAIGHT[::2]))
    assert by_default(monkeypatch, PATH, liar, racer("b", straight)).backend == "b"
    shrug = racer("b", lambda run: Answer("unknown"))
    assert by_default(monkeypatch, PATH, liar, shrug).evidence == "rejected"


@pytest.mark.slow
def test_all_share_one_memory_limit(monkeypatch, tmp_path):
    def first(run):
        held = b"1" * 400 * 2**20
        while not (tmp_path / "second").exists():
            time.sleep(0.01)
        while psutil.pid_exists(int((tmp_path / "second").read_text() or 1)):
            time.sleep(0.01)
        return Answer("unknown", reason=str(len(held)))

    def second(run):
        if (tmp_path / "second").exists():  # it has been begun again
            return straight(run)
        (tmp_path / "second").write_text(str(psutil.Process().pid))
        held = b"2" * 400 * 2**20
        return never(held)

    racers = racer("a", first), racer("b", second)
    result = by_default(monkeypatch, PATH, *racers, memory_limit=800, time_limit=120)
    assert (result.backend, result.status) == ("b", "found")


def test_default_is_a_name_and_no_second_voice(monkeypatch):
    monkeypatch.setattr(race, "HEAD_START", inf)  # so that the same backend wins each time
    tour = Tour(Board(6, 6), "knight", closed=True)
    won = solve(tour, "default")
    assert won.path == solve(tour).path == solve(tour, won.backend).path
    both = cross_check(tour, ["default", won.backend])
    assert ([r.backend for r in both.results], both.voices) == (["default", won.backend], 1)


def test_a_rounded_bound_that_meets_a_route_does_not_end_the_race(monkeypatch):
    """The bound is about the rounded costs, so a cheaper route may yet be found."""
    costs = [1, 9, 1, 9, 1, 1, 1 / 3]
    pairs = [(1, 2), (2, 3), (3, 4), (4, 1), (1, 3), (2, 4), (1, 1)]
    problem = TOWNS.but(board=Graph(4, [(*p, c) for p, c in zip(pairs, costs, strict=True)]))
    runner = race._Race(precision.as_searched(problem), [], Settings(), None, 0.0)
    unfinished = Result("a", "unknown", problem=runner.problem)
    runner.ended = [with_offers(unfinished, {"best path": DEAR, "bound": 20})]
    assert runner.ended[0].bound == runner.ended[0].length
    assert runner._where_route_meets_bound() is None
