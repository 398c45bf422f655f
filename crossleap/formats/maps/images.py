"""An image as a map, with a square for each pixel."""

import warnings
from io import BytesIO

import numpy as np
from PIL import Image

from crossleap.errors import InputError
from crossleap.formats.maps.legend import Legend, Map
from crossleap.formats.notes import Notes, choice
from crossleap.model import Board

LEAST_LIGHT = 128
_LEGENDS = {
    ("wall", "dark"): False,
    ("free", "light"): False,
    ("wall", "light"): True,
    ("free", "dark"): True,
}
"""Whether each makes the light pixels the walls."""


def parse_image(data: bytes, legend: Legend) -> Map:
    meanings = {_LEGENDS.get((role, word.lower())) for role, word in legend.items()}
    if None in meanings or len(meanings) > 1:
        raise InputError("an image's legend is wall=dark or wall=light")
    grey, notes = _in_grey(data), Notes()
    if not legend:
        notes.add(
            "each pixel is a square, and light pixels are floor",
            choice("they are walls", "--legend", "wall=light"),
        )
    dark, light = (b"\0", b"\1") if True in meanings else (b"\1", b"\0")
    mask = grey.tobytes().translate(dark * LEAST_LIGHT + light * (256 - LEAST_LIGHT))
    return Map(Board.from_mask(grey.height, grey.width, mask), [], [], notes)


def _in_grey(data: bytes) -> Image.Image:
    """Return the image on white, as it is seen where it is transparent."""
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(BytesIO(data))
            if opened.mode.startswith("I"):  # `convert` would clip 16 bits of grey to white
                image = Image.fromarray((np.asarray(opened) >> 8).astype("B")).convert("RGBA")
            else:
                image = opened.convert("RGBA")
    except Exception as error:  # each of Pillow's decoders has its own errors
        raise InputError(f"it is no image that can be read ({type(error).__name__})") from None
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L")
