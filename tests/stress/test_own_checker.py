"""The exit codes of a user's own checker."""

import pytest

TASK = 'version = 4\nkind = "any"\ninput = ["n"]\nlimits = {n = [1, 9]}\n'


@pytest.mark.parametrize("code", [1, 2, 4, 8])
def test_each_of_testlibs_refusals_fails_the_solution(cli, code):
    cli.write("task.toml", TASK)
    cli.write("echo.py", "print(input())")
    cli.write("other.py", "print(input(), 0)")
    same = "open(sys.argv[2]).read() == open(sys.argv[3]).read()"
    cli.write("check.py", f"import sys\nsys.exit(0 if {same} else {code})")
    line = "stress task.toml other.py --reference echo.py --checker check.py --cases 2 --jobs 1"
    assert "the checker refuses it" in cli(line, code=1).stdout


def test_a_partial_score_fails_the_solution_and_not_the_run(cli):
    cli.write("task.toml", TASK)
    cli.write("echo.py", "print(input())")
    cli.write("other.py", "print(input(), 0)")
    same = "open(sys.argv[2]).read() == open(sys.argv[3]).read()"
    part = "print('points 0.5', file=sys.stderr)\n    sys.exit(7)"
    cli.write("check.py", f"import sys\nif not {same}:\n    {part}")
    line = "stress task.toml other.py --reference echo.py --checker check.py --cases 2 --jobs 1"
    assert "points 0.5" in cli(line, code=1).stdout
