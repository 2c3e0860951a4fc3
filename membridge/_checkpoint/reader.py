"""Reading a checkpoint file, after checking all of it."""

import errno
import json
import math
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import xxhash

from membridge._arrays.chunks import Index, indices
from membridge._checkpoint import mapping, room
from membridge._checkpoint.errors import Damaged, DiskError, NotFound
from membridge._checkpoint.layout import CHECKSUMS, MANIFEST, METADATA, PIECE, VERSION, as_bytes
from membridge._checkpoint.reader_pool import ReaderPool
from membridge._errors import UsageError
from membridge._io.tiers import Tiers
from membridge._paging.compiled.parts import PagedArray

LARGEST_HEADER = 100_000_000  # The limit that safetensors sets.
_WORTH_THREADS = 1 << 21
_ALIGNMENT, _LEAST_PAGED = 64, 1 << 18
# Mapped pages count as the process's memory. A copy is faster the larger it is, and a check is not.
_CHECKED_AT_ONCE, _COPIED_AT_ONCE = 1 << 23, 1 << 26


class _Extent(NamedTuple):
    start: int
    size: int
    checksum: int


class Reader:
    """An open checkpoint, every byte of which has been checked. A later save does not affect it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file = open(path, "rb", buffering=0)  # noqa: SIM115
        except OSError as error:
            kind = NotFound if error.errno == errno.ENOENT else DiskError
            raise kind(error.errno, f"Cannot open checkpoint {path}: {error.strerror}.") from error
        self._pool, self._windows = ReaderPool(), mapping.Windows(self._file.fileno())
        self.paging = room.Paging()
        size = os.fstat(self._file.fileno()).st_size
        if not room.fits(size + min(size, self._pool.size * _COPIED_AT_ONCE), "host"):
            self._pool.close()
            self._windows.close()
        try:
            self._extents = self._read_index()
            self._verify()
            self.manifest: dict[str, Any] = json.loads(self._read(*self._extents[MANIFEST][:2]))
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.paging.close()
        self._pool.close()
        self._windows.close()
        self._file.close()

    def checksum(self, name: str) -> int:
        return self._extents[name].checksum

    def read_into(self, name: str, data: memoryview) -> None:
        start = self.start_of(name, size := len(data))
        share = max(PIECE, -(-size // self._pool.size))
        share = -(-share // -(-share // _COPIED_AT_ONCE))
        parts = range(0, size, share)
        self._each(lambda at: self._copy(data[at : at + share], start + at), parts, size)

    def start_of(self, name: str, needed: int) -> int:
        start, size, _ = self._extents[name]
        if needed != size:
            raise self._damaged(f"{name} has {size:,} bytes, and its shape needs {needed:,}")
        return start

    def _copy(self, buffer: memoryview, start: int) -> None:
        if (window := self._windows.view(start, len(buffer))) is None:
            self.fill(buffer, start)
        else:
            np.copyto(np.asarray(buffer), window)

    def _pieces(self, start: int, size: int) -> Iterator[Any]:
        """Each is valid until the next is asked for."""
        end, buffer = start + size, np.empty(min(PIECE, size), np.uint8).data
        while start < end:
            stop = min(end, start - start % _CHECKED_AT_ONCE + _CHECKED_AT_ONCE)
            piece: Any = self._windows.view(start, stop - start)
            if piece is None:
                self.fill(piece := buffer[: stop - start], start)
            yield piece
            start += len(piece)

    def _each(self, work: Callable[[Any], Any], items: Sequence[Any], size: int) -> None:
        if size >= _WORTH_THREADS and hasattr(os, "preadv"):
            self._pool.each(work, items)
        else:
            for item in items:
                work(item)

    def _damaged(self, why: str) -> Damaged:
        return Damaged(f"{self.path} is damaged, or is not a membridge checkpoint: {why}.")

    def fill(self, buffer: memoryview, start: int) -> None:
        while len(buffer):
            try:
                if hasattr(os, "preadv"):
                    count = os.preadv(self._file.fileno(), [buffer[: 1 << 30]], start)
                else:
                    self._file.seek(start)
                    count = self._file.readinto(buffer)
            except OSError as error:
                raise DiskError(error.errno, f"Cannot read {self.path}: {error}.") from error
            if not count:
                raise self._damaged(f"it ends after {start:,} bytes")
            buffer, start = buffer[count:], start + count

    def _read(self, start: int, size: int) -> bytearray:
        self.fill(memoryview(buffer := bytearray(size)), start)
        return buffer

    def _read_index(self) -> dict[str, _Extent]:
        actual = os.fstat(self._file.fileno()).st_size
        length = int.from_bytes(self._read(0, 8), "little")
        if length > min(LARGEST_HEADER, actual):
            raise self._damaged(f"its {actual:,} bytes do not begin with a safetensors header")
        header = self._read(0, 8 + length)
        try:
            entries = json.loads(header[8:])
            metadata = entries.pop(METADATA)
            version = int(metadata["version"])
            spans = {name: tuple(entry["data_offsets"]) for name, entry in entries.items()}
            begin, end = (len(header) + int(offset) for offset in spans.pop(CHECKSUMS))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._damaged("its header does not describe a checkpoint") from None
        if end != actual or end - begin != 8 * (len(spans) + 1):
            raise self._damaged(f"it has {actual:,} bytes, and its header describes {end:,}")
        first, *sums = np.frombuffer(self._read(begin, end - begin), "<u8").tolist()
        if first != xxhash.xxh3_64_intdigest(header):
            raise self._damaged("its header does not match its checksum")
        if version > VERSION:
            raise UsageError(
                f"{self.path} has format version {version}, and this membridge reads up to "
                f"{VERSION}. Upgrade membridge."
            )
        return {
            name: _Extent(len(header) + start, stop - start, expected)
            for (name, (start, stop)), expected in zip(spans.items(), sums, strict=True)
        }

    def _verify(self) -> None:
        # A tensor has one checksum, so one thread reads all of it. Small neighbours go together.
        groups: dict[int, list[str]] = {}
        for name, extent in self._extents.items():
            groups.setdefault(extent.start // _CHECKED_AT_ONCE, []).append(name)
        sized = [(sum(self._extents[n].size for n in names), names) for names in groups.values()]
        sized.sort(reverse=True)  # The largest must not come last.
        total = sum(size for size, _ in sized)
        self._each(lambda group: list(map(self._verify_tensor, group[1])), sized, total)

    def _verify_tensor(self, name: str) -> None:
        start, size, expected = self._extents[name]
        digest = xxhash.xxh3_64()
        for piece in self._pieces(start, size):
            digest.update(piece)
        if digest.intdigest() != expected:
            raise self._damaged(f"the tensor {name!r} does not match its checksum")


@dataclass
class Stored:
    """An array in a checkpoint that has passed its integrity check. It is read on demand."""

    reader: Reader
    name: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    traits: dict[str, Any]
    as_saved: bool
    """Whether its saved placement takes precedence over that of the array it replaces."""

    @property
    def nbytes(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def read(self) -> np.ndarray:
        """A new array, aligned so that a framework can adopt it without a copy."""
        self.reader.start_of(self.name, self.nbytes)  # A wrong shape must not be allocated.
        space = np.empty(self.nbytes + _ALIGNMENT, np.uint8)
        array: Any = np.ndarray(self.shape, self.dtype, space, -space.ctypes.data % _ALIGNMENT)
        self.read_into(array)
        return array

    def read_into(self, array: np.ndarray) -> None:
        """Fill a writable array of the same shape and type."""
        if array.flags.c_contiguous:
            self.reader.read_into(self.name, as_bytes(array))
        else:
            for index, chunk in self.chunks():
                array[index] = chunk

    def chunks(self) -> Iterator[tuple[Index, np.ndarray]]:
        """Its values a few megabytes at a time, each with its place in the array."""
        start = self.reader.start_of(self.name, self.nbytes)
        for index, own in indices(self.shape, self.dtype.itemsize):
            self.reader.fill(as_bytes(chunk := np.empty(own, self.dtype)), start)
            start += chunk.nbytes
            yield index, chunk

    def must_page(self, pool: str) -> Tiers | None:
        """The slower tier, if it does not fit in `pool`. The pagers are then in force."""
        size = self.nbytes
        is_short = size >= _LEAST_PAGED and not (room.fits(size, pool) and room.fits(size, "host"))
        return self.reader.paging.start() if is_short else None

    def paged(self, tiers: Tiers) -> PagedArray:
        """A copy in the page file. Its size must be one that the tiers `can_map`."""
        page, start = tiers.blank(self.nbytes), 0
        for _, chunk in self.chunks():
            page.overwrite(start, as_bytes(chunk))
            start += chunk.nbytes
        return PagedArray(page, self.shape, self.dtype)
