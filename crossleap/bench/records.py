"""The results file: one versioned JSON object a line, appended as runs finish."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import portalocker

from crossleap.errors import InputError, at
from crossleap.formats.files import cannot_write, write_file
from crossleap.formats.structured import convert, json_documents, require_version, to_json
from crossleap.model import Evidence, Expect, Status
from crossleap.text import PathLike, decode, place_of, read_text

RECORD_VERSION = 1
_OPENING = '{"version": '
_Amount = Annotated[float, msgspec.Meta(ge=0, le=1e15)]


class Record(msgspec.Struct, kw_only=True):
    """One run of one backend on one instance."""

    version: int = RECORD_VERSION
    key: str
    """Names the run, so that a resumed benchmark can skip it."""
    suite: str
    series: str
    case: str
    problem: str
    """Its fingerprint."""
    kind: str
    optimum: str | None = None
    """As the problem has it. Older records leave it to their kind."""
    squares: Annotated[int, msgspec.Meta(ge=1, le=10**15)]
    edges: int | None = None
    """Those of a graph."""
    scaled: bool | None = None
    """Whether its series is one kind of problem at growing sizes. Older records do not say."""
    backend: str
    winner: str | None = None
    """The backend that won the race, if `backend` is `default`."""
    method: str | None = None
    """The backend's encoding and solver for this problem."""
    repeat: int
    seed: int
    time_limit: Annotated[float, msgspec.Meta(gt=0, le=1e15)]
    memory_limit: float | None
    presolve: bool
    clock: str = "wall"
    """What the time limit was measured in."""
    expect: Expect | None
    status: Status
    """This and the fields up to `reason` are as in a result."""
    moves: int | None
    count: int | None
    cost: int | float | None = None
    tolerance: float | None = None
    gist: str | None = None
    """Stands for a list of costs, or for a table."""
    bound: int | float | None = None
    """The backend's own. In a record with no `improvements`, it may be the checker's."""
    proved_bound: int | float | None = None
    improvements: list[tuple[float, float]] | None = None
    """When each better route came, on the run's clock, and its length."""
    evidence: Evidence
    reason: str | None
    presolved: bool
    """Whether a counting argument answered."""
    stopped_by: str | None
    """`time` or `memory`."""
    seconds: _Amount
    """This and the next measures include child processes. A killed run has what it had reached."""
    cpu_seconds: _Amount | None = None
    build_seconds: _Amount | None
    solve_seconds: _Amount | None
    peak_mb: _Amount | None
    model_size: dict[str, Any]
    stats: dict[str, Any]
    """These two are the backend's own figures. A killed run keeps the first."""
    versions: dict[str, str | None]
    machine: dict[str, Any]
    finished: str
    """In UTC."""

    @property
    def length(self) -> float | None:
        """What its route costs, where a search may be stopped with one that is not the best."""
        may_stop_early = self.kind in ("tour", "simple-path") and self.optimum
        if not may_stop_early or self.evidence == "rejected":
            return None
        return self.moves if self.cost is None else self.cost

    def to_json(self) -> str:
        return to_json(msgspec.to_builtins(self))


def parse_records(text: str) -> tuple[list[Record], str]:
    """The records, and the last line if a kill tore it."""
    head, newline, last = text.rstrip().rpartition("\n")
    torn = ""
    # After a power cut, a file may end in zeros.
    if last and _OPENING.startswith(last.rstrip("\0")[: len(_OPENING)]):
        try:
            list(json_documents(last))
        except InputError:
            text, torn = head + newline, last
    records = []
    for document in json_documents(text):
        with document.located():
            require_version(document.value, RECORD_VERSION, "benchmark result")
            if not isinstance(document.value, dict) or "key" not in document.value:
                raise InputError(
                    "this is no benchmark result; name a file that `bench --out` wrote"
                )
            records.append(convert(document.value, Record))
    return records, torn


def read_records(*paths: PathLike) -> list[Record]:
    """Each run once, however many of the files hold it."""
    records: dict[str, Record] = {}
    for path in paths:
        with at(place_of(path)):
            found, _ = parse_records(read_text(path))
            if not found:
                raise InputError("it holds no result; run `crossleap bench` first")
        records |= {f"{record.key} {record.finished} {record.seconds}": record for record in found}
    return list(records.values())


def _corrected(
    text: str, records: list[Record], expected: Callable[[Record], Expect | None]
) -> Iterator[str]:
    for document, record in zip(json_documents(text), records, strict=True):
        revised = document.value | {"expect": msgspec.to_builtins(expected(record))}
        yield (document.text if record.expect == expected(record) else to_json(revised)) + "\n"


@contextmanager
def appending(
    path: str, expected: Callable[[Record], Expect | None]
) -> Iterator[tuple[list[Record], Callable[[Record], None]]]:
    """The finished records, and a function that adds one and has it on disk when it returns.

    A record whose `expect` is no longer what `expected` says is corrected, in the file too.
    """
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        file = open(path, "ab+", buffering=0)  # noqa: SIM115 (closed below)
    except OSError as error:
        raise cannot_write(path, error) from None
    with file:
        with at(place_of(path)):
            if not os.path.isfile(path):
                raise InputError(
                    "results must go to a file, so that a run can resume; use --json to pipe them"
                )
            try:
                portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
            except portalocker.AlreadyLocked:
                raise InputError(
                    "another benchmark is writing to it; wait, or choose another --out"
                ) from None
            except portalocker.LockException:
                logging.getLogger("crossleap").warning(
                    "%s cannot be locked on this file system; let no other benchmark write to it",
                    place_of(path),
                )
            file.seek(0)
            records, torn = parse_records(decode(data := file.read()))
            if b"\0" in data[:4] and records:
                raise InputError("it is UTF-16, which cannot be added to; save it as UTF-8")
        if torn:
            data = data[: data.rstrip().rfind(b"\n") + 1]
            file.truncate(len(data))
        if any(record.expect != expected(record) for record in records):
            write_file(path, "".join(_corrected(decode(data), records, expected)))
            with appending(path, expected) as reopened:
                yield reopened
            return
        gap = b"\n" if data and not data.endswith(b"\n") else b""

        def add(record: Record) -> None:
            nonlocal gap
            line, gap = gap + record.to_json().encode() + b"\n", b""
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError as error:
                raise cannot_write(path, error) from None

        yield records, add
