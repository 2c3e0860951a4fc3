"""Saying how a call differs from the calls that were compiled before it."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from membridge._growth.protocol import Argument, Cause, Change, Signature

_SHOWN = 3


def array(dtype: str, shape: Sequence[int | None] | None) -> Argument:
    lengths = "..." if shape is None else ", ".join(map(str, shape))
    return Argument(f"{dtype}[{lengths}]", is_array=True)


def value(python_value: Any) -> Argument:
    short = reprlib.Repr()
    short.maxother = short.maxstring = 70
    return Argument(short.repr(python_value), is_array=False)


def values(name: str, python_value: Any) -> dict[str, Argument]:
    """Each part of a tuple by itself, since Equinox gathers all static values in one."""
    if type(python_value) is not tuple or not python_value:
        return {name: value(python_value)}
    parts = (values(f"{name}[{index}]", part) for index, part in enumerate(python_value))
    return {path: argument for part in parts for path, argument in part.items()}


def compare(earlier: Sequence[Signature], now: Signature, fixes: Mapping[Cause, str]) -> Change:
    """The difference between `now` and the nearest of `earlier`, which has the newest first."""
    if not earlier:
        return Change("new", "", fixes["new"])
    differences = min((_differences(old, now) for old in earlier), key=len)
    if not differences:
        return Change("other", "its arguments' shapes and values are as before", fixes["other"])
    cause = differences[0][0]
    texts = [text for _, text in differences[:_SHOWN]]
    if len(differences) > _SHOWN:
        texts.append(f"and {len(differences) - _SHOWN} more changed")
    return Change(cause, ", ".join(texts), fixes[cause])


def _differences(old: Signature, new: Signature) -> list[tuple[Cause, str]]:
    found: list[tuple[Cause, str]] = [
        *(("structure", f"`{name}` is new") for name in new if name not in old),
        *(("structure", f"`{name}` is gone") for name in old if name not in new),
    ]
    for name, argument in new.items():
        if name in old and old[name] != argument:
            cause: Cause = "shape" if argument.is_array and old[name].is_array else "value"
            found.append((cause, f"`{name}` changed from {old[name].text} to {argument.text}"))
    return found
