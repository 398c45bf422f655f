"""A user's own route, as `--check` has judged it."""

from collections.abc import Mapping
from itertools import pairwise

from crossleap.formats.wording import describe
from crossleap.harness.grading.review import Review
from crossleap.model import (
    Board,
    Node,
    Problem,
    Result,
)
from crossleap.pictures.answers import BLAMED, add_route, on_endless
from crossleap.pictures.diagram import draw_graph
from crossleap.pictures.scene import (
    ROUTE,
    SHADE,
    START,
    Canvas,
    Line,
    Scene,
)


def draw_attempt(problem: Problem, found: Review) -> Canvas:
    """Return a user's route as far as its fault, which is marked. A better one is dotted."""
    route, bad, notation = list(found.given.route or ()), found.step, found.given.notation
    better = found.better.route if found.better else None
    said = f"{found.verdict}: {found.message}".replace("√2", " sqrt 2")
    caption, good = [describe(problem, notation), said], tuple(route[:bad])
    step = [] if bad is None else [*route, *route[:1]][max(0, bad - 1) : bad + 1]
    if graph := problem.graph:
        colours = dict.fromkeys(better or (), SHADE) | dict.fromkeys(good, ROUTE)
        return draw_graph(
            graph, caption, good, colours | dict.fromkeys(filter(graph.is_free, step), BLAMED)
        )
    if not isinstance(problem.board, Board):
        return on_endless(
            Result("you", "found", route=good, problem=problem), problem, caption, notation
        )
    scene = Scene(problem.board, caption)
    scene.add_axes(notation)
    scene.add_furniture(costs=problem.priced)
    scene.fill(list(better or ())[:5000], SHADE)
    for a, b in pairwise(list(better or ())[:500]):
        scene.shapes += scene.dotted(a, b, START)
    step = [square for square in step if square in problem.board]
    if len(step) == 2:
        scene.shapes.append(Line(list(map(scene.centre, step)), BLAMED, max(3, scene.cell / 9)))
    is_broken_off = bad is not None or found.marked
    add_route(
        scene, problem.but(closed=False) if problem.is_cycle and is_broken_off else problem, good
    )
    blamed: Mapping[Node, object] = found.marked or dict.fromkeys(step[-1:], "!")
    for square, label in blamed.items():
        scene.shapes += scene.token(square, BLAMED, str(label), least=5)
    return scene
