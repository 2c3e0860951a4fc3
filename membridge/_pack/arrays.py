"""Arrays that are still in the source file: where they are, and how to read them in pieces."""

import array
import codecs
import functools
import itertools
import math
import mmap
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, Any, NamedTuple

import numpy as np

from membridge._arrays.chunks import CHUNK_SIZE, in_chunks
from membridge._pack.errors import SourceError, cut, damaged

MAX_AXES = 32

Shape = tuple[int, ...]


class Span(NamedTuple):
    """Bytes in the source. Protocol 2 has no bytes type: it writes each as a UTF-8 character."""

    start: int
    size: int
    is_encoded: bool = False


class Source:
    """The file being packed.

    `scratch` is a folder for what must be unpacked to be reordered, and `report` is told how far
    into the file the search for arrays has come.
    """

    def __init__(
        self,
        file: IO[bytes],
        scratch: str | None = None,
        report: Callable[[int], None] = lambda position: None,
    ) -> None:
        self.file, self.scratch, self.report = file, scratch, report
        self.size = file.seek(0, os.SEEK_END)

    def read(self, start: int, size: int) -> bytes:
        self.file.seek(start)
        if len(data := self.file.read(size)) != size:
            raise cut()
        return data

    def pieces(self, span: Span, skip: int = 0, step: int = CHUNK_SIZE) -> Iterator[bytes]:
        """The bytes that `span` stands for, less the first `skip`."""
        end = span.start + span.size
        starts = range(span.start + (0 if span.is_encoded else skip), end, step)
        pieces = (self.read(start, min(step, end - start)) for start in starts)
        return _decode(pieces, skip) if span.is_encoded else pieces

    @functools.cached_property
    def mapped(self) -> mmap.mmap:
        return mmap.mmap(self.file.fileno(), 0, access=mmap.ACCESS_READ)


def _decode(pieces: Iterable[bytes], skip: int) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(pieces, "utf-8"):
            yield text[skip:].encode("latin-1")
            skip = max(skip - len(text), 0)
    except UnicodeError:
        raise damaged("an array's bytes are not encoded as a pickle encodes them") from None


class Layout(NamedTuple):
    """How an array lies in its bytes. `strides` is None for row-major order."""

    dtype: np.dtype
    shape: Shape
    strides: Shape | None
    extent: int
    """The bytes from its first element to its last."""
    is_view: bool
    """Whether the bytes that hold it may hold more."""


def layout(dtype: np.dtype, shape: Any, steps: Any = None, is_view: bool = False) -> Layout:
    """A checked layout. `steps` are strides counted in elements."""
    for numbers in (shape, shape if steps is None else steps):
        if type(numbers) is not tuple or not all(type(n) is int and n >= 0 for n in numbers):
            raise damaged("an array's shape is not a tuple of sizes")
    return _layout(dtype, shape, steps, is_view)


@functools.lru_cache(maxsize=4096)  # Millions of frames share a few layouts.
def _layout(dtype: np.dtype, shape: Shape, steps: Shape | None, is_view: bool) -> Layout:
    _check_shape(dtype, shape)
    size = math.prod(shape) * dtype.itemsize
    if steps is None or not size:
        return Layout(dtype, shape, None, size, is_view)
    axes = list(zip(shape, steps, steps_for(shape, range(len(shape))), strict=True))
    if all(n == 1 or step == usual for n, step, usual in axes):
        return Layout(dtype, shape, None, size, is_view)
    extent = (1 + sum((n - 1) * step for n, step, _ in axes)) * dtype.itemsize
    strides = tuple(step * dtype.itemsize if n > 1 else 0 for n, step, _ in axes)
    return Layout(dtype, shape, strides, extent, is_view)


def _check_shape(dtype: np.dtype, shape: Shape) -> None:
    if len(shape) > MAX_AXES:
        raise SourceError(f"arrays and nested lists may have at most {MAX_AXES} axes.")
    if math.prod(n or 1 for n in shape) * dtype.itemsize >= 2**63:
        raise SourceError("an array's shape is past the limit of 2**63 bytes.")


def steps_for(shape: Shape, slowest_first: Sequence[int]) -> Shape:
    """The strides, in elements, of a dense array whose axes lie in memory in this order."""
    steps, step = [0] * len(shape), 1
    for axis in reversed(slowest_first):
        steps[axis], step = step, step * shape[axis]
    return tuple(steps)


def read_elements(
    layout: Layout, pieces: Iterable[bytes], scratch: str | None
) -> Iterator[np.ndarray]:
    """An array's elements in row-major order, from its bytes in the order they were saved."""
    if layout.strides is None:
        return _whole_elements(layout, pieces)
    return _reordered(layout, pieces, scratch)


