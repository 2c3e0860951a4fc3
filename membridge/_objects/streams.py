"""Objects whose changes can be seen but not put back, such as iterators, files and databases."""

import array
import contextlib
import ctypes
import gc
import io
import itertools
import operator
import queue
import sys
import zlib
from collections.abc import Iterator
from typing import Any

from membridge._objects.holdings import instance_dict
from membridge._objects.snapshots import CONTAINERS

_SEQUENTIAL = (type(iter([0])), type(iter((0,))), type(iter(range(0))))
_BUFFERS: tuple[Any, ...] = (array.array, bytearray, ctypes.c_int.__mro__[-2])
_MOST_DEPTH, _MOST_BYTES, _MOST_CELLS = 4, 65_536, 1024


def is_stream(value: Any) -> bool:
    """The standard output is left out, since printing a line twice changes no result."""
    kind = type(value)
    if issubclass(kind, (Iterator, io.IOBase, queue.SimpleQueue, *_BUFFERS)):
        return value is not sys.stdout and value is not sys.stderr
    return _is_database(kind) or _is_shared_value(kind) or is_table(kind)


def is_table(kind: type) -> bool:
    return hasattr(kind, "iloc") and hasattr(kind, "to_numpy")


def _is_database(kind: type) -> bool:
    return "sqlite3" in sys.modules and issubclass(kind, sys.modules["sqlite3"].Connection)


def _is_shared_value(kind: type) -> bool:
    return kind.__module__ == "multiprocessing.sharedctypes" and hasattr(kind, "get_obj")


def position(stream: Any, depth: int = 0) -> object:
    """A value that changes when `stream` advances or grows. Reading it changes nothing."""
    if isinstance(stream, _SEQUENTIAL):
        return operator.length_hint(stream)
    if isinstance(stream, itertools.count):
        return repr(stream)
    if not depth and isinstance(stream, CONTAINERS):
        return len(stream)
    if _is_shared_value(kind := type(stream)):
        return position(stream.get_obj())
    if issubclass(kind, _BUFFERS):
        with memoryview(stream) as view:
            return view.nbytes, view.nbytes <= _MOST_BYTES and zlib.crc32(view.tobytes())
    if is_table(kind):  # The text is compared, since NaN is unequal to itself.
        return stream.shape, stream.size <= _MOST_CELLS and repr(stream.to_numpy().tolist())
    if _is_database(kind):
        with contextlib.suppress(sys.modules["sqlite3"].Error):  # It is closed.
            return stream.total_changes
        return None
    if isinstance(stream, queue.SimpleQueue):
        return stream.qsize()
    if isinstance(stream, io.IOBase):
        with contextlib.suppress(OSError, ValueError):  # A pipe, or a file that is closed.
            return stream.tell()
        return None
    if depth == _MOST_DEPTH or not is_stream(stream):
        return stream if type(stream) is int else id(stream)
    parts = instance_dict(stream).values() or gc.get_referents(stream)
    return [position(part, depth + 1) for part in parts]


def hides_position(stream: Any) -> bool:
    """A generator with no variables of its own can advance and still look the same."""
    shown = (*_SEQUENTIAL, itertools.count, io.IOBase)
    return isinstance(stream, Iterator) and not isinstance(stream, shown)
