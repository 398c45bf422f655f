"""`stress` with a sample or a generator in place of a task."""

import pytest

from crossleap.contest.drafting.choosing import best_drafts

RIGHT = "input()\nprint(max(map(int, input().split())))"
WRONG = "input()\nprint(input().split()[-1])"
GENERATOR = """import random, sys
random.seed(sys.argv[1])
size = random.randint(1, 9)
print(size)
print(*(random.randint(1, 50) for _ in range(size)))"""
FLAKY = """import pathlib
runs = pathlib.Path({!r})
runs.write_text(runs.read_text() + "x")
input()
print(max(map(int, input().split())) + len(runs.read_text()))"""


@pytest.fixture(autouse=True)
def files(cli):
    for name, text in {"right.py": RIGHT, "wrong.py": WRONG, "s.in": "4\n5 1 3 9\n"}.items():
        cli.write(name, text)


@pytest.mark.parametrize(
    ("sample", "lines"),
    [
        ("5 4\n1 2\n1 3\n2 3\n5 4\n", ["nodes edges", "edges*{from to}"]),
        ("4\n1 2 7\n1 3 9\n3 4 8\n", ["nodes", "...*{from to cost}"]),
        ("2 3\n.#.\n..#\n", ["rows cols", "grid"]),
        ("4\n50 10 30 90\n", ["n1", "n1*{a }"]),
        (
            "4 3 5\n1 2 5\n1 3 9\n2 3 3\n1 2\n2 1\n1 3\n1 4\n3 2\n",
            ["nodes edges n3", "edges*{from to cost}", "n3*{a b}"],
        ),
        ("2\n3\n70 80 90\n2\n60 50\n", ["n1", "n1*{a }"]),
    ],
)
def test_the_usual_shapes_are_drafted(sample, lines):
    (draft,) = best_drafts([sample])
    assert draft.keys["input"] == lines


@pytest.mark.slow
def test_a_sample_leads_to_a_small_failing_input(cli):
    told = cli("stress s.in wrong.py --reference right.py", code=1).stdout
    assert "input:\n  2\n  2 1\n" in told
    assert (cli.folder / "s.toml").is_file()


@pytest.mark.slow
def test_an_ok_says_that_the_draft_is_cautious(cli):
    told = cli("stress s.in right.py --reference right.py --cases 20").stdout
    assert "cautious draft" in told


def test_an_edited_draft_is_kept(cli):
    edited = cli.write("s.toml", "# mine")
    cli("stress s.in right.py --reference right.py --cases 5")
    assert edited.read_text() == "# mine"


def test_the_samples_answer_binds_the_reference(cli):
    cli.write("s.out", "8\n")
    assert "reference" in cli("stress s.in right.py --reference right.py", code=2).stderr


@pytest.mark.slow
def test_a_generator_needs_no_task(cli):
    cli.write("gen.py", GENERATOR)
    told = cli("stress wrong.py --generator gen.py --reference right.py", code=1).stdout
    assert "input:\n  2\n" in told


@pytest.mark.slow
def test_a_reference_that_changes_its_answer_blames_nobody_else(cli):
    cli.write("flaky.py", FLAKY.format(str(cli.write("runs", ""))))
    done = cli("stress s.in right.py --reference flaky.py", code=2)
    assert "the reference is at fault" in done.stderr
