"""`stress` with a sample, or a generator, in place of a task."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from crossleap.contest import tasks
from crossleap.contest.stress.test_sets import answer_beside
from crossleap.errors import InputError, at
from crossleap.text import place_of, printable, read_text

MOST_SAMPLES = 50
CAUTION = (
    "the task is a cautious draft, with small counts, the sample's range of values, and each "
    "promise that the sample keeps; to test more, widen the limits and remove promises in {}, "
    "and give that in place of the sample"
)


def names_a_task(name: str) -> bool:
    path = Path(name)
    if name.strip().lower() in tasks.names() or path.suffix.lower() == ".toml":
        return True
    try:
        return "input" in tomllib.loads(read_text(path))
    except (InputError, ValueError, RecursionError):
        return False


def from_a_sample(sample: Path, note: Callable[[str], None]) -> str:
    """Draft a task, print it, and return where it is saved."""
    from crossleap.contest.drafting.choosing import best_drafts, save

    with at(place_of(sample)):
        text = read_text(sample)
        if not (drafts := best_drafts([text])):
            raise InputError(
                "it is no task file, and fits none of the usual formats; write a task, as "
                "docs/tasks.md shows, or give --generator and leave the sample out"
            )
    more: dict[str, object] = {}
    if answer := answer_beside(sample):
        more["samples"] = [{"input": text, "output": read_text(answer, lenient=True)}]
    paths = [save(draft, sample.with_suffix(""), more) for draft in drafts]
    if drafts[1:]:
        offers = (
            f"{place_of(path)} if it has {' and then '.join(draft.described) or 'only numbers'}"
            for draft, path in zip(drafts, paths, strict=True)
        )
        raise InputError(
            f"{place_of(sample)} fits several formats; in its place give {', or '.join(offers)}"
        )
    lines = drafts[0].text({}).rstrip().split("\n")
    note(
        "\n".join(
            [f"drafted {place_of(paths[0])}:", *(f"  {printable(x)}".rstrip() for x in lines)]
        )
    )
    return str(paths[0])


def from_inputs(seen: list[str], failing: str, out: str) -> str | None:
    """Return the path of a task that a generator's inputs fit, if just one does."""
    from crossleap.contest.drafting.choosing import best_drafts, save

    drafts = best_drafts([*seen[:MOST_SAMPLES], failing])
    return str(save(drafts[0], Path(out, "generated"), {})) if len(drafts) == 1 else None
