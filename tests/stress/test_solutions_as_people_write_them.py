"""Solutions as people write them, and what the commands for teachers and setters take."""

import pytest
from support import SOLUTIONS, tool

IN_A_THREAD = """
import java.util.*;
class Knights {
  public static void main(String[] arguments) {
    new Thread(null, new Runnable() {
      public void run() { System.out.println(new Scanner(System.in).nextInt() - 5); }
    }, "", 1 << 26).start();
  }
}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("s.java", IN_A_THREAD),
        (
            "s.py",
            "import os\nprint(int(input()[0]) - 5, file=open(os.environ['OUTPUT_PATH'], 'w'))",
        ),
        ("s.py", "print(int(open('walk.in').read()[0]) - 5, file=open('walk.out', 'w'))"),
    ],
    ids=["anonymous class", "OUTPUT_PATH", "named files"],
)
def test_a_solution_runs_as_it_comes(cli, name, text):
    tool("javac" if name.endswith("java") else "sh")
    cli.write("1.in", "5 5\n")
    assert "ok" in cli("stress boj-1697 --replay 1.in", cli.write(name, text)).stdout
    cli.write("1.in", "5 6\n")
    assert "wrong-length" in cli("stress boj-1697 --replay 1.in", name, code=1).stdout


def test_another_language_is_named(cli):
    assert "Rust" in cli.refuses("stress boj-1697", cli.write("s.rs", "fn main() {}"))
    assert "Python 2" in cli.refuses("stress boj-1697", cli.write("s.py", "print(raw_input())"))


def test_replay_skips_no_input_and_reads_a_kattis_package(cli):
    source = SOLUTIONS / "boj-16948" / "right.py"
    (cli.folder / "tests").mkdir()
    for name in ("1-near", "2-no-way-out"):
        cli.write(f"tests/{name}.in", "6\n5 1 0 5\n")
    assert "right on 2 inputs" in cli("stress boj-16948 --replay tests", source).stdout
    cli("package boj-16948 leap --format kattis --cases 6")
    assert "right on 8 inputs" in cli("stress boj-16948 --replay leap", source).stdout
    (statement,) = (cli.folder / "leap").rglob("*.tex")
    assert "{length}" not in statement.read_text()
    assert not (cli.folder / "leap" / "output_validators").exists()


def test_validate_demands_the_layout(cli):
    cli("validate cses-1667 --kattis", stdin="2 1\n1 2\n", code=42)
    for text in ("2 1 1 2\n", "2\n1\n1 2\n", "2 1\n1 1\n", "2 2\n1 2\n2 1\n"):
        cli("validate cses-1667 --kattis", stdin=text, code=43)


def test_grade_gives_a_share_and_keeps_the_output(cli):
    (cli.folder / "class").mkdir()
    (cli.folder / "tests").mkdir()
    cli.write("class/ann.py", "print(0)")
    for number, text in enumerate(("4 4", "4 9", "7 7", "8 8")):
        cli.write(f"tests/{number}.in", text)
    (mark,) = cli.json("grade boj-1697 class --tests tests --no-shrink --out out", code=1)
    assert (mark["share"], mark["input"].split()) == (0.75, ["4", "9"])
    assert (cli.folder / "out" / "ann.py.out").read_text() == "0\n"


def test_rules_say_why_and_a_task_that_cannot_work_is_refused(cli):
    cli.write("in", "3 4\n####\n.MA.\n####\n")
    cli.write("out", "YES\n2\nLL\n")
    assert "monster" in cli("checker cses-1194 in out", code=1).stderr
    cli.write("r.py", "def moves(test, state):\n    return [state + 1]")
    text = 'version = 3\nrules = "r.py"\ninput = ["start goal"]\noutput = {found = "{route}"}\n'
    cli.write("t.toml", text + "limits = {start = [1, 9], goal = [1, 9]}")
    assert "show(state)" in cli.refuses("judge t.toml", stdin="1 2")


@pytest.mark.parametrize(
    ("task", "given", "printed"),
    [
        ("cses-1667", "3 2/1 2/2 3", "3/1 2 3"),
        ("cses-1671", "3 2/1 2 6/2 3 2", "0 6 8"),
        ("cses-1672", "3 1 2/1 2 5/2 1/1 3", "5/-1"),
        ("cses-1195", "3 2/1 2 3/2 3 1", "2"),
        ("cses-1690", "3 3/1 2/2 3/1 2", "2"),
        ("library-checker-shortest-path", "2 1 0 1/0 1 7", "7 1/0 1"),
        ("boj-1753", "2 1/2/1 2 3", "INF/0"),
        ("leetcode-743", "[[1,2,1]]/2/1", "1"),
        ("boj-1697", "5 17", "4"),
        ("leetcode-752", '["8888"]/"0009"', "1"),
        ("leetcode-773", "[[1,2,3],[4,0,5]]", "1"),
        ("aoc-2024-16", "####/#.E#/#S.#/####", "1002"),
        ("aoc-2022-12", "SbcdefghijklmnopqrstuvwxyE", "25"),
        ("aoc-2021-15", "119/911", "3"),
        ("boj-7576", "2 2/0 0/0 -1", "-1"),
    ],
)
def test_graph_tasks_and_puzzles_print_what_is_asked(cli, task, given, printed):
    answer = cli(f"judge {task}", stdin=given.replace("/", "\n")).stdout
    assert answer == printed.replace("/", "\n") + "\n"
