"""JSON and TOML into typed records, with errors that give the line."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeVar

import msgspec

from crossleap.errors import InputError, digits, quote, unknown
from crossleap.limits import MAX_COUNT_DIGITS

T = TypeVar("T")
_TOO_DEEP = "it nests too deeply; no crossleap format needs more than 5 levels"


class KeyedError(InputError):
    """An error about one key of a document, which lets `Document.located` find its line."""

    def __init__(self, message: str, key: str, *, last: bool = False) -> None:
        super().__init__(message)
        self.key, self.last = key, last


@contextmanager
def under(key: str) -> Iterator[None]:
    try:
        yield
    except KeyedError:
        raise
    except InputError as error:
        raise KeyedError(str(error), key) from None


@dataclass(frozen=True)
class Document:
    """One JSON value or TOML file, with its text and the number of its first line."""

    value: Any
    text: str
    line: int = 1

    @contextmanager
    def located(self) -> Iterator[None]:
        """Put a line number before any InputError raised inside."""
        try:
            yield
        except InputError as error:
            offset = 0
            if isinstance(error, KeyedError):
                pattern = rf"(?<![\w-]){re.escape(error.key)}[\"']?[ \t]*[:=\]]"
                places = [match.start() for match in re.finditer(pattern, self.text)] or [0]
                offset = self.text.count("\n", 0, places[-1 if error.last else 0])
            raise InputError(f"line {self.line + offset}: {error}") from None


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise KeyedError(f"the key {quote(key)} appears twice; keep one", key, last=True)
        fields[key] = value
    return fields


def _long_integer(text: str) -> int:
    if len(text) > MAX_COUNT_DIGITS:
        raise InputError(f"a number has over {MAX_COUNT_DIGITS:,} digits")
    return int(text) if len(text) < 600 else int(Decimal(text))


def json_documents(text: str) -> Iterator[Document]:
    """The JSON values in a text: one over many lines, or one a line."""
    parse_int = _long_integer if re.search(r"(?<![0-9])[0-9]{600}", text) else int
    decoder = json.JSONDecoder(object_pairs_hook=_without_duplicates, parse_int=parse_int)
    end, line, counted = 0, 1, 0
    while match := re.compile(r"\S").search(text, end):
        begin = match.start()
        line, counted = line + text.count("\n", counted, begin), begin
        try:
            value, end = decoder.raw_decode(text, begin)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise InputError(f"{place}: not valid JSON ({error.msg.removesuffix(' at')})") from None
        except RecursionError:
            raise InputError(f"line {line}: {_TOO_DEEP}") from None
        except InputError:
            next_one = text.find("\n{", begin)
            with Document(None, text[begin : next_one if next_one > 0 else None], line).located():
                raise
        yield Document(value, text[begin:end], line)


def toml_document(text: str) -> Document:
    try:
        return Document(tomllib.loads(text), text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError as error:
        said = str(error).replace("Cannot overwrite a value", "a key appears twice")
        raise InputError(f"not valid TOML: {said}") from None


def require_version(value: Any, newest: int, what: str) -> None:
    """Checked before the other keys, which a later version may have changed."""
    version = value.get("version", 1) if isinstance(value, dict) else 1
    if type(version) is not int:
        raise KeyedError(f"the version must be a whole number, not {quote(version)}", "version")
    if not 1 <= version <= newest:
        raise KeyedError(
            f"this {what} has version {quote(version)}, and this crossleap reads version "
            f"{newest}; correct it or upgrade crossleap",
            "version",
        )


def convert(value: Any, shape: type[T]) -> T:
    """`value` as a msgspec record."""
    try:
        return msgspec.convert(value, shape)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except UnicodeError:
        raise InputError("it holds text that is not valid Unicode; retype it") from None
    except msgspec.ValidationError as error:
        said, _, path = str(error).partition(" - at `$")
    keys = re.findall(r"\.(\w+)", path)
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", said, re.DOTALL):
        raise KeyedError(str(unknown("key", match[1], _choices_at(shape, keys))), match[1])
    if match := re.fullmatch(r"Invalid enum value '?(.*?)'?", said, re.DOTALL):
        raise KeyedError(str(unknown(keys[-1], match[1], _choices_at(shape, keys))), keys[-1])
    if match := re.fullmatch(r"Object missing required field `(.*)`", said):
        said = f"the key {match[1]!r} is missing; add it"
    where = f"{path.strip('.`')}: " if path else ""
    raise KeyedError(
        where + said[0].lower() + said[1:200].replace("`", ""), keys[-1] if keys else ""
    )


def _choices_at(shape: type, keys: list[str]) -> list[str]:
    """The keys of the record at this path, or the values that may stand there."""
    node: Any = msgspec.inspect.type_info(shape)
    for key in keys:
        node = next(field.type for field in node.fields if field.encode_name == key)
        while not hasattr(node, "fields") and not hasattr(node, "values"):  # a union or a list
            inner = getattr(node, "types", None) or [node.item_type]
            node = next((t for t in inner if hasattr(t, "values")), inner[0])
    if hasattr(node, "values"):
        return list(map(str, node.values))
    return [field.encode_name for field in node.fields]


def to_json(value: Any) -> str:
    """One line of JSON, with whole numbers of any length."""
    try:
        return json.dumps(value)
    except ValueError:  # a count past Python's limit on digits
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(k)}: {to_json(v)}" for k, v in value.items()) + "}"
        return digits(value)
