"""Writing a checkpoint file, one tensor at a time."""

import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self

import numpy as np
import xxhash

from membridge._checkpoint import layout, progress
from membridge._checkpoint.errors import DiskError
from membridge._checkpoint.layout import CHECKSUMS, MANIFEST, METADATA
from membridge._checkpoint.room import Sweeper
from membridge._errors import UsageError
from membridge._io.atomic import Draft
from membridge._io.pagefile import HUGE_PAGE
from membridge._sizes import format_size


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

    def checksum(self) -> int:
        digest = xxhash.xxh3_64()
        for piece in Sweeper().pieces(self.read()):
            digest.update(piece)
        return digest.intdigest()


def write(path: Path, manifest: dict[str, Any], tensors: Mapping[str, Source]) -> None:
    """Replace `path`, holding one tensor at a time. The caller has locked it."""
    # Widest types first, so that each tensor starts on a multiple of its item size.
    sources = dict(sorted(tensors.items(), key=lambda item: -_width(item[1])))
    sources[MANIFEST] = Source.of(np.frombuffer(_dump(manifest), np.uint8))
    # A session's file records its own name, so that a copy of it is known to be the user's.
    header = _header(sources, {"name": path.name} if "session" in manifest else {})
    try:
        with Draft(path, locked=True) as file:
            file.write(header)
            sums = [xxhash.xxh3_64_intdigest(header)]
            sweeper = Sweeper()
            sums += [_write_tensor(file, name, source, sweeper) for name, source in sources.items()]
            table = np.array(sums, "<u8").tobytes()
            file.write(table)
    except OSError as error:
        size = format_size(sum(source.size for source in sources.values()))
        raise DiskError(
            error.errno,
            f"Could not write {size} to {path}: {error.strerror or error}. Earlier checkpoints are "
            "intact. A save needs room for the new checkpoint beside the old ones.",
        ) from error
    progress.report(xxhash.xxh3_64_hexdigest(table[8:]))  # All but the header's checksum.


def _write_tensor(file: BinaryIO, name: str, source: Source, sweeper: Sweeper) -> int:
    array, digest = source.read(), xxhash.xxh3_64()
    if array.nbytes != source.size:
        raise UsageError(f"{name} changed its size while it was being saved.")
    for data in sweeper.pieces(array):
        while data:
            size = HUGE_PAGE - file.tell() % HUGE_PAGE
            digest.update(data[:size])
            file.write(data[:size])
            data = data[size:]
    return digest.intdigest()


def _dump(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _width(source: Source) -> int:
    return source.dtype.itemsize if layout.code_of(source.dtype) else 1


def _header(sources: Mapping[str, Source], more: dict[str, str]) -> bytes:
    table = Source.of(np.empty(8 * (len(sources) + 1), np.uint8))
    metadata = {"format": "membridge", "version": str(layout.VERSION), **more}
    entries: dict[str, Any] = {METADATA: metadata}
    start = 0
    for name, source in {**sources, CHECKSUMS: table}.items():
        code, end = layout.code_of(source.dtype), start + source.size
        shape = source.shape if code else (source.size,)
        entries[name] = {"dtype": code or "U8", "shape": shape, "data_offsets": (start, end)}
        start = end
    text = _dump(entries)
    text += b" " * (-len(text) % 8)
    return len(text).to_bytes(8, "little") + text
