"""Maps and answers in the forms that people have them."""

import json
from itertools import pairwise
from random import Random

import pytest

from crossleap import Board, Graph, InputError, ShortestPath, Tour, read_map, solve
from crossleap.formats.maps.costs import parse_costs
from crossleap.formats.notation import Notation, chess_name
from crossleap.formats.notes import Notes
from crossleap.formats.routes.answers import parse_answers
from crossleap.harness.grading.review import review
from crossleap.text import decode

WAZIR = "--piece wazir"


@pytest.mark.parametrize(
    ("text", "flags", "moves"),
    [
        ("#######\n#A    #\n##### #\n#B    #\n#######\n", WAZIR, 10),
        ("#####\n#S\n# ## \n#  E#\n#####\n", WAZIR, 4),
        ("S,0,1,0\n1,0,1,0\n0,0,0,F\n", f"{WAZIR} --legend wall=1 --legend goal=F", 5),
        (
            "[[0,1,0],\n [0,1,0],\n [1,0,0]]\n",
            "--piece king --legend wall=1 --base 0 --from 0,0 --to 0,2",
            4,
        ),
        ("S.#T\n..#.\n#...\n", f"{WAZIR} --legend goal=T", 7),
        (
            "type octile-corner\nheight 3\nwidth 4\nmap\n..@.\n.T@.\n....\n",
            f"{WAZIR} --base 0 --xy --from 0,0 --to 3,0",
            7,
        ),
    ],
)
def test_maps(cli, text, flags, moves):
    assert cli.json(f"path {flags} --map", cli.write("m", text))[0]["moves"] == moves


def test_a_map_that_could_be_two_boards_names_the_flags(cli):
    cli.write("m", "S # E\n# # #\n")
    said = cli.refuses("path --piece 0,2+1,1 --map m")
    assert "--legend 'free= '" in said and "--separator space" in said
    assert cli.json("path --piece 0,2+1,1 --map m --legend", "free= ")[0]["moves"] == 3
    assert cli.json("path --piece 0,2+1,1 --map m --separator space")[0]["moves"] == 1
    cli.write("m", "S,0,1,0\n1,0,1,0\n0,0,0,F\n")
    said = cli.refuses("path --map m")
    assert "0 and 1 could go either way" in said and "add --legend wall=1" in said


SAVINGS = (
    str.encode,
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.rstrip("\n").encode(),
)


def tables(rows):
    """The forms of any table."""
    yield from (
        "".join(mark.join(row) + "\n" for row in rows) for mark in (",", ";", "\t", " ", ", ")
    )
    yield "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in rows)
    yield json.dumps([[int(c) if c.isdigit() else c for c in row] for row in rows], indent=1)
    yield f"grid = {rows!r}\n"
    yield "```csv\n" + "".join(",".join(row) + "\n" for row in rows) + "```\n"
    yield "".join(
        " ".join(f"{int(c):.18e}" if c.isdigit() else c for c in row) + "\n" for row in rows
    )