def _whole_elements(layout: Layout, pieces: Iterable[bytes]) -> Iterator[np.ndarray]:
    left, width, pending = layout.extent // layout.dtype.itemsize, layout.dtype.itemsize, b""
    for piece in pieces:
        pending += piece
        count = min(len(pending) // width, left)
        yield np.frombuffer(pending, layout.dtype, count)
        left, pending = left - count, pending[count * width :]
        if not left and (layout.is_view or pending):
            break
    if left or (pending and not layout.is_view):
        raise _wrong_size(layout)


def _wrong_size(layout: Layout) -> SourceError:
    return damaged(f"an array's bytes do not match its shape {layout.shape}")


def _reordered(
    layout: Layout, pieces: Iterable[bytes], scratch: str | None
) -> Iterator[np.ndarray]:
    as_saved = _whole_elements(layout, pieces)
    if layout.extent <= CHUNK_SIZE:
        yield from _strided(layout, b"".join(chunk.tobytes() for chunk in as_saved), 0)
        return
    with tempfile.TemporaryFile(dir=scratch) as file:
        file.writelines(chunk.tobytes() for chunk in as_saved)
        file.flush()
        yield from _strided(layout, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), 0)


def _strided(layout: Layout, buffer: Any, start: int) -> Iterator[np.ndarray]:
    return in_chunks(np.ndarray(layout.shape, layout.dtype, buffer, start, layout.strides))


class Array(NamedTuple):
    """An array that starts `skip` bytes into a span of the source."""

    layout: Layout
    span: Span
    skip: int

    def chunks(self, source: Source) -> Iterator[np.ndarray]:
        layout, span, skip = self
        if not span.is_encoded:
            # A view carries its whole storage. Only its own part is read.
            if layout.strides is not None:
                return _strided(layout, source.mapped, span.start + skip)
            span, skip = Span(span.start + skip, layout.extent), 0
        return read_elements(layout, source.pieces(span, skip), source.scratch)


def array_in(span: Span, layout: Layout, skip: int = 0) -> Array:
    spare = span.size - skip - layout.extent
    if (spare < 0 and layout.extent) or (spare and not layout.is_view and not span.is_encoded):
        raise _wrong_size(layout)
    return Array(layout, span, skip if layout.extent else 0)


class Frames:
    """A list of arrays of one shape, or of such lists, to be stacked. A frame takes 40 bytes."""

    __slots__ = ("_children", "_places", "dtype", "frame_shape", "is_nested")

    def __init__(self) -> None:
        self._children: list[Layout | Frames] = []
        self._places = array.array("q")
        self.dtype: np.dtype | None = None
        self.frame_shape: Shape = ()
        self.is_nested = False

    @property
    def shape(self) -> Shape:
        return (len(self._children), *self.frame_shape)

    def append(self, frame: "Array | Frames") -> None:
        if self.is_nested or frame is self:
            raise SourceError("a list contains itself.")
        child = frame if isinstance(frame, Frames) else frame.layout
        if not self._children:
            self.frame_shape = child.shape
        elif child.shape != self.frame_shape:
            raise SourceError(
                f"frame {len(self._children)} has shape {child.shape} and frame 0 has "
                f"{self.frame_shape}. Frames of unequal shape cannot be stacked."
            )
        if child.dtype is not self.dtype and child.dtype is not None:
            self.dtype = child.dtype if self.dtype is None else _promote(self.dtype, child.dtype)
        self._children.append(child)
        if isinstance(frame, Frames):
            frame.check()
            frame.is_nested = True
            self._places.extend((0, 0, 0, 0))
        else:
            self._places.extend((*frame.span, frame.skip))

    def check(self) -> None:
        _check_shape(np.dtype("u1") if self.dtype is None else self.dtype, self.shape)

    def chunks(self, source: Source) -> Iterator[np.ndarray]:
        if not math.prod(self.shape):
            return
        for child, at in zip(self._children, itertools.count(0, 4)):
            if isinstance(child, Frames):
                yield from child.chunks(source)
            else:
                start, size, is_encoded, skip = self._places[at : at + 4]
                yield from Array(child, Span(start, size, bool(is_encoded)), skip).chunks(source)


def _promote(first: np.dtype, second: np.dtype) -> np.dtype:
    """As `numpy.stack` does, except that numbers never turn into text."""
    try:
        if (first.kind in "US") == (second.kind in "US"):
            return np.result_type(first, second)
    except TypeError:
        pass
    raise SourceError(f"frames of dtype {first} and {second} cannot be stacked.")
