"""Small files that are easy to misread, each with its right result or the question that it gets."""

from pathlib import Path

import pytest

from crossleap import Graph, InputError, ShortestPath, Tour, solve

SAMPLES = Path(__file__).parent / "samples"
TOUR, MAP = "tour --closed --cheapest --graph", "path --piece wazir --map"


def path(start, goal):
    return f"path --from {start} --to {goal} --graph"


@pytest.fixture
def here(cli):
    cli.folder = SAMPLES
    return cli


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (f"{TOUR} points-xy.csv --graph-format points", "cost 25.05"),
        (f"{TOUR} points-id-x-y.txt --metric euclidean", "cost 2601.2"),
        (f"{TOUR} towns-lat-lon.csv", "cost 3350.63"),
        (f"{TOUR} same-address.csv --no-edge none", "cost 20,"),
        (f"{TOUR} dummy-depot.csv --no-edge none", "cost 11,"),
        (f"{TOUR} no-break-space.csv", "cost 18,"),
        (f"{TOUR} role.csv", "4 moves"),
        (f"{TOUR} spare-column.csv", "4 moves"),
        (f"{path(0, 1)} pandas-012n.csv --header", "cost 12,"),
        (f"{path('Hall', 'Exit')} gate.csv", "no path"),
        (f"{path(5, 9)} zeros.csv", "cost 10,"),
        (f"{path(1, 0)} one-way.gml --one-way", "cost 1,"),
        (f"{path(2, 1)} four.tsp --one-way", "cost 15,"),
        (f"{path(1, 3)} integer-exp.mtx", "cost 4,"),
        (f"{path(0, 2)} igraph.gml", "cost 0.00005,"),
        (f"{path(1, 2)} same-key.json", "cost 2,"),
        (f"{path('a', 'c')} default-all.graphml", "cost 4,"),
        (f"{path('b', 'a')} directed-1.graphml", "no path"),
        (f"{path('s', 't')} tiny-beside-huge.csv", "cost 0.0000009, 1 move"),
        (f"{MAP} wall16.png --from 1,1 --to 1,3", "no path"),
        (f"{MAP} indented.txt --board 5x7", "12 moves"),
        (f"{TOUR} float20.csv", "20 moves (milp, proof"),
        (f"{TOUR} minus-one.csv", "cost 20,"),
        (f"{TOUR} addresses.csv", "cost 12,"),
        (f"{TOUR} two-headings.csv", "cost 18,"),
        *(
            (f"{path('A', 'D')} {name}.csv", "cost 6,")
            for name in ("tags", "declared", "multiline")
        ),
        (f"{path('java', '#python')} hashtags.csv", "cost 1,"),
        (f"{path('b', 'Köln')} latin.graphml", "cost 1,"),
        (f"{TOUR} cycle60.g6", "60 moves"),
        ("tour --piece wazir --clues numbrix-size.txt", "1 2 3\n6 5 4\n7 8 9"),
        *(
            (
                f"{TOUR} seven.tsp --check {name}",
                "right: a cheapest tour, of 7 moves at a cost of 329",
            )
            for name in ("seven.sol", "seven-edges.sol", "seven-length.txt")
        ),
        (f"{TOUR} seven-matrix.csv --check seven-pair.txt", "right: a cheapest tour"),
        (f"{path(7001, 7004)} streets.graphml --check streets-route.txt", "right"),
    ],
)
def test_the_result(here, line, said):
    assert said in here(line).stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{TOUR} points-xy.csv", ["--metric euclidean", "--metric great-circle"]),
        (f"{TOUR} points-id-x-y.txt", ["--graph-format edges", "--graph-format points"]),
        (f"{TOUR} same-address.csv", ["--no-edge none", "--no-edge 0"]),
        (f"{path('Depot', 'School')} same-address.csv", ["--no-edge none"]),
        (f"{TOUR} dummy-depot.csv", ["--no-edge none"]),
        (f"{path(0, 1)} pandas-012n.csv", ["--header", "--no-header"]),
        (f"{path(1, 3)} cost-column-dollars.csv", ["'$5'"]),
        (f"{MAP} indented.txt", ["--legend 'free= '", "--board 5x7"]),
        (f"{path(1, 4)} village_net.tntp", ["TNTP"]),
        (f"{MAP} zeros-below.txt", ["wall=1", "wall=0"]),
        (f"{MAP} numpy-print.txt", ["wall=1", "wall=0"]),
    ],
)
def test_the_question(here, line, words):
    message = here.refuses(line)
    assert all(word in message for word in words), message