@pytest.mark.parametrize("seed", range(60))
def test_a_random_board_reads_back_the_same_in_every_form(seed):
    rng = Random(seed)
    rows, cols = rng.randint(3, 7), rng.randint(3, 7)
    squares = rng.sample(list(Board(rows, cols).free_squares()), rows * cols)
    start, goal, walls = squares[0], squares[1], squares[2 : 3 + rng.randrange(rows * cols // 2)]
    due = Board(rows, cols, walls), [start], [goal]
    for wall, free in ("#.", "10", "01", "X_", "█·"):
        marks = dict.fromkeys(walls, wall) | {start: "S", goal: "T"}
        cells = [[marks.get((r + 1, c + 1), free) for c in range(cols)] for r in range(rows)]
        legend, lines = {"wall": wall, "goal": "T"}, list(map("".join, cells))
        plain = "\n".join(lines) + "\n"
        headed = (
            f"{head}\n{plain}" for head in ("Level one, by Kim", f"{rows} {cols}", f"{cols} {rows}")
        )
        for text in (plain, *headed, *tables(cells), json.dumps(lines)):
            drawn = read_map(decode(rng.choice(SAVINGS)(text)), legend)
            assert (drawn.board, drawn.starts, drawn.goals) == due, text
        assert Board.from_rows(cells, legend) == Board.from_rows(lines, legend) == due[0]
    trimmed = "".join(
        wall + line.replace(free, " ").rstrip() + "\n"
        for line in [wall * cols, *lines, wall * cols]
    )
    framed = read_map(trimmed, legend | {"free": " "}).board
    assert {(r - 1, c - 1) for r, c in framed.walls if 1 < r < rows + 2 and c > 1} == set(walls)
    costs = [
        [rng.choice((rng.randint(0, 9), rng.randint(0, 999))) for _ in range(cols)]
        for _ in range(rows)
    ]
    for text in tables([list(map(str, row)) for row in costs]):
        assert parse_costs(decode(rng.choice(SAVINGS)(text))).board.costs == costs, text


@pytest.mark.parametrize("text", ["NaN,2,3\n4,5,6\n", "1 about 3\n4 5 6\n", "12ab3\n45678\n"])
def test_a_damaged_first_row_of_costs_is_not_taken_for_a_title(text):
    with pytest.raises(InputError, match="line 1: a cost must be"):
        parse_costs(text)
    assert parse_costs("Costs of level 2\n" + text.split("\n")[1]).board.costs[0][:2] == [4, 5]


def routes(route, board):
    names = [chess_name(square, board) for square in route]
    yield from (mark.join(names) for mark in (" ", ", ", "\n", " -> ", "-", "→", ";"))
    yield "Path: " + " ".join(f"{n}. {name.upper()}" for n, name in enumerate(names, 1))
    yield ", ".join(f"{a}-{b}" for a, b in pairwise(names))
    yield from (json.dumps(names), json.dumps(route), repr(route), json.dumps({"path": route}))
    for form in ("{},{}", "({}, {})", "[{},{}]", "{} {}"):
        yield from (mark.join(form.format(*s) for s in route) for mark in ("\n", " -> ", "; "))
    yield f"{len(route) - 1}\n" + "".join(f"{r} {c}\n" for r, c in route)
    for first in (0, 1):
        numbers = {square: str(n) for n, square in enumerate(route, first)}
        cells = [
            [numbers.get((r + 1, c + 1), "-1") for c in range(board.cols)]
            for r in range(board.rows)
        ]
        yield from tables(cells)
        rule = "+" + "----+" * board.cols + "\n"
        yield rule + "".join(
            "|" + "|".join(c.replace("-1", "").center(4) for c in row) + "|\n" + rule
            for row in cells
        )
        yield "My tour\n" + "".join(
            " ".join(c.replace("-1", ".").rjust(2, "0" if c != "-1" else " ") for c in row) + "\n"
            for row in cells
        )


@pytest.mark.parametrize("seed", range(40))
def test_a_random_route_reads_back_the_same_in_every_form(seed):
    rng = Random(seed)
    board, piece = Board(rng.randint(3, 9), rng.randint(3, 9)), rng.choice(("wazir", "king"))
    corner = rng.choice((1, board.rows)), rng.choice((1, board.cols))
    across = ShortestPath(
        board, piece, corner, [(board.rows + 1 - corner[0], board.cols + 1 - corner[1])]
    )
    problem = across if seed % 2 else Tour(board, piece, start=corner)
    route = solve(problem, "bfs" if seed % 2 else "backtrack", seed=seed).path
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(route)]
    words = [("", "D", "U")[r] + ("", "R", "L")[c] for r, c in steps]
    compass = ",".join(words).translate(str.maketrans("UDLR", "NSWE"))
    for text in (
        *routes(route, board),
        " ".join(words),
        compass,
        *["".join(words)] * (piece == "wazir"),
    ):
        (given,) = parse_answers(
            decode(rng.choice(SAVINGS)(text)), problem, Notation(board), Notes()
        )
        assert list(given.route) == route, text


TOUR = " 0  3  6  9\n 7 10  1  4\n 2  5  8 11\n"


@pytest.mark.parametrize(
    ("line", "text", "code", "words"),
    [
        ("tour --board 3x4", TOUR, 0, "right: a tour"),
        ("tour --board 3x4", "[[1,4,7,10],[8,11,2,5],[3,6,12,9]]", 1, "the step from 8 to 9"),
        ("tour --board 3x4", TOUR.replace("10", " 9"), 1, "2 squares have the number 9"),
        ("tour --board 3x4 --closed", TOUR, 1, "the step from 11 to 0"),
        ("tour --board 4x3", TOUR, 1, "right with rows and columns swapped"),
        ("tour --board 3x3", "no tour", 0, "there is no tour (proved)"),
        ("path --from a1 --to h8", "a1 -> b3 -> c5 -> d7 -> f8 -> g6 -> h8", 0, "a shortest path"),
        ("path --from a1 --to b3", "a1 c2 d4 b3", 1, "shorter: a1 b3"),
        ("path --from a1 --to h8", "a1 b3 c4", 1, "move 2, from b3 to c4"),
        ("path --from a1 --to h8", "-1", 1, "there is one"),
        ("path --from 1,1 --to 2,3", "(0,0) (1,2)", 1, "right counted from 0"),
        ("path --from 1,1 --to 2,3", "1,1 3,2", 1, "right with rows and columns swapped"),
        ("path --from 0,0 --to 2,1 --base 0 --xy", "0,0 2,1", 0, "right"),
        ("path --from 1,1 --to 1,3 --piece wazir", "YES\n2\nRR\n", 0, "right"),
        ("path --from 1,1 --to 1,3 --piece wazir", "YES\n7\nRR\n", 1, "gives the length 7"),
        ("path --from 1,1 --to 8,8 --piece roller", "right, down", 0, "2 moves"),
        ("path --board endless --from 0,0 --to -2,-1", "(0,0) -> (-2,-1)", 0, "right"),
        ("reach --from a1 --to b3 --moves 3", "a1 b3", 1, "not exactly 3"),
        ("path --from a1 --to h8", "a1 b3 oops c5 d7", 2, "'oops'"),
        ("path --from a1 --to h8", "1 2 3", 2, "no pairs"),
        ("path --from a1 --to h8", "", 2, "empty"),
    ],
)
def test_check(cli, line, text, code, words):
    done = cli(f"{line} --check", cli.write("mine.txt", text), code=code)
    assert words in done.stdout + done.stderr


@pytest.mark.parametrize(
    "line",
    [
        "path --from a1 --to h8 --draw",
        "path --board 4 --from 1,1 --to 4,4 --all",
        "path --board 5 --from 0,0 --to 4,1 --base 0 --xy --backend bfs,networkx",
        "path --from a1 --to a2 --piece bishop",
        "path --board endless --from 0,0 --to 90000,5",
        "reach --from a1 --to h8 --moves 8 --json",
        "tour --board 4 --piece king --closed --wall 2,2 --backend backtrack",
        "tour --graph g.txt --closed --backend backtrack",
        "path --graph g.txt --from one --to three",
    ],
)
def test_what_crossleap_prints_is_checked_as_right(cli, line):
    cli.write("g.txt", "one two\ntwo three\nthree four\nfour one\n")
    assert "right" in cli(f"{line} --check -", stdin=cli(line).stdout).stdout


def test_a_tsplib_tour_and_a_picture_of_a_bad_step(cli):
    ring = Tour(Graph(5, [(1, 2), (2, 3), (3, 4), (4, 5), (5, 1)]), closed=True, start=1)
    for numbers, verdict in (("3 4\n 5 1 2", "right"), ("1 2 4 3 5", "wrong")):
        text = f"NAME : r.opt\nTYPE : TOUR\nDIMENSION : 5\nTOUR_SECTION\n{numbers}\n-1\nEOF\n"
        assert (
            review(ring, parse_answers(text, ring, Notation(ring.board), Notes()), solve).verdict
            == verdict
        )
    cli("path --from a1 --to h8 --check - --picture bad.svg", stdin="a1 b3 c4", code=1)
    assert ">!<" in (cli.folder / "bad.svg").read_text()
    with pytest.raises(InputError, match="no node's number"):
        parse_answers("TOUR_SECTION\n1 x", ring, Notation(ring.board), Notes())


def test_a_case_file_takes_chess_names_and_any_letter_case(cli):
    case = {"kind": "PATH", "board": {"rows": 8, "cols": 8, "walls": ["b3"]}, "piece": "knight"}
    (result,) = cli.json("solve", cli.write("c.json", case | {"start": "a1", "goals": ["C2"]}))
    assert result["path"] == [[8, 1], [7, 3]]
