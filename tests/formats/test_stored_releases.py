"""Files that a release wrote must open in every later one. Never regenerate tests/stored."""

import json
import shutil

import pytest
from support import ROOT

import crossleap


@pytest.fixture
def v1(cli):
    shutil.copytree(ROOT / "tests" / "stored" / "v1", cli.folder, dirs_exist_ok=True)
    return cli


def test_saved_proofs_still_verify(v1):
    results = v1.json("verify cases.jsonl results.jsonl")
    assert {result["evidence"] for result in results} == {"proof"}
    assert len({result["certificate"]["kind"] for result in results}) == 9


def test_a_saved_benchmark_still_reports_and_resumes(v1):
    before = (v1.folder / "bench.jsonl").read_bytes()
    assert [row["solved"] for row in v1.json("report bench.jsonl")] == [2, 2, 2]
    assert "resuming: 4 of 4" in v1("bench suite.toml --out bench.jsonl").stderr
    assert (v1.folder / "bench.jsonl").read_bytes() == before


def test_a_saved_task_and_formula_still_work(v1):
    assert v1("judge task.toml", stdin="1\n1 2\n00\n0 0 0 1\n").stdout == "1\n0 0\n0 1\n"
    assert v1.json("readback tour.cnf tour.solution")[0]["moves"] == 11


def test_the_public_names_are_all_there():
    released = """Answer Backend Board Case Comparison CrossleapError InputError Piece Problem Reach
    Result Run ShortestPath Square Tour UndecidedError WrongAnswerError cross_check distances
    moves_from read_cases shortest_paths solve verify FEATURES Endless Expect Graph RootSum Space
    read_map space_of"""
    assert set(released.split()) <= {name for name in crossleap.__all__ if getattr(crossleap, name)}


@pytest.fixture
def v2(cli):
    shutil.copytree(ROOT / "tests" / "stored" / "v2", cli.folder, dirs_exist_ok=True)
    return cli


def test_the_second_releases_results_still_verify(v2):
    saved = [json.loads(line) for line in (v2.folder / "results.jsonl").read_text().splitlines()]
    results = v2.json("verify cases.jsonl results.jsonl")
    for key in ("status", "evidence", "moves", "cost", "count", "path", "certificate"):
        assert [result.get(key) for result in results] == [result.get(key) for result in saved]
    assert (
        v2.json("verify listed-case.json listed-result.json --require-proof")[0]["unchecked"] == []
    )


def test_the_second_releases_benchmark_task_and_formulas_still_work(v2):
    assert "resuming: 9 of 9" in v2("bench suite.toml --out bench.jsonl").stderr
    assert v2("judge task.toml", stdin="1 3\n010\n").stdout == "3\n"
    for name in ("tour", "reach"):
        assert v2.json(f"readback {name}.cnf {name}.solution")[0]["status"] == "found"


@pytest.fixture
def v3(cli):
    shutil.copytree(ROOT / "tests" / "stored" / "v3", cli.folder, dirs_exist_ok=True)
    return cli


def test_the_third_releases_results_still_verify_with_the_costs_that_it_rounded(v3):
    saved = [json.loads(line) for line in (v3.folder / "results.jsonl").read_text().splitlines()]
    results = v3.json("verify cases.jsonl results.jsonl")
    for key in ("status", "evidence", "moves", "count", "path", "certificate"):
        assert [result.get(key) for result in results] == [result.get(key) for result in saved]
    costs = [result["cost"] or 0 for result in saved]
    assert [result["cost"] or 0 for result in results] == pytest.approx(costs, rel=1e-9)


def test_the_third_releases_benchmark_and_task_still_work(v3):
    before = (v3.folder / "bench.jsonl").read_bytes()
    assert "resuming" in v3("bench suite.toml --out bench.jsonl").stderr
    assert (v3.folder / "bench.jsonl").read_bytes() == before
    assert v3("judge task.toml", stdin="2 1 2\n1 2 7\n1 2\n2 1\n").stdout == "7\n-1\n"


@pytest.fixture
def v4(cli):
    shutil.copytree(ROOT / "tests" / "stored" / "v4", cli.folder, dirs_exist_ok=True)
    return cli


def test_the_fourth_releases_results_still_verify(v4):
    saved = [json.loads(line) for line in (v4.folder / "results.jsonl").read_text().splitlines()]
    results = v4.json("verify cases.jsonl results.jsonl")
    for key in ("status", "evidence", "cost", "count", "path", "costs", "table", "certificate"):
        assert [result.get(key) for result in results] == [result.get(key) for result in saved]


def test_the_fourth_releases_benchmark_and_task_still_work(v4):
    before = (v4.folder / "bench.jsonl").read_bytes()
    assert "resuming: 7 of 7" in v4("bench suite.toml --out bench.jsonl").stderr
    assert (v4.folder / "bench.jsonl").read_bytes() == before
    assert v4("judge task.toml", stdin="2 1\n1 2 -3\n").stdout == "-3\n"
