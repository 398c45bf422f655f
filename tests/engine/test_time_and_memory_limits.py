"""What the engine does at its limits: of time, of memory, and of what is worth proving."""

from math import inf

import pytest
from scripted_backends import PATH, STRAIGHT, TOWNS, by_default, run_here, scripted

from crossleap import (
    Answer,
    Board,
    Graph,
    InputError,
    Reach,
    Result,
    ShortestPath,
    SimplePath,
    Tour,
    solve,
    verify,
)
from crossleap.engine import Settings, answer, proving, run, solving
from crossleap.plugin import registry
from crossleap.process.ending import Ending, Outcome


def path(board, piece="wazir", **more):
    return ShortestPath(board, piece, (1, 1), [(1, 2)], **more)


@pytest.mark.parametrize(
    ("problem", "written_out", "in_passing"),
    [
        (path(Board(256, 256)), True, True),
        (path(Board(256, 257)), False, True),
        (path(Board(2048, 2049)), False, False),
        (path(Board(256, 512, wrap="rows")), True, True),
        (path(Board(256, 513, wrap="rows")), False, True),
        (path(Board(256, 512), count=True), True, True),
        (path(Board(256, 513), count=True), False, False),
        (path("endless"), True, True),
        (Tour(Board(25, 40), "wazir"), True, True),
        (Tour(Board(25, 41), "wazir"), False, False),
        (Tour(Board(40, 50), "wazir", cheapest=True), True, True),
        (Tour(Board(40, 51), "wazir", cheapest=True), False, False),
        (SimplePath(Board(2, 2), "wazir"), False, False),
    ],
)
def test_what_is_cheap_to_prove(problem, written_out, in_passing):
    assert [proving.is_cheap_to_prove(problem, kept) for kept in (True, False)] == [
        written_out,
        in_passing,
    ]


@pytest.mark.parametrize(
    ("how", "phase", "status", "seconds", "stopped_by"),
    [
        ("time", "solving", "unknown", 7, "time"),
        ("time", "loading", "unknown", 0, "time"),
        ("memory", "solving", "unknown", 7, "memory"),
        ("cancelled", "solving", "unknown", 7, None),
        ("crash", "solving", "error", 7, None),
        ("crash", "checking", "error", 0, None),
    ],
)
def test_how_a_run_ended(monkeypatch, how, phase, status, seconds, stopped_by):
    ending = Ending(Outcome(how.replace("time", "timeout")), phase, 7.0, detail="why")
    monkeypatch.setattr(run, "limited", lambda *_, **__: ending)
    result = run.run(PATH, registry.find("bfs"), Settings(7))
    assert (result.status, result.seconds, result.stopped_by) == (status, seconds, stopped_by)
    assert (result.reason == ending.detail) == ((how, phase) != ("time", "solving"))


@pytest.mark.parametrize(
    ("notes", "megabytes", "build_seconds", "peak_mb"),
    [
        ({}, 0.0, 0, None),
        ({"build_seconds": 0.5}, 12.34, 0.5, 12.3),
        ({"build_seconds": 2, "building_since": 97}, 1.0, 5, 1),
        ({"build_seconds": 6, "building_since": 97}, 1.0, 7, 1),
    ],
)
def test_a_killed_run_keeps_its_measures(monkeypatch, notes, megabytes, build_seconds, peak_mb):
    ending = Ending(Outcome.TIMEOUT, "solving", 7.0, megabytes=megabytes, notes=notes)
    monkeypatch.setattr(run, "limited", lambda *_, **__: ending)
    monkeypatch.setattr(run, "time", lambda: 100)
    measures = run.run(PATH, registry.find("bfs"), Settings(7, fresh=True)).measures
    assert (measures["build_seconds"], measures["peak_mb"]) == (build_seconds, peak_mb)


def test_a_crash_keeps_none_of_its_offers(monkeypatch):
    ending = Ending(Outcome.CRASH, "solving", notes={"best path": [1, 2, 4, 3]})
    monkeypatch.setattr(run, "limited", lambda *_, **__: ending)
    result = run.run(TOWNS, registry.find("local-search"), Settings())
    assert (result.status, result.path) == ("error", None)


