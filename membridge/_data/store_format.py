"""A store's bytes: a safetensors file of all the data, followed by an index. See docs/store.md.

The safetensors library holds a whole file's tensors in memory to write them and copies them to
read them, so the header, which is a length and some JSON, is handled here.
"""

import json
import zlib
from collections.abc import Iterator
from typing import Any

import ml_dtypes
import numpy as np

from membridge._data.arguments import is_extended
from membridge._errors import Error

FORMAT, VERSION = "membridge.store", 1
HEADER_SIZE = 4096  # Fixed, so that the header can be written last.
ALIGNMENT = 64
SIGNATURE = b'{"__metadata__":{"format":"%s"' % FORMAT.encode()

# In the order of the file. The widest come first, which keeps each one aligned.
INDEX = {
    "offsets": "I64",
    "shapes": "I64",
    "shape_ends": "I64",
    "name_ends": "I64",
    "dtypes": "U32",
    "checksums": "U32",
    "names": "U8",
    "dtype_names": "U8",
}
TYPES: dict[str, np.dtype] = {"I64": np.dtype("<i8"), "U32": np.dtype("<u4"), "U8": np.dtype("u1")}

_BLOCK = 4096


class StoreError(Error, OSError):
    """A store cannot be read or written: it is missing, cut or damaged, or the disk is full."""


def damaged(path: str, detail: str) -> StoreError:
    return StoreError(f"The store {path} is damaged: {detail}. Copy or pack it again.")


def is_storable(dtype: np.dtype) -> bool:
    # A long double's bytes mean different things on different machines.
    return is_extended(dtype) or (dtype.kind in "biufcUSmM" and dtype.char not in "gG")


def dtype_name(dtype: np.dtype) -> str:
    return dtype.name if is_extended(dtype) else dtype.newbyteorder("<").str


def named_dtype(name: str) -> np.dtype:
    return np.dtype(name if name[0] in "<|" else getattr(ml_dtypes, name))


def checksum(data: np.ndarray, earlier: int = 0) -> int:
    """CRC-32 of the 64-bit sums of each whole block of the bytes `data`, then of what is left.

    Summing first is three times as fast as a CRC of everything, and is paid on a first read.
    """
    whole = len(data) - len(data) % _BLOCK
    if whole:
        sums = np.add.reduce(data[:whole].view("<u8").reshape(-1, _BLOCK // 8), axis=1)
        earlier = zlib.crc32(sums.astype("<u8", copy=False).data, earlier)
    return zlib.crc32(data[whole:].data, earlier)


def in_whole_blocks(chunks: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
    """The same bytes, cut so that `checksum` can be carried from each chunk to the next."""
    pending = bytearray()
    for chunk in chunks:
        pending += chunk.data
        if len(pending) >= 256 * _BLOCK:
            whole = len(pending) - len(pending) % _BLOCK
            full, pending = pending, pending[whole:]
            yield np.frombuffer(full, np.uint8, whole)
    yield np.frombuffer(pending, np.uint8)


def header(data_size: int, counts: dict[str, int], index_checksum: int) -> bytes:
    """The header for `data_size` bytes of data and an index with `counts` items in each tensor."""
    metadata = {"format": FORMAT, "version": str(VERSION), "index_crc32": str(index_checksum)}
    entries: dict[str, Any] = {"__metadata__": metadata}
    end = 0
    for name, kind in {"data": "U8", **INDEX}.items():
        count = data_size if name == "data" else counts[name]
        start, end = end, end + count * TYPES[kind].itemsize
        entries[name] = {"dtype": kind, "shape": [count], "data_offsets": [start, end]}
    text = json.dumps(entries, separators=(",", ":")).encode()
    return (HEADER_SIZE - 8).to_bytes(8, "little") + text.ljust(HEADER_SIZE - 8)


def read_tensors(path: str, content: np.ndarray) -> tuple[dict[str, np.ndarray], int]:
    """The tensors of a store whose bytes are `content`, and the checksum of its index."""
    start = content[:HEADER_SIZE].tobytes()
    if not start[8:].startswith(SIGNATURE[: max(len(start) - 8, 0)]):
        raise StoreError(
            f"{path} is not a store, or is unfinished or damaged: it lacks a store's header. "
            "`membridge pack SOURCE STORE` makes a store from a pickle, npz or torch.save file."
        )
    if len(start) < HEADER_SIZE:
        raise _cut(path, len(content), f"at least {HEADER_SIZE:,}")
    try:
        entries = json.loads(start[8:])
        metadata = entries.pop("__metadata__")
        if (version := int(metadata["version"])) > VERSION:
            raise StoreError(
                f"The store {path} has format version {version}, and this membridge reads up to "
                f"{VERSION}. Upgrade membridge."
            )
        counts = {name: int(entry["shape"][0]) for name, entry in entries.items()}
        expected = int(metadata["index_crc32"])
        if start != header(counts["data"], counts, expected):
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise damaged(path, "its header is not valid") from None

    body = content[HEADER_SIZE:]
    size = HEADER_SIZE + max(entry["data_offsets"][1] for entry in entries.values())
    if len(content) < size:
        raise _cut(path, len(content), f"{size:,}")
    if len(content) > size:
        raise damaged(path, f"it has {len(content):,} bytes and should have {size:,}")
    if zlib.crc32(body[counts["data"] :].data) != expected:
        raise damaged(path, "its index does not match its checksum")
    return {
        name: body[slice(*entry["data_offsets"])].view(TYPES[entry["dtype"]])
        for name, entry in entries.items()
    }, expected


def _cut(path: str, size: int, expected: str) -> StoreError:
    return StoreError(
        f"The store {path} is cut short: it has {size:,} bytes and should have {expected}. "
        "Copy or pack it again."
    )
