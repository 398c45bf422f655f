"""`bench` and `report`, locally and on a Dask cluster."""

import csv
import json
import os
import socket
import subprocess
from contextlib import ExitStack

import dask
import psutil
import pytest
from support import busy_workers, eventually, is_gone, tool

from crossleap import InputError
from crossleap.bench.plots import growth
from crossleap.bench.suite import BUNDLED, load_suite
from crossleap.process.spread import as_finished

SUITE = """
backends = ["bfs:plain", "sat"]
repeats = 2
[[series]]
name = '=1+1 <script>$x^$'
kind = "path"
sizes = [5, 8, 12]
"""


def records(cli, name="results.jsonl"):
    path = cli.folder / name
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


@pytest.mark.slow
def test_a_killed_run_resumes_and_reports(cli):
    cli.write("s.toml", SUITE)
    with cli.started("bench s.toml") as process:
        eventually(lambda: len(records(cli)) >= 3)
        process.kill()
        process.wait()
    before = records(cli)
    with open(cli.folder / "results.jsonl", "a") as file:
        file.write('{"version": 1, "key": "torn')
    assert "incomplete" in cli("report results.jsonl").stdout or len(before) >= 6
    assert "virtual best" in cli("bench s.toml").stdout
    after = records(cli)
    assert after[: len(before)] == before
    assert len(after) == len({record["key"] for record in after}) == 12
    sat = after[1]
    assert sat["build_seconds"] + sat["solve_seconds"] == pytest.approx(sat["seconds"])
    assert (
        min(
            sat["peak_mb"],
            sat["model_size"]["clauses"],
            sat["stats"]["solves"],
            sat["machine"]["cores"],
        )
        > 0
    )
    assert sat["versions"]["python-sat"]

    cli("report results.jsonl --html r.html --csv r.csv --plots plots --format pdf")
    page = (cli.folder / "r.html").read_text("utf-8")
    assert page.count("<svg") == 4
    assert "<script>" not in page
    assert [plot.read_bytes()[:4] for plot in (cli.folder / "plots").iterdir()] == [b"%PDF"] * 4
    rows = list(csv.DictReader((cli.folder / "r.csv").read_text().splitlines()))
    assert (len(rows), rows[0]["series"][:5]) == (12, "'=1+1")


@pytest.mark.slow
def test_a_wrong_answer_disqualifies_and_a_timeout_costs_double(faulty):
    faulty.write("s.toml", SUITE)
    faulty("bench s.toml --repeats 1 --time-limit 0.3 --backend bfs:plain,toolong,hang", code=1)
    rows = {row["backend"]: row for row in faulty.json("report results.jsonl", code=1)}
    assert (rows["toolong"]["par2"], bool(rows["toolong"]["disqualified"])) == (None, True)
    assert (rows["hang"]["solved"], rows["hang"]["par2"]) == (0, pytest.approx(1.8))
    assert rows["virtual best"]["par2"] == rows["bfs:plain"]["par2"]


def test_another_file_is_not_taken_for_results(cli):
    notes = cli.write("notes.txt", "my only copy")
    assert "notes.txt" in cli.refuses("bench paths --out notes.txt")
    assert notes.read_text() == "my only copy"


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_suites_scale(name):
    assert len({i.case.problem.board.size for i in load_suite(name, 0).instances}) >= 4


def test_fitted_growth():
    assert "n^2.00" in growth({n: 3e-6 * n**2 for n in (10, 20, 40, 80, 160)})
    assert "1.50^n" in growth({n: 1e-6 * 1.5**n for n in (20, 25, 30, 35, 40)})


OWN_PLUGIN = """
from crossleap import Answer, Backend, solve

class Own(Backend):
    def solve(self, problem, run):
        result = solve(problem, "bfs")
        return Answer(result.status, result.path)
"""


@pytest.mark.slow
def test_a_cluster_gives_the_same_answers_and_survives_losing_a_worker(faulty):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*words):
            process = psutil.Popen(
                ["dask", *words, *local],
                env=faulty.env,
                cwd=faulty.folder,
                stderr=subprocess.DEVNULL,
            )
            stack.callback(lambda: is_gone(process) or (process.kill(), process.wait()))
            return process

        start("scheduler", "--port", str(port))
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]

        def answers(line):
            return [(r["name"], r["backend"], r["status"], r["path"]) for r in faulty.json(line)]

        fuzz = "fuzz --cases 30 --seed 4 --backend bfs,backtrack"
        assert answers(f"{fuzz} --scheduler {address}") == answers(fuzz)

        faulty.write("s.toml", SUITE)
        faulty.write("own.py", OWN_PLUGIN)
        faulty.write("shrug.py", """print('{"status": "unknown"}')""")
        outside = f"bench s.toml --repeats 1 --backend bfs --scheduler {address} --out o.jsonl"
        tool("cadical")
        faulty(f"{outside} --solver cadical --plugin own.py --program", "shrug=python shrug.py")
        runs = map(json.loads, (faulty.folder / "o.jsonl").read_text().splitlines())
        said = {(run["backend"], run["status"]) for run in runs}
        found = {(name, "found") for name in ("bfs", "own", "cadical")}
        assert said == {*found, ("shrug", "unknown")}

        bench = "bench s.toml --repeats 1 --time-limit 1.5 --clock cpu --backend bfs:plain,hang"
        with faulty.started(bench, "--scheduler", address) as process:
            victim = eventually(lambda: next((w for w in workers if busy_workers(w)), None))
            orphans = victim.children(recursive=True)
            victim.kill()
            process.communicate(timeout=120)
        assert process.returncode == 0
        assert (
            sorted(record["status"] for record in records(faulty))
            == ["found"] * 3 + ["unknown"] * 3
        )
        assert eventually(lambda: all(map(is_gone, orphans)))

        with faulty.started(bench, "--scheduler", address, "--out", "last.jsonl") as process:
            (last,) = (worker for worker in workers if worker is not victim)
            results = faulty.folder / "last.jsonl"
            assert eventually(lambda: results.exists() and results.read_text())
            last.kill()
            said = process.communicate(timeout=120)[1]
        assert process.returncode == 3
        assert "every worker of" in said


@pytest.mark.slow
def test_a_job_that_kills_its_workers_is_given_up_and_an_error_is_told_as_it_is():
    from distributed import LocalCluster

    def job(number):
        if number == 1:
            os._exit(1)
        return 10 // number

    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            silence_logs=50,
        ) as cluster,
    ):
        address = cluster.scheduler_address
        assert list(as_finished(job, [1], 1, address, lost=lambda _: "lost")) == ["lost"]
        with pytest.raises(InputError, match=r"ZeroDivisionError.*zero\)$"):
            list(as_finished(job, [0], 1, address))