ONE_TO_THREE = path(1, 3)


@pytest.mark.parametrize(
    ("line", "text", "flags", "said"),
    [
        (ONE_TO_THREE, "# Directed graph\n2 1\n2 3\n", "--one-way", "no path"),
        (ONE_TO_THREE, "1: 2\n3: 2\n", "--two-way", "2 moves"),
        (ONE_TO_THREE, "from,to,line\n1,2,7\n2,3,7\n", "--weight line", "cost 14"),
        (ONE_TO_THREE, "from,to,cost\n1,2,\n2,3,7\n", "--missing-cost 1", "cost 8"),
        (ONE_TO_THREE, "1,2,4\n#1,3,1\n2,3,4\n", "--comment #", "cost 8"),
        (ONE_TO_THREE, "1;2;1.250\n2;3;900\n", "--decimal-mark comma", "cost 2150"),
        (ONE_TO_THREE, "1 2 3\n2 1 3\n3 1 2\n", "--graph-format adjacency", "cost 1,"),
        (path(0, 3), "0,,,\n5,0,,\n9,2,0,\n20,9,1,0\n", "--two-way", "cost 8"),
        (path(0, 3), "0 5 -1 -1\n5 0 2 -1\n-1 2 0 1\n-1 -1 1 0\n", "--no-edge -1", "cost 8"),
        (TOUR, "x,y,z\n0,0,0\n3,0,4\n0,0,4\n", "--columns x,y,z", "cost 12"),
        (f"{MAP}", "S.o\n..G\n", "--legend wall=o", "3 moves"),
    ],
)
def test_a_second_reading_is_asked_about_and_its_flag_settles_it(cli, line, text, flags, said):
    cli.write("f", text)
    assert flags in cli.refuses(f"{line} f").replace("'", "")
    assert said in cli(f"{line} f {flags}").stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Source,Target,Type\n2,1,Directed\n2,3,Directed\n", "no path"),
        ("from,to,km,oneway\n2,1,4,no\n2,3,4,yes\n3,1,1,yes\n", "cost 8"),
        ("2 -> 1\n2 -> 3\n", "no path"),
        ("1 2 4 # a toll\n# 1 3 1\n2 3 4\n", "cost 8"),
        (",1,2,3\n1,0,0,inf\n2,0,0,4\n3,inf,4,0\n", "cost 4"),
    ],
)
def test_what_a_file_says_plainly_needs_no_flag(cli, text, said):
    assert said in cli(ONE_TO_THREE, cli.write("f", text)).stdout


CORNERS = [("Aden", 0.5, 0.5), ("Bree", 3.5, 0.5), ("Cole", 3.5, 4.5), ("Dale", 0.5, 4.5)]


def places(heading, row):
    rows = [row.format(*corner, number) for number, corner in enumerate(CORNERS, 1)]
    return "\n".join([heading, *rows])


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("", '{0},North,"{1}, {2}"'),
        ("id,name,position", '{3},{0},"{1} {2}"'),
        ("Our shops,,\nid,name,position", '{3},{0},"{1}, {2}"'),
        ("City,Location (WGS84)", '{0},"({1}, {2})"'),
        ("name;coords;seats", "{0};{1},{2};{3}0"),
    ],
)
def test_both_coordinates_may_stand_in_one_cell(cli, heading, row):
    cli.write("f", places(heading, row))
    assert "--metric euclidean" in cli.refuses("tour --closed --graph f")
    assert "cost 14, 4 moves" in cli(f"{TOUR} f --metric euclidean").stdout


def test_the_heading_of_a_column_of_pairs_gives_their_order(cli):
    cli.write("f", 'name,"lon, lat"\nP,"100.0, 0.0"\nQ,"101.0, 0.0"\nR,"102.0, 0.0"\n')
    assert "cost 444.7" in cli(f"{TOUR} f").stdout


def test_a_mistyped_first_pair_is_not_taken_for_a_heading(cli):
    cli.write("f", 'Eske,"9.5; 9.5"' + places("", '{0},"{1}, {2}"'))
    assert "line 1 could be a heading" in cli.refuses(f"{TOUR} f --metric euclidean")


