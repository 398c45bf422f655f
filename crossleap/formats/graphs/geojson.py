"""GeoJSON's points, in one collection or with a feature on each line."""

from dataclasses import replace
from typing import Any

from crossleap.errors import InputError, quote
from crossleap.formats.graphs import columns, point_lists
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.graphs.table import Table
from crossleap.formats.options import Reading
from crossleap.formats.structured import json_documents
from crossleap.formats.tables.numbers import cell_text
from crossleap.formats.tables.tokenizer import Row

_IN_DEGREES = ("CRS84", "4326")


def parse_geojson(text: str, reading: Reading) -> GraphFile:
    """The features become a table of places, with a column for each property."""
    try:
        documents = json_documents(text.replace("\x1e", " "))
        places = [place for document in documents for place in _places(document.value, reading)]
    except (KeyError, TypeError, AttributeError, IndexError):
        raise InputError("each feature of GeoJSON needs a geometry with coordinates") from None
    keys = list(dict.fromkeys(key for properties, _ in places for key in properties))
    axes = [axis for metric in columns.AXES.values() for axis in metric]
    keys = [key for key in keys if not columns.matching([key], "|".join(axes))]
    is_flat = reading.metric not in (None, "great-circle")
    rows = [[*keys, *(("x", "y") if is_flat else ("longitude", "latitude"))]]
    for properties, point in places:
        rows.append([*(cell_text(properties.get(key)) for key in keys), *map(str, point)])
    table = Table([Row(number, cells) for number, cells in enumerate(rows)], {})
    return point_lists.read(table, replace(reading, header=True, decimal_mark="point"))


def _places(value: Any, reading: Reading) -> list[tuple[dict[str, object], list[float]]]:
    if isinstance(value, list):
        return [place for feature in value for place in _places(feature, reading)]
    system = str(value.get("crs") or _IN_DEGREES)
    if not reading.metric and not any(name in system for name in _IN_DEGREES):
        raise InputError("its crs is not in degrees; add --metric euclidean if it is a plane")
    if value["type"] == "FeatureCollection":
        return _places(value["features"], reading)
    geometry = value.get("geometry", value)
    if geometry["type"] not in ("Point", "MultiPoint"):
        raise InputError(f"it has a {quote(geometry['type'])}, and only points are read")
    points = [geometry["coordinates"]] if geometry["type"] == "Point" else geometry["coordinates"]
    properties = {"id": value.get("id")} | (value.get("properties") or {})
    return [(properties, [point[0], point[1]]) for point in points]