def test_only_the_slow_kinds_of_certificate_are_checked_in_a_worker(monkeypatch):
    saved = {problem: solve(problem, prove=True).to_dict() for problem in (PATH, TOWNS)}
    monkeypatch.setattr(
        "crossleap.process.pool.call", lambda *_: Ending(Outcome.TIMEOUT, detail="it took long")
    )
    assert verify(PATH, saved[PATH]).evidence == "proof"
    unchecked = verify(TOWNS, saved[TOWNS])
    assert unchecked.status == "unknown"
    assert unchecked.reason == "the proof was not checked: it took long"


@pytest.mark.parametrize(("why_not", "loaded"), [(None, [PATH]), ("it is too small", [])])
def test_a_library_is_loaded_ahead_only_for_a_problem_that_it_takes(why_not, loaded):
    backend, seen = scripted("a", None), []
    backend.declines, backend.load = lambda _: why_not, seen.append
    solving.prepare(lambda *_: None, PATH, backend, Settings())
    assert seen == loaded


def test_cpu_time_is_counted_from_the_start_of_solving(monkeypatch):
    monkeypatch.setattr(
        "crossleap.process.system.own_cpu_seconds", lambda before=False: 4 if before else 7
    )
    backend = scripted("a", Answer("found", STRAIGHT))
    result = run_here(PATH, backend, fresh=True)
    assert result.measures["cpu_seconds"] == 3


def test_counting_arguments_come_before_any_backend(monkeypatch):
    odd, blind = Tour(Board(3, 3), "wazir", closed=True), scripted("a", Answer("none"))
    assert by_default(monkeypatch, odd, blind).backend == "counting"


def test_ctrl_c_before_any_offer_hands_over_nothing(monkeypatch):
    def interrupt(run):
        raise KeyboardInterrupt

    kept = []
    monkeypatch.setattr(registry, "preferred", lambda _: [scripted("a", interrupt)])
    with pytest.raises(KeyboardInterrupt):
        answer(PATH, None, Settings(), interrupted=kept.append)
    assert kept == []


def test_each_turn_gets_what_is_left_of_the_time(monkeypatch):
    allowed = []

    def lasting(problem, backend, settings):
        allowed.append(settings.time_limit)
        return Result(
            backend.label,
            "unknown",
            seconds=min(30, settings.time_limit),
            stopped_by="time" if settings.time_limit < 30 else None,
            problem=problem,
        )

    monkeypatch.setattr("crossleap.engine.answering.run", lasting)
    turns = [scripted(name, None) for name in "abcd"]
    result = by_default(monkeypatch, PATH, *turns, time_limit=80)
    assert (allowed, result.seconds, result.stopped_by) == ([80, 50, 20], 80, "time")


def test_the_tightest_bound_on_a_longest_path_is_the_least(monkeypatch):
    turns = [
        scripted(f"b{bound}", Answer("unknown", STRAIGHT[:2], bound=bound)) for bound in (3, 2)
    ]
    result = by_default(monkeypatch, SimplePath(Board(1, 4), "wazir", longest=True), *turns)
    assert (result.bound, result.unchecked) == (2, ["longest", "bound"])


@pytest.mark.parametrize("is_named", [False, True])
def test_ctrl_c_keeps_the_best_offers(monkeypatch, is_named):
    offers = {"a": [1, 2, 3, 4], "b": None, "c": [1, 2, 4, 3]}

    def offering(problem, backend, settings):
        settings.noted(
            {"best path": offers[backend.label]} if offers.get(backend.label) else {"size": {}}
        )
        if backend.label == "c":
            raise KeyboardInterrupt
        return Result(backend.label, "unknown", problem=problem)

    backends, kept = [scripted(name, None) for name in offers], []
    monkeypatch.setattr("crossleap.engine.answering.run", offering)
    monkeypatch.setattr(registry, "preferred", lambda _: list(backends))
    with pytest.raises(KeyboardInterrupt):
        answer(TOWNS, backends if is_named else None, Settings(jobs=1), interrupted=kept.append)
    found = [(result.backend, result.cost) for result in kept[0].results]
    assert found == ([("a", None), ("b", None), ("c", 4)] if is_named else [("c", 4)])


