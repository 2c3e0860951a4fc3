"""The checkpoint file: safetensors, with a JSON manifest and checksums as two of its tensors.

The safetensors library wants every tensor on the host and contiguous at once, and reads only into
memory of its own. Both would double the memory needed, so the layout is streamed here instead.
"""

import contextlib
import errno
import json
import math
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self

import ml_dtypes
import numpy as np
import xxhash

from membridge._checkpoint import disk, progress
from membridge._checkpoint.errors import Damaged, DiskError, NotFound
from membridge._errors import UsageError
from membridge._sizes import format_size

VERSION = 1
MANIFEST, CHECKSUMS, _METADATA = RESERVED = (
    "membridge.manifest",
    "membridge.checksums",
    "__metadata__",
)
_CODES = {
    "bool": "BOOL",
    "bfloat16": "BF16",
    "complex64": "C64",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e5m2": "F8_E5M2",
    **{f"float{bits}": f"F{bits}" for bits in (16, 32, 64)},
    **{f"int{bits}": f"I{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"U{bits}" for bits in (8, 16, 32, 64)},
}
_LARGEST_HEADER = 100_000_000  # The limit that safetensors sets.
_PIECE = 1 << 19  # Small enough to stay in the processor's cache between copying and hashing.
_WORTH_THREADS = 1 << 24
_ALIGNMENT = 64


class Source(NamedTuple):
    """A tensor that is about to be written."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    read: Callable[[], np.ndarray]

    @classmethod
    def of(cls, array: np.ndarray) -> Self:
        return cls(array.dtype, array.shape, lambda: array)

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize


def dtype_to_json(dtype: np.dtype[Any]) -> Any:
    if dtype.str[0] != ">" and (dtype.name in _CODES or hasattr(ml_dtypes, dtype.name)):
        return dtype.name
    return np.lib.format.dtype_to_descr(dtype)


def dtype_from_json(text: Any) -> np.dtype[Any]:
    dtype: np.dtype[Any] = np.lib.format.descr_to_dtype(_with_tuples(text))
    if dtype.hasobject:
        raise Damaged("The checkpoint claims to hold Python objects, which membridge never saves.")
    return dtype


def _with_tuples(description: Any) -> Any:
    """JSON has turned a record type's tuples into lists."""
    if isinstance(description, str):
        return description
    return [
        (name if isinstance(name, str) else tuple(name), _with_tuples(kind), *map(tuple, shape))
        for name, kind, *shape in description
    ]


def as_bytes(array: np.ndarray) -> Any:
    """The array's values in row-major order. It is a view if the array is laid out that way."""
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def checksum(array: np.ndarray) -> int:
    return xxhash.xxh3_64_intdigest(as_bytes(array))


def write(path: Path, manifest: dict[str, Any], tensors: Mapping[str, Source]) -> None:
    """Replace `path`, holding one tensor at a time. The caller has locked it."""
    # Widest types first, so that each tensor starts on a multiple of its item size.
    sources = dict(sorted(tensors.items(), key=lambda item: -_width(item[1])))
    sources[MANIFEST] = Source.of(np.frombuffer(_dump(manifest), np.uint8))
    header = _header(sources)
    try:
        with disk.replacing(path) as file:
            file.write(header)
            sums = [xxhash.xxh3_64_intdigest(header)]
            sums += [_write_tensor(file, name, source) for name, source in sources.items()]
            table = np.array(sums, "<u8").tobytes()
            file.write(table)
    except OSError as error:
        size = format_size(sum(source.size for source in sources.values()))
        raise DiskError(
            error.errno,
            f"Could not write {size} to {path}: {error.strerror or error}. Earlier checkpoints are "
            "intact. A save needs room for the new checkpoint beside the old ones.",
        ) from error
    progress.report(xxhash.xxh3_64_hexdigest(table))


def _write_tensor(file: BinaryIO, name: str, source: Source) -> int:
    data, digest = as_bytes(source.read()), xxhash.xxh3_64()
    if len(data) != source.size:
        raise UsageError(f"{name} changed its size while it was being saved.")
    for start in range(0, len(data), _PIECE):
        digest.update(piece := data[start : start + _PIECE])
        file.write(piece)
    return digest.intdigest()


def _dump(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _code(source: Source) -> str | None:
    return None if source.dtype.str[0] == ">" else _CODES.get(source.dtype.name)


def _width(source: Source) -> int:
    return source.dtype.itemsize if _code(source) else 1


def _header(sources: Mapping[str, Source]) -> bytes:
    table = Source.of(np.empty(8 * (len(sources) + 1), np.uint8))
    entries: dict[str, Any] = {_METADATA: {"format": "membridge", "version": str(VERSION)}}
    start = 0
    for name, source in {**sources, CHECKSUMS: table}.items():
        code, end = _code(source), start + source.size
        shape = source.shape if code else (source.size,)
        entries[name] = {"dtype": code or "U8", "shape": shape, "data_offsets": (start, end)}
        start = end
    text = _dump(entries)
    text += b" " * (-len(text) % 8)
    return len(text).to_bytes(8, "little") + text


def _map(function: Callable[[Any], Any], items: Sequence[Any], size: int) -> list[Any]:
    """In threads, if the `size` bytes to read are worth it. `function` may run twice on an item."""
    if size > _WORTH_THREADS and hasattr(os, "preadv"):
        # No thread can start under a tight memory cap, or at interpreter exit.
        with (
            contextlib.suppress(RuntimeError),
            ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool,
        ):
            return list(pool.map(function, items))
    return list(map(function, items))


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
        try:
            self._extents = self._read_index()
            self._verify()
            self.manifest: dict[str, Any] = json.loads(self._read(*self._extents[MANIFEST][:2]))
        except BaseException:
            self._file.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._file.close()

    def checksum(self, name: str) -> int:
        return self._extents[name].checksum

    def read(self, name: str, dtype: np.dtype[Any], shape: tuple[int, ...]) -> np.ndarray:
        size = self._extents[name].size
        room = np.empty(size + _ALIGNMENT, np.uint8)
        array: np.ndarray = np.ndarray(shape, dtype, room, -room.ctypes.data % _ALIGNMENT)
        self.read_into(name, array)
        return array

    def read_into(self, name: str, array: np.ndarray) -> None:
        start, size, _ = self._extents[name]
        if array.nbytes != size:
            raise self._damaged(f"{name} has {size:,} bytes, and its shape needs {array.nbytes:,}")
        if not array.flags.c_contiguous:
            array[...] = self.read(name, array.dtype, array.shape)
        elif size:
            data, share = as_bytes(array), _WORTH_THREADS // 2
            parts = range(0, size, share)
            _map(lambda at: self._fill(data[at : at + share], start + at), parts, size)

    def _damaged(self, why: str) -> Damaged:
        return Damaged(f"{self.path} is damaged, or is not a membridge checkpoint: {why}.")

    def _fill(self, buffer: memoryview, start: int) -> None:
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
        self._fill(memoryview(buffer := bytearray(size)), start)
        return buffer

    def _read_index(self) -> dict[str, _Extent]:
        actual = os.fstat(self._file.fileno()).st_size
        length = int.from_bytes(self._read(0, 8), "little")
        if length > min(_LARGEST_HEADER, actual):
            raise self._damaged(f"its {actual:,} bytes do not begin with a safetensors header")
        header = self._read(0, 8 + length)
        try:
            entries = json.loads(header[8:])
            metadata = entries.pop(_METADATA)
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
        extents = list(self._extents.values())
        results = _map(self._is_intact, extents, sum(extent.size for extent in extents))
        for name, intact in zip(self._extents, results, strict=True):
            if not intact:
                raise self._damaged(f"the tensor {name!r} does not match its checksum")

    def _is_intact(self, extent: _Extent) -> bool:
        digest, buffer = xxhash.xxh3_64(), memoryview(bytearray(min(_PIECE, extent.size)))
        for done in range(0, extent.size, _PIECE):
            piece = buffer[: extent.size - done]
            self._fill(piece, extent.start + done)
            digest.update(piece)
        return digest.intdigest() == extent.checksum
