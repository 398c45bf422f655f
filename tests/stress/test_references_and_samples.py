"""The user's own reference, checker and samples decide, and no verdict says more than was tried."""

import tomllib
from pathlib import Path

import pytest
from support import tool

from crossleap import InputError, UndecidedError
from crossleap.contest.stress.input_source import generate
from crossleap.contest.stress.shrinking import FailureShrinker
from crossleap.contest.tasks import find_task
from crossleap.contest.tasks.oracle import Oracle
from crossleap.contest.tasks.outputs.text import compare_words
from crossleap.testing import stress

FOLDERS = tomllib.loads(Path(__file__).with_name("folders.toml").read_text())
ANY = tomllib.loads(Path(__file__).with_name("any_tasks.toml").read_text())
SUM = """version = 4
kind = "any"
function = "total"
input = ["[*{x}]"]
limits = {x = [-50, 50], xs = [0, 200]}
"""
RIGHT_SUM = "def total(xs):\n    return sum(xs)\n"


def unpack(cli, name):
    for file, text in FOLDERS[name].items():
        (cli.folder / file).parent.mkdir(exist_ok=True)
        cli.write(file, text)


def sums(cli, reference=RIGHT_SUM, solution=RIGHT_SUM, more=""):
    cli.write("task.toml", SUM + more)
    cli.write("ref.py", reference)
    cli.write("mine.py", solution)
    return "stress task.toml mine.py --reference ref.py"


def written_out(cli, name):
    problem = ANY[name]
    assert len(problem["task"].splitlines()) < 15
    cli.write("task.toml", problem["task"])
    cli.write("ref.py", problem["reference"])
    cli.write("right.py", problem["right"])
    cli.write("wrong.py", problem["right"].replace(*problem["fault"]))
    cli.write("check.py", problem.get("checker", ""))
    return "--reference ref.py" + (" --checker check.py" if "checker" in problem else "")


@pytest.mark.slow
@pytest.mark.parametrize("name", ANY)
def test_a_wrong_program_is_caught_on_a_problem_that_we_cannot_solve(cli, name, monkeypatch):
    monkeypatch.setattr(FailureShrinker.__init__, "__defaults__", (150,))  # for a busy machine
    flags = written_out(cli, name)
    (said,) = cli.json(f"stress task.toml wrong.py --sweep-time 0 {flags}", code=1)
    assert said["verdict"] == "wrong-answer" and len(said["input"]) < 120
    assert said["family"] and "the reference" in said["rests_on"]
    cli(f"stress task.toml right.py --replay {said['saved']} {flags}")


def test_two_programs_agree_and_nothing_is_called_proved(cli):
    said = cli(sums(cli) + " --cases 60").stdout
    assert said.startswith("ok: agrees with the reference on 60 inputs") and "prove" not in said
    assert "rests on the reference" in said
    assert "reference" in cli.refuses("stress task.toml mine.py")


def test_a_wrong_solution_is_shrunk(cli):
    line = sums(cli, solution="def total(xs):\n    return sum(map(abs, xs))\n")
    (said,) = cli.json(line, code=1)
    assert (said["input"], said["answer"]) == ("[-1]\n", "-1\n")


def test_a_reference_that_crashes_is_blamed_on_a_shrunk_input(cli):
    line = sums(cli, reference="def total(xs):\n    return sum(xs) // (len(xs) < 3)\n")
    said = cli(line, code=2).stderr
    assert "the reference is at fault: crash" in said and "  [0,0,0]\n" in said


def test_a_reference_that_keeps_state_is_blamed(cli):
    leaky = "seen = []\ndef total(xs):\n    seen.extend(xs)\n    return sum(seen)\n"
    assert "keeps state" in cli(sums(cli, reference=leaky), code=2).stderr


@pytest.mark.slow
def test_a_brute_force_gets_most_inputs_and_the_full_size_is_still_run(cli):
    small = "def total(xs):\n    if len(xs) > 12:\n        raise MemoryError\n    return sum(xs)\n"
    (said,) = cli.json(sums(cli, reference=small))
    assert 180 < said["answered"] < said["cases"] and said["reached"]["xs"]["most"] == 200
    fragile = "def total(xs):\n    return sum(xs) // (len(xs) < 200)\n"
    assert cli.json(sums(cli, small, fragile), code=1)[0]["verdict"] == "crash"


def test_answers_that_are_all_alike_test_nothing(cli):
    same = "def total(xs):\n    return -1\n"
    done = cli(sums(cli, same, same), code=3)
    assert "could not test the program" in done.stderr and "ok" not in done.stdout
    with pytest.raises(UndecidedError):
        stress(cli.folder / "task.toml", lambda xs: -1, reference=lambda xs: -1)


