"""Text that is pasted into the page: a map, a herd's field, or a board of clues."""

import re
import shlex
from collections.abc import Callable, Iterable
from typing import Any, Literal

import msgspec

from crossleap.engine import Settings
from crossleap.errors import InputError, quote
from crossleap.formats.maps.clues import parse_clues
from crossleap.formats.maps.drawn import parse_map
from crossleap.formats.maps.legend import Map, parse_legend
from crossleap.formats.notation import parse_size
from crossleap.formats.notes import Choice, Notes
from crossleap.formats.options import Reading
from crossleap.formats.structured import convert
from crossleap.formats.tables.tokenizer import separator_named
from crossleap.herd.field import parse_field
from crossleap.text import decode

MAX_SIDE = 100
Extras = dict[str, Any]
_FLAGS_WITH_VALUES = "--legend", "--separator", "--board", "--blank-lines"
_SPACED_EQUALS = re.compile(r"""(?<=\w) *= *(?=[^\s'"])""")


class _Paste(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    options: str = ""
    """A legend such as `wall=1`, and the options of the choices that the user has made."""
    kind: Literal["map", "field", "clues"] = "map"


def require_small(*sides: object) -> None:
    if any(isinstance(side, int) and side > MAX_SIDE for side in sides):
        raise InputError(f"the page takes boards of up to {MAX_SIDE} a side; use the command line")


def pasted(text: str) -> str:
    """Return the text as it would be read from a file."""
    return decode(text.encode(errors="replace"))


def buttons(choices: Iterable[Choice]) -> list[dict[str, str]]:
    """Return each other way to read a text: what a button says, and the options that it sends."""
    return [{"meaning": meaning, "options": shlex.join(flags)} for meaning, flags in choices]


def read_map(body: Any, settings: Settings) -> dict[str, Any]:
    request = convert(body, _Paste)
    drawn, extras = READERS[request.kind](pasted(request.text), _reading(request.options))
    require_small(*drawn.board.shape)
    return extras | {
        "shape": drawn.board.shape,
        "walls": drawn.board.walls,
        "starts": drawn.starts,
        "goals": drawn.goals,
        "notes": [note.words for note in drawn.notes],
        "choices": [buttons(note.choices) for note in drawn.notes],
    }


def _reading(options: str) -> Reading:
    given: dict[str, list[str]] = {flag: [] for flag in _FLAGS_WITH_VALUES}
    try:
        words = iter(shlex.split(_SPACED_EQUALS.sub("=", options)))
    except ValueError:
        raise InputError("the options have an open quote; close it") from None
    header = None
    for word in words:
        if word in ("--header", "--no-header"):
            header = word == "--header"
        elif word in given:
            given[word].append(next(words, ""))
        elif "=" in word:
            given["--legend"].append(word)
        else:
            raise InputError(f"{quote(word)} is no option; write them as wall=1 goal=F")
    separator = next(map(separator_named, given["--separator"]), None)
    shape = next((parse_size(size).shape for size in given["--board"]), None)
    require_small(*shape or ())
    legend, blank_lines = parse_legend(given["--legend"]), next(iter(given["--blank-lines"]), None)
    return Reading(separator, header, legend=legend, shape=shape, blank_lines=blank_lines)


def _map(text: str, reading: Reading) -> tuple[Map, Extras]:
    return parse_map(text, reading), {}


def _field(text: str, reading: Reading) -> tuple[Map, Extras]:
    """A drawing with no shepherd gives only its walls."""
    try:
        field, turns = parse_field(text, notes := Notes(), reading)
    except InputError:
        if "P" in text or ":" in text:
            raise
        return _map(text, reading)
    figures = {"shepherd": [field.shepherd], "sheep": field.sheep, "wolves": field.wolves}
    return Map(field.board, [], [], notes), figures | {"turns": turns}


def _clues(text: str, reading: Reading) -> tuple[Map, Extras]:
    drawn, clues = parse_clues(text, reading)
    return drawn, {"clues": clues}


READERS: dict[str, Callable[[str, Reading], tuple[Map, Extras]]] = {
    "map": _map,
    "field": _field,
    "clues": _clues,
}
