"""With no backend named, backends race in worker processes."""

import time

import psutil
import pytest
from scripted_backends import PATH, STRAIGHT, TOWNS, by_default

from crossleap import FEATURES, Answer, Backend, Board, Tour, cross_check, solve
from crossleap.model.questions import QUESTION_TITLES
from crossleap.process import system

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
    monkeypatch.setattr(system, "cores", lambda: request.param)


def test_a_later_backend_wins_and_the_rest_are_stopped(monkeypatch, cores, tmp_path):
    def stuck(run):
        (tmp_path / str(psutil.Process().pid)).touch()
        time.sleep(1000)

    racers = racer("a", stuck), racer("b", stuck), racer("c", straight)
    result = by_default(monkeypatch, PATH, *racers, time_limit=500)
    assert (result.backend, result.evidence) == ("c", "proof")
    assert [psutil.pid_exists(int(file.name)) for file in tmp_path.iterdir()] == [False, False]


def test_on_one_core_they_take_turns_and_lose_no_work(monkeypatch, tmp_path):
    def working(name, seconds):
        def reply(run):
            began = time.process_time()
            with open(tmp_path / "turns", "a", buffering=1) as turns:
                while time.process_time() - began < seconds:
                    sum(range(10**5))
                    print(name, file=turns)
            return straight(run)

        return racer(name, reply)

    monkeypatch.setattr(system, "cores", lambda: 1)
    assert by_default(monkeypatch, PATH, working("a", 0.7), working("b", 99)).backend == "a"
    turns = (tmp_path / "turns").read_text().split()
    changes = "".join(turns).count("ab")
    assert 1 <= changes < len(turns) / 10


def test_a_share_of_one_keeps_the_rest_waiting(monkeypatch):
    racers = racer("a", never, share=1), racer("b", straight)
    result = by_default(monkeypatch, PATH, *racers, time_limit=0.5)
    assert (result.status, result.stopped_by) == ("unknown", "time")


def test_at_the_limit_the_best_route_and_bound_are_kept(monkeypatch, cores):
    racers = (
        racer("a", lambda run: run.offer(DEAR) or never(run)),
        racer("b", lambda run: run.offer(bound=3) or never(run)),
    )
    result = by_default(monkeypatch, TOWNS, *racers, time_limit=1.5, prove=False)
    assert (result.backend, result.cost, result.bound, result.stopped_by) == ("a", 20, 3, "time")
    assert result.reason == "no answer within the time limit of 1.5 s"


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
    result = by_default(monkeypatch, PATH, *racers, memory_limit=800, time_limit=30)
    assert (result.backend, result.status) == ("b", "found")


def test_default_is_a_name_and_no_second_voice():
    tour = Tour(Board(6, 6), "knight", closed=True)
    won = solve(tour, "default")
    assert won.path == solve(tour).path == solve(tour, won.backend).path
    both = cross_check(tour, ["default", won.backend])
    assert ([r.backend for r in both.results], both.voices) == (["default", won.backend], 1)