@pytest.mark.parametrize(
    ("checker", "code", "words"),
    [
        ("", 3, "accepts even junk"),
        ("raise SystemExit(3)", 2, "the checker failed"),
        ("raise SystemExit(1)", 2, "the reference, or the checker, is at fault"),
    ],
)
def test_a_faulty_checker_gives_no_verdict(cli, checker, code, words):
    cli.write("check.py", checker)
    assert words in cli(sums(cli) + " --checker check.py --cases 3", code=code).stderr


def test_the_proof_says_which_of_two_programs_is_wrong(cli):
    cli.write("right.py", FOLDERS["solutions"]["delay-right.py"])
    cli.write("wrong.py", "def networkDelayTime(times, n, k):\n    return -1\n")
    said = cli("stress leetcode-743 right.py --reference wrong.py", code=2).stderr
    assert "the reference is at fault: false-no-path" in said
    cli("stress leetcode-743 wrong.py --reference right.py", code=1)
    both = cli("stress leetcode-743 wrong.py --reference wrong.py", code=1)
    assert "the reference is wrong here too" in both.stdout


@pytest.mark.slow
def test_a_reference_serves_grade_write_package_and_python(cli):
    sums(cli)
    (cli.folder / "class").mkdir()
    cli.write("class/a.py", RIGHT_SUM)
    cli.write("class/b.py", "def total(xs):\n    return sum(xs[:2])\n")
    marks = cli.json("grade task.toml class --reference ref.py --cases 40", code=1)
    assert [mark["verdict"] for mark in marks] == ["ok", "wrong-answer"]
    said = cli("stress task.toml --reference ref.py --write set --cases 5").stdout
    assert said == "5 tests in set, each answer the reference's\n"
    cli("stress task.toml class/a.py --replay set")
    cli("package task.toml pack --reference ref.py --cases 5 --format oj")
    given, answer = "pack/test/001.in", "pack/test/001.out"
    cli(f"checker pack/task.toml {given} {answer} {answer}")
    cli(f"checker pack/task.toml {given} {given} {answer}", code=1)
    with pytest.raises(AssertionError, match="the reference's answer"):
        stress(cli.folder / "task.toml", lambda xs: sum(xs[:2]), reference=cli.folder / "ref.py")


def test_a_sample_binds_the_reference(cli):
    line = sums(cli, more='samples = [{input = "[1,2]", output = "4"}]\n')
    said = cli(line, code=2).stderr
    assert "the reference contradicts sample 1" in said and "  4\n" in said and "  3" in said


@pytest.mark.parametrize("how", ["--replay samples", "--replay samples/1.in", "in the file"])
def test_a_task_that_contradicts_a_sample_stops(cli, how):
    unpack(cli, "slip")
    cli.write("rules.py", FOLDERS["slip"]["rules.py"].replace("== 1", "== 2"))
    if how == "in the file":
        sample = 'samples = [{input = "[[0,1,1,0]]\\n1", output = "-1"}]\n'
        cli.write("task.toml", sample + FOLDERS["slip"]["task.toml"])
        cli("judge task.toml", stdin="[[0]]\n1\n", code=2)
    done = cli(f"stress task.toml wrong.py {how if '--' in how else ''}", code=2)
    assert "the task contradicts" in done.stderr
    assert "  -1\nby the task's rules:\n  3" in done.stderr


@pytest.mark.parametrize("version", [3, 4])
@pytest.mark.parametrize(
    "wall", ["t[q] == 1", 't[q] == "1"', "t[q] in {1}", 't[q] in {"1"}', "(t.flat == 1)[q[1]]"]
)
def test_a_square_equals_its_number_and_its_text(cli, version, wall):
    unpack(cli, "slip")
    cli.write("task.toml", FOLDERS["slip"]["task.toml"].replace("= 3", f"= {version}"))
    cli.write("rules.py", FOLDERS["slip"]["rules.py"].replace("t[q] == 1", f"int({wall})"))
    assert "rests on the rules" in cli("stress task.toml right.py --replay samples/1.in").stdout


@pytest.mark.slow
def test_an_edit_to_what_the_rules_import_is_seen(cli):
    unpack(cli, "stale-cache")
    cli("stress lock.toml forward.py --cases 20 --jobs 1")
    cli.write("wheel.py", "STEPS = [9]\n")
    cli("stress lock.toml forward.py --cases 20 --jobs 1 --sweep-time 0", code=1)


def test_counts_under_rules_keep_repeated_edges_apart(cli):
    unpack(cli, "repeats")
    assert "merges repeated edges" in cli.refuses("stress task.toml right.py")
    cli.write("rules.py", "def moves(t, v):\n    return [b for a, b, _ in t.edges if a == v]\n")
    assert cli("judge task.toml", stdin="2 3  1 2  1 2  1 2").stdout == "3\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "line", "most"),
    [
        ("genes", "task.toml no-search.py", 50),
        ("genes", "task.toml stack.py", 100),
        ("stops", "task.toml wrong.py", 70),
        ("walls", "task.toml wrong.py", 24),
        ("solutions", "leetcode-752 lock-ends-only.py", 250),
    ],
)
def test_a_fault_is_found_and_shrunk(cli, folder, line, most):
    unpack(cli, folder)
    assert len(cli.json(f"stress {line}", code=1)[0]["input"]) <= most


