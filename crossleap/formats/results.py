"""Read results back: saved `--json` lines, and the replies of programs that act as backends."""

from typing import Any, get_args

import msgspec

from crossleap.errors import InputError, unknown
from crossleap.formats.structured import convert, json_documents, require_version, under
from crossleap.model import Evidence, Route, Square, Status
from crossleap.result import RESULT_VERSION, Result


class _Result(msgspec.Struct):
    status: str
    backend: str = "result"
    moves: int | None = None
    path: list[Square] | None = None
    count: int | None = None
    evidence: Evidence = "unchecked"
    seconds: float = 0.0
    reason: str | None = None
    certificate: Any = None


def result_from_dict(value: Any) -> Result:
    """A result as it claims to be: nothing is checked here. Other keys are passed over."""
    require_version(value, RESULT_VERSION, "result")
    raw = convert(value, _Result)
    statuses: dict[str, Status] = {status: status for status in get_args(Status)}
    with under("status"):
        if raw.status not in statuses:
            raise unknown("status", raw.status, statuses)
    try:
        route = None if raw.path is None else Route.of(raw.path)
    except OverflowError:
        raise InputError("the path has a number too large for any board") from None
    return Result(
        raw.backend,
        statuses[raw.status],
        raw.moves,
        route,
        raw.count,
        raw.evidence,
        raw.seconds,
        raw.reason,
        raw.certificate,
    )


def parse_results(text: str) -> list[Result]:
    results = []
    for document in json_documents(text):
        with document.located():
            results.append(result_from_dict(document.value))
    if not results:
        raise InputError("it holds no result; a result is a JSON object with a status")
    return results
