"""What to draw for each kind of answer."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossleap.errors import InputError
from crossleap.formats.notation import Notation
from crossleap.formats.wording import answerer, describe, headline, leaps_text, limit_lines, setting
from crossleap.model import (
    Board,
    Certificate,
    Distances,
    Graph,
    Node,
    Problem,
    Reach,
    Result,
    Scale,
    Walk,
)
from crossleap.model.questions.journey import any_of
from crossleap.pictures.diagram import draw_graph, draw_leaps
from crossleap.pictures.scene import (
    GOAL,
    ROUTE,
    SHADE,
    SIDE,
    START,
    Canvas,
    Line,
    Scene,
    Text,
    heat,
    rgb,
)
from crossleap.space import moves_from

WIDEST_WINDOW = 100
PIECES = ("#bfe0f5", "#f9e2a8", "#c9e8c2", "#e3cdf0", "#b8e6df", "#f5d0b5")
BLAMED = "#e2574c"
LEAST_LABELLED = 24
"""The pixels that a cell of a matrix needs to show its number."""


def _caption(problem: Problem, result: Result, notation: Notation) -> list[str]:
    said = re.sub(r"\d{41,}", lambda long: f"of {len(long[0])} digits", headline(problem, result))
    caption = [describe(problem, notation), f"{said.replace('√2', ' sqrt 2')} ({answerer(result)})"]
    if result.status != "found" and result.reason:
        caption.append(notation.rewrite(result.reason))
    if result.leaps and not result.route:
        caption.append(leaps_text(result))
    return caption + limit_lines(problem, result)


def draw_result(
    result: Result, notation: Notation | None = None, shaded: Sequence[Node] = ()
) -> Canvas:
    """`shaded` are the nodes to tint, such as those of all shortest paths."""
    problem = result.problem
    if problem is None:
        raise InputError("this result does not know its problem; pass it through verify first")
    notation, route = notation or Notation(problem.board), result.route
    caption = _caption(problem, result, notation)
    if isinstance(problem, Distances) and result.table is not None:
        return _of_a_table(problem, result.table, notation, caption)
    if result.cycle:
        route = (*result.cycle, result.cycle[0])
    shaded = [*shaded, *(node for path in result.paths or () for node in path)]
    certificate = (result.certificate or {}) if result.status == "none" else {}
    if problem.graph:
        return _on_graph(problem, problem.graph, caption, list(route or ()), certificate, shaded)
    if not isinstance(problem.board, Board):
        return on_endless(result, problem, caption, notation)
    if route and _is_dense(problem, route):
        caption.append("squares are coloured in the order visited, from yellow to blue")
    scene, clues = Scene(problem.board, caption), getattr(problem, "clues", ())
    scene.add_axes(notation)
    scene.add_furniture(costs=problem.priced and "labels" not in certificate)
    if certificate:
        _certificate(scene, problem, certificate)
    scene.fill([*shaded, *(square for _, square in clues)], SHADE)
    for number, square in () if route else clues:
        scene.shapes += scene.token(square, START, str(number))
    add_route(scene, problem, route)
    return scene


def _ends(problem: Problem, route: Sequence[Node] | Walk | None) -> list[tuple[Node, str, str]]:
    """Each end, with its colour and letter."""
    starts, goals = problem.starts, problem.finishes
    if route and not problem.repeats_nodes:
        starts, goals = (route[0],), (route[-1],)
    marked = [(goal, GOAL, "G") for goal in goals[:2000]]
    return marked + [(start, START, "S") for start in starts[:2000]]


def _on_graph(
    problem: Problem,
    graph: Graph,
    caption: list[str],
    route: list[Node],
    certificate: Certificate,
    shaded: Sequence[Node],
) -> Canvas:
    colours = dict.fromkeys(shaded, "#6aa6de") | dict.fromkeys(route, ROUTE)
    blame = "#6aa6de" if certificate.get("kind") == "closed_set" else "#e08a1e"
    colours |= {graph.at(key - 1): blame for key in certificate.get("squares", ())}
    colours |= {node: colour for node, colour, _ in _ends(problem, route)}
    closing = route[:1] if problem.is_cycle else []
    return draw_graph(graph, caption, route + closing, colours)


def on_endless(result: Result, problem: Problem, caption: list[str], notation: Notation) -> Canvas:
    """A window round a short route; a long one has only its stretches."""
    squares = [*problem.named_nodes(), *(result.route or ())]
    top, left = (min(square[axis] for square in squares) - 2 for axis in (0, 1))
    rows, cols = (
        max(square[axis] for square in squares) + 1 - low for axis, low in enumerate((top, left))
    )
    if max(rows, cols) > WIDEST_WINDOW or getattr(problem, "k", 0) > 10_000:
        return draw_leaps(
            result, [*caption, leaps_text(result)] if result.route else caption, notation
        )
    scene = Scene(Board(rows, cols), caption)
    scene.add_axes(notation, (top, left))
    inside = problem.moved(scene.board, lambda square: (square[0] - top, square[1] - left))
    add_route(scene, inside, result.route and tuple((r - top, c - left) for r, c in result.route))
    return scene


def _of_a_table(
    problem: Distances, table: NDArray[Any], notation: Notation, caption: list[str]
) -> Canvas:
    """One row is drawn on its ground. More are drawn as a matrix, with a row for each start."""
    costs, ground = table.astype(float), problem.board
    if problem.rows == 1 and not problem.pairs and not problem.may_be_unbounded:
        whole = (
            costs
            if problem.scale != Scale()
            else np.where(np.isfinite(costs), costs, -1).astype(int)
        )
        return draw_distances(
            problem, np.where(np.isfinite(whole), whole, -1).reshape(ground.shape), notation
        )
    costs = costs.reshape(-1, 1) if problem.pairs else costs
    scene = Scene(
        Board(*costs.shape),
        [*caption, "a row for each start; white is no route, and red no least cost"],
    )
    scene.add_axes(Notation(scene.board))
    values = scene.sampled(costs)
    is_finite = np.isfinite(values)
    least = values[is_finite].min(initial=0)
    scene.cells[:] = rgb("#ffffff")
    scene.cells[is_finite] = heat(
        values[is_finite] - least, values[is_finite].max(initial=0) - least
    )
    scene.cells[values == -np.inf] = rgb(BLAMED)
    for row, col in (
        np.argwhere(np.isfinite(costs)).tolist() if scene.cell >= LEAST_LABELLED else ()
    ):
        text = f"{costs[row, col]:.4g}"
        size = min(0.42 * scene.cell, 1.4 * scene.cell / len(text))
        scene.shapes.append(Text(scene.centre((row + 1, col + 1)), text, round(size, 1)))
    return scene


def draw_distances(problem: Distances, table: NDArray[Any], notation: Notation) -> Canvas:
    what = (
        f"{'costs' if problem.priced else 'moves'} from "
        f"{any_of(problem.starts, 'start', notation.name)}"
    )
    caption = [f"{setting(problem)}: {what}"]
    if graph := problem.graph:
        notes = {
            node: str(d) for node, d in zip(graph.nodes, table.tolist(), strict=True) if d >= 0
        }
        return draw_graph(
            graph,
            caption,
            [],
            dict.fromkeys(notes, ROUTE) | dict.fromkeys(problem.starts, START),
            notes,
        )
    assert isinstance(problem.board, Board)
    scene = Scene(problem.board, [*caption, f"0 (yellow) to {table.max().round(2)} (blue)"])
    scene.add_axes(notation)
    scene.add_furniture(costs=False)
    _heat_map(scene, table.round(1))
    scene.shapes += [
        shape
        for start in problem.starts[:2000]
        for shape in scene.token(start, START, "0", least=5)
    ]
    return scene


def _heat_map(scene: Scene, table: NDArray[Any]) -> None:
    values, most = scene.sampled(table), table.max()
    scene.cells[values >= 0] = heat(values[values >= 0], most)
    size = min(0.42 * scene.cell, 1.4 * scene.cell / len(str(most)))
    for row, col in np.argwhere(table >= 0).tolist() if size >= 8 else ():
        scene.shapes.append(
            Text(scene.centre((row + 1, col + 1)), str(table[row, col]), round(size, 1))
        )


def _certificate(scene: Scene, problem: Problem, certificate: Certificate) -> None:
    kind = certificate["kind"]
    if kind == "colour":
        dark = scene.chequer(by_col=certificate["colouring"] == "chequer")
        scene.cells[~scene.walls] = rgb("#fdf3c9")
        scene.cells[dark & ~scene.walls] = rgb("#6f93c9")
    elif kind == "distances":
        _heat_map(scene, np.array(certificate["labels"]))
    elif kind == "parity" and isinstance(problem, Reach):
        _heat_map(scene, np.array(certificate["odd" if problem.k % 2 else "even"]))
    elif kind == "drat":
        for number, cut in enumerate(sorted(certificate["cuts"], key=len, reverse=True)):
            scene.fill(cut, PIECES[number % len(PIECES)])
    elif kind == "cut":
        pieces = scene.sampled(np.array(certificate["pieces"]))
        scene.cells[pieces >= 0] = np.array(list(map(rgb, PIECES)))[
            pieces[pieces >= 0] % len(PIECES)
        ]
    if "squares" in certificate:
        scene.fill(certificate["squares"], SHADE if kind == "closed_set" else BLAMED)


def _is_dense(problem: Problem, route: Walk) -> bool:
    """Whether a line would be a blur."""
    return max(problem.board.shape) > SIDE // 5 if problem.visits_all else len(route) > 5000


def _stretches(scene: Scene, problem: Problem, squares: list[Node]) -> list[list[Node]]:
    """The route, broken where it crosses a seam."""
    stretches, unwrapped = [squares[:1]], scene.board.but(wrap=None)
    for a, b in pairwise(squares):
        if scene.board.wrap and b not in moves_from(unwrapped, problem.piece, a):
            stretches.append([])
        stretches[-1].append(b)
    return stretches


def add_route(scene: Scene, problem: Problem, route: Walk | None) -> None:
    is_tour = problem.visits_all
    labels = {}
    if route and _is_dense(problem, route):
        places = (
            list(route) if isinstance(route, tuple) else np.column_stack([route.rows, route.cols])
        )
        scene.fill(places, heat(np.arange(len(route)), len(route)))
    elif route:
        closing = [route[0]] if problem.is_cycle else []
        width = max(0.8, scene.cell / 20) if is_tour else max(2, scene.cell / 14)
        stretches = _stretches(scene, problem, [*route, *closing])
        for before, after in pairwise(stretches):
            scene.shapes += scene.dotted(before[-1], after[0], ROUTE)
        for stretch in stretches:
            scene.shapes.append(
                Line([point for point, _ in groupby(map(scene.centre, stretch))], ROUTE, width)
            )
        labels = {square: str(step) for step, square in enumerate(route, 1 if is_tour else 0)}
        if scene.cell >= (50 if is_tour else 7):
            for square, label in labels.items():
                scene.shapes += scene.token(square, ROUTE, label, scale=0.6 if is_tour else 1)
    for end, colour, letter in _ends(problem, route):
        scene.shapes += scene.token(end, colour, labels.get(end, letter), least=5)
