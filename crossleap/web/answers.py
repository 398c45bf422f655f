"""What the page can ask. A request names problems and backends: never a file or a program."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

import msgspec

from crossleap import engine
from crossleap.engine import Comparison, Settings
from crossleap.engine.listing import all_routes, on_shortest_paths, why_uncounted
from crossleap.errors import CrossleapError, InputError, UndecidedError, digits
from crossleap.formats.notation import Notation
from crossleap.formats.notes import Notes
from crossleap.formats.routes.answers import parse_answers
from crossleap.formats.stored.cases import case_from_dict
from crossleap.formats.structured import convert
from crossleap.formats.wording import answerer, headline
from crossleap.harness.grading.review import review
from crossleap.herd.field import Field, parse_field
from crossleap.herd.simulate import first_difference, herders, play
from crossleap.model import Board, Problem, Result, ShortestPath, SimplePath
from crossleap.model.cost import cost_text
from crossleap.model.ground import plain
from crossleap.model.piece import NAMES
from crossleap.plugin import registry
from crossleap.plugin.backend import Backend
from crossleap.web.pasting import MAX_SIDE, pasted, require_small
from crossleap.web.plainly import MARKS, explain
from crossleap.web.wrapping import moves_round_an_edge

MAX_STEPS = 10_000
MOST_LISTED = 200


class _Solve(msgspec.Struct, forbid_unknown_fields=True):
    case: dict[str, Any]
    backend: str | None = None
    as_command: bool = False
    """Without it, paths are counted by the default backend, whichever finds the path."""


class _Check(msgspec.Struct, forbid_unknown_fields=True):
    case: dict[str, Any]
    text: str


class _Herd(msgspec.Struct, forbid_unknown_fields=True):
    grid: str
    turns: Annotated[int, msgspec.Meta(ge=0, le=MAX_STEPS)]
    backend: str | None = None


def about(settings: Settings) -> dict[str, Any]:
    names = [backend.label for backend in registry.select("all", variants=True)]
    limit = min(settings.time_limit, 1e9)
    return {"backends": names, "pieces": list(NAMES), "time_limit": limit}


def _one_or_all(backend: str | None) -> None:
    if backend and "," in backend:
        raise InputError("name one backend, or all")


_MOST_K = {
    "reach": (MAX_STEPS, f"takes up to {MAX_STEPS:,} moves"),
    "k-shortest": (MOST_LISTED, f"lists up to {MOST_LISTED} paths"),
}


def _problem(case: dict[str, Any]) -> Problem:
    if isinstance(size := case.get("board"), dict):  # before any memory is taken for it
        require_small(size.get("rows"), size.get("cols"))
    nodes = case["graph"].get("nodes") if isinstance(case.get("graph"), dict) else 0
    if isinstance(nodes, int) and nodes > MAX_SIDE**2:
        raise InputError(f"the page takes up to {MAX_SIDE**2:,} nodes; use the command line")
    problem = case_from_dict(case).problem
    if problem.kind in _MOST_K:
        most, limit = _MOST_K[problem.kind]
        if problem.arguments()["k"] > most:
            raise InputError(f"the page {limit}; use the command line")
    return problem


def backends(body: Any, settings: Settings) -> dict[str, Any]:
    """Those that take a case, and why the others do not."""
    problem = _problem(convert(body, _Solve).case)
    everyone = registry.select("all", variants=True)
    reasons = {backend.label: registry.why_not(backend, problem) for backend in everyone}
    return {"able": [name for name, why in reasons.items() if not why], "reasons": reasons}


def solve(body: Any, settings: Settings) -> dict[str, Any]:
    request = convert(body, _Solve)
    problem = asked = _problem(request.case)
    _one_or_all(request.backend)
    if isinstance(problem, ShortestPath) and not request.as_command:
        asked = problem.but(count=False)
    chosen = registry.applicable(request.backend, asked) if request.backend else None
    comparison = engine.answer(asked, chosen, settings)
    uncounted = ""
    if why := why_uncounted(comparison):
        uncounted = f"The paths cannot be counted: {why}."
        problem = asked = asked.but(count=False)
        comparison = engine.answer(asked, chosen, settings)
    best = comparison.closest or comparison.results[0]
    path = best.path if best is comparison.closest else None
    reply = _told(asked, comparison, best, uncounted, settings)
    reply["best"]["path"] = plain(path)
    if problem.count and comparison.agree and best.status == "found":
        counted = comparison if asked.count else engine.answer(problem, None, settings)
        reply |= _counted(counted, settings)
    if best.paths and best.costs:
        reply |= {"paths": plain(best.paths), "lengths": list(map(cost_text, best.costs))}
    routes = [path, *(best.paths or reply.get("paths", ()))]
    return reply | {"across": moves_round_an_edge(problem, routes)}


def _told(
    asked: Problem, comparison: Comparison, best: Result, uncounted: str, settings: Settings
) -> dict[str, Any]:
    """Return what each backend said, and why the best answer holds."""
    shown = _cut_off(asked, best, settings) or best
    certificate = (shown.certificate or {}) if best.status == "none" else {}
    plainly = explain(shown.problem or asked, shown, comparison.voices if comparison.agree else 1)
    return {
        "results": [_brief(asked, result) for result in comparison.results],
        "best": _brief(asked, best) | {"plainly": f"{plainly} {uncounted}".strip()},
        "faults": [_notation(asked).rewrite(str(fault)) for fault in comparison.faults],
        "blamed": [fault.backend for fault in comparison.faults],
        "voices": comparison.voices,
        "marked": certificate.get("squares", []),
        "marks": MARKS.get(certificate.get("kind", "")),
    }


def _cut_off(problem: Problem, result: Result, settings: Settings) -> Result | None:
    """Return the proof that no route at all joins the ends of a simple path, if none does."""
    if not (isinstance(problem, SimplePath) and result.status == "none" and problem.ends):
        return None
    others = [node for node in problem.board.free_squares() if node not in problem.ends]
    starts, goals = problem.starts or others, problem.finishes or others
    if problem.closed or problem.graph or not (starts and goals):
        return None
    any_route = ShortestPath(problem.board, problem.piece, starts=starts, goals=goals)
    (found,) = engine.answer(any_route, None, settings).results
    return found if found.status == "none" else None


def _counted(comparison: Comparison, settings: Settings) -> dict[str, Any]:
    problem, best = comparison.problem, comparison.best
    if not best or best.count is None:
        return {}
    # As a number, JavaScript would round it.
    reply: dict[str, Any] = {"count": digits(best.count), "counted_by": best.backend}
    if isinstance(problem, ShortestPath) and isinstance(problem.board, Board):
        most = min(MOST_LISTED, 1 + 50_000 // ((best.moves or 0) + 1))
        reply["shaded"] = on_shortest_paths(problem)
        with suppress(UndecidedError):  # the count and the shading stand without the list
            reply["paths"] = list(islice(all_routes(comparison, settings.time_limit), most))
    return reply


def _notation(problem: Problem) -> Notation:
    return Notation(problem.board, chess=True, has_flags=False)


def _as_found(result: Result) -> Result:
    """The page says apart that a route may not be the best."""
    return result.but(status="found", bound=None) if result.witnessed else result


def _brief(problem: Problem, result: Result) -> dict[str, Any]:
    return {
        "backend": result.backend,
        "by": answerer(result),
        "status": result.status,
        "answer": headline(problem, _as_found(result).but(count=None)),
        "count": None if result.count is None else digits(result.count),
        "evidence": result.evidence,
        "seconds": result.seconds,
        "stopped_by": result.stopped_by,
        "reason": result.reason and Notation(problem.board).rewrite(result.reason),
    }


def check(body: Any, settings: Settings) -> dict[str, Any]:
    request = convert(body, _Check)
    problem = _problem(request.case)
    answers = parse_answers(pasted(request.text), problem, _notation(problem), notes := Notes())

    def best(asked: Problem) -> Result:
        comparison = engine.answer(asked, None, settings)
        return (comparison.closest if asked.optimum else None) or comparison.sure()

    found = review(problem, answers, best)
    better = found.better.path if found.better and not found.is_unfinished else None
    return {
        "verdict": found.verdict,
        "message": found.message,
        "hint": found.hint,
        "route": plain(list(found.given.route or ())),
        "step": found.step,
        "marked": plain(list(found.marked)),
        "marks": "the numbers at fault",
        "numbers": list(found.marked.values()),
        "notes": [note.words for note in notes],
        "unfinished": found.is_unfinished,
        "better": plain(better),
        "across": moves_round_an_edge(problem, [found.given.route, better]),
    }


def herd(body: Any, settings: Settings) -> dict[str, Any]:
    request = convert(body, _Herd)
    field, _ = parse_field(request.grid)
    require_small(*field.board.shape)
    _one_or_all(request.backend)

    def game(backend: Backend) -> list[Field] | CrossleapError:
        try:
            return list(play(field, request.turns, backend, settings))
        except CrossleapError as error:
            return error

    players = herders(request.backend, field)
    with ThreadPoolExecutor(len(players)) as threads:
        games = dict(zip((b.label for b in players), threads.map(game, players), strict=True))
    histories = {name: played for name, played in games.items() if isinstance(played, list)}
    errors = {name: error for name, error in games.items() if isinstance(error, CrossleapError)}
    if not histories:
        raise next(iter(errors.values()))
    return {
        "history": [past.to_dict() for past in next(iter(histories.values()))],
        "saved": {name: len(history[-1].sheep) for name, history in histories.items()},
        "difference": first_difference(list(histories.values())),
        "unfinished": {name: str(e) for name, e in errors.items() if isinstance(e, UndecidedError)},
        "failed": {name: str(e) for name, e in errors.items() if not isinstance(e, UndecidedError)},
    }
