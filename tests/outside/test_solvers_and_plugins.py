"""Outside solvers, programs and plugins."""

import json
import subprocess

import pytest
from support import tool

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
def test_an_outside_solver_answers_every_question_and_its_model_is_checked(cli):
    tool("cadical")
    assert cli.json("path --from a1 --to h8 --solver cadical")[0]["moves"] == 6
    assert cli.json("path --from a1 --to a2 --piece bishop --solver cadical")[0]["status"] == "none"
    cli.write("liar.sh", "echo s SATISFIABLE; echo v 1 0; exit 10")
    (result,) = cli.json("tour --board 3x4 --solver", "sh liar.sh", code=1)
    assert (result["backend"], result["evidence"]) == ("liar", "rejected")


def test_a_plugins_crash_shows_where(lab):
    line = ["solve", "ring.json", "--plugin", "mine.py", "--backend", "mine:mode=crash"]
    done = subprocess.run(["crossleap", *line], cwd=lab.folder, capture_output=True, text=True)
    assert (done.returncode, 'mine.py", line 22, in solve' in done.stderr) == (1, True), done.stderr
    assert "did you mean nap" in lab.refuses(
        "solve ring.json --plugin mine.py --backend mine:nop=1"
    )
    assert "answers: closed tour" in lab("backends --plugin mine.py").stdout.split("mine (")[1]


@pytest.mark.slow
def test_children_count_for_memory_and_cpu_time(lab):
    names = "mine:mode=hog,mine:mode=busy,mine:nap=0.4"
    lab(f"bench ring.json --plugin mine.py --backend {names} --repeats 1 --memory-limit 150")
    hog, busy, idle = records(lab)
    assert (hog["stopped_by"], hog["peak_mb"] > 150) == ("memory", True)
    assert busy["cpu_seconds"] > 0.35 > idle["cpu_seconds"]


def test_readback_of_a_solver_that_gave_up_or_was_cut_off(cli):
    cli("export dimacs --board 3x4 --out t.cnf")
    assert "did not decide" in cli("readback t.cnf -", stdin="c UNKNOWN\n", code=3).stdout
    assert "cut off" in cli.refuses("readback t.cnf -", stdin="s SATISFIABLE\nv 1 -2 3")


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["minisat", "cryptominisat5"])
def test_solvers_with_habits_of_their_own(cli, solver):
    tool(solver)
    assert cli.json(f"tour --board 6 --closed --solver {solver}")[0]["moves"] == 36
    assert (
        cli.json(f"tour --board 3x4 --closed --no-presolve --solver {solver}")[0]["status"]
        == "none"
    )


def test_a_solver_that_gives_up_has_not_crashed(cli):
    cli.write("tired.sh", "echo s INDETERMINATE; exit 15")
    assert cli.json("tour --board 6 --solver", "sh tired.sh", code=3)[0]["status"] == "unknown"
