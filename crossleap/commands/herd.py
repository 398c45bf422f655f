"""`herd`."""

import json

import click

from crossleap.commands.common import options, output
from crossleap.commands.common.help import Command
from crossleap.engine.settings import Settings
from crossleap.errors import InputError, WrongAnswerError, at
from crossleap.formats.notes import Notes
from crossleap.formats.text_boards import draw
from crossleap.herd.field import MAX_TURNS, Field, parse_field
from crossleap.herd.simulate import first_difference, herders, play
from crossleap.text import place_of, read_text


@click.command(cls=Command)
@click.argument("file", metavar="FILE|-", type=click.Path())
@click.option(
    "--turns",
    type=click.IntRange(0, MAX_TURNS),
    metavar="K",
    help="Needed with a grid; overrides the fifth line.",
)
@click.option("--trace", is_flag=True, help="Show each turn.")
@options.backend()
@options.time_limit(text="For each backend's whole game.")
@options.seed
@options.picture
@options.as_json
def herd(
    file: str,
    turns: int | None,
    trace: bool,
    backend: str | None,
    time_limit: float,
    seed: int,
    picture: str | None,
    as_json: bool,
) -> None:
    """Simulate a shepherd, his sheep and wolves.

    The input is five lines (N M; the shepherd; the sheep; the wolves; K), counted from 0, or a
    grid of . P S W and #. A line may begin with a label and a colon, and an empty list is a blank
    line or a label alone.

    In each turn the shepherd steps toward the nearest sheep. Then each wolf steps toward the
    nearest of the sheep and the shepherd. Sheep on a wolf's square are eaten, and then wolves on
    the shepherd's square are removed. A step is the first of up, down, left and right that shortens
    the distance. Whoever stands on a target, or can reach none, stays. Wolves may share a square.

    \b
    Example:
      printf '5 5\\n2 2\\n1 1, 3 3, 4 4\\n0 0, 4 0\\n5\\n' | crossleap herd - --backend all
    """
    notes = Notes()
    with at(place_of(file)):  # a label may be in any encoding
        field, given = parse_field(read_text(file, lenient=True), notes)
    output.reading_notes(file, notes)
    if (turns := given if turns is None else turns) is None:
        raise InputError("a grid does not give the number of turns; add --turns K")
    with at("--backend"):
        backends = herders(backend, field)
    if picture is not None:
        from crossleap.pictures import require_format

        with at("--picture"):
            require_format(picture)
    histories = [list(play(field, turns, b, Settings(time_limit, seed))) for b in backends]
    difference, history = first_difference(histories), histories[0]
    output.settle(0 if difference is None else 1)
    if as_json:
        for herder, turns_played in zip(backends, histories, strict=True):
            steps = {"history": [past.to_dict() for past in turns_played]} if trace else {}
            output.say(json.dumps({"backend": herder.label} | turns_played[-1].to_dict() | steps))
    if difference is not None:
        raise WrongAnswerError(f"the backends' histories differ after turn {difference}")
    if not as_json:
        for turn, past in enumerate(history if trace else ()):
            output.say(f"turn {turn}\n{_shown(past)}\n")
        if trace and len(history) <= turns:
            output.say(f"nothing moves after turn {len(history) - 1}\n")
        output.say(f"{_shown(history[-1])}\nsaved: {len(history[-1].sheep)}")
        if len(backends) > 1:
            output.say(f"identical histories from {', '.join(b.label for b in backends)}")
    if picture is not None:
        from crossleap.pictures import save
        from crossleap.pictures.herd import draw_history

        save(draw_history(history), picture)


def _shown(field: Field) -> str:
    groups = {"shepherd": (field.shepherd,), "sheep": field.sheep, "wolves": field.wolves}
    lines = [
        f"{who}: {', '.join(f'{row - 1} {col - 1}' for row, col in squares) or 'none'}"
        for who, squares in groups.items()
    ]
    return "\n".join([draw(field.board, field.marks()), *lines])
