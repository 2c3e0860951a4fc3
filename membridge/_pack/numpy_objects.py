"""What the calls in a pickle of numpy arrays would make, worked out without making it."""

import re
from typing import Any

import ml_dtypes
import numpy as np

from membridge._pack.arrays import Array, Frames, Source, Span, array_in, layout, steps_for
from membridge._pack.errors import refused
from membridge._pack.unpickler import Constructors
from membridge._pack.values import Global, Text, Unbuilt, text_of

_PLAIN_DTYPE = re.compile(r"b1|[iu][1248]|f[248]|c8|c16|[US][1-9][0-9]{0,5}")
_EXTENDED = {
    f"ml_dtypes.{name}": np.dtype(kind)
    for name, kind in vars(ml_dtypes).items()
    if isinstance(kind, type) and issubclass(kind, np.generic)
}
_OTHER_DTYPES = {"O": "object", "V": "structured", "M": "datetime64", "m": "timedelta64"}


def _dtype(source: Source, code: Any, *flags: Any) -> Unbuilt:
    if isinstance(code, Global):
        return Unbuilt(lambda state: _EXTENDED[code.name])
    name = text_of(source, code)
    if not _PLAIN_DTYPE.fullmatch(name):
        raise refused(f"an array of dtype {_OTHER_DTYPES.get(name[:1], name[:20])!r}")

    def build(state: Any) -> np.dtype:
        order = text_of(source, state[1])
        if order not in ("<", ">", "|"):
            raise ValueError
        return np.dtype(order + name)

    return Unbuilt(build)


def _dense(data: Any, dtype: Any, shape: Any, steps: Any = None) -> Array:
    if not isinstance(data, Span) or not isinstance(dtype, np.dtype):
        raise TypeError
    return array_in(data, layout(dtype, shape, steps))


def fortran_steps(dtype: np.dtype, shape: Any) -> tuple[int, ...]:
    return steps_for(layout(dtype, shape).shape, range(len(shape))[::-1])


def _array_from_state(state: Any) -> Array:
    _, shape, dtype, is_fortran, data = state
    return _dense(data, dtype, shape, fortran_steps(dtype, shape) if is_fortran else None)


def _from_buffer(
    source: Source, data: Any, dtype: Any, shape: Any, order: Any, axes: Any = None
) -> Array:
    order = text_of(source, order)
    if order == "C":
        return _dense(data, dtype, shape)
    if order == "F":
        return _dense(data, dtype, shape, fortran_steps(dtype, shape))
    if order != "K" or sorted(axes) != list(range(len(shape))):
        raise ValueError
    steps = steps_for(layout(dtype, shape).shape, range(len(shape)))
    return _dense(data, dtype, tuple(shape[a] for a in axes), tuple(steps[a] for a in axes))


def _encode(source: Source, text: Any, encoding: Any) -> Span:
    if not isinstance(text, Text) or text_of(source, encoding) != "latin1":
        raise ValueError
    return Span(*text, is_encoded=True)


def _dict(source: Source, argument: Any = None) -> dict[str, Any]:
    if isinstance(argument, Frames) and argument.shape != (0,):
        raise refused("a dict that is made from a list")
    return {}


_FUNCTIONS: Constructors = {
    "multiarray._reconstruct": lambda source, kind, shape, code: Unbuilt(_array_from_state),
    "multiarray.scalar": lambda source, dtype, data: _dense(data, dtype, ()),
    "numeric._frombuffer": _from_buffer,
}

CONSTRUCTORS: Constructors = {
    # numpy 2 renamed `core` to `_core`.
    **{f"numpy.{core}.{name}": f for core in ("core", "_core") for name, f in _FUNCTIONS.items()},
    **dict.fromkeys(["numpy.ndarray", "numpy.memmap", *_EXTENDED]),
    **dict.fromkeys(["builtins.list", "__builtin__.list"]),
    **dict.fromkeys(["builtins.bytes", "__builtin__.bytes"], lambda source: Span(0, 0)),
    "numpy.dtype": _dtype,
    "_codecs.encode": _encode,
    "collections.OrderedDict": _dict,
    "collections.defaultdict": _dict,
}
