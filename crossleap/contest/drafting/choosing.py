"""Which drafts explain the samples best, and where they are saved."""

import tempfile
from collections.abc import Sequence
from itertools import count, islice
from pathlib import Path

from crossleap.contest.drafting.drafts import Draft, drafts_of
from crossleap.contest.drafting.layouts import layouts_of
from crossleap.contest.tasks import find_task
from crossleap.errors import InputError
from crossleap.formats.files import write_file

MOST_LAYOUTS = 2000
LARGEST_SAMPLE = 100_000
"""In characters."""


def best_drafts(samples: Sequence[str]) -> list[Draft]:
    """Return those that leave the least unexplained. If they are several, only the user knows."""
    if any(len(sample) > LARGEST_SAMPLE for sample in samples):
        return []
    drafts = sorted(drafts_of(islice(layouts_of(samples), MOST_LAYOUTS)), key=_doubts)
    best: dict[object, Draft] = {}
    for draft in drafts:
        if best and _doubts(draft)[0] > _doubts(next(iter(best.values())))[0]:
            break
        if _shape(draft) not in best and _reads(draft, samples):
            best[_shape(draft)] = draft
    return list(best.values())


def _doubts(draft: Draft) -> tuple[int, list[int]]:
    """Return how much it takes to describe: its parts, its loose ends, and what is unusual.

    Where counts are equal, they are taken in the usual order: nodes, edges; rows, columns.
    """
    layout, parts = draft.layout, draft.layout.parts
    doubts = len(parts) + layout.loose_ends
    if draft.edges and all(draft.edges.nodes != part.counter for part in parts):
        doubts -= 1  # that number counts the nodes
    if layout.has_several_tests and len(layout.tests) == 1:
        doubts += 1
    sides = (part for part in parts if part.kind in ("grid", "table"))
    doubts += len([part for part in sides if part.counter > part.width])
    return doubts, [part.counter for part in parts]


def _shape(draft: Draft) -> object:
    """Drafts of one shape differ only in which of two equal numbers is a count."""
    parts = draft.layout.parts
    is_one_column = [part.kind == "rows" and part.width == 1 for part in parts]
    kinds = ("list" if flat else part.kind for part, flat in zip(parts, is_one_column, strict=True))
    return draft.layout.has_several_tests, tuple(kinds)


def _reads(draft: Draft, samples: Sequence[str]) -> bool:
    with tempfile.TemporaryDirectory(prefix="crossleap-") as folder:
        try:
            task = find_task(save(draft, Path(folder, "draft"), {}))
            return all(task.read(sample) for sample in samples)
        except InputError:
            return False


def save(draft: Draft, stem: Path, more: dict[str, object]) -> Path:
    """Write it under the first name that holds nothing else, as a draft may have been edited."""
    for number in count(1):
        path = stem.with_name(f"{stem.name}{f'-{number}' if number > 1 else ''}.toml")
        rules = path.with_name(f"{path.stem}-rules.py")
        texts = {rules: draft.rules_text()} if draft.rules else {}
        texts[path] = draft.text(more | ({"rules": rules.name} if draft.rules else {}))
        if all(
            not file.exists() or file.read_bytes() == text.encode() for file, text in texts.items()
        ):
            break
    for file, text in texts.items():
        write_file(file, text)
    return path
