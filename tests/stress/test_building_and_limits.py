"""How a solution is built, run and limited."""

import sys
from pathlib import Path

import pytest
from support import SOLUTIONS, tool

from crossleap import testing


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "flags", "said"),
    [
        ("raise SystemExit(3)", "", "crash: it exited with code 3"),
        ("x = 1\nprint([][x])", "", "IndexError: list index out of range (s.py, line 2)"),
        ("while True: pass", "--time-limit 0.2", "timeout: it did not end within 0.2 s of CPU"),
        ("import time; time.sleep(99)", "--time-limit 0.4", "timeout: it was still waiting"),
        ("while True: print('x' * 99999)", "", "runaway-output"),
        ("import os; os.write(1, b'\\xff\\x1b[2J')", "", "malformed"),
    ],
)
def test_programs_that_end_badly(cli, code, flags, said):
    cli.write("one.in", "1 1 0 0 1 1 1 1\n")
    printed = cli(f"stress horse --replay one.in {flags}", cli.write("s.py", code), code=1).stdout
    assert said in printed.splitlines()[0]
    assert "\x1b" not in printed


@pytest.mark.slow
def test_the_limits_are_a_judges(cli):
    tool("gcc")
    cli.write("one.in", "1 1 0 0 1 1 1 1\n")
    head, tail = "#include <stdio.h>\n#include <unistd.h>\n", 'puts("0 1 1"); return 0; }'
    bodies = {
        "brief.c": "volatile char a[60 << 20]; int main() {"
        " for (int i = 0; i < 60 << 20; i += 4096) a[i] = 1;",
        "deep.c": "int f(int n) { volatile char a[1000]; a[0] = n;"
        " return n ? f(n - 1) + a[0] : 0; }"
        " int main() { f(100000);",
        "idle.c": "int main() { usleep(600000);",
        "stray.c": "int a[4]; int main(int n, char **v) { a[n + 3] = 1;",
    }
    for name, body in bodies.items():
        cli.write(name, head + body + tail)
    run = "stress horse --replay one.in"
    assert "over 16 MB" in cli(f"{run} brief.c --memory-limit 16", code=1).stdout
    cli(f"{run} deep.c --memory-limit 512")
    cli(f"{run} idle.c --time-limit 0.3 --memory-limit 16")
    assert "stray.c" in cli(f"{run} stray.c --sanitize", code=1).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.cpp", "int main() { return x; }", "does not compile: a.cpp:1"),
        ("a.py", "print(1", "does not compile: line 1"),
        ("a.py -- python b.py", "", "cannot run"),
        ("-- python typo.py", None, "there is no script 'typo.py'"),
        ("gone.cpp", None, "cannot read it"),
    ],
)
def test_what_cannot_be_run_is_no_failed_solution(cli, name, text, words):
    tool("g++")
    if text is not None:
        cli.write(name.split()[0], text)
    assert words in cli.refuses(f"stress horse {name}")


def test_a_missing_compiler_is_named(cli):
    cli.write("a.cpp", "int main() {}")
    cli.env["PATH"] = str(Path(sys.executable).parent)
    assert "it needs g++" in cli.refuses("stress horse a.cpp")


CLASS = """
class Solution:
    seen = set()

    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        n, queue, self.seen = len(grid), deque([(0, 0, 1)] * (not grid[0][0])), FRESH
        while queue:
            r, c, length = queue.popleft()
            print("thinking")
            if r == c == n - 1:
                return length
            for y, x in product(*(range(max(0, i - 1), min(n, i + 2)) for i in (r, c))):
                if not grid[y][x] and (y, x) not in self.seen:
                    self.seen.add((y, x))
                    queue.append((y, x, length + 1))
        return -1
"""


@pytest.mark.parametrize(
    ("fresh", "verdict", "words"),
    [
        ("set()", "ok", ""),
        ("Solution.seen", "false-no-path", "keeps state"),
        ("1 // 0", "crash", "ZeroDivisionError: integer division or modulo by zero (s.py, line 6)"),
        ("10**10**9", "timeout", "0.3 s"),
    ],
)
def test_a_leetcode_class(cli, fresh, verdict, words):
    cli.write("s.py", CLASS.replace("FRESH", fresh))
    limit = "--time-limit 0.3" if verdict == "timeout" else ""
    (found,) = cli.json(f"stress leetcode-1091 s.py --cases 20 {limit}", code=verdict != "ok")
    assert (found["verdict"], words in found.get("message", "")) == (verdict, True)


def test_inside_pytest():
    right = _load("leetcode-490")()
    testing.stress("leetcode-2664", _load("leetcode-2664"))
    with pytest.raises(
        AssertionError, match=r"(?s)false-path.*\[\[0,0,0\]\]|false-path.*\[\[0\],\[0\],\[0\]\]"
    ):
        testing.stress(
            "leetcode-490",
            lambda maze, start, goal: right.hasPath(maze, start, goal) or sum(map(sum, maze)) == 0,
        )


def _load(task):
    exec((SOLUTIONS / task / "right.py").read_text(), names := {})
    return names["Solution"]


def test_a_program_that_declines_everything_does_not_pass(cli):
    said = cli("stress json --cases 5 -- echo", '{"status": "unknown"}', code=3).stderr
    assert "nothing was tested" in said
