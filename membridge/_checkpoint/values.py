"""Recognising what a value is: an array, an object with state, code, or none of these."""

import argparse
import functools
import inspect
import random
import types
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from membridge._checkpoint.protocol import Array, Code, Opaque, Opened, Parts, backends
from membridge._checkpoint.reader import Stored
from membridge._errors import UsageError

SCALARS = (type(None), bool, int, float, complex, str, bytes)
_NEVER_OPENED = frozenset((*SCALARS, dict, list, tuple))


def open_value(value: Any) -> Opened | None:
    """None for plain values, containers and whatever is unknown."""
    if type(value) in _NEVER_OPENED:
        return None
    if isinstance(value, Opened):
        return value
    if isinstance(value, np.ndarray | np.generic):
        return _open_array(value)
    for backend in backends():
        if (opened := backend.open_value(value)) is not None:
            return opened
    if isinstance(value, type | np.dtype | types.ModuleType):
        return Code()
    if has_state_dict(value):
        return _open_state_dict(value)
    if isinstance(value, types.SimpleNamespace | argparse.Namespace):
        return Parts("namespace", dict(vars(value)), vars(value).update, is_model=False)
    return Code() if is_function(value) else open_generator(value)


def open_quietly(value: Any) -> Opened | None:
    """None also for what cannot be saved."""
    try:
        return open_value(value)
    except UsageError:
        return None


def is_state(value: Any) -> bool:
    return any(backend.is_state(value) for backend in backends())


def is_function(value: Any) -> bool:
    """A callable instance is not one, since it may have state, unless it wraps a function."""
    return (
        inspect.isroutine(value)
        or isinstance(value, functools.partial | np.ufunc)
        or (callable(value) and hasattr(value, "__wrapped__"))
    )


def has_state_dict(value: Any) -> bool:
    return all(callable(getattr(value, name, None)) for name in ("state_dict", "load_state_dict"))


def type_name(value: Any) -> str:
    return type(value).__qualname__


def create(stored: Stored) -> Any:
    array = stored.read()
    return array[()] if stored.traits.get("scalar") else array


def _open_array(value: Any) -> Array:
    if value.dtype.hasobject:
        raise UsageError("Its elements are Python objects. Use a list or a numeric array.")
    if isinstance(value, np.ma.MaskedArray):
        raise UsageError("Keep its data and its mask as two arrays.")

    def fill(stored: Stored) -> Any:
        stored.read_into(np.asarray(value))
        return value

    in_place = isinstance(value, np.ndarray) and value.flags.writeable
    return Array(
        value.dtype,
        value.shape,
        read=lambda: np.asarray(value),
        load=fill if in_place else create,
        in_place=in_place,
        identity=id(value),
        traits={"scalar": True} if isinstance(value, np.generic) else {},
    )


def open_generator(value: Any) -> Opaque | None:
    """Python's and numpy's random generators."""
    if isinstance(value, np.random.Generator):
        value = value.bit_generator
    if isinstance(value, np.random.BitGenerator):
        return Opaque(
            f"numpy.{type_name(value)}",
            lambda: value.state,
            lambda read: setattr(value, "state", read()),
            is_generator=True,
        )
    if value is np.random or isinstance(value, np.random.RandomState):
        return Opaque(
            "numpy.RandomState",
            lambda: value.get_state(legacy=False),
            lambda read: value.set_state(read()),
            is_generator=True,
        )
    if value is random or (
        isinstance(value, random.Random) and not isinstance(value, random.SystemRandom)
    ):
        return Opaque(
            "random.Random",
            lambda: _with_words(value.getstate(), lambda words: np.array(words, np.uint32)),
            lambda read: value.setstate(_with_words(read(), lambda words: tuple(words.tolist()))),
            is_generator=True,
        )
    return None


def _with_words(state: Any, convert: Any) -> Any:
    version, words, gaussian = state
    return version, convert(words), gaussian


def _open_state_dict(value: Any) -> Opaque:
    return Opaque(
        f"state_dict of {type_name(value)}",
        value.state_dict,
        lambda read: value.load_state_dict(read()),
        lambda saved: _compare_state_dicts(saved, value.state_dict()),
    )


_PASSING_FLAGS = ("verbose", "_is_initial")  # Schedulers have these in some releases of torch only.


def _compare_state_dicts(saved: Any, live: Any) -> list[str]:
    # A used object may have more in its state than a new one, so only the reverse is a difference.
    differences = []
    if isinstance(saved, Mapping) and isinstance(live, Mapping):
        missing = [key for key in live if key not in saved and key not in _PASSING_FLAGS]
        differences = [f"{key!r} is not in the checkpoint" for key in missing]
    return differences + list(_compare_shapes(saved, live, ""))


def _compare_shapes(saved: Any, live: Any, where: str) -> Iterator[str]:
    if isinstance(saved, Mapping) and isinstance(live, Mapping):
        for key in saved.keys() & live.keys():
            yield from _compare_shapes(saved[key], live[key], f"{where}[{key!r}]")
    elif isinstance(saved, list | tuple) and isinstance(live, list | tuple):
        for index, pair in enumerate(zip(saved, live, strict=False)):
            yield from _compare_shapes(*pair, f"{where}[{index}]")
    elif hasattr(saved, "shape") and hasattr(live, "shape"):
        ours = tuple(live.shape)
        if ours and all(ours) and ours != saved.shape:
            yield f"{where} has shape {saved.shape} in the checkpoint and {ours} here"
