"""Clues, answers and queries as spreadsheets save them."""

import math

import pytest

from crossleap import Board, Graph, InputError
from crossleap.formats.graphs import parse_graphs
from crossleap.formats.maps.clues import parse_clues
from crossleap.formats.notation import Notation
from crossleap.formats.notes import AmbiguityError, Notes
from crossleap.formats.options import Reading
from crossleap.formats.queries import parse_queries

each_separator = pytest.mark.parametrize("separator", ",;\t")
TOWNS = Notation(Graph(["a", "b", "#1", "to"], []))


@each_separator
@pytest.mark.parametrize(
    ("text", "shape", "clues"),
    [
        ("1,,\n,5,\n,,9\n", (3, 3), {1: (1, 1), 5: (2, 2), 9: (3, 3)}),
        ("1,,\n,,\n,,5\n", (3, 3), {1: (1, 1), 5: (3, 3)}),
        ("1,.,\n.,3,\n,,\n", (2, 2), {1: (1, 1), 3: (2, 2)}),
    ],
)
def test_empty_cells_and_rows_of_clues_keep_their_places(text, shape, clues, separator):
    puzzle, found = parse_clues(text.replace(",", separator), Reading())
    assert (puzzle.board.shape, dict(found)) == (shape, clues)


@each_separator
def test_an_empty_row_at_the_edge_of_the_clues_gets_a_question(separator):
    text = ",,\n1,,\n,,4\n".replace(",", separator)
    with pytest.raises(AmbiguityError, match=r"line 1 .* --board 3x3 .* --board 2x3"):
        parse_clues(text, Reading())
    assert dict(parse_clues(text, Reading(shape=(3, 3)))[1]) == {1: (2, 1), 4: (3, 3)}
    assert dict(parse_clues(text, Reading(shape=(2, 3)))[1]) == {1: (1, 1), 4: (2, 3)}


@each_separator
@pytest.mark.parametrize(("text", "goal"), [("1,,\n,,\n,2,\n", "3,2"), ("1,,\n,,2\n,,\n", "2,3")])
def test_a_numbered_route_may_leave_a_row_or_a_column_empty(cli, text, goal, separator):
    cli.write("mine.csv", text.replace(",", separator))
    assert "right" in cli(f"path --board 3 --from 1,1 --to {goal} --check mine.csv").stdout


@pytest.mark.parametrize(
    ("text", "notation", "pairs"),
    [
        ("target,source\nb,a\n", TOWNS, [("a", "b")]),
        ("id,Goal,Start,km\n7,b,a,3\n", TOWNS, [("a", "b")]),
        ("# pairs\n#1,a\n#b,a\nb,a\n", TOWNS, [("#1", "a"), ("b", "a")]),
        ("to,a\n", TOWNS, [("to", "a")]),
        ("to,from\na1,b3\n", Notation(Board(3, 3)), [((1, 2), (3, 1))]),
        ("start_x,start_y,end_x,end_y\n1,2,3,1\n", Notation(Board(3, 3)), [((2, 1), (1, 3))]),
        (
            "to row,to col,from row,from col\n1,2,3,1\n",
            Notation(Board(3, 3), xy=True),
            [((3, 1), (1, 2))],
        ),
    ],
)
def test_queries_go_by_their_heading_and_none_is_lost(text, notation, pairs):
    assert parse_queries(text, notation, Notes()) == pairs


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b\n#N/A,b\n", "line 2: the start '#N/A'"),
        ("a,b\n#DIV/0!,b\n", "line 2: the start '#DIV/0!'"),
        ("source,target,km\na,b\n", "line 2 has 2 cells"),
    ],
)
def test_a_spoiled_query_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        parse_queries(text, TOWNS, Notes())


def test_a_spoiled_json_graph_is_not_taken_for_a_table():
    with pytest.raises(InputError, match="JSON"):
        parse_graphs('// roads\n{\n"nodes": [],\n"edges": []\n}', suffix=".json")


def test_x_is_the_longitude_and_y_the_latitude(cli):
    places = cli.write("places.csv", "name,x,y\nWest,0,60\nEast,90,60\nPole,0,90\n")
    (result,) = cli.json(f"path --graph {places} --metric great-circle --from West --to East")
    assert result["cost"] == pytest.approx(6371 * math.acos(0.75))
