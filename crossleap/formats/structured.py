"""JSON and TOML into typed records, with errors that say where."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar, get_args, get_origin

import msgspec

from crossleap.errors import InputError, digits, quote, unknown
from crossleap.limits import MAX_COUNT_DIGITS, MAX_DIGITS

T = TypeVar("T")
_TOO_DEEP = "it nests too deeply; no crossleap format needs more than 8 levels"
_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)(?:^|[\[{{,])[ \t]*+(?:{_KEY}[ \t]*+\.[ \t]*+){{32}}"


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
        """Put a line before any InputError raised inside: its key's, if that is beyond doubt."""
        try:
            yield
        except InputError as error:
            last_line = self.line + self.text.rstrip().count("\n")
            place = (
                f"lines {self.line} to {last_line}"
                if last_line > self.line
                else f"line {self.line}"
            )
            if isinstance(error, KeyedError) and error.key:
                pattern = rf"(?<![\w-]){re.escape(error.key)}[\"']?[ \t]*[:=\]]"
                places = [match.start() for match in re.finditer(pattern, self.text)]
                if len(places) == 1 + error.last:
                    place = f"line {self.line + self.text.count(chr(10), 0, places[-1])}"
            raise InputError(f"{place}: {error}") from None


class _Long(str):
    """A number with more digits than anything but a count can have. Reading it takes time."""

    def __int__(self) -> int:
        if len(self) < 2000:
            return int(str(self))
        half = len(self) // 2
        return int(int(_Long(self[:-half])) * 10**half + int(_Long(self[-half:])))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise KeyedError(f"the key {quote(key)} appears twice; keep one", key, last=True)
        if isinstance(value, _Long):
            most = MAX_COUNT_DIGITS if key == "count" and value.isdigit() else MAX_DIGITS
            if len(value) > most:
                raise KeyedError(f"{key[:60]} has over {most:,} digits; correct it", key)
            value = int(value)
        fields[key] = value
    return fields


def _integer(text: str) -> int | _Long:
    return int(text) if len(text) <= MAX_DIGITS else _Long(text)


def json_documents(text: str, parse_float: Callable[[str], float] = float) -> Iterator[Document]:
    """The JSON values in a text: one over many lines, or one a line."""
    parse_int = _integer if re.search(rf"(?<![0-9])[0-9]{{{MAX_DIGITS}}}", text) else int
    decoder = json.JSONDecoder(
        object_pairs_hook=_object, parse_int=parse_int, parse_float=parse_float
    )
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
        if re.search(_DEEP_KEY, text):  # tomllib's memory grows with the square of a key's parts
            raise RecursionError
        return Document(tomllib.loads(text), text)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        said = str(error).replace("Cannot overwrite a value", "a key appears twice")
        raise InputError(f"not valid TOML: {said[:300]}") from None
    except ValueError:
        raise InputError("a number has thousands of digits; correct it") from None


def require_version(value: object, newest: int, what: str) -> None:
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
    except msgspec.ValidationError:
        raise next(_faults(value, shape, "", "")) from None


def _faults(value: object, shape: Any, path: str, key: str) -> Iterator[KeyedError]:
    """What keeps a value from being converted, the innermost cause first."""
    try:
        msgspec.convert(value, shape)
        return
    except (msgspec.ValidationError, UnicodeError) as error:
        said = str(error)
    for option in (shape, *(get_args(shape) if get_origin(shape) is not list else ())):
        if isinstance(value, dict) and hasattr(option, "__struct_fields__"):
            fields = {field.encode_name: field for field in msgspec.structs.fields(option)}
            if option.__struct_config__.forbid_unknown_fields:
                yield from (
                    KeyedError(str(unknown("key", k, fields)), k) for k in value if k not in fields
                )
            for name, field in fields.items():
                if name in value:
                    yield from _faults(value[name], field.type, f"{path}.{name}", name)
                elif field.required:
                    yield KeyedError(f"{_label(path)}the key {name!r} is missing; add it", key)
        elif isinstance(value, list) and get_origin(option) is list:
            for i, item in enumerate(value):
                yield from _faults(item, get_args(option)[0], f"{path}[{i}]", key)
        elif isinstance(value, str) and (
            words := [a for a in get_args(option) if isinstance(a, str)]
        ):
            yield KeyedError(str(unknown(key, value, words)), key)
    yield KeyedError(f"{_label(path)}{said[0].lower()}{said[1:200].replace('`', '')}", key)


def _label(path: str) -> str:
    return f"{path.lstrip('.')}: " if path else ""


def to_json(value: Any) -> str:
    """One line of JSON, with whole numbers of any length."""
    try:
        return json.dumps(value)
    except ValueError:  # a count past Python's limit on digits
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(k)}: {to_json(v)}" for k, v in value.items()) + "}"
        return digits(value)
