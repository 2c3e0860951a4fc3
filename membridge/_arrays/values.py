"""Finding the `Arrays` mechanics that serve a value."""

import functools
import sys
from typing import Any

from membridge import _backends
from membridge._arrays.protocol import Arrays, Kind


def is_numpys(kind: type, *names: str) -> bool:
    """Is this one of numpy's classes of those names? This does not import numpy.

    `membridge run` must leave that to the script, which may first set numpy's thread count.
    """
    return issubclass(kind, tuple(getattr(sys.modules.get("numpy"), name, ()) for name in names))


def arrays_of(value: Any) -> Arrays | None:
    """None if `value` is neither a tensor, an array nor a number."""
    return _for_type(type(value))  # type: ignore[arg-type]


@functools.lru_cache(maxsize=1024)
def _for_type(kind: type) -> Arrays | None:
    from membridge._arrays import numpy_arrays  # It imports numpy.

    for arrays in (*_backends.parts("arrays"), _backends.complete(numpy_arrays, "arrays")):
        if arrays.owns(kind):
            return arrays
    return None


def shape_of(value: Any) -> tuple[int, ...]:
    arrays = arrays_of(value)
    return () if arrays is None else arrays.shape(value)


def kind_of(value: Any) -> Kind:
    arrays = arrays_of(value)
    return "other" if arrays is None else arrays.kind(value)


def bytes_of(value: Any) -> int:
    if isinstance(value, str | bytes):
        return len(value)
    arrays = arrays_of(value)
    return 0 if arrays is None else arrays.nbytes(value)


def is_finite(value: Any) -> bool:
    arrays = arrays_of(value)
    return arrays is None or arrays.kind(value) != "float" or arrays.finite(value)


def is_gone(value: Any) -> bool:
    arrays = arrays_of(value)
    return arrays is not None and arrays.is_gone(value)
