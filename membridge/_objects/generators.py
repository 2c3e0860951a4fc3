"""Saving Python's and numpy's random generators."""

import _random
import ctypes
import functools
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from membridge._arrays import trees
from membridge._patch import Handler, Patch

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
        return functools.partial(generator.setstate, generator.getstate())
    if isinstance(generator, np.random.RandomState):
        return functools.partial(generator.set_state, generator.get_state(legacy=False))
    bits = generator.bit_generator
    return functools.partial(setattr, bits, "state", bits.state)


def are_equal(a: Any, b: Any) -> bool:
    """Do two restorers hold the same state? Each is a partial, with the state as an argument."""
    pairs = zip(trees.leaves(a.args), trees.leaves(b.args), strict=False)
    return all(x is y or np.array_equal(x, y) for x, y in pairs)


def patch_draws(handler: Handler) -> list[Patch]:
    """`handler(original, ...)` sees this thread draw from the global generators."""
    return [
        Patch(module, name, handler)
        for module in filter(None, (random, sys.modules.get("numpy.random")))
        for name in module.__all__
        if is_generator(getattr(vars(module)[name], "__self__", None)) and "state" not in name
    ]


_PYTHON: Any = random.getstate.__self__  # type: ignore[attr-defined]


def _window(address: int, size: int) -> Any:
    return (ctypes.c_char * size).from_address(address)


class _Globals:
    """Asking the global generators for their states takes longer than the rest of an idle guard.
    So each answer is reused for as long as the generator's raw bytes are the same."""

    def __init__(self) -> None:
        header, is_cpython = object.__basicsize__, sys.implementation.name == "cpython"
        size = _random.Random.__basicsize__ - header
        self._python_bytes = _window(id(_PYTHON) + header, size) if is_cpython else None
        self._python: tuple[Any, Any] = (None, None)
        self._numpy: tuple[Any, Any, Any, Any] = (None, None, None, None)
        """The bit generator, which keeps its bytes alive; those; a copy of them; its state."""

    def save(self) -> Restore:
        # gauss() makes two numbers and keeps one outside these bytes, so that is compared too.
        window, (mark, python_state) = self._python_bytes, self._python
        if window is None or mark != (window, _PYTHON.gauss_next):
            python_state = random.getstate()
            self._python = (window and (bytearray(window), _PYTHON.gauss_next), python_state)
        numpy_state = None
        if (module := sys.modules.get("numpy.random")) is not None:
            bits, window, mark, numpy_state = self._numpy
            if bits is not module.get_bit_generator() or mark is None or mark != window:
                numpy_state = self._read_numpy(module)
        return functools.partial(_set_globals, python_state, numpy_state)

    def _read_numpy(self, module: Any) -> Any:
        bits, state = module.get_bit_generator(), module.get_state(legacy=False)
        if type(bits) is module.MT19937:
            window = _window(bits.ctypes.state_address, _MT19937_BYTES)
            self._numpy = (bits, window, None if state["has_gauss"] else bytearray(window), state)
        return state


def _set_globals(python_state: Any, numpy_state: Any) -> None:
    random.setstate(python_state)
    if numpy_state is not None:
        np.random.set_state(numpy_state)


save_global_generators = _Globals().save
