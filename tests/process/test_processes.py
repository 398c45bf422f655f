"""Hard limits, lost workers, Ctrl-C, and who outlives whom."""

import json
import signal
import subprocess
import sys

import psutil
import pytest
from support import eventually, is_gone

FAR = "path --board 8 --from 1,1 --to 8,8"
NEAR = {"kind": "path", "board": {"rows": 8, "cols": 8}, "piece": "king", "start": [1, 1]}


def hanging(cli):
    marker = cli.folder / "hanging"
    return psutil.Process(int(eventually(lambda: marker.exists() and marker.read_text())))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "status", "words", "code"),
    [
        ("hang --time-limit 3", "unknown", "time limit", 0),
        ("crash", "error", "SIGABRT", 1),
        ("hog --memory-limit 300", "unknown", "memory limit", 0),
        ("unloadable", "unsupported", "pip install --force-reinstall missing-solver", 0),
    ],
)
def test_trouble_costs_one_result(faulty, name, status, words, code):
    good, bad = faulty.json(f"{FAR} --backend networkx,{name}", code=code)
    assert good["moves"] == 6
    assert (bad["status"], words in bad["reason"]) == (status, True)


def test_the_limit_includes_model_building(cli):
    (result,) = cli.json("tour --board 36 --backend sat:position --time-limit 0.2", code=3)
    assert result["status"] == "unknown"


def test_a_solvers_chatter_stays_out_of_the_output(faulty):
    assert [result["moves"] for result in faulty.json(f"{FAR} --backend noisy")] == [6]


@pytest.mark.slow
def test_a_library_that_fails_to_import_disables_only_its_backend(faulty):
    (faulty.folder / "site" / "ortools.py").write_text("raise OSError('bad build')")
    results = faulty.json(f"{FAR} --backend bfs,cpsat,sat")
    assert [result["status"] for result in results] == ["found", "unsupported", "found"]
    listed = {row["backend"]: row["available"] for row in faulty.json("backends")}
    assert (listed["cpsat"], listed["sat"]) == (False, True)


def write_cases(cli, *goals):
    cli.write("c.jsonl", "\n".join(json.dumps(NEAR | {"goals": [goal]}) for goal in goals))


def test_killing_a_worker_costs_one_result(faulty):
    write_cases(faulty, [8, 8], [2, 2])
    with faulty.started("solve c.jsonl --backend hang --json") as process:
        hanging(faulty).kill()
        output, _ = process.communicate(timeout=60)
    assert [json.loads(line)["status"] for line in output.splitlines()] == ["error", "found"]


@pytest.mark.parametrize("command", ["solve", "check"])
def test_ctrl_c_keeps_finished_results_and_leaves_nothing(faulty, command):
    write_cases(faulty, [2, 2], [8, 8])
    with faulty.started(
        f"{command} c.jsonl --backend hang --jobs 1 --time-limit 600 --json"
    ) as process:
        hanging(faulty)
        children = process.children(recursive=True)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=30)
    assert process.returncode == 130
    assert json.loads(output)["moves"] == 1
    assert "Traceback" not in errors
    assert eventually(lambda: all(map(is_gone, children)), 20)


SLEEPER = (
    "import subprocess; child = subprocess.Popen(['sleep', '600']); "
    "print(child.pid, file=open('hanging', 'w'), flush=True); child.wait()"
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        [f"{FAR} --backend hang"],
        ["stress horse --time-limit 600 --", sys.executable, "-c", SLEEPER],
        ["fuzz --backend bfs --time-limit 600 --program", f'{sys.executable} -c "{SLEEPER}"'],
    ],
    ids=["worker", "tested program", "program backend"],
)
def test_nothing_outlives_a_killed_parent(faulty, words):
    with faulty.started(*words) as process:
        family = [hanging(faulty), *process.children(recursive=True)]
        process.kill()
        assert eventually(lambda: all(map(is_gone, family)), 20)


SCRIPT = """
import sys, threading
from crossleap import *

problem = ShortestPath(Board(8, 8), "knight", start=(1, 1), goals=[(8, 8)])
assert solve(problem).evidence == "proof"
assert not {"numba", "ortools", "pysat", "networkx", "matplotlib"} & set(sys.modules)

class Mine(Backend):
    def solve(self, problem, run):
        return Answer("none")

found = []
for name in ("cpsat", "sat", Mine()):
    thread = threading.Thread(target=lambda: found.append(solve(problem, name, time_limit=30)))
    thread.start()
    thread.join()
print([result.moves for result in found], found[2].status, cross_check(problem).agree)
"""


def test_the_api_needs_no_main_guard_and_works_from_threads(cli):
    done = subprocess.run(
        [sys.executable, cli.write("script.py", SCRIPT)], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("[6, 6, None] error True\n", "")
