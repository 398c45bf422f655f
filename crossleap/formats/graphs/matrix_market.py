"""Matrix Market files, which SciPy reads."""

import re
import warnings
from io import BytesIO

from crossleap.errors import InputError, quote
from crossleap.formats.graphs.found import GraphFile
from crossleap.formats.graphs.matrices import graph_of_matrix
from crossleap.formats.options import Reading
from crossleap.limits import MAX_NODES

_NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+|(?i:inf(?:inity)?+)"
_ROWS = re.compile(
    rf"(?:\s*+(?:%.*+|(?:[0-9]++[ \t]++){{0,2}}+(?:{_NUMBER})[ \t]*+(?:\n|\Z)))*+\s*"
)


def parse_matrix_market(text: str, reading: Reading) -> GraphFile:
    from scipy.io import mminfo, mmread

    # SciPy drops the rest of a number that it does not expect, and runs past an unended last line.
    banner, _, rest = text.strip().partition("\n")
    banner = re.sub(
        r"(?i)\A%+MatrixMarket(.*?)(unsigned-)?integer", r"%%MatrixMarket\1real", banner
    )
    data = f"%%{banner.lstrip('%')}\n{rest}\n".replace("\0", " ").encode()
    try:
        with warnings.catch_warnings(action="ignore"):
            rows, cols, entries, _, field, _ = mminfo(BytesIO(data))
            _require_graph(rows, cols, entries, field, rest)
            matrix = mmread(BytesIO(data))
    except InputError:
        raise
    except (ValueError, OverflowError, RuntimeError) as error:
        raise InputError(f"it is not a valid Matrix Market file ({str(error)[:200]})") from None
    first = 1 if reading.base is None else reading.base
    return GraphFile([graph_of_matrix(matrix, range(first, first + rows), reading)])


def _require_graph(rows: int, cols: int, entries: int, field: str, body: str) -> None:
    if rows != cols or not 0 < rows <= MAX_NODES:
        raise InputError(f"it has {rows} rows and {cols} columns, and a graph's matrix is square")
    if field == "complex":
        raise InputError("its entries are complex, and a cost is a real number")
    if field == "pattern" and len(re.findall(r"(?m)^[ \t]*\d+[ \t]+\d+[ \t]+\S", body)) > 1:
        raise InputError("it is declared a pattern, and its entries have values; declare it real")
    if entries > 2 * len(body):
        raise InputError(f"it promises {entries} entries and has fewer; it may be cut short")
    if (sound := _ROWS.match(body)) and sound.end() < len(body):
        line, stray = body.count("\n", 0, sound.end()) + 2, body[sound.end() :].partition("\n")[0]
        raise InputError(f"line {line}: {quote(stray)} is no entry of a matrix")
