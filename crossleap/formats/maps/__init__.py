"""Boards as people draw them: in text, tables, lists and images, with or without costs."""

from collections.abc import Mapping
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.maps.drawn import parse_map
from crossleap.formats.maps.legend import Map, parse_legend
from crossleap.formats.options import Reading
from crossleap.formats.tables.workbooks import read_table_bytes
from crossleap.text import PathLike, decode, read_bytes, suffix_of

IMAGE_SUFFIXES = (".png", ".gif", ".bmp", ".jpg", ".jpeg", ".pbm", ".pgm", ".ppm", ".tif", ".tiff")

__all__ = ["Map", "load_map", "parse_legend", "parse_map", "read_map"]


def read_map(
    source: object, legend: Mapping[str, Any] | None = None, *, separator: str | None = None
) -> Map:
    """Return a map's `board`, its marked `starts` and `goals`, and `notes` on what was assumed.

    Args:
        source: The map's text, or a list of rows, each a string or a list.
        legend: The characters of `wall`, `free`, `start` and `goal`, as `--legend` gives them.
        separator: The character between cells, if the text does not make that clear.

    >>> drawn = read_map(["S.#", "..T"], {"goal": "T"})
    >>> drawn.board.walls, drawn.starts, drawn.goals
    (((1, 3),), [(1, 1)], [(2, 3)])
    """
    if not isinstance(legend, Mapping | None):
        raise InputError(f'a legend is a dict such as {{"wall": "1"}}, not {quote(legend)}')
    return parse_map(source, Reading(separator, legend=parse_legend(legend or {})))


def load_map(path: PathLike, reading: Reading) -> Map:
    """Return the map in a text file or an image."""
    if suffix_of(path) in IMAGE_SUFFIXES:
        from crossleap.formats.maps.images import parse_image

        return parse_image(read_bytes(path), reading.legend)
    data, reading = read_table_bytes(path, reading)
    return parse_map(decode(data), reading)
