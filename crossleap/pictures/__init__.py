"""Pictures of boards and answers, as SVG or PNG."""

from crossleap.pictures.answers import draw_distances, draw_result
from crossleap.pictures.render import require_format, save, to_png, to_svg

__all__ = [
    "draw_distances",
    "draw_result",
    "require_format",
    "save",
    "to_png",
    "to_svg",
]