def test_the_summary_counts_a_node_that_is_cut_off_as_no_route(cli):
    unpack(cli, "solutions")
    assert cli.json("stress leetcode-743 delay-right.py --cases 40")[0]["no_route_share"] > 0.1


def test_the_summary_shows_the_real_limit(cli):
    said = cli(sums(cli, more="generated = {xs = [0, 9]}\n") + " --cases 30").stdout
    assert "xs 9 of 200 (generated up to 9)" in said


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "leetcode-743 own_main.java --cases 2",
        "leetcode-743 dijkstra_path_class.java --cases 2",
        "leetcode-743 indented_pair.java --cases 2",
        "leetcode-743 overload.cpp --cases 2",
        "leetcode-1197 pair_hash.java --replay far.in",
        "leetcode-1197 javafx_import.java --replay far.in",
        "leetcode-752 cxx23.cpp --cases 2",
    ],
)
def test_the_drivers_clash_with_nothing(cli, line):
    tool("javac" if ".java" in line else "g++")
    unpack(cli, "solutions")
    assert cli(f"stress {line}").stdout.startswith("ok")


@pytest.mark.parametrize(
    ("output", "answer", "tolerance", "is_json", "is_right"),
    [
        ("1  2\n", "1\n2", None, False, True),
        ("1.0", "1", None, False, False),
        ("1.0", "1", None, True, True),
        ("[[1],[2]]", "[[1,2]]", None, True, False),
        ('["a b"]', '["a  b"]', None, True, False),
        ("1000000.5", "1e6", 1e-6, False, True),
        ("1000001.5", "1e6", 1e-6, False, False),
        ("0.0000009", "0", 1e-6, False, True),
        ("nan", "0", 1e-6, False, False),
        ("1", "1 2", 1e-6, False, False),
        ("1 2", "1", 1e-6, False, False),
    ],
)
def test_outputs_are_compared_word_by_word(output, answer, tolerance, is_json, is_right):
    assert compare_words(output, answer, tolerance, is_json).failed != is_right


LISTS = """version = 4
rules = "rules.py"
input = ["n start goal", "n*{name k k*{x }}", "share"]
words = {name = {length = [1, 5], letters = "ab"}}
decimals = {share = 2}
limits = {n = [1, 5], k = [0, 4], x = [-9, 9], start = 0, goal = 1, share = [-1, 1.5]}
"""


def test_rules_see_lists_words_and_decimals_as_they_were_written(cli):
    seen = "(t.x, t.name, t.share) == ([[1, -2], [], [3]], ['a', 'abba', 'b'], -0.25)"
    cli.write("rules.py", f"def moves(t, s):\n    return [1] if {seen} else []\n")
    text = "3 0 1\na 2 1 -2\nabba 0\nb 1 3\n-0.25\n"
    task = find_task(cli.write("task.toml", LISTS))
    assert task.write(task.read(text)) == text
    assert cli("judge task.toml", stdin=text).stdout == "1\n"
    for old, new, why in (("0.25", "1.25", "from -1.0 to 1.5"), ("abba", "abbaab", "from 1 to 5")):
        with pytest.raises(InputError, match=why):
            task.read(text.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('kind = "any"', 'goal = "last"\nkind = "tour"', "no negative cost"),
        ("1000000000]}", "1e9]}", "no whole number"),
        ("generated", 'output = {found = "YES"}\ngenerated', "keep only tolerance"),
        ('cost}"', 'cost}", "nodes*{edges*{x }}"', "x"),
    ],
)
def test_a_task_that_cannot_work_is_refused_when_it_loads(cli, old, new, why):
    with pytest.raises(InputError, match=why):
        find_task(cli.write("task.toml", ANY["cycle-finding"]["task"].replace(old, new)))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return [1 // 0]", "line 2: ZeroDivisionError"),
        ("return t[w]", "line 2"),
        ("return 5", "rules.py"),
        ("return [[w]]", "rules.py"),
        ("return {w + 'x': 'dear'} if len(w) < 3 else {}", "rules.py"),
        ("return [w", "line 2"),
    ],
)
def test_an_error_in_the_rules_gets_a_message(cli, body, words):
    unpack(cli, "stale-cache")
    cli.write("rules.py", f"def moves(t, w):\n    {body}\n")
    assert words in cli.refuses("stress lock.toml forward.py --jobs 1")


@pytest.mark.slow
@pytest.mark.parametrize("name", ANY)
def test_a_full_run_of_inputs_can_be_made(cli, name):
    task = find_task(cli.folder / cli.write("task.toml", ANY[name]["task"]))
    inputs = list(generate(Oracle(task), 300, 0))
    assert len(inputs) == 300 and not any(task.flaw(given.tests) for given in inputs)
