"""What stands in for a pickle's objects while it is read, besides `Array` and `Frames`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from membridge._pack.arrays import Array, Frames, Source, Span
from membridge._pack.errors import SourceError, refused

MAX_NAME_SIZE = 1_000_000


class Text(NamedTuple):
    """A string, still in the source."""

    start: int
    size: int


@dataclass(frozen=True)
class Global:
    """The name of a class or function. It is never imported."""

    name: str


class Unbuilt:
    """An object that waits for its state. Once it has it, `value` is what it stands for."""

    __slots__ = ("build", "value")

    def __init__(self, build: Callable[[Any], Any]) -> None:
        self.build = build
        self.value: Any = self


def text_of(source: Source, value: Any) -> str:
    """A string's characters. Python 2 pickled its strings as bytes."""
    if not isinstance(value, Text | Span):
        raise TypeError
    if value.size > MAX_NAME_SIZE:
        raise SourceError(f"a name is longer than the limit of {MAX_NAME_SIZE:,} bytes.")
    if isinstance(value, Text):
        return source.read(*value).decode("utf-8", "surrogatepass")
    return _decode(b"".join(source.pieces(value)))


def name_of(source: Source, key: Any) -> str:
    """The name in the store for a dict's key: a string, bytes or an integer, or numpy's."""
    if isinstance(key, Text | Span):
        return text_of(source, key)
    if type(key) is int:
        return str(key)
    if isinstance(key, Array) and not key.layout.shape and key.layout.dtype.kind in "USiu":
        scalar = np.concatenate([chunk.reshape(-1) for chunk in key.chunks(source)])
        if scalar.dtype.kind == "U":  # numpy raises SystemError for a character that is not one.
            return scalar.tobytes().decode("utf-32-le", "surrogatepass").rstrip("\0")
        name = scalar.item()
        return _decode(name) if isinstance(name, bytes) else str(name)
    raise refused(f"{describe(key)} as a key, where a string or an integer belongs")


def _decode(name: bytes) -> str:
    return name.decode("utf-8", "surrogateescape")


def describe(value: Any) -> str:
    """A value's type as the user knows it."""
    if isinstance(value, Global):
        return value.name
    if isinstance(value, np.dtype):
        return "a numpy.dtype"
    kinds = {Text: "a str", Span: "bytes", Frames: "a list", Array: "an array", int: "an int"}
    return "None" if value is None else kinds.get(type(value), f"a {type(value).__name__}")
