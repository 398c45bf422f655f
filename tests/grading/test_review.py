"""`--check` blames the step or the square that is at fault, and no other."""

import json

import pytest

from crossleap import Board, Tour, solve

LONGEST = "simple-path --longest --board 4"
IN_TWO = "reach --from a1 --to d4 --moves 2"


def checked(cli, line, text, code=1):
    cli.write("answer.txt", text)
    return json.loads(cli(f"{line} --json --check answer.txt", code=code).stdout)


@pytest.mark.parametrize(
    ("line", "text", "words"),
    [
        (f"{LONGEST} --closed", "a1 b3 d4", "no move leads from d4 back to a1"),
        (f"{LONGEST} --closed", "a1 b3 d4 a1", "from d4 to a1, is illegal"),
        (f"{LONGEST} --from a1 --to b3", "a1 b3 d4 c2 c2", "goes on past its end, b3"),
        (IN_TWO, "a1 b3 b3 d4", "from b3 to b3"),
        (IN_TWO, "8,1 6,2 6,2 5,4", "from 6,2 to 6,2"),
        ("path --graph g.txt --from a --to c", "a b b c", "from b to b"),
    ],
)
def test_the_fault_that_is_named(cli, line, text, words):
    cli.write("g.txt", "a b\nb c\n")
    assert words in checked(cli, line, text)["message"]


@pytest.mark.parametrize("text", ["a1-b3, b3-d4", "a1 b3\nb3 d4", "(8,1)->(6,2), (6,2)->(5,4)"])
def test_moves_that_are_set_apart_may_name_a_square_twice(cli, text):
    assert checked(cli, IN_TWO, text, code=0)["verdict"] == "right"


@pytest.mark.parametrize(
    ("first", "changes", "words"),
    [
        (1, {56: 65}, "the number 65, where 56 would fit"),
        (1, {30: 0}, "the number 0, where 30 would fit"),
        (1, {1: 65}, "the number 65, where 1 would fit"),
        (0, {30: 0}, "2 squares have the number 0"),
        (1, {12: "l2"}, "has 'l2' in column"),
        (1, {number: number + 1 for number in range(56, 65)}, "no square has the number 56"),
    ],
)
def test_a_slip_on_a_numbered_board(cli, first, changes, words):
    path = solve(Tour(Board(8, 8), "knight")).path
    typed = {square: changes.get(number, number) for number, square in enumerate(path, first)}
    rows = (" ".join(str(typed[row, col]) for col in range(1, 9)) for row in range(1, 9))
    assert words in checked(cli, "tour", "\n".join(rows))["message"]


def test_a_legend_with_spaces_round_its_sign_makes_no_wall_of_a_space(cli):
    cli.write("m.txt", "S 1\n1 1\n1 G\n")
    line = "path --map m.txt --piece wazir --legend"
    assert "4 moves" in cli(line, "wall = 1", "--legend", "free= ").stdout