@pytest.mark.parametrize(
    ("row", "flags", "kind"),
    [
        ("{0},POINT ({1} {2})", "--no-header", "edges"),
        ("{0},North,POINT ({1} {2})", "--no-header", "edges"),
        ("{0}: {3}.1, {3}.2", "--two-way", "adjacency"),
    ],
)
def test_places_that_cannot_be_read_are_not_said_to_have_no_tour(cli, row, flags, kind):
    cli.write("f", places("", row))
    assert "do not join up as edges" in cli.refuses(f"{TOUR} f {flags}")
    assert "no tour" in cli(f"{TOUR} f {flags} --graph-format {kind}").stdout


@pytest.mark.parametrize(
    "text",
    [
        "hub a 3\nhub b 4\nhub c 5\n",
        "from,to\nhub,a\nhub,b\nhub,c\n",
        "6 3\n1 2 9\n3 4 9\n5 6 9\n",
    ],
)
def test_a_graph_of_dead_ends_still_has_no_tour(cli, text):
    assert "no tour" in cli(TOUR, cli.write("f", text)).stdout


def test_a_table_that_fits_no_kind_is_refused(cli):
    cli.write("f", "country,population,capital\nAland,30000,Port\nBland,41000,Quay\n")
    assert "no list of edges, no matrix and no list of places" in cli.refuses(f"{TOUR} f")
    cli.write("f", ",A,B,C,Dee\nA,0,1,5,2\nB,1,0,2,2\nC,5,2,0,2\nDe,2,2,2,0\n")
    assert "'de' or 'Dee'".lower() in cli.refuses(f"{TOUR} f").lower()
    cli.write("f", "name,lat,lon\nP,139.7,35.7\nQ,135.5,34.7\nR,130.4,33.6\n")
    assert "the latitude of 'P' is 139.7" in cli.refuses(f"{TOUR} f")


@pytest.mark.parametrize("answer", ["1 3 5 7 4 2 nine", "1 3 5 7 4 2 60", "[0, 2, 4]"])
def test_an_answer_that_may_be_misread_is_not_called_wrong(here, answer):
    assert "cannot be read" in here.refuses(f"{TOUR} seven.tsp --check -", stdin=answer)


@pytest.mark.parametrize("answer", ["7\n0 1 2 3 4 5 6", "seven\n300\n1\n3\n5\n7\n4\n2\n6"])
def test_a_solvers_answer_can_still_be_wrong(here, answer):
    assert "right" not in here(f"{TOUR} seven.tsp --check -", stdin=answer, code=1).stdout


def test_places_are_drawn_where_they_lie_and_benchmarked(cli):
    cli.write("p.csv", "name,lat,lon\nN,50,0\nW,45,-5\nE,45,5\n")
    positions = Graph.from_points([(50, 0), (45, -5), (45, 5)], "great-circle").positions
    assert positions[0][1] > positions[1][1] and positions[1][0] < positions[2][0]
    cli(f"{TOUR} p.csv --picture p.svg")
    series = 'name = "s"\nkind = "tour"\ncheapest = true\ngraphs = "p.csv"\nmetric = "manhattan"'
    cli.write("s.toml", f'version = 4\nbackends = ["held-karp"]\n[[series]]\n{series}\n')
    cli("bench s.toml --out r.jsonl")
    assert '"cost": 20' in (cli.folder / "r.jsonl").read_text()


def test_a_matrix_in_python_drops_no_distance_unasked():
    twins = [[0, 4, 4], [4, 0, 0], [4, 0, 0]]
    with pytest.raises(InputError, match="no_edge=None"):
        Graph.from_matrix(twins)
    assert solve(ShortestPath(Graph.from_matrix(twins, no_edge=None), start=1, goals=[2])).cost == 0
    assert solve(ShortestPath(Graph.from_matrix(twins, no_edge=0), start=1, goals=[2])).cost == 8
    with pytest.raises(InputError, match="no_edge=None"):
        Tour(Graph.from_matrix([[0, 4, 0], [4, 0, 2], [0, 2, 0]]), cheapest=True)


def test_a_path_that_would_be_right_from_another_base_is_not_called_wrong(cli):
    cli.write("g", "1 2\n2 3\n3 4\n")
    said = cli.refuses(f"{ONE_TO_THREE} g --check -", stdin="2 3 4")
    assert "cannot be read" in said and "counted from 1" in said