@pytest.mark.parametrize(
    ("settings", "wants_proof", "told"),
    [
        (Settings(), True, ["best path"]),
        (Settings(prove=True, memory_limit=500), True, ["best path"]),
        (Settings(prove=False), False, ["best path"]),
        (Settings(fresh=True), False, ["cpu_before", "size", "best path", "found at"]),
    ],
)
def test_what_a_backend_is_told_and_what_is_heard_of_it(settings, wants_proof, told):
    seen, notes = [], []

    def reply(given):
        seen.append((given.wants_proof, given.memory_limit))
        given.size["nodes"] = 3
        given.progress("too soon to be shown")
        given.offer(STRAIGHT)
        return Answer("found", STRAIGHT)

    result = solving.solve(
        lambda *said: notes.extend(*said[2:] or [()]), PATH, scripted("a", reply), settings
    )
    assert (seen[-1], notes) == ((wants_proof, settings.memory_limit or inf), told)
    assert ("peak_mb" in result.measures) == settings.fresh
    assert result.measures.get("cpu_seconds", 0) < 0.5


@pytest.mark.parametrize(("clock", "status"), [("wall", "unknown"), ("cpu", "found")])
def test_a_late_answer_is_late_on_the_chosen_clock(monkeypatch, clock, status):
    ticks = iter(range(0, 10**6, 100))
    monkeypatch.setattr(solving, "perf_counter", lambda: next(ticks))
    backend = scripted("a", Answer("found", STRAIGHT))
    result = run_here(PATH, backend, time_limit=50, fresh=True, clock=clock)
    assert (result.status, result.witnessed) == (status, status == "found")


def test_counting_arguments_answer_only_where_they_are_wanted():
    odd, backend = Tour(Board(3, 3), "wazir", closed=True), scripted("a", Answer("none"))
    assert not solve(odd, backend).presolved
    type(backend).presolves = True
    assert solve(odd, backend).presolved
    results = [solve(odd, scripted("b", Answer("none")), presolve=wish) for wish in (True, False)]
    assert [result.certificate["kind"] for result in results] == ["colour", "drat"]


def test_a_proof_says_no_more_than_it_shows():
    counted = solve(
        Tour(Board(1, 3), "wazir", count=True), scripted("a", Answer("found", STRAIGHT, count=1))
    )
    assert (counted.evidence, counted.unchecked) == ("witness", ["count"])
    reach = Reach(Board(1, 3), "wazir", (1, 1), [(1, 3)], 2)
    (quiet,) = answer(reach, None, Settings(certificates=False)).results
    assert (quiet.evidence, quiet.certificate) == ("proof", None)
    blind = solve(Tour(Board(1, 3), "wazir"), scripted("a", Answer("none")))
    assert (blind.evidence, "the search for a proof found a tour" in blind.reason) == (
        "rejected",
        True,
    )
    assert "nothing that can be checked" in verify(PATH, {"status": "none"}).reason
    assert "labelled" in verify(PATH, solve(PATH).to_dict()).reason
    unasked = solve(PATH.but(count=True)).to_dict()
    assert verify(PATH, unasked).count == 1
    assert verify(PATH, {"status": "found", "moves": 9}).unchecked == ["status", "shortest"]
    roads = ShortestPath(Graph(2, [(1, 2, 7)]), start=1, goals=[2])
    assert verify(roads, solve(roads).to_dict() | {"cost": 8}).evidence == "rejected"


@pytest.mark.parametrize(
    ("settings", "megabytes", "is_isolated"),
    [(Settings(memory_limit=500), 500, False), (Settings(fresh=True), 8000, True)],
)
def test_even_quick_work_is_watched_where_that_is_asked(
    monkeypatch, settings, megabytes, is_isolated
):
    calls = []

    def call(work, job, watch, isolation, kept):
        calls.append((watch.memory_limit, watch.cpu_clock, isolation is not None))
        return Ending(Outcome.CRASH, "solving")

    monkeypatch.setattr("crossleap.process.pool.call", call)
    monkeypatch.setattr("crossleap.machine.default_memory_limit", lambda: 8000)
    result = run.run(PATH, registry.find("bfs"), settings)
    assert (calls, bool(result.measures)) == ([(megabytes, False, is_isolated)], is_isolated)


@pytest.mark.parametrize("name", ["time_limit", "memory_limit"])
@pytest.mark.parametrize("limit", [0, -1, "9"])
def test_a_limit_is_a_number_above_zero(name, limit):
    with pytest.raises(InputError, match="must be a number above 0"):
        Settings(**{name: limit})
