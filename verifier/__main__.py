"""Runs as `python -m crossleap_verify`, or as `python FOLDER` on a copy of this folder."""

import sys
from importlib import import_module
from pathlib import Path

folder = Path(__file__).resolve().parent
if not __package__:
    sys.path[0] = str(folder.parent)
sys.exit(import_module(f"{__package__ or folder.name}.command").main(sys.argv[1:]))
