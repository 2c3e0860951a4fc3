"""Taking and putting back the states of random generators."""

import contextlib
import functools
import random
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from membridge._checkpoint import values
from membridge._checkpoint.protocol import Opaque, backends

States = dict[str, Any]


def _with_global(others: Mapping[str, Opaque]) -> dict[str, Opaque]:
    found: dict[str, Any] = {
        "python": values.open_generator(random),
        "numpy": values.open_generator(np.random),
    }
    for backend in backends():
        found |= backend.generators()
    return found | dict(others)


def in_state(state: dict[str, Any]) -> dict[str, Opaque]:
    """The generators among a session's named values."""
    opened = {name: values.open_quietly(value) for name, value in state.items()}
    return {
        f"session.{name}": each
        for name, each in opened.items()
        if isinstance(each, Opaque) and each.is_generator
    }


def snapshot(others: Mapping[str, Opaque] = {}) -> States:
    """The states of every global generator, and of `others`."""
    return {name: generator.get() for name, generator in _with_global(others).items()}


def restore(states: States, others: Mapping[str, Opaque] = {}) -> None:
    for name, generator in _with_global(others).items():
        if name in states:
            generator.set(functools.partial(states.get, name))


@contextlib.contextmanager
def kept(others: Mapping[str, Opaque] = {}) -> Iterator[None]:
    """Whatever the block draws from the global generators, and from `others`, is put back."""
    states = snapshot(others)
    try:
        yield
    finally:
        restore(states, others)
