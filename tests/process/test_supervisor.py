"""What the machine does to a supervised process is never held against the user's code."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from support import eventually, is_gone

from crossleap import machine
from crossleap.process import judging
from crossleap.process.ending import Ending, Outcome

BLOCKS = """\
import os, pathlib, threading
from crossleap.testing import stress_graphs

def blocks(g, start, goal):
    pathlib.Path("pid.new").write_text(str(os.getpid()))
    os.replace("pid.new", "pid")
    threading.Event().wait()

stress_graphs(blocks, "path", time_limit=%s, cases=3)
"""
PARALLEL = """\
import networkx, numba, numpy
from crossleap.testing import stress_graphs

@numba.njit(parallel=True)
def ones(size):
    made = numpy.empty(size)
    for place in numba.prange(size):
        made[place] = 1
    return made

def moves(g, start, goal):
    if networkx.has_path(g, start, goal):
        return int(ones(networkx.shortest_path_length(g, start, goal)).sum())

ones(2)
print(stress_graphs(moves, "path", cases=5, time_limit=30))
"""


def run(folder, *words, limits=(), **environment):
    def limit():
        for kind, most in limits:
            resource.setrlimit(kind, (most, most))

    options = {"capture_output": True, "text": True, "timeout": 170, "preexec_fn": limit}
    return subprocess.run(words, cwd=folder, env=os.environ | environment, **options)


def stress(folder, source, *more, **options):
    (folder / "mine.py").write_text(source)
    return run(folder, "crossleap", "stress", "horse", "mine.py", "--cases", "3", *more, **options)


def right_horse():
    folder = Path(__file__).parents[1] / "solutions" / "horse"
    return next(folder.glob("right*.py")).read_text()


@pytest.mark.slow
def test_a_full_temporary_disk_is_named_and_nobody_is_blamed(tmp_path):
    source = 'print(" " * 3_000_000)\n' + right_horse()
    done = stress(tmp_path, source, limits=[(resource.RLIMIT_FSIZE, 2**20)])
    assert (done.returncode, "is full" in done.stderr) == (2, True), done.stdout + done.stderr


@pytest.mark.slow
def test_ctrl_z_stops_the_workers_too(faulty):
    words = ["crossleap", "path", "--from", "a1", "--to", "h8", "--backend", "hang"]
    with psutil.Popen(words, cwd=faulty.folder, env=faulty.env, process_group=0) as process:
        try:
            marker = faulty.folder / "hanging"
            worker = psutil.Process(int(eventually(lambda: marker.exists() and marker.read_text())))
            os.killpg(process.pid, signal.SIGTSTP)
            assert eventually(lambda: worker.status() == psutil.STATUS_STOPPED, 20)
            os.killpg(process.pid, signal.SIGCONT)
            assert eventually(lambda: worker.status() != psutil.STATUS_STOPPED, 20)
        finally:
            process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_function_that_blocks_dies_with_its_parent(tmp_path, ending):
    with psutil.Popen([sys.executable, "-c", BLOCKS % 600], cwd=tmp_path) as process:
        eventually((tmp_path / "pid").exists)
        blocked = psutil.Process(int((tmp_path / "pid").read_text()))
        process.send_signal(ending)
        assert eventually(lambda: is_gone(blocked), 20)


@pytest.mark.slow
def test_a_function_that_blocks_is_told_that_it_waited(tmp_path):
    done = run(tmp_path, sys.executable, "-c", BLOCKS % 0.1)
    assert "timeout: it was still waiting" in done.stderr


@pytest.mark.slow
def test_a_function_may_have_run_a_parallel_loop(tmp_path):
    done = run(tmp_path, sys.executable, "-c", PARALLEL)
    assert done.stdout.startswith("ok"), done.stderr


@pytest.mark.slow
def test_a_hard_limit_on_the_stack_is_named(tmp_path):
    source = "import os, signal\nos.kill(os.getpid(), signal.SIGSEGV)"
    done = stress(tmp_path, source, limits=[(resource.RLIMIT_STACK, 8 * 2**20)])
    assert "limits its stack to 8 MB" in done.stdout


@pytest.mark.parametrize("is_capped", [False, True])
def test_a_python_that_caps_recursion_is_named(monkeypatch, is_capped):
    monkeypatch.setattr(judging, "CAPS_RECURSION_IN_C", is_capped)
    ending = judging.Limits().judged(Ending(code=1), "RecursionError: too deep")
    assert ending.kind is Outcome.CRASH
    assert ("cap recursion" in ending.detail) == is_capped


@pytest.mark.slow
def test_a_system_that_refuses_a_limit_still_runs_programs(tmp_path):
    launcher = Path(judging.__file__).with_name("launcher.py")
    script = (
        "import resource, runpy, sys\n"
        "def refuse(*_): raise ValueError('not allowed')\n"
        "resource.setrlimit = refuse\n"
        f"runpy.run_path({str(launcher)!r}, run_name='__main__')\n"
    )
    (tmp_path / "launcher.py").write_text(script)
    caller = (
        "from crossleap.process import program, judging\n"
        "program.__file__ = './program.py'\n"
        "print(program.execute(['echo', 'ran'], '', judging.Limits(5, 100)).value)"
    )
    done = run(tmp_path, sys.executable, "-c", caller)
    assert done.stdout.strip() == "ran", done.stderr


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/job/step", {"job/memory.max": "1048576", "job/step/cpu.max": "50000 100000"}),
        (
            "3:memory:/job\n2:cpu,cpuacct:/job",
            {
                "memory/job/memory.limit_in_bytes": "1048576",
                "cpu,cpuacct/job/cpu.cfs_quota_us": "50000",
                "cpu,cpuacct/job/cpu.cfs_period_us": "100000",
            },
        ),
    ],
)
def test_memory_and_cores_follow_the_cgroup(tmp_path, monkeypatch, own, files):
    for name, text in (files | {"own": own}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(machine, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "GROUPS", tmp_path)
    for name in ("memory_bytes", "_cpu_quota"):
        monkeypatch.setattr(machine, name, getattr(machine, name).__wrapped__)
    assert (machine.default_memory_limit(), machine.cores()) == (0.5, 1)
