"""Sets of tests: written, replayed, used for grading and packaged."""

import csv
import json
import subprocess
from pathlib import Path

import pytest
from support import SOLUTIONS, tool

from crossleap.contest.tasks import find_task


@pytest.mark.slow
def test_a_test_set_is_written_once_and_replayed(cli):
    cli("stress horse --write set --cases 25")
    names = sorted(Path(cli.folder, "set").iterdir())
    assert [name.name for name in names[:2]] == ["001.ans", "001.in"]
    assert len(names) == 50
    cli("checker horse set/025.in set/025.ans")
    assert "already holds" in cli.refuses("stress horse --write set")
    right = SOLUTIONS / "horse" / "right_bfs.py"
    assert "right on 25 inputs" in cli("stress horse --replay set", right).stdout
    cli.write("set/003.ans", "7")
    assert "contradicts set/003.ans" in cli("stress horse --replay set", right, code=2).stderr


@pytest.mark.slow
def test_a_folder_is_graded(cli):
    (cli.folder / "class").mkdir()
    for name, source in {"ann.py": "right_bfs.py", "=bob.py": "wrong_swapped_sides.py"}.items():
        cli.write(f"class/{name}", (SOLUTIONS / "horse" / source).read_text())
    cli.write("class/cy.py", "def (")
    cli.write("class/di.py", "print(raw_input())")
    cli.write("class/notes.txt", "")
    done = cli("grade horse class --cases 15 --csv marks.csv", code=1)
    assert "1 of 4 right" in done.stdout
    with open(cli.folder / "marks.csv", newline="") as file:
        rows = {row["solution"]: row for row in csv.DictReader(file)}
    verdicts = {name: row["verdict"] for name, row in rows.items()}
    assert verdicts.pop("'=bob.py") in ("illegal-move", "false-no-path")
    assert verdicts == {"ann.py": "ok", "cy.py": "compile-error", "di.py": "compile-error"}
    assert rows["ann.py"]["share"] == "1.0" and 0 < float(rows["'=bob.py"]["share"]) < 1
    assert (cli.folder / "crossleap-failures" / "=bob.py.out").read_text() == rows["'=bob.py"][
        "output"
    ].lstrip("'")
    assert max(map(int, rows["'=bob.py"]["input"].split()[:2])) <= 5
    (cli.folder / "official").mkdir()
    cli.write("official/input1.txt", "1 1 0 0 1 1 1 1")
    marks = cli.json("grade horse class --tests official", code=1)
    assert [mark["verdict"] for mark in marks] == ["ok", "ok", "compile-error", "compile-error"]


@pytest.mark.slow
@pytest.mark.parametrize("task", ["codeforces-3a", "leetcode-864"])
def test_a_package_accepts_its_own_tests_and_submission(cli, task):
    cli(f"package {task} p --format kattis --cases 3")
    root, run = (
        cli.folder / "p",
        lambda words, path: subprocess.run(words, input=path.read_bytes(), capture_output=True),
    )
    given = root / "data" / "secret" / "003.in"
    validator = root / "input_validators" / "crossleap" / "run"
    assert run([validator], given).returncode == 42
    assert run([validator], cli.write("loose.in", given.read_text() + " \n")).returncode == 43
    source = root / "submissions" / "accepted" / "by_crossleap.c"
    subprocess.run([tool("gcc"), "-o", cli.folder / "right", source], check=True)
    printed = run([cli.folder / "right"], given)
    if find_task(task).has_one_answer:  # a judge can then do without crossleap
        assert printed.stdout == given.with_suffix(".ans").read_bytes()
        assert "validation: default" in (root / "problem.yaml").read_text()
        assert "case_sensitive" in (root / "problem.yaml").read_text()
        assert not (root / "output_validators").exists()
    else:
        checker = [
            root / "output_validators" / "crossleap" / "run",
            given,
            given.with_suffix(".ans"),
            cli.folder,
        ]
        assert run(checker, cli.write("out", printed.stdout.decode())).returncode == 42
        assert run(checker, cli.write("out", "777")).returncode == 43
    statement = (root / "problem_statement" / "problem.en.tex").read_text()
    assert "LENGTH} stands for the fewest moves" in statement and "length\\}" not in statement
    replayed = cli(f"stress {task} --replay p", SOLUTIONS / task / "right.py")
    assert "right on 5 inputs" in replayed.stdout
    assert "not empty" in cli.refuses(f"package {task} p")
    assert json.loads((root / "problem.yaml").read_text().splitlines()[0][5:]) == task
