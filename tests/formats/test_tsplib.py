"""TSPLIB's rules for distances, and its layouts of a matrix."""

import pytest

from crossleap.formats.graphs import parse_graphs


def tsplib(rule, body, size=3, kind="TSP"):
    return f"NAME: t\nTYPE: {kind}\nDIMENSION: {size}\nEDGE_WEIGHT_TYPE: {rule}\n{body}\nEOF\n"


def costs_in(text):
    return {(u, v): cost for u, v, cost in parse_graphs(text).only().edges}


@pytest.mark.parametrize(
    ("rule", "place", "cost"),
    [
        ("EUC_2D", "1.5 2", 3),  # a half rounds up
        ("CEIL_2D", "1 1", 2),
        ("MAN_2D", "1.3 1.3", 3),
        ("MAX_2D", "1.4 2.4", 2),
        ("ATT", "30 40", 16),
        ("GEO", "1.30 0", 167),  # one degree and thirty minutes
        ("EUC_3D", "2 3 6", 7),
    ],
)
def test_tsplibs_distance_rules(rule, place, cost):
    origin = " ".join("0" for _ in place.split())
    assert costs_in(tsplib(rule, f"NODE_COORD_SECTION\n1 {origin}\n2 {place}", 2)) == {(1, 2): cost}


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("FULL_MATRIX", "0 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0"),
        *((name, "1 2 3 4 5 6") for name in ("UPPER_ROW", "LOWER_COL")),
        *((name, "1 2 4 3 5 6") for name in ("LOWER_ROW", "UPPER_COL")),
        *((name, "0 1 2 3 0 4 5 0 6 0") for name in ("UPPER_DIAG_ROW", "LOWER_DIAG_COL")),
        *((name, "0 1 0 2 4 0 3 5 6 0") for name in ("LOWER_DIAG_ROW", "UPPER_DIAG_COL")),
    ],
)
def test_tsplibs_matrix_layouts(layout, numbers):
    text = tsplib("EXPLICIT", f"EDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n{numbers}", 4)
    assert costs_in(text) == {(1, 2): 1, (1, 3): 2, (1, 4): 3, (2, 3): 4, (2, 4): 5, (3, 4): 6}


def test_a_one_way_instance(cli):
    body = "EDGE_WEIGHT_FORMAT: FULL_MATRIX\nEDGE_WEIGHT_SECTION\n99 9 0\n1 99 9\n9 1 99"
    cli.write("t.atsp", tsplib("EXPLICIT", body, kind="ATSP"))
    (result,) = cli.json("tour --graph t.atsp --closed --cheapest --from 1")
    assert (result["cost"], result["path"], result["evidence"]) == (2, [1, 3, 2], "proof")


def test_geo_cuts_a_negative_coordinate_toward_zero():
    """-1.30 is a degree and a half south, as far from the equator as 1.30 is."""
    south = tsplib("GEO", "NODE_COORD_SECTION\n1 0 0\n2 -1.30 0", 2)
    assert costs_in(south) == {(1, 2): 167}
