"""Answers that programs write: JSON, crossleap's own text, and TSPLIB's tours."""

import re
from dataclasses import replace

from crossleap.errors import InputError, quote
from crossleap.formats import wording
from crossleap.formats.notation import Notation, node_named
from crossleap.formats.notes import Notes
from crossleap.formats.routes import typed
from crossleap.formats.routes.given import Given
from crossleap.formats.stored.results import saved_from_dict
from crossleap.formats.structured import json_documents
from crossleap.model import Node, Problem, Route


def of_json(text: str, problem: Problem, notation: Notation, notes: Notes) -> list[Given]:
    found = []
    for document in json_documents(text):
        value = document.value
        if not isinstance(value, dict) or "status" in value:
            found += _of_result(value, problem)
            continue
        keys = [key for key, item in value.items() if isinstance(item, list)]
        if len(keys) != 1:
            raise InputError('a JSON object needs one list in it, such as "path"')
        if others := [quote(key) for key in value if key != keys[0]]:
            notes.add(f"only its {quote(keys[0])} is checked, and not its {', '.join(others)}")
        found.append(typed.of_list(value[keys[0]], problem, notation))
    return found


def _of_result(value: object, problem: Problem) -> list[Given]:
    (result, paths), plain = saved_from_dict(value), Notation(problem.board)
    if not result.witnessed:
        return [Given(plain, count=result.count)] if result.status == "none" else []
    try:
        routes = [
            problem.board.walk(route) for route in (result.route, *paths) if route is not None
        ]
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"its path is not a list of {problem.board.noun}s") from None
    length = result.length if problem.optimum else result.moves
    own = Given(plain, None, result.leaps, length, result.count, is_pairs=not problem.graph)
    return [replace(own, route=route, leaps=None) for route in routes] or [own]


def is_printed_result(text: str, problem: Problem) -> bool:
    """Return whether it opens as crossleap's own answer about this board or graph does."""
    return any(_is_the_question(line, problem) for line in text.lstrip().split("\n", 2)[:2])


def _is_the_question(line: str, problem: Problem) -> bool:
    return line.startswith((f"{wording.setting(problem)}: ", f"{problem.graph}: "))


def of_printed_result(text: str, problem: Problem, notation: Notation) -> list[Given]:
    """The routes are the lines with nothing but squares, and the rest is known by its fixed
    words."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    body = lines[1:] if _is_the_question(lines[0], problem) else lines[2:]
    counts = [
        line.partition(wording.COUNT)[2].split()[0] for line in body[:20] if wording.COUNT in line
    ]
    count = int(counts[0]) if counts and counts[0].isdecimal() and len(counts[0]) < 4000 else None
    routes = [line for line in body if _is_route(line, problem)]
    found = [typed.read(line, problem, notation, Notes()) for line in routes]
    if not found:
        found = _without_a_listed_route(body, problem, notation)
    return [replace(given, count=count) for given in found]


def _is_route(line: str, problem: Problem) -> bool:
    if graph := problem.graph:
        return all(graph.is_free(node_named(word, graph)) for word in line.split())
    is_axis = line.split()[0].isalpha()
    return not is_axis and all(
        re.fullmatch(r"[a-z]+[0-9]+|-?\d+,-?\d+", word) for word in line.split()
    )


def _without_a_listed_route(body: list[str], problem: Problem, notation: Notation) -> list[Given]:
    if body and body[-1].startswith(wording.LEAPS):
        numbers = list(map(int, re.findall(r"-?\d{1,40}", body[-1])))
        leaps = list(zip(numbers[1::3], numbers[2::3], numbers[::3], strict=False))
        return [Given(notation, leaps=leaps)]
    if any(wording.no_route(problem) in line for line in body):
        return [Given(notation)]
    board = [line for line in body if not line.strip("0123456789# ")]
    return [typed.read("\n".join(board), problem, notation, Notes())] if board else []


def of_tsplib(text: str, problem: Problem) -> list[Node] | Route:
    """Nodes are numbered from 1 in order, as `export hcp` numbers them."""
    numbers, nodes = _tour_section(text), list(problem.board.free_squares())
    hub = len(nodes) + 1
    if problem.visits_all and min(numbers) == 0:  # some programs count from 0
        numbers = [number + 1 for number in numbers]
    if not problem.is_cycle and len(numbers) == max(numbers) == hub:  # a cycle through one more
        cut = numbers.index(hub)
        numbers = numbers[cut + 1 :] + numbers[:cut]
    if off := [n for n in numbers if not 1 <= n < hub]:
        raise InputError(f"it has the node {off[0]}, and there are {len(nodes)} to visit")
    route = [nodes[n - 1] for n in numbers]
    is_backward = route[-1] in problem.starts or route[0] in problem.finishes
    may_be_turned = (
        problem.visits_all and not problem.is_cycle and "one-way" not in problem.features
    )
    return route[::-1] if is_backward and may_be_turned else route


def _tour_section(text: str) -> list[int]:
    words = re.split(r"(?i)TOUR_SECTION\s*:?", text)[1].upper().replace(",", " ").split()
    end = next((place for place, word in enumerate(words) if word in ("-1", "EOF")), len(words))
    if stray := next((word for word in words[:end] if not re.fullmatch("[0-9]{1,18}", word)), None):
        raise InputError(f"{quote(stray.lower())} in its TOUR_SECTION is no node's number")
    if stray := next((word for word in words[end:] if word not in ("-1", "EOF")), None):
        raise InputError(f"{quote(stray)} follows the end of its tour; keep one tour")
    if not end:
        raise InputError("its TOUR_SECTION is empty")
    return list(map(int, words[:end]))
