"""Usage: python -m crossleap_verify CASE RESULT

Checks results, as `crossleap ... --json` prints them, against their cases. Either file may hold one
JSON object, or several. It exits with 0 if every claim is proved, 1 if one is false, 2 if a file
cannot be read, and 3 if a claim has no proof.
"""

import json
import re
import sys
from fractions import Fraction
from pathlib import Path

from .errors import Json, UnreadableError, expect
from .problem import Problem
from .verdicts import FALSE, PROVED, UNPROVED, Verdict, judge

ALL_PROVED, SOME_FALSE, UNREADABLE, SOME_UNPROVED = 0, 1, 2, 3
MOST_EXPONENT = 2_000

_WRONG_SHAPE = (AttributeError, LookupError, TypeError, ValueError, OverflowError, RecursionError)
"""What Python raises where a value of a file has the wrong type, or a key is missing."""


def _fraction(text: str) -> Fraction:
    exponent = text.lower().partition("e")[2]
    expect(abs(int(exponent or 0)) <= MOST_EXPONENT, f"{text} is out of range")
    return Fraction(text)


def _object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    expect(len(dict(pairs)) == len(pairs), "an object has a key twice")
    return dict(pairs)


def documents_in(text: str) -> list[Json]:
    """Return the JSON values in a text, with every number exactly as it is written."""
    decoder = json.JSONDecoder(
        parse_float=_fraction, parse_constant=_fraction, object_pairs_hook=_object
    )
    documents, end = [], 0
    while begin := re.compile(r"\S").search(text, end):
        document, end = decoder.raw_decode(text, begin.start())
        documents.append(document)
    expect(documents, "it is empty")
    return documents


def _read(path: str) -> list[Json]:
    data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    return documents_in(data.decode(json.detect_encoding(data)))


def _by_case(results: list[Json], cases: int) -> list[list[Json]]:
    """Results go by their number `case`. Without it they are in order, equally many for each."""
    numbers = [result.get("case") for result in results]
    if cases == 1 or not all(number in range(1, cases + 1) for number in numbers):
        expect(len(results) % cases == 0, f"it has {len(results)} results for {cases} cases")
        numbers = [1 + place * cases // len(results) for place in range(len(results))]
    groups: list[list[Json]] = [[] for _ in range(cases)]
    for number, result in zip(numbers, results, strict=True):
        groups[number - 1].append(result)
    return groups


def exit_code(verdicts_by_case: list[list[Verdict]]) -> int:
    words = [{verdict.word for verdict in verdicts} for verdicts in verdicts_by_case]
    if any(FALSE in said for said in words):
        return SOME_FALSE
    if any(UNPROVED in said or PROVED not in said for said in words):
        return SOME_UNPROVED
    return ALL_PROVED


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print(__doc__)
        return ALL_PROVED if arguments in (["-h"], ["--help"]) else UNREADABLE
    sys.set_int_max_str_digits(0)
    path = arguments[0]
    try:
        problems = list(map(Problem, _read(path)))
        path = arguments[1]
        groups = zip(problems, _by_case(_read(path), len(problems)), strict=True)
        verdicts = [[judge(problem, result) for result in results] for problem, results in groups]
    except (UnreadableError, OSError, *_WRONG_SHAPE) as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else error
        print(f"cannot read {path}: {cause}", file=sys.stderr)
        return UNREADABLE
    for number, said in enumerate(verdicts, 1):
        for word, why in said or [Verdict(UNPROVED, "it has no result")]:
            print(f"case {number}: {word}: {why}".encode("ascii", "backslashreplace").decode())
    return exit_code(verdicts)
