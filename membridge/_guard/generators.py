"""Saving Python's and numpy's random generators."""

import ctypes
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

Restore = Callable[[], object]

_MT19937_BYTES = 624 * 4 + 4


def is_generator(value: Any) -> bool:
    if isinstance(value, random.Random):
        return not isinstance(value, random.SystemRandom)
    return "numpy.random" in sys.modules and isinstance(
        value, np.random.Generator | np.random.RandomState
    )


def save_generator(generator: Any) -> Restore:
    if isinstance(generator, random.Random):
        python_state = generator.getstate()
        return lambda: generator.setstate(python_state)
    if isinstance(generator, np.random.RandomState):
        legacy_state = generator.get_state(legacy=False)
        return lambda: generator.set_state(legacy_state)
    state = generator.bit_generator.state
    return lambda: setattr(generator.bit_generator, "state", state)


class _GlobalNumpy:
    """numpy's `get_state` takes longer than the rest of an idle guard, so its answer is reused
    for as long as the generator's raw bytes are the same."""

    def __init__(self) -> None:
        self._last: tuple[bytes | None, Any] = (None, None)

    def state(self) -> Any:
        bits = np.random.get_bit_generator()  # type: ignore[no-untyped-call,unused-ignore]
        if type(bits) is not np.random.MT19937:
            return np.random.get_state(legacy=False)
        raw, (last_raw, state) = ctypes.string_at(bits.ctypes.state, _MT19937_BYTES), self._last
        # A spare normal deviate can be used up without a change in the raw bytes.
        if raw != last_raw or state["has_gauss"]:
            state = np.random.get_state(legacy=False)
            self._last = (raw, state)
        return state


_global_numpy = _GlobalNumpy()


def save_global_generators() -> Restore:
    python_state = random.getstate()
    numpy_state = _global_numpy.state() if "numpy.random" in sys.modules else None

    def restore() -> None:
        random.setstate(python_state)
        if numpy_state is not None:
            np.random.set_state(numpy_state)

    return restore
