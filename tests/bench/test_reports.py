"""Sweeps, clocks and reports for a paper."""

import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import portalocker
import pytest
from support import ROOT, SOLUTIONS, tool

from crossleap.bench import plots
from crossleap.bench.records import parse_records, read_records
from crossleap.bench.scores import contests

PLUGIN = r"""
import subprocess, sys, time
from crossleap import Backend
from crossleap.plugin import registry

runs = []


class Mine(Backend):
    options = {"nap": 0.0, "mode": "plain"}
    features = {"graph"}

    def declines(self, problem):
        return None if problem.kind == "tour" and problem.closed else "only closed tours"

    def solve(self, problem, run):
        if problem.board.size > 6:  # not the warm-up
            runs.append(1)
            run.size["runs"] = len(runs)
            with run.building():
                time.sleep(self.options["nap"])
            exec(MODES[self.options["mode"]])
        return registry.find("backtrack:plain").solve(problem, run)


MODES = {
    "plain": "",
    "crash": "1 / 0",
    "hog": "subprocess.run([sys.executable, '-c', 'x = bytes([1]) * 400 * 2**20'])",
    "busy": "subprocess.run([sys.executable, '-c', SPIN])",
}
SPIN = "import time\nwhile time.process_time() < 0.4: pass"
"""
RING = {"kind": "tour", "closed": True, "board": {"rows": 2, "cols": 4}, "piece": "wazir"}


def records(cli):
    return [json.loads(line) for line in (cli.folder / "results.jsonl").read_text().splitlines()]


@pytest.fixture
def lab(cli):
    cli.write("mine.py", PLUGIN)
    cli.write("ring.json", RING)
    return cli


@pytest.mark.slow
def test_from_a_folder_of_graphs_to_a_paper(lab):
    tool("cadical")
    (lab.folder / "graphs").mkdir()
    for n in (8, 12):
        lab.write(
            f"graphs/ring_{n}&%#.edges", "".join(f"{i} {i % n + 1}\n" for i in range(1, n + 1))
        )
    lab(
        "bench graphs --backend sat,cpsat:workers=2 --plugin mine.py --repeats 2 --solver",
        "cadical -q",
    )
    runs = records(lab)
    assert {run["backend"] for run in runs} == {"sat", "cpsat:workers=2", "cadical", "mine"}
    assert {(run["status"], run["evidence"]) for run in runs} == {("found", "proof")}
    assert {run["model_size"]["runs"] for run in runs if run["backend"] == "mine"} == {1}
    assert any(run["versions"].get("backend cadical", "").count(" ") == 2 for run in runs)
    lab("report results.jsonl --latex t.tex --plots plots --format png --backend sat,mine,cadical")
    assert len(list(lab.folder.glob("plots/*scatter-*-vs-*.png"))) == 2
    table = (lab.folder / "t.tex").read_text()
    assert r"ring\_8\&\%\#" in table and r"\textbf" in table and "cpsat" not in table
    for fact in (
        "2 instances of 8 to 12 nodes and 8 to 12 edges, each run 2 times",
        "python-{}sat",
    ):
        assert fact in table
    assert "sat: directed encoding" in table and "cadical: crt encoding" in table
    assert runs[0]["machine"]["system"].replace("_", r"\_") in table
    assert "median of solved" in lab("report results.jsonl").stdout
    (contest,) = contests(read_records(lab.folder / "results.jsonl"))
    *points, limit = plots.scaling(contest).axes[0].get_lines()
    assert {line.get_linestyle() for line in points} == {"None"}
    assert list(limit.get_ydata()) == [contest.time_limit] * 2
    lab("report results.jsonl --plots plots --format pdf --clock cpu --backend sat")
    assert all(b"/Type3" not in plot.read_bytes() for plot in lab.folder.glob("plots/*.pdf"))
    lab.write(
        "paper.tex",
        r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{t}\end{document}",
    )
    for name in ("t", "paper"):
        compiled = subprocess.run(
            [tool("pdflatex"), "-interaction=nonstopmode", name],
            cwd=lab.folder,
            capture_output=True,
        )
        assert compiled.returncode == 0, compiled.stdout[-1000:]


def test_a_killed_run_keeps_what_it_reached_and_the_cpu_clock_spares_one_that_waits(lab):
    line = "bench ring.json --plugin mine.py --backend mine:nap=3 --repeats 1 --time-limit 2"
    lab(line, code=3)
    lab(f"{line} --clock cpu")
    killed, spared = records(lab)
    assert (killed["model_size"], killed["build_seconds"] > 0.1) == ({"runs": 1}, True)
    assert (spared["status"], spared["seconds"] > 2.9) == ("found", True)
    rows = lab.json("report results.jsonl --clock wall")
    assert {row["solved"] for row in rows} == {0}


def test_resuming_judges_by_the_present_expect_and_warns_of_changed_code(lab):
    line = "bench ring.json --plugin mine.py --backend mine --repeats 1"
    lab.write("ring.json", RING | {"expect": {"moves": 7}})
    assert "DISQUALIFIED" in lab(line, code=1).stdout
    lab.write("ring.json", RING | {"expect": {"moves": 8}})
    lab.write("mine.py", PLUGIN + "# faster\n")
    assert "mine has changed" in lab(line).stderr
    assert len(records(lab)) == 1
    lab("report results.jsonl")


@pytest.mark.slow
def test_a_suite_sweeps_and_says_that_it_runs_code(cli):
    shutil.copy(SOLUTIONS / "json" / "right_paths.py", cli.folder)
    (cli.folder / "maps").mkdir()
    cli.write("maps/a.txt", "S..\n.#.\n..G\n")
    suite = f"""version = 2
    backends = ["bfs:plain"]
    programs = ['{sys.executable} right_paths.py']
    repeats = 1
    series = [
        {{name = "open", kind = "path", sizes = [5], piece = ["king", "knight"], walls = [0, 0.1]}},
        {{name = "drawn", kind = "path", maps = "maps", piece = "wazir"}},
    ]"""
    assert "runs code" in cli("bench", cli.write("s.toml", suite)).stderr
    runs = records(cli)
    assert (len(runs), runs[-1]["backend"], runs[-1]["moves"]) == (10, "program", 4)
    assert runs[2]["series"] == "open, piece=king, walls=0.1"


def test_the_table_and_the_plots_agree_on_an_even_number_of_repeats(cli):
    first = json.loads(
        (ROOT / "tests" / "stored" / "v1" / "bench.jsonl").read_text().splitlines()[0]
    )
    runs = [
        first
        | {
            "key": f"{n} {seconds}",
            "backend": "odd\x01name",
            "squares": n,
            "case": str(n),
            "seconds": seconds,
        }
        for n in (4, 9)
        for seconds in (1.0, 3.0)
    ]
    text = "".join(json.dumps(run) + "\n" for run in runs)
    assert set(contests(parse_records(text)[0])[0].standings[0].times.values()) == {2.0}
    cli("report --plots plots", cli.write("r.jsonl", text))
    assert len([ElementTree.parse(plot) for plot in cli.folder.glob("plots/*.svg")]) == 2
    assert "no CPU time" in cli.refuses("report r.jsonl --clock cpu")


def test_a_file_system_without_locks_gets_a_warning(cli, monkeypatch):
    def refuse(*_):
        raise portalocker.LockException("no locks here")

    monkeypatch.setattr(portalocker, "lock", refuse)
    cli.write("g.edges", "1 2\n2 3\n3 1\n")
    assert "cannot be locked" in cli("bench g.edges --backend backtrack --repeats 1").stderr
