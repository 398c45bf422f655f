"""Pictures."""

from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from crossleap import Board, Reach, ShortestPath, Tour, cross_check, solve
from crossleap.engine.listing import on_shortest_paths
from crossleap.pictures import draw_result, to_png, to_svg
from crossleap.pictures.scene import SHADE, WALL, rgb


def drawn(svg, tag):
    return list(ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


def test_a_result_draws_itself_with_a_numbered_path():
    problem = ShortestPath(Board(8, 8), "knight", (1, 1), [(8, 8)])
    svg = solve(problem)._repr_svg_()
    assert len(drawn(svg, "polyline")[0].get("points").split()) == 7
    assert {text.text for text in drawn(svg, "text") if text.get("fill") == "#ffffff"} == set(
        "0123456"
    )
    assert drawn(cross_check(problem, "bfs")._repr_svg_(), "polyline")


def test_walls_and_shortest_paths_are_shaded():
    problem = ShortestPath(Board(3, 4, [(2, 2)]), "wazir", (1, 1), [(3, 3)])
    cells = draw_result(solve(problem), shaded=on_shortest_paths(problem)).cells
    signs = {rgb(SHADE): "o", rgb(WALL): "#"}
    assert ["".join(signs.get(tuple(c), ".") for c in row) for row in cells] == [
        "ooo.",
        "o#o.",
        "ooo.",
    ]


@pytest.mark.parametrize(
    "problem",
    [
        ShortestPath(Board(8, 8), "bishop", (1, 1), [(1, 2)]),
        Reach(Board(8, 8), "knight", (1, 1), [(8, 8)], 5),
        Reach(Board(8, 8), "knight", (1, 1), [(8, 8)], 5, within=True),
        Tour(Board(5, 5), "knight", closed=True),
        Tour(Board(2, 4), "knight", closed=True),
        Tour(Board(4, 900), "knight", closed=True),
        Tour(Board(3, 8), "knight", closed=True),
    ],
)
def test_impossible_shows_the_certificate(problem):
    proved, bare = (
        draw_result(solve(problem, prove=p, presolve=p, backend=None if p else "bfs"))
        for p in (True, False)
    )
    assert (proved.cells != bare.cells).any()
    assert Image.open(BytesIO(to_png(proved))).width >= 440


def test_large_boards_make_small_files():
    scene = draw_result(solve(Tour(Board(700, 700), "knight", closed=True)))
    assert max(len(to_svg(scene)), len(to_png(scene))) < 400_000


def test_the_commands_write_them(cli):
    cli("tour --board 6 --picture tour.png")
    cli("distances --from a1 --picture heat.svg")
    for name in ("herd.png", "herd.svg"):
        cli(f"herd - --turns 9 --picture {name}", stdin="P..S\n..#W\n")
    assert Image.open(cli.folder / "tour.png").format == "PNG"
    assert len(drawn((cli.folder / "heat.svg").read_text(), "text")) > 64
    assert Image.open(cli.folder / "herd.png").n_frames > 2
    assert len(drawn((cli.folder / "herd.svg").read_text(), "animate")) > 2
