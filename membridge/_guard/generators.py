"""Saving Python's and numpy's random generators."""

import _random
import ctypes
import functools
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

Restore = Callable[[], object]

_MT19937_BYTES = 624 * 4 + 4


def is_generator(value: Any) -> bool:
    return _is_generator_type(type(value))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=1024)
def _is_generator_type(kind: type) -> bool:
    if issubclass(kind, random.Random):
        return not issubclass(kind, random.SystemRandom)
    generators = "numpy.random" in sys.modules and (np.random.Generator, np.random.RandomState)
    return bool(generators and issubclass(kind, generators))


def save_generator(generator: Any) -> Restore:
    if isinstance(generator, random.Random):
        python_state = generator.getstate()
        return lambda: generator.setstate(python_state)
    if isinstance(generator, np.random.RandomState):
        legacy_state = generator.get_state(legacy=False)
        return lambda: generator.set_state(legacy_state)
    state = generator.bit_generator.state
    return lambda: setattr(generator.bit_generator, "state", state)


class _Watched:
    """A generator's `getstate` takes longer than the rest of an idle guard, so its answer is
    reused for as long as the generator's raw bytes are the same."""

    def __init__(self, owner: Any, address: int, size: int) -> None:
        self.owner = owner  # Which keeps those bytes alive.
        self._memory = (ctypes.c_char * size).from_address(address)
        self._last: tuple[bytes, Any] = (b"", None)

    def state(self, read: Callable[[], Any], stale: Callable[[Any], bool]) -> Any:
        raw, (last_raw, state) = self._memory.raw, self._last
        if raw != last_raw or stale(state):
            self._last = (raw, state := read())
        return state


_PYTHON: Any = random.getstate.__self__  # type: ignore[attr-defined]
_HEADER = object.__basicsize__
_python = (
    _Watched(_PYTHON, id(_PYTHON) + _HEADER, _random.Random.__basicsize__ - _HEADER)
    if sys.implementation.name == "cpython"
    else None
)
_numpy: list[_Watched] = []


# A spare normal deviate is kept apart from the raw bytes, and can be used up without a trace there.
def _python_spare_differs(state: Any) -> bool:
    return bool(state[2] != _PYTHON.gauss_next)


def _numpy_has_spare(state: Any) -> bool:
    return bool(state["has_gauss"])


def _read_numpy() -> Any:
    return np.random.get_state(legacy=False)


def _numpy_state() -> Any:
    bits = np.random.get_bit_generator()  # type: ignore[attr-defined,no-untyped-call,unused-ignore]
    if type(bits) is not np.random.MT19937:
        return _read_numpy()
    if not _numpy or _numpy[0].owner is not bits:
        _numpy[:] = [_Watched(bits, bits.ctypes.state_address, _MT19937_BYTES)]
    return _numpy[0].state(_read_numpy, _numpy_has_spare)


def save_global_generators() -> Restore:
    python_state = (
        _python.state(random.getstate, _python_spare_differs) if _python else random.getstate()
    )
    numpy_state = _numpy_state() if "numpy.random" in sys.modules else None

    def restore() -> None:
        random.setstate(python_state)
        if numpy_state is not None:
            np.random.set_state(numpy_state)

    return restore
